"""Run inside Blender. For each BVH and GLB file in the current folder, it writes the joints'
positions in the first and last frames as NAME.json, with Y up, and exports each BVH as FBX."""

import builtins
import json
from pathlib import Path

import bpy
import numpy

# Blender 3.4's importers use two things that newer Python and NumPy have dropped.
numpy.bool = bool
plain_open = builtins.open
builtins.open = lambda path, mode="r", *more, **named: plain_open(
    path, mode.replace("U", ""), *more, **named)


def load(path: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    timing = path.with_suffix(".bvh").read_text().split("Frame Time:")[1]
    bpy.context.scene.render.fps = round(1 / float(timing.split()[0]))
    if path.suffix == ".bvh":
        bpy.ops.import_anim.bvh(filepath=str(path), frame_start=0)
    else:
        bpy.ops.import_scene.gltf(filepath=str(path))


for path in sorted([*Path().glob("*.bvh"), *Path().glob("*.glb")]):
    load(path)
    scene = bpy.context.scene
    armature = next(item for item in scene.objects if item.type == "ARMATURE")
    first, last = map(round, armature.animation_data.action.frame_range)
    found = []
    for frame in first, last:
        scene.frame_set(frame)
        for bone in armature.pose.bones:
            x, y, z = armature.matrix_world @ bone.head
            found.append([frame - first, bone.name, [x, z, -y]])
    Path(f"{path}.json").write_text(json.dumps(found))
    if path.suffix == ".bvh":
        scene.frame_start, scene.frame_end = first, last
        bpy.ops.export_scene.fbx(filepath=str(path.with_suffix(".fbx")), global_scale=0.01,
                                 bake_anim_simplify_factor=0, bake_anim_use_all_actions=False,
                                 bake_anim_use_nla_strips=False)
