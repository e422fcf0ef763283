#include "libmodal/contact/field.h"

#include "common/error.h"
#include "common/os/floats.h"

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
    const int32_t *size = self->lattice.size;
    self->last_place =
        vec3_sub((vec3){(float)size[0], (float)size[1], (float)size[2]}, vec3_all(1.001f));
    self->per_spacing = 1 / self->lattice.spacing;
    *out = self;
    return AIRBEND_OK;
}

void modal_field_free(modal_field *field) {
    if (field)
        free(field->lattice.distances);
    free(field);
}

placed_solid solid_place(const modal_solid *given) {
    quat turn = quat_normalize(given->orientation);
    vec3 span = quat_rotate(turn, given->span);
    float square = vec3_dot(span, span);
    float size = vec3_length(given->position) + vec3_length(span) + fabsf(given->radius) +
                 quat_dot(given->orientation, given->orientation);
    return (placed_solid){given->field,
                          given->position,
                          {quat_rotate(turn, (vec3){1, 0, 0}), quat_rotate(turn, (vec3){0, 1, 0}),
                           quat_rotate(turn, (vec3){0, 0, 1})},
                          span,
                          vec3_scale(span, square > 1e-20f ? 1 / square : 0),
                          given->radius,
                          !(size < 1e12f)};
}

float modal_solid_distance(const modal_solid *solid, airbend_vec3 point) {
    USE_DEFAULT_FLOATS;
    placed_solid placed = solid_place(solid);
    vec3 way_out;
    return placed.is_lost || !vec3_is_finite(point) ? INFINITY
                                                    : placed_distance(&placed, point, &way_out);
}
