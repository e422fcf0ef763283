"""airbend.smoke."""

import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from package import airbend
from PIL import Image

from harness import ToolTest  # isort: skip

smoke = airbend.smoke
SMALL = {"domain.grid": (8, 16, 12), "domain.size": (1, 2, 1.5), "shot.size": "48x32"}


def rising(**settings):
    simulation = smoke.Simulation(SMALL, **settings)
    simulation.fire("up")
    return simulation


class Simulating(ToolTest):
    def test_a_checkpoint_goes_on_to_its_timeline_s_end(self):
        simulation = smoke.Simulation({**SMALL, "shot.fps": 2}, [(1000, "up"), (1006, "ball")], pictures=False)
        simulation.step()
        simulation.save(self.folder / "state")
        copies = [smoke.Simulation.load(self.folder / "state", threads=1), pickle.loads(pickle.dumps(simulation))]
        rest = list(simulation.frames())
        self.assertGreater(simulation.time, 1006)
        self.assertEqual([list(each.frames()) for each in copies], [rest, rest])

    def test_fields_pictures_and_files_are_the_command_s(self):
        self.write("up.csv", "time,gesture\n0,up\n")
        smoke.Scene(SMALL, {"shot.frames": 6}).write(self.folder / "scene.ini")
        self.tool("smoke", "run", "up.csv", "--scene", "scene.ini", "-o", "last.npz", "-o", "last.png")
        fired, scheduled = rising(), smoke.Simulation(self.folder / "scene.ini", self.folder / "up.csv")
        fired.step(0.25)
        self.assertEqual(list(scheduled.frames()), [1, 2, 3, 4, 5, 6])
        for simulation in fired, scheduled:
            simulation.write(self.folder / "ours.npz")
            with np.load(self.folder / "last.npz") as theirs, np.load(self.folder / "ours.npz") as ours:
                for name in ["density", "u", "v", "w"]:
                    np.testing.assert_array_equal(simulation.field(name), theirs[name])
                    np.testing.assert_array_equal(ours[name], theirs[name])
            np.testing.assert_array_equal(simulation.draw(), Image.open(self.folder / "last.png").convert("RGBA"))
        self.assertEqual(fired.density.shape, (12, 16, 8))
        self.assertGreater(np.average(fired.velocity[..., 1], weights=fired.density), 0.1)
        self.assertAlmostEqual(fired.fine_density.mean() * 3 / fired.mass, 1, 2)

    def test_an_array_keeps_its_moment(self):
        simulation = rising()
        simulation.step()
        density = simulation.density
        kept = density.copy()
        simulation.step(0.5)
        del simulation
        np.testing.assert_array_equal(density, kept)

    def test_a_field_that_is_set_is_carried_and_drawn(self):
        simulation = smoke.Simulation(SMALL)
        simulation.density = np.pad(np.ones((4, 4, 4), int), [(4, 4), (2, 10), (2, 2)])
        simulation.step()
        self.assertAlmostEqual(simulation.mass, 64 / 8**3, 2)
        passes = simulation.draw_passes()
        self.assertGreater(passes["smoke"][..., 3].max(), 0.5)
        self.assertEqual(simulation.draw_passes(depth=np.full((32, 48), 0.01))["smoke"].max(), 0)

    def test_a_field_that_is_set_shows_before_the_next_step(self):
        simulation = smoke.Simulation(SMALL)
        simulation.density = simulation.temperature = np.pad(np.ones((4, 4, 4)), [(4, 4), (2, 10), (2, 2)])
        self.assertEqual(simulation.field("temperature").sum(), 64)
        self.assertAlmostEqual(simulation.fine_density.mean() / simulation.density.mean(), 1, 2)
        self.assertGreater(simulation.draw_passes()["smoke"][..., 3].max(), 0.5)
        self.assertRaises(AttributeError, setattr, simulation, "buoyancy", 2)

    def test_a_picture_given_one_side_keeps_its_proportions(self):
        self.assertEqual([rising().draw(24).shape, rising().draw(height=16).shape], [(16, 24, 4)] * 2)

    def test_a_pickled_scene_takes_its_meshes_along(self):
        self.write("rock.obj", "v .1 .5 .1\nv .9 .5 .1\nv .5 .5 1.2\nv .5 1.5 .5\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n")
        scene = smoke.Scene(SMALL, {"obstacle.rock.shape": "mesh", "obstacle.rock.mesh": self.folder / "rock.obj"})
        (self.folder / "rock.obj").unlink()
        solid = smoke.Simulation(pickle.loads(pickle.dumps(scene))).field("solid")
        self.assertGreater(solid.sum(), 10)
        np.testing.assert_array_equal(solid, smoke.Simulation(scene).field("solid"))

    def test_a_saved_or_pickled_simulation_goes_on_the_same(self):
        simulation = rising()
        simulation.step(0.1)
        simulation.save(self.folder / "state")
        copies = [smoke.Simulation.load(self.folder / "state"), pickle.loads(pickle.dumps(simulation))]
        for each in [simulation, *copies]:
            each.step(0.2)
            np.testing.assert_array_equal(each.density, simulation.density)

    def test_a_kick_s_smoke_starts_at_the_foot(self):
        take, _ = airbend.mocap.synthesize(["kick"])
        simulation = smoke.shot(take, scene={"domain.cell_size": 0.12}, pictures=False)
        next(frame for frame in simulation.frames() if simulation.mass > 0)
        cell = np.array(np.unravel_index(simulation.density.argmax(), simulation.density.shape))[::-1]
        pose = take.positions[np.searchsorted(take.times, simulation.time)]
        raised = max(pose[take.joint("left_ankle")], pose[take.joint("right_ankle")], key=lambda ankle: ankle[1])
        self.assertLess(np.linalg.norm(simulation.origin + (cell + 0.5) * simulation.cell_size - raised), 0.3)

    def test_threads_take_turns_with_one_simulation(self):
        shared, alone = rising(), rising()

        def work(_):
            shared.step()
            return shared.density.sum(), shared.draw().shape

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(12)))
        alone.step(0.5)
        np.testing.assert_array_equal(shared.density, alone.density)

    def test_a_forked_child_is_refused_and_does_not_hang(self):
        simulation = rising(threads=2)
        simulation.step()
        child = os.fork()
        if child == 0:
            try:
                simulation.step()
            except RuntimeError:
                del simulation
                os._exit(7)
            os._exit(0)
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), 7)

    def test_wrong_arguments_raise(self):
        simulation = rising()
        self.assertRaisesRegex(airbend.InvalidError, "did you mean 'buoyancy'", smoke.Scene, {"smoke.bouyancy": 1})
        for wrong in [lambda: simulation.fire("sideways"), lambda: simulation.fire(None), lambda: simulation.step(-1),
                      lambda: simulation.fire("up", position=(1, 2)), lambda: simulation.fire("up", strength=np.inf),
                      lambda: simulation.step(np.nan), lambda: simulation.step(np.inf), lambda: simulation.step("soon"),
                      lambda: simulation.draw(0, 5), lambda: simulation.draw(2.5, 5), lambda: simulation.field("salt"),
                      lambda: simulation.set_field("density", np.zeros((8, 16, 12))), lambda: simulation.write("a.obj"),
                      lambda: simulation.set_field("density", simulation.density + np.nan),
                      lambda: smoke.Simulation(threads=0.5), lambda: smoke.Simulation(3), lambda: smoke.shot(None)]:
            self.assertRaises((TypeError, ValueError), wrong)
