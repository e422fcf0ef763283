#include "libmodal/contact/field.h"

#include "common/error.h"
#include "common/os/floats.h"
#include "libmodal/sampling/signed_lattice.h"

enum { DEFAULT_RESOLUTION = 96, MOST_FIELD_SAMPLES = 1 << 25 };

airbend_status modal_field_create(const modal_mesh *mesh, size_t resolution, modal_field **out,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    resolution = resolution ? resolution : DEFAULT_RESOLUTION;
    if (resolution < 8 || resolution > 256)
        return fail(error, AIRBEND_EINVAL, "a field's resolution must be from 8 to 256, not %zu",
                    resolution);
    soup_extent extent;
    TRY(soup_measure(soup_of_mesh(mesh), &extent, error));
    vec3 span = vec3_sub(extent.high, extent.low);
    float spacing = MAX(span.x, MAX(span.y, span.z)) / (float)resolution;
    modal_field *self = alloc_array(1, sizeof *self);
    if (!self ||
        !signed_lattice_init(&self->lattice, soup_of_mesh(mesh), extent, spacing,
                             MOST_FIELD_SAMPLES) ||
        !signed_lattice_extend(&self->lattice)) {
        modal_field_free(self);
        return fail_memory(error);
    }
    for (size_t at = 0; at < lattice_count(&self->lattice); at++)
        self->depth = MAX(self->depth, -self->lattice.distances[at] * self->lattice.spacing);
    self->reach =
        vec3_length(vec3_highest(vec3_magnitudes(extent.low), vec3_magnitudes(extent.high)));
    *out = self;
    return AIRBEND_OK;
}

void modal_field_free(modal_field *field) {
    if (field)
        free(field->lattice.distances);
    free(field);
}

static float mix(float from, float to, float weight) {
    return from + (to - from) * weight;
}

float field_distance(const modal_field *self, vec3 point, vec3 *way_out) {
    const mesh_lattice *lattice = &self->lattice;
    vec3 place = vec3_scale(vec3_sub(point, lattice->low), 1 / lattice->spacing);
    vec3 within = {clampf(place.x, 0, (float)lattice->size[0] - 1.001f),
                   clampf(place.y, 0, (float)lattice->size[1] - 1.001f),
                   clampf(place.z, 0, (float)lattice->size[2] - 1.001f)};
    int x = (int)within.x, y = (int)within.y, z = (int)within.z;
    vec3 part = vec3_sub(within, (vec3){(float)x, (float)y, (float)z});
    float lines[4], slopes[4];
    for (int i = 0; i < 4; i++) {
        const float *at = lattice->distances + lattice_index(lattice, x, y + (i & 1), z + (i >> 1));
        slopes[i] = at[1] - at[0];
        lines[i] = at[0] + slopes[i] * part.x;
    }
    float below = mix(lines[0], lines[1], part.y), above = mix(lines[2], lines[3], part.y);
    float distance = mix(below, above, part.z);
    vec3 beyond = vec3_sub(place, within);
    float gap = vec3_dot(beyond, beyond);
    if (way_out) {
        vec3 slope = {
            mix(mix(slopes[0], slopes[1], part.y), mix(slopes[2], slopes[3], part.y), part.z),
            mix(lines[1] - lines[0], lines[3] - lines[2], part.z), above - below};
        *way_out = vec3_normalize(gap > 0 ? vec3_add(beyond, vec3_scale(slope, distance)) : slope);
    }
    /* Outside the lattice, the least that it can be. */
    if (gap > 0)
        distance = sqrtf(gap + distance * distance + 2 * SIGNED_LATTICE_CLEARANCE * sqrtf(gap));
    return distance * lattice->spacing;
}

bool solid_place(const modal_solid *given, modal_solid *placed) {
    *placed = *given;
    placed->orientation = quat_normalize(given->orientation);
    placed->span = quat_rotate(placed->orientation, given->span);
    float size = vec3_length(given->position) + vec3_length(given->span) + fabsf(given->radius) +
                 quat_dot(given->orientation, given->orientation);
    return size < 1e12f;
}

float modal_solid_distance(const modal_solid *solid, airbend_vec3 point) {
    USE_DEFAULT_FLOATS;
    modal_solid placed;
    return solid_place(solid, &placed) && vec3_is_finite(point)
               ? placed_distance(&placed, point, NULL)
               : INFINITY;
}
