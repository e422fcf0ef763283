#include "libmodal/bend/implicit.h"

#include "common/math/solve.h"

#include <string.h>

enum { MOST_ITERATIONS = 12, MOST_HALVINGS = 12 };

/* Newton's method stops when its last move did this share of the work that is in the motion. */
#define TOLERANCE 1e-5

void implicit_restart(implicit_motion *self) {
    forces_find(&self->forces, self->now.q);
    memcpy(self->now.elastic, self->forces.force.at, self->forces.tangent.rows * sizeof(double));
    self->before = self->now;
    self->last_step = 0;
}

/* Cholesky's factor of tangent + shift, in the lower triangle. Where the object would buckle, the
 * shift grows until there is one. */
static bool factor_shifted(matrix tangent, double shift) {
    double diagonal[MODEL_MAX_BASIS], least = 1e-3 * shift;
    for (size_t i = 0; i < tangent.rows; i++)
        diagonal[i] = matrix_row(tangent, i)[i];
    for (int attempt = 0; attempt < 16; attempt++) {
        for (size_t i = 0; i < tangent.rows; i++)
            matrix_row(tangent, i)[i] = diagonal[i] + shift;
        cholesky_factor(tangent.at, tangent.rows, tangent.stride, least);
        size_t sound = 0;
        for (size_t i = 0; i < tangent.rows; i++)
            sound += pow(matrix_row(tangent, i)[i], 2) * least < 0.5;
        if (sound == tangent.rows)
            return true;
        matrix_mirror(tangent);
        shift *= 8;
    }
    return false;
}

/* One move of Newton's method. Any rate at the step's end is `rate` times how far its quantity is
 * from `past`. The damping that goes with stiffness is beta times the elastic force's rate, so
 * that turning is not damped. Returns the move's work, as a share of the motion's. */
static double improve(const implicit_motion *self, const double *load, const motion_state *past,
                      double rate, motion_state *next) {
    const modal_material *material = &self->forces.model->material;
    matrix tangent = self->forces.tangent;
    const double *elastic = self->forces.force.at;
    double inertia = rate * (rate + material->alpha), stiffness = 1 + material->beta * rate;
    double residual[MODEL_MAX_BASIS], move[MODEL_MAX_BASIS], work = 0, energy = 1e-200;
    forces_find(&self->forces, next->q);
    for (size_t i = 0; i < tangent.rows; i++) {
        double v = rate * (next->q[i] - past->q[i]);
        move[i] = residual[i] = load[i] - rate * (v - past->v[i]) - material->alpha * v -
                                elastic[i] -
                                material->beta * rate * (elastic[i] - past->elastic[i]);
        energy += v * v + elastic[i] * next->q[i];
    }
    if (!factor_shifted(tangent, inertia / stiffness))
        return NAN;
    cholesky_solve(tangent.at, tangent.rows, tangent.stride, move);
    for (size_t i = 0; i < tangent.rows; i++) {
        move[i] /= stiffness;
        next->q[i] += move[i];
        next->v[i] = rate * (next->q[i] - past->q[i]);
        next->elastic[i] = elastic[i] + (residual[i] - inertia * move[i]) / stiffness;
        work += move[i] * residual[i];
    }
    return isfinite(work + energy) ? fabs(work / energy) : NAN;
}

static bool try_step(implicit_motion *self, const double *load, double seconds) {
    /* After a much shorter step, the formula is only stable at first order. */
    double ratio = seconds <= 2.1 * self->last_step ? seconds / self->last_step : 0;
    double carry = ratio * ratio / (1 + 2 * ratio), rate = (1 + 2 * ratio) / (1 + ratio) / seconds;
    const motion_state *now = &self->now, *before = &self->before;
    motion_state past, next = *now;
    for (size_t i = 0; i < self->forces.tangent.rows; i++) {
        past.q[i] = now->q[i] + carry * (now->q[i] - before->q[i]);
        past.v[i] = now->v[i] + carry * (now->v[i] - before->v[i]);
        past.elastic[i] = now->elastic[i] + carry * (now->elastic[i] - before->elastic[i]);
        next.q[i] += ratio > 0 ? seconds * now->v[i] : 0;
    }
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        double work = improve(self, load, &past, rate, &next);
        if (isnan(work))
            return false;
        if (work < TOLERANCE) {
            self->before = self->now;
            self->now = next;
            self->last_step = seconds;
            return true;
        }
    }
    return false;
}

bool implicit_step(implicit_motion *self, const double *load, double seconds) {
    /* A step that fails is halved, and one that succeeds is doubled where that fits. */
    enum { WHOLE = 1 << MOST_HALVINGS };
    for (uint32_t done = 0, length = WHOLE; done < WHOLE;) {
        if (try_step(self, load, seconds * length / WHOLE)) {
            done += length;
            length *= done % (2 * length) == 0 ? 2 : 1;
        } else if ((length /= 2) == 0) {
            return false;
        }
    }
    return true;
}
