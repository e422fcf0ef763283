#include "tests/gesture/performer.h"

#include "tests/support/testing.h"

void stage_take(staged_take *self, uint64_t seed, const char *const *moves, double fps) {
    airbend_error error;
    mocap_performance_options options;
    mocap_performance_options_init(&options, sizeof options);
    options.seed = seed;
    options.fps = fps;
    options.moves = moves;
    while (moves[options.move_count])
        options.move_count++;
    assert_ok(mocap_performance_create(&options, &self->performance, &error));
    mocap_performance_get_info(self->performance, &self->marks, sizeof self->marks);

    mocap_clip_info clip;
    mocap_clip_get_info(self->marks.clip, &clip, sizeof clip);
    self->width = 3 * clip.joint_count;
    self->values = calloc(clip.frame_count, self->width * sizeof(float));
    require(self->values);
    for (size_t i = 0; i < clip.frame_count; i++)
        mocap_clip_positions(self->marks.clip, i, (airbend_vec3 *)(self->values + i * self->width));

    gesture_layout_init(&self->layout, sizeof self->layout);
    self->layout.joint_count = clip.joint_count;
    self->layout.joint_names = clip.joint_names;
    gesture_motion_init(&self->motion, sizeof self->motion);
    self->motion.layout = &self->layout;
    self->motion.frame_count = clip.frame_count;
    self->motion.values = self->values;
    self->motion.times = clip.times;
}

void staged_take_free(staged_take *self) {
    mocap_performance_free(self->performance);
    free(self->values);
}

void add_staged_take(gesture_set *set, const staged_take *take, const char *subject) {
    airbend_error error;
    size_t index;
    assert_ok(gesture_set_add_take(set, &take->motion, subject, &index, &error));
    const mocap_performance_info *marks = &take->marks;
    for (size_t i = 0; i < marks->gesture_count; i++)
        assert_ok(gesture_set_mark(set, index, marks->labels[i], marks->starts[i], marks->ends[i],
                                   &error));
}
