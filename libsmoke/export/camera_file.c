#include "libsmoke/export/camera_file.h"

#include "common/os/floats.h"
#include "common/strings.h"
#include "common/text/write.h"
#include "libsmoke/io/base64.h"
#include "libsmoke/io/bytes.h"
#include "libsmoke/render/camera.h"
#include "libsmoke/scene/camera_gltf.h"
#include "libsmoke/scene/camera_path.h"

static airbend_status sample_path(const camera_path *path, const smoke_scene_info *info,
                                  camera_keys *out, airbend_error *error) {
    int64_t count = path->rows.count > 1 ? info->frames : 1;
    if (count > CAMERA_MAX_ROWS)
        return fail(error, AIRBEND_ELIMIT, "a camera's file may have at most %d keys",
                    CAMERA_MAX_ROWS);
    if (!(out->items = alloc_array((size_t)count, sizeof *out->items)))
        return fail_memory(error);
    domain_box domain = domain_make(info->grid, info->cell_size, info->origin);
    smoke_view unkeyed;
    smoke_scene_get_view(path->scene, &unkeyed, sizeof unkeyed);
    float furthest = 0;
    for (camera_key *key = out->items; key < out->items + count; key++) {
        smoke_view view = unkeyed;
        camera_path_apply(path, frame_time(info, key - out->items), &view);
        view_place(&view, &domain, (float)info->width / (float)info->height);
        *key = (camera_key){view.position, view.rotation,
                            view.orthographic ? view.ortho_height / 2
                                              : view.field_of_view * RADIANS_PER_DEGREE};
        if (key > out->items && quat_dot(key->rotation, key[-1].rotation) < 0)
            key->rotation = quat_add_scaled((quat){0}, key->rotation, -1);
        out->is_orthographic = view.orthographic;
        furthest = fmaxf(furthest, vec3_distance(view.position, domain.origin));
    }
    out->count = (size_t)count;
    out->near_depth = domain.unit / 100;
    out->far_depth = furthest + 100 * vec3_length(domain.size);
    return AIRBEND_OK;
}

airbend_status camera_keys_sample(const smoke_scene *scene, const smoke_scene_info *info,
                                  camera_keys *out, airbend_error *error) {
    camera_path path;
    *out = (camera_keys){0};
    airbend_status status = camera_path_load(scene, (warning_sink){0}, &path, error);
    if (status == AIRBEND_OK)
        status = sample_path(&path, info, out, error);
    camera_path_release(&path);
    return status;
}

/* ---- glTF ---- */

/* Its binary data is an array of each of these in turn. */
enum { KEY_TIMES, KEY_POSITIONS, KEY_ROTATIONS, KEY_LENSES, KEY_ARRAYS };
static const size_t key_floats[KEY_ARRAYS] = {1, 3, 4, 1};

typedef struct camera_document {
    const smoke_scene_info *info;
    camera_keys keys;
    size_t count; /* of the keys in the data; 0 for a still camera */
    float first_time, last_time;
    bool zooms;
    byte_buffer data;
} camera_document;

/* On a late clock, two frames may round to one float, and times must rise. */
static void pack_keys(camera_document *self) {
    for (int array = 0; array < KEY_ARRAYS && self->keys.count > 1; array++) {
        self->count = 0;
        for (size_t i = 0; i < self->keys.count; i++) {
            const camera_key *key = &self->keys.items[i];
            float time = (float)frame_time(self->info, (int64_t)i);
            if (i > 0 && time <= self->last_time)
                continue;
            const void *parts[KEY_ARRAYS] = {&time, &key->position, &key->rotation, &key->lens};
            bytes_put(&self->data, parts[array], key_floats[array] * sizeof(float));
            self->first_time = i ? self->first_time : time;
            self->last_time = time;
            self->zooms |= key->lens != self->keys.items[0].lens;
            self->count++;
        }
    }
}

