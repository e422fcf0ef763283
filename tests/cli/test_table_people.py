"""Who is who in tables, and points that a tracker has lost."""

from harness import rows
from motion_support import SAMPLES
from table_support import COCO, TableTest, body, columns, table

HAND = [f"{axis}{i}" for i in range(21) for axis in "xyz"]


def people(column, sightings):
    return table(
        ["frame", column] + columns(COCO, "xy"), *([frame, who] + body(x, depth=False) for frame, who, x in sightings)
    )


class People(TableTest):
    CROWD = [(0, 7, 900), (1, 7, 901), (1, 3, 101), (2, 3, 102), (3, 3, 103), (3, 9, 1500), (4, 3, 104), (5, 9, 1501)]

    def test_the_one_seen_most_is_followed(self):
        for column in ("track_id", "Person", "track", "individual", "body_id", "id"):
            with self.subTest(column):
                read = self.table(people(column, self.CROWD))
                self.assertEqual(read.xs("nose"), [None, 101, 102, 103, 104, None])
                self.assertIn('"3" is seen most', read.warnings)
                self.assertEqual(read.info["channels"], [])

    def test_a_person_is_chosen(self):
        read = self.table(people("track_id", self.CROWD), "--person", "7")
        self.assertEqual(read.xs("nose"), [900, 901, None, None, None, None])
        self.assertNotIn("person", read.warnings)
        self.refused(people("track_id", self.CROWD), "--person", "8", saying='--person takes "7", "3", "9"')
        self.assertEqual(self.read(SAMPLES / "sleap_two_tracks.csv", "--person", "track_1").xs("snout")[0], 400)
        self.assertIn("--person does nothing", self.read(SAMPLES / "coco17_numbered.csv", "--person", "1").warnings)

    def test_rows_may_be_sorted_by_person(self):
        read = self.table(people("track_id", sorted(self.CROWD, key=lambda row: -row[1])))
        self.assertEqual(read.xs("nose"), [101, 102, 103, 104])

    def test_each_row_may_have_its_own_time(self):
        for header in (["time", "frame"], ["time", "note"]):
            read = self.table(
                table(
                    header + ["track_id"] + columns(COCO),
                    *([frame / 30 + who / 1000, frame, who] + body(x) for frame, who, x in self.CROWD[1:5]),
                )
            )
            self.assertEqual(read.xs("nose"), [101, 102, 103])

    def test_long_ids_stay_apart(self):
        first, second = 72057594037928801, 72057594037928802
        read = self.table(people("tracking_id", [(0, first, 100), (0, second, 900), (1, second, 901)]))
        self.assertEqual(read.xs("nose"), [900, 901])
        late = people("tracking_id", [(0, 0, 500), (1, first, 100), (1, second, 900), (2, second, 901)])
        self.assertEqual(self.table(late, "--person", second).xs("nose"), [None, 900, 901])

    def test_a_row_of_totals_is_no_frame(self):
        for column, cell, word in (("track", "a", "Total"), ("label", "a", "TOTAL:"), ("", 0, "Average")):
            with self.subTest(column):
                lines = ([name, frame] + body(x) for name, frame, x in ((cell, 1, 10), (cell, 2, 11), (word, 3, 21)))
                read = self.table(table([column, "frame"] + columns(COCO), *lines))
                self.assertEqual(read.xs("nose"), [10, 11])
                self.assertIn("t.csv:4: the row", read.warnings)
        signs = table(["label"] + columns(COCO), ["kind"] + body(10), ["mean"] + body(11))
        self.assertEqual(self.table(signs).xs("nose"), [10, 11])

    def test_a_new_id_in_the_same_place_is_the_same_person(self):
        sightings = [(0, 1, 100), (1, 2, 101), (2, 2, 102), (3, "", 103), (4, 2, 104), (5, 5, 900), (6, 6, 106)]
        self.assertEqual(self.table(people("track_id", sightings)).xs("nose"), [100, 101, 102, 103, 104, None, 106])

    def test_of_two_new_ids_the_nearer_is_the_person(self):
        sightings = [(frame, 1, 100) for frame in range(3)] + [(3, 2, 170), (3, 3, 101), (4, 2, 170), (4, 3, 102)]
        self.assertEqual(self.table(people("track_id", sightings)).xs("nose"), [100, 100, 100, 101, 102])

    def test_an_id_of_minus_one_is_no_id(self):
        sightings = [(frame, who if frame % 3 else -1, 800 * who - 700 + frame) for frame in range(6) for who in (2, 1)]
        read = self.table(people("track_id", sightings))
        self.assertEqual(read.xs("nose"), list(range(900, 906)))

    def test_points_at_minus_one_show_nobody(self):
        first = [body(100)] + [[-1] * 51] * 2
        wide = table(columns(COCO, prefix="p1_") + columns(COCO, prefix="p2_"), *(one + body(900) for one in first))
        tall = table(["frame", "track"] + columns(COCO),
                     *(line for i, one in enumerate(first) for line in ([i, 1] + one, [i, 2] + body(900))))
        for text in (wide, tall):
            self.assertEqual(self.table(text).xs("nose"), [900] * 3)
        flickers = table(columns(COCO), *(line for _ in range(8) for line in (body(100), [-1] * 51)))
        self.assertEqual(self.table(flickers).xs("nose"), [100, None] * 8)

    def test_a_clock_that_ticks_within_some_frames_adds_none(self):
        lines = [[33 * frame + (who > frame % 3), who] + body(100 + 400 * who + frame)
                 for frame in range(6) for who in range(3)]
        lines[4][0] += 1
        lines[5][0] += 1
        read = self.table(table(["time (ms)", "track_id"] + columns(COCO), *lines))
        self.assertEqual(read.xs("nose"), list(range(100, 106)))

    def test_a_tracker_may_write_its_empty_places(self):
        lines = ([frame, who] + (body(100 + frame, depth=False) if (frame < 3) == (who == 1) else [0] * 34)
                 for frame in range(5) for who in (1, 2))
        read = self.table(table(["frame", "body_id"] + columns(COCO, "xy"), *lines))
        self.assertEqual(read.xs("nose"), [100, 101, 102, 103, 104])

    def test_an_id_that_numbers_rows_is_nobody(self):
        read = self.table(people("id", [(frame, frame, 100 + frame) for frame in range(4)]))
        self.assertEqual(read.xs("nose"), [100, 101, 102, 103])

    def test_bodies_with_no_id_are_not_mixed(self):
        text = people("note", [(frame, "", x) for frame in range(3) for x in (100, 900)])
        self.refused(text, saying="t.csv:3: two rows of one moment show different bodies")

    def test_a_pipe_follows_the_first_or_the_chosen(self):
        self.tool("mocap", "synth", "up", "-o", "up.csv")
        header, *lines = (self.folder / "up.csv").read_text().splitlines()
        text = table("person," + header, *(f"{who},{line}" for line in lines[:3] for who in ("ann", "bob")))
        self.assertEqual(len(rows(self.tool("mocap", "send", "-", "-", "--speed", 1000, input=text).stdout)), 3)
        self.assertIn(
            'takes "ann", "bob"', self.tool("mocap", "send", "-", "-", "--person", "eve", input=text, status=1).stderr
        )

    def test_people_side_by_side(self):
        for first, second in (("Ann:", "Bob:"), ("person1_", "person2_")):
            with self.subTest(first):
                text = table(
                    ["time"] + columns(COCO, prefix=first) + columns(COCO, prefix=second) + columns(["ball"]),
                    [0] + [""] * 51 + body(900) + [1, 2, 3],
                    [0.1] + body(100) + body(901) + [1, 2, 3],
                )
                read = self.table(text)
                self.assertEqual((len(read.info["joints"]), read.xs(read.roles["head"])), (18, [900, 901]))
                self.assertIn("more than one person", read.warnings)
                read = self.table(text, "--person", first[:-1])
                self.assertEqual((len(read.info["joints"]), read.xs(read.roles["head"])), (17, [None, 100]))

    def test_an_animal_is_chosen(self):
        read = self.read(SAMPLES / "dlc_two_animals.csv", "--person", "m2")
        self.assertEqual((len(read.info["joints"]), read.xs("snout")), (4, [370, 372, 374]))
        self.refused((SAMPLES / "dlc_two_animals.csv").read_text(), "--person", "m3", saying='"m1", "m2"')


