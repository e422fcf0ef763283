"""A small batch to search."""

import numpy as np

from harness import ToolTest, rows

ROOM = ["--grid", "16x16x8", "--set", "domain.size=2,2,1", "--size", "32x18", "--frames", "12"]
LEFT, RIGHT = ":0.5,:,:", "1.5:,:,:"
HOSTILE = ["<img src=x onerror=alert(1)>", "=1+1", "it's \"so\" $(x)", "..", "-rf", "a\nb%04d", "<!--<script>"]


class BrowseTest(ToolTest):
    def make_worlds(self, *options):
        takes = {"left": "left,1,0.4", "right": "right,1,0.6", "slow": "right,0.5,0.6", "up": "up,1,0.5"}
        for name, row in takes.items():
            self.write(f"takes/{name}.csv", f"time,gesture,strength,x\n0,{row}\n0.25,ball,0.2,0.5\n")
        self.tool("smoke", "batch", "takes", "-o", "worlds", *ROOM, *options)

    def browse(self, *options, folder="worlds"):
        return rows(self.tool("smoke", "browse", folder, *options).stdout)

    def found(self, *options, folder="worlds"):
        return [row["run"] for row in self.browse(*options, folder=folder)]

    def density(self, run, frame):
        with np.load(self.folder / run / f"smoke_{frame:04}.npz") as arrays:
            return arrays["density"]
