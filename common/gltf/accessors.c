#include "common/gltf/accessors.h"

#include "common/io/binary.h"
#include "common/math/key_times.h"
#include "common/memory.h"
#include "common/os/path.h"
#include "common/strings.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

/* An accessor with no buffer is all zeros, and so could be of any length for free. */
enum { MOST_UNSTORED_ITEMS = 1 << 16 };

/* Sizes and offsets are checked to fit in 32 bits, so their sums and products can't overflow. */
#define BAD_SIZE UINT32_MAX

static uint64_t size_in(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    double value = json_number_value(member);
    return value >= 0 && value < BAD_SIZE && (!member || json_is_number(member)) ? (uint64_t)value
                                                                                 : BAD_SIZE;
}

static int place_in(const char *alphabet, char letter) {
    const char *found = letter ? strchr(alphabet, letter) : NULL;
    return found ? (int)(found - alphabet) : -1;
}

char *gltf_path_of_uri(const gltf_data *self, const char *uri) {
    static const char HEX[] = "0123456789abcdef";
    char *name = copy_text(uri), *to = name;
    if (!name)
        return NULL;
    for (; *uri; uri++) {
        int high = *uri == '%' ? place_in(HEX, to_lower(uri[1])) : -1;
        int low = high >= 0 ? place_in(HEX, to_lower(uri[2])) : -1;
        *to++ = (char)(low >= 0 ? high * 16 + low : *uri);
        uri += low >= 0 ? 2 : 0;
    }
    *to = '\0';
    char *path = path_beside(self->path, name);
    free(name);
    return path;
}

airbend_status gltf_report_buffers(const gltf_data *self,
                                   void (*opening)(void *user, const char *path), void *user,
                                   airbend_error *error) {
    size_t index;
    json_t *buffer;
    json_array_foreach(json_object_get(self->root, "buffers"), index, buffer) {
        const char *uri = json_string_value(json_object_get(buffer, "uri"));
        if (!opening || !uri || text_starts_with(uri, "data:"))
            continue;
        char *path = gltf_path_of_uri(self, uri);
        if (!path)
            return fail_memory(error);
        opening(user, path);
        free(path);
    }
    return AIRBEND_OK;
}

static airbend_status fail_short(airbend_error *error) {
    return fail(error, AIRBEND_EPARSE, "its keys or other data lie past the end of their buffer");
}

typedef struct byte_range {
    uint64_t start, size;
} byte_range;

/* Each of these three puts the range in new memory, once it has seen that it is there. */
static airbend_status copy_from_file(const char *path, byte_range range, uint8_t **bytes,
                                     airbend_error *error) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return fail_system(error, path, "open the glTF's buffer", errno);
    if (!S_ISREG(facts.st_mode) || range.start + range.size > (uint64_t)facts.st_size)
        return fail_short(error);
    if (!(*bytes = malloc((size_t)range.size)))
        return fail_memory(error);
    FILE *file = fopen(path, "rbe");
    bool is_read = file && fseeko(file, (off_t)range.start, SEEK_SET) == 0 &&
                   fread(*bytes, (size_t)range.size, 1, file) == 1;
    int code = errno;
    if (file)
        fclose(file);
    return is_read ? AIRBEND_OK : fail_system(error, path, "read the glTF's buffer", code);
}

static airbend_status copy_from_base64(const json_t *uri, byte_range range, uint8_t **bytes,
                                       airbend_error *error) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = json_string_value(uri), *comma = strchr(text, ',');
    uint64_t length = comma ? json_string_length(uri) - (size_t)(comma + 1 - text) : 0;
    if (!comma || range.start + range.size > length * 3 / 4)
        return fail_short(error);
    if (!(*bytes = malloc((size_t)range.size)))
        return fail_memory(error);
    for (uint64_t i = 0; i < range.size; i++) {
        uint64_t bit = 8 * (range.start + i);
        int high = place_in(DIGITS, comma[1 + bit / 6]), low = place_in(DIGITS, comma[2 + bit / 6]);
        if (high < 0 || low < 0)
            return fail(error, AIRBEND_EPARSE, "a buffer's data is not base64, or is cut short");
        (*bytes)[i] = (uint8_t)((high << 6 | low) >> (4 - bit % 6));
    }
    return AIRBEND_OK;
}

static airbend_status copy_from_buffer(const gltf_data *self, const json_t *buffer,
                                       byte_range range, uint8_t **bytes, airbend_error *error) {
    const json_t *uri = json_object_get(buffer, "uri");
    if (!json_is_string(uri)) {
        if (!buffer || range.start + range.size > self->chunk_size)
            return fail_short(error);
        *bytes = copy_array(self->chunk + range.start, (size_t)range.size, 1);
        return *bytes ? AIRBEND_OK : fail_memory(error);
    }
    if (text_starts_with(json_string_value(uri), "data:"))
        return copy_from_base64(uri, range, bytes, error);
    if (self->is_alone)
        return fail(error, AIRBEND_EPARSE, "its keys are in another file; export it as one GLB");
    char *path = gltf_path_of_uri(self, json_string_value(uri));
    airbend_status status = path ? copy_from_file(path, range, bytes, error) : fail_memory(error);
    free(path);
    return status;
}

