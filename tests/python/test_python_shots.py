"""airbend.smoke's files, batches and props."""

import itertools
import pickle
import sys
import wave
from unittest import mock

import numpy as np
from package import airbend, in_threads, raises_for_each, run_until_ctrl_c
from PIL import Image

from harness import ToolTest, has_openexr, rows  # isort: skip

smoke, Region = airbend.smoke, airbend.smoke.Region
SMALL = {"domain.grid": (8, 16, 8), "shot.size": "48x32", "shot.frames": 6}
UP = [(0, "up")]


class Shots(ToolTest):
    def test_files_are_the_command_s(self):
        self.write("moves.csv", "time,gesture,x\n0,up,\n0.1,ball,0.25\n")
        smoke.Scene(SMALL).write(self.folder / "scene.ini")
        endings = ["%04d.vdb", "%04d.npz", ".glb", *[".exr"] * has_openexr(), ".png", ".flipbook.png", ".gif"]
        self.tool("smoke", "run", "moves.csv", "--scene", "scene.ini", *(f"--output=theirs{each}" for each in endings))
        smoke.render([self.folder / f"ours{each}" for each in endings], SMALL,
                     [{"time": 0.1, "gesture": "ball", "position": (0.25, np.nan, np.nan)}, smoke.Cue(0, "up")])
        for name in (each.replace("%04d", "0006") for each in endings[:-1]):
            ours, theirs = self.folder / f"ours{name}", self.folder / f"theirs{name}"
            if name.endswith(".png"):
                np.testing.assert_array_equal(Image.open(ours), Image.open(theirs))
            else:
                self.assertEqual(ours.read_bytes(), theirs.read_bytes(), name)
        with Image.open(self.folder / "ours.gif") as movie:
            movie.seek(5)
            last = np.array(Image.open(self.folder / "ours.png").convert("RGB"), int)
            self.assertLess(np.abs(last - np.array(movie.convert("RGB"))).mean(), 1)
        smoke.replay(self.folder / "again.png", self.folder / "ours%04d.npz", SMALL)
        self.assertLess(np.abs(last - np.array(Image.open(self.folder / "again.png"))).mean(), 1)
        if has_openexr():
            simulation = smoke.Simulation(SMALL, self.folder / "moves.csv")
            list(simulation.frames())
            simulation.write(self.folder / "one.exr")
            self.assertEqual((self.folder / "one.exr").read_bytes(), (self.folder / "ours.exr").read_bytes())

    def test_the_matrices_put_smoke_where_the_passes_show_it(self):
        simulation, density = smoke.Simulation(SMALL), np.zeros((8, 16, 8))
        density[2:4, 9:11, 4:6] = 1
        simulation.density = density
        for camera in None, {"yaw": 100, "pitch": 30, "zoom": 1.5}, {"position": (3, 2, 0), "target": (0.5, 1, 0.5)}:
            to_camera, projection = simulation.camera_matrices(96, 64, camera=camera)
            seen = to_camera @ [5 / 8, 10 / 8, 3 / 8, 1]
            x, y, _, w = projection @ seen
            passes = simulation.draw_passes(96, 64, camera=camera)
            alpha = passes["smoke"][..., 3]
            middle = [np.average(each + 0.5, weights=alpha) for each in np.indices(alpha.shape)]
            np.testing.assert_allclose(middle, [32 * (1 - y / w), 48 * (1 + x / w)], atol=0.7)
            self.assertAlmostEqual(passes["depth"].flat[alpha.argmax()], -seen[2], delta=0.15)

    def test_what_cannot_be_written_raises_and_leaves_nothing(self):
        self.assertRaisesRegex(airbend.UnsupportedError, "programs", smoke.render, self.folder / "a.mp4", SMALL, UP)
        self.assertRaises(OSError, smoke.render, self.folder / "none/a.gif", SMALL, UP)
        with mock.patch.dict(sys.modules, {"PIL.Image": None}):
            self.assertRaisesRegex(airbend.UnsupportedError, "Pillow", smoke.render, self.folder / "a.png", SMALL, UP)
        with mock.patch.object(Image.Image, "save", side_effect=OSError(28, "No space left")):
            for name in "a.png", "a.gif":
                self.assertRaisesRegex(OSError, name + ".*No space", smoke.render, self.folder / name, SMALL, UP)
        out, simulation = self.folder / "a.npz", smoke.Simulation(SMALL)
        raises_for_each(
            self, lambda: smoke.render([], SMALL), lambda: smoke.render(self.folder / "a.obj", SMALL),
            lambda: smoke.render(out, SMALL, ["up"]), lambda: smoke.render(out, SMALL, [(np.nan, "up")]),
            lambda: smoke.render(out, SMALL, [(0, None)]), lambda: smoke.render(out, SMALL, [(0, "sideways")]),
            lambda: smoke.render(out, SMALL, [{"time": 0, "gesture": "up", "colour": 1}]),
            lambda: smoke.render(out, SMALL, find="strikes"), lambda: smoke.render(self.folder / "a.wav", SMALL),
            lambda: simulation.draw(camera={"yaw": np.nan}), lambda: simulation.draw(camera={"struct_size": 1}),
            lambda: simulation.camera_matrices(near=0), lambda: simulation.set_body(np.zeros((2, 6))),
            lambda: simulation.set_body(np.ones((300, 7))), lambda: simulation.set_body(np.ones((1, 7)), id=-1))
        self.assertEqual(self.files(), [])


