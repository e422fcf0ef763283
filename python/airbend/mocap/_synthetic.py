"""Synthetic performers, for trying things without a tracker or a download."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import names_in, names_out, view
from .._calls import interruptible
from .._native import Handle, choice, filled, lib, options
from ._clip import Clip, clip_from

EXERCISES = {"walk": c.MOCAP_EXERCISE_WALK, "jump": c.MOCAP_EXERCISE_JUMP, "reach": c.MOCAP_EXERCISE_REACH}


class Span(NamedTuple):
    """Where a gesture is in a take."""

    label: str
    start: float
    end: float


@interruptible
def synthesize(moves: Sequence[str] | None = None, *, seed: int = 0, repeats: int = 1, fps: float = 30,
               imu: bool = False) -> tuple[Clip, list[Span]]:
    """A synthetic performer's take, and its gestures. The moves are those of `mocap synth`."""
    names = names_in(moves, what="moves")
    asked = options(c.mocap_performance_options, moves=names, move_count=names and len(names) or 0, seed=seed,
                    repeats=repeats, fps=fps, imu=imu)
    performance = Handle(lib.mocap_performance_free, lib.mocap_performance_create, asked)
    info = filled(c.mocap_performance_info, lib.mocap_performance_get_info, performance)
    starts, ends = (view(each, (info.gesture_count,), np.float64, performance) for each in (info.starts, info.ends))
    return (clip_from(lib.mocap_clip_trim, info.clip, -math.inf, math.inf),
            list(map(Span, names_out(info.labels, info.gesture_count), starts.tolist(), ends.tolist())))


def synthesize_exercise(exercise: str, *, seed: int = 0, take: int = 0, fps: float = 30, steps: int | None = None,
                        distance: float | None = None, turn: float | None = None, rise: float | None = None,
                        target: ArrayLike | None = None) -> Clip:
    """A synthetic skeleton's "walk", "jump" or "reach", in metres. The seed chooses the performer.

    `take` chooses whatever is not given: the `distance`, the `turn` in degrees to the left, the `rise` of a jump's hips
    and the `target` of a reach.
    """
    return clip_from(lib.mocap_exercise_create, options(
        c.mocap_exercise_options, exercise=choice("exercise", exercise, EXERCISES), seed=seed, take=take, fps=fps,
        steps=steps, distance=distance, turn=turn, rise=rise, target=target))
