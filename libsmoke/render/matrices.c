/* A view's camera as a game engine's matrices, both ways. */
#include "common/error.h"
#include "common/math/pose.h"
#include "common/os/floats.h"
#include "libsmoke/render/view.h"

#include <string.h>

/* Where a matrix keeps a row of a column. */
#define AT(row, column) (4 * (column) + (row))

static airbend_status read_to_change(const smoke_view *view, smoke_view *ours,
                                     airbend_error *error) {
    if (!view || view->struct_size < offsetof(smoke_view, shift_y) + sizeof view->shift_y)
        return fail(error, AIRBEND_EINVAL, "the view has no room for a position");
    return view_read(view, ours, error);
}

static void write_back(smoke_view *view, smoke_view *ours) {
    ours->struct_size = view->struct_size;
    memcpy(view, ours, (size_t)MIN(view->struct_size, sizeof *ours));
}

static airbend_status check_aspect(float aspect, airbend_error *error) {
    return aspect >= 1e-5f && aspect <= 1e5f
               ? AIRBEND_OK
               : fail(error, AIRBEND_EINVAL,
                      "the aspect must be a picture's width over its height");
}

airbend_status smoke_view_place(smoke_view *view, airbend_vec3 origin, airbend_vec3 size,
                                float aspect, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    enum { CELLS = 1 << 24 }; /* along the longest side, so that rounding the others is not seen */
    smoke_view ours;
    TRY(read_to_change(view, &ours, error));
    TRY(check_aspect(aspect, error));
    if (!vec3_is_finite(origin) || !(vec3_length(size) < 1e9f) ||
        !(fminf(size.x, fminf(size.y, size.z)) > 1e-9f))
        return fail(error, AIRBEND_EINVAL, "the domain needs a finite origin and a size above 0");
    float cell = fmaxf(size.x, fmaxf(size.y, size.z)) / CELLS;
    const int32_t grid[] = {(int32_t)(size.x / cell), (int32_t)(size.y / cell),
                            (int32_t)(size.z / cell)};
    domain_box domain = domain_make(grid, cell, origin);
    view_place(&ours, &domain, aspect);
    write_back(view, &ours);
    return AIRBEND_OK;
}

airbend_status smoke_view_get_matrices(const smoke_view *view, float aspect, float near_depth,
                                       float far_depth, float world_to_camera[16],
                                       float projection[16], airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_view ours;
    TRY(view_read(view, &ours, error));
    TRY(check_aspect(aspect, error));
    if (isnan(ours.position.x) || (ours.orthographic && ours.ortho_height == 0))
        return fail(error, AIRBEND_EINVAL,
                    "this camera depends on the domain; call smoke_view_place first");
    if (!(far_depth > near_depth && isfinite(far_depth - near_depth) &&
          (near_depth > 0 || ours.orthographic)))
        return fail(error, AIRBEND_EINVAL, "the depths must be finite, with 0 < near < far");
    domain_box any = domain_make((const int32_t[]){1, 1, 1}, 1, vec3_all(0));
    view_place(&ours, &any, aspect);

    memset(world_to_camera, 0, 16 * sizeof(float));
    for (int row = 0; row < 3; row++) {
        vec3 axis = quat_rotate(ours.rotation,
                                (vec3){(float)(row == 0), (float)(row == 1), (float)(row == 2)});
        for (int column = 0; column < 3; column++)
            world_to_camera[AT(row, column)] = vec3_component(axis, column);
        world_to_camera[AT(row, 3)] = -vec3_dot(axis, ours.position);
    }
    world_to_camera[AT(3, 3)] = 1;

    bool is_parallel = ours.orthographic != 0;
    float range = far_depth - near_depth, sum = far_depth + near_depth;
    float sign = is_parallel ? -1.0f : 1.0f;
    int offsets = is_parallel ? 3 : 2;
    memset(projection, 0, 16 * sizeof(float));
    projection[AT(1, 1)] =
        is_parallel ? 2 / ours.ortho_height : 1 / tanf(ours.field_of_view / 2 * RADIANS_PER_DEGREE);
    projection[AT(0, 0)] = projection[AT(1, 1)] / aspect;
    projection[AT(0, offsets)] = sign * 2 * ours.shift_x / aspect;
    projection[AT(1, offsets)] = sign * 2 * ours.shift_y;
    projection[AT(2, 2)] = (is_parallel ? -2 : -sum) / range;
    projection[AT(2, 3)] = (is_parallel ? -sum : -2 * far_depth * near_depth) / range;
    projection[AT(3, offsets)] = -sign;
    return AIRBEND_OK;
}

