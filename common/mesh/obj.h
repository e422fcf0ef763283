/* Triangles from Wavefront OBJ files. */
#ifndef COMMON_MESH_OBJ_H
#define COMMON_MESH_OBJ_H

#include "common/io/input.h"
#include "common/mesh/polygon.h"

typedef struct obj_mesh {
    exact_point *points; /* floats would round a mesh that lies far from its origin */
    uint32_t *corners;   /* three vertex indices per triangle */
    size_t vertex_count, corner_count;
} obj_mesh;

/* Closes the input. A file without faces is refused. On failure the mesh is empty. */
airbend_status obj_read(input *from, obj_mesh *mesh, airbend_error *error);
void obj_release(obj_mesh *mesh);

#endif
