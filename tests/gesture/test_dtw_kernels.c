/* The DTW kernels against plain double-precision references, on every CPU path. */
#include "tests/support/testing.h"

#include "common/math/geometry.h"
#include "common/math/random.h"
#include "common/memory.h"
#include "libgesture/dtw/kernels.h"
#include "libgesture/dtw/path.h"

enum { MOST_FRAMES = 23, MOST_VALUES = 12, MOST_SEQUENCES = 21 };

static double frame_cost(const dtw_settings *settings, const float *a, const float *b) {
    if (settings->cost == DTW_KOVAR)
        return pose_distance(a, b, settings->weights, settings->dimension / 3, NULL);
    double sum = 0;
    for (size_t i = 0; i < settings->dimension; i++)
        sum += (settings->weights ? settings->weights[i] : 1) * pow((double)a[i] - b[i], 2);
    return sum;
}

static double reference(const dtw_settings *settings, dtw_sequence a, dtw_sequence b) {
    double totals[MOST_FRAMES + 1][MOST_FRAMES + 1], skip = settings->skip_cost;
    int rows = (int)a.frame_count, columns = (int)b.frame_count, band = (int)settings->band;
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            totals[i][j] = INFINITY;
            if ((band || settings->has_band) &&
                (j - i > band + MAX(0, columns - rows) || i - j > band + MAX(0, rows - columns)))
                continue;
            if (i == 0 || j == 0) {
                totals[i][j] = i + j == 0 || skip > 0 ? (i + j) * skip : INFINITY;
                continue;
            }
            double cost = frame_cost(settings, a.frames + (i - 1) * settings->dimension,
                                     b.frames + (j - 1) * settings->dimension);
            double straight = fmin(totals[i - 1][j], totals[i][j - 1]) + (skip > 0 ? skip : cost);
            totals[i][j] = fmin(totals[i - 1][j - 1] + cost, straight);
        }
    }
    return totals[rows][columns];
}

typedef struct trial {
    dtw_settings settings;
    float weights[MOST_VALUES];
    float frames[MOST_SEQUENCES][MOST_FRAMES * MOST_VALUES];
    dtw_sequence sequences[MOST_SEQUENCES];
    size_t count;
} trial;

/* The seed's remainders cycle through every kind of cost, band and recurrence. */
static void make_trial(trial *self, uint64_t seed) {
    rng random = {seed};
    dtw_cost cost = seed % 3 == 2 ? DTW_KOVAR : DTW_SQUARED;
    size_t dimension =
        cost == DTW_KOVAR ? 6 + 3 * rng_below(&random, 3) : 2 + rng_below(&random, 11);
    self->settings = (dtw_settings){dimension, cost, seed % 5 < 2 ? self->weights : NULL,
                                    seed / 3 % 2 ? 1 + rng_below(&random, 6) : 0,
                                    seed / 6 % 2 ? rng_range(&random, 1, 6) : 0};
    self->settings.has_band = seed / 24 % 2 && self->settings.skip_cost == 0;
    for (size_t i = 0; i < MOST_VALUES; i++)
        self->weights[i] = rng_range(&random, 0.2f, 3);
    self->count = 1 + rng_below(&random, MOST_SEQUENCES);
    for (size_t i = 0; i < self->count; i++) {
        size_t length = seed / 12 % 2 ? 16 : 1 + rng_below(&random, MOST_FRAMES);
        self->sequences[i] = (dtw_sequence){self->frames[i], length};
        for (size_t value = 0; value < length * dimension; value++)
            self->frames[i][value] = 3 + rng_normal(&random);
    }
}

