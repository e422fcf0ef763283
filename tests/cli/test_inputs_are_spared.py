"""Aims every output of every command at each file that the command reads, with --force."""

import itertools
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, ToolTest, program

sys.path.append(str(ROOT / "tests" / "fuzz"))
import seeds

SET_UP = """
mocap synth up left ball --people 3 -o people
mocap synth up left ball --imu --people 2 -o imus
mocap synth up rest up rest left rest left rest --seed 9 -o take.csv
mocap synth left up ball --imu -o imu.csv
mocap synth walk --steps 5 -o walk.bvh
mocap synth jump --takes 3 -o jumps
gesture train people -o body.model
gesture train imus -o imu.model
gesture index jumps -o jumps.index
airbend blend jumps --param travel --samples 20 --save jumps.space
smoke run up.csv --scene room.ini --frames 2 -o frame%d.npz
smoke batch up.csv --scene room.ini --frames 6 --size 16x16 --samples 1 -o worlds
modal build wedge.obj --material steel --modes 2 --accuracy 0.5 --no-sound -o struck.modal
"""
PEOPLE = "people/manifest.csv people/synthetic_02.csv"
JUMPS = "jumps/jump_01.bvh jumps/jump_03.bvh"
SCENE = "room.ini wedge.obj wedge.csv"
SMALL = "--scene room.ini --size 16x16"

# A command, the files that it reads, and the files that it writes.
COMMANDS = [
    ("mocap convert arm.amc o.bvh", "arm.amc arm.asf", "o.bvh"),
    ("mocap convert phone o.csv", "phone/Gyroscope.csv", "o.csv"),
    ("mocap convert take.csv o.bvh --retarget walk.bvh", "take.csv walk.bvh", "o.bvh"),
    ("mocap convert - o.csv <take.csv", "take.csv", "o.csv"),
    ("mocap render arm.amc --size 32x32 -o o.gif", "arm.amc arm.asf", "o.gif"),
    ("mocap render arm.amc --size 32x32 -o o%d.png", "arm.amc arm.asf", "o1.png"),
    ("mocap attitude phone -o o.csv", "phone/Accelerometer.csv", "o.csv"),
    ("mocap record --listen - -o o.csv <take.csv", "take.csv", "o.csv"),
    ("gesture train people -o o.model", PEOPLE, "o.model"),
    # Like rename, it may change its model in place.
    ("gesture add body.model people -o o.model", PEOPLE, "o.model"),
    ("gesture classify body.model people -o o.csv", f"body.model {PEOPLE}", "o.csv"),
    ("gesture cluster people -k 3 -o o.csv", PEOPLE, "o.csv"),
    ("gesture eval people --test list.csv --html o.html --scores o.csv",
     f"{PEOPLE} list.csv take.csv", "o.html o.csv"),
    ("gesture info body.model -o o.png", "body.model", "o.png"),
    ("gesture spot body.model take.csv -o o.csv", "body.model take.csv", "o.csv"),
    ("gesture segment take.csv -o o.csv", "take.csv", "o.csv"),
    ("gesture distances people -o o.csv", PEOPLE, "o.csv"),
    (f"gesture align {JUMPS} -o o.png --path o.csv", JUMPS, "o.png o.csv"),
    ("gesture index jumps -o o.index --plot o.png", JUMPS, "o.index o.png"),
    ("gesture index --add -o jumps.index --plot o.png", f"jumps.index {JUMPS}", "o.png"),
    ("gesture search jumps.index jumps/jump_01.bvh --clips o --sheet o.png --alignments o.csv",
     f"jumps.index {JUMPS}", "o/001_jump_01.bvh o.png o.csv"),
    (f"smoke run up.csv {SMALL} --frames 2 -o o.gif -o o%d.npz --stats o.csv --checkpoint o.state",
     f"up.csv {SCENE}", "o.gif o1.npz o.csv o.state"),
    (f"smoke replay frame%d.npz {SMALL} -o o.png -o o%d.vdb --stats o.csv",
     f"frame1.npz {SCENE}", "o.png o1.vdb o.csv"),
    ("smoke scene room.ini -o o.ini", SCENE, "o.ini"),
    (f"smoke batch up.csv {SMALL} --frames 2 -o o", f"up.csv {SCENE}", "o/runs.csv o/index.html"),
    ("smoke browse worlds -o o.csv", "worlds/up-0001/summary.bin", "o.csv"),
    ("smoke refine worlds/up-0001 --at 0.1 --samples 1 -o o",
     "worlds/up-0001/scene.ini worlds/up-0001/timeline.csv", "o/runs.csv o/index.html"),
    (f"airbend shot body.model take.csv {SMALL} --frames 2 -o o.gif -o o%d.npz --events o.csv --stats o2.csv",
     f"body.model take.csv {SCENE}", "o.gif o1.npz o.csv o2.csv"),
    (f"airbend shot arm.amc --timeline up.csv {SMALL} --frames 2 -o o.png --events o.csv",
     "arm.amc arm.asf up.csv", "o.png o.csv"),
    ("airbend shot --set prop.model=struck.modal --grid 8x8x8 --frames 2 -o o.wav", "struck.modal", "o.wav"),
    (f"airbend batch body.model jumps {SMALL} --frames 2 -o o", f"body.model {JUMPS} room.ini",
     "o/runs.csv o/index.html"),
    (f"airbend play body.model take.csv {SMALL} -o o.png --events o.csv --stats o2.csv",
     f"body.model take.csv {SCENE}", "o.png o.csv o2.csv"),
    ("airbend teach up left --repeats 2 --from take.csv -o o", "take.csv",
     "o/manifest.csv o/gestures.model"),
    ("airbend avatar jumps take.csv --retarget walk.bvh -o o.bvh --track o.csv --matches o2.csv",
     f"{JUMPS} take.csv walk.bvh", "o.bvh o.csv o2.csv"),
    ("airbend author imu.model menu.ini imu.csv -o o.bvh", "imu.model menu.ini imu.csv walk.bvh",
     "o.bvh"),
    ("airbend blend jumps --param travel --samples 20 --target 0.8 -o o.bvh --plot o.png "
     "--save o.space", JUMPS, "o.bvh o.png o.space"),
    ("airbend blend --load jumps.space --target 0.8 -o o.bvh", "jumps.space", "o.bvh"),
    ("modal build wedge.obj --material steel --modes 1 --accuracy 0.5 --no-sound -o o.modal", "wedge.obj", "o.modal"),
    ("modal info struck.modal -o o.png", "struck.modal", "o.png"),
    ("modal bend struck.modal -o o.glb", "struck.modal", "o.glb"),
    ("modal strike struck.modal --at 0,0,0 --seconds 0.1 -o o.wav", "struck.modal", "o.wav"),
    ("airbend follow walk.bvh --path line.csv -o o.bvh --plot o.png", "walk.bvh line.csv", "o.bvh o.png"),
]
# The first reads no file, and the second's job is to change its one input.
EXEMPT = {"mocap synth", "gesture rename"}


