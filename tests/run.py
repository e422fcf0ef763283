"""Runs cmocka programs and Python test files side by side, and adds up their results."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

TIME_LIMIT_SECONDS = 600


class Result(NamedTuple):
    path: str
    passed: int
    failed: int
    skipped: int
    seconds: float
    output: str


def count(pattern: str, output: str) -> int:
    return len(re.findall(pattern, output, re.MULTILINE))


def run(path: str) -> Result:
    is_python = path.endswith(".py")
    command = [path]
    if is_python:
        folder, name = os.path.split(path)
        command = [sys.executable, "-m", "unittest", "discover", "-v", "-s", folder, "-p", name]
    start = time.monotonic()
    done = subprocess.run(["timeout", str(TIME_LIMIT_SECONDS), *command], stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = done.stdout.decode(errors="replace")
    if is_python:
        ran = sum(map(int, re.findall(r"^Ran (\d+) test", output, re.MULTILINE)))
        failed = count(r"^(FAIL|ERROR): ", output)
        skipped = count(r"\.\.\. skipped ", output)
    else:
        ran = count(r"^\[ RUN      \]", output)
        skipped = count(r"^\[  SKIPPED \] \w+$", output) // 2  # each is listed again at the end
        failed = count(r"^\[  FAILED  \] \w+$", output) // 2
    if done.returncode != 0 or ran + skipped == 0:
        failed = max(failed, 1)
        output += f"\nexit status {done.returncode}\n"
    passed = max(ran - failed - skipped, 0)
    return Result(path, passed, failed, skipped, time.monotonic() - start, output)


def report(result: Result) -> None:
    verdict = "FAILED" if result.failed else "ok"
    print(f"{verdict:6} {result.path} ({result.passed} passed, {result.seconds:.1f} s)")
    if result.failed:
        print(result.output)
    for reason in sorted(set(re.findall(r"\bskipped[: ].*", result.output))):
        print(f"       {reason}")
    sys.stdout.flush()


def main(paths: list[str]) -> int:
    results = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for result in pool.map(run, paths):
            report(result)
            results.append(result)
    failed = sum(result.failed for result in results)
    print(f"{sum(result.passed for result in results)} passed, {failed} failed, "
          f"{sum(result.skipped for result in results)} skipped")
    return 1 if failed or not results else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
