/* A glTF's nodes at rest, and the curves that move them. */
#ifndef COMMON_GLTF_CURVES_H
#define COMMON_GLTF_CURVES_H

#include "common/gltf/document.h"
#include "common/math/key_times.h"
#include "common/math/pose.h"

enum { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE, GLTF_PATH_COUNT };

typedef struct gltf_curve {
    key_times keys;
    double *times, *values; /* a cubic key has three items: a tangent in, a value, a tangent out */
    size_t width, cursor;
    bool is_cubic;
} gltf_curve;

typedef struct gltf_node {
    node_pose rest;
    gltf_curve curves[GLTF_PATH_COUNT]; /* with no keys where it is not animated */
} gltf_node;

node_pose gltf_rest_pose(const json_t *node);
/* From its parent. At a time of NaN it is at rest. */
node_pose gltf_node_at(gltf_node *node, double seconds);

/* Which part of which node a channel drives. GLTF_PATH_COUNT for others, such as morph weights. */
int gltf_channel_target(const gltf_data *data, const json_t *channel, int32_t *node);

static inline size_t gltf_path_width(int path) {
    return path == GLTF_ROTATION ? 4 : 3;
}

/* A channel's curve of 1, 3 or 4 numbers, whose times are not yet checked. See gltf_read_accessor
 * for `room`. Free it after a failure too. */
airbend_status gltf_curve_read(const gltf_data *data, const json_t *animation,
                               const json_t *channel, size_t width, size_t *room, gltf_curve *curve,
                               airbend_error *error);
void gltf_curve_free(gltf_curve *curve);

static inline const double *gltf_key_value(const gltf_curve *curve, size_t key) {
    return curve->values + (curve->is_cubic ? 3 * key + 1 : key) * curve->width;
}

/* The numbers past its width are 0. */
quat gltf_curve_at(gltf_curve *curve, double seconds);

#endif
