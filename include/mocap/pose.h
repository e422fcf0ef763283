/* A body from pictures. It needs XNNPACK and the models that `make deps pose` gets, and without
 * either gives AIRBEND_EUNSUPPORTED. <mocap/file.h> reads videos with it, and <mocap/source.h>
 * cameras. */
#ifndef MOCAP_POSE_H
#define MOCAP_POSE_H

#include <mocap/frame.h>

AIRBEND_BEGIN_DECLS

enum {
    MOCAP_POSE_JOINTS = 33,
    MOCAP_MAX_POSE_SIDE = 16384 /**< Pixels along either side of a picture. */
};

/** Finds one person, follows them from picture to picture, and finds them again when lost. */
typedef struct mocap_pose_tracker mocap_pose_tracker;

typedef struct mocap_pose_tracker_options {
    uint64_t struct_size;
    /** The camera's, in degrees across the picture's longer side. Default 60. */
    float field_of_view;
    float min_visibility; /**< A joint seen less well is untracked. 0 to 1; default 0.5. */
    const char *models;   /**< Their folder. NULL: $AIRBEND_MODELS, or else the usual places. */
    AIRBEND_PAD_32
} mocap_pose_tracker_options;

/** sRGB bytes r,g,b, top row first. */
typedef struct mocap_rgb {
    const uint8_t *pixels;
    size_t stride; /**< Bytes from one row to the next. 0: rows are unpadded. */
    int32_t width, height;
} mocap_rgb;

typedef struct mocap_landmark {
    float x, y;       /**< Pixels from the picture's top left corner. They may lie outside it. */
    float visibility; /**< From 0 to 1. */
} mocap_landmark;

/** A picture, and where the body is in it. The camera stands at `eye` and looks along -Z, with Y
 *  up, so a point p of the world shows at
 *      x = width / 2 + focal_length * (p.x - eye.x) / (eye.z - p.z)
 *      y = height / 2 - focal_length * (p.y - eye.y) / (eye.z - p.z)
 *  `eye` is set once, so that the first body seen stands on Y = 0 at Z = 0. */
typedef struct mocap_sighting {
    uint64_t struct_size;
    double time;       /**< The picture's, as in its frame. */
    mocap_rgb picture; /**< As the camera saw it: flip it to show a mirror image. */
    airbend_vec3 eye;
    float focal_length; /**< In pixels. */
    /** One for each joint of the frame, or NULL if nobody is in this picture. */
    const mocap_landmark *landmarks;
    AIRBEND_PAD_32
} mocap_sighting;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_pose_tracker_options_init(mocap_pose_tracker_options *options, size_t size);

/** Loads the models. You own *out. */
AIRBEND_API airbend_status mocap_pose_tracker_create(const mocap_pose_tracker_options *options,
                                                     mocap_pose_tracker **out,
                                                     airbend_error *error);

/** Looks at the next picture, on the calling thread. Times, in seconds, must rise. */
AIRBEND_API airbend_status mocap_pose_tracker_push(mocap_pose_tracker *tracker,
                                                   const mocap_rgb *picture, double time,
                                                   airbend_error *error);

/** The body in the latest picture: MediaPipe's 33 joints, in metres, right-handed with Y up. Left
 *  and right are the person's own. With nobody there, every position is NaN. Pass sizeof *frame. */
AIRBEND_API void mocap_pose_tracker_get_frame(const mocap_pose_tracker *tracker, mocap_frame *frame,
                                              size_t size);

/** Its picture is the caller's latest, which is not copied. Pass sizeof *sighting. */
AIRBEND_API void mocap_pose_tracker_get_sighting(const mocap_pose_tracker *tracker,
                                                 mocap_sighting *sighting, size_t size);

AIRBEND_API void mocap_pose_tracker_free(mocap_pose_tracker *tracker);

AIRBEND_END_DECLS
#endif
