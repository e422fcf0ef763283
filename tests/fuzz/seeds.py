"""Each fuzz target's first inputs: the stored samples, what our programs write, and short texts."""

import contextlib
import gzip
import io
import socket
import struct
import subprocess
import zipfile
import zlib
from pathlib import Path

from tiny_model import tiny_model

ROOT = Path(__file__).resolve().parents[2]
STORED = ROOT / "tests" / "stored" / "v1"
STORED_2 = STORED.with_name("v2")
# Too slow for the quick pass: only large grids have tiles, and a prop has thousands of points to place.
SLOW = {"solver": [(STORED_2 / "tiled.solver").read_bytes()],
        "checkpoint": [(STORED_2 / "prop.checkpoint").read_bytes()]}
SAMPLES = ROOT / "tests" / "samples"

ASF = b""":version 1.10\n:units\n length 0.45\n angle deg\n:root\n order TX TY TZ RX RY RZ\n axis XYZ
 position 0 0 0\n orientation 0 0 0\n:bonedata\n begin\n name arm\n direction 1 0 0\n length 2
 axis 0 90 0 XYZ\n dof rx ry\n limits (-90 90)\n (-9 9)\n end\n:hierarchy\n begin\n root arm\n end\n"""
AMC = b":FULLY-SPECIFIED\n:DEGREES\n1\nroot 0 0 0 0 0 0\narm 0 0\n2\nroot 1 2 3 0 0 0\narm 90 1\n"
TRC = (b"PathFileType\t4\t(X/Y/Z)\ta.trc\nDataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits\n"
       b"60\t60\t2\t2\tmm\nFrame#\tTime\tLeft toe\t\t\tHeel\n\t\tX1\tY1\tZ1\tX2\tY2\tZ2\n\n"
       b"1\t0.000\t1\t2\t3\t4\t5\t6\n2\t0.017\t\t\t\t7\t8,5\t9\n")
JSON = [b'{"joint_names":["PELVIS","NECK"],"frames":[{"timestamp_usec":200000,"bodies":'
        b'[{"body_id":4,"joint_positions":[[1,2,3],[4,5,6]]}]}]}',
        b'{"fps":30,"frames":[{"frame":0,"landmarks":[{"x":1,"y":NaN,"z":3,"visibility":0.9}]}]}',
        b'{"timestamp_ms":0,"pose":[[1,2,3,1]]}\n{"timestamp_ms":33,"pose":[[1,2,4,0]]}\n',
        b'[{"t":0,"nose":{"x":"1","y":2,"z":3}}]']
TABLES = ['Take 1\n"Time (ms)";HandLeft.X;HandLeft.Y;HandLeft.Z;HandLeft_state\n0;1,5;2;3;2\n33;;;;0\n',
          "frame,landmark,x,y,z,visibility\n0,0,1,2,3,1\n0,1,1,2,3,1\n1,0,1,2,3,0\n1,1,4,5,6,1\n",
          "time,Gyroscope,,\n,X,Y,Z\ns,deg/s,deg/s,deg/s\n2024-01-02T03:04:05.5,1,2,3\n",
          "body_id\tt\tx0\ty0\tz0\n1\t0:01.5\t1\t2\t3\n2\t0:01.6\t1\t2\t3\n",
          "0 1 2 3 4 5 6\n1 1 2 3 4 5 6\n", ("0" + ",1,2,3,2" * 25 + "\n") * 2,
          "frame,track,hand,x0,y0,c0,x1,y1,c1,x2,y2,x3,y3,x4,y4\n"
          + "0,m1,0,1,2,1,3,4,1,5,6,7,8,0,0\n0,2,1,1,2,1,3,4,1,5,6,7,8,9,9\n" * 2,
          "Devices\n10\nFrame,Sub Frame,V\n1,0,1\n\n"
          + "Objects\n5\n,,m1:a,,,B:a\nFrame,Sub Frame,TX,TY,TZ,X,Y,Z\n1,0,1,2,3\n"]
