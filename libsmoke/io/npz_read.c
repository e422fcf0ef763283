/* A solver's fields from NumPy's NPZ. */
#include "common/error.h"
#include "common/io/binary.h"
#include "common/io/input.h"
#include "common/io/zip_read.h"
#include "common/os/floats.h"
#include "libsmoke/io/color.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_HEADER_SIZE = 1024, MOST_SIDE = 2049 };

typedef struct npy_array {
    uint8_t *content; /* NULL when the file has no such array */
    const uint8_t *values;
    size_t count, item_size;
    int32_t size[4]; /* along X, Y and Z: the shape, reversed; and then a colour's parts */
    int dimensions;
    bool is_fortran;
} npy_array;

static bool parse_shape(const char *text, npy_array *array) {
    int32_t shape[4] = {0};
    array->count = 1;
    for (char *end; *(text += strspn(text, " ,")) != ')'; text = end) {
        long side = strtol(text, &end, 10);
        if (end == text || side < 1 || side > MOST_SIDE || array->dimensions == 4)
            return false;
        shape[array->dimensions++] = (int32_t)side;
        array->count *= (size_t)side;
    }
    for (int axis = 0; axis < 3; axis++)
        array->size[axis] = shape[2 - axis];
    array->size[3] = shape[3];
    return true;
}

/* `content` holds the first MOST_HEADER_SIZE bytes of `size`. Returns the header's size, or 0. */
static size_t parse_header(uint8_t *content, uint64_t size, npy_array *array) {
    if (size < 12 || memcmp(content, "\x93NUMPY", 6) != 0)
        return 0;
    size_t text_start = content[6] == 1 ? 10 : 12;
    uint64_t end = text_start + bytes_little_endian(content + 8, text_start - 8);
    if (end > MIN(size, MOST_HEADER_SIZE))
        return 0;
    content[end] = '\0';
    const char *text = (const char *)content + text_start;
    const char *shape = strchr(text, '(');
    array->item_size = strstr(text, "'<f4'") ? 4 : strstr(text, "'<f8'") ? 8 : 0;
    array->is_fortran = strstr(text, "True");
    bool fits = array->item_size && shape && parse_shape(shape + 1, array) &&
                size == end + array->count * array->item_size;
    return fits ? (size_t)end : 0;
}

static airbend_status read_array(const zip_archive *zip, const char *name, npy_array *array,
                                 airbend_error *error) {
    uint8_t *start;
    uint64_t size;
    *array = (npy_array){0};
    TRY(zip_extract(zip, name, MOST_HEADER_SIZE, &start, &size, error));
    if (!start)
        return AIRBEND_OK;
    size_t header_size = parse_header(start, size, array);
    free(start);
    if (header_size == 0)
        return fail_at(error, AIRBEND_EPARSE, zip->name, 0,
                       "%s must be float32 or float64, and at most %d along each axis", name,
                       MOST_SIDE);
    TRY(zip_extract(zip, name, (size_t)size, &array->content, &size, error));
    array->values = array->content + header_size;
    return AIRBEND_OK;
}

static double item_at(const npy_array *array, size_t index) {
    float narrow;
    double wide;
    if (array->item_size == sizeof wide)
        return *(double *)memcpy(&wide, array->values + index * sizeof wide, sizeof wide);
    return *(float *)memcpy(&narrow, array->values + index * sizeof narrow, sizeof narrow);
}

/* Leaves the values alone when the array is absent. */
static airbend_status read_numbers(const zip_archive *zip, const char *name, double *values,
                                   size_t count, airbend_error *error) {
    npy_array array;
    TRY(read_array(zip, name, &array, error));
    bool fits = !array.content || array.count == count;
    for (size_t i = 0; i < count && fits && array.content; i++)
        values[i] = item_at(&array, i);
    free(array.content);
    return fits ? AIRBEND_OK
                : fail_at(error, AIRBEND_EPARSE, zip->name, 0, "%s must hold %zu number%s", name,
                          count, count == 1 ? "" : "s");
}

/* Cells count with X fastest. */
static double cell_item(const npy_array *array, size_t cell, size_t part) {
    size_t width = (size_t)array->size[0], height = (size_t)array->size[1],
           depth = (size_t)array->size[2];
    if (!array->is_fortran)
        return item_at(array, array->dimensions == 4 ? 3 * cell + part : cell);
    size_t x = cell % width, y = cell / width % height, z = cell / width / height;
    return item_at(array, ((part * width + x) * height + y) * depth + z);
}

static bool copy_values(const npy_array *array, packed_field *field) {
    bool all_finite = true;
    for (size_t cell = 0; cell < field->count; cell++) {
        field->values[cell] = (float)cell_item(array, cell, 0);
        all_finite &= isfinite(field->values[cell]) != 0;
    }
    return all_finite;
}

