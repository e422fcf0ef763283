import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

import author_trials
from harness import ROOT, ToolTest, program, rows, shared_data

WALK_AND_REACH = "left front back up left right up ball".split()


def columns(track, *words):
    return [[value for name, value in row.items() if any(word in name for word in words)]
            for row in rows(track)]


class SyntheticPerformers(ToolTest):
    @classmethod
    def setUpClass(cls):
        cls.kit = Path(tempfile.mkdtemp(prefix="airbend-"))
        cls.addClassCleanup(shutil.rmtree, cls.kit)
        shutil.copy(ROOT / "examples/authoring/menu.ini", cls.kit)
        for command in ("mocap synth --imu --people 4 up down left right front back ball -o imu",
                        "gesture train imu/manifest.csv -o imu.model",
                        "mocap synth walk -o walk.bvh", "mocap synth jump -o jump.bvh",
                        "mocap synth reach -o reach.bvh"):
            name, *arguments = command.split()
            subprocess.run([program(name), *arguments], cwd=cls.kit, check=True, capture_output=True)
        cls.setup = ["author", cls.kit / "imu.model", cls.kit / "menu.ini"]

    def perform(self, *moves):
        return self.tool("mocap", "synth", "--imu", "--seed", 20, *moves).stdout

    def start(self):
        running = subprocess.Popen(
            [program("airbend"), *self.setup, "-", "-o", "live.bvh"], cwd=self.folder, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(running.__exit__, None, None, None)
        self.addCleanup(running.kill)
        return running

    def test_it_says_what_each_gesture_did(self):
        self.write("take.csv", self.perform("down", *WALK_AND_REACH, "up"))
        done = self.tool("airbend", *self.setup, "take.csv", "-o", "out.bvh")
        self.assertEqual(done.stderr, "")
        self.assertEqual(
            [(row["outcome"].split(" at ")[0], row["state"]) for row in rows(done.stdout)],
            [("ignored: not on offer here", "start"), ("chose legs", "order"),
             ("legs: jump.bvh", "end"), ("undid play jump.bvh", "order"), ("legs: walk.bvh", "end"),
             ("ready for another group", "start"), ("chose right_arm", "order"),
             ("right_arm: reach.bvh", "end"), ("finished", "finished"),
             ("ignored: already finished", "finished")])
        piped = self.tool("airbend", *self.setup, "take.csv", "-o", "-", "--threads", 3)
        self.assertEqual(piped.raw, (self.folder / "out.bvh").read_bytes())
        self.assertEqual(piped.stderr, done.stdout)

    def test_a_pipe_that_stays_open_is_left_at_finish(self):
        take = self.perform("left", "up", "ball")
        running = self.start()
        running.stdin.write(take)
        running.stdin.flush()
        self.assertEqual(running.wait(timeout=120), 0)
        self.assertIn("start: left = group legs, right = group right_arm", running.stderr.read())
        self.write("take.csv", take)
        done = self.tool("airbend", *self.setup, "take.csv", "-o", "out.bvh")
        self.assertEqual(running.stdout.read(), done.stdout)
        self.assertEqual((self.folder / "live.bvh").read_bytes(),
                         (self.folder / "out.bvh").read_bytes())

    def test_live_rows_leave_at_once_and_ctrl_c_keeps_the_work(self):
        running = self.start()
        running.stdin.write(self.perform("left", "up"))
        running.stdin.flush()
        self.assertIn("legs: walk.bvh", [running.stdout.readline() for _ in range(3)][2])
        running.send_signal(signal.SIGINT)
        running.stdin.close()
        self.assertEqual(running.wait(timeout=120), 130)
        self.assertIn("before 'finish'", running.stderr.read())
        self.tool("mocap", "info", "live.bvh")

    def test_a_group_that_waits_too_long_is_dropped(self):
        menu = (self.kit / "menu.ini").read_text().replace("[menu]", "[menu]\ntimeout = 4")
        (self.kit / "hasty.ini").write_text(menu)
        self.write("take.csv", self.perform("right", "rest", "rest", "rest", "left", "up", "ball"))
        done = self.tool("airbend", *self.setup[:2], self.kit / "hasty.ini", "take.csv", "-o", "o.bvh")
        self.assertEqual([row["outcome"] for row in rows(done.stdout)][1:3],
                         ["dropped right_arm after 4 s without a motion", "chose legs"])

    def test_faults_are_named_and_leave_no_file(self):
        take = self.write("take.csv", self.perform("left", "up", "ball"))
        model, menu = self.setup[1:]

        def refuses(menu, take, saying, **options):
            self.refuses("airbend", "author", model, menu, take, "-o", "out.bvh", saying=saying,
                         **options)

        refuses(self.write("moved.ini", menu.read_text()), take, "reach.bvh: cannot open")
        refuses(self.write("dead.ini", menu.read_text().replace("ball = finish", "")), take,
                "dead end")
        refuses(self.write("typo.ini", menu.read_text().replace("ball =", "bal =")), take,
                "no gesture called 'bal'; did you mean 'ball'?")
        refuses(menu, self.write("idle.csv", self.perform("rest", "left")), "no motion was chosen")
        refuses(menu, self.kit / "walk.bvh", "channels")
        refuses(menu, take, "out.bvh", disk_bytes=2000)
        self.tool("airbend", *self.setup, take, status=2)
        self.refuses("airbend", *self.setup, take, "-o", "out.fbx", saying="ends in .bvh", status=2)


class RealGestures(ToolTest):
    def test_a_new_person_makes_walking_legs_and_a_boxing_arm(self):
        self.write("train.csv", author_trials.manifest_without("s02"))
        self.tool("gesture", "train", "train.csv", "-o", "imu.model")
        self.write("menu.ini", author_trials.menu())
        tracks = []
        for arm in ("boxing", "push"):
            script = [*author_trials.SCRIPT[:-2], arm, "wave"]
            self.write("imu.csv", author_trials.stream("s02", 0, script))
            done = self.tool("airbend", "author", "imu.model", "menu.ini", "imu.csv", "-o", "out.bvh",
                             "--force")
            self.assertEqual(author_trials.obeyed(done.stdout), script)
            tracks.append(self.tool("mocap", "convert", "out.bvh", "-").stdout)
        legs = ("Hips", "Leg", "Foot", "Toe")
        self.assertEqual(columns(tracks[0], *legs), columns(tracks[1], *legs))
        self.assertNotEqual(columns(tracks[0], "RightHand"), columns(tracks[1], "RightHand"))

        walk = rows(self.tool("mocap", "convert", shared_data("motion/cmu/16_15.bvh"), "-").stdout)
        boxing = rows(tracks[0])
        self.assertEqual(len(boxing), len(walk) - 1)  # less its opening T-pose

        def share_raised(track, side):
            return sum(float(row[f"{side}Hand_y"]) > float(row[f"{side}ForeArm_y"])
                       for row in track) / len(track)

        self.assertGreater(share_raised(boxing, "Right"), 0.8)
        self.assertLess(share_raised(boxing, "Left"), 0.1)
        self.assertLess(share_raised(walk, "Right"), 0.1)

    def test_a_gesture_that_is_cut_short_keeps_its_name(self):
        self.write("train.csv", author_trials.manifest_without("s03"))
        self.tool("gesture", "train", "train.csv", "--method", "svm", "--quantise", 16, "-o", "imu.model")
        self.write("menu.ini", author_trials.menu())
        self.write("imu.csv", author_trials.stream("s03", 0))
        done = self.tool("airbend", "author", "imu.model", "menu.ini", "imu.csv", "-o", "out.bvh")
        self.assertEqual(author_trials.obeyed(done.stdout), author_trials.SCRIPT)


if __name__ == "__main__":
    unittest.main()
