/* The stored model. docs/formats.md lists its chunks. */
#include "common/error.h"
#include "common/io/archive.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libmodal/model/material.h"
#include "libmodal/model/model.h"

static const archive_format format = {"AIRBMODL", 1, "modal model"};

static void put_shapes(archive_writer *to, const shape_set *shapes, size_t vertex_count) {
    archive_put_u64(to, shapes->count);
    archive_put_array(to, shapes->values, 3 * vertex_count * shapes->count, sizeof(float));
    archive_put_array(to, shapes->momentum, 3 * shapes->count, sizeof(double));
}

static void put_basis(archive_writer *to, const modal_model *model) {
    const elastic_forces *elastic = &model->elastic;
    archive_begin(to, "BEND");
    put_shapes(to, &model->basis, model->surface.vertex_count);
    archive_put_array(to, model->basis_frequencies, model->basis.count, sizeof(double));
    archive_put_u64(to, elastic->point_count);
    for (size_t i = 0; i < elastic->point_count; i++)
        archive_put_double(to, elastic->volumes[i]);
    for (size_t i = 0; i < elastic->numbers.rows; i++)
        archive_put_array(to, matrix_row(elastic->numbers, i), elastic->numbers.columns,
                          sizeof(double));
    archive_end(to);
}

static void put_model(archive_writer *to, const void *object) {
    const modal_model *model = object;
    const model_surface *surface = &model->surface;
    archive_begin(to, "BODY");
    archive_put_array(to, &model->material, 5, sizeof(double));
    archive_put_double(to, model->volume);
    archive_put_array(to, model->centre, 3, sizeof(double));
    archive_put_array(to, model->inertia, 9, sizeof(double));
    archive_put_u32(to, model->clamped);
    archive_end(to);

    archive_begin(to, "SURF");
    archive_put_u64(to, surface->vertex_count);
    archive_put_u64(to, surface->source_vertex_count);
    archive_put_u64(to, surface->closed_count);
    archive_put_u64(to, surface->triangle_count);
    archive_put_array(to, surface->vertices, 3 * surface->vertex_count, sizeof(float));
    archive_put_array(to, surface->normals, 3 * surface->vertex_count, sizeof(float));
    archive_put_array(to, surface->corners, 3 * surface->closed_count, sizeof(uint32_t));
    archive_end(to);

    archive_begin(to, "MODE");
    put_shapes(to, &model->modes, surface->vertex_count);
    archive_put_array(to, model->frequencies, model->modes.count, sizeof(double));
    archive_put_double(to, model->frequency_error);
    archive_end(to);
    if (model->basis.count)
        put_basis(to, model);
    radiation_put(to, &model->radiation);
}

/* These refuse numbers so large that their products would overflow. */
static float *get_floats(archive_reader *from, size_t count) {
    float *values = archive_get_array(from, count, sizeof *values);
    bool sound = true;
    for (size_t i = 0; values && i < count; i++)
        sound &= fabsf(values[i]) < 1e15f;
    archive_require(from, sound);
    return values;
}

static void require_doubles(archive_reader *from, const double *values, size_t count) {
    bool sound = true;
    for (size_t i = 0; values && i < count; i++)
        sound &= fabs(values[i]) < 1e100;
    archive_require(from, sound);
}

static double *get_doubles(archive_reader *from, size_t count) {
    double *values = archive_get_array(from, count, sizeof *values);
    require_doubles(from, values, count);
    return values;
}

static void get_body(archive_reader *from, modal_model *model) {
    archive_expect(from, "BODY");
    archive_get_into(from, &model->material, 5, sizeof(double));
    model->volume = archive_get_double(from);
    archive_get_into(from, model->centre, 3, sizeof(double));
    archive_get_into(from, model->inertia, 9, sizeof(double));
    model->clamped = archive_get_u32(from);
    require_doubles(from, model->centre, 3);
    require_doubles(from, model->inertia, 9);
    archive_require(from, material_check(&model->material, NULL) == AIRBEND_OK &&
                              model->volume > 0 && model->volume < 1e30);
    archive_leave(from);
}

