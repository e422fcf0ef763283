"""Smoke and fire that answer gestures, as arrays and as pictures."""

from __future__ import annotations

import ctypes
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _declarations as c
from ._arrays import FilePath, Floats, Vector, packed, view
from ._calls import interruptible, on_warning, run_interruptibly
from ._native import Handle, choice, decoded, fill, filled, handle_of, lib, options, path, saved, text, triple
from .gesture import Event, Model
from .mocap import Clip

__all__ = ["Scene", "Simulation", "shot"]

FIELDS = {"density": c.SMOKE_FIELD_DENSITY, "temperature": c.SMOKE_FIELD_TEMPERATURE, "fuel": c.SMOKE_FIELD_FUEL,
          "flame": c.SMOKE_FIELD_FLAME, "solid": c.SMOKE_FIELD_SOLID, "u": c.SMOKE_FIELD_VELOCITY_X,
          "v": c.SMOKE_FIELD_VELOCITY_Y, "w": c.SMOKE_FIELD_VELOCITY_Z, "red": c.SMOKE_FIELD_RED,
          "green": c.SMOKE_FIELD_GREEN, "blue": c.SMOKE_FIELD_BLUE}
PASSES = {"picture": (4,), "smoke": (4,), "fire": (3,), "backdrop": (4,), "shadow": (), "depth": (), "motion": (2,)}
FINDS = {"auto": c.AIRBEND_FIND_AUTO, "gestures": c.AIRBEND_FIND_GESTURES, "strikes": c.AIRBEND_FIND_STRIKES,
         "both": c.AIRBEND_FIND_BOTH, "none": c.AIRBEND_FIND_NONE}
# From this many cells a frame may be worth interrupting, and starting a thread for it doesn't show.
LARGE_GRID = 1 << 21
LARGEST_SIDE = 16384


def value_text(value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if isinstance(value, (str, os.PathLike)):
        return str(os.fspath(value))
    return " ".join(map(str, np.ravel(value)))


class Scene:
    """The keys of a scene, from an INI file, a mapping or both: Scene({"smoke.buoyancy": 2}).

    A value is text, as in the file, or a number, a switch or a sequence of numbers.
    """

    def __init__(self, source: SceneLike = None, keys: Mapping[str, Any] | None = None) -> None:
        if isinstance(source, Scene):
            with source._handle:
                self._handle: Handle = Handle(lib.smoke_scene_free, lib.smoke_scene_copy, source._handle)
        else:
            self._handle = Handle(lib.smoke_scene_free, lib.smoke_scene_create)
            lib.airbend_scene_accept_motion(self._handle, READING)
        if isinstance(source, Mapping):
            self.update(source)
        elif source is not None and not isinstance(source, Scene):
            self._handle = Handle(lib.smoke_scene_free, lib.smoke_scene_read_over, self._handle, path(source),
                                  on_warning, None)
        self.update(keys or {})

    def __getstate__(self) -> tuple[bytes, dict[bytes, bytes]]:
        """Its text, and the meshes and takes that the text names."""
        files = {}

        def keep(_: int, address: int, __: int) -> int:
            file = c.smoke_file.from_address(address)
            files[file.name] = view(file.data, (file.size,), np.uint8, None).tobytes()
            return int(c.AIRBEND_OK)

        callback = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3)(keep)
        with self._handle:
            return saved(lib.smoke_scene_write_memory, self._handle, callback, None), files

    def __setstate__(self, state: tuple[bytes, dict[bytes, bytes]]) -> None:
        ini, files = state
        listed = (c.smoke_file * len(files))()
        for file, (name, data) in zip(listed, files.items()):
            fill(file, name=name, data=np.frombuffer(data, np.uint8), size=len(data))
        self._handle = Handle(lib.smoke_scene_free, lib.smoke_scene_read_memory, ini, len(ini), listed, len(files),
                              None, None)
        lib.airbend_scene_accept_motion(self._handle, READING)

    def __setitem__(self, key: str, value: Any) -> None:
        with self._handle:
            lib.smoke_scene_set(self._handle, text(key), text(value_text(value)))

    def __getitem__(self, key: str) -> str:
        value = ctypes.create_string_buffer(8192)
        with self._handle:
            lib.smoke_scene_get(self._handle, text(key), value, len(value))
        return decoded(value.value)

    def __contains__(self, key: str) -> bool:
        """Whether it has been set."""
        with self._handle:
            return bool(lib.smoke_scene_is_set(self._handle, text(key)))

    def update(self, keys: Mapping[str, Any]) -> None:
        for key, value in keys.items():
            self[key] = value

    def write(self, file: FilePath) -> None:
        """As an INI file for `smoke run`, with its meshes and takes beside it."""
        with self._handle:
            lib.smoke_scene_write(self._handle, path(file))


