"""modal strike, on a steel bar of twelve triangles."""

import cmath
import itertools
import json
import math
import struct
import subprocess
import wave

from harness import BUILD, ToolTest, rows

BAR = "".join(f"v {x} {y} {z}\n" for x, y, z in itertools.product((0, 0.3), (0, 0.01), (0, 0.02))) + (
    "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n")
TOP_END = "0.295,0.011,0.01"


def fourier(values):
    if len(values) == 1:
        return values
    even, odd = fourier(values[::2]), fourier(values[1::2])
    odd = [value * cmath.exp(-2j * math.pi * k / len(values)) for k, value in enumerate(odd)]
    return [a + sign * b for sign in (1, -1) for a, b in zip(even, odd, strict=True)]


def spectral_peaks(samples, rate, count=8192):
    """The hertz of each peak within 60 dB of the highest."""
    windowed = [value * math.sin(math.pi * i / count) ** 4 for i, value in enumerate(samples[:count])]
    sizes = [abs(value) for value in fourier(windowed)[:count // 2]]
    floor = max(sizes) / 1000
    return [k * rate / count for k in range(8, len(sizes) - 8)
            if sizes[k] > floor and sizes[k] == max(sizes[k - 8:k + 9])]


class Strike(ToolTest):
    def build(self, *options, modes=7):
        self.write("bar.obj", BAR)
        self.tool("modal", "build", "bar.obj", "--material", "steel", "--modes", modes, "--accuracy", 0.05,
                  *options, "-o", "bar.modal")
        info = json.loads(self.tool("modal", "info", "bar.modal", "--json").stdout)
        self.assertEqual(info["has_sound"], "--no-sound" not in options)
        return info["frequencies"]

    def strike(self, *options, at=TOP_END):
        done = self.tool("modal", "strike", "bar.modal", "--at", at, *options, "-o", "bar.wav")
        with wave.open(str(self.folder / "bar.wav")) as sound:
            self.assertEqual((sound.getnchannels(), sound.getsampwidth()), (1, 2))
            done.rate = sound.getframerate()
            done.samples = struct.unpack(f"<{sound.getnframes()}h", sound.readframes(sound.getnframes()))
        done.peak = max(map(abs, done.samples))
        return done

    def assert_peaks_at_modes(self, done, frequencies):
        peaks = spectral_peaks(done.samples, done.rate)
        for peak in peaks:
            self.assertLess(min(abs(peak - mode) for mode in frequencies), 6, peaks)
        # A free beam of these sizes bends at 577, 1590 and 3117 Hz, a little less as a solid.
        for bending in 577, 1590, 3117:
            self.assertLess(min(abs(peak / bending - 1) for peak in peaks), 0.03, peaks)
        self.assertAlmostEqual(done.peak / 32767, 0.891, places=3)
        self.assertEqual((done.samples[0], done.samples[-1]), (0, 0))

    def test_the_spectrum_peaks_at_the_modes_and_the_level_follows_the_options(self):
        frequencies = self.build()
        done = self.strike()
        self.assertNotIn("warning", done.stderr)
        self.assert_peaks_at_modes(done, frequencies)

        def peak(listener, *options):
            return self.strike("--listener", listener, "--full-scale", 2, "--impulse", 0.1, *options).peak
        near = peak("0.15,4,0")
        self.assertAlmostEqual(peak("0.15,8,0") / near, 0.5, delta=0.03)
        self.assertAlmostEqual(peak("0.15,4,0", "--impulse", 0.05) / near, 0.5, delta=0.01)
        self.assertLess(peak("0.15,0.005,4"), near / 10)
        self.assertLess(peak("0.15,4,0", "--hardness", "felt"), near / 10)

        loud = self.strike("--full-scale", 1e-6, "--seconds", 0.5, "--rate", 8000)
        self.assertIn("instead of clipping", loud.stderr)
        self.assertEqual((len(loud.samples), loud.rate, loud.peak), (4000, 8000, done.peak))

    def test_a_model_without_sound_rings_and_says_what_is_lost(self):
        frequencies = self.build("--no-sound")
        done = self.strike()
        self.assertIn("built without sound", done.stderr)
        self.assert_peaks_at_modes(done, frequencies)

    def test_a_point_in_a_clamp_or_far_away_still_sounds(self):
        self.build("--no-sound", "--fix", ":0.1,:,:", modes=2)
        for at, words in ("0,0.01,0.01", "a clamp holds that point"), ("300,10,10", "from the surface"):
            done = self.strike(at=at)
            self.assertIn(words, done.stderr)
            self.assertGreater(done.peak, 29000)

    def test_what_cannot_be_heard_or_read_is_refused(self):
        self.build("--no-sound", "--input-unit", "cm", modes=2)
        for status, options, words in [(1, ["--at", "0,0,0"], "above half the sample rate"),
                                       (2, ["--at", "0,0"], "X,Y,Z"), (2, [], "where to strike")]:
            done = self.tool("modal", "strike", "bar.modal", *options, "-o", "bar.wav", status=status)
            self.assertIn(words, done.stderr)
        self.assertNotIn("bar.wav", self.files())
        self.refuses("modal", "strike", "bar.modal", "--at", "0,0,0", "-o", "bar.mp3", saying=".wav", status=2)

    def test_the_haptic_example_presses_a_ruler_and_lets_it_twang(self):
        path = self.folder / "twang.wav"
        output = subprocess.check_output([BUILD / "examples" / "haptic", path], text=True, timeout=120)
        newtons = [float(row["newtons"]) for row in rows(output)]
        self.assertEqual((newtons[0], newtons[-1]), (0, 0))
        self.assertAlmostEqual(max(newtons), 2.6, delta=0.4)
        with wave.open(str(path)) as sound:
            sizes = [abs(value) for value in struct.unpack("<96000h", sound.readframes(96000))]
        self.assertLess(max(sizes[:40000]), max(sizes) / 10)
