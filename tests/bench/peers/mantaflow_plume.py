"""Times mantaflow's step in the plume of tests/bench/solver.c. Runs inside Blender:

    blender -b --factory-startup --python mantaflow_plume.py -- WIDTH STEPS
"""

import json
import resource
import sys
import tempfile
import time
from pathlib import Path
from types import ModuleType
from typing import Any

import bpy

FRAME_SECONDS = 1 / 24
BUOYANCY = 2.0  # m/s^2
HEIGHT = 2.0  # m
STATIC_MULTIGRID = 3


def start_mantaflow(cache: str) -> ModuleType:
    """Blender only makes the module importable once a fluid domain has been evaluated."""
    modifier = bpy.data.objects["Cube"].modifiers.new("fluid", "FLUID")
    modifier.fluid_type = "DOMAIN"
    modifier.domain_settings.resolution_max = 8
    modifier.domain_settings.cache_directory = cache
    bpy.context.scene.frame_set(2)
    import manta

    return manta


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 1e6


def time_plume(manta: ModuleType, solver: Any, width: int, steps: int) -> dict[str, float]:
    """Lengths are in cells and times in frames, so the solver's tolerance is on dt * divergence."""
    megabytes_before = resident_megabytes()
    solver.timestep = 1
    flags, velocity = solver.create(manta.FlagGrid), solver.create(manta.MACGrid)
    density, pressure = solver.create(manta.RealGrid), solver.create(manta.RealGrid)
    flags.initDomain()
    flags.fillGrid()
    centre = manta.vec3(0.5 * width, 0.25 * width, 0.5 * width)
    source = solver.create(manta.Sphere, center=centre, radius=0.14 * width)
    gravity = manta.vec3(0, -BUOYANCY * FRAME_SECONDS**2 / HEIGHT, 0)

    def step() -> None:
        source.applyToGrid(grid=density, value=1)
        manta.advectSemiLagrange(flags=flags, vel=velocity, grid=density, order=2)
        manta.advectSemiLagrange(flags=flags, vel=velocity, grid=velocity, order=2)
        manta.vorticityConfinement(vel=velocity, flags=flags, strength=0.1)
        manta.addBuoyancy(density=density, vel=velocity, gravity=gravity, flags=flags)
        manta.setWallBcs(flags=flags, vel=velocity)
        manta.solvePressure(flags=flags, vel=velocity, pressure=pressure, cgAccuracy=1e-3,
                            preconditioner=STATIC_MULTIGRID, zeroPressureFixing=True)
        solver.step()

    step()  # builds the multigrid levels, which is not counted
    start = time.perf_counter()
    for _ in range(steps):
        step()
    seconds = time.perf_counter() - start
    return {"ms": seconds / steps * 1e3, "megabytes": resident_megabytes() - megabytes_before}


def main(width: int, steps: int) -> None:
    with tempfile.TemporaryDirectory() as cache:
        manta = start_mantaflow(cache)
        # mantaflow aborts unless the solver outlives its grids.
        solver = manta.Solver(name="plume", gridSize=manta.vec3(width, 2 * width, width), dim=3)
        print("RESULT", json.dumps(time_plume(manta, solver, width, steps)), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[sys.argv.index("--") + 1:]))
