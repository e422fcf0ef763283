"""EXR, depth in, flipbooks, cameras, fire and colour in volumes, and Blender's script, judged by others' readers."""

import ast
import ctypes
import json
import os
import subprocess
import unittest

import numpy as np
from harness import BUILD, ROOT, SANITIZED, ToolTest, has_openexr, needs_program
from PIL import Image

SMALL = ["--grid", "12x24x12"]
FIRE = ["--set", "source.a.fuel=6", "--set", "source.a.color=#ff8000", "--set", "source.a.radius=0.15",
        "--set", "source.b.color=#0000ff", "--set", "source.b.position=0.7,0.5,0.5"]


def library(name, package):
    try:
        return __import__(name)
    except ImportError:
        raise unittest.SkipTest(f"{package} is not installed") from None


def sets(*assignments):
    return [word for each in assignments for word in ("--set", each)]


def mean_of(vectors, weights):
    return np.tensordot(weights, vectors) / weights.sum()


class ShotTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("up.csv", "time,gesture\n0,up\n")

    def smoke(self, *arguments, **options):
        return self.tool("smoke", "run", "up.csv", *SMALL, *arguments, **options)

    def picture(self, name):
        with Image.open(self.folder / name) as image:
            return np.asarray(image.convert("RGBA")).astype(float)

    def bytes_of(self, name):
        return (self.folder / name).read_bytes()


class ExrTest(ShotTest):
    """OpenImageIO reads and writes through OpenEXR's C++ library."""

    def setUp(self):
        super().setUp()
        self.oiio = library("OpenImageIO", "python3-openimageio")
        if not has_openexr():
            self.refuses("smoke", "run", "up.csv", "-o", "a.exr", saying="install libopenexr-dev")
            self.skipTest("this build has no OpenEXR")

    def read_exr(self, name):
        image = self.oiio.ImageInput.open(str(self.folder / name))
        pixels = image.read_image("float")
        return {name: pixels[..., i] for i, name in enumerate(image.spec().channelnames)}

    def write_exr(self, name, *parts, kind="float", compression="zip", **settings):
        """A part is a dictionary of channels, whose "" is its name."""
        specs, pixels = [], []
        for part in parts:
            channels = {key: values for key, values in part.items() if key}
            pixels.append(np.stack(list(channels.values()), -1).astype(np.float32))
            specs.append(self.oiio.ImageSpec(pixels[-1].shape[1], pixels[-1].shape[0], len(channels), kind))
            specs[-1].channelnames = tuple(channels)
            specs[-1].attribute("compression", compression)
            if "" in part:
                specs[-1].attribute("oiio:subimagename", part[""])
            for key, value in settings.items():
                setattr(specs[-1], key, value)
        path = str(self.folder / name)
        file = self.oiio.ImageOutput.create(path)
        self.assertTrue(file.open(path, tuple(specs)))
        for i, values in enumerate(pixels):
            self.assertTrue((i == 0 or file.open(path, specs[i], "AppendSubimage")) and file.write_image(values))
        file.close()


