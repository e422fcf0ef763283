"""gesture distances and gesture align."""

import io

import numpy as np
from PIL import Image

from harness import ToolTest, rows

JOINTS = ["j0", "j1", "j2"]


def track(values, joints=JOINTS):
    lines = ["time," + ",".join(f"{joint}_{axis}" for joint in joints for axis in "xyz")]
    for frame, row in enumerate(values):
        lines.append(f"{frame / 30}," + ",".join("" if np.isnan(v) else repr(v) for v in row.tolist()))
    return "\n".join(lines) + "\n"


def reference(a, b):
    totals = np.full((len(a) + 1, len(b) + 1), np.inf)
    totals[0, 0] = 0
    for i, j in np.ndindex(len(a), len(b)):
        totals[i + 1, j + 1] = ((a[i] - b[j]) ** 2).sum() + totals[i:i + 2, j:j + 2].min()
    return np.sqrt(totals[-1, -1])


class Distances(ToolTest):
    def setUp(self):
        super().setUp()
        random = np.random.default_rng(1)
        self.takes = [random.integers(0, 64, (length, 9)) / 8 + 5000 for length in (9, 20, 4)]
        for name, values in zip("abc", self.takes):
            self.write(f"{name}.csv", track(values))
        self.write("list.csv", "file,label\nc.csv,x\na.csv,x\nb.csv,y\na.csv,y\n")

    def distance(self, *arguments):
        return float(self.tool("gesture", "align", *arguments).stdout)

    def test_both_formats_follow_the_manifest(self):
        listed = [self.takes[index] for index in (2, 0, 1, 0)]
        expected = [[reference(a, b) for b in listed] for a in listed]
        self.tool("gesture", "distances", "list.csv", "-o", "out.npy")
        np.testing.assert_allclose(np.load(self.folder / "out.npy"), expected, rtol=1e-5)
        text = self.tool("gesture", "distances", "list.csv").stdout
        np.testing.assert_allclose(np.loadtxt(io.StringIO(text), delimiter=","), expected, rtol=1e-5)
        named = rows(self.tool("gesture", "distances", "a.csv", "b.csv", "--names").stdout)
        self.assertEqual(named[1]["file"], "b.csv")
        self.assertAlmostEqual(float(named[1]["a.csv"]), expected[1][2], places=3)

    def test_columns_pair_by_name_and_gaps_are_bridged(self):
        values = self.takes[0].copy()
        values[3] = (values[2] + values[4]) / 2
        self.write("whole.csv", track(values))
        values[3, 3:6] = np.nan
        self.write("shuffled.csv", track(np.roll(values, 3, axis=1), ["j2", "j0", "j1"]))
        done = self.tool("gesture", "align", "whole.csv", "shuffled.csv")
        self.assertEqual(float(done.stdout), 0)
        self.assertIn("interpolated 3 untracked", done.stderr)
        self.write("renamed.csv", track(self.takes[0], ["p", "q", "r"]))
        self.assertEqual(self.distance("a.csv", "renamed.csv"), 0)

    def test_kovar_ignores_facing(self):
        points = self.takes[0].reshape(-1, 3)
        self.write("turned.csv", track((points[:, ::-1] * [1, 1, -1]).reshape(-1, 9)))
        self.assertGreater(self.distance("a.csv", "turned.csv"), 1000)
        self.assertLess(self.distance("a.csv", "turned.csv", "--metric", "kovar"), 1e-4)

    def test_align_draws_the_path_and_lists_it(self):
        distance = self.distance("a.csv", "b.csv", "-o", "cost.png", "--path", "steps.csv")
        self.assertAlmostEqual(distance, reference(*self.takes[:2]), places=3)
        steps = rows((self.folder / "steps.csv").read_text())
        self.assertEqual((steps[-1]["a_frame"], steps[-1]["b_frame"]), ("8", "19"))
        self.assertAlmostEqual(sum(float(step["distance"]) ** 2 for step in steps) ** 0.5, distance,
                               places=3)
        with Image.open(self.folder / "cost.png") as picture:
            self.assertGreater(len(picture.getcolors(1 << 20)), 100)

    def test_refusals(self):
        self.write("two.csv", track(self.takes[0][:, :6], JOINTS[:2]))
        self.write("plain.csv", "time,pressure\n0,1\n1,2\n")
        self.refuses("gesture", "distances", "a.csv", "two.csv", "-o", "o.csv",
                     saying="two.csv: it has 2 joints")
        self.refuses("gesture", "distances", "plain.csv", "--metric", "kovar", saying="needs joints")
        self.refuses("gesture", "distances", "list.csv", "-o", "o.npy", saying="o.npy", disk_bytes=9)
        self.refuses("gesture", "align", "a.csv", "missing.csv", saying="missing.csv")
        self.refuses("gesture", "align", "c.csv", "b.csv", "--max-slope", 2, "-o", "o.png",
                     saying="slope limit")
