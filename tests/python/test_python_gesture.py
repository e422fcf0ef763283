"""airbend.gesture."""

import pickle
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from package import IS_WORKING, MOVES, airbend, cut_clips, run_until_ctrl_c

from harness import ToolTest, rows  # isort: skip

gesture = airbend.gesture


def plain_dtw(a, b, radius=np.inf):
    total = np.full((len(a) + 1, len(b) + 1), np.inf)
    total[0, 0] = 0
    for i, j in np.ndindex(len(a), len(b)):
        if -radius - max(len(a) - len(b), 0) <= j - i <= radius + max(len(b) - len(a), 0):
            total[i + 1, j + 1] = np.sum((a[i] - b[j]) ** 2) + min(total[i, j], total[i, j + 1], total[i + 1, j])
    return total[-1, -1] ** 0.5


class Distances(unittest.TestCase):
    def test_a_small_case_has_the_known_path(self):
        self.assertEqual(gesture.dtw_path([1, 2, 3], [1, 2, 2, 4]), ([(0, 0), (1, 1), (1, 2), (2, 3)], 1))

    def test_distances_match_a_plain_reference_far_from_zero_too(self):
        chance = np.random.default_rng(1)
        sequences = [1e7 + chance.normal(size=(chance.integers(1, 12), 3)) for _ in range(8)]
        first, second = sequences[:5], sequences[5:]
        for radius in None, 0, 2:
            expected = [[plain_dtw(a, b, np.inf if radius is None else radius) for b in sequences] for a in first]
            np.testing.assert_allclose(np.hstack([gesture.cdist(first, sakoe_chiba_radius=radius),
                                                  gesture.cdist(first, second, sakoe_chiba_radius=radius)]),
                                       expected, rtol=1e-4)
            self.assertAlmostEqual(gesture.dtw(first[0], first[1], sakoe_chiba_radius=radius), expected[0][1], 4)

    def test_one_far_sequence_costs_the_others_no_digits(self):
        chance = np.random.default_rng(2)
        sequences = [offset + chance.normal(size=(6, 2)) for offset in (1e8, 0, 0, -1e6, -1e6)]
        expected = np.array([[plain_dtw(a, b) for b in sequences] for a in sequences])
        np.testing.assert_allclose(gesture.cdist(sequences), expected, rtol=1e-4)
        np.testing.assert_allclose(gesture.cdist(sequences[:4], sequences[2:], n_jobs=-2), expected[:4, 2:], rtol=1e-4)

    def test_clips_whose_joints_are_in_another_order_are_refused(self):
        clip = cut_clips()[0][0]
        other = airbend.mocap.Clip(clip.positions[:, ::-1], clip.joints[::-1])
        self.assertRaisesRegex(ValueError, "name or order", gesture.dtw, clip, other)
        self.assertEqual(gesture.dtw(clip, clip.positions), 0)

    def test_padding_is_not_part_of_a_sequence(self):
        np.testing.assert_allclose(gesture.cdist(np.array([[1, 2, np.nan], [1, 2, 5]])), [[0, 3], [3, 0]], atol=1e-5)

    def test_kovar_s_metric_ignores_heading(self):
        points = cut_clips()[0][0].positions
        turned = points[..., ::-1] * [1, 1, -1] + [3, 0, 0]
        self.assertLess(gesture.dtw(points, turned, metric="kovar"), 1e-3)

    def test_wrong_arguments_raise(self):
        two = np.zeros((4, 2))
        for arguments in [(two, np.zeros((4, 3))), (two, two[:0]), ([1, np.nan, 2], [1]), ([np.inf], [1]), (["a"], [1]),
                          (None, two), (3, 4), ([[1], [1, 2]], two), (two, two, "itakura"), (two, two, None, -1)]:
            self.assertRaises((TypeError, ValueError), gesture.dtw, *arguments)
        self.assertRaises(ValueError, gesture.dtw, two, two, weights=[1])
        self.assertRaises(ValueError, gesture.cdist, [1, 2, 3])
        self.assertEqual(gesture.cdist([], [two]).shape, (0, 1))

    def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work(self):
        script = "airbend.gesture.cdist(numpy.random.rand(20000, 100), n_jobs=1)"
        self.assertEqual(run_until_ctrl_c(script, IS_WORKING + " and not time.sleep(0.15)"), "stopped\n")


