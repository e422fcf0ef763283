"""Pose trackers' JSON, NumPy arrays, NTU skeletons and MVNX: who is who, and what was lost."""

import json
import random
import unittest

import numpy
from motion_support import LOST, SAMPLES, ReadingTest
from table_support import COCO as NAMES
from table_support import columns, table

# COCO's points, in pixels from the nose.
COCO = [(0, 0), (9, -12), (-9, -12), (24, -6), (-24, -6), (57, 57), (-57, 57), (75, 141), (-75, 141), (81, 213),
        (-81, 213), (30, 207), (-30, 207), (33, 333), (-33, 333), (33, 459), (-33, 459)]


def person(x, y=100, size=1.0, score=0.9):
    return [[x + size * right, y + size * down, score] for right, down in COCO]


def flat(points):
    return [number for point in points for number in point]


def hand(x):
    return [{"x": x + point / 100, "y": 0.5, "z": -point / 100} for point in range(21)]


def results(frames, **more):
    """AlphaPose's, from each frame's people."""
    return [{"image_id": f"{frame}.jpg", "keypoints": flat(points), "idx": [0.0], **more}
            for frame, people in enumerate(frames) for points in people]


class JsonTest(ReadingTest):
    def of(self, document, *options):
        return self.read(self.write("a.json", json.dumps(document)), *options)


