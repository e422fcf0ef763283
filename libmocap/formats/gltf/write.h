/* Writes binary glTF. */
#ifndef MOCAP_FORMATS_GLTF_WRITE_H
#define MOCAP_FORMATS_GLTF_WRITE_H

#include "libmocap/formats/base/format.h"

format_writer glb_write;

/* All that comes before the binary chunk's bytes, which are a multiple of 4. */
airbend_status glb_write_start(const char *text, size_t binary_size, output *to,
                               airbend_error *error);

#endif
