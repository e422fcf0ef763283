#include "libmodal/reduce/cubature.h"

#include "common/math/random.h"
#include "libmodal/reduce/greedy.h"
#include "libmodal/reduce/sampler.h"

#include <string.h>

enum { POSES = 64, MOST_CANDIDATES = 3000 };

/* Of the training forces, with each coordinate's in units of its own stiffness. */
#define TOLERANCE 1e-4
/* The slope at which the lowest mode is trained, at most. */
#define STEEPEST 0.5

typedef struct cubature_training {
    const fe_system *system;
    const bending_basis *basis;
    double poisson;
    field_sampler sampler;
    matrix poses;     /* a column each */
    matrix target;    /* the forces of all the samples: a row per pose */
    matrix gradients; /* of the candidates */
    matrix forces;    /* of the candidates: a row each, which is like the target's rows joined */
    double *sizes;    /* what each of those rows was divided by */
    size_t *firsts;   /* per piece, its first candidate */
} cubature_training;

/* Adds one point's force in every pose. `work` has nine rows of POSES. */
static void add_forces(const cubature_training *self, matrix gradients, double volume, matrix work,
                       matrix sum) {
    const dense_kernels *kernels = self->system->kernels;
    matrix_clear(work);
    matrix_add_product(kernels, work, 1, as_it_is(gradients), self->poses);
    for (size_t pose = 0; pose < POSES; pose++) {
        tensor gradient = tensor_at(work, 0, pose),
               deformed = tensor_step(TENSOR_IDENTITY, &gradient, 1);
        tensor stress = stress_of(strain_of(&gradient), moduli_of(1, self->poisson, volume)),
               carried = stress_carried(&stress, &deformed);
        for (size_t i = 0; i < 9; i++)
            matrix_row(work, i)[pose] = carried.at[i / 3][i % 3];
    }
    matrix_add_product(kernels, sum, 1, transposed(work), gradients);
}

static void add_piece_forces(const void *context, const sampled_piece *sampled, matrix sum) {
    for (size_t i = 0; i < sampled->count; i++)
        add_forces(context, matrix_rows(sampled->gradients, 9 * i, 9), sampled->samples[i].volume,
                   sampled->spare, sum);
}

static void add_slope(const void *context, const sampled_piece *sampled, matrix sum) {
    (void)context;
    for (size_t i = 0; i < 9 * sampled->count; i++)
        sum.at[0] += sampled->samples[i / 9].volume * pow(*matrix_row(sampled->gradients, i), 2);
    for (size_t i = 0; i < sampled->count; i++)
        sum.at[1] += sampled->samples[i].volume;
}

/* Poses as the object really takes them: modes that bring their derivatives along, and a little of
 * every coordinate. A quarter are too slight to be nonlinear, and fix the stiffness at rest. */
static bool choose_poses(cubature_training *self) {
    const bending_basis *basis = self->basis;
    matrix slope = sampler_sum(&self->sampler, 1, 2, add_slope, NULL);
    if (!slope.at)
        return false;
    double reach = STEEPEST / sqrt(slope.at[0] / slope.at[1]), amounts[MODEL_MAX_BASIS];
    free(slope.at);
    rng random = {1};
    for (size_t pose = 0; pose < POSES; pose++) {
        bool is_slight = pose < POSES / 4;
        double size = reach * (is_slight ? 1e-5 : 0.1 + 0.5 * rng_unit(&random));
        for (size_t k = 0; k < self->poses.rows; k++)
            matrix_row(self->poses, k)[pose] = (is_slight ? 1 : 0.1) * size * rng_normal(&random) *
                                               sqrt(basis->squares[0] / basis->squares[k]);
        for (size_t i = 0, pair = basis->mode_count; !is_slight && i < basis->mode_count; i++) {
            amounts[i] =
                size * rng_normal(&random) * pow(basis->squares[0] / basis->squares[i], 0.75);
            for (size_t j = 0; j <= i; j++, pair++)
                for (size_t k = 0; k < self->poses.rows; k++)
                    matrix_row(self->poses, k)[pose] +=
                        amounts[i] *
                        (amounts[j] * matrix_row(basis->sources, pair)[k] / (i == j ? 2 : 1) +
                         (i == j) * matrix_row(basis->sources, i)[k]);
        }
    }
    return true;
}

/* Each piece gives an equal share of the candidates, if it has that many samples. */
static size_t share_out_candidates(cubature_training *self) {
    const cell_set *cells = self->system->cells;
    for (size_t i = 0; i < cells->moving_count; i++)
        self->firsts[i + 1] = self->firsts[i] + MIN(MOST_CANDIDATES / cells->moving_count + 1,
                                                    self->basis->samples[i].count);
    return self->firsts[cells->moving_count];
}