static void check_path(const dtw_settings *settings, dtw_sequence a, dtw_sequence b, double best) {
    airbend_error error;
    dtw_step path[2 * MOST_FRAMES];
    size_t count;
    float distance;
    assert_ok(dtw_align(settings, a, b, path, &count, &distance, &error));
    assert_near(distance, best, 1e-5 * best);
    double sum = settings->skip_cost * (double)(a.frame_count + b.frame_count - 2 * count);
    for (size_t i = 0; i < count; i++)
        sum += frame_cost(settings, a.frames + path[i].a * settings->dimension,
                          b.frames + path[i].b * settings->dimension);
    assert_near(sum, best, 1e-5 * best);
    double total;
    assert_ok(dtw_distance(settings, a, b, &total, &error));
    assert_near(total, best, 1e-5 * best);
}

static void check_stretches(const dtw_settings *settings, dtw_sequence a, dtw_sequence b,
                            size_t max_slope) {
    enum { ROWS = 7, COLUMNS = 50 };
    airbend_error error;
    dtw_step steps[2][2 * MOST_FRAMES];
    float all[MOST_FRAMES * MOST_FRAMES], some[ROWS * COLUMNS], step_costs[2 * MOST_FRAMES];
    dtw_path whole = {max_slope, steps[0], NULL, all, a.frame_count, b.frame_count};
    assert_ok(dtw_best_path(settings, a, b, &whole, &error));
    for (size_t stretch = 1; stretch < 6; stretch++) {
        dtw_path parts = {max_slope, steps[1], step_costs, some, ROWS, COLUMNS, stretch};
        assert_ok(dtw_best_path(settings, a, b, &parts, &error));
        require(parts.total == whole.total && parts.step_count == whole.step_count);
        assert_memory_equal(steps[0], steps[1], whole.step_count * sizeof(dtw_step));
        for (size_t i = 0; i < parts.step_count; i++)
            require(step_costs[i] == all[steps[0][i].a * b.frame_count + steps[0][i].b]);
        for (size_t i = 0; i < COUNT_OF(some); i++)
            require(some[i] == all[i / COLUMNS * a.frame_count / ROWS * b.frame_count +
                                   i % COLUMNS * b.frame_count / COLUMNS]);
    }
}

static void a_path_is_the_same_in_stretches(void **state) {
    (void)state;
    static trial self;
    for (uint64_t seed = 0; seed < 120; seed++) {
        make_trial(&self, seed);
        for (size_t slope = 0; slope < (self.settings.skip_cost > 0 ? 1 : 5); slope++)
            check_stretches(&self.settings, self.sequences[0], self.sequences[self.count - 1],
                            slope);
    }
}

static void check_trial(const trial *self, pool *workers) {
    airbend_error error;
    dtw_bank *bank;
    size_t count = self->count;
    float pairs[MOST_SEQUENCES * MOST_SEQUENCES], matrix[MOST_SEQUENCES * MOST_SEQUENCES];
    assert_ok(dtw_bank_create(&self->settings, self->sequences, count, &bank, &error));
    assert_ok(dtw_bank_matrix(bank, self->sequences, count, workers, matrix, &error));
    assert_ok(
        dtw_all_pairs(&self->settings, self->sequences, count, workers, NULL, NULL, pairs, &error));
    for (size_t i = 0; i < count; i += 3) {
        for (size_t j = 0; j < count; j++) {
            double best = reference(&self->settings, self->sequences[i], self->sequences[j]);
            assert_near(matrix[i * count + j], best, i == j ? 0.05 : 1e-4 * best);
            assert_near(pairs[i * count + j], best, 1e-4 * best);
            check_path(&self->settings, self->sequences[i], self->sequences[j], best);
        }
    }
    dtw_bank_free(bank);
}

static void every_form_matches_the_reference(void **state) {
    (void)state;
    airbend_error error;
    pool *workers;
    assert_ok(pool_create(&(airbend_threads){.count = 3}, &workers, &error));
    static trial current;
    for (uint64_t seed = 0; seed < 48; seed++) {
        make_trial(&current, seed);
        check_trial(&current, workers);
    }
    pool_free(workers);
}

