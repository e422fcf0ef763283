/* A clip's joints have the world's axes at rest (see nodes/tree.c), so each key is taken back into
 * its node's parent's axes, with whatever scales and turns lie above it. */
#include "libmocap/formats/gltf/character.h"

#include "common/gltf/curves.h"
#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/clip/axes.h"
#include "libmocap/formats/gltf/read.h"

enum { GLTF_FLOAT = 5126 };
#define SAME_KEY 1e-6f

typedef struct animator {
    gltf_bundle *character;
    const mocap_clip *clip;
    joint_origin *origins;
    uint8_t *keyed; /* per node: a bit for each of its paths that another animation drives */
    float *keys;    /* room for four per frame */
    json_t *animation;
    int times[2]; /* accessors: of every frame, and of the first alone; -1 until they are needed */
    const char *sheared; /* a joint that turns under an uneven scale */
    airbend_error *error;
} animator;

static airbend_status add_accessor(animator *self, const float *values, size_t count, size_t width,
                                   int *accessor) {
    int view;
    TRY(bundle_add_view(self->character, values, count * width * sizeof *values, &view,
                        self->error));
    json_t *item =
        json_pack("{si si ss sI}", "bufferView", view, "componentType", GLTF_FLOAT, "type",
                  width == 1   ? "SCALAR"
                  : width == 3 ? "VEC3"
                               : "VEC4",
                  "count", (json_int_t)count);
    TRY(bundle_add(self->character, "accessors", item, accessor, self->error));
    if (width == 1 &&
        (json_object_set_new(item, "min", json_pack("[f]", (double)values[0])) != 0 ||
         json_object_set_new(item, "max", json_pack("[f]", (double)values[count - 1])) != 0))
        return fail_memory(self->error);
    return AIRBEND_OK;
}

static bool keys_are_same(const float *first, const float *second, size_t width) {
    for (size_t i = 0; i < width; i++)
        if (!(fabsf(first[i] - second[i]) <= SAME_KEY * fmaxf(1, fabsf(first[i]))))
            return false;
    return true;
}

static airbend_status add_channel(animator *self, size_t node, int path, size_t count) {
    static const char *const PATHS[GLTF_PATH_COUNT] = {"translation", "rotation", "scale"};
    int values, *times = &self->times[count < self->clip->frame_count];
    TRY(add_accessor(self, self->keys, count, gltf_path_width(path), &values));
    for (size_t frame = 0; *times < 0 && frame < count; frame++)
        self->keys[frame] = (float)((double)frame / self->clip->fps);
    if (*times < 0)
        TRY(add_accessor(self, self->keys, count, 1, times));
    json_t *samplers = json_object_get(self->animation, "samplers");
    int sampler = (int)json_array_size(samplers);
    bool added = json_array_append_new(
                     samplers, json_pack("{si si}", "input", *times, "output", values)) == 0 &&
                 json_array_append_new(json_object_get(self->animation, "channels"),
                                       json_pack("{si s{si ss}}", "sampler", sampler, "target",
                                                 "node", (int)node, "path", PATHS[path])) == 0;
    return added ? AIRBEND_OK : fail_memory(self->error);
}

/* A node with a matrix may not be animated. */
static airbend_status split_matrix(json_t *node, node_pose rest, airbend_error *error) {
    if (!json_object_get(node, "matrix"))
        return AIRBEND_OK;
    json_object_del(node, "matrix");
    vec3 at = rest.position, size = rest.scale;
    quat q = rest.rotation;
    json_t *parts = json_pack("{s[fff] s[ffff] s[fff]}", "translation", (double)at.x, (double)at.y,
                              (double)at.z, "rotation", (double)q.x, (double)q.y, (double)q.z,
                              (double)q.w, "scale", (double)size.x, (double)size.y, (double)size.z);
    return json_object_update_new(node, parts) == 0 ? AIRBEND_OK : fail_memory(error);
}

/* The vector that the axes take to `v`. */
static vec3 in_axes(const vec3 axes[3], vec3 v) {
    vec3 rows[3] = {vec3_cross(axes[1], axes[2]), vec3_cross(axes[2], axes[0]),
                    vec3_cross(axes[0], axes[1])};
    return vec3_scale((vec3){vec3_dot(rows[0], v), vec3_dot(rows[1], v), vec3_dot(rows[2], v)},
                      1 / vec3_dot(rows[0], axes[0]));
}

static void find_keys(animator *self, size_t joint, int path, node_pose rest) {
    const joint_origin *origin = &self->origins[joint];
    /* A mirror in the axes changes nothing here: it turns both the axis and the sense around. */
    quat axes = rotation_of_columns(origin->parent_axes), last = rest.rotation;
    for (size_t frame = 0; frame < self->clip->frame_count; frame++) {
        vec3 vector = rest.scale;
        if (path == GLTF_ROTATION) {
            quat turn = clip_frame_rotations(self->clip, frame)[joint];
            turn = quat_mul(quat_conjugate(axes), quat_mul(turn, axes));
            /* Not every viewer takes the short way between keys. */
            last = quat_nearest_sign(quat_normalize(quat_mul(turn, rest.rotation)), last);
            memcpy(self->keys + 4 * frame, &last, sizeof last);
            continue;
        }
        if (path == GLTF_TRANSLATION) {
            vec3 moved = vec3_sub(clip_translation(self->clip, frame, joint), origin->offset);
            vector = vec3_add(rest.position, in_axes(origin->parent_axes, moved));
        }
        memcpy(self->keys + 3 * frame, &vector, sizeof vector);
    }
}

