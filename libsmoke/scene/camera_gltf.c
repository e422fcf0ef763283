#include "libsmoke/scene/camera_gltf.h"

#include "common/gltf/curves.h"
#include "common/strings.h"
#include "common/text/write.h"
#include "libsmoke/render/camera.h"

enum { MOST_PARENTS = 64, MOST_CAMERAS = 256, MOST_HALVINGS = 10 };

/* Straight lines between rows stay this near the curves, in metres and radians. */
#define TOLERANCE 5e-5f

/* A camera's node and those above it. */
typedef struct camera_rig {
    int32_t numbers[MOST_PARENTS];
    gltf_node nodes[MOST_PARENTS];
    size_t count;
    gltf_curve lens; /* where it has no keys, lens_at_rest holds */
    float lens_at_rest, aspect;
    bool is_orthographic, has_steps;
    char *name, *lens_pointer;
    double *times; /* of all its keys */
    size_t time_count, time_capacity;
} camera_rig;

typedef struct camera_row {
    double time;
    vec3 position;
    quat rotation;
    float lens; /* yfov or ymag */
} camera_row;

typedef struct camera_import {
    gltf_data data;
    int32_t *parents;
    char *names[MOST_CAMERAS];
    size_t camera_count, row_count, room;
    output *table;
    airbend_error *error;
} camera_import;

/* ---- Sampling ---- */

static vec3 in_parent(node_pose pose, vec3 v) {
    return quat_rotate(pose.rotation, vec3_times(v, pose.scale));
}

/* Scales carry the camera along, but don't change what it sees. */
static camera_row row_at(camera_rig *rig, double time) {
    camera_row row = {time};
    vec3 up = {0, 1, 0}, back = {0, 0, 1};
    for (size_t i = 0; i < rig->count; i++) {
        node_pose pose = gltf_node_at(&rig->nodes[i], time);
        row.position = vec3_add(pose.position, in_parent(pose, row.position));
        up = vec3_normalize(in_parent(pose, up));
        back = vec3_normalize(in_parent(pose, back));
    }
    vec3 right = vec3_cross(up, back);
    row.rotation = rotation_of_columns((const vec3[]){right, vec3_cross(back, right), back});
    row.lens = rig->lens.values ? gltf_curve_at(&rig->lens, time).x : rig->lens_at_rest;
    return row;
}

static bool rows_differ(camera_row a, camera_row b) {
    float side = quat_dot(a.rotation, b.rotation) < 0 ? 1.0f : -1.0f;
    quat turn = quat_add_scaled(a.rotation, b.rotation, side);
    return vec3_distance(a.position, b.position) > TOLERANCE + 1e-6f * vec3_length(a.position) ||
           2 * sqrtf(quat_dot(turn, turn)) > TOLERANCE || fabsf(a.lens - b.lens) > TOLERANCE;
}

static bool is_straight(camera_rig *rig, camera_row from, camera_row to, float share) {
    camera_row line = {0, vec3_lerp(from.position, to.position, share),
                       quat_slerp(from.rotation, to.rotation, share),
                       from.lens + share * (to.lens - from.lens)};
    return !rows_differ(line, row_at(rig, from.time + share * (to.time - from.time)));
}

static airbend_status put_row(camera_import *self, const camera_rig *rig, camera_row row) {
    const float numbers[] = {row.position.x,
                             row.position.y,
                             row.position.z,
                             row.rotation.x,
                             row.rotation.y,
                             row.rotation.z,
                             row.rotation.w,
                             rig->is_orthographic ? NAN : row.lens / RADIANS_PER_DEGREE,
                             rig->is_orthographic ? 2 * row.lens : NAN,
                             rig->aspect > 0 ? rig->aspect : NAN};
    if (++self->row_count > CAMERA_MAX_ROWS)
        return fail(self->error, AIRBEND_ELIMIT, "its cameras need more than the limit of %d keys",
                    CAMERA_MAX_ROWS);
    if (!vec3_is_finite(row.position) || !isfinite(row.rotation.w) || !(row.lens > 0))
        return fail(self->error, AIRBEND_EPARSE, "the camera '%s' has no finite place or no lens",
                    rig->name);
    output_double(self->table, row.time);
    output_text(self->table, ",");
    output_csv_text(self->table, rig->name);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        output_text(self->table, ",");
        if (!isnan(numbers[i]))
            output_float(self->table, numbers[i]);
    }
    output_text(self->table, "\n");
    return AIRBEND_OK;
}