class Exr(ExrTest):
    @unittest.skipIf(SANITIZED, "Python can't load a sanitized library")
    def test_openexr_reads_the_values_that_we_wrote(self):
        layers = {"picture": ["R", "G", "B", "A"], "smoke": [f"smoke.{c}" for c in "RGBA"],
                  "fire": [f"fire.{c}" for c in "RGB"], "backdrop": [f"backdrop.{c}" for c in "RGBA"],
                  "shadow": ["shadow.A"], "depth": ["depth.Z"], "motion": ["forward.u", "forward.v"]}

        class Passes(ctypes.Structure):
            _fields_ = [("size", ctypes.c_uint64), ("width", ctypes.c_int32), ("height", ctypes.c_int32),
                        *((name, ctypes.c_void_p) for name in ("depth_in", "rgba", *layers))]

        write = ctypes.CDLL(str(BUILD / "lib/libsmoke.so")).smoke_passes_write_exr
        random = np.random.default_rng(1)
        for width, height in (1, 1), (3, 17), (67, 37):  # Noise is stored raw, since ZIP would make it larger.
            planes = {name: np.exp(random.uniform(-9, 9, (height, width, len(names)))).astype(np.float32)
                      for name, names in layers.items()}
            planes["depth"][0, 0] = np.inf
            passes = Passes(ctypes.sizeof(Passes), width, height, 0, 0, *(p.ctypes.data for p in planes.values()))
            self.assertEqual(write(ctypes.byref(passes), bytes(self.folder / "a.exr"), ctypes.c_double(32), None), 0)
            planes["motion"] *= (1 / 32, -1 / 32)
            planes["depth"][0, 0] = 1e10
            read = self.read_exr("a.exr")
            self.assertEqual(len(read), 19)
            for layer, names in layers.items():
                stored = planes[layer].astype(np.float32 if layer == "depth" else np.float16)
                np.testing.assert_array_equal(np.stack([read[name] for name in names], -1), stored)

    def test_layers_add_up_to_the_picture_and_depth_is_in_metres(self):
        self.smoke("--frames", 6, "--size", "48x64", "-o", "a.exr", "-o", "a.png",
                   *sets("obstacle.size=0.3,0.3,0.2", "obstacle.position=0.5,1.5,0.5", "camera.position=0.5,1,5"))
        read = self.read_exr("a.exr")
        for c in "RGB":
            np.testing.assert_allclose(read[c], read[f"smoke.{c}"] + read[f"fire.{c}"] + read[f"backdrop.{c}"],
                                       rtol=3e-3, atol=1e-5)
        dim = read["smoke.A"] == 0
        srgb = np.where(read["G"] < 0.0031308, 12.92 * read["G"], 1.055 * read["G"] ** (1 / 2.4) - 0.055)
        self.assertLess(abs(255 * srgb - self.picture("a.png")[..., 1])[dim].mean(), 1)
        self.assertAlmostEqual(read["depth.Z"][18, 24], 4.4, delta=0.05)
        self.assertEqual(read["depth.Z"][0, 0], 1e10)
        self.assertGreater(np.average(read["forward.v"], weights=read["smoke.A"]), 0.3)
        self.assertGreater(read["shadow.A"].max(), 0.05)

    def test_fire_is_apart_and_goes_past_white(self):
        self.smoke("--frames", 8, "--size", "32x32", *FIRE, "--set", "render.fire_intensity=3", "-o", "a.exr")
        read = self.read_exr("a.exr")
        self.assertGreater(read["fire.R"].max(), 1.5)
        np.testing.assert_allclose(read["R"], read["smoke.R"] + read["fire.R"] + read["backdrop.R"], rtol=3e-3)

    def behind(self, name, **options):
        arguments = ["--frames", 4, "--size", "40x40", "-o", "a.png", *sets(
            "render.transparent=yes", "render.floor=no", "camera.position=0.5,0.5,3", "camera.target.y=0.5")]
        if "saying" in options:
            return self.refuses("smoke", "run", "up.csv", *SMALL, *arguments, "--set", f"shot.depth={name}", **options)
        self.smoke(*arguments, *(sets(f"shot.depth={name}") if name else []))
        return self.picture("a.png")[..., 3]

    def test_depth_hides_smoke_however_it_was_saved(self):
        wall = np.full((40, 40), 1e4)
        wall[:, :20] = wall[24:] = 1.5
        expected = self.behind(None) * (wall > 2)
        self.assertGreater(expected.max(), 100)
        other, double = np.linspace(0.1, 1, 1600).reshape(40, 40), np.kron(wall, np.ones((2, 2)))
        forms = [([{"Z": wall}], {}),
                 ([{"R": other, "G": other, "B": other, "A": other, "Z": wall}], {"kind": "half"}),
                 ([{"R": wall, "G": wall, "B": wall}], {"kind": "half", "compression": "piz"}),
                 ([{"R": wall, "G": wall, "B": wall, "A": other}], {"kind": "half"}),
                 ([{"V.Depth.Z": wall, "V.Position.Z": other, "V.Denoising Depth.Z": other}], {"compression": "zips"}),
                 ([{"": "rgba", "R": other, "G": other}, {"": "depth", "Y": wall}], {"compression": "rle"}),
                 ([{"Y": double}], {"tile_width": 32, "tile_height": 16, "compression": "none"}),
                 ([{"Z": np.where(wall > 2, 0, wall)[3:]}], {"y": 3, "full_height": 40, "compression": "pxr24"}),
                 ([{"R": other, "G": other, "B": other, "A": other, "Z": wall}], {"compression": "dwaa"}),
                 ([{"V.Combined.R": other, "V.AO.X": other, "V.Depth.Z": wall, "V.Mist.Z": other}],
                  {"kind": "half", "compression": "dwab"}),
                 ([{"A": double, "Z": double}], {"tile_width": 79, "tile_height": 32, "compression": "dwaa"})]
        for number, (parts, settings) in enumerate(forms):
            with self.subTest(number):
                self.write_exr("z.exr", *parts, **settings)
                np.testing.assert_allclose(self.behind("z.exr"), expected, atol=2)

    def test_a_depth_is_found_beside_its_scene_and_from_a_batchs_copy(self):
        self.write("set/a.ini", "[shot]\ndepth = z.exr\nframes = 3\nsize = 8x8\n[render]\ntransparent = yes\n")
        self.write_exr("set/z.exr", {"Z": np.ones((8, 8))})
        self.tool("smoke", "batch", "up.csv", *SMALL, "--scene", "set/a.ini", "--write", "png", "-o", "b")
        self.smoke("--scene", "b/up-0001/scene.ini", "-o", "a.png")
        self.assertEqual([self.picture(name).max() for name in ("a.png", "b/up-0001/smoke_0003.png")], [0, 0])

    def test_a_batch_notices_a_new_depth(self):
        batch = ["smoke", "batch", "up.csv", *SMALL, "--frames", 2, "--size", "8x8", "--write", "png", "-o", "b",
                 *sets("shot.depth=z%d.exr", "render.transparent=yes")]
        for name in "z1.exr", "z2.exr":
            self.write_exr(name, {"Z": np.ones((8, 8))})
        self.tool(*batch)
        self.tool(*batch)
        self.write_exr("z2.exr", {"Z": np.linspace(50, 60, 64).reshape(8, 8)})
        self.refuses(*batch, saying="--force")
        self.tool(*batch, "--force")
        self.assertGreater(self.picture("b/up-0001/smoke_0002.png").max(), 0)

    def test_what_is_no_depth_is_refused(self):
        flat = np.ones((40, 40))
        self.write_exr("plate.exr", {"R": flat, "G": flat / 2, "B": flat})
        self.behind("plate.exr", saying="has no depth")
        self.write_exr("two.exr", {"near.Depth.Z": flat, "far.Depth.Z": flat})
        self.behind("two.exr", saying="could be the depth")
        self.write_exr("z1.exr", {"Z": flat[:20]})
        self.behind("z1.exr", saying="40x20")
        self.behind("z%d.exr", saying="z2.exr")
        self.write_exr("lossy.exr", {"R": flat, "G": flat, "B": flat}, kind="half", compression="dwaa")
        self.behind("lossy.exr", saying="blurs the depth")
        self.write("cut.exr", self.bytes_of("two.exr")[:60])
        self.behind("cut.exr", saying="not a whole EXR")

    def test_plates_characters_and_programs_are_spared(self):
        self.write_exr("p2.exr", {"Z": np.ones((8, 8))})
        self.write("hero.glb", b"glTF...")
        self.write("mine.py", "print(1)\n")
        self.write("a.flipbook.json", "{}")
        run = ["smoke", "run", "up.csv", *SMALL, "--frames", 2, "--size", "8x8", *sets("shot.flipbook=2x1")]
        self.refuses(*run, "-o", "p2.exr", "--set", "shot.depth=p2.exr", "--force", saying="p2.exr", status=2)
        for name in "p%d.exr", "hero.glb", "mine.py", "a.flipbook.png":
            self.refuses(*run, "-o", name, saying="--force")
            self.tool(*run, "-o", name, "--force")
            self.tool(*run, "-o", name)

    def test_resuming_replaying_and_batches_give_the_same_files(self):
        self.write("turn.csv", "time,yaw\n0,0\n1,90\n")
        keys = ["--size", "24x24", *sets("camera.keyframes=turn.csv", "shot.flipbook=3x2"), *FIRE]
        names = ["smoke_%04d.exr", "camera.glb", "smoke.py", "smoke.flipbook.png"]

        def outputs(folder):
            (self.folder / folder).mkdir(exist_ok=True)
            return [word for name in names for word in ("-o", f"{folder}/{name}")]

        self.smoke("--frames", 6, *keys, *outputs("whole"), "-o", "f%d.npz")
        self.smoke("--frames", 3, *keys, *outputs("resumed"), "--resume", "--checkpoint", "kept")
        self.assertIn("resuming at frame 4",
                      self.smoke("--frames", 6, *keys, *outputs("resumed"), "--resume", "--checkpoint", "kept").stderr)
        self.tool("smoke", "replay", "f%d.npz", *keys, *outputs("replayed"))
        batch = ["smoke", "batch", "up.csv", *SMALL, "--frames", 6, *keys, "-o", "b",
                 "--write", "exr,camera,blender,flipbook"]
        self.tool(*batch)
        (self.folder / "b/up-0001/smoke.flipbook_motion.png").unlink()
        self.tool(*batch)
        made = sorted(path.name for path in (self.folder / "whole").glob("[a-z]*"))
        self.assertEqual(len(made), 17)
        for folder in "resumed", "replayed", "b/up-0001":
            for name in made:
                self.assertTrue(self.bytes_of(f"{folder}/{name}") == self.bytes_of(f"whole/{name}"), (folder, name))


