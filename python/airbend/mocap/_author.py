"""Putting motion together by gesture."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import _declarations as c
from .._arrays import FilePath, names_in
from .._calls import interruptible
from .._native import Handle, decoded, filled, lib, options, path, text
from ._clip import Clip, clip_from
from ._read import read_options


class Step(NamedTuple):
    """What became of a gesture."""

    accepted: bool
    outcome: str
    """Such as "legs: walk at size 1.10", or why it was ignored."""


class Author:
    """Follows one person through the menu file of `airbend author`. Gestures come by name, from any recogniser.

    With `gestures`, such as a model's labels, a menu that names any other is refused.
    """

    @interruptible
    def __init__(self, menu: FilePath, gestures: Sequence[str] | None = None) -> None:
        names = names_in(gestures, what="gestures")
        asked = options(c.mocap_menu_options, gestures=names, gesture_count=len(names or ()), reading=read_options())
        read = Handle(lib.mocap_menu_free, lib.mocap_menu_read, path(menu), asked)
        self._handle = Handle(lib.mocap_author_free, lib.mocap_author_create, read)
        self._handle.borrowed = read

    def _info(self) -> Any:
        return filled(c.mocap_author_info, lib.mocap_author_get_info, self._handle)

    def push(self, time: float, gesture: str, confidence: float = 1, strength: float = 1) -> Step:
        """Acts on a gesture, unless it is unsure, faint or not on offer. Its strength scales the motion."""
        with self._handle:
            lib.mocap_author_push(self._handle, float(time), text(gesture), float(confidence), float(strength))
            info = self._info()
            return Step(bool(info.accepted), decoded(info.outcome))

    @property
    def choices(self) -> str:
        """What can be done now, such as "up = play walk, back = undo"."""
        with self._handle:
            return decoded(self._info().choices)

    @property
    def is_finished(self) -> bool:
        with self._handle:
            return bool(self._info().state == c.MOCAP_MENU_FINISHED)

    @interruptible
    def compose(self) -> Clip:
        """The choices so far, finished or not, as one clip."""
        with self._handle:
            return clip_from(lib.mocap_author_compose, self._handle)
