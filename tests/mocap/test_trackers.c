/* Files as trackers and phone apps write them. */
#include "tests/mocap/tables.h"

#include <sys/stat.h>

static const track *read_sample(const char *name) {
    char relative[128];
    snprintf(relative, sizeof relative, "trackers/%s.csv", name);
    return track_from_path(shared_data(relative), NULL);
}

static void real_skeleton_files_read_correctly(void **state) {
    (void)state;
    const track *take = read_sample("kinect_v2_wavehand");
    assert_string_equal(take->info.scheme, "kinect-v2");
    assert_int_equal(take->info.frame_count, 154);
    assert_near(take->info.fps, 30, 0.5);
    expect_point(take, 0, "Head", -0.0044746f, 0.38078f, 2.6453f);

    take = read_sample("mediapipe_with_gaps");
    assert_string_equal(take->info.scheme, "mediapipe");
    assert_int_equal(take->info.joint_count, 33);
    assert_int_equal(take->info.channel_count, 0);
    assert_int_equal(take->info.up_axis, -MOCAP_AXIS_Y);
    assert_near(take->info.times[1], 0.0327914, 1e-6);
    assert_true(isnan(track_point(take, 0, "NOSE").x));
    expect_point(take, 1, "NOSE", 0.0663936f, 0.5201977f, -0.0995152f);

    mocap_clip *clip;
    airbend_error error;
    assert_fails(mocap_clip_read(shared_data("trackers/mediapipe_ragged.csv"), NULL, &clip, &error),
                 AIRBEND_EPARSE, ":2: expected 7 values");
}

static void real_inertial_files_read_correctly(void **state) {
    (void)state;
    static const struct {
        const char *name, *channel;
        size_t channel_count;
        double first_value, fps;
    } samples[] = {
        {"phyphox_raw_data", "accel_z", 3, 9.095835, 100},
        {"sensorlogger_TotalAcceleration", "accel_x", 3, -0.397437, 100},
        {"sensorlogger_Gyroscope", "gyro_z", 3, 0.12155, 101},
        {"xio_fusion_sensor_data", "accel_z", 9, 0.9970807 * 9.80665, 100},
        {"ximu_straightLine", "mag_z", 9, -32.37305, 256},
        {"repoimu_TStick_Test02_Trial1", "gyro_y", 13, -0.00634, 100},
    };
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        const track *take = read_sample(samples[i].name);
        assert_int_equal(take->info.joint_count, 0);
        assert_int_equal(take->info.channel_count, samples[i].channel_count);
        assert_near(track_channel(take, 0, samples[i].channel), samples[i].first_value, 1e-5);
        assert_near(take->info.fps, samples[i].fps, 2);
    }
}

static void landmarks_numbered_from_one_get_their_names(void **state) {
    (void)state;
    FILE *text = text_start();
    fputs("class", text);
    for (int i = 1; i <= 33; i++)
        fprintf(text, ",x%d,y%d,z%d,v%d", i, i, i, i);
    fputs("\npunch", text);
    for (int i = 0; i < 33; i++)
        fprintf(text, ",%d,0.5,0,%g", i, i == 16 ? 0.1 : 0.9);
    const track *take = track_from_text("coords.csv", text_end(text));
    assert_int_equal(take->info.channel_count, 0);
    expect_point(take, 0, "LEFT_WRIST", 15, 0.5f, 0);
    assert_true(isnan(track_point(take, 0, "RIGHT_WRIST").x));
}

static void headings_may_span_two_rows(void **state) {
    (void)state;
    static const char *const tables[] = {
        "Time;Head;;;Neck;;\n;X;Y;Z;X;Y;Z\n0;1;2;3;4;5;6\n",
        "Timestamp;Head;Head;Head;Neck;Neck;Neck\n;X;Y;Z;X;Y;Z\n-;-;-;-;-;-;-\n0;1;2;3;4;5;6\n",
    };
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        expect_point(track_from_text("two.csv", tables[i]), 0, "Neck", 4, 5, 6);
}

