"""modal build, info and bend: known frequencies, dirty meshes and messages."""

import json
import math
import random
import struct
import sys

from harness import ROOT, ToolTest

sys.path.append(str(ROOT / "tests" / "bench"))
from modal_shapes import KNOWN, STEEL, box, lathe, moved, obj, turned

BAR = box(0.2, 0.02, 0.03)
QUICK = ["--modes", 3, "--accuracy", 0.05]


class ModalTest(ToolTest):
    def build(self, text, *options):
        """What `modal info` says of it, and the build's warnings."""
        self.write("a.obj", text)
        done = self.tool("modal", "build", "a.obj", "--material", STEEL, "--no-sound", *options, "-o", "a.modal")
        return json.loads(self.tool("modal", "info", "a.modal", "--json").stdout) | {"said": done.stderr}

    def assert_within(self, found, expected, share):
        for ours, truth in zip(found, expected, strict=True):
            self.assertAlmostEqual(ours / truth, 1, delta=share, msg=(found, expected))


class KnownAnswers(ModalTest):
    def test_at_the_default_accuracy(self):
        for name, (mesh, options, hertz, share) in KNOWN.items():
            with self.subTest(name):
                info = self.build(obj(mesh()), "--modes", len(hertz), *options)
                self.assert_within(info["frequencies"], hertz, share)
                self.assertEqual(info["said"], "")


class DirtyMeshes(ModalTest):
    def test_they_ring_like_the_clean_bar(self):
        points, faces = BAR
        shuffle = random.Random(1)
        soup = [([points[i] for i in face], [(0, 1, 2, 3)[::shuffle.choice((1, -1))]]) for face in faces]
        cracked = [([tuple(x + shuffle.uniform(-2e-6, 2e-6) for x in p) for p in ends], one) for ends, one in soup]
        halves = [([(x / 2 + start, y, z) for x, y, z in soup[0][0]], soup[0][1]) for start in (0, 0.1)]
        half = box(0.1, 0.02, 0.03)
        clean = self.build(obj(BAR), *QUICK)
        for name, meshes, saying in [
                ("inside out", [(points, [face[::-1] for face in faces])], ""),
                ("both sides", [(points, faces + [face[::-1] for face in faces])], ""),
                ("cracked soup", cracked, ""),
                ("corner on an edge", halves + soup[1:], ""),
                ("hole", [(points, faces[:3] + faces[4:])], "closed the holes of 1"),
                ("touching", [half, moved(half, 0.1, 0, 0)], ""),
                ("overlapping", [box(0.15, 0.02, 0.03), moved(half, 0.1, 0, 0)], ""),
                ("crumb", [BAR, moved(box(0.004, 0.004, 0.004), 0.1, 0.022, 0.01)], "left out 1 loose piece")]:
            with self.subTest(name):
                info = self.build(obj(*(turned(mesh, 20, 40, 10) for mesh in meshes)), *QUICK)
                self.assert_within([info["mass"], *info["frequencies"]], [clean["mass"], *clean["frequencies"]], 1e-3)
                self.assertIn(saying, info["said"])
                self.assertEqual(bool(saying), bool(info["said"]))

    def test_an_inward_shell_is_a_cavity(self):
        points, faces = moved(box(0.19, 0.01, 0.02), 0.005, 0.005, 0.005)
        info = self.build(obj(BAR, (points, [face[::-1] for face in faces])), *QUICK)
        self.assert_within([info["volume"]], [0.2 * 0.02 * 0.03 - 0.19 * 0.01 * 0.02], 1e-4)

    def test_an_outward_shell_is_a_cavity_only_if_it_lines_the_object(self):
        for size, hollow, saying in [((0.19, 0.016, 0.026), 1, "as a hollow"), ((0.19, 0.01, 0.02), 0, "as solid")]:
            info = self.build(obj(BAR, moved(box(*size), 0.005, 0.002, 0.002)), "--modes", 1, "--accuracy", 0.5)
            self.assert_within([info["volume"]], [0.2 * 0.02 * 0.03 - hollow * math.prod(size)], 1e-3)
            self.assertIn(saying, info["said"])

    def test_an_open_sheet_is_thickened(self):
        band = obj(lathe([(0.05, 0), (0.05, 0.01)], 96, closed=False))
        info = self.build(band, "--modes", 2, "--thickness", 0.002)
        self.assert_within(info["frequencies"], [498.1, 498.1], 0.003)
        self.assertIn("give --thickness", self.build(band, "--modes", 1, "--accuracy", 0.5)["said"])
        closed = self.build(obj(BAR), "--modes", 1, "--accuracy", 0.5, "--thickness", 0.002)
        self.assertIn("--thickness does nothing", closed["said"])


