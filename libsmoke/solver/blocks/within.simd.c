#include "libsmoke/solver/blocks/within.h"

#include "libsmoke/field/lanes.h"

/* Loops for blocks of this size are unrolled. */
enum { USUAL_SIZE = 4 };

/* ---- Blocks without solids ---- */

typedef const float mode_matrix[BLOCKS_MAX_SIZE][BLOCKS_MAX_SIZE];

/* A run of blocks along X. Its rows are numbered with Z fastest. */
typedef struct block_run {
    const within_solver *solver;
    int begin, end, size, height, depth;
    float *buffers[2]; /* a row of row_floats for each, indexed with X */
} block_run;

SIMD_INLINE float *buffer_row(const block_run *run, int buffer, int y, int z) {
    return run->buffers[buffer] + (size_t)(y * run->depth + z) * run->solver->row_floats;
}

SIMD_INLINE void mix_rows(const block_run *run, mode_matrix matrix, int count,
                          const float *const *from, float *const *to) {
    for (int x = run->begin; x < run->end; x += SIMD_LANES) {
        vf values[BLOCKS_MAX_SIZE];
#pragma GCC unroll 4
        for (int row = 0; row < count; row++)
            values[row] = vf_load(from[row] + x);
#pragma GCC unroll 4
        for (int row = 0; row < count; row++) {
            vf sum = {0};
#pragma GCC unroll 4
            for (int other = 0; other < count; other++)
                sum = vf_fma(values[other], vf_set(matrix[row][other]), sum);
            vf_store(to[row] + x, sum);
        }
    }
}

SIMD_INLINE void transform_along_z(const block_run *run, mode_matrix matrix) {
    for (int y = 0; y < run->height; y++) {
        float *rows[BLOCKS_MAX_SIZE];
        for (int z = 0; z < run->depth; z++)
            rows[z] = buffer_row(run, 0, y, z);
        mix_rows(run, matrix, run->depth, (const float *const *)rows, rows);
    }
}

SIMD_INLINE vf banded_product(const block_run *run, const float *bands, const float *row, int x) {
    vf sum = {0};
#pragma GCC unroll 7
    for (int band = 0; band < 2 * run->size - 1; band++)
        sum = vf_fma(vf_load(bands + (size_t)band * run->solver->row_floats + x),
                     vf_load(row + x + band - (run->size - 1)), sum);
    return sum;
}

SIMD_INLINE void solve_along_x(const block_run *run) {
    const within_solver *solver = run->solver;
    for (int y = 0; y < run->height; y++) {
        for (int z = 0; z < run->depth; z++) {
            float others = solver->modes[run->height].eigenvalues[y] +
                           solver->modes[run->depth].eigenvalues[z];
            for (int x = run->begin; x < run->end; x += SIMD_LANES) {
                vf eigenvalue = vf_load(solver->eigenvalues + x) + others;
                vf mode = banded_product(run, solver->analysis, buffer_row(run, 0, y, z), x);
                vf_store(buffer_row(run, 1, y, z) + x, vf_keep(eigenvalue > 0, mode / eigenvalue));
            }
        }
    }
    for (int row = 0; row < run->height * run->depth; row++)
        for (int x = run->begin; x < run->end; x += SIMD_LANES)
            vf_store(buffer_row(run, 0, 0, row) + x,
                     banded_product(run, solver->synthesis, buffer_row(run, 1, 0, row), x));
}

SIMD_INLINE void solve_run(const within_job *job, const block_run *run, cell_box box) {
    const block_modes *along_y = &job->solver->modes[run->height],
                      *along_z = &job->solver->modes[run->depth];
    const float *from[BLOCKS_MAX_SIZE];
    float *to[BLOCKS_MAX_SIZE];
    for (int z = 0; z < run->depth; z++) {
        for (int y = 0; y < run->height; y++) {
            from[y] =
                job->inflow + grid_index(job->grid, 0, box.low[AXIS_Y] + y, box.low[AXIS_Z] + z);
            to[y] = buffer_row(run, 0, y, z);
        }
        mix_rows(run, along_y->by_mode, run->height, from, to);
    }
    transform_along_z(run, along_z->by_mode);
    solve_along_x(run);
    transform_along_z(run, along_z->by_cell);
    for (int z = 0; z < run->depth; z++) {
        for (int y = 0; y < run->height; y++) {
            from[y] = buffer_row(run, 0, y, z);
            to[y] =
                job->pressure + grid_index(job->grid, 0, box.low[AXIS_Y] + y, box.low[AXIS_Z] + z);
        }
        mix_rows(run, along_y->by_cell, run->height, from, to);
    }
}

