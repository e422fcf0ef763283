"""One moment of motion, into C and out of it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import _declarations as c
from .._arrays import Floats, copied, names_in, names_out, packed
from .._native import options, whole


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """World `positions[joints, 3]` and plain `channels` at one time, with their names. NaN is untracked."""

    time: float
    positions: Floats = field(default_factory=lambda: np.empty((0, 3), np.float32))
    joints: Sequence[str] = ()
    channels: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    channel_names: Sequence[str] = ()
    person: int = 0
    """From 0 to 7, where several are followed."""
    tracker: int = 0
    """People with the same number are in the same axes."""
    is_break: bool = False
    """It does not continue the person's frame before."""
    is_gone: bool = False
    """The person left, or the sender fell silent. Every value is NaN."""
    is_right_handed: bool = False
    """The axes are known to be, whatever the body shows."""
    arrival: float | None = None
    """When it came, on the clock of its Source."""

    def __repr__(self) -> str:
        return f"<Frame at {self.time:.6g} s, with {len(self.joints)} joints and {len(self.channel_names)} channels>"


def frame_out(frame: Any, arrival: float | None = None) -> Frame:
    return Frame(frame.time, copied(frame.positions, (frame.joint_count, 3), np.float32),
                 names_out(frame.joint_names, frame.joint_count),
                 copied(frame.channels, (frame.channel_count,), np.float32),
                 names_out(frame.channel_names, frame.channel_count), frame.person, frame.tracker,
                 bool(frame.flags & c.MOCAP_FRAME_BREAK), bool(frame.flags & c.MOCAP_FRAME_GONE),
                 bool(frame.flags & c.MOCAP_FRAME_RIGHT_HANDED), arrival)


def check_person(person: int) -> int:
    return whole(person, "person", 0, c.MOCAP_MAX_PEOPLE - 1)


class Feed:
    """Makes the frames that one C object takes.

    That object trusts a flag to say when names change. Python's frames may be skipped, mixed or made by hand, so the
    flag is worked out here.
    """

    def __init__(self) -> None:
        self._names: dict[int, tuple[object, Any, Any]] = {}

    def struct(self, frame: Frame) -> Any:
        if not math.isfinite(frame.time):
            raise ValueError("a frame's time must be finite")
        person, names = check_person(frame.person), (tuple(frame.joints), tuple(frame.channel_names))
        known = self._names.get(person)
        is_new = known is None or known[0] != names
        if known is None or is_new:
            known = names, names_in(frame.joints, what="joints"), names_in(frame.channel_names, what="channel_names")
        _, joints, channels = known
        if len(joints) > c.MOCAP_MAX_JOINTS or len(channels) > c.MOCAP_MAX_CHANNELS:
            raise ValueError(f"a frame has at most {c.MOCAP_MAX_JOINTS} joints and {c.MOCAP_MAX_CHANNELS} channels")
        flags = (c.MOCAP_FRAME_NEW_NAMES * is_new | c.MOCAP_FRAME_BREAK * bool(frame.is_break or frame.is_gone)
                 | c.MOCAP_FRAME_GONE * bool(frame.is_gone) | c.MOCAP_FRAME_RIGHT_HANDED * bool(frame.is_right_handed))
        made = options(
            c.mocap_frame, time=frame.time, flags=flags, person=person, tracker=frame.tracker, joint_count=len(joints),
            joint_names=joints, positions=packed(frame.positions, "positions of the named joints", (len(joints), 3)),
            channel_count=len(channels), channel_names=channels,
            channels=packed(frame.channels, "the named channels", (len(channels),)))
        if frame.is_gone:  # Such a frame may be passed over, and its names with it.
            self._names.pop(person, None)
        else:
            self._names[person] = known
        return made

    def push(self, call: Any, handle: Any, frame: Frame, *more: Any) -> None:
        """After a failure it is not known which names the object has."""
        struct = self.struct(frame)
        try:
            call(handle, struct, *more)
        except BaseException:
            self._names.pop(frame.person, None)
            raise