OPTITRACK = b'comment,"OptiTrack"\nlefthanded\nrigidbody,"a",1\nframe,0,0,1,1,1,2,3,0,0,0,1,0,0,0,1,1,2,3,4,m\n'
MANIFEST = "file,label,subject,start (ms),end\nnod.bvh,nod,anna,100,0:00.4\n.\\nod.bvh,\"a,b\",,,\n"
TYPED_MANIFEST = b'take,file,sign,actor,t0,t1,x\n,,,,ms,ms\n#1,nod.bvh,Nod,S01,0,"1,500",1\n#2,",nod,",9,90,2\n'
UCR = [b"1\t0.5\t2\tNaN\n2\t1,5\t3\t4\n", b"  1.0000000e+00  5.0e-01  2  3\n"]
UEA = [b"#a\n@dimensions 2\n@classLabel true a b\n@data\n1,?,3:4,5:a\n1,2:3,4:b\n",
       b"@timeStamps true\n@targetLabel true\n@data\n(0,1),(2,2):(1,5):3\n(2007-01-01 00:01:00,1),(2007-01-02,2)::1\n",
       b"@relation r\n@attribute a relational\n@end a\n@attribute c {a,'b c'}\n@data\n'1,2\\n3,4','b c'\n"]
GRT = (b"GRT_LABELLED_TIME_SERIES_CLASSIFICATION_DATA_FILE_V1.0\nNumDimensions: 2\nTotalNumTrainingExamples: 1\n"
       b"ClassIDsAndCounters:\n1 1 wave\nUseExternalRanges: 0\n**TIME_SERIES**\nClassID: 1\nTimeSeriesLength: 2\n"
       b"TimeSeriesData:\n1\t2\n3\t4\n")
VARIATIONS = [b"smoke.buoyancy=0:2", b"smoke.wind=1 0 0,0 0 1", b"timeline.direction=0:40",
              b"domain.boundary=open,closed", b"smoke.wind.x=-1:1"]


def c3d(processor: int, order: str) -> bytes:
    """Two frames of one point, as integers."""
    header = b"\2\x50" + struct.pack(order + "5HfHHf", 1, 0, 1, 2, 0, 0.5, 3, 0, 50)
    group = b"\5\xffPOINT" + struct.pack(order + "H", 3) + b"\0"
    labels = b"\6\1LABELS" + struct.pack(order + "H", 11) + b"\xff\2\4\1TOE \0"
    units = b"\5\1UNITS\0\0\xff\1\2mm\0"
    return (header.ljust(512, b"\0") + (bytes([1, 80, 1, processor]) + group + labels + units).ljust(512, b"\0")
            + struct.pack(order + "8h", 2, -4, 7, 1, 0, 0, 0, -1))


def samples(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(SAMPLES.glob(pattern))]


def zipped(path: Path) -> bytes:
    memory = io.BytesIO()
    with zipfile.ZipFile(memory, "w") as archive:
        archive.writestr(zipfile.ZipInfo(path.name), path.read_bytes())
    return memory.getvalue()


def reading_strokes(model: bytes) -> bytes:
    """The model as the built-in one is stored, which no command writes: every action is its first label."""
    end, tag = 12, b""
    while tag != b"CLAS":
        tag = model[end:end + 4]
        end += 12 + struct.unpack_from("<Q", model, end + 4)[0]
    content = model[:end] + b"STRK" + struct.pack("<Q", 36) + bytes(36)
    return content + struct.pack("<I", zlib.crc32(content))


def as_saved(text: str) -> list[bytes]:
    return [text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"), gzip.compress(text.encode(), mtime=0)]


def packets(programs: Path, take: Path, protocol: str) -> bytes:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.settimeout(30)
        subprocess.run([programs / "mocap", "send", take, str(udp.getsockname()[1]), "--protocol",
                        protocol, "--speed", "1000"], check=True)
        return b"".join(struct.pack("<H", len(packet)) + packet
                        for packet in (udp.recv(65536), udp.recv(65536)))


def other_senders() -> list[bytes]:
    """A message or a row in each datagram, as the Kinect ports, SlimeVR and scripts send them."""

    def message(address: str, tags: str, name: str, *numbers: float) -> bytes:
        texts = (text.encode() + b"\0" * (4 - len(text) % 4) for text in (address, f",s{tags}", name))
        return b"".join(texts) + struct.pack(f">{tags}", *numbers)

    kinect = [message("/osceleton2/joint", "iiffffd", name, 0, 7, n, -700, 2500, 1, 33 * n)
              for n in range(4) for name in ("head", "l_shoulder", "r_shoulder")]
    turns = [message("/VMC/Ext/Bone/Pos", "f" * 7, name, 0, 0, 0, n / 9, 0, 0, 1)
             for n in range(4) for name in ("Hips", "Head", "LeftThumbMetacarpal")]
    rows = [b"time,a_x,a_y,a_z", *(b"%g,1,2,3" % time for time in (0, 0.1, 0.2, 9000, 0.4))]
    return [b"".join(struct.pack("<H", len(packet)) + packet for packet in sent)
            for sent in (kinect, turns, rows)]


def chunk(tag: bytes, layout: str, *values: float) -> bytes:
    return tag + struct.pack(f"<Q{layout}", struct.calcsize(f"<{layout}"), *values)


def bending_model(points: int) -> bytes:
    """A tetrahedron with two shapes, whose forces are a table or have so many points."""
    corners = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] * 2
    shapes = [2, *corners, *[1] * 6, 5, 9]
    forces = [*[1e-6] * points, *[1, 2, -1] * 6 * points] if points else [900.0, 0, 3000, *[1] * 15]
    return (b"AIRBMODL\1\0\0\0" + chunk(b"BODY", "18dI", 1e9, .3, 1000, 1, 1e-4, *[1] * 13, 1)
            + chunk(b"SURF", "4Q24f12I", 4, 4, 4, 4, *corners, 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3)
            + chunk(b"MODE", "Q24f9d", *shapes, .01)
            + chunk(b"BEND", f"Q24f8dQ{len(forces)}d", *shapes, points, *forces) + bytes(4))


