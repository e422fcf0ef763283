#include "libmodal/solve/adapt.h"

#include <stdatomic.h>
#include <string.h>

/* Enough layers are halved once they have this share of the error. */
#define ENOUGH_ERROR 0.85

typedef struct judging {
    const fe_system *system;
    matrix shapes;
    const double *weights;
    double (*errors)[3]; /* per piece, shared out among the axes */
    atomic_bool failed;
} judging;

typedef struct judge_scratch {
    matrix stiffness, mass, local, top, sorted, energies;
    double *sums;
} judge_scratch;

static void factor_whole(const dense_kernels *kernels, matrix rows) {
    double least[3 * MOST_FUNCTIONS];
    for (size_t i = 0; i < rows.rows; i++)
        least[i] = 1e-14 * fabs(matrix_row(rows, i)[i]) + 1e-100;
    matrix_factor_rows(kernels, NULL, rows, least);
}

/* With the functions that curve along the axis last, the factor's last rows measure what they alone
 * add. Gives that energy, and that of all the highest functions. */
static double energy_along(const judging *job, const judge_scratch *work, int axis, double *all) {
    const element_family *family = job->system->family;
    size_t lower = family->counts[MOST_DEGREE - 1], order[3 * MOST_FUNCTIONS] = {0}, count = 0,
           straight = 0;
    for (int curves = 0; curves < 2; curves++) {
        straight = count;
        for (size_t i = 3 * lower; i < work->stiffness.rows; i++)
            if ((family->factors[i / 3][axis] > 1) == curves)
                order[count++] = i;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++)
            matrix_row(work->top, i)[j] =
                matrix_row(work->stiffness, MIN(order[i], order[j]))[MAX(order[i], order[j])];
        memcpy(matrix_row(work->sorted, i), matrix_row(work->local, order[i]),
               work->local.stride * sizeof(double));
    }
    factor_whole(family->kernels, work->top);
    for (size_t i = 0; i < count; i++) {
        double *row = matrix_row(work->top, i);
        memset(row, 0, i * sizeof *row);
        row[i] = 1 / row[i];
    }
    matrix_clear(work->energies);
    matrix_add_product(family->kernels, work->energies, 1, as_it_is(work->top), work->sorted);
    double sums[2] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t mode = 0; mode < job->shapes.columns; mode++)
            sums[i >= straight] += job->weights[mode] * matrix_row(work->energies, i)[mode] *
                                   matrix_row(work->energies, i)[mode];
    *all = sums[0] + sums[1];
    return sums[1];
}

static void judge_piece(const judging *job, const judge_scratch *work, size_t number) {
    const fe_system *system = job->system;
    const piece *of = system->cells->moving[number];
    size_t lower = 3 * system->family->counts[MOST_DEGREE - 1];
    /* The shift stops the piece from moving as a whole. */
    double shift = 1e-6 / point3_dot(piece_half_size(of), piece_half_size(of)), all = 0, sum = 0;
    matrix_clear(work->stiffness);
    element_matrices(system->family, of, system->material, shift, work->stiffness, work->mass,
                     work->sums);
    matrix eliminated = matrix_rows(work->stiffness, 0, lower);
    factor_whole(system->kernels, eliminated);
    matrix_add_square(system->kernels, NULL, matrix_rows(work->stiffness, lower, work->top.rows),
                      lower, 0, -1, eliminated);
    system_gather(system, number, job->shapes, work->local);
    double *errors = job->errors[number];
    for (int axis = 0; axis < 3; axis++)
        sum += errors[axis] = energy_along(job, work, axis, &all);
    for (int axis = 0; axis < 3; axis++)
        errors[axis] = sum > 0 && isfinite(all) ? all * errors[axis] / sum : 0;
}

enum { BATCH = 16 };

