"""How well gestures are recognised and spotted in examples that were not trained on."""

from __future__ import annotations

import ctypes
import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _declarations as c
from .._arrays import FilePath, Joints, copied, names_out
from .._calls import interruptible
from .._native import Handle, choice, decoded, filled, handle_of, lib, options, path
from ._dataset import Dataset, Examples, dataset_in
from ._model import Model, training_options

FORMATS = {".html": c.GESTURE_FORMAT_HTML, ".csv": c.GESTURE_FORMAT_CSV}
# GESTURE_ALL and GESTURE_NONE.
NO_INDEX = ctypes.c_size_t(-1).value


def format_of(file: FilePath) -> int:
    return choice("the extension", os.path.splitext(file)[1].lower(), FORMATS)


class Verdict(NamedTuple):
    """What a model that had not seen an example made of it."""

    example: int
    """Its place in the dataset that was scored."""
    subject: str
    label: str
    answer: str
    confidence: float
    suspect: bool
    """It is so surely another gesture that it may be mislabelled."""


class Score(NamedTuple):
    """Shares from 0 to 1, which are NaN where there is nothing to count."""

    verdicts: int
    accuracy: float
    """For one label, its recall."""
    precision: float
    f1: float
    calibration_error: float


class Evaluation:
    """The results of `evaluate`."""

    labels: list[str]
    subjects: list[str]
    split: str
    """In words, such as "leaving out each of 8 people"."""
    confusion: NDArray[np.intp]
    """[label, answer]: counts, in the order of `labels`."""
    verdicts: list[Verdict]

    def __init__(self, handle: Handle, scored: Dataset) -> None:
        self._handle = handle
        self._report = Handle(lib.gesture_report_free, lib.gesture_report_create, handle, scored._set, scored._sources)
        self._report.borrowed = handle, scored
        info = filled(c.gesture_evaluation_info, lib.gesture_evaluation_get_info, handle)
        report = filled(c.gesture_report_info, lib.gesture_report_get_info, self._report)
        self._labels = names_out(info.labels, info.label_count)
        self._subjects = names_out(info.subjects, info.subject_count)
        self.labels, self.subjects, self.split = list(self._labels), list(self._subjects), decoded(report.split_text)
        self.confusion = copied(report.confusion, (info.label_count,) * 2, np.intp)
        verdicts = (filled(c.gesture_verdict, lib.gesture_evaluation_get_verdict, handle, c.GESTURE_TRIAL_HELD_OUT, i)
                    for i in range(lib.gesture_evaluation_verdict_count(handle, c.GESTURE_TRIAL_HELD_OUT)))
        self.verdicts = [Verdict(each.example, self.subjects[each.subject], self.labels[each.label],
                                 self.labels[each.answer], each.confidence, bool(each.suspect)) for each in verdicts]

    def __repr__(self) -> str:
        return f"<Evaluation: {self.accuracy:.1%} of {len(self.verdicts)} right, {self.split}>"

    @property
    def accuracy(self) -> float:
        return self.score().accuracy

    def score(self, *, subject: str | None = None, label: str | None = None) -> Score:
        """Of all the verdicts, or of one person's or one gesture's."""
        indexes = [NO_INDEX if name is None else choice(what, name, {each: i for i, each in enumerate(names)})
                   for what, name, names in [("subject", subject, self._subjects), ("label", label, self._labels)]]
        score = filled(c.gesture_score, lib.gesture_evaluation_get_score, self._handle, c.GESTURE_TRIAL_HELD_OUT,
                       *indexes)
        return Score(score.count, score.accuracy, score.precision, score.f1, score.calibration_error)

    def write(self, file: FilePath) -> None:
        """As an HTML page with plots, or as CSV with a row for each verdict."""
        lib.gesture_report_write(self._report, format_of(file), path(file))


