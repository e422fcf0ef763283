"""airbend.modal."""

import itertools
import pickle
import wave

import numpy as np
from package import airbend, in_threads, raises_for_each

from harness import ToolTest  # isort: skip

modal = airbend.modal
STEEL = modal.Material(200e9, 0.3, 7850)
QUADS = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
BEAM = (list(itertools.product((0, 1), (0, 0.02), (0, 0.02))),
        [triangle for a, b, c, d in QUADS for triangle in ((a, b, c), (a, c, d))])


class Modes(ToolTest):
    def test_a_clamped_beam_has_its_known_pitch_and_sag(self):
        model = modal.build(BEAM, STEEL, fix=[(-np.inf,) * 3, (0, np.inf, np.inf)], modes=4, accuracy=0.01, sound=False)
        model = pickle.loads(pickle.dumps(model))
        np.testing.assert_allclose(model.frequencies, [16.31, 16.31, 102.2, 102.2], rtol=0.01)
        self.assertAlmostEqual(np.linalg.norm(model.mode(0)[7]), 2 / model.mass**0.5, delta=0.02)
        stepper, rest = modal.Stepper(model), model.vertices
        del model
        stepper.push((1, 0.02, 0.02), (0, -10, 0))
        stepper.settle()
        self.assertAlmostEqual((stepper.vertices - rest)[7, 1], -1.25e-3, delta=2e-5)
        self.assertRaises(ValueError, stepper.step, np.nan)
        self.assertRaises(ValueError, stepper.push, (np.nan, 0, 0), (0, 1, 0))

    def test_a_struck_bar_rings_at_a_mode(self):
        modal.build(BEAM, "steel", metres_per_unit=0.2, modes=2, accuracy=0.05).save(self.folder / "bar.modal")
        model = modal.Model.load(self.folder / "bar.modal")
        samples = model.strike((0.1, 0.004, 0.002), seconds=1)
        self.assertAlmostEqual(np.abs(np.fft.rfft(samples)).argmax(), model.frequencies[0], delta=2)
        modal.write_wav(self.folder / "bar.wav", samples)
        with wave.open(str(self.folder / "bar.wav")) as sound:
            self.assertEqual(sound.getnframes(), 48000)

    def test_the_two_kinds_of_model_are_not_taken_for_each_other(self):
        bar, (take, _) = modal.build(BEAM, modes=1, accuracy=0.2, sound=False), airbend.mocap.synthesize(["up"])
        self.assertRaisesRegex(TypeError, "airbend.modal.Model", modal.Stepper, airbend.gesture.Model.builtin())
        self.assertRaisesRegex(TypeError, "airbend.gesture.Model", airbend.gesture.Spotter, bar, take)
        self.assertRaisesRegex(TypeError, "airbend.gesture.Model", airbend.smoke.shot, take, bar)

    def test_wrong_arguments_raise(self):
        vertices, triangles = BEAM
        for mesh in [(vertices, [(0, 1, 8)]), (vertices, [(0, 1, -1)]), (vertices, [(0, 1, 2.5)]), (vertices, QUADS),
                     (np.full((8, 3), np.nan), triangles), ([], []), None]:
            self.assertRaises((TypeError, ValueError), modal.build, mesh)
        self.assertRaisesRegex(ValueError, "steel", modal.build, BEAM, "cheese")
        self.assertRaises(ValueError, modal.build, BEAM, fix=[0, 1])


