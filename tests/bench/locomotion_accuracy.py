"""Measures loops, joins and followed paths on the written files, for docs/locomotion.md.

    python3 tests/bench/locomotion_accuracy.py CMU_FOLDER loops|joins|paths [FOLDER_FOR_PLOTS]

Lengths are scaled to a leg of 85 cm.
"""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from avatar_accuracy import BIN, length, read_track
from blend_accuracy import Track, read_body, sliding

LEG = 0.85


def leg_of(body: Track) -> float:
    return float(length(body["left_hip"][0] - body["left_knee"][0])
                 + length(body["left_knee"][0] - body["left_ankle"][0]))


def in_metres(path: Path) -> Track:
    body = read_body(path)
    return {role: at * LEG / leg_of(body) for role, at in body.items()}


def run(program: str, *arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([BIN / program, *map(str, arguments)], capture_output=True, text=True, check=False)


def seams(path: Path) -> tuple[float, float]:
    """A loop's seam in pose and in velocity, as parts of its mean change from one frame to the next.

    The next cycle is moved along the floor to where this one ends, and is not turned.
    """
    joints = np.stack(list(read_track(path).values()), axis=1)
    onward = (joints[-1, 0] - joints[0, 0]) * [1, 0, 1]
    steps = np.diff(joints, axis=0)
    own_steps = length(steps - onward / len(steps)).max(axis=1).mean()
    return (length(joints[0] + onward - joints[-1]).max() / own_steps,
            length(steps[0] - steps[-1]).max() / length(np.diff(steps, axis=0)).max(axis=1).mean())


def described(cmu: Path, *kinds: str, subject: str = "") -> list[Path]:
    return [cmu / row["file"] for row in csv.DictReader((cmu / "index.csv").read_text().splitlines())
            if row["file"].startswith(subject) and row["description"].lower().split(",")[0] in kinds]


def report_loops(cmu: Path, folder: Path) -> None:
    made = folder / "loop.bvh"
    for kinds in (("walk",), ("run", "run/jog")):
        rows = []
        for take in described(cmu, *kinds):
            if run("mocap", "convert", take, made, "--loop", "--force").returncode:
                print(f"{take.name} holds no cycle")
                continue
            slides = sliding(read_body(made)), sliding(read_body(take))
            run("mocap", "convert", take, made, "--loop", "--in-place", "--force")
            rows.append([*seams(made), *slides])
        worst, mean = np.max(rows, axis=0), np.mean(rows, axis=0)
        print(f"{len(rows)} {kinds[0]}s: worst seam {worst[0]:.3f} in pose and {worst[1]:.2f} in velocity; "
              f"sliding {mean[2] / mean[3]:.2f} of the takes'")


def hardest_braking(body: Track, fps: float = 60) -> float:
    """The largest change in the hips' velocity along the floor from one 0.3 s to the next, in m/s^2."""
    span = round(0.3 * fps)
    at = body["hips"][:, ::2]
    return float(length(at[2 * span:] - 2 * at[span:-span] + at[:-2 * span]).max() / 0.3**2)


def report_joins(cmu: Path, folder: Path) -> None:
    for names in (("127_06", "16_01"), ("127_06", "16_15"), ("16_15", "127_06"), ("16_01", "127_06"),
                  ("127_06", "127_05"), ("127_06", "127_04"), ("16_35", "16_15")):
        takes, made = [cmu / f"{name}.bvh" for name in names], folder / f"{'+'.join(names)}.bvh"
        run("airbend", "blend", *takes, "--join", "-o", made, "--force").check_returncode()
        bodies = [in_metres(path) for path in (made, *takes)]
        print(f"{' + '.join(names)}: {hardest_braking(bodies[0]):.1f} m/s^2 (the takes: "
              f"{max(map(hardest_braking, bodies[1:])):.1f}); sliding "
              f"{sliding(bodies[0]) / np.mean([sliding(body) for body in bodies[1:]]):.2f} of the takes'")


def shape(name: str, metres: float) -> np.ndarray:
    """A path of x,z, 2 cm a point."""
    turn = np.linspace(0, 2 * np.pi, 721)
    corners = {"square": [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], "line": [(0, 0), (1, 1)],
               "eight": np.c_[np.sin(turn), np.sin(2 * turn) / 2],
               "circle": np.c_[np.sin(turn), np.cos(turn)],
               "slalom": np.c_[turn, np.sin(3 * turn) / 3]}
    points = np.array(corners[name], float)
    passed = np.r_[0, length(np.diff(points, axis=0)).cumsum()]
    even = np.linspace(0, passed[-1], round(metres * 50) + 1)
    return np.c_[np.interp(even, passed, points[:, 0]), np.interp(even, passed, points[:, 1])] * metres / passed[-1]


def gap_between(hips: np.ndarray, path: np.ndarray) -> float:
    """The farthest that either is from the other."""
    apart = length(hips[:, None, ::2] - path[None])
    return float(max(apart.min(axis=0).max(), apart.min(axis=1).max()))


def follow(takes: list[Path], path: np.ndarray, made: Path, *flags: object) -> str:
    first, points = read_body(takes[0]), made.with_suffix(".csv")
    np.savetxt(points, path, fmt="%.4f", delimiter=",", header="x,z", comments="")
    start = time.perf_counter()
    done = run("airbend", "follow", *takes, "--path", points, "-o", made, "--plot", made.with_suffix(".png"),
               "--input-unit", LEG / leg_of(first), "--force", *flags)
    seconds = time.perf_counter() - start
    if done.returncode:
        return done.stderr.splitlines()[-1]
    row, body = next(csv.DictReader(done.stdout.splitlines())), in_metres(made)
    own = np.mean([sliding(read_body(take)) for take in takes])
    return (f"{row['gait']} at {row['speed']} m/s, within {gap_between(body['hips'], path):.2f} m, "
            f"{row['transitions']} transitions, sliding {sliding(body) / own:.2f} of the takes', "
            f"{row['seconds']} s made in {seconds:.2f} s")


def report_paths(cmu: Path, folder: Path) -> None:
    sprints = [cmu / f"127_{number:02}.bvh" for number in (3, 6, 7, 8, 9, 10, 11, 12, 15, 16)]
    libraries = {"walks": described(cmu, "walk", subject="16"), "one walk": [cmu / "05_01.bvh"],
                 "jogs": described(cmu, "run", "run/jog", subject="16"), "sprints": sprints}
    for library, name, metres in (("walks", "eight", 20), ("walks", "square", 20), ("walks", "slalom", 20),
                                  ("walks", "circle", 6), ("one walk", "circle", 20), ("one walk", "eight", 20),
                                  ("jogs", "eight", 20), ("jogs", "eight", 40), ("sprints", "eight", 60),
                                  ("sprints", "square", 20)):
        made = folder / f"{library.replace(' ', '_')}_{name}_{metres}.bvh"
        print(f"{library}, {name} of {metres} m: {follow(libraries[library], shape(name, metres), made)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report = {"loops": report_loops, "joins": report_joins, "paths": report_paths}[sys.argv[2]]
        report(Path(sys.argv[1]), Path(sys.argv[3] if len(sys.argv) > 3 else scratch))
