"""Dynamic time warping, under tslearn's names and with its distances."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _declarations as c
from .._arrays import Doubles, Floats, numbers, packed, view
from .._calls import interruptible, is_interrupted, run_interruptibly
from .._native import Handle, choice, filled, lib, options
from ._motion import RECORDINGS, Movement, as_motion

METRICS = {"euclidean": c.GESTURE_METRIC_EUCLIDEAN, "kovar": c.GESTURE_METRIC_KOVAR}
# Below this many products a pair takes under a tenth of a second, and starting a thread would show.
LONG_JOB = 10**8
# A distance that is less than this share of its sequences' size has lost digits to single precision.
DOUBTFUL_SHARE = 1e-4


def values_of(sequences: Iterable[Movement]) -> list[NDArray[Any]]:
    """Values are paired by their places, so those that have names must have the same."""
    arrays, names = [], set()
    for each in sequences:
        is_named = isinstance(each, RECORDINGS)
        motion = as_motion(each if is_named else numbers(cast(ArrayLike, each), "a sequence"))
        arrays.append(np.asarray(motion.values))
        names.add((*motion.joints, *(motion.channel_names or ())) if is_named else tuple(getattr(each, "columns", ())))
    if len(names - {()}) > 1:
        raise ValueError("the sequences' joints or channels differ in name or order; give arrays of those to compare")
    return arrays


def frames_of(arrays: list[NDArray[Any]], metric: str) -> list[Floats]:
    """The kernels work in single precision, so doubles are first moved near 0, which changes no distance."""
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
    if constraint not in (None, "sakoe_chiba"):
        raise ValueError("the only constraint is 'sakoe_chiba'")
    count = width // 3 if metric == "kovar" else width
    return options(c.gesture_dtw_options, metric=choice("metric", metric, METRICS), threads=threads,
                   band=1 if constraint and radius is None else radius, has_band=radius is not None,
                   weights=None if weights is None else packed(weights, "weights", (count,)))


def compare(job: Callable[..., Any], s1: Movement, s2: Movement, constraint: str | None, radius: int | None,
            metric: str, weights: ArrayLike | None) -> Any:
    a, b = frames_of(values_of([s1, s2]), metric)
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
    if isinstance(dataset1, RECORDINGS) or isinstance(dataset2, RECORDINGS):
        raise TypeError("a dataset must be a list of sequences; put a lone sequence in a list")
    rows, others = list(dataset1), None if dataset2 is None else list(dataset2)
    if any(isinstance(each[0], (int, float, np.number)) for each in (rows, others) if each):
        raise ValueError("a dataset must be a list of sequences; put a lone sequence in a list")
    arrays = values_of(rows + (others or []))
    frames, first_column = frames_of(arrays, metric), 0 if others is None else len(rows)
    distances = np.empty((len(rows), len(frames) - first_column), np.float32)
    if distances.size:
        sequences, width = (c.gesture_sequence * len(frames))(*map(sequence_in, frames)), frames[0].shape[1]
        asked = dtw_options(width, global_constraint, sakoe_chiba_radius, metric, weights, n_jobs)
        if others is None:
            lib.gesture_dtw_all_pairs(sequences, len(rows), width, asked, distances)
        else:
            columns = sequences[len(rows)]
            lib.gesture_dtw_cross_pairs(sequences, len(rows), columns, len(others), width, asked, distances)
    if metric == "euclidean" and any(each.dtype != np.float32 for each in arrays):
        # Two sequences that are far from the shared origin, and near each other, are measured again from their own.
        sizes = np.array([np.abs(each[0]).max() * len(each) ** 0.5 for each in frames])
        doubtful = distances < DOUBTFUL_SHARE * sizes[:len(rows), None]
        for i, j in np.argwhere(np.triu(doubtful, 1) if others is None else doubtful):
            if is_interrupted():
                break
            distances[i, j] = dtw(arrays[i], arrays[first_column + j], global_constraint, sakoe_chiba_radius,
                                  weights=weights)
            if others is None:
                distances[j, i] = distances[i, j]
    return distances.astype(np.float64)


cdist_dtw = cdist
