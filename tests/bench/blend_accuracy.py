"""Asks `airbend blend` for values across its examples' range, and measures the written BVH.

    python3 tests/bench/blend_accuracy.py CMU_FOLDER
"""

import csv
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from avatar_accuracy import BIN, FPS, length, read_track

NAMES = {"hips": "Hips", "left_hip": "LeftUpLeg", "right_hip": "RightUpLeg",
         "right_wrist": "RightHand", "left_wrist": "LeftHand", "left_foot": "LeftToeBase",
         "right_foot": "RightToeBase", "left_ankle": "LeftFoot", "right_ankle": "RightFoot",
         "left_knee": "LeftLeg"}
# The full method, then its samples without corrections, then the examples alone.
METHODS = {"default": [], "uncorrected": ["--corrections", "0"],
           "unsampled": ["--corrections", "0", "--samples", "0"]}
REQUESTS = 20
WAIST = 20  # in CMU's unit

Track = dict[str, np.ndarray]


def read_body(path: Path) -> Track:
    """A synthetic or a CMU take, by role."""
    track = read_track(path)
    return {role: track.get(role, track.get(name)) for role, name in NAMES.items()}


def measure(kind: str, body: Track, wrist: str = "right_wrist") -> np.ndarray:
    hips = body["hips"]
    if kind == "travel":
        return np.array([length((hips[-1] - hips[0])[::2])])
    if kind == "height":
        return np.array([hips[:, 1].max()])
    if kind == "turn":
        across = body["left_hip"] - body["right_hip"]
        yaw = np.unwrap(np.arctan2(across[:, 0], across[:, 2]))
        return np.degrees([yaw[-1] - yaw[0]])
    if kind == "peak-height":
        return np.array([body[wrist][:, 1].max()])
    if kind == "peak-speed":
        return np.array([length(body[wrist][2:] - body[wrist][:-2]).max() * FPS / 2])
    if kind == "duration":
        return np.array([(len(hips) - 1) / FPS])
    if kind == "speed":
        return measure("travel", body) / measure("duration", body)
    held = hips * [1, 0, 1] + hips[0] * [0, 1, 0]
    at = body[wrist][length(body[wrist] - held).argmax()] - hips[0] * [1, 0, 1]
    left = (body["left_hip"][0] - body["right_hip"][0]) * [1, 0, 1]
    left /= length(left)
    return np.array([at @ left, at[1], at @ np.cross(left, [0, 1, 0])])


def sliding(body: Track) -> float:
    """The mean step along the floor of the stillest ankle or toe, per frame, in leg lengths."""
    leg = length(body["left_hip"][0] - body["left_knee"][0]) * 2
    feet = np.stack([at for role, at in body.items() if role.endswith(("foot", "ankle"))])
    grounded = (feet[..., 1] - np.quantile(feet[..., 1], 0.1, axis=1, keepdims=True)).min(axis=0)
    steps = length(np.diff(feet[..., ::2], axis=1)).min(axis=0)
    return steps[grounded[1:] < 0.05 * leg].mean() / leg


def sharpest(body: Track) -> float:
    """The largest change of any joint's step from one frame to the next."""
    return length(np.diff(np.stack(list(body.values())), 2, axis=1)).max()


def blend(*arguments: object) -> list[dict[str, str]]:
    done = subprocess.run([BIN / "airbend", "blend", *map(str, arguments)], check=True,
                          capture_output=True, text=True)
    return list(csv.DictReader(io.StringIO(done.stdout)))


def targets_within(values: np.ndarray, count: int) -> np.ndarray:
    """Evenly across one parameter's range; for a position, random mixes of the examples'."""
    if values.shape[1] == 1:
        return np.linspace(values.min(axis=0), values.max(axis=0), count + 2)[1:-1]
    return np.random.default_rng(1).dirichlet(np.full(len(values), 0.3), count) @ values


def trial(kind: str, clips: list[Path], count: int, flags: list[str]) -> tuple[np.ndarray, list[Track]]:
    """Each request's error, in degrees for turn and else in percent of the range, and its blend."""
    values = np.array([measure(kind, read_body(clip)) for clip in clips])
    unit = 1 if kind == "turn" else length(np.ptp(values, axis=0)) / 100
    errors, bodies = [], []
    with tempfile.TemporaryDirectory() as folder:
        space, made = Path(folder, "space"), Path(folder, "made.bvh")
        blend(*clips, "--param", kind, "--save", space, *flags)
        for target in targets_within(values, count):
            blend("--load", space, "--target", ",".join(map(str, target)), "-o", made,
                  *(flags[:2] if "--corrections" in flags else []))
            bodies.append(read_body(made))
            errors.append(length(measure(kind, bodies[-1]) - target) / unit)
    return np.array(errors), bodies


def cut_reaches(cmu: Path, folder: Path) -> list[Path]:
    """1.4 s from just before each time that the right wrist rises past the waist."""
    clips = []
    for take in (cmu / f"14_0{number}.bvh" for number in (7, 8, 9)):
        height = read_body(take)["right_wrist"][:, 1]
        for frame in np.nonzero((height[:-1] < WAIST) & (height[1:] >= WAIST))[0]:
            start = max(frame / FPS - 0.3, 0.1)
            clips.append(folder / f"{take.stem}_{frame}.bvh")
            subprocess.run([BIN / "mocap", "convert", take, clips[-1], "--start", str(start),
                            "--end", str(start + 1.4)], check=True)
    return clips


def jumps(cmu: Path) -> list[Path]:
    return [cmu / f"16_{number:02}.bvh" for number in (5, 6, 7, 9, 10)]


def turns(cmu: Path) -> list[Path]:
    return [cmu / f"16_{number}.bvh" for number in (11, 12, 13, 14, 17, 18, 19, 20)]


def report(kind: str, clips: list[Path], *flags: str) -> None:
    examples = [read_body(clip) for clip in clips]
    print(f"{kind}, {len(clips)} examples".ljust(24) + "mean_error  worst_error  sliding  sharpest")
    print(f"  {'examples':45}{np.mean([sliding(body) for body in examples]):9.5f}"
          f"{max(map(sharpest, examples)):10.3f}")
    for name, method in METHODS.items():
        errors, bodies = trial(kind, clips, REQUESTS, [*method, *flags])
        print(f"  {name:22}{errors.mean():10.2f}{errors.max():13.2f}"
              f"{np.mean([sliding(body) for body in bodies]):9.5f}{max(map(sharpest, bodies)):10.3f}")


def main(cmu: Path) -> None:
    report("travel", jumps(cmu))
    report("height", jumps(cmu))
    report("turn", turns(cmu))
    report("duration", jumps(cmu))
    report("speed", [cmu / f"16_{number}.bvh" for number in (15, 21, 31, 47, 58)])
    with tempfile.TemporaryDirectory() as folder:
        reaches = cut_reaches(cmu, Path(folder))
        for kind in ("reach", "peak-height", "peak-speed"):
            report(kind, reaches, "--tolerance", "0.5", "--joint", "right_wrist")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
