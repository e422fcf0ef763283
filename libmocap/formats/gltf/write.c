/* Binary glTF 2.0: a node per joint, one animation, and a skinned mesh so that there is something
 * to see. The binary chunk holds, in order: vertices, inverse bind matrices, times, and then each
 * joint's rotations and any translations. */
#include "libmocap/formats/gltf/write.h"

#include "common/memory.h"
#include "common/text/write.h"
#include "libmocap/clip/axes.h"
#include "libmocap/formats/gltf/mesh.h"

#include <jansson.h>
#include <string.h>

enum { GLTF_UNSIGNED_SHORT = 5123, GLTF_FLOAT = 5126, GLTF_VERTEX_BUFFER = 34962 };
enum { FILE_HEADER = 12, CHUNK_HEADER = 8, MATRIX_FLOATS = 16, FLOAT_DIGITS = 9 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "GLB is written straight from memory");

typedef struct document {
    const mocap_clip *clip;
    const mesh *body;
    json_t *nodes, *roots, *joints, *views, *accessors, *samplers, *channels;
    size_t binary_size;
    bool failed;
} document;

/* Takes over the item, which is NULL if memory ran out, and returns its index. */
static int append(document *self, json_t *list, json_t *item) {
    self->failed |= json_array_append_new(list, item) != 0;
    return (int)json_array_size(list) - 1;
}

static void set(document *self, json_t *list, int index, const char *key, json_t *value) {
    self->failed |= json_object_set_new(json_array_get(list, (size_t)index), key, value) != 0;
}

static json_t *pack_vec3(vec3 v) {
    return json_pack("[fff]", (double)v.x, (double)v.y, (double)v.z);
}

static int add_view(document *self, size_t size) {
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)self->binary_size,
                             "byteLength", (json_int_t)size);
    self->binary_size += size;
    return append(self, self->views, view);
}

static int add_accessor(document *self, int view, size_t offset, int component, const char *type,
                        size_t count) {
    return append(self, self->accessors,
                  json_pack("{si sI si ss sI}", "bufferView", view, "byteOffset",
                            (json_int_t)offset, "componentType", component, "type", type, "count",
                            (json_int_t)count));
}

static int add_floats(document *self, const char *type, size_t floats, size_t count) {
    int view = add_view(self, count * floats * sizeof(float));
    return add_accessor(self, view, 0, GLTF_FLOAT, type, count);
}

static json_t *describe_mesh(document *self) {
    size_t count = self->body->vertex_count;
    int view = add_view(self, count * sizeof(mesh_vertex));
    set(self, self->views, view, "byteStride", json_integer(sizeof(mesh_vertex)));
    set(self, self->views, view, "target", json_integer(GLTF_VERTEX_BUFFER));
    int position = add_accessor(self, view, 0, GLTF_FLOAT, "VEC3", count);
    set(self, self->accessors, position, "min", pack_vec3(self->body->box.low));
    set(self, self->accessors, position, "max", pack_vec3(self->body->box.high));
    int joints =
        add_accessor(self, view, offsetof(mesh_vertex, joints), GLTF_UNSIGNED_SHORT, "VEC4", count);
    int weights =
        add_accessor(self, view, offsetof(mesh_vertex, weights), GLTF_FLOAT, "VEC4", count);
    return json_pack("{s[{s{sisisi} si}]}", "primitives", "attributes", "POSITION", position,
                     "JOINTS_0", joints, "WEIGHTS_0", weights, "material", 0);
}

static int add_node(document *self, json_t *name, vec3 offset, int parent) {
    int node = append(self, self->nodes,
                      json_pack("{so so}", "name", name, "translation", pack_vec3(offset)));
    if (parent == NO_JOINT) {
        append(self, self->roots, json_integer(node));
        return node;
    }
    json_t *above = json_array_get(self->nodes, (size_t)parent);
    if (!json_object_get(above, "children"))
        set(self, self->nodes, parent, "children", json_array());
    append(self, json_object_get(above, "children"), json_integer(node));
    return node;
}

/* Joints come first, so that a joint's index is its node's. */
static void describe_nodes(document *self) {
    const mocap_clip *clip = self->clip;
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        int node = add_node(self, json_string(clip->joint_names[joint]), clip->offsets[joint],
                            clip->parents[joint]);
        append(self, self->joints, json_integer(node));
    }
    for (size_t joint = 0; joint < clip->joint_count; joint++)
        if (vec3_is_finite(clip->end_sites[joint]))
            add_node(self, json_sprintf("%s_end", clip->joint_names[joint]), clip->end_sites[joint],
                     (int)joint);
    /* A skin's joints need a root in common. */
    append(self, self->nodes, json_pack("{ss sO}", "name", "Armature", "children", self->roots));
    append(self, self->nodes, json_pack("{ss si si}", "name", "Body", "mesh", 0, "skin", 0));
}

static float time_of(const mocap_clip *clip, size_t frame) {
    return (float)((double)frame / clip->fps);
}

