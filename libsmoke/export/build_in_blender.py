"""Made by libsmoke: builds a shot in Blender 3.4 or later. The next run of the shot replaces this file.

    blender --python THIS.py                                  opens it
    blender -b --python THIS.py -o //render/#### -a           renders it

Or open it in the Text Editor, and press Run Script. It fills a fresh start-up file, and adds a
scene to any other. The volumes are found from this file's place, so move them together.

The shot is at the end, in metres with Y up. Blender has Z up, so (x, y, z) becomes (x, -z, y).
"""

import math
import os
import re

import bmesh
import bpy
from mathutils import Quaternion, Vector

Z_UP = Quaternion((1, 0, 0), math.pi / 2)
LAST_FRAME = 1048574
STARTUP_OBJECTS = {"Camera", "Cube", "Light"}


def point(xyz):
    return Vector((xyz[0], -xyz[2], xyz[1]))


def turn(xyzw):
    return Z_UP @ Quaternion((xyzw[3], *xyzw[:3]))


def folder_of_script():
    text = getattr(bpy.context.space_data, "text", None)
    path = bpy.path.abspath(text.filepath) if text and text.filepath else __file__
    return os.path.dirname(os.path.realpath(path))


def curves_of(owner):
    action = owner.animation_data.action
    if hasattr(action, "fcurves"):
        return action.fcurves
    return [curve for layer in action.layers for strip in layer.strips
            for bag in strip.channelbags for curve in bag.fcurves]


def animate(owner, path, values, first):
    """Gives a property a value for each frame from `first`, or one for all."""
    setattr(owner, path, values[0])
    if all(value == values[0] for value in values):
        return
    owner.keyframe_insert(path, frame=first)
    for curve in (curve for curve in curves_of(owner) if curve.data_path == path):
        numbers = [value[curve.array_index] if hasattr(value, "__len__") else value for value in values]
        keys = curve.keyframe_points
        keys.add(len(numbers) - 1)
        keys.foreach_set("co", [part for key in enumerate(numbers, first) for part in key])
        for key in keys:
            key.interpolation = "CONSTANT" if isinstance(values[0], bool) else "LINEAR"
        curve.update()


def without_flips(rotations):
    for before, rotation in zip(rotations, rotations[1:]):  # noqa: B905
        rotation.make_compatible(before)
    return rotations


class Nodes:
    """An empty node tree, filled from left to right."""

    def __init__(self, owner):
        owner.use_nodes = True
        self.tree = owner.node_tree
        self.tree.nodes.clear()

    def add(self, kind, inputs=(), **settings):
        """Returns the outputs. An input is a value, or another node's output."""
        count = len(self.tree.nodes)
        node = self.tree.nodes.new("ShaderNode" + kind)
        node.location = (220 * count, -120 * (count % 3))
        for name, value in settings.items():
            setattr(node, name, value)
        for name, value in dict(inputs).items():
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[name])
            else:
                node.inputs[name].default_value = value
        return node.outputs

    def math(self, operation, *operands):
        return self.add("Math", enumerate(operands), operation=operation)[0]


