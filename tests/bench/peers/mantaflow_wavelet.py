"""mantaflow's plume, for the detail and the renderer to be set beside. Runs inside Blender:

    blender -b --factory-startup --python mantaflow_wavelet.py
        times its wavelet turbulence at x4, with the calls that Blender makes for each frame
    blender -b --factory-startup --python mantaflow_wavelet.py -- STEPS OUT.npz
        saves the plain plume after that many steps, for `smoke replay`
"""

import ctypes
import json
import sys
import tempfile
import time
from pathlib import Path
from types import ModuleType
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from mantaflow_plume import BUOYANCY, FRAME_SECONDS, HEIGHT, STATIC_MULTIGRID, start_mantaflow

WIDTH = 40
UPSAMPLE = 4
OCTAVES = 2
WARM_UP_STEPS = 8
TIMED_FRAMES = 1  # it works on every voxel, so frames cost about the same


class Plume:
    """The scene of mantaflow_plume.py."""

    def __init__(self, manta: ModuleType, solver: Any) -> None:
        self.manta = manta
        solver.timestep = 1
        self.flags, self.velocity, self.density, self.pressure = map(
            solver.create, (manta.FlagGrid, manta.MACGrid, manta.RealGrid, manta.RealGrid))
        self.flags.initDomain()
        self.flags.fillGrid()
        self.source = solver.create(manta.Sphere, radius=0.14 * WIDTH,
                                    center=manta.vec3(WIDTH / 2, WIDTH / 4, WIDTH / 2))

    def step(self) -> None:
        manta, air = self.manta, {"flags": self.flags, "vel": self.velocity}
        self.source.applyToGrid(grid=self.density, value=1)
        for grid in (self.density, self.velocity):
            manta.advectSemiLagrange(**air, grid=grid, order=2)
        manta.vorticityConfinement(**air, strength=0.1)
        manta.addBuoyancy(**air, density=self.density,
                          gravity=manta.vec3(0, -BUOYANCY * FRAME_SECONDS**2 / HEIGHT, 0))
        manta.setWallBcs(**air)
        manta.solvePressure(**air, pressure=self.pressure, cgAccuracy=1e-3,
                            preconditioner=STATIC_MULTIGRID, zeroPressureFixing=True)


def time_turbulence(manta: ModuleType, plume: Plume, coarse: Any, fine: Any) -> float:
    fine.timestep = 1
    flags, velocity = fine.create(manta.FlagGrid), fine.create(manta.MACGrid)
    density, energy = fine.create(manta.RealGrid), coarse.create(manta.RealGrid)
    flags.initDomain()
    flags.fillGrid()
    noise = fine.create(manta.NoiseField)
    noise.posScale = manta.vec3(WIDTH / 2)
    coordinates = [coarse.create(manta.VecGrid) for _ in range(2)]
    for grid in coordinates:
        manta.resetUvGrid(target=grid)
    manta.interpolateGrid(target=density, source=plume.density)

    start = time.perf_counter()
    for _ in range(TIMED_FRAMES):
        for grid in coordinates:
            manta.advectSemiLagrange(flags=plume.flags, vel=plume.velocity, grid=grid, order=2)
        manta.computeEnergy(flags=plume.flags, vel=plume.velocity, energy=energy)
        manta.computeWaveletCoeffs(energy)
        manta.interpolateMACGrid(target=velocity, source=plume.velocity)
        for octave in range(OCTAVES):
            for grid in coordinates:
                manta.applyNoiseVec3(flags=flags, target=velocity, noise=noise, weight=energy,
                                     uv=grid, scale=0.5 / 2**octave, scaleSpatial=2 * 2**octave)
        for _ in range(UPSAMPLE):
            manta.advectSemiLagrange(flags=flags, vel=velocity, grid=density, order=2)
    return (time.perf_counter() - start) / TIMED_FRAMES * 1e3


def save_density(plume: Plume, path: str) -> None:
    import numpy

    x, y, z = WIDTH, 2 * WIDTH, WIDTH
    memory = (ctypes.c_float * (x * y * z)).from_address(int(plume.density.getDataPointer(), 16))
    numpy.savez(path, density=numpy.ctypeslib.as_array(memory).reshape(z, y, x), dx=1 / WIDTH,
                u=numpy.zeros((z, y, x + 1), "f"), v=numpy.zeros((z, y + 1, x), "f"),
                w=numpy.zeros((z + 1, y, x), "f"))


def run(manta: ModuleType, coarse: Any, fine: Any, arguments: list[str]) -> None:
    plume = Plume(manta, coarse)
    for _ in range(int(arguments[0]) if arguments else WARM_UP_STEPS):
        plume.step()
    if arguments:
        save_density(plume, arguments[1])
    else:
        print("RESULT", json.dumps({"ms": time_turbulence(manta, plume, coarse, fine)}), flush=True)


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as cache:
        manta = start_mantaflow(cache)
        # mantaflow aborts unless the solvers outlive their grids.
        coarse, fine = (manta.Solver(name=f"x{width}", gridSize=manta.vec3(width, 2 * width, width),
                                     dim=3) for width in (WIDTH, UPSAMPLE * WIDTH))
        run(manta, coarse, fine, arguments)


if __name__ == "__main__":
    main(sys.argv[sys.argv.index("--") + 1:] if "--" in sys.argv else [])
