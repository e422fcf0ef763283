#include "libsmoke/solver/parts.h"

#include "libsmoke/solver/strides.h"

/* A step that a scene has paced already must not be cut again for a rounding error. */
#define LENIENCE 1.1

static double count_strides(void *solver, double seconds) {
    const smoke_solver *self = solver;
    const domain_box *domain = &self->air.domain;
    float most = 0;
    for (size_t index = 0; index < self->obstacles.count; index++) {
        const obstacle *item = &self->obstacles.items[index];
        if (!obstacle_is_moving(item))
            continue;
        const smoke_shape pose =
            shape_between(&item->last_shape, &item->shape, (float)(seconds / self->step.left));
        const grid_shape from = grid_shape_make(&item->last_shape, &self->forms, domain->cell_size);
        most = fmaxf(most, strides_between(
                               &from, grid_shape_make(&pose, &self->forms, domain->cell_size),
                               pose.kind == SMOKE_SHAPE_CAPSULE, domain, self->options.boundary));
    }
    return most / LENIENCE;
}

void parts_choose_next(smoke_solver *self) {
    step_progress *step = &self->step;
    double shortest = fmax(fmax(step->whole_dt / STRIDES_MOST_PARTS, self->enclosing.shortest_part),
                           4 * SOLVER_SHORTEST_STEP);
    step_part part =
        strides_next_part(count_strides, self, step->left, self->history.last_pace, shortest);
    step->dt = part.seconds;
    step->pace = part.strides / part.seconds;
}

static void hold_back(smoke_shape *shape, smoke_shape *goal, const smoke_shape *last,
                      double share) {
    *goal = *shape;
    if (share < 1 && !shape_equals(last, goal))
        *shape = shape_between(last, goal, (float)fmax(share, 0));
}

void parts_hold_back(smoke_solver *self) {
    const step_progress *step = &self->step;
    if (parts_is_last(step))
        return;
    const double now = parts_time(self), share = step->dt / step->left;
    for (size_t index = 0; index < self->obstacles.count; index++) {
        obstacle *item = &self->obstacles.items[index];
        hold_back(&item->shape, &item->goal, &item->last_shape, share);
    }
    for (size_t index = 0; index < self->sources.count; index++) {
        live_source *item = &self->sources.items[index];
        const double begin = fmax(now, item->settings.start),
                     end = item->settings.start + item->settings.duration;
        hold_back(&item->settings.shape, &item->goal, &item->last_shape,
                  item->sweeps_in_life ? (now + step->dt - begin) / (end - begin) : share);
    }
}

void parts_let_go(smoke_solver *self) {
    if (parts_is_last(&self->step))
        return;
    for (size_t index = 0; index < self->obstacles.count; index++)
        self->obstacles.items[index].shape = self->obstacles.items[index].goal;
    for (size_t index = 0; index < self->sources.count; index++)
        self->sources.items[index].settings.shape = self->sources.items[index].goal;
}