static void solve_as_clear(void *context, size_t layer, size_t worker) {
    const within_job *job = context;
    const within_solver *solver = job->solver;
    const int size = job->blocks->size, y = block_layer_at(job->blocks, job->grid, layer);
    float *first = solver->scratch + worker * solver->scratch_floats + CPU_MAX_LANES;
    float *second = first + (size_t)(size * size) * solver->row_floats;
    for (int z = 0; y >= 0 && z < job->blocks->grid.size[AXIS_Z]; z++) {
        const cell_box box = block_cells(job->blocks, job->grid, 0, y, z);
        int height = box.high[AXIS_Y] - box.low[AXIS_Y], depth = box.high[AXIS_Z] - box.low[AXIS_Z];
        tile_mask tiles = grid_tiles(job->grid, box.low[AXIS_Y], box.low[AXIS_Z]);
        FOR_EACH_RUN(job->grid, tiles, job->grid->size[AXIS_X], run) {
            if (size == USUAL_SIZE && height == size && depth == size)
                solve_run(job,
                          &(const block_run){solver,
                                             run.begin,
                                             run.end,
                                             USUAL_SIZE,
                                             USUAL_SIZE,
                                             USUAL_SIZE,
                                             {first, second}},
                          box);
            else
                solve_run(job,
                          &(const block_run){
                              solver, run.begin, run.end, size, height, depth, {first, second}},
                          box);
        }
    }
}

/* ---- Blocks that solids cut ---- */

/* A direction that drives less flow than this, for its residual, is one that can't be solved for.
 */
#define LEAST_CURVATURE 1e-4f

enum { ITERATIONS_PER_SIZE = 16 };

/* Each array has a vector for each cell of a block, numbered as its labels are. */
typedef struct block_batch {
    const within_job *job;
    int y, count, volume;
    int xs[SIMD_LANES], zs[SIMD_LANES];
    ptrdiff_t stride[AXIS_COUNT];
    vf *open[AXIS_COUNT]; /* 1 where the cell's lower face is inside the block and open */
    vf *residual, *direction, *product, *pressure;
} block_batch;

static void load_block(const block_batch *self, int lane) {
    const within_job *job = self->job;
    const cell_box box =
        block_cells(job->blocks, job->grid, self->xs[lane], self->y, self->zs[lane]);
    const block_record *block = pieces_block(job->pieces, self->xs[lane], self->y, self->zs[lane]);
    const uint16_t *labels = pieces_labels(job->pieces, block);
    /* The product is free, and has room for a sum and a count for each piece. */
    float *sums = (float *)self->product, *counts = sums + block->count;
    memset(sums, 0, 2 * (size_t)block->count * sizeof *sums);
    FOR_EACH_IN_BOX(box, x, y, z) {
        const int place[AXIS_COUNT] = {x, y, z}, cell = pieces_cell(job->pieces, box, x, y, z);
        if (labels[cell] == PIECE_SOLID)
            continue;
        float inflow = self->residual[cell][lane] = job->inflow[grid_index(job->grid, x, y, z)];
        sums[labels[cell]] += inflow;
        counts[labels[cell]]++;
        UNROLLED
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            if (place[axis] > box.low[axis] && labels[cell - self->stride[axis]] != PIECE_SOLID)
                self->open[axis][cell][lane] = 1;
    }
    for (int piece = 0; piece < block->count; piece++)
        sums[piece] /= counts[piece];
    for (int cell = 0; cell < self->volume; cell++)
        if (labels[cell] != PIECE_SOLID)
            self->residual[cell][lane] -= sums[labels[cell]];
}

