#include "common/os/floats.h"
#include "common/sized.h"
#include "libmodal/build/solution.h"
#include "libmodal/build/surface.h"
#include "libmodal/model/material.h"
#include "libmodal/reduce/cubature.h"
#include "libmodal/reduce/table.h"

enum { MOST_MODES = 300, MOST_CLAMPS = 16, MOST_TRIANGLES = 4000000 };

/* Metres across. Without a unit, an object past the first is doubted and past the second refused.
 */
#define LARGE_SIZE 5.0
#define MILLIMETRE_SIZE 30.0

void modal_build_options_init(modal_build_options *options, size_t size) {
    modal_build_options defaults = {.accuracy = 0.002, .mode_count = 30};
    modal_material_find("steel", &defaults.material, NULL);
    sized_export(options, size, &defaults, sizeof defaults);
}

static airbend_status check_options(const modal_build_options *options, airbend_error *error) {
    TRY(material_check(&options->material, error));
    /* Sound is slower than 10 m/s only in jelly. */
    if (options->material.young < 10 * 10 * options->material.density)
        warn_at((warning_sink){options->warn, options->user}, NULL, 0,
                "a Young's modulus of %g pascals is as soft as jelly; if it is in megapascals, "
                "give %ge6",
                options->material.young, options->material.young);
    if (!(options->metres_per_unit >= 0 && options->metres_per_unit < INFINITY))
        return fail(error, AIRBEND_EINVAL, "metres_per_unit must be 0 or more");
    if (!(options->accuracy >= 1e-5 && options->accuracy <= 0.5))
        return fail(error, AIRBEND_EINVAL, "the accuracy must be from 0.00001 to 0.5");
    if (options->mode_count == 0 || options->mode_count > MOST_MODES)
        return fail(error, options->mode_count ? AIRBEND_ELIMIT : AIRBEND_EINVAL,
                    "there may be from 1 to %d modes", MOST_MODES);
    if (options->basis_size == 1 || options->basis_size > MODEL_MAX_BASIS)
        return fail(error, options->basis_size > 1 ? AIRBEND_ELIMIT : AIRBEND_EINVAL,
                    "a basis has from 2 to %d shapes", MODEL_MAX_BASIS);
    if (options->clamp_count > MOST_CLAMPS)
        return fail(error, AIRBEND_ELIMIT, "there may be at most %d clamps", MOST_CLAMPS);
    if (options->clamp_count > 0 && !options->clamps)
        return fail(error, AIRBEND_EINVAL, "the clamps are NULL");
    for (size_t i = 0; i < options->clamp_count; i++) {
        vec3 low = options->clamps[i].low, high = options->clamps[i].high;
        if (!(low.x <= high.x && low.y <= high.y && low.z <= high.z))
            return fail(error, AIRBEND_EINVAL,
                        "the clamp holds nothing: one of its ranges ends before it starts");
    }
    return AIRBEND_OK;
}

static airbend_status check_mesh(const modal_mesh *mesh, box3 *bounds, airbend_error *error) {
    if (!mesh || !mesh->vertices || !mesh->triangles || mesh->triangle_count == 0)
        return fail(error, AIRBEND_EINVAL, "the mesh is empty: it has no faces");
    if (mesh->triangle_count > MOST_TRIANGLES || mesh->vertex_count > 3 * (size_t)MOST_TRIANGLES)
        return fail(error, AIRBEND_ELIMIT,
                    "a mesh has at most %d triangles, and three times as many vertices",
                    MOST_TRIANGLES);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (!vec3_is_finite(mesh->vertices[i]))
            return fail(error, AIRBEND_EINVAL, "vertex %zu is not a finite number", i);
    *bounds = BOX3_EMPTY;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->triangles[i] >= mesh->vertex_count)
            return fail(error, AIRBEND_EINVAL, "triangle %zu names vertex %u, but there are %zu",
                        i / 3, mesh->triangles[i], mesh->vertex_count);
        box3_include(bounds, point3_of(mesh->vertices[mesh->triangles[i]]));
    }
    return AIRBEND_OK;
}