class Shapes(JsonTest):
    def test_each_producers_shape_gives_the_same_points(self):
        poses = [person(400), person(403)]
        poses[1][9] = [300, 200, 0.01]
        names = self.of(results([poses[:1]])).info["joints"]
        xys, scores = [[point[:2] for point in pose] for pose in poses], [[p[2] for p in pose] for pose in poses]
        shapes = {
            "AlphaPose, in no order": results([[pose] for pose in poses])[::-1],
            "AlphaPose as OpenPose": {f"{i}.jpg": {"people": [{"pose_keypoints_2d": flat(poses[i])}]} for i in (0, 1)},
            "COCO": {"categories": [{"keypoints": names}], "images": [{"id": 0}], "annotations": [
                {"id": 7 + i, "image_id": i, "bbox": [1, 2, 3, 4], "segmentation": [[5, 6] * 17],
                 "keypoints": flat([x, y, 2 * round(c)] for x, y, c in poses[i])} for i in (0, 1)]},
            "MMPose": {"meta_info": {"keypoint_id2name": dict(enumerate(names)), "skeleton_links": [[1, 2]] * 9},
                       "instance_info": [{"frame_id": i, "instances": [
                           {"keypoints": xys[i], "keypoint_scores": scores[i], "bbox": [[1, 2, 3, 4]]}]}
                           for i in (0, 1)]},
            "Ultralytics": [[{"name": "person", "confidence": 0.9, "track_id": 1, "box": {"x1": 1, "y1": 2},
                              "keypoints": {key: [point[i] for point in pose]
                                            for i, key in enumerate(("x", "y", "visible"))}}] for pose in poses],
            "PoseNet": [[{"score": 0.9, "keypoints": [{"part": name, "score": c, "position": {"x": x, "y": y}}
                                                      for name, (x, y, c) in zip(names, pose, strict=True)]}]
                        for pose in poses],
            "triples": poses,
            "sorted keys": {"10": {"keypoints": poses[1]}, "9": {"keypoints": poses[0]}},
            "zeros": [[[x, y] if c > 0.5 else [0, 0] for x, y, c in pose] for pose in poses],
        }
        for name, document in shapes.items():
            with self.subTest(name):
                motion = self.of(document)
                self.assertEqual((motion.info["joints"], motion.info["up"]), (names, "-y"))
                self.assertEqual((motion.at(1, "nose"), motion.xs("left_wrist")), ([403, 100, 0], [481, None]))

    def test_a_confidence_is_never_depth_nor_depth_a_confidence(self):
        small = [[x / 1000, y / 1000, c] for x, y, c in person(400)]
        self.assert_near(self.of([small]).at(0, "nose"), (0.4, 0.1, 0))
        deep = [[x, y, -0.2 + x] for x, y, _ in small]
        deep[4][2] = -0.1
        self.assert_near(self.of([deep]).at(0, "nose"), (0.4, 0.1, 0.2))

    def test_low_scores_count_double_where_they_run_low(self):
        self.assertEqual(self.of(results([[person(1, score=0.3)], [person(2, score=0.2)]])).xs("nose"), [1, None])

    def test_a_flat_list_may_start_with_a_lost_point(self):
        for lost in float("nan"), None:
            motion = self.of(results([[[[lost] * 3, *person(1)[1:]]], [person(2)]]))
            self.assertEqual((motion.xs("nose"), motion.xs("left_eye")), ([None, 2], [10, 11]))

    def test_pictures_with_nobody_are_lost_frames(self):
        self.assertEqual(self.of(results([[person(1)], [person(2)], [], [person(4)]])).xs("nose"), [1, 2, None, 4])
        stills = [{"image_id": name, "keypoints": flat(person(x))} for name, x in (("b7.png", 1), ("a2.png", 2))]
        motion = self.of(stills)
        self.assertEqual(motion.xs("nose"), [1, 2])
        self.assertIn("taken as listed", motion.warnings)

    def test_an_order_is_checked_against_the_body(self):
        pose = [[random.Random(joint).random(), joint / 10, -joint % 3 - 0.5] for joint in range(17)]
        pose[0], pose[1], pose[4] = [0, 0, 0], [-0.1, 0, 0], [0.1, 0, 0]
        motion = self.of([pose, pose])
        self.assertEqual((motion.roles["right_hip"], motion.at(1, "Hip")), ("RHip", [0, 0, 0]))
        self.assertEqual(self.of([pose + pose[1:9]]).roles, {})
        body_25b = person(400) + [[400, 140, 0.9], [400, 60, 0.9]] + [[400, 570, 0.9]] * 6
        self.assertEqual(self.of([body_25b]).at(0, "left_wrist"), [481, 313, 0])

    def test_a_face_never_stands_in_for_a_lost_body(self):
        face = [[0.5, 0.5, -0.1]] * 468
        motion = self.of([{"face": face, "pose": None}, {"face": face, "pose": [[0.1, 0.2, -0.3]] * 33}])
        self.assertEqual((len(motion.info["joints"]), motion.xs("NOSE")), (33, [None, 0.1]))

    def test_edge_impulse_units(self):
        sensors = [{"name": f"{name}{axis}", "units": unit} for name, unit in (("acc", "g"), ("gyr", "deg/s"))
                   for axis in "XYZ"] + [{"name": "flex", "units": "N/A"}]
        payload = {"interval_ms": 10, "sensors": sensors, "values": [[0, 0, 1, 180, 0, 0, 7]] * 3}
        motion = self.of({"payload": payload})
        self.assert_near([float(motion.track[2][name]) for name in ("time", "accel_z", "gyro_x", "flex")],
                         (0.02, 9.8067, 3.1416, 7))
        payload["values"][1] = [1, 2]
        self.refuses("mocap", "info", self.write("a.json", json.dumps({"payload": payload})), saying="row 2")