@interruptible
def evaluate(examples: Examples, test: Examples | None = None, *, folds: int | None = None, one_shot: bool = False,
             method: str = "hybrid", joints: Joints = None, mirror: bool = False,
             any_orientation: bool = False, seed: int | None = None, threads: int | None = None) -> Evaluation:
    """Trains and classifies with each person left out in turn, as `gesture eval` does.

    Otherwise it trains on all and scores a `test` set, or makes so many `folds`, or with `one_shot` trains on one
    example of each gesture. The other options are those of `Model.train`.
    """
    data, held_out = dataset_in(examples), None if test is None else dataset_in(test)
    training = training_options(method, joints, mirror=mirror, any_orientation=any_orientation, seed=seed,
                                threads=threads)
    asked = options(c.gesture_evaluate_options, folds=folds, one_shot=one_shot,
                    test=None if held_out is None else held_out._set)
    handle = Handle(lib.gesture_evaluation_free, lib.gesture_evaluate, data._set, training, asked)
    return Evaluation(handle, data if held_out is None else held_out)


class Finding(NamedTuple):
    """A marked gesture, a detection, or the two together. A detection's numbers are NaN without one."""

    outcome: str
    """One of "found", "missed", "confused", "mistimed", "repeated" and "invented"."""
    take: int
    example: int | None
    """The mark's place in the dataset."""
    label: str | None
    answer: str | None
    start: float
    end: float
    time: float
    confidence: float


class SpottingEvaluation:
    """The results of `evaluate_spotting`. A detection is right if its middle is in an unclaimed mark of its label."""

    precision: float
    recall: float
    f1: float
    median_delay: float
    """Seconds from a mark's end to the decision."""
    findings: list[Finding]

    def __init__(self, handle: Handle, scored: Dataset) -> None:
        self._handle, handle.borrowed = handle, scored
        info = filled(c.gesture_spot_report_info, lib.gesture_spot_report_get_info, handle)
        score = c.gesture_spot_score.from_address(info.score)
        labels = dict(enumerate(names_out(info.labels, info.label_count)))
        self.precision, self.recall, self.f1 = score.precision, score.recall, score.f1
        self.median_delay = score.median_delay
        found = (filled(c.gesture_finding, lib.gesture_spot_report_get_finding, handle, index)
                 for index in range(info.finding_count))
        self.findings = [Finding(decoded(lib.gesture_outcome_name(each.outcome)), each.take,
                                 None if each.example == NO_INDEX else each.example, labels.get(each.label),
                                 labels.get(each.answer), each.start, each.end, each.time, each.confidence)
                         for each in found]

    def __repr__(self) -> str:
        return f"<SpottingEvaluation: F1 {self.f1:.3f}, precision {self.precision:.3f}, recall {self.recall:.3f}>"

    def write(self, file: FilePath) -> None:
        """As an HTML page with each take's time line, or as CSV with a row for each finding."""
        lib.gesture_spot_report_write(self._handle, format_of(file), path(file))


@interruptible
def evaluate_spotting(takes: Examples, model: Model | None = None, *, sensitivity: float = 0.5, early: bool = False,
                      method: str = "hybrid", joints: Joints = None, mirror: bool = False,
                      any_orientation: bool = False, everyday: bool = True, seed: int | None = None,
                      threads: int | None = None) -> SpottingEvaluation:
    """Scores a model's spotting in uncut takes against their marks, as `gesture eval --spot` does.

    Without a model, it trains on each half of the people and spots in the other, with the options of `Model.train`.
    """
    shapes_training = method != "hybrid" or joints or mirror or any_orientation or not everyday or seed is not None
    if model is not None and shapes_training:
        raise ValueError("a model is trained already, so it takes no options for training")
    data, asked = dataset_in(takes), options(c.gesture_spot_options, sensitivity=sensitivity, early=early)
    training = training_options(method, joints, mirror=mirror, any_orientation=any_orientation, everyday=everyday,
                                seed=seed, threads=threads)
    call: list[Any] = ([lib.gesture_spot_report_evaluate, data._set, training, asked, False] if model is None
                       else [lib.gesture_spot_report_test, handle_of(model, Model), data._set, asked])
    return SpottingEvaluation(Handle(lib.gesture_spot_report_free, *call), data)
