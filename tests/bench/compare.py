"""`make bench`: our benchmarks beside their peers, as CSV of name,value,unit.

Each peers/TOPIC.py has a `compare()` that uses `measure`: `ours("name")` runs one of our benchmarks
and returns its rows, `report` prints a row, and `missing` says that a peer is not installed.
`make bench ONLY=TOPIC` runs one topic. A full run ends with the benchmarks that have no peer.
"""

import importlib
import sys
from pathlib import Path

import measure


def main(only: str) -> None:
    print("name,value,unit", flush=True)
    for path in sorted((Path(__file__).parent / "peers").glob("*.py")):
        # Other files there are scripts for a peer's own interpreter.
        if only in path.stem and "\ndef compare(" in path.read_text():
            importlib.import_module(f"peers.{path.stem}").compare()
    for name in measure.benchmarks_not_run():
        if only in name:
            measure.ours(name)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "")
