/* A shot's camera, frame by frame, and as glTF. */
#ifndef LIBSMOKE_EXPORT_CAMERA_FILE_H
#define LIBSMOKE_EXPORT_CAMERA_FILE_H

#include "common/error.h"
#include "common/math/geometry.h"

#include <smoke/compositing.h>

/* What a frame shows is the end of its step. */
static inline double frame_time(const smoke_scene_info *info, int64_t index) {
    return info->start_time + (double)(index + 1) / info->fps;
}

typedef struct camera_key {
    vec3 position;
    quat rotation;
    float lens; /* glTF's yfov in radians, or its ymag */
} camera_key;

typedef struct camera_keys {
    camera_key *items; /* for the owner to free: one for each frame, or one for all */
    size_t count;
    bool is_orthographic;
    float near_depth, far_depth; /* metres between which all that matters lies */
} camera_keys;

airbend_status camera_keys_sample(const smoke_scene *scene, const smoke_scene_info *info,
                                  camera_keys *out, airbend_error *error);

airbend_status camera_file_write(const smoke_scene *scene, const smoke_scene_info *info,
                                 const char *path, warning_sink warnings, airbend_error *error);

#endif