class Batches(ToolTest):
    def batch(self, **more):
        return smoke.batch(self.folder / "ours", {"rise": UP}, SMALL, write="npz", **{
            "vary": {"timeline.x": (-0.3, 0.3), "smoke.buoyancy": [0, 8]}, "samples": 4, **more})

    def test_runs_and_searches_are_the_command_s(self):
        self.write("rise.csv", "time,gesture\n0,up\n")
        smoke.Scene(SMALL).write(self.folder / "scene.ini")
        self.tool("smoke", "batch", "rise.csv", "--scene", "scene.ini", "-o", "theirs", "--write", "npz", "--samples",
                  4, "--vary", "timeline.x=-0.3:0.3", "--vary", "smoke.buoyancy=0,8")
        self.assertEqual([run.name for run in self.batch(shard=(2, 2))], ["rise-0002", "rise-0004"])
        runs, listed = self.batch(), rows((self.folder / "theirs/runs.csv").read_text())
        for run, ours, theirs in zip(runs, runs.table(), listed, strict=True):
            self.assertEqual((run.folder / "smoke_0006.npz").read_bytes(),
                             (self.folder / "theirs" / run.name / "smoke_0006.npz").read_bytes())
            self.assertEqual(list(ours), list(theirs))
            for key in "timeline.x", "smoke.buoyancy", "mass", "height", "swirl":
                np.testing.assert_allclose(ours[key], float(theirs[key]), rtol=1e-3)
            self.assertAlmostEqual(run.timeline[0].position[0], 0.5 + ours["timeline.x"], 3)
        chosen = runs.select(reach=Region(x=(None, 0.45)))
        found = rows(self.tool("smoke", "browse", "theirs", "--reach", ":0.45,:,:").stdout)
        self.assertEqual([run.name for run in chosen], [row["run"] for row in found])
        self.assertEqual(len(chosen) + len(runs.select(avoid=Region(x=(None, 0.45)))), 4)
        chosen.write(self.folder / "chosen.csv")
        self.assertEqual([row["run"] for row in rows((self.folder / "chosen.csv").read_text())],
                         [run.name for run in pickle.loads(pickle.dumps(chosen))])

    def test_a_run_outlives_its_batch_and_can_be_repeated_and_refined(self):
        run = self.batch().select(rank="height")[0]
        self.assertEqual(run.parameters["smoke.buoyancy"], 8)
        self.assertEqual(pickle.loads(pickle.dumps(run)).measure("mass"), run.measure("mass"))
        simulation = run.simulation(pictures=False)
        list(simulation.frames())
        np.testing.assert_array_equal(simulation.density, np.load(run.folder / "smoke_0006.npz")["density"])
        futures = smoke.refine(run, 0.125, self.folder / "futures", vary={"smoke.buoyancy": [-5, 0]}, write=["npz"])
        for name, count in ("smoke_0003.npz", 1), ("smoke_0006.npz", 3):
            self.assertEqual(len({np.load(each.folder / name)["density"].tobytes() for each in [run, *futures]}), count)
        ranked = in_threads(lambda index: [each.name for each in futures.select(rank="height", reverse=index % 2)])
        self.assertEqual(ranked, [ranked[0], ranked[0][::-1]] * 3)

    def test_finished_runs_are_skipped_and_replaced_only_by_force(self):
        made = (self.batch()[0].folder / "summary.bin").stat().st_mtime_ns
        self.assertEqual((self.batch()[0].folder / "summary.bin").stat().st_mtime_ns, made)
        self.assertRaisesRegex(airbend.Error, "force", self.batch, seed=5)
        self.assertEqual(len(self.batch(seed=5, force=True)), 4)

    def test_a_take_s_run_has_its_strike_and_a_preview(self):
        take, spans = airbend.mocap.synthesize(["kick"])
        (run,) = smoke.batch(self.folder, takes={"kick": take}, find="strikes", write=(), previews=True,
                             scene={"domain.cell_size": 0.3, "shot.size": "24x16", "shot.fps": 6})
        (cue,) = run.timeline
        self.assertTrue(spans[0].start < cue.peak < spans[0].end and "ankle" in cue.joint)
        with Image.open(run.folder / "preview.gif") as preview:
            self.assertGreater(preview.n_frames, 5)

    def test_a_failure_stops_no_other_run(self):
        self.write("moves/bad.csv", "time,gesture\nsoon,up\n")
        self.write("moves/good.csv", "time,gesture\n0,up\n")
        with self.assertRaisesRegex(airbend.Error, "1 of the runs failed"):
            smoke.batch(self.folder / "runs", self.folder / "moves", SMALL, write=())
        self.assertEqual([run.name for run in smoke.Runs(self.folder / "runs")], ["good-0001"])

    def test_ctrl_c_stops_every_run(self):
        scene = {**SMALL, "shot.frames": 500}
        script = f"airbend.smoke.batch('runs', dict(rise={UP}), {scene}, samples=999)"
        self.assertEqual(run_until_ctrl_c(script, "glob.glob('runs/*/*.vdb')", self.folder), "stopped\n")

    def test_wrong_arguments_raise(self):
        raises_for_each(self, lambda: smoke.batch(self.folder), *(lambda wrong=wrong: self.batch(**wrong) for wrong in [
            {"vary": {"smoke.buoyancy": (1, 2, 3)}}, {"vary": {"smoke.buoyancy": []}}, {"vary": {"smoke.buoyancy": 2}},
            {"vary": {"smoke.bouyancy": (1, 2)}}, {"vary": {"smoke.buoyancy": (np.nan, 2)}}, {"samples": -1},
            {"shard": (0, 2)}, {"find": "strikes"}]))
        self.assertEqual(self.files(), [])
        runs = self.batch(samples=1)
        raises_for_each(self, lambda: runs.select(reach=((0, 1),) * 3), lambda: runs.select(reach=[None]),
                        lambda: runs.select(rank="beauty"), lambda: runs.select(avoid=Region(x=(np.nan, 1))),
                        lambda: runs[0].measure("mass", Region(x=1)), lambda: runs[0].measure("mass", Region((1, 0))),
                        lambda: smoke.refine(runs[0], np.nan))


