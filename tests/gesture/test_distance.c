/* The public distances and alignments, against known answers. */
#include "tests/support/testing.h"

#include "common/math/geometry.h"
#include "common/math/random.h"
#include "common/memory.h"

#include <gesture/distance.h>

#define SEQUENCE(values) ((gesture_sequence){values, COUNT_OF(values)})

static gesture_dtw_options defaults(void) {
    gesture_dtw_options options;
    gesture_dtw_options_init(&options, sizeof options);
    return options;
}

static void a_small_case_has_the_known_path(void **state) {
    (void)state;
    static const float a[] = {1, 2, 3}, b[] = {1, 2, 2, 5};
    static const gesture_step expected[] = {{0, 0}, {1, 1}, {1, 2}, {2, 3}};
    airbend_error error;
    gesture_alignment *alignment;
    gesture_alignment_info info;
    assert_ok(gesture_dtw_align(SEQUENCE(a), SEQUENCE(b), 1, NULL, &alignment, &error));
    gesture_alignment_get_info(alignment, &info, sizeof info);
    assert_near(info.distance, 2, 0);
    assert_near(info.costs[0 * 4 + 3], 16, 0);
    assert_int_equal(info.step_count, COUNT_OF(expected));
    assert_memory_equal(info.steps, expected, sizeof expected);
    assert_null(info.transforms);
    gesture_alignment_free(alignment);
}

enum { SHORT = 6, LONG = 9 };

/* Tries every path. `run` counts the side steps since the last diagonal: down if below 0. */
static double cheapest(const float *a, const float *b, int i, int j, int run, int slope) {
    if (i >= SHORT || j >= LONG || abs(run) >= slope)
        return INFINITY;
    double rest = i == SHORT - 1 && j == LONG - 1 ? 0 : cheapest(a, b, i + 1, j + 1, 0, slope);
    if (run >= 0)
        rest = fmin(rest, cheapest(a, b, i, j + 1, run + 1, slope));
    if (run <= 0)
        rest = fmin(rest, cheapest(a, b, i + 1, j, run - 1, slope));
    return rest + pow((double)a[i] - b[j], 2);
}

static void a_slope_limit_gives_the_cheapest_allowed_path(void **state) {
    (void)state;
    airbend_error error;
    gesture_dtw_options options = defaults();
    rng random = {5};
    float a[SHORT], b[LONG];
    for (int round = 0; round < 60; round++) {
        for (size_t i = 0; i < LONG; i++) {
            a[i % SHORT] = rng_normal(&random);
            b[i] = rng_normal(&random);
        }
        int slope = 2 + round % 3;
        options.max_slope = (size_t)slope;
        gesture_alignment *alignment;
        gesture_alignment_info info;
        assert_ok(gesture_dtw_align(SEQUENCE(a), SEQUENCE(b), 1, &options, &alignment, &error));
        gesture_alignment_get_info(alignment, &info, sizeof info);
        assert_near(info.distance, sqrt(cheapest(a, b, 0, 0, 0, slope)), 1e-5);
        double sum = 0;
        int uses[2][LONG] = {0};
        for (const gesture_step *step = info.steps; step < info.steps + info.step_count; step++) {
            require(++uses[0][step->a] <= slope && ++uses[1][step->b] <= slope);
            sum += info.costs[step->a * LONG + step->b];
        }
        assert_near(sqrt(sum), info.distance, 1e-5);
        gesture_alignment_free(alignment);
    }
    double distance;
    options.max_slope = 1;
    assert_fails(gesture_dtw_distance(SEQUENCE(a), SEQUENCE(b), 1, &options, &distance, &error),
                 AIRBEND_EINVAL, "slope limit of 1");
}

enum { POINTS = 5, FRAMES = 12, VALUES = 3 * POINTS, SIZE = FRAMES * VALUES };

