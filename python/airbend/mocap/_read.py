"""Reading motion files."""

from __future__ import annotations

import ctypes
import math
import os
from collections.abc import Iterable
from typing import Any, Protocol, Union, runtime_checkable

from .. import _declarations as c
from .._arrays import FilePath, names_in, names_out, paths_in
from .._calls import interruptible
from .._native import Handle, choice, filled, lib, options, path
from ._clip import AXES, Clip, clip_from

HANDS = {"auto": c.MOCAP_HANDED_AUTO, "right": c.MOCAP_HANDED_RIGHT, "left": c.MOCAP_HANDED_LEFT}
OFFSETS = {"auto": c.MOCAP_BVH_AUTO, "replace": c.MOCAP_BVH_REPLACE, "add": c.MOCAP_BVH_ADD}
Clips = Union[Clip, FilePath, Iterable[Union[Clip, FilePath]]]


@runtime_checkable
class Table(Protocol):
    """A pandas DataFrame."""

    @property
    def index(self) -> Any: ...

    def to_csv(self) -> str: ...


def csv_of(given: Any) -> bytes:
    """pandas would write row and column numbers as if they were data, and lengths of time as words."""
    table = given.to_frame(given.name or "value") if given.ndim == 1 else given.copy(deep=False)
    label = table.index.name or ("time" if table.index.dtype.kind in "fmM" else None)
    if table.index.dtype.kind == "m":
        table.index, label = table.index.total_seconds(), "time (s)"
    for name, kind in zip(table.columns, table.dtypes):
        if kind.kind == "m":
            table[name] = table[name].dt.total_seconds()
            table = table.rename(columns={name: f"{name} (s)"})
    if table.columns.nlevels > 1:  # DeepLabCut's, whose first column names the rows of its header
        return bytes(table.to_csv().encode())
    is_named = not all(str(name).isdigit() for name in table.columns)
    return bytes(table.to_csv(index=bool(label), index_label=label, header=bool(label) or is_named).encode())


def read_options(*, format: str | None = None, fps: float | None = None, metres_per_unit: float | None = None,
                 up_axis: str | None = None, handedness: str = "auto", person: str | int | None = None,
                 take: str | int | None = None, layout: str | None = None, skeleton: FilePath | None = None,
                 time_unit: str | None = None, sensor_units: str | None = None,
                 min_visibility: float | None = None, offsets: str = "auto") -> Any:
    return options(
        c.mocap_read_options, format=format, fps=fps, metres_per_unit=metres_per_unit, layout=layout,
        up_axis=up_axis and choice("up_axis", up_axis, AXES), skeleton=skeleton and path(skeleton),
        handedness=choice("handedness", handedness, HANDS), person=None if person is None else str(person),
        take=None if take is None else str(take), time_unit=time_unit, sensor_units=sensor_units,
        min_visibility=min_visibility, bvh_offsets=choice("offsets", offsets, OFFSETS))


@interruptible
def read(file: FilePath | Table, *, format: str | None = None, fps: float | None = None,
         metres_per_unit: float | None = None, up_axis: str | None = None, handedness: str = "auto",
         person: str | int | None = None, take: str | int | None = None, layout: str | None = None,
         skeleton: FilePath | None = None, time_unit: str | None = None, sensor_units: str | None = None,
         min_visibility: float | None = None, offsets: str = "auto") -> Clip:
    """Reads any motion file, video or export folder, or a DataFrame. Units, axes and names stay its own.

    The options settle what a file leaves unsaid, as the command line's of the same meaning do.
    """
    reading = read_options(format=format, fps=fps, metres_per_unit=metres_per_unit, up_axis=up_axis,
                           handedness=handedness, person=person, take=take, layout=layout, skeleton=skeleton,
                           time_unit=time_unit, sensor_units=sensor_units, min_visibility=min_visibility,
                           offsets=offsets)
    if isinstance(file, Table):
        csv = csv_of(file)
        return clip_from(lib.mocap_clip_read_memory, csv, len(csv), b"DataFrame.csv", reading)
    clip = clip_from(lib.mocap_clip_read, path(file), reading)
    clip.name = os.fsdecode(file)
    return clip


def clips_at(files: FilePath | Iterable[FilePath], **reading: Any) -> Handle:
    paths = paths_in(files)
    return Handle(lib.airbend_clips_free, lib.airbend_clips_read, paths, len(paths),
                  options(c.airbend_clips_options, read=read_options(**reading)))


@interruptible
def read_clips(files: FilePath | Iterable[FilePath], **reading: Any) -> list[Clip]:
    """Every clip in files, folders, and lists of spans such as manifests. The keywords are those of `read`."""
    handle = clips_at(files, **reading)
    info = filled(c.airbend_clips_info, lib.airbend_clips_get_info, handle)
    clips = [clip_from(lib.mocap_clip_trim, each, -math.inf, math.inf)
             for each in (ctypes.c_void_p * info.count).from_address(info.clips or 0)]
    for clip, name in zip(clips, names_out(info.names, info.count)):
        clip.name = name
    return clips


def clips_in(given: Clips) -> Handle:
    listed: list[Any] = [given] if isinstance(given, (Clip, str, os.PathLike)) else list(given)
    if not listed or not all(isinstance(each, (Clip, str, os.PathLike)) for each in listed):
        raise TypeError("expected one or more clips, or paths of files, folders and manifests")
    if not any(isinstance(each, Clip) for each in listed):
        return clips_at(listed)
    clips = [clip for each in listed for clip in ([each] if isinstance(each, Clip) else read_clips(each))]
    addresses = (ctypes.c_void_p * len(clips))(*(clip._handle.address for clip in clips))
    names = names_in([clip.name or f"clip {index}" for index, clip in enumerate(clips)])
    return Handle(lib.airbend_clips_free, lib.airbend_clips_create, addresses, names, len(clips))
