/* The spotter's kernel, resampler and peak picker, and training on plain channels. */
#include "common/math/geometry.h"
#include "common/math/random.h"
#include "common/memory.h"
#include "libgesture/spot/anchors.h"
#include "libgesture/spot/peaks.h"
#include "libgesture/spot/resampler.h"
#include "tests/support/testing.h"

#include <gesture/gesture.h>

static airbend_error error;

typedef struct plain_view {
    double bins[WINDOW_BINS][POINT_SIZE];
} plain_view;

static double plain_length(const double *values) {
    double squares = 0;
    for (int k = 0; k < POINT_SIZE; k++)
        squares += values[k] * values[k];
    return sqrt(squares);
}

static void plain_views(const outline *from, plain_view views[WINDOW_VIEWS]) {
    double variance = 0, mean_speed = 0;
    for (int bin = 0; bin < WINDOW_BINS; bin++) {
        int before = MAX(bin - 1, 0), after = MIN(bin + 1, WINDOW_BINS - 1);
        for (int k = 0; k < POINT_SIZE; k++) {
            double mean = 0;
            for (int other = 0; other < WINDOW_BINS; other++)
                mean += from->bins[other].values[k] / WINDOW_BINS;
            views[VIEW_POSITION].bins[bin][k] = from->bins[bin].values[k];
            views[VIEW_SHAPE].bins[bin][k] = from->bins[bin].values[k] - mean;
            views[VIEW_HEADING].bins[bin][k] =
                (double)(from->bins[after].values[k] - from->bins[before].values[k]) /
                (after - before);
        }
        variance += pow(plain_length(views[VIEW_SHAPE].bins[bin]), 2) / WINDOW_BINS;
        mean_speed += plain_length(views[VIEW_HEADING].bins[bin]) / WINDOW_BINS;
    }
    for (int bin = 0; bin < WINDOW_BINS; bin++) {
        double speed = plain_length(views[VIEW_HEADING].bins[bin]);
        for (int k = 0; k < POINT_SIZE; k++) {
            views[VIEW_SHAPE].bins[bin][k] /= sqrt(variance);
            views[VIEW_HEADING].bins[bin][k] /= speed + mean_speed / 2;
        }
    }
}

static double plain_dtw(const plain_view *a, const plain_view *b) {
    double totals[WINDOW_BINS + 1][WINDOW_BINS + 1];
    for (int i = 0; i <= WINDOW_BINS; i++)
        for (int j = 0; j <= WINDOW_BINS; j++) {
            totals[i][j] = i + j == 0 ? 0 : INFINITY;
            if (i == 0 || j == 0 || abs(i - j) > WINDOW_BAND)
                continue;
            double cost = 0;
            for (int k = 0; k < POINT_SIZE; k++)
                cost += pow(a->bins[i - 1][k] - b->bins[j - 1][k], 2);
            totals[i][j] =
                cost + fmin(totals[i - 1][j - 1], fmin(totals[i - 1][j], totals[i][j - 1]));
        }
    return totals[WINDOW_BINS][WINDOW_BINS];
}

static double plain_similarity(const anchors *bank, size_t index, const outline *query) {
    plain_view first[WINDOW_VIEWS], second[WINDOW_VIEWS];
    plain_views(&bank->outlines[index], first);
    plain_views(query, second);
    double product = 1;
    for (int view = 0; view < WINDOW_VIEWS; view++)
        product *= plain_dtw(&first[view], &second[view]);
    double apart = logf(bank->outlines[index].length / query->length) * bank->taper;
    return exp(-bank->sharpness * cbrt(product)) * pow(fmax(0, 1 - apart * apart), 2);
}

/* One shape, shifted in time and disturbed, so that warping pays. */
static outline random_outline(rng *random, float length) {
    outline result = {.length = length};
    float shift = rng_range(random, -3, 3);
    for (int bin = 0; bin < WINDOW_BINS; bin++)
        for (int k = 0; k < POINT_SIZE; k++)
            result.bins[bin].values[k] =
                sinf(0.6f * ((float)bin + shift) + (float)k) + rng_range(random, -0.3f, 0.3f);
    return result;
}

static void similarities_match_a_plain_reference(void **state) {
    (void)state;
    enum { COUNT = 3 * BLOCK_ANCHORS };
    rng random = {1};
    anchors bank = {COUNT, alloc_array(COUNT, sizeof(outline)), .sharpness = 0.1f};
    require(bank.outlines);
    for (size_t i = 0; i < COUNT; i++)
        bank.outlines[i] = random_outline(&random, 6 * powf(1.08f, (float)i));
    require(anchors_prepare(&bank));
    for (int trial = 0; trial < 4; trial++) {
        outline traced = random_outline(&random, 7 * powf(3, (float)trial));
        window query;
        window_describe(&traced, &query);
        float row[COUNT];
        bank.taper = trial % 2 ? 0.9f : 0;
        anchors_compare(&bank, &query, 1, row);
        double squares = 0;
        for (size_t i = 0; i < COUNT; i++) {
            double expected = plain_similarity(&bank, i, &traced);
            assert_near(row[i], expected, 1e-4);
            squares += expected * expected;
        }
        require(squares > 0.01);
        assert_near(bank.kernels->dot(row, row, COUNT), squares, 1e-3);
    }
    anchors_release(&bank);
}

