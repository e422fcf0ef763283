"""Models of gestures: training, classifying and spotting."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _declarations as c
from .._arrays import FilePath, Floats, Vector, names_in, packed
from .._calls import interruptible
from .._native import Handle, choice, decoded, handle_of, lib, options, path, saved, triple
from ._motion import Dataset, Motion, Movement, as_motion, motion_in, read_dataset, set_of

METHODS = {"hybrid": c.GESTURE_METHOD_HYBRID, "norm": c.GESTURE_METHOD_NORM, "dtw": c.GESTURE_METHOD_DTW,
           "svm": c.GESTURE_METHOD_SVM}


class Event(NamedTuple):
    """A gesture that was spotted. Its times are on the frames' clock."""

    gesture: str
    time: float
    """When it was decided."""
    start: float
    end: float
    peak: float
    confidence: float
    strength: float
    joint: str | None
    direction: Vector
    """Along the limb, in the performer's axes."""
    world_position: Vector
    world_direction: Vector


def training_options(method: str, joints: Sequence[str] | None, **members: Any) -> Any:
    names = names_in(joints, what="joints")
    return options(c.gesture_train_options, method=choice("method", method, METHODS), joints=names,
                   joint_count=len(names) if names else 0, **members)


class Model:
    """A classifier and a spotter, as `gesture train` stores them. It never changes, so threads may share it."""

    def __init__(self, file: FilePath) -> None:
        self._adopt(lib.gesture_model_load, path(file))

    def _adopt(self, make: Callable[..., Any], *arguments: Any) -> Model:
        self._handle = Handle(lib.gesture_model_free, make, *arguments)
        return self

    @staticmethod
    @interruptible
    def train(examples: Dataset | FilePath | Iterable[FilePath], *, method: str = "hybrid",
              joints: Sequence[str] | None = None, mirror: bool = False, any_orientation: bool = False,
              spotting: bool = True, seed: int | None = None, threads: int | None = None) -> Model:
        """As `gesture train` does. To learn from arrays, use a Classifier."""
        dataset = examples if isinstance(examples, Dataset) else read_dataset(examples)
        if not dataset._set:
            raise ValueError("a copy of a Dataset has only X, y and groups; read its files again, or use a Classifier")
        training = training_options(method, joints, mirror=mirror, any_orientation=any_orientation, spotting=spotting,
                                    seed=seed, threads=threads)
        return Model.__new__(Model)._adopt(lib.gesture_model_train, dataset._set, training)

    @staticmethod
    def builtin() -> Model:
        """The built-in gestures, which need no training."""
        return Model.__new__(Model)._adopt(lib.airbend_builtin_model_create, None)

    def save(self, file: FilePath) -> None:
        lib.gesture_model_save(self._handle, path(file))

    def __getstate__(self) -> bytes:
        return saved(lib.gesture_model_save_memory, self._handle)

    def __setstate__(self, state: bytes) -> None:
        self._adopt(lib.gesture_model_load_memory, state, len(state))

    def __repr__(self) -> str:
        return f"<Model of {', '.join(self.labels)}>"

    @property
    def labels(self) -> list[str]:
        count = lib.gesture_model_label_count(self._handle)
        return [decoded(lib.gesture_model_label(self._handle, index)) for index in range(count)]

    @interruptible
    def _classify(self, motions: Sequence[Motion], reject: bool = False,
                  threads: int | None = None) -> tuple[NDArray[np.uintp], Floats, Floats]:
        """Each one's label, the confidence in it, and its row of probabilities."""
        labels, confidences = np.empty(len(motions), np.uintp), np.empty(len(motions), np.float32)
        probabilities = np.empty((len(motions), len(self.labels)), np.float32)
        asked = options(c.gesture_classify_options, reject=reject, threads=threads)
        lib.gesture_model_classify_set(self._handle, set_of(motions), asked, labels, confidences, probabilities)
        return labels, confidences, probabilities

    def classify(self, clip: Movement, *, reject: bool = False) -> tuple[str, float]:
        """The gesture in a cut clip, and the chance that it is right. With `reject`, an unknown one is "none"."""
        labels, confidences, _ = self._classify([as_motion(clip)], reject, threads=1)
        return decoded(lib.gesture_model_label(self._handle, int(labels[0]))), float(confidences[0])

    def spot(self, take: Movement, *, sensitivity: float = 0.5, early: bool = False) -> list[Event]:
        """The gestures in an uncut take."""
        motion = as_motion(take)
        spotter = Spotter(self, motion, sensitivity=sensitivity, early=early)
        times = np.arange(len(motion.values)) / motion.fps if motion.times is None else motion.times
        return [event for events in map(spotter.push, times, motion.values) for event in events] + spotter.finish()


class Spotter:
    """Finds gestures in frames as they come. They must have the joints and channels of `like`."""

    def __init__(self, model: Model, like: Movement, *, sensitivity: float = 0.5, early: bool = False) -> None:
        motion = as_motion(like)
        example = motion_in(motion)
        asked = options(c.gesture_spot_options, sensitivity=sensitivity, early=early, name=motion.name)
        self._model, self._width, self._dimensions = model, np.shape(motion.values)[1], motion.dimensions
        self._handle = Handle(lib.gesture_spotter_free, lib.gesture_spotter_create, handle_of(model, Model),
                              example.layout, asked)
        self._handle.borrowed = model._handle

    def _events(self) -> list[Event]:
        seen, found = c.gesture_event(), []
        while lib.gesture_spotter_next(self._handle, seen, ctypes.sizeof(seen)):
            found.append(Event(self._model.labels[seen.label], seen.time, seen.start, seen.end, seen.peak,
                               seen.confidence, seen.strength, decoded(seen.joint) or None, triple(seen.direction),
                               triple(seen.world_position), triple(seen.world_direction)))
        return found

    def push(self, time: float, frame: ArrayLike | None) -> list[Event]:
        """Takes a frame's values, or None while nobody is there, and gives the gestures that it settles."""
        if frame is not None and np.shape(frame)[-2:-1] not in ((), (1,), (self._width // self._dimensions,)):
            raise ValueError(f"a frame must be [values] or [joints, {self._dimensions}], not {list(np.shape(frame))}")
        values = None if frame is None else packed(np.ravel(frame), "a frame", (self._width,))
        with self._handle:
            lib.gesture_spotter_push(self._handle, float(time), values)
            return self._events()

    def finish(self) -> list[Event]:
        """Ends the stream, and gives any gesture from its last moments."""
        with self._handle:
            lib.gesture_spotter_finish(self._handle)
            return self._events()

    @property
    def scores(self) -> dict[str, float]:
        """From 0 to 1: how much the latest movement looks like each gesture under way."""
        scores = np.empty(len(self._model.labels), np.float32)
        with self._handle:
            lib.gesture_spotter_get_scores(self._handle, scores, None)
        return {label: float(scores[index]) for index, label in enumerate(self._model.labels)}
