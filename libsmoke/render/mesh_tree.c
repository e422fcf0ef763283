#include "libsmoke/render/mesh_tree.h"

#include "common/error.h"
#include "common/memory.h"

#include <string.h>

enum { LEAF_FACES = 4, SIDES_AT_A_VERTEX = 3 };

#define CREASE_COSINE 0.8f /* faces that meet at over 37 degrees have an edge between them */

/* The faces round a vertex fall into smooth sides, each with a sum of normals. */
typedef struct vertex_normals {
    vec3 sums[SIDES_AT_A_VERTEX];
} vertex_normals;

/* The side that a face belongs to, whichever way it is wound: an unused one if none is like it, or
 * NULL if there is none left. */
static vec3 *side_of(vertex_normals *vertex, vec3 normal) {
    for (vec3 *sum = vertex->sums; sum < vertex->sums + SIDES_AT_A_VERTEX; sum++)
        if (fabsf(vec3_dot(*sum, normal)) >= CREASE_COSINE * vec3_length(*sum))
            return sum;
    return NULL;
}

static vec3 on_the_side_of(vec3 vector, vec3 normal) {
    return vec3_scale(vector, vec3_dot(vector, normal) < 0 ? -1 : 1);
}

/* False for a triangle that has no area, or a corner that is not finite. */
static bool make_face(const smoke_mesh *mesh, const uint32_t corners[3], mesh_face *face) {
    face->corner = mesh->vertices[corners[0]];
    for (int i = 0; i < 2; i++)
        face->edges[i] = vec3_sub(mesh->vertices[corners[i + 1]], face->corner);
    vec3 normal = vec3_cross(face->edges[0], face->edges[1]);
    float length = vec3_length(normal);
    if (!(length > 1e-30f && isfinite(length)))
        return false;
    face->normals[0] = face->normals[1] = face->normals[2] = vec3_scale(normal, 1 / length);
    return true;
}

/* The angle of a face at a corner, by which it is weighted, so that how it was cut has no say. */
static float angle_at(const smoke_mesh *mesh, const uint32_t corners[3], int which) {
    vec3 at = mesh->vertices[corners[which]];
    vec3 next = vec3_normalize(vec3_sub(mesh->vertices[corners[(which + 1) % 3]], at));
    vec3 last = vec3_normalize(vec3_sub(mesh->vertices[corners[(which + 2) % 3]], at));
    return acosf(clampf(vec3_dot(next, last), -1, 1));
}

static void make_faces(mesh_tree *self, const smoke_mesh *mesh) {
    const uint32_t *end = mesh->triangles + 3 * mesh->triangle_count;
    memset(self->normals, 0, mesh->vertex_count * sizeof *self->normals);
    mesh_face face;
    for (const uint32_t *corners = mesh->triangles; corners < end; corners += 3) {
        for (int i = make_face(mesh, corners, &face) ? 0 : 3; i < 3; i++) {
            vec3 *sum = side_of(&self->normals[corners[i]], face.normals[i]);
            if (sum)
                *sum = vec3_add(*sum, vec3_scale(on_the_side_of(face.normals[i], *sum),
                                                 angle_at(mesh, corners, i)));
        }
    }
    self->face_count = 0;
    for (const uint32_t *corners = mesh->triangles; corners < end; corners += 3) {
        if (!make_face(mesh, corners, &face))
            continue;
        for (int i = 0; i < 3; i++) {
            const vec3 *sum = side_of(&self->normals[corners[i]], face.normals[i]);
            if (sum && vec3_length(*sum) > 0)
                face.normals[i] = on_the_side_of(vec3_normalize(*sum), face.normals[i]);
        }
        self->faces[self->face_count++] = face;
    }
}

static vec3 centre_of(const mesh_face *face) {
    return vec3_add(face->corner, vec3_scale(vec3_add(face->edges[0], face->edges[1]), 1.0f / 3));
}

