"""Labelled examples, from files or from memory."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable, Sequence
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from .. import _declarations as c
from .._arrays import FilePath, frozen, paths_in
from .._calls import interruptible, on_fault
from .._native import Handle, decoded, filled, lib, options, text
from ..mocap._read import read_options
from ._motion import Arrays, Motion, Movement, as_motions, examples_in, motion_in, motion_out, set_of


def name_of(value: object, what: str) -> str:
    """An empty cell of a table would otherwise be a gesture or a person called "nan"."""
    if not isinstance(value, str) and str(value) in ("None", "nan", "<NA>"):
        raise ValueError(f"{what} has a missing value")
    return str(value)


def texts(values: Iterable[object] | None, count: int, what: str) -> list[str] | None:
    if values is None:
        return None
    listed = list(values)
    if isinstance(values, str) or len(listed) != count:
        raise ValueError(f"{what} needs {count} values, one for each sequence")
    return [name_of(each, what) for each in listed]


class Dataset:
    """Labelled examples, and the takes round them. `X`, `y` and `groups` are as scikit-learn wants them.

    `read_dataset` reads one. `Dataset(X, y, groups)` makes one from cut sequences, with the keywords that describe a
    Classifier's arrays. Labels and people become text. It never changes, so for other labels make another.
    """

    _set: ctypes.c_void_p | None = None
    _sources: int | None = None
    _arrays = Arrays()
    _is_cut = False

    def __init__(self, X: Iterable[Movement], y: Iterable[object] | None = None, groups: Iterable[object] | None = None,
                 *, fps: float = 30, joint_names: Sequence[str] | None = None,
                 channel_names: Sequence[str] | None = None) -> None:
        motions, width = as_motions(X, fps, joint_names, channel_names)
        labels, subjects = texts(y, len(motions), "y"), texts(groups, len(motions), "groups")
        made = set_of(motions, labels, subjects)
        self._adopt(made, made.address)._check_spelling(labels, subjects)
        self._arrays, self._is_cut = Arrays(width, fps, joint_names, channel_names), True

    @staticmethod
    def from_takes(takes: Iterable[tuple[Movement, Iterable[tuple[str, float, float]]]],
                   groups: Iterable[object] | None = None, *, fps: float = 30, joint_names: Sequence[str] | None = None,
                   channel_names: Sequence[str] | None = None) -> Dataset:
        """From uncut takes, each with its spans of (label, start, end). A spotter learns to ignore the rest."""
        pairs = [(take, [(name_of(label, "a span"), start, end) for label, start, end in spans])
                 for take, spans in takes]
        motions, width = as_motions([take for take, _ in pairs], fps, joint_names, channel_names)
        made, subjects = Handle(lib.gesture_set_free, lib.gesture_set_create), texts(groups, len(pairs), "groups")
        for index, motion in enumerate(motions):
            struct = motion_in(motion)
            struct.name = struct.name or b"take %d" % index
            lib.gesture_set_add_take(made, struct, text(subjects[index] if subjects else motion.subject or ""), None)
            for label, start, end in pairs[index][1]:
                lib.gesture_set_mark(made, index, text(label), float(start), float(end))
        dataset = Dataset.__new__(Dataset)._adopt(made, made.address)
        dataset._check_spelling([span[0] for _, spans in pairs for span in spans],
                                subjects and [subjects[index] for index, pair in enumerate(pairs) for _ in pair[1]])
        dataset._arrays = Arrays(width, fps, joint_names, channel_names)
        return dataset

    def _adopt(self, owner: Handle, address: int | None) -> Dataset:
        self._handle, self._set = owner, ctypes.c_void_p(address)
        examples = examples_in(self._set)
        self._X = [motion_out(filled(c.gesture_motion, lib.gesture_set_get_motion, self._set, index), owner,
                              decoded(each.name), decoded(each.subject) or None) for index, each in enumerate(examples)]
        self._y = np.array([decoded(each.label) for each in examples])
        self._groups = np.array([decoded(each.subject) for each in examples])
        return self

    @property
    def X(self) -> list[Motion]:
        return self._X

    @property
    def y(self) -> NDArray[np.str_]:
        return frozen(self._y)

    @property
    def groups(self) -> NDArray[np.str_]:
        """Who performed each, or ""."""
        return frozen(self._groups)

    def _check_spelling(self, labels: list[str] | None, subjects: list[str] | None) -> None:
        """A set forgives the spelling in people's files. Names from a program, such as -1 and 1, are meant."""
        for given, kept in (labels, self.y), (subjects, self.groups):
            first: dict[str, str] = {}
            for name, as_kept in zip(given or (), kept):
                if first.setdefault(as_kept, name) != name:
                    raise ValueError(f"{first[as_kept]!r} and {name!r} would be taken for one name; spell them alike, "
                                     "or apart by more than case and punctuation")

    def __getstate__(self) -> dict[str, Any]:
        """The takes round the examples stay behind."""
        return {name: getattr(self, name) for name in ("_X", "_y", "_groups", "_arrays", "_is_cut")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["_is_cut"]:
            Dataset.__init__(self, state["_X"], state["_y"] if any(state["_y"]) else None, state["_groups"])
        vars(self).update(state)

    def __len__(self) -> int:
        return len(self.X)

    def __repr__(self) -> str:
        return f"<Dataset of {len(self)} examples of {len(set(self.y))} gestures>"


Examples = Union[Dataset, FilePath, Iterable[FilePath]]


@interruptible
def read_dataset(files: FilePath | Iterable[FilePath], *, pattern: str | None = None, skip_bad: bool = False,
                 unlabelled: bool = False, background: FilePath | Iterable[FilePath] = (), **reading: Any) -> Dataset:
    """Reads manifests, folders with a subfolder for each gesture, or UCR, UEA and GRT files.

    A `pattern` such as "{label}_{subject}_*" takes labels and people from the files' names. `background` names
    recordings with no gestures in them, which a spotter learns to ignore. Other keywords are those of `mocap.read`.
    """
    paths = paths_in(files)
    asked = options(c.airbend_files_options, read=read_options(**reading), pattern=pattern, skip_bad=skip_bad,
                    on_error=on_fault if skip_bad else None, unlabelled=unlabelled)
    read = Handle(lib.airbend_dataset_free, lib.airbend_dataset_read, paths, len(paths), asked)
    if background:
        others = paths_in(background)
        asked = options(c.airbend_files_options, read=read_options(**reading))
        lib.airbend_dataset_add_background(read, others, len(others), asked)
    dataset = Dataset.__new__(Dataset)._adopt(read, lib.airbend_dataset_examples(read))
    dataset._sources = lib.airbend_dataset_sources(read)
    return dataset


def dataset_in(examples: Examples, unlabelled: bool = False) -> Dataset:
    if not isinstance(examples, Dataset):
        files: list[Any] = [examples] if isinstance(examples, (str, os.PathLike)) else list(examples)
        if not all(isinstance(each, (str, os.PathLike)) for each in files):
            raise TypeError("expected a Dataset or paths; make one from sequences with Dataset(X, y, groups)")
        return read_dataset(files, unlabelled=unlabelled)
    if not examples._set:
        raise ValueError("a copy of a Dataset has only X, y and groups, without the takes round them; make it again, "
                         "or give Dataset(X, y, groups)")
    return examples