class Touching(ToolTest):
    @classmethod
    def setUpClass(cls):
        cls.beam = modal.build(BEAM, STEEL, fix=[(-np.inf,) * 3, (0, np.inf, np.inf)], modes=4, accuracy=0.05,
                               sound=False)

    def test_collisions_follow_the_deformation(self):
        bent, straight = modal.Stepper(self.beam), modal.Stepper(self.beam)
        bent.push((1, 0.02, 0.01), (0, -80, 0))  # 1 cm at its end
        bent.settle()
        above = np.array([[0.01, 0.99], [0.05, 0.05], [0.01, 0.01]]).T
        np.testing.assert_allclose(bent.nearest(above).distances, [0.03, 0.04], atol=1e-3)
        np.testing.assert_allclose(bent.nearest(above[0]).normals, [0, 1, 0], atol=0.01)
        across = (0.95, -0.025, 0.5), (0, 1, 0, 1)  # 5 mm under its end
        self.assertEqual(len(straight.collide(straight, *across).positions), 0)
        found = in_threads(lambda index: bent.collide(straight, *across) if index % 2 else straight.collide(bent))
        np.testing.assert_allclose(found[1].positions.mean(0), (0.96, -0.007, 0.01), atol=0.005)
        self.beam.write_glb(self.folder / "bend.glb", [straight.coordinates, bent.coordinates])
        self.assertIn(b"animations", (self.folder / "bend.glb").read_bytes())

    def test_a_solid_bends_the_beam_as_its_force_should(self):
        cube = modal.Solid.from_mesh((np.multiply(BEAM[0], (0.04, 2, 2)) - 0.02, BEAM[1]), resolution=24)
        for solid in modal.Solid((0, 0, 0), 0.02), modal.Solid((0, 0, 0), 0.02, end=(0, 0.1, 0)), cube:
            stepper = modal.Stepper(self.beam)
            contact = modal.Contact(stepper, points=2000, stiffness=8000, listener=(0, 1, 1), sample_rate=44100)
            placed = solid.moved((0.98, 0.03, 0.01))
            touches = [contact.push([modal.Solid([np.nan] * 3, 1), placed]) for _ in range(1000)]
            sag = 0.02 - stepper.nearest((0.98, 0.03, 0.01)).positions[1]
            self.assertAlmostEqual(sag + touches[-1].depth, 0.01, delta=5e-4)
            self.assertAlmostEqual(touches[-1].force[1] / sag, -8000 / 0.98**3, delta=300)
            self.assertEqual((touches[-1].solid, sum(len(each.sound) for each in touches)), (1, 44100))
            self.assertAlmostEqual(placed.distance((0.98, 0, 0.01)), 0.01, delta=1e-3)

    def test_a_held_tool_stays_on_the_surface(self):
        contact, tip = modal.Contact(modal.Stepper(self.beam), max_force=3), modal.Solid((0, 0, 0), 0.02)
        for height in np.linspace(0.05, 0.01, 100):
            contact.hold(tip.moved((0.1, height, 0.01)))
        for touch in in_threads(lambda _: contact.hold(tip.moved((0.1, 0.01, 0.01)))):
            self.assertAlmostEqual(touch.hand_force[1], 3, 1)
            self.assertAlmostEqual(touch.tool_position[1], 0.04, 2)

    def test_wrong_arguments_raise(self):
        stepper, tip = modal.Stepper(self.beam), modal.Solid((0, 0, 0), 0.02)
        contact = modal.Contact(stepper, points=100, budget=256)
        raises_for_each(
            self, lambda: stepper.nearest([1, 2]), lambda: stepper.nearest([np.nan] * 3), lambda: stepper.nearest(1),
            lambda: stepper.collide(self.beam), lambda: stepper.collide(stepper, (0, np.inf, 0)),
            lambda: stepper.collide(stepper, orientation=[0] * 4), lambda: stepper.collide(stepper, most=-1),
            lambda: modal.Contact(self.beam), lambda: modal.Contact(stepper, tick=np.nan),
            lambda: modal.Contact(stepper, listener=(np.nan, 0, 0)), lambda: contact.push([(0, 0, 0)]),
            lambda: contact.push([tip] * 257), lambda: contact.hold(None), lambda: modal.Solid((0, 0), 1),
            lambda: modal.Solid((0, 0, 0), -1), lambda: modal.Solid.from_mesh((BEAM[0], [(0, 1, 8)])),
            lambda: modal.Solid.from_mesh(BEAM, resolution=-1), lambda: self.beam.draw(0),
            lambda: self.beam.write_glb(self.folder / "a.glb", np.zeros((2, 5))), lambda: pickle.dumps(tip))
        self.assertEqual([contact.push([]).contacts, contact.hold(tip.moved([np.nan] * 3)).contacts], [0, 0])