class People(JsonTest):
    def test_people_in_no_order_who_cross_and_vanish(self):
        shuffle = random.Random(1)
        frames = [[person(100 + 20 * frame), *[person(900 - 20 * frame, 130)] * (not 5 <= frame < 9),
                   *[person(120 + 20 * frame, 200, 0.3)] * (frame % 7 == 3)] for frame in range(40)]
        del frames[10][0]
        for people in frames:
            shuffle.shuffle(people)
        motion = self.of(results(frames))
        self.assertEqual(motion.xs("nose"), [None if frame == 10 else 100 + 20 * frame for frame in range(40)])
        self.assertIn('"1" is seen most', motion.warnings)
        self.assertEqual(self.of(results(frames), "--person", 2).xs("nose"),
                         [None if 5 <= frame < 9 else 900 - 20 * frame for frame in range(40)])
        self.refuses("mocap", "info", "a.json", "--person", "anna", saying='"1", "2"')

    def test_ids_are_believed_unless_they_only_number_the_list(self):
        def document(*ids):
            return [{"frame": frame, "id": who, "keypoints": person(x)}
                    for frame, xs in enumerate([(100, 900), (900, 100), (100, 900)])
                    for who, x in zip(ids, xs, strict=True)]

        self.assertEqual(self.of(document(0, 1)).xs("nose"), [100, 100, 100])
        tracked = document(7, 3)
        tracked[2:4] = tracked[3], tracked[2]
        self.assertEqual(self.of(tracked, "--person", 3).xs("nose"), [900, 100, 900])

    def test_the_larger_of_two_who_always_stay(self):
        self.assertEqual(self.of(results([[person(100, size=0.4), person(900)]] * 2)).xs("nose"), [900, 900])

    def test_ids_are_followed_as_in_a_table(self):
        def stay(who, x, frames):
            return [[(who, x)]] * frames

        def beside(frames):
            return [people + [(8, 2000)] * (1 <= number < 4) for number, people in enumerate(frames)]

        for story, frames, options, wanted, warning in [
                ("a new id in place", beside(stay(3, 99, 1) + stay(4, 100, 5) + stay(9, 101, 2)), [],
                 [99] + [100] * 5 + [101] * 2, '"4" is seen most'),
                ("a stranger", beside(stay(4, 100, 20) + stay(9, 900, 15)), [], [100] * 20 + [None] * 15, '"4" is'),
                ("alone, and back elsewhere", stay(4, 100, 15) + stay(9, 900, 20), [], [100] * 15 + [900] * 20,
                 "2 ids take turns"),
                ("a glimpse", stay(4, 100, 2) + stay(9, 900, 1) + stay(4, 100, 2), [], [100, 100, None, 100, 100],
                 '"4" is seen most'),
                ("named", stay(4, 100, 2) + stay(9, 101, 1), ["--person", 9], [None, None, 101], "")]:
            document = [{"bodies": [{"body_id": who, "keypoints": person(x)} for who, x in people]}
                        for people in frames]
            text = table(["frame", "body_id"] + columns(NAMES, ["x", "y", "confidence"]),
                         *([number, who] + flat(person(x)) for number, people in enumerate(frames)
                           for who, x in people))
            with self.subTest(story):
                for motion in self.of(document, *options), self.read(self.write("a.csv", text), *options):
                    self.assertEqual(motion.xs("nose"), wanted)
                    self.assertIn(warning, motion.warnings)
        self.assertIn("--person does nothing", self.of([person(1)], "--person", 1).warnings)