static vec3 row_of(const float matrix[16], int row) {
    return (vec3){matrix[AT(row, 0)], matrix[AT(row, 1)], matrix[AT(row, 2)]};
}

/* *scale gets the camera's units in a metre. */
static airbend_status take_pose(smoke_view *view, const float matrix[16], float *scale,
                                airbend_error *error) {
    vec3 axes[3] = {row_of(matrix, 0), row_of(matrix, 1), row_of(matrix, 2)};
    *scale = vec3_length(axes[0]);
    bool is_rigid = *scale > 0 && vec3_length(row_of(matrix, 3)) < 1e-5f;
    view->position = vec3_all(0);
    for (int i = 0; i < 3 && is_rigid; i++) {
        vec3 third = vec3_scale(vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), 1 / *scale);
        is_rigid = vec3_distance(third, axes[i]) < 2e-3f * *scale;
        view->position =
            vec3_sub(view->position, vec3_scale(axes[i], matrix[AT(i, 3)] / (*scale * *scale)));
    }
    if (!is_rigid || !vec3_is_finite(view->position))
        return fail(error, AIRBEND_EINVAL,
                    "world_to_camera must turn and move right-handed axes, column after column");
    view->rotation = rotation_of_columns(axes);
    view->roll = 0;
    return AIRBEND_OK;
}

static airbend_status take_lens(smoke_view *view, const float matrix[16], float scale,
                                airbend_error *error) {
    bool is_parallel = matrix[AT(3, 2)] == 0;
    int offsets = is_parallel ? 3 : 2;
    float w = is_parallel ? matrix[AT(3, 3)] : -matrix[AT(3, 2)];
    float across = matrix[AT(0, 0)], upwards = matrix[AT(1, 1)];
    bool is_transposed = !is_parallel && matrix[AT(2, 3)] == -1 && w != 1;
    if (!(w > 0 && across > 0 && fabsf(upwards) > 0) || (!is_parallel && matrix[AT(3, 3)] != 0) ||
        matrix[AT(3, 0)] != 0 || matrix[AT(3, 1)] != 0 || matrix[AT(0, 1)] != 0 ||
        matrix[AT(1, 0)] != 0 || is_transposed)
        return fail(error, AIRBEND_EINVAL,
                    "the projection must look along -Z, with its numbers column after column");
    float half_height = w / fabsf(upwards), per_height = (is_parallel ? -0.5f : 0.5f) / half_height;
    view->orthographic = is_parallel;
    if (is_parallel)
        view->ortho_height = 2 * half_height / scale;
    else
        view->field_of_view = 2 * atanf(half_height) / RADIANS_PER_DEGREE;
    view->shift_x = matrix[AT(0, offsets)] / across * per_height;
    view->shift_y = matrix[AT(1, offsets)] / upwards * per_height;
    return AIRBEND_OK;
}

airbend_status smoke_view_set_matrices(smoke_view *view, const float world_to_camera[16],
                                       const float projection[16], airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_view ours, checked;
    float scale;
    TRY(read_to_change(view, &ours, error));
    TRY(take_pose(&ours, world_to_camera, &scale, error));
    TRY(take_lens(&ours, projection, scale, error));
    TRY(view_read(&ours, &checked, error));
    write_back(view, &checked);
    return AIRBEND_OK;
}
