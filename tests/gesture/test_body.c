#include "tests/support/testing.h"

#include "common/math/random.h"
#include "common/memory.h"
#include "libgesture/pose/fit.h"
#include "libgesture/pose/posture.h"
#include "libgesture/pose/selection.h"
#include "libgesture/pose/words.h"
#include "tests/gesture/performer.h"

static const char *const moves[] = {"up", "shoot", "ball", NULL};

/* A body fitted to one take, and a copy of the take to change. */
typedef struct fixture {
    staged_take take;
    body body;
    gesture_layout layout;
    gesture_motion motion;
    float *values;
    size_t joints;
    const char *names[ROLE_COUNT];
} fixture;

static void fit(body *fitted, const gesture_motion *movement,
                const gesture_train_options *options) {
    airbend_error error;
    gesture_set *set = NULL;
    assert_ok(gesture_set_create(&set, &error));
    assert_ok(gesture_set_add_clip(set, movement, "a", NULL, &error));
    *fitted = (body){0};
    assert_ok(body_fit(fitted, whole_set(set), options, &error));
    gesture_set_free(set);
}

static void start(fixture *self) {
    stage_take(&self->take, 3, moves, 30);
    fit(&self->body, &self->take.motion, &(gesture_train_options){0});
    self->layout = self->take.layout;
    self->motion = self->take.motion;
    self->joints = self->layout.joint_count;
    memcpy(self->names, self->layout.joint_names, self->joints * sizeof *self->names);
    self->layout.joint_names = self->names;
    self->layout.joint_roles = NULL;
    self->motion.layout = &self->layout;
    self->motion.values = self->values =
        copy_array(self->take.values, self->motion.frame_count * self->take.width, sizeof(float));
}

static void finish(fixture *self) {
    body_release(&self->body);
    staged_take_free(&self->take);
    free(self->values);
}

static void count_warning(void *count, const char *message) {
    (void)message;
    ++*(int *)count;
}

static float *frames_of(const body *target, const gesture_motion *movement, int *warnings) {
    airbend_error error;
    motion imported;
    float *frames = NULL;
    assert_ok(motion_import(&imported, movement, &error));
    assert_ok(body_track(target, &imported, 0, imported.frame_count,
                         (warning_sink){warnings ? count_warning : NULL, warnings}, &frames,
                         &error));
    motion_release(&imported);
    return frames;
}

static float *poses_of(const body *target, const gesture_motion *movement) {
    float *frames = frames_of(target, movement, NULL);
    float *poses = alloc_array(movement->frame_count, target->pose_width * sizeof *poses);
    body_normalise(target, frames, movement->frame_count, poses);
    free(frames);
    return poses;
}

/* Turns, moves, scales and tips the copy over, mirrors its axes if asked, and reverses its joints.
 */
static void disguise(fixture *self, up_axis tip, bool left_handed, rng *random) {
    quat turn = quat_from_axis_angle((vec3){0, 1, 0}, rng_range(random, -PI_F, PI_F));
    vec3 shift = {rng_range(random, -4, 4), rng_range(random, -4, 4), rng_range(random, -4, 4)};
    float scale = expf(rng_range(random, -5, 7));
    for (size_t i = 0; i < self->motion.frame_count * self->joints; i++) {
        size_t joint = i % self->joints, place = self->joints - 1 - joint;
        vec3 moved = vec3_add(quat_rotate(turn, joint_at(self->take.values, i)), shift);
        moved.x *= left_handed ? -1.0f : 1.0f;
        set_joint(self->values, i - joint + place, stand_up(vec3_scale(moved, scale), tip));
        self->names[place] = self->body.names[joint];
    }
}

static void assert_same_in_any_disguise(fixture *self, const gesture_motion *plain,
                                        bool mirror_too) {
    float *expected = poses_of(&self->body, plain);
    rng random = {1};
    for (int trial = 0; trial < (mirror_too ? 2 : 1) * UP_AXIS_COUNT; trial++) {
        disguise(self, (up_axis)(trial % UP_AXIS_COUNT), trial >= UP_AXIS_COUNT, &random);
        float *poses = poses_of(&self->body, &self->motion);
        for (size_t i = 0; i < plain->frame_count * self->body.pose_width; i++)
            assert_near(poses[i], expected[i], 1e-3);
        free(poses);
    }
    free(expected);
}

static void poses_ignore_place_facing_size_axes_and_order(void **state) {
    (void)state;
    fixture self;
    start(&self);
    assert_same_in_any_disguise(&self, &self.take.motion, true);
    finish(&self);
}

