"""Recognising, spotting, comparing and searching for movement."""

from typing import TYPE_CHECKING, Any

from ._distance import cdist, cdist_dtw, dtw, dtw_path
from ._model import Event, Model, Spotter
from ._motion import Dataset, Motion, read_dataset
from ._search import Hit, Index

if TYPE_CHECKING:
    from ._classifier import Classifier

__all__ = ["Classifier", "Dataset", "Event", "Hit", "Index", "Model", "Motion", "Spotter", "cdist", "cdist_dtw", "dtw",
           "dtw_path", "read_dataset"]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    """scikit-learn takes a second to import, so that waits until it is wanted."""
    if name != "Classifier":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import _classifier  # noqa: PLC0415

    return _classifier.Classifier
