/* libmocap inside a demanding host: a 64 KB stack, every floating-point trap on, and rounding
 * upwards. Each job runs there and on an ordinary thread, and must give the same bytes. Jobs do no
 * arithmetic of their own, since even an inexact result traps.
 *
 * With arguments, it converts and draws those recordings instead. */
#define _GNU_SOURCE
#include "tests/mocap/c3d_file.h"
#include "tests/mocap/clips.h"
#include "tests/mocap/tables.h"

#include "common/memory.h"

#include <fenv.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED 1
#elif defined(__has_feature)
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define SANITIZED 0
#endif

/* Sanitizers make frames many times larger. */
enum { STACK_SIZE = SANITIZED ? 4 << 20 : 64 << 10, GUARD_SIZE = 1 << 20, UNTOUCHED = 0xA5 };
enum { SIDE = 40 };

static airbend_error error;
static uLong digest;
static int failed_line;
static vec3 positions[MOCAP_MAX_JOINTS];
static quat rotations[MOCAP_MAX_JOINTS];

/* cmocka cannot end a test from another thread. */
#define MUST(call) ((call) == AIRBEND_OK ? (void)0 : (failed_line = __LINE__, pthread_exit(NULL)))

static void note(const void *bytes, size_t size) {
    if (size > 0)
        digest = crc32_z(digest, bytes, size);
}

static void note_file(const char *path) {
    size_t size;
    char *bytes = read_file(path, &size);
    note(bytes, size);
    free(bytes);
}

static void note_frame(void *user, const mocap_frame *frame) {
    (void)user;
    note(&frame->time, sizeof frame->time);
    note(frame->positions, frame->joint_count * sizeof(vec3));
    note(frame->channels, frame->channel_count * sizeof(float));
}

static void note_clip(const mocap_clip *clip) {
    mocap_clip_info info = info_of(clip);
    note(&info.fps, sizeof info.fps);
    note(&info.duration, sizeof info.duration);
    note(info.times, info.frame_count * sizeof *info.times);
    note(info.channels, info.frame_count * info.channel_count * sizeof *info.channels);
    for (size_t frame = 0; frame < info.frame_count; frame++) {
        mocap_clip_positions(clip, frame, positions);
        note(positions, info.joint_count * sizeof *positions);
    }
}

/* For calls that may rightly refuse, as long as they do so alike. Frees the clip. */
static void note_outcome(airbend_status status, mocap_clip **clip) {
    if (status == AIRBEND_OK)
        note_clip(*clip);
    else
        note(error.message, strlen(error.message));
    mocap_clip_free(*clip);
}

typedef struct run {
    void (*job)(void);
    bool is_demanding, settings_kept;
} run;

static void *run_job(void *address) {
    run *self = address;
    if (self->is_demanding) {
        fesetround(FE_UPWARD);
        feclearexcept(FE_ALL_EXCEPT);
        feenableexcept(FE_ALL_EXCEPT);
    }
    int rounding = fegetround(), traps = fegetexcept();
    self->job();
    self->settings_kept = fegetround() == rounding && fegetexcept() == traps;
    return NULL;
}

/* `stack` may be NULL. */
static uLong digest_of(void (*job)(void), uint8_t *stack) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    require(!stack || pthread_attr_setstack(&attributes, stack, STACK_SIZE) == 0);
    run self = {job, stack != NULL};
    pthread_t thread;
    digest = 0;
    failed_line = 0;
    require(pthread_create(&thread, &attributes, run_job, &self) == 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    if (failed_line)
        stop_test(__FILE__, failed_line, "%s", error.message);
    require(self.settings_kept);
    return digest;
}

/* Returns the bytes of stack that it took. */
static size_t expect_good_guest(void (*job)(void)) {
    if (STACK_SIZE < sysconf(_SC_THREAD_STACK_MIN)) {
        print_message("skipped: this system allows no stack so small\n");
        skip();
    }
    uLong ordinary = digest_of(job, NULL);
    uint8_t *guard =
        mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(guard != MAP_FAILED);
    uint8_t *stack = guard + GUARD_SIZE;
    require(mprotect(stack, STACK_SIZE, PROT_READ | PROT_WRITE) == 0);
    memset(stack, UNTOUCHED, STACK_SIZE);
    assert_int_equal(digest_of(job, stack), ordinary);
    size_t used = SANITIZED ? 0 : STACK_SIZE;
    while (used > 0 && stack[STACK_SIZE - used] == UNTOUCHED)
        used--;
    munmap(guard, GUARD_SIZE + STACK_SIZE);
    require(ordinary != 0);
    assert_in_range(used, 0, STACK_SIZE / 2);
    return used;
}

