"""The folders that release 1.1 stored. They were made on the portable CPU path, which every machine has."""

import os
import shutil
import unittest

import numpy as np
from harness import ROOT, ToolTest, rows

STORED = ROOT / "tests/stored/v2"


class StoredFolders(ToolTest):
    def smoke(self, *arguments):
        return self.tool("smoke", *arguments, env={"AIRBEND_CPU": "generic"})

    def test_a_batch_is_finished_and_can_be_browsed_and_refined(self):
        shutil.copytree(STORED / "batch", self.folder / "batch")
        self.write("vent.csv", "time,gesture\n")
        again = self.smoke("batch", "vent.csv", "-o", "batch", "--grid", "6x8x6", "--frames", 4, "--size", "8x8",
                           "--set", "source.rate=3", "--set", "source.radius=0.3",
                           "--vary", "smoke.buoyancy=1,4", "--write", "none")
        self.assertIn("0 made, 2 skipped", again.stderr)
        self.smoke("refine", "batch/vent-0002", "--at", 0.1, "--samples", 1, "--vary", "smoke.buoyancy=4,4")
        heights = [float(row["height"]) for row in rows(self.smoke("browse", "batch", "--rank", "height").stdout)]
        np.testing.assert_allclose(heights, [0.181087, 0.181087, 0.177691], atol=2e-4)

    def test_a_stopped_shot_resumes_into_one_sequence(self):
        shutil.copytree(STORED / "shot", self.folder, dirs_exist_ok=True)
        self.smoke("replay", "f%d.npz", "--size", "8x8", "-o", "copied.gif")
        # The log knows frames by their sizes and times, and git keeps no times.
        for frame, line in enumerate((self.folder / ".f.npz.log").read_text().splitlines(), 1):
            os.utime(self.folder / f"f{frame}.npz", ns=(0, int(line.split()[3])))
        resumed = self.smoke("run", "up.csv", "--grid", "4x8x4", "-o", "f%d.npz", "--checkpoint", "state",
                             "--resume", "--frames", 4)
        self.assertIn("resuming at frame 3", resumed.stderr)
        self.smoke("replay", "f%d.npz", "--size", "8x8", "-o", "p%d.png")
        self.assertEqual(len(list(self.folder.glob("p*.png"))), 4)

    def test_a_performance_is_rendered_again(self):
        """A synthetic performer threw fire upwards at 1.875 s."""
        self.smoke("run", STORED / "performance/timeline.csv", "--scene", STORED / "performance/scene.ini",
                   "--frames", 52, "-o", "last.npz", "--stats", "stats.csv")
        masses = [float(row["mass"]) for row in rows((self.folder / "stats.csv").read_text())]
        self.assertEqual(np.flatnonzero(masses)[0], 45)
        self.assertAlmostEqual(masses[-1] / 1.175e-3, 1, delta=0.05)
        with np.load(self.folder / "last.npz") as fields:
            self.assertGreater(fields["flame"].max(), 0.5)


if __name__ == "__main__":
    unittest.main()
