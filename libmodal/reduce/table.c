/* With x = (1, q), the strain is linear in the products of two of the x, so the energy is a
 * quadratic form in them. Its second derivatives are the table. */
#include "libmodal/reduce/table.h"

#include "libmodal/reduce/sampler.h"

/* The products in the table's order: 1, then each q, then each pair of them. */
static size_t term_of(size_t count, size_t a, size_t b) {
    size_t low = MIN(a, b), high = MAX(a, b);
    return low == 0 ? high : count + pairs_of(high - 1) + low;
}

typedef struct energy_job {
    const dense_kernels *kernels;
    const modal_material *material;
} energy_job;

static void add_energy(const void *context, const sampled_piece *sampled, matrix sum) {
    const energy_job *job = context;
    size_t count = sampled->gradients.columns;
    matrix roots = matrix_rows(sampled->spare, 0, 6 * sampled->count);
    tensor gradients[1 + MODEL_MAX_TABLE] = {TENSOR_IDENTITY};
    for (size_t sample = 0; sample < sampled->count; sample++) {
        moduli stiffness = moduli_root(moduli_of(job->material->young, job->material->poisson,
                                                 sampled->samples[sample].volume));
        for (size_t a = 1; a <= count; a++) {
            gradients[a] = tensor_at(sampled->gradients, 9 * sample, a - 1);
            for (size_t b = 0; b <= a; b++)
                strain_roots(strain_between(&gradients[a], &gradients[b]), stiffness,
                             matrix_row(roots, 6 * sample) + term_of(count, a, b), roots.stride);
        }
    }
    matrix_add_square(job->kernels, NULL, sum, 0, 0, 1, roots);
}

/* The energy is an eighth of the sum, over all a, b, c and d, of this times their four x. */
static double coupling(matrix form, size_t count, size_t a, size_t b, size_t c, size_t d) {
    return matrix_row(form, term_of(count, a, b))[term_of(count, c, d)];
}

bool table_make(const fe_system *system, const bending_basis *basis, const modal_material *material,
                elastic_forces *out) {
    size_t count = basis->fields.columns, terms = pairs_of(count + 1);
    field_sampler sampler;
    bool made = sampler_init(&sampler, system, basis->samples, basis->fields,
                             1 / sqrt(material->density), 6 * MOST_SAMPLES, terms);
    matrix form = made ? sampler_sum(&sampler, terms, terms, add_energy,
                                     &(energy_job){system->kernels, material})
                       : (matrix){0};
    sampler_release(&sampler);
    out->numbers = matrix_make(terms, pairs_of(count));
    made = form.at && out->numbers.at;
    if (made)
        matrix_mirror(form);
    for (size_t a = 0; made && a <= count; a++)
        for (size_t b = 0; b <= a; b++) {
            double *row = matrix_row(out->numbers, term_of(count, a, b));
            for (size_t i = 1; i <= count; i++)
                for (size_t j = 1; j <= i; j++)
                    *row++ =
                        (coupling(form, count, i, j, a, b) + coupling(form, count, i, a, j, b) +
                         coupling(form, count, i, b, j, a)) /
                        (a == b ? 2 : 1);
        }
    free(form.at);
    return made;
}