static mocap_clip *exercise(mocap_exercise kind, uint64_t take) {
    mocap_exercise_options options;
    mocap_exercise_options_init(&options, sizeof options);
    options.exercise = kind;
    options.take = take;
    options.steps = 4;
    mocap_clip *clip;
    MUST(mocap_exercise_create(&options, &clip, &error));
    return clip;
}

/* Files */

static const char *recording;
static bool may_be_refused;

static void edit(const mocap_clip *clip) {
    mocap_clip *made, *rig = exercise(MOCAP_EXERCISE_JUMP, 0);
    note_outcome(mocap_clip_resample(clip, 23.7, &made, &error), &made);
    note_outcome(mocap_clip_trim(clip, 0.03, INFINITY, &made, &error), &made);
    note_outcome(mocap_clip_smooth(clip, 0.05, &made, &error), &made);
    note_outcome(mocap_clip_fill_gaps(clip, 0.2, &made, &error), &made);
    note_outcome(mocap_clip_change_space(clip, 0.01, MOCAP_AXIS_Z, &made, &error), &made);
    note_outcome(mocap_clip_mirror(clip, &made, &error), &made);
    note_outcome(mocap_clip_rename(clip, "mixamo", &made, &error), &made);
    note_outcome(mocap_clip_fit_skeleton(clip, &made, &error), &made);
    note_outcome(mocap_clip_retarget(clip, rig, &made, &error), &made);
    note_outcome(mocap_clip_retarget(rig, clip, &made, &error), &made);
    note(&(bool){mocap_clip_rests_like(clip, rig)}, sizeof(bool));
    mocap_clip_free(rig);
}

static void pose_and_draw(const mocap_clip *clip) {
    static mocap_bone bones[MOCAP_MAX_JOINTS];
    static uint8_t rgba[4 * SIDE * SIDE];
    size_t joint_count = info_of(clip).joint_count;
    double unit;
    mocap_axis up;
    mocap_clip_guess_space(clip, &unit, &up);
    note(&unit, sizeof unit);
    note(bones, mocap_clip_bones(clip, bones) * sizeof *bones);
    mocap_clip_positions_at(clip, 0.021, positions);
    note(positions, joint_count * sizeof *positions);
    mocap_clip_pose_at(clip, 0.021, positions, rotations);
    mocap_clip_pose_to_world(clip, positions, rotations);
    note(rotations, joint_count * sizeof *rotations);

    mocap_view_options options;
    mocap_view_options_init(&options, sizeof options);
    options.width = options.height = SIDE;
    options.threads.count = 1;
    mocap_view *view;
    if (joint_count == 0)
        return;
    MUST(mocap_view_create(clip, &options, &view, &error));
    mocap_view_draw(view, 0.021, rgba);
    note(rgba, sizeof rgba);
    mocap_view_free(view);
}

static void write_and_read_back(const mocap_clip *clip, const char *name) {
    const char *path = scratch_path(name);
    airbend_status status = mocap_clip_write(clip, path, NULL, &error);
    if (status != AIRBEND_OK && (may_be_refused || info_of(clip).joint_count == 0)) {
        note(error.message, strlen(error.message));
        return;
    }
    MUST(status);
    note_file(path);
    mocap_clip *again;
    note_outcome(mocap_clip_read(path, NULL, &again, &error), &again);
}

static void use_recording(void) {
    mocap_clip *clip;
    airbend_status status = mocap_clip_read(recording, NULL, &clip, &error);
    if (status != AIRBEND_OK && may_be_refused) {
        note_outcome(status, &clip);
        return;
    }
    MUST(status);
    edit(clip);
    pose_and_draw(clip);
    write_and_read_back(clip, "out.bvh");
    write_and_read_back(clip, "out.glb");
    write_and_read_back(clip, "out.csv.gz");
    note_outcome(status, &clip);
}

