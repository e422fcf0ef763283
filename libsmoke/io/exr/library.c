#include "libsmoke/io/exr/library.h"

#if AIRBEND_WITH_OPENEXR
#include <dlfcn.h>

enum { MOST_SIDE = 32768, QUICK_ZIP_LEVEL = 2 };

airbend_status exr_file_load(exr_file *self, const char *path, airbend_error *error) {
#define EXR_NAME(name) "exr_" #name,
    static const char *const names[] = {EXR_CALLS(EXR_NAME)};
    void *addresses[COUNT_OF(names)];
    _Static_assert(sizeof addresses == sizeof self->call, "a name for each call");
    /* It stays loaded, since a shot comes back for each frame. */
    *self = (exr_file){.library = dlopen(OPENEXR_SONAME, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE),
                       .path = path,
                       .error = error};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!self->library || !(addresses[i] = dlsym(self->library, names[i])))
            return fail(error, AIRBEND_EUNSUPPORTED,
                        "EXR files need OpenEXR's " OPENEXR_SONAME
                        "; on Debian, install libopenexr-dev");
    memcpy(&self->call, addresses, sizeof self->call);
    return AIRBEND_OK;
}

static int64_t write_bytes(exr_const_context_t context, void *user, const void *data, uint64_t size,
                           uint64_t offset, exr_stream_error_func_ptr_t report) {
    byte_buffer *bytes = user;
    (void)context, (void)report;
    if (offset + size > bytes->size) {
        size_t more = (size_t)(offset + size) - bytes->size;
        uint8_t *room = bytes_room(bytes, more);
        if (!room)
            return -1;
        memset(room, 0, more);
        bytes->size += more;
    }
    memcpy(bytes->data + offset, data, (size_t)size);
    return (int64_t)size;
}

static int64_t read_bytes(exr_const_context_t context, void *user, void *data, uint64_t size,
                          uint64_t offset, exr_stream_error_func_ptr_t report) {
    const byte_buffer *bytes = user;
    (void)context, (void)report;
    if (offset >= bytes->size)
        return 0;
    size = MIN(size, bytes->size - offset);
    memcpy(data, bytes->data + offset, (size_t)size);
    return (int64_t)size;
}

static int64_t count_bytes(exr_const_context_t context, void *user) {
    (void)context;
    return (int64_t)((const byte_buffer *)user)->size;
}

/* Without a handler, the library prints. */
static void stay_silent(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context, (void)code, (void)message;
}

airbend_status exr_file_start(exr_file *self, bool writes) {
    exr_context_initializer_t how = EXR_DEFAULT_CONTEXT_INITIALIZER;
    how.error_handler_fn = stay_silent;
    how.user_data = &self->bytes;
    how.read_fn = read_bytes;
    how.size_fn = count_bytes;
    how.write_fn = write_bytes;
    how.max_image_width = how.max_image_height = MOST_SIDE;
    how.max_tile_width = how.max_tile_height = MOST_SIDE;
    how.zip_level = QUICK_ZIP_LEVEL;
    return exr_file_check(
        self, writes ? self->call.start_write(&self->context, "exr", EXR_WRITE_FILE_DIRECTLY, &how)
                     : self->call.start_read(&self->context, "exr", &how));
}

void exr_file_close(exr_file *self) {
    if (self->context)
        self->call.finish(&self->context);
    if (self->library)
        dlclose(self->library);
    free(self->bytes.data);
}

airbend_status exr_file_check(const exr_file *self, exr_result_t result) {
    if (result == EXR_ERR_OUT_OF_MEMORY || self->bytes.failed)
        return fail_memory(self->error);
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
        return fail_at(self->error, AIRBEND_EUNSUPPORTED, self->path, 0,
                       "its compression blurs the depth, or is unknown; save it with ZIP or PIZ, "
                       "or as a channel Z");
    return result == EXR_ERR_SUCCESS
               ? AIRBEND_OK
               : fail_at(self->error, AIRBEND_EPARSE, self->path, 0,
                         "it is not a whole EXR file of at most %d pixels a side (OpenEXR: %s)",
                         MOST_SIDE, self->call.get_default_error_message(result));
}

airbend_status exr_require(airbend_error *error) {
    exr_file file;
    airbend_status status = exr_file_load(&file, NULL, error);
    exr_file_close(&file);
    return status;
}

#else

airbend_status exr_require(airbend_error *error) {
    return fail(error, AIRBEND_EUNSUPPORTED,
                "this build has no EXR files; install libopenexr-dev and build again");
}

airbend_status smoke_passes_write_exr(const smoke_passes *passes, const char *path, double fps,
                                      airbend_error *error) {
    (void)passes, (void)fps, (void)path;
    return exr_require(error);
}

airbend_status smoke_depth_read_exr(const char *path, int32_t width, int32_t height, float *depth,
                                    airbend_error *error) {
    (void)path, (void)width, (void)height, (void)depth;
    return exr_require(error);
}

#endif
