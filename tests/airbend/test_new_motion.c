/* Clips from files, and the blends, avatars and authored motion that are made of them. */
#include "tests/airbend/performers.h"

static mocap_clip_info info_of(const mocap_clip *clip) {
    mocap_clip_info info;
    mocap_clip_get_info(clip, &info, sizeof info);
    return info;
}

static airbend_clips_info list_of(const airbend_clips *clips) {
    airbend_clips_info info;
    airbend_clips_get_info(clips, &info, sizeof info);
    return info;
}

static void count_error(void *count, const airbend_error *error) {
    assert_int_equal(error->status, AIRBEND_EPARSE);
    ++*(int *)count;
}

static void lists_give_spans_and_every_bad_file_is_heard_of(void **state) {
    (void)state;
    const char *paths[] = {scratch_text("list.csv", "file,start,end\nwalk.bvh,1,2\nwalk.bvh,2,3\n"),
                           write_exercise("walk.bvh", MOCAP_EXERCISE_WALK, 0)};
    airbend_error error;
    airbend_clips *clips;
    airbend_clips_options options;
    airbend_clips_options_init(&options, sizeof options);
    options.max_per_path = 1;
    assert_ok(airbend_clips_read(paths, 2, &options, &clips, &error));
    airbend_clips_info list = list_of(clips);
    require(list.count == 2 && list.listed && strstr(list.names[0], "walk.bvh (1 to 2 s)"));
    assert_string_equal(list.files[0], "walk.bvh");
    assert_near(list.starts[0], 1, 0);
    assert_near(info_of(list.clips[0]).duration, 1, 0.04);
    airbend_clips_free(clips);
    options.max_count = 1;
    assert_fails(airbend_clips_read(paths, 2, &options, &clips, &error), AIRBEND_ELIMIT,
                 "limit of 1");

    int count = 0;
    const char *bad[] = {scratch_text("a.bvh", "HIERARCHY\n"), paths[1],
                         scratch_text("b.bvh", "HIERARCHY\n")};
    options = (airbend_clips_options){
        .struct_size = sizeof options, .on_error = count_error, .user = &count};
    assert_fails(airbend_clips_read(bad, 3, &options, &clips, &error), AIRBEND_EPARSE, "a.bvh");
    require(count == 2 && !clips);
}

static float highest_root(const mocap_clip *clip) {
    airbend_vec3 positions[64];
    require(info_of(clip).joint_count <= 64);
    float highest = 0;
    for (size_t frame = 0; frame < info_of(clip).frame_count; frame++) {
        mocap_clip_positions(clip, frame, positions);
        highest = fmaxf(highest, positions[0].y);
    }
    return highest;
}

/* Frees the registration. */
static float peak_of_even_blend(mocap_registration *registration) {
    airbend_error error;
    mocap_clip *blend;
    assert_ok(mocap_registration_blend(registration, (float[]){1, 1}, 1, &blend, &error));
    float peak = highest_root(blend);
    mocap_clip_free(blend);
    mocap_registration_free(registration);
    return peak;
}

/* One jump, cut to come late and to come early. Only if the two are aligned does it keep its
 * height. */
static void blends_are_aligned_in_time_by_default(void **state) {
    (void)state;
    write_exercise("jump.bvh", MOCAP_EXERCISE_JUMP, 0);
    const char *path =
        scratch_text("jumps.csv", "file,start,end\njump.bvh,0,1.6\njump.bvh,0.4,9\n");
    airbend_error error;
    airbend_clips *clips;
    assert_ok(airbend_clips_read(&path, 1, NULL, &clips, &error));
    airbend_clips_info list = list_of(clips);
    float peak = highest_root(list.clips[0]);

    mocap_registration *registration;
    assert_ok(airbend_clips_register(clips, NULL, &registration, &error));
    assert_near(peak_of_even_blend(registration), peak, 0.005);
    airbend_clips *copies;
    assert_ok(airbend_clips_create(list.clips, NULL, 2, &copies, &error));
    assert_string_equal(list_of(copies).names[1], "clip 2");
    assert_ok(airbend_clips_register(copies, NULL, &registration, &error));
    airbend_clips_free(copies);
    assert_near(peak_of_even_blend(registration), peak, 0.005);
    assert_ok(mocap_registration_create(list.clips, 2, NULL, &registration, &error));
    require(peak_of_even_blend(registration) < peak - 0.05);

    mocap_clip *joined;
    assert_ok(airbend_clips_join(clips, NULL, &joined, &error));
    require(info_of(joined).duration > info_of(list.clips[0]).duration);
    mocap_clip_free(joined);
    airbend_clips_free(clips);
}

static size_t count_pixels(airbend_picture plot, const char *rgba) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)plot.width * plot.height; i++)
        count += memcmp(plot.rgba + 4 * i, rgba, 4) == 0;
    free(plot.rgba);
    return count;
}