static size_t expect_recording(const char *path) {
    recording = path;
    return expect_good_guest(use_recording);
}

static const char *saved(mocap_clip *clip, const char *name) {
    const char *path = scratch_path(name);
    assert_ok(mocap_clip_write(clip, path, NULL, &error));
    mocap_clip_free(clip);
    return path;
}

/* A body's points, with some untracked, and a tail of `extra` more that hangs from its head. */
static const char *track_with_gaps(size_t frame_count, size_t extra) {
    mocap_clip *person = random_person(3, frame_count, 1, 0.5f);
    mocap_clip_info info = info_of(person);
    FILE *text = text_start();
    fputs("time", text);
    for (size_t joint = 0; joint < info.joint_count; joint++)
        for (const char *axis = "xyz"; *axis; axis++)
            fprintf(text, ",%s_%c", info.joint_names[joint], *axis);
    for (size_t i = 0; i < extra; i++)
        fprintf(text, ",tail%zu_x,tail%zu_y,tail%zu_z", i, i, i);
    for (size_t frame = 0; frame < frame_count; frame++) {
        mocap_clip_positions(person, frame, positions);
        fprintf(text, "\n%.3f", info.times[frame]);
        for (size_t joint = 0; joint < info.joint_count; joint++)
            if ((frame + joint) % 11 == 0)
                fputs(",,,", text);
            else
                fprintf(text, ",%f,%f,%f", positions[joint].x, positions[joint].y,
                        positions[joint].z);
        for (size_t i = 0; i < extra; i++)
            fprintf(text, ",0,%f,0", 2 + 0.001 * (double)i);
    }
    mocap_clip_free(person);
    return scratch_text("gaps.csv", text_end(text));
}

/* Bones that each hang from the one before. Returns the motion's path. */
static const char *acclaim_chain(int count) {
    FILE *text = text_start();
    fputs(":bonedata\n", text);
    for (int i = 0; i < count; i++)
        fprintf(text, "begin\nname b%d\ndirection 0 1 0\nlength 0.1\naxis 0 9 0 XYZ\ndof rx\nend\n",
                i);
    fputs(":hierarchy\nbegin\nroot b0\n", text);
    for (int i = 1; i < count; i++)
        fprintf(text, "b%d b%d\n", i - 1, i);
    scratch_text("chain.asf", text_end(text));
    text = text_start();
    fputs(":FULLY-SPECIFIED\n:DEGREES\n", text);
    for (int frame = 1; frame <= 2; frame++) {
        fprintf(text, "%d\nroot 0 %d 0 0 0 0\n", frame, frame);
        for (int i = 0; i < count; i++)
            fprintf(text, "b%d 0.%d\n", i, frame);
    }
    return scratch_text("chain.amc", text_end(text));
}

static void every_format_is_read_edited_drawn_and_written(void **state) {
    (void)state;
    expect_recording(saved(random_person(1, 12, 1, 0.3f), "a.bvh"));
    expect_recording(saved(random_person(2, 12, 1, 0.3f), "a.glb"));
    expect_recording(track_with_gaps(20, 0));
    expect_recording(acclaim_chain(3));
    uint8_t c3d[C3D_SIZE];
    make_c3d(c3d, DEC, true, 2);
    expect_recording(scratch_bytes("a.c3d", c3d, sizeof c3d));
    expect_recording(scratch_text("a.trc", "PathFileType\t4\t(X/Y/Z)\ta.trc\n"
                                           "DataRate\tNumFrames\tNumMarkers\tUnits\n60\t2\t1\tmm\n"
                                           "Frame#\tTime\tToe\n\t\tX1\tY1\tZ1\n\n"
                                           "1\t0\t1.1\t2\t3\n2\t0.017\t\t\t\n"));
    expect_recording(scratch_text("a.json", "[{\"t\":0,\"points\":[[0.1,NaN,3],[1,2,3]]},"
                                            "{\"t\":0.1,\"points\":[[0.1,2,3],[1,2,3]]}]"));
    expect_recording(scratch_text("imu.csv", "time (ms),accel_x (g),accel_y (g),accel_z (g)\n"
                                             "0,0.1,0,1\n10,,,\n20,0.1,0,0.9\n"));
}

