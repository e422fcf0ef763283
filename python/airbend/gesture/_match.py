"""Finding a short run of joint rotations inside many templates."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import FilePath, Joints, joined, packed, paths_in
from .._calls import interruptible
from .._native import Handle, choice, decoded, filled, lib, options, path, whole
from ..mocap._read import read_options

DEVICES = {"cpu": c.GESTURE_DEVICE_CPU, "vulkan": c.GESTURE_DEVICE_VULKAN}
SECTIONS = {"body": c.AIRBEND_SECTION_BODY, "legs": c.AIRBEND_SECTION_LEGS, "abdomen": c.AIRBEND_SECTION_ABDOMEN,
            "head": c.AIRBEND_SECTION_HEAD, "left-arm": c.AIRBEND_SECTION_LEFT_ARM,
            "right-arm": c.AIRBEND_SECTION_RIGHT_ARM}


class Match(NamedTuple):
    """The part of one template that is most like the query."""

    template: int
    first: int
    """The frame that pairs with the query's first, as `last` does with its last."""
    last: int
    distance: float
    """Weighted radians, summed over the joints and along the path."""


class Matcher:
    """Subsequence DTW on the angles between quaternions. Each template is [frames, joints, 4], of any length.

    A clip's `rotations` are that. `weights` has one for each joint: give the root 0, to ignore the heading.
    """

    @interruptible
    def __init__(self, templates: Iterable[ArrayLike], *, weights: ArrayLike | None = None, window: int | None = None,
                 device: str = "cpu", threads: int | None = None) -> None:
        arrays = [packed(each, "a template", ("frames", "joints", 4)) for each in templates]
        if len({each.shape[1] for each in arrays}) != 1:
            raise ValueError("a matcher needs at least one template, and the same number of joints in all")
        listed = (c.gesture_rotations * len(arrays))(*((each.ctypes.data, len(each)) for each in arrays))
        self._start(listed, len(arrays), arrays[0].shape[1], device, window=window, threads=threads,
                    weights=None if weights is None else packed(weights, "weights", arrays[0].shape[1:2]))

    def _start(self, templates: Any, count: int, joints: int, device: str, **members: Any) -> Matcher:
        asked = options(c.gesture_matcher_options, device=choice("device", device, DEVICES), **members)
        self._handle = Handle(lib.gesture_matcher_free, lib.gesture_matcher_create, templates, count, joints, asked)
        self._handle.has_threads, self._count, self._joints = True, count, joints
        return self

    def _best(self, search: Any, query: Any, top: int) -> list[Match]:
        matches = (c.gesture_match * min(whole(top, "top", 1), self._count))()
        with self._handle:
            search(self._handle, query, matches, len(matches))
        return [Match(each.index, each.first, each.last, each.cost) for each in matches]

    @interruptible
    def find(self, query: ArrayLike, top: int = 5) -> list[Match]:
        """The templates that are most like a query [frames, joints, 4], best first."""
        frames = packed(query, "the query", ("frames", self._joints, 4))
        return self._best(lib.gesture_matcher_find, c.gesture_rotations(frames.ctypes.data, len(frames)), top)

    def push(self, frame: ArrayLike, top: int = 1) -> list[Match]:
        """Adds a frame [joints, 4] to a stream, and gives what `find` would for its latest `window` frames."""
        return self._best(lib.gesture_matcher_push, packed(frame, "a frame", (self._joints, 4)), top)

    def reset(self) -> None:
        """Forgets the frames that were pushed."""
        with self._handle:
            lib.gesture_matcher_reset(self._handle)


class FileMatch(NamedTuple):
    """The span of a file that is most like the query, in seconds."""

    file: str
    start: float
    end: float
    distance: float
    label: str


@interruptible
def match(query: FilePath, templates: FilePath | Iterable[FilePath], start: float | None = None,
          end: float | None = None, *, section: str = "body", joints: Joints = None, top: int = 5,
          window: int = 20, fps: float | None = None, device: str = "cpu",
          threads: int | None = None) -> list[FileMatch]:
    """A `Matcher`'s search of files, folders and manifests, whose skeletons and rates may differ, as `gesture match`.

    Without a `start`, the query is its last `window` frames at `fps`, the rate of comparing. `section` is "body",
    "legs", "abdomen", "head", "left-arm" or "right-arm".
    """
    if joints is not None and section != "body":
        raise ValueError("give joints or a section, and not both")
    paths = paths_in(templates)
    asked = options(c.airbend_rotations_options, start=start, end=end, latest=window, rate=fps, read=read_options(),
                    section=choice("section", section, SECTIONS), joints=joined(joints))
    read = Handle(lib.airbend_rotations_free, lib.airbend_rotations_read, path(query), paths, len(paths), asked)
    info = filled(c.airbend_rotations_info, lib.airbend_rotations_get_info, read)
    matcher = Matcher.__new__(Matcher)._start(info.templates, info.template_count, info.joint_count, device,
                                              threads=threads)
    starts, found = (ctypes.c_double * info.template_count).from_address(info.template_starts), []
    for index, first, last, distance in matcher._best(lib.gesture_matcher_find, info.query, top):
        entry = filled(c.mocap_manifest_entry, lib.mocap_manifest_get_entry, info.manifest, index)
        found.append(FileMatch(decoded(entry.path), starts[index] + first / info.rate, starts[index] + last / info.rate,
                               distance, decoded(entry.label)))
    return found
