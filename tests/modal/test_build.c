/* What a model holds besides its frequencies, which tests/cli/test_modal_build.py checks. */
#include "tests/support/testing.h"

#include "common/math/random.h"
#include "libmodal/cells/cells.h"
#include "tests/modal/boxes.h"

static airbend_error error;

static quat any_turn(rng *random) {
    return quat_normalize(
        (quat){rng_normal(random), rng_normal(random), rng_normal(random), rng_normal(random)});
}

/* Returns the volume of the largest body. */
static double cut_up(const box_mesh *boxes, size_t *loose_count) {
    solid shape;
    cell_grid grid;
    cell_set cells;
    pool *threads;
    assert_ok(pool_create(&(airbend_threads){1}, &threads, &error));
    point3 points[COUNT_OF(boxes->vertices)];
    for (size_t i = 0; i < 8 * boxes->count; i++)
        points[i] = point3_of(boxes->vertices[i]);
    require(solid_init(&shape, points, 8 * boxes->count, boxes->triangles, 12 * boxes->count));
    require(grid_init(&grid, &shape, NULL, 0, 30) && cells_cut(&cells, &grid, &shape, threads));
    double volume = 0;
    for (size_t i = 0; i < cells.moving_count; i++)
        volume += piece_volume(cells.moving[i]);
    *loose_count = cells.loose_count;
    cells_release(&cells);
    grid_release(&grid);
    solid_release(&shape);
    pool_free(threads);
    return volume;
}

static void cells_join_what_touches_and_nothing_else(void **state) {
    (void)state;
    rng random = {3};
    const float gaps[] = {-0.05f, 0, 0.002f};
    for (int trial = 0; trial < 18; trial++) {
        quat turn = trial < 3 ? QUAT_IDENTITY : any_turn(&random);
        float gap = gaps[trial % 3];
        box_mesh boxes = {0};
        boxes_add(&boxes, (vec3){0, 0, 0}, (vec3){1, 0.1f, 0.5f}, turn);
        boxes_add(&boxes, (vec3){0.2f, 0.1f + gap, 0.1f}, (vec3){0.6f, 0.2f, 0.4f}, turn);
        size_t loose_count;
        assert_near(cut_up(&boxes, &loose_count), gap > 0 ? 0.05 : 0.062, 2e-5);
        assert_int_equal(loose_count, gap > 0);
    }
}

static modal_model *build_beam(quat turn, const modal_build_options *options) {
    box_mesh boxes = {0};
    boxes_add(&boxes, (vec3){0, 0, 0}, (vec3){1, 0.02f, 0.04f}, turn);
    modal_mesh mesh = boxes_mesh(&boxes);
    modal_model *model;
    assert_ok(modal_model_build(&mesh, options, &model, &error));
    return model;
}

/* A free bar's first mode is 2 / sqrt(mass) at its ends, and -0.608 times that in the middle. */
static void a_turned_bar_has_its_mass_and_shape(void **state) {
    (void)state;
    quat turn = any_turn(&(rng){5});
    modal_build_options options = cantilever_options(1, 0);
    options.clamp_count = 0;
    modal_model *model = build_beam(turn, &options);
    modal_model_info info;
    modal_model_get_info(model, &info, sizeof info);
    assert_near(info.mass, 6.28, 1e-3);
    vec3 centre = {(float)info.centre[0], (float)info.centre[1], (float)info.centre[2]};
    assert_near(vec3_distance(centre, quat_rotate(turn, (vec3){0.5f, 0.01f, 0.02f})), 0, 1e-5);
    point3 along = point3_of(quat_rotate(turn, (vec3){1, 0, 0}));
    for (int i = 0; i < 3; i++) {
        point3 row = {{info.inertia[3 * i], info.inertia[3 * i + 1], info.inertia[3 * i + 2]}};
        assert_near(point3_dot(row, along), 6.28 * (0.02 * 0.02 + 0.04 * 0.04) / 12 * along.at[i],
                    1e-6);
    }
    assert_near(info.inertia[0] + info.inertia[4] + info.inertia[8], 6.28 * 1.002 / 6, 1e-3);
    vec3 *shape = calloc(info.surface.vertex_count, sizeof *shape),
         across = quat_rotate(turn, (vec3){0, 1, 0});
    require(shape && info.source_vertex_count == 8 && !info.clamped);
    modal_model_get_mode(model, 0, shape);
    float end = vec3_dot(shape[0], across);
    assert_near(fabsf(end) * sqrt(info.mass), 2, 0.01);
    assert_near(vec3_dot(shape[modal_model_nearest_vertex(model, centre)], across) / end, -0.608,
                0.005);
    for (size_t i = 0; i < info.surface.vertex_count; i++)
        require(vec3_dot(info.normals[i], vec3_sub(info.surface.vertices[i], centre)) > 0);
    free(shape);
    modal_model_free(model);
}

