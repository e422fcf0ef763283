"""The C structs, constants and functions, which the build declares from the public headers."""

from typing import Any

def __getattr__(name: str) -> Any: ...
