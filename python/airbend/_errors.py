"""The libraries' statuses, as exceptions."""

from __future__ import annotations

import errno
import os
from typing import Any

from . import _declarations as c
from ._messages import message_out


class AirbendWarning(UserWarning):
    """A problem that a library worked around, such as a unit that it had to guess."""


class Error(Exception):
    """A library's failure. `file` and `line` say where, and are None if it is no file's or line's fault."""

    file: str | None = None
    line: int | None = None


class InvalidError(Error, ValueError):
    """An argument or a setting makes no sense."""


class FileError(Error, OSError):
    """A file could not be opened, read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A file or its folder is not there."""

    errno = errno.ENOENT


class ParseError(Error, ValueError):
    """A file's content is malformed or damaged."""


class UnsupportedError(Error, RuntimeError):
    """It needs a newer version or an optional dependency."""


class LimitError(Error, ValueError):
    """The input is past a documented limit."""


KINDS: dict[int, type[Error]] = {c.AIRBEND_EINVAL: InvalidError, c.AIRBEND_EIO: FileError, c.AIRBEND_EPARSE: ParseError,
                                 c.AIRBEND_EUNSUPPORTED: UnsupportedError, c.AIRBEND_ELIMIT: LimitError}


def exception_for(error: Any) -> Exception:
    message = message_out(error.message)
    if error.status == c.AIRBEND_ENOMEM:
        return MemoryError(message)
    is_missing = error.status == c.AIRBEND_EIO and message.endswith(os.strerror(errno.ENOENT))
    made: Error = MissingFileError(message) if is_missing else KINDS.get(error.status, Error)(message)
    made.file, made.line = os.fsdecode(error.file) or None, error.line or None
    return made