static airbend_status check_size(const modal_mesh *mesh, box3 bounds,
                                 const modal_build_options *options, double scale,
                                 airbend_error *error) {
    point3 sides = point3_sub(bounds.high, bounds.low);
    double size = scale * fmax(sides.at[0], fmax(sides.at[1], sides.at[2]));
    if (size == 0)
        return fail(error, AIRBEND_EINVAL, "the mesh is empty: none of its faces has any area");
    if (options->metres_per_unit == 0 && size > MILLIMETRE_SIZE)
        return fail(
            error, AIRBEND_EINVAL,
            "the mesh is %.4g metres across, so it is probably in millimetres; give --input-unit "
            "mm, or --input-unit m if it is that large",
            size);
    if (size < 1e-6 || size > 1e5)
        return fail(
            error, AIRBEND_ELIMIT,
            "the mesh is %.4g metres across, but must be from 1e-6 to 1e5; check its --input-unit",
            size);
    if (scale * fmax(point3_length(bounds.low), point3_length(bounds.high)) > 1000 * size)
        return fail(error, AIRBEND_ELIMIT,
                    "the mesh lies over 1000 times its size from the origin, where its shape is "
                    "lost to rounding; move it nearer");
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (scale * point3_length(point3_of(mesh->vertices[i])) > 1e12)
            return fail(error, AIRBEND_ELIMIT, "a vertex is too far away");
    if (options->thickness != 0 &&
        !(options->thickness >= 2e-4 * size && options->thickness <= size))
        return fail(error, AIRBEND_EINVAL,
                    "the thickness is %g metres, but for an object %.4g across it must be from "
                    "%.3g to that",
                    options->thickness, size, 2e-4 * size);
    if (options->metres_per_unit == 0 && size > LARGE_SIZE)
        warn_at((warning_sink){options->warn, options->user}, NULL, 0,
                "the mesh is %.4g metres across; if it is in millimetres or centimetres, give "
                "--input-unit",
                size);
    return AIRBEND_OK;
}

static airbend_status check_reach(const modal_build_options *options, box3 bounds, box3 clamp,
                                  double scale, airbend_error *error) {
    box3 near = box3_grown(clamp, 10 * GRID_TOLERANCE * box3_diagonal(bounds));
    const double *low = bounds.low.at, *high = bounds.high.at;
    if (box3_meets(&near, &bounds))
        return AIRBEND_OK;
    return fail(error, AIRBEND_EINVAL,
                "%s holds nothing: the mesh lies in %.4g:%.4g,%.4g:%.4g,%.4g:%.4g",
                options->clamp_count > 1 ? "a clamp" : "the clamp", low[0] / scale, high[0] / scale,
                low[1] / scale, high[1] / scale, low[2] / scale, high[2] / scale);
}

static airbend_status place(const modal_mesh *mesh, const modal_build_options *options,
                            placed_object *object, box3 *clamps, airbend_error *error) {
    double scale = options->metres_per_unit > 0 ? options->metres_per_unit : 1;
    box3 bounds;
    TRY(check_mesh(mesh, &bounds, error));
    TRY(check_size(mesh, bounds, options, scale, error));
    closed_mesh *closed = &object->mesh;
    TRY(mesh_repair(mesh, scale, options->thickness, (warning_sink){options->warn, options->user},
                    closed, error));
    /* A clamp's faces must lie between cells. */
    object->frame = options->clamp_count ? FRAME_UNTURNED : frame_choose(closed);
    point3 *turned = alloc_array(closed->points.count, sizeof *turned);
    for (size_t i = 0; turned && i < closed->points.count; i++)
        turned[i] = frame_enter(&object->frame, closed->points.at[i]);
    bool made = turned && solid_init(&object->turned, turned, closed->points.count,
                                     closed->triangles.at[0], closed->triangles.count);
    free(turned);
    if (!made)
        return fail_memory(error);
    for (size_t i = 0; i < options->clamp_count; i++) {
        clamps[i] = (box3){point3_scale(point3_of(options->clamps[i].low), scale),
                           point3_scale(point3_of(options->clamps[i].high), scale)};
        TRY(check_reach(options, object->turned.bounds, clamps[i], scale, error));
    }
    return AIRBEND_OK;
}

