"""All-pairs DTW, quaternion matching and indexing, beside tslearn's cdist_dtw."""

import json
import math
import subprocess
from pathlib import Path

import measure

SCRIPT = Path(__file__).with_name("dtw_tslearn.py")
# Each of our benchmarks, and the work of tslearn's that it is compared with.
RIVALS = {"dtw_500": "dtw_500", "dtw_kovar_500": "dtw_500", "qdtw_2000": "qdtw_2000"}


def compare() -> None:
    ours = {}
    for name in (*RIVALS, "web_cmu"):
        ours.update(measure.ours(name))
    python = measure.python_with("tslearn")
    if not python:
        measure.missing("tslearn", "install conda-forge's tslearn and set PEER_PYTHON to its python")
        return
    theirs = json.loads(subprocess.check_output([python, SCRIPT, str(measure.THREADS)]))
    if not math.isclose(theirs["mean"], ours["dtw_500_mean"], rel_tol=1e-5):
        raise SystemExit(f"tslearn's mean distance, {theirs['mean']}, differs from ours")
    for task in dict.fromkeys(RIVALS.values()):
        measure.report(f"tslearn_{task}", theirs[task], "ms")
    for name, task in RIVALS.items():
        measure.report(f"{name}_against_tslearn", theirs[task] / ours[name], "x")
    if "web_cmu_index" in ours:
        measure.report("web_cmu_index_against_tslearn",
                       theirs["dtw_500"] / 1e3 / ours["web_cmu_index"], "x")
