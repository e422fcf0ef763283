"""Clocks, sensors' units and repetitions in tables."""

import gzip
import math

from harness import rows
from motion_support import SAMPLES
from table_support import COCO, G, TableTest, body, columns, table, tilting

DEGREE = math.pi / 180
IMU = "time,ax,ay,az,gx,gy,gz"


def timed_body(stamps, heading="time"):
    return table([heading] + columns(COCO), *([stamp] + body(100) for stamp in stamps))


class Clocks(TableTest):
    def test_unlabelled_steps(self):
        cases = [
            (range(12), 30),
            (range(1, 5), 30),
            (range(0, 24, 2), 500),
            ([i * 1.25 for i in range(12)], 800),
            ([17 * 10**17 + i * 500000 for i in range(12)], 2000),
            ([17 * 10**14 + i * 500 for i in range(12)], 2000),
            ([1.7e9 + i for i in range(12)], 1),
        ]
        for stamps, fps in cases:
            with self.subTest(fps):
                self.assertAlmostEqual(self.table(timed_body(stamps)).info["fps"], fps, delta=fps / 1000)

    def test_a_slow_detector_keeps_its_seconds(self):
        stamps = [0, 0.9, 2.2, 3.3, 4.7, 5.5, 6.7, 8.2, 9.2, 10.5, 11.2]
        self.assertEqual(self.values(self.table(timed_body(stamps)), "time (s)"), stamps)

    def test_flags_settle_the_clock(self):
        for options, fps in (
            (["--fps", 60], 60),
            (["--input-fps", 60], 60),
            (["--time-unit", "ms"], 1000),
            (["--time-unit", "s"], 1),
            (["--time-unit", "0.004"], 250),
        ):
            read = self.table(timed_body(range(12)), *options)
            self.assertEqual((round(read.info["fps"], 6), read.warnings), (fps, ""))
        self.assertEqual(self.table(timed_body(range(0, 24, 2)), "--time-unit", "frames", "--fps", 60).info["fps"], 60)
        self.assertIn(
            "unknown unit of time", self.tool("mocap", "info", "t.csv", "--time-unit", "moons", status=1).stderr
        )

    def test_slow_tracks_survive_writing(self):
        self.write("t.csv", timed_body(range(12), "time (s)"))
        self.tool("mocap", "convert", "t.csv", "again.csv")
        self.assertEqual(self.read("again.csv").info["fps"], 1)

    def test_counters_overflow(self):
        read = self.table(table("micros,a", *([(2**32 - 20000 + i * 10000) % 2**32, i] for i in range(5))))
        self.assertAlmostEqual(read.info["duration"], 0.04)
        self.refused(table("time (ms),a", "60000,1", "60010,1", "0,1"), saying="time goes back")

    def test_titles_state_the_rate_and_unit(self):
        for title, fps in (
            ("# Sampling rate: 250 Hz", 250),
            ("fps=59.94", 59.94),
            ("Sample Rate (Hz),200", 200),
            ("Device 3, sample_rate 1 kHz", 1000),
            ("Cutoff frequency: 6", 30),
        ):
            with self.subTest(title):
                read = self.table(table(title, "Units: cm", "a_x,a_y,a_z", "1,2,3", "4,5,6"))
                self.assertEqual((read.info["fps"], read.info["metres_per_unit"], read.xs("a")), (fps, 0.01, [1, 4]))


