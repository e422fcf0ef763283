"""Runs shots' scripts inside Blender, and renders the FRAMEth frame of each as NUMBER.png:

    blender -b --factory-startup --python blender_shots.py -- FRAME SCRIPT.py...
"""

import runpy
import sys
from pathlib import Path

import bpy

frame, *scripts = sys.argv[sys.argv.index("--") + 1:]
for number, script in enumerate(scripts):
    bpy.ops.wm.read_factory_settings()
    runpy.run_path(script)
    scene = bpy.context.scene
    scene.frame_set(scene.frame_start + int(frame) - 1)
    scene.cycles.samples = 6
    scene.render.filepath = str(Path.cwd() / f"{number}.png")
    bpy.ops.render.render(write_still=True)
