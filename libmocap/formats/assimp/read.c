/* FBX and glTF. assimp is large, so it is loaded only when such a file is read. */
#include "libmocap/formats/formats.h"

#if AIRBEND_WITH_ASSIMP

#include "common/memory.h"
#include "libmocap/formats/assimp/scene.h"

#include <assimp/scene.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* It checks indices and key order, which the conversion then trusts. */
enum { VALIDATE_DATA_STRUCTURE = 0x400 };

typedef struct assimp {
    void *library;
    const struct aiScene *(*import_file)(const char *path, unsigned flags);
    const struct aiScene *(*import_memory)(const char *data, unsigned size, unsigned flags,
                                           const char *extension);
    void (*release)(const struct aiScene *scene);
    const char *(*last_error)(void);
    unsigned (*minor_version)(void);
} assimp;

static bool find_function(void *library, const char *name, void *function_address) {
    void *symbol = dlsym(library, name);
    memcpy(function_address, &symbol, sizeof symbol);
    return symbol != NULL;
}

static airbend_status load(assimp *self, airbend_error *error) {
    char name[32];
    snprintf(name, sizeof name, "libassimp.so.%d", ASSIMP_BUILT_MAJOR);
    self->library = dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    bool bound = self->library &&
                 find_function(self->library, "aiImportFile", &self->import_file) &&
                 find_function(self->library, "aiImportFileFromMemory", &self->import_memory) &&
                 find_function(self->library, "aiReleaseImport", &self->release) &&
                 find_function(self->library, "aiGetErrorString", &self->last_error) &&
                 find_function(self->library, "aiGetVersionMinor", &self->minor_version);
    /* Its structs change between minor versions that share one soname. */
    if (!bound || self->minor_version() != ASSIMP_BUILT_MINOR)
        return fail(error, AIRBEND_EUNSUPPORTED,
                    "reading FBX and glTF needs assimp %d.%d (on Debian, libassimp%d)",
                    ASSIMP_BUILT_MAJOR, ASSIMP_BUILT_MINOR, ASSIMP_BUILT_MAJOR);
    return AIRBEND_OK;
}

static airbend_status import(const assimp *self, input *from, const char *format,
                             const struct aiScene **scene, airbend_error *error) {
    char *bytes;
    size_t size;
    TRY(input_read_all(from, &bytes, &size, error));
    /* A .gltf file may keep its buffers in files beside it. */
    const char *path = input_name(from);
    struct stat entry;
    if (strcmp(format, "gltf") == 0 && stat(path, &entry) == 0 && (size_t)entry.st_size == size)
        *scene = self->import_file(path, VALIDATE_DATA_STRUCTURE);
    else
        *scene = self->import_memory(bytes, (unsigned)MIN(size, UINT_MAX), VALIDATE_DATA_STRUCTURE,
                                     format);
    free(bytes);
    if (*scene)
        return AIRBEND_OK;
    const char *why = self->last_error();
    return fail(error, AIRBEND_EPARSE, "assimp cannot read it: %.*s", (int)strcspn(why, "\r\n"),
                why);
}

static double fbx_metres_per_unit(const struct aiMetadata *settings) {
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, "UnitScaleFactor") != 0)
            continue;
        double centimetres = entry->mType == AI_FLOAT    ? *(const float *)entry->mData
                             : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                                         : 0;
        return isfinite(centimetres) && centimetres > 0 ? centimetres / 100 : 0;
    }
    return 0;
}

static airbend_status read_scene(const assimp *self, input *from, const mocap_read_options *options,
                                 mocap_clip *clip, airbend_error *error) {
    const struct aiScene *scene;
    TRY(import(self, from, clip->format, &scene, error));
    bool is_fbx = strcmp(clip->format, "fbx") == 0;
    clip->metres_per_unit = is_fbx ? fbx_metres_per_unit(scene->mMetaData) : 1;
    clip->up_axis = is_fbx ? MOCAP_AXIS_UNKNOWN : MOCAP_AXIS_Y;
    if (scene->mNumAnimations > 1)
        warn_at(warnings_of(options), input_name(from), 0,
                "it has %u animations; reading only the first", scene->mNumAnimations);
    airbend_status status = assimp_convert(scene, options->fps, clip, error);
    self->release(scene);
    return status;
}

static airbend_status read_format(const char *format, input *from,
                                  const mocap_read_options *options, mocap_clip **out,
                                  airbend_error *error) {
    TRY(clip_new(MOCAP_SKELETON, format, out, error));
    assimp self;
    airbend_status status = load(&self, error);
    if (status == AIRBEND_OK)
        status = read_scene(&self, from, options, *out, error);
    if (self.library)
        dlclose(self.library);
    return status;
}

#else

static airbend_status read_format(const char *format, input *from,
                                  const mocap_read_options *options, mocap_clip **out,
                                  airbend_error *error) {
    (void)from;
    (void)options;
    (void)out;
    return fail(error, AIRBEND_EUNSUPPORTED,
                "reading %s needs assimp: install it (on Debian, libassimp-dev) and rebuild",
                format);
}

#endif

airbend_status fbx_read(input *from, const mocap_read_options *options, mocap_clip **out,
                        airbend_error *error) {
    return read_format("fbx", from, options, out, error);
}

airbend_status glb_read(input *from, const mocap_read_options *options, mocap_clip **out,
                        airbend_error *error) {
    return read_format("glb", from, options, out, error);
}

airbend_status gltf_read(input *from, const mocap_read_options *options, mocap_clip **out,
                         airbend_error *error) {
    return read_format("gltf", from, options, out, error);
}
