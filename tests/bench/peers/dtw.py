"""All-pairs DTW and quaternion matching, beside tslearn and dtaidistance."""

import json
import math
import subprocess
from pathlib import Path
from typing import Optional

import measure

SCRIPT = Path(__file__).with_name("dtw_peers.py")


def time_peer(peer: str) -> Optional[dict[str, float]]:
    python = measure.python_with(peer)
    if not python:
        measure.missing(peer, f"install conda-forge's {peer}, and set PEER_PYTHON to its python")
        return None
    return json.loads(subprocess.check_output([python, SCRIPT, peer, str(measure.THREADS)]))


def compare() -> None:
    ours = {}
    for name in ("dtw_500", "dtw_kovar_500", "qdtw_2000"):
        ours.update(measure.ours(name))
    for peer in ("tslearn", "dtaidistance"):
        theirs = time_peer(peer)
        if not theirs:
            continue
        if not math.isclose(theirs["mean"], ours["dtw_500_mean"], rel_tol=1e-4):
            raise SystemExit(f"{peer}'s mean distance, {theirs['mean']}, differs from ours")
        for task, names in (("dtw_500", ["dtw_500", "dtw_kovar_500"]), ("qdtw_2000", ["qdtw_2000"])):
            if task in theirs:
                measure.report(f"{peer}_{task}", theirs[task], "ms")
                for name in names:
                    measure.report(f"{name}_against_{peer}", theirs[task] / ours[name], "x")