static void a_plot_marks_a_target_only_if_there_is_one(void **state) {
    (void)state;
    const char *paths[] = {write_exercise("j0.bvh", MOCAP_EXERCISE_JUMP, 0),
                           write_exercise("j1.bvh", MOCAP_EXERCISE_JUMP, 1)};
    airbend_error error;
    airbend_clips *clips;
    mocap_registration *registration;
    mocap_blend_space *space;
    mocap_blend_space_options options;
    mocap_blend_space_options_init(&options, sizeof options);
    options.parameters = &(mocap_parameter){MOCAP_PARAMETER_TRAVEL};
    options.parameter_count = 1;
    options.samples = 20;
    assert_ok(airbend_clips_read(paths, 2, NULL, &clips, &error));
    assert_ok(airbend_clips_register(clips, NULL, &registration, &error));
    assert_ok(mocap_blend_space_create(registration, &options, &space, &error));
    airbend_picture plot;
    const char *red = "\xD6\x27\x28\xFF";
    float target = 1;
    assert_ok(mocap_blend_space_plot(space, NULL, NULL, &plot, &error));
    assert_int_equal(count_pixels(plot, red), 0);
    assert_ok(mocap_blend_space_plot(space, &target, &target, &plot, &error));
    require(count_pixels(plot, red) > 20);
    assert_fails(mocap_blend_space_plot(space, &target, NULL, &plot, &error), AIRBEND_EINVAL,
                 "both");
    mocap_blend_space_free(space);
    mocap_registration_free(registration);
    airbend_clips_free(clips);
}

typedef struct follower {
    airbend_avatar *avatar;
    size_t poses;
    double first_pose_came, latest_frame;
    airbend_vec3 last_root, last_input;
} follower;

static airbend_status push_to_avatar(void *user, const mocap_frame *frame, double now,
                                     airbend_error *error) {
    follower *self = user;
    self->latest_frame = now;
    self->last_input = frame->positions[0];
    return airbend_avatar_push(self->avatar, frame, error);
}

static airbend_status take_pose(void *user, const mocap_avatar_pose *pose, airbend_error *error) {
    (void)error;
    follower *self = user;
    mocap_frame frame;
    airbend_avatar_get_frame(self->avatar, pose, &frame, sizeof frame);
    self->last_root = frame.positions[0];
    if (self->poses++ == 0)
        self->first_pose_came = self->latest_frame;
    return AIRBEND_OK;
}

static void an_avatar_measures_its_performer_and_then_follows(void **state) {
    (void)state;
    const char *library = write_exercise("known.bvh", MOCAP_EXERCISE_WALK, 0);
    airbend_error error;
    airbend_clips *clips;
    assert_ok(airbend_clips_read(&library, 1, NULL, &clips, &error));
    follower self = {0};
    mocap_avatar_options motion;
    mocap_avatar_options_init(&motion, sizeof motion);
    motion.on_pose = take_pose;
    motion.user = &self;
    airbend_avatar_options options;
    airbend_avatar_options_init(&options, sizeof options);
    options.motion = &motion;
    assert_ok(airbend_avatar_create(clips, &options, &self.avatar, &error));
    mocap_clip *result;
    require(!airbend_avatar_skeleton(self.avatar));
    assert_fails(airbend_avatar_finish(self.avatar, &result, &error), AIRBEND_EINVAL, "no frames");
    assert_ok(replay_frames(write_exercise("new.bvh", MOCAP_EXERCISE_WALK, 1), push_to_avatar,
                            &self, &error));
    require(airbend_avatar_skeleton(self.avatar));
    assert_ok(airbend_avatar_finish(self.avatar, &result, &error));
    assert_near(self.first_pose_came, 2, 0.04);
    assert_int_equal(info_of(result).frame_count, self.poses);
    assert_near(info_of(result).duration, self.latest_frame, 0.04);
    assert_near(self.last_root.x, self.last_input.x, 0.03);
    assert_near(self.last_root.z, self.last_input.z, 0.03);
    mocap_clip_free(result);
    airbend_avatar_free(self.avatar);
    airbend_clips_free(clips);
}

static airbend_status push_to_author(void *author, const mocap_frame *frame, double now,
                                     airbend_error *error) {
    (void)now;
    return airbend_author_push(author, frame, error);
}

static void count_gesture(void *count, double time, const gesture_event *event) {
    *(int *)count += event && event->time == time;
}

static void an_author_obeys_the_gestures_in_its_frames(void **state) {
    (void)state;
    write_exercise("walk.bvh", MOCAP_EXERCISE_WALK, 0);
    const char *menu = scratch_text(
        "menu.ini",
        "[start]\nleft = group legs\n[order legs]\nup = play walk.bvh\n[end]\nball = finish\n");
    airbend_error error;
    gesture_model *model;
    assert_ok(airbend_builtin_model_create(NULL, &model, &error));
    int count = 0;
    airbend_author_options options;
    airbend_author_options_init(&options, sizeof options);
    options.on_step = count_gesture;
    options.user = &count;
    airbend_author *author;
    assert_ok(airbend_author_create(model, menu, &options, &author, &error));
    assert_ok(replay_frames(write_moves("orders.csv", 7, false, MOVES("left", "up", "ball")),
                            push_to_author, author, &error));
    assert_ok(airbend_author_finish(author, &error));
    mocap_author_info info;
    mocap_author_get_info(airbend_author_choices(author), &info, sizeof info);
    require(count == 3 && info.state == MOCAP_MENU_FINISHED && info.motion_count == 1);
    airbend_author_free(author);

    menu = scratch_text("other.ini", "[start]\nwave = group legs\n");
    assert_int_not_equal(airbend_author_create(model, menu, NULL, &author, &error), AIRBEND_OK);
    require(!author && strstr(error.message, "wave"));
    gesture_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_give_spans_and_every_bad_file_is_heard_of),
        cmocka_unit_test(blends_are_aligned_in_time_by_default),
        cmocka_unit_test(a_plot_marks_a_target_only_if_there_is_one),
        cmocka_unit_test(an_avatar_measures_its_performer_and_then_follows),
        cmocka_unit_test(an_author_obeys_the_gestures_in_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