static void depth_takes_no_stack(void **state) {
    (void)state;
    expect_recording(acclaim_chain(MOCAP_MAX_JOINTS - 2));
    expect_recording(track_with_gaps(2, 1000));

    may_be_refused = true;
    static char brackets[2000];
    memset(brackets, '[', sizeof brackets);
    expect_recording(scratch_bytes("deepest.json", brackets, sizeof brackets));
    require(strstr(error.message, "at most 100 levels"));
    memset(brackets + 100, ']', 100);
    expect_recording(scratch_bytes("deep.json", brackets, 200));
    require(strstr(error.message, "no frames of points"));
    may_be_refused = false;
}

/* Whole bodies */

static airbend_status compare(void *user, const vec3 *a, size_t a_count, const vec3 *b,
                              size_t b_count, size_t point_count, float *costs,
                              airbend_error *why) {
    (void)user;
    (void)why;
    /* Callbacks run with the default settings, so they may compute. */
    for (size_t cell = 0; cell < a_count * b_count; cell++) {
        costs[cell] = 0;
        for (size_t point = 0; point < point_count; point++) {
            float apart = a[cell / b_count * point_count + point].y -
                          b[cell % b_count * point_count + point].y;
            costs[cell] += apart * apart;
        }
    }
    return AIRBEND_OK;
}

static void request_blend(const mocap_registration *registration) {
    static const mocap_parameter parameters[] = {MOCAP_PARAMETER_TRAVEL, MOCAP_PARAMETER_COM_HEIGHT,
                                                 MOCAP_PARAMETER_TURN, MOCAP_PARAMETER_REACH};
    mocap_blend_space_options options;
    mocap_blend_space_options_init(&options, sizeof options);
    options.parameters = parameters;
    options.parameter_count = COUNT_OF(parameters);
    options.samples = 12;
    mocap_blend_space *space;
    MUST(mocap_blend_space_create(registration, &options, &space, &error));
    MUST(mocap_blend_space_save(space, scratch_path("a.space"), &error));
    mocap_blend_space_free(space);
    note_file(scratch_path("a.space"));
    MUST(mocap_blend_space_load(scratch_path("a.space"), NULL, &space, &error));
    static const float target[] = {2.1f, 1, 5, 0.1f, 1, 1};
    float weights[2];
    mocap_blend_space_weights(space, target, weights);
    note(weights, sizeof weights);
    mocap_clip *made;
    MUST(mocap_blend_space_request(space, target, NULL, NULL, &made, &error));
    note_outcome(AIRBEND_OK, &made);
    mocap_blend_space_free(space);
}

static void blend(void) {
    mocap_clip *walks[] = {exercise(MOCAP_EXERCISE_WALK, 1), exercise(MOCAP_EXERCISE_WALK, 2)};
    const mocap_clip *const *clips = (const mocap_clip *const *)walks;
    mocap_blend_options options;
    mocap_blend_options_init(&options, sizeof options);
    options.compare = compare;
    mocap_clip *made;
    MUST(mocap_clip_join(clips, 2, &options, &made, &error));
    note_outcome(AIRBEND_OK, &made);
    mocap_clip *loop;
    MUST(mocap_clip_loop(walks[0], INFINITY, NULL, &loop, &error));
    MUST(mocap_clip_place(loop, &(mocap_place_options){sizeof(mocap_place_options), 30, NULL, 1},
                          &made, &error));
    note_outcome(AIRBEND_OK, &made);
    mocap_clip_free(loop);
    mocap_registration *registration;
    MUST(mocap_registration_create(clips, 2, &options, &registration, &error));
    static const float weights[] = {0.3f, 0.6f};
    MUST(mocap_registration_blend(registration, weights, 1, &made, &error));
    note_outcome(AIRBEND_OK, &made);
    mocap_mixer *mixer;
    MUST(mocap_mixer_create(registration, &mixer, &error));
    while (mocap_mixer_step(mixer, weights, 0.1, positions, rotations))
        note(rotations, info_of(walks[0]).joint_count * sizeof *rotations);
    mocap_mixer_rewind(mixer);
    mocap_mixer_free(mixer);
    request_blend(registration);
    mocap_registration_free(registration);
    mocap_clip_free(walks[0]);
    mocap_clip_free(walks[1]);
}

