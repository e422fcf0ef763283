#include "libsmoke/solver/blocks/blocks.h"

#include "libsmoke/solver/air/rows.h"

/* ---- From blocks to cells ---- */

/* Spreads along Y and X, for each of the three rows of blocks that a fine row draws on. Blocks are
 * at least two cells wide, so one vector of them serves a vector of cells. */
SIMD_INLINE void spread_in_layer(const transfer_job *job, int x, int y, int z, vf out[BLOCK_TAPS]) {
    const block_axis *axes = job->blocks->axes;
    const ptrdiff_t *stride = job->blocks->grid.stride;
    const int32_t *block = axes[AXIS_X].block + x;
    float *const *by_x = taps_along(job, AXIS_X), *const *by_y = taps_along(job, AXIS_Y);
    const float *first = job->coarse + *block - 1 + (axes[AXIS_Y].block[y] - 1) * stride[AXIS_Y] +
                         (axes[AXIS_Z].block[z] - 1) * stride[AXIS_Z];
    const vi before = vi_load(block) - *block;
    UNROLLED
    for (int row = 0; row < BLOCK_TAPS; row++) {
        vf coarse = {0}, fine = {0};
        UNROLLED
        for (int tap = 0; tap < BLOCK_TAPS; tap++)
            coarse = vf_fma(vf_load(first + row * stride[AXIS_Z] + tap * stride[AXIS_Y]),
                            vf_set(by_y[tap][y]), coarse);
        UNROLLED
        for (int tap = 0; tap < BLOCK_TAPS; tap++)
            fine = vf_fma(lanes_permute(coarse, before + tap), vf_load(by_x[tap] + x), fine);
        out[row] = fine;
    }
}

/* Which of a row's samples to write: those in some tiles, and those just past other tiles' runs. */
typedef struct row_targets {
    tile_mask tiles, before, after;
    tile_mask spared; /* tiles whose first sample stays */
    tile_mask taken;  /* tiles whose first sample is no other run's end */
} row_targets;

/* The masks that a layer's targets come from. */
typedef struct layer_masks {
    const tile_mask *own, *below, *above, *kept, *kept_below;
} layer_masks;

SIMD_INLINE tile_mask face_tiles(const tile_mask *own, const tile_mask *below, int axis, int z) {
    return own[z] | (axis == AXIS_Y ? below[z] : own[z - (axis == AXIS_Z)]);
}

SIMD_INLINE row_targets find_targets(const transfer_job *job, const layer_masks *masks, int z) {
    const int axis = job->placement;
    tile_mask own = masks->own[z], faces = face_tiles(masks->own, masks->below, axis, z);
    tile_mask borders = axis == AXIS_X ? own : 0;
    if (job->target == SPREAD_TO_TILES) {
        tile_mask kept = job->kept ? face_tiles(masks->kept, masks->kept_below, axis, z) : 0;
        return (row_targets){faces & ~kept, .after = borders & ~kept & ~(kept >> 1),
                             .spared = axis == AXIS_X ? kept << 1 : 0, .taken = own};
    }
    if (job->target == SPREAD_TO_BORDER)
        return (row_targets){faces & ~own, .after = borders, .taken = own};
    tile_mask stored =
        masks->below[z - 1] | masks->below[z + 1] | masks->above[z - 1] | masks->above[z + 1];
    if (job->target == SPREAD_TO_HALO)
        return (row_targets){stored & ~own, stored, stored};
    /* A run whose last tile is in use ends in a face of that tile. */
    return (row_targets){stored & ~faces, stored, stored & ~borders, borders << 1, stored};
}

/* The same by tile: all of it, its first sample alone, or its last. */
typedef struct row_writes {
    tile_mask tiles, spared, firsts, lasts;
} row_writes;

SIMD_INLINE row_writes writes_of(row_targets targets, tile_mask real) {
    const tile_mask before = targets.before & real, after = targets.after & real;
    return (row_writes){targets.tiles & real, targets.spared,
                        after << 1 & ~after & ~targets.taken & real, before >> 1 & ~before};
}

