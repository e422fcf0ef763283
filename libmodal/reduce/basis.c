#include "libmodal/reduce/basis.h"

#include "libmodal/algebra/spectrum.h"
#include "libmodal/model/model.h"
#include "libmodal/reduce/derivatives.h"
#include "libmodal/reduce/sampler.h"
#include "libmodal/solve/span.h"

#include <string.h>

size_t basis_mode_count(size_t size) {
    size_t count = size / 3;
    while (count + pairs_of(count) < size)
        count++;
    return count;
}

typedef struct basis_work {
    const fe_system *system;
    field_span span; /* rigid motions, the modes, and then the derivatives that are kept */
    size_t rigid_blocks;
    matrix modes, loads, derivatives, energies;
    double *values;
} basis_work;

static bool add_block(basis_work *self, matrix block) {
    matrix weighed = system_fields(self->system, block.columns);
    if (!weighed.at) {
        free(block.at);
        return false;
    }
    bool made = span_add(&self->span, block, weighed, (matrix){0});
    free(weighed.at);
    return made;
}

static matrix first_columns(matrix from, size_t count) {
    matrix result = matrix_make(from.rows, count);
    for (size_t i = 0; result.at && i < from.rows; i++)
        memcpy(matrix_row(result, i), matrix_row(from, i), count * sizeof(double));
    return result;
}

/* Leaves in the derivatives only what the span lacks. */
static bool remove_span(basis_work *self) {
    matrix weighed = system_fields(self->system, self->derivatives.columns),
           shares = matrix_make(self->span.width, weighed.columns);
    bool made = weighed.at && shares.at && system_weigh(self->system, self->derivatives, weighed);
    if (made) {
        span_measure(&self->span, weighed, shares);
        span_combine(&self->span, -1, shares, self->derivatives);
    }
    free(weighed.at);
    free(shares.at);
    return made;
}

/* A derivative that is left out stiffens the object by its elastic energy, so the principal
 * components are taken in that measure. Higher modes are expected to move less. */
static bool keep_principal(basis_work *self, const double *squares, size_t kept) {
    const dense_kernels *kernels = self->system->kernels;
    matrix energies = self->energies;
    double *weights = self->values + 3 * energies.rows;
    for (size_t i = 0, pair = 0; i < self->modes.columns; i++)
        for (size_t j = 0; j <= i; j++)
            weights[pair++] =
                pow(squares[0] / squares[i] * (squares[0] / squares[j]), 0.75) / (i == j ? 2 : 1);
    matrix_add_product(kernels, energies, 1, transposed(self->derivatives), self->loads);
    for (size_t i = 0; i < energies.rows; i++)
        for (size_t j = i; j < energies.rows; j++)
            matrix_row(energies, i)[j] *= weights[i] * weights[j];
    matrix_mirror(energies);
    spectrum_find(energies, self->values);
    matrix mix = matrix_make(energies.rows, kept), block = system_fields(self->system, kept);
    for (size_t i = 0; mix.at && i < mix.rows; i++)
        for (size_t j = 0; j < kept; j++)
            matrix_row(mix, i)[j] = weights[i] * matrix_row(energies, j)[i];
    if (mix.at && block.at)
        matrix_add_product(kernels, block, 1, as_it_is(self->derivatives), mix);
    bool made = add_block(self, block) && mix.at;
    free(mix.at);
    return made;
}

static void add_stiffness(const void *context, const sampled_piece *sampled, matrix sum) {
    const fe_system *system = context;
    matrix roots = matrix_rows(sampled->spare, 0, 6 * sampled->count);
    for (size_t sample = 0; sample < sampled->count; sample++) {
        moduli stiffness = moduli_root(sample_moduli(system, sampled->samples[sample].volume));
        for (size_t i = 0; i < sum.rows; i++) {
            tensor gradient = tensor_at(sampled->gradients, 9 * sample, i);
            strain_roots(strain_between(&TENSOR_IDENTITY, &gradient), stiffness,
                         matrix_row(roots, 6 * sample) + i, roots.stride);
        }
    }
    matrix_add_square(system->kernels, NULL, sum, 0, 0, 1, roots);
}