class Hands(JsonTest):
    def test_each_way_of_saying_which_hand(self):
        frames = [[("Left", 0.1), ("Right", 0.6)], [("Right", 0.7), ("Left", 0.2)], [("Right", 0.8)]]
        shapes = {
            "Tasks": lambda hands: {"handedness": [[{"categoryName": side}] for side, _ in hands],
                                    "landmarks": [hand(x) for _, x in hands]},
            "Solutions": lambda hands: {
                "multi_hand_landmarks": [{"landmark": hand(x)} for _, x in hands],
                "multi_handedness": [{"classification": [{"label": side}]} for side, _ in hands]},
            "listed": lambda hands: {"hands": [{"label": side, "landmarks": hand(x)} for side, x in hands]},
            "keyed": lambda hands: {side: hand(x) for side, x in hands},
            "zero-filled": lambda hands: {"left_hand": [0] * 63, **{
                f"{side.lower()}_hand": flat(point.values() for point in hand(x)) for side, x in hands}},
        }
        documents = {name: list(map(shape, frames)) for name, shape in shapes.items()}
        documents["an entry each"] = [{"time": frame / 30, "hand": side, "landmarks": hand(x)}
                                      for frame, hands in enumerate(frames) for side, x in hands]
        for name, document in documents.items():
            with self.subTest(name):
                motion = self.of(document)
                self.assertEqual((motion.xs("left_WRIST"), motion.xs("right_WRIST")),
                                 ([0.1, 0.2, None], [0.6, 0.7, 0.8]))

    def test_two_hands_with_one_label_keep_their_sides(self):
        frames = [{"handedness": sides, "landmarks": [hand(x) for x in xs]}
                  for sides, xs in ((["Left", "Right"], (0.1, 0.6)), (["Left", "Left"], (0.7, 0.2)))]
        self.assertEqual(self.of(frames).xs("left_WRIST"), [0.1, 0.2])

    def test_hands_with_no_label_are_not_mixed(self):
        motion = self.of([{"hands": [hand(x) for x in xs]} for xs in ((0.1, 0.6), (0.61, 0.11), (0.12,))])
        self.assertEqual(motion.xs("WRIST"), [0.1, 0.11, 0.12])

    def test_hands_go_with_their_own_body(self):
        people = [{"pose_keypoints_2d": flat(person(x)), "hand_left_keypoints_2d": [x + 5, 300, 0.8] * 21,
                   "hand_right_keypoints_2d": [0] * 63} for x in (900, 100)]
        motion = self.of({"version": 1.3, "people": people}, "--person", 1)
        self.assertEqual([motion.xs(name) for name in ("nose", "left_hand_WRIST", "right_hand_WRIST")],
                         [[100], [105], [None]])

    def test_leap(self):
        def frame(number, *hands):
            return json.dumps({"timestamp": 5000000 + 10000 * number,
                               "hands": [{"id": x, "type": side, "palmPosition": [x, 150, 0]} for side, x in hands],
                               "pointables": [{"handId": x, "type": 1, "tipPosition": [x + 1, 160, -70]}
                                              for _, x in hands]})

        lines = ['{"serviceVersion":"2.3.1","version":6}', frame(0, ("left", -50), ("right", 50)),
                 '{"event":{"type":"deviceEvent"}}', frame(1, ("right", 60))]
        motion = self.read(self.write("a.ldj", "\n".join(lines)))
        self.assertEqual((motion.xs("left_palm"), motion.xs("right_index_tip")), ([-50, None], [51, 61]))


class Folders(ReadingTest):
    def frames(self, folder, name, step, numbers=range(12)):
        for number in numbers:
            pose = person(400)
            pose[9][1] += step * number
            self.write(f"{folder}/{name}_{number:012}_keypoints.json",
                       json.dumps({"version": 1.3, "people": [{"pose_keypoints_2d": flat(pose)}]}))

    def test_videos_in_one_folder_are_takes(self):
        self.frames("out", "a", 1, [0, 1, 3])
        self.frames("out", "b", 1, range(5))
        self.assertEqual(self.read("out").info["frames"], 5)
        self.assertEqual(self.read("out", "--take", "a").xs("nose"), [400, 400, None, 400])
        self.write("out/b_000000000002_keypoints.json", '{"people":[')
        self.refuses("mocap", "info", "out", "--take", "b", saying="b_000000000002_keypoints.json:1")

    def test_a_folder_of_frames_is_one_example(self):
        for label, step in ("up", -20), ("down", 20):
            for take in range(3):
                self.frames(f"set/{label}/{take}", "clip", step + take)
        self.write("m.csv", "file,label\n" + "".join(f"set/{label}/{take},{label}\n"
                                                     for label in ("up", "down") for take in range(3)))
        for source in "set", "m.csv":
            self.tool("gesture", "train", source, "-o", "m.model")
            self.assertIn("down", self.tool("gesture", "classify", "m.model", "set/down/1").stdout.split("/1")[1])


