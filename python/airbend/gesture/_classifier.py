"""A model as a scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import Doubles, Joints, numbers
from .._calls import caller, interruptible
from .._native import Handle, decoded, lib
from ._model import Model, training_options
from ._motion import RECORDINGS, Arrays, Motion, as_motions, examples_in, set_of

try:
    from sklearn.base import BaseEstimator, ClassifierMixin  # type: ignore[import]
    from sklearn.exceptions import NotFittedError  # type: ignore[import]
    from sklearn.utils import column_or_1d  # type: ignore[import]
    from sklearn.utils.multiclass import check_classification_targets  # type: ignore[import]
except ImportError:  # It still fits and predicts.
    BaseEstimator, ClassifierMixin = type("BaseEstimator", (), {}), type("ClassifierMixin", (), {})
    NotFittedError, column_or_1d, check_classification_targets = AttributeError, lambda y, warn: np.ravel(y), len

USUAL_COST = 10.0


def sequences_in(X: Any) -> Any:
    if hasattr(X, "tocsr"):
        raise TypeError("X is sparse, and must be dense")
    if isinstance(X, RECORDINGS):
        raise TypeError("X must be a list of sequences, so put a lone one in a list")
    sequences = np.asanyarray(X) if hasattr(X, "__array__") else list(X)
    if len(sequences) == 0:
        raise ValueError("X has 0 sample(s), and needs at least one sequence")
    if np.isscalar(sequences[0]) and not isinstance(sequences[0], str):
        raise ValueError("X must be a list of sequences. Reshape your data, or put a lone sequence in a list")
    return sequences


def table_width(sequences: Any) -> int | None:
    """Sequences of one channel and one length are a table, whose frames scikit-learn calls features."""
    shapes = {numbers(each, "X").shape if isinstance(each, (list, np.ndarray)) else () for each in sequences}
    return shapes.pop()[0] if [len(shape) for shape in shapes] == [1] else None


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Names the gesture in each of many cut sequences, of any lengths.

    X is a list of clips, files or arrays [frames, channels], or one array [sequences, frames, channels] that may be
    padded with NaN. A table [sequences, frames] holds one channel. Clips, files and DataFrames say what their values
    mean. Arrays are plain channels at `fps`, unless `joint_names` names their positions [frames, joints, 3], or
    `channel_names` an IMU's.

    `method`, `joints`, `mirror` and `any_orientation` are the options of `gesture train`. Only "svm" has a cost `C`.
    After fitting, `model_` can be saved for the command line and for C. With `spotting` it can spot as well.
    """

    def __init__(self, method: str = "hybrid", *, C: float = USUAL_COST, joints: Joints = None,
                 mirror: bool = False, any_orientation: bool = False, spotting: bool = False, fps: float = 30.0,
                 joint_names: Sequence[str] | None = None, channel_names: Sequence[str] | None = None,
                 random_state: int | np.random.RandomState | None = None, n_jobs: int | None = None) -> None:
        self.method = method
        self.C = C
        self.joints = joints
        self.mirror = mirror
        self.any_orientation = any_orientation
        self.spotting = spotting
        self.fps = fps
        self.joint_names = joint_names
        self.channel_names = channel_names
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _examples(self, motions: list[Motion], y: NDArray[Any], subjects: list[str] | None) -> tuple[Handle, bool]:
        """The set, and whether it has y's own labels, as text. A model merges some, such as "-1" and "1"."""
        labels = list(map(str, y))
        if all(label.isprintable() and label.strip().lower() not in ("", "none") for label in labels):
            examples = set_of(motions, labels, subjects)
            if [decoded(each.label) for each in examples_in(examples)] == labels:
                return examples, True
        numbered = [f"{index:06d}" for index in np.unique(y, return_inverse=True)[1]]
        return set_of(motions, numbered, subjects), False

    @interruptible
    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None) -> Classifier:
        """`groups` names each sequence's performer, so that confidence is calibrated on other people."""
        if y is None:
            raise ValueError("Classifier requires y to be passed, but the target y is None")
        sequences = sequences_in(X)
        width = table_width(sequences)
        if width is not None and width < 2:
            shape = np.shape(sequences)
            raise ValueError(f"X has {width} feature(s) (shape={shape}) while a minimum of 2 is required.")
        motions, frame_width = as_motions(sequences, self.fps, self.joint_names, self.channel_names)
        labels = column_or_1d(y, warn=True)
        people = None if groups is None else np.unique(np.asarray(groups), return_inverse=True)[1]
        if len(labels) != len(motions) or (people is not None and people.shape != labels.shape):
            raise ValueError(f"X has {len(motions)} sequences, so y and groups need as many values")
        check_classification_targets(labels)
        classes = np.unique(labels)
        if len(classes) < 2 and not self.mirror:
            raise ValueError("y has only one class, and a classifier needs two")
        examples, is_named = self._examples(motions, labels, None if people is None else [f"{n:06d}" for n in people])
        if self.C != USUAL_COST and self.method != "svm":  # Not an error, so that a grid may cross C with methods.
            caller.heard.append('C changes nothing unless the method is "svm"')
        seed = self.random_state
        seed = seed.randint(2**31) if isinstance(seed, np.random.RandomState) else seed
        training = training_options(self.method, self.joints, svm_cost=self.C, mirror=self.mirror, keep_takes=False,
                                    any_orientation=self.any_orientation, spotting=self.spotting,
                                    seed=seed, threads=self.n_jobs)
        model = Model.__new__(Model)._adopt(lib.gesture_model_train, examples, training)
        originals = {str(label) if is_named else f"{index:06d}": label for index, label in enumerate(classes)}
        learnt = np.array([originals.get(label, label) for label in model.labels])  # mirroring adds some
        self.classes_, self._columns = np.unique(learnt, return_inverse=True)
        self.model_, model._arrays = model, Arrays(frame_width, self.fps, self.joint_names, self.channel_names)
        self.__dict__.pop("n_features_in_", None)
        if width:
            self.n_features_in_ = width
        return self

    def _classify(self, X: Any) -> tuple[NDArray[np.uintp], Any, Any]:
        if not hasattr(self, "model_"):
            raise NotFittedError("this Classifier is not fitted yet; call fit first")
        sequences = sequences_in(X)
        width = table_width(sequences[:1]) if getattr(sequences, "ndim", 0) == 2 else None
        if width and width != getattr(self, "n_features_in_", width):
            raise ValueError(f"X has {width} features, but Classifier is expecting {self.n_features_in_} features as "
                             "input. Give sequences of other lengths as a list")
        motions, _ = as_motions(sequences, self.fps, self.joint_names, self.channel_names, self.model_._arrays.width)
        return self.model_._classify(motions, threads=self.n_jobs)

    def predict(self, X: Any) -> NDArray[Any]:
        labels = self._classify(X)[0]
        return np.asarray(self.classes_[self._columns[labels]])

    def predict_proba(self, X: Any) -> Doubles:
        """[sequences, classes], in the order of `classes_`."""
        chances = self._classify(X)[2].astype(np.float64)[:, np.argsort(self._columns)]
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def _more_tags(self) -> dict[str, Any]:
        return {"allow_nan": True, "X_types": ["2darray", "3darray"]}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.three_d_array = True
        return tags