airbend_status gltf_read_buffer(const gltf_data *self, const json_t *buffer, uint8_t **bytes,
                                size_t *size, airbend_error *error) {
    byte_range range = {0, size_in(buffer, "byteLength")};
    if (range.size == 0 || range.size > GLTF_MOST_BYTES)
        return fail(error, range.size ? AIRBEND_ELIMIT : AIRBEND_EPARSE,
                    "a buffer's byteLength must be from 1 byte to 2 GiB");
    *size = (size_t)range.size;
    return copy_from_buffer(self, buffer, range, bytes, error);
}

typedef struct item_form {
    number_type type;
    size_t width;
    double divisor; /* for normalised integers, and otherwise 0 */
} item_form;

static airbend_status find_form(const json_t *owner, size_t width, item_form *form,
                                airbend_error *error) {
    enum { FIRST_TYPE = 5120 };
    static const item_form forms[] = {{{NUMBER_SIGNED, 1}, 0, 127},
                                      {{NUMBER_UNSIGNED, 1}, 0, 255},
                                      {{NUMBER_SIGNED, 2}, 0, 32767},
                                      {{NUMBER_UNSIGNED, 2}, 0, 65535},
                                      {{NUMBER_SIGNED, 4}},
                                      {{NUMBER_UNSIGNED, 4}},
                                      {{NUMBER_FLOAT, 4}}};
    uint64_t type = size_in(owner, "componentType") - FIRST_TYPE;
    if (type >= COUNT_OF(forms))
        return fail(error, AIRBEND_EPARSE, "an animation's accessor has an unknown componentType");
    *form = forms[type];
    form->width = width;
    form->divisor = json_is_true(json_object_get(owner, "normalized")) ? form->divisor : 0;
    return AIRBEND_OK;
}

/* `owner` names a bufferView and a byteOffset. Free *values after a failure too. */
static airbend_status read_view(const gltf_data *self, const json_t *owner, item_form form,
                                size_t count, double **values, airbend_error *error) {
    const json_t *view = gltf_item(self, "bufferViews", json_object_get(owner, "bufferView"));
    const json_t *extensions = json_object_get(view, "extensions");
    if (json_object_get(extensions, "EXT_meshopt_compression") ||
        json_object_get(extensions, "KHR_meshopt_compression"))
        return fail(error, AIRBEND_EUNSUPPORTED,
                    "its keys have meshopt compression; export it again without that");
    uint64_t item_size = form.width * form.type.size, offset = size_in(owner, "byteOffset");
    uint64_t stride = MAX(size_in(view, "byteStride"), item_size);
    byte_range range = {size_in(view, "byteOffset") + offset, (count - 1) * stride + item_size};
    if (offset + range.size > size_in(view, "byteLength"))
        return fail_short(error);
    uint8_t *bytes = NULL;
    airbend_status status = copy_from_buffer(
        self, gltf_item(self, "buffers", json_object_get(view, "buffer")), range, &bytes, error);
    if (status == AIRBEND_OK && !(*values = alloc_array(count, form.width * sizeof **values)))
        status = fail_memory(error);
    for (size_t i = 0; status == AIRBEND_OK && i < count * form.width; i++) {
        double value = bytes_number(
            bytes + i / form.width * stride + i % form.width * form.type.size, form.type);
        (*values)[i] = form.divisor > 0 ? fmax(value / form.divisor, -1) : value;
    }
    free(bytes);
    return status;
}

static airbend_status apply_sparse(const gltf_data *self, const json_t *sparse, item_form form,
                                   size_t count, double *values, airbend_error *error) {
    const json_t *indices = json_object_get(sparse, "indices");
    size_t changed = (size_t)size_in(sparse, "count");
    if (changed == 0 || changed > count)
        return fail(error, AIRBEND_EPARSE, "a sparse accessor's count is damaged");
    item_form index_form;
    TRY(find_form(indices, 1, &index_form, error));
    double *places = NULL, *items = NULL;
    airbend_status status = read_view(self, indices, index_form, changed, &places, error);
    if (status == AIRBEND_OK)
        status = read_view(self, json_object_get(sparse, "values"), form, changed, &items, error);
    for (size_t i = 0; status == AIRBEND_OK && i < changed; i++)
        if (places[i] >= 0 && places[i] < (double)count)
            memcpy(values + (size_t)places[i] * form.width, items + i * form.width,
                   form.width * sizeof *values);
    free(places);
    free(items);
    return status;
}

airbend_status gltf_read_accessor(const gltf_data *self, const json_t *index, size_t width,
                                  size_t *room, double **values, size_t *count,
                                  airbend_error *error) {
    const json_t *accessor = gltf_item(self, "accessors", index);
    const char *type = json_string_value(json_object_get(accessor, "type"));
    const char *wanted = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : "VEC4";
    bool is_stored = json_object_get(accessor, "bufferView") != NULL;
    *count = (size_t)size_in(accessor, "count");
    if (!type || strcmp(type, wanted) != 0 || *count == 0 ||
        (!is_stored && *count > MOST_UNSTORED_ITEMS))
        return fail(error, AIRBEND_EPARSE, "an animation lacks an accessor of type %s", wanted);
    if (*count > *room)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d keys", MAX_KEYS);
    *room -= *count;
    item_form form;
    TRY(find_form(accessor, width, &form, error));
    if (is_stored)
        TRY(read_view(self, accessor, form, *count, values, error));
    else if (!(*values = alloc_array(*count, width * sizeof **values)))
        return fail_memory(error);
    const json_t *sparse = json_object_get(accessor, "sparse");
    return sparse ? apply_sparse(self, sparse, form, *count, *values, error) : AIRBEND_OK;
}
