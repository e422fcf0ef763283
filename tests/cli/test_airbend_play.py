"""airbend play without a window, and the example of its loop."""

import itertools
import os
import random
import struct
import subprocess
import time
import unittest
from pathlib import Path

import numpy
from PIL import Image

from harness import BUILD, SANITIZED, needs_program, program, rows, shared_data
from live_support import PATIENCE, SMALL, LiveToolTest, gestures, own_socket, synthetic_model

ROOT = Path(__file__).resolve().parents[2]


def figure_and_smoke(path):
    """How many pixels are blue, and how many light grey, away from the words."""
    pixels = numpy.asarray(Image.open(path).convert("RGB")).astype(int)[24:55]
    red, blue = pixels[..., 0], pixels[..., 2]
    return (blue > red + 50).sum(), ((red > 110) & (blue < red + 20)).sum()


class RecordingTest(LiveToolTest):
    def play(self, *arguments, **options):
        return self.tool("airbend", "play", synthetic_model(), *arguments, *SMALL, **options)

    def test_a_first_run_needs_no_model_and_shows_figure_and_smoke(self):
        self.tool("mocap", "synth", "ball", "--seed", 7, "-o", "take.csv")
        done = self.tool("airbend", "play", "take.csv", "-o", "%03d.png", "--events", "-", *SMALL)
        self.assertIn("built-in gestures are used", done.stderr)
        [ball] = rows(done.stdout)
        self.assertEqual(ball["gesture"], "ball")
        spotted = round(24 * float(ball["time"]))
        figure, smoke = figure_and_smoke(self.folder / f"{spotted - 2:03}.png")
        self.assertGreater(figure, 30)
        self.assertEqual(smoke, 0)
        self.assertGreater(figure_and_smoke(self.folder / f"{spotted + 10:03}.png")[1], 20)
        self.assertAlmostEqual(len(list(self.folder.glob("*.png"))), spotted + 3 * 24, delta=1)

    def test_events_are_the_spotters_timeline(self):
        self.tool("mocap", "synth", "shoot", "track", "wander", "track", "up", "--seed", 7, "-o",
                  "take.csv")
        expected = self.tool("gesture", "spot", synthetic_model(), "take.csv", "--follow",
                             "track=right_hand", "--early").stdout
        self.assertEqual(gestures(expected), ["shoot", "track", "track", "up"])
        played = self.play("take.csv", "-o", "last.png", "--events", "-", "--body", "beside",
                           "--set", "shot.fps=4")
        self.assertEqual(played.stdout, expected)
        self.tool("smoke", "run", "-", "--grid", "8x16x8", "--frames", 1, input=played.stdout)

    def test_mirroring_exchanges_left_and_right(self):
        self.tool("mocap", "synth", "left", "right", "--seed", 7, "-o", "take.csv")
        done = self.play("take.csv", "-o", "last.png", "--events", "-", "--mirror", "--set",
                         "shot.fps=4")
        self.assertEqual(gestures(done.stdout), ["right", "left"])

    def test_a_movie_is_the_same_from_a_pipe_and_at_any_thread_count(self):
        take = self.tool("mocap", "synth", "up", "--seed", 7).stdout
        self.write("take.csv", take)
        self.play("take.csv", "-o", "a.gif", "--frames", 72)
        self.tool("airbend", "play", synthetic_model(), "-", "-o", "b.gif", "--frames", 72,
                  *SMALL[:4], "--threads", 3, input=take)
        self.assertEqual((self.folder / "a.gif").read_bytes(), (self.folder / "b.gif").read_bytes())
        with Image.open(self.folder / "a.gif") as movie:
            self.assertEqual(movie.n_frames, 72)

    def test_a_gesture_without_an_action_strikes_unless_the_scene_ignores_it(self):
        self.tool("gesture", "rename", synthetic_model(), "up=wave", "-o", "wave.model")
        self.tool("mocap", "synth", "up", "--seed", 7, "-o", "take.csv")
        for unknown, shoots in [("error", True), ("ignore", False)]:
            done = self.tool("airbend", "play", "wave.model", "take.csv", "-o", "last.png",
                             "--frames", 72, "--stats", "-", "--set", f"actions.unknown={unknown}",
                             *SMALL)
            self.assertEqual("gesture.wave.action" in done.stderr, shoots)
            self.assertEqual(float(rows(done.stdout)[-1]["mass"]) > 0, shoots)

    def test_a_saved_performance_renders_again_with_the_same_bodies_and_gestures(self):
        self.tool("mocap", "synth", "up", "--seed", 7, "-o", "short.csv")
        self.tool("mocap", "synth", "ball", "shoot", "left", "--seed", 8, "-o", "long.csv")
        stage = ["--set", "domain.cell_size=0.15", "--size", "128x128", "--set", "shot.fps=10"]
        live = self.tool("airbend", "play", synthetic_model(), "short.csv", "long.csv", *stage,
                         "--player", "2=shown", "--player", "2=#ff0000", "--save", "show",
                         "--stats", "-", "-o", "live%03d.png")
        self.assertIn("mode = shown\ncolor = #ff0000", (self.folder / "show/scene.ini").read_text())
        saved = rows((self.folder / "show/timeline.csv").read_text())
        self.assertEqual(sorted((row["id"], row["gesture"]) for row in saved),
                         [("1", "up"), ("2", "ball"), ("2", "left"), ("2", "shoot")])
        again = self.tool("smoke", "run", "show/timeline.csv", "--scene", "show/scene.ini",
                          "--stats", "-", "-o", "again%03d.png")
        masses = [[float(row["mass"]) for row in rows(done.stdout)] for done in (live, again)]
        count = min(map(len, masses))
        numpy.testing.assert_allclose(masses[1][:count], masses[0][:count], atol=0.1 * max(masses[0]))
        seen = []
        for frame in range(2, count, 3):
            a, b = (numpy.asarray(Image.open(self.folder / f"{name}{frame:03}.png").convert("RGB"))
                    .astype(int) for name in ("live", "again"))
            # There are no words either, which would be the largest difference.
            self.assertLess((abs(a - b).max(axis=2) > 60).sum(), 60, frame)
            seen.append(((b[..., 2] > b[..., 0] + 50).sum() > 50, (b[..., 0] > b[..., 2] + 50).sum() > 50))
        self.assertEqual([both for both, _ in itertools.groupby(seen)], [(True, True), (False, True)])

    def test_playing_in_a_saved_scene_keeps_its_people(self):
        self.tool("mocap", "synth", "up", "-o", "take.csv")
        play = "airbend", "play", synthetic_model(), "take.csv", "--size", "16x16", "--frames", 2, "-o", "a.png"
        self.tool(*play, "--set", "domain.cell_size=0.3", "--save", "first")
        self.tool(*play, "--scene", "first/scene.ini", "--save", "second")
        done = self.tool("smoke", "scene", "second/scene.ini")
        self.assertEqual([line for line in done.stdout.splitlines() if line.startswith("[performer")],
                         ["[performer player1]", "[performer player1_2]"])
        self.assertEqual(done.stderr, "")

    def test_people_whose_recordings_end_together_both_stay(self):
        take = self.tool("mocap", "synth", "up").stdout
        self.write("take.csv", "\n".join(take.splitlines()[:8]))
        self.tool("airbend", "play", synthetic_model(), "take.csv", "take.csv", "--set", "domain.cell_size=0.3",
                  "--size", "16x16", "--frames", 12, "--save", "show", "-o", "a.png")
        for number in 1, 2:
            self.assertNotEqual(rows((self.folder / f"show/player-{number}.csv").read_text())[-1]["head_x"], "")

    def test_a_room_places_the_tracker_and_volumes_are_written(self):
        self.tool("mocap", "synth", "up", "--seed", 7, "-o", "take.csv")
        first = rows((self.folder / "take.csv").read_text())[0]
        x, z = (sum(float(first[f"{side}_hip_{axis}"]) for side in ("left", "right")) / 2 for axis in "xz")
        self.tool("airbend", "play", synthetic_model(), "take.csv", f"--room={x - 1},0,{z},90,0.5",
                  "--set", "domain.cell_size=0.2", "--frames", 2, "--save", "show", "-o", "v%d.vdb")
        hip = rows((self.folder / "show/player-1.csv").read_text())[0]
        # A metre along X is half a metre backwards, from the stage's middle at 0.5, 0.5.
        for axis, expected in (("x", 0.5), ("z", 1)):
            self.assertAlmostEqual((float(hip[f"left_hip_{axis}"]) + float(hip[f"right_hip_{axis}"])) / 2,
                                   expected, delta=0.01)
        self.assertEqual([(self.folder / f"v{i}.vdb").read_bytes()[:4] for i in (1, 2)], [b" BDV"] * 2)

    def test_faults_get_one_line_and_leave_no_file(self):
        model = synthetic_model()
        take = self.tool("mocap", "synth", "up").stdout
        self.write("take.csv", take)
        self.write("cut.csv", take + "9,oops\n" + take.splitlines()[-1])
        self.write("imu.csv", "time,accel_x,accel_y,accel_z\n0,0,0,9\n0.1,0,0,9\n")
        for arguments, saying, status in [
                ([model], "give a recording, or --listen", 2),
                ([model, "take.csv", "--listen", 0], "not both", 2),
                (["--listen", "kinect"], "not a PORT", 2),
                (["take.csv", "--set", "smoke.bouyancy=1"], "buoyancy", 2),
                (["take.csv", "--follow", "track"], "LABEL=JOINT", 2),
                ([model, "take.csv", "--follow", "track=tail"], "no joint", 1),
                ([model, "absent.csv"], "absent.csv", 1),
                ([model, "cut.csv"], "cut.csv:", 1),
                ([model, "imu.csv"], "imu.csv", 1),
                (["take.csv", "--player", "9=solid"], "from 1 to 8", 2),
                (["take.csv", "--player", "2=#12345"], "2=#e07030,solid", 2),
                (["take.csv", "--room", "1,2"], "X,Y,Z", 2),
                (["take.csv", "--early", "--late"], "not both", 2),
                (["take.csv"] * 9, "at most 8", 2)]:
            with self.subTest(saying):
                self.refuses("airbend", "play", *arguments, "-o", "out.gif", "--events", "e.csv",
                             *SMALL, saying=saying, status=status)
        self.refuses("airbend", "play", "take.csv", "-o", "out.avi", saying=".gif", status=2)
        self.refuses("airbend", "play", "take.csv", saying="use -o OUT.gif",
                     env={"DISPLAY": "", "WAYLAND_DISPLAY": ""})
        self.refuses("airbend", "play", model, "take.csv", "-o", "out.gif", *SMALL,
                     saying="out.gif", disk_bytes=2000)


