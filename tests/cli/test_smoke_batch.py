"""smoke batch: its folders, shards and schedulers, and what it survives."""

import fcntl
import os
import pty
import random
import re
import signal
import subprocess
import time

from PIL import Image

from harness import BUILD, ToolTest, needs_program, program, rows

SMALL = ["--grid", "8x12x8", "--size", "24x24", "--frames", "6"]
VARIED = ["takes", "--samples", "3", "--vary", "smoke.buoyancy=0:2", "--vary", "timeline.direction=0:30",
          "--write", "vdb,gif", *SMALL]


class BatchTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("takes/a.csv", "time,gesture\n0,up\n")
        self.write("takes/b.csv", "time,gesture\n0,ball\n0.1,shoot\n")

    def batch(self, folder, *arguments, **options):
        return self.tool("smoke", "batch", *arguments, "-o", folder, **options)

    def tree(self, folder):
        root = self.folder / folder
        return {str(path.relative_to(root)): path.is_file() and path.read_bytes() for path in root.rglob("*")}

    def assert_same_trees(self, first, second):
        first, second = self.tree(first), self.tree(second)
        self.assertEqual(sorted(first), sorted(second))
        self.assertEqual([name for name in first if first[name] != second[name]], [])

    def listed(self, folder):
        return rows((self.folder / folder / "runs.csv").read_text())

    def names(self, folder):
        return [row["run"] for row in self.listed(folder)]

    def test_kinds_of_output_may_have_spaces_between(self):
        self.batch("out", "takes/a.csv", "--write", "vdb png , npz", *SMALL)
        self.assertLessEqual({".vdb", ".png", ".npz"}, {path.suffix for path in (self.folder / "out").rglob("*")})


class EarlierRuns(BatchTest):
    def test_other_kinds_of_output_are_added_and_an_empty_one_is_made_again(self):
        self.batch("out", "takes", *SMALL)
        volumes = self.tree("out")
        self.write("out/a-0001/smoke_0002.vdb", b"")
        self.assertIn("1 made, 1 skipped", self.batch("out", "takes", *SMALL).stderr)
        self.batch("out", "takes", *SMALL, "--write", "gif")
        self.assertEqual(set(self.tree("out")) - set(volumes), {"a-0001/smoke.gif", "b-0001/smoke.gif"})
        self.assertEqual([name for name, content in self.tree("out").items()
                          if name.endswith(".vdb") and content != volumes[name]], [])

    def test_timelines_of_one_name_are_told_apart_and_replacing_is_announced(self):
        self.write("more/a.csv", "time,gesture\n0,left\n")
        self.write("more/runs.csv", "time,gesture\n0,down\n")
        self.batch("out", "takes", "more", *SMALL)
        self.assertEqual([row["timeline"] for row in self.listed("out")],
                         ["b.csv", "more/a.csv", "runs.csv", "takes/a.csv"])
        self.assertIn("0 made", self.batch("out", "more", "takes", *SMALL).stderr)
        self.assertIn("4 of them will replace", self.batch("out", "more", "takes", *SMALL, "--fps", 12, "--force").stderr)


class Folders(BatchTest):
    def test_each_timeline_gets_a_vdb_sequence_and_a_preview_after_an_estimate(self):
        said = self.batch("out", "takes", *SMALL).stderr.splitlines()
        self.assertIn("2 runs to make; estimated disk use", said[0])
        self.assertEqual(self.names("out"), ["a-0001", "b-0001"])
        for run in self.names("out"):
            self.assertEqual(sorted(self.tree(f"out/{run}")),
                             [".files", "preview.gif", "scene.ini", *(f"smoke_000{n}.vdb" for n in range(1, 7)),
                              "summary.bin", "timeline.csv"])
            with Image.open(self.folder / "out" / run / "preview.gif") as preview:
                self.assertEqual((preview.n_frames > 1, preview.info["loop"]), (True, 0))

    def test_a_dry_run_writes_nothing(self):
        before = self.files()
        self.assertIn("6 runs to make", self.batch("out", *VARIED, "--dry-run").stderr)
        self.assertEqual(self.files(), before)

    def test_a_folder_repeats_its_run_once_the_inputs_are_gone(self):
        mesh = self.write("wall.obj", "v 0 1 0\nv 1 1 0\nv 0 1 1\nf 1 2 3\n")
        self.batch("out", *VARIED, "--set", "obstacle.wall.mesh=wall.obj", "--shard", "5/6")
        mesh.unlink()
        self.tool("smoke", "run", "out/b-0002/timeline.csv", "--scene", "out/b-0002/scene.ini",
                  "-o", "smoke_%04d.vdb", "-o", "smoke.gif")
        for name in ["smoke_0006.vdb", "smoke.gif"]:
            self.assertEqual((self.folder / name).read_bytes(), self.tree("out/b-0002")[name])

    def test_two_hundred_variations_differ_and_all_finish(self):
        self.batch("out", "takes/a.csv", "--samples", 200, "--write", "none",
                   "--grid", "4x4x4", "--size", "8x8", "--frames", 1)
        self.assertEqual(len({row["timeline.strength"] + row["timeline.direction"] for row in self.listed("out")}), 200)

    def test_a_terminal_gets_a_bar(self):
        ours, theirs = pty.openpty()
        with os.fdopen(ours, "rb", buffering=0) as terminal:
            subprocess.run([program("smoke"), "batch", *VARIED, "-o", "out"], cwd=self.folder, stderr=theirs, check=True)
            self.assertIn(b"Simulating [", terminal.read(65536))
        os.close(theirs)

    def test_bad_usage_is_refused_before_anything_is_written(self):
        for option, value, saying in [("--shard", "0/2", "K/N"), ("--shard", "3/2", "K/N"),
                                      ("--write", "avi", "not 'avi'"), ("--vary", "smoke.buoyancy", "LOW:HIGH"),
                                      ("--vary", "smoke.boyancy=0:1", "buoyancy"), ("--stats", "timeline.csv", "own")]:
            self.assertIn(saying, self.batch("out", "takes", option, value, status=2).stderr)
        self.assertFalse((self.folder / "out").exists())


