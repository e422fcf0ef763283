/* An avatar on the CMU takes in ../shared/data: setting it up, and a frame of a Kinect take. */
#include "tests/bench/bench.h"

#include <gesture/match.h>
#include <mocap/mocap.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#define LIBRARY "../shared/data/motion/cmu/*.bvh"
#define INPUT "../shared/data/gestures/precog/seq1_s01.csv"

enum { MOST_SEARCHES = MOCAP_SECTION_COUNT + 1, MOST_MATCHES = 64, MOST_JOINTS = 64 };

typedef struct searches {
    mocap_avatar_info info;
    gesture_matcher *matchers[MOST_SEARCHES];
} searches;

static airbend_status find_matches(void *user, size_t search, const airbend_quat *cues,
                                   mocap_avatar_match *matches, airbend_error *error) {
    searches *self = user;
    gesture_match found[MOST_MATCHES];
    bench_check(
        gesture_matcher_push(self->matchers[search], cues, found, self->info.match_count, error),
        error);
    for (size_t i = 0; i < self->info.match_count; i++)
        matches[i] = (mocap_avatar_match){found[i].index, found[i].last};
    return AIRBEND_OK;
}

static void create_matchers(searches *self, airbend_threads threads) {
    const mocap_avatar_info *info = &self->info;
    gesture_rotations *templates = calloc(info->template_count, sizeof *templates);
    if (!templates || info->match_count > MOST_MATCHES)
        abort();
    for (size_t i = 0; i < info->template_count; i++)
        templates[i] = (gesture_rotations){info->templates[i], info->template_lengths[i]};
    for (size_t i = 0; i < info->search_count; i++) {
        airbend_error error;
        gesture_matcher_options options = {sizeof options, info->weights + i * info->cue_count,
                                           info->windows[i], .threads = threads};
        bench_check(gesture_matcher_create(templates, info->template_count, info->cue_count,
                                           &options, &self->matchers[i], &error),
                    &error);
    }
    free(templates);
}

static void follow(const bench_run *run, const mocap_clip *const *takes, size_t count,
                   const mocap_clip *input) {
    airbend_error error;
    searches self = {0};
    mocap_avatar_options options;
    mocap_avatar_options_init(&options, sizeof options);
    options.match = find_matches;
    options.user = &self;
    mocap_avatar *avatar;
    double started = bench_now();
    bench_check(mocap_avatar_create(takes, count, input, &options, &avatar, &error), &error);
    mocap_avatar_get_info(avatar, &self.info, sizeof self.info);
    create_matchers(&self, run->threads);
    bench_report(run, "setup", bench_now() - started, "s");

    mocap_clip_info about;
    mocap_clip_get_info(input, &about, sizeof about);
    airbend_vec3 positions[MOST_JOINTS];
    mocap_frame frame = {sizeof frame, 0, 0, about.joint_count, about.joint_names, positions};
    started = bench_now();
    for (size_t i = 0; i < about.frame_count; i++) {
        frame.time = about.times[i];
        mocap_clip_positions(input, i, positions);
        bench_check(mocap_avatar_push(avatar, &frame, &error), &error);
    }
    bench_check(mocap_avatar_finish(avatar, NULL, &error), &error);
    bench_report(run, "frame", 1e3 * (bench_now() - started) / (double)about.frame_count, "ms");
    bench_report(run, "templates", (double)self.info.template_count, "templates");
    for (size_t i = 0; i < self.info.search_count; i++)
        gesture_matcher_free(self.matchers[i]);
    mocap_avatar_free(avatar);
}

static void run_avatar(const bench_run *run) {
    glob_t files;
    if (glob(LIBRARY, 0, NULL, &files) != 0) {
        fprintf(stderr, "%s: skipped, since " LIBRARY " is not there\n", run->name);
        return;
    }
    airbend_error error;
    mocap_clip **takes = calloc(files.gl_pathc, sizeof(mocap_clip *)), *input;
    if (!takes)
        abort();
    for (size_t i = 0; i < files.gl_pathc; i++)
        bench_check(mocap_clip_read(files.gl_pathv[i], NULL, &takes[i], &error), &error);
    bench_check(mocap_clip_read(INPUT, NULL, &input, &error), &error);
    follow(run, (const mocap_clip *const *)takes, files.gl_pathc, input);
    bench_report(run, "memory", bench_peak_megabytes(), "MB");
    for (size_t i = 0; i < files.gl_pathc; i++)
        mocap_clip_free(takes[i]);
    free(takes);
    mocap_clip_free(input);
    globfree(&files);
}

const benchmark avatar_benchmarks[] = {{"avatar", run_avatar}, {0}};
