/* CSV tracks: spellings, units, clocks, errors, writing and streaming. */
#include "tests/mocap/tables.h"

#include "common/io/input.h"
#include "common/math/random.h"
#include "common/memory.h"
#include "common/text/csv_row.h"
#include "common/text/number.h"

#include <unistd.h>

static const track *read_table(const char *header, const char *rows) {
    FILE *text = text_start();
    fprintf(text, "%s\n%s", header, rows);
    return track_from_text("take.csv", text_end(text));
}

static void headers_are_spelt_many_ways(void **state) {
    (void)state;
    static const char *const headers[] = {
        "time,hand_left_x,hand_left_y,hand_left_z",
        "Time,HandLeft.X,HandLeft.Y,HandLeft.Z",
        "t,hand left x,hand left y,hand left z",
        "TIME,HANDLEFTX,HANDLEFTY,HANDLEFTZ",
        "Time (s),HandLeftX,HandLeftY,HandLeftZ",
        "timestamp,x_hand_left,y_hand_left,z_hand_left",
        "time,HandLeft.Position.X,HandLeft.Position.Y,HandLeft.Position.Z",
        "time_s,hand_left_x_m,hand_left_y_m,hand_left_z_m",
        "time,hand_left[x],hand_left[y],hand_left[z]",
        "Session 4\nTime,12:30\n\ntime,hand_left:X,hand_left:Y,hand_left:Z",

        "time,hand_left_x,hand_left_y,hand_left_z\ns,m,m,m",
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const track *take = read_table(headers[i], "0,1,2,3\n0.04,4,5,6\n");
        if (take->info.joint_count != 1 || take->info.channel_count != 0 || *take->warnings)
            stop_test(__FILE__, __LINE__, "misread %s", headers[i]);
        expect_point(take, 1, take->info.joint_names[0], 4, 5, 6);
        assert_string_equal(take->info.joint_roles[0], "left_hand");
        assert_near(take->info.times[1], 0.04, 1e-12);
    }
}

static void columns_come_in_any_order_and_locale(void **state) {
    (void)state;
    const track *take =
        read_table("head_z;pressure;time;head_x;head_y", "3,5;7;0;1,5;2,5\n;8;0,1;1;2\n");
    expect_point(take, 0, "head", 1.5f, 2.5f, 3.5f);
    assert_true(isnan(track_point(take, 1, "head").x));
    assert_near(track_channel(take, 1, "pressure"), 8, 0);
    assert_near(take->info.times[1], 0.1, 1e-12);
}

