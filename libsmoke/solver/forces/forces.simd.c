/* Each kernel works on copies of its job and air, which its stores can't alias. */
#include "libsmoke/solver/forces/forces.h"

#include "libsmoke/field/flame.h"
#include "libsmoke/solver/air/rows.h"
#include "libsmoke/solver/forces/noise_vectors.h"

/* Keeps the direction of a vanishing gradient finite. */
#define TINY_SQUARED_LENGTH 1e-12f
/* Noise passes over air with less smoke or heat. */
#define LEAST_STIRRED 0.01f

/* The places `span` before and after one along Y or Z, between which confinement takes its
 * differences. */
typedef struct place_pair {
    int before, after;
} place_pair;

SIMD_INLINE place_pair pair_round(const grid *cells, int axis, int place, int span) {
    if (place >= span && place + span < cells->size[axis])
        return (place_pair){place - span, place + span};
    return (place_pair){grid_fold(cells, CENTRED, axis, place - span),
                        grid_fold(cells, CENTRED, axis, place + span)};
}

/* One row, or the sum of two. */
typedef struct row_sum {
    const float *first, *second;
    bool has_second;
} row_sum;

SIMD_INLINE vf sum_at(row_sum rows, int x) {
    return rows.has_second ? vf_load(rows.first + x) + vf_load(rows.second + x)
                           : vf_load(rows.first + x);
}

/* Past the end of a run, samples repeat it or wrap round. */
SIMD_INLINE vf sum_past(row_sum rows, int x, int end, int period) {
    if (__builtin_expect(period != 0, false))
        return sum_at(rows, x + period);
    return rows.has_second ? vf_set(rows.first[end]) + vf_set(rows.second[end])
                           : vf_set(rows.first[end]);
}

typedef struct sample_pair {
    vf before, after;
} sample_pair;

SIMD_INLINE sample_pair pair_along_x(row_sum rows, tile_run run, int x, int span, int period) {
    const int back = x - span, on = x + span;
    vf before = sum_at(rows, back), after = sum_at(rows, on);
    if (back < run.begin)
        before = lanes_by_sign((vf)(vi_ramp() + (back - run.begin)), before,
                               sum_past(rows, back, run.begin, period));
    if (on + SIMD_LANES > run.end)
        after = lanes_by_sign((vf)(vi_ramp() + (on - run.end)),
                              sum_past(rows, on, run.end - 1, -period), after);
    return (sample_pair){before, after};
}

SIMD_INLINE vf difference_along_x(const force_job *job, row_sum rows, tile_run run, int x) {
    const sample_pair pair = pair_along_x(rows, run, x, job->span_along_x, job->period_along_x);
    return pair.after - pair.before;
}

/* A layer, and those between which differences along Y are taken. */
typedef struct layer_stencil {
    air_layer own, before, after;
} layer_stencil;

SIMD_INLINE layer_stencil stencil_at(const air *self, int y, int span) {
    place_pair ys = pair_round(&self->grid, AXIS_Y, y, span);
    return (layer_stencil){air_layer_at(self, y), air_layer_at(self, ys.before),
                           air_layer_at(self, ys.after)};
}

/* Only cells whose whole stencil is in use are confined. */
SIMD_INLINE tile_mask confined_tiles(const layer_stencil *at, int z, place_pair zs) {
    return at->before.own.tiles[z] & at->after.own.tiles[z] & at->own.own.tiles[zs.before] &
           at->own.own.tiles[zs.after];
}

/* Twice the change in a component from one row of cells to another. */
SIMD_INLINE vf shear(const air_row *from, const air_row *to, int component, int x) {
    return (vf_load(to->lower[component] + x) - vf_load(from->lower[component] + x)) +
           (vf_load(to->upper[component] + x) - vf_load(from->upper[component] + x));
}

SIMD_INLINE vf shear_along_x(const force_job *job, const air_row *row, int component, tile_run run,
                             int x) {
    return difference_along_x(job, (row_sum){row->lower[component], row->upper[component], true},
                              run, x);
}

SIMD_INLINE vf squared_length(const vf parts[AXIS_COUNT]) {
    return vf_fma(parts[0], parts[0], vf_fma(parts[1], parts[1], parts[2] * parts[2]));
}

/* So many streams at once are too many for the processor's own prefetching. */
SIMD_INLINE void fetch_ahead(const air *self, ptrdiff_t written, ptrdiff_t read) {
    enum { AHEAD = 8 * CPU_MAX_LANES };
    UNROLLED
    for (int field = 0; field < AIR_SPARE_FIELDS; field++)
        __builtin_prefetch(self->spare[field] + written + AHEAD, 1);
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        __builtin_prefetch(self->velocity[axis] + read + AHEAD);
}

