/* Volumes to OpenVDB files. */
#include "common/error.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libsmoke/field/edge_fade.h"
#include "libsmoke/field/flame.h"
#include "libsmoke/io/color.h"
#include "libsmoke/io/vdb_grid.h"

#include <math.h>
#include <string.h>

enum { EDGE = SMOKE_BRICK_EDGE, VDB_MAGIC = 0x56444220, FORMAT_VERSION = 224, LIBRARY_MAJOR = 10 };

static const smoke_vdb_options default_options = {.struct_size = sizeof default_options,
                                                  .half = 1,
                                                  .temperature = 1,
                                                  .velocity = 1,
                                                  .threshold = 1e-4f};

void smoke_vdb_options_init(smoke_vdb_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

/* Velocities at the cells' centres, which every reader takes. */
static void cut_velocity(const smoke_volume *volume, const int32_t origin[3],
                         const int32_t extent[3], float *voxels) {
    for (int axis = 0; axis < 3; axis++) {
        const packed_field *faces = &volume->fields[SMOKE_FIELD_VELOCITY_X + axis];
        ptrdiff_t across = packed_stride(faces, axis);
        for (int32_t z = 0; z < extent[2]; z++)
            for (int32_t y = 0; y < extent[1]; y++) {
                const float *row =
                    faces->values + packed_index(faces, origin[0], origin[1] + y, origin[2] + z);
                for (int32_t x = 0; x < extent[0]; x++)
                    voxels[((z * EDGE + y) * EDGE + x) * 3 + axis] = (row[x] + row[x + across]) / 2;
            }
    }
}

/* Whether a row of bricks is all 0. */
static bool is_empty(const packed_field *field, int32_t first_y, int32_t first_z) {
    size_t count = (size_t)field->size[0] * (size_t)MIN(EDGE, field->size[1] - first_y);
    for (int32_t z = first_z; z < MIN(first_z + EDGE, field->size[2]); z++) {
        const float *values = field->values + packed_index(field, 0, first_y, z);
        if (values[0] != 0 || memcmp(values, values + 1, (count - 1) * sizeof *values) != 0)
            return false;
    }
    return true;
}

typedef enum grid_kind {
    DENSITY_GRID,
    TEMPERATURE_GRID,
    FLAME_GRID,
    COLOR_GRID,
    VELOCITY_GRID,
    GRID_KINDS
} grid_kind;

typedef struct grid_writer {
    const smoke_volume *volume;
    const smoke_vdb_options *options;
    grid_kind kind;
    vdb_grid grid;
    int upsample;
    float scalars[SMOKE_BRICK_VOXELS], vectors[3 * SMOKE_BRICK_VOXELS]; /* of one brick */
} grid_writer;

/* As the renderer fades them, so that another's pictures show no box either. */
static void fade_brick(grid_writer *self, const int32_t origin[3]) {
    const smoke_vdb_options *options = self->options;
    const int32_t *cells = self->volume->info.grid;
    vec3 extent = vec3_scale((vec3){(float)cells[0], (float)cells[1], (float)cells[2]},
                             (float)self->upsample);
    float width = options->fade * MIN(extent.x, MIN(extent.y, extent.z));
    vec3 corner = {(float)origin[0] + 0.5f, (float)origin[1] + 0.5f, (float)origin[2] + 0.5f};
    if (width == 0 ||
        (!options->fade_sides && corner.y + EDGE < extent.y - 2 * width * (1 + 2 * EDGE_FADE_DOME)))
        return;
    for (int i = 0; i < SMOKE_BRICK_VOXELS; i++) {
        const int x = i % EDGE, y = i / EDGE % EDGE, z = i / (EDGE * EDGE);
        vec3 at = vec3_add(corner, (vec3){(float)x, (float)y, (float)z});
        if (!options->fade_sides)
            at = (vec3){clampf(at.x, width, extent.x - width), at.y,
                        clampf(at.z, width, extent.z - width)};
        float presence = edge_presence(extent, width, at), *value = &self->scalars[i];
        *value *= self->kind == DENSITY_GRID
                      ? edge_share(presence, MAX(*value, 0) * options->opacity * options->fade)
                      : edge_flame_share(presence);
    }
}

/* Readers blend a colour with its neighbours, so clean air takes the brick's mean. */
static void cut_color(grid_writer *self, const int32_t origin[3], const int32_t extent[3]) {
    for (int part = 0; part < 3; part++) {
        float colors[SMOKE_BRICK_VOXELS];
        float amount = 0, mass = 0;
        brick_cut(&self->volume->fields[SMOKE_FIELD_RED + part], origin, extent, colors);
        for (int i = 0; i < SMOKE_BRICK_VOXELS; i++) {
            amount += colors[i];
            mass += self->scalars[i];
        }
        for (int i = 0; i < SMOKE_BRICK_VOXELS; i++)
            self->vectors[3 * i + part] =
                clampf(self->scalars[i] > 0 ? colors[i] / self->scalars[i] : amount / mass, 0, 1);
    }
}

/* `scalars` holds the brick of the field that says where the grid is active. */
static void add_brick(grid_writer *self, const int32_t origin[3], const int32_t extent[3]) {
    if (self->kind == DENSITY_GRID || self->kind == FLAME_GRID)
        fade_brick(self, origin);
    /* Blender reads a fire's temperature as thousands of kelvin. */
    if (self->kind == TEMPERATURE_GRID && self->volume->fields[SMOKE_FIELD_FLAME].count)
        for (int i = 0; i < SMOKE_BRICK_VOXELS; i++)
            self->scalars[i] +=
                fabsf(self->scalars[i]) > self->options->threshold ? AIR_TEMPERATURE : 0;
    vdb_grid_add(&self->grid, origin, extent,
                 self->kind >= COLOR_GRID ? self->vectors : self->scalars);
}

static void add_coarse(grid_writer *self, const packed_field *field) {
    const int32_t *size = self->volume->info.grid;
    for (int32_t z = 0; z < size[2] && field->count; z += EDGE)
        for (int32_t y = 0; y < size[1]; y += EDGE)
            for (int32_t x = is_empty(field, y, z) ? size[0] : 0; x < size[0]; x += EDGE) {
                const int32_t origin[] = {x, y, z};
                const int32_t extent[] = {MIN(EDGE, size[0] - x), MIN(EDGE, size[1] - y),
                                          MIN(EDGE, size[2] - z)};
                if (brick_cut(field, origin, extent, self->scalars) <= self->options->threshold)
                    continue;
                if (self->kind == VELOCITY_GRID)
                    cut_velocity(self->volume, origin, extent, self->vectors);
                if (self->kind == COLOR_GRID)
                    cut_color(self, origin, extent);
                add_brick(self, origin, extent);
            }
}

static void add_fine(grid_writer *self, const brick_set *fine) {
    const brick_set *colors = self->volume->fine_colors;
    for (size_t i = 0; i < (self->kind == COLOR_GRID ? colors->count : fine->count); i++) {
        const int32_t origin[] = {fine->bricks[i].x, fine->bricks[i].y, fine->bricks[i].z};
        int32_t extent[3];
        size_t first = i * SMOKE_BRICK_VOXELS;
        if (fine->bricks[i].peak <= self->options->threshold)
            continue;
        for (int axis = 0; axis < 3; axis++)
            extent[axis] = MIN(EDGE, self->volume->info.grid[axis] * self->upsample - origin[axis]);
        memcpy(self->scalars, fine->voxels + first, sizeof self->scalars);
        for (size_t k = 0; self->kind == COLOR_GRID && k < COUNT_OF(self->vectors); k++)
            self->vectors[k] = colors[k % 3].voxels[first + k / 3];
        add_brick(self, origin, extent);
    }
}

static bool write_grid(grid_writer *self, grid_kind kind, output *file) {
    static const char *const names[2][GRID_KINDS] = {
        {"density", "temperature", "flame", "color", "velocity"},
        {"density", "temperature", "flame", "Cd", "vel"}};
    const smoke_volume *volume = self->volume;
    const smoke_volume_info *info = &volume->info;
    self->kind = kind;
    self->upsample = kind == TEMPERATURE_GRID || kind == VELOCITY_GRID ? 1 : info->upsample;
    self->grid =
        (vdb_grid){names[self->options->houdini_names != 0][kind],
                   kind >= COLOR_GRID ? 3 : 1,
                   self->options,
                   {as_typed(info->origin.x), as_typed(info->origin.y), as_typed(info->origin.z)},
                   as_typed(info->cell_size) / self->upsample,
                   kind == COLOR_GRID};
    if (self->upsample > 1)
        add_fine(self, kind == FLAME_GRID ? &volume->fine_flame : &volume->fine);
    else
        add_coarse(self, &volume->fields[kind == FLAME_GRID         ? SMOKE_FIELD_FLAME
                                         : kind == TEMPERATURE_GRID ? SMOKE_FIELD_TEMPERATURE
                                                                    : SMOKE_FIELD_DENSITY]);
    return vdb_grid_write(&self->grid, file);
}

static bool write_header(output *file, double time, unsigned grid_count) {
    /* A fixed identifier keeps the bytes repeatable. */
    static const char identifier[] = "a17be4d0-5a0c-4e00-8000-000000000001";
    byte_buffer header = {0};
    bytes_put_integer(&header, VDB_MAGIC, 8);
    bytes_put(&header, (const uint32_t[]){FORMAT_VERSION, LIBRARY_MAJOR, 0}, 3 * sizeof(uint32_t));
    bytes_put_integer(&header, 1, 1); /* grids carry their offsets */
    bytes_put(&header, identifier, strlen(identifier));
    bytes_put_integer(&header, 2, 4);
    vdb_put_metadata(&header, "creator", "string", "Airbend", strlen("Airbend"));
    vdb_put_metadata(&header, "time", "double", &time, sizeof time);
    bytes_put_integer(&header, grid_count, 4);
    if (!header.failed)
        output_bytes(file, header.data, header.size);
    free(header.data);
    return !header.failed;
}

static bool write_grids(output *file, const smoke_volume *volume,
                        const smoke_vdb_options *options) {
    const bool is_wanted[GRID_KINDS] = {true, options->temperature != 0,
                                        volume->fields[SMOKE_FIELD_FLAME].count > 0,
                                        volume_has_color(volume), options->velocity != 0};
    unsigned count = 0;
    for (grid_kind kind = 0; kind < GRID_KINDS; kind++)
        count += is_wanted[kind];
    grid_writer *writer = alloc_array(1, sizeof *writer);
    if (!writer)
        return false;
    writer->volume = volume;
    writer->options = options;
    bool is_whole = write_header(file, volume->info.time, count);
    for (grid_kind kind = 0; kind < GRID_KINDS && is_whole; kind++)
        is_whole = !is_wanted[kind] || write_grid(writer, kind, file);
    free(writer);
    return is_whole;
}

static airbend_status write_vdb(const smoke_volume *volume, output_place place,
                                const smoke_vdb_options *options, airbend_error *error) {
    smoke_vdb_options ours = default_options;
    TRY(sized_import(&ours, sizeof ours, options, "smoke_vdb_options", error));
    if (!(ours.threshold >= 0))
        return fail(error, AIRBEND_EINVAL, "the threshold must be 0 or more");
    if (!(ours.fade >= 0 && ours.fade <= 0.5f && ours.opacity >= 0 && isfinite(ours.opacity)))
        return fail(error, AIRBEND_EINVAL,
                    "the fade must be from 0 to 0.5, and the opacity 0 or more");
    TRY(volume_require_content(volume, error));
    output *file;
    TRY(output_open_at(place, &file, error));
    if (write_grids(file, volume, &ours))
        return output_commit(file, error);
    output_discard(file);
    return fail_memory(error);
}

airbend_status smoke_volume_write_vdb(const smoke_volume *volume, const char *path,
                                      const smoke_vdb_options *options, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return write_vdb(volume, TO_PATH(path), options, error);
}

airbend_status smoke_volume_write_vdb_memory(const smoke_volume *volume,
                                             const smoke_vdb_options *options, void **data,
                                             size_t *size, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *data = NULL;
    return write_vdb(volume, TO_MEMORY(data, size), options, error);
}
