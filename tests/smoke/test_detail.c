#include "common/math/random.h"
#include "common/memory.h"
#include "libsmoke/detail/detail.h"
#include "libsmoke/detail/state.h"
#include "tests/smoke/plain_flow.h"
#include "tests/support/testing.h"

#define FRAME (1.0 / 24)

typedef struct summary {
    double mass, centre[3]; /* in cells */
} summary;

static summary summarise(const float *values, const int32_t cells[3], int upsample) {
    summary sum = {0};
    for (int z = 0; z < cells[2] * upsample; z++) {
        for (int y = 0; y < cells[1] * upsample; y++) {
            for (int x = 0; x < cells[0] * upsample; x++) {
                double value = *values++;
                require(value >= 0);
                sum.mass += value;
                sum.centre[0] += value * (x + 0.5);
                sum.centre[1] += value * (y + 0.5);
                sum.centre[2] += value * (z + 0.5);
            }
        }
    }
    for (int axis = 0; axis < 3; axis++)
        sum.centre[axis] /= sum.mass * upsample;
    sum.mass /= upsample * upsample * upsample;
    return sum;
}

static void assert_balanced(smoke_detail *detail, const plain_flow *air, double centre_tolerance) {
    size_t count;
    float *fine = copy_fine_density(detail, &count);
    summary expected = summarise(air->density, air->density_field.size, 1);
    summary found = summarise(fine, air->density_field.size, detail->options.upsample);
    assert_near(found.mass / expected.mass, 1, 1e-5);
    for (int axis = 0; axis < 3; axis++)
        assert_near(found.centre[axis], expected.centre[axis], centre_tolerance);
    free(fine);
}

static void update(smoke_detail *detail, const plain_flow *air) {
    airbend_error error;
    assert_ok(smoke_detail_update(detail, &air->flow, FRAME, &error));
}

/* A ball that drifts and turns. */
static void stir(smoke_detail *detail, plain_flow *air, int first_frame, int frames) {
    plain_flow_set_motion(air, (vec3){0.6f, 0, 0}, 3);
    for (int frame = first_frame; frame < first_frame + frames; frame++) {
        plain_flow_set_ball(air, (vec3){6 + 0.2f * (float)frame, 7, 5.5f}, 4);
        update(detail, air);
    }
}

static bool same_density(smoke_detail *a, smoke_detail *b) {
    size_t count;
    float *first = copy_fine_density(a, &count), *second = copy_fine_density(b, &count);
    bool same = memcmp((void *)first, (void *)second, count * sizeof *first) == 0;
    free(first);
    free(second);
    return same;
}

/* The sum of differences, as a share of the first's mass. */
static double difference(const float *a, const float *b, size_t count) {
    double apart = 0, mass = 0;
    for (size_t i = 0; i < count; i++) {
        apart += fabsf(a[i] - b[i]);
        mass += a[i];
    }
    return apart / mass;
}

/* Doubles along X with weights 1/4 and 3/4, and turns the axes so that Y comes next. */
static float *double_and_turn(float *values, int size[3]) {
    int width = size[0], rows = size[1] * size[2];
    float *doubled = alloc_array((size_t)rows * width * 2, sizeof *doubled);
    require(doubled);
    for (int row = 0; row < rows; row++) {
        for (int x = 0; x < 2 * width; x++) {
            int neighbour = MIN(MAX(x / 2 + (x % 2 ? 1 : -1), 0), width - 1);
            doubled[x * rows + row] =
                0.75f * values[row * width + x / 2] + 0.25f * values[row * width + neighbour];
        }
    }
    free(values);
    memmove(size, size + 1, 2 * sizeof *size);
    size[2] = 2 * width;
    return doubled;
}

static void upsampling_matches_repeated_doubling(void **state) {
    plain_flow *air = plain_flow_create(19, 5, 3);
    rng random = {1};
    for (size_t i = 0; i < air->cell_count; i++)
        air->density[i] = rng_unit(&random) < 0.1 ? rng_range(&random, 0, 2) : 0;
    int size[3] = {19, 5, 3};
    float *expected = copy_array(air->density, air->cell_count, sizeof(float));
    require(expected);
    for (int upsample = 1; upsample <= 8; upsample *= 2) {
        for (int axis = 0; axis < 3 && upsample > 1; axis++)
            expected = double_and_turn(expected, size);
        smoke_detail *detail = plain_flow_detail(air, upsample, 0, 2);
        update(detail, air);
        size_t count;
        float *fine = copy_fine_density(detail, &count);
        for (size_t i = 0; i < count; i++)
            assert_near(fine[i], expected[i], 1e-6);
        free(fine);
        smoke_detail_free(detail);
    }
    free(expected);
    plain_flow_free(air);
    (void)state;
}