static void find_curl(void *context, size_t layer, size_t worker) {
    (void)worker;
    const force_job job = *(const force_job *)context;
    const air self = *job.air;
    const grid *cells = &self.grid;
    if ((int)layer == cells->size[AXIS_Y])
        return;
    const layer_stencil at = stencil_at(&self, (int)layer, job.span);
    FOR_EACH_ROW(at.own.own, cells->size[AXIS_Z], z) {
        const place_pair zs = pair_round(cells, AXIS_Z, z, job.span);
        const air_row own = air_row_at(&at.own, z), below = air_row_at(&at.before, z),
                      above = air_row_at(&at.after, z), front = air_row_at(&at.own, zs.before),
                      back = air_row_at(&at.own, zs.after);
        const tile_mask confined = confined_tiles(&at, z, zs);
        FOR_EACH_X(cells, at.own.own.tiles[z], cells->size[AXIS_X], x) {
            vf curl[AXIS_COUNT] = {{0}};
            fetch_ahead(&self, own.start + x, above.start + x);
            if (tiles_hold(confined, x)) {
                curl[AXIS_X] = shear(&below, &above, AXIS_Z, x) - shear(&front, &back, AXIS_Y, x);
                curl[AXIS_Y] =
                    shear(&front, &back, AXIS_X, x) - shear_along_x(&job, &own, AXIS_Z, run_, x);
                curl[AXIS_Z] =
                    shear_along_x(&job, &own, AXIS_Y, run_, x) - shear(&below, &above, AXIS_X, x);
            }
            UNROLLED
            for (int axis = 0; axis < AXIS_COUNT; axis++)
                vf_store(self.spare[axis] + own.start + x, curl[axis]);
            vf_store(self.spare[SPARE_CURL_LENGTH] + own.start + x, vf_sqrt(squared_length(curl)));
        }
    }
}

/* Even confinement would keep a symmetric scene symmetric for many seconds, like an ink blot. This
 * varies it about 1, in slanting waves whose lengths are set by the domain and not by its cells. */
SIMD_INLINE vf unevenness(const force_job *job, int x, int y, int z) {
    const float waves_x = 7.3f, waves_y = 3.1f, waves_z = 5.9f, depth = 0.5f;
    vf phase =
        vf_fma(vf_ramp(x), vf_set(waves_x), vf_set(waves_y * (float)y + waves_z * (float)z)) *
        job->pattern_per_cell;
    return vf_fma(vf_abs(phase - vf_floor(phase) - 0.5f), vf_set(4 * depth), vf_set(1 - depth));
}

SIMD_INLINE bool may_reach_solid(const force_job *job, const air *self, int axis, int place,
                                 int count) {
    return self->solid && place + count + job->span > self->solid_bounds.low[axis] &&
           place - job->span < self->solid_bounds.high[axis];
}

SIMD_INLINE vf solids_at(const air *self, int x, int y, int z) {
    return tiles_hold(grid_tiles(&self->grid, y, z), x)
               ? vf_load(self->solid + grid_index(&self->grid, x, y, z))
               : (vf){0};
}

/* 0 where a cell's stencil meets a solid, and otherwise 1. The curl there takes in the air on the
 * far side of a thin wall, which would then stir the near side. */
static vf clear_of_solids(const force_job *job, const air *self, tile_run run, int x, int y,
                          int z) {
    const grid *cells = &self->grid;
    const row_sum own = {self->solid + grid_index(cells, 0, y, z)};
    const int period = job->period_along_x;
    vf met = {0};
    for (int reach = 1; reach <= job->span; reach++) {
        const sample_pair xs = pair_along_x(own, run, x, period ? reach % period : reach, period);
        const place_pair ys = pair_round(cells, AXIS_Y, y, reach),
                         zs = pair_round(cells, AXIS_Z, z, reach);
        met += xs.before + xs.after + solids_at(self, x, ys.before, z) +
               solids_at(self, x, ys.after, z) + solids_at(self, x, y, zs.before) +
               solids_at(self, x, y, zs.after);
    }
    return vf_max(1 - met, vf_set(0));
}

/* Pushes the air round each vortex's core: the direction to the core, crossed with the curl. */
SIMD_INLINE void confine(const air *self, const vf inward[AXIS_COUNT], vf strength, ptrdiff_t at,
                         vf change[AXIS_COUNT]) {
    vf curl[AXIS_COUNT];
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        curl[axis] = vf_load(self->spare[axis] + at);
    vf scale = strength / vf_sqrt(squared_length(inward) + TINY_SQUARED_LENGTH);
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int next = (axis + 1) % AXIS_COUNT, last = (axis + 2) % AXIS_COUNT;
        change[axis] = scale * (inward[next] * curl[last] - inward[last] * curl[next]);
    }
}

