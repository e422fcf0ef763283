"""Recordings: reading, editing and writing them."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _declarations as c
from ._arrays import Doubles, FilePath, Floats, frozen, names_in, names_out, packed, roles_out, view
from ._calls import interruptible
from ._native import Handle, choice, filled, handle_of, lib, options, path, text

__all__ = ["Clip", "Span", "attitude", "read", "synthesize"]

AXES = {"x": 1, "y": 2, "z": 3, "-x": -1, "-y": -2, "-z": -3}
FEET = {"plant": c.MOCAP_FEET_PLANT, "lock": c.MOCAP_FEET_LOCK, "free": c.MOCAP_FEET_FREE}


class Clip:
    """A skeleton or loose points, and plain channels, over time. It never changes, and its arrays are read-only.

    Make one from world `positions[frames, joints, 3]` with the names of the `joints`, from `channels[frames, count]`
    with their names, or from both. NaN is an untracked value. With `parents` and `offsets` it is a skeleton, whose
    `rotations` and `positions` are then from each joint's parent.
    """

    name: str | None = None
    """The file that it was read from."""

    def __init__(self, positions: ArrayLike | None = None, joints: Sequence[str] = (), *, fps: float = 30,
                 times: ArrayLike | None = None, channels: ArrayLike | None = None, channel_names: Sequence[str] = (),
                 roles: Sequence[str | None] | None = None, parents: ArrayLike | None = None,
                 offsets: ArrayLike | None = None, end_sites: ArrayLike | None = None,
                 rotations: ArrayLike | None = None, metres_per_unit: float | None = 1,
                 up_axis: str | None = "y") -> None:
        joint_names, names = names_in(joints, what="joints"), names_in(channel_names, what="channel_names")
        first = next((each for each in (positions, rotations, channels) if each is not None), None)
        if first is None or np.ndim(first) == 0:
            raise ValueError("a clip needs positions, rotations or channels, with a row for each frame")
        frames, count = np.shape(first)[0], len(joint_names)

        def given(values: ArrayLike | None, name: str, *shape: int, dtype: Any = np.float32) -> NDArray[Any] | None:
            return None if values is None else packed(values, name, shape, dtype)

        arrays = options(
            c.mocap_clip_arrays, frame_count=frames, fps=fps, times=given(times, "times", frames, dtype=np.float64),
            joint_count=count, joint_names=joint_names, joint_roles=names_in(roles, count, "roles"),
            positions=given(positions, f"positions of {count} named joints", frames, count, 3),
            rotations=given(rotations, "rotations", frames, count, 4),
            parents=given(parents, "parents", count, dtype=np.int32), offsets=given(offsets, "offsets", count, 3),
            end_sites=given(end_sites, "end_sites", count, 3), channel_count=len(names), channel_names=names,
            channels=given(channels, f"channels with {len(names)} channel_names", frames, len(names)),
            metres_per_unit=metres_per_unit or 0, up_axis=choice("up_axis", up_axis, AXES) if up_axis else 0)
        self._adopt(lib.mocap_clip_create, arrays)

    def _adopt(self, make: Callable[..., Any], *arguments: Any) -> Clip:
        self._handle = Handle(lib.mocap_clip_free, make, *arguments)
        self._info = filled(c.mocap_clip_info, lib.mocap_clip_get_info, self._handle)
        return self

    @interruptible
    def _edited(self, edit: Callable[..., Any], *arguments: Any) -> Clip:
        made = Clip.__new__(Clip)._adopt(edit, self._handle, *arguments)
        made.name = self.name
        return made

    def __getstate__(self) -> dict[str, Any]:
        body: dict[str, Any] = {"positions": self.positions} if self._info.kind != c.MOCAP_SKELETON else {
            "positions": self.translations, "rotations": self.rotations, "parents": self.parents,
            "offsets": self.offsets, "end_sites": view(self._info.end_sites, self.offsets.shape, np.float32, self)}
        names = ["joints", "roles", "fps", "times", "channels", "channel_names", "metres_per_unit", "up_axis", "name"]
        return {**body, **{name: getattr(self, name) for name in names}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.name = state.pop("name")
        Clip.__init__(self, **state)

    def __repr__(self) -> str:
        return (f"<Clip of {self.frame_count} frames at {self.fps:.4g} fps, with {len(self.joints)} joints and "
                f"{len(self.channel_names)} channels>")

    @property
    def frame_count(self) -> int:
        return int(self._info.frame_count)

    @property
    def fps(self) -> float:
        return float(self._info.fps)

    @property
    def duration(self) -> float:
        return float(self._info.duration)

    @property
    def metres_per_unit(self) -> float | None:
        """As the file states it. `to_metres` guesses one that it doesn't."""
        return float(self._info.metres_per_unit) or None

    @property
    def up_axis(self) -> str | None:
        """As the file states it, such as "z" or "-y"."""
        return next((name for name, axis in AXES.items() if axis == self._info.up_axis), None)

    @property
    def times(self) -> Doubles:
        return view(self._info.times, (self.frame_count,), np.float64, self._handle)

    @property
    def joints(self) -> list[str]:
        return list(names_out(self._info.joint_names, self._info.joint_count))

    @property
    def roles(self) -> list[str | None]:
        """For each joint, a role such as "left_wrist", or None."""
        return list(roles_out(self._info.joint_roles, self._info.joint_count))

    @property
    def parents(self) -> NDArray[np.int32]:
        """For each joint, an earlier one, or -1 for a root or a loose point."""
        return view(self._info.parents, (self._info.joint_count,), np.int32, self._handle)

    @property
    def offsets(self) -> Floats:
        """[joints, 3]: each joint's rest position in its parent's axes."""
        return view(self._info.offsets, (self._info.joint_count, 3), np.float32, self._handle)

    @property
    def channel_names(self) -> list[str]:
        return list(names_out(self._info.channel_names, self._info.channel_count))

    @property
    def channels(self) -> Floats:
        """[frames, channels]: values that are not positions, such as an IMU's."""
        return view(self._info.channels, (self.frame_count, self._info.channel_count), np.float32, self._handle)

    def _each_frame(self, width: int, get: Callable[[int, int], Any]) -> Floats:
        values = np.empty((self.frame_count, self._info.joint_count, width), np.float32)
        start, step = values.ctypes.data, values[0].nbytes
        for frame in range(self.frame_count if step else 0):
            get(frame, start + frame * step)
        return frozen(values)

    @cached_property
    def positions(self) -> Floats:
        """[frames, joints, 3], in the world, in the file's own unit and axes. NaN is untracked."""
        return self._each_frame(3, lambda frame, row: lib.mocap_clip_positions(self._handle, frame, row))

    @cached_property
    def translations(self) -> Floats:
        """[frames, joints, 3], from each joint's parent."""
        return self._each_frame(3, lambda frame, row: lib.mocap_clip_pose(self._handle, frame, row, None))

    @cached_property
    def rotations(self) -> Floats:
        """[frames, joints, 4], from each joint's parent."""
        return self._each_frame(4, lambda frame, row: lib.mocap_clip_pose(self._handle, frame, None, row))

    def joint(self, name_or_role: str) -> int:
        """The index of that joint."""
        index = int(lib.mocap_clip_find_joint(self._handle, text(name_or_role)))
        if index < 0:
            raise KeyError(name_or_role)
        return index

    def trim(self, start: float = -math.inf, end: float = math.inf) -> Clip:
        """The frames between two times. The result starts at 0."""
        return self._edited(lib.mocap_clip_trim, float(start), float(end))

    def resample(self, fps: float) -> Clip:
        return self._edited(lib.mocap_clip_resample, float(fps))

    def smooth(self, seconds: float) -> Clip:
        """By a Gaussian with this standard deviation."""
        return self._edited(lib.mocap_clip_smooth, float(seconds))

    def fill_gaps(self, longest: float = math.inf) -> Clip:
        return self._edited(lib.mocap_clip_fill_gaps, float(longest))

    def mirror(self) -> Clip:
        return self._edited(lib.mocap_clip_mirror)

    def to_metres(self, up_axis: str = "y") -> Clip:
        """A unit or an axis that the file doesn't state is guessed from the body."""
        return self._edited(lib.mocap_clip_change_space, 1.0, choice("up_axis", up_axis, AXES))

    def retarget(self, rig: Clip, *, bone_map: FilePath | None = None, feet: str = "plant") -> Clip:
        """This motion on another clip's skeleton. `feet` is "plant", "lock" or "free", as in `mocap convert`."""
        asked = options(c.mocap_retarget_options, bone_map=bone_map and path(bone_map), feet=choice("feet", feet, FEET))
        return self._edited(lib.mocap_clip_retarget_with, handle_of(rig, Clip), asked)

    @interruptible
    def write(self, file: FilePath, format: str | None = None) -> None:
        """As BVH, GLB or CSV, by the file's extension. It appears whole or not at all."""
        lib.mocap_clip_write(self._handle, path(file), options(c.mocap_write_options, format=format))


