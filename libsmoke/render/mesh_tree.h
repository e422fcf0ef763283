/* A mesh's triangles in a tree of boxes, in the mesh's own frame. */
#ifndef LIBSMOKE_RENDER_MESH_TREE_H
#define LIBSMOKE_RENDER_MESH_TREE_H

#include "common/math/vectors.h"

#include <smoke/render.h>

enum { MESH_MOST_TRIANGLES = 1 << 26, MESH_TREE_DEPTH = 64 };

typedef struct mesh_face {
    vec3 corner, edges[2];
    vec3 normals[3]; /* at the corners, on the side from which they run anticlockwise */
} mesh_face;

typedef struct mesh_node {
    vec3 low, high;
    uint32_t first; /* a leaf's first face, or the first of two children */
    uint32_t count; /* of a leaf's faces, or 0 */
    uint8_t axis;   /* along which the first child is the lower */
    uint8_t depth;
} mesh_node;

typedef struct mesh_tree {
    mesh_face *faces;
    mesh_node *nodes; /* the root is first */
    size_t face_count, face_capacity, node_capacity;

    /* What it was built from. */
    vec3 *vertices;
    uint32_t *corners;
    size_t vertex_count, vertex_capacity, triangle_count, corner_capacity;

    struct vertex_normals *normals;
    size_t normal_capacity;
} mesh_tree;

/* Does nothing if it was last built from the same vertices and triangles. */
airbend_status mesh_tree_build(mesh_tree *self, const smoke_mesh *mesh, airbend_error *error);
void mesh_tree_release(mesh_tree *self);

#endif