/* Sets the product to the outflow that the direction drives, and returns their dot product. */
SIMD_INLINE vf apply_in_blocks(const block_batch *self) {
    vf curvature = {0};
    for (int cell = 0; cell < self->volume; cell++) {
        vf own = self->direction[cell], outflow = {0};
        UNROLLED
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            ptrdiff_t step = self->stride[axis];
            outflow += vf_fma(self->open[axis][cell], own - self->direction[cell - step],
                              self->open[axis][cell + step] * (own - self->direction[cell + step]));
        }
        self->product[cell] = outflow;
        curvature = vf_fma(outflow, own, curvature);
    }
    return curvature;
}

/* A lane that has converged takes steps of 0, so blocks don't affect each other. */
static void solve_batch(const block_batch *shared) {
    const block_batch self = *shared;
    const float goal = self.job->tolerance * self.job->tolerance;
    vf squares = {0};
    for (int cell = 0; cell < self.volume; cell++) {
        self.direction[cell] = self.residual[cell];
        squares = vf_fma(self.residual[cell], self.residual[cell], squares);
    }
    vi is_going = squares > goal;
    for (int left = ITERATIONS_PER_SIZE * self.job->blocks->size; left > 0 && vi_any(is_going);
         left--) {
        vf curvature = apply_in_blocks(&self), next_squares = {0};
        is_going &= curvature > LEAST_CURVATURE * squares;
        vf step = vf_keep(is_going, squares / curvature);
        for (int cell = 0; cell < self.volume; cell++) {
            self.pressure[cell] = vf_fma(step, self.direction[cell], self.pressure[cell]);
            vf residual = self.residual[cell] =
                vf_fma(-step, self.product[cell], self.residual[cell]);
            next_squares = vf_fma(residual, residual, next_squares);
        }
        vf turn = vf_keep(is_going, next_squares / squares);
        for (int cell = 0; cell < self.volume; cell++)
            self.direction[cell] = vf_fma(turn, self.direction[cell], self.residual[cell]);
        squares = next_squares;
        is_going &= squares > goal;
    }
}

static void finish_batch(block_batch *self, size_t worker) {
    const within_job *job = self->job;
    vf *scratch = (vf *)(job->solver->scratch + worker * job->solver->scratch_floats);
    ptrdiff_t margin = self->stride[AXIS_Y], length = self->volume + 2 * margin;
    memset(scratch, 0, WITHIN_CUT_ARRAYS * (size_t)length * sizeof *scratch);
    vf **arrays[WITHIN_CUT_ARRAYS] = {&self->open[AXIS_X], &self->open[AXIS_Y], &self->open[AXIS_Z],
                                      &self->residual,     &self->direction,    &self->product,
                                      &self->pressure};
    for (int array = 0; array < WITHIN_CUT_ARRAYS; array++)
        *arrays[array] = scratch + array * length + margin;
    for (int lane = 0; lane < self->count; lane++)
        load_block(self, lane);
    solve_batch(self);
    for (int lane = 0; lane < self->count; lane++) {
        const cell_box box =
            block_cells(job->blocks, job->grid, self->xs[lane], self->y, self->zs[lane]);
        FOR_EACH_IN_BOX(box, x, y, z)
            job->pressure[grid_index(job->grid, x, y, z)] =
                self->pressure[pieces_cell(job->pieces, box, x, y, z)][lane];
    }
    self->count = 0;
}

static void solve_cut(void *context, size_t layer, size_t worker) {
    const within_job *job = context;
    const int size = job->blocks->size, y = block_layer_at(job->blocks, job->grid, layer);
    block_batch batch = {job, y, .volume = size * size * size, .stride = {1, size * size, size}};
    const cell_box all = grid_samples(&job->blocks->grid, CENTRED);
    for (int z = 0; y >= 0 && z < all.high[AXIS_Z]; z++) {
        for (int x = 0; pieces_row_is_near(job->pieces, y, z) && x < all.high[AXIS_X]; x++) {
            if (pieces_block(job->pieces, x, y, z)->kind != BLOCK_CUT)
                continue;
            batch.xs[batch.count] = x;
            batch.zs[batch.count++] = z;
            if (batch.count == SIMD_LANES)
                finish_batch(&batch, worker);
        }
    }
    if (batch.count > 0)
        finish_batch(&batch, worker);
}

const within_kernels SIMD_NAME(within_kernels) = {solve_as_clear, solve_cut};
