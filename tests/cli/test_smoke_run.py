"""smoke run, replay and scene: their files, read by those files' own ecosystems, and their faults."""

import json
import signal
import subprocess
import time
import unittest
from fractions import Fraction

import numpy as np
from PIL import Image

from harness import ROOT, ToolTest, needs_program, program, rows, shared_data

SMALL = ["--grid", "12x20x10", "--size", "48x40"]
MOVES = "time,gesture,x,y,z\n0,up,0.3,0.2,0.6\n0.1,ball,,,\n"


def openvdb():
    try:
        import pyopenvdb
    except ImportError:
        raise unittest.SkipTest("python3-openvdb is not installed") from None
    return pyopenvdb


class SmokeTest(ToolTest):
    def smoke(self, *arguments, **options):
        return self.tool("smoke", "run", "-", *SMALL, *arguments, input=MOVES, **options)

    def contents(self, pattern="*"):
        return {path.name: path.read_bytes() for path in self.folder.glob(pattern) if path.suffix != ".log"}


class Outputs(SmokeTest):
    def test_fire_is_short_for_fuel_in_every_gesture(self):
        for name, options in [("plain", []), ("flag", ["--fire"]), ("key", ["--set", "actions.fuel=1"])]:
            self.smoke("--frames", 6, "-o", f"{name}.npz", *options)
        plain, flag, key = (np.load(self.folder / f"{name}.npz") for name in ("plain", "flag", "key"))
        self.assertNotIn("flame", plain)
        self.assertGreater(flag["flame"].max(), 0.3)
        np.testing.assert_array_equal(flag["flame"], key["flame"])

    def test_npz_has_the_fixed_arrays_and_agrees_with_the_statistics(self):
        stats = rows(self.smoke("--frames", 6, "-o", "f%04d.npz", "--stats", "-").stdout)
        self.assertEqual(list(stats[0]), "frame time mass max_divergence step_ms upsample_ms render_ms".split())
        self.assertEqual(self.files(), [".f.npz.log", *(f"f000{n}.npz" for n in range(1, 7))])
        frame = np.load(self.folder / "f0006.npz")
        self.assertEqual([frame[name].shape for name in ("density", "u", "v", "w", "dx")],
                         [(10, 20, 12), (10, 20, 13), (10, 21, 12), (11, 20, 12), ()])
        dx = float(frame["dx"])
        self.assertAlmostEqual(dx, 1 / 12, 6)
        self.assertAlmostEqual(frame["density"].sum() * dx**3 / float(stats[5]["mass"]), 1, 5)
        self.assertEqual((stats[5]["frame"], float(stats[5]["time"])), ("6", 0.25))
        divergence = np.diff(frame["u"], axis=2) + np.diff(frame["v"], axis=1) + np.diff(frame["w"], axis=0)
        self.assertGreater(frame["v"].max(), 1)
        self.assertLess(abs(divergence).max() / dx / 24, 1e-3)

    def test_upsampled_npz_keeps_the_mass(self):
        self.smoke("--frames", 6, "--upsample", 2, "-o", "last.npz")
        frame = np.load(self.folder / "last.npz")
        self.assertEqual((frame["density"].shape, frame["u"].shape), ((20, 40, 24), (10, 20, 13)))
        self.assertAlmostEqual(frame["density"].sum() / 8 / frame["coarse_density"].sum(), 1, 3)

    def check_vdb(self, *arguments, z_up=False, tolerance=1e-3):
        vdb = openvdb()
        self.smoke("--frames", 5, "--set", "actions.heat=2", "--set", "domain.origin=-1,2,3",
                   "-o", "a.vdb", "-o", "a.npz", *arguments)
        frame = np.load(self.folder / "a.npz")
        grids = {grid.name: grid for grid in vdb.readAll(str(self.folder / "a.vdb"))[0]}
        u, v, w = frame["u"], frame["v"], frame["w"]
        u, v, w = (u[..., 1:] + u[..., :-1]) / 2, (v[:, 1:] + v[:, :-1]) / 2, (w[1:] + w[:-1]) / 2
        expected = {"density": frame["density"], "temperature": frame["temperature"],
                    "velocity": np.stack([u, -w, v] if z_up else [u, v, w], axis=-1)}
        self.assertEqual(set(grids), set(expected))
        for name, values in expected.items():
            depth, step = values.shape[0], 1 / values.shape[2]
            values = np.moveaxis(values[::-1], 2, 0) if z_up else np.swapaxes(values, 0, 2)
            corner = (0, -depth, 0) if z_up else (0, 0, 0)
            stored = np.zeros(values.shape, np.float32)
            grids[name].copyToArray(stored, ijk=corner)
            if name == "velocity":
                self.assertGreater(abs(stored).max(), 1)
                values = values * abs(stored).any(axis=-1, keepdims=True)
            else:
                self.assertEqual(grids[name].activeVoxelCount(), (values > 1e-4).sum())
                self.assertEqual(grids[name].metadata["file_bbox_max"], grids[name].evalActiveVoxelBoundingBox()[1])
            np.testing.assert_allclose(stored, values, rtol=tolerance, atol=1e-4)
            lowest = np.array((-1, -3 - depth * step, 2) if z_up else (-1, 2, 3))
            np.testing.assert_allclose(grids[name].transform.indexToWorld(corner), lowest + step / 2, atol=1e-6)

    def test_vdb_matches_npz(self):
        self.check_vdb()
        self.check_vdb("--set", "vdb.half=no", "--set", "vdb.compress=yes", tolerance=0)
        self.check_vdb("--up", "z", "--upsample", 8, "--set", "vdb.compress=yes", z_up=True)

    def test_blender_loads_the_sequence_upright_and_at_its_size(self):
        blender = needs_program("blender")
        self.smoke("--frames", 9, "--upsample", 2, "--up", "z", "--set", "domain.origin=-1,0,2",
                   "--set", "vdb.velocity=no", "-o", "smoke_%04d.vdb", "-o", "smoke_%04d.npz")
        output = subprocess.check_output(
            [blender, "-b", "--factory-startup", "--python-exit-code", "1", "--python",
             ROOT / "tests/cli/blender_volume.py", "--", self.folder / "smoke_0001.vdb", "1", "9"], text=True)
        loaded = json.loads(output.split("RESULT ")[1].splitlines()[0])
        self.assertEqual((loaded["frames"], loaded["moved"]), (9, False))
        for number, found in loaded["found"].items():
            frame = np.load(self.folder / f"smoke_000{number}.npz")
            voxel = float(frame["dx"]) / 2
            z, y, x = np.nonzero(frame["density"] > 1e-4)
            leaves = np.stack([x, -1 - z, y]) // 8 * 8  # Blender bounds whole leaves
            expected = (np.array([leaves.min(1), leaves.max(1) + 7]) + 0.5) * voxel + (-1, -2, 0)
            self.assertIn("density", found["grids"])
            np.testing.assert_allclose([found["low"], found["high"]], expected, atol=1e-5)
        self.assertGreater(loaded["found"]["9"]["high"][2], loaded["found"]["1"]["high"][2])

    def test_an_empty_frame_is_still_a_file(self):
        self.tool("smoke", "run", "-", *SMALL, "--frames", 1, "-o", "e%d.vdb", input="time,gesture\n")
        self.assertEqual(openvdb().read(str(self.folder / "e1.vdb"), "density").activeVoxelCount(), 0)

    def test_pictures_agree_across_formats(self):
        ffprobe = needs_program("ffprobe")
        self.smoke("--frames", 7, "--fps", "30000/1001", "--start-frame", 1001,
                   "-o", "a.gif", "-o", "a.mp4", "-o", "p%04d.png")
        first, last = (np.array(Image.open(self.folder / f"p{n}.png").convert("RGB"), int) for n in (1001, 1007))
        self.assertEqual(last.shape, (40, 48, 3))
        self.assertGreater(abs(last - first).max(), 30)
        with Image.open(self.folder / "a.gif") as gif:
            self.assertEqual(gif.n_frames, 7)
            gif.seek(6)
            self.assertLess(abs(np.array(gif.convert("RGB"), int) - last).mean(), 2)
        stream = json.loads(subprocess.check_output(
            [ffprobe, "-v", "error", "-show_streams", "-of", "json", self.folder / "a.mp4"]))["streams"][0]
        self.assertEqual([stream[key] for key in ("width", "height", "nb_frames")], [48, 40, "7"])
        self.assertAlmostEqual(float(Fraction(stream["r_frame_rate"])), 30000 / 1001, 5)

    def test_names_are_neither_formats_nor_commands(self):
        self.smoke("--frames", 1, "-o", "%s%n $(x) %03d.png", "-o", "50%;x.gif")
        self.assertEqual(self.files(), ["%s%n $(x) 001.png", ".%s%n $(x) .png.log", "50%;x.gif"])

    def test_a_movie_name_reaches_ffmpeg_as_a_plain_file(self):
        needs_program("ffmpeg")
        self.smoke("--frames", 2, "--output=-y $(x);'a:b%s.mp4")
        self.assertEqual(self.files(), ["-y $(x);'a:b%s.mp4"])

    def test_threads_change_nothing(self):
        self.smoke("--frames", 4, "--threads", 1, "-o", "a.npz", "-o", "a.gif")
        alone = self.contents()
        self.smoke("--frames", 4, "--threads", 3, "-o", "a.npz", "-o", "a.gif")
        self.assertEqual(self.contents(), alone)

    def test_length_preroll_and_substeps(self):
        self.assertEqual(len(rows(self.smoke("--fps", 10, "--stats", "-").stdout)), 31)
        source = ["--set", "source.rate=1", "--set", "smoke.dissipation=0", "--set", "actions.smoke=0",
                  "--frames", 1, "--stats", "-"]
        plain, late = (rows(self.smoke(*source, *more).stdout)[0] for more in ([], ["--preroll", 0.5]))
        self.assertAlmostEqual(float(late["mass"]) / float(plain["mass"]), 13, 3)
        self.assertEqual(late["time"], plain["time"])
        self.smoke("--frames", 2, "--substeps", 2, "-o", "a.npz")
        self.smoke("--frames", 4, "--fps", 48, "-o", "b.npz")
        self.assertEqual(self.contents()["a.npz"], self.contents()["b.npz"])

    def test_replay_gives_what_the_run_would_have(self):
        look = ["--upsample", 4, "--set", "obstacle.position=.7,.5,.4", "--size", "48x40"]
        self.smoke("--frames", 5, "--fps", 25, "-o", "c%02d.npz", *look[2:])
        self.smoke("--frames", 5, "--fps", 25, "-o", "direct.png", *look)
        np.savez_compressed(self.folder / "c05.npz", **{
            name: np.asfortranarray(values, np.float64) for name, values in np.load(self.folder / "c05.npz").items()})
        self.tool("smoke", "replay", "c%02d.npz", "-o", "replayed.png", *look)
        self.assertEqual(self.contents()["replayed.png"], self.contents()["direct.png"])
        self.write("c03.npz", self.contents()["c03.npz"][:-99])
        self.refuses("smoke", "replay", "c%02d.npz", "-o", "x.gif", *look, saying="c03.npz: not an NPZ file, or cut short")

    def test_the_printed_scene_reads_back(self):
        printed = self.tool("smoke", "scene", ROOT / "examples/scenes/precog.ini", "--fps", 30).stdout
        self.assertIn("\nfps = 30 ", printed)
        self.assertEqual(self.tool("smoke", "scene", "-", input=printed).stdout, printed)


