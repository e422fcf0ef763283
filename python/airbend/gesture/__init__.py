"""Recognising, spotting, comparing and searching for movement."""

from typing import TYPE_CHECKING, Any

from ._dataset import Dataset, read_dataset
from ._distance import cdist, cdist_dtw, dtw, dtw_path
from ._evaluate import Evaluation, Finding, Score, SpottingEvaluation, Verdict, evaluate, evaluate_spotting
from ._match import FileMatch, Match, Matcher, match
from ._model import Event, Model, Spotter, cluster
from ._motion import Motion
from ._search import Hit, Index
from ._segment import segment

if TYPE_CHECKING:
    from ._classifier import Classifier

__all__ = ["Classifier", "Dataset", "Evaluation", "Event", "FileMatch", "Finding", "Hit", "Index", "Match", "Matcher",
           "Model", "Motion", "Score", "Spotter", "SpottingEvaluation", "Verdict", "cdist", "cdist_dtw", "cluster",
           "dtw", "dtw_path", "evaluate", "evaluate_spotting", "match", "read_dataset", "segment"]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    """scikit-learn takes a second to import, so that waits until it is wanted."""
    if name != "Classifier":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import _classifier  # noqa: PLC0415

    return _classifier.Classifier
