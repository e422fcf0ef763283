/* Distances to solids. */
#ifndef LIBMODAL_CONTACT_FIELD_H
#define LIBMODAL_CONTACT_FIELD_H

#include "common/math/mesh_lattice.h"

#include <modal/contact.h>

struct modal_field {
    mesh_lattice lattice;
    float depth, reach; /* of its deepest point, and of its farthest from the origin */
};

/* With a unit orientation and its span turned. Returns false for one that touches nothing. */
bool solid_place(const modal_solid *given, modal_solid *placed);

/* Also finds the way out, as a unit vector, unless that is NULL. */
float field_distance(const modal_field *self, vec3 point, vec3 *way_out);

static inline float placed_distance(const modal_solid *self, vec3 point, vec3 *way_out) {
    vec3 offset = vec3_sub(point, self->position);
    if (self->field) {
        vec3 local = quat_rotate(quat_conjugate(self->orientation), offset);
        float distance = field_distance(self->field, local, way_out);
        if (way_out)
            *way_out = quat_rotate(self->orientation, *way_out);
        return distance - self->radius;
    }
    offset = vec3_sub(offset,
                      vec3_scale(self->span, nearest_along_segment(offset, (vec3){0}, self->span)));
    if (way_out)
        *way_out = vec3_normalize(offset);
    return vec3_length(offset) - self->radius;
}

/* How much the distance can change within a radius. A field is a little steeper than 1. */
static inline float placed_change(const modal_solid *self, float radius) {
    return self->field ? MIN(3 * radius, 1.1f * radius + 2.6f * self->field->lattice.spacing)
                       : radius;
}

#endif