class Sensors(TableTest):
    def assert_si(self, read):
        self.assertAlmostEqual(self.values(read, "accel_z")[0], G, delta=0.1)
        self.assertAlmostEqual(math.hypot(*read.at(-1, "gyro")), 0.6, delta=0.02)

    def test_units_are_told_from_the_values(self):
        self.assert_si(self.table(table("time,a_x,a_y,a_z,g_x,g_y,g_z", *tilting(unit_of_force=G))))
        for force in (1, G):
            for rate in (1, DEGREE):
                with self.subTest(force=force, rate=rate):
                    read = self.table(table(IMU, *tilting(unit_of_force=force, unit_of_rate=rate)))
                    self.assert_si(read)
                    self.assertEqual(bool(read.warnings), (force, rate) != (1, 1))

    def test_terse_names_may_say_where_the_sensor_is(self):
        for place in ("wrist_", "imu1_", "Left Arm "):
            with self.subTest(place):
                heading = ["time"] + [place + name for name in IMU.split(",")[1:]]
                self.assert_si(self.table(table(heading, *tilting(unit_of_rate=DEGREE))))
        markers = self.table(table(["time"] + columns(["head_a", "head_b", "head_g"]), [0] + body(1, 3)))
        self.assertIn("head_g_x", markers.track[0])
        self.assertNotIn("accel_x", markers.track[0])

    def test_g_is_told_in_a_fast_swing(self):
        def swing(t):
            angle, rate = 2.5 * math.sin(4 * t), 10 * math.cos(4 * t)
            return [t, 0, math.sin(angle) - 0.03 * 40 * math.sin(4 * t), math.cos(angle) + 0.03 * rate**2, rate, 0, 0]

        read = self.table(table(IMU, *(swing(i / 100) for i in range(314))))
        self.assert_near(read.at(0, "accel") + read.at(0, "gyro"), [0, 0, 4 * G, 10, 0, 0])

    def test_a_stream_sees_what_a_clip_does(self):
        self.write("si.csv", table(IMU, *tilting()))
        self.write("raw.csv", table(IMU, *tilting(unit_of_force=G, unit_of_rate=DEGREE)))
        wanted = float(rows(self.tool("mocap", "attitude", "si.csv").stdout)[-1]["qx"])
        self.assertAlmostEqual(float(rows(self.tool("mocap", "attitude", "raw.csv").stdout)[-1]["qx"]), wanted, 3)
        piped = self.tool("mocap", "attitude", "-", input=(self.folder / "raw.csv").read_text())
        self.assertAlmostEqual(float(rows(piped.stdout)[-1]["qx"]), wanted, 3)

    def test_noise_at_rest_shows_degrees(self):
        read = self.table(table(IMU, *tilting(seconds=1, unit_of_force=G, unit_of_rate=DEGREE)))
        self.assertLess(max(map(abs, self.values(read, "gyro_x"))), 0.01)

    def test_what_cannot_be_told_is_refused(self):
        text = table(IMU, *tilting(unit_of_force=G, axis=2, speed=5))
        self.refused(text, saying="--sensor-units g,deg/s or g,rad/s")
        read = self.table(text, "--sensor-units", "g,deg/s")
        self.assertAlmostEqual(self.values(read, "gyro_z")[-1], 5 * DEGREE, 3)
        self.refused(text, "--sensor-units", "furlongs", saying="unknown sensor units")

    def test_counts_are_kept_until_their_size_is_given(self):
        text = table(
            IMU,
            *(
                [row[0]] + [round(v) for v in row[1:]]
                for row in tilting(unit_of_force=G / 16384, unit_of_rate=DEGREE / 131)
            ),
        )
        read = self.table(text)
        self.assertGreater(self.values(read, "accel_z")[0], 16000)
        self.assertIn("--sensor-units", read.warnings)
        self.assert_si(self.table(text, "--sensor-units", f"{1000 / 16384}mg, {1 / 131}deg/s"))

    def test_acceleration_without_gravity_is_not_g(self):
        read = self.table(
            table("time,ax,ay,az", *([i / 50, 1.5 * math.sin(i / 4), math.sin(i / 3), 0.1] for i in range(200)))
        )
        self.assertAlmostEqual(self.values(read, "accel_z")[0], 0.1)

    def test_a_glitch_is_no_unit(self):
        lines = list(tilting(seconds=8, axis=2))
        lines[110][4] = lines[111][4] = 500
        self.assert_si(self.table(table(IMU, *lines)))

    def test_units_in_any_header(self):
        headers = [
            "time,a_x (g),a_y,a_z,g_x (dps),g_y,g_z",
            "time,ax_g,ay_g,az_g,gx_dps,gy_dps,gz_dps",
            "time,acc_g_x,acc_g_y,acc_g_z,gyr_dps_x,gyr_dps_y,gyr_dps_z",
            "time,Accel (g),,,Gyro (deg/s),,\n,X,Y,Z,X,Y,Z",
            "time,Accel X (g),Y,Z,Gyro X (deg/s),Y,Z",
            "time,Accel,,,Gyro,,\n,X,Y,Z,X,Y,Z\ns,g,g,g,°/s,°/s,°/s",
        ]
        for header in headers:
            with self.subTest(header):
                read = self.table(table(header, "0,0,0,3,0,0,9"))
                self.assert_near(read.at(0, "accel") + read.at(0, "gyro"), [0, 0, 3 * G, 0, 0, 9 * DEGREE])
                self.assertEqual(read.warnings, "")

    def test_no_measurement_is_taken_for_bookkeeping(self):
        read = self.table(table("time,thumb,index,count,,point", "0,500,600,3,7,0.5"))
        self.assertEqual(read.info["channels"], ["thumb", "index", "point"])
        self.assertIn("column 5 has no name", read.warnings)


