#include "libmodal/reduce/derivatives.h"

#include "libmodal/model/model.h"
#include "libmodal/reduce/sampler.h"

#include <string.h>

enum { MOST_ITERATIONS = 24 };

/* The share of a derivative's energy that may be left unbalanced. */
#define TOLERANCE 1e-7

/* Writes what does work on the gradient at one sample, in nine rows. */
typedef void stress_fn(matrix gradients, moduli stiffness, matrix stresses);

static void put_tensor(matrix rows, size_t column, tensor value) {
    for (size_t k = 0; k < 9; k++)
        matrix_row(rows, k)[column] = value.at[k / 3][k % 3];
}

static void stress_of_each(matrix gradients, moduli stiffness, matrix stresses) {
    for (size_t i = 0; i < gradients.columns; i++) {
        tensor gradient = tensor_at(gradients, 0, i);
        put_tensor(stresses, i, stress_of(strain_between(&TENSOR_IDENTITY, &gradient), stiffness));
    }
}

static void stress_against_pairs(matrix gradients, moduli stiffness, matrix stresses) {
    tensor slopes[MODEL_MAX_BASIS / 3], own[MODEL_MAX_BASIS / 3];
    stiffness = (moduli){-stiffness.shear, -stiffness.bulk};
    for (size_t i = 0, pair = 0; i < gradients.columns; i++) {
        slopes[i] = tensor_at(gradients, 0, i);
        own[i] = stress_of(strain_between(&TENSOR_IDENTITY, &slopes[i]), stiffness);
        for (size_t j = 0; j <= i; j++) {
            tensor joint = stress_of(strain_between(&slopes[i], &slopes[j]), stiffness);
            tensor one = stress_carried(&own[i], &slopes[j]),
                   other = stress_carried(&own[j], &slopes[i]);
            put_tensor(stresses, pair++, tensor_step(tensor_step(joint, &one, 1), &other, 1));
        }
    }
}

typedef struct loading {
    field_sampler sampler;
    stress_fn *stress;
    matrix loads;
} loading;

static void load_piece(void *context, size_t number, size_t worker) {
    const loading *job = context;
    const fe_system *system = job->sampler.system;
    const sampled_piece *sampled = sampler_take(&job->sampler, number, worker);
    matrix stresses = matrix_rows(sampled->spare, 0, 9 * sampled->count),
           local = matrix_rows(sampled->spare, 9 * PIECE_MOST_SAMPLES, 3 * system->function_count);
    for (size_t i = 0; i < sampled->count; i++)
        job->stress(matrix_rows(sampled->gradients, 9 * i, 9),
                    sample_moduli(system, sampled->samples[i].volume),
                    matrix_rows(stresses, 9 * i, 9));
    matrix_clear(local);
    matrix_add_product(system->kernels, matrix_in_threes(local), 1, transposed(sampled->slopes),
                       matrix_in_threes(stresses));
    system_scatter(system, number, local, job->loads);
}

static bool add_loads(const fe_system *system, matrix fields, stress_fn *stress, matrix loads) {
    loading job = {.stress = stress, .loads = loads};
    bool made = sampler_init(&job.sampler, system, fields, 1,
                             9 * PIECE_MOST_SAMPLES + 3 * MOST_FUNCTIONS, loads.columns);
    if (made)
        system_each_piece(system, load_piece, &job);
    sampler_release(&job.sampler);
    return made;
}

static void column_products(matrix a, matrix b, double *sums) {
    memset(sums, 0, a.columns * sizeof *sums);
    for (size_t i = 0; i < a.rows; i++)
        for (size_t j = 0; j < a.columns; j++)
            sums[j] += matrix_row(a, i)[j] * matrix_row(b, i)[j];
}

static double ratio_or_zero(double top, double bottom) {
    return bottom > 0 ? top / bottom : 0;
}

/* Conjugate gradients, on each column by itself. */
typedef struct descent {
    matrix solution, residual, direction, work;
    double *fit, *last_fit, *curve, *energy;
} descent;

static bool descend(const sparse_factor *factor, const descent *self) {
    const fe_system *system = factor->system;
    size_t columns = self->work.columns, numbers = self->work.rows * self->work.stride;
    memcpy(self->work.at, self->residual.at, numbers * sizeof(double));
    if (!factor_solve(factor, self->work))
        return false;
    memcpy(self->last_fit, self->fit, columns * sizeof(double));
    column_products(self->work, self->residual, self->fit);
    for (size_t i = 0; i < self->work.rows; i++)
        for (size_t j = 0; j < columns; j++) {
            double *direction = matrix_row(self->direction, i) + j;
            *direction = matrix_row(self->work, i)[j] +
                         ratio_or_zero(self->fit[j], self->last_fit[j]) * *direction;
        }
    if (!system_weigh(system, self->direction, self->work))
        return false;
    system->kernels->scale(self->work.at, numbers, system->shift);
    if (!add_loads(system, self->direction, stress_of_each, self->work))
        return false;
    column_products(self->work, self->direction, self->curve);
    for (size_t i = 0; i < self->work.rows; i++)
        for (size_t j = 0; j < columns; j++) {
            double length = ratio_or_zero(self->fit[j], self->curve[j]);
            matrix_row(self->solution, i)[j] += length * matrix_row(self->direction, i)[j];
            matrix_row(self->residual, i)[j] -= length * matrix_row(self->work, i)[j];
        }
    return true;
}

/* Judges by the last step, and by the pairs of the lowest modes, which matter most. */
static bool is_balanced(const descent *self) {
    bool balanced = true;
    for (size_t j = 0; j < MIN(self->work.columns, pairs_of(4)); j++) {
        self->energy[j] += self->fit[j];
        balanced &= self->fit[j] <= TOLERANCE * self->energy[j];
    }
    return balanced;
}

/* The loads are summed at the samples, so the stiffness that balances them must be too: a slender
 * object is locked by 1% of its stretch left over. The exact factor only guides the search. */
bool derivatives_find(const sparse_factor *factor, matrix modes, matrix loads, matrix derivatives) {
    const fe_system *system = factor->system;
    size_t count = loads.columns;
    double *sums = alloc_array(4 * count, sizeof *sums);
    if (!sums)
        return false;
    descent search = {derivatives,
                      system_fields(system, count),
                      system_fields(system, count),
                      system_fields(system, count),
                      sums,
                      sums + count,
                      sums + 2 * count,
                      sums + 3 * count};
    bool made = search.residual.at && search.direction.at && search.work.at &&
                add_loads(system, modes, stress_against_pairs, loads);
    if (made)
        memcpy(search.residual.at, loads.at, loads.rows * loads.stride * sizeof(double));
    for (int i = 0; made && i < MOST_ITERATIONS; i++) {
        made = descend(factor, &search);
        if (is_balanced(&search))
            break;
    }
    free(search.residual.at);
    free(search.direction.at);
    free(search.work.at);
    free(sums);
    return made;
}
