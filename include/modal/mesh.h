/* Triangle meshes, from arrays or from OBJ files. */
#ifndef MODAL_MESH_H
#define MODAL_MESH_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

/** Fill one in with arrays of your own, or get one from modal_mesh_read. */
typedef struct modal_mesh {
    const airbend_vec3 *vertices;
    size_t vertex_count;
    const uint32_t *triangles; /**< Three vertex indices each, from 0. */
    size_t triangle_count;
} modal_mesh;

/** Reads a Wavefront OBJ file in its own units, and keeps the order of its vertices. You own
 *  *out. */
AIRBEND_API airbend_status modal_mesh_read(const char *path, modal_mesh **out,
                                           airbend_error *error);
/** Only for a mesh from modal_mesh_read. */
AIRBEND_API void modal_mesh_free(modal_mesh *mesh);

AIRBEND_END_DECLS
#endif
