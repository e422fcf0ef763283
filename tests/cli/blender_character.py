"""Run inside Blender, with `-- make` or `-- check FILE...`.

`make` builds a textured, skinned character with Mixamo's bone names and an animation of its own, and
exports it as hero.glb, as separate/hero.gltf, and as scaled.glb: in centimetres under an armature
that is scaled by 0.01 and turned, as Mixamo's arrive. `check` imports each file and writes FILE.json:
its joints in some frames, with Y up, and what became of its mesh. With `render`, FILE.N.png too.
"""

import json
import math
import sys
from pathlib import Path

import bmesh
import bpy
import numpy
from mathutils import Matrix, Vector

numpy.bool = bool  # Blender 3.4's glTF add-on uses it, and newer NumPy has dropped it.

# Name, parent, tail and radius, in metres with Z up. A bone starts at its parent's tail, or at `STARTS`.
TRUNK = [
    ("Hips", None, (0, 0, 1.07), 0.15),
    ("Spine", "Hips", (0, 0, 1.19), 0.13),
    ("Spine1", "Spine", (0, 0.01, 1.31), 0.14),
    ("Spine2", "Spine1", (0, 0.01, 1.47), 0.15),
    ("Neck", "Spine2", (0, 0, 1.56), 0.05),
    ("Head", "Neck", (0, 0, 1.79), 0.1),
]
SIDE = [("Shoulder", "Spine2", (0.18, 0.01, 1.43), 0.05), ("Arm", "Shoulder", (0.41, 0.02, 1.27), 0.05),
        ("ForeArm", "Arm", (0.62, 0, 1.12), 0.04), ("Hand", "ForeArm", (0.69, 0, 1.07), 0.035),
        ("UpLeg", "Hips", (0.11, -0.01, 0.53), 0.08), ("Leg", "UpLeg", (0.13, 0.02, 0.1), 0.055),
        ("Foot", "Leg", (0.13, -0.11, 0.03), 0.03), ("ToeBase", "Foot", (0.13, -0.19, 0.03), 0.03)]
STARTS = {"Hips": (0, 0, 0.97), "Shoulder": (0.04, 0.01, 1.42), "UpLeg": (0.09, 0, 0.94)}
for place, finger in enumerate(("Thumb", "Index", "Middle", "Ring", "Pinky")):
    x, y, z = (0.69, 0.018 * place - 0.04, 1.07) if place else (0.65, -0.05, 1.09)
    STARTS[f"Hand{finger}1"] = (x, y, z)
    SIDE += [(f"Hand{finger}{n}", f"Hand{finger}{n - 1}" if n > 1 else "Hand", (x + 0.024 * n, y, z - 0.017 * n), 0.008)
             for n in (1, 2, 3)]


def bones():
    tails = {}
    for side, sign, rows in ("", 1, TRUNK), ("Left", 1, SIDE), ("Right", -1, SIDE):
        for name, above, tail, radius in rows:
            parent = above if above in tails or not above else side + above
            mirror = Vector((sign, 1, 1))
            tails[side + name] = Vector(tail) * mirror
            head = Vector(STARTS[name]) * mirror if name in STARTS else tails[parent]
            yield f"mixamorig:{side}{name}", parent and f"mixamorig:{parent}", head, tails[side + name], radius


def add_mesh(rig, inward):
    body = bpy.data.objects.new("Body", bpy.data.meshes.new("Body"))
    bpy.context.scene.collection.objects.link(body)
    shape = bmesh.new()
    weights = shape.verts.layers.deform.new()
    shape.loops.layers.uv.new()
    for name, parent, head, tail, radius in bones():
        group = body.vertex_groups.new(name=name).index
        place = Matrix.Translation((head + tail) / 2) @ (tail - head).to_track_quat("Z", "Y").to_matrix().to_4x4()
        size = Matrix.Diagonal(
            (radius, radius * (0.7 if radius > 0.1 else 1), (tail - head).length / 2 + radius / 2, 1)
        )
        for vertex in bmesh.ops.create_uvsphere(shape, u_segments=10, v_segments=8, radius=1, matrix=place @ size,
                                                calc_uvs=True)["verts"]:
            shared = 0.4 if parent and (vertex.co - head).length < radius else 0
            vertex[weights][group] = 1 - shared
            if shared:
                vertex[weights][body.vertex_groups[parent].index] = shared
    shape.transform(inward)
    shape.to_mesh(body.data)
    picture = bpy.data.images.new("skin", 64, 64)
    picture.generated_type = "COLOR_GRID"
    material = bpy.data.materials.new("Skin")
    material.use_nodes = True
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = picture
    shader = material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Clearcoat"].default_value = 0.5  # an extension
    material.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    body.data.materials.append(material)
    body.parent = rig
    body.modifiers.new("Armature", "ARMATURE").object = rig


