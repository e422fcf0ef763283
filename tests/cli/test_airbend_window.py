"""The real window of airbend play, under Xvfb, driven by keys and judged by its pixels."""

import os
import subprocess
import unittest

import numpy
from PIL import Image, ImageGrab

from harness import needs_program, program, rows
from live_support import PATIENCE, LiveToolTest, synthetic_model

SIDE = 160
# Only smoke is light, and the view is square on, so that it moves along the picture's axes.
PLAIN_SCENE = """
[domain]
grid = 12x12x12
[smoke]
buoyancy = 0
dissipation = 0
[actions]
speed = 0.5
[camera]
yaw = 0
pitch = 0
zoom = 0.75
[render]
floor = no
background_color = #000000
smoke_color = #00ff00
[shot]
size = 160x160
"""


def smoke_pixels(pixels):
    """Their x and y, from the middle of the picture with y up."""
    y, x = numpy.nonzero(pixels[..., 1] > pixels[..., 0] + 40)
    return x - SIDE / 2, SIDE / 2 - y


class WindowTest(LiveToolTest):
    def setUp(self):
        super().setUp()
        self.xdotool = needs_program("xdotool")
        server = self.start(needs_program("Xvfb"), "-displayfd", 1, "-nolisten", "tcp", "-noreset",
                            "-screen", 0, f"{SIDE}x{SIDE}x24", stderr=subprocess.DEVNULL)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        self.display = ":" + server.stdout.readline().strip()
        self.env = {**os.environ, "DISPLAY": self.display, "SDL_VIDEODRIVER": "x11"}
        self.write("plain.ini", PLAIN_SCENE)

    def open(self, *arguments, has_model=True):
        model = [synthetic_model()] if has_model else []
        self.player = self.start(program("airbend"), "play", *model, *arguments, "--scene",
                                 "plain.ini", "--threads", 1, env=self.env)
        self.wait_for("the window", lambda: self.screen().any() or self.player.poll() is not None)
        if self.player.poll() is not None:
            message = self.player.stderr.read()
            self.assertIn("this build has no window", message)
            self.skipTest("built without SDL2")
        self.do("search", "--name", "Airbend", "windowfocus")

    def do(self, *words):
        subprocess.run([self.xdotool, *map(str, words)], env=self.env, check=True)

    def screen(self):
        return numpy.asarray(ImageGrab.grab(xdisplay=self.display)).astype(int)

    def smoke(self, pixels=None):
        """Its centre and its area; or None."""
        x, y = smoke_pixels(self.screen() if pixels is None else pixels)
        return (x.mean(), y.mean(), len(x)) if len(x) > 20 else None

    def smoke_is(self, what, test):
        return self.wait_for(what, lambda: (smoke := self.smoke()) and test(*smoke) and smoke)

    def clear(self):
        self.do("key", "c")
        self.wait_for("clear air", lambda: not self.smoke())

    def blows(self, key, dx, dy):
        """Smoke appears upwind of the middle, and its front then travels well past it."""

        def front():
            x, y = smoke_pixels(self.screen())
            return (x * dx + y * dy).max(initial=-SIDE)

        self.do("key", key)
        x0, y0, _ = self.wait_for("smoke", self.smoke)
        self.assertLess(x0 * dx + y0 * dy, -4, key)
        self.wait_for(f"{key} to move it", lambda: front() > 12)
        self.clear()

    def pause(self):
        """Returns the picture, once it is the one that a screenshot holds."""
        self.do("key", "space", "s")
        self.assertIn("saved", self.next_message("saved"))
        return self.screen()

    def next_message(self, holding):
        return next(line for line in self.player.stderr if holding in line)

    def quit(self):
        self.do("key", "q")
        self.assertEqual(self.player.wait(PATIENCE), 0)

    def test_a_key_for_each_action(self):
        self.open("--listen", 0, "--events", "events.csv")
        for key, dx, dy in [("Up", 0, 1), ("Down", 0, -1), ("Left", -1, 0), ("Right", 1, 0)]:
            self.blows(key, dx, dy)
        self.do("key", *["shift+Right"] * 15)  # now the front is to the right
        self.blows("f", 1, 0)
        self.blows("b", -1, 0)
        self.do("key", "o")
        self.smoke_is("a ball", lambda x, y, area: abs(x) < 4 and abs(y) < 4 and area > 200)
        self.do("key", "Return")
        self.smoke_is("the ball to fly", lambda x, *_: x > 8)
        self.clear()
        self.do("mousemove", 120, 40, "key", "v", "t")
        self.smoke_is("smoke at the pointer", lambda x, y, _: x > 8 and y > 8)
        self.quit()
        names = [row["gesture"] for row in rows((self.folder / "events.csv").read_text())]
        self.assertEqual(list(dict.fromkeys(names)),
                         "up down left right front back ball shoot track".split())

    def test_x_turns_gestures_into_fire(self):
        def flames():
            red, green, blue = self.screen().transpose(2, 0, 1)
            return ((red > 200) & (red > green + 20) & (blue < 120)).sum() > 50

        self.open("--listen", 0)
        self.do("key", "x", "o")
        self.wait_for("a ball of fire", flames)
        self.quit()

    def test_the_built_in_gestures_are_acted_out_until_g(self):
        def hands():
            red, green, blue = self.screen().transpose(2, 0, 1)
            return numpy.argwhere((red > 200) & (green > 140) & (blue < 110)).tolist()

        self.open("--listen", 0, has_model=False)
        first = self.wait_for("the guide", hands)
        self.wait_for("its hands to move", lambda: hands() not in (first, []))
        self.do("key", "g")
        self.wait_for("it to go", lambda: not hands())
        self.quit()

    def test_pause_screenshot_zoom_orbit_help_and_record(self):
        self.open("--listen", 0, "--set", "gesture.ball.position=0.75,0.5,0.5")
        self.do("key", "o")
        self.smoke_is("a ball", lambda x, y, area: x > 10 and area > 200)
        still = self.smoke(self.pause())
        saved = numpy.asarray(Image.open(self.folder / "airbend-001.png")).astype(int)
        numpy.testing.assert_allclose(self.smoke(saved), still, rtol=0.2, atol=2)

        self.do("key", "Up", "mousemove", 10, 80, "click", "--repeat", 4, "--delay", 1, 4)
        self.smoke_is("a closer view", lambda x, y, area: area > 1.6 * still[2])
        self.do("key", "v")
        self.smoke_is("the first view", lambda x, y, area: abs(area - still[2]) < 0.2 * still[2])
        for _ in range(3):
            self.do("mousemove", 10, 80, "mousedown", 1, "mousemove", 150, 80, "mouseup", 1)
        self.smoke_is("the view from behind", lambda x, y, _: x < -10 and abs(y) < 4)
        self.do("key", "h")
        self.wait_for("help to cover it", lambda: not self.smoke())
        self.do("key", "h", "r")
        self.wait_for("the red light", lambda: self.screen()[SIDE - 17, 17, 0] > 200)
        self.interrupt(self.player)
        with Image.open(self.folder / "airbend-001.gif") as movie:
            self.assertTrue(self.smoke(numpy.asarray(movie.convert("RGB")).astype(int)))

    def test_k_calibrates_and_says_how_to_do_so_again(self):
        header, pose = self.tool("mocap", "synth", "up").stdout.splitlines()[:2]
        self.write("pose.csv", f"{header}\n{pose}\n")
        self.open("pose.csv", "--frames", 10000, "--set", "shot.fps=4")
        self.do("key", "k")
        room = self.next_message("calibrated").split()[-1]
        self.quit()
        self.tool("airbend", "play", synthetic_model(), "pose.csv", room, "--scene", "plain.ini",
                  "--frames", 1, "--save", "show", "-o", "last.png")
        [row] = rows((self.folder / "show/player-1.csv").read_text())
        for axis in "xz":
            self.assertAlmostEqual(float(row[f"left_hip_{axis}"]) + float(row[f"right_hip_{axis}"]), 1, delta=0.01)

    def test_a_recording_shows_the_same_picture_as_without_a_window(self):
        header, pose = self.tool("mocap", "synth", "up").stdout.splitlines()[:2]
        self.write("pose.csv", f"{header}\n{pose}\n")
        slow = ["pose.csv", "--set", "shot.fps=4"]  # so that quality stays at its best
        self.tool("airbend", "play", synthetic_model(), *slow, "--scene", "plain.ini", "--frames", 1,
                  "-o", "headless.png")
        expected = numpy.asarray(Image.open(self.folder / "headless.png")).astype(int)[40:]
        self.assertGreater((expected[..., 2] > expected[..., 0] + 30).sum(), 100)
        self.open(*slow, "--frames", 10000)
        self.wait_for("the same picture", lambda: (self.screen()[40:] == expected).all())
        self.do("search", "--name", "Airbend", "windowsize", SIDE // 2, SIDE // 2)
        self.wait_for("a smaller one", lambda: (blue := self.screen()[..., 2] > 60).any()
                      and not blue[SIDE // 2:].any())
        self.quit()


if __name__ == "__main__":
    unittest.main()
