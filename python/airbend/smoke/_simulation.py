"""A scene in motion, as arrays and as pictures."""

from __future__ import annotations

import ctypes
import math
import os
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import FilePath, Floats, Picture, Vector, blank_picture, copied, packed, view
from .._calls import interruptible, run_interruptibly
from .._native import Handle, choice, fill, filled, lib, options, path, saved, triple, vec3, whole
from ._scene import Scene, SceneLike
from ._timeline import Cue, Timeline, event_in, timeline_in

FIELDS = {"density": c.SMOKE_FIELD_DENSITY, "temperature": c.SMOKE_FIELD_TEMPERATURE, "fuel": c.SMOKE_FIELD_FUEL,
          "flame": c.SMOKE_FIELD_FLAME, "solid": c.SMOKE_FIELD_SOLID, "u": c.SMOKE_FIELD_VELOCITY_X,
          "v": c.SMOKE_FIELD_VELOCITY_Y, "w": c.SMOKE_FIELD_VELOCITY_Z, "red": c.SMOKE_FIELD_RED,
          "green": c.SMOKE_FIELD_GREEN, "blue": c.SMOKE_FIELD_BLUE}
PASSES = {"picture": (4,), "smoke": (4,), "fire": (3,), "backdrop": (4,), "shadow": (), "depth": (), "motion": (2,)}
BODY_MODES = {"shown": c.SMOKE_BODY_SHOWN, "stirring": c.SMOKE_BODY_STIRRING, "solid": c.SMOKE_BODY_SOLID}
CAMERA_KEYS = ("yaw", "pitch", "roll", "zoom", "distance", "field_of_view", "position", "target", "orthographic")
# From this many cells a frame may be worth interrupting, and starting a thread for it doesn't show.
LARGE_GRID = 1 << 21
LARGEST_SIDE = 16384