static void so_do_those_of_joints_without_roles(void **state) {
    (void)state;
    fixture self;
    start(&self);
    body_release(&self.body);
    gesture_layout unnamed = {sizeof unnamed, self.joints, 3};
    gesture_motion plain = self.take.motion;
    plain.layout = &unnamed;
    fit(&self.body, &plain, &(gesture_train_options){0});
    assert_true(self.body.upright);
    assert_same_in_any_disguise(&self, &plain, false);
    finish(&self);
}

static void the_rest_pose_stands_facing_the_front(void **state) {
    (void)state;
    fixture self;
    start(&self);
    const vec3 *rest = self.body.rest;
    const int *joint = self.body.joint_of_role;
    assert_near(rest[joint[ROLE_RIGHT_SHOULDER]].x, 0.33, 0.1);
    assert_near(rest[joint[ROLE_RIGHT_SHOULDER]].y, 0.9, 0.15);
    assert_true(rest[joint[ROLE_LEFT_FOOT]].z < rest[joint[ROLE_LEFT_ANKLE]].z);
    finish(&self);
}

static void a_stream_settles_on_the_same_frames_without_allocating(void **state) {
    (void)state;
    fixture self;
    start(&self);
    disguise(&self, UP_Z, true, &(rng){2});
    float *expected = frames_of(&self.body, &self.motion, NULL), frame[3 * ROLE_COUNT];
    airbend_error error;
    layout input;
    body_tracker *tracker = NULL;
    assert_ok(layout_import(&input, &self.layout, &error));
    assert_ok(body_tracker_create(&self.body, &input, NULL, (warning_sink){0}, &tracker, &error));
    size_t allocations = allocation_count(), width = self.body.frame_width;
    for (size_t i = 0; i < self.motion.frame_count; i++) {
        assert_true(body_tracker_push(tracker, self.values + i * width, frame));
        if (i >= 15)
            assert_memory_equal(frame, expected + i * width, width * sizeof *frame);
    }
    for (size_t i = 0; i < width; i++)
        self.values[i] = NAN;
    assert_false(body_tracker_push(tracker, self.values, frame));
    assert_int_equal(allocation_count(), allocations);
    body_tracker_free(tracker);
    layout_release(&input);
    free(expected);
    finish(&self);
}

static void lose_joint(fixture *self, role which) {
    size_t joint = (size_t)self->body.joint_of_role[which];
    for (size_t frame = 0; frame < self->motion.frame_count; frame++)
        self->values[frame * self->take.width + 3 * joint] = NAN;
}

static void a_missing_hand_follows_the_arm_and_only_a_real_loss_warns(void **state) {
    (void)state;
    fixture self;
    start(&self);
    lose_joint(&self, ROLE_RIGHT_HAND);
    int warnings = 0;
    float *frames = frames_of(&self.body, &self.motion, &warnings);
    assert_int_equal(warnings, 0);
    for (size_t i = 0; i < self.motion.frame_count * self.joints; i++)
        assert_near(vec3_distance(joint_at(frames, i), joint_at(self.take.values, i)), 0, 0.08);
    free(frames);
    lose_joint(&self, ROLE_RIGHT_WRIST);
    free(frames_of(&self.body, &self.motion, &warnings));
    assert_int_equal(warnings, 1);
    finish(&self);
}

static const char *const columns[] = {"gyro_y",          "Frame No", "bend",     "gyro_x",
                                      "hand_visibility", "n",        "constant", "index_2"};
enum { COLUMNS = COUNT_OF(columns), ROWS = 8 };

static gesture_motion channel_table(float values[ROWS][COLUMNS], gesture_layout *layout_out) {
    for (int row = 0; row < ROWS; row++) {
        float sign = row % 2 ? 1.0f : -1.0f;
        const float filled[COLUMNS] = {
            7 * sign, 3 * (float)row, 5 + 2 * sign, sign, sign, (float)row, 4, sign};
        memcpy(values[row], filled, sizeof filled);
    }
    *layout_out =
        (gesture_layout){sizeof *layout_out, .channel_count = COLUMNS, .channel_names = columns};
    return (gesture_motion){sizeof(gesture_motion), layout_out, ROWS, values[0], .fps = 10};
}

