"""The staged package, and synthetic performers to try it on."""

import functools
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from harness import BUILD  # noqa: E402

STAGED = BUILD / "python"
sys.path.insert(0, str(STAGED))
import airbend  # noqa: E402

MOVES = ["up", "left", "shoot"]


@functools.cache
def cut_clips(people=3, imu=False):
    """Clips, their labels and their performers."""
    found = []
    for person in range(people):
        take, spans = airbend.mocap.synthesize(MOVES, seed=person, repeats=2, imu=imu)
        found += [(take.trim(start, end), label, person) for label, start, end in spans]
    return [list(column) for column in zip(*found, strict=True)]
