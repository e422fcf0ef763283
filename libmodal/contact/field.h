/* Distances to solids. */
#ifndef LIBMODAL_CONTACT_FIELD_H
#define LIBMODAL_CONTACT_FIELD_H

#include "libmodal/sampling/rows.h"
#include "libmodal/sampling/signed_lattice.h"

#include <modal/contact.h>

struct modal_field {
    mesh_lattice lattice;
    float per_spacing;
    vec3 last_place;    /* just short of the last sample */
    float depth, reach; /* of its deepest point, and of its farthest from the origin */
};

typedef struct placed_solid {
    const modal_field *field;
    vec3 position, axes[3];
    vec3 span, per_span; /* the second is divided by the square of the length */
    float radius;
    bool is_lost; /* it touches nothing */
} placed_solid;

placed_solid solid_place(const modal_solid *given);

static inline float mix_floats(float from, float to, float weight) {
    return from + (to - from) * weight;
}

/* Also finds the way out, at any length. */
static inline float field_distance(const modal_field *self, vec3 point, vec3 *way_out) {
    const mesh_lattice *lattice = &self->lattice;
    vf place = (lanes_of(point) - lanes_of(lattice->low)) * self->per_spacing;
    vf within = vf_clamp(place, vf_set(0), lanes_of(self->last_place));
    vi cell = vi_from_float(within);
    vf part = within - vf_from_int(cell);
    const float *at = lattice->distances + lattice_index(lattice, cell[0], cell[1], cell[2]);
    ptrdiff_t row = lattice_stride(lattice, 1), plane = lattice_stride(lattice, 2);
    vf lines = {at[0], at[row], at[plane], at[plane + row]};
    vf slopes = (vf){at[1], at[row + 1], at[plane + 1], at[plane + row + 1]} - lines;
    lines += slopes * part[0];
    float below = mix_floats(lines[0], lines[1], part[1]),
          above = mix_floats(lines[2], lines[3], part[1]);
    float distance = mix_floats(below, above, part[2]);
    *way_out = (vec3){mix_floats(mix_floats(slopes[0], slopes[1], part[1]),
                                 mix_floats(slopes[2], slopes[3], part[1]), part[2]),
                      mix_floats(lines[1] - lines[0], lines[3] - lines[2], part[2]), above - below};
    /* Outside the lattice, the least that it can be. */
    if (vi_any(place != within)) {
        vec3 beyond = lanes_point(place - within);
        float gap = vec3_length(beyond);
        *way_out = vec3_add(beyond, vec3_scale(*way_out, distance));
        distance = sqrtf(gap * (gap + 2 * SIGNED_LATTICE_CLEARANCE) + distance * distance);
    }
    return distance * lattice->spacing;
}

/* The way out has any length, and is in the solid's own axes. */
static inline float placed_distance(const placed_solid *self, vec3 point, vec3 *way_out) {
    vec3 offset = vec3_sub(point, self->position);
    if (self->field) {
        vec3 local = {vec3_dot(self->axes[0], offset), vec3_dot(self->axes[1], offset),
                      vec3_dot(self->axes[2], offset)};
        return field_distance(self->field, local, way_out) - self->radius;
    }
    *way_out =
        vec3_sub(offset, vec3_scale(self->span, clampf(vec3_dot(offset, self->per_span), 0, 1)));
    return vec3_length(*way_out) - self->radius;
}

/* As a unit vector in the model's axes. */
static inline vec3 placed_direction(const placed_solid *self, vec3 way_out) {
    if (self->field)
        way_out = vec3_add(
            vec3_scale(self->axes[0], way_out.x),
            vec3_add(vec3_scale(self->axes[1], way_out.y), vec3_scale(self->axes[2], way_out.z)));
    return vec3_normalize(way_out);
}

/* How much the distance can change within a radius. A field is a little steeper than 1. */
static inline float placed_change(const placed_solid *self, float radius) {
    return self->field ? MIN(3 * radius, 1.1f * radius + 2.6f * self->field->lattice.spacing)
                       : radius;
}

#endif
