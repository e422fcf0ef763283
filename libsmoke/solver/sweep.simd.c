/* Gathers lines of cells from the grid, remaps them and puts them back. */
#include "libsmoke/solver/sweep.h"

#include "common/memory.h"
#include "libsmoke/solver/remap.h"

#include <float.h>

/* One field's sweep along one axis. */
typedef struct sweep {
    remap_lines lines;
    const grid *grid;
    cell_box samples;
    const float *from;
    float *to;
    const float *carrier;
    /* A face's control volume lies between two cells, and is moved by the mean of the carrier at
     * both. This is the offset from one to the other; for centred fields it is 0. */
    ptrdiff_t stagger;
    float half_scale;
    /* For sweeps along Z, whose cells a sweep along X has left part full, or will refill. */
    const float *carrier_x;
    float half_scale_x;
    vf outflow;
} sweep;

static sweep prepare(const sweep_pass *pass, const carried_field *field, int axis, size_t worker) {
    const grid *cells = pass->grid;
    size_t capacity = sweep_line_capacity(cells);
    vf *scratch = (vf *)(pass->scratch + worker * sweep_scratch_floats(cells));
    float substeps = (float)(pass->ends_substep + pass->begins_substep);
    return (sweep){
        .lines = {.length = grid_extent(cells, field->placement, axis),
                  .amount = scratch,
                  .passing = scratch + capacity,
                  .fill = scratch + 2 * capacity,
                  .pending = pass->ends_substep ? 1 / substeps : 0,
                  .profiles = (cell_profile *)(scratch + 3 * capacity) + capacity,
                  .periodic = grid_is_periodic(cells, axis),
                  .open = {grid_is_open(cells, axis, 0), grid_is_open(cells, axis, 1)},
                  .outside = field->outside,
                  .lowest = field->is_smoke ? 0 : -FLT_MAX},
        .grid = cells,
        .samples = grid_samples(cells, field->placement),
        .from = field->from,
        .to = field->to,
        .carrier = pass->carrier[axis],
        .stagger = field->placement == CENTRED ? 0 : cells->stride[field->placement],
        .half_scale = 0.5f * pass->cells_per_speed * substeps,
    };
}

SIMD_INLINE vf carrier_sum(const float *carrier, ptrdiff_t stagger) {
    return vf_load(carrier) + vf_load(carrier - stagger);
}

static void remap_and_count(sweep *self) {
    self->outflow += remap(&self->lines);
}

/* Lines with nothing in them, and nothing to come in, need no work. */
SIMD_INLINE bool can_skip(const sweep *self, vi amount_bits) {
    return self->from == self->to && self->lines.outside == 0 && !vi_any(amount_bits != 0);
}

/* The lines along Y or Z that start at a vector of samples side by side in X. */
SIMD_INLINE void sweep_strip(sweep *self, int axis, ptrdiff_t start, vi within) {
    const remap_lines lines = self->lines;
    const ptrdiff_t step = self->grid->stride[axis], stagger = self->stagger;
    const float *from = self->from + start, *carrier = self->carrier + start;
    vi amount_bits = {0};
    for (int cell = 0; cell < lines.length; cell++) {
        lines.amount[cell] = lanes_keep(within, vf_load(from + cell * step));
        amount_bits |= (vi)lines.amount[cell];
    }
    if (can_skip(self, amount_bits))
        return;

    const float half_scale = self->half_scale, half_scale_x = self->half_scale_x;
    for (int face = 0; face <= lines.length; face++)
        lines.passing[face] =
            lanes_keep(within, half_scale * carrier_sum(carrier + face * step, stagger));
    const float *across = axis == AXIS_Z ? self->carrier_x + start : NULL;
    for (int cell = 0; cell < lines.length; cell++) {
        lines.fill[cell] = vf_set(1);
        if (axis == AXIS_Z) {
            const float *faces = across + cell * step;
            vf spread = carrier_sum(faces + 1, stagger) - carrier_sum(faces, stagger);
            lines.fill[cell] += lanes_keep(within, half_scale_x * spread);
        }
    }
    remap_and_count(self);
    float *to = self->to + start;
    for (int cell = 0; cell < lines.length; cell++)
        vf_store(to + cell * step, lines.amount[cell]);
}

SIMD_INLINE void sweep_strips(sweep *self, int axis, ptrdiff_t start) {
    int width = self->samples.high[AXIS_X];
    for (int x = 0; x < width; x += SIMD_LANES)
        sweep_strip(self, axis, start + x, lanes_within(x, width));
}

