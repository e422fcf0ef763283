"""Retargeting as an animator would judge it: floors, steps, twist, spines and fingers."""

import subprocess
import sys
import unittest
from collections import defaultdict

import numpy as np
from harness import ROOT, ToolTest, shared_data

sys.path.append(str(ROOT / "tests" / "bench"))
import avatar_accuracy as tracks
import retarget_accuracy as scoring

FINGERS = ("Index", "Middle", "Ring", "Pinky")


def words(numbers):
    return " ".join(map(str, numbers))


def joint(name, offset, *children, end=(0, 0, 0)):
    inside = "".join(children) or f"End Site {{ OFFSET {words(end)} }}\n"
    return f"JOINT {name} {{ OFFSET {words(offset)} CHANNELS 3 Zrotation Xrotation Yrotation\n{inside}}}\n"


def rig_text(thigh=42, heel=7, turns=None):
    """Mixamo's names in a T-pose. `turns` has degrees about Z, X and Y for the joints that are not at rest."""
    def arm(side, x):
        fingers = [
            joint(
                f"{side}Hand{name}1",
                (8 * x, 0, 2 - place),
                joint(f"{side}Hand{name}2", (4 * x, 0, 0), end=(3 * x, 0, 0)),
            )
            for place, name in enumerate(FINGERS, 1)
        ]
        return joint(
            side + "Arm",
            (18 * x, 10, 0),
            joint(side + "ForeArm", (28 * x, 0, 0), joint(side + "Hand", (26 * x, 0, 0), *fingers)),
        )

    def leg(side, x):
        foot = joint(side + "Foot", (0, -40, 0), joint(side + "ToeBase", (0, -heel, 12), end=(0, 0, 6)))
        return joint(side + "UpLeg", (9 * x, -5, 0), joint(side + "Leg", (0, -thigh, 0), foot))

    head = joint("Neck", (0, 14, 0), joint("Head", (0, 10, 0), end=(0, 18, 0)))
    chest = joint("Spine2", (0, 12, 0), head, arm("Left", 1), arm("Right", -1))
    text = joint(
        "Hips",
        (0, 0, 0),
        joint("Spine", (0, 10, 0), joint("Spine1", (0, 12, 0), chest)),
        leg("Left", 1),
        leg("Right", -1),
    )
    names = [part.split()[0] for part in text.split("JOINT ")[1:]]
    values = " ".join(words((turns or {}).get(name, (0, 0, 0))) for name in names)
    text = text.replace("JOINT", "ROOT", 1).replace("CHANNELS 3", "CHANNELS 6 Xposition Yposition Zposition", 1)
    return f"HIERARCHY\n{text}MOTION\nFrames: 1\nFrame Time: 0.0333333\n0 {45 + thigh + heel} 0 {values}\n"


def turn_of(body, name):
    return scoring.angles(body.local[name])


class RetargetingTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("rig.bvh", rig_text())

    def play(self, source, *options, rig="rig.bvh"):
        self.tool("mocap", "convert", source, "out.bvh", "--retarget", rig, "--force", *options)
        return scoring.Body(self.folder / "out.bvh")

    def exercise(self, *arguments):
        self.tool("mocap", "synth", *arguments, "-o", "exercise.bvh", "--force")
        return tracks.read_track(self.folder / "exercise.bvh")

    def as_tracked(self, track, degrees=0, noise=0.008):
        """As a sensor that is a metre up, and tilted, would see it."""
        random, tilt = np.random.default_rng(2), scoring.turn_about(0, [degrees])[0]
        tracks.write_track(
            self.folder / "seen.csv",
            {name: (at + random.normal(0, noise, at.shape)) @ tilt.T - [0, 1, 0] for name, at in track.items()},
            30,
        )
        return "seen.csv"

    def assert_planted(self, body):
        soles = [body.sole(side) for side in scoring.SIDES]
        self.assertGreater(np.min(soles), -1)
        self.assertLess(np.abs(np.minimum(*soles)[[0, -1]]).max(), 1)
        # A stance's first and last frames may be just off the floor.
        slides = [scoring.slide(body.at[side + "ToeBase"][stance][1:-1]) for side in scoring.SIDES
                  for stance in scoring.runs(body.at[side + "ToeBase"][:, 1] < 0.4, 6)]
        self.assertGreater(len(slides), 3)
        self.assertLess(np.mean(slides), 0.7)

    def test_a_tilted_walk_is_levelled_and_planted_for_any_leg_or_heel(self):
        walk = self.exercise("walk")
        for noise, thigh, heel in (0.008, 42, 7), (0.008, 20, 17), (0, 70, 3):
            self.write("rig.bvh", rig_text(thigh, heel))
            body = self.play(self.as_tracked(walk, 8, noise))
            self.assert_planted(body)
            self.assertLess(np.ptp(body.at["Hips"][:, 1]), 15)
            self.assertGreater(np.ptp(body.at["Hips"][:, 2]), 300)
        self.assertGreater(np.ptp(self.play("seen.csv", "--feet", "free").at["Hips"][:, 1]), 40)

    def test_wild_ends_of_toes_move_neither_the_feet_nor_the_drawn_floor(self):
        self.exercise("walk")
        pictures = []
        for end in (0, 0, 0), (-11, -12, -2):
            tip = "End Site { OFFSET 0 0 6 }\n"
            rig = rig_text().replace(tip, joint("BigToe", (0, 0, 6), end=end), 1)
            self.write("rig.bvh", rig.rstrip() + " 0 0 0\n")
            self.assert_planted(self.play("exercise.bvh"))
            self.tool("mocap", "render", "out.bvh", "-o", "out.png", "--size", "64x64")
            pictures.append((self.folder / "out.png").read_bytes())
        self.assertEqual(*pictures)

    def test_a_jump_keeps_its_height_and_a_climb_its_steps(self):
        jump = self.exercise("jump", "--rise", 0.3)
        true = min(jump["left_ankle"][:, 1].max(), jump["right_ankle"][:, 1].max()) - jump["left_ankle"][0, 1]
        for source in "exercise.bvh", self.as_tracked(jump):
            self.assertAlmostEqual(np.ptp(self.play(source).at["LeftFoot"][:, 1]), 100 * true, delta=6)

        # A step under each footfall, between two landings.
        stairs = self.exercise("walk", "--steps", 8, "--distance", 2.6)
        stairs = {name: np.concatenate([at[[0] * 20], at, at[[-1] * 20]]) for name, at in stairs.items()}
        for name, at in stairs.items():
            along = stairs[name.replace("foot", "ankle") if name.endswith(("ankle", "foot")) else "hips"][:, 2]
            at[:, 1] += 0.5 * (along - along[0])
        climb = 100 * (stairs["left_ankle"][-1, 1] - stairs["left_ankle"][0, 1])
        self.assertGreater(climb, 80)
        for noise in 0, 0.008:
            body = self.play(self.as_tracked(stairs, 0, noise))
            self.assertAlmostEqual(body.sole("Left")[-1] - body.sole("Left")[0], climb, delta=6)
            self.assertLess(abs(body.sole("Left")[0]), 1)

    def test_a_limb_that_straightens_does_not_flip(self):
        self.tool("mocap", "synth", "punch", "kick", "side_kick", "-o", "strikes.csv")
        found = defaultdict(list)
        scoring.measure_turns(
            self.play(self.as_tracked(tracks.read_track(self.folder / "strikes.csv"), noise=0.02)), found
        )
        self.assertEqual({name: max(values) < 45 for name, values in found.items()}, dict.fromkeys(found, True))

    def standing(self, frames):
        return {name: at[[0] * frames] for name, at in self.exercise("jump").items()}

    def test_low_steps_on_the_spot_are_kept_and_stay_there(self):
        track = self.standing(100)
        for step in range(6):
            side, frames = ("left", "right")[step % 2], slice(20 + 8 * step, 29 + 8 * step)
            for name, height in ("knee", 0.06), ("ankle", 0.025), ("foot", 0.025):
                track[f"{side}_{name}"][frames, 1] += height * np.sin(np.linspace(0, np.pi, 9))
        body = self.play(self.as_tracked(track, noise=0.002))
        for side in scoring.SIDES:
            self.assertEqual(len(scoring.runs(body.sole(side) > 2, 1)), 3)
            self.assertLess(scoring.slide(body.at[side + "ToeBase"]), 0.1)

    def test_a_leaping_tracker_costs_no_strike_and_moves_no_standing_foot(self):
        track = self.standing(90)
        hip, shoulder = track["left_hip"][0], track["left_shoulder"][0]
        # The shin whips across in one frame, and is seen short.
        track["left_knee"][30:50] = hip + [0, 0, 0.5]
        track["left_ankle"][30:40] = hip + [0.2, 0, 0.7]
        track["left_ankle"][40:50] = hip + [-0.2, 0, 0.7]
        track["left_foot"][30:50] = track["left_ankle"][30:50] + [0, 0.1, 0.1]
        # A punch that is at full stretch for one frame.
        for frame, share in enumerate((0.15, 0.45, 1, 0.45, 0.15), 68):
            for name, reach in ("elbow", 0.28), ("wrist", 0.54), ("hand", 0.62):
                at = track["left_" + name]
                at[frame] += share * (shoulder + [0, 0, reach] - at[frame])
        body = self.play(self.as_tracked(track, noise=0.002))
        kick = body.at["LeftFoot"][40] - body.at["LeftUpLeg"][40]
        thigh, shin = body.bones("Left", scoring.LOWER_LIMB)
        self.assertLess(scoring.length(kick - [-shin * 0.5**0.5, 0, thigh + shin * 0.5**0.5]), 5)
        self.assertGreater((body.at["LeftHand"][70] - body.at["LeftArm"][70])[2], 52)
        self.assertLess(scoring.slide(body.at["RightToeBase"]), 0.5)

    def test_a_bare_skeleton_stands_on_its_lowest_joint_unless_a_pose_says_otherwise(self):
        text = rig_text().replace("\n0 94 0", "\n0 97 0").replace("OFFSET 0 0 0 CH", "OFFSET 0 97 0 CH")
        self.write("rig.bvh", text)
        seen = self.as_tracked(self.standing(20))
        self.assertLess(np.abs(self.play(seen).sole("Left")).max(), 0.1)
        self.assertAlmostEqual(self.play(seen, "--reference-pose", "rig.bvh").sole("Left").mean(), 3.1, delta=0.1)

    def test_toes_whose_ends_a_scene_leaves_out_stay_above_the_floor(self):
        text = rig_text().replace("OFFSET 0 0 6", "OFFSET 0 0 0")
        self.tool("mocap", "convert", self.write("short.bvh", text), "short.glb")
        tiptoe = rig_text(turns={"LeftFoot": (0, 45, 0), "RightFoot": (0, 45, 0)})
        body = self.play(self.write("tiptoe.bvh", tiptoe), rig="short.glb")
        tips = body.at["LeftToeBase"] + body.world["LeftToeBase"] @ [0, 0, 8]
        self.assertGreater(tips[:, 1].min(), -0.5)

    def test_joints_without_a_role_share_the_bend_and_fingers_go_together(self):
        source = rig_text(turns={"Spine2": (0, 40, 0), "LeftHandIndex1": (-50, 0, 0), "LeftHandIndex2": (-20, 0, 0)})
        for name in FINGERS[1:]:
            source = source.replace(f"Hand{name}", f"Prop{FINGERS.index(name)}_")
        body = self.play(self.write("bent.bvh", source.replace("Spine1", "Middle")))
        for name, degrees in [("Spine1", 20), ("Spine2", 20), *((f"LeftHand{name}1", 50) for name in FINGERS),
                              ("LeftHandRing2", 20), ("RightHandRing1", 0)]:
            self.assertAlmostEqual(turn_of(body, name)[0], degrees, delta=0.5, msg=name)
        self.tool("mocap", "synth", "punch", "-o", "punch.csv")
        self.assertLess(turn_of(self.play("punch.csv"), "RightHandMiddle1").max(), 0.1)

    def test_a_table_maps_bones_and_a_file_gives_the_reference_pose(self):
        self.exercise("walk")
        wanted = self.play("exercise.bvh")
        roles = {"hips": "Hips", "spine": "Spine", "chest": "Spine2", "neck": "Neck", "head": "Head"} | {
            f"{side.lower()}_{role}": side + name for side in scoring.SIDES
            for name, role in {**scoring.KINECT, "HandMiddle1": "hand"}.items()}
        text = rig_text()
        for name in roles.values():
            text = text.replace(f" {name} ", f" {name[::-1]}7 ")
        self.write("odd.bvh", text)
        convert = ("mocap", "convert", "exercise.bvh", "odd_out.bvh", "--retarget", "odd.bvh")
        self.refuses(*convert, saying="--bone-map")
        for heading in "role,target", "Source;Target":
            self.write(
                "map.csv",
                "\n".join([heading] + [role + heading[-7] + name[::-1] + "7" for role, name in roles.items()]),
            )
            self.tool(*convert, "--bone-map", "map.csv", "--force")
            self.assertEqual((self.folder / "odd_out.bvh").read_text().split("MOTION")[1],
                             (self.folder / "out.bvh").read_text().split("MOTION")[1])
        for row, saying in [("left_nee,geLtfeL7", "map.csv:2: there is no role 'left_nee'; did you mean 'left_knee'?"),
                            ("head,daeH8", "map.csv:2: the target has no bone 'daeH8'"),
                            ("head,daeH7\nneck,daeH7", "map.csv:3: an earlier row makes 'daeH7' the head")]:
            self.write("map.csv", "role,target\n" + row)
            self.refuses(*convert, "--bone-map", "map.csv", "--force", saying=saying)

        # This rig's head looks ahead when its joint is turned by 30 degrees.
        self.write("pose.bvh", rig_text(turns={"Head": (0, 0, 30)}))
        posed = self.play("exercise.bvh", "--reference-pose", "pose.bvh")
        apart = scoring.angles(wanted.world["Head"].transpose(0, 2, 1) @ posed.world["Head"])
        self.assertLess(np.abs(apart - 30).max(), 0.1)
        self.refuses(*convert[:-1], "rig.bvh", "--force", "--reference-pose", "odd.bvh", saying="neither")


