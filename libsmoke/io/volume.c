#include "libsmoke/io/volume.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "common/text/number.h"
#include "libsmoke/field/checks.h"
#include "libsmoke/field/grid.h"
#include "libsmoke/solver/control.h"

#include <math.h>
#include <string.h>

double as_typed(float value) {
    char text[NUMBER_TEXT_SIZE];
    double typed;
    number_format_float(text, value);
    return number_parse(text, false, &typed) ? typed : value;
}

static void drop_detail(smoke_volume *self) {
    self->info.upsample = 1;
    self->fine.count = self->fine_flame.count = 0;
    for (int part = 0; part < 3; part++)
        self->fine_colors[part].count = 0;
}

void volume_empty(smoke_volume *self) {
    self->info = (smoke_volume_info){.struct_size = sizeof self->info, .time = NAN};
    drop_detail(self);
    for (int id = 0; id < FIELD_COUNT; id++)
        self->fields[id].count = 0;
}

airbend_status smoke_volume_create(smoke_volume **out, airbend_error *error) {
    *out = alloc_array(1, sizeof **out);
    if (!*out)
        return fail_memory(error);
    volume_empty(*out);
    return AIRBEND_OK;
}

static void release_bricks(brick_set *self) {
    free(self->bricks);
    free(self->voxels);
}

void smoke_volume_free(smoke_volume *volume) {
    if (!volume)
        return;
    for (int id = 0; id < FIELD_COUNT; id++)
        free(volume->fields[id].values);
    release_bricks(&volume->fine);
    release_bricks(&volume->fine_flame);
    for (int part = 0; part < 3; part++)
        release_bricks(&volume->fine_colors[part]);
    free(volume);
}

static airbend_status capture_field(packed_field *to, const smoke_solver *solver, smoke_field_id id,
                                    bool is_near_only, airbend_error *error) {
    smoke_field from = solver_view_field(solver, id, is_near_only);
    return packed_copy(to, &from) ? AIRBEND_OK : fail_memory(error);
}

static airbend_status capture_bricks(brick_set *to, smoke_detail *detail, smoke_field_id id,
                                     airbend_error *error) {
    size_t count = smoke_detail_count_bricks(detail, id);
    if (count == 0)
        return AIRBEND_OK;
    if (!brick_set_resize(to, count))
        return fail_memory(error);
    return smoke_detail_copy_field_bricks(detail, id, SMOKE_VOXEL_FLOAT, to->bricks, to->voxels,
                                          count, error);
}

static airbend_status capture_detail(smoke_volume *self, smoke_detail *detail,
                                     airbend_error *error) {
    smoke_detail_info fine;
    smoke_detail_get_info(detail, &fine, sizeof fine);
    for (int axis = 0; axis < 3; axis++)
        if (fine.size[axis] != self->info.grid[axis] * fine.upsample)
            return fail(error, AIRBEND_EINVAL, "the detail is of another grid than the solver's");
    if (fine.upsample == 1)
        return AIRBEND_OK;
    self->info.upsample = fine.upsample;
    for (int part = 0; part < 3; part++)
        TRY(capture_bricks(&self->fine_colors[part], detail, SMOKE_FIELD_RED + part, error));
    TRY(capture_bricks(&self->fine_flame, detail, SMOKE_FIELD_FLAME, error));
    /* Wisps gather flame as they do smoke, and pictures too take it as 1 at most. */
    for (size_t i = 0; i < self->fine_flame.count * SMOKE_BRICK_VOXELS; i++)
        self->fine_flame.voxels[i] = MIN(self->fine_flame.voxels[i], 1);
    return capture_bricks(&self->fine, detail, SMOKE_FIELD_DENSITY, error);
}