class Simulation:
    """A scene in motion. Its arrays are [z, y, x] copies, which later steps leave alone.

    Without `pictures` it keeps up no wisps, which makes a step about three times as fast, and draws the solver's cells.
    """

    # So that `simulation.buoyancy = 2` is an error, and doesn't just do nothing.
    __slots__ = ("__weakref__", "_handle", "_info")

    def __init__(self, scene: SceneLike = None, timeline: Timeline | None = None, *,
                 pictures: bool = True, threads: int | None = None) -> None:
        self._start(Scene(scene), None if timeline is None else timeline_in(timeline), pictures, threads)

    def _start(self, scene: Scene, timeline: Handle | None, pictures: bool, threads: int | None) -> Simulation:
        asked = options(c.smoke_simulation_options, pictures=pictures, threads=threads, progress=None)
        if timeline:  # A checkpoint keeps the scene and not the timeline, and must know where the shot ends.
            scene["shot.frames"] = filled(c.smoke_scene_info, lib.smoke_scene_get_info, scene._handle, timeline).frames
        handle = Handle(lib.smoke_simulation_free, lib.smoke_simulation_create, scene._handle, asked)
        if timeline:
            lib.smoke_simulation_schedule(handle, timeline)
        self._adopt(handle)
        for _ in range(self._info.preroll_frames):
            self.step()
        return self

    def __getstate__(self) -> bytes:
        with self._handle:
            return saved(lib.smoke_simulation_save_memory, self._handle, 0)

    def __setstate__(self, state: bytes) -> None:
        self._load(None, lib.smoke_simulation_load_memory, state, len(state))

    def _load(self, threads: int | None, load: Any, *source: Any) -> Simulation:
        asked = options(c.smoke_simulation_options, threads=threads, progress=None,
                        prop_driver=lib.airbend_prop_driver())
        return self._adopt(Handle(lib.smoke_simulation_free, lambda out: load(*source, asked, out, None)))

    def _adopt(self, handle: Handle) -> Simulation:
        self._handle, handle.has_threads = handle, True
        scene = lib.smoke_simulation_scene(self._handle)
        self._info = filled(c.smoke_scene_info, lib.smoke_scene_get_info, scene, None)
        return self

    @staticmethod
    def load(file: FilePath, *, threads: int | None = None) -> Simulation:
        """From a checkpoint, which `save` or `smoke run` wrote."""
        return Simulation.__new__(Simulation)._load(threads, lib.smoke_simulation_load, path(file))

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
        event = event_in(Cue(0, gesture, strength, position, direction, duration, radius, fuel, color, id,
                             world_position))
        with self._handle:
            lib.smoke_simulation_fire(self._handle, event)

    def set_body(self, capsules: ArrayLike | None, *, mode: str = "stirring", color: ArrayLike | None = None,
                 hidden: bool = False, id: int = 0) -> None:
        """Says where a body will be at the end of the next step, or with None removes it. It pushes props too.

        `capsules` is [count, 7] in metres: each one's two ends and its radius, in the same order every time. One with a
        NaN is untracked. The body is only "shown", or is "stirring" the air, or "solid". `id` tells bodies apart.
        """
        rows = [] if capsules is None else packed(capsules, "capsules", ("count", 7)).tolist()
        shapes = (c.smoke_shape * len(rows))(*(c.smoke_shape(c.SMOKE_SHAPE_CAPSULE, vec3(row[:3], "an end"),
                                                             end=vec3(row[3:6], "an end"), radius=row[6])
                                               for row in rows))
        body = options(c.smoke_body, capsules=shapes, count=len(rows), mode=choice("mode", mode, BODY_MODES),
                       color=color, hidden=hidden)
        with self._handle:
            lib.smoke_simulation_place_body(self._handle, whole(id, "id", 0), body if rows else None)

    def _advance(self, seconds: float) -> None:
        with self._handle:
            lib.smoke_simulation_step(self._handle, seconds)

    def step(self, seconds: float | None = None) -> None:
        """Advances by one of the scene's frames, or by this long, in equal steps of no more than about a frame."""
        fps, grid = self._info.fps, self._info.grid
        length = 1 / fps if seconds is None else float(seconds)
        count = max(round(length * fps), 1) if 0 < length < math.inf else 1
        for _ in range(count):
            if grid[0] * grid[1] * grid[2] < LARGE_GRID:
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

    @property
    def sound(self) -> Floats:
        """The props' sound during the latest frame, at 48 kHz and from -1 to 1. Without props it is empty."""
        count = ctypes.c_size_t()
        with self._handle:
            samples = lib.smoke_simulation_get_sound(self._handle, ctypes.byref(count))
            return copied(samples, (count.value if samples else 0,), np.float32)

    def _view(self, camera: Mapping[str, Any] | None) -> Any:
        for key in camera or ():
            choice("a camera's key", key, dict.fromkeys(CAMERA_KEYS, 0))
        return fill(filled(c.smoke_view, lib.smoke_simulation_get_view, self._handle), **(camera or {}))

    def camera_matrices(self, width: int | None = None, height: int | None = None, *,
                        camera: Mapping[str, Any] | None = None, near: float = 0.01,
                        far: float = 1000) -> tuple[Floats, Floats]:
        """Those of such a picture, as OpenGL's: `projection @ world_to_camera @ [x, y, z, 1]` is in clip space."""
        width, height = self._picture_size(width, height)
        world_to_camera, projection = np.empty((2, 4, 4), np.float32)
        with self._handle:
            seen = self._view(camera)
        size = vec3(np.multiply(self._info.grid, self.cell_size), "size")
        lib.smoke_view_place(seen, self._info.origin, size, width / height)
        lib.smoke_view_get_matrices(seen, width / height, float(near), float(far), world_to_camera, projection)
        return world_to_camera.T, projection.T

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
    def draw(self, width: int | None = None, height: int | None = None, *,
             camera: Mapping[str, Any] | None = None) -> Picture:
        """[height, width, 4]: an sRGB picture with alpha, through the scene's camera.

        `camera` changes that for this picture: "yaw", "pitch", "roll", "zoom", "distance", "field_of_view", "position",
        "target" or "orthographic".
        """
        width, height = self._picture_size(width, height)
        rgba = blank_picture(width, height)
        with self._handle:
            lib.smoke_simulation_draw(self._handle, self._view(camera), rgba, width, height, 0)
        return rgba

    @interruptible
    def draw_passes(self, width: int | None = None, height: int | None = None, *,
                    camera: Mapping[str, Any] | None = None, depth: ArrayLike | None = None) -> dict[str, Floats]:
        """Linear "picture", "smoke", "fire", "backdrop", "shadow", "depth" and "motion", each [height, width, ...].

        They are an EXR file's layers, so fire goes beyond 1 unless the scene sets render.tone_map.
        `depth` is that of your own scene, which hides whatever is behind it.
        """
        width, height = self._picture_size(width, height)
        planes = {name: np.empty((height, width, *each), np.float32) for name, each in PASSES.items()}
        passes = options(c.smoke_passes, width=width, height=height, **planes,
                         depth_in=None if depth is None else packed(depth, "depth", (height, width)))
        with self._handle:
            seen, scene = self._view(camera), lib.smoke_simulation_scene(self._handle)
            seen.tone_map = seen.tone_map and lib.smoke_scene_is_set(scene, b"render.tone_map")
            lib.smoke_simulation_draw_passes(self._handle, seen, passes)
        return planes

    @interruptible
    def write(self, file: FilePath) -> None:
        """Writes the present frame's volumes as .vdb or .npz, or its passes as .exr."""
        ending = os.path.splitext(file)[1].lower()
        is_vdb = choice("the extension", ending, {".vdb": True, ".npz": False, ".exr": False})
        if ending == ".exr":
            passes = options(c.smoke_passes, width=self._info.width, height=self._info.height, **self.draw_passes())
            lib.smoke_passes_write_exr(passes, path(file), self.fps)
            return
        volume = Handle(lib.smoke_volume_free, lib.smoke_volume_create)
        with self._handle:
            lib.smoke_simulation_capture(self._handle, volume)
            vdb = filled(c.smoke_vdb_options, lib.smoke_scene_get_vdb_options, lib.smoke_simulation_scene(self._handle))
        if is_vdb:
            lib.smoke_volume_write_vdb(volume, path(file), vdb)
        else:
            lib.smoke_volume_write_npz(volume, path(file))
