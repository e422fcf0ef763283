"""Frames as they come: sources, watching them, the player, and bodies in pictures. Sockets are on loopback."""

import dataclasses
import itertools
import socket
import subprocess
import threading
import warnings

import numpy as np
from package import IS_WORKING, airbend, builtin_model, in_threads, raises_for_each, run_until_ctrl_c

from harness import BUILD, ToolTest, needs_program, shared_data  # isort: skip

mocap, smoke = airbend.mocap, airbend.smoke
TAKE, _ = mocap.synthesize(["left", "up"], seed=4)
SMALL = {"domain.cell_size": 0.3, "shot.size": "48x32", "shot.fps": 8}
MODELS = BUILD / "share/airbend/pose"


def wrong_frames():
    good = next(TAKE.frames())
    return [None, good.positions, *(dataclasses.replace(good, **wrong) for wrong in [
        {"positions": good.positions[1:]}, {"positions": good.positions.T}, {"joints": good.joints[1:]},
        {"joints": [None] * len(good.joints)}, {"channels": [1]}, {"time": np.nan}, {"person": 8}, {"person": -1},
        {"tracker": -1}])]


class Sources(ToolTest):
    def test_a_player_stops_once_its_tracker_falls_silent(self):
        with mocap.Source(0) as source:
            TAKE.trim(0, 0.2).send(source.name, speed=10)
            pictures = itertools.islice(smoke.Player(builtin_model(), SMALL).play(source, timeout=0.2), 30)
            self.assertIn(len(list(pictures)), range(2, 30))

    def test_a_tracker_s_frames_arrive_and_the_port_is_given_up(self):
        short = TAKE.trim(0, 0.5)
        with mocap.Source(0) as source:
            self.assertRegex(source.name, r"^127\.0\.0\.1:\d+$")
            self.assertRaises(OSError, mocap.Source, source.name)
            short.send(source.name, speed=10)
            frames = list(source.frames(timeout=0.05))
            self.assertFalse(source.has_ended)
        self.assertEqual((list(source), source.read(), source.has_ended), ([], [], True))
        self.assertRaisesRegex(ValueError, "closed", getattr, source, "sighting")
        heads = [frame.positions[frame.joints.index("head")] for frame in frames if not frame.is_gone]
        np.testing.assert_allclose(heads, short.positions[:, short.joint("head")], atol=1e-4)
        mocap.Source(source.name).close()

    def test_a_tracker_is_recorded_from_now_on(self):
        done = threading.Event()
        with mocap.Source(0) as source, socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.connect(("127.0.0.1", int(source.name.split(":")[1])))
            sender.send(b"time,level\n0,1\n0.01,1\n0.02,1\n")

            def send():
                for number in itertools.takewhile(lambda _: not done.wait(0.01), itertools.count(3)):
                    sender.send(b"%g,2\n" % (number / 100))

            (sending := threading.Thread(target=send, daemon=True)).start()
            source.record(self.folder / "take.csv", 0.1)
            done.set()
            sending.join()
        self.assertEqual(set(mocap.read(self.folder / "take.csv").channels.flat), {2})

    def test_closing_ends_another_thread_s_loop_and_ctrl_c_this_one_s(self):
        source = mocap.Source(0)
        waiting = threading.Thread(target=list, args=[source], daemon=True)
        waiting.start()
        waiting.join(0.05)
        source.close()
        waiting.join(20)
        self.assertFalse(waiting.is_alive())
        self.assertEqual(run_until_ctrl_c("list(airbend.mocap.Source(0))", IS_WORKING), "stopped\n")

    def test_a_recording_gives_each_frame_once(self):
        TAKE.write(self.folder / "take.csv")
        source = mocap.Source(self.folder / "take.csv")
        first = source.read(0.5)
        source.record(self.folder / "part.csv", 1.01)
        self.assertRaises(FileExistsError, source.record, self.folder / "part.csv")
        part = mocap.read(self.folder / "part.csv")
        rest = sorted((frame for frames in in_threads(lambda _: list(source)) for frame in frames),
                      key=lambda frame: frame.time)
        self.assertEqual((len(first), part.frame_count, source.has_ended), (16, 31, True))
        np.testing.assert_allclose([*(frame.positions for frame in first), *part.positions,
                                    *(frame.positions for frame in rest)], TAKE.positions, atol=1e-4)
        raises_for_each(self, mocap.Source, lambda: mocap.Source(0, camera=0), lambda: mocap.Source(0, people=9),
                        lambda: mocap.Source(0, protocol="smtp"), lambda: mocap.Source(0, colour=1),
                        lambda: mocap.Source(1.5), lambda: source.read(np.nan), lambda: list(source.frames(np.nan)))

    def test_each_person_is_watched_whatever_their_joints_order(self):
        other = [mocap.Frame(frame.time, frame.positions[::-1], frame.joints[::-1], person=3)
                 for frame in mocap.synthesize(["shoot"], seed=2)[0].frames()]
        later = [dataclasses.replace(frame, time=frame.time + 20, person=3) for frame in TAKE.frames()]
        frames = sorted([*TAKE.frames(), *other, *later], key=lambda frame: frame.time)
        for events in in_threads(lambda _: list(builtin_model().watch(frames)), 2):
            self.assertEqual([event for event in events if event.person == 0], builtin_model().spot(TAKE))
            self.assertEqual([event.gesture for event in events if event.person == 3], ["shoot", "left", "up"])
        raises_for_each(self, *(lambda wrong=wrong: list(builtin_model().watch([wrong])) for wrong in wrong_frames()))


