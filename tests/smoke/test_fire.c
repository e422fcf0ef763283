/* Fire and colour in scenes, gestures, detail and checkpoints; and the bounds that wisps keep. */
#include "tests/smoke/scenes.h"

#include "common/memory.h"
#include "libsmoke/field/domain.h"

#include <stdio.h>
#include <string.h>

#define ROOM "[domain]\ngrid = 14x24x12\n"
#define FINE "[detail]\nupsample = 4\n"

static airbend_error error;

static smoke_field field_in(smoke_simulation *simulation, smoke_field_id id) {
    smoke_field field;
    assert_ok(smoke_solver_get_field(smoke_simulation_solver(simulation), id, &field, sizeof field,
                                     &error));
    return field;
}

typedef struct extent {
    double sum, peak;
    vec3 centre;
} extent;

static void add_sample(extent *self, vec3 at, float value) {
    self->sum += value;
    self->peak = fmax(self->peak, value);
    if (value > 0)
        self->centre = vec3_lerp(self->centre, at, (float)(value / self->sum));
}

static extent extent_of(smoke_simulation *simulation, smoke_field_id id) {
    smoke_field field = field_in(simulation, id);
    extent found = {0};
    for (size_t z = 0; field.values && z < (size_t)field.size[2]; z++)
        for (size_t y = 0; y < (size_t)field.size[1]; y++)
            for (size_t x = 0; x < (size_t)field.size[0]; x++)
                add_sample(&found,
                           vec3_add(field.origin, vec3_scale((vec3){(float)x, (float)y, (float)z},
                                                             field.spacing)),
                           field.values[x + y * field.row_stride + z * field.slice_stride]);
    return found;
}

/* A field of the detail. Free both arrays. */
typedef struct fine_field {
    smoke_detail_info info;
    smoke_brick *bricks;
    float *voxels;
    size_t count; /* of voxels */
} fine_field;

static fine_field copy_fine(smoke_simulation *simulation, smoke_field_id id) {
    smoke_detail *detail = smoke_simulation_detail(simulation);
    size_t bricks = smoke_detail_count_bricks(detail, id);
    fine_field self = {.bricks = calloc(bricks + 1, sizeof(smoke_brick)),
                       .voxels = calloc(bricks + 1, SMOKE_BRICK_VOXELS * sizeof(float)),
                       .count = bricks * SMOKE_BRICK_VOXELS};
    smoke_detail_get_info(detail, &self.info, sizeof self.info);
    assert_ok(smoke_detail_copy_field_bricks(detail, id, SMOKE_VOXEL_FLOAT, self.bricks,
                                             self.voxels, bricks, &error));
    return self;
}

static void free_fine(fine_field *self) {
    free(self->bricks);
    free(self->voxels);
}

static vec3 place_of(const fine_field *self, size_t index) {
    smoke_brick brick = self->bricks[index / SMOKE_BRICK_VOXELS];
    int at = (int)(index % SMOKE_BRICK_VOXELS);
    const int x = brick.x + at % 8, y = brick.y + at / 8 % 8, z = brick.z + at / 64;
    return vec3_add(self->info.origin,
                    vec3_scale((vec3){(float)x, (float)y, (float)z}, self->info.spacing));
}

static extent fine_extent(smoke_simulation *simulation, smoke_field_id id) {
    fine_field fine = copy_fine(simulation, id);
    extent found = {0};
    for (size_t i = 0; i < fine.count; i++)
        add_sample(&found, place_of(&fine, i), fine.voxels[i]);
    found.sum /= pow(fine.info.upsample, 3);
    free_fine(&fine);
    return found;
}

static void fuel_alone_makes_a_lively_flame_on_any_grid(void **state) {
    (void)state;
    double heights[2];
    for (int i = 0; i < 2; i++) {
        char ini[200];
        snprintf(ini, sizeof ini, "[domain]\ngrid = %dx%dx%d\n[source]\nfuel = 6\nradius = 0.14\n",
                 20 + 12 * i, 40 + 24 * i, 20 + 12 * i);
        smoke_simulation *simulation = simulation_from(ini, NULL);
        extent all = {0};
        double lowest = INFINITY;
        for (int frame = 12; frame < 36; frame++) {
            run_until(simulation, frame / 24.0, 24);
            extent flame = extent_of(simulation, SMOKE_FIELD_FLAME);
            require(flame.peak > 0.4 && flame.peak <= 1);
            add_sample(&all, flame.centre, flame.centre.y);
            lowest = fmin(lowest, flame.centre.y);
        }
        heights[i] = all.sum / 24;
        require(all.peak - lowest > 0.03 && heights[i] > 0.35 && heights[i] < 0.8);
        require(extent_of(simulation, SMOKE_FIELD_DENSITY).peak < 0.3 &&
                !field_in(simulation, SMOKE_FIELD_RED).values);
        smoke_simulation_free(simulation);
    }
    assert_near(heights[0] / heights[1], 1, 0.12);
}

