"""Models of gestures: training, classifying and spotting."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _declarations as c
from .._arrays import FilePath, Floats, Joints, Picture, Vector, drawn, joints_in, names_out, packed
from .._calls import interruptible
from .._native import Handle, choice, decoded, filled, handle_of, lib, options, path, saved, triple
from ..mocap import Clip, Frame
from ..mocap._clip import frames_in
from ..mocap._frame import Feed, check_person
from ._dataset import Examples, dataset_in
from ._motion import Arrays, Motion, Movement, as_motion, is_bare, motion_in, set_of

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
    person: int = 0
    """That of the frames, where several are followed."""


def event_out(seen: Any, gesture: str, person: int = 0) -> Event:
    return Event(gesture, seen.time, seen.start, seen.end, seen.peak, seen.confidence, seen.strength,
                 decoded(seen.joint) or None, triple(seen.direction), triple(seen.world_position),
                 triple(seen.world_direction), person)


def training_options(method: str, joints: Joints, **members: Any) -> Any:
    names = joints_in(joints)
    return options(c.gesture_train_options, method=choice("method", method, METHODS), joints=names,
                   joint_count=len(names) if names else 0, **members)


class Model:
    """A classifier and a spotter, as `gesture train` stores them. It never changes, so threads may share it."""

    _arrays = Arrays()

    def __init__(self, *_: object) -> None:
        raise TypeError("a model comes from Model.load, Model.train or Model.builtin")

    @staticmethod
    def load(file: FilePath) -> Model:
        return Model.__new__(Model)._adopt(lib.gesture_model_load, path(file))

    def _adopt(self, make: Callable[..., Any], *arguments: Any) -> Model:
        self._handle = Handle(lib.gesture_model_free, make, *arguments)
        return self

    @staticmethod
    @interruptible
    def train(examples: Examples, *, method: str = "hybrid",
              joints: Joints = None, mirror: bool = False, any_orientation: bool = False,
              spotting: bool = True, everyday: bool = True, seed: int | None = None,
              threads: int | None = None) -> Model:
        """From a Dataset or its files, as `gesture train` does.

        With `everyday`, a body's spotter also learns to ignore generated everyday movement.
        """
        dataset = dataset_in(examples)
        training = training_options(method, joints, mirror=mirror, any_orientation=any_orientation, spotting=spotting,
                                    everyday=everyday, seed=seed, threads=threads)
        model = Model.__new__(Model)._adopt(lib.gesture_model_train, dataset._set, training)
        model._arrays = dataset._arrays
        return model

    @interruptible
    def add(self, examples: Examples, label: str | None = None, *, threads: int | None = None) -> Model:
        """A new model that also knows these: a person's own takes, or new gestures. `label` is for any without one.

        It is trained as this one was, on the takes that this one kept. A Classifier's model keeps none.
        """
        dataset = dataset_in(examples, unlabelled=label is not None)
        if dataset._arrays.width:
            self._check_width(dataset._arrays.width, dataset.X[0] if dataset.X else None)
        model = Model.__new__(Model)._adopt(lib.gesture_model_add, self._handle, dataset._set,
                                            options(c.gesture_add_options, label=label, threads=threads))
        model._arrays = self._arrays
        return model

    @staticmethod
    def builtin() -> Model:
        """The built-in gestures, which need no training."""
        return Model.__new__(Model)._adopt(lib.airbend_builtin_model_create, None)

    def save(self, file: FilePath) -> None:
        lib.gesture_model_save(self._handle, path(file))

    def __getstate__(self) -> tuple[bytes, Arrays]:
        return saved(lib.gesture_model_save_memory, self._handle), self._arrays

    def __setstate__(self, state: tuple[bytes, Arrays]) -> None:
        data, self._arrays = state
        self._adopt(lib.gesture_model_load_memory, data, len(data))

    def __repr__(self) -> str:
        return f"<Model of {', '.join(self.labels)}>"

    @property
    def labels(self) -> list[str]:
        count = lib.gesture_model_label_count(self._handle)
        return [decoded(lib.gesture_model_label(self._handle, index)) for index in range(count)]

    def draw(self) -> Picture:
        """[height, width, 4]: each gesture's average performance."""
        return drawn(lib.gesture_model_draw, self._handle)

    def _check_width(self, found: int, motion: Motion | None) -> None:
        """C pairs values by name and passes over others, and a bare array's names are only its columns' numbers."""
        info = filled(c.gesture_model_info, lib.gesture_model_get_info, self._handle)
        layout = c.gesture_layout.from_address(info.layout)
        joints = names_out(layout.joint_names, layout.joint_count)
        names = joints or names_out(layout.channel_names, layout.channel_count)
        if self._arrays.width not in (None, found):
            raise ValueError(f"the frames have {found} values, and those that the model learnt from had "
                             f"{self._arrays.width}")
        is_other_kind = motion is not None and bool(motion.joints) != bool(joints)
        if self._arrays.width or is_other_kind or not all(name.isdecimal() for name in names):
            return
        # A file doesn't say how many there were: training leaves out counters, and what `joints` didn't name.
        used = (max(map(int, names)) + 1) * (layout.dimensions if joints else 1)
        if found != used:
            raise ValueError(f"the frames have {found} values, and the model reads {used}"
                             + ("; if those are the first, give only them" if found > used else ""))

    def _motion(self, movement: Movement, fps: float | None) -> Motion:
        _, usual_fps, joints, channel_names = self._arrays
        motion = as_motion(movement, usual_fps if fps is None else fps)
        if not is_bare(movement):
            return motion
        self._check_width(motion.values.shape[1], motion)
        return as_motion(movement, motion.fps, joints, channel_names)

    @interruptible
    def _classify(self, motions: Sequence[Motion], reject: bool = False,
                  threads: int | None = None) -> tuple[NDArray[np.uintp], Floats, Floats]:
        """Each one's label, the confidence in it, and its row of probabilities."""
        labels, confidences = np.empty(len(motions), np.uintp), np.empty(len(motions), np.float32)
        probabilities = np.empty((len(motions), len(self.labels)), np.float32)
        asked = options(c.gesture_classify_options, reject=reject, threads=threads)
        lib.gesture_model_classify_set(self._handle, set_of(motions), asked, labels, confidences, probabilities)
        return labels, confidences, probabilities

    def classify(self, clip: Movement, *, reject: bool = False, fps: float | None = None) -> tuple[str, float]:
        """The gesture in a cut clip, and the chance that it is right. With `reject`, an unknown one is "none".

        `fps` is a bare array's rate: by default that of the arrays that it learnt from or, once it is saved, 30.
        """
        labels, confidences, _ = self._classify([self._motion(clip, fps)], reject, threads=1)
        return decoded(lib.gesture_model_label(self._handle, int(labels[0]))), float(confidences[0])

    def spot(self, take: Movement, *, sensitivity: float = 0.5, early: bool = False,
             fps: float | None = None) -> list[Event]:
        """The gestures in an uncut take. `fps` is as in `classify`."""
        motion = self._motion(take, fps)
        spotter = Spotter(self, motion, sensitivity=sensitivity, early=early)
        times = np.arange(len(motion.values)) / motion.fps if motion.times is None else motion.times
        return [event for events in map(spotter.push, times, motion.values) for event in events] + spotter.finish()

    def watch(self, frames: Clip | Iterable[Frame], *, sensitivity: float = 0.5, early: bool = False,
              verify: bool = False) -> Iterator[Event]:
        """Each person's gestures as they are decided, in a Source's frames or any others.

        With `verify`, the classifier checks each gesture's name, as it does for `airbend author`.
        """
        asked = options(c.airbend_watcher_options, listens=verify,
                        spotting=options(c.gesture_spot_options, sensitivity=sensitivity, early=early))
        watchers: dict[int, Handle] = {}
        feed, seen, labels = Feed(), c.gesture_event(), self.labels

        def events(person: int) -> Iterator[Event]:
            while lib.airbend_watcher_next(watchers[person], seen, ctypes.sizeof(seen)):
                yield event_out(seen, labels[seen.label], person)

        for frame in frames_in(frames):
            if (person := check_person(frame.person)) not in watchers:
                watchers[person] = Handle(lib.airbend_watcher_free, lib.airbend_watcher_create, self._handle, asked)
                watchers[person].borrowed = self._handle
            feed.push(lib.airbend_watcher_push, watchers[person], frame, float(frame.time))
            yield from events(person)
        for person, watcher in watchers.items():
            lib.airbend_watcher_finish(watcher)
            yield from events(person)


