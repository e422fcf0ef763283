/* Volumes to NumPy's NPZ: a ZIP of NPY arrays. */
#include "common/error.h"
#include "common/os/floats.h"
#include "libsmoke/io/color.h"
#include "libsmoke/io/zip.h"

#include <stdio.h>

enum { HEADER_SIZE = 128, PREAMBLE_SIZE = 10 };

static void begin_array(zip_writer *zip, const char *type, const char *shape, bool deflated) {
    char header[HEADER_SIZE] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_SIZE - PREAMBLE_SIZE};
    char *text = header + PREAMBLE_SIZE;
    int length = snprintf(text, HEADER_SIZE - PREAMBLE_SIZE,
                          "{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", type, shape);
    memset(text + length, ' ', (size_t)(HEADER_SIZE - PREAMBLE_SIZE - length));
    header[HEADER_SIZE - 1] = '\n';
    zip_begin_entry(zip, deflated);
    zip_write(zip, header, sizeof header);
}

static void begin_grid(zip_writer *zip, const int32_t size[3], int parts, bool deflated) {
    char shape[48];
    snprintf(shape, sizeof shape, "%d, %d, %d%s", size[2], size[1], size[0],
             parts == 3 ? ", 3" : "");
    begin_array(zip, "<f4", shape, deflated);
}

static void put_field(zip_writer *zip, const char *name, const packed_field *field) {
    if (field->count == 0)
        return;
    begin_grid(zip, field->size, 1, false);
    zip_write(zip, field->values, field->count * sizeof(float));
    zip_end_entry(zip, name);
}

static void put_doubles(zip_writer *zip, const char *name, const double *values, size_t count) {
    begin_array(zip, "<f8", count == 1 ? "" : "3,", false);
    zip_write(zip, values, count * sizeof *values);
    zip_end_entry(zip, name);
}

/* A plane at a time, so that the dense array is never in memory. There is a set for each part. */
static bool put_fine(zip_writer *zip, const char *name, const smoke_volume *volume,
                     const brick_set *sets, int parts) {
    int32_t size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = volume->info.grid[axis] * volume->info.upsample;
    size_t count = (size_t)size[0] * (size_t)size[1], first[3] = {0};
    float *planes = alloc_array(count, (parts == 3 ? 6 : 1) * sizeof *planes);
    if (!planes)
        return false;

    float *joined = parts == 3 ? planes + 3 * count : planes;
    begin_grid(zip, size, parts, true);
    for (int32_t z = 0; z < size[2]; z++) {
        for (int part = 0; part < parts; part++)
            brick_set_fill_plane(&sets[part], size, z, &first[part], planes + (size_t)part * count);
        for (size_t i = 0; parts == 3 && i < 3 * count; i++)
            joined[i] = planes[i % 3 * count + i / 3];
        zip_write(zip, joined, (size_t)parts * count * sizeof *joined);
    }
    zip_end_entry(zip, name);
    free(planes);
    return true;
}

static void put_color(zip_writer *zip, const smoke_volume *volume) {
    enum { PIECE = 256 };
    size_t count = volume->fields[SMOKE_FIELD_DENSITY].count;
    begin_grid(zip, volume->info.grid, 3, false);
    for (size_t start = 0; start < count; start += PIECE) {
        float piece[3 * PIECE];
        size_t floats = 3 * MIN(PIECE, count - start);
        for (size_t i = 0; i < floats; i++)
            piece[i] = color_in_cell(volume, start + i / 3, (int)(i % 3));
        zip_write(zip, piece, floats * sizeof *piece);
    }
    zip_end_entry(zip, "color.npy");
}

static bool put_detail(zip_writer *zip, const smoke_volume *volume) {
    return put_fine(zip, "density.npy", volume, &volume->fine, 1) &&
           (!volume->fields[SMOKE_FIELD_FLAME].count ||
            put_fine(zip, "flame.npy", volume, &volume->fine_flame, 1)) &&
           (!volume_has_color(volume) ||
            put_fine(zip, "color.npy", volume, volume->fine_colors, 3));
}

static airbend_status write_npz(const smoke_volume *volume, output_place place,
                                airbend_error *error) {
    const smoke_volume_info *info = &volume->info;
    TRY(volume_require_content(volume, error));
    zip_writer zip = {0};
    TRY(output_open_at(place, &zip.file, error));

    bool is_fine = info->upsample > 1;
    bool has_detail = !is_fine || put_detail(&zip, volume);
    for (smoke_field_id id = 0; id < FIELD_COUNT; id++) {
        char name[NPZ_NAME_SIZE];
        snprintf(name, sizeof name, "%s%s.npy",
                 is_fine && (id == SMOKE_FIELD_DENSITY || id == SMOKE_FIELD_FLAME) ? "coarse_" : "",
                 field_name(id));
        put_field(&zip, name, &volume->fields[id]);
    }
    if (!is_fine && volume_has_color(volume))
        put_color(&zip, volume);
    const double origin[] = {as_typed(info->origin.x), as_typed(info->origin.y),
                             as_typed(info->origin.z)};
    put_doubles(&zip, "dx.npy", &(double){as_typed(info->cell_size)}, 1);
    put_doubles(&zip, "origin.npy", origin, 3);
    put_doubles(&zip, "time.npy", &info->time, 1);

    if (zip_finish(&zip) && has_detail)
        return output_commit(zip.file, error);
    output_discard(zip.file);
    return fail_memory(error);
}

airbend_status smoke_volume_write_npz(const smoke_volume *volume, const char *path,
                                      airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return write_npz(volume, TO_PATH(path), error);
}

airbend_status smoke_volume_write_npz_memory(const smoke_volume *volume, void **data, size_t *size,
                                             airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *data = NULL;
    return write_npz(volume, TO_MEMORY(data, size), error);
}
