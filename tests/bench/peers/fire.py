"""A whole frame of fire beside mantaflow's bare fire step."""

import json
import shutil
import subprocess
from pathlib import Path

import measure

PEER_STEPS = 48


def compare() -> None:
    frame = measure.ours("fire_frame")["fire_frame"]
    blender = shutil.which("blender")
    if not blender:
        measure.missing("mantaflow", "apt-get install blender")
        return
    output = subprocess.check_output(
        [blender, "--background", "--factory-startup", "--threads", str(measure.THREADS),
         "--python-exit-code", "1", "--python", Path(__file__).with_name("mantaflow_flames.py"),
         "--", str(PEER_STEPS)], text=True)
    step = json.loads(output.split("RESULT ")[1].splitlines()[0])["ms"]
    measure.report("fire_frame_mantaflow_step", step, "ms")
    measure.report("fire_frame_share", frame / step, "x")