class Fire(ShotTest):
    def alpha(self, *arguments):
        self.smoke("--frames", 30, "--size", "48x48", "-o", "a.png", *arguments,
                   *sets("render.transparent=yes", "render.floor=no", "source.a.position=0.3,0.3,0.5"))
        return self.picture("a.png")[..., 3]

    def test_a_preview_has_the_smoke_of_the_final_shot(self):
        self.write("up.csv", "time,gesture\n")
        preview = self.alpha(*sets("source.a.fuel=6"))
        self.assertGreater(preview.max(), 50)
        np.testing.assert_array_equal(preview, self.alpha(*sets("source.a.fuel=6"), "-o", "shot.py"))

    def test_a_campfires_haze_clears_and_an_explosions_cloud_stays(self):
        def share_kept(*keys):
            masses = []
            for clearing in [], ["smoke.clearing=0"]:
                self.smoke("--frames", 48, "-o", "a.npz", *sets(*keys, *clearing, "source.a.radius=0.14"))
                masses.append(np.load(self.folder / "a.npz")["density"].sum())
            return masses[0] / masses[1]

        self.write("up.csv", "time,gesture\n")
        self.assertLess(share_kept("source.a.fuel=6"), 0.75)
        self.assertGreater(share_kept("source.a.fuel=80", "source.a.duration=0.05", "smoke.soot=2"), 0.85)

    def test_a_fire_takes_nothing_from_thin_smoke_beside_it(self):
        self.write("up.csv", "time,gesture\n")
        thin = sets("source.a.rate=0.02", "source.a.heat=0.5", "smoke.heat_buoyancy=0", "render.extinction=200")
        candle = sets("source.b.fuel=0.001", "source.b.radius=0.05", "source.b.position=0.9,1.8,0.5",
                      "smoke.flame_turbulence=0")
        alone = self.alpha(*thin).sum()
        self.assertGreater(alone, 200)
        self.assertAlmostEqual(self.alpha(*thin, *candle).sum() / alone, 1, delta=0.03)


