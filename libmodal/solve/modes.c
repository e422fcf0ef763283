#include "libmodal/solve/modes.h"

#include "common/math/random.h"
#include "libmodal/algebra/spectrum.h"
#include "libmodal/solve/span.h"

#include <string.h>

/* A frequency's error is about the square of its residual. */
#define MOST_RESIDUAL 1e-3

/* Modes past those wanted must be roughly right too, in case one of them belongs lower. */
enum { SPARE_MODES = 2 };

typedef struct lanczos {
    const sparse_factor *factor;
    field_span span;
    size_t block, first; /* the blocks' width, and where they start in the span */
    matrix weighed;      /* the mass times the last block */
    matrix images;       /* row j: the inverse of field j, in terms of the fields */
    size_t size;         /* how many of those rows are known */
    matrix vectors;
    double *values;
} lanczos;

static bool add_block(lanczos *self) {
    const fe_system *system = self->factor->system;
    matrix block = system_fields(system, self->block),
           shares = matrix_make(self->span.width + self->block, self->block);
    if (block.at)
        memcpy(block.at, self->weighed.at, block.rows * block.stride * sizeof(double));
    if (!block.at || !shares.at || !factor_solve(self->factor, block)) {
        free(block.at);
        free(shares.at);
        return false;
    }
    bool is_first = self->span.width == self->first,
         made = span_add(&self->span, block, self->weighed, shares);
    for (size_t j = 0; made && !is_first && j < self->block; j++, self->size++)
        for (size_t i = self->first; i < shares.rows; i++)
            matrix_row(self->images, self->size)[i - self->first] = matrix_row(shares, i)[j];
    free(shares.at);
    return made;
}

/* Solves the problem within the span, and tells whether that is close enough. */
static bool has_converged(lanczos *self, size_t count) {
    size_t size = self->vectors.rows = self->vectors.columns = self->size;
    for (size_t i = 0; i < size; i++)
        for (size_t j = i; j < size; j++)
            matrix_row(self->vectors, i)[j] = matrix_row(self->images, j)[i];
    matrix_mirror(self->vectors);
    spectrum_find(self->vectors, self->values);
    for (size_t mode = 0; mode < count + SPARE_MODES; mode++) {
        double squares = 0;
        for (size_t j = size; j < size + self->block; j++) {
            double sum = 0;
            for (size_t i = size - self->block; i < size; i++)
                sum += matrix_row(self->vectors, mode)[i] * matrix_row(self->images, i)[j];
            squares += sum * sum;
        }
        if (!(sqrt(squares) < (mode < count ? 1 : 20) * MOST_RESIDUAL * self->values[mode]))
            return false;
    }
    return true;
}

/* The last block's share makes each shape the image of another, which clears away whatever has no
 * mass to be measured by. */
static bool make_shapes(const lanczos *self, size_t count, matrix *shapes) {
    matrix shares = matrix_make(self->span.width, count);
    *shapes = system_fields(self->factor->system, count);
    bool made = shares.at && shapes->at;
    for (size_t mode = 0; made && mode < count; mode++) {
        const double *vector = matrix_row(self->vectors, mode);
        for (size_t i = 0; i < self->size; i++) {
            matrix_row(shares, self->first + i)[mode] = vector[i];
            for (size_t j = self->size;
                 i + self->block >= self->size && j < self->size + self->block; j++)
                matrix_row(shares, self->first + j)[mode] +=
                    vector[i] * matrix_row(self->images, i)[j] / self->values[mode];
        }
    }
    if (made)
        span_combine(&self->span, 1, shares, *shapes);
    free(shares.at);
    return made;
}

static airbend_status iterate(lanczos *self, size_t count, progress_span progress,
                              airbend_error *error) {
    const fe_system *system = self->factor->system;
    matrix start = system_fields(system, self->block);
    rng random = {1};
    for (size_t i = 0; start.at && i < start.rows * start.stride; i++)
        start.at[i] = rng_unit(&random) - 0.5;
    bool made = start.at && system_weigh(system, start, self->weighed);
    free(start.at);
    for (size_t check_at = 2 * count + 2 * self->block;
         made && self->size + self->block <= self->images.rows;) {
        made = add_block(self);
        TRY(progress_at(progress, (double)self->size / (double)(3 * count + 6 * self->block),
                        error));
        if (!made || self->size < check_at)
            continue;
        if (has_converged(self, count))
            return AIRBEND_OK;
        check_at = self->size + self->size / 12;
    }
    return made ? fail(error, AIRBEND_ELIMIT,
                       "the modes could not be told apart; the object may be too slender")
                : fail_memory(error);
}

airbend_status modes_find(const sparse_factor *factor, size_t count, double *squares,
                          matrix *shapes, progress_span progress, airbend_error *error) {
    const fe_system *system = factor->system;
    size_t block = count > 40 ? 2 * DENSE_PAD : DENSE_PAD, most = 6 * count + 40 * block;
    lanczos self = {.factor = factor,
                    .block = block,
                    .weighed = system_fields(system, block),
                    .images = matrix_make(most, most + block),
                    .vectors = matrix_make(most, most),
                    .values = alloc_array(3 * most, sizeof(double))};
    bool made = span_init(&self.span, system) && self.weighed.at && self.images.at &&
                self.vectors.at && self.values;
    self.first = self.span.width;
    airbend_status status = made ? iterate(&self, count, progress, error) : fail_memory(error);
    for (size_t i = 0; status == AIRBEND_OK && i < count; i++)
        squares[i] = 1 / self.values[i] - system->shift;
    if (status == AIRBEND_OK && shapes && !make_shapes(&self, count, shapes))
        status = fail_memory(error);
    span_release(&self.span);
    free(self.weighed.at);
    free(self.images.at);
    free(self.vectors.at);
    free(self.values);
    return status;
}