/* In proportion to a channel, up to 1 of it. */
SIMD_INLINE void stir(const noise *by, float speed, const float *amounts, vi within, int x, int y,
                      int z, vf change[AXIS_COUNT]) {
    vf share = vf_keep(within, vf_saturate(vf_load(amounts) - LEAST_STIRRED));
    if (lanes_any(lanes_above(share, 0)))
        noise_add_push(by, x, y, z, share * speed, change);
}

/* With fire, heat lifts as it does real air, which can't rise faster than things fall. */
SIMD_INLINE vf lifting(const air *self, int row, ptrdiff_t at) {
    vf amount = vf_load(self->channels[row] + at);
    return row == HEAT_CHANNEL && self->channels[FUEL_CHANNEL]
               ? GRAVITY * amount / (vf_abs(amount) + AIR_TEMPERATURE)
               : amount;
}

SIMD_INLINE void find_changes_in_run(const force_job *job, const air *self, const layer_stencil *at,
                                     int y, int z, tile_run run, vf sums[AXIS_COUNT]) {
    const place_pair zs = pair_round(&self->grid, AXIS_Z, z, job->span);
    const tile_mask confined = job->confinement > 0 ? confined_tiles(at, z, zs) : 0;
    const int32_t *starts = at->own.own.starts;
    const ptrdiff_t start = starts[z], below = at->before.own.starts[z],
                    above = at->after.own.starts[z], front = starts[zs.before],
                    back = starts[zs.after];
    const bool is_near_solid =
        may_reach_solid(job, self, AXIS_Y, y, 1) && may_reach_solid(job, self, AXIS_Z, z, 1);
    for (int x = run.begin; x < run.end; x += SIMD_LANES) {
        vf change[AXIS_COUNT] = {{0}};
        if (tiles_hold(confined, x)) {
            const float *lengths = self->spare[SPARE_CURL_LENGTH] + x;
            const vf inward[AXIS_COUNT] = {
                difference_along_x(job, (row_sum){lengths + start - x}, run, x),
                vf_load(lengths + above) - vf_load(lengths + below),
                vf_load(lengths + back) - vf_load(lengths + front)};
            vf vigour = vf_min(vf_load(lengths + start) * job->vigour_per_curl, vf_set(1));
            if (is_near_solid && may_reach_solid(job, self, AXIS_X, x, SIMD_LANES))
                vigour *= clear_of_solids(job, self, run, x, y, z);
            confine(self, inward, job->confinement * vigour * unevenness(job, x, y, z), start + x,
                    change);
        }
        if (job->noise)
            stir(job->noise, job->stirring, self->channels[DENSITY_CHANNEL] + start + x,
                 lanes_within(x, run.end), x, y, z, change);
        if (job->flame_noise)
            stir(job->flame_noise, job->flame_stirring, self->channels[HEAT_CHANNEL] + start + x,
                 lanes_within(x, run.end), x, y, z, change);
        UNROLLED
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            if (job->keeps_momentum)
                sums[axis] += vf_keep(lanes_within(x, run.end), change[axis]);
        UNROLLED
        for (int row = 0; row < CHANNEL_COUNT; row++)
            if (channel_table[row].lift.offset && self->channels[row])
                change[AXIS_Y] += job->lifts[row] * lifting(self, row, start + x);
        UNROLLED
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            vf_store(self->spare[axis] + start + x, change[axis]);
    }
}

static void find_changes(void *context, size_t layer, size_t worker) {
    (void)worker;
    const force_job job = *(const force_job *)context;
    const air self = *job.air;
    const grid *cells = &self.grid;
    int y = (int)layer;
    if (y == cells->size[AXIS_Y])
        return;
    const layer_stencil at = stencil_at(&self, y, job.span);
    vf sums[AXIS_COUNT] = {{0}};
    FOR_EACH_ROW(at.own.own, cells->size[AXIS_Z], z) {
        FOR_EACH_RUN(cells, at.own.own.tiles[z], cells->size[AXIS_X], run) {
            find_changes_in_run(&job, &self, &at, y, z, run, sums);
            float *along_x = self.spare[AXIS_X] + at.own.own.starts[z];
            along_x[run.begin - 1] = along_x[job.period_along_x ? run.end - 1 : run.begin];
            along_x[run.end] = along_x[run.end - 1];
        }
    }
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        self.partials[layer].values[axis] = vf_sum(sums[axis]);
}