SceneLike = Union[Scene, Mapping[str, Any], FilePath, None]
READING = options(c.mocap_read_options)


class Simulation:
    """A scene in motion. Its arrays are [z, y, x] copies, which later steps leave alone.

    Without `pictures` it keeps up no wisps, which makes a step about three times as fast, and draws the solver's cells.
    """

    # So that `simulation.buoyancy = 2` is an error, and doesn't just do nothing.
    __slots__ = ("__weakref__", "_handle", "_info")

    def __init__(self, scene: SceneLike = None, timeline: FilePath | Iterable[Event] | None = None, *,
                 pictures: bool = True, threads: int | None = None) -> None:
        self._start(Scene(scene), None if timeline is None else timeline_of(timeline), pictures, threads)

    def _start(self, scene: Scene, timeline: Handle | None, pictures: bool, threads: int | None) -> Simulation:
        asked = options(c.smoke_simulation_options, pictures=pictures, threads=threads, progress=None)
        self._handle = Handle(lib.smoke_simulation_free, lib.smoke_simulation_create, scene._handle, asked)
        self._handle.has_threads = True
        if timeline:
            lib.smoke_simulation_schedule(self._handle, timeline)
        self._info = filled(c.smoke_scene_info, lib.smoke_scene_get_info, scene._handle, timeline)
        for _ in range(self._info.preroll_frames):
            self.step()
        return self

    def __getstate__(self) -> tuple[bytes, bytes]:
        with self._handle:
            return saved(lib.smoke_simulation_save_memory, self._handle, 0), bytes(self._info)

    def __setstate__(self, state: tuple[bytes, bytes]) -> None:
        self._load(lib.smoke_simulation_load_memory, state[0], len(state[0]))
        ctypes.memmove(ctypes.byref(self._info), state[1], min(len(state[1]), ctypes.sizeof(self._info)))

    def _load(self, load: Any, *source: Any) -> Simulation:
        asked = options(c.smoke_simulation_options, progress=None)
        self._handle = Handle(lib.smoke_simulation_free, lambda out: load(*source, asked, out, None))
        self._handle.has_threads = True
        scene = lib.smoke_simulation_scene(self._handle)
        self._info = filled(c.smoke_scene_info, lib.smoke_scene_get_info, scene, None)
        return self

    @staticmethod
    def load(file: FilePath) -> Simulation:
        """From a checkpoint, which `save` or `smoke run` wrote."""
        return Simulation.__new__(Simulation)._load(lib.smoke_simulation_load, path(file))

    @interruptible
    def save(self, file: FilePath) -> None:
        with self._handle:
            lib.smoke_simulation_save(self._handle, path(file), 0)

    def __repr__(self) -> str:
        return f"<Simulation of {'x'.join(map(str, self._info.grid))} cells at {self.time:.4g} s>"

    @property
    def fps(self) -> float:
        return float(self._info.fps)

    @property
    def cell_size(self) -> float:
        return float(self._info.cell_size)

    @property
    def origin(self) -> Vector:
        """The domain's lowest corner."""
        return triple(self._info.origin)

    @property
    def time(self) -> float:
        with self._handle:
            return float(filled(c.smoke_simulation_info, lib.smoke_simulation_get_info, self._handle).time)

    def fire(self, gesture: str, *, position: ArrayLike | None = None, world_position: ArrayLike | None = None,
             direction: ArrayLike | None = None, strength: float | None = None, radius: float | None = None,
             duration: float | None = None, fuel: float | None = None, color: ArrayLike | None = None,
             id: str | None = None) -> None:
        """Starts an action, such as "up" or "ball", or a gesture that the scene binds.

        `position` runs from 0 to 1 across the domain, and `world_position` is in metres. `color` is sRGB from 0 to 1.
        """
        event = options(c.smoke_event, gesture=text(gesture), position=position, world_position=world_position,
                        direction=direction, strength=strength, radius=radius, duration=duration, fuel=fuel,
                        color=color, has_color=color is not None, id=id)
        with self._handle:
            lib.smoke_simulation_fire(self._handle, event)

    def _advance(self, seconds: float) -> None:
        with self._handle:
            lib.smoke_simulation_step(self._handle, seconds)

    def step(self, seconds: float | None = None) -> None:
        """Advances by one of the scene's frames, or by this long, in equal steps of no more than about a frame."""
        length = 1 / self.fps if seconds is None else float(seconds)
        count = max(round(length * self.fps), 1) if 0 < length < math.inf else 1
        for _ in range(count):
            if math.prod(self._info.grid) < LARGE_GRID:
                self._advance(length / count)
            else:
                run_interruptibly(lambda: self._advance(length / count))

    def frames(self) -> Iterator[int]:
        """Steps through the rest of the shot that the scene and its timeline make, and gives each frame's number."""
        while (done := round((self.time - self._info.start_time) * self.fps)) < self._info.frames:
            self.step()
            yield self._info.start_frame + done

    def _field(self, name: str) -> Any:
        return filled(c.smoke_field, lib.smoke_solver_get_field, lib.smoke_simulation_solver(self._handle),
                      choice("a field", name, FIELDS))

    def field(self, name: str) -> Floats:
        """A field of the solver's: "density", "temperature", "fuel", "flame" or "solid"; the density times linear
        "red", "green" or "blue"; or the velocity "u", "v" or "w", which has one more sample along its axis."""
        with self._handle:
            field = self._field(name)
            shape, strides = tuple(field.size)[::-1], (4 * field.slice_stride, 4 * field.row_stride, 4)
            if not field.values:
                is_white = name in ("red", "green", "blue")
                return self.density if is_white else np.zeros(tuple(self._info.grid)[::-1], np.float32)
            first = view(field.values, (1,), np.float32, None)
            return np.array(np.lib.stride_tricks.as_strided(first, shape, strides), order="C")

    def set_field(self, name: str, values: ArrayLike) -> None:
        """Replaces a field with an array of its shape. Give a velocity without divergence."""
        with self._handle:
            array = packed(values, name, self.field(name).shape)
            solver, detail = lib.smoke_simulation_solver(self._handle), lib.smoke_simulation_detail(self._handle)
            lib.smoke_solver_set_field(solver, FIELDS[name], array, array.size)
            if detail and name in ("density", "flame", "red", "green", "blue"):
                lib.smoke_detail_follow(detail, solver, 0)  # Pictures and files are made from the detail.

    @property
    def density(self) -> Floats:
        return self.field("density")

    @density.setter
    def density(self, values: Floats) -> None:
        self.set_field("density", values)

    @property
    def temperature(self) -> Floats:
        return self.field("temperature")

    @temperature.setter
    def temperature(self, values: Floats) -> None:
        self.set_field("temperature", values)

    @property
    def velocity(self) -> Floats:
        """[z, y, x, 3] in m/s, at the cells' centres."""
        with self._handle:
            u, v, w = map(self.field, "uvw")
        return np.asarray(np.stack([u[:, :, 1:] + u[:, :, :-1], v[:, 1:] + v[:, :-1], w[1:] + w[:-1]], axis=-1) / 2)

    @property
    def fine_density(self) -> Floats:
        """With the wisps, on the finer grid that pictures are drawn from."""
        with self._handle:
            detail = lib.smoke_simulation_detail(self._handle)
            if not detail:
                return self.density
            info = filled(c.smoke_detail_info, lib.smoke_detail_get_info, detail)
            voxels = np.empty(tuple(info.size)[::-1], np.float32)
            lib.smoke_detail_copy_dense(detail, voxels, voxels.size)
            return voxels

    @property
    def mass(self) -> float:
        """Density times volume, over the domain."""
        with self._handle:
            solver = lib.smoke_simulation_solver(self._handle)
            return float(filled(c.smoke_solver_stats, lib.smoke_solver_get_stats, solver).mass)

    def _picture_size(self, width: int | None, height: int | None) -> tuple[int, int]:
        """A side that is left out keeps the scene's proportions."""
        shape = self._info.width / self._info.height
        if width is None:
            width = self._info.width if height is None else max(round(height * shape), 1)
        size = width, max(round(width / shape), 1) if height is None else height
        if not all(1 <= side <= LARGEST_SIDE for side in size):
            raise ValueError(f"a picture's sides must be from 1 to {LARGEST_SIDE} pixels")
        return size

    @interruptible
    def draw(self, width: int | None = None, height: int | None = None) -> NDArray[np.uint8]:
        """[height, width, 4]: an sRGB picture with alpha, through the scene's camera."""
        width, height = self._picture_size(width, height)
        rgba = np.empty((height, width, 4), np.uint8)
        with self._handle:
            lib.smoke_simulation_draw(self._handle, None, rgba, width, height, 0)
        return rgba

    @interruptible
    def draw_passes(self, width: int | None = None, height: int | None = None, *,
                    depth: ArrayLike | None = None) -> dict[str, Floats]:
        """Linear "picture", "smoke", "fire", "backdrop", "shadow", "depth" and "motion", each [height, width, ...].

        `depth` is that of your own scene, which hides whatever is behind it.
        """
        width, height = self._picture_size(width, height)
        planes = {name: np.empty((height, width, *each), np.float32) for name, each in PASSES.items()}
        passes = options(c.smoke_passes, width=width, height=height, **planes,
                         depth_in=None if depth is None else packed(depth, "depth", (height, width)))
        with self._handle:
            lib.smoke_simulation_draw_passes(self._handle, None, passes)
        return planes

    @interruptible
    def write(self, file: FilePath) -> None:
        """Writes the present frame's volumes, as .vdb or .npz."""
        is_vdb = choice("the extension", os.path.splitext(file)[1].lower(), {".vdb": True, ".npz": False})
        volume = Handle(lib.smoke_volume_free, lib.smoke_volume_create)
        with self._handle:
            lib.smoke_simulation_capture(self._handle, volume)
            vdb = filled(c.smoke_vdb_options, lib.smoke_scene_get_vdb_options, lib.smoke_simulation_scene(self._handle))
        if is_vdb:
            lib.smoke_volume_write_vdb(volume, path(file), vdb)
        else:
            lib.smoke_volume_write_npz(volume, path(file))


