"""Runs inside Blender. Exports a camera on a turning crane, with a second one, as crane.glb and crane.gltf,
and renders the depth of a ball through it as z####.exr. It then prints the layers that it finds in ours.exr."""

from os.path import abspath

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's exporter still uses it.
scene = bpy.context.scene
bpy.data.objects.remove(bpy.data.objects["Cube"])
bpy.ops.mesh.primitive_uv_sphere_add(segments=64, ring_count=32, radius=0.25, location=(0.6, -0.6, 0.8))
bpy.ops.object.empty_add(location=(0.5, -0.5, 0.7))
crane, camera = bpy.context.object, scene.camera
camera.parent, camera.location, camera.rotation_euler, camera.data.lens = crane, (0, -3, 0.6), (1.4, 0.2, 0), 40
for frame, angle in ((1, 0), (6, 1.2)):
    crane.rotation_euler.z = camera.location.x = angle / 3
    crane.keyframe_insert("rotation_euler", frame=frame)
    camera.keyframe_insert("location", frame=frame)
bpy.ops.object.camera_add()
scene.render.resolution_x, scene.render.resolution_y, scene.frame_end = 160, 90, 4
for name, form in (("crane.glb", "GLB"), ("crane.gltf", "GLTF_SEPARATE")):
    bpy.ops.export_scene.gltf(filepath=abspath(name), export_format=form, export_cameras=True)
scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
bpy.context.view_layer.use_pass_z = bpy.context.view_layer.use_pass_position = True
scene.render.image_settings.file_format, scene.render.filepath = "OPEN_EXR_MULTILAYER", abspath("z####")
bpy.ops.render.render(animation=True)

scene.use_nodes = True
node = scene.node_tree.nodes.new("CompositorNodeImage")
node.image = bpy.data.images.load(abspath("ours.exr"))
print("LAYERS", *(output.name for output in node.outputs if output.enabled))