static void times_become_seconds(void **state) {
    (void)state;
    static const struct {
        const char *header, *rows;
        double first, second;
        bool warns;
    } cases[] = {
        {"time (ms),a", "1000,1\n1001,1\n", 1, 1.001, false},
        {"time_us,a", "0,1\n250,1\n", 0, 0.00025, false},
        {"Zeit [ms],a", "0,1\n20,1\n", 0, 0.02, false},
        {"Time\uFF08ms\uFF09,a", "0,1\n1,1\n", 0, 0.001, false},
        {"Czas (s),a", "0,1\n20,1\n", 0, 20, false},
        {"time,a", "0,1\n1,1\n2,1\n", 0, 1, false},
        {"time,a", "0,1\n5,1\n5.03,1\n5.06,1\n", 0, 5, false},
        {"time,a", "0,1\n33,1\n67,1\n", 0, 0.033, true},
        {"timestamp,a", "1700000000000,1\n1700000000001,1\n", 0, 0.001, true},
        {"timestamp,a", "5000000,1\n5033333,1\n", 0, 0.033333, true},
        {"timestamp,a", "1700000000000000000,1\n1700000000010000000,1\n", 0, 0.01, true},
        {"time,a", "1700000000.5,1\n1700000000.75,1\n", 0, 0.25, false},
        {"time,a", "00:59.5,1\n01:00.25,1\n", 59.5, 60.25, false},
        {"time,a", "2024-02-29T23:59:59.9Z,1\n2024-03-01T00:00:00.1Z,1\n", 0, 0.2, false},
        {"time,a", "2024-02-29 23:59,1\n2024-03-01 00:01,1\n", 0, 120, false},
        {"time,a", "3/1/2024 12:59 PM,1\n3/1/2024 1:00 PM,1\n", 0, 60, false},
        {"frame,a", "30,1\n33,1\n", 1, 1.1, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const track *take = read_table(cases[i].header, cases[i].rows);
        assert_near(take->info.times[0], cases[i].first, 1e-5);
        assert_near(take->info.times[1], cases[i].second, 1e-5);
        assert_int_equal(take->info.channel_count, 1);
        assert_int_equal(*take->warnings != '\0', cases[i].warns);
    }
}

static void units_in_names_become_si(void **state) {
    (void)state;
    const track *take = read_table("time,gx (°/s),gy (°/s),gz (°/s),AccX [g],AccY [g],AccZ "
                                   "[g],mag_x_gauss,mag_y_gauss,mag_z_gauss,"
                                   "head_x (mm),head_y (mm),head_z (mm)",
                                   "0,180,0,0,0,2,0,0,0,0.5,10,20,30\n");
    assert_string_equal(take->info.channel_names[0], "accel_x");
    assert_near(track_channel(take, 0, "gyro_x"), 3.14159265, 1e-6);
    assert_near(track_channel(take, 0, "accel_y"), 19.6133, 1e-5);
    assert_near(track_channel(take, 0, "mag_z"), 50, 1e-5);
    expect_point(take, 0, "head", 0.01f, 0.02f, 0.03f);
    assert_near(take->info.metres_per_unit, 1, 0);
}

static void bookkeeping_never_becomes_a_feature(void **state) {
    (void)state;
    const track *take = read_table(
        ",Frame,time,label,Head_X,Head_Y,Head_Z,Head_TrackingState,Neck_X,Neck_Y,Neck_Z,Neck_"
        "visibility,Neck_presence",
        "0,7,0,wave,1,2,3,Tracked,4,5,6,0.2,1\n1,8,0.1,wave,1,2,3,NotTracked,4,5,6,0.9,1\n");
    assert_int_equal(take->info.joint_count, 2);
    assert_int_equal(take->info.channel_count, 0);
    expect_point(take, 0, "Head", 1, 2, 3);
    expect_point(take, 1, "Neck", 4, 5, 6);
    assert_true(isnan(track_point(take, 1, "Head").y) && isnan(track_point(take, 0, "Neck").y));
}

static void plain_channels_need_no_time(void **state) {
    (void)state;
    const track *take = read_table("Glove test\nthumb,max,c1", "1,2,3\n4,5,\n");
    assert_int_equal(take->info.channel_count, 3);
    assert_near(track_channel(take, 1, "max"), 5, 0);
    assert_true(isnan(track_channel(take, 1, "c1")));
    assert_non_null(strstr(take->warnings, "--input-fps"));
}

static void the_first_person_is_followed(void **state) {
    (void)state;
    const track *take =
        read_table("time,body_id,a_x,a_y,a_z", "0,7,1,1,1\n0,9,5,5,5\n0.1,9,5,5,5\n0.1,7,2,2,2\n");
    assert_int_equal(take->info.frame_count, 2);
    expect_point(take, 1, "a", 2, 2, 2);
    assert_non_null(strstr(take->warnings, "more than one person"));
}

static void bad_tables_name_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"time,a_x,a_y,a_z\n0,1,2,3\n0.1,1,2\n", "t.csv:3: expected 4 values"},
        {"time,a_x,a_y,a_z\n0,1,2,3\n0.1,1,2,3,4\n", "t.csv:3: expected 4 values"},
        {"time,a_x,a_y,a_z\n0,1,2,3\n0.1,1,two,3\n", "t.csv:3: 'two' in column 'a_y'"},
        {"time,a_x,a_y,a_z\n0,1,two,3\n", "t.csv:2: 'two' in column 'a_y'"},
        {"time,a\n0,1\n0.1,1e300\n", "t.csv:3: the value of \"a\" is too large"},
        {"time,a\n0,1\n,2\n", "t.csv:3: the row has no \"time\""},
        {"time,a\n0,1\n0.5,2\n0.1,3\n", "t.csv:4: time goes back from 0.5 s to 0.1 s"},
        {"time,a\n0,1\n#REF!,2\n", "t.csv:3: '#REF!'"},
        {"time,a_x,a_y,a_z\n", "no rows follow the header"},
        {"time,a_x,a_y,a_z,a_x\n0,1,2,3,4\n", "repeats column 2"},
        {"time,neck_x,neck_y,neck_z,head_x,head_y\n0,1,2,3,4,5\n", "\"head\" has no z column"},
        {"1,2,3,4\n5,6,7,8\n", "--layout"},
        {"time,label\n0,wave\n", "no column holds motion"},
        {"file,label\na.csv,wave\n", "is a manifest"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal("t.csv", cases[i][0], AIRBEND_EPARSE, cases[i][1]);
}

