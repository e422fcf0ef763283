"""Each limit in docs/limits.md, tried just past its value under a cap on memory and time."""

import ctypes
import gzip
import json
import resource
import subprocess
import zipfile

from installed import BUILD
from harness import ToolTest, program

MEMORY_BYTES, CPU_SECONDS = 2 << 30, 40
MIB, GIB = 1 << 20, 1 << 30
ELIMIT = 7
SHOT = "time,gesture\n0,up\n"


def table(columns, rows=2, step=1):
    return ("time (s)," + ",".join(columns) + "\n"
            + "".join(f"{row * step}" + f",{row % 7}.5" * len(columns) + "\n" for row in range(rows)))


def joints(count):
    return [f"p{joint}_{axis}" for joint in range(count) for axis in "xyz"]


def chain(count, frames=1, frame_time=1):
    channels = "{ OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation\n"
    return ("HIERARCHY\nROOT root\n" + channels + "".join(f"JOINT j{i}\n{channels}" for i in range(1, count))
            + "}\n" * count + f"MOTION\nFrames: {frames}\nFrame Time: {frame_time}\n"
            + ("0 0 0 " * count + "\n") * frames)


class LimitTest(ToolTest):
    def past(self, command, saying, **files):
        """Files are named by keyword, with _ for the dot."""

        def cap():
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
            resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

        for name, content in files.items():
            self.write(name.replace("_", "."), content)
        name, *arguments = command.split()
        before = self.files()
        with self.subTest(command[:80]):
            done = subprocess.run([program(name), *arguments], cwd=self.folder, preexec_fn=cap,
                                  stdin=subprocess.DEVNULL, capture_output=True, text=True)
            self.assertIn(done.returncode, (1, 2), done.stderr)
            self.assertIn(saying, done.stderr.splitlines()[-1])
            self.assertEqual(self.files(), before)

    def sparse(self, name, start, size):
        with open(self.folder / name, "wb") as file:
            file.write(start)
            file.truncate(size)