class Hands(TableTest):
    SEEN = [(0, 1, 900), (1, 0, 101), (1, 1, 901), (2, 1, 902), (2, 0, 102)]

    def test_a_row_for_each_hand(self):
        for column, names, joints in (
            ("handedness", ("Left", "Right"), ("left", "right")),
            ("hand", (0, 1), ("hand_0", "hand_1")),
        ):
            read = self.table(
                table(["frame", column] + HAND, *([frame, names[hand]] + body(x, 21) for frame, hand, x in self.SEEN))
            )
            self.assertEqual(read.xs(f"{joints[0]}_WRIST"), [None, 101, 102])
            self.assertEqual(read.xs(f"{joints[1]}_WRIST"), [900, 901, 902])
            self.assertEqual((read.info["joints"][0], read.info["channels"]), (f"{joints[0]}_WRIST", []))

    def test_each_hand_may_have_its_own_time(self):
        read = self.table(
            table(
                ["time", "hand"] + HAND,
                *(
                    [frame / 30 + i / 1000, ("Left", "right", "LEFT")[hand or i % 2 * 2]] + body(x, 21)
                    for i, (frame, hand, x) in enumerate(self.SEEN)
                ),
            )
        )
        self.assertEqual((read.xs("left_WRIST"), read.xs("right_WRIST")), ([None, 101, 102], [900, 901, 902]))

    def long(self, sightings, header="frame,hand,landmark,x,y,z"):
        return self.table(
            table(header, *([frame, hand, i, x + i, 5, 1] for frame, hand, x in sightings for i in range(21)))
        )

    def test_a_row_for_each_point_of_numbered_hands(self):
        read = self.long(self.SEEN)
        self.assertEqual(read.xs("hand_0_THUMB_CMC"), [None, 102, 103])
        self.assertEqual(read.xs("hand_1_WRIST"), [900, 901, 902])

    def test_numbers_as_numpy_saves_them_are_the_same_names(self):
        lines = ([f"{value:.18e}" for value in (frame, 1, i, 7 + frame, 5, 1)] for frame in range(2) for i in range(21))
        read = self.table(table("# frame,person,landmark,x,y,z", *lines))
        self.assertEqual((len(read.info["joints"]), read.xs("WRIST")), (21, [7, 8]))
        self.assertIn("WRIST", self.long([(0, "1.000000000000000000e+00", 1), (1, 1, 2)]).info["joints"])

    def test_one_hand_keeps_plain_names(self):
        self.assertEqual(self.long([(0, "Right", 1), (1, "Right", 2)]).xs("WRIST"), [1, 2])

    def test_hands_that_nothing_tells_apart_are_followed_by_place(self):
        read = self.long(self.SEEN, "frame,note,landmark,x,y,z")
        self.assertEqual((read.xs("WRIST"), read.xs("PINKY_TIP")), ([900, 901, 902], [920, 921, 922]))
        self.assertIn("comes twice", read.warnings)

    def test_a_named_hand_has_no_visibility(self):
        names = ["LEFT_WRIST", "WRIST", "THUMB_CMC", "PINKY_TIP"]
        read = self.table(table(columns(names, ["x", "y", "z", "visibility"]), [1, 2, 3, 0] * 4))
        self.assertEqual([read.xs(name) for name in names], [[None], [1], [1], [1]])

    def test_only_the_pose_has_a_visibility(self):
        lists = [("pose", 33, 0.9), ("left_hand", 21, 0), ("face", 40, 0)]
        read = self.table(
            table(
                "frame,time,type,landmark_index,x,y,z,visibility,speed",
                *([0, i / 1e5, kind, i, i + 1, 2, 3, seen, 1] for kind, count, seen in lists for i in range(count)),
            )
        )
        self.assertEqual([read.xs(joint) for joint in ("NOSE", "left_hand_WRIST", "face_39")], [[1], [1], [40]])
        self.assertIn('"speed" is left out', read.warnings)


