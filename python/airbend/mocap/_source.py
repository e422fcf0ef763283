"""Frames as they come, from a tracker, a camera or a recording."""

from __future__ import annotations

import ctypes
import errno
import math
import numbers
import os
import threading
from collections import deque
from collections.abc import Iterator
from typing import Any

from .. import _declarations as c
from .._arrays import FilePath
from .._calls import Stop, interruptible, is_interrupted
from .._native import Handle, choice, decoded, filled, lib, options, path
from ._clip import PROTOCOLS, address_text
from ._frame import Feed, Frame, frame_out
from ._pose import Sighting, sighting_out
from ._read import read_options

OnFrame = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_double, ctypes.c_void_p)


class Inbox:
    """What the callbacks share with a source. They can't refer to the source itself, which would then never close."""

    def __init__(self) -> None:
        self.frames: deque[Frame] = deque()
        self.closing = threading.Event()
        self.wants_one = False

    def add(self, _: int, frame: int, moment: float, __: int) -> int:
        self.frames.append(frame_out(c.mocap_frame.from_address(frame), moment))
        return int(c.AIRBEND_OK)

    def should_stop(self, _: int) -> bool:
        return (self.wants_one and bool(self.frames)) or self.closing.is_set() or is_interrupted()


class Source:
    """Gives frames when it is iterated over, until it ends or is closed.

    `Source(7110)` and `Source("HOST:PORT")` listen over UDP for OSCeleton, VMC or CSV. A port alone is on loopback, and
    0 picks a free one. `Source("take.csv")` gives a recording's frames without waiting. `Source(camera=0)` tracks a
    body in a camera's pictures, and `camera` may be a video that stands in for one.

    `people` is how many to follow at once. Other keywords are those of `read`.
    """

    @interruptible
    def __init__(self, where: int | FilePath | None = None, *, camera: int | FilePath | None = None,
                 protocol: str = "auto", mirror: bool = False, people: int = 1, **reading: Any) -> None:
        if (where is None) == (camera is None):
            raise ValueError("give an address, a recording or a camera, and only one of them")
        name = address_text(camera if where is None else where)
        is_address = isinstance(where, numbers.Integral) or (isinstance(where, str) and lib.mocap_is_address(name))
        kind = "camera" if where is None else "address" if is_address else "path"
        self._inbox, self._moment, self._is_recording = Inbox(), 0.0, kind == "path"
        asked = options(c.mocap_source_options, read=read_options(**reading), on_frame=OnFrame(self._inbox.add),
                        should_stop=Stop(self._inbox.should_stop), protocol=choice("protocol", protocol, PROTOCOLS),
                        mirror=mirror, people=people, **{kind: name})
        self._handle = Handle(lib.mocap_source_free, lib.mocap_source_open, asked)
        self._handle.borrowed, self._handle.has_threads = asked, kind == "camera"
        self.name = decoded(self._info().name)
        """The address, such as "127.0.0.1:7110", the camera or the file."""

    def __repr__(self) -> str:
        return f"<Source {self.name}>"

    def __enter__(self) -> Source:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Gives up the port or the camera. Another thread's loop over the frames then ends."""
        self._inbox.closing.set()
        self._handle.close()

    def _info(self) -> Any:
        return filled(c.mocap_source_info, lib.mocap_source_get_info, self._handle)

    @property
    def has_ended(self) -> bool:
        """It is closed, or its recording is over. A tracker that falls silent has not ended."""
        with self._handle.lock:
            return not self._inbox.frames and (self._handle.is_closed or bool(self._info().has_ended))

    def _now(self) -> float:
        with self._handle.lock:
            return self._moment if self._is_recording or self._handle.is_closed else float(self._info().now)

    @interruptible
    def _take(self, moment: float, wants_one: bool = False) -> list[Frame]:
        inbox = self._inbox
        with self._handle.lock:
            if not self._handle.is_closed and not (wants_one and inbox.frames):
                inbox.wants_one = wants_one
                with self._handle:
                    lib.mocap_source_advance(self._handle, moment)
                    if self._info().has_ended:
                        lib.mocap_source_finish(self._handle)
            if is_interrupted():  # What has come waits for the next call.
                return []
            taken = [inbox.frames.popleft() for _ in range(min(len(inbox.frames), 1 if wants_one else 1 << 62))]
            self._moment = (taken[0].arrival or 0) if wants_one and taken else moment
            return taken

    def read(self, seconds: float = 0) -> list[Frame]:
        """The frames that are waiting, and those of the next seconds. Only a recording gives them without waiting."""
        if not seconds >= 0:
            raise ValueError("seconds must be 0 or more")
        return self._take(self._now() + seconds)

    def frames(self, timeout: float = math.inf) -> Iterator[Frame]:
        """Each frame as soon as it comes. They end if a tracker or a camera gives none for `timeout` seconds."""
        if not timeout >= 0:
            raise ValueError("timeout must be 0 or more")
        while taken := self._take(math.inf if self._is_recording else self._now() + timeout, True):
            yield taken[0]

    def __iter__(self) -> Iterator[Frame]:
        return self.frames()

    def record(self, file: FilePath, seconds: float = math.inf, *, timeout: float = math.inf,
               force: bool = False) -> None:
        """Writes person 0's next `seconds` as a CSV track, which keeps its rows after Ctrl-C or a crash.

        They count from the first frame to come, and what a tracker sent before is left out. A file that is there
        already is replaced only with `force`.
        """
        if not seconds >= 0:
            raise ValueError("seconds must be 0 or more")
        if not force and os.path.isfile(file):
            raise FileExistsError(errno.EEXIST, "a recording is replaced only with force=True", os.fspath(file))
        recorder = Handle(lib.mocap_recorder_free, lib.mocap_recorder_create_live, path(file))
        feed, start, end = Feed(), -math.inf if self._is_recording else self._now(), math.inf
        while taken := self._take(end if self._is_recording else min(end, self._now() + timeout), True):
            frame = taken[0]
            if (frame.arrival or 0) > end:
                self._inbox.frames.appendleft(frame)
                break
            if frame.person == 0 and not frame.is_gone and (frame.arrival or 0) >= start:
                end = min(end, (frame.arrival or 0) + seconds)
                feed.push(lib.mocap_recorder_add, recorder, frame)
        lib.mocap_recorder_finish(recorder)

    @property
    def sighting(self) -> Sighting | None:
        """A camera's latest picture, with the body in it."""
        with self._handle:
            return sighting_out(filled(c.mocap_sighting, lib.mocap_source_get_sighting, self._handle))