class Playing(ToolTest):
    def test_a_clip_and_its_source_make_the_same_smoke(self):
        TAKE.write(self.folder / "take.csv")
        densities = []
        for performers in mocap.read(self.folder / "take.csv"), mocap.Source(self.folder / "take.csv"):
            player = smoke.Player(builtin_model(), SMALL)
            player.set_look(color=(1, 0, 0), mode="shown")
            player.record(self.folder / "saved", force=True)
            self.assertEqual([each.gesture for events in player.play(performers) for each in events], ["left", "up"])
            self.assertAlmostEqual(player.simulation.time, TAKE.duration, delta=1 / 8)
            picture, simulation = player.draw().astype(int), player.simulation
            del player
            densities.append(simulation.density)
        np.testing.assert_array_equal(*densities)
        self.assertGreater(densities[0].sum(), 0)
        self.assertGreater((picture[..., 0] - picture[..., 1]).max(), 40)
        self.assertEqual([cue.gesture for cue in smoke.read_timeline(self.folder / "saved/timeline.csv")],
                         ["left", "up"])
        self.assertRaises(FileExistsError, smoke.Player(builtin_model(), SMALL).record, self.folder / "saved")

    def test_wrong_frames_raise_and_wild_ones_and_threads_do_no_harm(self):
        player, frames = smoke.Player(builtin_model(), SMALL), list(TAKE.frames())
        raises_for_each(self, *(lambda wrong=wrong: player.push(wrong) for wrong in wrong_frames()),
                        lambda: list(player.play(frames)), lambda: player.step(np.nan), lambda: player.draw(0),
                        lambda: player.set_look(8), lambda: player.set_look(color=(2, 0, 0)),
                        lambda: smoke.Player(TAKE), lambda: smoke.Player(builtin_model(), body="absent"))

        def work(person):
            for frame in frames[:8]:
                player.push(dataclasses.replace(frame, person=person,
                                                positions=frame.positions * [1, np.nan, 1e30, np.inf][person]))
            player.step()
            return player.draw().shape, np.isfinite(player.simulation.density).all()

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.assertEqual(in_threads(work, 4), [((32, 48, 4), True)] * 4)

    def test_a_mirror_shows_its_picture_after_the_array_is_gone(self):
        player, picture = smoke.Player(builtin_model(), SMALL, body="mirrored"), np.zeros((32, 48, 3), np.uint8)
        picture[:, :24, 1] = 200
        seen = mocap.Sighting(0, picture, None, (0, 1, 3), 40)
        player.show(seen)
        picture[:] = 9
        raises_for_each(self, *(lambda wrong=wrong: player.show(seen._replace(**wrong)) for wrong in [
            {"landmarks": np.zeros((5, 3))}, {"picture": picture / 255}, {"picture": picture[:0]},
            {"focal_length": np.nan}]))
        self.assertEqual(player.draw()[16, [4, 44], :3].tolist(), [[0, 0, 0], [0, 200, 0]])


class Pictures(ToolTest):
    def tracker(self):
        if not (MODELS / "NOTICE").exists():
            self.skipTest("the pose models are absent; `make deps pose` gets them")
        return mocap.PoseTracker(models=MODELS)

    def test_missing_models_are_named(self):
        self.assertRaises(airbend.UnsupportedError, mocap.PoseTracker, models=self.folder)

    def test_an_empty_picture_has_nobody_and_a_wrong_one_raises(self):
        tracker, grey = self.tracker(), np.zeros((40, 30), np.uint8)
        self.assertIsNone(tracker.sighting)
        for frame in in_threads(lambda _: tracker.push(grey), 3):
            self.assertTrue(frame.positions.shape == (33, 3) and np.isnan(frame.positions).all())
        raises_for_each(self, lambda: tracker.push(grey, np.nan), *(lambda bad=bad: tracker.push(bad) for bad in (
            None, grey / 255, grey[:0], grey[0], np.zeros((3, 40, 30), np.uint8), np.zeros((1, 20000), np.uint8))))
        self.assertEqual((tracker.sighting.picture.shape, tracker.sighting.landmarks), ((40, 30, 3), None))

    def test_a_raised_left_hand_is_found(self):
        tracker = self.tracker()
        raw = subprocess.check_output([needs_program("ffmpeg"), "-v", "error", "-nostdin", "-i",
                                       shared_data("videos/wave_left_p1.mp4"), "-frames:v", "3", "-s", "180x144",
                                       "-f", "rawvideo", "-pix_fmt", "bgr24", "-"])
        for picture in np.frombuffer(raw, np.uint8).reshape(3, 144, 180, 3):
            frame = tracker.push(picture[..., ::-1])
        left, right = frame.joints.index("LEFT_WRIST"), frame.joints.index("RIGHT_WRIST")
        self.assertGreater(frame.positions[left, 1], frame.positions[right, 1] + 0.3)
        self.assertLess(tracker.sighting.landmarks[left, 1], tracker.sighting.landmarks[right, 1] - 10)
