/* How long a step may be, so that no obstacle passes through smoke in it. A stride is the most that
 * an obstacle may go in one step. */
#ifndef LIBSMOKE_SOLVER_STRIDES_H
#define LIBSMOKE_SOLVER_STRIDES_H

#include "libsmoke/shapes/shape.h"

/* A step is cut into at most this many parts. */
enum { STRIDES_MOST_PARTS = 512 };

/* From one pose to another. Only what is in the domain counts. A limb holds no smoke in, so its
 * strides are longer. */
float strides_between(const grid_shape *from, grid_shape to, bool is_limb, const domain_box *domain,
                      const smoke_boundary sides[SMOKE_SIDE_COUNT]);

/* The most strides that any obstacle takes in the next `seconds`. */
typedef double strides_fn(void *context, double seconds);

typedef struct step_part {
    double seconds, strides;
} step_part;

/* The first part of the seconds that are left. The air still moves at the last part's pace, in
 * strides a second. The last call of `count` is for the part that is returned. */
step_part strides_next_part(strides_fn *count, void *context, double left, double last_pace,
                            double shortest);

#endif