static void too_many_joints_are_refused(void **state) {
    (void)state;
    FILE *text = text_start();
    fputs("time", text);
    for (int joint = 0; joint <= MOCAP_MAX_JOINTS; joint++)
        fprintf(text, ",j%d_x,j%d_y,j%d_z", joint, joint, joint);
    fputs("\n0", text);
    for (int joint = 0; joint <= MOCAP_MAX_JOINTS; joint++)
        fputs(",1,2,3", text);
    expect_refusal("t.csv", text_end(text), AIRBEND_ELIMIT, "4096");
}

static void the_fast_row_scan_agrees_with_number_parse(void **state) {
    (void)state;
    rng random = {5};
    for (int trial = 0; trial < 20000; trial++) {
        char cell[24] = "";
        for (size_t i = rng_below(&random, 19) + 1; i-- > 0;)
            cell[i] = "01234567890123456789012345678.-e"[rng_below(&random, 32)];
        double fast = 0, plain = 0;
        assert_int_equal(csv_scan_numbers(cell, strlen(cell), ',', &fast, 1),
                         number_parse(cell, false, &plain));
        if (number_parse(cell, false, &plain))
            assert_memory_equal(&fast, &plain, sizeof fast);
    }
}

static void awkward_names_and_values_survive_writing(void **state) {
    (void)state;
    static const char *const joints[] = {"=a, \"b\"", "twin", "twin"}, *const channels[] = {
                                                                           "grip;force"};
    const airbend_vec3 positions[] = {{0.1f, 1e-12f, -3e8f}, {NAN, NAN, NAN}, {1, 2, 3}};
    mocap_clip_arrays arrays;
    mocap_clip_arrays_init(&arrays, sizeof arrays);
    arrays.frame_count = arrays.channel_count = 1;
    arrays.fps = 30;
    arrays.joint_count = 3;
    arrays.joint_names = joints;
    arrays.positions = positions;
    arrays.channel_names = channels;
    arrays.channels = &(float){1.0f / 3};
    mocap_clip *clip;
    airbend_error error;
    assert_ok(mocap_clip_create(&arrays, &clip, &error));
    assert_ok(mocap_clip_write(clip, scratch_path("out.csv.gz"), NULL, &error));
    mocap_clip_free(clip);
    const track *take = track_from_path(scratch_path("out.csv.gz"), NULL);
    airbend_vec3 first = track_point(take, 0, joints[0]);
    assert_memory_equal(&first, positions, sizeof first);
    assert_true(isnan(track_point(take, 0, "twin").x));
    expect_point(take, 0, "twin_2", 1, 2, 3);
    assert_near(track_channel(take, 0, channels[0]), 1.0f / 3, 0);
}