static void keeps_mass_and_centre(void **state) {
    plain_flow *air = plain_flow_create(17, 14, 11);
    for (int upsample = 2; upsample <= 8; upsample *= 2) {
        for (int strength = 0; strength <= 2; strength += 2) {
            smoke_detail *detail = plain_flow_detail(air, upsample, (float)strength, 2);
            stir(detail, air, 0, 12);
            assert_balanced(detail, air, 0.003);
            smoke_detail_free(detail);
        }
    }
    plain_flow_free(air);
    (void)state;
}

static void any_grid_and_any_density_scale(void **state) {
    static const int sizes[][3] = {{1, 1, 1}, {1, 9, 2}, {33, 1, 5}, {14, 3, 1}, {16, 4, 4}};
    static const float densities[] = {1e-9f, 1, 1e9f};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(densities); i++) {
        const int *size = sizes[i / COUNT_OF(densities)];
        plain_flow *air = plain_flow_create(size[0], size[1], size[2]);
        for (size_t cell = 0; cell < air->cell_count; cell++)
            air->density[cell] = densities[i % COUNT_OF(densities)];
        plain_flow_set_motion(air, (vec3){40, -3, 1}, 5);
        smoke_detail_options options;
        smoke_detail_options_init(&options, sizeof options);
        options.upsample = 8;
        options.resolution = 2 << i % 3;
        smoke_detail *detail;
        airbend_error error;
        assert_ok(smoke_detail_create(&options, &air->density_field, &detail, &error));
        for (int frame = 0; frame < 3; frame++)
            update(detail, air);
        assert_balanced(detail, air, 0.02);
        smoke_detail_free(detail);
        plain_flow_free(air);
    }
    (void)state;
}

static double level_at(const voxel_grid *grid, vec3 at) {
    float position[3] = {at.x, at.y, at.z};
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int index[3];
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            float inside = clampf(position[axis], 0, (float)grid->size[axis] - 1);
            index[axis] = (int)inside + (corner >> axis & 1);
            weight *= 1 - fabsf(inside - (float)index[axis]);
        }
        sum += weight * voxel_level(voxel_grid_row(grid, index[1], index[2])[index[0]]);
    }
    return sum;
}

/* The swirls' displacement at a voxel, from the nodes around it, in cells. */
static vec3 swirl_at(const eddy_set *eddies, int factor, int x, int y, int z) {
    vec3 sum = {0, 0, 0};
    for (int corner = 0; corner < 8; corner++) {
        int voxel[3] = {x, y, z};
        float node[3], weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            int side = corner >> axis & 1, index = voxel[axis] / 2 + side;
            weight *= side == voxel[axis] % 2 ? 0.75f : 0.25f;
            node[axis] = (float)(2 * index) / (float)factor - 0.5f;
        }
        for (size_t i = 0; i < eddies->count; i++) {
            const swirl *one = &eddies->swirls[i];
            vec3 offset = vec3_sub((vec3){node[0], node[1], node[2]}, one->position);
            if (vec3_length(offset) >= one->radius)
                continue;
            float inside = 1 - vec3_dot(offset, offset) / (one->radius * one->radius);
            sum =
                vec3_add(sum, vec3_scale(vec3_cross(one->turn, offset), inside * inside * weight));
        }
    }
    return sum;
}

static void carrying_matches_a_plain_trace(void **state) {
    const vec3 drift = {2.1f, -0.9f, 1.2f};
    plain_flow *air = plain_flow_create(9, 7, 6);
    smoke_detail *detail = plain_flow_detail(air, 4, 5, 2),
                 *before = plain_flow_detail(air, 4, 5, 1);
    plain_flow_set_motion(air, drift, 0);
    plain_flow_set_ball(air, (vec3){4, 3, 3}, 5);
    update(before, air);
    update(detail, air);
    update(detail, air);

    const fine_grid *carried = &detail->layers[SMOKE_LAYER].tiers[0].carried;
    double longest_swirl = 0;
    for (int i = 0; i < 36 * 28 * 24; i += 7) {
        int x = i % 36, y = i / 36 % 28, z = i / (36 * 28);
        const row_span *span = fine_grid_span(carried, y / 4, z / 4);
        if (x < span->begin || x >= span->end)
            continue;
        vec3 swirled = swirl_at(&detail->wisps.eddies, 4, x, y, z);
        vec3 moved = vec3_add(vec3_scale(drift, (float)FRAME / PLAIN_CELL_SIZE), swirled);
        vec3 from = vec3_sub((vec3){(float)x, (float)y, (float)z}, vec3_scale(moved, 4));
        assert_near(voxel_level(voxel_grid_row(&carried->voxels, y, z)[x]),
                    level_at(&detail_fine_density(before)->voxels, from), 2);
        longest_swirl = fmax(longest_swirl, vec3_length(swirled));
    }
    require(longest_swirl > 0.05);
    smoke_detail_free(detail);
    smoke_detail_free(before);
    plain_flow_free(air);
    (void)state;
}