/* Up to a vector's worth of neighbouring rows along X. */
typedef struct row_group {
    ptrdiff_t start, step;
    int count;
} row_group;

/* Turns the rows into lanes. Each sample is scale times the sum of two that are `stagger` apart. */
static void load_rows(vf *out, int length, const float *field, row_group rows, ptrdiff_t stagger,
                      float scale) {
    for (int x = 0; x < length; x += SIMD_LANES) {
        const float *row = field + rows.start + x;
        vf block[SIMD_LANES];
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++, row += rows.step)
            block[lane] = lane < rows.count ? scale * carrier_sum(row, stagger) : (vf){0};
        lanes_transpose(block);
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++)
            out[x + lane] = block[lane];
    }
}

static void store_rows(float *field, row_group rows, const vf *in, int length) {
    for (int x = 0; x < length; x += SIMD_LANES) {
        float *row = field + rows.start + x;
        vf block[SIMD_LANES];
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++)
            block[lane] = x + lane < length ? in[x + lane] : (vf){0};
        lanes_transpose(block);
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++, row += rows.step)
            if (lane < rows.count)
                vf_store(row, block[lane]);
    }
}

static void sweep_rows(sweep *self, row_group rows) {
    const remap_lines lines = self->lines;
    load_rows(lines.amount, lines.length, self->from, rows, 0, 0.5f);
    vi amount_bits = {0};
    for (int cell = 0; cell < lines.length; cell++) {
        amount_bits |= (vi)lines.amount[cell];
        lines.fill[cell] = vf_set(1);
    }
    if (can_skip(self, amount_bits))
        return;
    load_rows(lines.passing, lines.length + 1, self->carrier, rows, self->stagger,
              self->half_scale);
    remap_and_count(self);
    store_rows(self->to, rows, lines.amount, lines.length);
}

static vf sweep_along_x(const sweep_pass *pass, const carried_field *field, int y, size_t worker) {
    sweep self = prepare(pass, field, AXIS_X, worker);
    int depth = self.samples.high[AXIS_Z];
    for (int z = 0; z < depth; z += SIMD_LANES)
        sweep_rows(&self, (row_group){grid_index(self.grid, 0, y, z), self.grid->stride[AXIS_Z],
                                      MIN(SIMD_LANES, depth - z)});
    return self.outflow;
}

/* Z is the middle sweep of every substep, so unlike the others it never serves two at once. */
static vf sweep_along_z(const sweep_pass *pass, const carried_field *field, int y, bool before_x,
                        size_t worker) {
    sweep self = prepare(pass, field, AXIS_Z, worker);
    self.half_scale = 0.5f * pass->cells_per_speed;
    self.carrier_x = pass->carrier[AXIS_X];
    self.half_scale_x = before_x ? self.half_scale : -self.half_scale;
    self.lines.pending = before_x ? 1 : 0;
    sweep_strips(&self, AXIS_Z, grid_index(self.grid, 0, y, 0));
    return self.outflow;
}

static void sweep_layer(void *context, size_t layer, size_t worker) {
    const sweep_pass *pass = context;
    int y = (int)layer;
    double smoke_lost = 0;
    for (int index = 0; index < pass->field_count; index++) {
        carried_field field = pass->fields[index];
        if (y >= grid_extent(pass->grid, field.placement, AXIS_Y))
            continue;
        vf outflow = {0};
        if (pass->ends_substep)
            outflow += sweep_along_z(pass, &field, y, true, worker);
        outflow += sweep_along_x(pass, &field, y, worker);
        field.from = field.to;
        if (pass->begins_substep)
            outflow += sweep_along_z(pass, &field, y, false, worker);
        if (field.is_smoke)
            smoke_lost = vf_sum(outflow);
    }
    pass->outflow[layer].values[0] = smoke_lost;
}

static void sweep_wall(void *context, size_t wall, size_t worker) {
    const sweep_pass *pass = context;
    int z = (int)wall;
    double smoke_lost = 0;
    for (int index = 0; index < pass->field_count; index++) {
        const carried_field *field = &pass->fields[index];
        if (z >= grid_extent(pass->grid, field->placement, AXIS_Z))
            continue;
        sweep self = prepare(pass, field, AXIS_Y, worker);
        sweep_strips(&self, AXIS_Y, grid_index(self.grid, 0, 0, z));
        if (field->is_smoke)
            smoke_lost = vf_sum(self.outflow);
    }
    pass->outflow[wall].values[0] = smoke_lost;
}

const sweep_kernels SIMD_NAME(sweep_kernels) = {sweep_layer, sweep_wall};
