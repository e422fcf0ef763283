"""`train_tslearn.py FOLDER THREADS` prints the seconds that cdist_dtw takes on a set's clips."""

import csv
import sys
import time
from pathlib import Path

import numpy as np
from tslearn.metrics import cdist_dtw
from tslearn.utils import to_time_series_dataset


def seconds_for(clips: np.ndarray, jobs: int) -> float:
    start = time.perf_counter()
    cdist_dtw(clips, n_jobs=jobs)
    return time.perf_counter() - start


def main(folder: Path, threads: int) -> None:
    with open(folder / "manifest.csv", newline="") as manifest:
        files = [folder / row["file"] for row in csv.DictReader(manifest)]
    clips = to_time_series_dataset([np.loadtxt(file, delimiter=",", skiprows=1)[:, 1:] for file in files])
    seconds_for(clips[:4], 1)  # it compiles itself on first use
    # Its threads can cost more than they gain, so it gets whichever count is faster.
    jobs = min({1, threads}, key=lambda jobs: seconds_for(clips[:60], jobs))
    print(seconds_for(clips, jobs))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
