"""airbend.mocap, and what all the package's calls share."""

import ctypes
import gc
import importlib.util
import pickle
import re
import subprocess
import unittest
import warnings

import numpy as np
from package import airbend, run_script

from harness import ROOT, ToolTest  # isort: skip

mocap = airbend.mocap
ARM = """HIERARCHY
ROOT base { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT tip { OFFSET 2 0 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 1 0 0 } } }
MOTION
Frames: 2
Frame Time: 0.5
0 0 0 0 0 0 0 0 0
0 1 0 90 0 0 0 0 0
"""


class Declarations(ToolTest):
    def test_every_name_that_the_package_uses_is_in_the_headers(self):
        source = "".join(file.read_text() for file in (ROOT / "python").rglob("*.py"))
        used = set(re.findall(r"\b(?:lib|c)\.((?:airbend|mocap|gesture|smoke|modal)_\w+)", source, re.I))
        self.assertGreater(len(used), 300)
        self.assertEqual(used - {*vars(airbend._declarations), *airbend._declarations.FUNCTIONS}, set())

    def test_every_struct_has_the_compiler_s_layout(self):
        checks = "#include <airbend/airbend.h>\n" + "".join(
            f"#include <{name}/{name}.h>\n" for name in ["mocap", "gesture", "smoke", "modal"])
        structs = [kind for kind in vars(airbend._declarations).values() if hasattr(kind, "_fields_")]
        self.assertGreater(len(structs), 50)
        for kind in structs:
            checks += f'_Static_assert(sizeof({kind.__name__}) == {ctypes.sizeof(kind)}, "");\n'
            for name, _ in kind._fields_:
                checks += f'_Static_assert(offsetof({kind.__name__}, {name}) == {getattr(kind, name).offset}, "");\n'
        subprocess.run(["cc", f"-I{ROOT}/include", "-fsyntax-only", "-xc", "-"], input=checks, text=True, check=True)

    def test_the_libraries_advice_names_no_program_s_option(self):
        source = "".join(re.sub(r'"\s+"', "", file.read_text()) for file in ROOT.glob("lib*/**/*.c"))
        texts = [text for text in re.findall(r'"((?:[^"\\\n]|\\.)*)"', source) if re.search(r"(^| )--[a-z]", text)]
        self.assertGreater(len(texts), 40)
        said = (airbend._messages.message_out(re.sub(r"`.*?`|%s", "", text).encode()) for text in texts)
        left = {option for text in said for option in re.findall(r"(?:^| )(--[a-z-]+)", text)}
        self.assertLessEqual(left, {"--backdrop", "--no-accel", "--vary"})  # Python never gets these messages.


class Lifetimes(unittest.TestCase):
    def test_a_finaliser_in_a_cycle_can_still_use_its_objects_even_at_exit(self):
        self.assertEqual(run_script("""
import gc, os, airbend
class Session:
    def __init__(self, *parts):
        self.itself, (self.clip, self.source) = self, parts
    def __del__(self):
        self.source.close()
        os.write(1, b"%d " % self.clip.trim().channels.sum())
def session():
    return Session(airbend.mocap.Clip(channels=[[1]] * 99999, channel_names=["a"]), airbend.mocap.Source(0))
session()
gc.collect()
kept = session()"""), "99999 99999 ")


