/* The synthesiser against damped oscillators. */
#include "tests/modal/given_modes.h"
#include "tests/support/testing.h"

static airbend_error error;

enum { RATE = 48000, TICK = RATE / 1000, LENGTH = 100 * TICK };
static const vec3 TOP = {0, 0.05f, 0}, DOWN = {0, -0.01f, 0}, EAR = {0, 1, 0};
static float samples[LENGTH], others[LENGTH];

static vec3 rise(vec3 at, size_t mode) {
    (void)at;
    return (vec3){0, 1 + (float)(mode % 3), 0};
}

static modal_model *ringing_ball(size_t count, double lowest, double step, double damping) {
    return given_model(given_ball(0.05f, 4), rise, count, lowest, step, damping);
}

static modal_sound *sound_of(const modal_model *model) {
    modal_sound *sound;
    assert_ok(modal_sound_create(model, RATE, EAR, &sound, &error));
    return sound;
}

static float peak_of(const float *values, size_t count) {
    float peak = 0;
    for (size_t i = 0; i < count; i++) {
        require(isfinite(values[i]));
        peak = MAX(peak, fabsf(values[i]));
    }
    return peak;
}

/* The largest second difference, over the largest that a pure tone as loud would have. */
static double roughness(const float *values, size_t count, double hertz) {
    double most = 0;
    for (size_t i = 2; i < count; i++)
        most = fmax(most, fabsf(values[i] - 2 * values[i - 1] + values[i - 2]));
    return most / (peak_of(values, count) * pow(2 * PI * hertz / RATE, 2));
}

static void a_strike_rings_as_its_modes_do(void **state) {
    (void)state;
    enum { MODES = 70 };
    modal_model *model = ringing_ball(MODES, 300, 271, 0.002);
    modal_sound *sound = sound_of(model);
    double pressures[MODES];
    modal_model_get_pressures(model, EAR, pressures);
    size_t allocations = allocation_count();
    modal_sound_strike(sound, TOP, DOWN, 0);
    modal_sound_render(sound, NULL, samples, 7);
    modal_sound_render(sound, NULL, samples + 7, LENGTH - 7);
    require(allocation_count() == allocations);
    float peak = peak_of(samples, LENGTH);
    for (size_t i = 1; i < LENGTH; i += 37) {
        double expected = 0, time = (double)i / RATE;
        for (size_t mode = 0; mode < MODES; mode++) {
            double omega = 2 * PI * model->frequencies[mode], damped = omega * sqrt(1 - 4e-6);
            expected += pressures[mode] * 0.01 * rise(TOP, mode).y / damped *
                        exp(-0.002 * omega * time) * sin(damped * time + 0.004);
        }
        assert_near(samples[i], expected, 1e-4 * peak);
    }
    modal_sound_free(sound);
    modal_model_free(model);
}

static void a_short_push_is_a_strike_and_a_steady_one_is_silent(void **state) {
    (void)state;
    modal_model *model = ringing_ball(1, 200, 0, 0.05);
    modal_sound *pushed = sound_of(model), *struck = sound_of(model);
    /* A triangle of force, whose middle is the strike. */
    modal_sound_render(pushed, &(double){-0.01 * RATE / 4}, samples, 4);
    modal_sound_render(pushed, NULL, samples, 4);
    modal_sound_render(pushed, NULL, samples + 4, LENGTH - 4);
    modal_sound_strike(struck, TOP, DOWN, 0);
    modal_sound_render(struck, NULL, others, LENGTH);
    float peak = peak_of(others, LENGTH);
    for (size_t i = 4; i < LENGTH; i++)
        assert_near(samples[i], others[i], 0.003 * peak);
    for (int tick = 0; tick < 2000; tick++)
        modal_sound_render(pushed, &(double){5}, samples, TICK);
    require(peak_of(samples, TICK) == 0);
    modal_sound_free(pushed);
    modal_sound_free(struck);
    modal_model_free(model);
}

static void nothing_clicks(void **state) {
    (void)state;
    modal_model *model = ringing_ball(1, 300, 0, 0.001);
    assert_ok(modal_model_add_sound(model, NULL, &error));
    modal_sound *sound = sound_of(model);
    memset(samples, 0, sizeof samples);
    size_t allocations = allocation_count();
    modal_sound_set_listener(sound, (vec3){0, 0.2f, 0});
    modal_sound_strike(sound, TOP, DOWN, 0.002);
    for (size_t tick = 1; tick < LENGTH / TICK; tick++) {
        /* To the other side, where the sign is the opposite, and away again part of the way. */
        if (tick == 30 || tick == 37)
            modal_sound_set_listener(sound, (vec3){0, tick == 30 ? -0.2f : -1, 0});
        modal_sound_render(sound, &(double){0.1 * sin((double)tick)}, samples + tick * TICK, TICK);
    }
    require(allocation_count() == allocations);
    require(roughness(samples, LENGTH, 300) < 3);
    require(peak_of(samples + LENGTH - 10 * TICK, 10 * TICK) < 0.2f * peak_of(samples, LENGTH));
    modal_sound_free(sound);
    modal_model_free(model);
}

static void modes_that_cannot_be_sampled_and_bad_numbers_are_silent(void **state) {
    (void)state;
    modal_model *model = ringing_ball(2, 1000, 24000, 0);
    model->damping[0] = 3;
    modal_sound *sound = sound_of(model);
    modal_sound_strike(sound, TOP, DOWN, 0);
    modal_sound_render(sound, (double[]){1, 1}, samples, LENGTH);
    require(peak_of(samples, LENGTH) == 0);
    modal_sound_free(sound);

    model->damping[0] = 0;
    sound = sound_of(model);
    modal_sound_strike(sound, TOP, (vec3){0, NAN, 0}, NAN);
    modal_sound_strike(sound, (vec3){NAN, 0, 0}, DOWN, -1);
    modal_sound_set_listener(sound, (vec3){INFINITY, 0, 0});
    modal_sound_render(sound, (double[]){NAN, INFINITY}, samples, LENGTH);
    require(peak_of(samples, LENGTH) == 0);
    modal_sound_free(sound);
    assert_fails(modal_sound_create(model, 48, EAR, &sound, &error), AIRBEND_EINVAL, "sample rate");
    modal_model_free(model);
}

static void a_softer_strike_is_duller(void **state) {
    (void)state;
    float peaks[2][2];
    for (int high = 0; high < 2; high++) {
        modal_model *model = ringing_ball(1, high ? 5000 : 50, 0, 1e-4);
        for (int soft = 0; soft < 2; soft++) {
            modal_sound *sound = sound_of(model);
            modal_sound_strike(sound, TOP, DOWN, soft ? 1e-3 : 1e-5);
            modal_sound_render(sound, NULL, samples, LENGTH);
            peaks[high][soft] = peak_of(samples, LENGTH);
            modal_sound_free(sound);
        }
        modal_model_free(model);
    }
    assert_near(peaks[0][1] / peaks[0][0], 1, 0.01);
    assert_near(peaks[1][1] / peaks[1][0], 0.01, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_each_cpu_path(a_strike_rings_as_its_modes_do),
        cmocka_unit_test(a_short_push_is_a_strike_and_a_steady_one_is_silent),
        cmocka_unit_test(nothing_clicks),
        cmocka_unit_test(modes_that_cannot_be_sampled_and_bad_numbers_are_silent),
        cmocka_unit_test(a_softer_strike_is_duller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