static matrix by_pose(const cubature_training *self, size_t candidate) {
    return (matrix){matrix_row(self->forces, candidate), POSES, self->target.columns,
                    self->target.stride};
}

static void try_piece(void *context, size_t number, size_t worker) {
    const cubature_training *self = context;
    const sampled_piece *sampled = sampler_take(&self->sampler, number, worker);
    size_t first = self->firsts[number], count = self->firsts[number + 1] - first;
    rng random = {number};
    for (size_t i = 0; i < count; i++) {
        size_t sample = (i * sampled->count + rng_below(&random, sampled->count)) / count;
        matrix gradients = matrix_rows(sampled->gradients, 9 * sample, 9);
        memcpy(matrix_row(self->gradients, 9 * (first + i)), gradients.at,
               9 * gradients.stride * sizeof(double));
        add_forces(self, gradients, 1, sampled->spare, by_pose(self, first + i));
    }
}

static double normalise(const dense_kernels *kernels, double *row, size_t count) {
    double squares = 1e-300;
    for (size_t i = 0; i < count; i++)
        squares += row[i] * row[i];
    kernels->scale(row, count, 1 / sqrt(squares));
    return sqrt(squares);
}

/* Makes every pose count the same, and a soft coordinate as much as a stiff one. */
static void balance(cubature_training *self) {
    const dense_kernels *kernels = self->system->kernels;
    for (size_t pose = 0; pose < POSES; pose++) {
        double factors[MODEL_MAX_BASIS], *target = matrix_row(self->target, pose);
        for (size_t k = 0; k < self->target.columns; k++)
            target[k] *= factors[k] = 1 / sqrt(self->basis->squares[k]);
        double size = normalise(kernels, target, self->target.stride);
        for (size_t i = 0; i < self->forces.rows; i++)
            for (size_t k = 0; k < self->target.columns; k++)
                matrix_row(by_pose(self, i), pose)[k] *= factors[k] / size;
    }
    for (size_t i = 0; i < self->forces.rows; i++)
        self->sizes[i] = normalise(kernels, matrix_row(self->forces, i), self->forces.columns);
}

static bool prepare(cubature_training *self) {
    size_t size = self->poses.rows;
    if (!self->poses.at || !self->firsts || !choose_poses(self))
        return false;
    size_t count = share_out_candidates(self);
    self->target = sampler_sum(&self->sampler, POSES, size, add_piece_forces, self);
    self->gradients = matrix_make(9 * count, size);
    self->forces = matrix_make(count, POSES * self->target.stride);
    self->sizes = alloc_array(count, sizeof *self->sizes);
    if (!self->target.at || !self->gradients.at || !self->forces.at || !self->sizes)
        return false;
    pool_run(self->system->threads, self->system->cells->moving_count, try_piece, self);
    balance(self);
    return true;
}

static bool keep_points(const cubature_training *self, const greedy_fit *fit, double density,
                        elastic_forces *out) {
    *out = (elastic_forces){matrix_make(9 * fit->count, self->poses.rows), fit->count,
                            alloc_array(fit->count, sizeof(double))};
    for (size_t i = 0; out->numbers.at && out->volumes && i < fit->count; i++) {
        double *rows = matrix_row(out->numbers, 9 * i);
        memcpy(rows, matrix_row(self->gradients, 9 * fit->chosen[i]),
               9 * out->numbers.stride * sizeof *rows);
        self->system->kernels->scale(rows, 9 * out->numbers.stride, 1 / sqrt(density));
        out->volumes[i] = fit->weights[i] / self->sizes[fit->chosen[i]];
    }
    return out->numbers.at && out->volumes;
}

airbend_status cubature_make(const fe_system *system, const bending_basis *basis,
                             const modal_material *material, elastic_forces *out,
                             progress_span progress, airbend_error *error) {
    size_t size = basis->fields.columns, most = MODEL_POINTS_PER_SHAPE * size;
    cubature_training self = {system, basis, material->poisson, .poses = matrix_make(size, POSES),
                              .firsts =
                                  alloc_array(system->cells->moving_count + 1, sizeof(size_t))};
    greedy_fit fit = {alloc_array(most, sizeof(size_t)), alloc_array(most, sizeof(double))};
    bool made = sampler_init(&self.sampler, system, basis->samples, basis->fields, 1, 9, POSES) &&
                fit.chosen && fit.weights && prepare(&self);
    airbend_status status = made ? greedy_choose(system->threads, self.forces, self.target.at,
                                                 TOLERANCE, most, &fit, progress, error)
                                 : fail_memory(error);
    if (status == AIRBEND_OK && !keep_points(&self, &fit, material->density, out))
        status = fail_memory(error);
    sampler_release(&self.sampler);
    void *arrays[] = {self.poses.at, self.target.at, self.gradients.at, self.forces.at,
                      self.sizes,    self.firsts,    fit.chosen,        fit.weights};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    return status;
}