static void author(void) {
    mocap_menu *menu;
    mocap_author *self;
    MUST(mocap_menu_read(scratch_path("menu.ini"), NULL, &menu, &error));
    MUST(mocap_author_create(menu, &self, &error));
    static const char *const gestures[] = {"legs", "walk", "small", "more", "arm", "wave", "done"};
    for (size_t i = 0; i < COUNT_OF(gestures); i++) {
        MUST(mocap_author_push(self, (double)i, gestures[i], 0.9, 1.1, &error));
        mocap_author_wait(self, (double)i);
        mocap_author_info info;
        mocap_author_get_info(self, &info, sizeof info);
        note(info.outcome, strlen(info.outcome));
    }
    mocap_clip *made;
    MUST(mocap_author_compose(self, &made, &error));
    note_outcome(AIRBEND_OK, &made);
    mocap_author_free(self);
    mocap_menu_free(menu);

    mocap_manifest *manifest;
    mocap_manifest_entry entry;
    note(&(bool){mocap_is_manifest(scratch_path("list.csv"))}, sizeof(bool));
    MUST(mocap_manifest_read(scratch_path("list.csv"), NULL, &manifest, &error));
    mocap_manifest_get_entry(manifest, 0, &entry, sizeof entry);
    note(&entry.end, sizeof entry.end);
    mocap_manifest_free(manifest);
}

static void motion_is_blended_and_authored(void **state) {
    (void)state;
    expect_good_guest(blend);
    saved(exercise(MOCAP_EXERCISE_WALK, 1), "walk.bvh");
    track_with_gaps(30, 0);
    scratch_text("menu.ini", "[start]\nlegs = group legs\narm = group right_arm\n"
                             "[order]\nwalk = play walk.bvh\nwave = play gaps.csv\n"
                             "[end]\nmore = more\nsmall = size 0.7\ndone = finish\n");
    scratch_text("list.csv", "file,label,start (ms),end (ms)\ngaps.csv,wave,,333.3\n");
    expect_good_guest(author);
}

/* Frame by frame */

typedef struct listeners {
    mocap_avatar *avatar;
    mocap_avatar_info library;
    mocap_figure *figure;
    mocap_recorder *recorder;
    mocap_retargeter *retargeter;
    mocap_encoder *encoders[3];
    mocap_decoder *decoders[3];
} listeners;

static airbend_status match(void *user, size_t search, const quat *cues,
                            mocap_avatar_match *matches, airbend_error *why) {
    (void)search;
    (void)why;
    const mocap_avatar_info *library = user;
    note(cues, library->cue_count * sizeof *cues);
    for (size_t i = 0; i < library->match_count; i++)
        matches[i] = (mocap_avatar_match){i, library->template_lengths[i] / 2};
    return AIRBEND_OK;
}

static void start_listeners(listeners *self) {
    mocap_clip *sample, *take = exercise(MOCAP_EXERCISE_WALK, 0);
    MUST(mocap_clip_read(recording, NULL, &sample, &error));
    mocap_avatar_options options;
    mocap_avatar_options_init(&options, sizeof options);
    options.match = match;
    options.user = &self->library;
    MUST(mocap_avatar_create(&(const mocap_clip *){take}, 1, sample, &options, &self->avatar,
                             &error));
    mocap_avatar_get_info(self->avatar, &self->library, sizeof self->library);
    MUST(mocap_retargeter_create(sample, take, &self->retargeter, &error));
    MUST(mocap_figure_create(NULL, &self->figure, &error));
    MUST(mocap_recorder_create(scratch_path("recorded.csv"), &self->recorder, &error));
    mocap_decoder_options decoding;
    mocap_decoder_options_init(&decoding, sizeof decoding);
    decoding.on_frame = note_frame;
    for (int i = 0; i < 3; i++) {
        MUST(mocap_encoder_create(MOCAP_PROTOCOL_OSCELETON + i, &self->encoders[i], &error));
        MUST(mocap_decoder_create(&decoding, &self->decoders[i], &error));
    }
    mocap_clip_free(sample);
    mocap_clip_free(take);
}

