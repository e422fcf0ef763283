"""Every command, with memory running out at each place in turn, and with a disk that fills.

Each run must end in the right output or in a message, with no half-written file. Under ASan that
also means no leak. A seeded few of the places are tried, or all with AIRBEND_ALL_FAULTS=1.
"""

import os
import random
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, ROOT, has_openexr, program

sys.path.append(str(ROOT / "tests" / "fuzz"))
import seeds

FEW_SITES = 8
TINY = "--grid 6x8x6 --size 24x24 --frames 2"
TINE = shlex.quote(str(ROOT / "tests/stored/v2/tine.modal"))
PREPARATION = [
    "mocap synth up left --people 2 --fps 15 -o people", "mocap synth up --seed 5 --fps 15 -o up.csv",
    "mocap synth up left up left --seed 6 --fps 15 -o four.csv",
    "mocap synth jump --takes 2 --fps 15 -o jumps", "mocap convert up.csv up.bvh",
    "mocap convert up.csv up.glb --end 0.1",
    "mocap synth walk --steps 6 --fps 15 -o walk.bvh",
    "mocap synth up --imu -o imu.csv", "gesture train people -o moves.model",
    "gesture index jumps -o jumps.index", "smoke run moves.csv --scene room.ini --frames 2 -o coarse%d.npz",
    f"smoke run up_.csv {TINY} --set camera.keyframes=turn.csv -o turn.glb" + " -o z.exr" * has_openexr(),
]
COMMANDS = {
    "info": "mocap info up.bvh --json",
    "amc": "mocap convert arm.amc out/a.glb",
    "c3d": "mocap convert toe.c3d out/a.csv.gz",
    "trc": "mocap convert toe.trc out/a.bvh",
    "json": "mocap convert pose.json out/a.csv",
    **{f"read_{Path(name).stem}": f"mocap convert {shlex.quote(str(seeds.SAMPLES / name))} out/a.csv" for name in (
        "wave_with_holds.fbx", "two_takes.gltf", "vicon_model_outputs.c3d", "openpose_frames", "leap_frames.ldj",
        "edge_impulse.json", "freemocap_body.npy", "ntu_two_bodies.skeleton", "xsens_short.mvnx")},
    "rows": "mocap convert rows.csv out/a.csv",
    "export": "mocap convert phone out/a.csv",
    "edit": "mocap convert up.csv out/a.bvh --fill-gaps 1 --smooth 0.03 --start 0.2 --resample 10 --mirror "
            "--retarget up.bvh --unit cm --names mixamo",
    "character": "mocap convert walk.bvh out/a.gltf --retarget up.glb --end 0.3",
    "render": "mocap render up.bvh --size 24x24 --resample 2 -o out/a.gif",
    "attitude": "mocap attitude imu.csv -o out/a.csv",
    "send": "mocap send up.csv - --speed 1e6",
    "record": "mocap record --listen - -o out/a.csv",
    "synth": "mocap synth up -o out/a.csv",
    "train": "gesture train people --mirror -o out/a.model",
    "train_dtw": "gesture train people --method dtw --templates dba --recurrence skip --no-spotting -o out/a.model",
    "train_svm": "gesture train people --method svm --training-set big --no-spotting -o out/a.model",
    "train_clusters": "gesture train people --clusters 2 --method norm --no-spotting -o out/a.model",
    "add": "gesture add moves.model up.bvh --label rise -o out/a.model",
    "classify": "gesture classify moves.model up.bvh --reject",
    "cluster": "gesture cluster people -k 2",
    "eval": "gesture eval people --html out/a.html",
    "eval_spot": "gesture eval people --spot --clips-only",
    "templates": "gesture info moves.model --templates out/a.png",
    "rename": "gesture rename moves.model up=rise -o out/a.model",
    "spot": "gesture spot moves.model up.csv --follow up=right_hand",
    "segment": "gesture segment four.csv -o out/a.csv",
    "distances": "gesture distances people --metric kovar -o out/a.npy",
    "align": "gesture align up.csv four.csv -o out/a.png",
    "match": "gesture match up.csv jumps --stream",
    "index": "gesture index jumps up.csv -o out/a.index --plot out/a.png",
    "search": "gesture search jumps.index up.csv --threshold 1",
    "sheet": "gesture search jumps.index jumps/jump_01.bvh --sheet out/a.png --clips out --alignments out/a.csv",
    "run": "smoke run moves.csv --scene room.ini --size 24x24 --frames 2 -o out/a.gif -o out/%d.vdb "
           "-o out/%d.npz -o out/%d.png --stats out/a.log",
    "coarse": f"smoke run up_.csv {TINY} --projection coarse --set smoke.advection=smooth --checkpoint out/state",
    "replay": "smoke replay coarse%d.npz --upsample 2 --size 24x24 -o out/a.gif",
    "export_shot": f"smoke run up_.csv {TINY} --set camera.keyframes=turn.glb --set source.fuel=9 "
                   "--set source.color=1,0,0 --set obstacle.mesh=wedge.obj --set shot.flipbook=2x1 -o out/a.py "
                   "-o out/a.npz -o out/a.glb -o out/a.flipbook.png",
    **({"exr": f"smoke run up_.csv {TINY} --set shot.depth=z.exr -o out/%d.exr"} if has_openexr() else {}),
    "scene": "smoke scene room.ini",
    "batch": f"smoke batch up_.csv {TINY} --samples 2 -o out",
    "browse": "smoke browse batch --reach :,:,: -o out/a.html",
    "refine": "smoke refine batch/rise-0001 --at 0.05 --samples 1 --vary smoke.buoyancy=1:2 -o out",
    "play": f"airbend play moves.model up.csv {TINY} -o out/a.gif --events out/a.csv",
    "shot": f"airbend shot moves.model up.csv {TINY} -o out/a.gif --events out/a.csv",
    "props": f"airbend shot --set prop.model={TINE} {TINY} -o out/a.gif -o out/a.wav",
    "teach": "airbend teach up left --from four.csv --repeats 2 -o out",
    "avatar": "airbend avatar jumps up.csv -o out/a.bvh --matches out/a.csv",
    "author": "airbend author moves.model walk.ini four.csv -o out/a.bvh",
    "blend": "airbend blend jumps --param travel --target 1 --samples 8 -o out/a.bvh --plot out/a.png --save out/a.space",
    "load": "airbend blend --load jumps.space --target 0.8 -o out/a.bvh",
    "join": "airbend blend jumps --join -o out/a.bvh",
    "modal_build": "modal build open.obj --material wood --modes 1 --basis 2 --accuracy 0.5 --no-sound -o out/a.modal",
    "modal_info": f"modal info {TINE} --json -o out/a.png",
    "modal_bend": f"modal bend {TINE} --gravity --seconds 0.02 -o out/a.glb",
    "loop": "mocap convert walk.bvh out/a.bvh --loop --in-place --heading 90",
    "part": "gesture search jumps.index jumps/jump_01.bvh --joints legs --mirror --clips out --loop",
    "follow": "airbend follow walk.bvh --path line.csv -o out/a.bvh --plot out/a.png",
}
# These keep what they had finished, or note why they failed.
RESUMABLE = {"batch", "record", "refine", "teach"}


