#include "libmocap/formats/gltf/bundle.h"

#include "common/gltf/accessors.h"
#include "common/memory.h"
#include "common/strings.h"
#include "common/text/write.h"
#include "libmocap/formats/gltf/write.h"

#include <sys/stat.h>

enum { GLB_TEXT_START = 20 };

void bundle_release(gltf_bundle *self) {
    json_decref(self->data.root);
    free(self->block);
}

static airbend_status set_member(json_t *object, const char *key, json_t *value,
                                 airbend_error *error) {
    return json_object_set_new(object, key, value) == 0 ? AIRBEND_OK : fail_memory(error);
}

airbend_status bundle_add(gltf_bundle *self, const char *list, json_t *item, int *index,
                          airbend_error *error) {
    if (!json_is_array(json_object_get(self->data.root, list)))
        json_object_set_new(self->data.root, list, json_array());
    json_t *items = json_object_get(self->data.root, list);
    *index = (int)json_array_size(items);
    return json_array_append_new(items, item) == 0 ? AIRBEND_OK : fail_memory(error);
}

/* Each piece starts on a multiple of 4, as accessors must. */
static airbend_status add_bytes(gltf_bundle *self, const void *bytes, size_t size, size_t *start,
                                airbend_error *error) {
    *start = self->data.chunk_size;
    if ((uint64_t)*start + size > GLTF_MOST_BYTES)
        return fail(error, AIRBEND_ELIMIT, "a character and its animation cannot exceed 2 GiB");
    size_t end = round_up(*start + size, 4);
    if (!RESERVE(self->block, self->capacity, end + 1))
        return fail_memory(error);
    memset(self->block + *start + size, 0, end - *start - size);
    memcpy(self->block + *start, bytes, size);
    self->data.chunk = self->block;
    self->data.chunk_size = end;
    return AIRBEND_OK;
}

airbend_status bundle_add_view(gltf_bundle *self, const void *bytes, size_t size, int *view,
                               airbend_error *error) {
    size_t start;
    TRY(add_bytes(self, bytes, size, &start, error));
    return bundle_add(self, "bufferViews",
                      json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)start,
                                "byteLength", (json_int_t)size),
                      view, error);
}

typedef struct buffer_place {
    size_t buffer, start;
} buffer_place;

/* A buffer with no bytes, which meshopt compression leaves as a stand-in, stays on its own. */
static airbend_status gather_buffer(gltf_bundle *self, const gltf_data *original, size_t index,
                                    json_t *kept, buffer_place *place, airbend_error *error) {
    json_t *buffer = json_array_get(json_object_get(original->root, "buffers"), index);
    if (!json_is_string(json_object_get(buffer, "uri")) && !(index == 0 && original->chunk)) {
        place->buffer = json_array_size(kept);
        return json_array_append(kept, buffer) == 0 ? AIRBEND_OK : fail_memory(error);
    }
    uint8_t *bytes = NULL;
    size_t size;
    airbend_status status = gltf_read_buffer(original, buffer, &bytes, &size, error);
    if (status == AIRBEND_OK)
        status = add_bytes(self, bytes, size, &place->start, error);
    free(bytes);
    return status;
}

/* `owner` is a buffer view, or an extension of one. */
static airbend_status move_view(const gltf_bundle *self, json_t *owner, const buffer_place *places,
                                airbend_error *error) {
    const json_t *index = json_object_get(owner, "buffer");
    double offset = json_number_value(json_object_get(owner, "byteOffset"));
    if (!gltf_item(&self->data, "buffers", index) || !(offset >= 0 && offset <= GLTF_MOST_BYTES))
        return fail(error, AIRBEND_EPARSE, "a buffer view lies in no buffer");
    buffer_place place = places[(size_t)json_number_value(index)];
    TRY(set_member(owner, "buffer", json_integer((json_int_t)place.buffer), error));
    return set_member(owner, "byteOffset",
                      json_integer((json_int_t)place.start + (json_int_t)offset), error);
}

static airbend_status gather_buffers(gltf_bundle *self, const gltf_data *original, json_t *kept,
                                     buffer_place *places, airbend_error *error) {
    json_t *root = self->data.root, *view, *extension;
    size_t index;
    const char *name;
    for (index = 0; index < json_array_size(json_object_get(root, "buffers")); index++)
        TRY(gather_buffer(self, original, index, kept, &places[index], error));
    json_array_foreach(json_object_get(root, "bufferViews"), index, view) {
        TRY(move_view(self, view, places, error));
        json_object_foreach(json_object_get(view, "extensions"), name, extension) {
            if (json_object_get(extension, "buffer"))
                TRY(move_view(self, extension, places, error));
        }
    }
    return set_member(root, "buffers", json_incref(kept), error);
}

static const char *type_of_picture(const char *bytes, size_t size) {
    static const struct {
        const char *type, *mark;
        size_t at;
    } kinds[] = {{"image/png", "\x89PNG", 0},   {"image/jpeg", "\xFF\xD8\xFF", 0},
                 {"image/webp", "WEBP", 8},     {"image/ktx2", "\xABKTX 20", 0},
                 {"image/avif", "ftypavif", 4}, {"image/vnd-ms.dds", "DDS ", 0}};
    for (size_t i = 0; i < COUNT_OF(kinds) && size >= 12; i++)
        if (memcmp(bytes + kinds[i].at, kinds[i].mark, strlen(kinds[i].mark)) == 0)
            return kinds[i].type;
    return NULL;
}

