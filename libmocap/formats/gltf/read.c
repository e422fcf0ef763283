/* The nodes and animations of glTF 2, as text or as GLB. Meshes and materials are passed over. */
#include "libmocap/formats/gltf/read.h"

#include "common/gltf/accessors.h"
#include "common/gltf/curves.h"
#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/base/choice.h"
#include "libmocap/formats/gltf/write.h"
#include "libmocap/formats/nodes/timing.h"

#include <stdio.h>

typedef struct gltf_reader {
    gltf_data data;
    node_tree tree;
    gltf_node *nodes;
    take_timing timing;
    size_t room; /* for keys */
    joint_origin *origins;
    airbend_error *error;
} gltf_reader;

static void attach_all(gltf_reader *self, const json_t *children, size_t parent) {
    for (size_t i = 0; i < json_array_size(children); i++) {
        int32_t child = gltf_node_number(&self->data, json_array_get(children, i));
        if (child != NO_NODE)
            tree_attach(&self->tree, (size_t)child, parent);
    }
}

static airbend_status read_nodes(gltf_reader *self) {
    const json_t *root = self->data.root, *nodes = json_object_get(root, "nodes");
    TRY(tree_create(&self->tree, json_array_size(nodes), self->error));
    if (!(self->nodes = alloc_array(self->tree.count, sizeof *self->nodes)))
        return fail_memory(self->error);
    size_t index;
    const json_t *item;
    json_array_foreach(nodes, index, item) {
        self->nodes[index].rest = gltf_rest_pose(item);
        self->tree.nodes[index].name = json_string_value(json_object_get(item, "name"));
        self->tree.nodes[index].has_mesh = json_object_get(item, "mesh") != NULL;
        attach_all(self, json_object_get(item, "children"), index);
    }
    const json_t *scene = gltf_item(&self->data, "scenes", json_object_get(root, "scene"));
    scene = scene ? scene : json_array_get(json_object_get(root, "scenes"), 0);
    attach_all(self, json_object_get(scene, "nodes"), self->tree.count);
    for (size_t node = 0; !scene && node < self->tree.count; node++)
        tree_attach(&self->tree, node, self->tree.count);
    json_array_foreach(json_object_get(root, "skins"), index, item) {
        const json_t *joints = json_object_get(item, "joints");
        for (size_t i = 0; i < json_array_size(joints); i++)
            if (gltf_node_number(&self->data, json_array_get(joints, i)) != NO_NODE)
                self->tree.nodes[gltf_node_number(&self->data, json_array_get(joints, i))]
                    .is_skinned = true;
    }
    return AIRBEND_OK;
}

static airbend_status read_curve(gltf_reader *self, const json_t *animation, const json_t *channel,
                                 int path, gltf_curve *curve) {
    return gltf_curve_read(&self->data, animation, channel, gltf_path_width(path), &self->room,
                           curve, self->error);
}

static bool curve_moves(const gltf_curve *curve) {
    for (size_t key = 1; key < curve->keys.count; key++)
        for (size_t part = 0; part < curve->width; part++)
            if (values_differ(gltf_key_value(curve, 0)[part], gltf_key_value(curve, key)[part]))
                return true;
    return false;
}

static airbend_status judge_take(gltf_reader *self, const json_t *animation, double *merit) {
    size_t index;
    const json_t *channel;
    json_array_foreach(json_object_get(animation, "channels"), index, channel) {
        int32_t node;
        int path = gltf_channel_target(&self->data, channel, &node);
        if (path == GLTF_PATH_COUNT || merit_of_moving(&self->tree.nodes[node]) <= *merit)
            continue;
        gltf_curve curve = {0};
        airbend_status status = read_curve(self, animation, channel, path, &curve);
        if (status == AIRBEND_OK && curve_moves(&curve))
            *merit = merit_of_moving(&self->tree.nodes[node]);
        gltf_curve_free(&curve);
        TRY(status);
    }
    return AIRBEND_OK;
}

static airbend_status read_take(gltf_reader *self, const json_t *animation) {
    size_t index;
    const json_t *channel;
    self->room = MAX_KEYS;
    json_array_foreach(json_object_get(animation, "channels"), index, channel) {
        int32_t node;
        int path = gltf_channel_target(&self->data, channel, &node);
        if (path == GLTF_PATH_COUNT || self->nodes[node].curves[path].values)
            continue;
        gltf_curve *curve = &self->nodes[node].curves[path];
        TRY(read_curve(self, animation, channel, path, curve));
        TRY(timing_add(&self->timing, curve->keys, self->error));
        self->tree.nodes[node].is_keyed = true;
    }
    return AIRBEND_OK;
}