class Faults(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(prefix="airbend-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        shutil.copytree(seeds.STORED, cls.folder, dirs_exist_ok=True)
        (cls.folder / "phone").mkdir()
        sensor = b"Time (s),x,y,z\n0,1,2,3\n0.1,1,2,4\n"
        for name, data in {
            "arm.asf": seeds.ASF, "arm.amc": seeds.AMC, "toe.c3d": seeds.c3d(84, "<"), "toe.trc": seeds.TRC,
            "pose.json": seeds.JSON[0], "rows.csv": seeds.TABLES[1].encode("utf-8-sig"),
            "phone/Gyroscope.csv": sensor, "phone/Accelerometer.csv": sensor, "up_.csv": b"time,gesture\n0,up\n",
            "line.csv": b"x,z\n0,0\n0,1\n", "turn.csv": b"time,yaw,fov\n0,0,30\n1,90,60\n",
            "open.obj": b"v 0 0 0\nv 1 0 0\nv 0 .1 0\nv 0 0 .1\nv .3 .3 0\nv .2 .02 .02\nv .4 .02 .02\n"
                        b"f 1 3 2\nf 1 2 4\nf 2 3 4\nf 5 6 7\n",
            "walk.ini": b"[start]\nup=group legs\n[order]\nleft=play jumps/jump_01.bvh\n[end]\nup=size 1.2\nleft=finish",
        }.items():
            (cls.folder / name).write_bytes(data)
        for name, *arguments in map(shlex.split, PREPARATION):
            subprocess.run([program(name), *arguments], cwd=cls.folder, check=True, capture_output=True)

    def attempt(self, command, site=None, disk_bytes=resource.RLIM_INFINITY):
        """Returns the process, with what it wrote as `files`."""
        out = self.folder / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        name, *arguments = shlex.split(command)
        done = subprocess.run(
            [BUILD / "faulty" / name, *arguments, "--threads", "1"], cwd=self.folder, timeout=120,
            input=(self.folder / "up.csv").read_bytes(), capture_output=True,
            env=os.environ | ({} if site is None else {"AIRBEND_FAIL_SITE": str(site)}),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (disk_bytes, disk_bytes)))
        done.stderr = done.stderr.decode(errors="replace")
        done.files = {path: b"" if path.suffix == ".log" else path.read_bytes()
                      for path in out.rglob("*") if path.is_file()}
        return done

    def check(self, name, done, sound, saying):
        self.assertIn(done.returncode, (0, 1), done.stderr)
        if done.returncode == 0:
            self.assertTrue((done.stdout, done.files) == (sound.stdout, sound.files), done.stderr)
            return
        self.assertRegex(done.stderr, saying)
        if name not in RESUMABLE:
            self.assertEqual([path for path, data in done.files.items() if data != sound.files.get(path)], [])

    def try_faults(self, name):
        sound = self.attempt(COMMANDS[name])
        self.assertEqual(sound.returncode, 0, sound.stderr)
        sites = range(max(map(int, re.findall(r"allocation sites: (\d+)", sound.stderr))))
        if not os.environ.get("AIRBEND_ALL_FAULTS"):
            sites = random.Random(name).sample(sites, min(len(sites), FEW_SITES))
        failures = 0
        for site in sites:
            with self.subTest(site=site):
                done = self.attempt(COMMANDS[name], site)
                failures += done.returncode != 0
                self.check(name, done, sound, "memory")
        self.assertGreater(failures, 0)
        for size in sorted({len(data) - 1 for data in sound.files.values() if data})[-2:]:
            with self.subTest(disk_bytes=size):
                done = self.attempt(COMMANDS[name], disk_bytes=size)
                self.assertEqual(done.returncode, 1, done.stderr)
                self.check(name, done, sound, "too large")


for each in COMMANDS:
    setattr(Faults, f"test_{each}", lambda self, name=each: self.try_faults(name))

if __name__ == "__main__":
    unittest.main()
