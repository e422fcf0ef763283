"""Performers' frames as they come, and the smoke that answers their gestures."""

from __future__ import annotations

import ctypes
import errno
import itertools
import math
import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import FilePath, Picture, blank_picture
from .._calls import interruptible
from .._native import Handle, choice, decoded, handle_of, lib, options, path, vec3
from ..gesture import Event, Model
from ..gesture._model import event_out
from ..mocap import Clip, Frame, Sighting, Source
from ..mocap._clip import frames_in
from ..mocap._frame import Feed, check_person
from ..mocap._pose import sighting_in
from ._scene import Scene, SceneLike
from ._simulation import BODY_MODES, Simulation

BODIES = {"inside": c.AIRBEND_BODY_INSIDE, "beside": c.AIRBEND_BODY_BESIDE, "hidden": c.AIRBEND_BODY_HIDDEN,
          "mirrored": c.AIRBEND_BODY_MIRRORED}
OnEvent = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_char_p, ctypes.c_void_p)


class Player:
    """What `airbend play` shows, for up to eight people. The model is by default the built-in one.

    `body` puts their figures "inside" the smoke or "beside" it, or has them "hidden". With "mirrored", a camera's
    picture is drawn behind the smoke. A scene that sets no domain gets an open stage.
    """

    @interruptible
    def __init__(self, model: Model | None = None, scene: SceneLike = None, *, body: str = "inside",
                 sensitivity: float = 0.5, early: bool = True, threads: int | None = None) -> None:
        known, events = Model.builtin() if model is None else model, list[Event]()

        def hear(_: int, person: int, name: bytes, event: int) -> bool:
            seen = c.gesture_event.from_address(event)
            if seen.kind == c.GESTURE_EVENT_GESTURE:
                events.append(event_out(seen, decoded(name), person))
            return True

        asked = options(c.airbend_player_options, scene=Scene(scene)._handle, body=choice("body", body, BODIES),
                        spotting=options(c.gesture_spot_options, sensitivity=sensitivity, early=early), threads=threads,
                        on_event=OnEvent(hear))
        self._handle = Handle(lib.airbend_player_free, lib.airbend_player_create, handle_of(known, Model), asked)
        self._handle.borrowed, self._handle.has_threads = (known, asked), True
        self._events, self._feed, self._is_mirrored = events, Feed(), body == "mirrored"
        self._shown: object = None
        self.simulation = Simulation.__new__(Simulation)._adopt(
            self._handle.part(lib.airbend_player_simulation(self._handle)))
        """The smoke, for its fields and to `fire` into. Step and draw it through the player."""

    def _heard(self) -> list[Event]:
        heard, self._events[:] = self._events[:], []
        return heard

    @interruptible
    def _push(self, frames: Iterable[Frame], shift: float | None = None) -> list[Event]:
        with self._handle:
            for frame in frames:
                moment = frame.time if shift is None else shift + (frame.arrival or 0)
                self._feed.push(lib.airbend_player_push, self._handle, frame, moment)
            return self._heard()

    def push(self, frame: Frame) -> list[Event]:
        """Moves a person's figure, and fires and gives the gestures that the frame completes."""
        return self._push(frames_in([frame]))

    @interruptible
    def finish(self) -> list[Event]:
        """Ends the performance, so that a gesture in its last moments is fired too."""
        with self._handle:
            lib.airbend_player_finish(self._handle)
            return self._heard()

    def show(self, sighting: Sighting) -> None:
        """For a mirrored body: takes the camera's picture of the frame that was last pushed."""
        seen = sighting_in(Sighting(*sighting))
        with self._handle:
            self._shown = self._shown, seen  # After a failure it may point to either.
            lib.airbend_player_push_sighting(self._handle, seen)
            self._shown = seen

    @interruptible
    def step(self, seconds: float | None = None) -> None:
        """Advances the smoke by one of the scene's frames, or by one step of this length."""
        with self._handle:
            lib.airbend_player_step(self._handle, 1 / self.simulation.fps if seconds is None else float(seconds))

    @interruptible
    def draw(self, width: int | None = None, height: int | None = None) -> Picture:
        """[height, width, 4]: the figures and the smoke."""
        width, height = self.simulation._picture_size(width, height)
        rgba = blank_picture(width, height)
        with self._handle:
            lib.airbend_player_draw(self._handle, rgba, width, height, 0)
        return rgba

    def play(self, performers: Source | Clip, *, timeout: float = math.inf,
             keep_up: bool = False) -> Iterator[list[Event]]:
        """Pushes and steps one picture at a time, and gives each one's gestures, until the frames end.

        Draw, or read the fields, in the loop. A tracker or a camera sets the pace, and `keep_up` then lowers the
        pictures' quality whenever the loop would be late. It ends if they give no frame for `timeout` seconds.
        """
        if not timeout >= 0:
            raise ValueError("timeout must be 0 or more")
        start, length = self.simulation.time, 1 / self.simulation.fps
        for frames, is_last in pieces_of(performers, length, timeout):
            began = time.monotonic()
            events = self._push(frames, start)
            if self._is_mirrored and isinstance(performers, Source) and not is_last and (seen := performers.sighting):
                self.show(seen)
            events += self.finish() if is_last else []
            self.step()
            yield events
            if keep_up:
                with self._handle:
                    lib.airbend_player_report_work(self._handle, time.monotonic() - began)

    def set_look(self, person: int = 0, *, color: ArrayLike | None = None, mode: str | None = None,
                 fuel: float | None = None) -> None:
        """Changes a person's sRGB colour, from 0 to 1; whether their body is only "shown", "stirring" the air or
        "solid"; or the fuel in their gestures, where 1 is fire."""
        who = check_person(person)
        with self._handle:
            if color is not None:
                lib.airbend_player_set_color(self._handle, who, vec3(color, "color"))
            if mode is not None:
                lib.airbend_player_set_mode(self._handle, who, choice("mode", mode, BODY_MODES))
            if fuel is not None:
                lib.airbend_player_set_fuel(self._handle, who, float(fuel))

    def record(self, folder: FilePath, *, force: bool = False) -> None:
        """Saves the performance from now on, as a scene.ini and a timeline.csv for `render`, with the bodies."""
        for name in "timeline.csv", "scene.ini", "player-1.csv":
            if not force and os.path.exists(file := os.path.join(folder, name)):
                raise FileExistsError(errno.EEXIST, "a performance is replaced only with force=True", file)
        with self._handle:
            lib.airbend_player_record(self._handle, path(folder))


def pieces_of(performers: Source | Clip, length: float, timeout: float) -> Iterator[tuple[list[Frame], bool]]:
    """Each picture's frames, with their arrivals counted from now, and whether they are the last."""
    if isinstance(performers, Source):
        origin = moment = latest = performers._now()
        while not performers.has_ended:
            moment = max(moment + length, performers._now())
            frames = [replace(each, arrival=(each.arrival or 0) - origin) for each in performers._take(moment)]
            latest = moment if frames or performers._is_recording else latest
            is_silent = moment - latest > timeout
            yield frames, is_silent or performers.has_ended
            if is_silent:
                return
    elif isinstance(performers, Clip):
        arrivals, done, frames_left = performers.times - performers.times[0], 0, performers.frames()
        for number in itertools.count(1):
            due = int(np.searchsorted(arrivals, number * length + 1e-6))
            yield ([replace(next(frames_left), arrival=float(arrival)) for arrival in arrivals[done:due]],
                   due == len(arrivals))
            if (done := due) == len(arrivals):
                return
    else:
        raise TypeError(f"expected a Source or a Clip, not {type(performers).__name__}; push other frames yourself")
