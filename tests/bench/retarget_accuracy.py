"""Retargets every take in a folder, and measures the written BVH with a reader of its own.

    python3 tests/bench/retarget_accuracy.py FOLDER RIG.bvh... [--only TEXT] [--each]

The takes are a Kinect's CSV files, or BVH files with CMU's names. A manifest.csv that marks punches
and kicks adds the reach of strikes. Lengths are in centimetres on a leg of 85.
"""

import argparse
import csv
import os
import subprocess
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("AIRBEND_PROGRAMS", ROOT / "build" / "bin"))
LEG = 85
SIDES = ("Left", "Right")
KINECT = {"Arm": "shoulder", "ForeArm": "elbow", "Hand": "wrist", "UpLeg": "hip", "Leg": "knee",
          "Foot": "ankle", "ToeBase": "foot"}
ARM, LOWER_LIMB = ("Arm", "ForeArm", "Hand"), ("UpLeg", "Leg", "Foot")


def length(vectors):
    return np.linalg.norm(vectors, axis=-1)


def unit(vectors):
    return vectors / np.maximum(length(vectors), 1e-12)[..., None]


def turn_about(axis, degrees):
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrices = np.tile(np.eye(3), (len(degrees), 1, 1))
    matrices[:, first, first] = matrices[:, second, second] = np.cos(np.radians(degrees))
    matrices[:, second, first] = np.sin(np.radians(degrees))
    matrices[:, first, second] = -matrices[:, second, first]
    return matrices


class Body:
    """World positions by joint, scaled to the standard leg; for a BVH file, rotations too."""

    def __init__(self, path, fps=30):
        self.fps = fps  # a BVH file has its own
        self.at, self.world, self.local, self.parent, self.offset = {}, {}, {}, {}, {}
        (self.read_bvh if path.suffix == ".bvh" else self.read_kinect)(path)
        legs = [sum(self.bones(side, LOWER_LIMB)) for side in SIDES]
        self.at = {name: at * LEG / np.mean(legs) for name, at in self.at.items()}

    def bones(self, side, limb):
        return [np.nanmedian(length(self.at[side + limb[i + 1]] - self.at[side + limb[i]])) for i in (0, 1)]

    def read_kinect(self, path):
        table = np.genfromtxt(path, delimiter=",", names=True)
        times = np.arange(table["time"][0], table["time"][-1] + 0.5 / self.fps, 1 / self.fps)
        for side in SIDES:
            for ours, theirs in KINECT.items():
                self.at[side + ours] = np.stack(
                    [np.interp(times, table["time"], table[f"{theirs}_{side.lower()}_{axis}"]) for axis in "xyz"], 1)

    def read_bvh(self, path):
        header, motion = path.read_text().split("MOTION")
        words, channels, stack, name = iter(header.split()), defaultdict(list), [], None
        for word in words:
            if word in ("ROOT", "JOINT", "End"):
                name = next(words).split(":")[-1] if word != "End" else stack[-1] + "_end"
                self.parent[name] = stack[-1] if stack else None
            elif word == "{":
                stack.append(name)
            elif word == "}":
                stack.pop()
            elif word == "OFFSET":
                self.offset[name] = np.array([float(next(words)) for _ in range(3)])
            elif word == "CHANNELS":
                channels[name] = [next(words) for _ in range(int(next(words)))]
        numbers = motion.split()
        self.fps = 1 / float(numbers[4])
        columns = iter(np.array(numbers[5:], float).reshape(int(numbers[1]), -1).T)
        for name, parent in self.parent.items():
            shift, turn = np.tile(self.offset[name], (int(numbers[1]), 1)), np.eye(3)[None]
            for channel in channels[name]:
                if channel.endswith("position"):
                    shift[:, "XYZ".index(channel[0])] = next(columns)
                else:
                    turn = turn @ turn_about("XYZ".index(channel[0]), next(columns))
            self.local[name] = turn
            self.world[name] = self.world[parent] @ turn if parent else turn
            self.at[name] = self.at[parent] + (self.world[parent] @ shift[..., None])[..., 0] if parent else shift

    def sole(self, side):
        """The height of the lowest of a foot's joints and ends."""
        names = [side + name for name in ("Foot", "ToeBase", "ToeBase_end")]
        return np.min([self.at[name][:, 1] for name in names if name in self.at], 0)

    def speed(self, name, seconds=0.067):
        reach, frames = max(1, round(seconds * self.fps)), np.arange(len(self.at[name]))
        before, after = np.maximum(frames - reach, 0), np.minimum(frames + reach, frames[-1])
        return length(self.at[name][after] - self.at[name][before]) * self.fps / np.maximum(after - before, 1)


