"""All of training on utd_skeleton, beside the time that tslearn takes for its distances alone."""

import subprocess
from pathlib import Path

import measure

SCRIPT = Path(__file__).with_name("train_tslearn.py")
DATA = measure.ROOT.parent / "shared" / "data" / "gestures" / "utd_skeleton"


def compare() -> None:
    ours = measure.ours("train_utd")
    if not ours:
        return
    python = measure.python_with("tslearn")
    if not python:
        measure.missing("tslearn", "install conda-forge's tslearn and set PEER_PYTHON to its python")
        return
    theirs = float(subprocess.check_output([python, SCRIPT, DATA, str(measure.THREADS)]))
    measure.report("tslearn_utd_distances", theirs, "s")
    measure.report("train_utd_against_tslearn", theirs / ours["train_utd"], "x")
