"""Props from the command line: a steel bar, and a ball that knocks on it at a known time."""

import array
import itertools
import json
import os
import subprocess
import wave

from harness import needs_program, program
from live_support import PATIENCE, LiveToolTest, synthetic_model

BAR = "".join(f"v {x} {y} {z}\n" for x, y, z in itertools.product((0, 0.02), (0, 0.4), (0, 0.04))) + (
    "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n")
SCENE = """
[domain]
size = 1, 1, 1
grid = 8x8x8
[shot]
size = 48x48
[prop bar]
model = bar.modal
position = 0.5, 0.1, 0.5
color = #ff0000
[obstacle ball]
radius = 0.04
keyframes = knock.csv
"""
KNOCK = "time,x,y,z\n0,0.2,0.3,0.5\n0.2,0.2,0.3,0.5\n0.34,0.48,0.3,0.5\n0.6,0.2,0.3,0.5\n"
CONTACT = 0.325
SHOT = "airbend", "shot", "--scene", "bar.ini"


def onset(samples):
    return next(i for i, value in enumerate(samples) if abs(value) > 300) / 48000


class Props(LiveToolTest):
    def setUp(self):
        super().setUp()
        self.write("bar.obj", BAR)
        self.write("bar.ini", SCENE)
        self.write("knock.csv", KNOCK)
        self.tool("modal", "build", "bar.obj", "--material", "steel", "--modes", 3, "--accuracy", 0.05,
                  "--no-sound", "-o", "bar.modal")

    def content(self, name):
        return (self.folder / name).read_bytes()

    def wav(self, name):
        with wave.open(str(self.folder / name)) as sound:
            self.assertEqual(sound.getparams()[:3], (1, 2, 48000))
            self.assertEqual(len(self.content(name)), 44 + 2 * sound.getnframes())
            return array.array("h", sound.readframes(sound.getnframes()))

    def check_movie(self, name, frames, fps):
        """The sound is as long as the pictures, and starts with the knock on their clock."""
        def run(*command):
            return subprocess.run([needs_program(command[0]), "-v", "error", *command[1:]],
                                  cwd=self.folder, capture_output=True, check=True).stdout

        video, audio = json.loads(run("ffprobe", "-count_frames", "-show_streams", "-of", "json", name))["streams"]
        self.assertEqual((int(video["nb_read_frames"]), audio["codec_name"]), (frames, "aac"))
        self.assertAlmostEqual(float(audio["duration"]), frames / fps, delta=0.03)
        samples = array.array("h", run("ffmpeg", "-i", name, "-f", "s16le", "-"))
        self.assertAlmostEqual(onset(samples), CONTACT, delta=0.025)
        self.assertTrue(3000 < max(samples) < 30000)
        pixels = run("ffmpeg", "-i", name, "-frames:v", "1", "-pix_fmt", "rgb24", "-f", "rawvideo", "-")
        self.assertGreater(max(red - green for red, green in zip(pixels[::3], pixels[1::3], strict=True)), 15)

    def test_a_shot_is_heard_in_time_at_any_rate(self):
        needs_program("ffmpeg")
        for fps, frames in (24, 18), (29.97, 20), (120, 60):
            self.tool(*SHOT, "--fps", fps, "--frames", frames, "--preroll", 0.1,
                      "-o", "a.mp4", "-o", "a.wav", "--force")
            self.assertAlmostEqual(len(self.wav("a.wav")), 48000 * frames / fps, delta=1)
            self.assertAlmostEqual(onset(self.wav("a.wav")), CONTACT, delta=0.002)
            self.check_movie("a.mp4", frames, fps)

    def test_resuming_gives_an_unbroken_runs_files(self):
        outputs = "-o", "a.wav", "-o", "a.gif"
        self.tool(*SHOT, *outputs, "--frames", 16, "--threads", 1)
        whole = self.content("a.wav"), self.content("a.gif")
        for frames in 9, 16:
            done = self.tool(*SHOT, *outputs, "--frames", frames, "--threads", 3, "--resume",
                             "--checkpoint", "state", "--force")
        self.assertIn("resuming at frame 10", done.stderr)
        self.assertEqual((self.content("a.wav"), self.content("a.gif")), whole)

    def test_play_is_heard_and_can_be_rendered_again(self):
        needs_program("ffmpeg")
        self.tool("mocap", "synth", "up", "-o", "take.csv")
        play = "airbend", "play", synthetic_model(), "--scene", "bar.ini", "--frames", 18, "--body", "beside"
        done = self.tool(*play, "take.csv", "-o", "played.wav", "--save", "kept")
        self.assertIn("airbend shot --timeline kept/timeline.csv --scene kept/scene.ini", done.stderr)
        self.assertAlmostEqual(onset(self.wav("played.wav")), CONTACT, delta=0.002)
        (self.folder / "bar.modal").rename(self.folder / "away.modal")
        self.tool("airbend", "shot", "--timeline", "kept/timeline.csv", "--scene", "kept/scene.ini",
                  "--frames", 18, "-o", "again.wav")
        self.assertAlmostEqual(onset(self.wav("again.wav")), CONTACT, delta=0.002)
        (self.folder / "away.modal").rename(self.folder / "bar.modal")
        # A pipe is a performance, whose files are written as they go.
        self.tool(*play, "-", "-o", "live.mp4", input=self.content("take.csv"))
        self.check_movie("live.mp4", 18, 24)
        self.tool(*play, "-", "-o", "live.wav", input=self.content("take.csv"))
        self.assertEqual(self.wav("live.wav"), self.wav("played.wav"))

    def test_the_window_plays_it(self):
        server = self.start(needs_program("Xvfb"), "-displayfd", 1, "-nolisten", "tcp", stderr=subprocess.DEVNULL)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        env = {"DISPLAY": ":" + server.stdout.readline().strip(), "SDL_VIDEODRIVER": "x11",
               "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "heard.raw"}
        if "this build has no window" in self.start_window(env).stderr:
            self.skipTest("built without SDL2")
        self.assertGreater(max(array.array("f", self.content("heard.raw"))), 0.01)
        self.assertIn("the props are silent", self.start_window({**env, "SDL_AUDIODRIVER": "none"}, 1).stderr)

    def start_window(self, env, frames=24):
        return subprocess.run([program("airbend"), "play", synthetic_model(), "--listen", "0", "--scene", "bar.ini",
                               "--frames", str(frames)], cwd=self.folder, env={**os.environ, **env},
                              capture_output=True, text=True, timeout=PATIENCE, check=False)

    def test_a_batch_has_them(self):
        needs_program("ffmpeg")
        self.tool("mocap", "synth", "up", "-o", "take.csv")
        self.tool("airbend", "batch", "take.csv", "--scene", "bar.ini", "--find", "none", "--frames", 18,
                  "--set", "performer.position=5,0,0", "--set", "domain.origin=0,0,0", "--write", "mp4", "-o", "runs")
        (movie,) = self.folder.glob("runs/*/*.mp4")
        self.check_movie(movie, 18, 24)

    def test_a_replaced_run_gets_the_new_model(self):
        self.tool("mocap", "synth", "up", "-o", "take.csv")
        batch = "airbend", "batch", "take.csv", "--scene", "bar.ini", "--frames", 1, "--write", "none", "-o", "runs"
        self.tool(*batch)
        self.tool("modal", "build", "bar.obj", "--material", "bronze", "--modes", 3, "--accuracy", 0.05,
                  "--no-sound", "-o", "bar.modal")
        self.tool(*batch, "--force")
        self.assertEqual([kept.read_bytes() for kept in self.folder.glob("runs/*/*.modal")],
                         [self.content("bar.modal")])

    def test_the_room_fits_a_prop_from_a_scene_file_as_it_does_one_from_a_flag(self):
        self.tool("mocap", "synth", "up", "-o", "take.csv")
        self.write("high.ini", "[prop]\nmodel = bar.modal\nposition = 0, 3, 0\n")
        shot = "airbend", "shot", "take.csv", "--set", "domain.cell_size=0.2", "--frames", 1, "-o"
        self.tool(*shot, "file.npz", "--scene", "high.ini")
        self.tool(*shot, "flag.npz", "--set", "prop.model=bar.modal", "--set", "prop.position=0,3,0")
        self.assertTrue(self.content("file.npz") == self.content("flag.npz"))

    def test_faults_are_named(self):
        self.write("none.csv", "time,gesture\n")
        self.write("voice.wav", b"RIFF0000WAVEfmt a recording")
        for command in ("run", "none.csv", "-o", "a.gif"), ("batch", "none.csv", "-o", "runs"):
            self.refuses("smoke", *command, "--scene", "bar.ini", saying="use `airbend shot --timeline")
        self.refuses(*SHOT, "--set", "prop.bar.model=bar.obj", "-o", "a.gif", saying="bar.obj: ")
        self.refuses(*SHOT, "--set", "prop.pot.color=#ffffff", "-o", "a.gif", saying="[prop pot] needs a file")
        self.refuses(*SHOT, "-o", "voice.wav", saying="may be the only copy")
        self.refuses(*SHOT, *(f"--set=prop.{i}.model=bar.modal" for i in range(16)), saying="at most 16 props")
        self.assertIn("[prop bar] stands outside the domain",
                      self.tool(*SHOT, "--set", "prop.bar.position.x=2", "--frames", 1).stderr)
        self.assertIn("not have the scene's props", self.tool(*SHOT, "--frames", 1, "-o", "a.py").stderr)
        self.refuses("airbend", "shot", "--timeline", "none.csv", "-o", "a.wav", saying="nothing to hear")