class Takes(TableTest):
    BURSTS = (SAMPLES / "arduino_bursts.csv").read_text()

    def test_one_is_picked(self):
        for text in (self.BURSTS, self.BURSTS.replace("\n\n", "\n,,,,,\n"), self.BURSTS.replace("\n", "\r\r\n")):
            self.assertIn("3 takes", self.table(text).warnings)
            read = self.table(text, "--take", 2)
            self.assertEqual(self.values(read, "time"), [0, 0.01, 0.02, 0.03])
            self.assertAlmostEqual(self.values(read, "accel_y")[0], 0.1 * G, 5)
        self.refused(self.BURSTS, "--take", 4, saying="a number from 1 to 3")

    def test_stray_blank_lines_part_nothing(self):
        self.assertNotIn("takes", self.table(table("a,b", "1,2", "", *["1,2"] * 20)).warnings)
        self.assertEqual(
            self.table(table("time,a", *(f"{i / 10},1" + "\n" * (i % 4 == 3) for i in range(12)))).warnings, ""
        )

    def test_a_clock_may_start_again(self):
        text = table("time,a", "0,1", "0.1,2", "0.2,3", "", "0,4", "0.1,5")
        self.assertEqual(self.values(self.table(text), "time"), [0, 0.1, 0.2, 0.3, 0.4])
        read = self.table(text, "--take", 2)
        self.assertEqual((self.values(read, "time"), self.values(read, "a")), ([0, 0.1], [4, 5]))

    def test_each_is_an_example(self):
        for label, sign in (("punch", 1), ("flex", -1)):
            bursts = [
                table(*([sign * math.sin(i / 5), take / 50, 1, sign * 90 * math.cos(i / 5), 3.5, 1] for i in range(30)))
                for take in range(3)
            ]
            self.write(f"{label}.csv", "aX,aY,aZ,gX,gY,gZ\n" + "\n".join(bursts))
        self.write("m.csv", "file,label\npunch.csv,punch\nflex.csv,flex\n")
        self.tool("gesture", "train", "m.csv", "--no-spotting", "-o", "m")
        answers = rows(self.tool("gesture", "classify", "m", "flex.csv").stdout)
        self.assertEqual(
            [(row["label"], float(row["start"])) for row in answers], [("flex", 0), ("flex", 0.3), ("flex", 0.6)]
        )


class Bytes(TableTest):
    def test_gzip_may_be_padded(self):
        packed = gzip.compress(b"time,a\n0,1\n")
        self.assertEqual(len(self.table(packed + bytes(40000) + gzip.compress(b"0.1,2\n") + bytes(3)).track), 2)
        self.refused(packed + bytes(9) + b"junk", saying="damaged")