SIMD_INLINE void write_vector(float *to, vf values, const row_writes *writes, tile_mask tile,
                              int x) {
    if (writes->tiles & tile) {
        if (x == 0 && writes->spared & tile)
            values[0] = *to;
        vf_store(to, values);
        return;
    }
    if (x == 0 && writes->firsts & tile)
        *to = values[0];
    if (x == TILE_WIDTH - SIMD_LANES && writes->lasts & tile)
        to[SIMD_LANES - 1] = values[SIMD_LANES - 1];
}

/* The rows are all in one row of blocks, and so share most of the work. */
SIMD_INLINE void spread_rows(const transfer_job *job, int y, place_range zs,
                             const row_writes *writes, tile_mask any_tiles) {
    const grid *cells = job->fine_grid;
    const int32_t *starts = grid_layer_at(cells, y).starts;
    float *const *by_z = taps_along(job, AXIS_Z);
    FOR_EACH_X(cells, any_tiles, grid_extent(cells, job->placement, AXIS_X), x) {
        /* The last face goes with the last tile. */
        const int first = MIN(x, cells->size[AXIS_X] - 1) / TILE_WIDTH * TILE_WIDTH;
        const tile_mask tile = (tile_mask)1 << first / TILE_WIDTH % TILES_PER_MASK;
        vf rows[BLOCK_TAPS];
        spread_in_layer(job, x, y, zs.begin, rows);
        for (int z = zs.begin; z < zs.end; z++) {
            const row_writes *own = writes + (z - zs.begin);
            if (!((own->tiles | own->firsts | own->lasts) & tile))
                continue;
            vf values = vf_fma(rows[0], vf_set(by_z[0][z]),
                               vf_fma(rows[1], vf_set(by_z[1][z]), rows[2] * by_z[2][z]));
            write_vector(job->fine + starts[z] + x, values, own, tile, x - first);
            if (job->twin)
                write_vector(job->twin + starts[z] + x, values, own, tile, x - first);
        }
    }
}

static void spread(void *context, size_t layer, size_t worker) {
    (void)worker;
    const transfer_job job = *(const transfer_job *)context;
    const cell_box samples = grid_samples(job.fine_grid, job.placement);
    const tile_mask real = grid_real_tiles(job.fine_grid);
    const int y = (int)layer;
    const grid *kept = job.kept ? job.kept : job.fine_grid;
    const layer_masks masks = {grid_layer_at(job.fine_grid, y).tiles,
                               grid_layer_at(job.fine_grid, y - 1).tiles,
                               grid_layer_at(job.fine_grid, y + 1).tiles,
                               grid_layer_at(kept, y).tiles, grid_layer_at(kept, y - 1).tiles};
    const int32_t *block = job.blocks->axes[AXIS_Z].block;
    const place_range depths = grid_layer_at(job.fine_grid, y).depths;
    const int end = y < samples.high[AXIS_Y] ? MIN(depths.end, samples.high[AXIS_Z]) : 0;
    for (place_range zs = {depths.begin, depths.begin}; zs.begin < end; zs.begin = zs.end) {
        row_writes writes[BLOCKS_MAX_SIZE + 1];
        tile_mask any_tiles = 0;
        for (; zs.end < end && block[zs.end] == block[zs.begin]; zs.end++) {
            row_writes found = writes_of(find_targets(&job, &masks, zs.end), real);
            writes[zs.end - zs.begin] = found;
            any_tiles |= found.tiles | found.firsts | found.lasts;
        }
        spread_rows(&job, y, zs, writes, any_tiles);
    }
}

/* ---- From cells to blocks ---- */

/* Adds up a run of fine samples block by block, a vector at a time. */
typedef struct block_sums {
    float *coarse;       /* the next block's */
    const float *widths; /* to divide by, or NULL */
    float scale, sum;
    int size, left; /* samples until the block ends */
} block_sums;

SIMD_INLINE void finish_block(block_sums *self) {
    *self->coarse++ = self->widths ? self->sum * self->scale / *self->widths++ : self->sum;
    self->sum = 0;
    self->left = self->size;
}

