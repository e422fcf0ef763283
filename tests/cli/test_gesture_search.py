"""gesture index, search and match."""

import json
import math
import os
import shutil
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from harness import ROOT, ToolTest, rows, shared_data

sys.path.append(str(ROOT / "tests" / "bench"))
import search_accuracy
from avatar_accuracy import read_track

LIMBS = [(side, sign, names, height)
         for side, sign in (("Left", 1), ("Right", -1))
         for names, height in ((("Arm", "ForeArm", "Hand"), 50), (("UpLeg", "Leg", "Foot"), 0))]


def bvh(script, fps=30):
    """A synthetic figure. Each letter lasts a second: k kicks, w waves, and others stand."""
    text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n"
    for side, sign, names, height in LIMBS:
        for name, offset in zip(names, (f"{15 * sign} {height} 0", "0 -40 0", "0 -40 0")):
            text += f"JOINT {side}{name}\n{{\nOFFSET {offset}\nCHANNELS 1 Xrotation\n"
        text += "End Site\n{\nOFFSET 0 0 5\n}\n" + "}\n" * 3
    text += f"}}\nMOTION\nFrames: {len(script) * fps}\nFrame Time: {1 / fps}\n"
    for frame in range(len(script) * fps):
        angles = [0.0] * 12
        move, phase = script[frame // fps], frame % fps / fps
        if move in "kw":
            joint = 3 if move == "k" else 6
            angles[joint:joint + 2] = -100 * math.sin(phase * math.pi), 60 * phase * (1 - phase)
        text += "0 85 0 " + " ".join(f"{angle:.3f}" for angle in angles) + "\n"
    return text


def spans(done):
    return sorted((Path(row["file"]).name, round(float(row["start"])), round(float(row["end"])))
                  for row in rows(done.stdout))


class SyntheticLibrary(ToolTest):
    KICKS = [("a.bvh", 1, 2), ("b, two.bvh", 3, 4)]

    def setUp(self):
        super().setUp()
        self.write("work/takes/a.bvh", bvh(".k.w."))
        self.write("work/takes/b, two.bvh", bvh(".w.k.", fps=60))
        self.write("new.bvh", bvh("..k.", fps=24))
        self.tool("gesture", "index", "work/takes", "-o", "work/index", "--plot", "web.png")
        self.query = ("work/index", "work/takes/a.bvh", "--start", 1, "--end", 2)

    def test_search_writes_clips_a_sheet_and_alignments(self):
        done = self.tool("gesture", "search", *self.query, "--clips", "clips", "--sheet", "s.png",
                         "--alignments", "times.csv")
        self.assertEqual(spans(done), self.KICKS)
        self.assertEqual(rows(done.stdout)[0]["file"], "work/takes/a.bvh")
        clip = json.loads(self.tool("mocap", "info", "clips/002_b, two.bvh", "--json").stdout)
        self.assertAlmostEqual(clip["frames"], 61, delta=4)
        times = [row for row in rows((self.folder / "times.csv").read_text()) if row["rank"] == "2"]
        self.assertEqual(len(times), 31)
        for row in times:
            self.assertAlmostEqual(float(row["time"]) - float(row["query_time"]), 2, delta=0.07)
        for name in ("web.png", "s.png"):
            with Image.open(self.folder / name) as picture:
                self.assertGreater(len(picture.getcolors(1 << 20)), 3)

    def test_a_new_file_can_be_the_query_or_be_added(self):
        done = self.tool("gesture", "search", "work/index", "new.bvh", "--start", 2, "--end", 3)
        self.assertEqual(spans(done), self.KICKS)
        self.tool("gesture", "index", "--add", "new.bvh", "work/takes/a.bvh", "-o", "work/index")
        self.assertEqual(spans(self.tool("gesture", "search", *self.query)),
                         self.KICKS + [("new.bvh", 2, 3)])

    def test_mirrored_hits_say_so_and_are_cut_and_blended_mirrored(self):
        self.tool("mocap", "convert", "new.bvh", "other.bvh", "--mirror")
        done = self.tool("gesture", "search", "work/index", "other.bvh", "--start", 2, "--end", 3,
                         "--joints", "legs", "--mirror", "--clips", "clips")
        self.assertEqual(spans(done), self.KICKS)
        self.assertEqual([row["mirrored"] for row in rows(done.stdout)], ["1", "1"])
        self.tool("airbend", "blend", "-", "-o", "blend.bvh", input=done.stdout)
        for path in (*(self.folder / "clips").glob("00?_*_mirrored.bvh"), self.folder / "blend.bvh"):
            track = read_track(path)
            self.assertGreater(track["RightFoot"][:, 1].max(), track["LeftFoot"][:, 1].max() + 40)

    def test_a_figure_that_is_no_body_is_searched_by_its_names(self):
        lines = ["time," + ",".join(f"tail{joint}_{axis}" for joint in range(5) for axis in "xyz")]
        for frame in range(150):
            bend = math.sin(frame % 30 / 30 * math.pi) * (frame // 30 in (1, 3))
            lines.append(f"{frame / 30}," + ",".join(
                f"{joint * math.sin(bend * joint / 2)},{joint * math.cos(bend * joint / 2)},0"
                for joint in range(5)))
        self.write("tail.csv", "\n".join(lines))
        self.tool("gesture", "index", "tail.csv", "-o", "tails")
        done = self.tool("gesture", "search", "tails", "tail.csv", "--start", 1, "--end", 2)
        self.assertEqual(spans(done), [("tail.csv", 1, 2), ("tail.csv", 3, 4)])

    def test_an_index_follows_its_files(self):
        shutil.copy(self.folder / "work/index", self.folder / "alone")
        os.utime(self.folder / "work/takes/a.bvh", (1, 1))
        self.assertEqual(spans(self.tool("gesture", "search", "alone", *self.query[1:])), self.KICKS)
        (self.folder / "work").rename(self.folder / "moved")
        done = self.tool("gesture", "search", "moved/index", "moved/takes/a.bvh", *self.query[2:])
        self.assertEqual(spans(done), self.KICKS)
        self.assertTrue(all((self.folder / row["file"]).exists() for row in rows(done.stdout)))

    def test_changed_and_missing_files_are_reported_and_mended(self):
        path = self.write("work/takes/b, two.bvh", bvh(".k.w.", fps=60))
        os.utime(path, (1, 1))
        self.refuses("gesture", "search", *self.query, saying="two.bvh: it has changed since")
        self.tool("gesture", "index", "--add", "-o", "work/index")
        self.assertIn(("b, two.bvh", 1, 2), spans(self.tool("gesture", "search", *self.query)))
        path.unlink()
        self.refuses("gesture", "search", *self.query, saying="cannot find this indexed file")
        self.tool("gesture", "index", "--add", "-o", "work/index")
        self.assertEqual(spans(self.tool("gesture", "search", *self.query)), self.KICKS[:1])

    def test_refusals(self):
        self.write("cut", (self.folder / "work/index").read_bytes()[:-100])
        self.write("hand.csv", "time,a_x,a_y,a_z\n0,0,0,0\n1,1,1,1\n")
        self.refuses("gesture", "search", "cut", "new.bvh", saying="damaged")
        self.refuses("gesture", "search", "new.bvh", "new.bvh", saying="not a gesture index")
        self.refuses("gesture", "search", "work/index", "new.bvh", "--start", 3, "--end", 9,
                     saying="new.bvh: the query, 3 to 9 s, is outside the take")
        self.refuses("gesture", "index", "new.bvh", "hand.csv", "-o", "out", saying="has no joint")
        done = self.tool("gesture", "index", "new.bvh", "hand.csv", "-o", "rest", "--skip-bad")
        self.assertIn("rest: 1 take", done.stderr)
        self.refuses("gesture", "index", "new.bvh", "-o", "out", saying="out", disk_bytes=100)
        self.refuses("gesture", "match", "new.bvh", "hand.csv", saying="no joint rotations")
        self.refuses("gesture", "match", "hand.csv", "new.bvh", saying="hand.csv: cannot play it")
        self.refuses("gesture", "match", "new.bvh", "new.bvh", "--joints", "tail", saying="'tail'")
        self.refuses("gesture", "match", "new.bvh", "new.bvh", "--start", 9, saying="outside")

    def test_match_finds_spans_and_streams(self):
        done = self.tool("gesture", "match", "new.bvh", "work/takes", "--start", 2, "--end", 3,
                         "--section", "legs")
        self.assertEqual(spans(done), self.KICKS)
        self.write("moves.csv", "file,label,start,end\nwork/takes/a.bvh,kick,1,2\n"
                                "work/takes/a.bvh,wave,3,4\n")
        found = rows(self.tool("gesture", "match", "work/takes/b, two.bvh", "moves.csv",
                               "--stream").stdout)
        labels = {float(row["time"]): row["label"] for row in found}
        self.assertEqual((len(found), labels[2], labels[4]), (120, "wave", "kick"))

    def test_match_plays_tracks_and_other_rigs_on_the_templates(self):
        self.tool("mocap", "convert", "new.bvh", "track.csv")
        self.tool("mocap", "convert", "track.csv", "t_pose.bvh")
        for query in (["track.csv"], ["t_pose.bvh"]):
            done = self.tool("gesture", "match", *query, "work/takes", "--start", 2, "--end", 3)
            self.assertEqual(spans(done), self.KICKS)


class CmuLibrary(ToolTest):
    """Every plain walk, run and forward jump is a query, cut by rule. CMU's descriptions judge."""

    PLAIN = {"walk": {"walk"}, "run": {"run", "run/jog"}, "forward jump": {"forward jump"}}

    def queries(self, path, kind):
        self.tool("mocap", "convert", path, "track.csv")
        track = np.genfromtxt(self.folder / "track.csv", delimiter=",", names=True)
        times = track["time"]
        if kind == "forward jump":
            peak = times[track["Hips_y"].argmax()]
            return [(peak - 0.4, peak + 0.4), (peak - 0.7, peak + 0.6), (times[0], times[-1])]
        # The feet pass each other twice in a cycle. Takes may begin at rest, so it uses their ends.
        lead = sum((track[f"LeftFoot_{axis}"] - track[f"RightFoot_{axis}"])
                   * (track[f"Hips_{axis}"][-1] - track[f"Hips_{axis}"][0]) for axis in "xz")
        period = 2 * np.median(np.diff(times[1:][lead[1:] * lead[:-1] < 0]))
        return [(end - period, end) for end in (times[-1], times[-1] - 0.3 * period)]

    def test_walks_runs_and_jumps_find_their_kind(self):
        folder = shared_data("motion/cmu")
        kinds = {row["file"]: row["description"].lower()
                 for row in rows((folder / "index.csv").read_text())}
        self.tool("gesture", "index", *sorted(folder.glob("*.bvh")), "-o", "index")
        self.assertLess((self.folder / "index").stat().st_size, 21e6)
        kicks = search_accuracy.cmu_kicks(folder, self.folder / "index", (0.5,))
        self.assertEqual(len(kicks), 19)
        self.assertGreaterEqual(min(found for (name, _), found in kicks.items() if name != "135_02.bvh"), [15])
        for kind, plain in self.PLAIN.items():
            wanted = {name for name in kinds if kinds[name] in plain}
            scores = []
            for file in sorted(wanted):
                for start, end in self.queries(folder / file, kind):
                    hits = rows(self.tool("gesture", "search", "index", folder / file,
                                          "--start", start, "--end", end).stdout)
                    found = [Path(hit["file"]).name for hit in hits]
                    right = np.array([kind in kinds[name] for name in found])
                    is_late = np.array([int(hit["tier"]) > 1 for hit in hits])
                    scores.append((len(wanted & set(found)) / len(wanted), right[:30].mean(),
                                   right.mean(), len(hits), (right & is_late).sum()))
            least, mean = np.min(scores, axis=0), np.mean(scores, axis=0)
            print(f"{kind}: {len(scores)} queries; at worst {least[0]:.0%} of {len(wanted)} takes "
                  f"found and {least[1]:.0%} of the first 30 right; on average {mean[2]:.0%} of "
                  f"{mean[3]:.0f} results right, {mean[4]:.0f} of them from later tiers")
            self.assertGreaterEqual(min(least[:2]), 0.9, kind)
            self.assertGreaterEqual(mean[4], 1, kind)