class Flipbook(ShotTest):
    def test_motion_carries_each_cell_onto_the_next(self):
        self.write("up.csv", "time,gesture\n")
        keys = ["--frames", 12, "--size", "48x64", "--upsample", 1, *sets(
            "shot.flipbook=3x2", "source.position=0.25,0.5,0.5", "source.duration=0.04", "source.rate=60",
            "domain.boundary=open", "smoke.wind=0.8,1.5,0", "smoke.wind_drag=200", "render.edge_fade=0")]
        self.smoke(*keys, "-o", "a.flipbook.png")
        self.smoke(*keys, "-o", "b.flipbook.png", "--set", "shot.flipbook_green=down")
        facts = json.loads(self.bytes_of("a.flipbook.json"))
        self.assertEqual([facts[key] for key in ("columns", "rows", "frames", "fps")], [3, 2, 6, 12])
        colors, motion, flipped = (self.picture(name).reshape(2, 64, 3, 48, 4).swapaxes(1, 2).reshape(6, 64, 48, 4)
                                   for name in ("a.flipbook.png", "a.flipbook_motion.png", "b.flipbook_motion.png"))
        self.assertEqual((colors[:, [0, -1]].max(), colors[:, :, [0, -1]].max(), motion[0, 0, 0, 0]), (0, 0, 128))
        self.assertLessEqual(abs(motion[..., 1] + flipped[..., 1] - 255).max(), 1)
        places = np.moveaxis(np.mgrid[:64, :48][::-1], 0, -1)
        centres = [mean_of(places, cell[..., 3]) for cell in colors]
        for cell in range(5):
            way = (motion[cell, ..., :2] / 255 * 2 - 1) * facts["motion_scale"] * (48, -64)
            mean = mean_of(way, colors[cell, ..., 3])
            self.assertGreater(abs(mean).min(), 1.5)
            np.testing.assert_allclose(mean, centres[cell + 1] - centres[cell], atol=0.4)

    def test_it_says_when_cells_stay_empty(self):
        self.assertIn("--frames 64 fills", self.smoke("--frames", 2, "--size", "8x8", "-o", "a.flipbook.png").stderr)