static airbend_status store_field(const zip_archive *zip, const char *name, const npy_array *array,
                                  smoke_volume *volume, smoke_field_id id, airbend_error *error) {
    int32_t expected[3];
    if (id == SMOKE_FIELD_DENSITY)
        memcpy(volume->info.grid, array->size, sizeof expected);
    for (int axis = 0; axis < 3; axis++)
        expected[axis] = volume->info.grid[axis] + (id == SMOKE_FIELD_VELOCITY_X + axis);
    if (array->dimensions != 3)
        return fail_at(error, AIRBEND_EPARSE, zip->name, 0, "%s must have three axes", name);
    if (memcmp(expected, array->size, sizeof expected) != 0)
        return fail_at(error, AIRBEND_EPARSE, zip->name, 0,
                       "%s has the shape (%d, %d, %d), but the density calls for (%d, %d, %d)",
                       name, array->size[2], array->size[1], array->size[0], expected[2],
                       expected[1], expected[0]);
    if (!packed_resize(&volume->fields[id], array->size))
        return fail_memory(error);
    if (!copy_values(array, &volume->fields[id]))
        return fail_at(error, AIRBEND_EPARSE, zip->name, 0, "%s holds NaN or infinity", name);
    return AIRBEND_OK;
}

static airbend_status read_field(const zip_archive *zip, const char *name, smoke_volume *volume,
                                 smoke_field_id id, airbend_error *error) {
    npy_array array;
    TRY(read_array(zip, name, &array, error));
    airbend_status status =
        array.content ? store_field(zip, name, &array, volume, id, error) : AIRBEND_OK;
    free(array.content);
    return status;
}

/* The solver's own red, green and blue stay wherever `color` is still what they gave. */
static airbend_status store_color(const zip_archive *zip, const npy_array *array,
                                  smoke_volume *volume, airbend_error *error) {
    const packed_field *density = &volume->fields[SMOKE_FIELD_DENSITY];
    bool has_own = volume_has_color(volume);
    if (array->size[3] != 3 || memcmp(array->size, density->size, sizeof density->size) != 0)
        return fail_at(error, AIRBEND_EPARSE, zip->name, 0,
                       "color.npy must have the shape (%d, %d, %d, 3)", density->size[2],
                       density->size[1], density->size[0]);
    for (int part = 0; part < 3; part++) {
        packed_field *field = &volume->fields[SMOKE_FIELD_RED + part];
        if (!has_own && !packed_resize(field, density->size))
            return fail_memory(error);
        for (size_t cell = 0; cell < density->count; cell++) {
            double color = cell_item(array, cell, (size_t)part);
            if (density->values[cell] > 0 && !(color >= 0 && color <= 1.001))
                return fail_at(error, AIRBEND_EPARSE, zip->name, 0,
                               "color.npy must be from 0 to 1");
            if (!has_own || color != color_in_cell(volume, cell, part))
                field->values[cell] =
                    density->values[cell] > 0 ? (float)color * density->values[cell] : 0;
        }
    }
    return AIRBEND_OK;
}

static airbend_status read_color(const zip_archive *zip, smoke_volume *volume,
                                 airbend_error *error) {
    npy_array array;
    TRY(read_array(zip, "color.npy", &array, error));
    airbend_status status = array.content ? store_color(zip, &array, volume, error) : AIRBEND_OK;
    free(array.content);
    return status;
}

static airbend_status read_volume(const zip_archive *zip, smoke_volume *volume,
                                  airbend_error *error) {
    TRY(read_field(zip, "coarse_density.npy", volume, SMOKE_FIELD_DENSITY, error));
    bool is_fine = volume->fields[SMOKE_FIELD_DENSITY].count > 0;
    for (smoke_field_id id = 0; id < FIELD_COUNT; id++) {
        char name[NPZ_NAME_SIZE];
        snprintf(name, sizeof name, "%s%s.npy", is_fine && id == SMOKE_FIELD_FLAME ? "coarse_" : "",
                 field_name(id));
        if (volume->fields[id].count == 0)
            TRY(read_field(zip, name, volume, id, error));
        if (volume->fields[id].count == 0 && !field_is_optional(id))
            return fail_at(error, AIRBEND_EPARSE, zip->name, 0, "it has no %s", name);
    }
    if (!is_fine)
        TRY(read_color(zip, volume, error));
    double cell_size = NAN, origin[3] = {0};
    TRY(read_numbers(zip, "dx.npy", &cell_size, 1, error));
    TRY(read_numbers(zip, "origin.npy", origin, 3, error));
    TRY(read_numbers(zip, "time.npy", &volume->info.time, 1, error));
    volume->info.cell_size = (float)cell_size;
    volume->info.origin = (airbend_vec3){(float)origin[0], (float)origin[1], (float)origin[2]};
    if (!(volume->info.cell_size > 0) || isinf(volume->info.time) ||
        !isfinite((float)(cell_size + fabs(origin[0]) + fabs(origin[1]) + fabs(origin[2]))))
        return fail_at(error, AIRBEND_EPARSE, zip->name, 0,
                       "it needs a dx above 0, and any origin and time must be finite");
    return AIRBEND_OK;
}

static airbend_status read_npz(smoke_volume *volume, input_place place, airbend_error *error) {
    input *from;
    char *data = NULL;
    size_t size = 0;
    volume_empty(volume);
    TRY(input_open_at(place, &from, error));
    airbend_status status = input_read_all(from, &data, &size, error);
    if (status == AIRBEND_OK)
        status =
            read_volume(&(zip_archive){input_name(from), (uint8_t *)data, size}, volume, error);
    if (status != AIRBEND_OK)
        volume_empty(volume);
    free(data);
    input_close(from);
    return status;
}

airbend_status smoke_volume_read_npz(smoke_volume *volume, const char *path, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return read_npz(volume, FROM_PATH(path), error);
}

airbend_status smoke_volume_read_npz_memory(smoke_volume *volume, const void *data, size_t size,
                                            airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return read_npz(volume, FROM_MEMORY(data, size), error);
}
