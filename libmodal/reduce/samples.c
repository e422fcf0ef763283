/* Slicing gives thousands of points. By Carathéodory's theorem, as many as there are polynomials
 * can stand for them all. Half of the points are dropped at a time, in groups. */
#include "libmodal/reduce/samples.h"

#include "common/math/solve.h"
#include "libmodal/algebra/dense.h"

#include <stdatomic.h>
#include <string.h>

enum { GROUPS = 2 * MOST_SAMPLES, NO_GROUP = -1 };

typedef struct thinning {
    const dense_kernels *kernels;
    matrix table; /* each polynomial's mean in each group, and a spare row */
    double weights[GROUPS];
    int owners[MOST_SAMPLES]; /* the group that each row has been solved for */
    double mean[3], spread[3][3];
} thinning;

/* Polynomials are taken in coordinates that make the piece round, however thin it is. */
static void measure_spread(thinning *self, const sample_list *list) {
    double total = 0;
    memset(self->mean, 0, sizeof self->mean);
    memset(self->spread, 0, sizeof self->spread);
    for (const piece_sample *each = list->at; each < list->at + list->count; each++) {
        total += each->volume;
        for (int i = 0; i < 3; i++)
            self->mean[i] += each->volume / total * (each->at.at[i] - self->mean[i]);
    }
    for (const piece_sample *each = list->at; each < list->at + list->count; each++)
        for (int i = 0; i < 3; i++)
            for (int j = 0; j <= i; j++)
                self->spread[i][j] += 3 * each->volume / total * (each->at.at[i] - self->mean[i]) *
                                      (each->at.at[j] - self->mean[j]);
    cholesky_factor((double *)self->spread, 3, 3, 1e-12);
}

static void add_polynomials(const thinning *self, const piece_sample *sample, size_t group) {
    double round[3], values[3][SAMPLE_DEGREE + 1], *to = self->table.at + group;
    for (int i = 0; i < 3; i++) {
        round[i] = sample->at.at[i] - self->mean[i];
        for (int j = 0; j < i; j++)
            round[i] -= self->spread[i][j] * round[j];
        legendre_values(round[i] *= self->spread[i][i], SAMPLE_DEGREE + 1, values[i]);
    }
    double share = sample->volume / self->weights[group];
    for (int degree = 0; degree <= SAMPLE_DEGREE; degree++)
        for (int i = 0; i <= degree; i++)
            for (int j = 0; i + j <= degree; j++, to += self->table.stride)
                *to += share * values[0][i] * values[1][j] * values[2][degree - i - j];
}

/* A step of Gauss-Jordan elimination. */
static void pivot(thinning *self, size_t row, size_t group) {
    matrix rows = matrix_rows(self->table, 0, MOST_SAMPLES),
           spare = matrix_rows(self->table, MOST_SAMPLES, 1);
    double column[MOST_SAMPLES];
    for (size_t i = 0; i < MOST_SAMPLES; i++)
        column[i] = i == row ? 0 : matrix_row(rows, i)[group];
    self->kernels->scale(matrix_row(rows, row), rows.stride, 1 / matrix_row(rows, row)[group]);
    memcpy(spare.at, matrix_row(rows, row), rows.stride * sizeof(double));
    matrix_add_product(self->kernels, rows, -1, (dense_view){column, 1, 1}, spare);
    self->owners[row] = (int)group;
}

/* Hands a group's weight to those that own rows, until it or one of them has none. */
static void hand_over(thinning *self, size_t group) {
    double amount = self->weights[group];
    size_t emptied = MOST_SAMPLES;
    for (size_t row = 0; row < MOST_SAMPLES; row++) {
        double rate = self->owners[row] == NO_GROUP ? 0 : -matrix_row(self->table, row)[group];
        if (rate > 1e-9 && self->weights[self->owners[row]] < amount * rate) {
            amount = self->weights[self->owners[row]] / rate;
            emptied = row;
        }
    }
    self->weights[group] -= amount;
    for (size_t row = 0; row < MOST_SAMPLES; row++)
        if (self->owners[row] != NO_GROUP) {
            double *weight = &self->weights[self->owners[row]];
            *weight = row == emptied
                          ? 0
                          : fmax(0, *weight + amount * matrix_row(self->table, row)[group]);
        }
    if (emptied < MOST_SAMPLES)
        pivot(self, emptied, group);
}

static void halve_points(thinning *self, sample_list *list) {
    double before[GROUPS] = {0};
    bool owns[GROUPS] = {0};
    for (size_t i = 0; i < list->count; i++)
        before[i % GROUPS] += list->at[i].volume;
    memcpy(self->weights, before, sizeof before);
    matrix_clear(self->table);
    for (size_t i = 0; i < list->count; i++)
        add_polynomials(self, &list->at[i], i % GROUPS);
    for (size_t row = 0; row < MOST_SAMPLES; row++) {
        const double *values = matrix_row(self->table, row);
        size_t best = 0;
        for (size_t group = 1; group < GROUPS; group++)
            best = fabs(values[group]) > fabs(values[best]) ? group : best;
        self->owners[row] = NO_GROUP;
        if (fabs(values[best]) > 1e-8 && !owns[best]) {
            pivot(self, row, best);
            owns[best] = true;
        }
    }
    for (size_t group = 0; group < GROUPS; group++)
        if (!owns[group] && self->weights[group] > 0)
            hand_over(self, group);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->at[kept] = list->at[i];
        list->at[kept].volume *= self->weights[i % GROUPS] / before[i % GROUPS];
        kept += list->at[kept].volume > 0;
    }
    list->count = kept;
}

typedef struct sample_choice {
    const cell_set *cells;
    const solid *of;
    gauss_rules rules;
    sample_set *sets;
    atomic_bool failed;
} sample_choice;

static void choose_in_cell(void *context, size_t index, size_t worker) {
    (void)worker;
    sample_choice *job = context;
    const cut_cell *cell = &job->cells->cells[index];
    if (cell->pieces->number == PIECE_CLAMPED)
        return;
    shard_list shards = {0};
    slicer tool = {.of = job->of, .rules = &job->rules};
    sample_list lists[CELL_MOST_PIECES] = {{0}};
    thinning work = {dense_best(), matrix_make(MOST_SAMPLES + 1, GROUPS)};
    double tolerance = job->cells->grid->tolerance;
    bool made = work.table.at && shards_find(job->of, cell->pieces->box, tolerance, &shards) &&
                pieces_list_points(cell->pieces, &shards, tolerance, &tool, lists);
    for (uint32_t i = 0; i < cell->shards.piece_count; i++) {
        if (made && cell->pieces[i].number < PIECE_CLAMPED && lists[i].count > 0) {
            sample_set *set = &job->sets[cell->pieces[i].number];
            measure_spread(&work, &lists[i]);
            while (lists[i].count > MOST_SAMPLES)
                halve_points(&work, &lists[i]);
            memcpy(set->at, lists[i].at, (set->count = lists[i].count) * sizeof *set->at);
        }
        free(lists[i].at);
    }
    if (!made)
        job->failed = true;
    free(work.table.at);
    free(shards.at);
    slicer_release(&tool);
}

sample_set *samples_choose(const cell_set *cells, const solid *of, pool *threads) {
    sample_choice job = {cells, of, .sets = alloc_array(cells->moving_count, sizeof(sample_set))};
    gauss_rules_init(&job.rules);
    if (job.sets)
        pool_run(threads, cells->cell_count, choose_in_cell, &job);
    if (!job.failed)
        return job.sets;
    free(job.sets);
    return NULL;
}
