#include "libsmoke/shapes/mesh_form.h"

#include "common/error.h"
#include "common/math/random.h"
#include "common/memory.h"
#include "libsmoke/field/checks.h"

#include <string.h>

/* Samples far from the triangles take a neighbour's distance plus one. */
static void extend_distances(form *self) {
    ptrdiff_t count = (ptrdiff_t)self->distances.count;
    float *distances = self->distances.values;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        ptrdiff_t step = packed_stride(&self->distances, axis),
                  span = step * self->distances.size[axis];
        for (ptrdiff_t first = 0; first < count; first += span) {
            for (ptrdiff_t at = first + step; at < first + span; at++)
                distances[at] = MIN(distances[at], distances[at - step] + 1);
            for (ptrdiff_t at = first + span - step - 1; at >= first; at--)
                distances[at] = MIN(distances[at], distances[at + step] + 1);
        }
    }
}

static airbend_status find_bounds(triangle_soup mesh, vec3 *low, vec3 *high, airbend_error *error) {
    if (!mesh.vertices || !mesh.corners || mesh.triangle_count == 0)
        return fail(error, AIRBEND_EINVAL, "the mesh has no triangles");
    *low = (vec3){INFINITY, INFINITY, INFINITY};
    *high = vec3_scale(*low, -1);
    for (size_t corner = 0; corner < 3 * mesh.triangle_count; corner++) {
        uint32_t index = mesh.corners[corner];
        if (index >= mesh.vertex_count)
            return fail(error, AIRBEND_EINVAL,
                        "triangle %zu uses vertex %u, but there are only %zu", corner / 3, index,
                        mesh.vertex_count);
        TRY(check_vector(mesh.vertices[index], CHECK_MAX_METRES, "a vertex of the mesh", error));
        *low = vec3_lowest(*low, mesh.vertices[index]);
        *high = vec3_highest(*high, mesh.vertices[index]);
    }
    return AIRBEND_OK;
}

static uint64_t hash_point(vec3 point) {
    const float numbers[] = {point.x + 0, point.y + 0, point.z + 0}; /* -0 becomes 0 */
    uint32_t bits[3];
    memcpy(bits, numbers, sizeof bits);
    rng mixer = {(uint64_t)bits[0] << 32 | bits[1]};
    mixer.state = rng_next(&mixer) + bits[2];
    return rng_next(&mixer);
}

/* The lattice's own measure is only good for what is several samples thick. */
static float find_volume(const form *self, triangle_soup mesh) {
    double area = 0, enclosed = 0;
    uint64_t loose_edges = 0; /* an edge cancels the one that runs the other way */
    for (const uint32_t *face = mesh.corners; face < mesh.corners + 3 * mesh.triangle_count;
         face += 3) {
        vec3 at[3];
        uint64_t hashes[3];
        for (int i = 0; i < 3; i++) {
            at[i] = vec3_sub(mesh.vertices[face[i]], mesh.vertices[mesh.corners[0]]);
            hashes[i] = hash_point(mesh.vertices[face[i]]);
        }
        for (int i = 0; i < 3; i++)
            loose_edges += rng_next(&(rng){hashes[i] - hashes[(i + 1) % 3]}) -
                           rng_next(&(rng){hashes[(i + 1) % 3] - hashes[i]});
        vec3 normal = vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0]));
        area += vec3_length(normal) / 2;
        enclosed += vec3_dot(normal, at[0]) / 6;
    }
    enclosed = fabs(enclosed);
    bool is_thin = self->depth < self->spacing / 4;
    /* Parts that overlap, or lie in one another, make the sum disagree with the lattice. */
    if (loose_edges == 0 && enclosed > 1e-6 * area * sqrt(area) &&
        (is_thin || fabs(enclosed - self->volume) < area * self->spacing / 4))
        return (float)enclosed;
    if (!is_thin)
        return self->volume;
    return (float)(area * FLAT_THICKNESS / (loose_edges == 0 ? 2 : 1));
}

airbend_status form_from_mesh(form *self, triangle_soup mesh, float spacing, airbend_error *error) {
    vec3 low, high;
    TRY(find_bounds(mesh, &low, &high, error));
    TRY(form_init(self, low, high, spacing, error));
    float *distances = self->distances.values;
    mesh_lattice lattice = {self->low, self->spacing, {0}, distances};
    memcpy(lattice.size, self->distances.size, sizeof lattice.size);
    uint8_t *outside = lattice_draw_mesh(&lattice, mesh);
    if (!outside) {
        free(distances);
        return fail_memory(error);
    }
    extend_distances(self);
    for (size_t at = 0; at < self->distances.count; at++)
        distances[at] =
            MIN(distances[at] * spacing, CHECK_MAX_METRES) * (outside[at] ? 1.0f : -1.0f);
    free(outside);
    form_measure(self);
    self->volume = find_volume(self, mesh);
    return AIRBEND_OK;
}
