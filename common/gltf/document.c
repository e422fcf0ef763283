#include "common/gltf/document.h"

#include "common/io/binary.h"

/* A header of 12 bytes, and then chunks, each with a length and a type: the text, and the data. */
airbend_status split_glb(char *file, size_t size, gltf_data *data, airbend_error *error) {
    enum { AT_VERSION = 4, AT_TEXT_SIZE = 12, AT_TEXT = 20, CHUNK_HEADER = 8 };
    const uint8_t *bytes = (const uint8_t *)file;
    if (size < AT_TEXT || !has_glb_magic(file) || bytes_little_endian(bytes + AT_VERSION, 4) != 2)
        return fail(error, AIRBEND_EPARSE, "it is not a GLB of glTF 2.0; export it again as that");
    size_t text_size = (size_t)bytes_little_endian(bytes + AT_TEXT_SIZE, 4);
    if (text_size > size - AT_TEXT)
        return fail(error, AIRBEND_EPARSE, "it is cut short");
    size_t left = size - AT_TEXT - text_size;
    if (left > CHUNK_HEADER) {
        data->chunk = bytes + AT_TEXT + text_size + CHUNK_HEADER;
        data->chunk_size = left - CHUNK_HEADER;
    }
    file[AT_TEXT + text_size] = '\0';
    return json_parse_text(file + AT_TEXT, strlen(file + AT_TEXT), data->path, &data->root, error);
}

airbend_status gltf_check_version(const gltf_data *self, airbend_error *error) {
    const json_t *asset = json_object_get(self->root, "asset");
    const char *version = json_string_value(json_object_get(asset, "version"));
    if (!version || version[0] != '2')
        return fail(error, AIRBEND_EPARSE, "it is not glTF 2.0; export it again as that");
    return AIRBEND_OK;
}

json_t *gltf_item(const gltf_data *self, const char *list, const json_t *index) {
    double place = json_is_number(index) ? json_number_value(index) : -1;
    return place >= 0 && place < UINT32_MAX
               ? json_array_get(json_object_get(self->root, list), (size_t)place)
               : NULL;
}

int32_t gltf_node_number(const gltf_data *self, const json_t *index) {
    return gltf_item(self, "nodes", index) ? (int32_t)json_number_value(index) : -1;
}