@interruptible
def cluster(examples: Examples, count: int, *, joints: Joints = None, seed: int | None = None,
            threads: int | None = None) -> NDArray[np.intp]:
    """For each example, which of `count` groups it falls in by its movement alone. It needs no labels."""
    dataset = dataset_in(examples, unlabelled=True)
    groups = np.empty(lib.gesture_set_example_count(dataset._set), np.intp)
    asked = training_options("hybrid", joints, clusters=count, seed=seed, threads=threads)
    lib.gesture_set_cluster(dataset._set, asked, groups)
    return groups


class Spotter:
    """Finds gestures in frames as they come. They must have the joints and channels of `like`."""

    def __init__(self, model: Model, like: Movement, *, sensitivity: float = 0.5, early: bool = False) -> None:
        handle = handle_of(model, Model)
        motion = model._motion(like, None)
        example = motion_in(motion)
        asked = options(c.gesture_spot_options, sensitivity=sensitivity, early=early, name=motion.name)
        self._model, self._width, self._dimensions = model, np.shape(motion.values)[1], motion.dimensions
        self._handle = Handle(lib.gesture_spotter_free, lib.gesture_spotter_create, handle, example.layout, asked)
        self._handle.borrowed = handle

    def _events(self) -> list[Event]:
        seen, found = c.gesture_event(), []
        while lib.gesture_spotter_next(self._handle, seen, ctypes.sizeof(seen)):
            found.append(event_out(seen, self._model.labels[seen.label]))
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