static float *stirred_density(float strength, size_t threads, size_t *count) {
    plain_flow *air = plain_flow_create(17, 14, 11);
    smoke_detail *detail = plain_flow_detail(air, 4, strength, threads);
    stir(detail, air, 0, 12);
    float *fine = copy_fine_density(detail, count);
    smoke_detail_free(detail);
    plain_flow_free(air);
    return fine;
}

static void threads_change_nothing_and_paths_agree(void **state) {
    size_t count;
    float *portable = NULL;
    for (cpu_path path = CPU_GENERIC; use_cpu_path(path); path++) {
        float *one = stirred_density(1, 1, &count), *many = stirred_density(1, 5, &count);
        assert_memory_equal(one, many, count * sizeof *one);
        free(many);
        if (!portable) {
            portable = one;
            continue;
        }
        assert_near(difference(portable, one, count), 0, 2e-3);
        free(one);
    }
    free(portable);
    (void)state;
}

static void strength_adds_structure(void **state) {
    size_t count;
    float *plain = stirred_density(0, 2, &count), *gentle = stirred_density(0.05f, 2, &count);
    float *strong = stirred_density(3, 2, &count);
    require(difference(plain, strong, count) > 1.2 * difference(plain, gentle, count));
    free(plain);
    free(gentle);
    free(strong);
    (void)state;
}

/* The wisps that a stir leaves behind keep their pattern as the air carries them one cell. */
static void wisps_move_with_the_flow(void **state) {
    plain_flow *air = plain_flow_create(17, 14, 11);
    smoke_detail *detail = plain_flow_detail(air, 4, 1, 2);
    stir(detail, air, 0, 12);
    size_t count;
    float *before = copy_fine_density(detail, &count);
    plain_flow_set_motion(air, (vec3){PLAIN_CELL_SIZE / (float)FRAME, 0, 0}, 0);
    plain_flow_set_ball(air, (vec3){6 + 0.2f * 11 + 1, 7, 5.5f}, 4);
    update(detail, air);
    float *after = copy_fine_density(detail, &count), *plain = stirred_density(0, 2, &count);
    require(difference(before, after + 4, count - 4) < difference(before, plain, count) / 2);
    free(before);
    free(after);
    free(plain);
    smoke_detail_free(detail);
    plain_flow_free(air);
    (void)state;
}

static void smoke_that_is_gone_leaves_nothing(void **state) {
    plain_flow *air = plain_flow_create(17, 14, 11);
    smoke_detail *detail = plain_flow_detail(air, 8, 1, 2);
    stir(detail, air, 0, 4);
    for (size_t i = 0; i < air->cell_count; i++)
        air->density[i] = i % 3 == 0 ? NAN : i % 3 == 1 ? -1 : INFINITY;
    air->velocity[0][400] = NAN;
    update(detail, air);
    smoke_detail_info info;
    smoke_detail_get_info(detail, &info, sizeof info);
    assert_int_equal(info.brick_count, 0);
    stir(detail, air, 0, 1);
    assert_balanced(detail, air, 0.01);
    smoke_detail_free(detail);
    plain_flow_free(air);
    (void)state;
}

static void eddies_are_born_only_near_smoke(void **state) {
    plain_flow *air = plain_flow_create(48, 48, 48);
    smoke_detail *detail = plain_flow_detail(air, 2, 1, 2);
    stir(detail, air, 0, 4);
    const eddy_set *eddies = &detail->wisps.eddies;
    size_t born = 0;
    for (size_t slot = 0; slot < eddies->count; slot++)
        born += eddies->eddies[slot].radius > 0;
    require(born > 20 && born < eddies->count / 10);
    smoke_detail_free(detail);
    plain_flow_free(air);
    (void)state;
}

