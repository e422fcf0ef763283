"""Prints how high plumes are after 2.5 s on grids 20, 40 and 72 cells across, for docs/solver.md.

    python3 tests/bench/plume_height.py [SECTION.KEY=VALUE]...
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import BUILD

WIDTHS, VORTICITIES, FRAMES = (20, 40, 72), (0.35, 0.8), 60
HEIGHT = 2.0  # of the domain, in m
BELOW_TOP = 0.97
SOURCE = "[source]\nposition = 0.5, 0.25, 0.5\n"
PLUMES = {
    "the benchmark's": (Path(__file__).parent / "peers" / "plume.ini").read_text(),
    "a scene's defaults": SOURCE,
    "brisk and lasting": "[smoke]\nbuoyancy = 1\ndissipation = 0\n" + SOURCE,
    "small and hot": "[source]\nposition = 0.5, 0.12, 0.5\nradius = 0.07\nrate = 8\nheat = 6\n",
    "a narrow jet": "[source]\nposition = 0.5, 0.15, 0.5\nradius = 0.08\nvelocity = 0, 0.8, 0\n",
}


def heights(scene: str, width: int, settings: list[str]) -> tuple[float, float]:
    """The centre of the smoke, and its top."""
    with tempfile.TemporaryDirectory() as folder:
        ini, npz = Path(folder) / "plume.ini", Path(folder) / "last.npz"
        ini.write_text(scene)
        subprocess.run([BUILD / "bin" / "smoke", "run", "-", "--scene", ini, "-o", npz, "--frames", str(FRAMES),
                        "--grid", f"{width}x{2 * width}x{width}", *(f"--set={each}" for each in settings)],
                       input=b"time,gesture\n", capture_output=True, check=True)
        layers = np.load(npz)["density"].sum(axis=(0, 2), dtype=float)
    faces = np.linspace(0, HEIGHT, len(layers) + 1)
    below = np.concatenate([[0], np.cumsum(layers)]) / layers.sum()
    return np.average((faces[1:] + faces[:-1]) / 2, weights=layers), np.interp(BELOW_TOP, below, faces)


def cell(values: tuple[float, ...]) -> str:
    return f"{', '.join(f'{value:.2f}' for value in values)} ({max(values) / min(values) - 1:.0%})"


def main(settings: list[str]) -> None:
    print("| Plume | `vorticity` | Centre, m | Top, m |\n|---|---|---|---|")
    for name, scene in PLUMES.items():
        for vorticity in VORTICITIES:
            runs = [heights(scene, width, [f"smoke.vorticity={vorticity}", *settings]) for width in WIDTHS]
            centres, tops = zip(*runs, strict=True)
            print(f"| {name} | {vorticity} | {cell(centres)} | {cell(tops)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