class Zeros(TableTest):
    def track(self, names, *frames):
        return self.table(table(["time"] + columns(names), *([i / 30] + frame for i, frame in enumerate(frames))))

    def test_a_lost_marker(self):
        seen = [[310.5 + i, 305, 930] + body(300, 5) for i in range(4)]
        lost = [0, 0, 0] + body(300, 5)
        read = self.track("abcdef", lost, seen[0], seen[1], lost, lost, seen[2])
        self.assertEqual(read.xs("a"), [None, 310.5, 311.5, None, None, 312.5])

    def test_a_lone_point_that_leaps_or_passes(self):
        self.assertEqual(
            self.track("a", [1, 1, 2], [1.01, 1, 2], [0, 0, 0], [1.03, 1, 2]).xs("a"), [1, 1.01, None, 1.03]
        )
        self.assertEqual(self.track("a", *([i, i, i] for i in (-2, -1, 0, 1))).xs("a"), [-2, -1, 0, 1])

    def test_roots_stay(self):
        for root in ("root", "hips", "WRIST"):
            with self.subTest(root):
                others = body(1000) if root == "root" else [value - 290 for value in body(280)]
                read = self.track([root] + COCO, *([0, 0, 0] + others for _ in range(3)))
                self.assertEqual((read.xs(root), read.warnings), ([0, 0, 0], ""))

    def test_a_hand_measured_from_its_wrist_beside_a_lost_one(self):
        names = [f"{side}_hand_{i}" for side in ("left", "right") for i in range(21)]
        read = self.track(names, [0] * 63 + [0, 0, 0] + body(5, 20))
        self.assertEqual(
            [read.xs(name) for name in ("left_hand_0", "left_hand_20", "right_hand_0")], [[None], [None], [0]]
        )

    def test_rows_of_points(self):
        read = self.table(
            table(
                "frame,keypoint,x,y,conf",
                *(
                    [frame, i] + ([0, 0] if (frame, i) == (1, 3) else [5 + i, 9]) + [0.9]
                    for frame in range(2)
                    for i in range(17)
                ),
            )
        )
        self.assertEqual(read.xs("left_ear"), [8, None])