def run(command, folder):
    command, _, redirected = command.partition(" <")
    name, *arguments = command.split()
    with open(folder / redirected if redirected else "/dev/null") as stdin:
        return subprocess.run([program(name), *arguments], cwd=folder, stdin=stdin, timeout=120,
                              capture_output=True, text=True, errors="replace", check=False)


def forced(command):
    return re.sub(r"^\w+ \w+", r"\g<0> --force", command)


class InputsAreSpared(ToolTest):
    @classmethod
    def setUpClass(cls):
        cls.kit = Path(tempfile.mkdtemp(prefix="airbend-"))
        cls.addClassCleanup(shutil.rmtree, cls.kit)
        for name in SCENE.split():
            shutil.copy(ROOT / "tests/stored/v1" / name, cls.kit)
        (cls.kit / "phone").mkdir()
        for sensor, z in ("Accelerometer", 9.81), ("Gyroscope", 0):
            (cls.kit / f"phone/{sensor}.csv").write_text(
                "time,x,y,z\n" + "".join(f"{i / 50},0,0,{z}\n" for i in range(100)))
        (cls.kit / "arm.asf").write_bytes(seeds.ASF)
        (cls.kit / "arm.amc").write_bytes(seeds.AMC)
        (cls.kit / "line.csv").write_text("x,z\n0,0\n0,1\n")
        (cls.kit / "up.csv").write_text("time,gesture\n0.15,up\n")
        (cls.kit / "list.csv").write_text("file,label,start,end\ntake.csv,up,0.5,2\n")
        (cls.kit / "menu.ini").write_text(
            "[start]\nleft = group legs\n[order]\nup = play walk.bvh\n[end]\nball = finish\n")
        for command in SET_UP.strip().splitlines():
            done = run(command, cls.kit)
            assert done.returncode == 0, f"{command}: {done.stderr}"

    def clear_outputs(self):
        for path in [*self.kit.glob("o*"), *self.kit.glob(".o*")]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def test_the_commands_work_and_write_what_the_table_says(self):
        for command, _, outputs in COMMANDS:
            with self.subTest(command):
                self.clear_outputs()
                done = run(command, self.kit)
                self.assertEqual(done.returncode, 0, done.stderr)
                for output in outputs.split():
                    self.assertTrue((self.kit / output).is_file(), output)

    def test_no_output_replaces_an_input(self):
        # A link gives the input the output's name, so no check of extensions stands in the way.
        for command, inputs, outputs in COMMANDS:
            for victim, output in itertools.product(inputs.split(), outputs.split()):
                with self.subTest(command, victim=victim, output=output):
                    self.clear_outputs()
                    link, path = self.kit / output, self.kit / victim
                    link.parent.mkdir(exist_ok=True)
                    link.symlink_to(path)
                    before = path.read_bytes()
                    done = run(forced(command), self.kit)
                    if path.read_bytes() != before:
                        path.write_bytes(before)
                        self.fail("it was overwritten")
                    self.assertIn(done.returncode, (1, 2), done.stderr)
                    self.assertRegex(done.stderr, "is an input|is named twice")

    def test_the_table_has_every_command_that_writes(self):
        listed = {" ".join(command.split()[:2]) for command, _, _ in COMMANDS} | EXEMPT
        writers = set()
        for name in ("mocap", "gesture", "smoke", "modal", "airbend"):
            summary = self.tool(name, "--help").stdout.split("Commands:")[1].split("\n\n")[0]
            for command in re.findall(r"^  (\w+)", summary, re.MULTILINE):
                options = self.tool(name, command, "--help").stdout
                if re.search(r"^  (-o,|--force)", options, re.MULTILINE):
                    writers.add(f"{name} {command}")
        self.assertEqual(writers, listed)
