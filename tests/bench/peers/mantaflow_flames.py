"""Times mantaflow's bare fire step, with Blender's stages, for the ball of tests/bench/fire.c:

    blender -b --factory-startup --python mantaflow_flames.py -- STEPS
"""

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
BURN_RATE = 1.875  # fuel a second, which is Blender's default


def time_fire(manta: ModuleType, solver: Any, steps: int) -> float:
    solver.timestep = 1
    flags, velocity = solver.create(manta.FlagGrid), solver.create(manta.MACGrid)
    names = "density", "heat", "fuel", "react"
    carried = {name: solver.create(manta.RealGrid) for name in names}
    flame, pressure = solver.create(manta.RealGrid), solver.create(manta.RealGrid)
    flags.initDomain()
    flags.fillGrid()
    centre = manta.vec3(0.5 * WIDTH, 0.25 * WIDTH, 0.5 * WIDTH)
    source = solver.create(manta.Sphere, center=centre, radius=0.14 * WIDTH)
    gravity = manta.vec3(0, -BUOYANCY * FRAME_SECONDS**2 / HEIGHT, 0)

    def step() -> None:
        for name in ("fuel", "react"):
            source.applyToGrid(grid=carried[name], value=1)
        manta.processBurn(burningRate=BURN_RATE * FRAME_SECONDS, ignitionTemp=1.5, maxTemp=3.0,
                          **carried)
        for grid in (*carried.values(), velocity):
            manta.advectSemiLagrange(flags=flags, vel=velocity, grid=grid, order=2)
        flame.copyFrom(carried["fuel"])
        flame.multConst(0.2)
        manta.vorticityConfinement(vel=velocity, flags=flags, strength=0.1, strengthCell=flame)
        manta.addBuoyancy(density=carried["heat"], vel=velocity, gravity=gravity, flags=flags)
        manta.setWallBcs(flags=flags, vel=velocity)
        manta.solvePressure(flags=flags, vel=velocity, pressure=pressure, cgAccuracy=1e-3,
                            preconditioner=STATIC_MULTIGRID, zeroPressureFixing=True)
        manta.updateFlame(react=carried["react"], flame=flame)
        solver.step()

    step()  # builds the multigrid levels, which is not counted
    start = time.perf_counter()
    for _ in range(steps):
        step()
    return (time.perf_counter() - start) / steps * 1e3


def main(steps: int) -> None:
    with tempfile.TemporaryDirectory() as cache:
        manta = start_mantaflow(cache)
        solver = manta.Solver(name="fire", gridSize=manta.vec3(WIDTH, 2 * WIDTH, WIDTH), dim=3)
        print("RESULT", json.dumps({"ms": time_fire(manta, solver, steps)}), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[-1]))
