"""gesture spot and gesture segment."""

import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import BUILD, ToolTest, program, rows, shared_data

SHOW = ["shoot", "up", "rest", "shoot"]


def run(folder, name, *arguments):
    subprocess.run([program(name), *arguments], cwd=folder, check=True, capture_output=True)


class SpotTest(ToolTest):
    @classmethod
    def setUpClass(cls):
        """Goes the way of a user who records one take of each gesture."""
        made = Path(tempfile.mkdtemp(prefix="airbend-"))
        cls.addClassCleanup(shutil.rmtree, made)
        (made / "takes").mkdir()
        (made / "lists").mkdir()
        for label in ("up", "shoot"):
            run(made, "mocap", "synth", *["rest", label] * 3, "-o", f"takes/{label}.csv")
        run(made, "gesture", "segment", "takes/up.csv", "takes/shoot.csv", "-o", "lists/all.csv")
        run(made, "gesture", "train", "lists/all.csv", "-o", "model")
        run(made, "mocap", "synth", *SHOW, "--seed", "21", "-o", "show.csv")
        cls.manifest, cls.model, cls.show = made / "lists/all.csv", made / "model", made / "show.csv"

    def spot(self, *arguments, **options):
        return rows(self.tool("gesture", "spot", self.model, *arguments, **options).stdout)

    def test_segment_names_takes_from_the_manifest(self):
        listed = [(row["file"], row["label"]) for row in rows(self.manifest.read_text())]
        self.assertEqual(listed, [("../takes/up.csv", "up")] * 3 + [("../takes/shoot.csv", "shoot")] * 3)

    def test_segment_writes_nothing_after_a_bad_take(self):
        done = self.refuses("gesture", "segment", self.show, "absent.csv", saying="absent.csv")
        self.assertEqual(done.stdout, "")

    def test_a_file_and_a_pipe_give_the_same_timeline(self):
        found = self.spot(self.show)
        self.assertEqual([row["gesture"] for row in found], ["shoot", "up", "shoot"])
        for row in found:
            self.assertLess(float(row["start"]), float(row["end"]))
            self.assertLessEqual(float(row["end"]), float(row["time"]))
        self.assertLess(float(found[0]["dz"]), -0.9)
        self.assertEqual(self.spot("-", input=self.show.read_bytes()), found)

    def test_early_rows_name_the_same_strikes_sooner(self):
        late, early = self.spot(self.show), self.spot(self.show, "--early")
        self.assertEqual([row["gesture"] for row in early], [row["gesture"] for row in late])
        self.assertEqual((early[0]["joint"], late[0]["joint"]), ("right_wrist", "right_wrist"))
        self.assertAlmostEqual(float(early[0]["peak"]), float(late[0]["peak"]), delta=0.07)
        self.assertLess(float(early[0]["time"]), float(late[0]["time"]) - 0.3)

    def test_background_is_read_and_spared(self):
        self.tool("mocap", "synth", "front", "wander", "front", "-o", "chores.csv")
        self.tool("gesture", "train", self.manifest, "--background", "chores.csv", "-o", "quiet.model")
        self.assertEqual(rows(self.tool("gesture", "spot", "quiet.model", "chores.csv").stdout), [])
        self.refuses("gesture", "train", self.manifest, "--background", "absent.csv", "-o", "other.model",
                     saying="absent.csv")
        done = self.tool("gesture", "train", self.manifest, "--background", "chores.csv", "-o", "chores.csv",
                         "--force", status=2)
        self.assertIn("chores.csv", done.stderr)

    def test_eval_scores_the_model_that_train_would_make(self):
        self.tool("mocap", "synth", "front", "wander", "front", "-o", "chores.csv")
        (self.folder / "test.csv").write_text("file,label\nchores.csv,none\n")
        scoring = ("gesture", "eval", self.manifest, "--spot", "--json")
        plain, quiet = (json.loads(self.tool(*scoring, "--test", "test.csv", "--no-everyday", *more).stdout)
                        for more in ((), ("--background", "chores.csv")))
        self.assertGreater(plain["detected"], 0)
        self.assertEqual(quiet["detected"], 0)
        self.assertIn("--test", self.tool(*scoring, "--background", "chores.csv", status=2).stderr)

    def test_a_row_leaves_before_the_input_ends(self):
        decided = float(self.spot(self.show)[0]["time"])
        header, *frames = self.show.read_bytes().splitlines(keepends=True)
        early = [frame for frame in frames if float(frame.split(b",")[0]) < decided + 0.01]
        with subprocess.Popen([program("gesture"), "spot", self.model, "-"],
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as live:
            live.stdin.write(header + b"".join(early))
            live.stdin.flush()
            heard = b""
            while heard.count(b"\n") < 2 and live.poll() is None:
                self.assertTrue(select.select([live.stdout], [], [], 120)[0], "no row came")
                heard += os.read(live.stdout.fileno(), 4096)
        self.assertEqual(rows(heard.decode())[0]["gesture"], "shoot")

    def test_follow_writes_track_rows_between_two_gestures(self):
        found = self.spot(self.show, "--follow", "shoot=right_hand")
        self.assertEqual((found[0]["gesture"], found[-1]["gesture"]), ("shoot", "shoot"))
        track = [row for row in found if row["gesture"] == "track"]
        self.assertEqual(len(track), len(found) - 3)
        self.assertEqual({row["id"] for row in track}, {"1"})
        self.assertTrue(all(0 <= float(row[axis]) <= 1 for row in track for axis in "xyz"))
        self.assertGreater(max(float(row["y"]) for row in track), 0.85)

    def test_bad_input_leaves_no_partial_timeline(self):
        lines = self.show.read_text().splitlines()
        lines[-5] = "99,1,2"
        self.write("ragged.csv", "\n".join(lines))
        self.write("imu.csv", "time,accel_x,accel_y,accel_z\n0,0,0,9.8\n0.1,0,0,9.8\n")
        for arguments, saying in [(["ragged.csv"], f"ragged.csv:{len(lines) - 4}"),
                                  (["imu.csv"], "imu.csv"),
                                  ([self.show, "--follow", "wave=head"], '"wave"')]:
            done = self.refuses("gesture", "spot", self.model, *arguments, saying=saying)
            self.assertEqual(done.stdout, "")
        self.refuses("gesture", "spot", self.model, self.show, "-o", "out.csv", saying="out.csv",
                     disk_bytes=100)
        self.tool("gesture", "spot", self.model, self.show, "--follow", "up", status=2)

    def test_the_example_spots_both_people(self):
        printed = subprocess.run([BUILD / "examples" / "spot_from_arrays"], check=True, text=True,
                                 capture_output=True).stdout
        self.assertEqual([" ".join(line.split()[1:3]) for line in printed.splitlines()],
                         ["1: flick", "2: circle", "1: circle", "2: shake", "1: shake", "2: flick"])

    def test_a_new_persons_punches_and_kicks_are_spotted(self):
        manifest = shared_data("gestures/precog/manifest.csv")
        marks = rows(manifest.read_text())

        def write_manifest(name, subjects):
            lines = [f'"{manifest.parent / m["file"]}",{m["label"]},{m["subject"]},{m["start"]},{m["end"]}'
                     for m in marks if m["subject"] in subjects]
            self.write(name, "\n".join(["file,label,subject,start,end", *lines]))

        write_manifest("train.csv", {"s02", "s04", "s06", "s08"})
        self.tool("gesture", "train", "train.csv", "-o", "precog.model")
        take = "seq1_s10.csv"
        found = rows(self.tool("gesture", "spot", "precog.model", manifest.parent / take).stdout)
        self.assertEqual([row["gesture"] for row in found],
                         [mark["label"] for mark in marks if mark["file"] == take])
        self.assertEqual([row["joint"].split("_")[1] for row in found],
                         ["ankle" if "kick" in row["gesture"] else "wrist" for row in found])

        # This performer kicks at head height with each leg in turn, on their way along +Z.
        kicks = rows(self.tool("gesture", "spot", "precog.model", shared_data("motion/cmu/135_07.bvh")).stdout)
        self.assertEqual([row["joint"] for row in kicks[:2]], ["right_ankle", "left_ankle"])
        for row, peak in zip(kicks, [0.98, 3.68], strict=False):
            self.assertAlmostEqual(float(row["peak"]), peak, delta=0.1)
            self.assertGreater(float(row["world_dz"]), 0.8)
