"""New motion from examples: by weights, by what it should do, or end to end."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import _declarations as c
from .._arrays import FilePath, Floats, Picture, drawn, finite, names_out, packed, view
from .._calls import interruptible
from .._native import Handle, choice, decoded, filled, lib, options, path, saved
from ._clip import Clip, clip_from
from ._read import Clips, clips_in


class Registration:
    """Examples of one action, aligned in time for any number of blends. Results have the first one's skeleton.

    `tolerance` is how unlike they may be, in leg lengths. With `drop_unlike`, one that is more so is left out with a
    warning. With `from_origin`, blends start at the origin.
    """

    @interruptible
    def __init__(self, clips: Clips, *, tolerance: float | None = None, drop_unlike: bool = False,
                 from_origin: bool = False) -> None:
        asked = options(c.mocap_blend_options, tolerance=tolerance, drop_unlike=drop_unlike, from_origin=from_origin)
        self._handle = Handle(lib.mocap_registration_free, lib.airbend_clips_register, clips_in(clips), asked)

    @property
    def names(self) -> list[str]:
        """The examples, in the order of their weights."""
        return names_of(self._handle)

    @interruptible
    def blend(self, weights: ArrayLike | None = None) -> Clip:
        """By a weight for each example, or equal ones. Several rows of weights change the blend from start to end."""
        count = len(self.names)
        keys = packed(np.atleast_2d(np.ones(count) if weights is None else weights), "weights", ("keys", count))
        return clip_from(lib.mocap_registration_blend, self._handle, keys, len(keys))


def names_of(registration: Any) -> list[str]:
    info = filled(c.mocap_registration_info, lib.mocap_registration_get_info, registration)
    return list(names_out(info.names, info.example_count))


def blend(clips: Clips, weights: ArrayLike | None = None, *, tolerance: float | None = None,
          from_origin: bool = False) -> Clip:
    """One blend of a `Registration`."""
    return Registration(clips, tolerance=tolerance, from_origin=from_origin).blend(weights)


@interruptible
def join(clips: Clips, *, transition: float | None = None, from_origin: bool = False) -> Clip:
    """The clips one after another. Each goes on from where the last one is, through `transition` seconds."""
    asked = options(c.mocap_blend_options, transition=transition, from_origin=from_origin)
    return clip_from(lib.airbend_clips_join, clips_in(clips), asked)


class Blend(NamedTuple):
    clip: Clip
    reached: Floats
    """What it does, for each of the space's labels."""
    weights: Floats
    """For each of the space's names."""


class BlendSpace:
    """Blends that are asked for by what they do. It never changes, so threads may share it.

    The parameters are those of `airbend blend`, in the clips' unit: "travel", "speed", "duration", "height",
    "com-height" and "turn", and for one `joint` "peak-height", "peak-speed", "reach" and "room-reach". A reach has
    three values. `samples` blends are measured at the start.
    """

    @interruptible
    def __init__(self, clips: Clips | Registration, parameters: str | Sequence[str], *, joint: str | None = None,
                 samples: int | None = None, seed: int | None = None, threads: int | None = None) -> None:
        names = itertools.takewhile(bool, map(lib.mocap_parameter_name, itertools.count()))
        known = {decoded(name): kind for kind, name in enumerate(names)}
        words = [parameters] if isinstance(parameters, str) else parameters
        kinds = np.array([choice("a parameter", word, known) for word in words], np.int32)
        registration = (clips if isinstance(clips, Registration) else Registration(clips))._handle
        asked = options(c.mocap_blend_space_options, parameters=kinds, parameter_count=len(kinds), reach_joint=joint,
                        samples=samples, seed=seed, threads=threads)
        self._adopt(lib.mocap_blend_space_create, registration, asked)._handle.borrowed = registration

    def _adopt(self, make: Callable[..., Any], *arguments: Any) -> BlendSpace:
        self._handle = Handle(lib.mocap_blend_space_free, make, *arguments)
        self._info = filled(c.mocap_blend_space_info, lib.mocap_blend_space_get_info, self._handle)
        return self

    @staticmethod
    def load(file: FilePath) -> BlendSpace:
        asked = options(c.mocap_blend_space_options)
        return BlendSpace.__new__(BlendSpace)._adopt(lib.mocap_blend_space_load, path(file), asked)

    def save(self, file: FilePath) -> None:
        lib.mocap_blend_space_save(self._handle, path(file))

    def __getstate__(self) -> bytes:
        return saved(lib.mocap_blend_space_save_memory, self._handle)

    def __setstate__(self, state: bytes) -> None:
        self._adopt(lib.mocap_blend_space_load_memory, state, len(state), options(c.mocap_blend_space_options))

    def __repr__(self) -> str:
        ranges = (f"{label} {low:.4g} to {high:.4g}" for label, low, high in zip(self.labels, self.low, self.high))
        return f"<BlendSpace of {len(self.names)} examples, with {', '.join(ranges)}>"

    @property
    def names(self) -> list[str]:
        """The examples."""
        return names_of(self._info.registration)

    @property
    def labels(self) -> list[str]:
        """The values of a target, such as "travel" and "reach_x"."""
        return list(names_out(self._info.labels, self._info.dimensions))

    @property
    def low(self) -> Floats:
        """For each label, the least among the examples."""
        return view(self._info.low, (self._info.dimensions,), np.float32, self._handle)

    @property
    def high(self) -> Floats:
        return view(self._info.high, (self._info.dimensions,), np.float32, self._handle)

    @property
    def samples(self) -> Floats:
        """[samples, labels]: what the examples do, and then the blends that were measured."""
        return view(self._info.samples, (self._info.sample_count, self._info.dimensions), np.float32, self._handle)

    @interruptible
    def request(self, target: ArrayLike) -> Blend:
        """The blend that comes nearest to a value for each label. It warns if that is out of range."""
        wanted = finite(np.atleast_1d(target), f"a target of {', '.join(self.labels)}", (self._info.dimensions,))
        reached, weights = np.empty_like(wanted), np.empty(len(self.names), np.float32)
        return Blend(clip_from(lib.mocap_blend_space_request, self._handle, wanted, reached, weights), reached, weights)

    def draw(self) -> Picture:
        """[height, width, 4]: a plot of what it can reach."""
        return drawn(lib.mocap_blend_space_plot, self._handle, None, None)