static void every_action_can_be_fire(void **state) {
    (void)state;
    static const char *const rows[] = {"0,up\n", "0,ball\n", "0,shoot\n", "0,track\n",
                                       "0,strike,1,.2,.3,.5,1,0,0\n"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char csv[200];
        snprintf(csv, sizeof csv, EVENTS "%s", rows[i]);
        smoke_simulation *simulation = simulation_from(ROOM "[actions]\nfuel = 1\n", csv);
        run_until(simulation, i == 1 ? 0.875 : 0.25, 24);
        extent flame = extent_of(simulation, SMOKE_FIELD_FLAME);
        require(flame.peak > 0.3 && (i < 4 || flame.centre.x > 0.4));
        smoke_simulation_free(simulation);
    }
}

static vec3 color_of_smoke(const char *ini, const char *csv) {
    smoke_simulation *simulation = simulation_from(ini, csv);
    run_until(simulation, 0.125, 24);
    double all = extent_of(simulation, SMOKE_FIELD_DENSITY).sum;
    vec3 color = {(float)(extent_of(simulation, SMOKE_FIELD_RED).sum / all),
                  (float)(extent_of(simulation, SMOKE_FIELD_GREEN).sum / all),
                  (float)(extent_of(simulation, SMOKE_FIELD_BLUE).sum / all)};
    smoke_simulation_free(simulation);
    return color;
}

#define COLORED ROOM "[actions]\ncolor = #00ff00\n[gesture left]\ncolor = blue\n"