class RealTakesTest(ToolTest):
    def test_any_clip_of_a_rig_gives_the_same_result(self):
        rig, take = shared_data("motion/bvh/rokoko_jesse.bvh"), shared_data("motion/cmu/16_15.bvh")
        results = []
        for start, end in (0, 3), (0, 0.01), (0.8, 1.2), (2, 2.4), (2.7, 3):
            self.tool("mocap", "convert", rig, "rig.bvh", "--start", start, "--end", end, "--force")
            self.tool("mocap", "convert", take, "out.bvh", "--retarget", "rig.bvh", "--force")
            results.append(np.array(list(scoring.Body(self.folder / "out.bvh").at.values())))
        self.assertLess(np.ptp(results, axis=0).max(), 0.05)

    def test_a_run_is_not_taken_for_a_tilt_and_a_spine_of_other_names_bends(self):
        for name in "16_55", "16_42", "127_23", "14_04":
            take = shared_data(f"motion/cmu/{name}.bvh")
            self.tool("mocap", "convert", take, "out.bvh", "--retarget", take, "--force")
            self.assertGreater(
                scoring.levelling(scoring.Body(take), scoring.Body(self.folder / "out.bvh"))[1, 1], 0.99999
            )
        self.tool(
            "mocap", "convert", take, "out.bvh", "--retarget", shared_data("motion/bvh/bvhfiles_example.bvh"), "--force"
        )
        motion = np.loadtxt((self.folder / "out.bvh").read_text().split("Frame Time:")[1].splitlines()[1:])
        self.assertGreater((np.ptp(motion, axis=0) > 0.01).mean(), 0.8)

    def test_kinect_takes_stand_on_the_floor(self):
        done = subprocess.run([sys.executable, scoring.__file__, shared_data("gestures/precog"),
                               shared_data("motion/bvh/rokoko_jesse.bvh"), "--only", "seq1_s0[5-8].csv"],
                              check=True, capture_output=True, text=True)
        for line in done.stdout.splitlines()[1:]:
            name, figures = line.split(": mean ")
            limit = 1.5 if "slide" in name else 5 if "levelled" in name else 1 if "floor" in name else None
            if limit:
                self.assertLess(float(figures.split(",")[0]), limit, line)
            if "roll" in name or "levelled" in name or "within 1 cm" in name:
                self.assertIn("; 0 of", figures)


if __name__ == "__main__":
    unittest.main()
