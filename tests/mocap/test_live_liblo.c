/* The decoders on packets from liblo, laid out as the trackers' own senders do. */
#include "tests/mocap/listener.h"

#include <lo/lo.h>

#define FRAME (1.0 / 30)

static const char *const NITE[] = {"head",   "neck",       "torso",   "l_shoulder", "l_elbow",
                                   "l_hand", "r_shoulder", "r_elbow", "r_hand",     "l_hip",
                                   "l_knee", "l_foot",     "r_hip",   "r_knee",     "r_foot"};
enum { NITE_COUNT = sizeof NITE / sizeof *NITE };

static void push_message(listener *to, const char *address, lo_message message, double now) {
    size_t size;
    void *bytes = lo_message_serialise(message, address, NULL, &size);
    listener_push(to, bytes, size, now, 0);
    free(bytes);
    lo_message_free(message);
}

static void push_bundle(listener *to, lo_bundle bundle, double now) {
    size_t size;
    void *bytes = lo_bundle_serialise(bundle, NULL, &size);
    listener_push(to, bytes, size, now, 0);
    free(bytes);
    lo_bundle_free_recursive(bundle);
}

static lo_message with_floats(lo_message message, const float *values, int count) {
    for (int i = 0; i < count; i++)
        lo_message_add_float(message, values[i]);
    return message;
}

static lo_message integer_message(int value) {
    lo_message message = lo_message_new();
    lo_message_add_int32(message, value);
    return message;
}

/* Joint j is at (x, 1 - j / 10, 2.56) metres. */
static lo_message joint_message(int joint, int person, float x, bool is_raw) {
    lo_message message = lo_message_new();
    lo_message_add_string(message, NITE[joint]);
    lo_message_add_int32(message, person);
    const float raw[] = {1000 * x, 1000 - 100 * (float)joint, 2560};
    const float squeezed[] = {(1280 - raw[0]) / 2560, (960 - raw[1]) / 1920, raw[2] / 1280};
    return with_floats(message, is_raw ? raw : squeezed, 3);
}

static void push_person(listener *to, int person, float x, bool is_raw, double now) {
    lo_bundle bundle = lo_bundle_new(LO_TT_IMMEDIATE);
    for (int joint = 0; joint < NITE_COUNT; joint++)
        lo_bundle_add_message(bundle, "/joint", joint_message(joint, person, x, is_raw));
    lo_bundle_add_message(bundle, "/orient", integer_message(1));
    push_bundle(to, bundle, now);
}

static void osceleton_comes_out_in_metres(void **state) {
    (void)state;
    for (int is_raw = 0; is_raw < 2; is_raw++) {
        listener *heard = listener_start();
        push_person(heard, 1, 0.25f, is_raw, 10);
        assert_int_equal(heard->count, 1);
        assert_int_equal(heard->frames[0].joint_count, NITE_COUNT);
        assert_near(heard->frames[0].time, 10, 0);
        assert_heard(heard->frames[0], ROLE_LEFT_HAND, 0.25f, 0.5f, 2.56f);
        assert_heard(heard->frames[0], ROLE_RIGHT_ANKLE, 0.25f, -0.4f, 2.56f);
        assert_int_equal(listener_info(heard).protocol, MOCAP_PROTOCOL_OSCELETON);
    }
}

static void osceleton_may_name_joints_in_addresses(void **state) {
    (void)state;
    listener *heard = listener_start();
    lo_bundle bundle = lo_bundle_new(LO_TT_IMMEDIATE);
    lo_bundle_add_message(bundle, "/joint/head/2",
                          with_floats(lo_message_new(), (float[]){0.5f, 0, 1}, 3));
    lo_bundle_add_message(bundle, "/joint/neck/2",
                          with_floats(lo_message_new(), (float[]){0, 0.5f, 2}, 3));
    push_bundle(heard, bundle, 0);
    assert_heard(heard->frames[0], ROLE_HEAD, 0, 0.96f, 1.28f);
    assert_heard(heard->frames[0], ROLE_NECK, 1.28f, 0, 2.56f);
    assert_true(isnan(heard->frames[0].by_role[ROLE_LEFT_HAND].x));
}

static void bare_messages_make_whole_frames(void **state) {
    (void)state;
    listener *heard = listener_start();
    for (int frame = 0; frame < 4; frame++)
        for (int i = 0; i < 2 * NITE_COUNT; i++) /* each twice */
            push_message(heard, "/joint", joint_message(i / 2, 1, 0.01f * (float)frame, false),
                         frame * FRAME);
    assert_int_equal(heard->count, 4);
    for (int frame = 0; frame < 4; frame++) {
        assert_heard(heard->frames[frame], ROLE_HEAD, 0.01f * (float)frame, 1, 2.56f);
        assert_heard(heard->frames[frame], ROLE_RIGHT_ANKLE, 0.01f * (float)frame, -0.4f, 2.56f);
    }
}