class Classifying(unittest.TestCase):
    def test_clips_and_arrays_of_a_new_person_are_named(self):
        for imu in False, True:
            clips, labels, _ = cut_clips(imu=imu)
            arrays = [clip.channels if imu else clip.positions for clip in clips]
            named = {"channel_names": clips[0].channel_names} if imu else {"joint_names": clips[0].joints}
            for sequences, settings in (clips, {}), (arrays, named):
                fitted = pickle.loads(pickle.dumps(gesture.Classifier(**settings).fit(sequences[:12], labels[:12])))
                self.assertEqual(fitted.predict(sequences[12:]).tolist(), labels[12:])
                self.assertEqual(fitted.classes_[fitted.predict_proba(sequences[12:]).argmax(1)].tolist(), labels[12:])

    def test_labels_come_back_as_they_were_given(self):
        waves = [np.sin(np.linspace(0, 2 * np.pi * turns, length)) for turns in (1, 2, 3) for length in (20, 25, 31)]
        for kinds in [1, -1, 10], ["1", "-1", "A"], ["b", "none", "B"], ["z", "é", "Y"], [True, False, True]:
            labels = np.repeat(kinds, 3)
            fitted = gesture.Classifier().fit(waves, labels)
            np.testing.assert_array_equal(fitted.predict(waves), labels)
            np.testing.assert_array_equal(fitted.classes_[fitted.predict_proba(waves).argmax(1)], labels)

    def test_the_model_has_numbered_classes_under_their_own_numbers(self):
        waves = [np.sin(np.linspace(0, turns, length)) for turns in (6, 18) for length in (20, 25)]
        fitted = gesture.Classifier(random_state=np.random.RandomState(0)).fit(waves, [7, 7, 12, 12])
        self.assertEqual([fitted.model_.classify(wave)[0] for wave in waves], ["7", "7", "12", "12"])

    def test_arrays_must_all_have_one_width(self):
        X, y = list(np.random.default_rng(0).normal(size=(4, 9, 3))), [0, 0, 1, 1]
        fitted = gesture.Classifier().fit(X, y)
        for wrong in X[0][:, :2], np.hstack(X[:2]), X[0].T:
            self.assertRaisesRegex(ValueError, "and not 3", fitted.predict, [wrong])
            self.assertRaisesRegex(ValueError, "and not 3", gesture.Classifier().fit, [*X[1:], wrong], y)
        clips, labels, _ = cut_clips()
        self.assertRaisesRegex(ValueError, "joint_names", gesture.Classifier(joint_names=clips[0].joints[1:]).fit,
                               [clip.positions for clip in clips], labels)

    def test_a_dataframe_means_what_its_csv_file_would(self):
        try:
            import pandas  # noqa: PLC0415
        except ImportError:
            self.skipTest("pandas is not installed")
        clips, labels, _ = cut_clips()
        columns = [f"{joint}_{axis}" for joint in clips[0].joints for axis in "xyz"]
        tables = [pandas.DataFrame(clip.positions.reshape(-1, len(columns)), clip.times, columns) for clip in clips]
        fitted = gesture.Classifier(fps=5).fit(clips, labels)
        for X in tables, [table.reset_index(names="time").assign(note="text") for table in tables]:
            np.testing.assert_allclose(fitted.predict_proba(X), fitted.predict_proba(clips), atol=1e-3)
            self.assertAlmostEqual(airbend.mocap.read(X[0]).fps, clips[0].fps, 3)

    def test_threads_share_a_classifier(self):
        clips, labels, _ = cut_clips()
        fitted = gesture.Classifier().fit(clips, labels)
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(lambda clip: fitted.predict([clip])[0], clips)), labels)

    def test_wrong_arguments_raise(self):
        clips, labels, _ = cut_clips()
        self.assertRaises(AttributeError, gesture.Classifier().predict, clips)
        for X, y in [(clips, labels[1:]), ([], []), (clips, ["up"] * len(clips)), (clips[0], labels), (None, labels),
                     ([np.full((5, 2), np.nan)] * 2, [0, 1]), ([np.zeros((5, 2, 7))] * 2, [0, 1]), ([1, 2], [0, 1])]:
            self.assertRaises((TypeError, ValueError), gesture.Classifier().fit, X, y)
        self.assertRaisesRegex(ValueError, "'hybrid'", gesture.Classifier("forest").fit, clips, labels)
        self.assertRaises(ValueError, gesture.Classifier().fit(clips, labels).predict, [np.zeros((9, 2))])


