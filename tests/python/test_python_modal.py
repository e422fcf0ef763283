"""airbend.modal."""

import itertools
import pickle
import wave

import numpy as np
from package import airbend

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
        modal.build(BEAM, "steel", scale=0.2, modes=2, accuracy=0.05).save(self.folder / "bar.modal")
        model = modal.Model(self.folder / "bar.modal")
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