/* Wisps that have been taken away stand for those that eddies have left. */
static void only_new_smoke_is_supplied_at_once(void **state) {
    plain_flow *air = plain_flow_create(28, 14, 11);
    smoke_detail *detail = plain_flow_detail(air, 4, 1, 2);
    const cell_grid *means = &detail_fine_density(detail)->means;
    plain_flow_set_ball(air, (vec3){6, 7, 5.5f}, 4);
    update(detail, air);
    const float whole = cell_grid_row(means, 7, 5)[6];
    fine_grid_clear(detail_fine_density(detail));
    update(detail, air);
    require(cell_grid_row(means, 7, 5)[6] > 0 && cell_grid_row(means, 7, 5)[6] < 0.1f * whole);
    plain_flow_set_ball(air, (vec3){21, 7, 5.5f}, 4);
    update(detail, air);
    assert_near(cell_grid_row(means, 7, 5)[21] / whole, 1, 0.01);
    smoke_detail_free(detail);
    plain_flow_free(air);
    (void)state;
}

static void low_quality_keeps_the_smoke(void **state) {
    plain_flow *air = plain_flow_create(17, 14, 11);
    smoke_detail *detail = plain_flow_detail(air, 4, 1, 2);
    stir(detail, air, 0, 8);
    for (int change = 0; change < 2; change++) {
        size_t count;
        float *before = copy_fine_density(detail, &count);
        size_t allocations = allocation_count();
        smoke_detail_set_quality(detail, (float)change);
        stir(detail, air, 7, 1);
        assert_int_equal(allocation_count(), allocations);
        assert_int_equal(detail_fine_density(detail)->factor, change ? 4 : 2);
        assert_balanced(detail, air, 0.01);
        float *after = copy_fine_density(detail, &count);
        assert_near(difference(before, after, count), 0, 0.35);
        free(before);
        free(after);
    }
    smoke_detail_free(detail);
    plain_flow_free(air);
    (void)state;
}

static double brick_voxel(const void *voxels, smoke_voxel_format format, size_t i, float peak) {
    if (format == SMOKE_VOXEL_FLOAT)
        return ((const float *)voxels)[i];
    if (format == SMOKE_VOXEL_BYTE)
        return ((const uint8_t *)voxels)[i] / 255.0 * peak;
    int bits = ((const uint16_t *)voxels)[i], exponent = bits >> 10, fraction = bits & 1023;
    return exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
}

static void assert_bricks_hold_everything(smoke_detail *detail, smoke_voxel_format format) {
    smoke_detail_info info;
    smoke_detail_get_info(detail, &info, sizeof info);
    size_t count;
    float *fine = copy_fine_density(detail, &count);
    require(info.brick_count > 0 && info.brick_count * SMOKE_BRICK_VOXELS < count);
    smoke_brick *bricks = alloc_array(info.brick_count, sizeof *bricks);
    void *voxels = alloc_array(info.brick_count * SMOKE_BRICK_VOXELS, sizeof(float) >> format);
    require(bricks && voxels);
    airbend_error error;
    assert_fails(
        smoke_detail_copy_bricks(detail, format, bricks, voxels, info.brick_count - 1, &error),
        AIRBEND_EINVAL, "room for");
    assert_ok(smoke_detail_copy_bricks(detail, format, bricks, voxels, info.brick_count, &error));

    for (size_t i = 0; i < info.brick_count * SMOKE_BRICK_VOXELS; i++) {
        smoke_brick brick = bricks[i / SMOKE_BRICK_VOXELS];
        int x = brick.x + (int)(i % 8), y = brick.y + (int)(i / 8 % 8),
            z = brick.z + (int)(i / 64 % 8);
        float outside = 0, *expected = &outside;
        if (x < info.size[0] && y < info.size[1] && z < info.size[2])
            expected = &fine[((size_t)z * info.size[1] + y) * info.size[0] + x];
        double tolerances[] = {0, fmax(*expected * 0x1p-11, 0x1p-25), brick.peak / 509};
        assert_near(brick_voxel(voxels, format, i, brick.peak), *expected, tolerances[format]);
        require(*expected <= brick.peak);
        *expected = 0;
    }
    for (size_t i = 0; i < count; i++)
        require(fine[i] == 0);
    free(fine);
    free(bricks);
    free(voxels);
}

static void bricks_match_the_dense_copy(void **state) {
    plain_flow *air = plain_flow_create(31, 11, 9);
    for (int trial = 0; trial < 6; trial++) {
        smoke_detail *detail = plain_flow_detail(air, 2 << trial % 3, (float)(trial % 2), 2);
        stir(detail, air, 0, 2);
        assert_bricks_hold_everything(detail, (trial + (int)cpu_best_path()) % 3);
        smoke_detail_free(detail);
    }
    plain_flow_free(air);
    (void)state;
}