static void a_second_person_waits_until_the_first_leaves(void **state) {
    (void)state;
    listener *heard = listener_start();
    push_person(heard, 1, 0, false, 0);
    push_message(heard, "/new_skel", integer_message(2), 0.01);
    push_person(heard, 2, 1, false, FRAME);
    push_message(heard, "/lost_user", integer_message(3), FRAME);
    push_person(heard, 1, 0.01f, false, FRAME);
    assert_int_equal(heard->count, 2);
    assert_int_equal(heard->frames[1].flags, 0);
    assert_heard(heard->frames[1], ROLE_HEAD, 0.01f, 1, 2.56f);

    push_message(heard, "/lost_user", integer_message(1), 2 * FRAME);
    push_person(heard, 2, 1.01f, false, 2 * FRAME);
    assert_int_equal(heard->frames[2].flags, MOCAP_FRAME_BREAK | MOCAP_FRAME_GONE);
    assert_true(isnan(heard->frames[2].by_role[ROLE_HEAD].x));
    assert_int_equal(heard->frames[3].flags, MOCAP_FRAME_BREAK);
    assert_heard(heard->frames[3], ROLE_HEAD, 1.01f, 1, 2.56f);
    assert_int_equal(listener_info(heard).others, 1);
}

static void without_stamps_copies_go_but_stillness_stays(void **state) {
    (void)state;
    listener *heard = listener_start();
    push_person(heard, 1, 0, false, 0);
    push_person(heard, 1, 0, false, 0.001);
    push_person(heard, 1, 0.01f, false, FRAME);
    push_person(heard, 1, 0, false, FRAME + 0.01);
    assert_int_equal(heard->count, 2);
    for (int frame = 2; frame < 30; frame++)
        push_person(heard, 1, 0.01f, false, frame * FRAME);
    assert_int_equal(heard->count, 30);
    assert_int_equal(listener_info(heard).breaks, 0);
    push_person(heard, 1, 1, false, 30 * FRAME);
    assert_int_equal(heard->frames[30].flags, MOCAP_FRAME_BREAK);
}

static void add_bone(lo_bundle bundle, const char *name, const float pose[7]) {
    lo_message message = lo_message_new();
    lo_message_add_string(message, name);
    const char *address = strcmp(name, "root") == 0 ? "/VMC/Ext/Root/Pos" : "/VMC/Ext/Bone/Pos";
    lo_bundle_add_message(bundle, address, with_floats(message, pose, 7));
}

/* In two packets, as senders split a frame that is too large for one. */
static void push_avatar(listener *to, float sender_time, double now) {
    const float half = sqrtf(0.5f);
    lo_bundle bundle = lo_bundle_new(LO_TT_IMMEDIATE);
    lo_bundle_add_message(bundle, "/VMC/Ext/T", with_floats(lo_message_new(), &sender_time, 1));
    add_bone(bundle, "root", (float[]){1, 0, 0, 0, half, 0, half});
    add_bone(bundle, "Hips", (float[]){0, 1, 0, 0, 0, 0, 1});
    add_bone(bundle, "Spine", (float[]){0, 0.1f, 0, 0, 0, 0, 1});
    add_bone(bundle, "Tail", (float[]){0, 0, -1, 0, 0, 0, 1});
    push_bundle(to, bundle, now);
    bundle = lo_bundle_new(LO_TT_IMMEDIATE);
    add_bone(bundle, "RightLowerArm", (float[]){0.3f, 0, 0, 0, 0, 0, 1});
    add_bone(bundle, "RightUpperArm", (float[]){0.2f, 0.4f, 0, 0, 0, half, half});
    lo_bundle_add_message(bundle, "/VMC/Ext/Blend/Apply", lo_message_new());
    push_bundle(to, bundle, now);
}

static void vmc_bones_are_chained_and_made_right_handed(void **state) {
    (void)state;
    listener *heard = listener_start();
    push_avatar(heard, 50, 0);
    push_avatar(heard, 50.025f, 0.04);
    assert_int_equal(heard->count, 2);
    assert_int_equal(heard->frames[0].joint_count, 4);
    assert_near(heard->frames[1].time, 0.025, 1e-5);
    /* Unity's quarter turn about Y takes X to -Z, and its quarter turn about Z takes X to Y. */
    assert_heard(heard->frames[1], ROLE_HIPS, -1, 1, 0);
    assert_heard(heard->frames[1], ROLE_RIGHT_SHOULDER, -1, 1.5f, -0.2f);
    assert_heard(heard->frames[1], ROLE_RIGHT_ELBOW, -1, 1.8f, -0.2f);

    push_message(heard, "/VMC/Ext/OK", integer_message(0), 0.08);
    push_avatar(heard, 50.05f, 0.08);
    assert_int_equal(heard->count, 3);
    assert_true(heard->frames[2].flags & MOCAP_FRAME_GONE);
}

static void mistyped_messages_are_counted(void **state) {
    (void)state;
    listener *heard = listener_start();
    push_message(heard, "/joint", integer_message(1), 0);
    push_message(heard, "/joint", joint_message(0, 1, NAN, false), 0);
    push_message(heard, "/VMC/Ext/Bone/Pos", joint_message(0, 1, 0, false), 0);
    mocap_decoder_tick(heard->decoder, 5);
    assert_int_equal(heard->count, 0);
    assert_int_equal(listener_info(heard).malformed, 3);
    assert_int_equal(heard->warnings, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(osceleton_comes_out_in_metres),
        cmocka_unit_test(osceleton_may_name_joints_in_addresses),
        cmocka_unit_test(bare_messages_make_whole_frames),
        cmocka_unit_test(a_second_person_waits_until_the_first_leaves),
        cmocka_unit_test(without_stamps_copies_go_but_stillness_stays),
        cmocka_unit_test(vmc_bones_are_chained_and_made_right_handed),
        cmocka_unit_test(mistyped_messages_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
