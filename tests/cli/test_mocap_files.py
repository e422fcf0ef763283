"""mocap info, convert and render, on made-up files, real ones, and through other programs."""

import csv
import gzip
import itertools
import json
import math
import os
import struct
import subprocess
import unittest

from harness import ROOT, ToolTest, needs_program, rows, shared_data
from PIL import Image

ARM = """HIERARCHY
ROOT Shoulder
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Elbow
  {
    OFFSET 4 0 0
    CHANNELS 3 Yrotation Zrotation Xrotation
    JOINT Wrist
    {
      OFFSET 3 0 0
      CHANNELS 3 Xrotation Yrotation Zrotation
      End Site
      {
        OFFSET 1 0 0
      }
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.1
0 0 0 0 0 0 0 0 0 0 0 0
1 2 3 90 0 0 0 0 0 0 0 0
1 2 3 90 0 0 0 90 0 10 20 30
"""


def position(track, frame, joint):
    return [float(track[int(frame)][f"{joint}_{axis}"] or "nan") for axis in "xyz"]


def expected_by(table, key):
    with open(table, newline="") as file:
        ordered = sorted(csv.DictReader(file), key=lambda row: row[key])
    return [(name, list(group)) for name, group in itertools.groupby(ordered, lambda row: row[key])]


class MotionTest(ToolTest):
    def track(self, path, *options):
        lines = self.tool("mocap", "convert", path, "-", *options).stdout.splitlines()
        header = next(csv.reader(lines))

        class Frames:
            """Splits only the rows that a test looks at."""

            def __len__(self):
                return len(lines) - 1

            def __getitem__(self, frame):
                return dict(zip(header, lines[1 + frame].split(",")))

        return Frames()

    def assert_at(self, actual, wanted, tolerance, note=None):
        if math.isnan(wanted[0]):
            self.assertTrue(all(map(math.isnan, actual)), note)
        else:
            self.assertLessEqual(math.dist(actual, wanted), tolerance, note)

    def assert_rows(self, track, expected):
        for row in expected:
            self.assert_at(position(track, row["frame"], row["joint"]),
                           [float(row[axis]) for axis in "xyz"], float(row["tol"]), row)


class Commands(MotionTest):
    def test_info_as_json_from_a_gzipped_pipe(self):
        done = self.tool("mocap", "info", "-", "--json", input=gzip.compress(ARM.encode()))
        info = json.loads(done.stdout)
        self.assertEqual(info["joints"], ["Shoulder", "Elbow", "Wrist"])
        self.assertEqual((info["frames"], info["fps"], info["parents"]), (3, 10, [-1, 0, 1]))

    def test_csv_holds_world_positions(self):
        self.assert_at(position(self.track(self.write("a.bvh", ARM)), 2, "Wrist"), [-2, 6, 3], 1e-5)

    def test_edits(self):
        track = self.track(self.write("a.bvh", ARM), "--end", 0.1, "--resample", 20, "--mirror",
                           "--input-unit", "cm", "--unit", "mm", "--input-up", "y", "--up", "z")
        self.assertEqual(len(track), 3)
        reach = 70 * math.sqrt(0.5)
        self.assert_at(position(track, 1, "Wrist"), [-5 - reach, -15, 10 + reach], 1e-3)

    def test_bad_input_and_a_full_disk_leave_nothing(self):
        good, cut = self.write("a.bvh", ARM), self.write("cut.bvh", ARM[:-10])
        self.refuses("mocap", "convert", "absent.bvh", "out.csv", saying="absent.bvh")
        self.refuses("mocap", "convert", cut, "out.csv", saying="cut.bvh:26: expected 12 values")
        self.refuses("mocap", "convert", good, "out.csv", "--start", 9, saying="0 to 0.2 s")
        self.refuses("mocap", "convert", good, "out.bvh", "--retarget", good, saying="known body")
        self.refuses("mocap", "info", self.write("run.amc", ":DEGREES\n1\n"), saying="--skeleton")
        for name in "out.bvh", "out.glb", "out.csv":
            self.refuses("mocap", "convert", good, name, "--input-unit", "m", "--input-up", "y",
                         saying=name, disk_bytes=100)
        self.tool("mocap", "convert", good, "out.fbx", status=2)
        self.tool("mocap", "convert", good, "out.bvh", "--names", "nobody", status=2)

    def test_render(self):
        arm = self.write("a.bvh", ARM)
        self.tool("mocap", "render", arm, "-o", "a.gif", "--size", "64x48", "--resample", 10)
        self.tool("mocap", "render", arm, "-o", "a.png", "--size", "64x48")
        with Image.open(self.folder / "a.gif") as movie:
            self.assertEqual((movie.size, movie.n_frames), ((64, 48), 3))
        with Image.open(self.folder / "a.png") as still:
            self.assertLess(still.convert("L").getextrema()[0], 150)

    def test_glb_is_well_formed(self):
        self.tool("mocap", "convert", self.write("a.bvh", ARM), "a.glb", "--input-unit", "cm")
        data = (self.folder / "a.glb").read_bytes()
        magic, version, size, text_size = struct.unpack_from("<4sIII", data)
        self.assertEqual((magic, version, size, text_size % 4), (b"glTF", 2, len(data), 0))
        scene = json.loads(data[20:20 + text_size])
        self.assertEqual(scene["buffers"][0]["byteLength"], size - 28 - text_size)
        self.assertEqual(scene["nodes"][1]["name"], "Elbow")
        self.assert_at(scene["nodes"][1]["translation"], [0.04, 0, 0], 1e-7)


