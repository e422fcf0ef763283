/* Triangle meshes from Wavefront OBJ files. */
#ifndef LIBSMOKE_SCENE_MESH_H
#define LIBSMOKE_SCENE_MESH_H

#include "libsmoke/scene/settings.h"

typedef struct triangle_mesh {
    airbend_vec3 *vertices;
    uint32_t *corners; /* three vertex indices per triangle */
    size_t vertex_count;
    size_t corner_count;
    airbend_vec3 low, high; /* of the vertices that faces use */
} triangle_mesh;

/* Reads an object's mesh in metres, with Y up and its pivot at the origin. Release it even on
 * failure. */
airbend_status mesh_parse_obj(const object_settings *of, triangle_mesh *mesh, airbend_error *error);
void mesh_release(triangle_mesh *mesh);
/* The box round it in a pose, which outlasts its release. */
smoke_shape mesh_box(const triangle_mesh *mesh, smoke_shape pose);

#endif
