"""Contact between a deforming model and rigid solids."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import Floats, Vector, finite, packed, unit_quaternion
from .._calls import interruptible
from .._native import Handle, fill, handle_of, lib, options, triple, vec3, whole
from ._model import Mesh, mesh_in
from ._stepper import Stepper


class Solid:
    """A sphere, a capsule or a mesh, in the model's frame. It never changes: `moved` gives another.

    One whose place is NaN touches nothing, so a limb that a tracker has lost can stay in its list.
    """

    def __init__(self, position: ArrayLike, radius: float, *, end: ArrayLike | None = None) -> None:
        """A sphere or, with its other `end`, a capsule."""
        if not finite(radius, "radius", ()) >= 0:
            raise ValueError("radius must be 0 or more")
        start = packed(position, "position", (3,))
        self._field: Handle | None = None
        self._struct = fill(c.modal_solid(), position=start, radius=radius,
                            span=None if end is None else packed(end, "end", (3,)) - start)

    @staticmethod
    @interruptible
    def from_mesh(mesh: Mesh, *, resolution: int = 96) -> Solid:
        """An OBJ file in metres, or (vertices, triangles), with `resolution` samples along its longest side."""
        solid = Solid((0, 0, 0), 0)
        solid._field = Handle(lib.modal_field_free, lib.modal_field_create, mesh_in(mesh),
                              whole(resolution, "resolution", 0))
        solid._struct.field = solid._field.address
        return solid

    def moved(self, position: ArrayLike, orientation: ArrayLike = (0, 0, 0, 1)) -> Solid:
        """The same shape, turned from how it was made, with its centre, first end or origin at a position."""
        solid = Solid.__new__(Solid)
        solid._field = self._field
        solid._struct = fill(c.modal_solid.from_buffer_copy(self._struct), position=position,
                             orientation=unit_quaternion(orientation, "orientation"))
        return solid

    def __reduce__(self) -> Any:
        raise TypeError("this Airbend object cannot be pickled or copied")

    def distance(self, point: ArrayLike) -> float:
        """Negative inside."""
        return float(lib.modal_solid_distance(self._struct, vec3(finite(point, "point", (3,)), "point")))


def struct_of(solid: Solid) -> Any:
    if not isinstance(solid, Solid):
        raise TypeError(f"expected an airbend.modal.Solid, not {type(solid).__name__}")
    return solid._struct


class Touch(NamedTuple):
    """What a tick found."""

    force: Vector
    """On the whole model, as is the torque about its origin."""
    torque: Vector
    point: Vector
    """The deepest contact, which is pushed along `normal` by solid number `solid`."""
    normal: Vector
    depth: float
    solid: int
    contacts: int
    """How many of the surface's points are pushed."""
    hand_force: Vector
    """This and the next three are only from `hold`."""
    hand_torque: Vector
    tool_position: Vector
    tool_orientation: tuple[float, float, float, float]
    sound: Floats | None
    """The tick's samples, in pascals, if there is a listener."""


class Contact:
    """Touches a stepper's model. Each call finds the forces, and steps the model under them by `tick` seconds.

    `stiffness` is in newtons for a metre of depth, and `points` is how many of the surface's are felt. With a
    `listener`'s position, ticks give their sound. The rest tune `hold` for a device, as in <modal/contact.h>.
    """

    @interruptible
    def __init__(self, stepper: Stepper, *, tick: float = 0.001, stiffness: float | None = None,
                 points: int | None = None, listener: ArrayLike | None = None, sample_rate: float = 48000,
                 budget: int | None = None, hold_stiffness: float | None = None,
                 hold_turn_stiffness: float | None = None, hold_damping: float | None = None,
                 max_force: float | None = None, max_torque: float | None = None) -> None:
        self._stepper, model = handle_of(stepper, Stepper), stepper._model._handle
        asked = options(c.modal_contact_options, tick=tick, stiffness=stiffness, point_count=points, budget=budget,
                        hold_stiffness=hold_stiffness, hold_turn_stiffness=hold_turn_stiffness,
                        hold_damping=hold_damping, max_force=max_force, max_torque=max_torque)
        self._handle = Handle(lib.modal_contact_free, lib.modal_contact_create, model, asked)
        self._handle.borrowed = model
        self._tick, self._budget, self._ticks, self._samples_per_tick = asked.tick, asked.budget, 0, tick * sample_rate
        self._sound = None if listener is None else Handle(lib.modal_sound_free, lib.modal_sound_create, model,
                                                           float(sample_rate), vec3(listener, "listener"))

    def _advance(self, find: Any, *solids: Any) -> Touch:
        with self._stepper:  # Its lock serves for the contact and the sound too.
            touch = c.modal_touch.from_address(
                find(self._handle, lib.modal_stepper_coordinates(self._stepper), *solids))
            lib.modal_stepper_add_forces(self._stepper, touch.forces)
            lib.modal_stepper_step(self._stepper, self._tick)
            samples = None
            if self._sound:
                before, self._ticks = round(self._ticks * self._samples_per_tick), self._ticks + 1
                samples = np.empty(round(self._ticks * self._samples_per_tick) - before, np.float32)
                lib.modal_sound_render(self._sound, touch.mode_forces, samples, len(samples))
            turn = touch.tool_orientation
            return Touch(triple(touch.force), triple(touch.torque), triple(touch.point), triple(touch.normal),
                         touch.depth, touch.solid, touch.contact_count, triple(touch.hand_force),
                         triple(touch.hand_torque), triple(touch.tool_position), (*triple(turn), turn.w), samples)

    def push(self, solids: Solid | Iterable[Solid]) -> Touch:
        """One tick against solids that go where they are told."""
        listed = [solids] if isinstance(solids, Solid) else list(solids)
        if len(listed) > self._budget:
            raise ValueError(f"there can be at most {self._budget} solids")
        structs = (c.modal_solid * len(listed))(*map(struct_of, listed))
        return self._advance(lib.modal_contact_push, structs, len(structs))

    def hold(self, tool: Solid) -> Touch:
        """One tick of a tool that a spring ties to the hand. Give it where the hand is; it stays on the surface."""
        return self._advance(lib.modal_contact_hold, struct_of(tool))

    def reset(self) -> None:
        """Forgets earlier ticks, after the model or the hand has jumped."""
        with self._stepper:
            lib.modal_contact_reset(self._handle)
