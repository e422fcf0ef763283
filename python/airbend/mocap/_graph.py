"""Walking and running along a path."""

from __future__ import annotations

import ctypes
import os
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import FilePath, Floats, Picture, copied, numbers, packed, picture_out
from .._calls import interruptible
from .._native import Handle, choice, free, lib, options, path, threads_in
from ._clip import Clip, clip_from
from ._read import Clips, clips_in, read_options

GAITS = {"any": c.MOCAP_GAIT_ANY, "walk": c.MOCAP_GAIT_WALK, "run": c.MOCAP_GAIT_RUN}


class Route(NamedTuple):
    """How a path was followed, in metres and seconds. The clip itself has the first take's unit and axes."""

    clip: Clip
    gait: str
    length: float
    speed: float
    worst: float
    """How far the root and the path get apart."""
    mean: float
    transitions: int
    metres_per_unit: float
    """Of the clip, as stated or guessed."""
    picture: Picture | None
    """The path and the result from above, if `draw` asked for it."""


def points_in(points: FilePath | ArrayLike) -> Floats:
    if isinstance(points, (str, os.PathLike)):
        file, count = path(points), ctypes.c_size_t()
        read = Handle(free, lambda out: lib.mocap_path_read(file, read_options(), out, ctypes.byref(count)))
        return copied(read.address, (count.value, 3), np.float32)
    array = numbers(points, "a path")
    return packed(np.insert(array, 1, 0, axis=1) if array.shape[1:] == (2,) else array, "a path", ("points", 3))


class MotionGraph:
    """Walks or runs, straight and turning, cut together where they meet. It never changes, so threads may share it."""

    @interruptible
    def __init__(self, takes: Clips, *, mirror: bool = True, threads: int | None = None) -> None:
        self._handle = Handle(lib.mocap_graph_free, lib.airbend_graph_create, clips_in(takes),
                              options(c.mocap_graph_options, mirror=mirror), threads_in(threads))

    @interruptible
    def follow(self, points: FilePath | ArrayLike, *, gait: str = "any", speed: float | None = None,
               tolerance: float | None = None, draw: bool = False) -> Route:
        """Goes through points of x and z, or of x, y and z with Y up, or those of a CSV file. They are in metres.

        It fails if the takes can't keep within `tolerance` metres of the path.
        """
        line, plot, info = points_in(points), c.airbend_picture(), c.mocap_follow_info()
        asked = options(c.mocap_follow_options, gait=choice("gait", gait, GAITS), speed=speed, tolerance=tolerance,
                        plot=plot if draw else None)
        try:
            clip = clip_from(lib.mocap_graph_follow, self._handle, line, len(line), asked, info, ctypes.sizeof(info))
        finally:
            picture = picture_out(plot) if plot.rgba else None
        return Route(clip, "run" if info.gait == c.MOCAP_GAIT_RUN else "walk", info.length, info.speed, info.worst,
                     info.mean, info.transition_count, info.metres_per_unit, picture)