static const archive_format test_format = {"TESTFILE", 1, "test file"};

static void put_detail(archive_writer *to, const void *detail) {
    detail_save_state(detail, to);
}

static airbend_status transfer(const smoke_detail *from, smoke_detail *to) {
    const char *path = scratch_path("detail.state");
    airbend_error error;
    archive_reader *reader;
    assert_ok(archive_save(TO_PATH(path), &test_format, put_detail, from, &error));
    assert_ok(archive_load(FROM_PATH(path), &test_format, &reader, &error));
    assert_ok(detail_restore_state(to, reader, &error));
    return archive_close(reader, NULL);
}

static void a_restored_state_continues_alike(void **state) {
    plain_flow *air = plain_flow_create(17, 14, 11);
    for (int strength = 0; strength <= 1; strength++) {
        smoke_detail *first = plain_flow_detail(air, 4, (float)strength, 1);
        smoke_detail *second = plain_flow_detail(air, 4, (float)strength, 3);
        stir(first, air, 0, 6);
        stir(second, air, 30, 2);
        assert_int_equal(transfer(first, second), AIRBEND_OK);
        require(same_density(first, second));
        stir(first, air, 6, 6);
        stir(second, air, 6, 6);
        require(same_density(first, second));

        smoke_detail *other = plain_flow_detail(air, 2, 1, 1);
        assert_int_equal(transfer(first, other), AIRBEND_EPARSE);
        smoke_detail_free(other);
        smoke_detail_free(first);
        smoke_detail_free(second);
    }
    plain_flow_free(air);
    (void)state;
}

static void bad_settings_are_refused(void **state) {
    plain_flow *air = plain_flow_create(4, 5, 6), *other = plain_flow_create(4, 5, 7);
    const smoke_field *grid = &air->density_field;
    smoke_detail_options options = {sizeof options, .upsample = 3};
    smoke_detail *detail;
    airbend_error error;
    assert_fails(smoke_detail_create(&options, grid, &detail, &error), AIRBEND_EINVAL, "2, 4 or 8");
    options = (smoke_detail_options){sizeof options, .upsample = 2, .strength = NAN};
    assert_fails(smoke_detail_create(&options, grid, &detail, &error), AIRBEND_EINVAL, "strength");
    options = (smoke_detail_options){sizeof options, .upsample = 8, .resolution = 8, .strength = 1};
    smoke_field huge = {sizeof huge, .size = {512, 512, 512}, .spacing = 1};
    assert_fails(smoke_detail_create(&options, &huge, &detail, &error), AIRBEND_ELIMIT, "voxels");

    assert_ok(smoke_detail_create(NULL, grid, &detail, &error));
    assert_fails(smoke_detail_update(detail, &other->flow, FRAME, &error), AIRBEND_EINVAL, "4x5x7");
    assert_fails(smoke_detail_update(detail, &air->flow, -1, &error), AIRBEND_EINVAL, "seconds");
    assert_fails(smoke_detail_copy_dense(detail, air->density, 120, &error), AIRBEND_EINVAL,
                 "7680");
    smoke_detail_free(detail);

    airbend_status status = AIRBEND_ENOMEM;
    for (long countdown = 0; status == AIRBEND_ENOMEM; countdown++) {
        fail_allocation(countdown);
        status = smoke_detail_create(NULL, grid, &detail, NULL);
        fail_allocation(-1);
        require((status == AIRBEND_OK) == (detail != NULL));
    }
    assert_int_equal(status, AIRBEND_OK);
    smoke_detail_free(detail);
    plain_flow_free(air);
    plain_flow_free(other);
    (void)state;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_each_cpu_path(upsampling_matches_repeated_doubling),
        cmocka_unit_test(keeps_mass_and_centre),
        cmocka_unit_test(any_grid_and_any_density_scale),
        on_each_cpu_path(carrying_matches_a_plain_trace),
        cmocka_unit_test(threads_change_nothing_and_paths_agree),
        cmocka_unit_test(strength_adds_structure),
        cmocka_unit_test(wisps_move_with_the_flow),
        cmocka_unit_test(smoke_that_is_gone_leaves_nothing),
        cmocka_unit_test(low_quality_keeps_the_smoke),
        cmocka_unit_test(eddies_are_born_only_near_smoke),
        cmocka_unit_test(only_new_smoke_is_supplied_at_once),
        on_each_cpu_path(bricks_match_the_dense_copy),
        cmocka_unit_test(a_restored_state_continues_alike),
        cmocka_unit_test(bad_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