/* Gives a leaf its box, and returns the middle of its faces' centres along their longest axis. */
static float measure_leaf(const mesh_face *faces, mesh_node *leaf) {
    vec3 low = vec3_all(INFINITY), high = vec3_all(-INFINITY);
    leaf->low = low;
    leaf->high = high;
    for (const mesh_face *face = faces; face < faces + leaf->count; face++) {
        vec3 b = vec3_add(face->corner, face->edges[0]), c = vec3_add(face->corner, face->edges[1]);
        leaf->low = vec3_lowest(vec3_lowest(leaf->low, face->corner), vec3_lowest(b, c));
        leaf->high = vec3_highest(vec3_highest(leaf->high, face->corner), vec3_highest(b, c));
        low = vec3_lowest(low, centre_of(face));
        high = vec3_highest(high, centre_of(face));
    }
    vec3 size = vec3_sub(high, low);
    leaf->axis = size.x >= MAX(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return vec3_component(vec3_lerp(low, high, 0.5f), leaf->axis);
}

/* Returns how many faces come first. */
static uint32_t split_faces(mesh_face *faces, const mesh_node *leaf, float middle) {
    uint32_t low = 0;
    for (uint32_t i = 0; i < leaf->count; i++) {
        if (vec3_component(centre_of(&faces[i]), leaf->axis) >= middle)
            continue;
        mesh_face moved = faces[low];
        faces[low++] = faces[i];
        faces[i] = moved;
    }
    /* Halving from some depth on keeps the tree within its limit. */
    bool is_of_use = low > 0 && low < leaf->count && leaf->depth < MESH_TREE_DEPTH / 2;
    return is_of_use ? low : leaf->count / 2;
}

static bool make_nodes(mesh_tree *self) {
    self->nodes[0] = (mesh_node){.count = (uint32_t)self->face_count};
    for (uint32_t next = 0, count = 1; next < count; next++) {
        if (!RESERVE(self->nodes, self->node_capacity, (size_t)count + 2))
            return false;
        mesh_node *node = &self->nodes[next];
        float middle = measure_leaf(self->faces + node->first, node);
        if (node->count <= LEAF_FACES)
            continue;
        uint32_t low = split_faces(self->faces + node->first, node, middle);
        uint8_t depth = (uint8_t)(node->depth + 1);
        self->nodes[count] = (mesh_node){.first = node->first, .count = low, .depth = depth};
        self->nodes[count + 1] =
            (mesh_node){.first = node->first + low, .count = node->count - low, .depth = depth};
        node->first = count;
        node->count = 0;
        count += 2;
    }
    return true;
}

airbend_status mesh_tree_build(mesh_tree *self, const smoke_mesh *mesh, airbend_error *error) {
    if (!mesh->vertices || !mesh->triangles)
        return fail(error, AIRBEND_EINVAL, "a mesh needs its vertices and triangles");
    if (mesh->triangle_count > MESH_MOST_TRIANGLES)
        return fail(error, AIRBEND_ELIMIT, "a mesh can have at most 2^26 triangles");
    const size_t corner_count = 3 * mesh->triangle_count;
    const size_t vertex_bytes = mesh->vertex_count * sizeof *mesh->vertices;
    const size_t corner_bytes = corner_count * sizeof *mesh->triangles;
    if (self->triangle_count == mesh->triangle_count && self->vertex_count == mesh->vertex_count &&
        memcmp(self->vertices, mesh->vertices, vertex_bytes) == 0 &&
        memcmp(self->corners, mesh->triangles, corner_bytes) == 0)
        return AIRBEND_OK;
    for (size_t i = 0; i < corner_count; i++)
        if (mesh->triangles[i] >= mesh->vertex_count)
            return fail(error, AIRBEND_EINVAL, "triangle %zu has a vertex that the mesh lacks",
                        i / 3);

    self->triangle_count = 0;
    if (!RESERVE(self->vertices, self->vertex_capacity, mesh->vertex_count) ||
        !RESERVE(self->normals, self->normal_capacity, mesh->vertex_count) ||
        !RESERVE(self->corners, self->corner_capacity, corner_count) ||
        !RESERVE(self->faces, self->face_capacity, mesh->triangle_count) ||
        !RESERVE(self->nodes, self->node_capacity, 1))
        return fail_memory(error);
    make_faces(self, mesh);
    if (!make_nodes(self))
        return fail_memory(error);
    memcpy(self->vertices, mesh->vertices, vertex_bytes);
    memcpy(self->corners, mesh->triangles, corner_bytes);
    self->vertex_count = mesh->vertex_count;
    self->triangle_count = mesh->triangle_count;
    return AIRBEND_OK;
}

void mesh_tree_release(mesh_tree *self) {
    free(self->faces);
    free(self->nodes);
    free(self->vertices);
    free(self->corners);
    free(self->normals);
}
