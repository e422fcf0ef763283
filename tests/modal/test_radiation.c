/* Boundary elements against spheres and discs, whose sound is known. */
#include "tests/modal/given_modes.h"
#include "tests/support/testing.h"

#include <stdio.h>

static airbend_error error;

#define RADIUS 0.05f
#define HERTZ_PER_KA (343 / (2 * PI * RADIUS))

static double decibels(double ratio) {
    return 20 * log10(ratio);
}

/* Even modes swell, and odd ones move along X. */
static vec3 swell_or_shake(vec3 at, size_t mode) {
    return mode % 2 ? (vec3){1, 0, 0} : vec3_normalize(at);
}

/* At 1 m/s. */
static double shaken_sphere(double ka, double distance) {
    double kr = ka * distance / RADIUS;
    return 1.204 * 343 * pow(RADIUS / distance, 2) * ka * sqrt(1 + kr * kr) / sqrt(4 + pow(ka, 4));
}

static void spheres_are_within_a_fifth_of_a_decibel(void **state) {
    (void)state;
    /* The air inside would resonate with the swelling at pi, and with the shaking at 4.4934. */
    const double ka[] = {0.5, 0.5, 1, 1, PI, PI, 4.4934, 4.4934};
    const double pascals[] = {9.234,  2.574,  14.601, 9.246,
                              19.676, 20.240, 20.155, shaken_sphere(ka[7], 1)};
    modal_model *model = given_model(given_ball(RADIUS, 24), swell_or_shake, COUNT_OF(ka), 1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(ka); i++)
        model->frequencies[i] = ka[i] * HERTZ_PER_KA;
    assert_ok(modal_model_add_sound(model, NULL, &error));
    double ahead[COUNT_OF(ka)], aside[COUNT_OF(ka)], near[COUNT_OF(ka)];
    modal_model_get_pressures(model, (vec3){1, 0, 0}, ahead);
    modal_model_get_pressures(model, (vec3){0, 0.6f, 0.8f}, aside);
    modal_model_get_pressures(model, (vec3){0.07f, 0, 0}, near);
    for (size_t i = 0; i < COUNT_OF(ka); i++) {
        double omega = 2 * PI * model->frequencies[i];
        double off = decibels(ahead[i] / omega / pascals[i]);
        print_message("%s at ka = %.2f: %+.3f dB\n", i % 2 ? "shaking" : "swelling", ka[i], off);
        assert_near(off, 0, 0.2);
        assert_near(aside[i] / ahead[i], i % 2 ? 0 : 1, 0.02);
        if (i % 2)
            assert_near(decibels(near[i] / omega / shaken_sphere(ka[i], 0.07)), 0, 0.2);
    }
    modal_model_free(model);
}

static double shake_along_x(modal_mesh mesh, double hertz, float distance) {
    vec3 *along = alloc_array(mesh.vertex_count, sizeof *along);
    require(along);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        along[i].x = (float)(1 / (2 * PI * hertz));
    double pressure;
    assert_ok(
        modal_mesh_radiate(&mesh, along, hertz, &(vec3){distance, 0, 0}, 1, &pressure, &error));
    free(along);
    return pressure;
}

static void winding_and_buried_parts_do_not_matter(void **state) {
    (void)state;
    modal_mesh ball = given_ball(RADIUS, 16);
    size_t vertex_count = ball.vertex_count, corner_count = 3 * ball.triangle_count;
    vec3 *vertices = alloc_array(2 * vertex_count, sizeof *vertices);
    uint32_t *corners = alloc_array(2 * corner_count, sizeof *corners);
    require(vertices && corners && vertex_count && corner_count);
    for (size_t i = 0; i < 2 * vertex_count; i++)
        vertices[i] = vec3_scale(ball.vertices[i % vertex_count], i < vertex_count ? 1 : 0.5f);
    for (size_t i = 0; i < 2 * corner_count; i++)
        corners[i] = ball.triangles[(i % 6 < 2 ? i ^ 1 : i) % corner_count] +
                     (uint32_t)(i < corner_count ? 0 : vertex_count);
    modal_mesh dirty = {vertices, 2 * vertex_count, corners, 2 * ball.triangle_count};
    assert_near(decibels(shake_along_x(dirty, HERTZ_PER_KA, 1) / 9.246), 0, 0.2);
    release_given(dirty);
    release_given(ball);
}

/* A slow disc is a dipole, whose strength is the 8/3 a^3 of air that it carries. */
static void an_open_sheet_sounds_like_a_disc(void **state) {
    (void)state;
    enum { SIDES = 64 };
    vec3 vertices[SIDES + 1] = {{0}};
    uint32_t corners[3 * SIDES] = {0};
    for (uint32_t i = 0; i < SIDES; i++) {
        float angle = 2 * PI_F * (float)i / SIDES;
        vertices[i + 1] = (vec3){0, RADIUS * cosf(angle), RADIUS * sinf(angle)};
        corners[3 * i + 1] = i + 1;
        corners[3 * i + 2] = (i + 1) % SIDES + 1;
    }
    double ka = 0.2, k = ka / RADIUS, distance = 10;
    double expected = 1.204 * 343 * k * k * 8 / 3 * pow(RADIUS, 3) / (4 * PI * distance);
    modal_mesh disc = {vertices, SIDES + 1, corners, SIDES};
    double off = decibels(shake_along_x(disc, ka * HERTZ_PER_KA, (float)distance) / expected);
    print_message("a disc with no thickness: %+.2f dB\n", off);
    assert_near(off, 0, 1.5);
}

