"""airbend play in the default scene, following a synthetic performer over loopback in real time.

It runs once alone and once beside a process that keeps a core busy. Pictures are drawn but not shown.
"""

import csv
import io
import signal
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import measure

BIN = measure.BUILD / "bin"
SPINNER = [sys.executable, "-c", "while True: pass"]

Rows = list[dict[str, str]]


def perform(folder: Path) -> tuple[Rows, Rows]:
    """Each frame's statistics, and the gestures."""
    player = subprocess.Popen(
        [BIN / "airbend", "play", "model", "--listen", "0", "-o", "last.png", "--stats", "stats.csv",
         "--events", "-", "--threads", str(measure.THREADS)], cwd=folder, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    address = player.stderr.readline().split("listening on ")[1].split(";")[0]
    subprocess.run([BIN / "mocap", "send", "take.csv", address], cwd=folder, check=True)
    player.send_signal(signal.SIGINT)
    events = player.communicate()[0]
    return (list(csv.DictReader(io.StringIO((folder / "stats.csv").read_text()))),
            [row for row in csv.DictReader(io.StringIO(events)) if row["confidence"]])


def first_smoke_after(frames: Rows, moment: float) -> float:
    """When the first picture was finished that has more smoke than the one before."""
    return next(float(frame["time"]) for before, frame in zip(frames, frames[1:])
                if float(frame["time"]) > moment and float(frame["mass"]) > 1.001 * float(before["mass"]))


def report(name: str, frames: Rows, events: Rows) -> None:
    for column in ("work_ms", "interval_ms"):
        cuts = statistics.quantiles((float(frame[column]) for frame in frames), n=100)
        measure.report(f"{name}_{column[:-3]}_median", cuts[49], "ms")
        measure.report(f"{name}_{column[:-3]}_p99", cuts[98], "ms")
    measure.report(f"{name}_rate", len(frames) / float(frames[-1]["time"]), "fps")
    measure.report(f"{name}_quality", statistics.mean(float(frame["quality"]) for frame in frames), "of 1")
    delays = [first_smoke_after(frames, float(event["time"])) - float(event["end"]) for event in events]
    measure.report(f"{name}_end_to_smoke", 1e3 * statistics.median(delays), "ms")


def compare() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for program, *arguments in (
                "mocap synth --people 6 -o people".split(), "gesture train people -o model".split(),
                "mocap synth up down left right front back ball --seed 7 -o take.csv".split()):
            subprocess.run([BIN / program, *arguments], cwd=scratch, check=True, capture_output=True)
        report("live", *perform(Path(scratch)))
        with subprocess.Popen(SPINNER) as spinner:
            try:
                report("live_busy", *perform(Path(scratch)))
            finally:
                spinner.kill()
