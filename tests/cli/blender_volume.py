"""Prints where Blender finds the smoke of a VDB sequence, in metres. Runs inside Blender:

    blender -b --factory-startup --python blender_volume.py -- FIRST.vdb FRAME...
"""

import json
import sys
from pathlib import Path

import bpy

first, *frames = sys.argv[sys.argv.index("--") + 1:]
folder = Path(first).resolve().parent
bpy.ops.object.volume_import(filepath=str(folder / Path(first).name), directory=str(folder),
                             files=[{"name": path.name} for path in sorted(folder.glob("*.vdb"))])
smoke = bpy.context.object
found = {}
for frame in frames:
    bpy.context.scene.frame_set(int(frame))
    posed = smoke.evaluated_get(bpy.context.evaluated_depsgraph_get())
    posed.data.grids.load()
    corners = [list(corner) for corner in posed.bound_box]
    found[frame] = {"grids": sorted(grid.name for grid in posed.data.grids),
                    "low": list(map(min, *corners)), "high": list(map(max, *corners))}
print("RESULT", json.dumps({"frames": smoke.data.frame_duration, "found": found,
                            "moved": not smoke.matrix_world.is_identity}))