static bool is_even(const vec3 axes[3]) {
    float size = vec3_dot(axes[0], axes[0]);
    for (int i = 0; i < 3; i++)
        if (fabsf(vec3_dot(axes[i], axes[i]) - size) > 2e-3f * size ||
            fabsf(vec3_dot(axes[i], axes[(i + 1) % 3])) > 2e-3f * size)
            return false;
    return true;
}

/* What stays at rest needs no keys, unless another animation may have left it elsewhere. */
static airbend_status animate_joint(animator *self, size_t joint) {
    const mocap_clip *clip = self->clip;
    size_t index = self->origins[joint].node;
    json_t *node = json_array_get(json_object_get(self->character->data.root, "nodes"), index);
    node_pose rest = gltf_rest_pose(node);
    float at_rest[GLTF_PATH_COUNT][4];
    memcpy(at_rest[GLTF_TRANSLATION], &rest.position, sizeof rest.position);
    memcpy(at_rest[GLTF_ROTATION], &rest.rotation, sizeof rest.rotation);
    memcpy(at_rest[GLTF_SCALE], &rest.scale, sizeof rest.scale);
    for (int path = 0; path < GLTF_PATH_COUNT; path++) {
        size_t width = gltf_path_width(path), count = 1;
        find_keys(self, joint, path, rest);
        for (size_t i = 0; i < width * clip->frame_count; i++)
            if (!isfinite(self->keys[i]))
                return fail(self->error, AIRBEND_EINVAL,
                            "the bone '%s' has no size, or is too far off",
                            clip->joint_names[joint]);
        for (size_t frame = 1; frame < clip->frame_count; frame++)
            if (!keys_are_same(self->keys, self->keys + frame * width, width))
                count = clip->frame_count;
        /* One joint sets the animation's length, even if nothing moves. */
        if (joint == 0 && path == GLTF_ROTATION)
            count = clip->frame_count;
        else if (count == 1 && keys_are_same(at_rest[path], self->keys, width) &&
                 !(self->keyed[index] >> path & 1))
            continue;
        if (path == GLTF_ROTATION && count > 1 && !is_even(self->origins[joint].parent_axes))
            self->sheared = clip->joint_names[joint];
        TRY(split_matrix(node, rest, self->error));
        TRY(add_channel(self, index, path, count));
    }
    return AIRBEND_OK;
}

static void note_keyed(animator *self, const json_t *animations) {
    size_t index, place;
    const json_t *animation, *channel;
    json_array_foreach(animations, index, animation) {
        json_array_foreach(json_object_get(animation, "channels"), place, channel) {
            int32_t node;
            int path = gltf_channel_target(&self->character->data, channel, &node);
            if (path != GLTF_PATH_COUNT)
                self->keyed[node] |= (uint8_t)(1 << path);
        }
    }
}

/* The name, with a number after it that is past any that it has among the animations. */
static json_t *unused_name(const json_t *animations, const char *name) {
    size_t index, length = strlen(name);
    unsigned long last = 0;
    const json_t *animation;
    json_array_foreach(animations, index, animation) {
        const char *other = json_string_value(json_object_get(animation, "name"));
        if (!other || strncmp(other, name, length) != 0)
            continue;
        unsigned long number =
            other[length] == '_' ? strtoul(other + length + 1, NULL, 10) : other[length] == '\0';
        last = MAX(last, number);
    }
    return last == 0 ? json_string(name) : json_sprintf("%s_%lu", name, last + 1);
}

static airbend_status animate(animator *self, mocap_clip *own, const char *name) {
    json_t *root = self->character->data.root;
    TRY(gltf_read_joints(&self->character->data, own, self->origins, self->error));
    if (!clip_same_joints(self->clip, own))
        return fail(self->error, AIRBEND_EINVAL,
                    "the motion has other joints than this character; retarget it first");
    note_keyed(self, json_object_get(root, "animations"));
    self->animation =
        json_pack("{so s[] s[]}", "name", unused_name(json_object_get(root, "animations"), name),
                  "samplers", "channels");
    if (!self->animation)
        return fail_memory(self->error);
    for (size_t joint = 0; joint < own->joint_count; joint++)
        TRY(animate_joint(self, joint));
    /* Viewers play the first. */
    if (!json_is_array(json_object_get(root, "animations")))
        json_object_set_new(root, "animations", json_array());
    return json_array_insert(json_object_get(root, "animations"), 0, self->animation) == 0
               ? AIRBEND_OK
               : fail_memory(self->error);
}

airbend_status character_animate(gltf_bundle *character, const mocap_clip *clip, const char *name,
                                 warning_sink warnings, airbend_error *error) {
    size_t nodes = json_array_size(json_object_get(character->data.root, "nodes"));
    animator self = {character,
                     clip,
                     alloc_array(nodes, sizeof *self.origins),
                     alloc_array(nodes, sizeof *self.keyed),
                     alloc_array(clip->frame_count, 4 * sizeof *self.keys),
                     .times = {-1, -1},
                     .error = error};
    mocap_clip *own;
    airbend_status status = clip_new(MOCAP_SKELETON, "gltf", &own, error);
    if (status == AIRBEND_OK)
        status = self.origins && self.keyed && self.keys ? animate(&self, own, name)
                                                         : fail_memory(error);
    if (status == AIRBEND_OK && self.sheared)
        warn_at(warnings, character->data.path, 0,
                "bones such as '%s' are scaled unevenly from above, and will stretch as they turn; "
                "apply the armature's scale and export it again",
                self.sheared);
    mocap_clip_free(own);
    json_decref(self.animation);
    free(self.origins);
    free(self.keyed);
    free(self.keys);
    return status;
}
