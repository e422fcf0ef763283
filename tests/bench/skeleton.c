/* Work that a host does every frame: sampling a pose, retargeting it and drawing it. */
#include "tests/bench/bench.h"

#include <mocap/mocap.h>

#include <stdlib.h>

enum { POSES = 10000, SIDE = 512, REPEATS = 9 };

typedef struct stage {
    mocap_performance *performance;
    const mocap_clip *points;
    mocap_clip *skeleton;
    mocap_retargeter *retargeter;
    mocap_view *view;
    uint8_t *pixels;
    airbend_vec3 source[MOCAP_MAX_JOINTS], translations[MOCAP_MAX_JOINTS];
    airbend_quat rotations[MOCAP_MAX_JOINTS];
} stage;

static void sample_poses(void *context) {
    stage *self = context;
    for (int pose = 0; pose < POSES; pose++)
        mocap_clip_positions_at(self->skeleton, pose * 0.0013, self->translations);
}

static void retarget_poses(void *context) {
    stage *self = context;
    for (int pose = 0; pose < POSES; pose++) {
        mocap_clip_positions_at(self->points, pose * 0.0013, self->source);
        mocap_retargeter_apply(self->retargeter, self->source, NULL, self->translations,
                               self->rotations);
    }
}

static void draw_pose(void *context) {
    stage *self = context;
    mocap_view_draw(self->view, 2, self->pixels);
}

static void run_skeleton(const bench_run *run) {
    airbend_error error;
    stage self = {.pixels = malloc((size_t)4 * SIDE * SIDE)};
    bench_check(self.pixels ? AIRBEND_OK : AIRBEND_ENOMEM, NULL);
    bench_check(mocap_performance_create(NULL, &self.performance, &error), &error);
    mocap_performance_info info;
    mocap_performance_get_info(self.performance, &info, sizeof info);
    self.points = info.clip;
    bench_check(mocap_clip_fit_skeleton(self.points, &self.skeleton, &error), &error);
    bench_check(mocap_retargeter_create(self.points, self.skeleton, &self.retargeter, &error),
                &error);
    mocap_view_options options;
    mocap_view_options_init(&options, sizeof options);
    options.width = options.height = SIDE;
    options.threads = run->threads;
    bench_check(mocap_view_create(self.skeleton, &options, &self.view, &error), &error);

    bench_report(run, "pose", 1e6 * bench_median(sample_poses, &self, REPEATS) / POSES, "us");
    bench_report(run, "retarget", 1e6 * bench_median(retarget_poses, &self, REPEATS) / POSES, "us");
    bench_report(run, "draw", 1e3 * bench_median(draw_pose, &self, REPEATS), "ms");

    mocap_view_free(self.view);
    mocap_retargeter_free(self.retargeter);
    mocap_clip_free(self.skeleton);
    mocap_performance_free(self.performance);
    free(self.pixels);
}

const benchmark skeleton_benchmarks[] = {{"skeleton", run_skeleton}, {0}};
