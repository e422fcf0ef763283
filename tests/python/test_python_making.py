"""airbend.mocap's new motion: blends, loops, paths, the avatar and the author."""

import gc
import pickle
import shutil

import numpy as np
from package import airbend, in_threads, raises_for_each
from PIL import Image

from harness import ROOT, ToolTest  # isort: skip

mocap, exercise = airbend.mocap, airbend.mocap.synthesize_exercise


def travel(clip):
    return np.linalg.norm((clip.positions[-1, 0] - clip.positions[0, 0])[::2])


def jumps():
    return [exercise("jump", distance=distance) for distance in (0.4, 0.8, 1.2)]


class Blending(ToolTest):
    def test_weights_and_joins_travel_as_their_clips_do(self):
        clips = jumps()
        clips[2].write(self.folder / "far.bvh")
        near, far = travel(clips[0]), travel(clips[2])
        with self.assertWarnsRegex(airbend.AirbendWarning, "far.bvh: retargeted"):
            middle = mocap.blend([clips[0], self.folder / "far.bvh"])
        self.assertAlmostEqual(travel(middle), (near + far) / 2, delta=0.02)
        self.assertAlmostEqual(travel(mocap.join(clips[::2])), near + far, delta=0.05)
        registration = mocap.Registration(clips)
        strided = np.array([[3, 9, 0, 9, 1, 9]] * 2, np.int8)[:, ::2]
        for clip in in_threads(lambda _: registration.blend(strided)):
            self.assertAlmostEqual(travel(clip), (3 * near + far) / 4, delta=0.02)
        self.assertEqual([clip.name for clip in mocap.read_clips(self.folder)], [str(self.folder / "far.bvh")])

    def test_a_space_gives_what_is_asked_for(self):
        space = mocap.BlendSpace(jumps(), "travel", samples=30)
        space.save(self.folder / "jumps.space")
        copies, low = [mocap.BlendSpace.load(self.folder / "jumps.space"), pickle.loads(pickle.dumps(space))], space.low
        for made in in_threads(lambda index: [space, *copies][index % 3].request(0.65)):
            np.testing.assert_allclose([travel(made.clip), made.reached[0], made.weights.sum()], [0.65, 0.65, 1], 0.01)
        self.assertWarnsRegex(airbend.AirbendWarning, "range", copies[1].request, 9)
        self.assertEqual((space.labels, space.samples.shape, space.draw().shape[2]), (["travel"], (33, 1), 4))
        raises_for_each(self, *(lambda wrong=wrong: copies[0].request(wrong) for wrong in (np.nan, [1, 2], [], "far")))
        space = None
        gc.collect()
        self.assertAlmostEqual(low[0], 0.4, delta=0.03)

    def test_a_loop_in_place_ends_as_it_starts(self):
        loop = exercise("walk").loop()
        self.assertGreater(travel(loop), 0.5)
        still = loop.place(in_place=True, origin=(2, 0, 3))
        np.testing.assert_allclose(still.positions[-1], still.positions[0], atol=1e-4)
        np.testing.assert_allclose(still.positions[:, 0, ::2].mean(0), (2, 3), atol=0.05)
        path = loop.place(heading=90).positions[:, 0]
        np.testing.assert_allclose(path[-1] - path[0], (travel(loop), 0, 0), atol=0.01)

    def test_a_path_is_followed(self):
        graph = mocap.MotionGraph([exercise("walk", turn=turn, take=turn) for turn in (0, 45, 90)])
        self.write("path.csv", "x,z\n0,0\n0,3\n2,6\n")
        paths = [[(0, 0), (0, 3), (2, 6)], np.array([[0, 0, 2], [1, 1, 1], [0, 3, 6]]).T, self.folder / "path.csv"]
        for route in in_threads(lambda index: graph.follow(paths[index], draw=True), 3):
            self.assertLess(np.linalg.norm(route.clip.positions[-1, 0, ::2] - (2, 6)), 0.3)
            self.assertEqual((route.gait, round(route.length, 2), route.picture.shape[2]), ("walk", 6.61, 4))
        raises_for_each(self, *(lambda wrong=wrong: graph.follow(wrong, draw=True) for wrong in (
            [], [(0, 0)], [(0, 0), (np.nan, 1)], [(0, 0), (1e9, 1)], np.zeros((2, 4)), [1, 2], None,
            [(0, 0), (0, 2), (0.1, 0), (0.1, 2)])))

    def test_a_picture_is_the_command_s(self):
        exercise("jump").trim(0, 0.5).write(self.folder / "jump.bvh")
        self.tool("mocap", "render", "jump.bvh", "--size", "64x48", "--yaw", 60, "-o", "%d.png")
        clip = mocap.read(self.folder / "jump.bvh")
        pictures = clip.draw(clip.times[::-1], 64, 48, yaw=60)
        np.testing.assert_array_equal(pictures[-1], Image.open(self.folder / "1.png").convert("RGBA"))
        np.testing.assert_array_equal(pictures[-1], clip.draw(width=64, height=48, yaw=60))
        self.assertFalse(np.array_equal(pictures[0], pictures[-1]))

    def test_wrong_arguments_raise(self):
        clips, (imu, _) = jumps(), mocap.synthesize(["up"], imu=True)
        lost = mocap.Clip(np.full_like(clips[0].positions, np.nan), clips[0].joints)
        raises_for_each(
            self, *(lambda wrong=wrong: mocap.blend(clips, wrong) for wrong in ([1, 2], [0] * 3, [np.nan] * 3, [[]])),
            *(lambda make=make, wrong=wrong: make(wrong) for make in (mocap.blend, mocap.join, mocap.MotionGraph)
              for wrong in ([], None, [clips[0].positions], [imu, imu], [lost, lost])),
            lambda: mocap.blend(clips, np.zeros((0, 3))), lambda: mocap.join(clips, transition=np.nan),
            lambda: mocap.BlendSpace(clips, "beauty"), lambda: mocap.BlendSpace(clips, []),
            lambda: mocap.BlendSpace(clips, "reach", joint="tail"), lambda: mocap.BlendSpace(clips, ["reach"] * 9),
            lambda: clips[0].loop(np.nan), imu.loop, lambda: clips[0].place(origin=(np.nan, 0, 0)),
            lambda: clips[0].draw(np.nan), lambda: clips[0].draw(0, 0), lambda: clips[0].draw(yaw=np.nan),
            imu.draw, imu.fit_skeleton, lambda: clips[0].rename("mine"), lambda: exercise("swim"))