class Examples(BatchTest):
    def example(self, name, *arguments):
        self.write("room.ini", "[domain]\ngrid = 8x12x8\n[shot]\nframes = 6\nsize = 24x24\n")
        return subprocess.check_output([BUILD / "examples" / name, "takes/a.csv", *arguments, "room.ini"],
                                       cwd=self.folder, text=True)

    def test_a_shot_from_c_is_the_command_s(self):
        self.example("shot", "c%d.vdb")
        self.tool("smoke", "run", "takes/a.csv", *SMALL, "-o", "last.vdb")
        self.assertEqual((self.folder / "c6.vdb").read_bytes(), (self.folder / "last.vdb").read_bytes())

    def test_a_batch_from_c_is_the_command_s_but_for_its_previews(self):
        best = self.example("batch", "out").strip()
        self.assertEqual(rows(self.tool("smoke", "browse", "out", "--rank", "height").stdout)[0]["run"], best)
        for folder in ["out", "whole"]:
            self.batch(folder, "takes/a.csv", "--scene", "room.ini", "--samples", 8, "--vary", "smoke.buoyancy=0:4",
                       "--write", "none")
        self.assert_same_trees("out", "whole")


class NothingLost(BatchTest):
    def test_finished_runs_are_skipped_until_an_input_changes_or_a_file_goes(self):
        self.batch("out", *VARIED)
        self.assertIn("0 made, 6 skipped", self.batch("out", *VARIED).stderr)
        self.write("takes/a.csv", "time,gesture\n0,left\n")
        mine = self.write("out/a-0001/mine.txt", "kept")
        (self.folder / "out/b-0002/smoke_0003.vdb").unlink()
        self.assertIn("4 made, 2 skipped", self.batch("out", *VARIED, "--force").stderr)
        mine.unlink()
        self.batch("fresh", *VARIED)
        self.assert_same_trees("out", "fresh")
        self.assertIn("6 made", self.batch("out", *VARIED, "--frames", 2, "--force").stderr)
        self.assertNotIn("smoke_0003.vdb", self.tree("out/a-0001"))

    def test_failures_stop_nothing_and_hide_outdated_runs_until_mended(self):
        self.write("takes/c.csv", "time,gesture\n0,down\n")
        self.batch("out", "takes", *SMALL)
        self.write("takes/a.csv", "time,gesture\n0,upp\n")
        self.write("takes/b.csv", "time,gesture\nsoon,up\n")
        self.write("takes/d.csv", "time,gesture\n0,left\n")
        said = self.batch("out", "takes", *SMALL, "--force", status=1).stderr
        self.assertIn("1 made, 1 skipped as already finished, 2 failed", said)
        self.assertRegex(said, "a-0001 failed: .*unknown gesture 'upp'")
        self.assertIn("b.csv:2", (self.folder / "out/b-0001.log").read_text())
        self.assertEqual(self.names("out"), ["c-0001", "d-0001"])
        self.write("takes/a.csv", "time,gesture\n0,up\n")
        self.write("takes/b.csv", "time,gesture\n0,right\n")
        self.assertIn("1 made, 3 skipped", self.batch("out", "takes", *SMALL, "--force").stderr)
        self.assertEqual((len(self.names("out")), list(self.folder.glob("out/*.log"))), (4, []))

    def test_a_full_disk_fails_runs_that_a_rerun_then_makes(self):
        self.assertIn("6 failed", self.batch("out", *VARIED, disk_bytes=13000, status=1).stderr)
        self.batch("out", *VARIED)
        self.batch("whole", *VARIED)
        self.assert_same_trees("out", "whole")

    def start_until(self, arguments, is_time):
        """Starts a batch in a process group of its own, and returns when it is time or it has ended."""
        process = subprocess.Popen([program("smoke"), "batch", *arguments, "-o", "out"], cwd=self.folder,
                                   stderr=subprocess.DEVNULL, start_new_session=True)
        while not is_time() and not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            time.sleep(0.001)
        return process

    def test_kill_9_at_seeded_moments_changes_no_byte(self):
        arguments = [*VARIED, "--frames", "12", "--checkpoint-every", "0", "--jobs", "2"]
        self.batch("whole", *arguments)
        chance = random.Random(8)
        for count in sorted(chance.sample(range(len(self.tree("whole"))), 12)):
            process = self.start_until(
                arguments, lambda: sum(len(files) for _, _, files in os.walk(self.folder / "out")) > count)
            # Either all of it, or the parent alone, whose workers then meet those of the rerun.
            chance.choice([os.killpg, os.kill])(process.pid, signal.SIGKILL)
            process.wait()
        self.batch("out", *arguments)
        self.assert_same_trees("out", "whole")

    def test_a_long_run_resumes_from_its_checkpoint(self):
        arguments = ["takes/a.csv", *SMALL, "--frames", "400", "--write", "npz", "--stats", "s.csv", "--threads", "2"]
        self.batch("out", *arguments, disk_bytes=13000, status=1)
        # The statistics go to a small pipe, so the run cannot end until that is read.
        gate = self.folder / "out/a-0001.partial/s.csv"
        os.mkfifo(gate)
        with open(os.open(gate, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)
            process = self.start_until(arguments, gate.with_name("smoke_0005.npz").exists)
            os.killpg(process.pid, signal.SIGTERM)
            os.set_blocking(pipe.fileno(), True)
            pipe.read()
        self.assertEqual((process.wait(), self.names("out")), (130, []))
        gate.unlink()
        resumed = re.search(r"resuming at frame (\d+)", self.batch("out", *arguments).stderr)
        self.assertGreater(int(resumed[1]), 4)
        self.batch("whole", *arguments)
        for timings in self.folder.glob("*/a-0001/s.csv"):
            timings.unlink()
        self.assert_same_trees("out", "whole")


class Shards(BatchTest):
    def setUp(self):
        super().setUp()
        self.batch("whole", *VARIED, "--threads", 1)

    def launch(self, *launcher, tail=(), env=None):
        done = subprocess.run([*launcher, program("smoke"), "batch", *VARIED, "-o", "out", *tail], cwd=self.folder,
                              env={**os.environ, **(env or {})}, stdin=subprocess.DEVNULL, capture_output=True,
                              text=True, timeout=300)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(sorted(re.findall(r"shard (\d) of 3", done.stderr)), ["1", "2", "3"])
        self.assert_same_trees("out", "whole")

    def test_any_order_and_thread_count_give_the_whole_batch(self):
        for shard, listed in [(3, 1), (1, 3), (4, 4), (2, 6)]:
            self.batch("out", *VARIED, "--shard", f"{shard}/4", "--threads", shard)
            self.assertEqual(len(self.listed("out")), listed)
        self.assert_same_trees("out", "whole")

    def test_mpirun(self):
        settings = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
                    "OMPI_MCA_rmaps_base_oversubscribe": "1", "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
                    "OMPI_MCA_oob_tcp_if_include": "lo", "OMPI_MCA_plm": "isolated"}
        self.launch(needs_program("mpirun"), "-n", "3", env=settings)

    def test_gnu_parallel(self):
        self.launch(needs_program("parallel"), "-j3", "--quote", tail=["--shard", "{}/3", ":::", "3", "1", "2"],
                    env={"PARALLEL_HOME": str(self.folder)})

    def test_slurm_arrays_and_steps_multiply(self):
        array = {"SLURM_ARRAY_TASK_MIN": "10", "SLURM_ARRAY_TASK_MAX": "15", "SLURM_ARRAY_TASK_STEP": "5",
                 "SLURM_ARRAY_TASK_COUNT": "2", "SLURM_STEP_NUM_TASKS": "2"}
        for shard, (task, rank) in enumerate([(10, 0), (10, 1), (15, 0), (15, 1)], 1):
            done = self.batch("out", *VARIED, env={**array, "SLURM_ARRAY_TASK_ID": str(task), "SLURM_PROCID": str(rank)})
            self.assertIn(f"shard {shard} of 4", done.stderr)
        self.assert_same_trees("out", "whole")

    def test_a_batch_script_is_not_a_shard_and_the_option_wins(self):
        for options, env in [([], {"SLURM_PROCID": "0", "SLURM_NTASKS": "4"}),
                             (["--shard", "1/1"], {"PMI_RANK": "1", "PMI_SIZE": "4"})]:
            self.assertIn("6 runs to make", self.batch("out", *VARIED, "--dry-run", *options, env=env).stderr)

    def test_a_slurm_list_is_shared_out_or_refused(self):
        array = {"SLURM_ARRAY_TASK_MIN": "1", "SLURM_ARRAY_TASK_MAX": "5", "SLURM_ARRAY_TASK_STEP": "1"}
        for task, count in [("2", {"SLURM_ARRAY_TASK_COUNT": "3"}), ("3", {})]:
            done = self.batch("out", *VARIED, env={**array, **count, "SLURM_ARRAY_TASK_ID": task}, status=2)
            self.assertIn("--shard K/N", done.stderr)
        for task in "135":
            self.batch("out", *VARIED, env={**array, "SLURM_ARRAY_TASK_COUNT": "3", "SLURM_ARRAY_TASK_ID": task})
        self.assert_same_trees("out", "whole")