static void strips_of_costs_match_the_closed_form(void **state) {
    (void)state;
    enum { VALUES = 12, WIDTH = 17, ROWS = 7, MOST_COLUMNS = 64 };
    airbend_error error;
    dtw_metric metric;
    assert_ok(dtw_metric_init(&metric, &(dtw_settings){VALUES, DTW_KOVAR}, &error));
    float frames[MOST_COLUMNS][VALUES], query[ROWS][WIDTH], costs[ROWS][MOST_COLUMNS];
    _Alignas(64) float strip[WIDTH * MOST_COLUMNS];
    rng random = {11};
    for (size_t i = 0; i < (size_t)MOST_COLUMNS * VALUES; i++)
        frames[i / VALUES][i % VALUES] = rng_normal(&random);
    for (size_t row = 0; row < ROWS; row++)
        dtw_dot_frame(&metric, frames[row], DOT_QUERY, query[row], 1);
    cpu_path path = cpu_best_path();
    const dtw_kernels *kernels = CPU_SELECT(path, dtw_kernels);
    size_t columns = kernels->lanes * kernels->strip_frames;
    for (size_t column = 0; column < columns; column++)
        dtw_dot_frame(&metric, frames[column], DOT_BANK, strip + column, columns);
    kernels->cost_strip(&metric, (float *)query, ROWS, strip, MOST_COLUMNS, (float *)costs);
    for (size_t row = 0; row < ROWS; row++)
        for (size_t column = 0; column < columns; column++)
            assert_near(costs[row][column],
                        pose_distance(frames[row], frames[column], NULL, VALUES / 3, NULL), 1e-4);
    dtw_metric_release(&metric);
}

enum { POINTS = 7 };

static double squared_gap(const float *a, const float *b, const float *weights, floor_motion by) {
    float moved[3 * POINTS];
    pose_move(&by, b, POINTS, moved);
    double sum = 0;
    for (size_t i = 0; i < 3 * POINTS; i++)
        sum += weights[i / 3] * pow((double)a[i] - moved[i], 2);
    return sum;
}

/* Tries every tenth of a degree. At each, the gap is a parabola in either shift. */
static double brute_force(const float *a, const float *b, const float *weights) {
    double best = INFINITY;
    for (int step = 0; step < 3600; step++) {
        double cosine = cos(step * PI / 1800), sine = sin(step * PI / 1800);
        double middle = squared_gap(a, b, weights, (floor_motion){cosine, sine, 0, 0});
        double shift[2];
        for (int z = 0; z < 2; z++) {
            double plus = squared_gap(a, b, weights, (floor_motion){cosine, sine, 1 - z, z});
            double minus = squared_gap(a, b, weights, (floor_motion){cosine, sine, z - 1, -z});
            shift[z] = (minus - plus) / (2 * (plus + minus - 2 * middle));
        }
        floor_motion motion = {cosine, sine, shift[0], shift[1]};
        best = fmin(best, squared_gap(a, b, weights, motion));
    }
    return best;
}

static void the_closed_form_matches_brute_force(void **state) {
    (void)state;
    rng random = {7};
    for (int round = 0; round < 12; round++) {
        float a[3 * POINTS], b[3 * POINTS], weights[POINTS];
        for (size_t i = 0; i < 3 * POINTS; i++) {
            a[i] = rng_normal(&random) + 2;
            b[i] = rng_normal(&random) - 1;
            weights[i / 3] = rng_range(&random, 0.1f, 2);
        }
        floor_motion motion;
        double distance = pose_distance(a, b, weights, POINTS, &motion);
        assert_near(distance, brute_force(a, b, weights), 1e-5 * distance);
        assert_near(distance, squared_gap(a, b, weights, motion), 1e-5 * distance);
        assert_near(pose_distance(a, a, weights, POINTS, NULL), 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_each_cpu_path(a_path_is_the_same_in_stretches),
        on_each_cpu_path(every_form_matches_the_reference),
        on_each_cpu_path(strips_of_costs_match_the_closed_form),
        cmocka_unit_test(the_closed_form_matches_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
