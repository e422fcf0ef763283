#include "common/gltf/curves.h"

#include "common/gltf/accessors.h"

#include <stdlib.h>

static const char *const PATH_NAMES[GLTF_PATH_COUNT] = {"translation", "rotation", "scale"};

static float number_at(const json_t *list, size_t index) {
    return (float)json_number_value(json_array_get(list, index));
}

static vec3 vector_at(const json_t *list, size_t first, vec3 otherwise) {
    return json_array_size(list) < first + 3
               ? otherwise
               : (vec3){number_at(list, first), number_at(list, first + 1),
                        number_at(list, first + 2)};
}

node_pose gltf_rest_pose(const json_t *node) {
    const json_t *matrix = json_object_get(node, "matrix"), *q = json_object_get(node, "rotation");
    const vec3 zero = {0, 0, 0};
    if (json_array_size(matrix) != 16)
        return (node_pose){vector_at(json_object_get(node, "translation"), 0, zero),
                           quat_normalize((quat){number_at(q, 0), number_at(q, 1), number_at(q, 2),
                                                 number_at(q, 3)}),
                           vector_at(json_object_get(node, "scale"), 0, (vec3){1, 1, 1})};
    const vec3 axes[3] = {vector_at(matrix, 0, zero), vector_at(matrix, 4, zero),
                          vector_at(matrix, 8, zero)};
    vec3 scale = {vec3_length(axes[0]), vec3_length(axes[1]), vec3_length(axes[2])};
    bool is_mirrored = vec3_dot(vec3_cross(axes[0], axes[1]), axes[2]) < 0;
    return (node_pose){vector_at(matrix, 12, zero), rotation_of_columns(axes),
                       vec3_scale(scale, is_mirrored ? -1.0f : 1.0f)};
}

void gltf_curve_free(gltf_curve *curve) {
    free(curve->times);
    free(curve->values);
    *curve = (gltf_curve){0};
}

int gltf_channel_target(const gltf_data *data, const json_t *channel, int32_t *node) {
    const json_t *target = json_object_get(channel, "target");
    const char *name = json_string_value(json_object_get(target, "path"));
    *node = gltf_node_number(data, json_object_get(target, "node"));
    int path = name && *node >= 0 ? 0 : GLTF_PATH_COUNT;
    while (path < GLTF_PATH_COUNT && strcmp(name, PATH_NAMES[path]) != 0)
        path++;
    return path;
}

airbend_status gltf_curve_read(const gltf_data *data, const json_t *animation,
                               const json_t *channel, size_t width, size_t *room, gltf_curve *curve,
                               airbend_error *error) {
    double place = json_number_value(json_object_get(channel, "sampler"));
    const json_t *sampler =
        json_array_get(json_object_get(animation, "samplers"),
                       place >= 0 && place < INT32_MAX ? (size_t)place : SIZE_MAX);
    const char *way = json_string_value(json_object_get(sampler, "interpolation"));
    size_t value_count, room_for_times = MAX_KEYS;
    curve->width = width;
    curve->is_cubic = way && strcmp(way, "CUBICSPLINE") == 0;
    curve->keys.is_linear = !curve->is_cubic && !(way && strcmp(way, "STEP") == 0);
    TRY(gltf_read_accessor(data, json_object_get(sampler, "input"), 1, &room_for_times,
                           &curve->times, &curve->keys.count, error));
    curve->keys.seconds = curve->times;
    TRY(gltf_read_accessor(data, json_object_get(sampler, "output"), curve->width, room,
                           &curve->values, &value_count, error));
    if (value_count != curve->keys.count * (curve->is_cubic ? 3 : 1))
        return fail(error, AIRBEND_EPARSE, "an animation has %zu values for %zu times", value_count,
                    curve->keys.count);
    return AIRBEND_OK;
}

static quat item_at(const gltf_curve *curve, const double *parts) {
    float item[4] = {0};
    for (size_t i = 0; i < curve->width; i++)
        item[i] = (float)parts[i];
    return (quat){item[0], item[1], item[2], item[3]};
}

quat gltf_curve_at(gltf_curve *curve, double seconds) {
    size_t key = key_before(&curve->keys, seconds, &curve->cursor), width = curve->width;
    const double *from = gltf_key_value(curve, key), *times = curve->times + key;
    if (key + 1 == curve->keys.count || seconds <= times[0] ||
        !(curve->is_cubic || curve->keys.is_linear))
        return item_at(curve, from);
    const double *to = gltf_key_value(curve, key + 1);
    double span = times[1] - times[0], t = (seconds - times[0]) / span, u = 1 - t, mixed[4] = {0};
    if (width == 4 && !curve->is_cubic)
        return quat_slerp(quat_normalize(item_at(curve, from)), quat_normalize(item_at(curve, to)),
                          (float)t);
    for (size_t i = 0; i < width; i++)
        mixed[i] = curve->is_cubic ? u * u * ((1 + 2 * t) * from[i] + t * span * from[width + i]) +
                                         t * t * ((1 + 2 * u) * to[i] - u * span * (to - width)[i])
                                   : u * from[i] + t * to[i];
    return item_at(curve, mixed);
}

node_pose gltf_node_at(gltf_node *node, double seconds) {
    node_pose pose = node->rest;
    for (int path = 0; path < GLTF_PATH_COUNT && !isnan(seconds); path++) {
        if (!node->curves[path].values)
            continue;
        quat value = gltf_curve_at(&node->curves[path], seconds);
        if (path == GLTF_ROTATION)
            pose.rotation = quat_normalize(value);
        else
            *(path == GLTF_SCALE ? &pose.scale : &pose.position) =
                (vec3){value.x, value.y, value.z};
    }
    return pose;
}
