"""airbend play with its defaults, in real time.

It follows a synthetic performer over loopback, alone and beside a process that keeps a core busy; there
pictures are drawn but not shown. Where the public recordings are there, it then shows a window under Xvfb:
of two people from precog, and of a video in a camera's place.
"""

import csv
import io
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import measure

BIN = measure.BUILD / "bin"
SPINNER = [sys.executable, "-c", "while True: pass"]
DATA = measure.ROOT.parent / "shared" / "data"

Rows = list[dict[str, str]]


def run(folder: Path, *command: object) -> None:
    subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True)


def perform(folder: Path, options: list[str], takes: list[Path]) -> tuple[Rows, Rows]:
    """Each frame's statistics, and the gestures. Each take has a sender of its own."""
    player = subprocess.Popen(
        [BIN / "airbend", "play", *options, "--stats", "stats.csv", "--events", "-", "--force",
         "--threads", str(measure.THREADS)], cwd=folder, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert player.stderr
    if takes:
        address = player.stderr.readline().split("listening on ")[1].split(";")[0]
        for sender in [subprocess.Popen([BIN / "mocap", "send", take, address]) for take in takes]:
            sender.wait()
        player.send_signal(signal.SIGINT)
    events, messages = player.communicate()
    if player.returncode != 0:
        raise RuntimeError(messages)
    return (list(csv.DictReader(io.StringIO((folder / "stats.csv").read_text()))),
            [row for row in csv.DictReader(io.StringIO(events)) if row["confidence"]])


def first_picture_after(frames: Rows, moment: float) -> float:
    """When the first picture was finished that was begun after the moment."""
    return next((float(frame["time"]) for frame in frames
                 if float(frame["time"]) - float(frame["work_ms"]) / 1e3 >= moment), moment)


def report(name: str, frames: Rows, events: Rows) -> None:
    for column in ("work_ms", "interval_ms"):
        cuts = statistics.quantiles((float(frame[column]) for frame in frames), n=100)
        measure.report(f"{name}_{column[:-3]}_median", cuts[49], "ms")
        measure.report(f"{name}_{column[:-3]}_p99", cuts[98], "ms")
    seconds = float(frames[-1]["time"]) - float(frames[0]["time"])
    measure.report(f"{name}_rate", (len(frames) - 1) / seconds, "fps")
    measure.report(f"{name}_quality", statistics.mean(float(frame["quality"]) for frame in frames), "of 1")
    delays = [float(frame["delay_ms"]) for frame in frames if frame["delay_ms"]]
    measure.report(f"{name}_input_to_picture", statistics.median(delays), "ms")
    measure.report(f"{name}_input_to_picture_p99", statistics.quantiles(delays, n=100)[98], "ms")
    measure.report(f"{name}_gestures", len(events), "count")
    delays = [first_picture_after(frames, float(event["time"])) - float(event["peak"]) for event in events]
    if delays:
        measure.report(f"{name}_peak_to_smoke", 1e3 * statistics.median(delays), "ms")


def synthetic(folder: Path) -> None:
    run(folder, BIN / "mocap", *"synth --people 6 -o people".split())
    run(folder, BIN / "gesture", *"train people -o model".split())
    run(folder, BIN / "mocap", *"synth up down left right front back ball --seed 7 -o take.csv".split())
    options = "model --listen 0 -o last.png".split()
    report("live", *perform(folder, options, [folder / "take.csv"]))
    report("live_fire", *perform(folder, [*options, "--fire"], [folder / "take.csv"]))
    with subprocess.Popen(SPINNER) as spinner:
        try:
            report("live_busy", *perform(folder, options, [folder / "take.csv"]))
        finally:
            spinner.kill()


def train_without(folder: Path, data: Path, left_out: list[str]) -> None:
    with open(data / "manifest.csv") as file:
        examples = [row for row in csv.DictReader(file) if row["subject"] not in left_out]
    with open(folder / "others.csv", "w") as file:
        writer = csv.DictWriter(file, list(examples[0]))
        writer.writeheader()
        writer.writerows({**row, "file": data / row["file"]} for row in examples)
    run(folder, BIN / "gesture", *"train others.csv --method norm --force -o real.model".split())


def two_people(folder: Path) -> None:
    data = DATA / "gestures" / "precog"
    train_without(folder, data, ["s01", "s02"])
    takes = [data / "seq1_s01.csv", data / "seq2_s02.csv"]
    report("live_two", *perform(folder, "real.model --listen 0 --save two".split(), takes))


def camera(folder: Path) -> None:
    """Three people's clips in a row, at a webcam's size and rate, to a model of the other six."""
    data, people = DATA / "videos", ["p7", "p8", "p9"]
    train_without(folder, data, people)
    (folder / "clips.txt").write_text("".join(
        f"file '{data}/{label}_{person}.mp4'\n" for person in people
        for label in ("wave_left", "wave_both", "wave_right")))
    run(folder, "ffmpeg", *"-y -f concat -safe 0 -i clips.txt -vf scale=480:480,pad=640:480:80:0 -r 30".split(),
        *"-c:v mjpeg -q:v 4 camera.avi".split())
    report("live_camera", *perform(folder, "real.model --camera camera.avi --set shot.tail=0".split(), []))


def in_a_window(folder: Path) -> None:
    if not DATA.is_dir() or not shutil.which("Xvfb"):
        measure.missing("Xvfb, or the public data,", "see docs/evaluation.md")
        return
    with subprocess.Popen("Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24".split(),
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
            two_people(folder)
            try:
                camera(folder)
            except subprocess.CalledProcessError:
                measure.missing("The pose tracker", "make deps pose")
        finally:
            server.terminate()


def compare() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        synthetic(Path(scratch))
        in_a_window(Path(scratch))