static airbend_status embed_picture(gltf_bundle *self, json_t *image, const char *path,
                                    warning_sink warnings, airbend_error *error) {
    struct stat facts;
    char *bytes = NULL;
    size_t size = 0;
    if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size < GLTF_MOST_BYTES) {
        input *from;
        TRY(input_open(strcmp(path, "-") == 0 ? "./-" : path, &from, error));
        airbend_status status = input_read_all(from, &bytes, &size, error);
        input_close(from);
        TRY(status);
    }
    const char *type = bytes ? type_of_picture(bytes, size) : NULL;
    int view = 0;
    airbend_status status = type ? bundle_add_view(self, bytes, size, &view, error) : AIRBEND_OK;
    free(bytes);
    TRY(status);
    if (!type) {
        warn_at(warnings, self->data.path, 0,
                "its texture %s is missing or is no picture, so only the name is kept", path);
        return AIRBEND_OK;
    }
    json_object_del(image, "uri");
    TRY(set_member(image, "mimeType", json_string(type), error));
    return set_member(image, "bufferView", json_integer(view), error);
}

static airbend_status gather_pictures(gltf_bundle *self, warning_sink warnings,
                                      airbend_error *error) {
    size_t index;
    json_t *image;
    json_array_foreach(json_object_get(self->data.root, "images"), index, image) {
        const char *uri = json_string_value(json_object_get(image, "uri"));
        if (!uri || text_starts_with(uri, "data:") || strstr(uri, "://"))
            continue;
        char *path = gltf_path_of_uri(&self->data, uri);
        airbend_status status =
            path ? embed_picture(self, image, path, warnings, error) : fail_memory(error);
        free(path);
        TRY(status);
    }
    return AIRBEND_OK;
}

/* Our JSON reader checks the text, but makes every number a real, and an index may not be one. */
static airbend_status parse_file(gltf_data *data, char *file, size_t size, airbend_error *error) {
    bool is_binary = size >= 4 && has_glb_magic(file);
    char *text =
        is_binary ? file + GLB_TEXT_START : file + 3 * text_starts_with(file, "\xEF\xBB\xBF");
    TRY(is_binary
            ? split_glb(file, size, data, error)
            : json_parse_text(text, size - (size_t)(text - file), data->path, &data->root, error));
    TRY(gltf_check_version(data, error));
    json_decref(data->root);
    json_error_t problem;
    data->root = json_loads(text, 0, &problem);
    if (data->root)
        return AIRBEND_OK;
    return !problem.text[0] || json_error_code(&problem) == json_error_out_of_memory
               ? fail_memory(error)
               : fail(error, AIRBEND_EPARSE, "not valid JSON: %s", problem.text);
}

airbend_status bundle_load(gltf_bundle *self, input *from, warning_sink warnings,
                           airbend_error *error) {
    *self = (gltf_bundle){{.path = input_name(from)}};
    char *file;
    size_t size;
    TRY(input_read_all(from, &file, &size, error));
    airbend_status status = parse_file(&self->data, file, size, error);
    gltf_data original = self->data;
    self->data.chunk = NULL;
    self->data.chunk_size = 0;
    json_t *kept = json_pack("[{}]");
    buffer_place *places =
        alloc_array(json_array_size(json_object_get(original.root, "buffers")), sizeof *places);
    if (status == AIRBEND_OK)
        status = kept && places ? gather_buffers(self, &original, kept, places, error)
                                : fail_memory(error);
    json_decref(kept);
    free(places);
    free(file);
    TRY(status);
    return gather_pictures(self, warnings, error);
}

static json_t *data_uri(const uint8_t *bytes, size_t size) {
    static const char START[] = "data:application/octet-stream;base64,";
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = sizeof START - 1;
    char *text = alloc_array(size / 3 + sizeof START, 4);
    if (!text)
        return NULL;
    memcpy(text, START, sizeof START);
    for (size_t at = 0; at < size; at += 3) {
        size_t count = MIN(size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            text[length++] = (char)(i <= count ? DIGITS[group >> (18 - 6 * i) & 63] : '=');
    }
    json_t *uri = json_stringn_nocheck(text, length);
    free(text);
    return uri;
}

airbend_status bundle_write(gltf_bundle *self, bool as_text, output *to, airbend_error *error) {
    json_t *buffer = json_array_get(json_object_get(self->data.root, "buffers"), 0);
    size_t size = self->data.chunk_size;
    TRY(set_member(buffer, "byteLength", json_integer((json_int_t)size), error));
    if (as_text)
        TRY(set_member(buffer, "uri", data_uri(self->block, size), error));
    char *text = json_dumps(self->data.root, as_text ? JSON_INDENT(1) : JSON_COMPACT);
    if (!text)
        return fail_memory(error);
    airbend_status status = AIRBEND_OK;
    if (as_text)
        output_text(to, text);
    else if ((status = glb_write_start(text, size, to, error)) == AIRBEND_OK)
        output_bytes(to, self->block, size);
    free(text);
    return status;
}
