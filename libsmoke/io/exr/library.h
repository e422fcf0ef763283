/* OpenEXR's C library, loaded for one file, whose bytes are in memory. */
#ifndef LIBSMOKE_IO_EXR_LIBRARY_H
#define LIBSMOKE_IO_EXR_LIBRARY_H

#include "common/error.h"
#include "libsmoke/io/bytes.h"
#include "libsmoke/io/exr/exr.h"

#include "optional/OpenEXR.h"

#if AIRBEND_WITH_OPENEXR
#include <openexr.h>

// clang-format off
#define EXR_CALLS(X) \
    X(finish) X(get_default_error_message) \
    X(start_write) X(add_part) X(initialize_required_attr_simple) X(add_channel) X(attr_set_string) \
    X(write_header) X(write_scanline_chunk_info) X(encoding_initialize) \
    X(encoding_choose_default_routines) X(encoding_run) X(encoding_destroy) \
    X(start_read) X(get_count) X(get_name) X(get_storage) X(get_channels) X(get_data_window) \
    X(get_display_window) X(get_scanlines_per_chunk) X(get_tile_sizes) X(read_scanline_chunk_info) \
    X(read_tile_chunk_info) X(decoding_initialize) X(decoding_choose_default_routines) \
    X(decoding_run) X(decoding_destroy)
#define EXR_MEMBER(name) __typeof__(exr_##name) *(name);
// clang-format on

typedef struct exr_calls {
    EXR_CALLS(EXR_MEMBER)
} exr_calls;

typedef struct exr_file {
    exr_calls call;
    void *library;
    exr_context_t context;
    byte_buffer bytes;
    const char *path;
    airbend_error *error;
} exr_file;

/* Close it even on failure. It must not move. */
airbend_status exr_file_load(exr_file *self, const char *path, airbend_error *error);
/* Has the library read or write the file's `bytes`. */
airbend_status exr_file_start(exr_file *self, bool writes);
void exr_file_close(exr_file *self);

airbend_status exr_file_check(const exr_file *self, exr_result_t result);
/* Calls exr_NAME, and returns from the caller unless that succeeds. */
#define EXR_TRY(file, name, ...) TRY(exr_file_check(file, (file)->call.name(__VA_ARGS__)))

#endif
#endif
