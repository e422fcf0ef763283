/* The panels give A p = b, which has no single answer at frequencies where the air inside the
 * shape would resonate. Points inside, where there must be silence, add C p = c (CHIEF). GMRES
 * solves (A + C'C) p = b + C'c, which is square, and better conditioned than least squares. */
#include "libmodal/sound/helmholtz.h"

enum { MOST_STEPS = 300 };
#define TOLERANCE 2e-4
#define NEAR_ENOUGH 1e-2
#define INNER_ROW_LENGTH 0.5

struct helmholtz_solver {
    const panel_equations *equations;
    const sound_kernels *kernels;
    size_t count; /* of a vector */
    float *rows, *basis;
    double inner_weights[PANELS_MAX_INNER];
    phasor triangle[MOST_STEPS][MOST_STEPS + 1]; /* by column */
    phasor cosines[MOST_STEPS], residual[MOST_STEPS + 1];
    double sines[MOST_STEPS];
};

helmholtz_solver *helmholtz_make(const panel_equations *equations) {
    helmholtz_solver *self = alloc_array(1, sizeof *self);
    if (!self)
        return NULL;
    self->equations = equations;
    self->kernels = CPU_SELECT(cpu_best_path(), sound_kernels);
    self->count = equations->band->panel_count;
    self->rows =
        alloc_aligned(equations->count + equations->inner_count, 2 * self->count * sizeof(float));
    self->basis = alloc_aligned(MOST_STEPS + 1, 2 * self->count * sizeof(float));
    if (self->rows && self->basis)
        return self;
    helmholtz_free(self);
    return NULL;
}

void helmholtz_free(helmholtz_solver *self) {
    if (!self)
        return;
    free(self->rows);
    free(self->basis);
    free(self);
}

static phasor phasor_times(phasor a, phasor b) {
    return (phasor){a.real * b.real - a.imaginary * b.imaginary,
                    a.real * b.imaginary + a.imaginary * b.real};
}

static phasor phasor_scaled(phasor a, double factor) {
    return (phasor){a.real * factor, a.imaginary * factor};
}

/* a + b * factor */
static phasor phasor_step(phasor a, phasor b, double factor) {
    return (phasor){a.real + b.real * factor, a.imaginary + b.imaginary * factor};
}

static float *vector_in(const helmholtz_solver *self, float *vectors, size_t index) {
    return vectors + 2 * self->count * index;
}

static void set_entry(const helmholtz_solver *self, float *vector, size_t index, phasor value) {
    vector[index] = (float)value.real;
    vector[self->count + index] = (float)value.imaginary;
}

/* Returns the length that it had. */
static double make_unit(const helmholtz_solver *self, float *vector) {
    double sum = 0;
    for (size_t i = 0; i < 2 * self->count; i++)
        sum += (double)vector[i] * vector[i];
    double length = sqrt(sum), factor = length > 0 ? 1 / length : 0;
    for (size_t i = 0; i < 2 * self->count; i++)
        vector[i] = (float)(vector[i] * factor);
    return length;
}

static void assemble_system(helmholtz_solver *self, float wavenumber, const float *volumes,
                            float *right) {
    const panel_equations *equations = self->equations;
    for (size_t i = 0; i < equations->count + equations->inner_count; i++) {
        float *row = vector_in(self, self->rows, i);
        phasor value = self->kernels->fill_row(equations->band, volumes, equations->points[i],
                                               wavenumber, equations->of_pressure + i * self->count,
                                               equations->of_volume + i * self->count, row);
        if (i < equations->count) {
            set_entry(self, right, i, value);
            continue;
        }
        double weight = INNER_ROW_LENGTH * INNER_ROW_LENGTH /
                        self->kernels->dot(row, -1, row, self->count).real;
        self->inner_weights[i - equations->count] = weight;
        self->kernels->add_scaled(right, row, -1, phasor_scaled(value, weight), self->count);
    }
}

static void apply_system(const helmholtz_solver *self, const float *vector, float *product) {
    const panel_equations *equations = self->equations;
    memset(product, 0, 2 * self->count * sizeof *product);
    for (size_t i = 0; i < equations->count + equations->inner_count; i++) {
        const float *row = vector_in(self, self->rows, i);
        phasor value = self->kernels->dot(row, 1, vector, self->count);
        if (i < equations->count)
            set_entry(self, product, i, value);
        else
            self->kernels->add_scaled(
                product, row, -1, phasor_scaled(value, self->inner_weights[i - equations->count]),
                self->count);
    }
}

static void rotate_pair(const helmholtz_solver *self, size_t step, phasor pair[2]) {
    phasor cosine = self->cosines[step], conjugate = {cosine.real, -cosine.imaginary},
           upper = pair[0];
    pair[0] = phasor_step(phasor_times(conjugate, upper), pair[1], self->sines[step]);
    pair[1] = phasor_step(phasor_times(cosine, pair[1]), upper, -self->sines[step]);
}

/* Adds a vector to the basis, and a column with a real diagonal to the triangle. */
static bool extend_basis(helmholtz_solver *self, size_t step) {
    float *next = vector_in(self, self->basis, step + 1);
    phasor *column = self->triangle[step];
    apply_system(self, vector_in(self, self->basis, step), next);
    for (size_t i = 0; i <= step; i++) {
        const float *earlier = vector_in(self, self->basis, i);
        column[i] = self->kernels->dot(earlier, -1, next, self->count);
        self->kernels->add_scaled(next, earlier, 1, phasor_scaled(column[i], -1), self->count);
    }
    for (size_t i = 0; i < step; i++)
        rotate_pair(self, i, column + i);
    double below = make_unit(self, next);
    double length = hypot(hypot(column[step].real, column[step].imaginary), below);
    if (!(length > 0))
        return false;
    self->cosines[step] = phasor_scaled(column[step], 1 / length);
    self->sines[step] = below / length;
    column[step] = (phasor){length, 0};
    self->residual[step + 1] = (phasor){0};
    rotate_pair(self, step, self->residual + step);
    return true;
}

bool helmholtz_solve(helmholtz_solver *self, float wavenumber, float *sources) {
    memset(self->basis, 0, 2 * self->count * sizeof *self->basis);
    assemble_system(self, wavenumber, sources, self->basis);
    double length = make_unit(self, self->basis), left = length;
    self->residual[0] = (phasor){length, 0};
    size_t steps = 0;
    while (steps < MOST_STEPS && left > TOLERANCE * length && extend_basis(self, steps)) {
        steps++;
        left = hypot(self->residual[steps].real, self->residual[steps].imaginary);
    }
    for (size_t i = steps; i-- > 0;) {
        phasor share = phasor_scaled(self->residual[i], 1 / self->triangle[i][i].real);
        for (size_t j = 0; j < i; j++)
            self->residual[j] =
                phasor_step(self->residual[j], phasor_times(self->triangle[i][j], share), -1);
        self->kernels->add_scaled(sources + SOURCE_REAL * self->count,
                                  vector_in(self, self->basis, i), 1, share, self->count);
    }
    return left <= NEAR_ENOUGH * length;
}
