"""A whole frame beside mantaflow's bare step, and detail beside its wavelet turbulence."""

import json
import subprocess
from pathlib import Path

import measure
from peers.solver import mantaflow_step


def wavelet_turbulence_ms() -> float:
    script = Path(__file__).with_name("mantaflow_wavelet.py")
    output = subprocess.check_output(["blender", "-b", "--factory-startup", "--python-exit-code", "1",
                                      "-t", str(measure.THREADS), "--python", script], text=True)
    return json.loads(output.split("RESULT ")[1].splitlines()[0])["ms"]


def compare() -> None:
    frame = measure.ours("smoke_frame")["smoke_frame"]
    gestures = measure.ours("smoke_frame_gestures")["smoke_frame_gestures"]
    detail = measure.ours("smoke_detail_4")["smoke_detail_4"]
    for name in ("smoke_frame_lowest", "smoke_frame_finest", "smoke_upsample_8"):
        measure.ours(name)
    step = mantaflow_step(40)
    if not step:
        return
    measure.report("smoke_frame_mantaflow_step", step["ms"], "ms")
    measure.report("smoke_frame_share", frame / step["ms"], "x")
    measure.report("smoke_frame_gestures_share", gestures / step["ms"], "x")
    turbulence = wavelet_turbulence_ms()
    measure.report("smoke_detail_4_mantaflow", turbulence, "ms")
    measure.report("smoke_detail_4_speedup", turbulence / detail, "x")