static void resampling_a_ramp_gives_its_midpoints(void **state) {
    (void)state;
    resampler steady;
    require(resampler_init(&steady, 1, 30));
    rng random = {2};
    double elapsed = 0;
    int outputs = 0;
    for (int i = 0; i < 200; i++) {
        elapsed += i == 0 ? 0 : rng_range(&random, 0.001f, i < 100 ? 0.01f : 0.2f);
        resampler_feed(&steady, 1000 + elapsed, &(float){(float)elapsed});
        for (const float *mean; (mean = resampler_next(&steady)); outputs++)
            assert_near(*mean, (outputs + 0.5) / 30, 1e-4);
    }
    assert_near(outputs, elapsed * 30, 1);
    resampler_release(&steady);
}

/* Counts the reports of a peak that comes after a minute of movement that scored `before`. */
static int reports_after(float activity, float before, float peak, bool is_from_first_release) {
    enum { BUSY_TICKS = 600 };
    peak_picker picker;
    peaks_start(&picker, 0.4f, 1, is_from_first_release);
    int reports = 0;
    for (int tick = 0; tick < BUSY_TICKS + 30; tick++) {
        int64_t end = (int64_t)(tick + 1) * TICK_FRAMES;
        bool is_busy = tick < BUSY_TICKS;
        float score = is_busy ? before : peak - 0.04f * (float)abs(tick - BUSY_TICKS - 15);
        scan_result seen = {end, is_busy ? activity : 0, score > 0, {{end, 30, .score = score}}};
        candidate found;
        if (peaks_step(&picker, &seen, &found)) {
            assert_near(found.score, peak, 0);
            reports++;
        }
    }
    return reports;
}

static void near_misses_raise_the_bar_but_a_walk_does_not(void **state) {
    (void)state;
    assert_int_equal(reports_after(0, 0, 0.35f, false), 0);
    assert_int_equal(reports_after(0, 0, 0.55f, false), 1);
    assert_int_equal(reports_after(1, 0.3f, 0.55f, false), 0);
    assert_int_equal(reports_after(1, 0.3f, 0.95f, false), 1);
    assert_int_equal(reports_after(1, 0.1f, 0.55f, false), 1);
    assert_int_equal(reports_after(1, 0.1f, 0.55f, true), 0);
}

/* Counts the reports of 12 seconds of a movement whose every second scores 0.7, while windows
 * that hold all of it so far score `long_score`. */
static int reports_of_cycles(float long_score) {
    peak_picker picker;
    peaks_start(&picker, 0.4f, 1, false);
    int reports = 0;
    for (int64_t end = TICK_FRAMES; end <= 360 + 30; end += TICK_FRAMES) {
        scan_result seen = {.end = end};
        if (end <= 360 && end % 30 == 0)
            seen.candidates[seen.count++] = (candidate){end, 30, .score = 0.7f};
        if (end <= 360 && end > 30)
            seen.candidates[seen.count++] = (candidate){end, (float)end, .score = long_score};
        candidate found;
        reports += peaks_step(&picker, &seen, &found);
    }
    return reports;
}

static void a_gesture_that_goes_on_is_reported_once(void **state) {
    (void)state;
    assert_int_equal(reports_of_cycles(0.65f), 1);
    assert_int_equal(reports_of_cycles(0.2f), 12);
}

static void a_window_that_began_before_the_stream_counts_for_less(void **state) {
    (void)state;
    for (int64_t end = 15; end <= 30; end += 15) {
        peak_picker picker;
        peaks_start(&picker, 0.4f, 1, false);
        candidate found;
        peaks_step(&picker, &(scan_result){end, 0, 1, {{end, 30, .score = 0.6f}}}, &found);
        assert_int_equal(peaks_flush(&picker, &found), end == 30);
    }
}

/* Gesture 0 is one loop in the first two channels, and gesture 1 a bump in the third. */
static void draw(size_t gesture, double progress, float values[3]) {
    double angle = 2 * PI * fmin(fmax(progress, 0), 1);
    values[0] = gesture == 0 ? (float)sin(angle) : 0;
    values[1] = gesture == 0 ? (float)(1 - cos(angle)) : 0;
    values[2] = gesture == 1 ? (float)(1 - cos(angle)) * 300 : 0;
}