@runtime_checkable
class Table(Protocol):
    """A pandas DataFrame."""

    @property
    def index(self) -> Any: ...

    def to_csv(self, *, index: bool, index_label: Any) -> str: ...


@interruptible
def read(file: FilePath | Table, *, format: str | None = None, fps: float | None = None,
         metres_per_unit: float | None = None, up_axis: str | None = None, handedness: str = "auto",
         person: str | int | None = None, take: str | int | None = None, layout: str | None = None,
         skeleton: FilePath | None = None, time_unit: str | None = None, sensor_units: str | None = None,
         min_visibility: float | None = None) -> Clip:
    """Reads any motion file, video or export folder, or a DataFrame. Units, axes and names stay its own.

    The options settle what a file leaves unsaid, as the command line's of the same meaning do.
    """
    reading = options(
        c.mocap_read_options, format=format, fps=fps, metres_per_unit=metres_per_unit, layout=layout,
        up_axis=up_axis and choice("up_axis", up_axis, AXES), skeleton=skeleton and path(skeleton),
        handedness=choice("handedness", handedness, {"auto": 0, "right": 1, "left": 2}),
        person=None if person is None else str(person), take=None if take is None else str(take),
        time_unit=time_unit, sensor_units=sensor_units, min_visibility=min_visibility)
    if isinstance(file, Table):
        label = file.index.name or ("time" if file.index.dtype.kind in "fM" else None)  # None: it just counts rows
        csv = file.to_csv(index=bool(label), index_label=label).encode()
        return Clip.__new__(Clip)._adopt(lib.mocap_clip_read_memory, csv, len(csv), b"DataFrame.csv", reading)
    clip = Clip.__new__(Clip)._adopt(lib.mocap_clip_read, path(file), reading)
    clip.name = str(file)
    return clip


