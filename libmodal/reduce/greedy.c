#include "libmodal/reduce/greedy.h"

#include <math.h>
#include <string.h>

enum { BAND = 64 };

/* All is done on the products of the candidates with one another, and with the target. */
typedef struct greedy_search {
    const dense_kernels *kernels;
    matrix candidates;
    matrix products;     /* a row for each chosen candidate, over all of them */
    matrix wanted;       /* one row: with the target */
    matrix missing;      /* one row: with what the fit lacks */
    matrix fresh, found; /* DENSE_PAD columns: new choices, and their products */
    matrix normal, solved;
    double *least;
    greedy_fit *fit;
} greedy_search;

static void multiply_band(void *context, size_t band, size_t worker) {
    (void)worker;
    const greedy_search *self = context;
    size_t top = band * BAND, count = MIN((size_t)BAND, self->candidates.rows - top);
    matrix_add_product(self->kernels, matrix_rows(self->found, top, count), 1,
                       as_it_is(matrix_rows(self->candidates, top, count)), self->fresh);
}

static void find_products(greedy_search *self, pool *threads, const double *const *vectors,
                          size_t count, matrix rows) {
    for (size_t j = 0; j < count; j++)
        for (size_t i = 0; i < self->fresh.rows; i++)
            matrix_row(self->fresh, i)[j] = vectors[j][i];
    matrix_clear(self->found);
    pool_run(threads, (self->candidates.rows + BAND - 1) / BAND, multiply_band, self);
    for (size_t j = 0; j < count; j++)
        for (size_t i = 0; i < self->found.rows; i++)
            matrix_row(rows, j)[i] = matrix_row(self->found, i)[j];
}

/* Returns how many were added. */
static size_t add_best(greedy_search *self, pool *threads, size_t most) {
    greedy_fit *fit = self->fit;
    double *missing = self->missing.at;
    const double *vectors[DENSE_PAD];
    size_t added = 0, first = fit->count;
    for (size_t i = 0; i < first; i++)
        missing[fit->chosen[i]] = 0;
    /* At first the best candidates are much alike, so few are taken at once. */
    for (; added < MIN(1 + first / 16, (size_t)DENSE_PAD) && fit->count < most; added++) {
        size_t best = 0;
        for (size_t i = 1; i < self->candidates.rows; i++)
            best = missing[i] > missing[best] ? i : best;
        if (!(missing[best] > 0))
            break;
        missing[best] = fit->weights[fit->count] = 0;
        fit->chosen[fit->count++] = best;
        vectors[added] = matrix_row(self->candidates, best);
    }
    find_products(self, threads, vectors, added, matrix_rows(self->products, first, added));
    return added;
}

static void solve_unbounded(greedy_search *self, pool *threads) {
    const greedy_fit *fit = self->fit;
    matrix normal = {self->normal.at, fit->count, fit->count, self->normal.stride};
    for (size_t i = 0; i < fit->count; i++) {
        memset(matrix_row(normal, i), 0, normal.stride * sizeof(double));
        for (size_t j = i; j < fit->count; j++)
            matrix_row(normal, i)[j] = matrix_row(self->products, i)[fit->chosen[j]];
        matrix_row(normal, i)[i] += self->least[i] = 1e-10;
        *matrix_row(self->solved, i) = self->wanted.at[fit->chosen[i]];
    }
    matrix_factor_rows(self->kernels, threads, normal, self->least);
    matrix_solve_forward(self->kernels, normal, self->solved);
    matrix_solve_backward(self->kernels, normal, self->solved);
}

/* Lawson and Hanson's step: goes towards the unbounded solution as far as the weights stay
 * positive, and drops those that reach zero. Returns whether it got there. */
static bool approach(greedy_search *self) {
    greedy_fit *fit = self->fit;
    double share = 1;
    for (size_t i = 0; i < fit->count; i++) {
        double aim = *matrix_row(self->solved, i);
        if (aim < 0)
            share = fmin(share, fit->weights[i] / (fit->weights[i] - aim));
    }
    for (size_t i = fit->count; i-- > 0;) {
        double aim = *matrix_row(self->solved, i), was = fit->weights[i];
        fit->weights[i] += share * (aim - was);
        if (aim > 0 || fit->weights[i] > 1e-9 * was)
            continue;
        size_t last = --fit->count;
        fit->weights[i] = fit->weights[last];
        fit->chosen[i] = fit->chosen[last];
        memmove(matrix_row(self->products, i), matrix_row(self->products, last),
                self->products.stride * sizeof(double));
    }
    return share == 1;
}

static airbend_status search(greedy_search *self, pool *threads, const double *target,
                             double tolerance, size_t most, progress_span progress,
                             airbend_error *error) {
    greedy_fit *fit = self->fit;
    double whole = 0, explained = 0;
    for (size_t i = 0; i < self->fresh.rows; i++)
        whole += target[i] * target[i];
    find_products(self, threads, &target, 1, self->wanted);
    for (size_t round = 0; round < most && whole - explained > tolerance * tolerance * whole;
         round++) {
        TRY(progress_at(progress, (double)fit->count / (double)most, error));
        memcpy(self->missing.at, self->wanted.at, self->wanted.stride * sizeof(double));
        matrix_add_product(self->kernels, self->missing, -1, (dense_view){fit->weights, 1, 1},
                           matrix_rows(self->products, 0, fit->count));
        if (add_best(self, threads, most) == 0)
            break;
        do
            solve_unbounded(self, threads);
        while (!approach(self));
        explained = 0;
        for (size_t i = 0; i < fit->count; i++)
            explained += fit->weights[i] * self->wanted.at[fit->chosen[i]];
    }
    return AIRBEND_OK;
}

airbend_status greedy_choose(pool *threads, matrix candidates, const double *target,
                             double tolerance, size_t most, greedy_fit *fit, progress_span progress,
                             airbend_error *error) {
    size_t count = candidates.rows;
    greedy_search self = {dense_best(),
                          candidates,
                          matrix_make(most, count),
                          matrix_make(1, count),
                          matrix_make(1, count),
                          matrix_make(candidates.columns, DENSE_PAD),
                          matrix_make(count, DENSE_PAD),
                          matrix_make(most, most),
                          matrix_make(most, 1),
                          alloc_array(most, sizeof(double)),
                          fit};
    double *arrays[] = {self.products.at, self.wanted.at, self.missing.at, self.fresh.at,
                        self.found.at,    self.normal.at, self.solved.at,  self.least};
    bool made = true;
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        made = made && arrays[i];
    fit->count = 0;
    airbend_status status = made ? search(&self, threads, target, tolerance, most, progress, error)
                                 : fail_memory(error);
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    return status;
}
