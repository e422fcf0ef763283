"""Many timelines under seeded variations, with a folder for every run."""

from __future__ import annotations

import ctypes
import os
import threading
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from .. import _declarations as c
from .._arrays import FilePath, paths_in
from .._calls import caller, interruptible, is_interrupted
from .._errors import Error
from .._native import Handle, choice, decoded, filled, lib, options, path, text, threads_in
from ..gesture import Model
from ..mocap import Clip
from ._encoders import host_for
from ._runs import Run, Runs
from ._scene import Scene, SceneLike, value_text
from ._shot import finding, stage_take
from ._timeline import Timeline, timeline_in

WRITES = {"vdb": c.SMOKE_WRITE_VDB, "npz": c.SMOKE_WRITE_NPZ, "png": c.SMOKE_WRITE_PNG, "gif": c.SMOKE_WRITE_GIF,
          "exr": c.SMOKE_WRITE_EXR, "camera": c.SMOKE_WRITE_CAMERA, "blender": c.SMOKE_WRITE_BLENDER,
          "flipbook": c.SMOKE_WRITE_FLIPBOOK}


def variation_text(key: str, values: Any) -> str:
    if isinstance(values, str):
        return values
    if isinstance(values, tuple) and len(values) == 2:
        return ":".join(map(value_text, values))
    listed = list(map(value_text, values)) if isinstance(values, (list, range, np.ndarray)) else []
    if not listed or any("," in each for each in listed):
        raise ValueError(f"{key} must vary over a tuple (low, high), or a list of values without commas")
    return ",".join(listed)


def create(folder: FilePath | None, scene: Scene, write: str | Iterable[str], previews: bool, stats: str | None,
           shard: tuple[int, int], **members: Any) -> Handle:
    kinds = {write} if isinstance(write, str) else set(write)
    writes = sum(choice("a kind to write", kind, WRITES) for kind in kinds)
    host = host_for(["a.png"] * bool(kinds & {"png", "flipbook"}) + ["a.gif"] * bool(previews or "gif" in kinds))
    number, count = shard
    if not 1 <= number <= count:
        raise ValueError("shard must be (k, n), with k from 1 to n")
    asked = options(c.smoke_batch_options, writes=writes, callbacks=host, stats=stats, shard_index=number - 1,
                    shard_count=count, **members)
    made = Handle(lib.smoke_batch_free, lib.smoke_batch_create, None if folder is None else path(folder),
                  scene._handle, asked)
    made.borrowed = asked
    return made


def make_runs(made: Handle, vary: Mapping[str, Any] | None) -> Runs:
    """Runs that share nothing never wait for each other, so each gets a thread, as in `smoke batch` a process."""
    for key, values in dict(vary or {}).items():
        lib.smoke_batch_vary(made, text(key), text(variation_text(key, values)))
    plan = filled(c.smoke_batch_info, lib.smoke_batch_plan, made)
    folder, jobs = decoded(plan.folder), max(min(plan.jobs, plan.pending), 1)
    os.makedirs(folder, exist_ok=True)
    pending, stop, heard = iter(range(plan.pending)), caller.stop or threading.Event(), caller.heard
    lock, failures = threading.Lock(), list[Exception]()

    def work(_: int) -> None:
        caller.stop, caller.heard = stop, heard
        while not is_interrupted():
            with lock:
                index = next(pending, None)
            if index is None:
                return
            try:
                lib.smoke_batch_make_run(made, index, threads_in(max(plan.cores // jobs, 1)))
            except (Error, MemoryError) as failure:
                failures.append(failure)

    with ThreadPoolExecutor(jobs, "airbend") as pool:
        list(pool.map(work, range(jobs)))
    lib.smoke_batch_finish(made, None)
    if failed := len(failures) + plan.unreadable:
        first = failures[0] if failures else Error("a timeline could not be read")
        raise type(first)(f"{folder}: {failed} of the runs failed, each with its reason in NAME.log: {first}")
    return Runs(folder)


@interruptible
def batch(folder: FilePath, timelines: Mapping[str, Timeline] | FilePath | Iterable[FilePath] | None = None,
          scene: SceneLike = None, *,
          takes: Mapping[str, Clip | FilePath] | FilePath | Iterable[FilePath] | None = None,
          model: Model | None = None, find: str = "auto", vary: Mapping[str, Any] | None = None,
          samples: int | None = None, seed: int | None = None, write: str | Iterable[str] = "vdb",
          previews: bool = False, stats: str | None = None, shard: tuple[int, int] = (1, 1), force: bool = False,
          threads: int | None = None) -> Runs:
    """Simulates each timeline and each performer's take `samples` times, as `smoke batch` and `airbend batch` do.

    Both are mappings from names, or else files and folders. `vary` maps a scene's key, or "timeline.time",
    ".strength", ".direction", ".x", ".y" or ".z", to a tuple (low, high) to draw from or a list to go through. `write`
    holds any of "vdb", "npz", "exr", "png", "gif", "flipbook", "camera" and "blender". `shard=(k, n)` makes every nth
    run from the kth on.

    The same call again skips finished runs and resumes the others. A run that fails stops no other, and raises at the
    end. The result has all the folder's finished runs.
    """
    own = Scene(scene)
    if takes is None and (timelines is None or model is not None or find != "auto"):
        raise ValueError("a batch needs timelines or takes, and a model and `find` need takes")
    made = create(os.fspath(folder), own, write, previews, stats, shard, samples=samples, seed=seed, force=force,
                  threads=threads)
    if isinstance(timelines, Mapping):
        for name, timeline in timelines.items():
            lib.smoke_batch_add_timeline(made, text(name), timeline_in(timeline))
    elif timelines is not None:
        paths = paths_in(timelines)
        lib.smoke_batch_read_timelines(made, paths, len(paths))
    if isinstance(takes, Mapping):
        for name, take in takes.items():
            staged = Scene(own)
            lib.smoke_batch_add_shot(made, text(name), staged._handle, stage_take(take, staged, finding(model, find)))
    elif takes is not None:
        paths = paths_in(takes)
        lib.airbend_batch_read_takes(made, own._handle, paths, len(paths), finding(model, find),
                                     ctypes.byref(ctypes.c_size_t()))
    return make_runs(made, vary)


@interruptible
def refine(run: Run | FilePath, at: float, folder: FilePath | None = None, *, vary: Mapping[str, Any] | None = None,
           samples: int | None = None, seed: int | None = None, write: str | Iterable[str] = "vdb",
           previews: bool = False, stats: str | None = None, shard: tuple[int, int] = (1, 1), force: bool = False,
           threads: int | None = None) -> Runs:
    """A `batch` of other futures for a finished run, which keep all before `at` seconds. By default they go beside it.
    """
    made = create(folder, Scene(), write, previews, stats, shard, samples=samples, seed=seed, force=force,
                  threads=threads)
    lib.smoke_batch_refine(made, path(run.folder if isinstance(run, Run) else run), float(at))
    return make_runs(made, vary)
