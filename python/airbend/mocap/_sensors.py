"""Inertial sensors."""

from __future__ import annotations

import ctypes

import numpy as np
from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import Floats, packed
from .._native import Handle, lib


def attitude(times: ArrayLike, gyro: ArrayLike, accel: ArrayLike | None = None, mag: ArrayLike | None = None) -> Floats:
    """[samples, 4]: the rotations from an inertial sensor's axes to east, north and up.

    The readings are [samples, 3], with `gyro` in rad/s. `accel` includes gravity and points up at rest, so negate
    an Apple device's.
    """
    clock = packed(times, "times", ("samples",), np.float64)
    if not np.isfinite(clock).all() or (clock[1:] < clock[:-1]).any():
        raise ValueError("times must be finite and in order")
    sensors = [None if each is None else packed(each, name, (len(clock), 3))
               for name, each in [("gyro", gyro), ("accel", accel), ("mag", mag)]]
    starts = [None if each is None else each.ctypes.data for each in sensors]
    state = Handle(lib.mocap_attitude_free, lib.mocap_attitude_create, None)
    rotations, step = (c.airbend_quat * len(clock))(), ctypes.sizeof(c.airbend_vec3)
    for index, time in enumerate(clock.tolist()):
        rotations[index] = lib.mocap_attitude_update(state, time, *(start and start + index * step for start in starts))
    return np.frombuffer(rotations, np.float32).reshape(-1, 4)
