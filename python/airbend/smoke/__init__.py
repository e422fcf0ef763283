"""Smoke and fire that answer gestures, as arrays, pictures and files."""

from ._batch import batch, refine
from ._player import Player
from ._runs import Region, Run, Runs
from ._scene import Scene
from ._shot import render, replay, shot
from ._simulation import Simulation
from ._timeline import Cue, read_timeline

__all__ = ["Cue", "Player", "Region", "Run", "Runs", "Scene", "Simulation", "batch", "read_timeline", "refine",
           "render", "replay", "shot"]
