"""`mocap info` beside assimp, on a synthetic 100 MB BVH with a CMU take's shape and digits."""

import ctypes
import ctypes.util
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import measure

JOINTS = 31
DISTINCT_ROWS = 500
FILE_BYTES = 100_000_000


def write_bvh(path: Path) -> None:
    seeded = random.Random(1)
    rows = "".join(" ".join(f"{seeded.gauss(0, 25):.4f}" for _ in range(3 + 3 * JOINTS)) + "\n"
                   for _ in range(DISTINCT_ROWS))
    repeats = FILE_BYTES // len(rows) + 1
    turns = "Zrotation Yrotation Xrotation"
    with open(path, "w") as file:
        file.write("HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n")
        file.write(f"CHANNELS 6 Xposition Yposition Zposition {turns}\n")
        for joint in range(1, JOINTS):
            file.write(f"JOINT Joint{joint}\n{{\nOFFSET 0 2 0\nCHANNELS 3 {turns}\n")
        file.write("End Site\n{\nOFFSET 0 2 0\n}\n" + "}\n" * JOINTS)
        file.write(f"MOTION\nFrames: {repeats * DISTINCT_ROWS}\nFrame Time: .0083333\n")
        for _ in range(repeats):
            file.write(rows)


def run_ours(path: Path) -> tuple[float, int]:
    """The whole process's seconds and peak bytes."""
    start = time.perf_counter()
    command = [measure.BUILD / "bin" / "mocap", "info", path, "--threads", str(measure.THREADS)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise RuntimeError("mocap info failed")
    return time.perf_counter() - start, usage.ru_maxrss * 1024


def time_assimp(library: str, path: Path) -> float:
    """The import call alone, with no post-processing."""
    assimp = ctypes.CDLL(library)
    assimp.aiImportFile.restype = ctypes.c_void_p
    start = time.perf_counter()
    scene = assimp.aiImportFile(bytes(path), 0)
    seconds = time.perf_counter() - start
    if not scene:
        raise RuntimeError("assimp refused the file")
    assimp.aiReleaseImport(ctypes.c_void_p(scene))
    return seconds


def compare() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.bvh"
        write_bvh(path)
        runs = [run_ours(path) for _ in range(5)]
        ours = statistics.median(seconds for seconds, _ in runs)
        measure.report("bvh_info_100mb", ours * 1000, "ms")
        measure.report("bvh_info_100mb_memory", runs[0][1] / path.stat().st_size, "x file size")
        library = ctypes.util.find_library("assimp")
        if not library:
            measure.missing("assimp", "apt-get install libassimp-dev")
            return
        theirs = time_assimp(library, path)
        measure.report("bvh_assimp_100mb", theirs * 1000, "ms")
        measure.report("bvh_speedup", theirs / ours, "x")
