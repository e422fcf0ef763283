/* The gradients of a set of fields at points inside each piece. */
#ifndef LIBMODAL_REDUCE_SAMPLER_H
#define LIBMODAL_REDUCE_SAMPLER_H

#include "libmodal/bend/strain.h"
#include "libmodal/reduce/samples.h"
#include "libmodal/solve/system.h"

static inline moduli sample_moduli(const fe_system *system, double volume) {
    return (moduli){volume * 2 * system->material.mu,
                    volume * (3 * system->material.lambda + 2 * system->material.mu)};
}

typedef struct sampled_piece {
    size_t count;
    const piece_sample *samples;
    matrix slopes;    /* of the element's functions: three rows for each sample */
    matrix gradients; /* of the fields: nine rows for each sample */
    matrix local, spare;
} sampled_piece;

typedef struct field_sampler {
    const fe_system *system;
    const sample_set *sets;
    matrix fields;
    double scale;          /* of the gradients */
    sampled_piece *pieces; /* one for each worker */
} field_sampler;

/* Each worker also gets a spare matrix of the size given. Release it even if memory runs out. */
bool sampler_init(field_sampler *self, const fe_system *system, const sample_set *sets,
                  matrix fields, double scale, size_t spare_rows, size_t spare_columns);
void sampler_release(field_sampler *self);

/* Valid until that worker's next call. */
const sampled_piece *sampler_take(const field_sampler *self, size_t piece_number, size_t worker);

/* Adds up a matrix over all of the pieces, with the same rounding on any number of threads. Its
 * `at` is NULL if memory runs out. */
typedef void sampler_add_fn(const void *context, const sampled_piece *sampled, matrix sum);
matrix sampler_sum(const field_sampler *self, size_t rows, size_t columns, sampler_add_fn *add,
                   const void *context);

#endif
