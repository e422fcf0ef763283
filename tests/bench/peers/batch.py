"""A batch of small runs on two cores, beside two single-threaded processes that make half each."""

import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import measure

EXAMPLE = measure.ROOT / "examples" / "steering"
RUNS, REPEATS = 32, 7


def seconds_for(commands: list[list[str]], folder: Path) -> float:
    """Runs `smoke batch` with each of those options, all at once."""
    shared = [measure.BUILD / "bin" / "smoke", "batch", EXAMPLE / "moves.csv", "--scene", EXAMPLE / "room.ini",
              "--samples", str(RUNS), "--write", "none", "-o", folder]
    start = time.perf_counter()
    processes = [subprocess.Popen([*shared, *options], stderr=subprocess.DEVNULL) for options in commands]
    if any([process.wait() for process in processes]):
        raise RuntimeError("smoke batch failed")
    seconds = time.perf_counter() - start
    shutil.rmtree(folder)
    return seconds


def compare() -> None:
    ways = {"batch_small_runs": [["--threads", "2"]],
            "batch_small_runs_two_processes": [["--threads", "1", "--shard", f"{k}/2"] for k in (1, 2)]}
    with tempfile.TemporaryDirectory() as scratch:
        rounds = [[seconds_for(way, Path(scratch) / "out") for way in ways.values()] for _ in range(REPEATS)]
    together, apart = map(statistics.median, zip(*rounds))
    for name, seconds in zip(ways, (together, apart)):
        measure.report(name, RUNS / seconds, "runs/s")
    measure.report("batch_small_runs_speedup", apart / together, "x")
    measure.ours("batch_query_1000")
