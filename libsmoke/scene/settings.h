/* The values behind each kind of section. NaN, and -1 in a choice, mean "decided elsewhere". */
#ifndef LIBSMOKE_SCENE_SETTINGS_H
#define LIBSMOKE_SCENE_SETTINGS_H

#include "common/math/geometry.h"

#include <smoke/scene.h>

static inline float value_or(float value, float otherwise) {
    return isnan(value) ? otherwise : value;
}

static inline vec3 vector_or(vec3 value, vec3 otherwise) {
    return (vec3){value_or(value.x, otherwise.x), value_or(value.y, otherwise.y),
                  value_or(value.z, otherwise.z)};
}

/* Whether any of its axes is. */
static inline bool vector_is_given(vec3 value) {
    return !isnan(value.x) || !isnan(value.y) || !isnan(value.z);
}

/* A colour is all NaN, or has 0 for the parts that were left out. */
static inline vec3 color_or(vec3 color, vec3 otherwise) {
    return vector_is_given(color) ? vector_or(color, (vec3){0}) : otherwise;
}

typedef struct domain_settings {
    airbend_vec3 size, origin;
    int32_t grid[3]; /* 0: from the size */
    float cell_size, margin;
    smoke_boundary boundary;
    smoke_boundary side[SMOKE_SIDE_COUNT];
    airbend_vec3 side_velocity[SMOKE_SIDE_COUNT];
    smoke_projection projection;
    int32_t block_size;
} domain_settings;

/* Serves [smoke], and [change], which alone has a time. */
typedef struct physics_settings {
    smoke_solver_options solver;
    double time;
} physics_settings;

typedef struct shot_settings {
    double fps, tail, preroll, start_time;
    int32_t frames; /* 0: from the timeline */
    int32_t start_frame, substeps;
    int32_t size[2];
    int32_t flipbook[2], flipbook_green;
    char *depth;
} shot_settings;

typedef struct detail_settings {
    int32_t upsample, resolution; /* 0: not asked for */
    int32_t seed;
    float strength, sharpness;
} detail_settings;

typedef struct render_settings {
    smoke_view view;
    float extinction;
} render_settings;

typedef enum action {
    ACTION_NONE,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_FRONT,
    ACTION_BACK,
    ACTION_BALL,
    ACTION_SHOOT,
    ACTION_TRACK,
    ACTION_STRIKE,
    ACTION_COUNT
} action;

static inline bool action_is_aimed(int which) {
    return which == ACTION_SHOOT || which == ACTION_STRIKE;
}

enum { UNKNOWN_IS_AN_ERROR, UNKNOWN_IS_IGNORED, UNKNOWN_STRIKES };
enum { FIRE_AT_TIME, FIRE_AT_PEAK };

/* [actions]: what all gestures have in common. */
typedef struct action_settings {
    float speed, size, smoke, heat, fuel;
    airbend_vec3 color;
    int32_t unknown, timing;
} action_settings;

/* [gesture NAME] */
typedef struct binding_settings {
    double duration;
    int32_t action;
    int32_t override;
    airbend_vec3 position, direction, color;
    float strength, radius, smoke, heat, fuel;
    char *joint, *performer;
} binding_settings;

/* A file that a key names, kept whole so that a scene can be saved and copied without it. */
typedef struct scene_file {
    char *path; /* NULL when there is none */
    char *bytes;
    size_t size;
    struct take *take; /* what a performer's holds */
} scene_file;

typedef struct camera_settings {
    smoke_view view; /* first, so that it is the `view` of section_values too */
    double offset;
    scene_file keyframes;
    char *name;
    airbend_vec3 angles;
    float focal_length, sensor;
    int32_t smooth, loop;
} camera_settings;

enum { FADE_NONE, FADE_TOP, FADE_ALL };

typedef struct volume_settings {
    smoke_vdb_options options; /* first, so that it is the `vdb` of section_values too */
    int32_t fade;
} volume_settings;

typedef enum object_shape {
    OBJECT_SPHERE,
    OBJECT_BOX,
    OBJECT_CAPSULE,
    OBJECT_MESH,
    OBJECT_BODY
} object_shape;

enum { UP_Y, UP_Z };
enum { PIVOT_ORIGIN, PIVOT_MIDDLE, PIVOT_BASE };

/* How what is in a file comes into the room. */
typedef struct room_place {
    airbend_vec3 position, rotation;
    float scale;
    int32_t up, loop;
} room_place;

/* [source NAME], [obstacle NAME] and [performer NAME], whose take is its keyframes. */
typedef struct object_settings {
    double start, duration;
    scene_file mesh, keyframes;
    char *joints, *joint, *performer;
    int32_t shape, pivot;
    room_place place;
    airbend_vec3 size, end;
    airbend_vec3 color; /* of a source's smoke, or of a performer's body */
    float radius;

    /* Sources only. */
    double period;
    smoke_source source; /* without its times and shape */

    /* Performers only. */
    double offset;
    int32_t mode, visible; /* the first is a smoke_body_mode */
    airbend_vec3 smoke_color;
    float thickness;
} object_settings;

/* [prop NAME] */
typedef struct prop_settings {
    scene_file model;
    airbend_vec3 position, rotation, color;
    int32_t up, pivot, solid;
    float drag, volume;
    airbend_vec3 low, high; /* of the model, which no key sets: see prop_measure */
} prop_settings;

typedef union section_values {
    domain_settings domain;
    physics_settings physics;
    shot_settings shot;
    detail_settings detail;
    smoke_view view;
    camera_settings camera;
    render_settings render;
    smoke_vdb_options vdb;
    volume_settings volumes;
    action_settings actions;
    binding_settings binding;
    object_settings object;
    prop_settings prop;
    double amount; /* a lone number that is parsed like a key */
} section_values;

#endif
