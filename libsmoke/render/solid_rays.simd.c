#include "libsmoke/render/solid_rays.h"

#include "common/memory.h"

/* ---- Shapes and cells ---- */

/* Signed, in cells. */
SIMD_INLINE vf solid_distance(const solid *self, vf3 point) {
    vf3 offset = vf3_sub(point, vf3_set(self->bounds.centre));
    vf squared = {0};
    for (int axis = 0; axis < 3; axis++) {
        vf outside = vf_abs(vf3_dot(offset, vf3_set(self->axes[axis]))) - self->half_size[axis];
        outside = vf_max(outside, vf_set(0));
        squared = vf_fma(outside, outside, squared);
    }
    vf distance = vf_sqrt(squared) - self->rounding;
    if (!self->fill)
        return distance;
    /* A wall one cell thick blurs to 0.5, and fill falls by about 0.5 a cell. */
    const float surface_fill = 0.36f;
    lookup found = locate_cells(self->fill, in_samples(point, 1));
    return vf_max(distance, (surface_fill - sample_cells(self->fill, &found)) * 2);
}

static vf3 solid_normal(const solid *self, vf3 at) {
    float reach = self->fill ? 0.8f : 0.02f + self->rounding / 8;
    vf slopes[3];
    for (int axis = 0; axis < 3; axis++) {
        vf3 offset = vf3_set((vec3){(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)});
        slopes[axis] = solid_distance(self, vf3_along(at, offset, vf_set(reach))) -
                       solid_distance(self, vf3_along(at, offset, vf_set(-reach)));
    }
    return vf3_normalize((vf3){slopes[0], slopes[1], slopes[2]});
}

/* Sphere tracing. The closest approach gives soft edges, to outlines and to shadows alike. */
static contact trace_shape(const solid *self, const rays *packet, float spread, vf distance, vf far,
                           vf3 *normal) {
    enum { MOST_STEPS = 1024 };
    const float least_width = spread > 0 ? 0.01f : 0.1f, widest_for_cells = 0.6f;
    contact found = {vf_set(0), vf_set(RAY_FAR)};
    vi going = distance < far;
    for (int step = 0; step < MOST_STEPS && vi_any(going); step++) {
        vf clearance = solid_distance(self, rays_at(packet, distance));
        vf width = vf_fma(distance, vf_set(spread), vf_set(least_width));
        if (self->fill)
            width = vf_min(width, vf_set(widest_for_cells));
        vf coverage = vf_saturate(1.05f - 1.05f * clearance / width);
        vi closer = going & (coverage > found.coverage);
        found.coverage = vf_select(closer, coverage, found.coverage);
        found.distance = vf_select(closer, distance, found.distance);
        distance += vf_keep(going, vf_max(clearance, width * 0.25f));
        going &= (coverage < 1) & (distance < far);
    }
    vi is_met = found.coverage > 0;
    if (normal && vi_any(is_met))
        *normal = solid_normal(self, rays_at(packet, vf_keep(is_met, found.distance)));
    return found;
}

/* ---- Meshes ---- */

typedef struct face_hit {
    vf distance; /* the furthest that is wanted, until a face is met */
    vi face;     /* or -1 */
    vf along[2], side;
} face_hit;

/* Moller and Trumbore's test, from both sides, with a little overlap so that no seam shows. */
SIMD_INLINE void meet_face(const mesh_face *faces, uint32_t index, const rays *packet,
                           face_hit *hit) {
    const float overlap = 1e-4f;
    vf3 first = vf3_set(faces[index].edges[0]), second = vf3_set(faces[index].edges[1]);
    vf3 offset = vf3_sub(packet->origin, vf3_set(faces[index].corner));
    vf3 across = vf3_cross(packet->direction, second), turned = vf3_cross(offset, first);
    vf scale = 1 / vf3_dot(first, across);
    vf u = vf3_dot(offset, across) * scale, v = vf3_dot(packet->direction, turned) * scale;
    vf distance = vf3_dot(second, turned) * scale;
    vi meets = (u >= -overlap) & (v >= -overlap) & (u + v <= 1 + overlap) & (distance > 0) &
               (distance < hit->distance);
    if (!vi_any(meets))
        return;
    hit->distance = vf_select(meets, distance, hit->distance);
    hit->face = vi_select(meets, vi_set((int32_t)index), hit->face);
    hit->along[0] = vf_select(meets, u, hit->along[0]);
    hit->along[1] = vf_select(meets, v, hit->along[1]);
    hit->side = vf_select(meets, scale, hit->side);
}

static face_hit meet_tree(const mesh_tree *tree, const rays *packet, vf far) {
    face_hit hit = {far, vi_set(-1)};
    const vf3 inverse = inverse_of(packet->direction);
    const bool is_falling[3] = {inverse.x[0] < 0, inverse.y[0] < 0, inverse.z[0] < 0};
    uint32_t waiting[MESH_TREE_DEPTH + 1] = {0};
    for (int count = 1; count > 0;) {
        const mesh_node *node = &tree->nodes[waiting[--count]];
        vf enters = {0}, leaves = hit.distance;
        clip_to_box(node->low, node->high, packet->origin, inverse, &enters, &leaves);
        if (!vi_any((enters <= leaves * 1.00001f) & (leaves > 0)))
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            meet_face(tree->faces, node->first + i, packet, &hit);
        if (node->count > 0)
            continue;
        waiting[count++] = node->first + !is_falling[node->axis];
        waiting[count++] = node->first + is_falling[node->axis];
    }
    return hit;
}

