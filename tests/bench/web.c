/* Match webs of the CMU takes in ../shared/data, and of ten copies played at different speeds. */
#include "tests/bench/bench.h"

#include <gesture/gesture.h>
#include <mocap/mocap.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIBRARY "../shared/data/motion/cmu/"
#define QUERY_FILE LIBRARY "16_15.bvh"

/* One walk cycle. */
#define QUERY_START 1.4
#define QUERY_END 2.5

typedef struct take {
    mocap_clip *clip;
    airbend_vec3 *positions;
    gesture_layout layout;
    gesture_motion motion;
} take;

static void read_take(take *self, const char *path) {
    airbend_error error;
    mocap_clip_info info;
    bench_check(mocap_clip_read(path, NULL, &self->clip, &error), &error);
    mocap_clip_get_info(self->clip, &info, sizeof info);
    self->positions = calloc(info.frame_count * info.joint_count, sizeof *self->positions);
    if (!self->positions)
        abort();
    for (size_t frame = 0; frame < info.frame_count; frame++)
        mocap_clip_positions(self->clip, frame, self->positions + frame * info.joint_count);
    self->layout = (gesture_layout){sizeof self->layout, info.joint_count, 3, info.joint_names};
    self->motion = (gesture_motion){sizeof self->motion, &self->layout, info.frame_count,
                                    (const float *)self->positions, .fps = info.fps};
}

static void free_take(take *self) {
    mocap_clip_free(self->clip);
    free(self->positions);
}

typedef struct search_work {
    gesture_web *web;
    gesture_search_options options;
    size_t take;
    const gesture_motion *outside;
} search_work;

static void run_search(void *context) {
    const search_work *work = context;
    gesture_hits *hits;
    airbend_error error;
    bench_check(work->outside ? gesture_web_search_motion(work->web, work->outside, QUERY_START,
                                                          QUERY_END, &work->options, &hits, &error)
                              : gesture_web_search(work->web, work->take, QUERY_START, QUERY_END,
                                                   &work->options, &hits, &error),
                &error);
    gesture_hits_free(hits);
}

static void time_searches(const bench_run *run, gesture_web *web) {
    search_work work = {web, .take = (size_t)gesture_web_find_take(web, QUERY_FILE)};
    gesture_search_options_init(&work.options, sizeof work.options);
    work.options.threads = run->threads;
    bench_report(run, "search", bench_median(run_search, &work, 9) * 1e3, "ms");
    take query;
    read_take(&query, QUERY_FILE);
    work.outside = &query.motion;
    bench_report(run, "search_new_file", bench_median(run_search, &work, 9) * 1e3, "ms");
    free_take(&query);
}

static void run_load(void *path) {
    gesture_web *web;
    airbend_error error;
    bench_check(gesture_web_load(path, &web, &error), &error);
    gesture_web_free(web);
}

static void time_file(const bench_run *run, const gesture_web *web) {
    char path[] = "/tmp/airbend-bench-XXXXXX";
    airbend_error error;
    struct stat status;
    int file = mkstemp(path);
    bench_check(file < 0 ? AIRBEND_EIO : AIRBEND_OK, NULL);
    close(file);
    bench_check(gesture_web_save(web, path, &error), &error);
    if (stat(path, &status) == 0)
        bench_report(run, "size", (double)status.st_size / 1e6, "MB");
    bench_report(run, "load", bench_median(run_load, path, 3) * 1e3, "ms");
    unlink(path);
}

static void time_web(const bench_run *run, int copies) {
    glob_t files;
    if (glob(LIBRARY "*.bvh", 0, NULL, &files) != 0) {
        fprintf(stderr, "%s was skipped: %s is not there\n", run->name, LIBRARY);
        return;
    }
    airbend_error error;
    gesture_web *web;
    size_t frames = 0;
    double start = bench_now();
    bench_check(gesture_web_create(&web, &error), &error);
    for (int copy = 0; copy < copies; copy++) {
        for (size_t i = 0; i < files.gl_pathc; i++) {
            take next;
            read_take(&next, files.gl_pathv[i]);
            next.motion.fps *= 1 + 0.02 * (copy % 2 ? copy + 1 : -copy);
            frames += next.motion.frame_count;
            bench_check(gesture_web_add(web, &next.motion, files.gl_pathv[i], &error), &error);
            free_take(&next);
        }
    }
    gesture_web_options options = {sizeof options, run->threads};
    bench_check(gesture_web_build(web, &options, &error), &error);
    bench_report(run, "index", bench_now() - start, "s");
    bench_report(run, "frames", (double)frames, "frames");
    bench_report(run, "memory", bench_peak_megabytes(), "MB");
    bench_report(run, "full_grid", (double)frames * (double)frames * sizeof(float) / 1e6, "MB");
    time_file(run, web);
    time_searches(run, web);
    gesture_web_free(web);
    globfree(&files);
}

static void web_cmu(const bench_run *run) {
    time_web(run, 1);
}

static void web_cmu_x10(const bench_run *run) {
    time_web(run, 10);
}

const benchmark web_benchmarks[] = {{"web_cmu", web_cmu}, {"web_cmu_x10", web_cmu_x10}, {0}};
