/* A whole glTF in memory, with its buffers and pictures gathered into one block, so that it can be
 * added to and written anywhere. What is not understood in it is kept as it is. */
#ifndef MOCAP_FORMATS_GLTF_BUNDLE_H
#define MOCAP_FORMATS_GLTF_BUNDLE_H

#include "common/gltf/document.h"
#include "common/io/output.h"

typedef struct gltf_bundle {
    gltf_data data; /* its chunk is the block */
    uint8_t *block;
    size_t capacity;
} gltf_bundle;

/* Call bundle_release either way. */
airbend_status bundle_load(gltf_bundle *self, input *from, warning_sink warnings,
                           airbend_error *error);
void bundle_release(gltf_bundle *self);

/* Takes over the item, which is NULL if memory ran out, and gives its place in a top-level list. */
airbend_status bundle_add(gltf_bundle *self, const char *list, json_t *item, int *index,
                          airbend_error *error);
/* Adds bytes to the block, and a buffer view of them. */
airbend_status bundle_add_view(gltf_bundle *self, const void *bytes, size_t size, int *view,
                               airbend_error *error);

/* As one file: a GLB, or text with the block in it. */
airbend_status bundle_write(gltf_bundle *self, bool as_text, output *to, airbend_error *error);

#endif