/* A face gets the mean of the cells on either side. Where only one is in use, it stands for both.
 * Returns the fastest speeds before the limit. */
SIMD_INLINE vf apply_changes_along(const force_job *job, const air *self, int axis, int y) {
    const grid *cells = &self->grid;
    const face_layer layer = face_layer_at(cells, axis, y);
    const cell_box faces = grid_samples(cells, axis);
    const int width = faces.high[AXIS_X] - (axis == AXIS_X && grid_is_wall(cells, AXIS_X, 1));
    const vf limit = vf_set(job->speed_limit);
    vf fastest = {0};
    FOR_EACH_ROW(layer.faces, y < faces.high[AXIS_Y] ? faces.high[AXIS_Z] : 0, z) {
        const face_row row = face_row_at(cells, &layer, axis, z);
        const tile_mask has_below = layer.below.tiles[z - (axis == AXIS_Z)];
        float *velocity = self->velocity[axis] + row.faces;
        FOR_EACH_X(cells, layer.faces.tiles[z], width, x) {
            const float *changes = self->spare[axis] + x;
            ptrdiff_t below = axis == AXIS_X || tiles_hold(has_below, x) ? row.below : row.above;
            vf change = vf_fma(vf_load(changes + below) + vf_load(changes + row.above),
                               vf_set(0.5f), vf_set(job->added[axis]));
            vf changed = vf_fma(vf_load(velocity + x), vf_set(job->kept), change);
            vf_store(velocity + x, vf_clamp(changed, -limit, limit));
            fastest = vf_max(fastest, vf_keep(lanes_within(x, width), vf_abs(changed)));
        }
    }
    return fastest;
}

static void apply_changes(void *context, size_t layer, size_t worker) {
    const force_job job = *(const force_job *)context;
    const air self = *job.air;
    vf fastest = {0};
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        fastest = vf_max(fastest, apply_changes_along(&job, &self, axis, (int)layer));
    self.partials[layer].values[FASTEST_BEFORE_LIMIT] = vf_largest(fastest);
    air_close_layer(job.air, layer, worker);
}

static void diffuse(void *context, size_t layer, size_t worker) {
    (void)worker;
    const scaling_job job = *(const scaling_job *)context;
    const air self = *job.air;
    const grid *cells = &self.grid;
    int y = (int)layer;
    for (int component = 0; component < AXIS_COUNT; component++) {
        const cell_box faces = grid_samples(cells, component);
        for (int z = 0; y < faces.high[AXIS_Y] && z < faces.high[AXIS_Z]; z++) {
            ptrdiff_t start = grid_index(cells, 0, y, z);
            const ptrdiff_t beside[SMOKE_SIDE_COUNT] = {start - 1,
                                                        start + 1,
                                                        grid_index(cells, 0, y - 1, z),
                                                        grid_index(cells, 0, y + 1, z),
                                                        grid_index(cells, 0, y, z - 1),
                                                        grid_index(cells, 0, y, z + 1)};
            FOR_EACH_X(cells, grid_tiles(cells, y, z), faces.high[AXIS_X], x) {
                const float *from = self.velocity[component] + x;
                vf own = vf_load(from + start), pull = {0};
                UNROLLED
                for (int side = 0; side < SMOKE_SIDE_COUNT; side += 2)
                    pull += (vf_load(from + beside[side]) - own) +
                            (vf_load(from + beside[side + 1]) - own);
                vf_store(self.spare[component] + start + x, vf_fma(pull, vf_set(job.factor), own));
            }
        }
    }
}

static void fade(void *context, size_t layer, size_t worker) {
    (void)worker;
    const scaling_job job = *(const scaling_job *)context;
    const grid cells = job.air->grid;
    int y = (int)layer, width = cells.size[AXIS_X];
    vf faded = {0};
    FOR_EACH_ROW(grid_layer_at(&cells, y), cells.size[AXIS_Z], z) {
        float *row = job.field + grid_index(&cells, 0, y, z);
        FOR_EACH_X(&cells, grid_tiles(&cells, y, z), width, x) {
            vf value = vf_keep(lanes_within(x, width), vf_load(row + x));
            vf loss = job.factor * value;
            faded += loss;
            vf_store(row + x, value - loss);
        }
    }
    job.air->partials[layer].values[0] = vf_sum(faded);
}

static void sample_noise(const noise *of, int x, int y, int z, float values[CPU_MAX_LANES]) {
    for (int first = 0; first < CPU_MAX_LANES; first += SIMD_LANES)
        vf_store(values + first, noise_at(of, x + first, y, z));
}

const force_kernels SIMD_NAME(force_kernels) = {find_curl, find_changes, apply_changes,
                                                diffuse,   fade,         sample_noise};