def make(outward):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.object.armature_add(enter_editmode=True)
    rig, inward = bpy.context.object, outward.inverted()
    rig.data.edit_bones.remove(rig.data.edit_bones[0])
    for index, (name, parent, head, tail, _) in enumerate(bones()):
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.roll = inward @ head, inward @ tail, 0.7 * index
        bone.parent = parent and rig.data.edit_bones[parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    add_mesh(rig, inward)
    rig.matrix_world = outward
    head = rig.pose.bones["mixamorig:Head"]
    for frame, nod in (1, 0), (10, 0.2), (20, 0):
        head.rotation_quaternion = (1, nod, 0, 0)
        head.keyframe_insert("rotation_quaternion", frame=frame)
    rig.animation_data.action.name = "Nod"


def render(path, middle):
    scene = bpy.context.scene
    if not scene.camera:
        bpy.ops.mesh.primitive_plane_add(size=30)
        bpy.ops.object.light_add(type="SUN", rotation=(-0.7, 0.4, 0))
        bpy.context.object.data.energy = 4
        bpy.ops.object.camera_add(location=(middle.x + 2.6, middle.y + 2.9, 1.3),
                                  rotation=(math.radians(84), 0, math.radians(138)))
        scene.camera = bpy.context.object
        scene.world = bpy.data.worlds.new("Sky")
        scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 8, False
        scene.render.resolution_x, scene.render.resolution_y = 280, 320
    scene.render.filepath = str(path.resolve())
    bpy.ops.render.render(write_still=True)


def check(path, renders):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=str(path))
    rig = next(item for item in scene.objects if item.type == "ARMATURE")
    body = next(item for item in scene.objects if item.type == "MESH")
    edges = numpy.array([edge.vertices for edge in body.data.edges])
    found = {"joints": [], "lowest": [], "longest_edge": 0, "vertices": len(body.data.vertices),
             "faces": len(body.data.polygons), "groups": len(body.vertex_groups),
             "textures": [list(image.size) for image in bpy.data.images],
             "actions": sorted(action.name for action in bpy.data.actions)}
    last = round(rig.animation_data.action.frame_range[1])
    for step in range(6):
        frame = last * step // 6
        scene.frame_set(frame)
        for bone in rig.pose.bones:
            x, y, z = rig.matrix_world @ bone.head
            found["joints"].append([frame, bone.name, [x, z, -y]])
        posed = body.evaluated_get(bpy.context.evaluated_depsgraph_get())
        points = numpy.array([posed.matrix_world @ vertex.co for vertex in posed.data.vertices])
        found["lowest"].append(points[:, 2].min())
        found["longest_edge"] = max(found["longest_edge"],
                                    numpy.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1).max())
        if renders:
            render(Path(f"{path}.{step}.png"), Vector(points.mean(axis=0)))
    Path(f"{path}.json").write_text(json.dumps(found))


action, *files = sys.argv[sys.argv.index("--") + 1:]
if action == "make":
    make(Matrix.Identity(4))
    bpy.ops.export_scene.gltf(filepath="hero.glb")
    Path("separate").mkdir(exist_ok=True)
    bpy.ops.export_scene.gltf(filepath="separate/hero.gltf", export_format="GLTF_SEPARATE")
    make(Matrix.Rotation(math.pi / 2, 4, "X") @ Matrix.Scale(0.01, 4))
    bpy.ops.export_scene.gltf(filepath="scaled.glb")
for file in files:
    check(Path(file), action == "render")
