/* All-pairs DTW and quaternion matching. peers/dtw_tslearn.py makes the same arrays. */
#include "tests/bench/bench.h"

#include "common/math/random.h"
#include "tests/bench/peak.h"

#include <gesture/gesture.h>

#include <math.h>
#include <stdlib.h>

enum { SEQUENCES = 500, FRAMES = 60, VALUES = 60 };
enum { TEMPLATE_FRAMES = 48, JOINTS = 6, QUERY_FRAMES = 20, BEST = 5 };

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        abort();
    return memory;
}

/* Uniform from -1 to 1. */
static float *make_noise(size_t count, uint64_t seed) {
    float *values = allocate(count, sizeof *values);
    rng random = {seed};
    for (size_t i = 0; i < count; i++)
        values[i] = rng_range(&random, -1, 1);
    return values;
}

typedef struct pairs_work {
    gesture_sequence sequences[SEQUENCES];
    gesture_dtw_options options;
    float distances[SEQUENCES * SEQUENCES];
} pairs_work;

static void run_pairs(void *context) {
    pairs_work *work = context;
    airbend_error error;
    bench_check(gesture_dtw_all_pairs(work->sequences, SEQUENCES, VALUES, &work->options,
                                      work->distances, &error),
                &error);
}

/* One thread's rate of the multiply-adds in frame costs, against a loop of nothing else. The two
 * take turns, and the best of each counts, since other work on the core slows them unequally. */
static void compare_with_peak(const bench_run *run, pairs_work *work) {
    enum { TURNS = 9 };
    const double needed = SEQUENCES * (SEQUENCES - 1) / 2.0 * FRAMES * FRAMES * VALUES;
    cpu_path path = cpu_best_path();
    const peak_kernels *peak = CPU_SELECT(path, peak_kernels);
    double ours = 0, most = 0;
    work->options.threads.count = 1;
    for (int turn = 0; turn < TURNS; turn++) {
        double start = bench_now(), done = peak->multiply_and_add(), middle = bench_now();
        run_pairs(work);
        ours = fmax(ours, needed / (bench_now() - middle));
        most = fmax(most, done / (middle - start));
    }
    bench_report(run, "core_peak", most / 1e9, "G/s");
    bench_report(run, "share_of_peak", 100 * ours / most, "%");
}

static void time_pairs(const bench_run *run, gesture_metric metric) {
    pairs_work *work = allocate(1, sizeof *work);
    float *values = make_noise(SEQUENCES * FRAMES * VALUES, 1);
    for (size_t i = 0; i < SEQUENCES; i++)
        work->sequences[i] = (gesture_sequence){values + i * FRAMES * VALUES, FRAMES};
    gesture_dtw_options_init(&work->options, sizeof work->options);
    work->options.metric = metric;
    work->options.threads = run->threads;
    bench_report(run, NULL, bench_median(run_pairs, work, 5) * 1e3, "ms");
    double sum = 0;
    for (size_t i = 0; i < SEQUENCES * SEQUENCES; i++)
        sum += work->distances[i];
    bench_report(run, "mean", sum / (SEQUENCES * SEQUENCES), "distance");
    if (metric == GESTURE_METRIC_EUCLIDEAN)
        compare_with_peak(run, work);
    free(values);
    free(work);
}

static void dtw_500(const bench_run *run) {
    time_pairs(run, GESTURE_METRIC_EUCLIDEAN);
}

static void dtw_kovar_500(const bench_run *run) {
    time_pairs(run, GESTURE_METRIC_KOVAR);
}

typedef struct match_work {
    gesture_matcher *matcher;
    const airbend_quat *next; /* input that no call has seen */
} match_work;

static void run_find(void *context) {
    match_work *work = context;
    gesture_match matches[BEST];
    airbend_error error;
    gesture_rotations query = {work->next, QUERY_FRAMES};
    bench_check(gesture_matcher_find(work->matcher, query, matches, BEST, &error), &error);
    work->next += QUERY_FRAMES * JOINTS;
}

static void run_push(void *context) {
    match_work *work = context;
    gesture_match matches[BEST];
    airbend_error error;
    bench_check(gesture_matcher_push(work->matcher, work->next, matches, BEST, &error), &error);
    work->next += JOINTS;
}

/* Unrelated random rotations are the hardest input: nothing can be ruled out early. */
static void time_matcher(const bench_run *run, size_t count, bool streams, int repeats) {
    float *values = make_noise(count * TEMPLATE_FRAMES * JOINTS * 4, 2);
    float *input = make_noise((size_t)(repeats + 2) * QUERY_FRAMES * JOINTS * 4, 3);
    gesture_rotations *templates = allocate(count, sizeof *templates);
    for (size_t i = 0; i < count; i++)
        templates[i] = (gesture_rotations){(airbend_quat *)values + i * TEMPLATE_FRAMES * JOINTS,
                                           TEMPLATE_FRAMES};
    gesture_matcher_options options;
    gesture_matcher_options_init(&options, sizeof options);
    options.threads = run->threads;
    options.device = run->uses_vulkan ? GESTURE_DEVICE_VULKAN : GESTURE_DEVICE_CPU;
    match_work work = {.next = (airbend_quat *)input};
    airbend_error error;
    bench_check(gesture_matcher_create(templates, count, JOINTS, &options, &work.matcher, &error),
                &error);
    free(templates);
    free(values);
    for (int frame = 0; streams && frame < QUERY_FRAMES; frame++)
        run_push(&work);
    double seconds = bench_median(streams ? run_push : run_find, &work, repeats);
    bench_report(run, NULL, seconds * 1e3, "ms");
    if (streams)
        bench_report(run, "rate", 1 / seconds, "Hz");
    gesture_matcher_free(work.matcher);
    free(input);
}

static void qdtw_2000(const bench_run *run) {
    time_matcher(run, 2000, false, 201);
}

static void qdtw_stream_50000(const bench_run *run) {
    time_matcher(run, 50000, true, 25);
}

const benchmark dtw_benchmarks[] = {
    {"dtw_500", dtw_500},
    {"dtw_kovar_500", dtw_kovar_500},
    {"qdtw_2000", qdtw_2000},
    {"qdtw_stream_50000", qdtw_stream_50000},
    {0},
};