static void counters_are_dropped_and_a_vectors_axes_share_a_scale(void **state) {
    (void)state;
    float values[ROWS][COLUMNS];
    gesture_layout table;
    gesture_motion movement = channel_table(values, &table);
    body fitted;
    fit(&fitted, &movement, &(gesture_train_options){0});
    const char *const kept[] = {"bend", "constant", "gyro_x", "gyro_y", "index_2"};
    const float scales[] = {2, 1, 5, 5, 1};
    assert_int_equal(fitted.channel_count, COUNT_OF(kept));
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_string_equal(fitted.names[i], kept[i]);
        assert_near(fitted.channel_scales[i], scales[i], 1e-6);
        assert_near(fitted.weights[i], i != 1, 0);
    }
    body_release(&fitted);

    fit(&fitted, &movement,
        &(gesture_train_options){
            .joint_count = 1, .joints = (const char *[]){"GYRO"}, .joint_weights = (float[]){4}});
    assert_int_equal(fitted.channel_count, 2);
    assert_near(fitted.weights[1], 2, 0);
    body_release(&fitted);
}

static void gaps_are_interpolated_by_time(void **state) {
    (void)state;
    gesture_layout one = {sizeof one, .channel_count = 1};
    gesture_motion movement = {sizeof movement, &one, 5, (float[]){NAN, 2, INFINITY, 10, NAN},
                               (double[]){0, 1, 2, 5, 6}};
    body fitted;
    fit(&fitted, &movement, &(gesture_train_options){0});
    float *frames = frames_of(&fitted, &movement, NULL);
    const float expected[] = {2, 2, 4, 10, 10};
    assert_memory_equal(frames, expected, sizeof expected);
    free(frames);
    body_release(&fitted);
}

static void only_whole_words_change_sides(void **state) {
    (void)state;
    static const char *const pairs[][2] = {{"left_punch", "right_punch"},
                                           {"SwipeRight2", "SwipeLeft2"},
                                           {"HAND LEFT", "HAND RIGHT"},
                                           {"upright", "upright"},
                                           {"LThumb", "RThumb"},
                                           {"circle-cw", "circle-ccw"},
                                           {"left to right", "right to left"},
                                           {"clockwise", "counterclockwise"},
                                           {"", ""}};
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++) {
        char *mirrored = mirror_name(pairs[i / 2][i % 2]);
        assert_string_equal(mirrored, pairs[i / 2][1 - i % 2]);
        free(mirrored);
    }
    static const char *const prefixed[][2] = {{"anti-clockwise", "clockwise"},
                                              {"LeftCounterClockwise2", "RightClockwise2"},
                                              {"counter punch", "counter punch"}};
    for (size_t i = 0; i < COUNT_OF(prefixed); i++) {
        char *mirrored = mirror_name(prefixed[i][0]);
        assert_string_equal(mirrored, prefixed[i][1]);
        free(mirrored);
    }
}

static void a_group_gives_way_to_a_joint_that_is_spelt_so(void **state) {
    (void)state;
    char text[][12] = {"Hips", "LeftArm", "LeftForeArm", "RightArm", "LeftFoot"};
    char *spelt[] = {text[0], text[1], text[2], text[3], text[4]};
    role roles[] = {ROLE_HIPS, ROLE_LEFT_SHOULDER, ROLE_LEFT_ELBOW, ROLE_RIGHT_SHOULDER,
                    ROLE_LEFT_ANKLE};
    motion recording = {.layout = {COUNT_OF(spelt), 3, .names = spelt, .roles = roles}};
    static const char *const cases[][2] = {{"left_arm", "01100"},
                                           {"LeftArm", "01000"},
                                           {"upper", "11110"},
                                           {"upper_body", "11110"},
                                           {"feet", "00001"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        airbend_error error;
        float weights[COUNT_OF(spelt)];
        gesture_train_options options = {.joint_count = 1, .joints = cases[i]};
        assert_ok(select_items(&recording, &options, weights, &error));
        for (size_t joint = 0; joint < COUNT_OF(spelt); joint++)
            assert_near(weights[joint], cases[i][1][joint] == '1', 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_ignore_place_facing_size_axes_and_order),
        cmocka_unit_test(so_do_those_of_joints_without_roles),
        cmocka_unit_test(the_rest_pose_stands_facing_the_front),
        cmocka_unit_test(a_stream_settles_on_the_same_frames_without_allocating),
        cmocka_unit_test(a_missing_hand_follows_the_arm_and_only_a_real_loss_warns),
        cmocka_unit_test(counters_are_dropped_and_a_vectors_axes_share_a_scale),
        cmocka_unit_test(gaps_are_interpolated_by_time),
        cmocka_unit_test(only_whole_words_change_sides),
        cmocka_unit_test(a_group_gives_way_to_a_joint_that_is_spelt_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
