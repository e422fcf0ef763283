/* A camera's picture as a mirror. The body is put into the room along the view's own rays, so it
 * covers itself in the picture, near or far, seated or standing. */
#ifndef LIBAIRBEND_PLAY_MIRROR_H
#define LIBAIRBEND_PLAY_MIRROR_H

#include "common/roles.h"
#include "libairbend/play/stage.h"

/* Pictures that are remembered: enough to look back from a gesture's end to its peak. */
enum { MIRROR_MEMORY = 64 };

typedef struct mirrored_pose {
    double time;
    vec3 at[ROLE_COUNT];
} mirrored_pose;

typedef struct mirror {
    vec3 eye;                /* of the view, which looks along -Z */
    float distance, depth;   /* from there to the body, and the air before and behind that */
    float half_height;       /* the tangent of half the view's angle */
    float aspect;            /* width over height */
    mocap_sighting sighting; /* the latest; its pixels are borrowed */
    mocap_room room;         /* for the figure that takes its poses */
    const char *role_names[ROLE_COUNT];

    role roles[MOCAP_POSE_JOINTS];
    float camera_z[ROLE_COUNT]; /* in the latest frame; NaN where untracked */
    double frame_time;
    uint64_t flags;      /* of the frames since the last pose */
    float body_distance; /* from the real camera, smoothed; 0 at first */
    mirrored_pose poses[MIRROR_MEMORY];
    size_t pose_count;
} mirror;

/* Starts zeroed. The view is the one that stage_lay_out has set. */
void mirror_init(mirror *self, const stage *room, const smoke_view *view, float aspect);

/* Frames give depths, and the sighting that follows them gives the rest. */
void mirror_take_frame(mirror *self, const mocap_frame *frame);
/* Returns whether that makes a new pose in the room. `pose` lasts until the next call. */
bool mirror_take_sighting(mirror *self, const mocap_sighting *sighting, mocap_frame *pose);

/* Where a joint was, as near as possible to so many seconds before the latest frame; or NaN. */
vec3 mirror_find_joint(const mirror *self, const char *joint, double seconds_ago);
static inline vec3 mirror_direction(vec3 way) {
    return (vec3){-way.x, way.y, way.z};
}

/* Puts the flipped picture behind one with straight alpha, as large as fits. */
void mirror_draw_behind(const mirror *self, uint8_t *pixels, int32_t width, int32_t height,
                        size_t row_size);

#endif