class Clips(ToolTest):
    def arm(self):
        self.write("arm.bvh", ARM)
        return mocap.read(self.folder / "arm.bvh")

    def test_a_skeleton_has_its_known_positions_and_rotations(self):
        for clip in self.arm(), pickle.loads(pickle.dumps(self.arm())):
            self.assertEqual((clip.joints, clip.fps, clip.parents.tolist()), (["base", "tip"], 2, [-1, 0]))
            np.testing.assert_allclose(clip.positions[:, clip.joint("tip")], [[2, 0, 0], [0, 3, 0]], atol=1e-6)
            np.testing.assert_allclose(clip.rotations[1, 0], [0, 0, 0.5**0.5, 0.5**0.5], atol=1e-6)
            self.assertEqual(clip.channels.shape, (2, 0))

    def test_arrays_outlive_their_clip_and_cannot_change_it(self):
        values = np.arange(300000, dtype=np.float32).reshape(-1, 3)
        clip = mocap.Clip(channels=values, channel_names=["a", "b", "c"])
        channels = clip.channels
        self.assertTrue(np.shares_memory(channels, clip.channels))
        del clip
        gc.collect()
        np.testing.assert_array_equal(channels, values)
        self.assertRaises(ValueError, channels.setflags, write=True)

    def test_any_type_or_stride_of_array_gives_the_same_clip(self):
        plain = np.arange(24.0).reshape(4, 2, 3)
        unaligned = np.frombuffer(b"\0" + plain.astype("f4").tobytes(), "f4", offset=1).reshape(plain.shape)
        backwards = plain[::-1].copy()[::-1]
        for given in [plain.tolist(), np.asfortranarray(plain), plain.astype(">i2"), backwards, unaligned]:
            np.testing.assert_array_equal(mocap.Clip(given, ["a", "é"]).positions, plain)
        self.assertTrue(np.isnan(mocap.Clip(np.ma.masked_equal(plain, 0), ["a", "b"]).positions[0, 0]).any())

    def test_the_rate_is_that_of_the_times(self):
        clip = mocap.Clip(np.zeros((50, 1, 3)), ["a"], times=np.arange(50) / 100)
        self.assertAlmostEqual(clip.fps, 100)
        self.assertEqual((clip.trim(None, 0.095).frame_count, mocap.Clip(clip.positions, ["a"]).fps), (10, 30))

    @unittest.skipUnless(importlib.util.find_spec("pandas"), "pandas is not installed")
    def test_a_table_s_durations_are_times_and_its_column_numbers_are_no_frame(self):
        pandas, values = importlib.import_module("pandas"), [5.0, 6, 7]
        times = pandas.to_timedelta([0, 10, 20], "ms")
        for table in pandas.Series(values, times), pandas.DataFrame({"time": times, "a": values}):
            clip = mocap.read(table)
            self.assertEqual((clip.times.tolist(), clip.channels[:, 0].tolist()), ([0, 0.01, 0.02], values))
        numbered = mocap.read(pandas.DataFrame([values] * 2), layout="channels", fps=10)
        self.assertEqual(numbered.channels.tolist(), [values] * 2)
        timeline = pandas.DataFrame({"time": times, "gesture": "up"})
        simulation = airbend.smoke.Simulation({"domain.grid": "8x8x8"}, timeline)
        simulation.step()
        self.assertGreater(simulation.mass, 0)

    def test_a_pickle_keeps_declared_handedness(self):
        self.write("arm.bvh", ARM)
        clip = pickle.loads(pickle.dumps(mocap.read(self.folder / "arm.bvh", handedness="right")))
        self.assertEqual([next(each.frames()).is_right_handed for each in (clip, self.arm())], [True, False])

    def test_advice_names_a_keyword_that_works(self):
        self.write("no --take.csv", "accel_x,accel_y,accel_z\n0,0,9.8\n0,1,9.8\n")
        with self.assertWarnsRegex(airbend.AirbendWarning, "no --take.csv: .*; `fps` gives the rate"):
            mocap.read(self.folder / "no --take.csv")
        data = airbend.gesture.read_dataset(self.folder / "no --take.csv", unlabelled=True, fps=5, sensor_units="g")
        self.assertEqual((data.X[0].times.tolist(), len(data.X[0])), ([0, 0.2], 2))

    def test_edits_and_files_match_the_command_line(self):
        self.tool("mocap", "synth", "up", "-o", "take.csv")
        self.tool("mocap", "convert", "take.csv", "theirs.csv", "--mirror")
        mocap.read(self.folder / "take.csv").mirror().write(self.folder / "ours.csv")
        self.assertEqual((self.folder / "ours.csv").read_text(), (self.folder / "theirs.csv").read_text())
        clip = self.arm().resample(4).trim(0.25)
        self.assertEqual(clip.times.tolist(), [0, 0.25])
        np.testing.assert_allclose(clip.positions[0, 1], [2**0.5, 0.5 + 2**0.5, 0], atol=1e-5)

    def test_retargeting_matches_the_command_line(self):
        self.tool("mocap", "synth", "kick", "-o", "take.csv")
        self.tool("mocap", "synth", "up", "--seed", 5, "-o", "rig.bvh")
        self.tool("mocap", "convert", "take.csv", "theirs.bvh", "--retarget", "rig.bvh")
        take, rig, theirs = (mocap.read(self.folder / name) for name in ["take.csv", "rig.bvh", "theirs.bvh"])
        np.testing.assert_allclose(take.retarget(rig).positions, theirs.positions, atol=1e-3 * np.ptp(theirs.positions))

    def test_a_steady_turn_gives_its_angle(self):
        times = np.arange(101) / 100
        turned = mocap.attitude(times, np.tile([0, 0, np.pi / 2], (101, 1)), np.tile([0, 0, 9.81], (101, 1)))
        np.testing.assert_allclose(turned[-1], [0, 0, 0.5**0.5, 0.5**0.5], atol=0.01)

    def test_failures_are_exceptions_with_the_library_s_message(self):
        self.write("bad.bvh", ARM.replace("90", "ninety"))
        with self.assertRaisesRegex(airbend.ParseError, "bad.bvh:8: ") as caught:
            mocap.read(self.folder / "bad.bvh")
        copy = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((copy.file, copy.line), (str(self.folder / "bad.bvh"), 8))
        self.assertRaisesRegex(FileNotFoundError, "absent.bvh", mocap.read, self.folder / "absent.bvh")

    def test_warnings_name_the_caller_s_line(self):
        self.write("short.bvh", ARM.replace("Frames: 2", "Frames: 1"))
        with warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always")
            mocap.read(self.folder / "short.bvh")
        self.assertEqual([(each.category, each.filename) for each in heard], [(airbend.AirbendWarning, __file__)])

    def test_wrong_arguments_raise(self):
        points = np.zeros((3, 2, 3))
        for wrong in [mocap.Clip, lambda: mocap.Clip(points), lambda: mocap.Clip(points, "ab"),
                      lambda: mocap.Clip(points[:0], ["a", "b"]), lambda: mocap.Clip(points, ["a", None]),
                      lambda: mocap.Clip(points, ["a", "b"], times=[0, 1]), lambda: mocap.Clip(points + 1j, ["a", "b"]),
                      lambda: mocap.Clip(points, ["a", "b"], fps=np.nan), lambda: mocap.Clip(points, ["a", "b\0"]),
                      lambda: mocap.Clip(points, ["a", "b"], parents=[-1, 5], offsets=points[0]),
                      lambda: mocap.Clip(points, ["a", "b"], parents=[-1, 2**32], offsets=points[0]),
                      lambda: mocap.read(None), lambda: mocap.read("x", up_axis="w"), lambda: self.arm().resample(-1),
                      lambda: mocap.synthesize(seed=-1), lambda: mocap.attitude([0, 1], points[:, 0]),
                      lambda: mocap.attitude([0, 2, 1], points[:, 0]), lambda: self.arm().retarget("rig.bvh")]:
            self.assertRaises((TypeError, ValueError), wrong)
