"""No smoke command loses a user's work, or mixes the frames of two shots.

A run is stopped at a known frame by a pipe in that frame's place, which it cannot write until it is read."""

import os
import random
import shutil
import signal
import subprocess
import time
import unittest

from harness import ROOT, ToolTest, needs_program, program, rows
from PIL import Image

TINY = ["--grid", "6x10x6", "--size", "16x16"]
STORED = ROOT / "tests/stored/v1"
GENERIC = {"AIRBEND_CPU": "generic"}


class LosingTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("up.csv", "time,gesture\n0,up\n")
        self.write("left.csv", "time,gesture\n0,left\n")

    def smoke(self, *arguments, **options):
        return self.tool("smoke", *arguments, **options)

    def contents(self, pattern="**/*"):
        paths = [path for path in self.folder.glob(pattern) if path.is_file()]
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths}

    def changes_nothing(self, *arguments, saying, status=1, **options):
        before = self.contents()
        self.refuses("smoke", *arguments, saying=saying, status=status, **options)
        self.assertTrue(self.contents() == before)

    def start(self, *arguments, **options):
        options.setdefault("stderr", subprocess.PIPE)
        process = subprocess.Popen([program("smoke"), *map(str, arguments)], cwd=self.folder, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_for(self, name, process):
        while not (self.folder / name).exists():
            self.assertIsNone(process.poll())
            time.sleep(0.001)

    def hold_at(self, frame, *arguments, **options):
        """Starts a run that cannot get past a frame, and returns once it has written the one before."""
        shutil.rmtree(self.folder / "gate", ignore_errors=True)
        (self.folder / "gate").mkdir()
        os.mkfifo(self.folder / f"gate/{frame}.vdb")
        process = self.start(*arguments, "-o", "gate/%d.vdb", "--threads", 2, **options)
        self.wait_for(f"gate/{frame - 1}.vdb", process)
        return process

    def stop_at(self, frame, how, *arguments):
        process = self.hold_at(frame, *arguments)
        self.stop(process, how, frame)
        self.assertEqual(process.returncode, 130 if how == signal.SIGINT else -how)

    def stop(self, process, how, frame):
        process.send_signal(how)
        gate = self.folder / f"gate/{frame}.vdb"
        reader = os.open(gate, os.O_RDONLY | os.O_NONBLOCK)  # a tiny frame fits in the pipe
        process.wait(timeout=60)
        os.close(reader)
        gate.unlink()

    def needs_two_cpu_paths(self):
        with open("/proc/cpuinfo") as facts:
            if "avx2" not in facts.read() or os.environ.get("AIRBEND_CPU") == "generic":
                raise unittest.SkipTest("there is only one CPU path")


class Inputs(LosingTest):
    def test_a_scene_s_files_are_not_overwritten(self):
        self.write("room-1.csv", "time,x,y,z\n0,0.5,0.5,0.5\n")
        self.write("in.ini", "[source a]\nkeyframes = room-1.csv\n")
        run = ["run", "up.csv", *TINY, "--frames", 1, "--force"]
        for command in [
            [*run, "--scene", "in.ini", "--stats", "room-1.csv"],
            [*run, "--set", "source.a.keyframes=room-1.csv", "--stats", "room-1.csv"],
            ["scene", "in.ini", "-o", "in.ini", "--force"],
        ]:
            self.changes_nothing(*command, saying="is an input", status=2)
        self.changes_nothing("scene", "-o", "in.ini", saying="--force")
        self.changes_nothing(*run[:-1], "--stats", "left.csv", saying="--force")

    def test_replayed_frames_are_not_overwritten(self):
        self.smoke("run", "up.csv", *TINY, "--frames", 3, "-o", "c%d.npz")
        for output in ["./c%d.npz", "c2.npz"]:
            self.changes_nothing("replay", "c%d.npz", "-o", output, saying="is an input", status=2)

    def test_a_percent_sign_in_a_folder_is_itself(self):
        (self.folder / "100%done").mkdir()
        self.smoke("run", "up.csv", *TINY, "--frames", 1, "-o", "100%done/f.png", "-o", "100%done/%d.npz")
        self.assertEqual(sorted(self.contents("100%done/[!.]*")), ["100%done/1.npz", "100%done/f.png"])
        self.assertIn("in their own names", self.smoke("run", "up.csv", "-o", "f%04d/smoke.vdb", status=2).stderr)


class Frames(LosingTest):
    def shot(self, timeline, frames=16):
        return ["run", timeline, *TINY, "--frames", frames, "-o", "f%02d.npz", "-o", "a.gif"]

    def made(self):
        return self.contents("f*.npz") | self.contents("a.gif")

    def unbroken(self, *arguments, **options):
        self.smoke(*arguments, **options)
        made = self.made()
        for name in made:
            (self.folder / name).unlink()
        return made

    def test_an_edited_timeline_stopped_at_random_gives_the_bytes_of_an_unbroken_run(self):
        expected = self.unbroken(*self.shot("up.csv", 20)) | self.unbroken(*self.shot("left.csv"))
        chance = random.Random(14)
        kept, often = ["--resume", "--checkpoint", "state"], ["--checkpoint-every", 0]
        for how in [signal.SIGINT, signal.SIGKILL]:
            for first, then in [(kept, kept), (kept + often,) * 2, (["--resume"],) * 2, ([], ["--resume"])]:
                with self.subTest(how=how, first=first):
                    self.smoke(*self.shot("up.csv", 20), *first)
                    self.stop_at(chance.randrange(2, 12), how, *self.shot("left.csv"), *first)
                    self.smoke(*self.shot("left.csv"), *then, "-o", "gate/%d.vdb")
                    self.assertTrue(self.made() == expected)

    def test_resuming_writes_only_what_is_missing_or_changed(self):
        self.smoke(*self.shot("up.csv"))
        expected, first = self.made(), (self.folder / "f01.npz").stat()
        (self.folder / "f03.npz").unlink()
        shutil.copy(self.folder / "f09.npz", self.folder / "f05.npz")
        self.smoke(*self.shot("up.csv"), "--resume")
        self.assertTrue(self.made() == expected)
        self.assertEqual((self.folder / "f01.npz").stat().st_mtime_ns, first.st_mtime_ns)

    def test_resuming_on_another_cpu_path_starts_again(self):
        self.needs_two_cpu_paths()
        expected = self.unbroken(*self.shot("up.csv"), env=GENERIC)
        for options in [["--resume"], ["--resume", "--checkpoint", "state"]]:
            self.smoke(*self.shot("up.csv", 8), *options)
            self.assertIn("CPU path", self.smoke(*self.shot("up.csv"), *options, env=GENERIC).stderr)
            self.assertTrue(self.made() == expected)

    def replayed(self, pattern, *options):
        return len(rows(self.smoke("replay", pattern, "--stats", "-", *options).stdout))

    def test_a_shot_deletes_no_frame_and_names_those_of_other_shots(self):
        self.smoke(*self.shot("up.csv", 24))
        first = self.contents("f*")
        self.write("f30.npz", "mine")
        for timeline, number, *more in [("left.csv", 12), ("up.csv", 12, "--set", "smoke.buoyancy=3", "--force")]:
            said = self.smoke(*self.shot(timeline, 1), "--start-frame", number, *more).stderr
            self.assertIn("frames 1 to 11, 13 to 24, 30 are of another shot", said)
            self.assertEqual([name for name in first if self.contents(name) != {name: first[name]}], ["f12.npz"])
        self.assertEqual(self.replayed("f%02d.npz"), 11)
        self.smoke(*self.shot("up.csv", 24), "--resume")
        self.assertTrue(self.contents("f*") == first | {"f30.npz": b"mine"})

    def test_a_rerun_that_cannot_write_leaves_the_shot_as_it_was(self):
        shot = ["run", *TINY, "--frames", 6, "-o", "f%02d.npz"]
        self.smoke(*shot, "up.csv")
        first = self.contents("f*")
        self.refuses("smoke", *shot, "left.csv", disk_bytes=2000, saying="f01.npz: cannot write")
        self.assertTrue(self.contents("f*") == first)
        self.assertEqual(self.replayed("f%02d.npz"), 6)

    def test_an_interrupted_rerun_leaves_the_frames_that_it_did_not_reach(self):
        self.smoke(*self.shot("up.csv"))
        first = self.contents("f*")
        process = self.hold_at(4, *self.shot("left.csv"))
        self.stop(process, signal.SIGINT, 4)
        reached = self.replayed("f%02d.npz")
        self.assertIn(f"frames {reached + 1} to 16 are of another shot", process.stderr.read().decode())
        self.assertEqual(sorted(name for name in first if self.contents(name) == {name: first[name]}),
                         sorted(first)[reached:])

    def test_a_frame_is_known_by_its_name_whatever_pattern_spelt_it(self):
        for name, frames, left in [("c%d.npz", 10, 10), ("c1005.npz", 1, 4)]:
            self.smoke("run", "up.csv", *TINY, "--frames", 24, "--start-frame", 1001, "-o", "c%04d.npz")
            self.smoke("run", "left.csv", *TINY, "--frames", frames, "--start-frame", 1001, "-o", name)
            done = self.smoke("replay", "c%04d.npz", "--start-frame", 1001, "--stats", "-")
            self.assertEqual(len(rows(done.stdout)), left)
            self.assertIn(f"frame {1001 + left} is from another shot", done.stderr)

    def test_replay_ends_where_another_shot_begins(self):
        self.smoke(*self.shot("up.csv", 24))
        for log in self.folder.glob(".*.log"):
            log.unlink()  # as release 1.0 left them
        self.assertEqual(self.replayed("f%02d.npz"), 24)
        self.smoke(*self.shot("left.csv", 10))
        self.assertEqual((self.replayed("f%02d.npz"), len(self.contents("f*"))), (10, 24))
        self.changes_nothing("replay", "f%02d.npz", "--frames", 11, "-o", "b.gif", saying="another shot")

    def test_a_released_checkpoint_resumes_into_one_sequence(self):
        shutil.copytree(STORED / "shot", self.folder, dirs_exist_ok=True)
        shot = ["run", "up.csv", "--grid", "4x8x4", "-o", "f%d.npz", "--checkpoint", "state", "--resume"]
        self.assertIn("resuming at frame 3", self.smoke(*shot, "--frames", 4).stderr)
        self.assertEqual(self.replayed("f%d.npz"), 4)
        self.assertIn("resuming at frame 5", self.smoke(*shot, "--frames", 5).stderr)
        # A fresh start has today's defaults, so it can't carry on from those frames.
        (self.folder / "state").unlink()
        self.assertIn("is written again", self.smoke(*shot, "--frames", 6).stderr)

    def test_a_released_checkpoint_keeps_its_opacity(self):
        shutil.copytree(STORED / "large_shot", self.folder, dirs_exist_ok=True)
        shot = ["run", "up.csv", "--grid", "4x8x4", "--set", "domain.size=4,8,4", "--set", "render.transparent=yes",
                "--set", "render.floor=no", "--size", "16x16", "--frames", 3, "-o", "last.png"]

        def covered(*options, saying=""):
            self.assertIn(saying, self.smoke(*shot, *options).stderr)
            with Image.open(self.folder / "last.png") as picture:
                return sum(picture.getchannel("A").tobytes())

        resumed = covered("--checkpoint", "state", "--resume", saying="resuming at frame 3")
        self.assertAlmostEqual(resumed / covered("--set", "render.opacity=18"), 1, delta=0.1)
        self.assertLess(resumed, 0.7 * covered())

    def test_a_second_writer_of_the_same_frames_is_told(self):
        self.hold_at(3, *self.shot("up.csv"))
        self.assertIn("another program", self.smoke(*self.shot("left.csv"), status=1).stderr)


class Movies(LosingTest):
    def check_rerun(self, movie):
        shot = ["run", "up.csv", *TINY, "--frames", 12, "-o", movie, "-o", "a.png", "--stats", "a.csv"]
        self.smoke(*shot)
        finished = self.contents("a.*")
        self.stop_at(3, signal.SIGINT, *shot)
        self.assertTrue(self.contents("a.*") == finished)

    def test_an_interrupted_rerun_leaves_a_finished_gif(self):
        self.check_rerun("a.gif")

    def test_an_interrupted_rerun_leaves_a_finished_mp4(self):
        needs_program("ffmpeg")
        self.check_rerun("a.mp4")

    def test_ctrl_c_in_a_pipeline_keeps_the_movie(self):
        shot = ["run", "up.csv", *TINY, "--frames", 12, "-o", "a.gif", "--stats", "-"]
        process = self.hold_at(4, *shot, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        process.stdout.close()
        self.stop(process, signal.SIGINT, 4)
        self.assertEqual(process.returncode, 130)
        with Image.open(self.folder / "a.gif") as gif:
            self.assertGreaterEqual(gif.n_frames, 3)

    def test_a_closed_pipe_ends_the_movie_there(self):
        reader, writer = os.pipe()
        os.close(reader)
        process = self.start("run", "up.csv", *TINY, "--frames", 50000, "-o", "a.gif", "--stats", "-", stdout=writer)
        os.close(writer)
        self.assertEqual(process.wait(), 130)
        with Image.open(self.folder / "a.gif") as gif:
            self.assertEqual(gif.n_frames, 1)

    def test_failed_statistics_cost_no_other_output(self):
        shot = ["run", "up.csv", *TINY, "--frames", 150, "-o", "a.gif"]
        self.smoke(*shot)
        whole = self.contents("a.gif")
        (self.folder / "a.gif").unlink()
        self.smoke(*shot, "--stats", "/dev/full", status=1)
        self.assertTrue(self.contents("a.gif") == whole)


class Batches(LosingTest):
    BATCH = ("batch", "up.csv", *TINY, "--frames", 4, "-o", "b")

    def test_a_user_s_page_and_table_are_kept(self):
        self.smoke(*self.BATCH)
        for name in ["index.html", "runs.csv"]:
            self.write(f"{name[0]}/{name}", "mine\n")
            self.changes_nothing(*self.BATCH, "-o", name[0], saying="--force")
            self.changes_nothing("refine", "b/up-0001", "--at", 0, "-o", name[0], "--vary", "smoke.buoyancy=1:2",
                                 saying="--force")
            self.changes_nothing("browse", "b", "-o", f"{name[0]}/{name}", saying="--force")
            self.smoke("browse", "b", "-o", f"b/{name}")
        self.changes_nothing("browse", "b", "-o", "b/up-0001/summary.bin", saying="is an input", status=2)

    def test_browsing_cuts_no_batch_s_own_list_down(self):
        self.smoke(*self.BATCH, "left.csv")
        self.smoke(*self.BATCH, "-o", "c")
        for name in ["runs.csv", "index.html"]:
            self.changes_nothing("browse", "b", "--top", 1, "-o", f"b/{name}", saying="--force")
            self.changes_nothing("browse", "b", "--avoid", ":,:,:", "-o", f"./b/{name}", saying="--force")
            self.changes_nothing("browse", "c", "-o", f"b/{name}", saying="--force")
            for _ in range(2):
                self.smoke("browse", "b", "--top", 1, "-o", name)
        self.smoke("browse", "b", "--top", 1, "-o", "b/runs.csv", "--force")
        self.assertEqual(len(rows((self.folder / "b/runs.csv").read_text())), 1)

    def test_a_shot_replaces_a_finished_run_s_files_only_with_force_and_the_batch_notices(self):
        batch = [*self.BATCH, "--write", "png,gif", "--stats", "s.csv"]
        self.smoke(*batch)
        whole = self.contents("b/up-0001/*")
        other = ["run", "left.csv", *TINY, "--frames", 2]
        (self.folder / "link.gif").symlink_to("b/up-0001/preview.gif")
        outputs = [["-o", "b/up-0001/smoke_%04d.png"], ["-o", "b/up-0001/smoke.gif"], ["-o", "link.gif"],
                   ["-o", "b/up-0001/smoke_0003.png"], ["--stats", "b/up-0001/s.csv"]]
        for output in outputs:
            self.changes_nothing(*other, *output, saying="--force")
        for output in outputs[:-1]:
            self.smoke(*other, *output, "--force")
            self.assertIn("1 made", self.smoke(*batch).stderr)
            self.assertTrue(self.contents("b/up-0001/*") == whole)
        self.assertEqual(sorted(self.contents("b/up-0001/earlier-1/smoke*")),
                         [f"b/up-0001/earlier-1/smoke_000{n}.png" for n in (1, 2)])
        self.assertIn("0 made", self.smoke(*batch).stderr)

    def test_a_shot_s_new_files_in_a_run_s_folder_stay_its_own(self):
        self.smoke(*self.BATCH)
        for _ in range(2):
            self.smoke("run", "left.csv", *TINY, "--frames", 4, "-o", "b/up-0001/smoke_%04d.png",
                       "-o", "b/up-0001/final.gif")
        self.assertIn("0 made", self.smoke(*self.BATCH).stderr)
        self.assertIn("1 made", self.smoke(*self.BATCH, "--write", "png").stderr)
        self.assertEqual([len(self.contents(f"b/up-0001/{name}")) for name in ["*.png", "earlier-1/*.png", "f*.gif"]],
                         [4, 4, 1])

    def test_a_crash_fails_one_run_and_is_logged(self):
        self.smoke(*self.BATCH, disk_bytes=13000, status=1)  # leaves a partial folder to put a pipe in
        (self.folder / "b/up-0001.partial/smoke_0001.vdb").unlink(missing_ok=True)
        os.mkfifo(self.folder / "b/up-0001.partial/smoke_0002.vdb")
        process = self.start(*self.BATCH, "left.csv", "--jobs", 1)
        self.wait_for("b/up-0001.partial/smoke_0001.vdb", process)
        with open(f"/proc/{process.pid}/task/{process.pid}/children") as workers:
            os.kill(int(workers.read()), signal.SIGKILL)
        self.assertIn(b"1 made, 0 skipped as already finished, 1 failed", process.communicate()[1])
        self.assertEqual((self.folder / "b/up-0001.log").read_text(), "This run failed: Killed\n")

    def test_only_recorded_files_are_deleted(self):
        self.smoke(*self.BATCH)
        names = ["checkpoint-notes.txt", "scene-2.blend", "smoke_0001.exr", "inputs-old.txt", "../up-0001.log"]
        mine = [self.write(f"b/up-0001/{name}", name) for name in names]
        self.write("b/up-0001/smoke_0001.png", "rendered")
        self.smoke(*self.BATCH, "--frames", 2, "--force")
        self.assertEqual([path.read_text() for path in mine], names)
        self.assertEqual(self.contents("b/**/*.png"), {"b/up-0001/earlier-1/smoke_0001.png": b"rendered"})
        self.assertEqual(len(self.contents("b/**/*.vdb")), 2)
        self.assertEqual(len(rows((self.folder / "b/runs.csv").read_text())), 1)

    def test_finished_runs_are_replaced_only_with_force(self):
        self.smoke(*self.BATCH)
        self.write("tue/up.csv", "time,gesture\n0,down\n")
        self.changes_nothing(*self.BATCH, "--frames", 2, "--write", "none", saying="--force")
        self.changes_nothing("batch", "left.csv", "tue/up.csv", *self.BATCH[2:], saying="--force")
        self.assertIn("1 made, 1 skipped", self.smoke(*self.BATCH, "left.csv").stderr)

    def test_force_spares_what_the_batch_reads(self):
        self.write("keys.csv", "time,x,y,z\n0,0.5,0.5,0.5\n")
        self.smoke(*self.BATCH, "--set", "source.a.keyframes=keys.csv")
        for options in [
            ["--scene", "b/up-0001/scene.ini"],
            ["b/up-0001/timeline.csv"],
            ["--set", "source.a.rate=1", "--vary", "source.a.keyframes=keys.csv, b/up-0001/scene-1.csv"],
        ]:
            self.changes_nothing(*self.BATCH, "--force", "--fps", 12, *options, saying="is an input", status=2)

    def test_a_run_stays_on_one_cpu_path(self):
        self.needs_two_cpu_paths()
        self.smoke(*self.BATCH)
        self.assertIn("1 made, 1 skipped", self.smoke(*self.BATCH, "left.csv", env=GENERIC).stderr)
        self.changes_nothing(*self.BATCH, "--write", "vdb,gif", env=GENERIC, saying="AIRBEND_CPU")

    def test_the_second_of_two_batches_at_once_is_told(self):
        self.smoke(*self.BATCH, disk_bytes=13000, status=1)  # leaves a partial folder to put a pipe in
        gate = self.folder / "b/up-0001.partial/smoke_0002.vdb"
        os.mkfifo(gate)
        first = self.start(*self.BATCH)
        self.wait_for("b/up-0001.partial/smoke_0001.vdb", first)
        second = self.start(*self.BATCH, "--fps", 12)
        self.assertIn(b"1 run to make", second.stderr.readline())
        self.addCleanup(os.close, os.open(gate, os.O_RDONLY | os.O_NONBLOCK))
        self.assertEqual((first.wait(), second.wait()), (0, 1))
        self.assertIn(b"--force", second.stderr.read())
        self.assertEqual([row["seconds"] for row in rows((self.folder / "b/runs.csv").read_text())], ["0.166667"])

    def test_a_released_table_is_known_as_ours(self):
        shutil.copytree(STORED / "batch", self.folder / "b")
        self.smoke(*self.BATCH)
        self.assertEqual(len(rows((self.folder / "b/runs.csv").read_text())), 3)

    def test_a_released_batch_resumes_grows_and_keeps_its_unrecorded_files(self):
        shutil.copytree(STORED / "finished_batch", self.folder / "b")
        self.write("rise.csv", "time,gesture\n0,up\n")
        batch = ["batch", "rise.csv", "-o", "b", "--grid", "4x8x4", "--size", "16x16", "--frames", 3]
        batch += ["--vary", "smoke.buoyancy=0,9"]
        self.assertIn("0 made, 2 skipped", self.smoke(*batch, "--write", "none").stderr)
        self.assertIn("2 made", self.smoke(*batch, "--write", "npz").stderr)
        self.write("b/rise-0001/smoke_0001.vdb", "unrecorded")
        self.smoke(*batch, "--write", "none", "--fps", 12, "--force")
        self.assertEqual(list(self.contents("b/**/smoke*")), ["b/rise-0001/earlier-1/smoke_0001.vdb"])


if __name__ == "__main__":
    unittest.main()
