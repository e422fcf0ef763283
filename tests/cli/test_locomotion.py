"""Loops, changes of pace and followed paths, measured on the files that are written."""

import sys
import unittest

import numpy as np
from PIL import Image

from harness import ROOT, ToolTest, rows, shared_data

sys.path.append(str(ROOT / "tests" / "bench"))
import locomotion_accuracy as scoring
from blend_accuracy import read_body, sliding

FOLLOW = ("airbend", "follow")


def table(path, header="x,z"):
    return header + "\n" + "".join(f"{a:.3f},{b:.3f}\n" for a, b in path)


class SyntheticTest(ToolTest):
    def setUp(self):
        super().setUp()
        for turn in (0, 120):
            self.tool("mocap", "synth", "walk", "--turn", turn, "-o", f"walk{turn}.bvh")
        self.walks = ("walk0.bvh", "walk120.bvh")

    def hips(self, name="made.bvh"):
        return read_body(self.folder / name)["hips"]

    def test_an_eight_is_followed_in_any_axes_and_at_any_thread_count(self):
        path = scoring.shape("eight", 24)
        self.write("eight.csv", table(path))
        done = self.tool(*FOLLOW, *self.walks, "--path", "eight.csv", "--input-unit", "m", "-o", "made.bvh",
                         "--plot", "plan.png", "--threads", 3)
        gap = scoring.gap_between(self.hips(), path)
        self.assertLess(gap, 0.3)
        self.assertAlmostEqual(float(rows(done.stdout)[0]["worst"]), gap, delta=0.03)
        with Image.open(self.folder / "plan.png") as plot:
            self.assertGreater(len(plot.getcolors(1 << 20)), 4)
        self.tool(*FOLLOW, *self.walks, "--path", "eight.csv", "--input-unit", "m", "-o", "again.bvh",
                  "--threads", 1)
        self.assertEqual((self.folder / "made.bvh").read_bytes(), (self.folder / "again.bvh").read_bytes())
        for name in self.walks:
            self.tool("mocap", "convert", name, "z_" + name, "--input-unit", "m", "--up", "z", "--unit", "cm")
        self.tool(*FOLLOW, "z_walk0.bvh", "z_walk120.bvh", "--path", "eight.csv", "--input-unit", "cm",
                  "-o", "z.bvh")
        self.assertLess(scoring.gap_between(self.hips("z.bvh")[:, [0, 2, 1]] * [0.01, 0.01, -0.01], path), 0.3)

    def test_paths_as_people_save_them(self):
        for text in ("x,z\n1,2\n4,-1\n", "1,2\n4,-1\n", "X;Y\n1,0;-2,0\n4,0;1,0\n", "x,y,z\n1,0.9,2\n4,0.9,-1\n",
                     "x,y,z\n1,-2,0\n4,1,0\n", "Lap one\n\n,time,z (cm),x (cm)\n0,0,200,100\n1,5,-100,400\n",
                     "x,z\nmm,mm\n1000,2000\n1000,2000\n4000,-1000\n"):
            with self.subTest(text):
                self.write("path.csv", text)
                self.tool(*FOLLOW, "walk0.bvh", "--path", "path.csv", "--input-unit", "m", "-o", "made.bvh", "--force")
                np.testing.assert_allclose(self.hips()[[0, -1], ::2], [[1, 2], [4, -1]], atol=0.1)

    def test_refusals(self):
        self.tool("mocap", "synth", "reach", "-o", "reach.bvh")
        self.write("line.csv", "x,z\n0,0\n0,5\n")
        for text, saying in [("x,z\n0,0\n0,4\n0,0\n", "cannot walk within 0.3 m of the path"),
                             ("x,z\n0,0\n", "two points"), ("x,z\n0,0\n1,\n", "path.csv:3: the point's z"),
                             ("lat,lon\nN,E\n", "x,z or x,y"), ("x,z\n0,0\n0,0.1\n", "less than a step"),
                             ("x (px),y (px)\n0,0\n5,5\n", "give the path's unit")]:
            self.write("path.csv", text)
            self.refuses(*FOLLOW, "walk0.bvh", "--path", "path.csv", "-o", "a.bvh", saying=saying)
        self.refuses(*FOLLOW, "reach.bvh", "--path", "line.csv", "-o", "a.bvh", saying="none of these takes travels")
        self.refuses(*FOLLOW, "walk0.bvh", "--path", "line.csv", "--gait", "run", "-o", "a.bvh", saying="no run")
        self.refuses("mocap", "convert", "walk0.bvh", "a.bvh", "--origin", 1, saying="X,Z", status=2)

    def test_convert_and_search_make_loops(self):
        self.tool("mocap", "convert", "walk0.bvh", "made.bvh", "--loop", "--origin", "1,2", "--heading", -90)
        self.assertLess(max(scoring.seams(self.folder / "made.bvh")), 1)
        hips = self.hips()
        np.testing.assert_allclose([*hips[0, ::2], hips[-1, 2]], [1, 2, 2], atol=1e-3)
        self.assertLess(hips[-1, 0], 0)
        self.tool("gesture", "index", "walk0.bvh", "-o", "index")
        self.tool("gesture", "search", "index", "walk0.bvh", "--start", 1.5, "--end", 2.5, "--clips", "cycles",
                  "--loop", "-k", 2)
        for name in ("001_walk0.bvh", "002_walk0.bvh"):
            self.assertLess(max(scoring.seams(self.folder / "cycles" / name)), 1)

    def test_a_join_takes_its_time_to_stop(self):
        lines = (self.folder / "walk0.bvh").read_text().splitlines()
        self.write("quick.bvh", "\n".join("Frame Time: 0.0125" if "Time" in line else line for line in lines))
        self.tool("mocap", "convert", "quick.bvh", "dash.bvh", "--start", 0.3, "--end", 1.4, "--resample", 60)
        self.tool("mocap", "synth", "reach", "-o", "reach.bvh")
        done = self.tool("airbend", "blend", "dash.bvh", "reach.bvh", "--join", "-o", "made.bvh")
        self.assertIn("steps are added", done.stderr)
        self.assertLess(scoring.hardest_braking(scoring.in_metres(self.folder / "made.bvh")), 4)


class CmuTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.cmu = shared_data("motion/cmu")

    def test_an_eight_of_20_m_slides_no_more_than_the_takes(self):
        walks, path = scoring.described(self.cmu, "walk", subject="16"), scoring.shape("eight", 20)
        self.write("eight.csv", table(path))
        self.tool(*FOLLOW, *walks, "--path", "eight.csv", "-o", "made.bvh",
                  "--input-unit", scoring.LEG / scoring.leg_of(read_body(walks[0])))
        made = scoring.in_metres(self.folder / "made.bvh")
        self.assertLess(scoring.gap_between(made["hips"], path), 0.3)
        self.assertLess(sliding(made), np.mean([sliding(read_body(walk)) for walk in walks]))

    def test_a_sprint_is_not_stopped_dead(self):
        for second in ("16_01", "16_15"):
            self.tool("airbend", "blend", self.cmu / "127_06.bvh", self.cmu / f"{second}.bvh", "--join",
                      "-o", "made.bvh")
            self.assertLess(scoring.hardest_braking(scoring.in_metres(self.folder / "made.bvh")), 4.5)

    def test_walks_and_runs_loop(self):
        for name in ("05_01", "16_15", "16_35", "127_06"):
            self.tool("mocap", "convert", self.cmu / f"{name}.bvh", "made.bvh", "--loop")
            self.assertLess(max(scoring.seams(self.folder / "made.bvh")), 1, name)


if __name__ == "__main__":
    unittest.main()