class Messages(ModalTest):
    def test_each_mistake_is_named(self):
        bar, two = obj(BAR), obj(BAR, moved(BAR, 0, 0.021, 0))
        for text, options, saying, status in [
                ("", [], "no faces", 1),
                ("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", [], "the mesh is empty", 1),
                (two, [], "1 loose piece, with 50%", 1),
                (two, ["--fix", ":0,:0.02,:"], "no clamp holds", 1),
                (obj(box(200, 20, 30)), [], "--input-unit mm", 1),
                (bar, ["--material", "200,0.3,7850"], "200 GPa is 200e9", 1),
                (bar, ["--material", "200e9,0.5,7850"], "Poisson's ratio", 1),
                (bar, ["--material", "200e9,0.3,7.85"], "kg per cubic metre", 1),
                (bar, ["--material", "200e9,0.3,7850,-1,0"], "damping", 1),
                (bar, ["--material", "cheese"], "there are steel", 2),
                (bar, ["--fix", "1:2,:,:"], "holds nothing: the mesh lies in 0:0.2,0:0.02,0:0.03", 1),
                (bar, ["--fix", ":0,:0,:"], "holds nothing", 1),
                (obj(turned(BAR, -30)), ["--fix", ":0,:,:"], "holds nothing", 1),
                (bar, ["--fix", ":,:,:"], "the whole object", 1),
                (bar, ["--fix", "0,:,:"], "three ranges", 2)]:
            with self.subTest(saying):
                self.write("a.obj", text)
                self.refuses("modal", "build", "a.obj", "--material", "steel", *options, "-o", "a.modal",
                             saying=saying, status=status)

    def test_a_modulus_in_megapascals_is_doubted(self):
        self.assertIn("give 210000e6", self.build(obj(BAR), *QUICK, "--material", "210000,0.3,7850")["said"])

    def test_the_options_that_messages_name_settle_them(self):
        whole = self.build(obj(BAR), *QUICK, "--fix", ":0.01,:,:")["frequencies"]
        scaled = self.build(obj(box(200, 20, 30)), *QUICK, "--input-unit", "mm", "--fix", ":10,:,:")
        dropped = self.build(obj(BAR, moved(BAR, 0.1, 0.021, 0)), *QUICK, "--drop-loose", "--fix", ":0.01,:,:")
        self.assert_within(scaled["frequencies"] + dropped["frequencies"], whole * 2, 0.003)

    def test_a_small_held_piece_gets_cells_of_its_own(self):
        alone = self.build(obj(BAR), *QUICK, "--fix", ":0,:,:")
        beside = self.build(obj(BAR, moved(box(2, 2, 2), 0.3, 0, 0)), *QUICK, "--fix", ":0,:,:", "--drop-loose")
        self.assert_within(beside["frequencies"], alone["frequencies"], 0.01)

    def test_a_damaged_file_is_refused(self):
        whole = (ROOT / "tests/stored/v2/tine.modal").read_bytes()
        for content, saying in [(whole[:5000], "damaged"), (whole[:900] + b"?" + whole[901:], "damaged"),
                                (obj(BAR).encode(), "not a modal model")]:
            self.write("a.modal", content)
            self.refuses("modal", "info", "a.modal", saying=saying)


class Outputs(ModalTest):
    def test_the_shapes_are_drawn(self):
        self.tool("modal", "info", ROOT / "tests/stored/v2/tine.modal", "-o", "a.png")
        self.assertEqual(struct.unpack(">II", (self.folder / "a.png").read_bytes()[16:24]), (512, 280))

    def test_a_push_far_from_the_surface_is_warned_of(self):
        done = self.tool("modal", "bend", ROOT / "tests/stored/v2/tine.modal", "--at", "200,0,0", "--push", "0,-0.3,0")
        self.assertIn("--at is in metres", done.stderr)

    def test_a_glb_starts_bent_and_swings_back(self):
        said = self.tool("modal", "bend", ROOT / "tests/stored/v2/tine.modal", "--at", "0.2,0,0", "--push", "0,-0.3,0",
                         "--seconds", 0.5, "-o", "a.glb").stdout
        data = (self.folder / "a.glb").read_bytes()
        total, length = struct.unpack("<II", data[8:16])
        file = json.loads(data[20:20 + length])
        self.assertEqual(total, len(data))

        def numbers(accessor):
            view = file["bufferViews"][file["accessors"][accessor]["bufferView"]]
            return struct.unpack_from(f"<{view['byteLength'] // 4}f", data, 28 + length + view["byteOffset"])

        # Number 4 is the Y of the mesh's second vertex.
        targets = [numbers(each["POSITION"])[4] for each in file["meshes"][0]["primitives"][0]["targets"]]
        weights = numbers(file["animations"][0]["samplers"][0]["output"])
        heights = [sum(w * y for w, y in zip(weights[i:], targets, strict=False))
                   for i in range(0, len(weights), len(targets))]
        self.assertEqual(len(heights), 31)
        self.assertAlmostEqual(heights[0], float(said.split()[3].split(",")[1]), delta=1e-6)
        self.assertGreater(max(heights), -0.3 * heights[0])
