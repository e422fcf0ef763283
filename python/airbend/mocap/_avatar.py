"""Rich motion from coarse input."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Iterator
from typing import Any

from .. import _declarations as c
from .._calls import interruptible, is_interrupted
from .._native import Handle, filled, lib, options
from ._clip import Clip, clip_from, frames_in
from ._frame import Feed, Frame, frame_out
from ._read import Clips, clips_in, read_options

OnPose = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3)


class Avatar:
    """A whole, clean body that follows a performer who is tracked noisily or in part, down to a head and two hands.

    It plays the parts of a library's takes that are most like the input. The options are those of `airbend avatar`.
    It never changes, so threads may share it.
    """

    @interruptible
    def __init__(self, library: Clips, *, fps: float | None = None, delay: float | None = None,
                 fade: float | None = None, follow: float | None = None, mirror: bool = True,
                 threads: int | None = None) -> None:
        self._library, self._threads = clips_in(library), threads
        self._motion = {"fps": fps, "delay": delay, "fade": fade, "follow": follow, "mirror_library": mirror}

    def _start(self, performer: object, calibration: float | None = None, on_pose: Any = None) -> Handle:
        stated = performer if isinstance(performer, Clip) else None
        asked = options(
            c.airbend_avatar_options, calibration=calibration, threads=self._threads,
            motion=options(c.mocap_avatar_options, **self._motion, on_pose=on_pose, keep_poses=on_pose is None),
            read=stated and read_options(metres_per_unit=stated.metres_per_unit, up_axis=stated.up_axis))
        handle = Handle(lib.airbend_avatar_free, lib.airbend_avatar_create, self._library, asked)
        handle.borrowed, handle.has_threads = (self._library, asked), True
        return handle

    @interruptible
    def animate(self, performer: Clip | Iterable[Frame]) -> Clip:
        """All of person 0's performance, on the first take's skeleton with the performer's proportions."""
        avatar, feed = self._start(performer), Feed()
        for frame in frames_in(performer):
            if is_interrupted():
                raise KeyboardInterrupt
            if frame.person == 0:
                feed.push(lib.airbend_avatar_push, avatar, frame)
        return clip_from(lib.airbend_avatar_finish, avatar)

    def stream(self, performer: Clip | Iterable[Frame], *, calibration: float | None = None) -> Iterator[Frame]:
        """The same as it happens, as joints in the world. The first wait for `calibration` seconds, by default 2."""
        poses: list[Frame] = []
        address, feed = ctypes.c_void_p(), Feed()

        def keep(_: int, pose: int, __: int) -> int:
            poses.append(frame_out(filled(c.mocap_frame, lib.airbend_avatar_get_frame, address, pose)))
            return int(c.AIRBEND_OK)

        def advance(frame: Frame | None) -> list[Frame]:
            with avatar:
                poses.clear()
                if frame is None:
                    lib.airbend_avatar_finish(avatar, None)
                else:
                    feed.push(lib.airbend_avatar_push, avatar, frame)
                return poses

        avatar = self._start(performer, calibration, OnPose(keep))
        address.value = avatar.address
        for frame in frames_in(performer):
            if frame.person == 0:
                yield from interruptible(advance)(frame)
        yield from interruptible(advance)(None)