class Volumes(ShotTest):
    def grids(self, name):
        return {grid.name: grid for grid in library("pyopenvdb", "python3-openvdb").readAll(str(self.folder / name))[0]}

    def dense(self, grid, like, z_up=False):
        """As NPZ has it."""
        depth, height, width, *parts = like.shape
        values = np.zeros((width, depth, height, *parts) if z_up else (width, height, depth, *parts), np.float32)
        grid.copyToArray(values, ijk=(0, -depth, 0) if z_up else (0, 0, 0))
        return np.moveaxis(values, 0, 2)[::-1] if z_up else np.swapaxes(values, 0, 2)

    def test_flame_colour_and_kelvin_are_what_npz_has(self):
        for upsample, up in (1, "y"), (1, "z"), (4, "z"):
            self.smoke("--frames", 6, "--upsample", upsample, "--up", up, *FIRE, *sets("vdb.half=no", "vdb.fade=none"),
                       "-o", "a.vdb", "-o", "a.npz")
            frame, grids = np.load(self.folder / "a.npz"), self.grids("a.vdb")
            self.assertEqual(set(grids), {"density", "temperature", "flame", "color", "velocity"})
            density, flame, color, heat = (frame[name] for name in ("density", "flame", "color", "temperature"))
            self.assertEqual((flame.shape, color.shape), (density.shape, (*density.shape, 3)))
            self.assertEqual(density.shape[0], 12 * upsample)
            self.assertTrue(0.1 < flame.max() <= 1, flame.max())
            self.assertTrue(color.min() >= 0 and color.max() <= 1, color.max())
            smoky = density > 1e-4
            for name, values, where in (("flame", flame * (flame > 1e-4), ...), ("color", color, smoky),
                                        ("temperature", (heat + np.float32(0.293)) * (abs(heat) > 1e-4), ...)):
                np.testing.assert_array_equal(self.dense(grids[name], values, up == "z")[where], values[where], name)
            for wanted in (1, 0.216, 0), (0, 0, 1):
                self.assertLess(abs(color[density > 0.02] - wanted).max(-1).min(), 0.15)

    def test_plain_smoke_has_neither_and_houdini_has_its_names(self):
        self.smoke("--frames", 2, "-o", "a.vdb", "-o", "a.npz")
        self.assertEqual(set(self.grids("a.vdb")), {"density", "temperature", "velocity"})
        self.assertEqual(set(np.load(self.folder / "a.npz")), {"density", "u", "v", "w", "dx", "origin", "time"})
        self.smoke("--frames", 2, *FIRE, "--set", "vdb.names=houdini", "-o", "a.vdb")
        self.assertEqual(set(self.grids("a.vdb")), {"density", "temperature", "flame", "Cd", "vel"})

    def test_replay_takes_a_colour_that_numpy_wrote(self):
        for extra in [], FIRE:
            self.smoke("--frames", 2, *extra, "-o", "a.npz")
            frame = dict(np.load(self.folder / "a.npz"))
            color = np.random.default_rng(1).uniform(0, 1, (12, 24, 12, 3))
            np.savez(self.folder / "b1.npz", **{**frame, "color": np.asfortranarray(color) if extra else color})
            self.tool("smoke", "replay", "b%d.npz", "-o", "c.npz")
            smoky = frame["density"] > 1e-4
            np.testing.assert_allclose(np.load(self.folder / "c.npz")["color"][smoky], color[smoky], atol=1e-5)
        np.savez(self.folder / "b1.npz", **{**frame, "color": color * 255})
        self.refuses("smoke", "replay", "b%d.npz", "-o", "d.npz", saying="from 0 to 1")

    def test_volumes_for_rendering_end_in_no_flat_cut(self):
        fog = sets("source.size=2,4,2", "source.rate=24", "source.softness=0", "source.noise=0",
                   "vdb.half=no", "vdb.threshold=0")
        self.smoke("--frames", 1, "--upsample", 2, *fog, "-o", "a.vdb", "-o", "a.npz")
        whole = np.load(self.folder / "a.npz")["density"]
        share = self.dense(self.grids("a.vdb")["density"], whole) / whole
        self.assertGreater(whole[:, -1].min(), 0.3)
        self.assertLess(share[:, -1].max(), 0.01)
        self.assertAlmostEqual(share[:, :33].min(), 1, 5)
        self.smoke("--frames", 1, "--upsample", 2, *fog, "-o", "a.py", "-o", "a.npz")
        whole = np.load(self.folder / "a.npz")["density"]
        share = self.dense(self.grids("a_0001.vdb")["density"], whole) / whole
        self.assertEqual((share[0].max() < 0.02, share[12, 12, 12]), (True, 1))


