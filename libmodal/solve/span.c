#include "libmodal/solve/span.h"

#include <string.h>

enum { CHUNK_ROWS = 256, MOST_PASSES = 6 };

typedef struct span_job {
    const field_span *span;
    matrix fields, shares;
    double factor;
} span_job;

static size_t padded(matrix block) {
    return round_up(block.columns, DENSE_PAD);
}

static void measure_block(void *context, size_t index, size_t worker) {
    (void)worker;
    const span_job *job = context;
    size_t first = 0;
    for (size_t i = 0; i < index; i++)
        first += padded(job->span->blocks[i]);
    matrix block = job->span->blocks[index];
    matrix_add_product(job->span->system->kernels, matrix_rows(job->shares, first, padded(block)),
                       1, transposed(block), job->fields);
}

void span_measure(const field_span *self, matrix fields, matrix shares) {
    pool_run(self->system->threads, self->block_count, measure_block,
             &(span_job){self, fields, shares, 1});
}

static void combine_chunk(void *context, size_t chunk, size_t worker) {
    (void)worker;
    const span_job *job = context;
    size_t top = chunk * CHUNK_ROWS, count = MIN((size_t)CHUNK_ROWS, job->fields.rows - top),
           first = 0;
    for (const matrix *block = job->span->blocks;
         block < job->span->blocks + job->span->block_count; block++) {
        matrix_add_product(job->span->system->kernels, matrix_rows(job->fields, top, count),
                           job->factor, as_it_is(matrix_rows(*block, top, count)),
                           matrix_rows(job->shares, first, padded(*block)));
        first += padded(*block);
    }
}

void span_combine(const field_span *self, double factor, matrix shares, matrix fields) {
    pool_run(self->system->threads, (fields.rows + CHUNK_ROWS - 1) / CHUNK_ROWS, combine_chunk,
             &(span_job){self, fields, shares, factor});
}

/* The block as it came is span * shares + block * `triangle`, as both change. */
typedef struct straightening {
    matrix shares, triangle;
    matrix products; /* of the span and then the block, with the weighed block */
    matrix inverse, spare;
} straightening;

/* Turns the block's products with itself into the triangle R that normalises it once the span's
 * share is gone. Returns whether so little cancelled that the result is accurate. */
static bool find_triangle(const dense_kernels *kernels, matrix measured, matrix own,
                          double *least) {
    for (size_t i = 0; i < own.rows; i++)
        least[i] = 1e-13 * matrix_row(own, i)[i] + 1e-300;
    matrix_add_product(kernels, own, -1, transposed(measured), measured);
    for (size_t i = 0; i < own.rows; i++)
        matrix_row(own, i)[i] += least[i];
    matrix_factor_rows(kernels, NULL, own, least);
    bool is_accurate = true;
    for (size_t i = 0; i < own.rows; i++) {
        double *row = matrix_row(own, i);
        is_accurate &= 1 / (row[i] * row[i]) > 1e11 * least[i];
        memset(row, 0, i * sizeof *row);
    }
    return is_accurate;
}

static bool straighten(field_span *self, straightening *work, matrix weighed) {
    const dense_kernels *kernels = self->system->kernels;
    matrix *block = &self->blocks[self->block_count - 1];
    size_t count = block->columns;
    field_span before = {self->system, self->blocks, self->block_count - 1, 0,
                         self->width - padded(*block)};
    matrix measured = matrix_rows(work->products, 0, before.width),
           own = matrix_rows(work->products, before.width, count);
    matrix_clear(work->products);
    span_measure(self, weighed, work->products);
    bool is_accurate = find_triangle(kernels, measured, own, work->spare.at);
    span_combine(&before, -1, measured, *block);

    matrix_clear(work->inverse);
    for (size_t i = 0; i < count; i++)
        matrix_row(work->inverse, i)[i] = 1;
    matrix_solve_backward(kernels, own, work->inverse);
    matrix_clear(weighed);
    span_combine(&(field_span){self->system, block, 1}, 1, work->inverse, weighed);
    memcpy(block->at, weighed.at, weighed.rows * weighed.stride * sizeof(double));

    if (work->shares.at) {
        matrix_add_product(kernels, matrix_rows(work->shares, 0, before.width), 1,
                           as_it_is(measured), work->triangle);
        for (size_t i = 0; i < count; i++)
            matrix_row(own, i)[i] = 1 / matrix_row(own, i)[i];
        matrix_clear(work->spare);
        matrix_add_product(kernels, work->spare, 1, as_it_is(own), work->triangle);
        memcpy(work->triangle.at, work->spare.at, count * work->spare.stride * sizeof(double));
    }
    return is_accurate;
}

bool span_add(field_span *self, matrix block, matrix weighed, matrix shares) {
    if (!block.at || !RESERVE(self->blocks, self->capacity, self->block_count + 1)) {
        free(block.at);
        return false;
    }
    size_t count = block.columns, before = self->width;
    self->blocks[self->block_count++] = block;
    self->width += padded(block);
    straightening work = {shares, shares.at ? matrix_rows(shares, before, count) : shares,
                          matrix_make(self->width, count), matrix_make(padded(block), count),
                          matrix_make(count, count)};
    for (size_t i = 0; shares.at && i < count; i++)
        matrix_row(work.triangle, i)[i] = 1;
    bool made = work.products.at && work.inverse.at && work.spare.at &&
                system_weigh(self->system, block, weighed);
    /* One pass on its own would let the span's small errors grow from block to block. */
    for (int pass = 0; made && pass < MOST_PASSES; pass++) {
        bool is_accurate = straighten(self, &work, weighed);
        made = system_weigh(self->system, block, weighed);
        if (is_accurate && pass > 0)
            break;
    }
    free(work.products.at);
    free(work.inverse.at);
    free(work.spare.at);
    return made;
}

bool span_init(field_span *self, const fe_system *system) {
    *self = (field_span){.system = system};
    if (system->cells->is_held)
        return true;
    matrix rigid = system_fields(system, RIGID_MOTIONS),
           weighed = system_fields(system, RIGID_MOTIONS);
    if (!rigid.at || !weighed.at) {
        free(rigid.at);
        free(weighed.at);
        return false;
    }
    system_rigid_motions(system, rigid);
    bool made = span_add(self, rigid, weighed, (matrix){0});
    free(weighed.at);
    return made;
}

void span_release(field_span *self) {
    for (size_t i = 0; i < self->block_count; i++)
        free(self->blocks[i].at);
    free(self->blocks);
    *self = (field_span){0};
}
