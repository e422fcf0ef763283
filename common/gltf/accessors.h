/* The numbers behind a glTF's accessors: in a GLB's own chunk, in data URIs, or in files nearby. */
#ifndef COMMON_GLTF_ACCESSORS_H
#define COMMON_GLTF_ACCESSORS_H

#include "common/gltf/document.h"

/* Tells `opening`, which may be NULL, of each buffer that is a file, whether or not it will be
 * read. */
airbend_status gltf_report_buffers(const gltf_data *self,
                                   void (*opening)(void *user, const char *path), void *user,
                                   airbend_error *error);

/* In new memory, with the URI's %20 and the like undone. */
char *gltf_path_of_uri(const gltf_data *self, const char *uri);

enum { GLTF_MOST_BYTES = INT32_MAX };

/* All of a buffer. Free *bytes after a failure too. */
airbend_status gltf_read_buffer(const gltf_data *self, const json_t *buffer, uint8_t **bytes,
                                size_t *size, airbend_error *error);

/* At least one item of `width` numbers. *room is how many more items the take may have, and goes
 * down. Free *values after a failure too. */
airbend_status gltf_read_accessor(const gltf_data *self, const json_t *index, size_t width,
                                  size_t *room, double **values, size_t *count,
                                  airbend_error *error);

#endif
