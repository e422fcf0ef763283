"""Movement as libgesture takes it, and labelled sets of it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _declarations as c
from .._arrays import Doubles, FilePath, Floats, names_in, names_out, numbers, packed, roles_out, view
from .._native import Handle, filled, lib, options, text
from ..mocap import Clip, read
from ..mocap._read import Table


@dataclass(frozen=True, eq=False, repr=False)
class Motion:
    """Frames of `values[frames, width]`: each joint's coordinates, and then the channels. NaN is untracked."""

    values: Floats
    joints: Sequence[str] = ()
    channel_names: Sequence[str] | None = None
    fps: float = 30
    times: Doubles | None = None
    dimensions: int = 3
    roles: Sequence[str | None] | None = None
    subject: str | None = None
    name: str | None = None
    up_axis: int = 0
    is_right_handed: bool = False

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<Motion of {len(self.values)} frames{f' from {self.name}' if self.name else ''}>"


Movement = Union[Clip, Motion, FilePath, ArrayLike]
# These say what their values mean.
RECORDINGS = (Clip, Motion, str, os.PathLike)


class Arrays(NamedTuple):
    """What is known of the bare arrays that a model learnt from."""

    width: int | None = None
    fps: float = 30
    joints: Sequence[str] | None = None
    channel_names: Sequence[str] | None = None


def without_padding(frames: NDArray[Any]) -> NDArray[Any]:
    """tslearn pads a short sequence with rows of NaN."""
    if frames.dtype.kind != "f" or not frames.size or not np.isnan(frames[-1]).all():
        return frames
    real = np.flatnonzero(~np.isnan(frames.reshape(len(frames), -1)).all(axis=1))
    return frames[:real[-1] + 1 if len(real) else 0]


def has_header(movement: Any) -> bool:
    return any(isinstance(name, str) and not name.isdigit() for name in getattr(movement, "columns", ()))


def as_motion(movement: Movement, fps: float = 30, joints: Sequence[str] | None = None,
              channel_names: Sequence[str] | None = None) -> Motion:
    """The other arguments describe an array. Without them its joints are numbered, and a DataFrame is read as CSV."""
    if isinstance(movement, Motion):
        return movement
    if isinstance(movement, (str, os.PathLike)):
        movement = read(movement)
    if joints is None and channel_names is None and has_header(movement) and isinstance(movement, Table):
        movement = read(movement, fps=fps)
    if isinstance(movement, Clip):
        handle = Handle(lib.airbend_motion_free, lib.airbend_motion_from_clip, movement._handle, None)
        made = c.gesture_motion.from_address(handle.address)
        return motion_out(made, (handle, movement), name=movement.name)
    values: Any = movement
    if channel_names is not None and set(getattr(values, "columns", ())) == set(channel_names) != set():
        values = values[list(channel_names)]  # A table's columns may be in another order.
    frames = numbers(values, "a sequence")
    if not 1 <= frames.ndim <= 3 or (frames.ndim == 3 and frames.shape[2] not in (2, 3)):
        raise ValueError(f"a sequence must be [frames], [frames, channels] or [frames, joints, 3], "
                         f"not {list(frames.shape)}")
    frames = without_padding(frames)
    if not frames.size:
        raise ValueError(f"a sequence is empty: its shape is {list(frames.shape)}, without any rows of NaN at its end")
    if frames.ndim == 3 and joints is None:
        joints = list(map(str, range(frames.shape[1])))
    if frames.ndim == 3 and joints is not None and len(joints) != frames.shape[1]:
        raise ValueError(f"a sequence has {frames.shape[1]} joints, but there are {len(joints)} joint_names")
    if channel_names is None and joints is None and hasattr(movement, "columns"):
        channel_names = list(map(str, movement.columns))
    return Motion(frames.reshape(len(frames), -1), () if joints is None else joints, channel_names, fps,
                  dimensions=frames.shape[2] if frames.ndim == 3 else 3)


def is_bare(movement: Any) -> bool:
    """Its values have no names to be paired by."""
    return not isinstance(movement, RECORDINGS) and not has_header(movement)


def as_motions(sequences: Iterable[Any], fps: float, joints: Sequence[str] | None, channel_names: Sequence[str] | None,
               width: int | None = None) -> tuple[list[Motion], int | None]:
    """And the width of the bare arrays among them, which all need the same."""
    motions = []
    for index, each in enumerate(sequences):
        motions.append(as_motion(each, fps, joints, channel_names))
        if is_bare(each):
            found = motions[-1].values.shape[1]
            width = width or found
            if found != width:
                raise ValueError(f"sequence {index} has frames of {found} values, and not {width}. "
                                 "X is a list of sequences, each [frames, channels] or [frames, joints, 3]")
    return motions, width


def motion_in(motion: Motion) -> Any:
    values = packed(motion.values, "values", ("frames", "width"))
    joints = names_in(motion.joints, what="joints")
    channel_count = values.shape[1] - motion.dimensions * len(joints)
    if channel_count < 0:
        raise ValueError(f"a frame of {values.shape[1]} values is too short for {len(joints)} joints")
    layout = options(c.gesture_layout, joint_count=len(joints), joint_names=joints, dimensions=motion.dimensions,
                     joint_roles=names_in(motion.roles, len(joints), "roles"), channel_count=channel_count,
                     channel_names=names_in(motion.channel_names, channel_count, "channel_names"),
                     up_axis=motion.up_axis, is_right_handed=motion.is_right_handed)
    times = None if motion.times is None else packed(motion.times, "times", (len(values),), np.float64)
    return options(c.gesture_motion, layout=layout, frame_count=len(values), values=values, times=times, fps=motion.fps,
                   name=motion.name)


def motion_out(motion: Any, owner: object, name: str | None = None, subject: str | None = None) -> Motion:
    layout = c.gesture_layout.from_address(motion.layout)
    shape = (motion.frame_count, layout.dimensions * layout.joint_count + layout.channel_count)
    return Motion(view(motion.values, shape, np.float32, owner), names_out(layout.joint_names, layout.joint_count),
                  names_out(layout.channel_names, layout.channel_count), motion.fps,
                  view(motion.times, shape[:1], np.float64, owner) if motion.times else None, layout.dimensions,
                  roles_out(layout.joint_roles, layout.joint_count) if layout.joint_roles else None, subject, name,
                  layout.up_axis, bool(layout.is_right_handed))


def set_of(motions: Sequence[Motion], labels: Sequence[str] | None = None,
           subjects: Sequence[str] | None = None) -> Handle:
    examples = Handle(lib.gesture_set_free, lib.gesture_set_create)
    for index, motion in enumerate(motions):
        struct = motion_in(motion)
        struct.name = struct.name or b"sequence %d" % index
        subject = subjects[index] if subjects else motion.subject
        lib.gesture_set_add_clip(examples, struct, text(labels[index]) if labels else None, text(subject or ""))
    return examples


def examples_in(examples: Any) -> list[Any]:
    return [filled(c.gesture_example, lib.gesture_set_get_example, examples, index)
            for index in range(lib.gesture_set_example_count(examples))]