static void get_surface(archive_reader *from, model_surface *surface) {
    archive_expect(from, "SURF");
    surface->vertex_count = archive_get_count(from, 2 * sizeof(vec3));
    surface->source_vertex_count = archive_get_count(from, 1);
    surface->closed_count = archive_get_count(from, 3 * sizeof(uint32_t));
    surface->triangle_count = archive_get_count(from, 1);
    surface->vertices = (vec3 *)get_floats(from, 3 * surface->vertex_count);
    surface->normals = (vec3 *)get_floats(from, 3 * surface->vertex_count);
    surface->corners = archive_get_array(from, 3 * surface->closed_count, sizeof(uint32_t));
    bool sound = surface->source_vertex_count <= surface->vertex_count &&
                 surface->triangle_count > 0 && surface->triangle_count <= surface->closed_count;
    for (size_t i = 0; surface->corners && i < 3 * surface->closed_count; i++)
        sound &= surface->corners[i] < surface->vertex_count;
    archive_require(from, sound);
    archive_leave(from);
}

static void get_shapes(archive_reader *from, shape_set *shapes, size_t vertex_count, size_t most) {
    size_t count = archive_get_count(from, MAX(vertex_count, 1) * sizeof(vec3));
    shapes->count = archive_require(from, count > 0 && count <= most) ? count : 0;
    shapes->values = get_floats(from, 3 * vertex_count * shapes->count);
    shapes->momentum = get_doubles(from, 3 * shapes->count);
}

static double *get_frequencies(archive_reader *from, size_t count) {
    double *hertz = get_doubles(from, count);
    for (size_t i = 0; hertz && i < count; i++)
        archive_require(from, hertz[i] >= (i ? hertz[i - 1] : 1e-12) && hertz[i] < 1e15);
    return hertz;
}

static void get_modes(archive_reader *from, modal_model *model) {
    archive_expect(from, "MODE");
    get_shapes(from, &model->modes, model->surface.vertex_count, MODEL_MAX_MODES);
    model->frequencies = get_frequencies(from, model->modes.count);
    model->frequency_error = archive_get_double(from);
    require_doubles(from, &model->frequency_error, 1);
    archive_leave(from);
}

/* False if memory runs out. */
static bool get_basis(archive_reader *from, modal_model *model) {
    if (!archive_enter(from, "BEND"))
        return true;
    get_shapes(from, &model->basis, model->surface.vertex_count, MODEL_MAX_BASIS);
    size_t count = model->basis.count;
    model->basis_frequencies = get_frequencies(from, count);
    elastic_forces *elastic = &model->elastic;
    size_t points = elastic->point_count =
        archive_get_count(from, (9 * count + 1) * sizeof(double));
    elastic->volumes = get_doubles(from, points);
    for (size_t i = 0; elastic->volumes && i < points; i++)
        archive_require(from, elastic->volumes[i] >= 0);
    if (!archive_require(from, points > 0 || count <= MODEL_MAX_TABLE))
        return true;
    matrix numbers = elastic->numbers =
        points ? matrix_make(9 * points, count) : matrix_make(pairs_of(count + 1), pairs_of(count));
    for (size_t i = 0; numbers.at && i < numbers.rows; i++) {
        archive_get_into(from, matrix_row(numbers, i), numbers.columns, sizeof(double));
        require_doubles(from, matrix_row(numbers, i), numbers.columns);
    }
    archive_leave(from);
    return numbers.at;
}

static airbend_status load(input_place place, modal_model **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    archive_reader *from;
    TRY(archive_load(place, &format, &from, error));
    modal_model *model = alloc_array(1, sizeof *model);
    if (!model) {
        archive_close(from, NULL);
        return fail_memory(error);
    }
    get_body(from, model);
    get_surface(from, &model->surface);
    get_modes(from, model);
    bool has_memory = get_basis(from, model);
    radiation_get(from, &model->radiation, model->modes.count);
    airbend_status status = archive_close(from, error);
    if (!has_memory || (status == AIRBEND_OK && !model_set_damping(model)))
        status = fail_memory(error);
    if (status == AIRBEND_OK)
        *out = model;
    else
        modal_model_free(model);
    return status;
}

airbend_status modal_model_load(const char *path, modal_model **out, airbend_error *error) {
    return load(FROM_PATH(path), out, error);
}

airbend_status modal_model_load_memory(const void *data, size_t size, modal_model **out,
                                       airbend_error *error) {
    return load(FROM_MEMORY(data, size), out, error);
}

airbend_status modal_model_save(const modal_model *model, const char *path, airbend_error *error) {
    return archive_save(TO_PATH(path), &format, put_model, model, error);
}

airbend_status modal_model_save_memory(const modal_model *model, void **data, size_t *size,
                                       airbend_error *error) {
    return archive_save(TO_MEMORY(data, size), &format, put_model, model, error);
}
