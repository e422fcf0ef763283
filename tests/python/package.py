"""The staged package, and synthetic performers to try it on."""

import functools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from harness import BUILD  # noqa: E402

STAGED = BUILD / "python"
sys.path.insert(0, str(STAGED))
import airbend  # noqa: E402

MOVES = ["up", "left", "shoot"]
IS_WORKING = "any(each.name == 'airbend' for each in threading.enumerate())"


@functools.cache
def cut_clips(people=3, imu=False):
    """Clips, their labels and their performers."""
    found = []
    for person in range(people):
        take, spans = airbend.mocap.synthesize(MOVES, seed=person, repeats=2, imu=imu)
        found += [(take.trim(start, end), label, person) for label, start, end in spans]
    return [list(column) for column in zip(*found, strict=True)]


@functools.cache
def builtin_model():
    return airbend.gesture.Model.builtin()


def raises_for_each(test, *calls):
    for number, call in enumerate(calls):
        with test.subTest(call=number):
            test.assertRaises((TypeError, ValueError), call)


def in_threads(work, count=6):
    with ThreadPoolExecutor(3) as pool:
        return list(pool.map(work, range(count)))


def run_until_ctrl_c(script, ready, folder=None):
    """Interrupts the script once its `ready` is true, and gives what it prints after all its threads have ended."""
    whole = f"""
import glob, os, signal, threading, time, numpy, airbend
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt():
    while not ({ready}): time.sleep(0.01)
    time.sleep(0.05)
    os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=interrupt, daemon=True).start()
try:
    {script}
except KeyboardInterrupt:
    for each in threading.enumerate()[1:]: each.join()
    print("stopped")
"""
    return run_script(whole, folder)


def run_script(script, folder=None):
    done = subprocess.run([sys.executable, "-c", script], env={**os.environ, "PYTHONPATH": STAGED}, text=True,
                          capture_output=True, check=False, cwd=folder, timeout=100)
    return done.stdout + done.stderr