class RealFiles(MotionTest):
    def test_bvh_and_its_round_trip(self):
        for folder in "bvh", "small":
            table = shared_data(f"motion/{folder}/expected.csv")
            for name, expected in expected_by(table, "file"):
                with self.subTest(name):
                    self.assert_rows(self.track(table.parent / name), expected)
                    self.tool("mocap", "convert", table.parent / name, "copy.bvh")
                    self.assert_rows(self.track("copy.bvh"), expected)

    def test_channels_that_add_to_the_offset(self):
        table = shared_data("motion/bvh/expected_ambiguous.csv")
        for name, expected in expected_by(table, "file"):
            for reading, options in ("add", []), ("replace", ["--offsets", "replace"]):
                with self.subTest(name, reading=reading):
                    done = self.tool("mocap", "convert", table.parent / name, "copy.bvh", *options)
                    self.assertEqual("--offsets replace" in done.stderr, reading == "add")
                    wanted = [row for row in expected if row["reading"] == reading]
                    self.assert_rows(self.track(table.parent / name, *options), wanted)
                    self.assert_rows(self.track("copy.bvh"), wanted)

    def test_c3d_and_trc(self):
        table = shared_data("motion/other/expected.csv")
        for name, expected in expected_by(table, "file"):
            with self.subTest(name):
                self.assert_rows(self.track(table.parent / name), expected)

    def test_amc_bones_end_where_the_next_joint_is(self):
        table = shared_data("motion/other/expected_bone_ends.csv")
        for name, expected in expected_by(table, "amc"):
            info = json.loads(self.tool("mocap", "info", table.parent / name, "--json").stdout)
            ends = {info["joints"][parent]: joint
                    for joint, parent in zip(info["joints"], info["parents"]) if parent >= 0}
            track = self.track(table.parent / name, "--skeleton", table.parent / expected[0]["asf"])
            self.assert_rows(track, [{**row, "joint": ends[row["bone"]], "tol": 1e-3}
                                     for row in expected])

    def test_a_kinect_track_becomes_a_bvh(self):
        take = shared_data("gestures/precog/seq1_s01.csv")
        self.tool("mocap", "convert", take, "take.bvh")
        given, fitted = rows(take.read_text()), self.track("take.bvh")
        joints = [column[:-2] for column in given[0]
                  if column.endswith("_x") and not column.startswith(("hand", "foot"))]
        errors = [math.dist(position(given, frame, joint), position(fitted, frame, joint))
                  for frame in range(0, len(given), 5) for joint in joints]
        self.assertLess(sum(errors) / len(errors), 0.02)


class OtherPrograms(MotionTest):
    def test_assimp_finds_the_same_positions(self):
        assimp = needs_program("assimp")
        arm = self.write("arm.bvh", ARM)
        self.tool("mocap", "convert", arm, "ours.glb")
        self.tool("mocap", "convert", arm, "ours.bvh")
        for name, kind in ("theirs.glb", "-fglb2"), ("theirs.gltf", "-fgltf2"):
            subprocess.run([assimp, "export", "ours.bvh", name, kind], cwd=self.folder, check=True,
                           capture_output=True)
        for name in "ours.glb", "theirs.glb", "theirs.gltf":
            with self.subTest(name):
                track = self.track(name)
                self.assertEqual(len(track), 3)
                self.assert_at(position(track, 1, "Wrist"), [1, 9, 3], 1e-4)
                self.assert_at(position(track, 2, "Wrist"), [-2, 6, 3], 1e-4)
        self.refuses("mocap", "info", self.write("bad.fbx", "not this"), saying="bad.fbx")

    @unittest.skipUnless(os.environ.get("AIRBEND_TEST_BLENDER"), "set AIRBEND_TEST_BLENDER=1")
    def test_blender_finds_the_same_positions(self):
        blender = needs_program("blender")
        names = ["biovision_example", "pybvh_mixed_orders", "pybvh_rotation_first", "xsens_pybvh",
                 "makehuman_walk", "mia_6ch"]
        for name, extension in itertools.product(names, ("bvh", "glb")):
            self.tool("mocap", "convert", shared_data(f"motion/bvh/{name}.bvh"),
                      f"{name}.{extension}")
        subprocess.run([blender, "-b", "--factory-startup", "--python-exit-code", "1", "-P",
                        ROOT / "tests/cli/blender_positions.py"], cwd=self.folder, check=True,
                       capture_output=True)
        for name, extension in itertools.product(names, ("bvh", "glb")):
            with self.subTest(f"{name}.{extension}"):
                theirs = json.loads((self.folder / f"{name}.{extension}.json").read_text())
                ours = self.track(shared_data(f"motion/bvh/{name}.bvh"))
                self.assertGreater(len(theirs), 4)
                for frame, joint, place in theirs:
                    self.assert_at(position(ours, frame, joint), place, 0.01, (frame, joint))
                if extension == "bvh":
                    exported = self.track(f"{name}.fbx")
                    for frame, joint, place in theirs:
                        self.assert_at(position(exported, frame, joint), place, 0.02, (frame, joint))


if __name__ == "__main__":
    unittest.main()