def sounding_model() -> bytes:
    """A tetrahedron with one solved mode and one estimated, far smaller than a built model."""
    points = [0, 0, 0, .1, 0, 0, 0, .1, 0, 0, 0, .1]
    panels = [.001 * (i % 7 + 1) for i in range(160)]
    return (b"AIRBMODL\1\0\0\0"
            + chunk(b"BODY", "18dI", 2e11, .3, 7850, 5, 3e-8, 1e-4, *[.02] * 12, 0)
            + chunk(b"SURF", "4Q24f12I", 4, 4, 4, 4, *points, *points, 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3)
            + chunk(b"MODE", "Q24f9d", 2, *range(24), *[0] * 6, 500, 900, .01)
            + chunk(b"radi", "3fI3I160f3I160f", 0, 0, 0, 2, 1, 16, 0, *panels, 1, 16, 1, *panels) + bytes(4))


def make(programs: Path, folder: Path) -> dict[str, list[bytes]]:
    """Also leaves in `folder` the files that the inputs name."""

    def run(program: str, *arguments: str) -> None:
        subprocess.run([programs / program, *arguments], cwd=folder, check=True, capture_output=True)

    def read(*patterns: str) -> list[bytes]:
        return [path.read_bytes() for pattern in patterns for path in sorted(folder.glob(pattern))]

    for path in filter(Path.is_file, STORED.iterdir()):
        (folder / path.name).write_bytes(path.read_bytes())
    (folder / "arm.asf").write_bytes(ASF)
    run("mocap", "synth", "up", "-o", "long.csv")
    for name in ("short.csv", "short.bvh", "short.glb"):
        run("mocap", "convert", "long.csv", name, "--end", "0.04")
    (folder / "up.csv").write_text("time,gesture\n0,up\n")
    for upsample in "12":
        run("smoke", "run", "up.csv", "--grid", "4x6x4", "--frames", "1", "--upsample", upsample,
            "-o", f"frame{upsample}.npz")
    (folder / "turn.csv").write_text("time,yaw,fov\n0,0,30\n1,90,60\n")
    keyed = ["run", "up.csv", "--grid", "4x6x4", "--frames", "3", "--size", "4x4", "--set", "camera.keyframes=turn.csv"]
    run("smoke", *keyed, "--set", "source.fuel=9", "--set", "source.color=1,0,0", "-o", "fire.npz", "-o", "turn.glb",
        "-o", "turn.gltf")
    run("smoke", "run", "up.csv", "--grid", "4x6x4", "--frames", "2", "--upsample", "2", "--fire", "--set",
        "actions.color=red", "--checkpoint", "fire.checkpoint", "-o", "fire.vdb")
    with contextlib.suppress(subprocess.CalledProcessError):  # OpenEXR is optional.
        run("smoke", *keyed, "-o", "passes.exr")
    for move in ("up", "left"):
        run("mocap", "synth", move, "--imu", "-o", f"{move}.imu.csv")
    (folder / "imu.csv").write_text("file,label,start,end\nup.imu.csv,up,1,1.2\nleft.imu.csv,left,1,1.2\n")
    run("gesture", "train", "imu.csv", "--no-spotting", "-o", "imu.model")
    (folder / "arms.csv").write_text("file,label,start,end\nlong.csv,up,1,1.2\nlong.csv,down,1.4,1.6\n")
    run("gesture", "train", "arms.csv", "--no-spotting", "--method", "norm", "-o", "arms.model")
    tables = read("short.csv") + as_saved(TABLES[0]) + [table.encode() for table in TABLES[1:]]
    tables += [text[:1500] for text in samples("*.csv", "*.tsv", "*.txt")]
    gallery = ROOT / "examples" / "gallery"
    return {
        "bvh": read("short.bvh") + as_saved((folder / "nod.bvh").read_text()),
        "asf": [ASF], "amc": [AMC], "c3d": [c3d(84, "<"), c3d(86, ">"), *samples("*.c3d")],
        "trc": [TRC, *samples("*.trc")],
        "optitrack": [OPTITRACK],
        "pose_model": [tiny_model()],
        "fbx": samples("*.fbx"), "gltf": samples("*.gltf"), "glb": read("short.glb"),
        "character": read("short.glb"), "character_text": samples("*.gltf"),
        "bone_map": as_saved("role,source,target\nchest,spine,neck\n,left_wrist,left_hand\nnone,head,head\n"),
        "npy": samples("*.npy"), "npz_motion": [zipped(SAMPLES / "freemocap_body.npy")],
        "skeleton": samples("*.skeleton"), "mvnx": samples("*.mvnx"),
        "json": JSON + samples("*.json", "*.ldj", "openpose_frames/*1_keypoints.json"),
        "path": [*as_saved("x (cm),y (cm),z (cm)\n0,90,0\n150.5,90,-20\n"), b"0,0\n1,2\n"],
        "track": tables, "stream": tables, "manifest": [*as_saved(MANIFEST), TYPED_MANIFEST],
        "ucr": UCR, "uea": UEA, "grt": [GRT],
        "packets": [packets(programs, folder / "short.csv", name) for name in ("osceleton", "vmc", "csv")]
        + other_senders(),
        "menu": read("menu.ini"), "space": read("*.space"),
        "model": [*read("*.model"), reading_strokes(*read("arms.model"))],
        "index": read("*.index"),
        "scene": read("room.ini") + [path.read_bytes() + b"\n[domain]\ngrid = 4x6x4\n"
                                     for path in sorted(gallery.glob("*.ini"))],
        "timeline": as_saved((folder / "moves.csv").read_text().replace("wave", "track"))
        + [b'time,gesture,fuel,color\n0,ball,1,#e03020\n0,shoot,,red\n0,up,0,"0, 0.5, 1"\n'],
        "mesh": read("wedge.obj") + [b"v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn 0 0 1\nf 1//1 2/1/1 -2 -1\n",
                                     b"v 0 0 0\nv 1 0 0\nv .2 .2 0\nv 0 1 0\nf 2 3 \\\n4 1\n"],
        "take": [b"time," + b",".join(b"%s_%c" % (joint, axis) for joint in (
            b"left_shoulder", b"right_shoulder", b"right_hip", b"right_knee", b"right_ankle") for axis in b"xyz")
            + b"".join(b"\n0.0%d,-.2,1.4,0,.2,1.4,0,.1,.9,0,.1,.5,0,.1,.1,.%d" % (row, row) for row in range(6))],
        "keyframes": read("wedge.csv") + [b"time,qx,qy,qz,qw,radius,vx,vy,vz,strength\n0,0,0,0,1,.1,0,1,0,1\n"],
        "camera": [b"time,x,y,z,target_x,roll,lens (mm),camera\n0,1,1,3,.5,0,35,a\n1,2,1,3,,9,50,a\n", *read("turn.*")],
        "depth": read("*.exr") + samples("*.exr"),
        "variation": VARIATIONS, "npz": read("*.npz"),
        "solver": read("*.solver") + [(STORED_2 / "busy.solver").read_bytes()],
        "modal_sound": [sounding_model()], "modal_model": [bending_model(0), bending_model(2)],
        "modal_mesh": read("wedge.obj") + [b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv .5 0 0\nv 1 1 1\n"
                                           b"f 1 3 2\nf 1 5 4\nf 5 2 4\nf 2 3 4\nf 3 4 6\nf 1 3 4\n"],
        "checkpoint": read("*.checkpoint"), "summary": read("*.summary"),
    }
