"""A timeline or a performer's take, simulated from its first frame to its last."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from .. import _declarations as c
from .._arrays import FilePath, paths_in
from .._calls import interruptible, on_warning
from .._native import Handle, choice, handle_of, lib, options, path, text
from ..gesture import Model
from ..mocap import Clip
from ._encoders import host_for
from ._scene import READING, Scene, SceneLike
from ._simulation import Simulation
from ._timeline import Timeline, timeline_in

FINDS = {"auto": c.AIRBEND_FIND_AUTO, "gestures": c.AIRBEND_FIND_GESTURES, "strikes": c.AIRBEND_FIND_STRIKES,
         "both": c.AIRBEND_FIND_BOTH, "none": c.AIRBEND_FIND_NONE}


def finding(model: Model | None, find: str, timeline: Handle | None = None) -> Any:
    return options(c.airbend_shot_options, model=None if model is None else handle_of(model, Model), read=READING,
                   find=choice("find", find, FINDS), timeline=timeline)


def stage_take(take: Clip | FilePath, scene: Scene, asked: Any) -> Handle:
    """Puts the take into the scene, and gives its timeline."""
    source: list[Any] = ([lib.airbend_shot_from_clip, take._handle, text(take.name or "")] if isinstance(take, Clip)
                         else [lib.airbend_shot_read, path(take)])
    return Handle(lib.smoke_timeline_free, *source, asked, scene._handle)


@interruptible
def shot(take: Clip | FilePath, model: Model | None = None, scene: SceneLike = None, *, find: str = "auto",
         pictures: bool = True, threads: int | None = None) -> Simulation:
    """A performer, and smoke that leaves each limb where and when it strikes, as `airbend shot` makes them."""
    own = Scene(scene)
    return Simulation.__new__(Simulation)._start(own, stage_take(take, own, finding(model, find)), pictures, threads)


def shot_options(outputs: FilePath | Iterable[FilePath], stats: FilePath | None, **members: Any) -> Any:
    names = paths_in(outputs)
    if not names and not stats:
        raise ValueError("there is nothing to write; name an output")
    return options(c.smoke_shot_options, outputs=names, output_count=len(names), stats=stats and path(stats),
                   callbacks=host_for(map(os.fsdecode, names)), **members)


@interruptible
def render(outputs: FilePath | Iterable[FilePath], scene: SceneLike = None, timeline: Timeline | None = None, *,
           take: Clip | FilePath | None = None, model: Model | None = None, find: str = "auto",
           stats: FilePath | None = None, checkpoint: FilePath | None = None, resume: bool = False,
           force: bool = False, threads: int | None = None) -> None:
    """Simulates a shot into files, as `smoke run` does or, with a `take`, `airbend shot`.

    An output is NAME%04d with .vdb, .npz, .exr or .png, which without a number gets the last frame. NAME.gif is a
    movie, NAME.flipbook.png an atlas, NAME.glb the camera, NAME.py a script for Blender and NAME.wav the props' sound.
    With `resume`, it goes on from where the same call stopped.
    """
    asked = shot_options(outputs, stats, checkpoint=checkpoint and path(checkpoint), resume=resume, force=force,
                         threads=threads)
    own, cues = Scene(scene), None if timeline is None else timeline_in(timeline)
    if take is not None:
        cues = stage_take(take, own, finding(model, find, cues))
    elif model is not None or find != "auto":
        raise ValueError("a model and `find` need a take to look for gestures in")
    lib.smoke_scene_check(own._handle, cues, on_warning, None)
    lib.smoke_shot_run(own._handle, cues, asked)


@interruptible
def replay(outputs: FilePath | Iterable[FilePath], frames: FilePath, scene: SceneLike = None, *, force: bool = False,
           threads: int | None = None) -> None:
    """Makes `render`'s outputs from saved frames, such as "coarse%04d.npz", with the scene's detail and look."""
    own = Scene(scene)
    lib.smoke_shot_replay(own._handle, path(frames), shot_options(
        outputs, None, force=force, threads=threads, use_scene_frames="shot.frames" in own,
        use_scene_fps="shot.fps" in own))
