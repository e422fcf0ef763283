/* Triangle meshes from Wavefront OBJ files. */
#ifndef LIBSMOKE_SCENE_MESH_H
#define LIBSMOKE_SCENE_MESH_H

#include "libsmoke/scene/settings.h"

typedef struct triangle_mesh {
    airbend_vec3 *vertices;
    uint32_t *corners; /* three vertex indices per triangle */
    size_t vertex_count, vertex_capacity;
    size_t corner_count, corner_capacity;
} triangle_mesh;

/* Reads vertices, times `scale`, and faces, which are cut into fans. Release it even on failure. */
airbend_status mesh_parse_obj(const scene_file *file, float scale, triangle_mesh *mesh,
                              airbend_error *error);
void mesh_release(triangle_mesh *mesh);

#endif
