"""What the comparisons under peers/ share."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Optional

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("AIRBEND_BUILD", ROOT / "build"))
BENCH = BUILD / "bin" / "airbend-bench"
THREADS = 2

_rows_by_benchmark: dict[str, dict[str, float]] = {}


def report(name: str, value: float, unit: str) -> None:
    print(f"{name},{value:.6g},{unit}", flush=True)


def missing(peer: str, how_to_get_it: str) -> None:
    print(f"{peer} is not installed, so it was not timed: {how_to_get_it}", file=sys.stderr)


def ours(benchmark: str) -> dict[str, float]:
    """Runs a benchmark once, in a process of its own, and prints and returns its rows."""
    if benchmark not in _rows_by_benchmark:
        output = subprocess.check_output([BENCH, "--threads", str(THREADS), benchmark], text=True)
        lines = output.splitlines()[1:]
        for line in lines:
            print(line, flush=True)
        _rows_by_benchmark[benchmark] = {row[0]: float(row[1])
                                         for row in (line.split(",") for line in lines)}
    return _rows_by_benchmark[benchmark]


def benchmarks_not_run() -> list[str]:
    names = subprocess.check_output([BENCH, "--list"], text=True).split()
    return [name for name in names if name not in _rows_by_benchmark]


def python_with(module: str) -> Optional[str]:
    """An interpreter that has the module: $PEER_PYTHON, the python3 on PATH, or this one."""
    probe = f"import importlib.util, sys; sys.exit(not importlib.util.find_spec({module!r}))"
    for python in filter(None, [os.environ.get("PEER_PYTHON"), "python3", sys.executable]):
        try:
            if subprocess.run([python, "-c", probe]).returncode == 0:
                return python
        except OSError:
            continue
    return None