static void add_channel(document *self, size_t joint, const char *path, int times, int values) {
    int sampler =
        append(self, self->samplers, json_pack("{si si}", "input", times, "output", values));
    append(
        self, self->channels,
        json_pack("{si s{si ss}}", "sampler", sampler, "target", "node", (int)joint, "path", path));
}

static void describe_animation(document *self) {
    const mocap_clip *clip = self->clip;
    size_t count = clip->frame_count;
    int times = add_floats(self, "SCALAR", 1, count);
    set(self, self->accessors, times, "min", json_pack("[f]", 0.0));
    set(self, self->accessors, times, "max", json_pack("[f]", (double)time_of(clip, count - 1)));
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        add_channel(self, joint, "rotation", times, add_floats(self, "VEC4", 4, count));
        if (clip->slots[joint] != NO_SLOT)
            add_channel(self, joint, "translation", times, add_floats(self, "VEC3", 3, count));
    }
}

/* The JSON chunk's text, for the caller to free, or NULL. */
static char *describe(document *self) {
    json_t **lists[] = {&self->nodes,     &self->roots,    &self->joints,  &self->views,
                        &self->accessors, &self->samplers, &self->channels};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        *lists[i] = json_array();
    describe_nodes(self);
    json_t *body = describe_mesh(self);
    int matrices = add_floats(self, "MAT4", MATRIX_FLOATS, self->clip->joint_count);
    describe_animation(self);

    int body_node = (int)json_array_size(self->nodes) - 1;
    // clang-format off
    json_t *root = json_pack(
        "{s{ssss} si s[{s[ii]}] sO s[o] s[{s{s[ffff]sf}}] s[{sOsi}] s[{sssOsO}] sO sO s[{sI}]}",
        "asset", "version", "2.0", "generator", "Airbend",
        "scene", 0,
        "scenes", "nodes", body_node - 1, body_node,
        "nodes", self->nodes,
        "meshes", body,
        "materials", "pbrMetallicRoughness",
            "baseColorFactor", 0.25, 0.5, 0.875, 1.0, "metallicFactor", 0.0,
        "skins", "joints", self->joints, "inverseBindMatrices", matrices,
        "animations", "name", "Motion", "samplers", self->samplers, "channels", self->channels,
        "accessors", self->accessors,
        "bufferViews", self->views,
        "buffers", "byteLength", (json_int_t)self->binary_size);
    // clang-format on
    char *text =
        self->failed ? NULL : json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS));
    json_decref(root);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        json_decref(*lists[i]);
    return text;
}

static void put_joint_keys(const mocap_clip *clip, size_t joint, output *to) {
    quat rotation = QUAT_IDENTITY;
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        /* Not every viewer takes the short way between keys. */
        rotation = quat_nearest_sign(clip_frame_rotations(clip, frame)[joint], rotation);
        output_bytes(to, &rotation, sizeof rotation);
    }
    for (size_t frame = 0; clip->slots[joint] != NO_SLOT && frame < clip->frame_count; frame++)
        output_bytes(to, &clip_frame_positions(clip, frame)[clip->slots[joint]], sizeof(vec3));
}

static void put_binary(const mocap_clip *clip, const mesh *body, output *to) {
    output_bytes(to, body->vertices, body->vertex_count * sizeof(mesh_vertex));
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        vec3 at = body->rest_positions[joint];
        float inverse[MATRIX_FLOATS] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1};
        output_bytes(to, inverse, sizeof inverse);
    }
    for (size_t frame = 0; frame < clip->frame_count; frame++)
        output_bytes(to, &(float){time_of(clip, frame)}, sizeof(float));
    for (size_t joint = 0; joint < clip->joint_count; joint++)
        put_joint_keys(clip, joint, to);
}

static void put_word(output *to, size_t value) {
    output_bytes(to, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

airbend_status glb_write_start(const char *text, size_t binary_size, output *to,
                               airbend_error *error) {
    size_t text_size = round_up(strlen(text), 4);
    uint64_t size = (uint64_t)binary_size + text_size + FILE_HEADER + CHUNK_HEADER + CHUNK_HEADER;
    if (size > UINT32_MAX)
        return fail(error, AIRBEND_ELIMIT, "a GLB file cannot exceed 4 GiB");
    output_text(to, "glTF");
    put_word(to, 2);
    put_word(to, (size_t)size);
    put_word(to, text_size);
    output_text(to, "JSON");
    output_text(to, text);
    output_bytes(to, "   ", text_size - strlen(text));
    put_word(to, binary_size);
    output_bytes(to, "BIN", sizeof "BIN");
    return AIRBEND_OK;
}

airbend_status glb_write(const mocap_clip *clip, output *to, airbend_error *error) {
    mesh body;
    document self = {.clip = clip, .body = &body};
    char *text = mesh_build(&body, clip) ? describe(&self) : NULL;
    airbend_status status =
        text ? glb_write_start(text, self.binary_size, to, error) : fail_memory(error);
    if (status == AIRBEND_OK)
        put_binary(clip, &body, to);
    free(text);
    mesh_release(&body);
    return status;
}