class Motion(LimitTest):
    def test_sizes(self):
        self.past("mocap info a.bvh", "4096 joints", a_bvh=chain(4097))
        self.past("mocap info a.csv", "4096 joints", a_csv=table(joints(4097)))
        self.past("mocap info a.csv", "65536", a_csv=table([f"c{i}" for i in range(65536)]))
        self.past("mocap convert a.bvh b.csv --resample 1000", "100000000", a_bvh=chain(1, 2, 100000))
        self.past("mocap convert a.bvh b.csv --resample 1000", "frames", a_bvh=chain(4096, 2, 131.1))
        self.past("mocap convert a.csv b.bvh", "a million frames",
                  a_csv=table(joints(1), 4) + "1000010,1,2,3\n")
        self.past("mocap info a.csv", "16 MiB", a_csv="x" * (16 * MIB + 1) + "\n")
        self.past("mocap info a.csv", "header", a_csv="A title\n" * 65 + table(joints(1)))
        self.past("mocap info a.csv", "65536 names",
                  a_csv="time,track,a\n" + "".join(f"0,{i},1\n" for i in range(65537)))
        self.past("mocap info a.csv", "8 hands",
                  a_csv=",".join(["hand"] + joints(5)) + "".join(f"\n{i}" + ",1" * 15 for i in range(9)))
        self.past("mocap render a.bvh --size 8193x8 -o a.png", "8192")
        self.past("mocap info a.bvh --threads 257", "256")

    def test_large_inputs(self):
        member = gzip.compress((b"#" + b" " * (MIB - 2) + b"\n") * 16)
        self.past("mocap info a.csv.gz", "4 GiB", a_csv_gz=gzip.compress(table(["a"]).encode()) + member * 256)
        self.sparse("a.c3d", b"\2\x50", 4 * GIB + 1)
        self.past("mocap info a.c3d", "4 GiB")
        self.sparse("a.json", b"[" + b" " * MIB, GIB + 1)
        self.past("mocap info a.json", "1 GiB")

    def test_scenes_and_trackers(self):
        head = "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
        self.past("mocap info a.fbx", "1000000 nodes", a_fbx=head + "Model: 1\n" * 1000001 + "}")
        scene = {"asset": {"version": "2.0"}, "nodes": [{}],
                 "animations": [{"samplers": [{"input": 0}],
                                 "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}],
                 "accessors": [{"type": "SCALAR", "bufferView": 0, "count": 200000001}]}
        self.past("mocap info a.gltf", "200000000 keys", a_gltf=json.dumps(scene))
        self.past("mocap info a.json", "256 people", a_json=json.dumps({"people": [{"joints": [[1, 2]]}] * 257}))
        self.past("mocap info a.mvnx", "256 people", a_mvnx="<mvnx>" + "<subject/>" * 257)
        self.past("mocap info a.mvnx", "100 levels", a_mvnx="<mvnx>" * 101)
        self.past("mocap info a.mvnx", "16 MiB", a_mvnx="<mvnx>" + "1" * (16 * MIB + 1))
        with zipfile.ZipFile(self.folder / "a.npz", "w") as archive:
            for number in range(4097):
                archive.writestr(f"{number}.npy", "")
        self.past("mocap info a.npz", "4096 arrays")
        self.past("mocap info a.fbx.gz", "20000000 records",
                  a_fbx_gz=gzip.compress((head + "a: " + "1," * 20000000).encode(), 1))

    def test_manifests(self):
        self.write("a", table(["a"]))
        self.past("gesture train m.csv -o m", "1000000", m_csv="file,label\n" + "a,b\n" * 1000001)
        self.write("deep/" + "d/" * 17 + "a.csv", table(["a"]))
        self.past("gesture train deep -o m", "16 deep")

    def test_series(self):
        self.past("gesture train a.ts -o m", "65536", a_ts="@data\n" + "1:" * 65536 + "1\n")
        stamped = ":".join(f"({channel},1)" for channel in range(10001))
        self.past("gesture train a.ts -o m", "100000000", a_ts=f"@timeStamps true\n@data\n{stamped}\n")

    def test_synthetic(self):
        self.past("mocap synth up --repeats 10001 -o a.csv", "10000")
        self.past("mocap synth walk --steps 201 -o a.bvh", "200")

    def test_blends(self):
        self.write("a.bvh", chain(2, 3))
        self.past("airbend blend " + "a.bvh " * 1001 + "-o b.bvh", "1000 clips")
        self.past("airbend blend a.bvh --param turn --samples 100001", "100000")
        self.past("airbend blend long.bvh -o b.bvh", "120 s", long_bvh=chain(2, 122))

    def test_paths(self):
        self.tool("mocap", "synth", "walk", "-o", "a.bvh")
        self.past("airbend follow a.bvh --path p.csv -o b.bvh", "1000 m", p_csv="x,z\n0,0\n1001,0\n")
        self.past("airbend follow a.bvh --path p.csv -o b.bvh", "1000000", p_csv="x,z\n" + "0,0\n" * 1000001)

    def test_an_avatars_library(self):
        self.tool("mocap", "synth", "walk", "-o", "a.bvh")
        text = (self.folder / "a.bvh").read_text()
        frames = int(text.split("Frames:")[1].split()[0])
        slow = text.replace(text.split("Frame Time:")[1].split()[0], str(11.6 * 3600 / (frames - 1)), 1)
        self.past("airbend avatar slow.bvh a.bvh -o b.bvh", "the most is 23", slow_bvh=slow)

    def test_menus(self):
        self.tool("mocap", "synth", "up", "left", "--imu", "--people", 2, "-o", "people")
        self.tool("mocap", "synth", "up", "--imu", "-o", "take.csv")
        self.tool("gesture", "train", "people", "-o", "m")
        for line, count, saying in [("[group g{}]", 65, "64 groups"), ("[motion m{}]", 257, "256 motions"),
                                    ("g{} = undo", 513, "512 actions")]:
            self.past("airbend author m a.ini take.csv -o a.bvh", saying,
                      a_ini="[any]\n" + "\n".join(map(line.format, range(count))))


class Gestures(LimitTest):
    def test_models(self):
        train, two = "gesture train m.csv -o m --no-spotting", "file,label\na.csv,a\na.csv,b\n"
        self.past(train, "1024 joints", m_csv=two, a_csv=table(joints(1025), 9))
        self.past(train, "4096 channels", a_csv=table([f"c{i}" for i in range(4097)], 9))
        self.past(train, "1000 gestures", a_csv=table(["a"], 9),
                  m_csv="file,label\n" + "".join(f"a.csv,g{i}\n" for i in range(1001)))
        self.tool("mocap", "synth", "up", "left", "--people", 2, "-o", "people")
        self.tool("gesture", "train", "people", "-o", "m")
        self.past("gesture spot m people/synthetic_01.csv" + " --follow up=head" * 9, "8 joints")

    def test_distances(self):
        self.past("gesture align a.csv a.csv --window 101", "100", a_csv=table(["a"], 2))
        self.past("gesture align a.csv a.csv --max-slope 101", "100")
        self.past("gesture align a.csv a.csv --metric kovar", "too large",
                  a_csv="time,a_x,a_y,a_z\n0,0,0,0\n1,1.1e8,0,0\n")

    def test_a_sequences_length(self):
        class Sequence(ctypes.Structure):
            _fields_ = [("values", ctypes.c_void_p), ("frame_count", ctypes.c_size_t)]

        values = (ctypes.c_float * (2**24 + 1))()
        long = Sequence(ctypes.addressof(values), len(values))
        self.assertEqual(ctypes.CDLL(BUILD / "lib/libgesture.so").gesture_dtw_distance(
            long, long, ctypes.c_size_t(1), None, ctypes.byref(ctypes.c_double()), None), ELIMIT)
        long.frame_count = 16385
        self.assertEqual(ctypes.CDLL(BUILD / "lib/libgesture.so").gesture_dtw_align(
            long, long, ctypes.c_size_t(1), None, ctypes.byref(ctypes.c_void_p()), None), ELIMIT)

    def test_matching_and_search(self):
        self.past("gesture match a.bvh a.bvh --window 1025", "1024", a_bvh=chain(2, 3))
        self.past("gesture match a.bvh long.bvh", "60000", long_bvh=chain(2, 2, 2500))
        self.past("gesture index a.csv -o a", "86400", a_csv=table(joints(3), 2, 86401))
        self.write("a.csv", "time (s)," + ",".join(joints(2)) + "\n0,0,0,0,1,1,1\n121,0,0,0,1,2,1\n")
        self.tool("gesture", "index", "a.csv", "-o", "a")
        self.past("gesture search a a.csv --joints all", "120 s")


class Smoke(LimitTest):
    def setUp(self):
        super().setUp()
        self.write("a.csv", SHOT)

    def test_the_domain(self):
        self.past("smoke run a.csv --grid 2049x1x1", "2048")
        self.past("smoke run a.csv --grid 2048x2048x400", "memory")
        self.past("smoke run a.csv --size 16385x8 -o a.png", "16384")
        self.past("smoke run a.csv --size 2049x8 -o a.flipbook.png", "16384")
        self.past("smoke run a.csv --set obstacle.a.mesh=a.obj", "too large",
                  a_obj="v 0 0 0\nv 10.2 0 0\nv 0 10.2 10.2\nf 1 2 3\n")

    def test_scenes(self):
        self.past("smoke scene a.ini", "4096", a_ini="".join(f"[obstacle o{i}]\n" for i in range(4097)))
        self.past("smoke scene a.ini", "256", b_csv=table(joints(258)),
                  a_ini="[obstacle]\nkeyframes = b.csv\njoints = " + ">".join(f"p{i}" for i in range(258)))
        self.past("smoke scene --set performer.take=b.csv", "4096", b_csv=table(joints(4097)))
        self.past("smoke scene --set obstacle.mesh=a.obj", "4096",
                  a_obj="".join(f"v {i} {i % 2} 0\n" for i in range(4097)) + "f " + " ".join(map(str, range(1, 4098))))

    def test_cameras(self):
        def gltf(nodes):
            return json.dumps({"asset": {"version": "2.0"}, "cameras": [{"perspective": {"yfov": 1}}], "nodes": nodes})

        command = "smoke scene --set camera.keyframes="
        self.past(command + "a.gltf", "256", a_gltf=gltf([{"camera": 0}] * 257))
        self.past(command + "a.gltf", "64", a_gltf=gltf([{"camera": 0}, *({"children": [i]} for i in range(64))]))
        self.past(command + "b.csv", "1000000", b_csv="time,yaw\n" + "0,1\n" * 1000001)

    def test_timelines(self):
        self.past("smoke run b.csv", "1000000", b_csv="time,gesture\n1000001,up\n")
        self.past("smoke run b.csv", "100", b_csv="time,gesture,strength\n0,up,101\n")
        self.past("smoke run b.csv", "4000000", b_csv="time,gesture\n" + "0,up\n" * 4000001)

    def test_volumes(self):
        self.sparse("a1.npz", b"PK", 4 * GIB + 1)
        self.past("smoke replay a%d.npz -o a.gif", "4 GiB")

    def test_batches(self):
        self.past("smoke batch a.csv -o out --samples 1000001", "1000000")
        self.past("smoke batch a.csv -o out --jobs 257", "256")
        self.past("smoke batch a.csv -o out --scene a.ini" + "".join(f" --vary source.s{i}.rate=0:1" for i in range(65)),
                  "64 keys", a_ini="".join(f"[source s{i}]\n" for i in range(65)))


class Modal(LimitTest):
    def test_builds(self):
        build = "modal build a.obj --material steel -o a.modal"

        def wedge(size, offset=0):
            return f"v {offset} 0 0\nv {offset + size} 0 0\nv {offset} {size} 0\nv {offset} 0 {size}\nf 1 3 2\nf 1 2 4\n"

        self.past(f"{build} --modes 301", "300", a_obj=wedge(1))
        self.past(f"{build} --basis 97", "96")
        self.past(build + " --fix :0,:,:" * 17, "16 clamps")
        self.past(f"{build} --thickness 0.00019", "from 0.0002")
        self.past(f"{build} --input-unit m", "1e5", a_obj=wedge(100001))
        self.past(build, "1e-6", a_obj=wedge(9e-7))
        self.past(build, "1000 times", a_obj=wedge(1, 1000))
        self.past(build, "4000000", a_obj=wedge(1) + "f 1 2 3\n" * 3999999)
