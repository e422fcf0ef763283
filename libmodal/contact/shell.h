/* Points spread evenly over a model's surface, in nested levels. */
#ifndef LIBMODAL_CONTACT_SHELL_H
#define LIBMODAL_CONTACT_SHELL_H

#include "libmodal/sampling/sphere_tree.h"

typedef struct point_shell {
    size_t count;
    float spacing;
    sphere_tree tree;
    row_set edges; /* two for each point, of its triangle */
    row_set modes; /* each point's, if they are not the shapes that it deforms by */
} point_shell;

/* Release it even on failure. */
airbend_status point_shell_init(point_shell *self, const modal_model *model, size_t wanted,
                                airbend_error *error);
void point_shell_release(point_shell *self);

/* Of the deformed surface, outwards. */
vec3 point_shell_normal(const point_shell *self, size_t point, const vf *weights);

#endif
