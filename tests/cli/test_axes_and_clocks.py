"""Left-handed axes, up axes, units as numbers and pauses, through the programs."""

import json
import math
import unittest

from harness import ToolTest, rows, shared_data
from live_support import synthetic_model

MOVES = ["up", "left", "ball", "right", "shoot"]
LEGS = ("knee", "ankle", "foot")


def as_text(table):
    return "\n".join([",".join(table[0]), *(",".join(map(str, row.values())) for row in table)]) + "\n"


def moved(table, move, without=()):
    """With every joint's x, y and z changed, and none of the joints whose names hold these words."""
    joints = [name[:-2] for name in table[0]
              if name.endswith("_x") and not any(word in name.lower() for word in without)]
    return [{"time": row["time"], **{
        f"{joint}_{axis}": round(value, 5) for joint in joints
        for axis, value in zip("xyz", move(*(float(row[f"{joint}_{axis}"]) for axis in "xyz")), strict=False)}}
        for row in table]


def same(x, y, z):
    return x, y, z


def unity(x, y, z):
    return -x, y, z


def unreal(x, y, z):
    return 100 * x, 100 * z, 100 * y


class AxesTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.tool("mocap", "synth", *MOVES, "--seed", 9, "-o", "take.csv")
        self.take = rows((self.folder / "take.csv").read_text())

    def save(self, name, move, without=()):
        return self.write(name, as_text(moved(self.take, move, without)))

    def info(self, *arguments):
        return json.loads(self.tool("mocap", "info", "--json", *arguments).stdout)

    def positions(self, *arguments):
        return rows(self.tool("mocap", "convert", arguments[0], "-", *arguments[1:]).stdout)

    def assert_same_numbers(self, first, second, tolerance):
        self.assertEqual(len(first), len(second))
        worst = max(abs(float(a[name]) - float(b[name])) for a, b in zip(first, second, strict=False) for name in a)
        self.assertLess(worst, tolerance)

    def spot(self, *arguments, **options):
        done = self.tool("gesture", "spot", synthetic_model(), *arguments, **options)
        return [[row["gesture"], *(round(float(row[f"d{axis}"]), 1) for axis in "xyz")]
                for row in rows(done.stdout)]

    def test_a_left_handed_upper_body_makes_the_same_gestures(self):
        for without in (LEGS, (*LEGS, "hip", "spine")):
            expected = self.spot(self.save("right.csv", same, without))
            self.assertEqual([event[0] for event in expected], MOVES)
            for move in (unity, unreal):
                path = self.save("left.csv", move, without)
                self.assertEqual(self.spot(path), expected)
            self.assertEqual(self.spot("-", input=path.read_text()), expected)
            self.assertEqual(self.spot(path, "--input-handed", "left"), expected)
            self.assertNotEqual(self.spot(path, "--input-handed", "right"), expected)

    def test_a_model_trained_on_one_shoots_forward(self):
        self.tool("mocap", "synth", "--people", 2, "-o", "people")
        for path in (self.folder / "people").rglob("*.csv"):
            if path.name != "manifest.csv":
                path.write_text(as_text(moved(rows(path.read_text()), unity, LEGS)))
        self.tool("gesture", "train", "people", "--method", "norm", "-o", "model")
        shots = [row for row in rows(self.tool("gesture", "spot", "model", "take.csv").stdout)
                 if row["gesture"] == "shoot"]
        self.assertLess(float(shots[0]["dz"]), -0.7)

    def test_reading_keeps_the_axes_and_reports_them(self):
        self.save("left.csv", unity)
        self.assertEqual([self.info(name)["handed"] for name in ("take.csv", "left.csv")],
                         ["right", "left"])
        done = self.tool("mocap", "convert", "left.csv", "-")
        self.assertIn("--input-handed left", done.stderr)
        self.assert_same_numbers(rows(done.stdout), moved(self.take, unity), 1e-4)
        self.assert_same_numbers(self.positions("left.csv", "--input-handed", "left"), self.take, 1e-4)

    def test_skeletons_and_retargeting_come_right(self):
        self.save("left.csv", unity)
        self.tool("mocap", "synth", "walk", "-o", "rig.bvh")
        self.assert_same_numbers(self.positions("left.csv", "--retarget", "rig.bvh"),
                                 self.positions("take.csv", "--retarget", "rig.bvh"), 0.01)
        for name in ("left", "take"):
            self.tool("mocap", "convert", f"{name}.csv", f"{name}.bvh")
        self.assert_same_numbers(self.positions("left.bvh"), self.positions("take.bvh"), 1e-3)
        # The same for a skeleton, as the source and as the target.
        self.tool("mocap", "convert", "rig.bvh", "gir.bvh", "--input-handed", "left")
        self.assertEqual(self.info("gir.bvh")["handed"], "left")
        expected = self.positions("rig.bvh", "--retarget", "take.bvh")
        self.assert_same_numbers(self.positions("gir.bvh", "--retarget", "take.bvh"), expected, 1e-3)
        self.tool("mocap", "convert", "take.bvh", "played.bvh", "--retarget", "gir.bvh")
        self.assertEqual(self.info("played.bvh")["handed"], "left")
        self.assert_same_numbers(self.positions("played.bvh", "--input-handed", "left"),
                                 self.positions("take.bvh", "--retarget", "rig.bvh"), 1e-3)

    def test_no_public_recording_is_taken_for_left_handed(self):
        for path in [*shared_data("motion/bvh").glob("*.bvh"), *shared_data("gestures/precog").glob("seq1*")]:
            self.assertEqual(self.info(path)["handed"], "right", path)

    def test_kovar_turns_about_the_up_axis(self):
        self.take = self.take[:90]
        self.save("a.csv", lambda x, y, z: (x, -z, y))
        self.save("b.csv", lambda x, y, z: (z + 1, x, y))
        self.save("left.csv", unity)
        for name in "ab":
            self.write(f"{name}_markers.csv", (self.folder / f"{name}.csv").read_text().replace("_", "0_"))
        for arguments in (["a.csv", "b.csv"], ["a.csv", "left.csv"],
                          ["a_markers.csv", "b_markers.csv", "--input-up", "z"]):
            distance = self.tool("gesture", "align", *arguments, "--metric", "kovar").stdout
            self.assertLess(float(distance), 0.05)
        matrix = self.tool("gesture", "distances", "a.csv", "b.csv", "--metric", "kovar").stdout
        self.assertLess(float(matrix.split()[0].split(",")[1]), 0.05)

    def test_a_unit_may_be_a_number(self):
        self.save("cmu.csv", lambda *at: [value / 0.056444 for value in at])
        self.assertEqual(self.info("cmu.csv", "--input-unit", 0.056444)["metres_per_unit"], 0.056444)
        self.assert_same_numbers(self.positions("cmu.csv", "--input-unit", 0.056444, "--unit", "m"),
                                 self.take, 1e-4)
        self.assert_same_numbers(self.positions("take.csv", "--unit", "0.0254/0.45"),
                                 self.positions("cmu.csv"), 0.01)
        for unit in ("0", "-1", "yard"):
            self.assertIn("number of metres",
                          self.tool("mocap", "info", "cmu.csv", "--input-unit", unit, status=2).stderr)

    def pause(self, seconds):
        self.write("paused.csv", as_text([{**row, "time": round(i / 30 + (i >= 100) * seconds, 4)}
                                          for i, row in enumerate(self.take)]))

    def test_a_pause_does_not_change_the_rate(self):
        self.pause(60)
        self.tool("mocap", "convert", "paused.csv", "paused.bvh")
        self.assertEqual(self.info("paused.bvh")["fps"], 30)
        written = self.positions("paused.bvh")
        wrist = next(name[:-2] for name in self.take[0] if "wrist" in name.lower())
        for ours, theirs in zip(written[:100] + written[1900:], self.take, strict=True):
            self.assertLess(math.dist(*([float(row[f"{wrist}_{axis}"]) for axis in "xyz"]
                                        for row in (ours, theirs))), 0.05)
        self.pause(5)
        self.tool("airbend", "blend", "paused.csv", "paused.csv", "-o", "blend.bvh")
        self.assertEqual(self.info("blend.bvh")["fps"], 30)
        self.pause(500000)
        self.refuses("mocap", "convert", "paused.csv", "long.bvh", saying="--start and --end")


if __name__ == "__main__":
    unittest.main()
