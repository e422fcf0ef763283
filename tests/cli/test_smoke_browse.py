"""smoke browse and refine."""

import os
import shutil

import numpy as np

from harness import ROOT, rows
from worlds import HOSTILE, LEFT, RIGHT, ROOM, BrowseTest


class Released(BrowseTest):
    def test_a_stored_batch_is_browsed_and_refined(self):
        shutil.copytree(ROOT / "tests/stored/v1/batch", self.folder / "worlds")
        self.assertEqual(self.found("--rank", "swirl"), ["rise-0002", "rise-0001"])
        refined = self.tool("smoke", "refine", "worlds/rise-0002", "--at", 0.05, "--samples", 1,
                            "--vary", "smoke.buoyancy=1:2")
        self.assertIn("was made with Airbend 1.0 and", refined.stderr)
        self.assertEqual(len(self.found()), 3)

    def test_a_stored_run_keeps_its_smoke_when_it_is_resumed_refined_or_gains_files(self):
        """Release 1.0 finished the first of two runs that are alike, and was stopped in the second."""
        shutil.copytree(ROOT / "tests/stored/v1/interrupted_batch", self.folder / "worlds")
        self.write("vent.csv", "time,gesture\n")
        batch = ["batch", "vent.csv", "-o", "worlds", "--grid", "12x12x12", "--frames", 24, "--size", "8x8",
                 "--set", "source.rate=3", "--set", "source.radius=0.3", "--vary", "smoke.buoyancy=1,1"]
        self.assertIn("resuming at frame 4", self.tool("smoke", *batch, "--write", "none").stderr)
        self.tool("smoke", *batch, "--write", "npz")
        for run in ["vent-0001", "vent-0002", "vent-0002-f12-0001"]:
            self.tool("smoke", "refine", f"worlds/{run}", "--at", 0.5, "--samples", 1, "--write", "npz",
                      "--vary", "smoke.buoyancy=1,1")
        runs = self.browse()
        self.assertEqual(len(runs), 5)
        self.tool("smoke", "run", "worlds/vent-0001/timeline.csv", "--scene", "worlds/vent-0001/scene.ini",
                  "-o", "smoke_0024.npz")
        self.assertTrue(np.array_equal(self.density(".", 24), self.density("worlds/vent-0001", 24)))
        for row in runs:
            layers = self.density(f"worlds/{row['run']}", 24).sum(axis=(0, 2))
            self.assertAlmostEqual(np.average((np.arange(12) + 0.5) / 12, weights=layers), 0.32077, delta=1e-4)
            self.assertAlmostEqual(float(row["swirl"]), 6.55548, delta=1e-3)

    def test_a_stored_run_with_a_wide_preview_resumes_and_its_stored_future_still_counts(self):
        shutil.copytree(ROOT / "tests/stored/v1/wide_batch", self.folder / "worlds")
        self.write("up.csv", "time,gesture\n0,up\n")
        resumed = self.tool("smoke", "batch", "up.csv", "-o", "worlds", "--grid", "4x8x4", "--size", "200x4",
                            "--frames", 24, "--write", "none", "--set", "shot.substeps=100")
        self.assertIn("resuming at frame 2", resumed.stderr)
        refined = self.tool("smoke", "refine", "worlds/up-0001", "--at", 0.5, "--samples", 1,
                            "--vary", "smoke.buoyancy=1:2")
        self.assertIn("0 made, 1 skipped", refined.stderr)


class Browsing(BrowseTest):
    def setUp(self):
        super().setUp()
        self.make_worlds("--write", "npz")

    def test_boxes_filter_and_metrics_rank(self):
        self.assertEqual(self.found("--reach", LEFT), ["left-0001"])
        self.assertEqual(self.found("--avoid", LEFT, "--avoid", RIGHT), ["up-0001"])
        self.assertEqual(self.found("--reach", LEFT + "@:0.05"), [])
        self.assertEqual(self.found("--reach", RIGHT, "--rank", "arrival"), ["right-0001", "slow-0001"])
        self.assertEqual(self.found("--reach", RIGHT, "--reverse", "--top", 1), ["slow-0001"])
        self.assertEqual(self.found("--rank", "swirl", "--reverse")[0], "slow-0001")
        heights = [float(row["height"]) for row in self.browse("--rank", "height")]
        self.assertEqual(heights, sorted(heights, reverse=True))

    def test_scores_are_those_of_the_full_fields(self):
        for row in self.browse("--in", "1:,0.5:1.5,:@0.2:0.4"):
            scanned = max(self.density(f"worlds/{row['run']}", frame)[:, 4:12, 8:].sum() for frame in range(5, 10))
            self.assertAlmostEqual(float(row["score"]), scanned / 8**3, delta=0.033 * scanned / 8**3 + 1e-5)

    def test_faults_are_named(self):
        for box in ["0:1,0:1", "1:0,:,:", ":,:,:@x", "0,0,0,1,1,1"]:
            self.assertIn("X0:X1", self.tool("smoke", "browse", "worlds", "--reach", box, status=2).stderr)
        self.assertIn("span 0:2,0:2,0:1@0:0.5", self.tool("smoke", "browse", "worlds", "--avoid", "50:90,:,:").stderr)
        self.assertIn("is outside the runs", self.tool("smoke", "browse", "worlds", "--in", "50:90,:,:").stderr)
        self.refuses("smoke", "browse", "takes", saying="no finished runs")
        self.refuses("smoke", "refine", "worlds/up-0001", "--at", 9, saying="no future")
        self.write("worlds/up-0001/summary.bin", b"SMOKESUM damaged")
        self.assertIn("left out", self.tool("smoke", "browse", "worlds").stderr)
        self.assertEqual(len(self.found()), 3)

    def test_refined_runs_share_the_past_and_not_the_future(self):
        self.tool("smoke", "refine", "worlds/up-0001/", "--at", 0.25, "--samples", 2, "--write", "npz",
                  "--vary", "smoke.buoyancy=3:9", "--vary", "timeline.x=-0.3:0.3")
        children = [f"worlds/{row['run']}" for row in self.browse() if row["parent"] == "up-0001"]
        self.assertEqual(children, ["worlds/up-0001-f6-0001", "worlds/up-0001-f6-0002"])
        for frame, kinds in [(6, 1), (7, 3)]:
            self.assertEqual(len({self.density(run, frame).tobytes() for run in ["worlds/up-0001", *children]}), kinds)


