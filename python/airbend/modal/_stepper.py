"""A model's deformation in time, and collisions with its deformed surface."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _declarations as c
from .._arrays import Doubles, Floats, copied, finite, unit_quaternion
from .._calls import interruptible
from .._native import Handle, handle_of, lib, triple, vec3, whole
from ._model import Model

CROSSING = np.dtype([("triangles", np.uint32, 2), ("position", np.float32, 3)])


class SurfacePoints(NamedTuple):
    """Each array has the shape of the points that were asked about."""

    positions: Floats
    normals: Floats
    distances: Floats
    triangles: NDArray[np.uint32]


class Crossings(NamedTuple):
    """Where two surfaces cut each other."""

    positions: Floats
    """[crossings, 3], in the first model's frame."""
    triangles: NDArray[np.uint32]
    """[crossings, 2]: one of each model."""


class Stepper:
    """A model's deformation in time, from rest. Rigid motion is yours to add."""

    def __init__(self, model: Model, gravity: ArrayLike = (0, 0, 0)) -> None:
        self._model = model
        self._handle = Handle(lib.modal_stepper_free, lib.modal_stepper_create, handle_of(model, Model))
        self._handle.borrowed = model._handle
        self._tree: Handle | None = None
        lib.modal_stepper_set_gravity(self._handle, vec3(finite(gravity, "gravity", (3,)), "gravity"))

    def push(self, at: ArrayLike, force: ArrayLike) -> None:
        """Adds newtons for the next step, at the vertex that is nearest to a point when at rest."""
        vertex = lib.modal_model_nearest_vertex(self._model._handle, vec3(finite(at, "at", (3,)), "at"))
        with self._handle:
            lib.modal_stepper_add_force(self._handle, vertex, vec3(finite(force, "force", (3,)), "force"))

    def step(self, seconds: float) -> None:
        with self._handle:
            lib.modal_stepper_step(self._handle, float(seconds))

    def settle(self) -> None:
        """Goes to where it comes to rest under gravity and the forces that were added."""
        with self._handle:
            lib.modal_stepper_settle(self._handle)

    @property
    def coordinates(self) -> Doubles:
        """The few numbers that describe its deformation now."""
        with self._handle:
            count = self._model._info.coordinate_count
            return copied(lib.modal_stepper_coordinates(self._handle), (count,), np.float64)

    @property
    def vertices(self) -> Floats:
        """[vertices, 3]: where the model's are now."""
        positions = np.empty_like(self._model.vertices)
        lib.modal_model_deform(self._model._handle, self.coordinates, positions)
        return positions

    def _deformed_tree(self) -> Handle:
        """Hold the stepper while it is in use."""
        if self._tree is None:
            self._tree = Handle(lib.modal_tree_free, lib.modal_tree_create, self._model._handle)
            self._tree.borrowed = self._model._handle
        lib.modal_tree_deform(self._tree, lib.modal_stepper_coordinates(self._handle))
        return self._tree

    def nearest(self, points: ArrayLike) -> SurfacePoints:
        """The nearest points of the deformed surface to a point [3], or to each of many [..., 3]."""
        shape = np.shape(points)[:-1]
        asked = finite(points, "points", (*shape, 3)).reshape(-1, 3).tolist()
        with self._handle:
            tree = self._deformed_tree()
            found = [lib.modal_tree_nearest(tree, c.airbend_vec3(*point)) for point in asked]
        return SurfacePoints(np.array([triple(each.position) for each in found], np.float32).reshape(*shape, 3),
                             np.array([triple(each.normal) for each in found], np.float32).reshape(*shape, 3),
                             np.array([each.distance for each in found], np.float32).reshape(shape),
                             np.array([each.triangle for each in found], np.uint32).reshape(shape))

    @interruptible
    def collide(self, other: Stepper, position: ArrayLike = (0, 0, 0), orientation: ArrayLike = (0, 0, 0, 1), *,
                most: int = 4096) -> Crossings:
        """Where another deformed model cuts this one, once it is turned and then moved into this one's frame."""
        first, second = sorted([self._handle, handle_of(other, Stepper)], key=id)  # so that two threads can't deadlock
        place = vec3(finite(position, "position", (3,)), "position"), unit_quaternion(orientation, "orientation")
        found = np.empty(whole(most, "most", 1), CROSSING)
        with first, second:
            count = lib.modal_tree_collide(self._deformed_tree(), other._deformed_tree(), *place, found, len(found))
        return Crossings(found["position"][:count].copy(), found["triangles"][:count].copy())