class Props(ToolTest):
    def test_a_body_rings_a_prop_and_a_copy_rings_on_the_same(self):
        quads = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
        mesh = (list(itertools.product((0, 0.02), (0, 0.3), (0, 0.02))),
                [triangle for a, b, c, d in quads for triangle in ((a, b, c), (a, c, d))])
        bar = airbend.modal.build(mesh, modes=2, accuracy=0.2, sound=False)
        scene = pickle.loads(pickle.dumps(smoke.Scene(SMALL, {"prop.bar.model": bar})))
        simulation, sound = smoke.Simulation(scene, pictures=False), []
        self.assertEqual(len(smoke.Simulation(SMALL).sound), 0)
        for x in np.linspace(0.2, 0.5, 6):
            simulation.set_body([[x, 0.15, 0.5, x, 0.15, 0.5, 0.04], [np.nan] * 7])
            simulation.step()
            sound.append(simulation.sound)
        self.assertEqual((np.shape(sound), np.abs(sound[:3]).max()), ((6, 2000), 0))
        copy = pickle.loads(pickle.dumps(simulation))
        for each in simulation, copy:
            each.set_body(None)
            each.step()
        np.testing.assert_array_equal(copy.sound, simulation.sound)
        self.assertAlmostEqual(24 * np.abs(np.fft.rfft(copy.sound)).argmax(), bar.frequencies[0], delta=24)
        for _ in range(2):
            smoke.render(self.folder / "bar.wav", scene, UP)
        with wave.open(str(self.folder / "bar.wav")) as written:
            self.assertEqual((written.getnframes(), written.getframerate()), (12000, 48000))