static void tell_listeners(listeners *self, const mocap_frame *frame) {
    static mocap_limb limbs[MOCAP_MAX_LIMBS];
    MUST(mocap_avatar_push(self->avatar, frame, &error));
    MUST(mocap_recorder_add(self->recorder, frame, &error));
    mocap_retargeter_apply(self->retargeter, frame->positions, NULL, positions, rotations);
    note(rotations, 8 * sizeof *rotations);
    mocap_figure_update(self->figure, frame);
    note(limbs, mocap_figure_limbs(self->figure, limbs) * sizeof *limbs);
    vec3 hand = mocap_figure_joint(self->figure, "right_hand");
    note(&hand, sizeof hand);
    for (int i = 0; i < 3; i++) {
        const void *bytes;
        size_t size;
        MUST(mocap_encoder_encode(self->encoders[i], frame, &bytes, &size, &error));
        note(bytes, size);
        MUST(mocap_decoder_push(self->decoders[i], bytes, size, frame->time, 0, &error));
    }
}

static void stop_listeners(listeners *self) {
    mocap_clip *made;
    MUST(mocap_avatar_finish(self->avatar, &made, &error));
    note_outcome(AIRBEND_OK, &made);
    mocap_avatar_free(self->avatar);
    MUST(mocap_recorder_finish(self->recorder, &error));
    mocap_recorder_free(self->recorder);
    note_file(scratch_path("recorded.csv"));
    mocap_retargeter_free(self->retargeter);
    mocap_figure_free(self->figure);
    for (int i = 0; i < 3; i++) {
        mocap_decoder_tick(self->decoders[i], 99.9);
        mocap_decoder_free(self->decoders[i]);
        mocap_encoder_free(self->encoders[i]);
    }
}

static void follow_performer(void) {
    listeners all;
    start_listeners(&all);
    mocap_stream *stream;
    MUST(mocap_stream_open(recording, NULL, &stream, &error));
    for (;;) {
        bool found;
        MUST(mocap_stream_next(stream, &found, &error));
        if (!found)
            break;
        mocap_frame frame;
        mocap_stream_get_frame(stream, &frame, sizeof frame);
        tell_listeners(&all, &frame);
    }
    mocap_stream_free(stream);
    stop_listeners(&all);
}

static void follow_sensor(void) {
    mocap_performance_options options;
    mocap_performance_options_init(&options, sizeof options);
    options.moves = &(const char *){"shoot"};
    options.move_count = 1;
    options.imu = 1;
    mocap_performance *performance;
    mocap_performance_info made;
    MUST(mocap_performance_create(&options, &performance, &error));
    mocap_performance_get_info(performance, &made, sizeof made);
    mocap_clip_info info = info_of(made.clip);
    mocap_attitude *filter;
    MUST(mocap_attitude_create(NULL, &filter, &error));
    for (size_t frame = 0; frame < info.frame_count; frame++) {
        const vec3 *readings = (const vec3 *)(info.channels + frame * info.channel_count);
        mocap_attitude_update(filter, info.times[frame], &readings[1], &readings[0],
                              frame % 3 ? &(vec3){NAN, NAN, NAN} : &readings[2]);
        mocap_attitude_info state;
        mocap_attitude_get_info(filter, &state, sizeof state);
        note(&state, sizeof state);
    }
    mocap_attitude_free(filter);
    mocap_performance_free(performance);
}

static void live_input_is_followed(void **state) {
    (void)state;
    recording = track_with_gaps(45, 0);
    expect_good_guest(follow_performer);
    expect_good_guest(follow_sensor);
}

static void named_recordings_are_used(void **state) {
    may_be_refused = true;
    for (char **path = *state; *path; path++)
        print_message("%zu bytes of stack for %s\n", expect_recording(*path), *path);
}

int main(int argc, char **argv) {
    const struct CMUnitTest named[] = {
        cmocka_unit_test_prestate(named_recordings_are_used, argv + 1)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_is_read_edited_drawn_and_written),
        cmocka_unit_test(depth_takes_no_stack),
        cmocka_unit_test(motion_is_blended_and_authored),
        cmocka_unit_test(live_input_is_followed),
    };
    return argc > 1 ? cmocka_run_group_tests(named, NULL, NULL)
                    : cmocka_run_group_tests(tests, NULL, NULL);
}
