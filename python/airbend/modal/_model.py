"""An object's modes, and its sound."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable
from typing import Any, NamedTuple, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _declarations as c
from .._arrays import Doubles, FilePath, Floats, Picture, copied, drawn, finite, packed, view
from .._calls import interruptible
from .._native import Handle, fill, filled, free, lib, options, path, saved, text, vec3, whole

Mesh = Union[FilePath, tuple[ArrayLike, ArrayLike]]


class Material(NamedTuple):
    """In SI units. A mode of w radians a second has the damping ratio (alpha / w + beta * w) / 2."""

    young: float
    poisson: float
    density: float
    alpha: float = 5
    beta: float = 1e-7


class Model:
    """An object with its modes, as `modal build` stores it. It never changes, so threads may share it."""

    def __init__(self, *_: object) -> None:
        raise TypeError("a model comes from modal.build or Model.load")

    @staticmethod
    def load(file: FilePath) -> Model:
        return Model.__new__(Model)._adopt(lib.modal_model_load, path(file))

    def _adopt(self, make: Callable[..., Any], *arguments: Any) -> Model:
        self._handle = Handle(lib.modal_model_free, make, *arguments)
        self._info = filled(c.modal_model_info, lib.modal_model_get_info, self._handle)
        return self

    def save(self, file: FilePath) -> None:
        lib.modal_model_save(self._handle, path(file))

    def __getstate__(self) -> bytes:
        return saved(lib.modal_model_save_memory, self._handle)

    def __setstate__(self, state: bytes) -> None:
        self._adopt(lib.modal_model_load_memory, state, len(state))

    def __repr__(self) -> str:
        return f"<Model of {self.mass:.3g} kg, with {len(self.frequencies)} modes from {self.frequencies[0]:.4g} Hz>"

    @property
    def mass(self) -> float:
        return float(self._info.mass)

    @property
    def frequencies(self) -> Doubles:
        """Hertz, rising, without rigid motions."""
        return view(self._info.frequencies, (self._info.mode_count,), np.float64, self._handle)

    @property
    def damping(self) -> Doubles:
        """Each mode's damping ratio."""
        return view(self._info.damping, (self._info.mode_count,), np.float64, self._handle)

    @property
    def vertices(self) -> Floats:
        """[vertices, 3] at rest, in metres: the mesh's own, and then more where the modes need them."""
        return view(self._info.surface.vertices, (self._info.surface.vertex_count, 3), np.float32, self._handle)

    @property
    def triangles(self) -> NDArray[np.uint32]:
        return view(self._info.surface.triangles, (self._info.surface.triangle_count, 3), np.uint32, self._handle)

    def mode(self, index: int) -> Floats:
        """[vertices, 3]: that mode's displacements, normalised by mass."""
        displacements = np.empty_like(self.vertices)
        lib.modal_model_get_mode(self._handle, range(self._info.mode_count)[index], displacements)
        return displacements

    @interruptible
    def draw(self, modes: int = 6) -> Picture:
        """[height, width, 4]: the lowest modes side by side, each with its frequency."""
        return drawn(lib.modal_model_draw, self._handle, whole(modes, "modes", 1))

    def write_glb(self, file: FilePath, frames: ArrayLike | None = None, fps: float = 30) -> None:
        """As glTF with morph targets. `frames` are a Stepper's `coordinates`, and several are an animation."""
        count = self._info.coordinate_count
        rows = np.empty((0, count)) if frames is None else finite(frames, "frames", ("frames", count), np.float64)
        lib.modal_model_write_glb(self._handle, rows, len(rows), float(fps), path(file))

    @interruptible
    def strike(self, at: ArrayLike, *, impulse: float | None = None, contact_time: float | None = None,
               seconds: float | None = None, sample_rate: float = 48000, listener: ArrayLike | None = None) -> Floats:
        """The sound of a strike at the nearest point of the surface, as pressure in pascals."""
        asked = options(c.modal_strike_options, impulse=impulse, contact_time=contact_time, seconds=seconds,
                        sample_rate=sample_rate, listener=None if listener is None else vec3(listener, "listener"))
        count = ctypes.c_size_t()
        samples = Handle(free, lambda out: lib.modal_model_strike(self._handle, vec3(at, "at"), asked, out,
                                                                  ctypes.byref(count)))
        return copied(samples.address, (count.value,), np.float32)


def mesh_in(mesh: Mesh) -> Any:
    if isinstance(mesh, (str, os.PathLike)):
        return Handle(lib.modal_mesh_free, lib.modal_mesh_read, path(mesh))
    points, faces = mesh
    vertices, triangles = packed(points, "vertices", ("n", 3)), packed(faces, "triangles", ("m", 3), np.uint32)
    return fill(c.modal_mesh(), vertices=vertices, vertex_count=len(vertices), triangles=triangles,
                triangle_count=len(triangles))


@interruptible
def build(mesh: Mesh, material: str | Material = "steel", *,
          fix: ArrayLike | None = None, modes: int | None = None, basis: int | None = None,
          metres_per_unit: float | None = None, thickness: float | None = None, accuracy: float | None = None,
          drop_loose: bool = False, sound: bool = True, threads: int | None = None) -> Model:
    """Finds the modes of an OBJ file, or of (vertices[n, 3], triangles[m, 3]), as `modal build` does.

    `fix` is a box [low, high] to clamp, or several, whose bounds may be infinite. `basis` is the number of shapes for
    large deformation. `drop_loose` leaves out pieces that touch neither the largest nor a clamp.
    """
    boxes = None if fix is None else packed(np.array(fix, ndmin=3), "fix", ("boxes", 2, 3))
    asked = options(c.modal_build_options, clamps=boxes, clamp_count=None if boxes is None else len(boxes),
                    mode_count=modes, basis_size=basis, metres_per_unit=metres_per_unit, thickness=thickness,
                    accuracy=accuracy, drop_loose=drop_loose, threads=threads)
    if isinstance(material, str):
        lib.modal_material_find(text(material), asked.material)
    else:
        asked.material = c.modal_material(*Material(*material))
    model = Model.__new__(Model)._adopt(lib.modal_model_build, mesh_in(mesh), asked)
    if sound:
        lib.modal_model_add_sound(model._handle, options(c.modal_radiation_options, threads=threads))
    return model


def write_wav(file: FilePath, samples: ArrayLike, sample_rate: float = 48000) -> None:
    """As 16-bit PCM, with its peak at -1 dB."""
    values = packed(samples, "samples", ("count",))
    lib.modal_wav_write(values, len(values), float(sample_rate), 0, path(file))