class Stopping(SmokeTest):
    LONG = ["--frames", 120, "--grid", "12x20x10", "--size", "48x40", "--upsample", 2, "--threads", 2,
            "-o", "f%03d.npz", "-o", "a.gif"]

    def stop_at(self, frame, how, *arguments):
        self.write("moves.csv", MOVES + "2,left,,,\n")
        running = subprocess.Popen([program("smoke"), "run", "moves.csv", *map(str, self.LONG + list(arguments))],
                                   cwd=self.folder, stderr=subprocess.PIPE, text=True)
        while not (self.folder / f"f{frame:03d}.npz").exists() and running.poll() is None:
            time.sleep(0.001)
        running.send_signal(how)
        return running.communicate()[1], running.returncode

    def test_ctrl_c_leaves_whole_frames(self):
        message, status = self.stop_at(3, signal.SIGINT, "--frames", 100000)
        frames = sorted(self.folder.glob("f*.npz"))
        self.assertEqual(status, 130)
        self.assertIn(f"interrupted after {len(frames)} of", message)
        self.assertEqual(len(self.files()), len(frames) + 3)
        self.assertGreater(np.load(frames[-1])["density"].sum(), 0)
        with Image.open(self.folder / "a.gif") as gif:
            self.assertEqual(gif.n_frames, len(frames))

    def test_resuming_gives_the_bytes_of_an_unbroken_run(self):
        self.stop_at(8, signal.SIGINT, "--resume")
        self.stop_at(30, signal.SIGKILL, "--resume", "--checkpoint-every", 0)
        for leftover in self.folder.glob(".*.tmp"):
            leftover.unlink()
        self.tool("smoke", "run", "moves.csv", *self.LONG, "--resume")
        resumed = self.contents()
        self.tool("smoke", "run", "moves.csv", *self.LONG)
        self.assertEqual(len(resumed), 122)
        self.assertTrue(resumed == self.contents())

    def test_a_kept_checkpoint_extends_a_shot_unless_the_inputs_changed(self):
        shot = ["-o", "f%d.npz", "-o", "a.gif", "--checkpoint", "state", "--resume"]
        self.smoke("--frames", 3, *shot)
        self.assertIn("resuming at frame 4", self.smoke("--frames", 5, *shot).stderr)
        with Image.open(self.folder / "a.gif") as gif:
            self.assertEqual(gif.n_frames, 5)
        before = self.contents()["f2.npz"]
        self.assertIn("other inputs", self.smoke("--frames", 6, "--set", "smoke.buoyancy=9", *shot).stderr)
        self.assertNotEqual(self.contents()["f2.npz"], before)


