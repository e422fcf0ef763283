"""Runs the fuzz targets. Usage: run.py FUZZER PROGRAMS_FOLDER SECONDS [TEXT]

With 0 seconds, each gets a fixed number of seeded mutations. Otherwise it carries on from the corpus
beside the fuzzer, where inputs that fail are left too. TEXT picks targets by name.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import seeds

QUICK_RUNS = 1500
# A mesh just within its limit takes half a minute to sample in this build.
LIMITS = ["-timeout=90", "-rss_limit_mb=3000", "-malloc_limit_mb=2200"]


def fuzz(fuzzer: Path, target: str, inputs: list[bytes], neighbours: Path, seconds: int) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(neighbours, Path(scratch, "work"))
        corpus = fuzzer.parent / "corpus" / target if seconds else Path(scratch, "corpus")
        corpus.mkdir(parents=True, exist_ok=True)
        for number, data in enumerate(inputs):
            (corpus / f"seed{number}").write_bytes(data)
        length = [f"-max_total_time={seconds}"] if seconds else [f"-runs={QUICK_RUNS}", "-seed=1"]
        done = subprocess.run(
            [fuzzer, f"--target={target}", *LIMITS, *length, f"-artifact_prefix={fuzzer.parent}/{target}-",
             corpus], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True,
            errors="replace")
    lines = done.stderr.splitlines()
    if done.returncode == 0:
        print(f"ok     {target}: {lines[-1]}", flush=True)
    else:
        print(f"FAILED {target}", *(line for line in lines if "exec/s" not in line), sep="\n", flush=True)
    return done.returncode == 0


def main(fuzzer: Path, programs: Path, seconds: int, only: str) -> int:
    targets = subprocess.check_output([fuzzer, "--list"], text=True).split()
    with tempfile.TemporaryDirectory() as neighbours, ThreadPoolExecutor(os.cpu_count()) as pool:
        inputs = seeds.make(programs, Path(neighbours))
        for name in seeds.SLOW if seconds else []:
            inputs[name] += seeds.SLOW[name]
        results = list(pool.map(lambda name: fuzz(fuzzer, name, inputs[name], Path(neighbours), seconds),
                                [name for name in targets if only in name]))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), int(sys.argv[3]),
                  "".join(sys.argv[4:])))