class WithScikitLearn(ToolTest):
    def setUp(self):
        super().setUp()
        try:
            import sklearn.model_selection  # noqa: PLC0415
            import sklearn.utils.estimator_checks  # noqa: PLC0415
        except ImportError:
            self.skipTest("scikit-learn is not installed")
        self.sklearn = sklearn

    def test_cross_validation_by_person_gives_the_command_s_answers(self):
        self.tool("mocap", "synth", "--imu", "--people", 3, "--repeats", 1, "-o", "set")
        self.tool("gesture", "eval", "set", "--scores", "scores.csv")
        data, selection = gesture.read_dataset(self.folder / "set"), self.sklearn.model_selection
        answers = selection.cross_val_predict(gesture.Classifier(), data.X, data.y, groups=data.groups,
                                              cv=selection.LeaveOneGroupOut())
        copied = pickle.loads(pickle.dumps(data))
        np.testing.assert_array_equal(copied.X[-1], data.X[-1])
        self.assertRaisesRegex(ValueError, "a copy", gesture.Model.train, copied)
        self.assertEqual(answers.tolist(), [row["answer"] for row in rows((self.folder / "scores.csv").read_text())])

    def test_the_estimator_checks_pass(self):
        checks = self.sklearn.utils.estimator_checks
        generate = getattr(checks, "estimator_checks_generator", None)
        classifier = gesture.Classifier(n_jobs=1)
        for estimator, check in generate(classifier) if generate else checks.check_estimator(classifier, True):
            with self.subTest(getattr(check, "func", check).__name__), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                check(estimator)


class Spotting(ToolTest):
    def test_a_model_and_its_events_are_the_command_s(self):
        self.tool("mocap", "synth", *MOVES, "--people", 2, "-o", "set")
        self.tool("mocap", "synth", *MOVES, "--seed", 9, "-o", "take.csv")
        model, take = gesture.Model.train(self.folder / "set"), airbend.mocap.read(self.folder / "take.csv")
        model.save(self.folder / "ours.model")
        events = gesture.Model.load(self.folder / "ours.model").spot(take)
        self.assertEqual([event.gesture for event in events], MOVES)
        self.assertEqual([(event.gesture, f"{event.peak:.3f}", event.joint) for event in events],
                         [(row["gesture"], row["peak"], row["joint"])
                          for row in rows(self.tool("gesture", "spot", "ours.model", "take.csv").stdout)])
        self.assertEqual(model.classify(take.trim(events[1].start, events[1].end))[0], MOVES[1])

    def test_a_spotter_keeps_its_model_and_checks_its_frames(self):
        take, _ = airbend.mocap.synthesize(["left"], seed=4)
        spotter = gesture.Spotter(gesture.Model.builtin(), take)
        self.assertRaises(ValueError, spotter.push, 0, [1, 2, 3])
        self.assertRaises(ValueError, spotter.push, 0, take.positions[0].T)
        self.assertRaises(ValueError, spotter.push, np.nan, take.positions[0])
        found = [event for events in map(spotter.push, take.times, take.positions) for event in events]
        self.assertEqual([event.gesture for event in found + spotter.finish()], ["left"])

    def test_a_search_finds_the_same_move_in_other_takes(self):
        takes = [airbend.mocap.synthesize(["kick", "up"], seed=seed) for seed in range(3)]
        takes[2][0].write(self.folder / "third.csv")
        index = gesture.Index([takes[0][0], takes[1][0], self.folder / "third.csv"])
        index.save(self.folder / "takes.index")
        _, start, end = takes[0][1][0]
        for each in gesture.Index.load(self.folder / "takes.index"), pickle.loads(pickle.dumps(index)):
            hits = each.search(takes[0][0], start, end, joints="legs")[:3]
            self.assertEqual({hit.take for hit in hits}, {0, 1, 2})
            for hit in hits:
                self.assertTrue(takes[hit.take][1][0].start < (hit.start + hit.end) / 2 < takes[hit.take][1][0].end)
