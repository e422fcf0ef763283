"""airbend.gesture's datasets, evaluation, segments and matches."""

import importlib.util
import json
import pickle
import unittest

import numpy as np
from package import MOVES, airbend, cut_clips, in_threads, raises_for_each

from harness import ToolTest, rows  # isort: skip

gesture, mocap = airbend.gesture, airbend.mocap


class Evaluating(ToolTest):
    def test_scores_are_the_command_s(self):
        self.tool("mocap", "synth", *MOVES, "--imu", "--people", 3, "--repeats", 2, "-o", "set")
        theirs = json.loads(self.tool("gesture", "eval", self.folder / "set", "--json", "--scores=theirs.csv").stdout)
        result = gesture.evaluate(self.folder / "set")
        result.write(self.folder / "ours.csv")
        self.assertEqual((self.folder / "ours.csv").read_text(), (self.folder / "theirs.csv").read_text())
        self.assertAlmostEqual(result.accuracy, theirs["accuracy"], 3)
        self.assertEqual(result.score(subject=result.subjects[0], label="up").verdicts, 2)
        self.tool("gesture", "eval", "set", "--spot", "--scores", "spots.csv")
        spotting = gesture.evaluate_spotting(self.folder / "set")
        self.assertEqual([each.outcome for each in spotting.findings],
                         [row["outcome"] for row in rows((self.folder / "spots.csv").read_text())])
        raises_for_each(self, lambda: result.score(label="sideways"), lambda: result.write(self.folder / "a.png"),
                        lambda: gesture.evaluate(self.folder / "set", folds=2, one_shot=True))

    def test_a_path_is_taken_as_its_clip_and_keeps_its_place(self):
        clips, labels, _ = cut_clips(imu=False)
        files = [self.folder / f"{index}.csv" for index in range(6)]
        for clip, file in zip(clips, files, strict=False):
            clip.write(file)
        fitted = gesture.Classifier(joints="arms").fit(list(map(str, files)), labels[:6])
        self.assertEqual([fitted.predict(files)[1], fitted.model_.classify(files[1])[0]], [labels[1]] * 2)
        self.assertEqual(gesture.cdist(files[:1], [mocap.read(files[0])]), 0)
        index = gesture.Index([files[0], clips[1], files[2]])
        self.assertEqual(index.takes, [str(files[0]), "", str(files[2])])
        self.assertEqual(index.search(clips[1], joints=["arms", "legs"])[0].take, 1)

    @unittest.skipUnless(importlib.util.find_spec("pandas"), "pandas is not installed")
    def test_a_table_s_columns_go_by_their_names(self):
        table = importlib.import_module("pandas").DataFrame({"b": [3, 4], "a": [1, 2]})
        self.assertEqual(gesture.Dataset([table], channel_names=["a", "b"]).X[0].values.tolist(), [[1, 3], [2, 4]])

    def test_what_would_do_nothing_or_make_up_a_name_is_told(self):
        clips, labels, _ = cut_clips(imu=True)
        with self.assertWarnsRegex(airbend.AirbendWarning, "svm"):
            gesture.Classifier(C=1).fit(clips[:6], labels[:6])
        data = gesture.Dataset(clips[:2], labels[:2])
        for owner, name in (data, "y"), (data, "groups"), (clips[0], "positions"):
            self.assertRaises(AttributeError, setattr, owner, name, None)
            self.assertFalse(getattr(owner, name).flags.writeable)
        raises_for_each(self, lambda: gesture.Dataset(clips[:2], ["up", np.nan]), lambda: gesture.Model("a.model"),
                        lambda: gesture.Dataset(clips[:2], labels[:2], [1, None]), lambda: gesture.cdist("a.csv"))

    def test_a_wrong_label_shows_in_a_dataset_from_memory(self):
        clips, labels, people = cut_clips(imu=True)
        data = gesture.Dataset([np.asfortranarray(clip.channels, float) for clip in clips], ["left", *labels[1:]],
                               people, channel_names=clips[0].channel_names)
        for result in in_threads(lambda _: gesture.evaluate(pickle.loads(pickle.dumps(data))), 2):
            self.assertEqual([(each.example, each.answer) for each in result.verdicts if each.answer != each.label],
                             [(0, "up")])
            self.assertEqual(result.confusion[result.labels.index("left"), result.labels.index("up")], 1)
        with self.assertWarnsRegex(airbend.AirbendWarning, "sequence 0"):
            model = gesture.Model.train(data, spotting=False)
        self.assertEqual(model.classify(clips[-1].channels)[0], labels[-1])
        groups = gesture.cluster(gesture.Dataset(clips), 3)
        self.assertEqual(len(set(zip(groups, labels, strict=True))), 3)
        raises_for_each(
            self, lambda: gesture.Dataset(clips, labels[1:]), lambda: gesture.Dataset(clips, labels, people[1:]),
            lambda: gesture.Dataset([np.ones((5, 2)), np.ones((5, 3))]), lambda: gesture.evaluate(clips),
            lambda: gesture.evaluate(gesture.Dataset([])), lambda: gesture.evaluate(gesture.Dataset(clips)),
            lambda: gesture.Dataset(clips[:2], ["up", "Up"]), lambda: gesture.Dataset(clips[:2], None, ["a b", "a-b"]),
            lambda: gesture.cluster(data, 0), lambda: gesture.cluster(data, 99), lambda: gesture.cluster(data, -1),
            lambda: gesture.Dataset.from_takes([(clips[0], [("up", 5, 1)])]), lambda: gesture.Dataset.from_takes(clips))

    def test_an_added_gesture_is_spotted(self):
        def takes(moves, *people):
            return gesture.Dataset.from_takes(mocap.synthesize(moves, seed=who, repeats=2, imu=True) for who in people)

        first, test = gesture.Model.train(takes(MOVES[:2], 0, 1)), takes(MOVES, 1)
        second = first.add(takes(MOVES[2:], 0, 1))
        self.assertEqual((first.labels, second.labels), (MOVES[:2], MOVES))
        recalls = [gesture.evaluate_spotting(test, model).recall for model in (first, second)]
        np.testing.assert_allclose(recalls, [2 / 3, 1])
        self.assertEqual(second.draw().shape[2], 4)
        raises_for_each(self, lambda: first.add(gesture.Dataset(test.X)), lambda: first.add(None),
                        lambda: gesture.evaluate_spotting(test, first, mirror=True))

    def test_training_with_a_background_gives_the_command_s_model(self):
        self.tool("mocap", "synth", *MOVES[:2], "--people", 2, "-o", "set")
        self.tool("mocap", "synth", "fidget", "-o", "idle.csv")
        self.tool("gesture", "train", "set", "--background", "idle.csv", "--no-everyday", "-o", "theirs")
        data = gesture.read_dataset(self.folder / "set", background=self.folder / "idle.csv")
        gesture.Model.train(data, everyday=False).save(self.folder / "ours")
        self.assertEqual((self.folder / "ours").read_bytes(), (self.folder / "theirs").read_bytes())

    def test_bare_arrays_must_be_as_wide_as_the_model_s(self):
        waves = np.random.default_rng(0).normal(size=(6, 20, 2, 3)) + np.arange(6).reshape(6, 1, 1, 1) % 2 * 5
        counted = [np.c_[each[:, 0], range(20)] for each in waves]  # training leaves out the counter
        for X, used in (list(waves), 2), (counted, 3):
            fitted = gesture.Classifier(spotting=True).fit(X, [0, 1] * 3).model_
            fitted.save(self.folder / "model")
            for model, good in (pickle.loads(pickle.dumps(fitted)), X[1]), (gesture.Model.load(self.folder / "model"),
                                                                            X[1][:, :used]):
                self.assertEqual(model.classify(good)[0], "1")
                for call in model.classify, model.spot, lambda like, model=model: gesture.Spotter(model, like):
                    for wrong in np.concatenate([good, good[:, :1]], 1), good[:, 1:]:
                        self.assertRaisesRegex(ValueError, "the frames have", call, wrong)


