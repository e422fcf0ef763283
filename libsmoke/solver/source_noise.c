#include "libsmoke/solver/source_noise.h"

#include "libsmoke/solver/forces/forces.h"

/* See noise_style. */
#define PATCH_SPREAD 1.7f
#define PATCH_HERTZ 0.6f
#define LEAST_CELLS_IN_A_PATCH 3.0f
/* Patches are this share of a shape's longest side, but never larger than the usual noise. */
#define PATCHES_ACROSS 0.7f
/* At full noise, cells emit nothing where it is this far below 0. */
#define HOLE_DEPTH 0.35f
/* Of its dose, that a cell keeps in a hole, so that a source within one still emits. */
#define LEAST_SHARE 1e-3f

/* In the partial results. */
enum { ROUGH_DOSE, ROUGH_DOSE_IN_AIR };

typedef struct roughening {
    air *air;
    cell_box cells; /* the layers are the tasks */
    float unevenness, scale;
    noise noise;
} roughening;

static void roughen_layer(void *context, size_t task, size_t worker) {
    (void)worker;
    const roughening *job = context;
    const air *fluid = job->air;
    const int y = job->cells.low[AXIS_Y] + (int)task;
    double all = 0, in_air = 0;
    float values[CPU_MAX_LANES] = {0};
    FOR_EACH_IN_LAYER(job->cells, x, z) {
        int lane = (x - job->cells.low[AXIS_X]) % CPU_MAX_LANES;
        if (lane == 0)
            CPU_SELECT(fluid->path, force_kernels)->sample_noise(&job->noise, x, y, z, values);
        ptrdiff_t at = window_index(&fluid->grid, x, y, z);
        float *dose = fluid->spare[DOSE] + at;
        *dose *= MAX(1 + job->unevenness * values[lane], LEAST_SHARE);
        all += *dose;
        in_air += air_is_solid(fluid, at) ? 0 : *dose;
    }
    fluid->partials[task].values[ROUGH_DOSE] = all;
    fluid->partials[task].values[ROUGH_DOSE_IN_AIR] = in_air;
}

static void scale_layer(void *context, size_t task, size_t worker) {
    (void)worker;
    const roughening *job = context;
    const int y = job->cells.low[AXIS_Y] + (int)task;
    FOR_EACH_IN_LAYER(job->cells, x, z)
        job->air->spare[DOSE][window_index(&job->air->grid, x, y, z)] *= job->scale;
}

static float size_of_patches(const smoke_shape *shape, const air *fluid, const form_list *forms) {
    const float usual = noise_usual_size(&fluid->domain);
    const grid_shape bounds = grid_shape_make(shape, forms, fluid->domain.cell_size);
    const vec3 sides = vec3_sub(bounds.high, bounds.low);
    return MIN(PATCHES_ACROSS * MAX(sides.x, MAX(sides.y, sides.z)), usual);
}

dose_totals sweep_roughen(const source_sweep *self, air *fluid, const form_list *forms,
                          const smoke_source *source, noise_moment moment, dose_totals dose) {
    roughening job = {fluid, self->cells, source->noise * source->noise / HOLE_DEPTH};
    float size =
        source->noise_size > 0 ? source->noise_size : size_of_patches(&self->to, fluid, forms);
    noise_plan(&job.noise, fluid,
               (noise_style){size, PATCH_SPREAD, PATCH_HERTZ, LEAST_CELLS_IN_A_PATCH,
                             moment.seed + ((uint64_t)2 << 32)},
               moment.time);
    size_t layers = cell_box_layers(job.cells);
    pool_run(threads_for(fluid, job.cells), layers, roughen_layer, &job);
    double all = air_sum_partials(fluid, layers, ROUGH_DOSE);
    if (all == 0)
        return dose;
    dose.in_air = dose.all * air_sum_partials(fluid, layers, ROUGH_DOSE_IN_AIR) / all;
    job.scale = (float)(dose.all / all);
    pool_run(threads_for(fluid, job.cells), layers, scale_layer, &job);
    return dose;
}
