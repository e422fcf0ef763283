#include "libsmoke/render/glow.h"

#include "common/memory.h"
#include "libsmoke/field/edge_fade.h"
#include "libsmoke/render/optics.h"

/* Flames are drawn far dimmer than they are, so the light that they cast is raised to match. */
#define GLOW_GAIN 2.5f

typedef struct emission_totals {
    size_t count;
    double power, flame; /* the second is weighted by the first */
} emission_totals;

static bool emit_row(glow *self, int y, int z, float gain, emission_totals *totals) {
    const medium *smoke = self->medium;
    const fine_grid *flame = smoke->fields.flame;
    const row_span run = medium_run(smoke, y, z);
    const float *means = cell_grid_row(&flame->means, y, z);
    float *emitted = cell_grid_row(&self->emitted, y, z);
    memset(emitted, 0, (size_t)flame->cells[0] * sizeof *emitted);
    if (!RESERVE(self->cells, self->cell_capacity, totals->count + (size_t)flame->cells[0]))
        return false;
    for (int x = run.begin; x < run.end; x++) {
        float level = means[x] * flame->voxels.unit;
        if (flame_kelvin(level) <= FLAME_DARK_KELVIN)
            continue;
        vec3 at = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
        level *= edge_flame_share(edge_presence(smoke->extent, smoke->fade_width, at));
        emitted[x] = flame_brightness(level) * gain;
        self->cells[totals->count++] = (glowing_cell){at, emitted[x]};
        totals->power += emitted[x];
        totals->flame += (double)emitted[x] * level;
    }
    return true;
}

/* Also gives the axis along which the cells lie furthest apart. */
static lamp lamp_of(const glowing_cell *cells, size_t count, int *longest) {
    double power = 0, sums[3] = {0}, squares[3] = {0};
    for (const glowing_cell *cell = cells; cell < cells + count; cell++) {
        const double at[3] = {cell->position.x, cell->position.y, cell->position.z};
        power += cell->power;
        for (int axis = 0; axis < 3; axis++) {
            sums[axis] += at[axis] * cell->power;
            squares[axis] += at[axis] * at[axis] * cell->power;
        }
    }
    float means[3], variances[3];
    *longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        double mean = sums[axis] / (power + 1e-30);
        means[axis] = (float)mean;
        variances[axis] = (float)(squares[axis] / (power + 1e-30) - mean * mean);
        *longest = variances[axis] > variances[*longest] ? axis : *longest;
    }
    float spread = variances[0] + variances[1] + variances[2] + 1;
    return (lamp){{means[0], means[1], means[2]}, (float)power / PI_F, spread, sqrtf(spread)};
}

/* Splits the cells at their centre, across their longest way. Returns how many come first. */
static size_t split_cells(glowing_cell *cells, size_t count) {
    int axis;
    const vec3 centre = lamp_of(cells, count, &axis).position;
    size_t low = 0;
    for (size_t i = 0; i < count; i++) {
        if (vec3_component(cells[i].position, axis) >= vec3_component(centre, axis))
            continue;
        glowing_cell moved = cells[low];
        cells[low++] = cells[i];
        cells[i] = moved;
    }
    return low;
}

/* A large fire hides its own inside. */
static float share_escaping(const glow *self, lamp whole) {
    return 1 / (1 + self->medium->flame_extinction * whole.radius);
}

static void place_lamps(glow *self, size_t count) {
    size_t starts[MOST_LAMPS + 1] = {[MOST_LAMPS] = count};
    for (int width = MOST_LAMPS; width > 1; width /= 2)
        for (int i = 0; i < MOST_LAMPS; i += width)
            starts[i + width / 2] =
                starts[i] + split_cells(self->cells + starts[i], starts[i + width] - starts[i]);
    for (int i = 0, axis; i < MOST_LAMPS; i++) {
        lamp part = lamp_of(self->cells + starts[i], starts[i + 1] - starts[i], &axis);
        part.power *= share_escaping(self, part);
        if (part.power > 0)
            self->lamps[self->lamp_count++] = part;
    }
}

typedef struct glow_job {
    const glow *self;
    const glow_kernels *kernels;
} glow_job;

static void glow_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const glow_job *job = context;
    job->kernels->light_slice(job->self, (int)z);
}

bool glow_compute(glow *self, const medium *smoke, const smoke_view *view, filter_workers workers,
                  const glow_kernels *kernels) {
    const fine_grid *flame = smoke->fields.flame;
    self->medium = smoke;
    self->lamp_count = 0;
    if (!flame || view->fire_light == 0)
        return true;
    int size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = smoke->end[axis] - smoke->first[axis];
    if (!cell_grid_resize(&self->emitted, flame->cells) ||
        !cell_grid_resize(&self->blurred, flame->cells) ||
        !cell_grid_resize(&self->spare, flame->cells) || !voxel_grid_resize(&self->in_smoke, size))
        return false;

    emission_totals totals = {0};
    for (int z = 0; z < flame->cells[2]; z++) {
        const row_span live = flame->means.live[z];
        cell_grid_start_slice(&self->emitted, z, live);
        for (int y = live.begin; y < live.end; y++)
            if (!emit_row(self, y, z, smoke->emission * view->fire_light * GLOW_GAIN, &totals))
                return false;
        cell_grid_extend_slice(&self->emitted, z);
    }
    if (!(totals.power > 0))
        return true;
    self->hue = flame_hue((float)(totals.flame / totals.power), view->fire_temperature);
    place_lamps(self, totals.count);
    cells_blur(workers, &self->blurred, &self->emitted, &self->spare, 2);
    pool_run(workers.pool, (size_t)size[2], glow_task, &(glow_job){self, kernels});
    return true;
}

void glow_release(glow *self) {
    voxel_grid_release(&self->in_smoke);
    cell_grid_release(&self->emitted);
    cell_grid_release(&self->blurred);
    cell_grid_release(&self->spare);
    free(self->cells);
}
