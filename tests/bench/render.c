/* Detail and rendering, over 100 frames: of the plume in solver.c, and of gestures. */
#include "tests/bench/bench.h"

#include <smoke/simulation.h>

#include <math.h>
#include <stdlib.h>

enum { FRAMES = 100, PICTURE_EDGE = 512 };

#define FRAME_SECONDS (1.0 / 24)

typedef struct frame_plan {
    int upsample, resolution;
    bool smooth, draws, copies;
    float quality;
} frame_plan;

typedef struct pipeline {
    smoke_solver *solver;
    smoke_detail *detail;
    smoke_renderer *renderer;
    smoke_view view;
    uint8_t *rgba;
    float *voxels;
    size_t voxel_count;
} pipeline;

static smoke_solver *start_default_plume(const bench_run *run) {
    smoke_solver_options options;
    smoke_solver_options_init(&options, sizeof options);
    options.threads = run->threads;
    smoke_source ball = {sizeof ball, .duration = INFINITY, .rate = 100, .absorption = 100,
                         .shape = {SMOKE_SHAPE_SPHERE, {0.5f, 0.25f, 0.5f}, .radius = 0.14f}};
    smoke_solver *solver;
    airbend_error error;
    bench_check(smoke_solver_create(&options, &solver, &error), &error);
    bench_check(smoke_solver_add_source(solver, &ball, NULL, &error), &error);
    return solver;
}

static pipeline start_pipeline(const bench_run *run, frame_plan plan) {
    pipeline self = {.solver = start_default_plume(run)};
    airbend_error error;
    smoke_field density;
    bench_check(
        smoke_solver_get_field(self.solver, SMOKE_FIELD_DENSITY, &density, sizeof density, &error),
        &error);
    smoke_detail_options options;
    smoke_detail_options_init(&options, sizeof options);
    options.threads = run->threads;
    options.upsample = plan.upsample;
    options.resolution = plan.resolution;
    if (plan.smooth)
        options.strength = 0;
    bench_check(smoke_detail_create(&options, &density, &self.detail, &error), &error);
    bench_check(smoke_renderer_create(&run->threads, &self.renderer, &error), &error);
    smoke_view_init(&self.view, sizeof self.view);
    self.view.quality = plan.quality;
    smoke_detail_set_quality(self.detail, plan.quality);

    smoke_detail_info info;
    smoke_detail_get_info(self.detail, &info, sizeof info);
    self.voxel_count = (size_t)info.size[0] * info.size[1] * info.size[2];
    self.voxels = plan.copies ? malloc(self.voxel_count * sizeof *self.voxels) : NULL;
    self.rgba = malloc(4 * PICTURE_EDGE * PICTURE_EDGE);
    return self;
}

static void stop_pipeline(pipeline *self) {
    free(self->rgba);
    free(self->voxels);
    smoke_renderer_free(self->renderer);
    smoke_detail_free(self->detail);
    smoke_solver_free(self->solver);
}

/* With a picture, the main row is the whole frame; without one, it leaves out the solver. */
static void time_frames(const bench_run *run, frame_plan plan) {
    pipeline self = start_pipeline(run, plan);
    smoke_subject subject = {sizeof subject, self.detail};
    airbend_error error;
    double stepping = 0, detailing = 0, drawing = 0, slowest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_now();
        bench_check(smoke_solver_step(self.solver, FRAME_SECONDS, &error), &error);
        double stepped = bench_now();
        bench_check(smoke_detail_follow(self.detail, self.solver, FRAME_SECONDS, &error), &error);
        if (plan.copies)
            bench_check(smoke_detail_copy_dense(self.detail, self.voxels, self.voxel_count, &error),
                        &error);
        double detailed = bench_now();
        if (plan.draws)
            bench_check(smoke_renderer_draw(self.renderer, &self.view, &subject, self.rgba,
                                            PICTURE_EDGE, PICTURE_EDGE, 0, &error),
                        &error);
        double drawn = bench_now();
        stepping += stepped - start;
        detailing += detailed - stepped;
        drawing += drawn - detailed;
        slowest = fmax(slowest, drawn - start);
    }
    const double to_mean_ms = 1e3 / FRAMES;
    bench_report(run, NULL, (plan.draws ? stepping + detailing + drawing : detailing) * to_mean_ms,
                 "ms");
    if (plan.draws) {
        bench_report(run, "step", stepping * to_mean_ms, "ms");
        bench_report(run, "detail", detailing * to_mean_ms, "ms");
        bench_report(run, "render", drawing * to_mean_ms, "ms");
        bench_report(run, "slowest", slowest * 1e3, "ms");
    }
    stop_pipeline(&self);
}

static void frame(const bench_run *run) {
    time_frames(run, (frame_plan){.upsample = 8, .draws = true, .quality = 1});
}

/* The default scene with --upsample 8, and a gesture every second. */
static void frame_gestures(const bench_run *run) {
    static const char *const gestures[] = {"up", "left", "ball", "shoot", "right"};
    enum { FRAMES_APART = 24 };
    airbend_error error;
    smoke_scene *scene;
    bench_check(smoke_scene_create(&scene, &error), &error);
    bench_check(smoke_scene_set(scene, "detail.upsample", "8", &error), &error);
    smoke_simulation_options options;
    smoke_simulation_options_init(&options, sizeof options);
    options.threads = run->threads;
    smoke_simulation *simulation;
    bench_check(smoke_simulation_create(scene, &options, &simulation, &error), &error);
    uint8_t *rgba = malloc(4 * PICTURE_EDGE * PICTURE_EDGE);
    smoke_event event;
    smoke_event_init(&event, sizeof event);

    double start = bench_now();
    for (int frame = 0; frame < FRAMES; frame++) {
        event.gesture = gestures[frame / FRAMES_APART];
        if (frame % FRAMES_APART == 0)
            bench_check(smoke_simulation_fire(simulation, &event, &error), &error);
        bench_check(smoke_simulation_step(simulation, FRAME_SECONDS, &error), &error);
        bench_check(
            smoke_simulation_draw(simulation, NULL, rgba, PICTURE_EDGE, PICTURE_EDGE, 0, &error),
            &error);
    }
    bench_report(run, NULL, (bench_now() - start) * 1e3 / FRAMES, "ms");
    free(rgba);
    smoke_simulation_free(simulation);
    smoke_scene_free(scene);
}

static void frame_lowest(const bench_run *run) {
    time_frames(run, (frame_plan){.upsample = 8, .draws = true, .quality = 0});
}

static void frame_finest(const bench_run *run) {
    time_frames(run, (frame_plan){.upsample = 8, .resolution = 8, .draws = true, .quality = 1});
}

static void detail_4(const bench_run *run) {
    time_frames(run, (frame_plan){.upsample = 4, .copies = true, .quality = 1});
}

static void upsample_8(const bench_run *run) {
    time_frames(run, (frame_plan){.upsample = 8, .smooth = true, .copies = true, .quality = 1});
}

const benchmark render_benchmarks[] = {
    {"smoke_frame", frame},
    {"smoke_frame_gestures", frame_gestures},
    {"smoke_frame_lowest", frame_lowest},
    {"smoke_frame_finest", frame_finest},
    {"smoke_detail_4", detail_4},
    {"smoke_upsample_8", upsample_8},
    {0},
};
