"""Retargeting to a glTF character writes the animation into that character."""

import base64
import json
import os
import struct
import subprocess
import unittest

import numpy as np
from harness import ROOT, ToolTest, needs_program, rows

# Name, parent, and the way from it in metres.
TRUNK = [("Hips", "Armature", (0, 1, 0)), ("Spine", "Hips", (0, 0.15, 0)), ("Spine2", "Spine", (0, 0.2, 0)),
         ("Neck", "Spine2", (0, 0.15, 0)), ("Head", "Neck", (0, 0.1, 0))]
SIDE = [("Arm", "Spine2", (0.18, 0.1, 0)), ("ForeArm", "Arm", (0.25, -0.1, 0)), ("Hand", "ForeArm", (0.24, -0.1, 0)),
        ("UpLeg", "Hips", (0.1, -0.05, 0)), ("Leg", "UpLeg", (0, -0.4, 0)), ("Foot", "Leg", (0, -0.38, 0)),
        ("ToeBase", "Foot", (0, -0.15, 0.1))]
PICTURE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="
)
ARMATURES = {"plain": {}, "Mixamo's": {"scale": [0.01] * 3, "rotation": [0.5 ** 0.5, 0, 0, 0.5 ** 0.5]},
             "mirrored": {"scale": [-2, 2, 2], "translation": [1, 0, 3]}}
WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
VALIDATE = """require(process.argv[1]).validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[2])))
    .then(report => console.log(JSON.stringify(report.issues)))"""


def matrix_of(node):
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T
    x, y, z, w = node.get("rotation", [0, 0, 0, 1])
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


def make_character(armature):
    """In high heels, with each bone's axes turned at random, and every third bone given as a matrix."""
    random = np.random.default_rng(1)
    nodes, world, at = [{"name": "Armature", **armature}], {"Armature": matrix_of(armature)}, {"Armature": np.zeros(3)}
    for side, sign, bones in ("", 1, TRUNK), ("Left", 1, SIDE), ("Right", -1, SIDE):
        for bone, above, way in bones:
            name, parent = side + bone, above if above in at else side + above
            at[name] = at[parent] + np.multiply(way, (sign, 1, 1))
            turn = random.normal(size=4)
            node = {"rotation": list(turn / np.linalg.norm(turn)),
                    "translation": list(np.linalg.solve(world[parent], [*at[name], 1])[:3])}
            world[name] = world[parent] @ matrix_of(node)
            next(one for one in nodes if one["name"] == parent).setdefault("children", []).append(len(nodes))
            nodes.append({"name": name, **(node if len(nodes) % 3 else {"matrix": list(matrix_of(node).T.flat)})})
    return {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, len(nodes)]}],
        "nodes": [*nodes, {"name": "Body", "mesh": 0, "extras": {"count": 3, "share": 1.0, "id": 2 ** 60 + 1}}],
        "skins": [{"joints": list(range(1, len(nodes)))}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"extensions": {"KHR_materials_unlit": {}}}], "extensionsUsed": ["KHR_materials_unlit"],
        "images": [{"uri": "skin%20one.png"}], "textures": [{"source": 0}],
        "animations": [{"name": "take", "samplers": [{"input": 1, "output": 2}],
                        "channels": [{"sampler": 0, "target": {"node": 5, "path": "scale"}}]}],
        "accessors": [{"bufferView": view, "componentType": 5126, "count": count, "type": kind}
                      for view, (count, kind) in enumerate([(3, "VEC3"), (2, "SCALAR"), (2, "VEC3")])],
        "bufferViews": [{"buffer": 0, "byteOffset": 4, "byteLength": 36}, {"buffer": 1, "byteLength": 8},
                        {"buffer": 1, "byteOffset": 8, "byteLength": 24}],
        "buffers": [{"uri": "mesh.bin", "byteLength": 41},
                    {"uri": "data:;base64," + base64.b64encode(struct.pack("8f", 0, 1, 1, 1, 1, 2, 2, 2)).decode(),
                     "byteLength": 32}]}


class Written:
    def __init__(self, path):
        data = path.read_bytes()
        if data.startswith(b"glTF"):
            end = 20 + struct.unpack_from("<I", data, 12)[0]
            self.json, self.block = json.loads(data[20:end]), data[end + 8:]
        else:
            self.json = json.loads(data)
            self.block = base64.b64decode(self.json["buffers"][0]["uri"].split(",")[1])

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.block[view["byteOffset"]:][:view["byteLength"]]

    def values(self, index):
        accessor = self.json["accessors"][index]
        return np.frombuffer(self.view(accessor["bufferView"]), "<f4").reshape(-1, WIDTHS[accessor["type"]])

    def joints(self, frame):
        nodes, animation = [dict(node) for node in self.json["nodes"]], self.json["animations"][0]
        for channel in animation["channels"]:
            keys, node = (
                self.values(animation["samplers"][channel["sampler"]]["output"]),
                nodes[channel["target"]["node"]],
            )
            assert "matrix" not in node
            node[channel["target"]["path"]] = keys[min(frame, len(keys) - 1)].astype(float)
        world = {0: matrix_of(nodes[0])}
        for index, node in enumerate(nodes):
            world |= {child: world[index] @ matrix_of(nodes[child]) for child in node.get("children", [])}
        return {nodes[index]["name"]: matrix[:3, 3] for index, matrix in world.items() if index}


