/* A glTF 2 file's JSON, as text or in a GLB, and the lists in it. */
#ifndef COMMON_GLTF_DOCUMENT_H
#define COMMON_GLTF_DOCUMENT_H

#include "common/text/json_text.h"

#include <string.h>

typedef struct gltf_data {
    json_t *root;
    const char *path;
    const uint8_t *chunk; /* a GLB's, or NULL */
    size_t chunk_size;
    bool is_alone; /* the path is only a name, with no files beside it */
} gltf_data;

static inline bool has_glb_magic(const char bytes[4]) {
    return memcmp(bytes, "glTF", 4) == 0;
}

/* Sets the root and the chunk, which points into the file. It changes the file, after which there
 * must be room for a zero. */
airbend_status split_glb(char *file, size_t size, gltf_data *data, airbend_error *error);
airbend_status gltf_check_version(const gltf_data *self, airbend_error *error);

/* The item of a top-level list, such as "nodes", that an index refers to, or NULL. */
json_t *gltf_item(const gltf_data *self, const char *list, const json_t *index);
/* The node that an index refers to, or -1. */
int32_t gltf_node_number(const gltf_data *self, const json_t *index);

#endif