static void a_hand_state_is_not_a_tracking_state(void **state) {
    (void)state;
    FILE *text = text_start();
    fputs("time,HandLeftX,HandLeftY,HandLeftZ,HandLeftState", text);
    for (int i = 0; i < 8; i++)
        fprintf(text, ",j%dX,j%dY,j%dZ", i, i, i);
    for (int row = 0; row < 2; row++) {
        fputs(row ? "\n0.1,1,2,3,Open" : "\n0,1,2,3,0", text);
        for (int i = 0; i < 8; i++)
            fputs(",4,5,6", text);
    }
    expect_point(track_from_text("hands.csv", text_end(text)), 0, "HandLeft", 1, 2, 3);
}

static void named_points_are_upside_down_only_from_mediapipe_or_a_picture(void **state) {
    (void)state;
    static const struct {
        const char *text;
        mocap_axis up;
    } cases[] = {
        {"time,head_x,head_y,head_z,head_state\n0,1,2,3,2\n", MOCAP_AXIS_UNKNOWN},
        {"time,joint,x,y,z,confidence\n0,head,1,2,3,1\n", MOCAP_AXIS_UNKNOWN},
        {"time,nose_x,nose_y,nose_z,nose_visibility\n0,1,2,3,1\n", -MOCAP_AXIS_Y},
        {"time,joint,x,y,z,visibility\n0,nose,1,2,3,1\n", -MOCAP_AXIS_Y},
        {"time,ear_x,ear_y,ear_conf,paw_x,paw_y,paw_conf\n0,1,2,1,3,4,1\n", -MOCAP_AXIS_Y},
        {"time,joint,x,y,conf\n0,nose,1,2,1\n", -MOCAP_AXIS_Y},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(track_from_text("named.csv", cases[i].text)->info.up_axis, cases[i].up);
}

static void a_row_per_landmark_makes_frames(void **state) {
    (void)state;
    const track *take = track_from_text(
        "long.csv", "Frame,Time (ms),Landmark,X,Y,Z,Visibility\n"
                    "1,20,11,1,2,3,0.9\n1,20,12,4,5,6,0.9\n2,40,12,7,8,9,0.9\n2,40,15,1,1,1,0.1\n");
    assert_int_equal(take->info.frame_count, 2);
    assert_near(take->info.times[1], 0.04, 1e-12);
    expect_point(take, 0, "LEFT_SHOULDER", 1, 2, 3);
    expect_point(take, 1, "RIGHT_SHOULDER", 7, 8, 9);
    assert_true(isnan(track_point(take, 1, "LEFT_SHOULDER").x) &&
                isnan(track_point(take, 1, "LEFT_WRIST").x));
}

static void a_layout_names_a_bare_table(void **state) {
    (void)state;
    FILE *text = text_start();
    for (int frame = 1; frame <= 3; frame++) {
        fprintf(text, "\n%d", frame);
        for (int joint = 0; joint < 20; joint++)
            fprintf(text, " %d %d 2.5", joint, frame);
    }
    const char *path = scratch_text("bare.txt", text_end(text));
    mocap_read_options options;
    mocap_read_options_init(&options, sizeof options);
    options.layout = "Kinect_V1";
    options.fps = 10;
    const track *take = track_from_path(path, &options);
    expect_point(take, 2, "hand_right", 11, 3, 2.5f);
    assert_near(take->info.duration, 0.2, 1e-9);

    options.layout = "imu";
    take = track_from_path(scratch_text("imu.csv", "0,1,2,3,4,5,6\n0.01,1,2,3,4,5,7\n"), &options);
    assert_near(track_channel(take, 1, "gyro_z"), 7, 0);

    mocap_clip *clip;
    airbend_error error;
    options.layout = "kinect-v2";
    assert_fails(mocap_clip_read(path, &options, &clip, &error), AIRBEND_EPARSE,
                 "61 columns don't fit");
    options.layout = "wii";
    assert_fails(mocap_clip_read(path, &options, &clip, &error), AIRBEND_EINVAL, "use kinect-v1");
}

static void azure_json_follows_one_body(void **state) {
    (void)state;
    const track *take = track_from_text(
        "bodies.json",
        "{\"bone_list\":[[\"NECK\",\"PELVIS\"]],\"joint_names\":[\"PELVIS\",\"NECK\"],\"frames\":["
        "{\"bodies\":[],\"frame_id\":0,\"timestamp_usec\":200000},"
        "{\"bodies\":[{\"body_id\":4,\"joint_orientations\":[[1,0,0,0],[1,0,0,0]],\"joint_"
        "positions\":[[1,2,3],[4,5,6]]}],\"frame_id\":1,\"timestamp_usec\":233333},"
        "{\"bodies\":[{\"body_id\":9,\"joint_positions\":[[0,0,0],[0,0,0]]},{\"body_id\":4,\"joint_"
        "positions\":[[1,2,3],[7,8,9]]}],\"frame_id\":2,\"timestamp_usec\":266666}]}");
    assert_near(take->info.metres_per_unit, 0.001, 0);
    assert_int_equal(take->info.up_axis, -MOCAP_AXIS_Y);
    assert_near(take->info.times[1], 0.233333, 1e-9);
    assert_true(isnan(track_point(take, 0, "NECK").x));
    expect_point(take, 1, "NECK", 4, 5, 6);
    expect_point(take, 2, "NECK", 7, 8, 9);
}

static void mediapipe_json_comes_in_many_shapes(void **state) {
    (void)state;
    static const char *const shapes[] = {
        "[@,@]",
        "{\"fps\":30,\"frames\":[{\"frame\":0,\"landmarks\":@},{\"frame\":1,\"landmarks\":@}]}",
        "{\"frame_0\":@,\"frame_1\":@}",
        "{\"video\":\"a.mp4\",\"poses\":[{\"pose\":{\"landmark\":@}},{\"pose\":{\"landmark\":@}}]}",
        "[{\"landmarks\":[[[9,9,9],[9,9,9]]],\"worldLandmarks\":[@]},{\"worldLandmarks\":[@]}]",
        "{\"timestamp_ms\":0,\"pose\":@}\n{\"timestamp_ms\":33.333,\"pose\":@}\n",
    };
    for (size_t i = 0; i < 2 * sizeof shapes / sizeof *shapes; i++) {
        FILE *text = text_start();
        for (const char *at = shapes[i / 2]; *at; at++) {
            for (int point = 0; *at == '@' && point < 33; point++)
                fprintf(text,
                        i % 2 ? "%c[%d,2,3,%g]" : "%c{\"x\":%d,\"y\":2,\"z\":3,\"visibility\":%g}",
                        point ? ',' : '[', point, point == 16 ? 0.1 : 0.9);
            fputc(*at == '@' ? ']' : *at, text);
        }
        const track *take = track_from_text("pose.json", text_end(text));
        assert_int_equal(take->info.frame_count, 2);
        assert_near(take->info.times[1], 1.0 / 30, 1e-5);
        expect_point(take, 1, "LEFT_WRIST", 15, 2, 3);
        assert_true(isnan(track_point(take, 1, "RIGHT_WRIST").x));
    }
    const track *take =
        track_from_text("named.json", "[{\"t\":0,\"nose\":{\"x\":\"1\",\"y\":2,\"z\":3},\"left_"
                                      "hip\":{\"x\":NaN,\"y\":2,\"z\":3}},{\"t\":0.1}]");
    expect_point(take, 0, "nose", 1, 2, 3);
    assert_true(isnan(track_point(take, 0, "left_hip").y) && isnan(track_point(take, 1, "nose").y));
}

static void bad_json_names_the_cause(void **state) {
    (void)state;
    expect_refusal("a.json", "{\"frames\":[\n{\"bodies\":", AIRBEND_EPARSE,
                   "a.json:2: not valid JSON");
    expect_refusal("a.json", "[{\"sensor\":\"Gyroscope\",\"x\":1,\"y\":2}]", AIRBEND_EUNSUPPORTED,
                   "export as CSV");
    expect_refusal("a.zip", "PK\3\4", AIRBEND_EUNSUPPORTED, "unzip");
    expect_refusal("a.json", "{\"name\":\"x\"}", AIRBEND_EPARSE, "no frames of points");
    expect_refusal("a.json", "{\"frames\":[{\"bodies\":[]}]}", AIRBEND_EPARSE,
                   "no frame has any tracked point");
    expect_refusal("a.json", "[[[1,2,3],\"oops\"],[[1,2,3]]]", AIRBEND_EPARSE, "has no x, y and z");
}

static void an_export_folder_is_joined_by_time(void **state) {
    (void)state;
    require(mkdir(scratch_path("logger"), 0777) == 0);
    scratch_text("logger/Accelerometer.csv",
                 "time,seconds_elapsed,z,y,x\n1,0,0,0,0\n2,0.4,0,0,4\n");
    scratch_text("logger/Gravity.csv", "time,seconds_elapsed,z,y,x\n1,0,9.8,0,0\n2,0.4,9.8,0,0\n");
    scratch_text("logger/Gyroscope.csv",
                 "time,seconds_elapsed,z,y,x\n1,0.1,3,2,1\n2,0.3,6,5,4\n3,0.5,0,0,0\n");
    scratch_text("logger/Magnetometer.csv", "");
    scratch_text("logger/Metadata.csv", "version,device name\n3,Pixel\n");
    assert_false(mocap_is_manifest(scratch_path("logger")));
    const track *take = track_from_path(scratch_path("logger"), NULL);
    assert_int_equal(take->info.frame_count, 2);
    assert_int_equal(take->info.channel_count, 6);
    assert_near(take->info.times[1], 0.3, 1e-12);
    assert_near(track_channel(take, 1, "accel_x"), 3, 1e-6);
    assert_near(track_channel(take, 1, "accel_z"), 9.8, 1e-6);
    assert_near(track_channel(take, 1, "gyro_x"), 4, 0);
}

static void files_in_a_folder_share_one_wall_clock(void **state) {
    (void)state;
    require(mkdir(scratch_path("phone"), 0777) == 0);
    scratch_text(
        "phone/walk_acc.csv",
        "time (ms),X (m/s^2),Y (m/s^2),Z (m/s^2)\n1700000000000,0,0,0\n1700000000400,4,0,0\n");
    scratch_text(
        "phone/walk_gyro.csv",
        "time (ms),X (rad/s),Y (rad/s),Z (rad/s)\n1700000000100,1,2,3\n1700000000200,1,2,3\n");
    const track *take = track_from_path(scratch_path("phone"), NULL);
    assert_near(take->info.times[0], 0.1, 1e-9);
    assert_near(track_channel(take, 0, "accel_x"), 1, 1e-6);
}

static void a_folder_of_several_takes_is_no_export(void **state) {
    (void)state;
    mkdir(scratch_path("takes"), 0777);
    scratch_text("takes/run_acc.txt", "time,x,y,z\n0,0,0,9.8\n0.1,0,0,9.8\n");
    scratch_text("takes/walk_acc.txt", "time,x,y,z\n0,0,0,9.8\n0.1,0,0,9.8\n");
    mocap_clip *clip;
    assert_int_equal(mocap_clip_read(scratch_path("takes"), NULL, &clip, NULL), AIRBEND_EPARSE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_skeleton_files_read_correctly),
        cmocka_unit_test(real_inertial_files_read_correctly),
        cmocka_unit_test(landmarks_numbered_from_one_get_their_names),
        cmocka_unit_test(headings_may_span_two_rows),
        cmocka_unit_test(a_hand_state_is_not_a_tracking_state),
        cmocka_unit_test(named_points_are_upside_down_only_from_mediapipe_or_a_picture),
        cmocka_unit_test(a_row_per_landmark_makes_frames),
        cmocka_unit_test(a_layout_names_a_bare_table),
        cmocka_unit_test(azure_json_follows_one_body),
        cmocka_unit_test(mediapipe_json_comes_in_many_shapes),
        cmocka_unit_test(bad_json_names_the_cause),
        cmocka_unit_test(an_export_folder_is_joined_by_time),
        cmocka_unit_test(files_in_a_folder_share_one_wall_clock),
        cmocka_unit_test(a_folder_of_several_takes_is_no_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
