#include "libmodal/reduce/derivatives.h"

#include "libmodal/model/model.h"
#include "libmodal/reduce/projection.h"
#include "libmodal/reduce/sampler.h"

#include <string.h>

/* Writes, in nine rows, the stress that each pair of modes makes together at one sample. */
static void find_stresses(matrix gradients, moduli stiffness, matrix stresses) {
    tensor slopes[MODEL_MAX_BASIS / 3], own[MODEL_MAX_BASIS / 3];
    for (size_t i = 0, pair = 0; i < gradients.columns; i++) {
        slopes[i] = tensor_at(gradients, 0, i);
        own[i] = stress_of(strain_between(&TENSOR_IDENTITY, &slopes[i]), stiffness);
        for (size_t j = 0; j <= i; j++, pair++) {
            tensor joint = stress_of(strain_between(&slopes[i], &slopes[j]), stiffness);
            tensor one = stress_carried(&own[i], &slopes[j]),
                   other = stress_carried(&own[j], &slopes[i]);
            for (size_t k = 0; k < 9; k++)
                matrix_row(stresses, k)[pair] =
                    joint.at[k / 3][k % 3] + one.at[k / 3][k % 3] + other.at[k / 3][k % 3];
        }
    }
}

typedef struct loading {
    field_sampler sampler;
    gauss_rules rules;
    double *scratch; /* for each worker */
    matrix loads;
} loading;

static void load_piece(void *context, size_t number, size_t worker) {
    const loading *job = context;
    const fe_system *system = job->sampler.system;
    const sampled_piece *sampled = sampler_take(&job->sampler, number, worker);
    matrix stresses = matrix_rows(sampled->spare, 0, 9 * sampled->count),
           local = matrix_rows(sampled->spare, 9 * MOST_SAMPLES, 3 * system->function_count);
    for (size_t i = 0; i < sampled->count; i++)
        find_stresses(matrix_rows(sampled->gradients, 9 * i, 9),
                      sample_moduli(system, sampled->samples[i].volume),
                      matrix_rows(stresses, 9 * i, 9));
    projection_find(system->family, &job->rules, system->cells->moving[number], sampled->samples,
                    sampled->slopes, job->scratch + worker * PROJECTION_SCRATCH);
    matrix_clear(local);
    matrix_add_product(system->kernels, matrix_in_threes(local), -1, transposed(sampled->slopes),
                       matrix_in_threes(stresses));
    system_scatter(system, number, local, job->loads);
}

bool derivatives_find(const sparse_factor *factor, const sample_set *sets, matrix modes,
                      matrix loads, matrix derivatives) {
    const fe_system *system = factor->system;
    loading job = {.scratch = alloc_aligned(pool_workers(system->threads),
                                            PROJECTION_SCRATCH * sizeof(double)),
                   .loads = loads};
    gauss_rules_init(&job.rules);
    bool made = sampler_init(&job.sampler, system, sets, modes, 1,
                             9 * MOST_SAMPLES + 3 * MOST_FUNCTIONS, loads.columns) &&
                job.scratch;
    if (made)
        system_each_piece(system, load_piece, &job);
    sampler_release(&job.sampler);
    free(job.scratch);
    memcpy(derivatives.at, loads.at, loads.rows * loads.stride * sizeof(double));
    return made && factor_solve(factor, derivatives);
}