class Faults(SmokeTest):
    def refused(self, *arguments, input=MOVES, **options):
        self.refuses("smoke", "run", "-", *SMALL, "--frames", 3, *arguments, input=input, **options)

    def test_bad_inputs(self):
        self.write("bad.ini", "[smoke]\nbouyancy = 2\n")
        self.refuses("smoke", "run", "gone.csv", "-o", "a.gif", saying="gone.csv")
        self.refused("-o", "f%d.png", input="time,gesture\n0,up\n9,wave\n", saying=":3: unknown gesture 'wave'")
        self.refused("-o", "a.gif", input="time,gesture\n0,up,2,3\n", saying=":2:")
        self.refused("-o", "a.gif", input="", saying="stdin")
        self.refused("-o", "a.gif", "--scene", "bad.ini", saying="bad.ini:2: unknown key 'bouyancy'")
        self.refused("-o", "a.gif", "--scene", "gone.ini", saying="gone.ini")
        self.refused("-o", "a.gif", "--grid", "2048x2048x2048", saying="memory")

    def test_bad_usage(self):
        for arguments, saying in [(["--set", "smoke.bouyancy=2"], "did you mean 'buoyancy'"),
                                  (["--set", "smoke.buoyancy"], "SECTION.KEY=VALUE"),
                                  (["--grid", "40x80"], "40x80x40"), (["--upsample", 3], "1, 2, 4 or 8"),
                                  (["--fps", 0], "--fps"), (["-o", "a.avi"], ".gif"),
                                  (["-o", "a%d%d.png"], "one %d")]:
            self.refused(*arguments, saying=saying, status=2)

    def test_failed_writes(self):
        for name in ("a.gif", "f%d.png", "f%d.vdb", "f%d.npz"):
            self.refused("-o", name, "--stats", "stats.csv", disk_bytes=200, saying="cannot write")
        self.refused("-o", "gone/last.npz", saying="gone/last.npz: cannot write")
        self.refused("-o", "a.mp4", "-o", "f%d.png", env={"PATH": str(self.folder)}, saying="needs the ffmpeg program")

    def test_a_disk_that_fills_leaves_the_finished_frames_whole(self):
        shot = ["--frames", 12, "--upsample", 2, "--threads", 2, "-o", "f%02d.vdb"]
        self.smoke(*shot)
        whole = self.contents()
        for name in whole:
            (self.folder / name).unlink()
        done = self.smoke(*shot, "--stats", "stats.csv", disk_bytes=len(whole["f04.vdb"]), status=1)
        self.assertRegex(done.stderr, r"\Asmoke: f05.vdb: cannot write.*\n\Z")
        self.assertEqual(self.contents(), {f"f0{n}.vdb": whole[f"f0{n}.vdb"] for n in range(1, 5)})

    def test_a_movie_that_cannot_be_finished_is_removed(self):
        needs_program("ffmpeg")
        self.refused("-o", "a.mp4", disk_bytes=200, saying="a.mp4")
        self.write("bin/ffmpeg", "#!/bin/sh\nexit 1\n").chmod(0o755)
        self.refused("-o", "a.mp4", env={"PATH": str(self.folder / "bin")}, saying="a.mp4")


class RealData(ToolTest):
    def test_spotted_kicks_and_punches_move_the_smoke(self):
        data = shared_data("gestures/precog")
        manifest = rows((data / "manifest.csv").read_text())
        self.write("others.csv", "file,label,start,end\n" + "".join(
            f"{data / row['file']},{row['label']},{row['start']},{row['end']}\n"
            for row in manifest if row["subject"] in ("s02", "s03", "s04")))
        self.tool("gesture", "train", "others.csv", "-o", "model")
        timeline = self.tool("gesture", "spot", "model", data / "seq1_s01.csv").stdout
        stats = rows(self.tool("smoke", "run", "-", "--scene", ROOT / "examples/scenes/precog.ini",
                               "--grid", "20x16x12", "--stats", "-", input=timeline).stdout)
        mass = np.array([float(row["mass"]) for row in stats])
        moments = [float(row["time"]) for row in rows(timeline)]
        self.assertGreaterEqual(len(moments), 3)
        self.assertEqual(mass[:int(moments[0] * 24)].max(), 0)
        for moment in moments:
            self.assertGreater(mass[int(moment * 24) + 4], mass[int(moment * 24) - 1])


if __name__ == "__main__":
    unittest.main()