static void a_stream_gives_each_row_as_it_arrives(void **state) {
    (void)state;
    static const char START[] = "time,a_x,a_y,a_z\n0,0,0,0\n0.1,1,0,0\n";
    int ends[2];
    require(pipe(ends) == 0 && write(ends[1], START, strlen(START)) > 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    mocap_stream *stream;
    airbend_error error;
    alarm(60); /* a read ahead would wait for ever */
    assert_ok(mocap_stream_open(path, NULL, &stream, &error));
    size_t allocations = 0;
    bool found;
    for (int row = 0; row < 1000; row++) {
        if (row >= 2)
            dprintf(ends[1], "%d.%d,%d,0,0\n", row / 10, row % 10, row);
        assert_ok(mocap_stream_next(stream, &found, &error));
        mocap_frame frame;
        mocap_stream_get_frame(stream, &frame, sizeof frame);
        assert_near(frame.time, row / 10.0, 1e-12);
        assert_near(frame.positions[0].x, row, 0);
        allocations = row == 10 ? allocation_count() : allocations;
    }
    alarm(0);
    assert_int_equal(allocation_count(), allocations);
    close(ends[1]);
    assert_ok(mocap_stream_next(stream, &found, &error));
    assert_false(found);
    mocap_stream_free(stream);
    close(ends[0]);
}

static void a_recorder_matches_later_frames_by_name(void **state) {
    (void)state;
    static const char *const names[] = {"a", "b", "c"};
    const airbend_vec3 positions[] = {{1, 1, 1}, {2, 2, 2}, {3, 3, 3}};
    mocap_frame first = {sizeof first, 0, 0, 2, names, positions},
                second = {sizeof second, 0.1, 0, 2, names + 1, positions};
    const char *path = scratch_path("recorded.csv");
    mocap_recorder *recorder;
    airbend_error error;
    assert_ok(mocap_recorder_create(path, &recorder, &error));
    assert_fails(mocap_recorder_finish(recorder, &error), AIRBEND_EINVAL, "no frames");
    assert_ok(mocap_recorder_add(recorder, &first, &error));
    assert_ok(mocap_recorder_add(recorder, &second, &error));
    assert_fails(mocap_recorder_add(recorder, &first, &error), AIRBEND_EINVAL, "earlier");
    assert_int_not_equal(access(path, F_OK), 0);
    assert_ok(mocap_recorder_finish(recorder, &error));
    mocap_recorder_free(recorder);
    char *text = read_file(path, NULL);
    assert_string_equal(text, "time,a_x,a_y,a_z,b_x,b_y,b_z\n0,1,1,1,2,2,2\n0.1,,,,1,1,1\n");
    free(text);
}

static const char *const SAMPLES[] = {
    "Title\ntime,ax,ay,az,landmark_11_x,landmark_11_y,landmark_11_z,grip\n0,1,2,3,4,5,6,7\n33,1,2,"
    "3,4,5,6,7\n",
    "Time (s);Gyro;;;Acc;;\n;X;Y;Z;X;Y;Z\n0;1;2;3;4;5;6\n0,1;1;2;3;4;5;6\n",
    "frame,landmark,x,y,z,visibility\n0,11,1,2,3,1\n0,12,1,2,3,1\n1,11,1,2,3,1\n",
    "frame,person,hand,landmark,x,y,z\n0,a,Left,0,1,2,3\n0,b,Left,0,0,0,1\n0,a,Right,0,0,0,0\n",
    "frame,track,hand,x0,y0,c0,x1,y1,c1,x2,y2,x3,y3,x4,y4\n0,1,0,1,2,1,3,4,1,5,6,7,8,0,0\n0,1,1,1,"
    "2,1,3,4,1,5,6,7,8,9,9\n",
    "scorer,s,s,s,s\nindividuals,m,m,n,n\nbodyparts,a,a,a,a\ncoords,x,y,x,y\n0,1,2,3,4\n",
    "Devices\n10\nFrame,Sub Frame,V\n1,0,1\n\nObjects\n5\n,,A:a,,,A:a\nFrame,Sub "
    "Frame,TX,TY,TZ,X,Y,Z\n,,mm,mm,mm\n1,0,1,2,3\n",
    "NO_OF_FRAMES\t1\nFREQUENCY\t9\nMARKER_NAMES\ta\n1\t2\t3\n",
    "ax,ay,az\n0,0,1\n0,0,1\n0,0,1\n\n0,0,1\n0,0,1\n0,0,1\n",
    "comment,OptiTrack\nrigidbody,a,1\nframe,0,0,1,1,1,2,3,0,0,0,1,0,0,0,1,1,2,3,4,m\n",
    "[{\"time\":0,\"landmarks\":[{\"x\":1,\"y\":2,\"z\":NaN},[1,2,3]]},{\"time\":0.1,\"bodies\":[]}"
    "]",
};

static void a_line_takes_all_of_its_crlf(void **state) {
    (void)state;
    input *from;
    char *line;
    const char *rest;
    size_t size;
    airbend_error error;
    assert_ok(input_open_memory("one\r\ntwo", 8, NULL, &from, &error));
    assert_ok(input_line(from, &line, NULL, &error));
    assert_ok(input_peek(from, 1, &rest, &size, &error));
    assert_true(size == 3 && rest[0] == 't');
    input_close(from);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        airbend_status status = AIRBEND_ENOMEM;
        for (long countdown = 0; status == AIRBEND_ENOMEM; countdown++) {
            mocap_clip *clip;
            fail_allocation(countdown);
            status =
                mocap_clip_read_memory(SAMPLES[i], strlen(SAMPLES[i]), NULL, NULL, &clip, NULL);
            fail_allocation(-1);
            mocap_clip_free(clip);
        }
        assert_int_equal(status, AIRBEND_OK);
    }
}

