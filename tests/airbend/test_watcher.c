/* Gestures in frames whose senders come and go. */
#include "tests/support/testing.h"

#include <airbend/motion.h>
#include <airbend/watcher.h>
#include <gesture/report.h>
#include <mocap/synthetic.h>

static const char *const MOVES[] = {"up", "left", "track"};

static mocap_performance *perform(uint64_t seed, mocap_performance_info *info,
                                  gesture_motion **motion) {
    mocap_performance_options options;
    mocap_performance_options_init(&options, sizeof options);
    options.seed = seed;
    options.moves = MOVES;
    options.move_count = 3;
    airbend_error error;
    mocap_performance *performance;
    assert_ok(mocap_performance_create(&options, &performance, &error));
    mocap_performance_get_info(performance, info, sizeof *info);
    assert_ok(airbend_motion_from_clip(info->clip, NULL, motion, &error));
    return performance;
}

typedef struct fixture {
    gesture_model *model;
    mocap_performance *performance;
    mocap_performance_info info;
    gesture_motion *take; /* by someone that the model has not seen */
} fixture;

static int train(void **state) {
    static fixture self;
    airbend_error error;
    gesture_set *set;
    assert_ok(gesture_set_create(&set, &error));
    for (uint64_t seed = 1; seed <= 5; seed++) {
        self.performance = perform(seed, &self.info, &self.take);
        size_t take;
        assert_ok(gesture_set_add_take(set, self.take, NULL, &take, &error));
        for (size_t i = 0; i < self.info.gesture_count; i++)
            assert_ok(gesture_set_mark(set, take, self.info.labels[i], self.info.starts[i],
                                       self.info.ends[i], &error));
        airbend_motion_free(self.take);
        mocap_performance_free(self.performance);
    }
    assert_ok(gesture_model_train(set, NULL, &self.model, &error));
    gesture_set_free(set);
    self.performance = perform(6, &self.info, &self.take);
    *state = &self;
    return 0;
}

static int release(void **state) {
    fixture *self = *state;
    airbend_motion_free(self->take);
    mocap_performance_free(self->performance);
    gesture_model_free(self->model);
    return 0;
}

static mocap_frame frame_of(const gesture_motion *take, size_t index) {
    size_t joints = take->layout->joint_count;
    return (mocap_frame){.struct_size = sizeof(mocap_frame),
                         .time = take->times[index],
                         .flags = index == 0 ? MOCAP_FRAME_NEW_NAMES : 0,
                         .joint_count = joints,
                         .joint_names = take->layout->joint_names,
                         .positions = (const airbend_vec3 *)take->values + index * joints};
}

static void send_take(airbend_watcher *watcher, const gesture_motion *take, double offset) {
    airbend_error error;
    for (size_t i = 0; i < take->frame_count; i++) {
        mocap_frame frame = frame_of(take, i);
        assert_ok(airbend_watcher_push(watcher, &frame, frame.time + offset, &error));
    }
}

static void scores_pass_through_a_listener(void **state) {
    const fixture *self = *state;
    airbend_error error;
    airbend_watcher_options options;
    airbend_watcher_options_init(&options, sizeof options);
    options.listens = 1;
    airbend_watcher *watcher;
    assert_ok(airbend_watcher_create(self->model, &options, &watcher, &error));
    gesture_motion half = *self->take;
    half.frame_count = (size_t)(15 * (self->info.starts[0] + self->info.ends[0]));
    send_take(watcher, &half, 100);
    float scores[3], progress[3];
    airbend_watcher_get_scores(watcher, scores, progress);
    require(scores[0] > 0.5f && scores[1] < 0.3f && scores[2] < 0.3f);
    assert_near(progress[0], 0.5, 0.2);
    airbend_watcher_free(watcher);
}

static void expect_moves(const fixture *self, airbend_watcher *watcher, double offset) {
    for (size_t move = 0; move < 3; move++) {
        gesture_event event;
        do
            require(airbend_watcher_next(watcher, &event, sizeof event));
        while (event.kind != GESTURE_EVENT_GESTURE);
        assert_string_equal(gesture_event_name(self->model, &event), MOVES[move]);
        double middle = (event.start + event.end) / 2 - offset;
        require(middle > self->info.starts[move] && middle < self->info.ends[move]);
        require(event.peak >= event.start && event.peak <= event.end);
    }
}

static void each_sender_is_heard_on_the_callers_clock(void **state) {
    const fixture *self = *state;
    static const char *const names[] = {"temperature"};
    const mocap_frame stranger = {.struct_size = sizeof stranger,
                                  .flags = MOCAP_FRAME_NEW_NAMES,
                                  .channel_count = 1,
                                  .channel_names = names,
                                  .channels = &(float){20}};
    mocap_frame again = stranger;
    again.flags = 0;
    for (int32_t listens = 0; listens < 2; listens++) {
        airbend_watcher_options options;
        airbend_watcher_options_init(&options, sizeof options);
        options.listens = listens;
        airbend_error error;
        airbend_watcher *watcher;
        assert_ok(airbend_watcher_create(self->model, &options, &watcher, &error));
        send_take(watcher, self->take, 100);
        assert_int_equal(airbend_watcher_push(watcher, &stranger, 150, &error), AIRBEND_EINVAL);
        assert_ok(airbend_watcher_push(watcher, &again, 151, &error));
        send_take(watcher, self->take, 200);
        assert_ok(airbend_watcher_finish(watcher, &error));
        expect_moves(self, watcher, 100);
        expect_moves(self, watcher, 200);
        gesture_event event;
        assert_false(airbend_watcher_next(watcher, &event, sizeof event));
        airbend_watcher_free(watcher);

        options.expected = &stranger;
        assert_int_equal(airbend_watcher_create(self->model, &options, &watcher, &error),
                         AIRBEND_EINVAL);
    }
}

static void follow_two_senders(const fixture *self, bool listens) {
    airbend_watcher_options options;
    airbend_watcher_options_init(&options, sizeof options);
    options.listens = listens;
    airbend_error error;
    airbend_watcher *watcher;
    const char *follows[] = {"track=tail", "up", "up=head"};
    options.follow_count = 1;
    for (size_t i = 0; i < 2; i++) {
        options.follows = &follows[i];
        assert_fails(airbend_watcher_create(self->model, &options, &watcher, &error),
                     AIRBEND_EINVAL, i ? "LABEL=JOINT" : "tail");
    }
    options.follows = &follows[2];
    assert_ok(airbend_watcher_create(self->model, &options, &watcher, &error));
    for (int sender = 0; sender < 2; sender++) {
        send_take(watcher, self->take, 0);
        size_t tracked = 0;
        for (gesture_event event; airbend_watcher_next(watcher, &event, sizeof event);)
            tracked += event.kind == GESTURE_EVENT_TRACK && event.follower == 1;
        require(tracked > 64); /* more than a spotter would keep */
    }
    assert_string_equal(airbend_watcher_followed_joint(watcher, 1), "head");
    assert_null(airbend_watcher_followed_joint(watcher, 0));
    airbend_watcher_free(watcher);
}

static void a_joint_is_followed_for_every_sender(void **state) {
    follow_two_senders(*state, false);
    follow_two_senders(*state, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_pass_through_a_listener),
        cmocka_unit_test(each_sender_is_heard_on_the_callers_clock),
        cmocka_unit_test(a_joint_is_followed_for_every_sender),
    };
    return cmocka_run_group_tests(tests, train, release);
}
