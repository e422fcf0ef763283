"""gesture train, add, classify, cluster, eval, info and rename."""

import json
import math
import random
import unittest

from PIL import Image

from harness import SANITIZED, ToolTest, rows, shared_data

LABELS = ["slow", "brisk, <b>", "fast"]


def wave(gesture, seed, header="time,frame,gyro_x,gyro_y,gyro_z"):
    """A clip of gesture + 1 half waves, at its own speed and gain."""
    chance = random.Random(seed)
    count, gain = chance.randint(20, 40), chance.uniform(0.7, 1.4)
    lines = [header]
    for frame in range(count):
        phase = math.pi * (gesture + 1) * frame / (count - 1)
        values = [gain * part + chance.gauss(0, 0.05) for part in (math.sin(phase), math.cos(phase), 0)]
        lines.append(f"{frame / 30:.4f},{frame}," + ",".join(f"{value:.3f}" for value in values))
    return "\n".join(lines) + "\n"


class LearnTest(ToolTest):
    def setUp(self):
        super().setUp()
        lines = ["file,label,subject"]
        for person in range(4):
            for gesture, label in enumerate(LABELS):
                name = f"clips/g{gesture}_p{person}_1.csv"
                self.write(name, wave(gesture, 10 * person + gesture))
                lines.append(f'{name},"{label}",p{person}')
        self.manifest = "\n".join(lines) + "\n"
        self.write("set.csv", self.manifest)

    def train(self, *options):
        return self.tool("gesture", "train", "set.csv", "-o", "m.model", "--no-spotting", *options)

    def answers(self, *arguments):
        return rows(self.tool("gesture", "classify", "m.model", *arguments).stdout)

    def test_a_model_learns_more_without_its_recordings(self):
        self.train()
        for clip in (self.folder / "clips").iterdir():
            clip.unlink()
        for seed in range(3):
            self.write(f"new{seed}.csv", wave(4, seed))
        self.assertIn("--label", self.tool("gesture", "add", "m.model", "new0.csv", status=1).stderr)
        self.tool("gesture", "add", "m.model", "new0.csv", "new1.csv", "--label", "flutter")
        info = json.loads(self.tool("gesture", "info", "m.model", "--json").stdout)
        self.assertEqual([gesture["examples"] for gesture in info["gestures"]], [4, 4, 4, 2])
        self.assertEqual((info["people"], info["can_add"]), (5, True))
        self.assertIn("flutter", self.tool("gesture", "classify", "m.model", "new2.csv").stdout)

    def test_a_model_without_takes_says_so(self):
        self.train("--no-takes")
        before = (self.folder / "m.model").read_bytes()
        self.assertIn("no takes", self.tool("gesture", "add", "m.model", "set.csv", status=1).stderr)
        self.assertEqual((self.folder / "m.model").read_bytes(), before)

    def test_a_gesture_with_one_example_is_recognised(self):
        folder = shared_data("reported")
        self.tool("gesture", "train", folder / "rare_train.csv", "--no-spotting", "-o", "m.model")
        answers = rows(self.tool("gesture", "classify", "m.model", folder / "rare_test.csv").stdout)
        right = {True: [], False: []}
        for mark, answer in zip(rows((folder / "rare_test.csv").read_text()), answers, strict=True):
            right[mark["label"] == "catch"].append(mark["label"] == answer["label"])
        self.assertGreaterEqual(sum(right[True]), 9)
        self.assertGreaterEqual(sum(right[False]), 0.9 * len(right[False]))

    def test_each_method_names_new_clips_in_order(self):
        files = [self.write(f"new{gesture}.csv", wave(gesture, 99)).name for gesture in (2, 0, 1)]
        for method in ("hybrid", "norm", "dtw", "svm"):
            self.train("--method", method)
            answers = self.answers(*files)
            self.assertEqual([row["file"] for row in answers], files)
            self.assertEqual([row["label"] for row in answers], [LABELS[2], LABELS[0], LABELS[1]])
            self.assertTrue(all(0.5 < float(row["confidence"]) <= 1 for row in answers), method)

    def test_none_needs_reject_and_a_manifests_labels_are_ignored(self):
        self.train()
        self.write("odd.csv", wave(9, 1))
        self.write("still.csv", "time,gyro_x,gyro_y,gyro_z\n" + "".join(f"{t},0,0,0\n" for t in range(9)))
        self.write("new.csv", "file,label\nodd.csv,slow\nstill.csv,\nclips/g2_p0_1.csv,slow\n")
        self.assertNotIn("none", [row["label"] for row in self.answers("new.csv")])
        self.assertEqual([row["label"] for row in self.answers("new.csv", "--reject")],
                         ["none", "none", "fast"])

    def test_clusters_can_be_seen_and_named(self):
        found = rows(self.tool("gesture", "cluster", "set.csv", "-k", "3").stdout)
        self.assertEqual([row["cluster"] for row in found], ["1", "2", "3"] * 4)
        self.train("--clusters", "3")
        self.tool("gesture", "rename", "m.model", "cluster_3=a=b")
        self.refuses("gesture", "rename", "m.model", "cluster_3=c", saying='no gesture "cluster_3"')
        info = json.loads(self.tool("gesture", "info", "m.model", "--json", "-o", "t.png").stdout)
        self.assertEqual([(each["label"], each["examples"]) for each in info["gestures"]],
                         [("cluster_1", 4), ("cluster_2", 4), ("a=b", 4)])
        self.assertEqual(info["channels"], ["gyro_x", "gyro_y", "gyro_z"])
        with Image.open(self.folder / "t.png") as sheet:
            self.assertGreater(len(sheet.getcolors(1 << 20)), 10)

    def test_eval_reports_in_every_form(self):
        self.write("set.csv", self.manifest.replace('g2_p3_1.csv,"fast"', 'g2_p3_1.csv,"slow"'))
        report = json.loads(self.tool("gesture", "eval", "set.csv", "--json", "--html", "r.html",
                                      "--scores", "s.csv").stdout)
        self.assertAlmostEqual(report["accuracy"], 11 / 12)
        self.assertEqual(report["confusion"], [[4, 0, 1], [0, 4, 0], [0, 0, 3]])
        self.assertEqual([person["subject"] for person in report["people"]], ["p0", "p1", "p2", "p3"])
        suspects = [row["file"] for row in rows((self.folder / "s.csv").read_text()) if row["suspect"] == "1"]
        self.assertEqual(suspects, ["clips/g2_p3_1.csv"])
        page = (self.folder / "r.html").read_text()
        self.assertIn("<tr class=suspect><td class=name>clips/g2_p3_1.csv", page)
        self.assertIn("brisk, &#60;b&#62;", page)
        self.assertNotIn("brisk, <b>", page)
        self.assertIn("is labelled slow but looks like fast", self.tool("gesture", "eval", "set.csv").stdout)

    def test_eval_lines_up_labels_with_accents(self):
        self.write("set.csv", self.manifest.replace('"fast"', '"schnell \u00fcber \u00e4u\u00dfere B\u00f6gen"'))
        lines = self.tool("gesture", "eval", "set.csv").stdout.splitlines()
        top = next(index for index, line in enumerate(lines) if "precision" in line)
        self.assertEqual(len({len(line) for line in lines[top:top + 4]}), 1, lines)

    def test_eval_reads_labels_and_people_from_names(self):
        report = json.loads(self.tool("gesture", "eval", "clips", "--pattern", "{label}_{subject}_*",
                                      "--json").stdout)
        self.assertEqual((report["accuracy"], report["split"], report["folds"]), (1, "people", 4))

    def test_training_lists_every_bad_file(self):
        self.write("clips/g0_p0_1.csv", "time,gyro_x\n0,1\n")
        self.write("clips/g1_p1_1.csv", "time,gyro_x\n0,nan\n1,nan\n")
        self.write("clips/g2_p2_1.csv", "time,gyro_x,gyro_y\n0,1,2\n1,2,3\n2,1\n3,4,5\n")
        said = self.tool("gesture", "train", "set.csv", "-o", "m.model", status=1).stderr
        for words in ("g0_p0_1.csv: it has only one frame", "g1_p1_1.csv", "g2_p2_1.csv:4"):
            self.assertIn(words, said)
        self.assertNotIn("m.model", self.files())

    def test_files_from_another_sensor_are_all_named(self):
        self.train()
        for name in ("g0_p0_1.csv", "g1_p2_1.csv"):
            self.write("clips/" + name, wave(0, 1, "time,frame,a,b,c"))
        self.refuses("gesture", "classify", "m.model", "clips/g0_p0_1.csv", saying="another kind of sensor")
        said = self.tool("gesture", "train", "set.csv", "-o", "n.model", status=1).stderr.splitlines()
        self.assertEqual([line.split("clips/")[1][:11] for line in said], ["g0_p0_1.csv", "g1_p2_1.csv"])

    def test_mistakes_get_one_clear_message(self):
        self.write("one.csv", "file,label\nclips/g0_p0_1.csv,a\nclips/g0_p1_1.csv,a\n")
        train = ("gesture", "train", "set.csv", "-o", "m.model", "--no-spotting")
        self.refuses("gesture", "train", "one.csv", "-o", "m.model", saying="at least two gestures")
        self.refuses(*train, "--joints", "gyro_q", saying='"gyro_q"')
        self.refuses(*train, "--mirror", saying="only joints can be mirrored")
        self.refuses(*train, saying="m.model", disk_bytes=1000)
        self.refuses("gesture", "cluster", "set.csv", "-k", "13", saying="13 clusters")
        self.refuses("gesture", "info", "set.csv", saying="gesture model")
        self.assertIn("--method dtw", self.tool(*train, "--recurrence", "skip", status=2).stderr)

    @unittest.skipIf(SANITIZED, "the other tests cover the same code")
    def test_real_people_are_recognised(self):
        for name, options, least in (("msr_action3d", [], 0.93), ("precog", [], 0.955),
                                     ("utd_inertial", ["--one-shot"], 0.72)):
            data = shared_data("gestures/" + name)
            report = json.loads(self.tool("gesture", "eval", data, "--json", *options).stdout)
            self.assertGreaterEqual(report["accuracy"], least, name)
            self.assertLess(report["calibration_error"], 0.06, name)


if __name__ == "__main__":
    unittest.main()