static void keep_warning(void *user, const char *message) {
    snprintf(user, 256, "%s", message);
}

static void high_modes_are_estimated_and_said_to_be(void **state) {
    (void)state;
    char warning[256] = "";
    modal_model *model = given_model(given_ball(1, 12), swell_or_shake, 2, 8000, 0, 0);
    modal_radiation_options options = {sizeof options, .warn = keep_warning, .user = warning};
    assert_ok(modal_model_add_sound(model, &options, &error));
    require(strstr(warning, "2 audible modes, from 8000 Hz up"));
    double pressures[2];
    modal_model_get_pressures(model, (vec3){30, 0, 0}, pressures);
    assert_near(decibels(pressures[0] / (2 * PI * 8000 * 1.204 * 343 / 30)), 0, 0.2);
    assert_near(decibels(pressures[1] / (2 * PI * 8000 * 1.204 * 343 / 30)), 0, 3.5);
    modal_model_free(model);
}

/* A slow wire is a dipole too. A square one carries 1.19 times the air that it displaces. */
static void a_wire_is_not_as_loud_as_its_thickened_skin(void **state) {
    (void)state;
    char warning[256] = "";
    modal_model *model =
        given_model(given_box((vec3){1e-4f, 1e-4f, 1}, 1), swell_or_shake, 2, 20, 0, 0);
    modal_radiation_options options = {sizeof options, .warn = keep_warning, .user = warning};
    assert_ok(modal_model_add_sound(model, &options, &error));
    double pressures[2], omega = 2 * PI * 20, k = omega / 343;
    modal_model_get_pressures(model, (vec3){50, 0, 0}, pressures);
    double off = decibels(pressures[1] / (1.204 * omega * omega * k * 2.19e-8 / (4 * PI * 50)));
    print_message("a wire: %+.2f dB\n", off);
    assert_near(off, 0, 5);
    require(strstr(warning, "thinner than the panels"));
    modal_model_free(model);
}

static int stop_at_once(void *user, uint64_t done, uint64_t total) {
    (void)user;
    return done < total;
}

static bool has_sound(const modal_model *model) {
    modal_model_info info;
    modal_model_get_info(model, &info, sizeof info);
    return info.has_sound;
}

static void the_file_keeps_the_same_bytes_at_any_thread_count(void **state) {
    (void)state;
    modal_model *model = given_model(given_box((vec3){0.1f, 0.02f, 0.03f}, 2), swell_or_shake, 2,
                                     900, 700, 0),
                *copy;
    modal_radiation_options options = {sizeof options, .progress = stop_at_once};
    assert_fails(modal_model_add_sound(model, &options, &error), AIRBEND_ECANCELED, "canceled");
    require(!has_sound(model));
    void *data[2];
    size_t sizes[2];
    for (size_t i = 0; i < 2; i++) {
        options = (modal_radiation_options){sizeof options, {.count = 1 + 2 * i}};
        assert_ok(modal_model_add_sound(model, &options, &error));
        assert_ok(modal_model_save_memory(model, data + i, sizes + i, &error));
    }
    require(sizes[0] == sizes[1] && memcmp(data[0], data[1], sizes[0]) == 0);
    assert_ok(modal_model_load_memory(data[0], sizes[0], &copy, &error));
    double before[2], after[2];
    modal_model_get_pressures(model, (vec3){1, 2, 3}, before);
    modal_model_get_pressures(copy, (vec3){1, 2, 3}, after);
    require(has_sound(copy) && before[0] == after[0] && before[1] == after[1]);
    free(data[0]);
    free(data[1]);
    modal_model_free(model);
    modal_model_free(copy);
}

static void nonsense_is_refused(void **state) {
    (void)state;
    vec3 points[3] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    uint32_t corners[3] = {0, 1, 2};
    modal_mesh mesh = {points, 3, corners, 1};
    double pressure;
    assert_fails(modal_mesh_radiate(&mesh, points, 100, points, 1, &pressure, &error),
                 AIRBEND_EINVAL, "no area");
    assert_fails(modal_mesh_radiate(&mesh, points, 0, points, 1, &pressure, &error), AIRBEND_EINVAL,
                 "frequency");
    corners[2] = 3;
    assert_fails(modal_mesh_radiate(&mesh, points, 100, points, 1, &pressure, &error),
                 AIRBEND_EINVAL, "vertex 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_are_within_a_fifth_of_a_decibel),
        on_each_cpu_path(winding_and_buried_parts_do_not_matter),
        cmocka_unit_test(an_open_sheet_sounds_like_a_disc),
        cmocka_unit_test(a_wire_is_not_as_loud_as_its_thickened_skin),
        cmocka_unit_test(high_modes_are_estimated_and_said_to_be),
        cmocka_unit_test(the_file_keeps_the_same_bytes_at_any_thread_count),
        cmocka_unit_test(nonsense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
