/* A query over 1,000 runs of the default scene, beside that scene's solver step. Eight runs are
 * simulated, and each one's summary is read 125 times into memory of its own. */
#include "tests/bench/bench.h"

#include <smoke/smoke.h>

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIMULATED = 8, RUNS = 1000, FRAMES = 96, REPEATS = 21 };

typedef struct worlds {
    smoke_summary *summaries[RUNS];
    smoke_match matches[RUNS];
    smoke_query *query;
    double step_seconds, read_seconds; /* totals */
    double largest_share;              /* of a summary's file, over its run's raw density */
} worlds;

static void fire(smoke_simulation *simulation, const char *gesture, int run) {
    smoke_event event;
    airbend_error error;
    smoke_event_init(&event, sizeof event);
    event.gesture = gesture;
    event.tilt = (airbend_vec3){0.4f * cosf((float)run), 0, 0.4f * sinf((float)run)};
    bench_check(smoke_simulation_fire(simulation, &event, &error), &error);
}

static void simulate(const bench_run *run, worlds *all, int index, const char *path) {
    smoke_simulation_options options;
    smoke_simulation_options_init(&options, sizeof options);
    options.threads = run->threads;
    options.pictures = 0;
    smoke_simulation *simulation;
    smoke_summary *summary;
    airbend_error error;
    bench_check(smoke_simulation_create(NULL, &options, &simulation, &error), &error);
    bench_check(smoke_summary_create(&summary, &error), &error);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == 0 || frame == 24)
            fire(simulation, frame == 0 ? "up" : index % 2 ? "left" : "right", index);
        smoke_simulation_info info;
        bench_check(smoke_simulation_step(simulation, 1.0 / 24, &error), &error);
        smoke_simulation_get_info(simulation, &info, sizeof info);
        all->step_seconds += info.solver_seconds;
        bench_check(
            smoke_summary_record(summary, smoke_simulation_solver(simulation), info.time, &error),
            &error);
    }
    bench_check(smoke_summary_save(summary, path, &error), &error);

    smoke_scene_info scene;
    struct stat file;
    smoke_scene_get_info(smoke_simulation_scene(simulation), NULL, &scene, sizeof scene);
    bench_check(stat(path, &file) == 0 ? AIRBEND_OK : AIRBEND_EIO, NULL);
    double raw = (double)sizeof(float) * scene.grid[0] * scene.grid[1] * scene.grid[2] * FRAMES;
    all->largest_share = fmax(all->largest_share, (double)file.st_size / raw);
    smoke_summary_free(summary);
    smoke_simulation_free(simulation);
}

static void make_worlds(const bench_run *run, worlds *all) {
    char path[] = "/tmp/airbend-summary-XXXXXX";
    int descriptor = mkstemp(path);
    bench_check(descriptor >= 0 && close(descriptor) == 0 ? AIRBEND_OK : AIRBEND_EIO, NULL);
    airbend_error error;
    for (int index = 0; index < SIMULATED; index++) {
        simulate(run, all, index, path);
        double start = bench_now();
        for (int copy = index; copy < RUNS; copy += SIMULATED)
            bench_check(smoke_summary_load(path, &all->summaries[copy], &error), &error);
        all->read_seconds += bench_now() - start;
    }
    unlink(path);
}

static smoke_region column(float x, float y) {
    smoke_region region;
    smoke_region_init(&region, sizeof region);
    region.low = (airbend_vec3){x, y, -INFINITY};
    region.high = (airbend_vec3){x + 0.35f, y + 0.35f, INFINITY};
    return region;
}

static void run_query(void *context) {
    worlds *all = context;
    size_t found = smoke_query_run(all->query, (const smoke_summary *const *)all->summaries, RUNS,
                                   all->matches);
    /* A query that drops every run early would be quick for the wrong reason. */
    bench_check(found >= RUNS / 2 ? AIRBEND_OK : AIRBEND_EINVAL, NULL);
}

/* One box to reach and one to avoid, over all frames, ranked by the smoke in the first. */
static void query(const bench_run *run) {
    worlds all = {0};
    airbend_error error;
    make_worlds(run, &all);
    smoke_region goal = column(0.32f, 1.32f), corner = column(0.02f, 0.02f);
    corner.share = 0.1f;
    bench_check(smoke_query_create(&run->threads, &all.query, &error), &error);
    bench_check(smoke_query_reach(all.query, &goal, &error), &error);
    bench_check(smoke_query_avoid(all.query, &corner, &error), &error);
    bench_check(smoke_query_rank(all.query, SMOKE_METRIC_MASS, &goal, false, &error), &error);

    double seconds = bench_median(run_query, &all, REPEATS);
    double step = all.step_seconds / (SIMULATED * FRAMES);
    bench_report(run, NULL, 1e3 * seconds, "ms");
    bench_report(run, "in_steps", seconds / step, "steps");
    bench_report(run, "reading", 1e3 * all.read_seconds, "ms");
    bench_report(run, "reading_in_steps", all.read_seconds / step, "steps");
    bench_report(run, "summary_share", 100 * all.largest_share, "%");
    smoke_query_free(all.query);
    for (int index = 0; index < RUNS; index++)
        smoke_summary_free(all.summaries[index]);
}

const benchmark batch_benchmarks[] = {{"batch_query_1000", query}, {0}};