static void a_row_outranks_its_binding_and_that_the_actions(void **state) {
    (void)state;
    static const struct {
        const char *ini, *csv;
        vec3 color;
    } cases[] = {{COLORED, "time,gesture\n0,up\n", {0, 1, 0}},
                 {COLORED, "time,gesture\n0,left\n", {0, 0, 1}},
                 {COLORED, "time,gesture,colour\n0,left,#ff0000\n", {1, 0, 0}},
                 {COLORED "override = yes\n", "time,gesture,color\n0,left,red\n", {0, 0, 1}},
                 {ROOM, "time,gesture,fuel,color\n0,up,100%,\"1, 0, 1\"\n", {1, 0, 1}},
                 {ROOM, "time,gesture,color\n0,up,\n0,up,Red\n", {1, 0.5f, 0.5f}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(vec3_distance(color_of_smoke(cases[i].ini, cases[i].csv), cases[i].color), 0,
                    0.005);
}

static void timelines_keep_fuel_and_colour(void **state) {
    (void)state;
    smoke_timeline *typed = timeline_from("time,gesture,fuel,color\n0,up,0.5\n1,up,,#102030\n"),
                   *again;
    smoke_timeline *other = timeline_from("time,gesture,fuel,color\n0,up,0.5\n1,up,,#102031\n");
    void *text;
    size_t size;
    assert_ok(smoke_timeline_write_memory(typed, &text, &size, &error));
    assert_ok(smoke_timeline_read_memory(text, size, NULL, NULL, &again, &error));
    require(smoke_timeline_hash(again) == smoke_timeline_hash(typed));
    require(smoke_timeline_hash(other) != smoke_timeline_hash(typed));
    free(text);
    smoke_timeline_free(again);
    smoke_timeline_free(other);
    smoke_timeline_free(typed);
    static const char *const wrong[][2] = {
        {"time,gesture,color\n0,up,255 0 0\n", "color must be from 0 to 1"},
        {"time,gesture,color\n0,up,reddish\n", "#rrggbb"},
        {"time,gesture,fuel\n0,up,-1\n", "fuel is -1"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_fails(smoke_timeline_read_memory(wrong[i][0], strlen(wrong[i][0]), NULL, NULL,
                                                &again, &error),
                     AIRBEND_EPARSE, wrong[i][1]);
    require(strstr(warnings_of("[smoke]\nsoot = 1\n", "time,gesture\n0,up\n"),
                   "no source or gesture has fuel"));
    assert_string_equal(warnings_of("[smoke]\nsoot = 1\n", "time,gesture,fuel\n0,up,1\n"), "");
}

#define BUSY \
    ROOM FINE "[source]\nfuel = 6\nradius = 0.15\n[source]\ncolor = red\nposition.x = 0.25\n"
#define BUSY_ROWS "time,gesture,fuel,color\n0.2,ball,1,blue\n0.4,shoot,1\n"

static void a_checkpoint_and_threads_change_no_byte(void **state) {
    (void)state;
    smoke_simulation *simulation = simulation_from(BUSY, BUSY_ROWS), *twin;
    size_t allocations = allocation_count(), size;
    run_until(simulation, 0.25, 24);
    assert_int_equal(allocation_count(), allocations);
    void *data;
    assert_ok(smoke_simulation_save_memory(simulation, 0, &data, &size, &error));
    const smoke_simulation_options options = {sizeof options, .threads = {.count = 3}};
    assert_ok(smoke_simulation_load_memory(data, size, &options, &twin, NULL, &error));
    free(data);
    run_until(simulation, 0.5, 24);
    run_until(twin, 0.5, 24);
    require(same_volumes(simulation, twin));
    static uint8_t pictures[2][48 * 48 * 4];
    assert_ok(smoke_simulation_draw(simulation, NULL, pictures[0], 48, 48, 0, &error));
    assert_ok(smoke_simulation_draw(twin, NULL, pictures[1], 48, 48, 0, &error));
    assert_memory_equal(pictures[0], pictures[1], sizeof pictures[0]);
    smoke_simulation_free(twin);
    smoke_simulation_free(simulation);
}

static void a_replay_has_the_same_flame_and_colour(void **state) {
    (void)state;
    smoke_simulation *simulation = simulation_from(BUSY, NULL),
                     *replay = simulation_from(ROOM FINE, NULL);
    smoke_volume *volume;
    assert_ok(smoke_volume_create(&volume, &error));
    for (int frame = 1; frame <= 6; frame++) {
        run_until(simulation, frame / 24.0, 24);
        assert_ok(smoke_volume_capture(volume, smoke_simulation_solver(simulation), NULL, &error));
        assert_ok(smoke_simulation_replay(replay, volume, 1.0 / 24, &error));
    }
    for (smoke_field_id id = SMOKE_FIELD_FLAME; id <= SMOKE_FIELD_BLUE; id++)
        assert_near(fine_extent(replay, id).sum / fine_extent(simulation, id).sum, 1, 1e-6);
    smoke_volume_free(volume);
    smoke_simulation_free(replay);
    smoke_simulation_free(simulation);
}

/* ---- Detail ---- */

/* What interpolating the solver's cells would not give, as a share of the fine field. */
static double share_of_detail(smoke_simulation *simulation, smoke_field_id id) {
    fine_field fine = copy_fine(simulation, id);
    double differences = 0, sum = 0;
    for (size_t i = 0; i < fine.count; i++) {
        sum += fine.voxels[i];
        differences +=
            fabsf(fine.voxels[i] -
                  smoke_solver_sample(smoke_simulation_solver(simulation), id, place_of(&fine, i)));
    }
    free_fine(&fine);
    return differences / sum;
}

static void flames_have_wisps_even_without_soot(void **state) {
    (void)state;
    smoke_simulation *simulation =
        simulation_from(ROOM FINE "[smoke]\nsoot = 0\n[source]\nfuel = 6\nradius = 0.2\n", NULL);
    run_until(simulation, 0.75, 24);
    extent coarse = extent_of(simulation, SMOKE_FIELD_FLAME),
           fine = fine_extent(simulation, SMOKE_FIELD_FLAME);
    assert_near(fine.sum / coarse.sum, 1, 0.2);
    assert_near(vec3_distance(fine.centre, coarse.centre), 0, 0.05);
    require(fine.peak <= 1.001 && share_of_detail(simulation, SMOKE_FIELD_FLAME) > 0.3);
    assert_int_equal(
        smoke_detail_count_bricks(smoke_simulation_detail(simulation), SMOKE_FIELD_DENSITY), 0);
    assert_int_equal(
        smoke_detail_count_bricks(smoke_simulation_detail(simulation), SMOKE_FIELD_RED), 0);
    smoke_simulation_free(simulation);
}

static void wisps_have_the_colour_of_their_smoke(void **state) {
    (void)state;
    smoke_simulation *simulation =
        simulation_from(ROOM FINE "[smoke]\nbuoyancy = 2\n[source]\ncolor = red\nposition.x = "
                                  "0.25\n[source]\ncolor = blue\nposition.x = 0.75\n",
                        NULL);
    run_until(simulation, 0.75, 24);
    fine_field fields[] = {
        copy_fine(simulation, SMOKE_FIELD_DENSITY), copy_fine(simulation, SMOKE_FIELD_RED),
        copy_fine(simulation, SMOKE_FIELD_GREEN), copy_fine(simulation, SMOKE_FIELD_BLUE)};
    size_t seen = 0;
    for (size_t i = 0; i < fields[0].count; i++) {
        float x = place_of(&fields[0], i).x;
        if (fields[0].voxels[i] < 0.01f)
            continue;
        seen++;
        require(fields[2].voxels[i] == 0 &&
                (fabsf(x - 0.5f) < 0.2f || fields[x < 0.5f ? 1 : 3].voxels[i] > 0.97f));
    }
    require(seen > 1000);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        free_fine(&fields[i]);
    smoke_simulation_free(simulation);
}

static void wisps_are_never_far_denser_than_the_solvers_smoke(void **state) {
    (void)state;
    smoke_simulation *simulation = simulation_from(ROOM FINE, EVENTS "0,up\n0.3,left,2\n");
    for (int second = 0; second < 3; second++) {
        run_until(simulation, second + 0.5, 24);
        require(fine_extent(simulation, SMOKE_FIELD_DENSITY).peak <
                1.5 * extent_of(simulation, SMOKE_FIELD_DENSITY).peak);
        require(share_of_detail(simulation, SMOKE_FIELD_DENSITY) > 0.15);
    }
    smoke_simulation_free(simulation);
}

/* Roofs that part the room: level, sloping, and sloping both ways, over smoke and over fire. */
static void no_wisp_passes_a_thin_wall(void **state) {
    (void)state;
    static const struct {
        float about_x, about_z;
        const char *emits;
    } roofs[] = {
        {0, 20, "rate = 10"}, {0, 0, "rate = 10"}, {25, 35, "rate = 10"}, {0, 20, "fuel = 9"}};
    for (size_t i = 0; i < COUNT_OF(roofs); i++) {
        char ini[400];
        snprintf(
            ini, sizeof ini,
            "[domain]\nsize = 1, 1, 1\ngrid = 20x20x20\n[smoke]\nbuoyancy = 2\ndissipation = "
            "0\n" FINE "[source]\nposition = 0.5, 0.2, 0.5\nradius = 0.1\n%s\n"
            "[obstacle]\nposition = 0.5, 0.51, 0.5\nsize = 3, 0.002, 3\nrotation = %g, 0, %g\n",
            roofs[i].emits, roofs[i].about_x, roofs[i].about_z);
        smoke_simulation *simulation = simulation_from(ini, NULL);
        run_until(simulation, 1.25, 24);
        const float x = roofs[i].about_x * PI_F / 180, z = roofs[i].about_z * PI_F / 180;
        const vec3 up = {-sinf(z) * cosf(x), cosf(z) * cosf(x), sinf(x)};
        fine_field fine = copy_fine(simulation, roofs[i].emits[0] == 'f' ? SMOKE_FIELD_FLAME
                                                                         : SMOKE_FIELD_DENSITY);
        double near = 0, beyond = 0;
        for (size_t voxel = 0; voxel < fine.count; voxel++) {
            float cells =
                20 * vec3_dot(vec3_sub(place_of(&fine, voxel), (vec3){0.5f, 0.51f, 0.5f}), up);
            near += cells > -2 && cells < 0 ? fine.voxels[voxel] : 0;
            beyond += cells > 1 ? fine.voxels[voxel] : 0;
        }
        require(near > 50);
        assert_near(beyond / near, 0, 1e-6);
        free_fine(&fine);
        smoke_simulation_free(simulation);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fuel_alone_makes_a_lively_flame_on_any_grid),
        cmocka_unit_test(every_action_can_be_fire),
        cmocka_unit_test(a_row_outranks_its_binding_and_that_the_actions),
        cmocka_unit_test(timelines_keep_fuel_and_colour),
        on_each_cpu_path(a_checkpoint_and_threads_change_no_byte),
        cmocka_unit_test(a_replay_has_the_same_flame_and_colour),
        on_each_cpu_path(flames_have_wisps_even_without_soot),
        on_each_cpu_path(wisps_have_the_colour_of_their_smoke),
        cmocka_unit_test(wisps_are_never_far_denser_than_the_solvers_smoke),
        cmocka_unit_test(no_wisp_passes_a_thin_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