class Table(BrowseTest):
    def test_each_axis_of_a_vector_has_a_column_of_numbers(self):
        self.make_worlds("--write", "none", "--frames", 1, "--vary", "smoke.wind=-1 0 0.5,0 -2 0")
        listed = rows((self.folder / "worlds/runs.csv").read_text())
        self.assertEqual([[row[f"smoke.wind.{axis}"] for axis in "xyz"] for row in listed[:2]],
                         [["-1", "0", "0.5"], ["0", "-2", "0"]])

    def test_samples_that_cannot_differ_get_a_warning(self):
        self.write("still.csv", "time,gesture\n")
        batch = ["smoke", "batch", "still.csv", "-o", "worlds", *ROOM, "--samples", 2, "--dry-run"]
        self.assertIn("still.csv has no gestures, so the samples will all be alike", self.tool(*batch).stderr)
        self.assertNotIn("alike", self.tool(*batch, "--vary", "smoke.buoyancy=0:1").stderr)

    def test_futures_are_alike_once_the_last_gesture_has_begun_at_its_peak(self):
        self.write("spotted.csv", "time,gesture,peak\n0.4,up,0.1\n")
        self.tool("smoke", "batch", "spotted.csv", "-o", "worlds", *ROOM, "--set", "actions.timing=peak",
                  "--write", "none")
        refine = ["smoke", "refine", "worlds/spotted-0001", "--dry-run", "--at"]
        self.assertIn("alike", self.tool(*refine, 0.2).stderr)
        self.assertNotIn("alike", self.tool(*refine, 0.05).stderr)


class Steering(BrowseTest):
    def test_the_documented_example_steers_the_full_fields(self):
        example = ROOT / "examples" / "steering"
        gate, pillar, goal = ":0.75,1:1.5,:@:1.25", "0.75:1.25,0.5:1,:", "1.25:,1:,:"
        self.tool("smoke", "batch", example / "moves.csv", "--scene", example / "room.ini", "-o", "worlds",
                  "--write", "none", "--samples", 12, "--size", "8x8",
                  "--vary", "timeline.x=-0.35:0.35", "--vary", "timeline.direction=0:10")
        first = self.found("--reach", gate, "--avoid", pillar + "@:1.25")[0]
        self.tool("smoke", "refine", f"worlds/{first}", "--at", 1.25, "--samples", 12,
                  "--vary", "timeline.y=0.05:0.2", "--vary", "timeline.strength=1:1.8")
        best = self.found("--reach", gate, "--avoid", pillar, "--reach", goal, "--reach-percent", 20)[0]
        self.assertTrue(best.startswith(first + "-f30-"))

        self.tool("smoke", "run", f"worlds/{best}/timeline.csv", "--scene", f"worlds/{best}/scene.ini",
                  "-o", "smoke_%04d.npz")
        smoke = np.array([self.density(".", frame).sum(axis=0) for frame in range(1, 61)])
        smoke /= smoke.sum(axis=(1, 2)).max()
        self.assertGreater(smoke[:30, 16:24, :12].sum(axis=(1, 2)).max(), 0.19)
        self.assertLess(smoke[:, 8:16, 12:20].sum(axis=(1, 2)).max(), 0.021)
        self.assertGreater(smoke[:, 16:, 20:].sum(axis=(1, 2)).max(), 0.19)


class Names(BrowseTest):
    def test_names_stay_text_in_folders_and_csv(self):
        for name in HOSTILE:
            self.write(f"takes/{name}.csv", "time,gesture,id\n0,up,../../x\n")
        paths = [f"takes/../takes/{name}.csv" for name in HOSTILE]
        self.tool("smoke", "batch", *paths, "-o", "100%d", *ROOM, "--frames", 1)
        self.assertEqual(sorted(os.listdir(self.folder)), ["100%d", "takes"])
        listed = rows((self.folder / "100%d/runs.csv").read_text())
        self.assertEqual(sorted(os.listdir(self.folder / "100%d")),
                         sorted([*(row["run"] for row in listed), "index.html", "runs.csv"]))
        for row in listed:
            self.assertRegex(row["run"], r"^\w[\w-]*$")
        self.assertEqual(sorted(row["timeline"] for row in listed),
                         sorted(("'" if name[0] in "=-" else "") + name + ".csv" for name in HOSTILE))
