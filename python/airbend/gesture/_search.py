"""Searching a library of takes for movement like a query."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from .. import _declarations as c
from .._arrays import FilePath, Joints, joined, paths_in
from .._calls import interruptible, on_fault
from .._native import Handle, decoded, filled, lib, options, path, saved
from ..mocap import Clip
from ..mocap._read import read_options
from ._motion import RECORDINGS, Motion, as_motion, motion_in


class Hit(NamedTuple):
    """A stretch of a take that is like the query."""

    take: int
    """Its place in the index's `takes`."""
    name: str
    start: float
    end: float
    distance: float
    mirrored: bool


class Index:
    """A match web, as `gesture index` stores it. Takes are clips, or paths of files, folders and manifests."""

    def __init__(self, takes: FilePath | Iterable[FilePath | Clip | Motion] = ()) -> None:
        self._handle = Handle(lib.gesture_web_free, lib.gesture_web_create)
        self.add(takes)

    @staticmethod
    def load(file: FilePath) -> Index:
        index = Index.__new__(Index)
        index._handle = Handle(lib.gesture_web_free, lib.gesture_web_load, path(file))
        return index

    def save(self, file: FilePath) -> None:
        with self._handle:
            lib.gesture_web_save(self._handle, path(file))

    def __getstate__(self) -> bytes:
        with self._handle:
            return saved(lib.gesture_web_save_memory, self._handle)

    def __setstate__(self, state: bytes) -> None:
        self._handle = Handle(lib.gesture_web_free, lib.gesture_web_load_memory, state, len(state))

    @interruptible
    def add(self, takes: FilePath | Iterable[FilePath | Clip | Motion]) -> None:
        """After Ctrl-C, adding nothing finishes the work."""
        listed: list[Any] = [takes] if isinstance(takes, RECORDINGS) else [*takes]
        if not all(isinstance(each, RECORDINGS) for each in listed):
            raise TypeError("expected clips or paths; make a Clip of an array, with its joints' names")
        reading = options(c.airbend_files_options, read=read_options(), on_error=on_fault)
        with self._handle:
            for is_in_memory, group in itertools.groupby(listed, lambda each: isinstance(each, (Clip, Motion))):
                if is_in_memory:
                    for each in group:
                        lib.gesture_web_add(self._handle, motion_in(as_motion(each)), None)
                else:
                    paths = paths_in(group)
                    lib.airbend_web_update(self._handle, paths, len(paths), reading, None)
            lib.gesture_web_build(self._handle, options(c.gesture_web_options))

    @property
    def takes(self) -> list[str]:
        """Their files as they can be opened from here, or the clips' names, in the order that they were added."""
        with self._handle:
            return [decoded(lib.gesture_web_take_file(self._handle, index))
                    for index in range(lib.gesture_web_take_count(self._handle))]

    @interruptible
    def search(self, query: FilePath | Clip | Motion, start: float | None = None, end: float | None = None, *,
               joints: Joints = None, mirror: bool = False, threshold: float | None = None,
               tiers: int | None = None) -> list[Hit]:
        """What is like a span of the query, best first. The options are those of `gesture search`."""
        span = [math.nan if each is None else float(each) for each in (start, end)]
        asked = options(c.gesture_search_options, joints=joined(joints), mirror=mirror, threshold=threshold,
                        tiers=tiers, loosest_threshold=None if threshold is None else 0)
        call: list[Any] = (
            [lib.gesture_web_search_motion, self._handle, motion_in(as_motion(query)), *span]
            if isinstance(query, (Clip, Motion))
            else [lib.airbend_web_search, self._handle, path(query), *span, read_options()])
        with self._handle:
            hits, names = Handle(lib.gesture_hits_free, *call, asked), self.takes
        found = (filled(c.gesture_hit, lib.gesture_hits_get_hit, hits, i) for i in range(lib.gesture_hits_count(hits)))
        return [Hit(hit.take, names[hit.take], hit.start, hit.end, hit.distance, bool(hit.mirrored)) for hit in found]