class Performing(ToolTest):
    def test_an_avatar_gives_a_headset_legs(self):
        walk, tracked = exercise("walk", take=9, steps=6), ["head", "left_wrist", "right_wrist"]
        headset = mocap.Clip(walk.positions[:, list(map(walk.joint, tracked))], tracked)
        avatar = mocap.Avatar([exercise("walk", take=take) for take in range(2)])
        whole, again = in_threads(lambda _: avatar.animate(headset), 2)
        np.testing.assert_array_equal(whole.positions, again.positions)
        knees = [clip.positions[:, clip.joint("left_knee")] for clip in (whole, walk)]
        self.assertLess(np.linalg.norm(knees[0] - knees[1], axis=1).mean(), 0.15)
        live = list(avatar.stream(headset, calibration=100))
        np.testing.assert_allclose([frame.positions for frame in live], whole.positions, atol=1e-3)
        lost = mocap.Clip(headset.positions * np.nan, tracked)
        raises_for_each(self, lambda: mocap.Avatar(walk, fade=np.nan).animate(headset),
                        *(lambda wrong=wrong, use=use: list(use(wrong)) for use in (avatar.animate, avatar.stream)
                          for wrong in ([], None, walk.positions, lost, mocap.synthesize(["up"], imu=True)[0])))

    def test_an_author_makes_the_command_s_motion(self):
        shutil.copy(ROOT / "examples/authoring/menu.ini", self.folder)
        for name in "walk", "jump", "reach":
            exercise(name).write(self.folder / f"{name}.bvh")
        moves = ["left", "up", "right", "front", "down", "back", "ball"]
        takes = [mocap.synthesize(moves, seed=seed, repeats=2, imu=True) for seed in range(2)]
        model = airbend.gesture.Model.train(airbend.gesture.Dataset.from_takes(takes))
        model.save(self.folder / "imu.model")
        mocap.synthesize(["left", "up", "ball"], seed=1, imu=True)[0].write(self.folder / "imu.csv")
        self.tool("airbend", "author", "imu.model", "menu.ini", "imu.csv", "-o", "theirs.bvh")
        author = mocap.Author(self.folder / "menu.ini", model.labels)
        self.assertIn("left = group legs", author.choices)
        raises_for_each(self, author.compose, lambda: author.push(0, None), lambda: author.push(np.nan, "left"),
                        lambda: mocap.Author(self.folder / "menu.ini", ["up"]))
        self.assertEqual([step.accepted for step in in_threads(lambda _: author.push(0, "down"))], [False] * 6)
        steps = [author.push(event.time, event.gesture, event.confidence, event.strength)
                 for event in model.watch(mocap.Source(self.folder / "imu.csv"), verify=True)]
        self.assertEqual(([step.accepted for step in steps], author.is_finished), ([True] * 3, True))
        author.compose().write(self.folder / "ours.bvh")
        self.assertEqual((self.folder / "ours.bvh").read_bytes(), (self.folder / "theirs.bvh").read_bytes())
