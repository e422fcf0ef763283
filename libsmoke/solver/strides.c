#include "libsmoke/solver/strides.h"

/* For a thin wall a stride is this many cells, and for a thick one its depth, up to the second. */
#define SHORTEST_STRIDE 0.9f
#define LONGEST_STRIDE 2.0f
/* A limb's poses need only touch. */
#define LIMB_STRIDE 3.0f

static float stride_of(const grid_shape *shape, bool is_limb) {
    float cell = shape->cell_size;
    if (is_limb)
        return fmaxf(LIMB_STRIDE * cell, 2 * shape->depth);
    /* A mesh may be thin in places. */
    return clampf(shape->form ? 0 : shape->depth, SHORTEST_STRIDE * cell, LONGEST_STRIDE * cell);
}

float strides_between(const grid_shape *from, grid_shape to, bool is_limb, const domain_box *domain,
                      const smoke_boundary sides[SMOKE_SIDE_COUNT]) {
    vec3 low = vec3_lowest(from->low, to.low), high = vec3_highest(from->high, to.high);
    float lows[AXIS_COUNT], highs[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        bool wraps = sides[2 * axis] == SMOKE_BOUNDARY_PERIODIC;
        float side = vec3_component(domain->origin, axis);
        lows[axis] = fmaxf(vec3_component(low, axis), wraps ? -INFINITY : side);
        highs[axis] = fminf(vec3_component(high, axis),
                            wraps ? INFINITY : side + vec3_component(domain->size, axis));
        if (lows[axis] >= highs[axis])
            return 0;
    }
    to.low = (vec3){lows[0], lows[1], lows[2]};
    to.high = (vec3){highs[0], highs[1], highs[2]};
    return grid_shape_travel(from, &to) / stride_of(&to, is_limb);
}

step_part strides_next_part(strides_fn *count, void *context, double left, double last_pace,
                            double shortest) {
    enum { HALVINGS = 7 };
    double longest = last_pace * left > 1 ? fmin(fmax(1 / last_pace, shortest), left) : left;
    double strides = count(context, longest);
    if (strides > 1) {
        double too_long = longest;
        longest = fmin(shortest, too_long);
        for (int i = 0; i < HALVINGS; i++) {
            double middle = sqrt(longest * too_long);
            *(count(context, middle) > 1 ? &too_long : &longest) = middle;
        }
    }
    /* Equal parts leave no sliver at the end. */
    double seconds = left / fmax(ceil(left / longest - 1e-6), 1);
    return (step_part){seconds, seconds != left || strides > 1 ? count(context, seconds) : strides};
}