/* Turns the joined fields into those that the stiffness at rest does not couple. */
static bool uncouple(const basis_work *self, matrix joined, bending_basis *out) {
    size_t size = joined.columns;
    field_sampler sampler;
    bool made =
        sampler_init(&sampler, self->system, out->samples, joined, 1, 6 * MOST_SAMPLES, size);
    matrix stiffness =
               made ? sampler_sum(&sampler, size, size, add_stiffness, self->system) : (matrix){0},
           turn = matrix_make(size, size);
    sampler_release(&sampler);
    made = stiffness.at && turn.at;
    if (made) {
        matrix_mirror(stiffness);
        spectrum_find(stiffness, self->values);
        for (size_t j = 0; j < size; j++) {
            out->squares[j] = self->values[size - 1 - j];
            for (size_t i = 0; i < size; i++)
                matrix_row(turn, i)[j] = matrix_row(stiffness, size - 1 - j)[i];
        }
        matrix_add_product(self->system->kernels, out->fields, 1, as_it_is(joined), turn);
    }
    free(stiffness.at);
    free(turn.at);
    return made;
}

static bool finish(const basis_work *self, bending_basis *out) {
    const fe_system *system = self->system;
    const matrix *blocks = self->span.blocks + self->rigid_blocks;
    size_t modes = blocks[0].columns;
    matrix joined = system_fields(system, out->fields.columns);
    for (size_t i = 0; joined.at && i < joined.rows; i++) {
        memcpy(matrix_row(joined, i), matrix_row(blocks[0], i), modes * sizeof(double));
        memcpy(matrix_row(joined, i) + modes, matrix_row(blocks[1], i),
               blocks[1].columns * sizeof(double));
    }
    bool made =
        joined.at && uncouple(self, joined, out) && system_weigh(system, out->fields, joined);
    if (made) {
        matrix_add_product(system->kernels, matrix_rows(out->sources, 0, modes), 1,
                           transposed(self->modes), joined);
        matrix_add_product(system->kernels, matrix_rows(out->sources, modes, pairs_of(modes)), 1,
                           transposed(self->derivatives), joined);
    }
    free(joined.at);
    return made;
}

bool basis_make(bending_basis *self, const sparse_factor *factor, const solid *of, matrix modes,
                const double *squares, size_t size) {
    const fe_system *system = factor->system;
    size_t count = basis_mode_count(size), pairs = pairs_of(count);
    *self = (bending_basis){system_fields(system, size), alloc_array(size, sizeof(double)),
                            matrix_make(count + pairs, size), count,
                            samples_choose(system->cells, of, system->threads)};
    basis_work work = {system,
                       .modes = first_columns(modes, count),
                       .loads = system_fields(system, pairs),
                       .derivatives = system_fields(system, pairs),
                       .energies = matrix_make(pairs, pairs),
                       .values = alloc_array(4 * (pairs + size), sizeof(double))};
    bool made = span_init(&work.span, system) && self->fields.at && self->squares &&
                self->sources.at && self->samples && work.modes.at && work.loads.at &&
                work.energies.at && work.values;
    work.rigid_blocks = work.span.block_count;
    made = made && add_block(&work, first_columns(modes, count)) && work.derivatives.at &&
           derivatives_find(factor, self->samples, work.modes, work.loads, work.derivatives) &&
           remove_span(&work) && keep_principal(&work, squares, size - count) &&
           finish(&work, self);
    span_release(&work.span);
    free(work.modes.at);
    free(work.loads.at);
    free(work.derivatives.at);
    free(work.energies.at);
    free(work.values);
    return made;
}

void basis_release(bending_basis *self) {
    free(self->fields.at);
    free(self->squares);
    free(self->sources.at);
    free(self->samples);
}
