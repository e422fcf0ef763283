"""A recording in memory, and new ones from it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _declarations as c
from .._arrays import Doubles, FilePath, Floats, Picture, finite, frozen, names_in, names_out, packed, roles_out, view
from .._calls import interruptible, is_interrupted, should_stop
from .._native import Handle, choice, filled, handle_of, lib, options, path, text, vec3
from ._frame import Frame

AXES = {"x": 1, "y": 2, "z": 3, "-x": -1, "-y": -2, "-z": -3}
FEET = {"plant": c.MOCAP_FEET_PLANT, "lock": c.MOCAP_FEET_LOCK, "free": c.MOCAP_FEET_FREE}
PROTOCOLS = {"auto": c.MOCAP_PROTOCOL_DETECT, "osceleton": c.MOCAP_PROTOCOL_OSCELETON, "vmc": c.MOCAP_PROTOCOL_VMC,
             "csv": c.MOCAP_PROTOCOL_CSV}


class Clip:
    """A skeleton or loose points, and plain channels, over time. It never changes, and its arrays are read-only.

    Make one from world `positions[frames, joints, 3]` with the names of the `joints`, from `channels[frames, count]`
    with their names, or from both. NaN is an untracked value. With `parents` and `offsets` it is a skeleton, whose
    `rotations` and `positions` are then from each joint's parent. `fps` is by default that of the `times`, or 30.
    """

    name: str | None = None
    """The file that it was read from."""

    def __init__(self, positions: ArrayLike | None = None, joints: Sequence[str] = (), *, fps: float | None = None,
                 times: ArrayLike | None = None, channels: ArrayLike | None = None, channel_names: Sequence[str] = (),
                 roles: Sequence[str | None] | None = None, parents: ArrayLike | None = None,
                 offsets: ArrayLike | None = None, end_sites: ArrayLike | None = None,
                 rotations: ArrayLike | None = None, metres_per_unit: float | None = 1,
                 up_axis: str | None = "y", is_right_handed: bool = False) -> None:
        joint_names, names = names_in(joints, what="joints"), names_in(channel_names, what="channel_names")
        first = next((each for each in (positions, rotations, channels) if each is not None), None)
        if first is None or np.ndim(first) == 0:
            raise ValueError("a clip needs positions, rotations or channels, with a row for each frame")
        frames, count = np.shape(first)[0], len(joint_names)

        def given(values: ArrayLike | None, name: str, *shape: int, dtype: Any = np.float32) -> NDArray[Any] | None:
            return None if values is None else packed(values, name, shape, dtype)

        arrays = options(
            c.mocap_clip_arrays, frame_count=frames, fps=30 if fps is None and times is None else fps,
            times=given(times, "times", frames, dtype=np.float64),
            joint_count=count, joint_names=joint_names, joint_roles=names_in(roles, count, "roles"),
            positions=given(positions, f"positions of {count} named joints", frames, count, 3),
            rotations=given(rotations, "rotations", frames, count, 4),
            parents=given(parents, "parents", count, dtype=np.int32), offsets=given(offsets, "offsets", count, 3),
            end_sites=given(end_sites, "end_sites", count, 3), channel_count=len(names), channel_names=names,
            channels=given(channels, f"channels with {len(names)} channel_names", frames, len(names)),
            metres_per_unit=metres_per_unit or 0, up_axis=choice("up_axis", up_axis, AXES) if up_axis else 0,
            is_right_handed=is_right_handed)
        self._adopt(lib.mocap_clip_create, arrays)

    def _adopt(self, make: Callable[..., Any], *arguments: Any) -> Clip:
        self._handle = Handle(lib.mocap_clip_free, make, *arguments)
        self._info = filled(c.mocap_clip_info, lib.mocap_clip_get_info, self._handle)
        self._poses: dict[str, Floats] = {}
        return self

    @interruptible
    def _edited(self, edit: Callable[..., Any], *arguments: Any) -> Clip:
        made = clip_from(edit, self._handle, *arguments)
        made.name = self.name
        return made

    def __getstate__(self) -> dict[str, Any]:
        body: dict[str, Any] = {"positions": self.positions} if self._info.kind != c.MOCAP_SKELETON else {
            "positions": self.translations, "rotations": self.rotations, "parents": self.parents,
            "offsets": self.offsets, "end_sites": view(self._info.end_sites, self.offsets.shape, np.float32, self)}
        names = ["joints", "roles", "fps", "times", "channels", "channel_names", "metres_per_unit", "up_axis",
                 "is_right_handed", "name"]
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
    def is_right_handed(self) -> bool:
        """The axes are known to be, whatever the body shows."""
        return bool(self._info.handedness == c.MOCAP_HANDED_RIGHT)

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

    def _each_frame(self, name: str, width: int, get: Callable[[int, int], Any]) -> Floats:
        """Made once. A cached_property could be assigned to, which C would never hear of."""
        if name in self._poses:
            return self._poses[name]
        values = np.empty((self.frame_count, self._info.joint_count, width), np.float32)
        start, step = values.ctypes.data, values[0].nbytes
        for frame in range(self.frame_count if step else 0):
            get(frame, start + frame * step)
        return self._poses.setdefault(name, frozen(values))

    @property
    def positions(self) -> Floats:
        """[frames, joints, 3], in the world, in the file's own unit and axes. NaN is untracked."""
        return self._each_frame("positions", 3, lambda frame, row: lib.mocap_clip_positions(self._handle, frame, row))

    @property
    def translations(self) -> Floats:
        """[frames, joints, 3], from each joint's parent."""
        return self._each_frame("translations", 3,
                                lambda frame, row: lib.mocap_clip_pose(self._handle, frame, row, None))

    @property
    def rotations(self) -> Floats:
        """[frames, joints, 4], from each joint's parent."""
        return self._each_frame("rotations", 4, lambda frame, row: lib.mocap_clip_pose(self._handle, frame, None, row))

    def joint(self, name_or_role: str) -> int:
        """The index of that joint."""
        index = int(lib.mocap_clip_find_joint(self._handle, text(name_or_role)))
        if index < 0:
            raise KeyError(name_or_role)
        return index

    def frames(self) -> Iterator[Frame]:
        """One at a time, as a Source gives them."""
        joints, names = tuple(self.joints), tuple(self.channel_names)
        for time, positions, channels in zip(self.times.tolist(), self.positions, self.channels):
            yield Frame(time, positions, joints, channels, names, is_right_handed=self.is_right_handed)

    def trim(self, start: float | None = None, end: float | None = None) -> Clip:
        """The frames between two times. The result starts at 0."""
        return self._edited(lib.mocap_clip_trim, -math.inf if start is None else float(start),
                            math.inf if end is None else float(end))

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

    def fit_skeleton(self) -> Clip:
        """A body's points, such as a Kinect's, as a skeleton with fixed bones and `rotations`."""
        return self._edited(lib.mocap_clip_fit_skeleton)

    def rename(self, scheme: str) -> Clip:
        """With the joints' names of another scheme, such as "mixamo"."""
        return self._edited(lib.mocap_clip_rename, text(scheme))

    def loop(self, shortest: float = 0) -> Clip:
        """Its best cycle of at least so many seconds, with the seam closed. The last frame repeats the first.

        Infinity closes the whole clip.
        """
        return self._edited(lib.mocap_clip_loop, float(shortest), None)

    def place(self, *, in_place: bool = False, heading: float | None = None, origin: ArrayLike | None = None) -> Clip:
        """Moved to start over `origin`, and turned to face `heading` degrees to the left of +Z, or of -Y if Z is up.

        `in_place` takes out the travel along the floor, and keeps the sway. A loop stays seamless.
        """
        asked = options(c.mocap_place_options, in_place=in_place, heading=heading,
                        origin=None if origin is None else vec3(origin, "origin"))
        return self._edited(lib.mocap_clip_place, asked)

    @interruptible
    def draw(self, time: ArrayLike | None = None, width: int = 512, height: int | None = None, *,
             yaw: float | None = None, pitch: float | None = None, threads: int | None = None) -> Picture:
        """[height, width, 4]: the body at a time, by default its first. Many times give [times, height, width, 4].

        The camera is `yaw` degrees round from the body's front, and `pitch` above it. The left side is blue.
        """
        given = self.times[0] if time is None else time
        times = finite(given, "time", np.shape(given), np.float64)
        asked = options(c.mocap_view_options, width=width, height=width if height is None else height, yaw=yaw,
                        pitch=pitch, threads=threads)
        camera = Handle(lib.mocap_view_free, lib.mocap_view_create, self._handle, asked)
        pictures = np.empty((*times.shape, asked.height, asked.width, 4), np.uint8)
        for index in np.ndindex(times.shape):
            if not is_interrupted():
                lib.mocap_view_draw(camera, times[index], pictures[index])
        return pictures

    @interruptible
    def send(self, address: int | str, *, protocol: str = "auto", speed: float = 1, loop: bool = False) -> None:
        """Plays it over UDP as a tracker would, to a port on loopback or "HOST:PORT", as "osceleton", "vmc" or "csv".
        """
        asked = options(c.mocap_send_options, protocol=choice("protocol", protocol, PROTOCOLS), speed=speed, loop=loop,
                        should_stop=should_stop)
        lib.mocap_clip_send(self._handle, address_text(address), asked)

    @interruptible
    def write(self, file: FilePath, format: str | None = None) -> None:
        """As BVH, GLB or CSV, by the file's extension. It appears whole or not at all."""
        lib.mocap_clip_write(self._handle, path(file), options(c.mocap_write_options, format=format))


def clip_from(make: Callable[..., Any], *arguments: Any) -> Clip:
    return Clip.__new__(Clip)._adopt(make, *arguments)


def frames_in(given: Clip | Iterable[Frame]) -> Iterator[Frame]:
    for frame in given.frames() if isinstance(given, Clip) else given:
        if not isinstance(frame, Frame):
            raise TypeError(f"expected an airbend.mocap.Frame, not {type(frame).__name__}")
        yield frame


def address_text(where: Any) -> bytes:
    return b"%d" % where if isinstance(where, (int, np.integer)) else path(where)
