#include "libmodal/sampling/signed_lattice.h"

#include "common/error.h"

#define LEAST_HALF_THICKNESS 0.75f
/* Not a whole number, so that flat faces miss the samples. */
#define MARGIN (SIGNED_LATTICE_CLEARANCE + LEAST_HALF_THICKNESS + 0.12f)
#define FARTHEST 1e6f

airbend_status soup_measure(triangle_soup mesh, soup_extent *extent, airbend_error *error) {
    if (!mesh.vertices || !mesh.corners || mesh.triangle_count == 0)
        return fail(error, AIRBEND_EINVAL, "the mesh has no triangles");
    *extent = (soup_extent){vec3_all(INFINITY), vec3_all(-INFINITY), 0};
    for (size_t corner = 0; corner < 3 * mesh.triangle_count; corner++) {
        uint32_t index = mesh.corners[corner];
        if (index >= mesh.vertex_count)
            return fail(error, AIRBEND_EINVAL, "triangle %zu uses vertex %u, of only %zu",
                        corner / 3, index, mesh.vertex_count);
        if (!(vec3_length(mesh.vertices[index]) <= FARTHEST))
            return fail(error, AIRBEND_EINVAL, "vertex %u is not within 1,000 km of the origin",
                        index);
        extent->low = vec3_lowest(extent->low, mesh.vertices[index]);
        extent->high = vec3_highest(extent->high, mesh.vertices[index]);
    }
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++)
        extent->area += soup_triangle_area(mesh, triangle);
    if (!(extent->area > 1e-12))
        return fail(error, AIRBEND_EINVAL, "the mesh has no area");
    if (vec3_distance(extent->low, extent->high) < 1e-4f * vec3_length(extent->low))
        return fail(error, AIRBEND_EINVAL, "the mesh is too far from the origin for its size");
    return AIRBEND_OK;
}

static void fit_lattice(mesh_lattice *self, soup_extent extent, float spacing,
                        size_t most_samples) {
    vec3 span = vec3_sub(extent.high, extent.low);
    self->spacing = MAX(spacing, vec3_length(span) / 1e4f);
    for (;;) {
        for (int axis = 0; axis < 3; axis++)
            self->size[axis] =
                (int32_t)(vec3_component(span, axis) / self->spacing + 2 * MARGIN) + 2;
        if ((double)self->size[0] * self->size[1] * self->size[2] <= (double)most_samples)
            break;
        self->spacing *= 1.05f;
    }
    self->low = vec3_sub(extent.low, vec3_all(MARGIN * self->spacing));
}

/* How much thicker the solid must be beside a sample near the surface. */
static float missing_depth(const mesh_lattice *self, const float *at) {
    float missing = LEAST_HALF_THICKNESS;
    for (int z = -2; z <= 2; z++)
        for (int y = -2; y <= 2 && missing > 0; y++)
            for (int x = -2; x <= 2; x++)
                missing = MIN(missing, LEAST_HALF_THICKNESS + at[lattice_index(self, x, y, z)]);
    return MAX(missing, 0);
}

bool signed_lattice_init(mesh_lattice *self, triangle_soup mesh, soup_extent extent, float spacing,
                         size_t most_samples) {
    fit_lattice(self, extent, spacing, most_samples);
    size_t count = lattice_count(self);
    float *distances = self->distances = alloc_array(count, sizeof *distances);
    uint8_t *marks = distances ? lattice_draw_mesh(self, mesh) : NULL;
    if (!marks)
        return false;
    for (size_t at = 0; at < count; at++) {
        float distance = distances[at] <= LATTICE_EXACT_BAND ? distances[at] : INFINITY;
        distances[at] = marks[at] ? distance : -distance;
    }
    /* The samples by the lattice's edge are never finite, but for rounding far from the origin. */
    size_t edge = (size_t)lattice_index(self, 2, 2, 2);
    for (size_t at = edge; at < count - edge; at++)
        marks[at] =
            isfinite(distances[at]) ? (uint8_t)(missing_depth(self, distances + at) * 256) : 0;
    for (size_t at = edge; at < count - edge; at++)
        distances[at] -= (float)marks[at] / 256;
    free(marks);
    return true;
}

/* The distance that gives a slope of 1, from the nearest neighbour's along each axis. */
static float solve_unit_slope(float x, float y, float z) {
    float least = MIN(x, MIN(y, z)), most = MAX(x, MAX(y, z));
    float middle = MAX(MIN(x, y), MIN(MAX(x, y), z));
    if (!(middle < least + 1))
        return least + 1;
    float b = middle - least, c = most - least, of_two = (b + sqrtf(2 - b * b)) / 2;
    if (of_two <= c)
        return least + of_two;
    return least + (b + c + sqrtf((b + c) * (b + c) - 3 * (b * b + c * c - 1))) / 3;
}

static float nearer_neighbour(const float *at, ptrdiff_t stride, int place, int size) {
    float before = place > 0 ? fabsf(at[-stride]) : INFINITY;
    float after = place + 1 < size ? fabsf(at[stride]) : INFINITY;
    return MIN(before, after);
}

/* Each bit of `backwards` turns an axis round. */
static void sweep_lattice(const mesh_lattice *self, const uint8_t *known, int backwards) {
    const int32_t *size = self->size;
    for (int k = 0; k < size[2]; k++)
        for (int j = 0; j < size[1]; j++)
            for (int i = 0; i < size[0]; i++) {
                int x = backwards & 1 ? size[0] - 1 - i : i,
                    y = backwards & 2 ? size[1] - 1 - j : j;
                int z = backwards & 4 ? size[2] - 1 - k : k;
                ptrdiff_t index = lattice_index(self, x, y, z);
                if (known[index])
                    continue;
                float *at = self->distances + index;
                float solved =
                    solve_unit_slope(nearer_neighbour(at, 1, x, size[0]),
                                     nearer_neighbour(at, lattice_stride(self, 1), y, size[1]),
                                     nearer_neighbour(at, lattice_stride(self, 2), z, size[2]));
                if (solved < fabsf(*at))
                    *at = copysignf(solved, *at);
            }
}

bool signed_lattice_extend(const mesh_lattice *self) {
    ptrdiff_t count = (ptrdiff_t)lattice_count(self), plane = lattice_stride(self, 2);
    uint8_t *known = alloc_array((size_t)count, sizeof *known);
    if (!known)
        return false;
    float *distances = self->distances;
    /* Inside, only the outermost layer is kept, since deeper ones may measure buried triangles. */
    for (ptrdiff_t at = plane; at < count - plane; at++) {
        if (!isfinite(distances[at]))
            continue;
        known[at] = distances[at] > 0;
        for (int axis = 0; axis < 3; axis++)
            known[at] |= distances[at - lattice_stride(self, axis)] > 0 ||
                         distances[at + lattice_stride(self, axis)] > 0;
        if (!known[at])
            distances[at] = -INFINITY;
    }
    for (int backwards = 0; backwards < 8; backwards++)
        sweep_lattice(self, known, backwards);
    free(known);
    return true;
}