CAMERAS = {
    "orbit": ["shot.size=120x120", "camera.yaw=-50", "camera.pitch=30", "camera.zoom=1.5"],
    "placed": ["shot.size=160x90", "camera.position=1.6,0.3,2", "camera.target=0.4,0.7,0.5", "camera.focal_length=28"],
    "rolled": ["shot.size=90x160", "camera.position=-1,1.5,2", "camera.roll=35", "camera.field_of_view=50"],
    "keyed": ["shot.size=160x90", "camera.keyframes=keys.csv", "camera.smooth=yes"],
    "parallel": ["shot.size=90x160", "camera.orthographic=yes", "camera.zoom=1.4", "camera.pitch=40"],
    "shifted": ["shot.size=160x90", "camera.zoom=2", "camera.shift_x=0.3", "camera.shift_y=-0.2"]}
KEYS = "time,x,y,z,target_y,roll,focal_length\n0,3,1,3,1,0,20\n0.3,0.5,0.5,3,0.5,-20,30\n1,-2,2,2,0.8,10,60\n"
SILHOUETTE = sets("render.transparent=yes", "render.floor=no", "render.smoke_color=0,0,0", "render.opacity=40")


class Cameras(ShotTest):
    def test_a_camera_is_the_same_after_gltf(self):
        self.write("keys.csv", KEYS)
        for name, suffix in zip(CAMERAS, ("glb", "gltf") * 3, strict=True):
            with self.subTest(name):
                keys = [key for key in CAMERAS[name] if "shift" not in key]
                common = ["--frames", 5, "--upsample", 1, "--set", "shot.start_time=0.25", "--set", "source.rate=30"]
                self.smoke(*common, *sets(*keys), "-o", "a.png", "-o", f"c.{suffix}")
                done = self.smoke(*common, *sets(keys[0], f"camera.keyframes=c.{suffix}"), "-o", "b.png")
                self.assertEqual(done.stderr, "")
                self.assertLess(abs(self.picture("a.png") - self.picture("b.png")).mean(), 0.02)
        self.smoke("--frames", 5, *sets(*CAMERAS["keyed"][:2]), "-o", "c.glb")
        report = subprocess.check_output([needs_program("assimp"), "info", self.folder / "c.glb", "-r"], text=True)
        self.assertRegex(report, r"Animations: +1\n[\s\S]*Cameras: +1\n")

    def test_it_says_when_the_camera_looks_away(self):
        self.write("pan.csv", "time,ry\n0,90\n0.1,-90\n")
        self.write("away.csv", "time,ry\n0,90\n0.1,80\n")
        for keys, misses in [("rotation=0,180,0", True), ("rotation=60,0,0", True), ("rotation=0,10,0", False),
                             ("keyframes=pan.csv", False), ("keyframes=away.csv", True), ("shift_x=2", True),
                             ("orthographic=yes shift_y=-2", True), ("orthographic=yes", False),
                             ("position=0.5,1,0.5 target=9,9,9", False)]:
            camera = sets(*(f"camera.{key}" for key in ["position=0.5,1,4", *keys.split()]))
            said = self.smoke("--frames", 3, "--size", "8x8", *camera, "-o", "a.png").stderr
            self.assertEqual("never sees the domain" in said, misses, keys)

    def test_live_play_follows_the_keys_too(self):
        self.write("keys.csv", "time,x,y,z\n0,9,1,0\n0.1,0.5,3,2\n")
        self.tool("mocap", "synth", "up", "-o", "take.csv")
        play = ["airbend", "play", "take.csv", *SMALL, "--frames", 4, "--size", "32x32"]
        self.tool(*play, "--set", "camera.keyframes=keys.csv", "-o", "a.png")
        self.assertNotIn("nothing", self.tool(*play, "--set", "camera.position=0.5,3,2", "-o", "b.png").stderr)
        self.assertEqual(self.bytes_of("a.png"), self.bytes_of("b.png"))

    def test_the_scripts_data_is_only_data(self):
        name = 'a"); import os #\\ \u00e9'
        (self.folder / name).mkdir()
        self.write("scene.ini", "[obstacle it's \\ \u00e9]\nduration = 0.05\n")
        self.smoke("--frames", 3, "--scene", "scene.ini", "-o", f"{name}/{name}%d.vdb", "-o", "shot.py")
        shot = ast.literal_eval(ast.parse(self.bytes_of("shot.py")).body[-1].value.args[0])
        self.assertEqual(shot["volumes"]["folder"] + shot["volumes"]["name"], f"{name}/{name}%d.vdb".encode())
        solid, = shot["solids"]
        self.assertEqual((solid["name"].decode(), solid["parts"][0][0][:3], solid["parts"][0][1]),
                         ("it's \\ \u00e9", (0.5, 1, 0.5), None))


