#include "libsmoke/simulation/pace.h"

/* In one step. Counting stops here. */
#define TOO_MANY_STRIDES 2

typedef struct fastest {
    const object_set *objects;
    substep step;
    const section *obstacle; /* in the last count */
} fastest;

static double count_strides(void *context, double seconds) {
    fastest *self = context;
    const object_set *objects = self->objects;
    substep *step = &self->step;
    smoke_solver_options air;
    double most = 0;
    smoke_solver_get_options(step->solver, &air, sizeof air);
    step->to = step->from + seconds;
    for (size_t i = 0; i < objects->mover_count; i++) {
        const placed_object *each = &objects->items[objects->movers[i]];
        double start = fmax(step->from, each->life.start), end = fmin(step->to, each->life.end);
        for (size_t part = 0; part < each->object.part_count; part++) {
            double strides = 0;
            for (leg at = leg_before(start);
                 strides <= TOO_MANY_STRIDES && next_leg(each, part, step, end, &at);) {
                if (!at.is_tracked)
                    continue;
                grid_shape from = substep_see(step, &at.first.shape);
                strides += strides_between(&from, substep_see(step, &at.last.shape),
                                           each->object.settings.shape == OBJECT_BODY, step->domain,
                                           air.boundary);
            }
            self->obstacle = strides > most ? each->object.from : self->obstacle;
            most = fmax(most, strides);
        }
    }
    return most;
}

paced_part pace_next_part(const object_set *objects, const substep *rest, double last_pace,
                          double shortest) {
    double left = rest->to - rest->from;
    if (objects->mover_count == 0)
        return (paced_part){left};
    fastest found = {objects, *rest};
    step_part part = strides_next_part(count_strides, &found, left, last_pace, shortest);
    return (paced_part){part.seconds, part.strides / part.seconds,
                        part.strides > TOO_MANY_STRIDES ? found.obstacle : NULL};
}
