/* Steps of a clamped steel rod of 1 m, whose tip is thrown half a metre from side to side. */
#include "tests/bench/bench.h"

#include <modal/modal.h>

#include <math.h>

static modal_model *build_rod(const bench_run *run, size_t basis_size) {
    static const uint32_t triangles[] = {0, 1, 2, 3, 5, 4, 0, 3, 1, 1, 3, 4,
                                         1, 4, 2, 2, 4, 5, 2, 5, 0, 0, 5, 3};
    static const airbend_vec3 corners[] = {{0, 0, 0}, {0, 0.03f, 0}, {0, 0.015f, 0.026f},
                                           {1, 0, 0}, {1, 0.03f, 0}, {1, 0.015f, 0.026f}};
    modal_build_options options;
    modal_build_options_init(&options, sizeof options);
    options.clamps = &(modal_box){{-1, -1, -1}, {0, 1, 1}};
    options.clamp_count = 1;
    options.mode_count = 6;
    options.basis_size = basis_size;
    options.accuracy = 0.02;
    options.threads = run->threads;
    modal_model *model;
    airbend_error error;
    double start = bench_now();
    bench_check(
        modal_model_build(&(modal_mesh){corners, 6, triangles, 8}, &options, &model, &error),
        &error);
    bench_report(run, "build", bench_now() - start, "s");
    return model;
}

typedef struct swinging {
    modal_stepper *stepper;
    double seconds;
} swinging;

enum { STEPS = 250 };

static void swing(void *context) {
    const swinging *self = context;
    airbend_error error;
    modal_stepper_set_state(self->stepper, NULL, NULL);
    for (int step = 0; step < STEPS; step++) {
        double time = step * self->seconds;
        modal_stepper_add_force(
            self->stepper, 3,
            (airbend_vec3){0, fmod(time, 0.5) < 0.25 ? -3000 : 0, (float)(1500 * sin(20 * time))});
        bench_check(modal_stepper_step(self->stepper, self->seconds, &error), &error);
    }
}

static void time_steps(const bench_run *run, size_t basis_size) {
    modal_model *model = build_rod(run, basis_size);
    swinging work = {NULL, 0.001};
    airbend_error error;
    bench_check(modal_stepper_create(model, &work.stepper, &error), &error);
    bench_report(run, "step_1000_hz", bench_median(swing, &work, 7) * 1e6 / STEPS, "us");
    work.seconds = 1.0 / 60;
    bench_report(run, "step_60_hz", bench_median(swing, &work, 3) * 1e6 / STEPS, "us");
    modal_stepper_free(work.stepper);
    modal_model_free(model);
}

static void time_table(const bench_run *run) {
    time_steps(run, 20);
}

static void time_cubature(const bench_run *run) {
    time_steps(run, 48);
}

const benchmark bending_benchmarks[] = {{"bend_20", time_table}, {"bend_48", time_cubature}, {0}};