static void judge_batch(void *context, size_t batch, size_t worker) {
    (void)worker;
    judging *job = context;
    size_t count = job->system->function_count,
           top = 3 * (count - job->system->family->counts[MOST_DEGREE - 1]),
           modes = job->shapes.columns;
    judge_scratch work = {matrix_make(3 * count, 3 * count),
                          matrix_make(count, count),
                          matrix_make(3 * count, modes),
                          matrix_make(top, top),
                          matrix_make(top, modes),
                          matrix_make(top, modes),
                          alloc_aligned(ELEMENT_SCRATCH, sizeof(double))};
    double *arrays[] = {work.stiffness.at, work.mass.at,     work.local.at, work.top.at,
                        work.sorted.at,    work.energies.at, work.sums};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        if (!arrays[i])
            job->failed = true;
    for (size_t i = batch * BATCH;
         !job->failed && i < MIN((batch + 1) * BATCH, job->system->cells->moving_count); i++)
        judge_piece(job, &work, i);
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}

typedef struct layer_error {
    double error, pieces;
    size_t index; /* among the layers of all three axes */
} layer_error;

static double worth(const layer_error *self) {
    return self->error / fmax(self->pieces, 1);
}

static int by_worth(const void *first, const void *second) {
    const layer_error *a = first, *b = second;
    double left = worth(a), right = worth(b);
    return left != right ? (left < right) - (left > right)
                         : (a->index > b->index) - (a->index < b->index);
}

static size_t mark_layers(const cell_grid *grid, const judging *job, double growth,
                          layer_error *layers, bool *marked) {
    const cell_set *cells = job->system->cells;
    size_t starts[4] = {0}, added = 0;
    double total = 0, taken = 0, pieces[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        starts[axis + 1] = starts[axis] + grid->counts[axis];
        for (size_t i = 0; i < cells->moving_count; i++) {
            uint32_t place = cells->moving[i]->place[axis];
            layer_error *layer = &layers[starts[axis] + place];
            double error = grid_can_split(grid, axis, place) ? job->errors[i][axis] : 0;
            *layer = (layer_error){layer->error + error, layer->pieces + 1, starts[axis] + place};
            total += error;
        }
    }
    qsort(layers, starts[3], sizeof *layers, by_worth);
    for (const layer_error *layer = layers; layer < layers + starts[3] && layer->error > 0;
         layer++) {
        pieces[(layer->index >= starts[1]) + (layer->index >= starts[2])] +=
            layer->pieces / (double)cells->moving_count;
        bool is_enough = taken >= ENOUGH_ERROR * total ||
                         (1 + pieces[0]) * (1 + pieces[1]) * (1 + pieces[2]) > 1 + growth;
        /* Layers that mirror one another go together, so that equal frequencies stay equal. */
        if (added > 0 && is_enough &&
            (worth(layer) < 0.999 * worth(layer - 1) ||
             pieces[0] + pieces[1] + pieces[2] > 1.5 * growth))
            break;
        marked[layer->index] = true;
        taken += layer->error;
        added++;
    }
    return added;
}

bool adapt_grid(cell_grid *grid, const fe_system *system, matrix shapes, const double *weights,
                double growth, size_t *added) {
    size_t pieces = system->cells->moving_count,
           count = (size_t)grid->counts[0] + grid->counts[1] + grid->counts[2];
    judging job = {system, shapes, weights, alloc_array(pieces, sizeof *job.errors)};
    layer_error *layers = alloc_array(count, sizeof *layers);
    bool *marked = alloc_array(count, sizeof *marked);
    bool made = job.errors && layers && marked;
    if (made)
        pool_run(system->threads, (pieces + BATCH - 1) / BATCH, judge_batch, &job);
    made = made && !job.failed;
    *added = made ? mark_layers(grid, &job, growth, layers, marked) : 0;
    for (int axis = 2; axis >= 0 && made; axis--) {
        count -= grid->counts[axis];
        made = grid_split(grid, axis, marked + count);
    }
    free(job.errors);
    free(layers);
    free(marked);
    return made;
}
