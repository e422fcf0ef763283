/* What is matched. Three points have no joint angles, so a cue is a vector between tracked points
 * (or its velocity), seen from the way the body heads and held as a rotation about itself: the
 * angle between two cues is then near the distance between their vectors. The library is read
 * with the performer's joints alone, in the same way, so whatever that misjudges cancels out. */
#ifndef MOCAP_AVATAR_CUES_H
#define MOCAP_AVATAR_CUES_H

#include "libmocap/avatar/anatomy.h"

#define CUE_RATE 24.0 /* frames a second */
enum { CUE_COUNT = 19, WHOLE_BODY = MOCAP_SECTION_COUNT, KICKS /* signs of a raised leg */ };

/* The way that a body heads, smoothed. */
typedef struct heading_filter {
    float angle; /* about Y from +Z, in radians */
    bool is_set;
    vec3 top; /* where stance_top last was */
} heading_filter;

typedef struct cue_reader {
    heading_filter heading;
    vec3 previous[CUE_COUNT];
    vec3 usual[CUE_COUNT]; /* of the cues that count only as changes */
    bool has_previous, has_usual[CUE_COUNT];
} cue_reader;

/* Both start zeroed. */
void heading_filter_advance(heading_filter *self, const stance *pose, float seconds);
/* The next frame's cues. Those that lack their joints get a NaN w. */
void cue_reader_next(cue_reader *self, const stance *pose, quat cues[CUE_COUNT]);

/* The section that a cue is about, or WHOLE_BODY for the body's travel, or KICKS. */
int cue_section(size_t cue);
/* Its weight in the search for a section, or for WHOLE_BODY. For KICKS it is the weight of its
 * square. `noise` is in metres. */
float cue_weight(size_t cue, int section, float noise);

#endif
