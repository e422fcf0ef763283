/* Whole frames of fire and of coloured smoke, on the default grid with a 512 x 512 picture. */
#include "tests/bench/bench.h"

#include <smoke/simulation.h>

#include <stdlib.h>
#include <string.h>

enum { FRAMES = 100, PICTURE_EDGE = 512, FRAMES_APART = 12 };

#define BALL "[source]\nposition = 0.5, 0.25, 0.5\nradius = 0.14\n"

/* `gesture`, unless it is NULL, is fired twice a second. */
static void time_frames(const bench_run *run, const char *ini, const char *gesture) {
    airbend_error error;
    smoke_scene *scene;
    bench_check(smoke_scene_read_memory(ini, strlen(ini), NULL, 0, NULL, NULL, &scene, &error),
                &error);
    smoke_simulation_options options;
    smoke_simulation_options_init(&options, sizeof options);
    options.threads = run->threads;
    smoke_simulation *simulation;
    bench_check(smoke_simulation_create(scene, &options, &simulation, &error), &error);
    uint8_t *rgba = malloc(4 * PICTURE_EDGE * PICTURE_EDGE);
    smoke_event event;
    smoke_event_init(&event, sizeof event);
    event.gesture = gesture;

    double start = bench_now(), stepping = 0, detailing = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (gesture && frame % FRAMES_APART == 0)
            bench_check(smoke_simulation_fire(simulation, &event, &error), &error);
        bench_check(smoke_simulation_step(simulation, 1.0 / 24, &error), &error);
        bench_check(
            smoke_simulation_draw(simulation, NULL, rgba, PICTURE_EDGE, PICTURE_EDGE, 0, &error),
            &error);
        smoke_simulation_info info;
        smoke_simulation_get_info(simulation, &info, sizeof info);
        stepping += info.solver_seconds;
        detailing += info.detail_seconds;
    }
    const double seconds = bench_now() - start, to_mean_ms = 1e3 / FRAMES;
    bench_report(run, NULL, seconds * to_mean_ms, "ms");
    bench_report(run, "step", stepping * to_mean_ms, "ms");
    bench_report(run, "detail", detailing * to_mean_ms, "ms");
    bench_report(run, "render", (seconds - stepping - detailing) * to_mean_ms, "ms");
    free(rgba);
    smoke_simulation_free(simulation);
    smoke_scene_free(scene);
}

static void fire(const bench_run *run) {
    time_frames(run, BALL "fuel = 6\n", NULL);
}

static void fireballs(const bench_run *run) {
    time_frames(run, "[actions]\nfuel = 1\n", "strike");
}

static void colors(const bench_run *run) {
    time_frames(run,
                "[smoke]\nbuoyancy = 2\n" BALL
                "color = red\n[source]\nposition = 0.3, 0.3, 0.5\ncolor = blue\n",
                NULL);
}

const benchmark fire_benchmarks[] = {
    {"fire_frame", fire},
    {"fire_frame_gestures", fireballs},
    {"fire_frame_colors", colors},
    {0},
};
