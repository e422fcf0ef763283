#include "libsmoke/scene/domain.h"

#include "common/memory.h"
#include "libsmoke/scene/performer.h"
#include "libsmoke/scene/prop_place.h"

#define DEFAULT_SIZE ((vec3){1, 2, 1})
#define DEFAULT_CELL_COUNT (40.0 * 80 * 40)
#define MOST_CELLS_ALONG 1e9 /* far past the solver's limit, but safe in an int32_t */

/* For a domain that is fitted to performers, in the tallest one's height. */
#define FITTED_MARGIN 0.6f
#define PROP_MARGIN 0.25f
#define FITTED_UNIT 0.6f
#define FITTED_CELL (1.0f / 36)
#define HEADROOM 0.7f /* of the margin */
#define MOST_FITTED_CELLS 600e3

/* The smallest cell at which a grid covers the size. */
static float covering_cell(vec3 size, const int32_t grid[3]) {
    return MAX(size.x / (float)grid[0], MAX(size.y / (float)grid[1], size.z / (float)grid[2]));
}

/* The box that the performers need. Its performer_height is 0 when there are none. */
typedef struct stage {
    vec3 low, high;
    float performer_height;
} stage;

static stage find_stage(const smoke_scene *scene, float margin) {
    stage all = {vec3_all(INFINITY), vec3_all(-INFINITY), 0};
    for (size_t i = scene->first_performer; i && i < scene->count; i++) {
        if (scene->sections[i].kind != SECTION_PERFORMER)
            continue;
        performer each = performer_of(&scene->sections[i]);
        performer_reach reach =
            each.take ? performer_measure(&each) : (performer_reach){vec3_all(NAN)};
        if (!vec3_is_finite(reach.low))
            continue;
        float room = value_or(margin, FITTED_MARGIN * each.height);
        vec3 low = vec3_sub(reach.low, vec3_all(room));
        low.y = value_or(reach.floor, low.y);
        all.low = vec3_lowest(all.low, low);
        all.high =
            vec3_highest(all.high, vec3_add(reach.high, (vec3){room, HEADROOM * room, room}));
        all.performer_height = fmaxf(all.performer_height, each.height);
    }
    for (size_t i = SECTION_FIRST_NAMED; all.performer_height > 0 && i < scene->count; i++) {
        const section *each = &scene->sections[i];
        if (each->kind != SECTION_PROP || !vec3_is_finite(each->values.prop.position))
            continue;
        float room = PROP_MARGIN * all.performer_height;
        for (int corner = 0; corner < PROP_CORNERS; corner++) {
            vec3 at = prop_corner(&each->values.prop, corner);
            all.low = vec3_lowest(all.low, (vec3){at.x - room, all.low.y, at.z - room});
            all.high = vec3_highest(all.high, vec3_add(at, vec3_all(room)));
        }
    }
    return all;
}

/* `cell` is for when neither the grid nor the cell size is given. */
static domain_box cut_into_cells(const domain_settings *domain, vec3 size, double cell,
                                 bool must_cover) {
    domain_box box = {.cell_size = domain->cell_size};
    cell = isnan(domain->cell_size) ? cell : domain->cell_size;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        box.grid[axis] = domain->grid[0]
                             ? domain->grid[axis]
                             : (int32_t)fmin(fmax(round(vec3_component(size, axis) / cell), 1),
                                             MOST_CELLS_ALONG);

    vec3 cells = domain_extent(&box);
    if (isnan(box.cell_size))
        box.cell_size =
            must_cover ? covering_cell(size, box.grid) : 1 / middle_of(cells.x, cells.y, cells.z);
    return domain_make(box.grid, box.cell_size, domain->origin);
}

/* What the keys leave out follows from the stage, which stands in the middle of the floor. */
static domain_box fit_to_stage(const domain_settings *domain, bool has_origin, stage needed) {
    vec3 low = has_origin ? domain->origin : needed.low;
    vec3 size = vector_or(domain->size, vec3_highest(vec3_sub(needed.high, low), vec3_all(1e-3f)));
    bool is_fitted = !vec3_is_finite(domain->size);
    double volume = (double)size.x * size.y * size.z;
    double cell =
        is_fitted ? fmax(FITTED_CELL * needed.performer_height, cbrt(volume / MOST_FITTED_CELLS))
                  : cbrt(volume / DEFAULT_CELL_COUNT);
    domain_box box = cut_into_cells(domain, size, cell, true);
    vec3 corner = vec3_sub(vec3_lerp(needed.low, needed.high, 0.5f), vec3_scale(box.size, 0.5f));
    if (!has_origin)
        box.origin = (vec3){corner.x, needed.low.y, corner.z};
    if (is_fitted)
        box.unit = FITTED_UNIT * needed.performer_height;
    return box;
}