class TrackerTest(LiveToolTest):
    def play(self, *arguments, model=None):
        return self.listen("play", model or synthetic_model(), "--events", "-", *SMALL, *arguments)

    def packets(self, *moves, seed=7):
        """The OSCeleton datagrams of a synthetic take."""
        take = self.tool("mocap", "synth", *moves, "--seed", seed).stdout
        self.write("take.csv", take)
        with own_socket() as udp:
            udp.settimeout(PATIENCE)
            self.start(program("mocap"), "send", "take.csv", udp.getsockname()[1], "--speed", 10)
            return [udp.recv(65536) for _ in rows(take)]

    def send(self, player, packets, sender=None):
        """Each packet is bytes, or the socket to send from and bytes."""
        with own_socket() as udp:
            for packet in packets:
                source, data = packet if isinstance(packet, tuple) else (sender or udp, packet)
                source.sendto(data, ("127.0.0.1", player.port))
                time.sleep(0.005)

    def test_a_real_take_at_its_own_speed_gives_the_spotters_gestures_in_each_protocol(self):
        data = shared_data("gestures/precog")
        self.write("few.csv", "file,label,start,end\n" + "".join(
            f"{data / row['file']},{row['label']},{row['start']},{row['end']}\n"
            for row in rows((data / "manifest.csv").read_text()) if row["subject"] in ("s02", "s03")))
        self.tool("gesture", "train", "few.csv", "--method", "norm", "-o", "precog.model")
        take = data / "seq1_s01.csv"
        expected = gestures(self.tool("gesture", "spot", "precog.model", take, "--early").stdout)
        self.assertGreater(len(expected), 2)
        runs = []
        for protocol in ("osceleton", "vmc", "csv"):
            player = self.play("-o", f"{protocol}.png", "--set", "shot.fps=6", "--scene",
                               ROOT / "examples/scenes/precog.ini", "--grid", "10x8x6",
                               model="precog.model")
            runs.append((player, self.start(program("mocap"), "send", take, player.port,
                                            "--protocol", protocol)))
        for player, sender in runs:
            self.assertEqual(sender.wait(PATIENCE), 0)
            self.assertEqual(gestures(self.interrupt(player)[0]), expected)

    def test_a_second_sender_and_a_second_user_each_play_and_are_saved(self):
        ours, theirs = self.packets("up", "left"), self.packets("down", seed=8)
        user_two = [packet[:16] + packet[16:].replace(struct.pack(">i", 1), struct.pack(">i", 2))
                    for packet in self.packets("ball", seed=9)]
        player = self.play("-o", "last.png", "--save", "show")
        with own_socket() as stranger:
            self.send(player, [packet for moment in itertools.zip_longest(
                ours, [None] * 20 + [(stranger, packet) for packet in theirs], [None] * 40 + user_two)
                for packet in moment if packet])
        events = rows(self.interrupt(player)[0])
        self.assertEqual(sorted((row["id"], row["gesture"]) for row in events),
                         [("", "left"), ("", "up"), ("200", "down"), ("300", "ball")])
        self.assertEqual(sorted(path.name for path in (self.folder / "show").iterdir()),
                         ["player-1.csv", "player-2.csv", "player-3.csv", "scene.ini", "timeline.csv"])

    def test_a_killed_performance_can_be_rendered_and_is_not_replaced(self):
        packets = self.packets("up", "rest")
        player = self.play("-o", "last.png", "--save", "show")
        self.send(player, packets)
        timeline = self.folder / "show/timeline.csv"
        self.wait_for("the gesture", lambda: timeline.exists() and rows(timeline.read_text()))
        player.kill()
        player.wait()
        done = self.tool("smoke", "run", timeline, "--scene", "show/scene.ini", "--stats", "-", "-o",
                         "again.png")
        self.assertGreater(float(rows(done.stdout)[-1]["mass"]), 0)
        self.assertGreater(figure_and_smoke(self.folder / "again.png")[0], 30)
        self.refuses("airbend", "play", synthetic_model(), "take.csv", "--save", "show", "-o",
                     "b.gif", saying="--force")

    def test_the_duel_example_answers_two_senders(self):
        ours, theirs = self.packets("shoot", "rest"), self.packets("ball", "rest", seed=8)
        with own_socket() as udp:
            port = udp.getsockname()[1]
        with open(self.folder / "log", "w") as log:
            example = self.start(BUILD / "examples" / "duel", synthetic_model(), port, stderr=log)
        example.port = port
        with own_socket() as first, own_socket() as second:
            for i, pair in enumerate(zip(ours, theirs)):
                if i % 3 == 0:  # the example waits for its reader
                    example.stdout.buffer.read(512 * 512 * 4)
                self.send(example, zip((first, second), pair))
        example.stdout.buffer.read(2 * 512 * 512 * 4)
        heard = (self.folder / "log").read_text()
        for line in ("player 1: shoot", "player 2: ball", "player 1 charges"):
            self.assertIn(line, heard)

    def test_with_one_player_bad_packets_and_a_second_person_change_nothing(self):
        ours, theirs = self.packets("up", "left", "ball"), self.packets("shoot", "down", seed=8)
        chance = random.Random(1)
        for i in range(10, len(ours) - 1, 13):
            ours[i], ours[i + 1] = ours[i + 1], ours[i]
        user_two = [packet.replace(struct.pack(">i", 1), struct.pack(">i", 2)) for packet in theirs]
        player = self.play("-o", "last.png", "--players", 1)
        with own_socket() as stranger:
            stream = ours[:5]
            for i, packet in enumerate(ours[5:]):
                stream += [packet] * chance.choice([0, 1, 1, 1, 1, 1, 1, 2])
                stream += chance.choice([
                    [], [packet[:chance.randrange(len(packet))]], [chance.randbytes(64)],
                    [user_two[i % len(theirs)]], [(stranger, theirs[i % len(theirs)])]])
            self.send(player, stream)
        events, messages = self.interrupt(player)
        self.assertEqual(gestures(events), ["up", "left", "ball"], events + messages)
        self.assertRegex(messages, r"skipped [1-9]\d* malformed packets, [1-9]\d* late or repeated "
                                   r"and [1-9]\d* about others")

    def test_leaving_ends_tracking_and_a_restarted_sender_is_followed(self):
        tracking, later = self.packets("track", "wander")[:150], self.packets("down", seed=8)
        player = self.play("-o", "%04d.png", "--stats", "stats.csv")
        self.send(player, tracking)

        def figure_is_gone():
            pictures = sorted(self.folder.glob("*.png"))
            return len(pictures) > 24 and figure_and_smoke(pictures[-1])[0] == 0

        time.sleep(1)
        self.wait_for("the figure to go", figure_is_gone)
        time.sleep(1)
        with own_socket() as udp:
            self.send(player, later[:20] + later, udp)
        events = self.interrupt(player)[0]
        self.assertEqual(gestures(events), ["track", "down"])
        *followed, down = (float(row["time"]) for row in rows(events))
        self.assertGreater(len(followed), 30)
        self.assertGreater(down - followed[-1], 2)
        fading = [float(row["mass"]) for row in rows((self.folder / "stats.csv").read_text())
                  if followed[-1] + 1.5 < float(row["time"]) < down]
        self.assertEqual(fading, sorted(fading, reverse=True))

    def test_frames_follow_the_clock_in_silence(self):
        started = time.monotonic()
        done = self.tool("airbend", "play", synthetic_model(), "--listen", 0, "--frames", 24, "-o",
                         "%02d.png", *SMALL)
        self.assertGreater(time.monotonic() - started, 0.99)
        self.assertEqual(len(self.files()), 24)
        self.assertIn("set the tracker to send OSCeleton or VMC there", done.stderr)

    def test_a_busy_port_and_an_empty_pipe_say_what_to_do(self):
        with own_socket() as udp:
            self.refuses("airbend", "play", "--listen", udp.getsockname()[1], "-o", "out.gif",
                         saying="choose another port")
        done = self.tool("airbend", "play", synthetic_model(), "--listen", "-", "-o", "out.gif",
                         *SMALL, status=1)
        self.assertIn("held no frames", done.stderr)
        self.assertEqual(self.files(), [])

    def test_ctrl_c_keeps_the_movie_and_the_events(self):
        packets = self.packets("up")
        player = self.listen("play", synthetic_model(), "-o", "out.gif", "--events", "e.csv", *SMALL)
        self.send(player, packets)
        self.interrupt(player)
        self.assertEqual(gestures((self.folder / "e.csv").read_text()), ["up"])
        with Image.open(self.folder / "out.gif") as movie:
            movie.seek(movie.n_frames - 1)
            self.assertEqual(movie.convert("RGB").size, (96, 96))

    def test_ctrl_c_at_a_terminal_keeps_an_mp4(self):
        ffprobe = needs_program("ffprobe")
        player = self.listen("play", synthetic_model(), "-o", "out.mp4", "--stats", "-", *SMALL,
                             start_new_session=True)
        player.stdout.readline()
        os.killpg(player.pid, 2)
        self.assertEqual(player.wait(PATIENCE), 0, player.stderr.read())
        subprocess.run([ffprobe, "-v", "error", self.folder / "out.mp4"], check=True)

    @unittest.skipIf(SANITIZED, "the sanitizers hold on to freed memory")
    def test_memory_is_flat(self):
        # Spotting takes time for each gesture that a model knows, so this one knows two.
        self.tool("mocap", "synth", "track", "wander", "ball", "--people", 1, "-o", "one")
        self.tool("gesture", "train", "one", "--method", "norm", "-o", "one.model")
        header, *take = (self.folder / "one/synthetic_01.csv").read_text().splitlines()
        poses = itertools.cycle(line.partition(",")[2] for line in take)
        lines = (f"{i / 30:.4f},{pose}\n" for i, pose in enumerate(poses))
        player = self.start(program("airbend"), "play", "one.model", "--listen", "-", "-o",
                            "last.png", "--events", "e.csv", *SMALL, stdin=subprocess.PIPE)
        player.stdin.write(header + "\n")
        kilobytes = []
        for count in (15000, 30000):
            player.stdin.writelines(itertools.islice(lines, count))
            status = Path(f"/proc/{player.pid}/status").read_text()
            kilobytes.append(int(status.split("RssAnon:")[1].split()[0]))
        self.assertLess(kilobytes[1] - kilobytes[0], 400)
        self.assertGreater((self.folder / "e.csv").read_text().count(",ball,"), 10)

    def test_the_example_answers_a_tracker(self):
        packets = self.packets("ball")
        with own_socket() as udp:
            port = udp.getsockname()[1]
        example = self.start(BUILD / "examples" / "play", synthetic_model(), port)
        example.port = port

        def read_picture():
            pixels = example.stdout.buffer.read(512 * 512 * 4)
            Image.frombytes("RGBA", (512, 512), pixels).resize((96, 96)).save(self.folder / "a.png")
            return figure_and_smoke(self.folder / "a.png")

        self.assertEqual(read_picture(), (0, 0))
        # The example waits for its reader, while the packets wait in its socket.
        self.send(example, packets)
        self.wait_for("smoke", lambda: read_picture()[1] > 20)
        self.assertEqual(example.stderr.readline(), "ball\n")


if __name__ == "__main__":
    unittest.main()