class Builder:
    def __init__(self, shot):
        self.shot, self.look = shot, shot["look"]
        self.first = shot["first"] if shot["first"] + shot["frames"] <= LAST_FRAME else 1
        self.unit_meshes = {}
        self.scene = self.open_scene()
        self.collection = bpy.data.collections.new("Shot")
        self.scene.collection.children.link(self.collection)

    @staticmethod
    def open_scene():
        if not bpy.data.is_saved and len(bpy.data.scenes) == 1 and set(bpy.data.objects.keys()) <= STARTUP_OBJECTS:
            if bpy.app.background or not bpy.data.is_dirty:
                bpy.data.batch_remove(list(bpy.data.objects))
                return bpy.context.scene
        scene = bpy.data.scenes.new("Shot")
        for window in bpy.context.window_manager.windows[:1]:
            window.scene = scene
        return scene

    def add(self, name, data, parent=None):
        made = bpy.data.objects.new(name, data)
        made.rotation_mode = "QUATERNION"
        made.parent = parent
        self.collection.objects.link(made)
        return made

    def show_when(self, thing, shown, first=None):
        for path in ("hide_render", "hide_viewport"):
            animate(thing, path, [not each for each in shown], self.first if first is None else first)

    def set_format(self):
        scene, render, fps = self.scene, self.scene.render, self.shot["fps"]
        render.engine = "CYCLES"
        render.resolution_x, render.resolution_y = self.shot["size"]
        render.resolution_percentage = 100
        render.fps = max(round(fps), 1)
        render.fps_base = render.fps / fps
        render.film_transparent = bool(self.look["transparent"])
        scene.frame_start, scene.frame_end = self.first, self.first + self.shot["frames"] - 1
        scene.view_settings.view_transform = "Standard"
        scene.cycles.samples = 64
        scene.cycles.volume_bounces = 4
        # Debian's Blender has no denoiser, and would refuse to render.
        import _cycles
        scene.cycles.use_denoising = bool(getattr(_cycles, "with_openimagedenoise", True))

    def add_camera(self):
        own, (width, height) = self.shot["camera"], self.shot["size"]
        lens = bpy.data.cameras.new("Camera")
        camera = self.scene.camera = self.add("Camera", lens)
        upright = height / max(width, height)  # Blender measures along the longer side.
        lens.sensor_fit, lens.sensor_width = "AUTO", own["sensor"]
        lens.shift_x, lens.shift_y = (shift * upright for shift in own["shift"])
        lens.clip_start, lens.clip_end = own["depths"]
        animate(camera, "location", [point(key[:3]) for key in own["keys"]], self.first)
        animate(camera, "rotation_quaternion", [turn(key[3:7]) for key in own["keys"]], self.first)
        if own["orthographic"]:
            lens.type = "ORTHO"
            animate(lens, "ortho_scale", [2 * key[7] / upright for key in own["keys"]], self.first)
        else:
            half = own["sensor"] * upright / 2
            animate(lens, "lens", [half / math.tan(key[7] / 2) for key in own["keys"]], self.first)

    def add_light(self):
        look = self.look
        sun = self.add("Sun", bpy.data.lights.new("Sun", "SUN"))
        sun.rotation_quaternion = point(look["light_direction"]).to_track_quat("Z", "Y")
        sun.location = point(self.shot["origin"]) + Vector((0, 0, 1.2 * self.shot["extent"][1]))
        sun.data.color, sun.data.energy = look["light_color"], math.pi * look["light_intensity"]
        sun.data.angle = math.radians(6)
        # Our thin smoke is as bright as a surface in the same light, where Cycles' gets about a quarter of that.
        fill = self.add("Sun on smoke", sun.data.copy(), sun)
        fill.data.energy *= 2.5
        fill.data.diffuse_factor = fill.data.specular_factor = 0
        fill.visible_diffuse = fill.visible_glossy = fill.visible_transmission = False
        self.scene.world = bpy.data.worlds.new("Shot")
        nodes = Nodes(self.scene.world)
        around = nodes.add("Background", {"Color": (*look["ambient_color"], 1), "Strength": look["ambient_intensity"]})
        behind = nodes.add("Background", {"Color": (*look["background_color"], 1)})
        mixed = nodes.add("MixShader", {0: nodes.add("LightPath")["Is Camera Ray"], 1: around[0], 2: behind[0]})
        nodes.add("OutputWorld", {"Surface": mixed[0]})

    def add_floor(self):
        """A pool of light that fades into the background, or only a catcher of shadows."""
        (x, y, z), (width, height, depth) = self.shot["origin"], self.shot["extent"]
        mesh = bpy.data.meshes.new("Floor")
        mesh.from_pydata([(-3, -3, 0), (3, -3, 0), (3, 3, 0), (-3, 3, 0)], [], [(0, 1, 2, 3)])
        floor = self.add("Floor", mesh)
        floor.location = point((x + width / 2, y, z + depth / 2))
        floor.scale = [Vector((width, height, depth)).length / 2] * 3
        floor.is_shadow_catcher = bool(self.look["transparent"])
        if floor.is_shadow_catcher:
            return
        mesh.materials.append(bpy.data.materials.new("Floor"))
        nodes = Nodes(mesh.materials[0])
        place = nodes.add("TexCoord")["Object"]
        squared = nodes.add("VectorMath", {0: place, 1: place}, operation="DOT_PRODUCT")["Value"]
        presence = nodes.math("EXPONENT", nodes.math("MULTIPLY", squared, -0.8))
        matte = nodes.add("BsdfDiffuse", {"Color": (*self.look["floor_color"], 1)})
        mixed = nodes.add("MixShader", {0: presence, 1: nodes.add("BsdfTransparent")[0], 2: matte[0]})
        nodes.add("OutputMaterial", {"Surface": mixed[0]})

    def flames(self, nodes, flame):
        """They glow as a black body, by the fourth power of their temperature, and hide a little of what is behind."""
        fire = self.shot["fire"]
        kelvin = nodes.add("MapRange", {0: flame, 3: fire["kelvin"][0], 4: fire["kelvin"][1]})[0]
        seen = nodes.add("MapRange", enumerate((kelvin, *fire["fades_in"])), interpolation_type="SMOOTHSTEP")[0]
        hue = nodes.add("Blackbody", {0: nodes.math("MULTIPLY", kelvin, fire["hue"])})[0]
        brightest = nodes.add("SeparateColor", {0: hue}, mode="HSV")[2]
        power = nodes.math("POWER", nodes.math("DIVIDE", kelvin, fire["reference"]), 4)
        smoke = nodes.add("Attribute", attribute_name="density")["Fac"]  # which glows too, as soot
        emission = nodes.math("MULTIPLY_ADD", smoke, fire["emission"] * fire["soot_glow"] * self.look["extinction"],
                              fire["emission"])
        strength = nodes.math("MULTIPLY", nodes.math("MULTIPLY", power, seen), emission)
        light = nodes.add("Emission", {"Color": hue, "Strength": nodes.math("DIVIDE", strength, brightest)})
        soot = nodes.add("VolumeAbsorption", {"Color": (0, 0, 0, 1),
                                              "Density": nodes.math("MULTIPLY", seen, fire["extinction"])})
        return nodes.add("AddShader", {0: light[0], 1: soot[0]})[0]

    def smoke_material(self):
        material = bpy.data.materials.new("Smoke")
        nodes = Nodes(material)
        flame = nodes.add("Attribute", attribute_name="flame")["Fac"]
        unlit = nodes.add("MapRange", enumerate((flame, 0, self.shot["fire"]["sooty"], 1, 0)))[0]
        color = nodes.add("VectorMath", {0: self.look["smoke_color"], "Scale": unlit}, operation="SCALE")[0]
        extinction = self.look["extinction"]
        density = nodes.add("MapRange", {0: nodes.add("LightPath")["Is Shadow Ray"], 3: extinction,
                                         4: extinction * self.look["shadow"]})[0]
        smoke = nodes.add("VolumePrincipled", {
            "Color": color, "Color Attribute": self.shot["volumes"]["color"],
            "Density": density, "Anisotropy": self.look["anisotropy"]})[0]
        nodes.add("OutputMaterial", {"Volume": nodes.add("AddShader", {0: smoke, 1: self.flames(nodes, flame)})[0]})
        return material

    def add_volumes(self):
        own, frames = self.shot["volumes"], self.shot["frames"]
        folder = os.path.normpath(os.path.join(folder_of_script(), os.fsdecode(own["folder"])))
        parts = re.split(r"(%(?:0[1-9])?d)", os.fsdecode(own["name"]))
        material = self.smoke_material()

        def add_volume(index, parent=None):
            name = parts[0] + parts[1] % (self.shot["first"] + index) + parts[2] if parts[1:] else parts[0]
            volume = bpy.data.volumes.new("Smoke")
            volume.filepath = os.path.join(folder, name)
            volume.materials.append(material)
            volume.render.space = "WORLD"
            volume.render.clipping = 0
            volume.velocity_unit = "SECOND"
            made = self.add("Smoke", volume, parent)
            made.rotation_quaternion = Quaternion() if own["z_up"] else Z_UP
            if bpy.app.version < (5, 0):  # Cycles draws a volume half a voxel further along each axis.
                made.location = made.rotation_quaternion @ Vector((-own["voxel"] / 2,) * 3)
            return made

        if not parts[1:]:
            add_volume(0)
        elif parts[2] == ".vdb" and not re.search(r"#|\d$", parts[0]) and self.first == self.shot["first"]:
            volume = add_volume(0).data
            volume.is_sequence = True
            volume.frame_start, volume.frame_duration, volume.frame_offset = self.first, frames, self.first - 1
        else:  # Blender would not find the numbers in such names, so each frame is an object.
            group = self.add("Smoke", None)
            for index in range(frames):
                self.show_when(add_volume(index, group), [False, True, False], self.first + index - 1)

    def unit_mesh(self, kind):
        if kind not in self.unit_meshes:
            made = bmesh.new()
            if kind == "sphere":
                bmesh.ops.create_uvsphere(made, u_segments=32, v_segments=16, radius=1)
            elif kind == "tube":
                bmesh.ops.create_cone(made, segments=32, radius1=1, radius2=1, depth=1)
            else:
                bmesh.ops.create_cube(made, size=2)
            for face in made.faces:
                face.smooth = kind != "box"
            mesh = self.unit_meshes[kind] = bpy.data.meshes.new(kind)
            made.to_mesh(mesh)
            made.free()
            mesh.materials.append(None)
        return self.unit_meshes[kind]

    def pieces_of(self, solid, poses):
        """Meshes, each with its places, rotations and scales. A pose is a position, a rotation, an end and a radius."""
        starts, ends = [point(pose[:3]) for pose in poses], [point(pose[7:10]) for pose in poses]
        turns, radii = [turn(pose[3:7]) for pose in poses], [(pose[10],) * 3 for pose in poses]
        if solid["shape"] == "mesh":
            mesh = bpy.data.meshes.new("mesh")
            mesh.from_pydata(solid["vertices"], [], solid["triangles"])
            mesh.materials.append(None)
            yield mesh, starts, turns, [(1, 1, 1)]
        elif solid["shape"] == "box":
            yield self.unit_mesh("box"), starts, turns, [solid["half_size"]]
        else:
            yield self.unit_mesh("sphere"), starts, [Quaternion()], radii
        if solid["shape"] == "capsule" and starts != ends:
            spans = [end - starts[i] for i, end in enumerate(ends)]
            yield self.unit_mesh("sphere"), ends, [Quaternion()], radii
            yield (self.unit_mesh("tube"), [starts[i] + span / 2 for i, span in enumerate(spans)],
                   [span.to_track_quat("Z", "Y") for span in spans],
                   [(*radii[i][:2], span.length) for i, span in enumerate(spans)])

    def add_solid(self, solid):
        name = solid["name"].decode(errors="replace")
        group = self.add(name, None)
        material = bpy.data.materials.new(name)
        material.diffuse_color = (*solid["color"], 1)
        nodes = Nodes(material)
        surface = nodes.add("BsdfPrincipled", {"Base Color": material.diffuse_color, "Roughness": 0.6})
        nodes.add("OutputMaterial", {"Surface": surface[0]})
        for changes in solid["parts"]:  # the poses by frame, with None while the part is not there
            pose = next((pose for pose in changes.values() if pose), None)
            if not pose:
                continue
            poses, shown, latest = [], [], None
            for index in range(max(changes) + 1):
                latest = changes.get(index, latest)
                pose = latest or pose
                poses.append(pose)
                shown.append(bool(latest) and solid["style"] != "hidden")
            for mesh, places, turns, scales in self.pieces_of(solid, poses):
                piece = self.add(name, mesh, group)
                piece.material_slots[0].link = "OBJECT"
                piece.material_slots[0].material = material
                piece.is_holdout = solid["style"] == "holdout"
                animate(piece, "location", places, self.first)
                animate(piece, "rotation_quaternion", without_flips(turns), self.first)
                animate(piece, "scale", scales, self.first)
                self.show_when(piece, shown)


def build(shot):
    builder = Builder(shot)
    builder.set_format()
    builder.add_camera()
    builder.add_light()
    builder.add_volumes()
    if shot["look"]["floor"]:
        builder.add_floor()
    for solid in shot["solids"]:
        builder.add_solid(solid)
    builder.scene.frame_set(builder.first)