class Finding(ToolTest):
    def test_segments_are_the_gestures(self):
        take, spans = mocap.synthesize(["up", "rest", "left", "rest", "shoot"], seed=3)
        np.testing.assert_allclose(gesture.segment(take), [span[1:] for span in spans], atol=0.3)
        self.assertEqual(len(gesture.segment(take.positions[::2], fps=15)), 3)
        raises_for_each(self, lambda: gesture.segment(take, sensitivity=np.nan), lambda: gesture.segment([]),
                        lambda: gesture.segment(take.positions, fps=0), lambda: gesture.segment(None))

    def test_a_piece_of_a_template_is_found_in_it(self):
        templates = [np.random.default_rng(length).normal(size=(length, 3, 4)) for length in (30, 40, 50)]
        matcher, query = gesture.Matcher(templates, weights=[0, 1, 1], window=8), -templates[1][10:18]
        query[:, 0] = 1
        for found in in_threads(lambda _: matcher.find(np.asfortranarray(query), 9)):
            self.assertEqual((found[0][:3], len(found)), ((1, 10, 17), 3))
            self.assertLess(found[0].distance, 0.05)
        self.assertEqual([matcher.push(frame) for frame in query][-1], found[:1])
        raises_for_each(self, *(lambda wrong=wrong: matcher.find(wrong) for wrong in (
            query[:0], query[:, :2], query[0], query * np.nan, query * 0)), lambda: matcher.find(query, 0),
            lambda: matcher.push(query), lambda: gesture.Matcher([]), lambda: gesture.Matcher([query, query[:, :2]]),
            lambda: gesture.Matcher([query[:0]]), lambda: gesture.Matcher([query * np.nan]),
            lambda: gesture.Matcher(templates, weights=[1]))

    def test_matches_in_files_are_the_command_s(self):
        files = [self.folder / f"{name}.bvh" for name in ("walk", "jump", "reach")]
        for file in files:
            mocap.synthesize_exercise(file.stem).write(file)
        found = gesture.match(files[1], files, 0.5, 1, section="legs")
        theirs = self.tool("gesture", "match", files[1], *files, "--start=0.5", "--end=1", "--section=legs").stdout
        self.assertEqual([(each.file, f"{each.start:.4f}", f"{each.end:.4f}") for each in found],
                         [(row["file"], row["start"], row["end"]) for row in rows(theirs)])
        self.assertEqual(found[0][:3], (str(files[1]), 0.5, 1))
