#include "common/math/mesh_lattice.h"

/* In samples: how near a link between samples may pass to a triangle and still be cut by it. */
#define CUT_TOLERANCE 1e-2f

/* Bits 0 to 2 of a sample's flags say that its link to the next sample along that axis is cut. */
enum { OUTSIDE = 1 << 3 };

/* In the units and frame of the samples. */
typedef struct triangle {
    vec3 corners[3];
    vec3 normal; /* zero for one without area */
} triangle;

static float height_above(const triangle *self, vec3 point) {
    return vec3_dot(vec3_sub(point, self->corners[0]), self->normal);
}

static float distance_to_triangle(const triangle *self, vec3 point) {
    float nearest = INFINITY;
    for (int corner = 0; corner < 3; corner++) {
        vec3 from = self->corners[corner], to = self->corners[(corner + 1) % 3];
        vec3 inward = vec3_cross(self->normal, vec3_sub(to, from));
        if (vec3_dot(vec3_sub(point, from), inward) <= 0)
            nearest = fminf(nearest, distance_to_segment(point, from, to));
    }
    return isinf(nearest) ? fabsf(height_above(self, point)) : nearest;
}

static bool cuts_link(const triangle *self, vec3 point, int axis) {
    float slope = vec3_component(self->normal, axis);
    float along = slope != 0 ? clampf(-height_above(self, point) / slope, 0, 1) : 0;
    vec3 crossing = {point.x + (axis == 0 ? along : 0), point.y + (axis == 1 ? along : 0),
                     point.z + (axis == 2 ? along : 0)};
    return distance_to_triangle(self, crossing) <= CUT_TOLERANCE;
}

typedef struct sample_box {
    int low[3], high[3];
} sample_box;

static void draw_samples(const mesh_lattice *self, uint8_t *flags, const triangle *shape,
                         sample_box box) {
    for (int z = box.low[2]; z < box.high[2]; z++)
        for (int y = box.low[1]; y < box.high[1]; y++)
            for (int x = box.low[0]; x < box.high[0]; x++) {
                vec3 point = {(float)x, (float)y, (float)z};
                if (fabsf(height_above(shape, point)) > LATTICE_EXACT_BAND)
                    continue;
                ptrdiff_t at = lattice_index(self, x, y, z);
                float distance = distance_to_triangle(shape, point);
                self->distances[at] = MIN(self->distances[at], distance);
                for (int axis = 0; distance <= 1 + CUT_TOLERANCE && axis < 3; axis++)
                    if (!(flags[at] & 1 << axis) && cuts_link(shape, point, axis))
                        flags[at] |= (uint8_t)(1 << axis);
            }
}

/* The box of a long, slanting triangle is nearly empty, so large boxes are halved. */
static void draw_box(const mesh_lattice *self, uint8_t *flags, const triangle *shape,
                     sample_box box) {
    vec3 low = {(float)box.low[0], (float)box.low[1], (float)box.low[2]};
    vec3 span = vec3_sub((vec3){(float)box.high[0], (float)box.high[1], (float)box.high[2]}, low);
    if (span.x * span.y * span.z <= 4096) {
        draw_samples(self, flags, shape, box);
        return;
    }
    if (distance_to_triangle(shape, vec3_add(low, vec3_scale(span, 0.5f))) >
        vec3_length(span) / 2 + LATTICE_EXACT_BAND)
        return;
    int axis = span.x >= span.y && span.x >= span.z ? 0 : span.y >= span.z ? 1 : 2;
    sample_box upper = box;
    upper.low[axis] = box.high[axis] = (box.low[axis] + box.high[axis]) / 2;
    draw_box(self, flags, shape, box);
    draw_box(self, flags, shape, upper);
}

static void draw_triangle(const mesh_lattice *self, uint8_t *flags, const vec3 *vertices,
                          const uint32_t corners[3]) {
    triangle shape;
    for (size_t i = 0; i < 3; i++)
        shape.corners[i] = vec3_scale(vec3_sub(vertices[corners[i]], self->low), 1 / self->spacing);
    vec3 a = shape.corners[0], b = shape.corners[1], c = shape.corners[2];
    shape.normal = vec3_normalize(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
    vec3 low = vec3_lowest(a, vec3_lowest(b, c)), high = vec3_highest(a, vec3_highest(b, c));
    sample_box near;
    for (int axis = 0; axis < 3; axis++) {
        int first = (int)ceilf(vec3_component(low, axis) - LATTICE_EXACT_BAND);
        int last = (int)floorf(vec3_component(high, axis) + LATTICE_EXACT_BAND);
        near.low[axis] = MAX(first, 0);
        near.high[axis] = MIN(last + 1, self->size[axis]);
    }
    draw_box(self, flags, &shape, near);
}

/* A flood from the first corner. */
static void mark_outside(const mesh_lattice *self, uint8_t *flags, uint32_t *queue) {
    size_t queued = 1;
    queue[0] = 0;
    flags[0] |= OUTSIDE;
    for (size_t done = 0; done < queued; done++) {
        uint32_t at = queue[done], rest = at;
        for (int axis = 0; axis < 3; axis++) {
            int place = (int)(rest % (uint32_t)self->size[axis]);
            rest /= (uint32_t)self->size[axis];
            for (int direction = -1; direction <= 1; direction += 2) {
                ptrdiff_t next = (ptrdiff_t)at + direction * lattice_stride(self, axis);
                if (place + direction < 0 || place + direction == self->size[axis] ||
                    flags[next] & OUTSIDE || flags[MIN((ptrdiff_t)at, next)] & 1 << axis)
                    continue;
                flags[next] |= OUTSIDE;
                queue[queued++] = (uint32_t)next;
            }
        }
    }
}

uint8_t *lattice_draw_mesh(const mesh_lattice *self, triangle_soup mesh) {
    size_t count = lattice_count(self);
    uint8_t *flags = alloc_array(count, sizeof *flags);
    uint32_t *queue = alloc_array(count, sizeof *queue);
    if (!flags || !queue) {
        free(flags);
        free(queue);
        return NULL;
    }
    for (size_t at = 0; at < count; at++)
        self->distances[at] = INFINITY;
    for (size_t index = 0; index < mesh.triangle_count; index++)
        draw_triangle(self, flags, mesh.vertices, mesh.corners + 3 * index);
    mark_outside(self, flags, queue);
    for (size_t at = 0; at < count; at++)
        flags[at] = (flags[at] & OUTSIDE) != 0;
    free(queue);
    return flags;
}