SIMD_INLINE void add_samples(block_sums *self, vf samples, int count) {
    if (self->size == 4 && count >= SIMD_LANES) {
        vf sums = lanes_add_pairs(samples, samples);
        sums = lanes_add_pairs(sums, sums);
        if (self->widths) {
            sums *= self->scale / 4;
            self->widths += SIMD_LANES / 4;
        }
        memcpy(self->coarse, &sums, SIMD_LANES / 4 * sizeof(float));
        self->coarse += SIMD_LANES / 4;
        return;
    }
    for (int lane = 0; lane < MIN(count, SIMD_LANES); lane++) {
        self->sum += samples[lane];
        if (--self->left == 0 || lane == count - 1)
            finish_block(self);
    }
}

/* With a scale of 0 they are sums, and otherwise means along X times that. */
SIMD_INLINE block_sums start_sums(const transfer_job *job, int x, int y, int z, float scale) {
    const block_grid *blocks = job->blocks;
    int block = x / blocks->size;
    return (block_sums){job->coarse + grid_index(&blocks->grid, block, y, z),
                        scale != 0 ? blocks->axes[AXIS_X].widths + block : NULL, scale,
                        .size = blocks->size, .left = blocks->size};
}

/* The rows of a row of blocks, or of one of their sides. */
typedef struct row_bundle {
    int count;
    int32_t starts[BLOCKS_MAX_SIZE * BLOCKS_MAX_SIZE];
} row_bundle;

SIMD_INLINE void find_bundle(const grid *cells, cell_box box, row_bundle *found) {
    found->count = 0;
    for (int y = box.low[AXIS_Y]; y < box.high[AXIS_Y]; y++)
        for (int z = box.low[AXIS_Z]; z < box.high[AXIS_Z]; z++)
            found->starts[found->count++] = cells->starts[grid_row_number(cells, y, z)];
}

SIMD_INLINE vf sum_bundle(const float *field, const row_bundle *rows) {
    vf sum = {0};
    for (int row = 0; row < rows->count; row++)
        sum += vf_load(field + rows->starts[row]);
    return sum;
}

static void sum_blocks(void *context, size_t layer, size_t worker) {
    (void)worker;
    const transfer_job *job = context;
    const grid *cells = job->fine_grid;
    int y = block_layer_at(job->blocks, cells, layer);
    row_bundle rows;
    for (int z = 0; y >= 0 && z < job->blocks->grid.size[AXIS_Z]; z++) {
        const cell_box box = block_cells(job->blocks, cells, 0, y, z);
        FOR_EACH_RUN(cells, grid_tiles(cells, (int)layer, box.low[AXIS_Z]), cells->size[AXIS_X],
                     run) {
            find_bundle(cells, box, &rows);
            block_sums sums =
                start_sums(job, run.begin, y, z, job->takes_means ? 1 / (float)rows.count : 0);
            for (int x = run.begin; x < run.end; x += SIMD_LANES)
                add_samples(&sums, sum_bundle(job->fine + x, &rows), run.end - x);
        }
    }
}

/* With a pressure, only the faces on the border of the tiles in use are wanted. */
static void average_sides_across_x(const transfer_job *job, int y, int z) {
    const grid *cells = job->fine_grid;
    const int size = job->blocks->size, width = cells->size[AXIS_X];
    const cell_box box = block_cells(job->blocks, cells, 0, y, z);
    float *coarse = job->coarse + grid_index(&job->blocks->grid, 0, y, z);
    row_bundle rows;
    FOR_EACH_RUN(cells, grid_tiles(cells, box.low[AXIS_Y], box.low[AXIS_Z]), width, run) {
        find_bundle(cells, box, &rows);
        float scale = 1 / (float)rows.count;
        for (int x = run.begin; x <= run.end;
             x += job->pressure ? run.end - run.begin : SIMD_LANES) {
            vf sums = sum_bundle(job->fine + x, &rows);
            if (job->pressure) {
                sums -=
                    sum_bundle(job->pressure + x, &rows) - sum_bundle(job->pressure + x - 1, &rows);
                coarse[(x + size - 1) / size] = sums[0] * scale;
                continue;
            }
            for (int lane = 0; lane < SIMD_LANES && x + lane < run.end; lane += size)
                coarse[(x + lane) / size] = sums[lane] * scale;
            if (run.end - x < SIMD_LANES)
                coarse[(run.end + size - 1) / size] = sums[run.end - x] * scale;
        }
    }
}

