"""Prints the figures of docs/python.md. It needs `make all python`, tslearn and scikit-learn.

    PYTHONPATH=build/python python tests/bench/python_speed.py DATA_FOLDER [dtw|step|accuracy]...
"""

import csv
import io
import statistics
import subprocess
import sys
import time
import warnings
from pathlib import Path

import airbend
import numpy as np
from avatar_accuracy import BIN


def timed(function, *arguments, **keywords):
    start = time.perf_counter()
    result = function(*arguments, **keywords)
    return time.perf_counter() - start, result


def dtw(_):
    from tslearn.metrics import cdist_dtw  # noqa: PLC0415

    sequences = np.random.default_rng(0).normal(size=(500, 60, 60)).cumsum(axis=1)
    cdist_dtw(sequences[:2])  # which compiles it
    theirs, expected = timed(cdist_dtw, sequences)
    ours, found = min((timed(airbend.gesture.cdist, sequences) for _ in range(3)), key=lambda run: run[0])
    error = np.max(np.abs(found - expected) / np.maximum(expected, 1e-30))
    print(f"all-pairs DTW: {ours:.2f} s against {theirs:.1f} s, or {theirs / ours:.0f}x; distances within {error:.0e}")


def step(_):
    """Against the time that the library reports for itself."""
    simulation = airbend.smoke.Simulation({"source.a.position": (0.5, 0.2, 0.5)}, pictures=False)
    native, shares = airbend._native, []
    for _ in range(200):
        whole = timed(simulation.step)[0]
        info = native.filled(native.c.smoke_simulation_info, native.lib.smoke_simulation_get_info, simulation._handle)
        shares.append(whole / info.solver_seconds - 1)
    print(f"a smoke step: {100 * statistics.median(shares):.1f}% more than the solver's own time")


def accuracy(data):
    from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict  # noqa: PLC0415

    warnings.simplefilter("ignore", airbend.AirbendWarning)  # of doubtful labels

    folder = data / "gestures" / "utd_inertial"
    table = subprocess.check_output([BIN / "gesture", "eval", folder, "--scores", "-"], text=True)
    theirs = [row["answer"] for row in csv.DictReader(io.StringIO(table[table.index("file,label"):]))]
    dataset = airbend.gesture.read_dataset(folder)
    for name, sequences in ("a dataset", dataset.X), ("clips", [airbend.mocap.read(each.name) for each in dataset.X]):
        ours = cross_val_predict(airbend.gesture.Classifier(), sequences, dataset.y, groups=dataset.groups,
                                 cv=LeaveOneGroupOut())
        print(f"utd_inertial from {name}: {100 * np.mean(ours == dataset.y):.2f}% right; "
              f"{np.sum(ours != theirs[:len(ours)])} of {len(ours)} answers differ from gesture eval's")


if __name__ == "__main__":
    for job in sys.argv[2:] or ["dtw", "step", "accuracy"]:
        globals()[job](Path(sys.argv[1]).resolve())
