"""Cutting movement at its pauses, without a model."""

from __future__ import annotations

import ctypes

import numpy as np

from .. import _declarations as c
from .._calls import interruptible
from .._native import lib, options
from ._motion import Movement, as_motion, motion_in


@interruptible
def segment(take: Movement, *, fps: float = 30, sensitivity: float | None = None, min_pause: float | None = None,
            min_length: float | None = None, margin: float | None = None) -> list[tuple[float, float]]:
    """The start and end of each movement between two rests, on the take's clock. `fps` is a bare array's rate.

    The other options are those of `gesture segment`.
    """
    motion = motion_in(as_motion(take, fps))
    asked = options(c.gesture_segment_options, sensitivity=sensitivity, min_pause=min_pause, min_length=min_length,
                    margin=margin)
    spans, count = np.empty((motion.frame_count, 2)), ctypes.c_size_t()
    lib.gesture_segment(motion, asked, spans, len(spans), ctypes.byref(count))
    return [(start, end) for start, end in spans[:count.value].tolist()]