airbend_status volume_capture(smoke_volume *volume, const smoke_solver *solver,
                              smoke_detail *detail, bool is_near_only, airbend_error *error) {
    smoke_solver_options options;
    smoke_solver_get_options(solver, &options, sizeof options);
    volume_empty(volume);
    volume->info.time = smoke_solver_time(solver);
    volume->info.cell_size = options.cell_size;
    volume->info.origin = options.origin;
    memcpy(volume->info.grid, options.grid, sizeof options.grid);

    airbend_status status = AIRBEND_OK;
    for (smoke_field_id id = 0; id < FIELD_COUNT && status == AIRBEND_OK; id++)
        status = capture_field(&volume->fields[id], solver, id, is_near_only, error);
    if (status == AIRBEND_OK && detail)
        status = capture_detail(volume, detail, error);
    if (status != AIRBEND_OK)
        volume_empty(volume);
    return status;
}

airbend_status smoke_volume_capture(smoke_volume *volume, const smoke_solver *solver,
                                    smoke_detail *detail, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return volume_capture(volume, solver, detail, false, error);
}

void smoke_volume_get_info(const smoke_volume *volume, smoke_volume_info *info, size_t size) {
    sized_export(info, size, &volume->info, sizeof volume->info);
}

airbend_status volume_require_content(const smoke_volume *self, airbend_error *error) {
    return self->info.grid[AXIS_X] ? AIRBEND_OK
                                   : fail(error, AIRBEND_EINVAL, "the volume is empty");
}

static domain_box domain_of_volume(const smoke_volume *self) {
    return domain_make(self->info.grid, self->info.cell_size, self->info.origin);
}

smoke_field volume_view(const smoke_volume *self, smoke_field_id id) {
    domain_box domain = domain_of_volume(self);
    return field_view(&domain, id, self->fields[id].count ? self->fields[id].values : NULL);
}

airbend_status smoke_volume_reset(smoke_volume *volume, const smoke_volume_info *info,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_volume_info ours = {sizeof ours};
    TRY(sized_import(&ours, sizeof ours, info, "smoke_volume_info", error));
    double samples = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        TRY(check_range(ours.grid[axis], 1, GRID_MAX_SIZE, "each side of the grid", error));
        samples *= ours.grid[axis] + 1;
    }
    if (samples > INT32_MAX)
        return fail(error, AIRBEND_ELIMIT, "the grid is past the limit of two billion cells");
    TRY(check_range(ours.cell_size, 1e-9, CHECK_MAX_METRES, "the cell size in metres", error));
    TRY(check_vector(ours.origin, CHECK_MAX_METRES, "the domain's origin", error));
    if (isinf(ours.time))
        return fail(error, AIRBEND_EINVAL, "the time must be finite, or NaN");
    volume_empty(volume);
    volume->info = ours;
    volume->info.upsample = 1;
    for (smoke_field_id id = 0; id < FIELD_COUNT; id++) {
        packed_field *field = &volume->fields[id];
        smoke_field view = volume_view(volume, id);
        if (field_is_optional(id))
            continue;
        if (!packed_resize(field, view.size)) {
            volume_empty(volume);
            return fail_memory(error);
        }
        memset(field->values, 0, field->count * sizeof *field->values);
    }
    return AIRBEND_OK;
}

airbend_status smoke_volume_get_field(const smoke_volume *volume, smoke_field_id id,
                                      smoke_field *field, size_t size, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(field_check_id(id, error));
    TRY(volume_require_content(volume, error));
    smoke_field view = volume_view(volume, id);
    sized_export(field, size, &view, sizeof view);
    return AIRBEND_OK;
}

airbend_status smoke_volume_set_field(smoke_volume *volume, smoke_field_id id, const float *values,
                                      size_t count, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    domain_box domain = domain_of_volume(volume);
    TRY(field_check_id(id, error));
    TRY(volume_require_content(volume, error));
    TRY(field_check_values(&domain, id, values, count, error));
    smoke_field from = field_view(&domain, id, values);
    if (!packed_copy(&volume->fields[id], &from))
        return fail_memory(error);
    if (id == SMOKE_FIELD_DENSITY || id == SMOKE_FIELD_FLAME || channel_is_color(field_channel(id)))
        drop_detail(volume);
    return AIRBEND_OK;
}

size_t smoke_volume_get_bricks(const smoke_volume *volume, const smoke_brick **bricks,
                               const float **voxels) {
    USE_DEFAULT_FLOATS;
    *bricks = volume->fine.bricks;
    *voxels = volume->fine.voxels;
    return volume->fine.count;
}
