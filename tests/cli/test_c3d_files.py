"""C3D as labs' programs write it: long trials, late starts, outputs, subjects and doubtful axes."""

import struct
import unittest

from motion_support import LOST, ReadingTest
from table_support import columns, table

# Standing on z = 0, in millimetres.
BODY = {f"{side}{name}": (x, sign * y, z) for side, sign in (("L", 1), ("R", -1)) for name, (x, y, z) in
        {"SHO": (0, 190, 1450), "ELB": (0, 220, 1150), "ASI": (90, 120, 950), "KNE": (10, 130, 500),
         "ANK": (-10, 120, 80), "TOE": (150, 110, 30)}.items()}


def c3d(names, frames, first=1, last=None, **lists):
    """Floats at 100 fps. Each keyword is a POINT parameter that lists strings."""
    section = b"\1\x50\0\x54\5\xffPOINT\3\0\0"
    for name, strings in {"LABELS": names, "UNITS": ["mm"], **lists}.items():
        width = max(map(len, strings))
        body = bytes([255, 2, width, len(strings)]) + "".join(text.ljust(width) for text in strings).encode() + b"\0"
        section += bytes([len(name), 1]) + name.encode() + struct.pack("<H", len(body) + 2) + body
    last = first + len(frames) - 1 if last is None else last
    header = b"\2\x50" + struct.pack("<5HfHHf", len(names), 0, first, last, 0, -1, 6, 0, 100)
    data = b"".join(struct.pack("<4f", *point, 0) for frame in frames for point in frame)
    return header.ljust(512, b"\0") + section.ljust(2048, b"\0") + data + bytes(-len(data) % 512)


class C3d(ReadingTest):
    def of(self, content, *options):
        return self.read(self.write("a.c3d", content), *options)

    def test_a_count_that_sticks_or_goes_round(self):
        frames = [[(frame + 1, 2, 3)] for frame in range(70000)]
        for last in 65535, 70000 - 65536:
            motion = self.of(c3d(["Head"], frames, last=last))
            self.assertEqual((motion.info["frames"], motion.at(-1, "Head")), (70000, [70000, 2, 3]))
        self.assertIn("is not read", self.of(c3d(["Head"], frames[:500], last=100)).warnings)

    def test_times_start_at_the_first_frame(self):
        motion = self.of(c3d(["Head"], [[(1, 2, 3)], [(0, 0, 0)]], first=501))
        self.assertEqual([float(row["time"]) for row in motion.track], [5, 5.01])
        self.assert_near(motion.at(1, "Head"), LOST)

    def test_outputs_are_channels_and_stay_so(self):
        names = ["LKNE", "Lean", "LHipPower", "LTOE"]
        self.write("a.c3d", c3d(names, [[(1, 2, 3), (4, 5, 6), (0, 0, 0), (7, 8, 9)]], ANGLES=["Lean"]))
        self.tool("mocap", "convert", "a.c3d", "a.csv")
        for name in "a.c3d", "a.csv":
            motion = self.read(name)
            self.assertEqual((motion.info["joints"], motion.at(0, "LTOE")), (["LKNE", "LTOE"], [7, 8, 9]))
            self.assertEqual((motion.track[0]["Lean_2"], motion.track[0]["LHipPower_3"]), ("5", "0"))

    def test_subjects_are_chosen_as_in_trc_and_csv(self):
        anna, ben = ([f"{who}:{name}" for name in BODY] for who in ("Day1:Anna", "Ben"))
        box = [f"Box:M{number}" for number in range(len(BODY))]
        names = anna + box + ben[:-3]
        body, gone = list(BODY.values()), [(0, 0, 0)] * len(BODY)
        # Anna has more markers, and Ben is in more frames.
        frames = [own + body + body[:-3] for own in [gone] + [body] * 7]
        lines = [[number + 1, number / 100] + [part for point in frame for part in point]
                 for number, frame in enumerate(frames)]
        trc = table("PathFileType\t4", "DataRate\tUnits", "100\tmm", "Frame#\tTime\t" + "\t\t\t".join(names),
                    *lines, between="\t")
        track = table(["frame", "time"] + columns(names), *lines)
        for path, content in ("a.c3d", c3d(names, frames)), ("a.trc", trc), ("a.csv", track):
            with self.subTest(path):
                motion = self.read(self.write(path, content))
                self.assertEqual(motion.info["joints"], box + ben[:-3])
                self.assertEqual({joint[:3] for joint in motion.roles.values()}, {"Ben"})
                self.assertIn('"Ben" is seen most and is followed; --person chooses among "Day1:Anna", "Ben"',
                              motion.warnings)
                self.assertEqual(self.read(path, "--person", "day1:anna").info["joints"], anna)
                self.assertEqual(self.read(path, "--person", "Box").info["joints"], box)
                self.assertIn('"Day1:Anna", "Box", "Ben"',
                              self.tool("mocap", "info", path, "--person", "Cy", status=1).stderr)

    def test_the_up_axis_is_checked_against_the_body(self):
        standing = [(x + 900, y - 50, z) for x, y, z in BODY.values()]
        on_floor = [(z + 700, y, 100 + x) for x, y, z in BODY.values()]
        on_table = [(x, y, z + 800) for x, y, z in on_floor]
        unnamed = [f"M{number}" for number in range(len(BODY))]
        for names, pose, stated, warns in [
                (BODY, standing, "+Z", False), (BODY, standing, "+Y", True), (BODY, standing, "+X", True),
                (BODY, on_floor, "+Z", False), (BODY, on_table, "+Z", True),
                (unnamed, standing, "+Y", True), (unnamed, standing, "-Z", True), (unnamed, on_floor, "+Z", False)]:
            with self.subTest(names=names is BODY, pose=pose[0], stated=stated):
                motion = self.of(c3d(list(names), [pose], Y_SCREEN=[stated]))
                self.assertEqual((motion.info["up"], "--input-up" in motion.warnings), ("z", warns))
        motion = self.of(c3d(list(BODY), [standing], Y_SCREEN=["+Y"]), "--input-up", "y")
        self.assertEqual((motion.info["up"], motion.warnings), ("y", ""))


if __name__ == "__main__":
    unittest.main()