static const char *const LABELS[] = {"loop", "bump"};

static gesture_set *one_example_each(const gesture_layout *channels, const double seconds[2]) {
    enum { FRAMES = 60 };
    gesture_set *set;
    assert_ok(gesture_set_create(&set, &error));
    for (size_t gesture = 0; gesture < 2; gesture++) {
        float values[FRAMES][3];
        for (int i = 0; i < FRAMES; i++)
            draw(gesture, i / (FRAMES - 1.0), values[i]);
        gesture_motion cut = {sizeof cut, channels, FRAMES, values[0],
                              .fps = FRAMES / seconds[gesture]};
        assert_ok(gesture_set_add_clip(set, &cut, LABELS[gesture], NULL, &error));
    }
    return set;
}

static const gesture_layout CHANNELS = {sizeof CHANNELS, .dimensions = 3, .channel_count = 3};

static void expect_one(gesture_spotter *spotter, const gesture_model *model, size_t gesture,
                       double seconds) {
    for (int i = -100; i < 200; i++) {
        float values[3];
        draw(gesture, i / 100.0, values);
        assert_ok(gesture_spotter_push(spotter, seconds * i / 100, values, &error));
    }
    gesture_spotter_finish(spotter);
    gesture_event event;
    require(gesture_spotter_next(spotter, &event, sizeof event));
    assert_string_equal(gesture_model_label(model, event.label), LABELS[gesture]);
    assert_near((event.start + event.end) / 2, seconds / 2, seconds / 4);
    assert_near(vec3_length(event.direction), 0, 0);
    require(!gesture_spotter_next(spotter, &event, sizeof event));
}

static void one_example_each_of_any_lengths_is_enough(void **state) {
    (void)state;
    const double vocabularies[][2] = {{0.8, 9}, {0.15, 0.2}, {90, 60}};
    for (size_t i = 0; i < COUNT_OF(vocabularies); i++) {
        gesture_set *set = one_example_each(&CHANNELS, vocabularies[i]);
        gesture_model *model;
        assert_ok(gesture_model_train(set, NULL, &model, &error));
        gesture_spotter *spotter;
        assert_ok(gesture_spotter_create(model, &CHANNELS, NULL, &spotter, &error));
        for (size_t gesture = 0; gesture < 2; gesture++)
            expect_one(spotter, model, gesture, 1.1 * vocabularies[i][gesture]);
        gesture_spotter_free(spotter);
        gesture_model_free(model);
        gesture_set_free(set);
    }
}

static char *trained_bytes(const gesture_set *set, size_t threads, size_t *size) {
    gesture_train_options options;
    gesture_train_options_init(&options, sizeof options);
    options.threads.count = threads;
    gesture_model *model;
    assert_ok(gesture_model_train(set, &options, &model, &error));
    assert_ok(gesture_model_save(model, scratch_path("threads.model"), &error));
    gesture_model_free(model);
    return read_file(scratch_path("threads.model"), size);
}

static void training_is_the_same_on_any_threads(void **state) {
    (void)state;
    gesture_set *set = one_example_each(&CHANNELS, (double[]){0.5, 0.5});
    size_t size, other_size;
    char *one = trained_bytes(set, 1, &size), *three = trained_bytes(set, 3, &other_size);
    assert_int_equal(size, other_size);
    assert_memory_equal(one, three, size);
    free(one);
    free(three);
    gesture_set_free(set);
}

static void training_survives_failed_allocations(void **state) {
    (void)state;
    gesture_set *set = one_example_each(&CHANNELS, (double[]){0.3, 0.3});
    gesture_train_options options;
    gesture_train_options_init(&options, sizeof options);
    options.threads.count = 1;
    gesture_model *model = NULL;
    for (long countdown = 0; !model; countdown++) {
        fail_allocation(countdown);
        airbend_status status = gesture_model_train(set, &options, &model, &error);
        fail_allocation(-1);
        assert_int_equal(status, model ? AIRBEND_OK : AIRBEND_ENOMEM);
    }
    gesture_model_free(model);
    gesture_set_free(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_each_cpu_path(similarities_match_a_plain_reference),
        cmocka_unit_test(resampling_a_ramp_gives_its_midpoints),
        cmocka_unit_test(near_misses_raise_the_bar_but_a_walk_does_not),
        cmocka_unit_test(a_gesture_that_goes_on_is_reported_once),
        cmocka_unit_test(a_window_that_began_before_the_stream_counts_for_less),
        cmocka_unit_test(one_example_each_of_any_lengths_is_enough),
        cmocka_unit_test(training_is_the_same_on_any_threads),
        cmocka_unit_test(training_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
