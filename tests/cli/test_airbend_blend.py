"""airbend blend, measured on the files that it writes."""

import sys
import unittest

import numpy as np
from PIL import Image

from harness import ROOT, ToolTest, rows, shared_data

sys.path.append(str(ROOT / "tests" / "bench"))
import blend_accuracy as scoring

BLEND = ("airbend", "blend")
FEW = ("--samples", "200")


class SyntheticTest(ToolTest):
    def takes(self, exercise, count):
        self.tool("mocap", "synth", exercise, "--takes", count, "-o", exercise)
        return sorted((self.folder / exercise).glob("*.bvh"))

    def test_each_parameter_is_met(self):
        jumps, reaches = self.takes("jump", 4), self.takes("reach", 8)
        for kind, clips in [("travel", jumps), ("height", jumps), ("reach", reaches),
                            ("peak-height", reaches)]:
            errors, _ = scoring.trial(kind, clips, 3, FEW)
            self.assertLess(errors.max(), 2, kind)

    def test_reach_is_the_performers_own_wherever_they_stand(self):
        reaches = self.takes("reach", 3)
        for number, take in enumerate(reaches):
            self.tool("mocap", "convert", take, f"{number}.bvh", "--origin", f"{number},5", "--heading", 70 * number)
        ranges = [[(float(row["low"]), float(row["high"])) for row in rows(self.tool(
            *BLEND, *takes, "--param", "reach,peak-speed,duration,speed", "--samples", 0).stdout)]
            for takes in (reaches, ("0.bvh", "1.bvh", "2.bvh"))]
        np.testing.assert_allclose(*ranges, atol=0.01)
        room = rows(self.tool(*BLEND, "0.bvh", "2.bvh", "--param", "room-reach", "--samples", 0).stdout)
        self.assertGreater(float(room[2]["low"]), 4)

    def test_two_parameters_at_once_with_a_plot(self):
        bodies = [scoring.read_body(clip) for clip in self.takes("jump", 6)]
        wanted = [np.mean([scoring.measure(kind, body) for body in bodies]) for kind in ("travel", "height")]
        done = self.tool(*BLEND, "jump", "--param", "travel,height", "--target", "{},{}".format(*wanted),
                         "-o", "new.bvh", "--plot", "range.png", *FEW)
        self.assertEqual([row["parameter"] for row in rows(done.stdout)], ["travel", "height"])
        made = scoring.read_body(self.folder / "new.bvh")
        np.testing.assert_allclose([scoring.measure("travel", made)[0], scoring.measure("height", made)[0]],
                                   wanted, atol=0.005)
        with Image.open(self.folder / "range.png") as plot:
            self.assertGreater(len(plot.getcolors(1 << 20)), 4)

    def test_a_search_supplies_the_examples_and_a_far_request_is_warned_of(self):
        first = self.takes("jump", 4)[0]
        self.takes("walk", 2)
        self.tool("gesture", "index", "jump", "walk", "-o", "takes.index")
        found = self.tool("gesture", "search", "takes.index", first).stdout
        done = self.tool(*BLEND, "-", "--param", "travel", "--target", 50, "-o", "far.bvh", *FEW, input=found)
        self.assertIn("outside the examples' range", done.stderr)
        row = rows(done.stdout)[0]
        travel = scoring.measure("travel", scoring.read_body(self.folder / "far.bvh"))[0]
        self.assertTrue(float(row["high"]) <= travel < 1.3 * float(row["high"]))

    def test_refusals(self):
        walk, reach = self.takes("walk", 1)[0], self.takes("reach", 1)[0]
        self.write("imu.csv", "time,gyro_x,gyro_y,gyro_z\n0,0,0,0\n1,0,0,1\n")
        self.write("bad.space", "no space")
        for arguments, saying in [
            ((walk, reach), "too unlike"), ((walk, "imu.csv"), "no joints"),
            ((walk, "gone.bvh"), "gone.bvh"), ((walk, walk, "--weights", 1), "1 weights for 2 clips"),
            (("--load", "bad.space", "--target", 1), "bad.space"),
        ]:
            self.refuses(*BLEND, *arguments, "-o", "a.bvh", saying=saying)
        self.refuses(*BLEND, walk, "--param", "pace", "--target", 1, "-o", "a.bvh", saying="not 'pace'",
                     status=2)
        self.refuses(*BLEND, walk, "--transition", 1, "-o", "a.bvh", saying="needs --join", status=2)


class CmuTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.cmu = shared_data("motion/cmu")

    def test_requests_are_met_with_no_more_sliding_or_jerk_than_the_examples_have(self):
        for kind, clips in [("travel", scoring.jumps(self.cmu)), ("height", scoring.jumps(self.cmu)),
                            ("turn", scoring.turns(self.cmu)), ("duration", scoring.jumps(self.cmu))]:
            errors, made = scoring.trial(kind, clips, 4, FEW)
            examples = list(map(scoring.read_body, clips))
            self.assertLess(errors.max(), 2, kind)
            for fault in (scoring.sliding, scoring.sharpest):
                self.assertLessEqual(max(map(fault, made)), max(map(fault, examples)), kind)

    def test_left_and_right_turns_make_a_straight_walk_at_their_pace(self):
        clips = [self.cmu / "16_17.bvh", self.cmu / "16_19.bvh"]
        self.tool(*BLEND, *clips, "-o", "straight.bvh")
        made = scoring.read_body(self.folder / "straight.bvh")

        def steps(body):
            return scoring.length(np.diff(body["hips"][:, ::2], axis=0))

        self.assertLess(abs(scoring.measure("turn", made)[0]), 10)
        self.assertGreater(scoring.measure("travel", made)[0], 0.97 * steps(made).sum())
        pace = np.mean([steps(scoring.read_body(clip)).mean() for clip in clips])
        self.assertAlmostEqual(steps(made).mean() / pace, 1, delta=0.1)


if __name__ == "__main__":
    unittest.main()
