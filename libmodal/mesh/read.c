#include "common/error.h"
#include "common/memory.h"
#include "common/mesh/obj.h"
#include "common/os/floats.h"

#include <modal/mesh.h>

#include <string.h>

/* The arrays follow the struct in one block. */
static modal_mesh *pack(const obj_mesh *read) {
    size_t vertex_bytes = read->vertex_count * sizeof(airbend_vec3);
    size_t corner_bytes = read->corner_count * sizeof(uint32_t);
    modal_mesh *mesh = alloc_array(1, sizeof *mesh + vertex_bytes + corner_bytes);
    if (!mesh)
        return NULL;
    airbend_vec3 *vertices = (airbend_vec3 *)(mesh + 1);
    for (size_t i = 0; i < read->vertex_count; i++) {
        const double *at = read->points[i].at;
        vertices[i] = (airbend_vec3){(float)at[0], (float)at[1], (float)at[2]};
    }
    const uint32_t *triangles = memcpy(vertices + read->vertex_count, read->corners, corner_bytes);
    *mesh = (modal_mesh){vertices, read->vertex_count, triangles, read->corner_count / 3};
    return mesh;
}

airbend_status modal_mesh_read(const char *path, modal_mesh **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    obj_mesh read;
    input *from;
    TRY(input_open(path, &from, error));
    TRY(obj_read(from, &read, error));
    *out = pack(&read);
    obj_release(&read);
    return *out ? AIRBEND_OK : fail_memory(error);
}

void modal_mesh_free(modal_mesh *mesh) {
    free(mesh);
}
