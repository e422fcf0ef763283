/* Channels, pressure and forms, as a host reads and changes them. */
#include "tests/smoke/solver_support.h"

#include "libsmoke/field/fields.h"

static airbend_error error;

static double amount_of(const smoke_solver *solver, smoke_field_id id, double *mean_height) {
    smoke_field field = field_of(solver, id);
    double sum = 0, moment = 0;
    require(field.values);
    FOR_EACH_SAMPLE(field, x, y, z) {
        sum += sample_at(&field, x, y, z);
        moment += sample_at(&field, x, y, z) * position_at(&field, x, y, z).y;
    }
    *mean_height = moment / sum;
    return sum * pow(field.spacing, 3);
}

static smoke_solver *saved_and_loaded(smoke_solver *solver) {
    void *data;
    size_t size;
    assert_ok(smoke_solver_save_memory(solver, &data, &size, &error));
    smoke_solver_free(solver);
    assert_ok(
        smoke_solver_load_memory(data, size, &(airbend_threads){.count = 1}, &solver, &error));
    free(data);
    return solver;
}

/* It covers any row that is added to the table. */
static void every_channel_is_emitted_carried_and_stored(void **state) {
    (void)state;
    for (int trial = 0; trial < 2 * CHANNEL_COUNT; trial++) {
        const channel *of = &channel_table[trial / 2];
        smoke_solver_options options = inert_box(12, 24, 12);
        options.advection = trial % 2;
        setting_set(&options, of->decay, 0);
        smoke_solver *solver = make_solver(&options);
        require(!field_of(solver, of->id).values == (of->id != SMOKE_FIELD_DENSITY));
        smoke_source source = source_in(ball_at((vec3){0.5f, 0.4f, 0.5f}, 0.2f), 0);
        setting_set(&source, of->rate, 3);
        source.unlit = 1;
        source.has_color = channel_is_color(trial / 2);
        source.color = vec3_all(1);
        source.rate += 3 * (float)source.has_color;
        source.acceleration.y = 10;
        add_source(solver, source);
        add_obstacle(solver, ball_at((vec3){0.5f, 1.5f, 0.5f}, 0.15f));
        take_steps(solver, 6, FRAME);
        solver = saved_and_loaded(solver);
        take_steps(solver, 6, FRAME);
        double height, emitted = 3 * 12 * FRAME * 4 / 3 * PI * pow(0.2, 3);
        assert_near(amount_of(solver, of->id, &height) / emitted, 1, 1e-5);
        require(height > 0.5);
        smoke_solver_free(solver);
    }
}

static float one(vec3 point) {
    (void)point;
    return 1;
}

/* Air that is pushed up at 2 m/s^2 and can't move has 2 m^2/s^2 more pressure a metre higher. */
static void pressure_holds_still_air_against_buoyancy(void **state) {
    (void)state;
    const vec3 low = {0.1f, 0.5f, 0.1f}, high = {0.1f, 1.5f, 0.1f};
    for (int method = 0; method < 3; method++) {
        smoke_solver_options options = inert_box(8, 16, 8);
        options.heat_buoyancy = 2;
        options.projection = method == 1 ? SMOKE_PROJECTION_COARSE : SMOKE_PROJECTION_EXACT;
        smoke_solver *solver = make_solver(&options);
        if (method == 2)
            add_obstacle(solver, ball_at((vec3){0.6f, 1, 0.6f}, 0.2f));
        require(!field_of(solver, SMOKE_FIELD_PRESSURE).values);
        assert_ok(smoke_solver_keep_pressure(solver, &error));
        for (int step = 0; step < 2; step++) {
            paint(solver, SMOKE_FIELD_TEMPERATURE, one);
            take_steps(solver, 1, FRAME);
        }
        solver = saved_and_loaded(solver);
        float rise = smoke_solver_sample(solver, SMOKE_FIELD_PRESSURE, high) -
                     smoke_solver_sample(solver, SMOKE_FIELD_PRESSURE, low);
        assert_near(rise, 2, method == 2 ? 0.1 : 1e-3); /* heat is pushed out of the obstacle */
        assert_fails(smoke_solver_set_field(solver, SMOKE_FIELD_PRESSURE, &rise, 1, &error),
                     AIRBEND_EINVAL, "read-only");
        smoke_solver_free(solver);
    }
}

static float distance_to_ball(void *radius, airbend_vec3 point) {
    return vec3_length(point) - *(float *)radius;
}

static smoke_id add_ball_form(smoke_solver *solver, float radius) {
    smoke_id id;
    assert_ok(smoke_solver_add_distance_field(solver, distance_to_ball, &radius, vec3_all(-radius),
                                              vec3_all(radius), &id, &error));
    return id;
}

static void forms_are_replaced_and_removed(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(20, 20, 20);
    smoke_solver *solver = make_solver(&options);
    paint(solver, SMOKE_FIELD_DENSITY, one);
    smoke_id large = add_ball_form(solver, 0.3f), id = add_ball_form(solver, 0.15f);
    smoke_id obstacle =
        add_obstacle(solver, (smoke_shape){SMOKE_SHAPE_FORM, vec3_all(0.5f), .form = id});
    take_steps(solver, 1, FRAME);
    assert_fails(smoke_solver_remove_form(solver, id, &error), AIRBEND_EINVAL, "still has");
    assert_fails(smoke_solver_replace_form(solver, large, id, &error), AIRBEND_EINVAL, "still has");
    assert_fails(smoke_solver_replace_form(solver, large, large, &error), AIRBEND_EINVAL, "itself");

    assert_ok(smoke_solver_replace_form(solver, id, large, &error));
    assert_fails(smoke_solver_remove_form(solver, large, &error), AIRBEND_EINVAL, "no form");
    solver = saved_and_loaded(solver);
    take_steps(solver, 1, FRAME);
    double height;
    assert_near(amount_of(solver, SMOKE_FIELD_SOLID, &height) / (4 * PI / 3 * pow(0.3, 3)), 1,
                0.05);
    assert_near(stats_of(solver).mass, 1, 1e-5);
    require(smoke_solver_sample(solver, SMOKE_FIELD_DENSITY, (vec3){0.72f, 0.5f, 0.5f}) == 0);

    require(smoke_solver_remove(solver, obstacle));
    assert_ok(smoke_solver_remove_form(solver, id, &error));
    assert_fails(smoke_solver_replace_form(solver, id, large, &error), AIRBEND_EINVAL, "no form");
    smoke_solver_free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_channel_is_emitted_carried_and_stored),
        cmocka_unit_test(pressure_holds_still_air_against_buoyancy),
        cmocka_unit_test(forms_are_replaced_and_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
