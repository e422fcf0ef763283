#include "libsmoke/solver/source_noise.h"

#include "libsmoke/solver/forces/forces.h"

/* See noise_style. */
#define PATCH_SPREAD 1.7f
#define WIDEST_SPREAD 2.8f
#define PATCH_HERTZ 0.25f
#define LEAST_CELLS_IN_A_PATCH 3.0f
/* Patches have the usual size, if that puts this many along a shape's longest side. */
#define LEAST_PATCHES_ACROSS 1.4f
#define MOST_PATCHES_ACROSS 3.0f
/* At full noise, cells emit nothing where it is this far below 0. */
#define HOLE_DEPTH 0.35f
/* Noise would cut a moving source's trail, so it is gone at this many of its depths a second. */
#define EVEN_PACE 10.0f
/* Of its dose, that a cell keeps in a hole, so that a source within one still emits. */
#define LEAST_SHARE 1e-3f
#define LEAST_DOSE 1e-12 /* cells; below it, those shares could underflow */

enum { MOST_CENTRINGS = 3 };
#define CENTRED_ENOUGH 0.03 /* of the dose's standard deviation */

/* Sums of the dose, and of that times each cell's place in the window and its square. */
typedef struct dose_moments {
    dose_totals totals;
    double first[AXIS_COUNT], second[AXIS_COUNT];
} dose_moments;

/* What multiplies the dose: level + tilt . place + unevenness * noise. */
typedef struct dose_factor {
    float level, tilt[AXIS_COUNT], unevenness;
    const noise *noise; /* or NULL */
} dose_factor;

static dose_moments scale_dose(const air *fluid, cell_box cells, dose_factor by) {
    dose_moments sums = {0};
    float values[CPU_MAX_LANES] = {0};
    FOR_EACH_IN_BOX(cells, x, y, z) {
        const int place[AXIS_COUNT] = {x - cells.low[AXIS_X], y - cells.low[AXIS_Y],
                                       z - cells.low[AXIS_Z]};
        if (by.noise && place[AXIS_X] % CPU_MAX_LANES == 0)
            CPU_SELECT(fluid->path, force_kernels)->sample_noise(by.noise, x, y, z, values);
        const ptrdiff_t at = window_index(&fluid->grid, x, y, z);
        if (fluid->spare[DOSE][at] == 0)
            continue;
        float factor = by.level + by.unevenness * values[place[AXIS_X] % CPU_MAX_LANES];
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            factor += by.tilt[axis] * (float)place[axis];
        const double dose = fluid->spare[DOSE][at] *= MAX(factor, LEAST_SHARE);
        sums.totals.all += dose;
        sums.totals.in_air += air_is_solid(fluid, at) ? 0 : dose;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            sums.first[axis] += dose * place[axis];
            sums.second[axis] += dose * place[axis] * place[axis];
        }
    }
    return sums;
}

/* Leans the dose towards the centre that it should have. Returns false if it is there already. */
static bool plan_centring(const dose_moments *now, const dose_moments *goal, dose_factor *by) {
    const double spread_in_cell = 1.0 / 12;
    bool is_off = false;
    *by = (dose_factor){1};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double centre = now->first[axis] / now->totals.all;
        double variance = now->second[axis] / now->totals.all - centre * centre + spread_in_cell;
        double way = goal->first[axis] / goal->totals.all - centre;
        by->tilt[axis] = (float)(way / variance);
        by->level -= (float)(way / variance * centre);
        is_off |= way * way > CENTRED_ENOUGH * CENTRED_ENOUGH * variance;
    }
    return is_off;
}

/* A large shape needs large patches, and small ones among them. */
static noise_style style_of(const grid_shape *shape, const air *fluid, float size) {
    const vec3 sides = vec3_sub(shape->high, shape->low);
    const float usual = noise_usual_size(&fluid->domain),
                longest = MAX(sides.x, MAX(sides.y, sides.z));
    if (size == 0)
        size = clampf(usual, longest / MOST_PATCHES_ACROSS, longest / LEAST_PATCHES_ACROSS);
    return (noise_style){size, clampf(PATCH_SPREAD * size / usual, PATCH_SPREAD, WIDEST_SPREAD),
                         PATCH_HERTZ, LEAST_CELLS_IN_A_PATCH};
}

dose_totals sweep_roughen(const source_sweep *self, air *fluid, const form_list *forms,
                          const smoke_source *source, noise_moment moment, dose_totals dose) {
    const float cell_size = fluid->domain.cell_size;
    const grid_shape from = grid_shape_make(&self->from, forms, cell_size),
                     to = grid_shape_make(&self->to, forms, cell_size);
    float pace = grid_shape_travel(&from, &to) / (to.depth * moment.seconds * EVEN_PACE);
    float unevenness = source->noise * source->noise / HOLE_DEPTH * (1 - pace);
    if (!(unevenness > 0) || dose.all < LEAST_DOSE)
        return dose;
    noise patches;
    noise_style style = style_of(&to, fluid, source->noise_size);
    style.seed = moment.seed + ((uint64_t)2 << 32);
    noise_plan(&patches, fluid, style, moment.time);
    const dose_moments even = scale_dose(fluid, self->cells, (dose_factor){1});
    dose_moments rough = scale_dose(fluid, self->cells,
                                    (dose_factor){1, .unevenness = unevenness, .noise = &patches});
    dose_factor lean;
    for (int round = 0; round < MOST_CENTRINGS && plan_centring(&rough, &even, &lean); round++)
        rough = scale_dose(fluid, self->cells, lean);
    return scale_dose(fluid, self->cells,
                      (dose_factor){(float)(even.totals.all / rough.totals.all)})
        .totals;
}
