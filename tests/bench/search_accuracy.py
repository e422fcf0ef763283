"""Prints the table of docs/search.md for `gesture search --joints --mirror`.

    python3 tests/bench/search_accuracy.py DATA_FOLDER

The kicks in CMU's takes are model-labelled, by the rule in `kicks_in`. Those of precog are its authors'.
"""

import csv
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from avatar_accuracy import BIN, FPS, SIDES, leg_length, read_track

KICKERS = ("135_02", "135_04", "135_07", "135_11")
Mark = tuple[str, float]


def run(program: str, *arguments: object) -> list[dict[str, str]]:
    done = subprocess.run([BIN / program, *map(str, arguments)], check=True, capture_output=True, text=True)
    return list(csv.DictReader(io.StringIO(done.stdout)))


def kicks_in(take: Path) -> list[Mark]:
    """When an ankle peaks over 0.6 of a leg up, with the other on the floor."""
    track = read_track(take)
    heights = np.stack([track[side + "Foot"][:, 1] for side in SIDES]) / leg_length(track)
    heights -= np.quantile(heights.min(axis=0), 0.1)
    high, low = heights.max(axis=0), heights.min(axis=0)
    return [(take.name, frame / FPS) for frame in range(1, len(high))
            if high[frame] > 0.6 and low[frame] < 0.15
            and high[frame] == high[max(0, frame - FPS // 2):frame + FPS // 2].max()]


def search(index: Path, take: Path, start: float, end: float, part: str, *flags: object) -> list[dict[str, str]]:
    return run("gesture", "search", index, take, "--start", start, "--end", end, "--joints", part, "--mirror",
               *flags)


def found(marks: list[Mark], hits: list[dict[str, str]]) -> int:
    """How many marks lie within a hit, with one mark to a hit."""
    held = ([mark for mark in marks if mark[0] == Path(hit["file"]).name
             and float(hit["start"]) <= mark[1] <= float(hit["end"])] for hit in hits)
    return len({own[0] for own in held if own})


def cmu_kicks(cmu: Path, index: Path, reaches: tuple[float, ...] = (0.3, 0.5, 0.9)) -> dict[Mark, list[int]]:
    """For each kick as the query, with these seconds to each side, the kicks among 25 results."""
    kicks = [kick for name in KICKERS for kick in kicks_in(cmu / f"{name}.bvh")]
    return {(name, peak): [found(kicks, search(index, cmu / name, peak - reach, peak + reach, "legs", "-k", 25))
                           for reach in reaches] for name, peak in kicks}


def precog_strikes(folder: Path, index: Path, word: str, part: str) -> str:
    rows = [row for row in csv.DictReader((folder / "manifest.csv").read_text().splitlines())
            if word in row["label"]]
    marks = [(row["file"], (float(row["start"]) + float(row["end"])) / 2) for row in rows]
    scores = []
    for row in rows[::4]:
        hits = search(index, folder / row["file"], float(row["start"]), float(row["end"]), part)
        scores.append((found(marks, hits[:25]) / len(hits[:25]), found(marks, hits), len(hits)))
    first, right, count = np.mean(scores, axis=0)
    return (f"precog, {word} by {part}: {len(scores)} queries; {first:.0%} of the first 25 right; "
            f"{right:.0f} of {len(marks)} found among {count:.0f} results")


def main(data: Path) -> None:
    cmu, precog = data / "motion" / "cmu", data / "gestures" / "precog"
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder, "index")
        run("gesture", "index", *sorted(cmu.glob("*.bvh")), "-o", index)
        counts = cmu_kicks(cmu, index)
        for (name, peak), own in counts.items():
            print(f"{name} at {peak:.1f} s finds {own} of {len(counts)} kicks")
        print(f"CMU: {np.mean(list(counts.values())):.1f} on average")
        run("gesture", "index", *sorted(precog.glob("seq*.csv")), "-o", index)
        print(precog_strikes(precog, index, "kick", "legs"))
        print(precog_strikes(precog, index, "punch", "arms"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