static void the_bytes_do_not_depend_on_the_threads(void **state) {
    (void)state;
    void *bytes[3];
    size_t sizes[3];
    modal_build_options options = cantilever_options(2, 4);
    options.accuracy = 0.5;
    for (size_t i = 0; i < 3; i++) {
        modal_model *model;
        options.threads.count = 1 + 2 * i;
        if (i < 2)
            model = build_beam(turn_about_y(-0.3f), &options);
        else
            assert_ok(modal_model_load_memory(bytes[0], sizes[0], &model, &error));
        assert_ok(modal_model_save_memory(model, &bytes[i], &sizes[i], &error));
        require(sizes[i] == sizes[0] && memcmp(bytes[i], bytes[0], sizes[0]) == 0);
        modal_model_free(model);
    }
    for (size_t i = 0; i < 3; i++)
        free(bytes[i]);
}

typedef struct bar_watch {
    uint64_t done, stop_at;
} bar_watch;

static int watch(void *user, uint64_t done, uint64_t total) {
    bar_watch *self = user;
    require(done >= self->done && done <= total);
    self->done = done;
    return done * 100 >= self->stop_at * total;
}

static void progress_rises_and_can_cancel(void **state) {
    (void)state;
    box_mesh boxes = {0};
    boxes_add(&boxes, (vec3){0, 0, 0}, (vec3){1, 0.02f, 0.02f}, QUAT_IDENTITY);
    modal_mesh mesh = boxes_mesh(&boxes);
    modal_build_options options = cantilever_options(1, 2);
    options.progress = watch;
    const uint64_t stops[] = {0, 3, 6, 75};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        modal_model *model;
        options.user = &(bar_watch){0, stops[i]};
        assert_fails(modal_model_build(&mesh, &options, &model, &error), AIRBEND_ECANCELED,
                     "cancel");
        require(!model);
    }
}

static void wrong_arrays_are_refused(void **state) {
    (void)state;
    box_mesh boxes = {0};
    modal_model *model;
    modal_mesh mesh = boxes_mesh(&boxes);
    assert_fails(modal_model_build(&mesh, NULL, &model, &error), AIRBEND_EINVAL, "empty");
    boxes_add(&boxes, (vec3){0, 0, 0}, (vec3){1, 1, 1}, QUAT_IDENTITY);
    mesh = boxes_mesh(&boxes);
    boxes.triangles[4] = 8;
    assert_fails(modal_model_build(&mesh, NULL, &model, &error), AIRBEND_EINVAL, "names vertex 8");
    boxes.vertices[2].y = NAN;
    assert_fails(modal_model_build(&mesh, NULL, &model, &error), AIRBEND_EINVAL, "vertex 2");
    mesh.triangle_count = 4000001;
    assert_fails(modal_model_build(&mesh, NULL, &model, &error), AIRBEND_ELIMIT, "4000000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_join_what_touches_and_nothing_else),
        cmocka_unit_test(a_turned_bar_has_its_mass_and_shape),
        cmocka_unit_test(the_bytes_do_not_depend_on_the_threads),
        cmocka_unit_test(progress_rises_and_can_cancel),
        cmocka_unit_test(wrong_arrays_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
