"""Which gesture happens when."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Union

from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import FilePath
from .._calls import on_warning
from .._native import Handle, decoded, lib, options, path, text, triple
from ..gesture import Event
from ..mocap._read import Table, csv_of


class Cue(NamedTuple):
    """A row of a timeline. What is None is left to the scene, and the rest means what it does to `Simulation.fire`."""

    time: float
    gesture: str
    strength: float | None = None
    position: ArrayLike | None = None
    direction: ArrayLike | None = None
    duration: float | None = None
    radius: float | None = None
    fuel: float | None = None
    color: ArrayLike | None = None
    id: str | None = None
    world_position: ArrayLike | None = None
    world_direction: ArrayLike | None = None
    tilt: ArrayLike | None = None
    peak: float | None = None
    joint: str | None = None
    """The joint of the scene's `performer` that the smoke leaves, at `peak`."""
    performer: str | None = None


Timeline = Union[FilePath, Table, Iterable[Union[Cue, Event, tuple[float, str], Mapping[str, Any]]]]


def event_in(row: Any) -> Any:
    if isinstance(row, Event):
        row = Cue(row.time, row.gesture, row.strength, direction=row.direction if row.joint else None)
    if not isinstance(row, (tuple, list, Mapping)):
        raise TypeError(f"a timeline is a list of rows such as (0.5, 'up'), and not of {type(row).__name__}")
    cue = Cue(**row) if isinstance(row, Mapping) else Cue(*row)
    members = {**cue._asdict(), "time": float(cue.time), "gesture": text(cue.gesture)}
    return options(c.smoke_event, **members, has_color=cue.color is not None)


def timeline_in(source: Timeline) -> Handle:
    if isinstance(source, (str, os.PathLike)):
        return Handle(lib.smoke_timeline_free, lib.smoke_timeline_read, path(source), on_warning, None)
    if isinstance(source, Table):
        csv = csv_of(source)
        return Handle(lib.smoke_timeline_free, lib.smoke_timeline_read_memory, csv, len(csv), on_warning, None)
    timeline = Handle(lib.smoke_timeline_free, lib.smoke_timeline_create)
    for event in sorted(map(event_in, source), key=lambda each: float(each.time)):
        lib.smoke_timeline_add(timeline, event)
    return timeline


def member_out(value: Any) -> Any:
    if isinstance(value, c.airbend_vec3):
        return None if all(map(math.isnan, triple(value))) else triple(value)
    if isinstance(value, float):
        return None if math.isnan(value) else value
    return decoded(value) or None


def read_timeline(file: FilePath) -> list[Cue]:
    """The rows of a CSV file, in order of time."""
    timeline, event, cues = timeline_in(file), options(c.smoke_event), []
    for index in range(lib.smoke_timeline_count(timeline)):
        lib.smoke_timeline_get_event(timeline, index, event, event.struct_size)
        cue = Cue(*(member_out(getattr(event, name)) for name in Cue._fields))
        cues.append(cue if event.has_color else cue._replace(color=None))
    return cues