def position(row, joint):
    return np.array([float(row[f"{joint}_{axis}"]) for axis in "xyz"])


class CharacterTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.tool("mocap", "synth", "kick", "-o", "take.csv")
        self.write("art/mesh.bin", bytes(range(41)))
        self.write("art/skin one.png", PICTURE)

    def character(self, armature):
        made = make_character(armature)
        self.write("art/hero.gltf", json.dumps(made))
        return made

    def ours(self, character):
        return rows(self.tool("mocap", "convert", "take.csv", "-", "--retarget", character).stdout)

    def animate(self, name, character="art/hero.gltf"):
        done = self.tool("mocap", "convert", "take.csv", name, "--retarget", character, "--force")
        return Written(self.folder / name), done.stderr

    def test_the_keys_fit_the_bones_whatever_lies_above_them(self):
        for title, armature in ARMATURES.items():
            with self.subTest(title):
                self.character(armature)
                ours, (written, warnings) = self.ours("art/hero.gltf"), self.animate("out.glb")
                self.assertEqual(warnings, "")
                for frame in range(0, len(ours), 9):
                    for joint, at in written.joints(frame).items():
                        self.assertLess(np.linalg.norm(at - position(ours[frame], joint)), 1e-4, (frame, joint))
                # It stands in its heels as it was modelled.
                self.assertAlmostEqual(written.joints(0)["LeftFoot"][1], 0.17, delta=0.005)
                self.assertAlmostEqual(written.joints(0)["LeftToeBase"][1], 0.02, delta=0.005)

    def test_all_else_is_kept_in_one_file(self):
        given = self.character(ARMATURES["Mixamo's"])
        for name in "out.glb", "out.gltf":
            written, _ = self.animate(name)
            for key in "asset", "scenes", "skins", "meshes", "materials", "extensionsUsed", "textures":
                self.assertEqual(repr(written.json[key]), repr(given[key]))
            self.assertEqual(repr(written.json["nodes"][-1]), repr(given["nodes"][-1]))
            self.assertEqual(written.view(0), bytes(range(4, 40)))
            self.assertEqual(written.view(written.json["images"][0]["bufferView"]), PICTURE)
            self.assertEqual(written.json["animations"][1:], given["animations"])
            self.assertEqual(written.values(2).tolist(), [[1, 1, 1], [2, 2, 2]])
            # What the other animation changes is put back.
            self.assertIn(
                {"node": 5, "path": "scale"}, [one["target"] for one in written.json["animations"][0]["channels"]]
            )
        again, _ = self.animate("again.glb", "out.glb")
        self.assertEqual([one["name"] for one in again.json["animations"]], ["take_3", "take_2", "take"])

    def test_what_cannot_be_kept_is_said(self):
        self.character({"scale": [1, 1.3, 1]})
        self.write("art/skin one.png", "a secret, and no picture")
        written, warnings = self.animate("out.glb")
        self.assertIn("scaled unevenly", warnings)
        self.assertIn("skin one.png is missing or is no picture", warnings)
        self.assertNotIn(b"secret", written.block)
        retarget = ("mocap", "convert", "take.csv", "new.glb", "--retarget", "art/hero.gltf")
        self.assertIn("--names", self.tool(*retarget, "--names", "unity", status=2).stderr)
        self.write("art/mesh.bin", "short")
        self.refuses(*retarget, saying="hero.gltf")

    @unittest.skipUnless(os.environ.get("AIRBEND_TEST_BLENDER"), "set AIRBEND_TEST_BLENDER=1")
    def test_blender_gets_its_character_back(self):
        """With AIRBEND_GLTF_VALIDATOR set to the folder of npm's gltf-validator, that judges it too."""
        def blender(*arguments):
            subprocess.run([needs_program("blender"), "-b", "--factory-startup", "--python-exit-code", "1", "-P",
                            ROOT / "tests/cli/blender_character.py", "--", *arguments], cwd=self.folder, check=True,
                           capture_output=True)

        blender("make")
        characters = {"a.glb": "hero.glb", "b.glb": "scaled.glb", "c.gltf": "separate/hero.gltf"}
        for name, character in characters.items():
            self.animate(name, character)
        blender("check", "hero.glb", *characters)
        before = json.loads((self.folder / "hero.glb.json").read_text())
        for name, character in characters.items():
            ours, found = self.ours(character), json.loads((self.folder / f"{name}.json").read_text())
            worst = max(np.linalg.norm(position(ours[frame], joint) - at) for frame, joint, at in found["joints"])
            print(f"{character}: joints are within {1000 * worst:.4f} mm")
            self.assertLess(worst, 1e-3)
            for key in "vertices", "faces", "groups", "textures":
                self.assertEqual(found[key], before[key])
            self.assertLess(found["longest_edge"], 1.5 * before["longest_edge"])
            self.assertLess(np.abs(found["lowest"]).max(), 0.025)
            self.assertEqual(len(found["actions"]), 2)
            if validator := os.environ.get("AIRBEND_GLTF_VALIDATOR"):
                done = subprocess.run(
                    ["node", "-e", VALIDATE, validator, self.folder / name], check=True, capture_output=True
                )
                issues = json.loads(done.stdout)
                # Blender's own file earns this one, for hanging its mesh from the armature.
                self.assertEqual(
                    {issue["code"] for issue in issues["messages"]} - {"NODE_SKINNED_MESH_NON_ROOT"}, set()
                )


if __name__ == "__main__":
    unittest.main()
