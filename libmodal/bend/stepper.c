#include "common/error.h"
#include "common/os/floats.h"
#include "libmodal/bend/implicit.h"

#include <modal/stepper.h>

#include <string.h>

/* What one step does to a linear mode's distance from rest, and to its velocity. */
typedef struct mode_step {
    double square, q_by_q, q_by_v, v_by_v;
} mode_step;

struct modal_stepper {
    const modal_model *model;
    const shape_set *shapes;
    vec3 gravity;
    double *load, *q, *v;
    implicit_motion *implicit; /* NULL for a linear model */
    mode_step *modes;
    double seconds; /* that `modes` is for */
};

airbend_status modal_stepper_create(const modal_model *model, modal_stepper **out,
                                    airbend_error *error) {
    *out = NULL;
    TRY(cpu_check_cap(error));
    modal_stepper *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    size_t count = model_deformation(model)->count;
    *self = (modal_stepper){model, model_deformation(model),
                            .load = alloc_array(3 * count, sizeof(double))};
    if (model->basis.count)
        self->implicit = alloc_array(1, sizeof *self->implicit);
    else
        self->modes = alloc_array(count, sizeof *self->modes);
    if (!self->load ||
        !(self->modes || (self->implicit && forces_init(&self->implicit->forces, model)))) {
        modal_stepper_free(self);
        return fail_memory(error);
    }
    self->q = self->implicit ? self->implicit->now.q : self->load + count;
    self->v = self->implicit ? self->implicit->now.v : self->load + 2 * count;
    *out = self;
    return AIRBEND_OK;
}

void modal_stepper_free(modal_stepper *stepper) {
    if (!stepper)
        return;
    if (stepper->implicit)
        forces_release(&stepper->implicit->forces);
    free(stepper->implicit);
    free(stepper->modes);
    free(stepper->load);
    free(stepper);
}

void modal_stepper_set_gravity(modal_stepper *stepper, airbend_vec3 gravity) {
    stepper->gravity = gravity;
}

void modal_stepper_add_force(modal_stepper *stepper, size_t vertex, airbend_vec3 force) {
    USE_DEFAULT_FLOATS;
    for (size_t i = 0; vertex < stepper->model->surface.vertex_count && i < stepper->shapes->count;
         i++)
        stepper->load[i] += vec3_dot(shape_at(stepper->shapes, vertex, i), force);
}

void modal_stepper_add_forces(modal_stepper *stepper, const double *forces) {
    USE_DEFAULT_FLOATS;
    for (size_t i = 0; i < stepper->shapes->count; i++)
        stepper->load[i] += forces[i];
}

static mode_step plan_mode(double hertz, double damping, double seconds) {
    double omega = 2 * PI * hertz, decay = damping * omega,
           split = omega * sqrt(fabs(1 - damping * damping));
    double even, odd; /* the decay times a cosine, and times a sine over its frequency */
    if (damping < 1) {
        even = exp(-decay * seconds) * cos(split * seconds);
        odd = exp(-decay * seconds) * sin(split * seconds) / split;
    } else {
        double slow = exp(-omega * omega / (decay + split) * seconds),
               lost = -expm1(-2 * split * seconds);
        even = slow * (1 - lost / 2);
        odd = slow * (split > 0 ? lost / (2 * split) : seconds);
    }
    return (mode_step){omega * omega, even + decay * odd, odd, even - decay * odd};
}

/* Infinite seconds bring it to rest. */
static void step_linear(modal_stepper *self, double seconds) {
    for (size_t i = 0; i < self->shapes->count; i++) {
        mode_step *mode = &self->modes[i];
        if (seconds != self->seconds)
            *mode = isinf(seconds)
                        ? (mode_step){pow(2 * PI * self->model->frequencies[i], 2)}
                        : plan_mode(self->model->frequencies[i], self->model->damping[i], seconds);
        double rest = self->load[i] / mode->square, away = self->q[i] - rest;
        self->q[i] = rest + mode->q_by_q * away + mode->q_by_v * self->v[i];
        self->v[i] = mode->v_by_v * self->v[i] - mode->square * mode->q_by_v * away;
    }
    self->seconds = seconds;
}

/* Ever longer steps of first order follow the way to rest, and take the energy out. */
static bool settle_implicit(modal_stepper *self) {
    double seconds = 0.03 / self->model->frequencies[0];
    for (int step = 0; step < 48; step++) {
        self->implicit->last_step = 0;
        if (!implicit_step(self->implicit, self->load, seconds * pow(1.3, step)))
            return false;
    }
    return true;
}

static void stand_still(modal_stepper *self) {
    memset(self->v, 0, self->shapes->count * sizeof *self->v);
    if (self->implicit)
        implicit_restart(self->implicit);
}

static airbend_status advance(modal_stepper *self, double seconds, airbend_error *error) {
    size_t count = self->shapes->count;
    const double *x = self->shapes->momentum, *y = x + count, *z = y + count;
    uint64_t mode = fast_floats_begin();
    bool is_borne = true;
    for (size_t i = 0; i < count; i++) {
        self->load[i] += x[i] * self->gravity.x + y[i] * self->gravity.y + z[i] * self->gravity.z;
        is_borne &= isfinite(self->load[i]) != 0;
    }
    if (is_borne && !self->implicit)
        step_linear(self, seconds);
    else if (is_borne)
        is_borne = isinf(seconds) ? settle_implicit(self)
                                  : implicit_step(self->implicit, self->load, seconds);
    memset(self->load, 0, count * sizeof *self->load);
    if (!is_borne || isinf(seconds))
        stand_still(self);
    fast_floats_end(mode);
    return is_borne ? AIRBEND_OK
                    : fail(error, AIRBEND_EINVAL,
                           "a force is not finite, or is more than the object can bear");
}

airbend_status modal_stepper_step(modal_stepper *stepper, double seconds, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (!(seconds >= 1e-12 && seconds <= 1e6))
        return fail(error, AIRBEND_EINVAL, "a step must last from 1e-12 to 1e6 seconds");
    return advance(stepper, seconds, error);
}

airbend_status modal_stepper_settle(modal_stepper *stepper, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return advance(stepper, INFINITY, error);
}

const double *modal_stepper_coordinates(const modal_stepper *stepper) {
    return stepper->q;
}

const double *modal_stepper_velocities(const modal_stepper *stepper) {
    return stepper->v;
}

void modal_stepper_set_state(modal_stepper *stepper, const double *coordinates,
                             const double *velocities) {
    USE_DEFAULT_FLOATS;
    for (size_t i = 0; i < stepper->shapes->count; i++) {
        stepper->q[i] = coordinates ? coordinates[i] : 0;
        stepper->v[i] = velocities ? velocities[i] : 0;
    }
    if (stepper->implicit)
        implicit_restart(stepper->implicit);
}

void modal_stepper_get_vertex(const modal_stepper *stepper, size_t vertex, airbend_vec3 *position,
                              airbend_vec3 *velocity) {
    USE_DEFAULT_FLOATS;
    const model_surface *surface = &stepper->model->surface;
    bool exists = vertex < surface->vertex_count;
    if (position)
        *position = exists ? vec3_add(surface->vertices[vertex],
                                      shapes_displace(stepper->shapes, vertex, stepper->q))
                           : (vec3){0};
    if (velocity)
        *velocity = exists ? shapes_displace(stepper->shapes, vertex, stepper->v) : (vec3){0};
}