/* The lower sides of a row of blocks, which may be the one past the last. */
static void average_sides_across(const transfer_job *job, int axis, int y, int z) {
    const grid *cells = job->fine_grid;
    cell_box side = block_cells(job->blocks, cells, 0, y, z);
    side.low[axis] = MIN(side.low[axis], cells->size[axis]);
    side.high[axis] = side.low[axis] + 1;
    cell_box before = side;
    before.low[axis]--;
    before.high[axis]--;
    tile_mask above = grid_tiles(cells, side.low[AXIS_Y], side.low[AXIS_Z]);
    tile_mask below = grid_tiles(cells, before.low[AXIS_Y], before.low[AXIS_Z]);
    row_bundle rows, rows_before;
    FOR_EACH_RUN(cells, job->pressure ? above ^ below : above | below, cells->size[AXIS_X], run) {
        find_bundle(cells, side, &rows);
        find_bundle(cells, before, &rows_before);
        block_sums sums = start_sums(job, run.begin, y, z, 1 / (float)rows.count);
        for (int x = run.begin; x < run.end; x += SIMD_LANES) {
            vf flow = sum_bundle(job->fine + x, &rows);
            if (job->pressure)
                flow -= sum_bundle(job->pressure + x, &rows) -
                        sum_bundle(job->pressure + x, &rows_before);
            add_samples(&sums, flow, run.end - x);
        }
    }
}

static void average_sides(void *context, size_t layer, size_t worker) {
    (void)worker;
    const transfer_job *job = context;
    const int axis = job->placement, y = block_layer_at(job->blocks, job->fine_grid, layer);
    const cell_box sides = grid_samples(&job->blocks->grid, axis);
    bool has_top = axis == AXIS_Y && y == job->blocks->grid.size[AXIS_Y] - 1;
    for (int z = 0; y >= 0 && z < sides.high[AXIS_Z]; z++) {
        if (axis == AXIS_X)
            average_sides_across_x(job, y, z);
        else
            average_sides_across(job, axis, y, z);
        if (has_top)
            average_sides_across(job, axis, y + 1, z);
    }
}

static void find_far_inflow(void *context, size_t layer, size_t worker) {
    (void)worker;
    const far_inflow_job *job = context;
    const air *far = job->air->far;
    const block_axis *axes = job->blocks->axes;
    const air_layer rows = air_layer_at(far, (int)layer);
    const float height = axes[AXIS_Y].widths[layer];
    for (int z = 0; z < far->grid.size[AXIS_Z]; z++) {
        const air_row row = air_row_at(&rows, z);
        const tile_mask fine = grid_tiles(&job->air->grid, (int)layer * TILE_EDGE, z * TILE_EDGE);
        const float depth = axes[AXIS_Z].widths[z];
        for (int x = 0; x < far->grid.size[AXIS_X]; x += SIMD_LANES) {
            vf level = air_spread(&row, AXIS_Y, x) * depth + air_spread(&row, AXIS_Z, x) * height;
            vf outflow = vf_fma(level, vf_load(axes[AXIS_X].widths + x),
                                air_spread(&row, AXIS_X, x) * (height * depth));
            vi is_fine =
                (vi_set((uint8_t)(fine >> x / BLOCKS_PER_TILE)) >> vi_ramp() / BLOCKS_PER_TILE &
                 1) != 0;
            float *inflow = job->inflow + row.start + x;
            vf_store(inflow, vf_select(is_fine, vf_load(inflow), -outflow));
        }
    }
}

const block_kernels SIMD_NAME(block_kernels) = {spread, sum_blocks, average_sides, find_far_inflow};