class Arrays(ReadingTest):
    def of(self, array, *options):
        numpy.save(self.folder / "a.npy", array)
        return self.read("a.npy", *options)

    def test_types_orders_and_spare_axes(self):
        poses = numpy.array([person(400 + frame, score=1) for frame in range(5)])
        for array in (poses, poses.astype(">f4"), poses.astype("f2"), poses.astype("i2"), numpy.asfortranarray(poses),
                      poses[None], poses[:, None], poses[..., :2]):
            with self.subTest(shape=array.shape, type=array.dtype):
                motion = self.of(array)
                self.assertEqual((motion.info["frames"], motion.at(4, "left_wrist")), (5, [485, 313, 0]))

    def test_people(self):
        poses = numpy.array([[person(400 + frame), person(900)] for frame in range(5)])
        poses[3:, 1] = 0
        for array in poses, poses.swapaxes(0, 1):
            self.assertEqual(self.of(array).xs("nose"), [400, 401, 402, 403, 404])
            self.assertEqual(self.of(array, "--person", 2).xs("nose"), [900, 900, 900, None, None])

    def test_tables(self):
        table = numpy.arange(5 * 99.0).reshape(5, 99) + 0.5
        self.assertEqual(len(self.of(table).info["channels"]), 99)
        self.assertEqual(self.of(table, "--layout", "mediapipe").at(1, "NOSE"), [99.5, 100.5, 101.5])
        self.assertEqual(self.of(table[:, :6], "--layout", "imu").track[1]["gyro_x"], "102.5")

    def test_an_archives_arrays_are_takes(self):
        poses = numpy.array([person(400), person(401)])
        numpy.savez_compressed(self.folder / "a.npz", betas=numpy.ones(900), joints=poses, other=poses[:1], fps=50)
        motion = self.read("a.npz")
        self.assertEqual((motion.info["fps"], motion.xs("nose")), (50, [400, 401]))
        self.assertEqual(self.read("a.npz", "--take", "other").xs("nose"), [400])

    def test_what_is_not_one_recording_of_points(self):
        waves = numpy.sin(numpy.arange(10)[:, None, None] * 2 + numpy.arange(128)[:, None] / 20 + numpy.arange(3))
        for array, saying in [(numpy.array([{}]), "Python objects"), (numpy.ones((4, 30, 1662)), "(4, 30, 1662)"),
                              (waves, "axis of 128"), (-numpy.ones((4, 24, 4)), "no visibilities"),
                              (numpy.ones((0, 3)), "empty"), (numpy.ones(3, complex), "'<c16'")]:
            numpy.save(self.folder / "a.npy", array)
            self.refuses("mocap", "info", "a.npy", saying=saying)
        self.refuses("mocap", "info", self.write("a.npy", (SAMPLES / "freemocap_body.npy").read_bytes()[:-1]),
                     saying="cut short")


class Others(ReadingTest):
    def test_ntu(self):
        path = SAMPLES / "ntu_two_bodies.skeleton"
        self.assertIsNone(self.read(path, "--person", "72057594037900001").xs("Head")[0])
        lines = path.read_text().splitlines()
        lines[7] = lines[7][:-1] + "0"
        self.assert_near(self.read(self.write("a.skeleton", "\r\n".join(lines))).at(0, "Head"), LOST)
        self.refuses("mocap", "info", self.write("a.skeleton", "\n".join(lines[:20])), saying="20: it is cut short")

    def test_mvnx(self):
        text = (SAMPLES / "xsens_short.mvnx").read_text()
        subject = text[text.index("<subject"):text.index("</mvnx>")]
        two = text.replace("</mvnx>", subject.replace("demo", "Zo&#235;").replace("0.03 ", "9 ") + "</mvnx>")
        self.assertEqual(self.read(self.write("a.mvnx", two), "--person", "Zoë").xs("Head")[0], 9)
        for broken, saying in [(text[:-20], "not valid XML"), (text.replace("position", "velocity"), "Position"),
                               (text.replace(" 1.58<", "<"), "a.mvnx:14: expected 3 values"),
                               ("<?xml version='1.0'?><svg/>", "MVNX")]:
            self.refuses("mocap", "info", self.write("a.mvnx", broken), saying=saying)


if __name__ == "__main__":
    unittest.main()