def runs(flags, shortest):
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags, [0]])))
    return [slice(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if b - a >= shortest]


def slide(path):
    """How far a point gets along the floor from where it began."""
    return length((path - path[0])[:, ::2]).max()


def changes(rotations):
    return rotations[:-1].transpose(0, 2, 1) @ rotations[1:]


def angles(turns):
    return np.degrees(np.arccos(np.clip((np.trace(turns, axis1=1, axis2=2) - 1) / 2, -1, 1)))


def rolls(turns, axis):
    """The twist of each turn about an axis."""
    skew = np.stack([turns[:, 2, 1] - turns[:, 1, 2], turns[:, 0, 2] - turns[:, 2, 0],
                     turns[:, 1, 0] - turns[:, 0, 1]], 1)
    return np.degrees(2 * np.arctan2(np.abs(skew @ unit(axis)), 1 + np.trace(turns, axis1=1, axis2=2)))


def measure_feet(source, result, found):
    count = min(len(source.at["LeftFoot"]), len(result.at["LeftFoot"]))
    soles = {side: result.sole(side)[:count] for side in SIDES}
    lowest = np.minimum(*soles.values())
    found["frames with a foot over 2 cm under the floor, %"] += list(100.0 * (lowest < -2))
    ankles = {side: source.at[side + "Foot"][:count, 1] for side in SIDES}
    still = {side: (source.speed(side + "Foot")[:count] < 25) & (ankles[side] < np.minimum(*ankles.values()) + 8)
             for side in SIDES}
    for stance in runs(still["Left"] & still["Right"], 0.5 * source.fps):
        for side in SIDES:
            found["a still stance's distance from the floor"].append(np.abs(soles[side][stance]).mean())
    for side in SIDES:
        ways = {
            "the source's ankle is low and slow": still[side],
            "the foot is within 1 cm of the floor": soles[side] < 1,
            "the foot is within 3 cm of the floor": soles[side] < 3,
        }
        for way, flags in ways.items():
            for stance in runs(flags, 0.2 * source.fps):
                for name, joint in (("ankle", "Foot"), ("toes", "ToeBase")):
                    found[f"slide of the {name} while {way}"].append(slide(result.at[side + joint][stance]))


def measure_turns(result, found):
    for side in SIDES:
        for limb in ARM, LOWER_LIMB:
            for joint, child in pairwise(limb):
                for frame, rotations in (("the world", result.world), ("its parent", result.local)):
                    found[f"a limb's roll in a frame, in {frame}, degrees"] += list(
                        rolls(changes(rotations[side + joint]), result.offset[side + child]))
            end = side + limb[2]
            found["a wrist's or ankle's turn in a frame, degrees"] += list(angles(changes(result.local[end])))
            onward = sum(offset for name, offset in result.offset.items() if result.parent[name] == end)
            found["a hand's or foot's roll in a frame, in the world, degrees"] += list(
                rolls(changes(result.world[end]), onward if length(onward) else result.offset[end]))


def measure_strike(source, result, row, found):
    """When it is farthest from its usual place: the performer's limb with the rig's bone lengths, against the rig's."""
    limb = LOWER_LIMB if "kick" in row["label"] else ARM
    span = slice(round(float(row["start"]) * source.fps), round(float(row["end"]) * source.fps) + 1)
    reaches = {side: source.at[side + limb[2]] - source.at[side + limb[0]] for side in SIDES}
    moves = {side: length(reach[span] - np.median(reach, 0)) for side, reach in reaches.items()}
    side = max(SIDES, key=lambda one: moves[one].max())
    frame = span.start + moves[side].argmax()
    joints = [source.at[side + joint][frame] for joint in limb]
    wanted = sum(bone * unit(joints[i + 1] - joints[i]) for i, bone in enumerate(result.bones(side, limb)))
    got = result.at[side + limb[2]][frame] - result.at[side + limb[0]][frame]
    name = "foot" if limb == LOWER_LIMB else "hand"
    found[f"a striking {name}'s miss, once levelled"].append(length(got - levelling(source, result) @ wanted))
    found[f"a striking {name}'s miss, in the sensor's own axes"].append(length(got - wanted))


def levelling(source, result):
    """The one rotation of the whole take that best takes the source's upper arms and forearms to the result's."""
    count = min(len(body.at["LeftArm"]) for body in (source, result))
    ours, theirs = (np.concatenate([unit(body.at[side + ARM[i + 1]] - body.at[side + ARM[i]])[:count]
                                    for side in SIDES for i in (0, 1)]) for body in (result, source))
    left, _, right = np.linalg.svd(ours.T @ theirs)
    return left @ right


def report(found):
    for name in sorted(found):
        values = np.array(found[name])
        limit = 45 if "degrees" in name else 5 if "miss" in name else 1.5 if "slide" in name else 1
        print(f"  {name}: mean {values.mean():.2f}" + ("" if "%" in name else
              f", median {np.median(values):.2f}, worst {values.max():.1f}; "
              f"{(values > limit).sum()} of {len(values)} over {limit}"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("rigs", type=Path, nargs="+")
    parser.add_argument("--only", default="*", help="a pattern for the takes' names")
    parser.add_argument("--each", action="store_true", help="report on each take")
    asked = parser.parse_args()
    takes = [path for path in sorted(asked.folder.glob(asked.only))
             if path.suffix in (".csv", ".bvh") and path.stem not in ("manifest", "index")]
    manifest = asked.folder / "manifest.csv"
    marked = list(csv.DictReader(manifest.read_text().splitlines())) if manifest.exists() else []
    strikes = [row for row in marked if row["start"] and row["label"].endswith(("punch", "_kick", "fist", "strike"))]
    for rig in asked.rigs:
        found = defaultdict(list)
        with tempfile.TemporaryDirectory() as folder:
            for take in takes:
                path = Path(folder) / f"{take.stem}.bvh"
                subprocess.run(
                    [BIN / "mocap", "convert", take, path, "--retarget", rig], check=True, capture_output=True
                )
                result = Body(path)
                source = Body(take, result.fps)
                measure_feet(source, result, found)
                measure_turns(result, found)
                for row in strikes:
                    if row["file"] == take.name:
                        measure_strike(source, result, row, found)
                if asked.each:
                    print(take.name)
                    report(found)
                    found.clear()
        print(f"{len(takes)} takes on {rig.name}")
        report(found)


if __name__ == "__main__":
    main()
