/* Trees, fields and point shells against brute force. */
#include "tests/modal/given_modes.h"
#include "tests/support/testing.h"

#include "common/math/random.h"

static airbend_error error;

enum { MODES = 7, POINTS = 5000 };
static const vec3 SLAB = {0.2f, 0.03f, 0.1f};

static vec3 waves(vec3 at, size_t mode) {
    float turns = 9 * (float)(mode + 1);
    return (vec3){sinf(turns * at.z), cosf(turns * at.x), sinf(turns * (at.x + at.y))};
}

static modal_model *wavy_slab(int cuts) {
    return given_model(given_box(SLAB, cuts), waves, MODES, 1000, 100, 0.01);
}

static vec3 random_point(rng *random, float reach) {
    float x = rng_range(random, -reach, reach), y = rng_range(random, -reach, reach);
    return (vec3){x, y, rng_range(random, -reach, reach)};
}

static quat random_turn(rng *random) {
    return quat_from_axis_angle(vec3_normalize(random_point(random, 1)), 2);
}

static void random_coordinates(rng *random, double *coordinates) {
    for (size_t i = 0; i < MODES; i++)
        coordinates[i] = rng_range(random, -0.01f, 0.01f);
}

static void get_corners(const modal_model *model, const vec3 *vertices, size_t triangle, vec3 *at) {
    for (size_t i = 0; i < 3; i++)
        at[i] = vertices[model->surface.corners[3 * triangle + i]];
}

/* Solves from + t (to - from) = a + u (b - a) + v (c - a). */
static bool segment_cuts(vec3 from, vec3 to, const vec3 *at) {
    vec3 b = vec3_sub(at[1], at[0]), c = vec3_sub(at[2], at[0]), back = vec3_sub(from, to);
    vec3 rest = vec3_sub(from, at[0]);
    float whole = vec3_dot(back, vec3_cross(b, c)), t = vec3_dot(rest, vec3_cross(b, c)) / whole;
    float u = vec3_dot(back, vec3_cross(rest, c)) / whole,
          v = vec3_dot(back, vec3_cross(b, rest)) / whole;
    return t >= 0 && t <= 1 && u >= 0 && v >= 0 && u + v <= 1;
}

static float distance_to_face(vec3 point, const vec3 *at) {
    vec3 normal = vec3_normalize(vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0])));
    if (segment_cuts(vec3_add(point, normal), vec3_sub(point, normal), at))
        return fabsf(vec3_dot(normal, vec3_sub(point, at[0])));
    return fminf(
        distance_to_segment(point, at[0], at[1]),
        fminf(distance_to_segment(point, at[1], at[2]), distance_to_segment(point, at[2], at[0])));
}

static void the_tree_agrees_with_every_triangle(void **state) {
    (void)state;
    enum {
        CUTS = 5,
        VERTICES = 6 * (CUTS + 1) * (CUTS + 1),
        TRIANGLES = 12 * CUTS * CUTS,
        MOST = 999
    };
    static vec3 vertices[2][VERTICES];
    static modal_crossing crossings[MOST];
    modal_model *model = wavy_slab(CUTS);
    modal_tree *trees[2];
    for (size_t i = 0; i < 2; i++)
        assert_ok(modal_tree_create(model, trees + i, &error));
    rng random = {5};
    size_t allocations = allocation_count(), all_crossings = 0;
    for (int trial = 0; trial < 6; trial++) {
        for (size_t i = 0; i < 2; i++) {
            double coordinates[MODES];
            random_coordinates(&random, coordinates);
            modal_tree_deform(trees[i], coordinates);
            modal_model_deform(model, coordinates, vertices[i]);
        }
        vec3 a[3], b[3], shift = random_point(&random, 0.05f);
        for (int query = 0; query < 40; query++) {
            vec3 point = random_point(&random, 0.12f);
            float least = INFINITY;
            for (size_t i = 0; i < TRIANGLES; i++) {
                get_corners(model, vertices[0], i, a);
                least = fminf(least, distance_to_face(point, a));
            }
            modal_surface_point found = modal_tree_nearest(trees[0], point);
            assert_near(found.distance, least, 1e-6);
            get_corners(model, vertices[0], found.triangle, a);
            assert_near(a[0].x * found.weights[0] + a[1].x * found.weights[1] +
                            a[2].x * found.weights[2],
                        found.position.x, 1e-6);
        }
        quat turn = random_turn(&random);
        for (size_t i = 0; i < VERTICES; i++)
            vertices[1][i] = vec3_add(shift, quat_rotate(turn, vertices[1][i]));
        size_t expected = 0;
        for (size_t pair = 0; pair < (size_t)TRIANGLES * TRIANGLES; pair++) {
            get_corners(model, vertices[0], pair / TRIANGLES, a);
            get_corners(model, vertices[1], pair % TRIANGLES, b);
            bool cuts = false;
            for (int i = 0; i < 3; i++)
                cuts |=
                    segment_cuts(a[i], a[(i + 1) % 3], b) || segment_cuts(b[i], b[(i + 1) % 3], a);
            expected += cuts;
        }
        assert_int_equal(modal_tree_collide(trees[0], trees[1], shift, turn, crossings, MOST),
                         expected);
        assert_int_equal(modal_tree_collide(trees[0], trees[1], shift, turn, crossings, 3),
                         MIN(expected, 3));
        all_crossings += expected;
    }
    require(all_crossings > 100 && allocation_count() == allocations);
    modal_tree_free(trees[0]);
    modal_tree_free(trees[1]);
    modal_model_free(model);
}

