/* The axes that the cells are laid along. */
#ifndef LIBMODAL_BUILD_FRAME_H
#define LIBMODAL_BUILD_FRAME_H

#include "libmodal/mesh/repair.h"

typedef struct grid_frame {
    point3 axes[3]; /* right-handed unit vectors */
} grid_frame;

#define FRAME_UNTURNED ((grid_frame){{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}})

/* Those that box the mesh most tightly, so that its result hardly depends on how it is turned. */
grid_frame frame_choose(const closed_mesh *mesh);

static inline point3 frame_enter(const grid_frame *self, point3 p) {
    return (point3){
        {point3_dot(self->axes[0], p), point3_dot(self->axes[1], p), point3_dot(self->axes[2], p)}};
}

static inline point3 frame_leave(const grid_frame *self, point3 p) {
    return point3_step(point3_step(point3_scale(self->axes[0], p.at[0]), self->axes[1], p.at[1]),
                       self->axes[2], p.at[2]);
}

#endif