static double *hertz_of(const double *squares, size_t count, const modal_material *material) {
    double *hertz = alloc_array(count, sizeof *hertz);
    for (size_t i = 0; hertz && i < count; i++)
        hertz[i] = sqrt(squares[i] * material->young / material->density) / (2 * PI);
    return hertz;
}

static airbend_status add_basis(const placed_object *object, const modal_solution *solution,
                                size_t size, modal_model *model, progress_span progress,
                                airbend_error *error) {
    const fe_system *system = &solution->system;
    bending_basis basis = {0};
    bool made = basis_make(&basis, &solution->factor, &object->turned, solution->shapes,
                           solution->squares, size) &&
                surface_take_shapes(object, system, basis.fields, model, &model->basis);
    model->basis_frequencies = made ? hertz_of(basis.squares, size, &model->material) : NULL;
    airbend_status status =
        model->basis_frequencies ? progress_at(progress, 0.4, error) : fail_memory(error);
    if (status == AIRBEND_OK && !(basis.squares[0] > 0.5 * solution->squares[0]))
        status = fail(error, AIRBEND_ELIMIT, "the object is too slender for a basis of %zu shapes",
                      size);
    if (status == AIRBEND_OK && size > MODEL_MAX_TABLE)
        status = cubature_make(system, &basis, &model->material, &model->elastic,
                               progress_part(progress, 0.5, 1), error);
    else if (status == AIRBEND_OK && !table_make(system, &basis, &model->material, &model->elastic))
        status = fail_memory(error);
    basis_release(&basis);
    return status;
}

static bool fill_model(placed_object *object, const modal_solution *solution,
                       size_t source_vertex_count, modal_model *model) {
    size_t count = solution->shapes.columns;
    model->clamped = solution->cells.is_held;
    model->frequency_error = solution->worst_error;
    model->frequencies = hertz_of(solution->squares, count, &model->material);
    surface_weigh(object, &solution->cells, model);
    return model->frequencies &&
           surface_make(object, source_vertex_count, count, &model->surface) &&
           surface_take_shapes(object, &solution->system, solution->shapes, model, &model->modes) &&
           model_set_damping(model);
}

static airbend_status build(const modal_mesh *mesh, const modal_build_options *options,
                            pool *threads, placed_object *object, modal_solution *solution,
                            modal_model *model, airbend_error *error) {
    progress_span progress = {options->progress, options->user, 0, 1};
    box3 clamps[MOST_CLAMPS];
    TRY(place(mesh, options, object, clamps, error));
    TRY(solution_find(solution, &object->turned, clamps, options, threads,
                      progress_part(progress, 0, options->basis_size ? 0.7 : 0.95), error));
    model->material = options->material;
    if (!fill_model(object, solution, mesh->vertex_count, model))
        return fail_memory(error);
    if (options->basis_size)
        TRY(add_basis(object, solution, options->basis_size, model, progress_part(progress, 0.7, 1),
                      error));
    return progress_at(progress, 1, error);
}

airbend_status modal_model_build(const modal_mesh *mesh, const modal_build_options *options,
                                 modal_model **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    modal_build_options chosen;
    modal_build_options_init(&chosen, sizeof chosen);
    TRY(sized_import(&chosen, sizeof chosen, options, "modal_build_options", error));
    TRY(check_options(&chosen, error));
    chosen.mode_count = MAX(chosen.mode_count, basis_mode_count(chosen.basis_size));
    pool *threads;
    TRY(pool_create(&chosen.threads, &threads, error));
    placed_object object = {0};
    modal_solution *solution = alloc_array(1, sizeof *solution);
    modal_model *model = alloc_array(1, sizeof *model);
    /* Work that is too small to hand to the pool must round as the pool's does. */
    uint64_t mode = fast_floats_begin();
    airbend_status status = solution && model
                                ? build(mesh, &chosen, threads, &object, solution, model, error)
                                : fail_memory(error);
    fast_floats_end(mode);
    if (solution)
        solution_release(solution);
    free(solution);
    closed_mesh_release(&object.mesh);
    solid_release(&object.turned);
    pool_free(threads);
    if (status == AIRBEND_OK)
        *out = model;
    else
        modal_model_free(model);
    return status;
}