/* On the side of the rays, or 0 for those that met nothing. */
static vf3 normal_at(const mesh_tree *tree, const face_hit *hit) {
    enum { FLOATS = sizeof(mesh_face) / sizeof(float) };
    const vi is_met = hit->face >= 0, index = (is_met & hit->face) * FLOATS;
    const vf weights[3] = {1 - hit->along[0] - hit->along[1], hit->along[0], hit->along[1]};
    vf3 sum = {0};
    for (int corner = 0; corner < 3; corner++) {
        const vec3 *from = &tree->faces->normals[corner];
        vf3 normal = {vf_gather(&from->x, index), vf_gather(&from->y, index),
                      vf_gather(&from->z, index)};
        sum = vf3_along(sum, normal, weights[corner]);
    }
    return vf3_scale(sum, vf_keep(is_met, vf_select(hit->side > 0, vf_set(1), vf_set(-1))));
}

SIMD_INLINE vf3 into_frame(const solid *self, vf3 vector) {
    return (vf3){vf3_dot(vector, vf3_set(self->axes[0])), vf3_dot(vector, vf3_set(self->axes[1])),
                 vf3_dot(vector, vf3_set(self->axes[2]))};
}

enum { PIXEL_RAYS = 4, FIRST_LIGHT_RAYS = 5, LIGHT_RAYS = 20 };

/* Where a widening ray's parts are, as shares of its width. Those on a light spiral inwards. */
static const float in_pixel[PIXEL_RAYS][2] = {
    {0.125f, 0.375f}, {0.375f, -0.125f}, {-0.125f, -0.375f}, {-0.375f, 0.125f}};
static const float on_light[LIGHT_RAYS][2] = {
    {0.395f, 0.000f},   {-0.284f, 0.260f}, {0.033f, -0.373f}, {0.221f, 0.288f},
    {-0.347f, -0.061f}, {0.287f, -0.183f}, {-0.085f, 0.317f}, {-0.146f, -0.281f},
    {0.285f, 0.104f},   {-0.268f, 0.111f}, {0.117f, -0.250f}, {0.078f, 0.249f},
    {-0.212f, -0.123f}, {0.223f, -0.049f}, {-0.121f, 0.172f}, {-0.024f, -0.188f},
    {0.128f, 0.108f},   {-0.141f, 0.006f}, {0.078f, -0.077f}, {-0.003f, 0.063f}};

/* A widening ray is several. Those to a light stop after the outermost if these all agree. */
static contact trace_mesh(const solid *self, const rays *packet, float spread, vf near, vf far,
                          vf3 *normal) {
    int count = spread == 0 ? 1 : normal ? PIXEL_RAYS : LIGHT_RAYS;
    /* Starting near the mesh keeps distances small, however far away the camera is. */
    vf3 offset = vf3_sub(rays_at(packet, near), vf3_set(self->bounds.centre));
    vf3 start =
        vf3_along(vf3_set(self->mesh_middle), into_frame(self, offset), vf_set(self->cell_size));
    vf3 ahead = into_frame(self, packet->direction);
    vf3 other =
        vf3_select(vf_abs(ahead.y) < 0.9f, vf3_set((vec3){0, 1, 0}), vf3_set((vec3){1, 0, 0}));
    vf3 right = vf3_normalize(vf3_cross(ahead, other)), up = vf3_cross(right, ahead), normals = {0};
    vf hits = {0}, nearest = vf_set(RAY_FAR);
    for (int i = 0; i < count; i++) {
        if (i == FIRST_LIGHT_RAYS && !vi_any((hits > 0) & (hits < (float)FIRST_LIGHT_RAYS))) {
            count = i;
            break;
        }
        const float *offset_of_part = normal ? in_pixel[i] : on_light[i];
        vf3 aside = vf3_along(vf3_scale(right, vf_set(offset_of_part[0] * spread)), up,
                              vf_set(offset_of_part[1] * spread));
        rays one = {vf3_along(start, aside, near * self->cell_size),
                    vf3_along(ahead, aside, vf_set(1))};
        face_hit hit = meet_tree(self->mesh, &one, (far - near) * self->cell_size);
        vi is_met = hit.face >= 0;
        hits += vf_keep(is_met, vf_set(1));
        nearest =
            vf_select(is_met, vf_min(nearest, near + hit.distance / self->cell_size), nearest);
        if (normal && vi_any(is_met))
            normals = vf3_along(normals, normal_at(self->mesh, &hit), vf_set(1));
    }
    if (normal) {
        vf3 turned = vf3_scale(vf3_set(self->axes[0]), normals.x);
        turned = vf3_along(turned, vf3_set(self->axes[1]), normals.y);
        *normal = vf3_normalize(vf3_along(turned, vf3_set(self->axes[2]), normals.z));
    }
    return (contact){hits / (float)count, nearest};
}

contact SIMD_NAME(trace_near_solid)(const solid *self, const rays *packet, float spread, vf near,
                                    vf far, vf3 *normal) {
    return self->mesh ? trace_mesh(self, packet, spread, near, far, normal)
                      : trace_shape(self, packet, spread, near, far, normal);
}
