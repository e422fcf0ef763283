"""`airbend shot` and `airbend batch`: a take in, and smoke where and when its strikes land."""

import csv
import math
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from harness import ToolTest, program, rows, shared_data

COARSE = ["--set", "domain.cell_size=0.12"]
STRIKES = ["--find", "strikes"]


def synthetic(*moves, seed=3):
    """Its times, and each joint's path."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "take.csv"
        subprocess.run([program("mocap"), "synth", *moves, "--seed", str(seed), "-o", path], check=True,
                       capture_output=True)
        frames = rows(path.read_text())
    names = [key[:-2] for key in frames[0] if key.endswith("_x")]
    return (np.array([float(frame["time"]) for frame in frames]),
            {name: np.array([[float(frame[f"{name}_{axis}"]) for axis in "xyz"] for frame in frames])
             for name in names})


def about_y(degrees):
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cosine, 0, sine], [0, 1, 0], [-sine, 0, cosine]])


class Shot(ToolTest):
    def save(self, name, times, joints, change=None):
        change = np.eye(3) if change is None else change
        axes = "xyz"[:len(change)]
        with (self.folder / name).open("w") as file:
            table = csv.writer(file)
            table.writerow(["time", *(f"{joint}_{axis}" for joint in joints for axis in axes)])
            table.writerows(np.column_stack([times, *(path @ change.T for path in joints.values())]).round(5))
        return name

    def shot(self, *arguments, **options):
        return self.tool("airbend", "shot", *arguments, **options)

    def found(self, *arguments):
        return [(row["gesture"], row["joint"]) for row in rows(self.shot(*arguments, "--events", "-").stdout)]

    def smoke_path(self, *arguments):
        """The time and the centre of each frame that has smoke."""
        self.shot(*arguments, *COARSE, "-o", "v%03d.npz")
        centres = []
        for path in sorted(self.folder.glob("v*.npz")):
            with np.load(path) as volume:
                density = volume["density"]
                if density.sum() > 0:
                    cell = np.tensordot(np.indices(density.shape), density, 3)[::-1] / density.sum()
                    centres.append((float(volume["time"]), volume["origin"] + volume["dx"] * (cell + 0.5)))
            path.unlink()
        return centres

    def check_kick(self, centres, times, joints, side):
        leg = joints[f"{side}_ankle"] - joints[f"{side}_hip"]
        peak = np.argmax(np.linalg.norm(leg - leg[0], axis=1))
        (time, first), (_, later) = centres[0], centres[12]
        self.assertLess(abs(time - times[peak]), 0.15)
        self.assertLess(np.linalg.norm(first - joints[f"{side}_ankle"][peak]), 0.25)
        self.assertGreater((later - first) @ leg[peak] / np.linalg.norm(leg[peak]), 0.25)

    def test_a_kicks_smoke_leaves_the_foot_at_its_peak_whichever_way_the_kicker_faces(self):
        for move, side, degrees in ("kick", "right", 0), ("kick", "right", 170), ("side_kick", "left", 260):
            with self.subTest(move=move, degrees=degrees):
                times, joints = synthetic(move, seed=degrees)
                joints = {name: path @ about_y(degrees).T + [4, 0, -7] for name, path in joints.items()}
                self.check_kick(self.smoke_path(self.save("take.csv", times, joints), *STRIKES), times, joints, side)

    def test_volumes_are_in_metres_with_y_up_on_the_takes_clock(self):
        times, joints = synthetic("kick")
        z_up = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
        for name, change, start in ("mm", 1000 * z_up, 3600), ("left_handed", np.diag([-100, 100, 100]), 0):
            with self.subTest(name):
                take = self.save(f"{name}.csv", times + start, joints, change)
                self.check_kick(self.smoke_path(take, *STRIKES), times + start, joints, "right")

    def test_a_clock_that_no_shot_can_have_is_counted_from_the_first_frame(self):
        times, joints = synthetic("kick")
        peaks = [float(rows(self.shot(self.save("take.csv", times + start, joints), *STRIKES, "--events", "-")
                            .stdout)[0]["time"]) for start in (0, -30, 2e6)]
        np.testing.assert_allclose(peaks, peaks[0], atol=1e-3)

    def test_a_models_gestures_fire_from_the_limb_and_missed_kicks_are_added(self):
        self.tool("mocap", "synth", "kick", "up", "rest", "--people", 3, "--repeats", 2, "-o", "people")
        manifest = self.folder / "people/manifest.csv"
        manifest.write_text(manifest.read_text().replace("kick", "mae_geri"))
        self.tool("gesture", "train", "people", "--method", "norm", "-o", "moves")
        times, joints = synthetic("kick", seed=8)
        self.check_kick(self.smoke_path("moves", self.save("kick.csv", times, joints)), times, joints, "right")

        take = self.save("take.csv", *synthetic("kick", "punch", "side_kick", seed=8))
        known = [("mae_geri", "right_ankle")]
        self.assertEqual(self.found("moves", take, "--find", "gestures"), known)
        self.assertEqual(self.found("moves", take), [*known, ("kick", "left_ankle")])
        self.assertEqual(self.found("moves", take, "--find", "both"),
                         [*known, ("punch", "left_wrist"), ("kick", "left_ankle")])

    def test_without_a_model_built_in_gestures_and_strikes_each_fire_once(self):
        take = self.save("take.csv", *synthetic("shoot", "punch", "track", "wander", "track", "kick"))
        events = rows(self.shot(take, "--events", "-").stdout)
        self.assertEqual([(row["gesture"], row["joint"]) for row in events],
                         [("shoot", "right_wrist"), ("shoot", "left_wrist"), ("track", "right_hand"),
                          ("kick", "right_ankle")])
        self.assertGreater(float(events[2]["duration"]), 4)

    def test_a_fighters_arms_make_no_built_in_gestures(self):
        take = self.save("take.csv", *synthetic("kick", "punch", "side_kick", "up"))
        self.assertEqual([name for name, _ in self.found(take)], ["kick", "punch", "kick"])
        self.assertEqual([name for name, _ in self.found(take, "--find", "both")], ["kick", "shoot", "kick", "up"])

    def test_a_slow_stroke_takes_no_real_punch_away(self):
        lunges = shared_data("motion/cmu") / "135_09.bvh"
        punches = self.found(lunges, *STRIKES)
        self.assertEqual(self.found(lunges), punches)
        self.assertEqual([each for each in self.found(lunges, "--find", "both") if each[0] == "punch"], punches)

    def test_other_movement_and_glitches_are_no_strikes(self):
        for exercise in "walk", "jump":
            self.tool("mocap", "synth", exercise, "-o", f"{exercise}.bvh")
            self.assertEqual(self.found(f"{exercise}.bvh", *STRIKES), [])
        times, joints = synthetic("fidget", "wander", "rest")
        joints["left_ankle"][40] = joints["left_hip"][40] + [0, 0, -0.8]
        done = self.shot(self.save("take.csv", times, joints), *STRIKES, "--events", "-")
        self.assertEqual(rows(done.stdout), [])
        self.assertIn("no kick or punch was found", done.stderr)

    def test_real_kicks_are_found_and_real_runs_have_none(self):
        cmu = shared_data("motion/cmu")
        self.assertEqual(self.found(cmu / "135_07.bvh", *STRIKES),
                         [("kick", "right_ankle"), ("kick", "left_ankle")] * 2)
        for name in "16_05", "16_35", "16_55", "127_06":
            self.assertEqual(self.found(cmu / f"{name}.bvh", *STRIKES), [], name)

    def test_a_flat_take_works_with_a_warning_and_a_sensors_is_refused(self):
        times, joints = synthetic("side_kick", seed=1)
        across = joints["right_hip"][0] - joints["left_hip"][0]
        picture = np.array([across / np.linalg.norm(across), [0, -1, 0]]) * 300
        done = self.shot(self.save("flat.csv", times, joints, picture), *STRIKES, "--events", "-")
        self.assertIn("it is 2-D", done.stderr)
        self.assertEqual([row["joint"] for row in rows(done.stdout)], ["left_ankle"])
        self.tool("mocap", "synth", "up", "--imu", "-o", "imu.csv")
        self.refuses("airbend", "shot", "imu.csv", "-o", "a.gif", saying="imu.csv: it has channels")

    def test_bad_usage(self):
        take = self.save("take.csv", *synthetic("rest"))
        self.write("a.model", "")
        for arguments, saying in [(["a.model"], "give a take"), (["a.model", take, take], "airbend batch"),
                                  (["a.model", take, "--timeline", take], "leave out the model"),
                                  (["-", "--scene", "-"], "standard input"),
                                  ([take, *STRIKES, "--follow", "up=head"], "looks for no gestures"),
                                  ([take, "--follow", "up"], "LABEL=JOINT")]:
            self.refuses("airbend", "shot", *arguments, "-o", "a.gif", saying=saying, status=2)

    def test_events_that_cannot_be_written_are_refused_before_the_shot(self):
        self.refuses("airbend", "shot", self.save("take.csv", *synthetic("kick")), *STRIKES, "--frames", 1,
                     "-o", "a.png", "--events", "absent/found.csv", saying="cannot write")
        self.assertFalse((self.folder / "a.png").exists())

    def test_a_readers_advice_names_this_commands_option(self):
        lines = (self.folder / self.save("take.csv", *synthetic("kick"))).read_text().splitlines()
        self.write("bare.csv", "\n".join(line.partition(",")[2] for line in lines))
        usual, slow = (self.shot("bare.csv", *STRIKES, "--events", "-", *rate) for rate in ([], ["--input-fps", 20]))
        self.assertIn("--input-fps gives the rate", usual.stderr)
        self.assertAlmostEqual(float(rows(slow.stdout)[0]["time"]) / float(rows(usual.stdout)[0]["time"]),
                               1.5, delta=0.05)

    def test_written_events_and_a_resumed_run_give_the_same_bytes(self):
        take = self.save("take.csv", *synthetic("kick"))
        self.shot(take, *STRIKES, *COARSE, "--frames", 45, "--events", "found.csv", "-o", "whole.npz")
        again = [take, "--timeline", "found.csv", *COARSE, "--checkpoint", "state", "--resume", "-o", "part%02d.npz"]
        self.shot(*again, "--frames", 38)
        self.assertIn("resuming", self.shot(*again, "--frames", 45).stderr)
        with np.load(self.folder / "whole.npz") as whole, np.load(self.folder / "part45.npz") as part:
            self.assertGreater(whole["density"].sum(), 0)
            np.testing.assert_array_equal(whole["density"], part["density"])

    def test_written_events_can_be_moved_and_added_to(self):
        take = self.save("take.csv", *synthetic("kick"))
        self.shot(take, *STRIKES, "--events", "found.csv")
        header, row = (self.folder / "found.csv").read_text().splitlines()
        self.write("moved.csv", f"{header}\n0.25,{row.partition(',')[2]}\n")
        self.write("typed.csv", "time,gesture,joint\n0.25,kick,right_ankle\n")
        for name in "moved.csv", "typed.csv":
            centres = self.smoke_path(take, "--timeline", name, "--frames", 14, "--set", "performer.offset=0.25")
            self.assertAlmostEqual(centres[0][0], 0.5 + 1 / 24, delta=1e-3)

    def test_every_round_of_a_looping_take_has_its_strikes(self):
        times, joints = synthetic("kick")
        length = times[-1] - times[0]
        looping = [self.save("take.csv", times + 50, joints), *STRIKES, "--set", "performer.loop=yes", "--events", "-"]
        self.assertEqual(len(rows(self.shot(*looping).stdout)), 1)
        found = rows(self.shot(*looping, "--frames", int(3 * length * 24)).stdout)
        np.testing.assert_allclose(np.diff([float(row["time"]) for row in found]), [length] * 2, atol=1e-3)

    def test_a_take_is_not_converted_twice(self):
        take = self.save("take.csv", *synthetic("kick"), 100 * np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]))
        for key, saying in ("scale=0.01", "leave scale out"), ("up=z", "leave up out"):
            refused = self.shot(take, *STRIKES, "--set", f"performer.{key}", "-o", "a.gif", status=1)
            self.assertIn(saying, refused.stderr)

    def test_a_batch_varies_the_performer(self):
        self.tool("airbend", "batch", self.save("take.csv", *synthetic("kick")), "-o", "shots", *STRIKES, *COARSE,
                  "--write", "none", "--size", "24x16", "--frames", 1, "--vary", "performer.mode=shown,solid")
        self.assertIn("\nmode = solid", (self.folder / "shots/take-0002/scene.ini").read_text())

    def test_gestures_are_the_takes_and_not_those_of_the_scenes_other_performer(self):
        times, joints = synthetic("kick")
        self.tool("mocap", "synth", "jump", "-o", "jump.bvh")
        self.write("two.ini", "[performer partner]\ntake = jump.bvh\nposition = 2, 0, 0\n")
        self.check_kick(self.smoke_path(self.save("take.csv", times, joints), *STRIKES, "--scene", "two.ini"),
                        times, joints, "right")

    def test_a_batch_makes_each_take_under_each_variation_and_carries_on_past_a_bad_one(self):
        self.tool("mocap", "synth", "kick", "punch", "--people", 2, "-o", "takes")
        self.write("broken.bvh", "HIERARCHY\n")
        batch = ["airbend", "batch", "takes", "-o", "shots", *STRIKES, "--set", "domain.cell_size=0.2", "--write",
                 "none", "--size", "24x16", "--frames", 44, "--vary", "actions.smoke=1,2"]
        done = self.tool(*batch, "broken.bvh", status=1)
        self.assertRegex(done.stderr, r"(?s)broken.bvh.*left out.*4 made.*1 take could not be used")
        runs = rows((self.folder / "shots/runs.csv").read_text())
        self.assertEqual([run["run"] for run in runs], [f"synthetic_0{n}-000{k}" for n in (1, 2) for k in (1, 2)])
        self.assertAlmostEqual(float(runs[1]["mass"]) / float(runs[0]["mass"]), 2, delta=0.3)
        self.assertIn("0 made, 4 skipped", self.tool(*batch).stderr)


if __name__ == "__main__":
    unittest.main()
