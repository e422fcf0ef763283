#include "libmodal/reduce/sampler.h"

#include <string.h>

enum { PARTIAL_SUMS = 8 };

bool sampler_init(field_sampler *self, const fe_system *system, const sample_set *sets,
                  matrix fields, double scale, size_t spare_rows, size_t spare_columns) {
    size_t workers = pool_workers(system->threads);
    *self =
        (field_sampler){system, sets, fields, scale, alloc_array(workers, sizeof *self->pieces)};
    for (size_t i = 0; self->pieces && i < workers; i++) {
        sampled_piece *each = &self->pieces[i];
        each->slopes = matrix_make(3 * MOST_SAMPLES, system->function_count);
        each->gradients = matrix_make(9 * MOST_SAMPLES, fields.columns);
        each->local = matrix_make(3 * system->function_count, fields.columns);
        each->spare = matrix_make(spare_rows, spare_columns);
        if (!each->slopes.at || !each->gradients.at || !each->local.at || !each->spare.at)
            return false;
    }
    return self->pieces;
}

void sampler_release(field_sampler *self) {
    for (size_t i = 0; self->pieces && i < pool_workers(self->system->threads); i++) {
        free(self->pieces[i].slopes.at);
        free(self->pieces[i].gradients.at);
        free(self->pieces[i].local.at);
        free(self->pieces[i].spare.at);
    }
    free(self->pieces);
    self->pieces = NULL;
}

const sampled_piece *sampler_take(const field_sampler *self, size_t piece_number, size_t worker) {
    const fe_system *system = self->system;
    const piece *of = system->cells->moving[piece_number];
    sampled_piece *out = &self->pieces[worker];
    out->count = self->sets[piece_number].count;
    out->samples = self->sets[piece_number].at;
    out->slopes.rows = 3 * out->count;
    out->gradients.rows = 9 * out->count;
    for (size_t i = 0; i < out->count; i++) {
        double values[4][MOST_FUNCTIONS];
        element_evaluate(system->family, of, out->samples[i].at, system->function_count, values);
        for (size_t axis = 0; axis < 3; axis++)
            memcpy(matrix_row(out->slopes, 3 * i + axis), values[1 + axis],
                   system->function_count * sizeof(double));
    }
    system_gather(system, piece_number, self->fields, out->local);
    matrix_clear(out->gradients);
    matrix_add_product(system->kernels, matrix_in_threes(out->gradients), self->scale,
                       as_it_is(out->slopes), matrix_in_threes(out->local));
    return out;
}

typedef struct summing {
    const field_sampler *sampler;
    matrix parts[PARTIAL_SUMS];
    sampler_add_fn *add;
    const void *context;
} summing;

static void sum_part(void *context, size_t part, size_t worker) {
    const summing *job = context;
    for (size_t i = part; i < job->sampler->system->cells->moving_count; i += PARTIAL_SUMS)
        job->add(job->context, sampler_take(job->sampler, i, worker), job->parts[part]);
}

matrix sampler_sum(const field_sampler *self, size_t rows, size_t columns, sampler_add_fn *add,
                   const void *context) {
    summing job = {self, .add = add, .context = context};
    bool made = true;
    for (size_t i = 0; i < PARTIAL_SUMS; i++) {
        job.parts[i] = matrix_make(rows, columns);
        made = made && job.parts[i].at;
    }
    if (made)
        pool_run(self->system->threads, PARTIAL_SUMS, sum_part, &job);
    for (size_t i = made; i < PARTIAL_SUMS; i++) {
        if (made)
            self->system->kernels->add(job.parts[0].at, job.parts[i].at,
                                       rows * job.parts[0].stride);
        free(job.parts[i].at);
    }
    return made ? job.parts[0] : (matrix){0};
}