def timeline_of(source: FilePath | Iterable[Event]) -> Handle:
    if isinstance(source, (str, os.PathLike)):
        return Handle(lib.smoke_timeline_free, lib.smoke_timeline_read, path(source), on_warning, None)
    timeline = Handle(lib.smoke_timeline_free, lib.smoke_timeline_create)
    for event in source:
        lib.smoke_timeline_add(timeline, options(c.smoke_event, time=event.time, gesture=event.gesture,
                                                 strength=event.strength,
                                                 direction=event.direction if event.joint else None))
    return timeline


@interruptible
def shot(take: Clip | FilePath, model: Model | None = None, scene: SceneLike = None, *, find: str = "auto",
         pictures: bool = True, threads: int | None = None) -> Simulation:
    """A performer, and smoke that leaves each limb where and when it strikes, as `airbend shot` makes them."""
    own = Scene(scene)
    asked = options(c.airbend_shot_options, model=model and handle_of(model, Model), read=READING,
                    find=choice("find", find, FINDS))
    source: list[Any] = ([lib.airbend_shot_from_clip, take._handle, text(take.name or "")] if isinstance(take, Clip)
                         else [lib.airbend_shot_read, path(take)])
    timeline = Handle(lib.smoke_timeline_free, *source, asked, own._handle)
    return Simulation.__new__(Simulation)._start(own, timeline, pictures, threads)