static void put_animation(output *to, const camera_document *self, bool is_text) {
    static const char *const types[KEY_ARRAYS] = {"SCALAR", "VEC3", "VEC4", "SCALAR"};
    output_text(to,
                ",\n\"animations\":[{\"name\":\"Camera\",\"samplers\":[{\"input\":0,\"output\":1},"
                "{\"input\":0,\"output\":2}");
    output_format(
        to,
        "%s],\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}},"
        "{\"sampler\":1,\"target\":{\"node\":0,\"path\":\"rotation\"}}",
        self->zooms ? ",{\"input\":0,\"output\":3}" : "");
    if (self->zooms)
        output_format(to,
                      ",{\"sampler\":2,\"target\":{\"path\":\"pointer\",\"extensions\":{"
                      "\"KHR_animation_pointer\":{\"pointer\":\"/cameras/0/%s\"}}}}",
                      self->keys.is_orthographic ? "orthographic/ymag" : "perspective/yfov");
    output_format(to, "]}],\n%s\"accessors\":[",
                  self->zooms ? "\"extensionsUsed\":[\"KHR_animation_pointer\"],\n" : "");
    for (size_t array = 0, offset = 0; array < KEY_ARRAYS; array++) {
        output_format(to,
                      "%s{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,"
                      "\"type\":\"%s\"",
                      array ? "," : "", offset, self->count, types[array]);
        if (array == KEY_TIMES)
            output_format(to, ",\"min\":[%.9g],\"max\":[%.9g]", self->first_time, self->last_time);
        output_text(to, "}");
        offset += self->count * key_floats[array] * sizeof(float);
    }
    output_format(to,
                  "],\n\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],\n"
                  "\"buffers\":[{\"byteLength\":%zu",
                  self->data.size, self->data.size);
    if (is_text) {
        output_text(to, ",\"uri\":\"data:application/octet-stream;base64,");
        output_base64(to, self->data.data, self->data.size);
        output_text(to, "\"");
    }
    output_text(to, "}]");
}

static void put_json(output *to, const camera_document *self, bool is_text) {
    const camera_key *first = self->keys.items;
    double aspect = (double)self->info->width / self->info->height;
    output_text(to, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"" SMOKE_EXPORT_MARK "\"},\n"
                    "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\n");
    output_format(to,
                  "\"nodes\":[{\"name\":\"Camera\",\"camera\":0,\"translation\":[%.9g,%.9g,%.9g],"
                  "\"rotation\":[%.9g,%.9g,%.9g,%.9g]}],\n\"cameras\":[{\"name\":\"Camera\",",
                  first->position.x, first->position.y, first->position.z, first->rotation.x,
                  first->rotation.y, first->rotation.z, first->rotation.w);
    if (self->keys.is_orthographic)
        output_format(to, "\"type\":\"orthographic\",\"orthographic\":{\"xmag\":%.9g,\"ymag\":%.9g",
                      first->lens * aspect, first->lens);
    else
        output_format(
            to, "\"type\":\"perspective\",\"perspective\":{\"aspectRatio\":%.9g,\"yfov\":%.9g",
            aspect, first->lens);
    output_format(to, ",\"znear\":%.6g,\"zfar\":%.6g}}]", self->keys.near_depth,
                  self->keys.far_depth);
    if (self->count)
        put_animation(to, self, is_text);
    output_text(to, "}\n");
    while (!is_text && output_position(to) % 4)
        output_text(to, " ");
}

static void put_glb_chunk(output *to, const char *type, const void *data, size_t size) {
    output_bytes(to, &(uint32_t){(uint32_t)size}, 4);
    output_bytes(to, type, 4);
    output_bytes(to, data, size);
}

static airbend_status write_document(camera_document *self, const char *path,
                                     airbend_error *error) {
    bool is_text = text_ends_with(path, ".gltf");
    pack_keys(self);
    if (self->data.failed)
        return fail_memory(error);
    output *to;
    void *json = NULL;
    size_t size = 0;
    TRY(output_open_at(is_text ? TO_PATH(path) : TO_MEMORY(&json, &size), &to, error));
    put_json(to, self, is_text);
    TRY(output_commit(to, error));
    if (is_text)
        return AIRBEND_OK;
    airbend_status status = output_open(path, &to, error);
    if (status == AIRBEND_OK) {
        size_t total = 20 + size + (self->count ? 8 + self->data.size : 0);
        output_text(to, "glTF");
        output_bytes(to, (const uint32_t[]){2, (uint32_t)total}, 8);
        put_glb_chunk(to, "JSON", json, size);
        if (self->count)
            put_glb_chunk(to, "BIN", self->data.data, self->data.size);
        status = output_commit(to, error);
    }
    free(json);
    return status;
}

airbend_status camera_file_write(const smoke_scene *scene, const smoke_scene_info *info,
                                 const char *path, warning_sink warnings, airbend_error *error) {
    const smoke_view *keys = &scene->sections[SECTION_CAMERA].values.view;
    if (keys->shift_x != 0 || keys->shift_y != 0)
        warn_at(warnings, path, 0,
                "glTF has no lens shift, so camera.shift_x and shift_y are left out");
    camera_document document = {info};
    airbend_status status = camera_keys_sample(scene, info, &document.keys, error);
    if (status == AIRBEND_OK)
        status = write_document(&document, path, error);
    free(document.keys.items);
    free(document.data.data);
    return status;
}

airbend_status smoke_scene_write_camera(const smoke_scene *scene, const smoke_timeline *timeline,
                                        const char *path, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_scene_info info;
    smoke_scene_get_info(scene, timeline, &info, sizeof info);
    return camera_file_write(scene, &info, path, (warning_sink){0}, error);
}
