"""Dynamic time warping, under tslearn's names and with its distances."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import Doubles, Floats, packed, view
from .._calls import interruptible, run_interruptibly
from .._native import Handle, choice, filled, lib, options
from ._motion import Movement, as_motion

METRICS = {"euclidean": c.GESTURE_METRIC_EUCLIDEAN, "kovar": c.GESTURE_METRIC_KOVAR}
# Below this many products a pair takes under a tenth of a second, and starting a thread would show.
LONG_JOB = 10**8


def frames_of(sequences: Iterable[Movement], metric: str) -> list[Floats]:
    """The kernels work in single precision, so doubles are first moved near 0, which changes no distance."""
    arrays = [np.asarray(as_motion(each).values) for each in sequences]
    for index, each in enumerate(arrays):
        if each.shape[1:] != arrays[0].shape[1:]:
            raise ValueError(f"sequence {index} has frames of {each.shape[1]} values, and not {arrays[0].shape[1]}")
    if metric == "euclidean" and any(each.dtype != np.float32 for each in arrays):
        origin = np.nan_to_num(arrays[0][0].astype(np.float64), posinf=0, neginf=0)
        arrays = [each - origin for each in arrays]
    return [packed(each, "a sequence", ("frames", "width")) for each in arrays]


def sequence_in(frames: Floats) -> Any:
    return c.gesture_sequence(frames.ctypes.data, len(frames))


def dtw_options(width: int, constraint: str | None, radius: int | None, metric: str, weights: ArrayLike | None,
                threads: int | None = None) -> Any:
    if constraint not in (None, "sakoe_chiba") or radius == 0:
        raise ValueError("the only constraint is 'sakoe_chiba', with a radius of at least 1")
    count = width // 3 if metric == "kovar" else width
    return options(c.gesture_dtw_options, metric=choice("metric", metric, METRICS), threads=threads,
                   band=1 if constraint and radius is None else radius,
                   weights=None if weights is None else packed(weights, "weights", (count,)))


def compare(job: Callable[..., Any], s1: Movement, s2: Movement, constraint: str | None, radius: int | None,
            metric: str, weights: ArrayLike | None) -> Any:
    a, b = frames_of([s1, s2], metric)
    asked = dtw_options(a.shape[1], constraint, radius, metric, weights)

    def run() -> Any:
        return job(sequence_in(a), sequence_in(b), a.shape[1], asked)

    return run() if a.size * len(b) < LONG_JOB else run_interruptibly(run)


def dtw(s1: Movement, s2: Movement, global_constraint: str | None = None, sakoe_chiba_radius: int | None = None, *,
        metric: str = "euclidean", weights: ArrayLike | None = None) -> float:
    """The square root of the least sum of squared differences along any warping path.

    With the metric "kovar", frames are points [joints, 3] with Y up, whose heading and place on the floor don't count.
    """
    def measure(*arguments: Any) -> float:
        distance = ctypes.c_double()
        lib.gesture_dtw_distance(*arguments, ctypes.byref(distance))
        return distance.value

    return float(compare(measure, s1, s2, global_constraint, sakoe_chiba_radius, metric, weights))


def dtw_path(s1: Movement, s2: Movement, global_constraint: str | None = None, sakoe_chiba_radius: int | None = None, *,
             metric: str = "euclidean", weights: ArrayLike | None = None) -> tuple[list[tuple[int, int]], float]:
    """The pairs of frames along that path, and the distance."""
    def align(a: Any, b: Any, width: int, asked: Any) -> Handle:
        asked.cost_rows = asked.cost_columns = 1
        return Handle(lib.gesture_alignment_free, lib.gesture_dtw_align, a, b, width, asked)

    alignment = compare(align, s1, s2, global_constraint, sakoe_chiba_radius, metric, weights)
    info = filled(c.gesture_alignment_info, lib.gesture_alignment_get_info, alignment)
    return [(a, b) for a, b in view(info.steps, (info.step_count, 2), np.uint32, alignment).tolist()], info.distance


@interruptible
def cdist(dataset1: Iterable[Movement], dataset2: Iterable[Movement] | None = None,
          global_constraint: str | None = None, sakoe_chiba_radius: int | None = None, *, metric: str = "euclidean",
          weights: ArrayLike | None = None, n_jobs: int | None = None) -> Doubles:
    """`dtw` from each sequence of one set to each of another, or of itself. By default it uses every core."""
    rows, others = list(dataset1), None if dataset2 is None else list(dataset2)
    if any(np.isscalar(each[0]) for each in (rows, others) if each):
        raise ValueError("a dataset must be a list of sequences; put a lone sequence in a list")
    frames = frames_of(rows + (others or []), metric)
    distances = np.empty((len(rows), len(rows if others is None else others)), np.float32)
    if distances.size:
        sequences, width = (c.gesture_sequence * len(frames))(*map(sequence_in, frames)), frames[0].shape[1]
        asked = dtw_options(width, global_constraint, sakoe_chiba_radius, metric, weights, n_jobs)
        if others is None:
            lib.gesture_dtw_all_pairs(sequences, len(rows), width, asked, distances)
        else:
            columns = sequences[len(rows)]
            lib.gesture_dtw_cross_pairs(sequences, len(rows), columns, len(others), width, asked, distances)
    return distances.astype(np.float64)


cdist_dtw = cdist
