/* A blend space of synthetic jumps by travel: building it, a request, and a frame. */
#include "tests/bench/bench.h"

#include <mocap/mocap.h>

enum { JUMPS = 8, REQUESTS = 100, MOST_JOINTS = 64 };

static double time_requests(const mocap_blend_space *space, bool makes_clip) {
    mocap_blend_space_info info;
    mocap_blend_space_get_info(space, &info, sizeof info);
    double started = bench_now();
    for (int i = 0; i < REQUESTS; i++) {
        float weights[JUMPS];
        float target = info.low[0] + (info.high[0] - info.low[0]) * (float)i / REQUESTS;
        mocap_clip *made = NULL;
        airbend_error error;
        if (makes_clip)
            bench_check(mocap_blend_space_request(space, &target, NULL, NULL, &made, &error),
                        &error);
        else
            mocap_blend_space_weights(space, &target, weights);
        mocap_clip_free(made);
    }
    return (bench_now() - started) / REQUESTS;
}

static double time_frames(const mocap_registration *registration) {
    const float weights[JUMPS] = {1, 1, 1, 1};
    airbend_vec3 translations[MOST_JOINTS];
    airbend_quat rotations[MOST_JOINTS];
    airbend_error error;
    mocap_mixer *mixer;
    bench_check(mocap_mixer_create(registration, &mixer, &error), &error);
    double started = bench_now(), frames = 0;
    for (int i = 0; i < REQUESTS; i++, mocap_mixer_rewind(mixer))
        do
            frames++;
        while (mocap_mixer_step(mixer, weights, 1.0 / 60, translations, rotations));
    mocap_mixer_free(mixer);
    return (bench_now() - started) / frames;
}

static void run_blend(const bench_run *run) {
    airbend_error error;
    mocap_clip *jumps[JUMPS];
    mocap_exercise_options exercise;
    mocap_exercise_options_init(&exercise, sizeof exercise);
    exercise.exercise = MOCAP_EXERCISE_JUMP;
    exercise.fps = 60;
    for (exercise.take = 0; exercise.take < JUMPS; exercise.take++)
        bench_check(mocap_exercise_create(&exercise, &jumps[exercise.take], &error), &error);
    mocap_registration *registration;
    bench_check(mocap_registration_create((const mocap_clip *const *)jumps, JUMPS, NULL,
                                          &registration, &error),
                &error);

    mocap_blend_space_options options;
    mocap_blend_space_options_init(&options, sizeof options);
    options.parameters = &(mocap_parameter){MOCAP_PARAMETER_TRAVEL};
    options.parameter_count = 1;
    options.threads = run->threads;
    mocap_blend_space *space;
    double started = bench_now();
    bench_check(mocap_blend_space_create(registration, &options, &space, &error), &error);
    bench_report(run, "space", 1e3 * (bench_now() - started), "ms");
    bench_report(run, "request", 1e3 * time_requests(space, true), "ms");
    bench_report(run, "weights", 1e6 * time_requests(space, false), "us");
    bench_report(run, "frame", 1e6 * time_frames(registration), "us");

    mocap_blend_space_free(space);
    mocap_registration_free(registration);
    for (size_t i = 0; i < JUMPS; i++)
        mocap_clip_free(jumps[i]);
}

const benchmark blend_benchmarks[] = {{"blend", run_blend}, {0}};