domain_box domain_of(const smoke_scene *scene) {
    const domain_settings *domain = &scene->sections[SECTION_DOMAIN].values.domain;
    stage needed = find_stage(scene, domain->margin);
    if (needed.performer_height > 0)
        return fit_to_stage(domain, section_gives(&scene->sections[SECTION_DOMAIN], "origin"),
                            needed);
    vec3 size = vector_or(domain->size, DEFAULT_SIZE);
    return cut_into_cells(domain, size, cbrt((double)size.x * size.y * size.z / DEFAULT_CELL_COUNT),
                          vector_is_given(domain->size));
}

void domain_check(const smoke_scene *scene, warning_sink warnings) {
    const domain_settings *domain = &scene->sections[SECTION_DOMAIN].values.domain;
    domain_box box = domain_of(scene);
    vec3 asked = vector_or(domain->size, box.size);
    if (domain->grid[0] && vec3_distance(asked, box.size) > 2 * box.cell_size)
        warn_at(warnings, scene->file, 0,
                "cells are cubes, so a grid of %dx%dx%d makes the domain %.3g x %.3g x %.3g m, not "
                "%.3g x %.3g x %.3g m",
                box.grid[0], box.grid[1], box.grid[2], box.size.x, box.size.y, box.size.z, asked.x,
                asked.y, asked.z);
}

/* Whether it asks for smoke, apart from soot and what plain gestures make. */
static bool asks_for_smoke(const section *each) {
    const section_values *values = &each->values;
    if (each->kind == SECTION_SOURCE)
        return values->object.source.rate > 0 &&
               (!(values->object.source.fuel > 0) || section_gives(each, "rate"));
    if (each->kind == SECTION_ACTIONS)
        return section_gives(each, "smoke") && values->actions.smoke > 0;
    return each->kind == SECTION_GESTURE && values->binding.smoke > 0;
}

/* Soot would fill a room with haze. Clearing can't tell it from other smoke, which must stay.
 * Less soot needs less of it, and whoever asks for more soot wants a cloud that lingers. */
static float default_clearing(const smoke_scene *scene, const smoke_solver_options *options) {
    smoke_solver_options usual;
    smoke_solver_options_init(&usual, sizeof usual);
    for (size_t i = 0; i < scene->count; i++)
        if (asks_for_smoke(&scene->sections[i]))
            return 0;
    return options->clearing * (MIN(options->soot, usual.soot) / MAX(options->soot, usual.soot));
}

smoke_solver_options domain_solver_options(const smoke_scene *scene) {
    const domain_settings *domain = &scene->sections[SECTION_DOMAIN].values.domain;
    smoke_solver_options options = scene->sections[SECTION_SMOKE].values.physics.solver;
    domain_box box = domain_of(scene);
    for (int axis = 0; axis < 3; axis++)
        options.grid[axis] = box.grid[axis];
    options.cell_size = box.cell_size;
    options.origin = box.origin;
    options.projection = domain->projection;
    options.block_size = domain->block_size;
    /* Whoever turns either off wants air that keeps still. */
    if ((options.buoyancy == 0 || options.vorticity == 0) &&
        !section_gives(&scene->sections[SECTION_SMOKE], "turbulence"))
        options.turbulence = 0;
    if (!section_gives(&scene->sections[SECTION_SMOKE], "clearing"))
        options.clearing = default_clearing(scene, &options);
    /* A performer stands on a floor, in the open. */
    bool is_stage =
        scene->first_performer && !section_gives(&scene->sections[SECTION_DOMAIN], "boundary");
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++) {
        smoke_boundary usual =
            is_stage && side != SMOKE_SIDE_BOTTOM ? SMOKE_BOUNDARY_OPEN : domain->boundary;
        options.boundary[side] = domain->side[side] < 0 ? usual : domain->side[side];
        options.wall_velocity[side] = domain->side_velocity[side];
    }
    return options;
}