static airbend_status read_chosen_take(gltf_reader *self, const mocap_read_options *options) {
    const json_t *animations = json_object_get(self->data.root, "animations");
    size_t count = json_array_size(animations), chosen = 0;
    if (count == 0) {
        warn_of_no_takes(options, self->data.path);
        return AIRBEND_OK;
    }
    candidate *takes = alloc_array(count, sizeof *takes);
    char(*numbers)[24] = alloc_array(count, sizeof *numbers);
    airbend_status status = takes && numbers ? AIRBEND_OK : fail_memory(self->error);
    for (size_t take = 0; take < count && status == AIRBEND_OK; take++) {
        const json_t *animation = json_array_get(animations, take);
        const char *name = json_string_value(json_object_get(animation, "name"));
        snprintf(numbers[take], sizeof *numbers, "%zu", take + 1);
        takes[take].name = name && *name ? name : numbers[take];
        if (count > 1 && !options->take)
            status = judge_take(self, animation, &takes[take].merit);
    }
    if (status == AIRBEND_OK)
        status = choose_take(takes, count, options, self->data.path, &chosen, self->error);
    free(takes);
    free(numbers);
    TRY(status);
    return read_take(self, json_array_get(animations, chosen));
}

static node_pose pose_node(void *reader, size_t index, double seconds) {
    return gltf_node_at(&((gltf_reader *)reader)->nodes[index], seconds);
}

static airbend_status read_scene(gltf_reader *self, const mocap_read_options *options,
                                 mocap_clip *clip) {
    TRY(gltf_check_version(&self->data, self->error));
    TRY(gltf_report_buffers(&self->data, options->opening, options->user, self->error));
    TRY(read_nodes(self));
    TRY(read_chosen_take(self, options));
    const take_timing *timing = &self->timing;
    tree_motion motion = {pose_node,
                          self,
                          timing->first_key,
                          timing->last_key,
                          timing_rate(timing, 0, options->fps),
                          timing->key_count,
                          self->origins};
    clip->metres_per_unit = 1;
    clip->up_axis = MOCAP_AXIS_Y;
    return tree_sample(&self->tree, &motion, clip, self->error);
}

/* Releases data.root. */
static airbend_status read_document(gltf_data data, const mocap_read_options *options,
                                    mocap_clip *clip, joint_origin *origins, airbend_error *error) {
    gltf_reader self = {data, .room = MAX_KEYS, origins, .error = error};
    airbend_status status = read_scene(&self, options, clip);
    for (size_t i = 0; self.nodes && i < self.tree.count * GLTF_PATH_COUNT; i++)
        gltf_curve_free(&self.nodes[i / GLTF_PATH_COUNT].curves[i % GLTF_PATH_COUNT]);
    free(self.nodes);
    free(self.tree.nodes);
    free(self.timing.curves);
    json_decref(data.root);
    return status;
}

airbend_status gltf_read_joints(const gltf_data *data, mocap_clip *clip, joint_origin *origins,
                                airbend_error *error) {
    json_incref(data->root);
    return read_document(*data, &(mocap_read_options){0}, clip, origins, error);
}

static airbend_status gltf_read(input *from, const mocap_read_options *options, mocap_clip **out,
                                airbend_error *error) {
    gltf_data data = {.path = input_name(from)};
    size_t size = 0;
    TRY(clip_new(MOCAP_SKELETON, "gltf", out, error));
    TRY(json_parse_input(from, &size, &data.root, error));
    return read_document(data, options, *out, NULL, error);
}

static airbend_status glb_read(input *from, const mocap_read_options *options, mocap_clip **out,
                               airbend_error *error) {
    gltf_data data = {.path = input_name(from)};
    char *file;
    size_t size;
    TRY(clip_new(MOCAP_SKELETON, "glb", out, error));
    TRY(input_read_all(from, &file, &size, error));
    airbend_status status = split_glb(file, size, &data, error);
    if (status == AIRBEND_OK)
        status = read_document(data, options, *out, NULL, error);
    free(file);
    return status;
}

const motion_format glb_format = {.name = "glb",
                                  .has_magic = has_glb_magic,
                                  .read = glb_read,
                                  .has_takes = true,
                                  .write = glb_write,
                                  .writes_skeleton = true,
                                  .writes_metres_y_up = true};

const motion_format gltf_format = {.name = "gltf",
                                   .read = gltf_read,
                                   .has_takes = true,
                                   .writes_skeleton = true,
                                   .writes_metres_y_up = true};