class Span(NamedTuple):
    """Where a gesture is in a take."""

    label: str
    start: float
    end: float


@interruptible
def synthesize(moves: Sequence[str] | None = None, *, seed: int = 0, repeats: int = 1, fps: float = 30,
               imu: bool = False) -> tuple[Clip, list[Span]]:
    """A synthetic performer's take, and its gestures. The moves are those of `mocap synth`."""
    names = names_in(moves, what="moves")
    asked = options(c.mocap_performance_options, moves=names, move_count=names and len(names) or 0, seed=seed,
                    repeats=repeats, fps=fps, imu=imu)
    performance = Handle(lib.mocap_performance_free, lib.mocap_performance_create, asked)
    info = filled(c.mocap_performance_info, lib.mocap_performance_get_info, performance)
    starts, ends = (view(each, (info.gesture_count,), np.float64, performance) for each in (info.starts, info.ends))
    return (Clip.__new__(Clip)._adopt(lib.mocap_clip_trim, info.clip, -math.inf, math.inf),
            list(map(Span, names_out(info.labels, info.gesture_count), starts.tolist(), ends.tolist())))


def attitude(times: ArrayLike, gyro: ArrayLike, accel: ArrayLike | None = None, mag: ArrayLike | None = None) -> Floats:
    """[samples, 4]: the rotations from an inertial sensor's axes to east, north and up.

    The readings are [samples, 3], with `gyro` in rad/s. `accel` includes gravity.
    """
    clock = packed(times, "times", ("samples",), np.float64)
    if not np.isfinite(clock).all() or (clock[1:] < clock[:-1]).any():
        raise ValueError("times must be finite and in order")
    sensors = [None if each is None else packed(each, name, (len(clock), 3))
               for name, each in [("gyro", gyro), ("accel", accel), ("mag", mag)]]
    starts = [None if each is None else each.ctypes.data for each in sensors]
    state = Handle(lib.mocap_attitude_free, lib.mocap_attitude_create, None)
    rotations, step = (c.airbend_quat * len(clock))(), ctypes.sizeof(c.airbend_vec3)
    for index, time in enumerate(clock.tolist()):
        rotations[index] = lib.mocap_attitude_update(state, time, *(start and start + index * step for start in starts))
    return np.frombuffer(rotations, np.float32).reshape(-1, 4)
