"""airbend avatar."""

import json
import signal
import subprocess
import sys
import unittest

import numpy as np
from harness import ROOT, ToolTest, program, rows, shared_data

sys.path.append(str(ROOT / "tests" / "bench"))
import avatar_accuracy as scoring

AVATAR = ("airbend", "avatar")


class AvatarTest(ToolTest):
    def setUp(self):
        super().setUp()
        for exercise in ("walk", "jump"):
            self.tool("mocap", "synth", exercise, "--takes", 3, "-o", f"takes/{exercise}")
        self.tool("mocap", "synth", "walk", "--seed", 2, "--take", 9, "-o", "truth.csv")
        self.truth = self.track("truth.csv")
        self.headset = {name: self.truth[name] for name in ("head", "left_wrist", "right_wrist")}
        scoring.write_track(self.folder / "headset.csv", self.headset, 30)

    def track(self, name):
        return scoring.read_track(self.folder / name)

    def info(self, name):
        return json.loads(self.tool("mocap", "info", name, "--json").stdout)

    def error(self, track, joint):
        return scoring.length(track[joint] - self.truth[joint]).mean()

    def test_a_headset_walks_the_same_from_a_file_a_pipe_and_on_any_threads(self):
        self.tool(*AVATAR, "takes", "headset.csv", "-o", "a.bvh", "--matches", "m.csv", "--threads", 1)
        piped = self.tool(*AVATAR, "takes", "-", "-o", "-", "--threads", 3,
                          input=(self.folder / "headset.csv").read_text())
        self.assertEqual(piped.stdout, (self.folder / "a.bvh").read_text())
        made = self.track("a.bvh")
        self.assertLess(self.error(made, "left_wrist"), 0.01)
        self.assertLess(self.error(made, "left_ankle"), 0.1)
        matches = rows((self.folder / "m.csv").read_text())
        legs = [row for row in matches if row["section"] == "legs"]
        self.assertEqual({row["tracked"] for row in legs}, {"0"})
        self.assertEqual({row["tracked"] for row in matches if "arm" in row["section"]}, {"1"})
        self.assertGreater(np.mean([row["file"].startswith("walk") for row in legs]), 0.7)

    def test_noise_is_removed(self):
        random = np.random.default_rng(1)
        noisy = {name: at + random.normal(0, 0.02, at.shape) for name, at in self.truth.items()}
        scoring.write_track(self.folder / "noisy.csv", noisy, 30)
        self.tool(*AVATAR, "takes", "noisy.csv", "-o", "a.bvh")
        given, made, truth = (scoring.stacked(track, self.truth, 1)
                              for track in (noisy, self.track("a.bvh"), self.truth))
        self.assertLess(scoring.length(made - truth).mean(), scoring.length(given - truth).mean() * 0.6)
        self.assertLess(scoring.acceleration(made, 30).mean(), scoring.acceleration(given, 30).mean() / 4)

    def test_the_inputs_clock_is_kept(self):
        header, *lines = (self.folder / "headset.csv").read_text().splitlines()
        self.write("late.csv", header + "\n" + "".join(f"10{line}\n" for line in lines))
        self.tool(*AVATAR, "takes", "late.csv", "-o", "a.csv", "--matches", "m.csv")
        for name in ("a.csv", "m.csv"):
            self.assertEqual(float(rows((self.folder / name).read_text())[0]["time"]), 100)

    def test_rate_rig_and_follow(self):
        self.tool("mocap", "convert", "truth.csv", "rig.bvh", "--names", "mixamo")
        self.tool(*AVATAR, "takes", "headset.csv", "-o", "a.bvh", "--resample", 50, "--retarget", "rig.bvh")
        self.assertEqual(self.info("a.bvh")["fps"], 50)
        self.assertEqual(self.info("a.bvh")["joints"], self.info("rig.bvh")["joints"])
        self.tool(*AVATAR, "takes", "headset.csv", "-o", "b.bvh", "--follow", 0)
        self.assertTrue(0.01 < self.error(self.track("b.bvh"), "left_wrist") < 0.15)

    def test_poses_leave_while_the_tracker_sends_and_ctrl_c_saves(self):
        avatar = subprocess.Popen(
            [program("airbend"), "avatar", "takes", "--listen", "0", "--track", "-", "-o", "live.bvh"],
            cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(avatar.kill)
        address = avatar.stderr.readline().split("listening on ")[1].split(";")[0]
        self.assertTrue(address.startswith("127.0.0.1:"))
        self.tool("mocap", "send", "headset.csv", address, "--protocol", "csv", "--speed", 5)
        self.assertIn("left_ankle_x", avatar.stdout.readline())
        for _ in range(len(self.truth["head"]) - 14):
            self.assertTrue(avatar.stdout.readline())
        avatar.send_signal(signal.SIGINT)
        avatar.communicate(timeout=60)
        self.assertEqual(avatar.returncode, 0)
        self.assertLess(self.error(self.track("live.bvh"), "left_ankle"), 0.1)

    def test_refusals(self):
        self.write("imu.csv", "time,accel_x,accel_y,accel_z\n0,0,0,9.8\n0.1,0,0,9.8\n")
        self.write("empty.csv", "time,head_x,head_y,head_z\n")
        scoring.write_track(self.folder / "head.csv", {"head": self.truth["head"]}, 30)
        for arguments, saying in [
            (("takes", "imu.csv"), "needs positions"), (("takes", "empty.csv"), "empty.csv"),
            (("takes", "head.csv"), "too little"), (("nowhere", "headset.csv"), "nowhere"),
            (("headset.csv", "headset.csv"), "whole body"),
            (("takes", "headset.csv", "--retarget", "truth.csv"), "truth.csv: a rig must be"),
        ]:
            self.refuses(*AVATAR, *arguments, "-o", "a.bvh", "--matches", "m.csv", saying=saying)
        self.refuses(*AVATAR, "takes", "--listen", 0, "-o", "no/a.bvh", saying="no/a.bvh")
        self.refuses(*AVATAR, "takes", "headset.csv", "-o", "a.bvh", saying="a.bvh", disk_bytes=2000)
        for arguments in [("takes", "-o", "a.bvh"), ("takes", "headset.csv"),
                          ("takes", "headset.csv", "-o", "a.gif"),
                          ("takes", "headset.csv", "-o", "-", "--track", "-")]:
            self.tool(*AVATAR, *arguments, status=2)

    def test_a_take_that_is_no_body_is_named_and_skipped(self):
        scoring.write_track(self.folder / "takes" / "hands.csv", self.headset, 30)
        self.assertIn("hands.csv: skipped", self.tool(*AVATAR, "takes", "truth.csv", "-o", "a.bvh").stderr)


class RealTakesTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.cmu = shared_data("motion/cmu")
        names = ["05_01", "16_15", "16_21", "16_35", "127_07", "16_02", "16_06", "14_37", "135_04"]
        self.trial = scoring.Trial([self.cmu / f"{name}.bvh" for name in names], self.folder)

    def test_hidden_legs_do_what_the_real_ones_did(self):
        for name, kind in [("16_22", "walk"), ("16_36", "run"), ("16_05", "jump"), ("14_04", "stand")]:
            take = self.cmu / f"{name}.bvh"
            clean = scoring.read_track(take)
            self.assertIn(kind, scoring.kinds_of(clean))
            for is_shown in scoring.SHOWN.values():
                made = self.trial.play(take, {joint: clean[joint] for joint in filter(is_shown, clean)})
                self.assertEqual(scoring.kinds_of(made), scoring.kinds_of(clean), name)

    def test_side_kicks_are_guessed_from_the_trunk_and_round_kicks(self):
        self.trial.takes += [self.cmu / "135_07.bvh", self.cmu / "135_09.bvh"]
        take = self.cmu / "135_11.bvh"
        clean = {joint: at[:9 * scoring.FPS] for joint, at in scoring.read_track(take).items()}
        made = self.trial.play(take, {joint: clean[joint] for joint in filter(scoring.SHOWN["legs"], clean)})
        for peak in (2.9, 5.07, 7.37):
            self.assertGreater(made["RightFoot"][round(peak * scoring.FPS), 1], 0.7 * scoring.leg_length(made))
        # A kick that starts with the wrong leg changes over without a leap.
        lower = scoring.np.minimum(made["LeftToeBase"][:, 1], made["RightToeBase"][:, 1])
        self.assertLess(scoring.np.ptp(lower), 0.35 * scoring.leg_length(made))

    def test_a_kinect_take_is_followed_smoothly_on_the_floor(self):
        take = shared_data("gestures/precog") / "seq1_s01.csv"
        given = scoring.read_track(take)
        made = self.trial.play(self.folder / "kinect.bvh", given, 30)
        toes = scoring.np.minimum(made["LeftToeBase"][:, 1], made["RightToeBase"][:, 1])
        self.assertLess(abs(scoring.np.median(toes)), 0.01)
        self.assertGreater(toes.min(), -0.01)
        for ours, theirs in [("RightHand", "wrist_right"), ("LeftFoot", "ankle_left")]:
            # The sensor's tilt is taken out, and its height.
            apart = made[ours] - given[theirs]
            self.assertLess(scoring.length(apart - apart.mean(axis=0)).mean(), 0.07)
            self.assertLess(scoring.acceleration(made[ours], 30).max(),
                            scoring.acceleration(given[theirs], 30).max())


if __name__ == "__main__":
    unittest.main()