def grown(mask, pixels):
    padded, (height, width) = np.pad(mask, pixels), mask.shape
    return np.any([padded[y:y + height, x:x + width] for y in range(2 * pixels + 1) for x in range(2 * pixels + 1)
                   if np.hypot(x - pixels, y - pixels) <= pixels], 0)


@unittest.skipUnless(os.environ.get("AIRBEND_TEST_BLENDER"), "set AIRBEND_TEST_BLENDER=1")
class Blender(ExrTest):
    def blender(self, script, *arguments):
        command = [needs_program("blender"), "-b", "--factory-startup", "--python-exit-code", "1", "--python"]
        return subprocess.check_output([*command, ROOT / "tests/cli" / script, "--", *arguments], cwd=self.folder,
                                       text=True, errors="replace")

    def check_outlines(self, ours, theirs):
        """Whatever is solid in one picture is within 2 pixels of something nearly as solid in the other."""
        self.assertGreater((ours > 0.5).sum(), 100)
        for a, b in (ours, theirs), (theirs, ours):
            self.assertEqual(((a > 0.55) & ~grown(b > 0.45, 2)).sum(), 0)
        places = np.moveaxis(np.indices(ours.shape), 0, -1)
        return np.linalg.norm(mean_of(places, ours) - mean_of(places, theirs))

    def test_blender_draws_the_smoke_where_we_do(self):
        self.write("keys.csv", KEYS)
        self.write("up.csv", "time,gesture\n0,up\n0.1,left\n")
        names = ["smoke_%04d.vdb", "it's \"#\" \u00e9 %d.vdb", "%03d_v2.vdb", "7%d.vdb", "s %d.vdb", "last.vdb"]
        for number, (name, keys) in enumerate(CAMERAS.items()):
            (self.folder / f"here/{name}/v").mkdir(parents=True)
            self.smoke("--grid", "20x40x20", "--frames", 10, "--upsample", 2, "--up", "yz"[number % 2], "--start-frame",
                       (1, 1001, 95)[number % 3], *SILHOUETTE, *sets(*keys), "-o", f"here/{name}/v/{names[number]}",
                       "-o", f"here/{name}/shot.py", "-o", f"{name}.png")
        self.tool("mocap", "synth", "kick", "-o", "take.csv")
        self.tool("airbend", "shot", "take.csv", "--frames", 10, "--size", "160x120", "--upsample", 2, *SILHOUETTE,
                  *sets("shot.start_time=1.2", "domain.cell_size=0.1"), "-o", "here/take.py", "-o", "take.png")
        (self.folder / "here").rename(self.folder / "there")
        self.blender("blender_shots.py", "10", *(f"there/{name}/shot.py" for name in CAMERAS), "there/take.py")
        for number, name in enumerate([*CAMERAS, "take"]):
            with self.subTest(name):
                pictures = (self.picture(file)[..., 3] / 255 for file in (f"{name}.png", f"{number}.png"))
                apart = self.check_outlines(*pictures)
                print(f"{name}: the centres are {apart:.2f} pixels apart")
                self.assertTrue(apart < 0.5 or name == "take")  # whose body is not smoke

    def test_thin_and_thick_smoke_are_about_as_bright_as_ours(self):
        self.write("up.csv", "time,gesture\n")
        rates = [0.3, 4, 40]
        for number, rate in enumerate(rates):
            self.smoke("--frames", 10, "--size", "64x64", "-o", f"s{number}_.py", "-o", f"ours{number}.png", *sets(
                f"source.a.rate={rate}", "source.a.radius=0.3", "source.a.position=0.5,1,0.5", "render.floor=no",
                "render.background_color=black"))
        self.blender("blender_shots.py", "10", *(f"s{number}_.py" for number in range(len(rates))))
        for number, rate in enumerate(rates):
            ours, theirs = ((self.picture(f"{name}{number}.png")[..., :3] ** 2.2).sum() for name in ("ours", ""))
            print(f"rate {rate}: Cycles gives {theirs / ours:.2f} of our light")
            self.assertAlmostEqual(theirs / ours, 1, delta=0.35)

    def test_blenders_camera_and_depth_meet_our_ball(self):
        self.smoke("--frames", 1, "--size", "8x8", "-o", "ours.exr")
        layers = self.blender("blender_camera.py").split("LAYERS ")[1].splitlines()[0].split()
        self.assertLessEqual({"Combined", "smoke", "fire", "backdrop", "shadow", "depth"}, set(layers))
        ball = ["--frames", 4, "--size", "160x90", *SILHOUETTE,
                *sets("actions.smoke=0", "obstacle.position=0.6,0.8,0.6")]
        self.refuses("smoke", "run", "up.csv", "--set", "camera.keyframes=crane.glb", saying="camera.name")
        for file in "crane.glb", "crane.gltf":
            keys = [*ball, *sets(f"camera.keyframes={file}", "camera.name=Camera")]
            self.smoke(*keys, "--set", "obstacle.radius=0.25", "-o", "a%d.exr")
            for frame in 1, 4:
                ours, theirs = self.read_exr(f"a{frame}.exr"), self.read_exr(f"z000{frame}.exr")["ViewLayer.Depth.Z"]
                self.assertLess(self.check_outlines(ours["A"], theirs < 100), 0.5)
                self.assertLess(np.median(abs(ours["depth.Z"] - theirs)[theirs < 100]), 0.02)
        self.smoke(*keys, *sets("obstacle.radius=0.2", "shot.depth=z%04d.exr"), "-o", "inside.png")
        self.assertEqual(self.picture("inside.png")[..., 3].max(), 0)


if __name__ == "__main__":
    unittest.main()