static void kovar_recovers_a_turn_and_a_shift(void **state) {
    (void)state;
    airbend_error error;
    rng random = {9};
    vec3 a[FRAMES * POINTS], b[FRAMES * POINTS];
    quat turn = quat_from_axis_angle((vec3){0, 1, 0}, 2.5f);
    for (size_t i = 0; i < COUNT_OF(a); i++) {
        b[i] = (vec3){rng_normal(&random), rng_normal(&random), rng_normal(&random)};
        a[i] = vec3_add(quat_rotate(turn, b[i]), (vec3){4, 0, -7});
    }
    gesture_dtw_options options = defaults();
    options.metric = GESTURE_METRIC_KOVAR;
    options.window = 2;
    gesture_alignment *alignment;
    gesture_alignment_info info;
    assert_ok(gesture_dtw_align((gesture_sequence){(float *)a, FRAMES},
                                (gesture_sequence){(float *)b, FRAMES}, VALUES, &options,
                                &alignment, &error));
    gesture_alignment_get_info(alignment, &info, sizeof info);
    assert_near(info.distance, 0, 1e-4);
    assert_int_equal(info.step_count, FRAMES);
    gesture_transform single;
    assert_near(gesture_pose_distance(a, b, NULL, POINTS, &single), 0, 1e-9);
    for (size_t i = 0; i <= FRAMES; i++) {
        gesture_transform found = i < FRAMES ? info.transforms[i] : single;
        assert_near(found.yaw, 2.5, 1e-5);
        assert_near(found.shift_x, 4, 1e-5);
        assert_near(found.shift_z, -7, 1e-5);
    }
    gesture_alignment_free(alignment);
}

/* Two groups a million units apart. In each, a sequence, its copy, and one with a value nudged. */
static void close_pairs_far_from_the_origin_stay_exact(void **state) {
    (void)state;
    enum { COUNT = 6 };
    static const float nudges[] = {0x1p-12f, 0.25f};
    static float values[COUNT][SIZE];
    gesture_sequence sequences[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        rng random = {i / 3};
        for (size_t at = 0; at < SIZE; at++)
            values[i][at] = (float)rng_below(&random, 64) + (i < 3 ? 0 : 1e6f);
        values[i][VALUES + 1] += i % 3 == 2 ? nudges[i / 3] : 0;
        sequences[i] = (gesture_sequence){values[i], FRAMES};
    }
    airbend_error error;
    gesture_dtw_options options = defaults();
    for (options.metric = 0; options.metric <= GESTURE_METRIC_KOVAR; options.metric++) {
        float distances[COUNT][COUNT];
        assert_ok(gesture_dtw_all_pairs(sequences, COUNT, VALUES, &options, *distances, &error));
        for (size_t first = 0; first < COUNT; first += 3) {
            assert_near(distances[first][first], 0, 0);
            assert_near(distances[first][first + 1], 0, 0);
            assert_near(distances[first + 2][first], nudges[first / 3], 1e-8);
        }
    }
}

static void two_sets_get_each_pair_s_distance(void **state) {
    (void)state;
    enum { ROWS = 19, COLUMNS = 21, WIDTH = 6, LONGEST = 40 };
    static float values[ROWS + COLUMNS][LONGEST * WIDTH];
    gesture_sequence all[ROWS + COLUMNS];
    rng random = {9};
    for (size_t i = 0; i < ROWS + COLUMNS; i++) {
        for (size_t j = 0; j < COUNT_OF(values[i]); j++)
            values[i][j] = rng_normal(&random);
        all[i] = (gesture_sequence){values[i], 1 + i * 7 % (i < ROWS ? LONGEST : 12)};
    }
    all[3] = all[ROWS + 5];
    airbend_error error;
    for (int i = 0; i < 4; i++) {
        gesture_dtw_options options = {sizeof options, i % 2, .band = (size_t)(i / 2) * 3};
        float distances[ROWS][COLUMNS];
        assert_ok(gesture_dtw_cross_pairs(all, ROWS, all + ROWS, COLUMNS, WIDTH, &options,
                                          *distances, &error));
        for (size_t row = 0; row < ROWS; row++)
            for (size_t column = 0; column < COLUMNS; column++) {
                double expected;
                assert_ok(gesture_dtw_distance(all[row], all[ROWS + column], WIDTH, &options,
                                               &expected, &error));
                assert_near(distances[row][column], expected, 1e-4 * expected);
            }
    }
}