static void damaged_tracks_are_read_or_refused(void **state) {
    (void)state;
    static const char NOISE[] = ",;\n\"xyzw_()[]{}:09-e. \t";
    rng random = {11};
    for (int trial = 0; trial < 3000; trial++) {
        char text[256];
        size_t size = (size_t)snprintf(text, sizeof text, "%s", SAMPLES[trial % COUNT_OF(SAMPLES)]);
        for (size_t edits = rng_below(&random, 4) + 1; edits > 0; edits--)
            text[rng_below(&random, size)] = NOISE[rng_below(&random, sizeof NOISE - 1)];
        mocap_clip *clip;
        airbend_error error;
        if (mocap_clip_read_memory(text, size, "noisy", NULL, &clip, &error) != AIRBEND_OK)
            assert_true(error.status == AIRBEND_EPARSE && strstr(error.message, "noisy"));
        mocap_clip_free(clip);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_are_spelt_many_ways),
        cmocka_unit_test(columns_come_in_any_order_and_locale),
        cmocka_unit_test(times_become_seconds),
        cmocka_unit_test(units_in_names_become_si),
        cmocka_unit_test(bookkeeping_never_becomes_a_feature),
        cmocka_unit_test(plain_channels_need_no_time),
        cmocka_unit_test(the_first_person_is_followed),
        cmocka_unit_test(bad_tables_name_the_cause),
        cmocka_unit_test(too_many_joints_are_refused),
        cmocka_unit_test(the_fast_row_scan_agrees_with_number_parse),
        cmocka_unit_test(awkward_names_and_values_survive_writing),
        cmocka_unit_test(a_stream_gives_each_row_as_it_arrives),
        cmocka_unit_test(a_recorder_matches_later_frames_by_name),
        cmocka_unit_test(a_line_takes_all_of_its_crlf),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(damaged_tracks_are_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