/* Adds rows between two, and the second. `ends` holds those that are still to come. */
static airbend_status put_span(camera_import *self, camera_rig *rig, camera_row from,
                               camera_row to) {
    camera_row ends[MOST_HALVINGS + 1] = {to};
    double shortest = ldexp(to.time - from.time, -MOST_HALVINGS) * 1.5;
    for (int top = 0; top >= 0;) {
        camera_row end = ends[top];
        if (top < MOST_HALVINGS && end.time - from.time > fmax(shortest, 1e-3) &&
            !(is_straight(rig, from, end, 0.3f) && is_straight(rig, from, end, 0.55f))) {
            ends[++top] = row_at(rig, (from.time + end.time) / 2);
            continue;
        }
        TRY(put_row(self, rig, from = ends[top--]));
    }
    return AIRBEND_OK;
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static airbend_status put_rows(camera_import *self, camera_rig *rig) {
    if (rig->time_count)
        qsort(rig->times, rig->time_count, sizeof *rig->times, compare_times);
    camera_row last = row_at(rig, rig->time_count ? rig->times[0] : 0);
    TRY(put_row(self, rig, last));
    for (size_t i = 1; i < rig->time_count; i++) {
        double time = rig->times[i], early = time - 2 * key_slack(time);
        if (early <= last.time)
            continue;
        /* A step is two rows at one time, which is before any frame that rounds to the key's. */
        camera_row next = row_at(rig, time), before = rig->has_steps ? row_at(rig, early) : next;
        bool jumps = rows_differ(before, next);
        TRY(put_span(self, rig, last, jumps ? before : next));
        last = next;
        next.time = early;
        if (jumps)
            TRY(put_row(self, rig, next));
    }
    return AIRBEND_OK;
}

/* ---- Reading ---- */

static airbend_status read_keys(camera_import *self, camera_rig *rig, const json_t *animation,
                                const json_t *channel, size_t width, gltf_curve *curve) {
    /* Blender writes an animation for each object, and then those that are not in use. */
    if (curve->values)
        return AIRBEND_OK;
    TRY(gltf_curve_read(&self->data, animation, channel, width, &self->room, curve, self->error));
    TRY(key_times_check(curve->keys, self->error));
    if (!RESERVE(rig->times, rig->time_capacity, rig->time_count + curve->keys.count))
        return fail_memory(self->error);
    memcpy(rig->times + rig->time_count, curve->times, curve->keys.count * sizeof *rig->times);
    rig->time_count += curve->keys.count;
    rig->has_steps |= !curve->is_cubic && !curve->keys.is_linear;
    return AIRBEND_OK;
}

static airbend_status read_channel(camera_import *self, camera_rig *rig, const json_t *animation,
                                   const json_t *channel) {
    int32_t node;
    int path = gltf_channel_target(&self->data, channel, &node);
    for (size_t i = 0; i < rig->count && path != GLTF_PATH_COUNT; i++)
        if (rig->numbers[i] == node)
            return read_keys(self, rig, animation, channel, gltf_path_width(path),
                             &rig->nodes[i].curves[path]);
    const json_t *extensions = json_object_get(json_object_get(channel, "target"), "extensions");
    const char *pointer = json_string_value(
        json_object_get(json_object_get(extensions, "KHR_animation_pointer"), "pointer"));
    return pointer && strcmp(pointer, rig->lens_pointer) == 0
               ? read_keys(self, rig, animation, channel, 1, &rig->lens)
               : AIRBEND_OK;
}

static float number_in_json(const json_t *object, const char *key) {
    return (float)json_number_value(json_object_get(object, key));
}

static airbend_status read_lens(camera_import *self, camera_rig *rig, const json_t *index) {
    const json_t *lens = gltf_item(&self->data, "cameras", index);
    const json_t *parallel = json_object_get(lens, "orthographic"),
                 *perspective = json_object_get(lens, "perspective");
    rig->is_orthographic = json_is_object(parallel) && !json_is_object(perspective);
    rig->lens_at_rest = rig->is_orthographic ? fabsf(number_in_json(parallel, "ymag"))
                                             : number_in_json(perspective, "yfov");
    rig->aspect = rig->is_orthographic ? number_in_json(parallel, "xmag") / rig->lens_at_rest
                                       : number_in_json(perspective, "aspectRatio");
    rig->lens_pointer =
        format_text("/cameras/%zu/%s", (size_t)json_number_value(index),
                    rig->is_orthographic ? "orthographic/ymag" : "perspective/yfov");
    return rig->lens_pointer ? AIRBEND_OK : fail_memory(self->error);
}

/* A name that is missing or taken gets the node's number. */
static airbend_status name_camera(camera_import *self, camera_rig *rig, const json_t *node) {
    if (self->camera_count == MOST_CAMERAS)
        return fail(self->error, AIRBEND_ELIMIT, "it has more than the limit of %d cameras",
                    MOST_CAMERAS);
    const char *name = json_string_value(json_object_get(node, "name"));
    bool is_own = name && name[0] && !strpbrk(name, "\r\n");
    const char *stem = is_own ? name : "camera";
    for (size_t i = 0; i < self->camera_count; i++)
        is_own = is_own && !text_equal(self->names[i], name);
    rig->name = self->names[self->camera_count++] =
        is_own ? copy_text(name) : format_text("%s_%d", stem, (int)rig->numbers[0]);
    return rig->name ? AIRBEND_OK : fail_memory(self->error);
}

static airbend_status read_rig(camera_import *self, camera_rig *rig, int32_t number) {
    const json_t *nodes = json_object_get(self->data.root, "nodes");
    const json_t *own = json_array_get(nodes, (size_t)number), *animation, *channel;
    for (; number >= 0; number = self->parents[number]) {
        if (rig->count == MOST_PARENTS)
            return fail(self->error, AIRBEND_ELIMIT,
                        "a camera is its own parent, or is more than %d nodes deep", MOST_PARENTS);
        rig->numbers[rig->count] = number;
        rig->nodes[rig->count++].rest = gltf_rest_pose(json_array_get(nodes, (size_t)number));
    }
    TRY(name_camera(self, rig, own));
    TRY(read_lens(self, rig, json_object_get(own, "camera")));
    size_t i, k;
    json_array_foreach(json_object_get(self->data.root, "animations"), i, animation) {
        json_array_foreach(json_object_get(animation, "channels"), k, channel) {
            TRY(read_channel(self, rig, animation, channel));
        }
    }
    return put_rows(self, rig);
}

static airbend_status import_camera(camera_import *self, int32_t number) {
    camera_rig *rig = alloc_array(1, sizeof *rig);
    if (!rig)
        return fail_memory(self->error);
    airbend_status status = read_rig(self, rig, number);
    for (size_t i = 0; i < rig->count * GLTF_PATH_COUNT; i++)
        gltf_curve_free(&rig->nodes[i / GLTF_PATH_COUNT].curves[i % GLTF_PATH_COUNT]);
    gltf_curve_free(&rig->lens);
    free(rig->lens_pointer);
    free(rig->times);
    free(rig);
    return status;
}

static airbend_status import_cameras(camera_import *self) {
    TRY(gltf_check_version(&self->data, self->error));
    const json_t *nodes = json_object_get(self->data.root, "nodes"), *node, *child;
    size_t i, k;
    if (!(self->parents = alloc_array(json_array_size(nodes), sizeof *self->parents)))
        return fail_memory(self->error);
    memset(self->parents, 0xFF, json_array_size(nodes) * sizeof *self->parents);
    json_array_foreach(nodes, i, node) {
        json_array_foreach(json_object_get(node, "children"), k, child) {
            if (gltf_node_number(&self->data, child) >= 0)
                self->parents[gltf_node_number(&self->data, child)] = (int32_t)i;
        }
    }
    output_text(self->table, "time,camera,x,y,z,qx,qy,qz,qw,field_of_view,ortho_height,aspect\n");
    json_array_foreach(nodes, i, node) {
        if (gltf_item(&self->data, "cameras", json_object_get(node, "camera")))
            TRY(import_camera(self, (int32_t)i));
    }
    return self->camera_count
               ? AIRBEND_OK
               : fail(self->error, AIRBEND_EPARSE,
                      "it has no camera; in Blender's export, tick Cameras under Include");
}

airbend_status camera_table_from_gltf(scene_file *file, bool is_alone, airbend_error *error) {
    char *text = file->bytes + (text_starts_with(file->bytes, "\xEF\xBB\xBF") ? 3 : 0);
    bool is_glb = file->size >= 4 && has_glb_magic(file->bytes);
    if (!is_glb && text[strspn(text, " \t\r\n")] != '{')
        return AIRBEND_OK;
    camera_import self = {
        {.path = file->path, .is_alone = is_alone}, .room = MAX_KEYS, .error = error};
    void *table = NULL;
    size_t size = file->size - (size_t)(text - file->bytes);
    airbend_status status = is_glb
                                ? split_glb(text, size, &self.data, error)
                                : json_parse_text(text, size, file->path, &self.data.root, error);
    if (status == AIRBEND_OK)
        status = output_open_at(TO_MEMORY(&table, &size), &self.table, error);
    if (status == AIRBEND_OK)
        status = import_cameras(&self);
    if (status == AIRBEND_OK)
        status = output_commit(self.table, error);
    else
        output_discard(self.table);
    for (size_t i = 0; i < self.camera_count; i++)
        free(self.names[i]);
    free(self.parents);
    json_decref(self.data.root);
    if (status != AIRBEND_OK) {
        error_locate(error, file->path, 0);
        return status;
    }
    free(file->bytes);
    file->bytes = table;
    file->size = size;
    return AIRBEND_OK;
}