static void a_band_of_zero_pairs_frame_by_frame(void **state) {
    (void)state;
    gesture_sequence both[] = {{(float[]){0, 3, 0, 0}, 4}, {(float[]){0, 0, 3, 0}, 4}};
    airbend_error error;
    gesture_dtw_options options = {sizeof options};
    for (options.has_band = 0; options.has_band < 2; options.has_band++) {
        double distance, expected = options.has_band ? sqrt(18) : 0;
        float matrix[4];
        assert_ok(gesture_dtw_distance(both[0], both[1], 1, &options, &distance, &error));
        assert_ok(gesture_dtw_all_pairs(both, 2, 1, &options, matrix, &error));
        assert_near(distance, expected, 1e-6);
        assert_near(matrix[1], expected, 1e-6);
    }
    options.skip_cost = 1;
    assert_fails(gesture_dtw_all_pairs(both, 2, 1, &options, (float[4]){0}, &error), AIRBEND_EINVAL,
                 "a band of at least 1");
}

static void long_sequences_get_their_alignments_distance(void **state) {
    (void)state;
    static float a[3 * 701], b[3 * 650];
    rng random = {4};
    for (size_t i = 0; i < COUNT_OF(a); i++) {
        a[i] = rng_normal(&random);
        b[i % COUNT_OF(b)] = rng_normal(&random);
    }
    airbend_error error;
    gesture_sequence first = {a, COUNT_OF(a) / 3}, second = {b, COUNT_OF(b) / 3};
    for (int i = 0; i < 12; i++) {
        gesture_dtw_options options = {sizeof options, i % 2, (float)(i / 2 % 2),
                                       .band = (size_t)(i / 4) * 150};
        double distance;
        gesture_alignment *alignment;
        gesture_alignment_info info;
        assert_ok(gesture_dtw_distance(first, second, 3, &options, &distance, &error));
        assert_ok(gesture_dtw_align(first, second, 3, &options, &alignment, &error));
        gesture_alignment_get_info(alignment, &info, sizeof info);
        assert_near(distance, info.distance, 1e-12);
        gesture_alignment_free(alignment);
    }
}

static int cancel(void *user, uint64_t done, uint64_t total) {
    (void)user;
    return done <= total;
}

static void threads_and_failures_change_nothing(void **state) {
    (void)state;
    enum { COUNT = 50 };
    static float values[COUNT * SIZE], expected[COUNT * COUNT], distances[COUNT * COUNT];
    gesture_sequence sequences[COUNT];
    rng random = {2};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = rng_normal(&random);
    for (size_t i = 0; i < COUNT; i++)
        sequences[i] = (gesture_sequence){values + i * SIZE, 1 + rng_below(&random, FRAMES)};
    airbend_error error;
    gesture_dtw_options options = defaults();
    options.window = 1;
    options.threads.count = 1;
    assert_ok(gesture_dtw_all_pairs(sequences, COUNT, VALUES, &options, expected, &error));
    options.threads.count = 3;
    airbend_status status = AIRBEND_ENOMEM;
    for (long countdown = 0; status == AIRBEND_ENOMEM; countdown++) {
        fail_allocation(countdown);
        status = gesture_dtw_all_pairs(sequences, COUNT, VALUES, &options, distances, &error);
        fail_allocation(-1);
    }
    assert_ok(status);
    assert_memory_equal(distances, expected, sizeof expected);

    options.progress = cancel;
    assert_fails(gesture_dtw_all_pairs(sequences, COUNT, VALUES, &options, distances, &error),
                 AIRBEND_ECANCELED, "canceled");
    values[7 * SIZE + 2] = NAN;
    assert_fails(gesture_dtw_all_pairs(sequences, COUNT, VALUES, &options, distances, &error),
                 AIRBEND_EINVAL, "sequence 7, frame 0: value 2 is not finite");
    options.metric = GESTURE_METRIC_KOVAR;
    assert_fails(gesture_dtw_all_pairs(sequences, COUNT, 4, &options, distances, &error),
                 AIRBEND_EINVAL, "x,y,z points");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_case_has_the_known_path),
        cmocka_unit_test(a_slope_limit_gives_the_cheapest_allowed_path),
        cmocka_unit_test(kovar_recovers_a_turn_and_a_shift),
        on_each_cpu_path(close_pairs_far_from_the_origin_stay_exact),
        on_each_cpu_path(two_sets_get_each_pair_s_distance),
        cmocka_unit_test(a_band_of_zero_pairs_frame_by_frame),
        cmocka_unit_test(long_sequences_get_their_alignments_distance),
        cmocka_unit_test(threads_and_failures_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
