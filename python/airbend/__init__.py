"""Motion, gestures, smoke and modal sound: Airbend's C libraries, with NumPy arrays.

Lengths are in metres and times in seconds, unless a file has its own units. Y is up, and quaternions are x, y, z, w.
"""

from . import gesture, mocap, modal, smoke
from ._errors import (
    AirbendWarning,
    Error,
    FileError,
    InvalidError,
    LimitError,
    MissingFileError,
    ParseError,
    UnsupportedError,
)
from ._native import lib as _lib

__all__ = ["AirbendWarning", "Error", "FileError", "InvalidError", "LimitError", "MissingFileError", "ParseError",
           "UnsupportedError", "gesture", "mocap", "modal", "smoke"]
__version__: str = ".".join(str(_lib.airbend_version() // place % 100) for place in (10000, 100, 1))