static void a_field_measures_solids_and_sheets(void **state) {
    (void)state;
    modal_mesh ball = given_ball(0.05f, 16);
    modal_field *field;
    assert_ok(modal_field_create(&ball, 48, &field, &error));
    rng random = {3};
    modal_solid solid = {field, {1, 2, 3}, random_turn(&random)};
    for (int i = 0; i < 3000; i++) {
        vec3 offset = random_point(&random, 0.055f);
        float expected = vec3_length(offset) - 0.05f;
        assert_near(modal_solid_distance(&solid, vec3_add(solid.position, offset)), expected,
                    2e-4 + 0.15 * fabsf(expected));
    }
    assert_near(modal_solid_distance(&solid, (vec3){1, 2, 5}), 1.95, 0.05);
    modal_field_free(field);

    /* One face of the six is an open cap, with air on both sides. */
    ball.triangle_count /= 6;
    assert_ok(modal_field_create(&ball, 48, &field, &error));
    solid = (modal_solid){field};
    require(modal_solid_distance(&solid, (vec3){-0.05f, 0, 0}) < 0);
    assert_near(modal_solid_distance(&solid, (vec3){-0.04f, 0, 0}), 0.009, 0.001);
    modal_field_free(field);
    assert_fails(modal_field_create(&ball, 4, &field, &error), AIRBEND_EINVAL, "resolution");
    ball.triangle_count = 0;
    assert_fails(modal_field_create(&ball, 0, &field, &error), AIRBEND_EINVAL, "no triangles");
    release_given(ball);
}

static modal_contact *contact_of(const modal_model *model, uint64_t budget) {
    modal_contact_options options;
    modal_contact_options_init(&options, sizeof options);
    options.point_count = POINTS;
    options.budget = budget;
    modal_contact *contact;
    assert_ok(modal_contact_create(model, &options, &contact, &error));
    return contact;
}

static void the_shell_agrees_with_every_point(void **state) {
    (void)state;
    static vec3 points[POINTS];
    modal_model *model = wavy_slab(12);
    modal_contact *contact = contact_of(model, 100000);
    modal_mesh brick = given_box((vec3){0.08f, 0.03f, 0.002f}, 1);
    modal_field *field;
    assert_ok(modal_field_create(&brick, 32, &field, &error));
    modal_tree *tree;
    assert_ok(modal_tree_create(model, &tree, &error));
    rng random = {8};
    size_t allocations = allocation_count(), all = 0;
    for (int trial = 0; trial < 60; trial++) {
        double coordinates[MODES];
        random_coordinates(&random, coordinates);
        modal_solid solids[4] = {{field, .radius = 0.004f * (float)(trial % 4)},
                                 {.radius = 0.02f},
                                 {.span = {0.1f, 0, 0}, .radius = 0.01f},
                                 {.span = {NAN, 0, 0}, .radius = 1}};
        for (size_t i = 0; i < 4; i++) {
            solids[i].position = random_point(&random, 0.05f);
            solids[i].orientation = random_turn(&random);
        }
        size_t count = modal_contact_get_points(contact, coordinates, points), inside = 0;
        float deepest = 0;
        for (size_t i = 0; i < 4 * count; i++) {
            float depth = -modal_solid_distance(solids + i % 4, points[i / 4]);
            inside += depth > 0;
            deepest = MAX(deepest, depth);
        }
        modal_contact_reset(contact);
        const modal_touch *touch = modal_contact_push(contact, coordinates, solids, 4);
        assert_int_equal(touch->contact_count, inside);
        require(touch->depth == deepest && !touch->degraded && count > 0.99 * POINTS);
        modal_tree_deform(tree, coordinates);
        require(modal_tree_nearest(tree, points[trial]).distance < 1e-6f);
        all += inside;
    }
    require(all > 3000 && allocation_count() == allocations);
    modal_tree_free(tree);
    modal_field_free(field);
    release_given(brick);
    modal_contact_free(contact);
    modal_model_free(model);
}

static void the_force_outlasts_the_budget(void **state) {
    (void)state;
    modal_model *model = wavy_slab(12);
    /* A wide ball, 2 mm into the top. */
    const modal_solid ball = {.position = {0.01f, 0.015f + 2 - 0.002f, 0}, .radius = 2};
    double exact[MODES] = {0};
    for (size_t budget = 16384; budget >= 256; budget /= 4) {
        modal_contact *contact = contact_of(model, budget);
        const modal_touch *touch = modal_contact_push(contact, NULL, &ball, 1);
        require(touch->node_count <= budget && touch->degraded == (budget < 16384));
        print_message("%u nodes: %.2f N\n", touch->node_count, -touch->force.y);
        assert_near(touch->force.y, -5000 * 0.002, 0.6);
        assert_near(touch->torque.z / touch->force.y, 0.01, 0.006);
        if (!touch->degraded)
            memcpy(exact, touch->forces, sizeof exact);
        /* The first mode is cos(9 x), and the pressure a paraboloid that the sides cut short. */
        assert_near(exact[0], -10 * 0.93, 0.4);
        assert_near(touch->forces[0], exact[0], 0.7);
        modal_contact_free(contact);
    }
    modal_contact *contact;
    modal_contact_options options = {sizeof options};
    assert_fails(modal_contact_create(model, &options, &contact, &error), AIRBEND_EINVAL, "tick");
    modal_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_agrees_with_every_triangle),
        cmocka_unit_test(a_field_measures_solids_and_sheets),
        cmocka_unit_test(the_shell_agrees_with_every_point),
        cmocka_unit_test(the_force_outlasts_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
