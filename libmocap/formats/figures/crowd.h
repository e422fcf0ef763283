/* All that a tracker saw, before it is known who is who or what its numbers mean. A figure is one
 * person, or their hands, in one frame. finish.h makes a clip of it. */
#ifndef MOCAP_FORMATS_FIGURES_CROWD_H
#define MOCAP_FORMATS_FIGURES_CROWD_H

#include "libmocap/formats/base/roster.h"
#include "libmocap/formats/people/ids.h"

enum { MAX_FIGURES_IN_FRAME = 256 };

typedef enum figure_part { PART_MAIN, PART_LEFT_HAND, PART_RIGHT_HAND, PART_COUNT } figure_part;

/* A point's key is its number in its part, or FIRST_NAMED_KEY and the place of its name. */
enum { FIRST_NAMED_KEY = MOCAP_MAX_JOINTS, KEY_COUNT = 2 * MOCAP_MAX_JOINTS };

typedef struct figure_point {
    uint16_t part, key;
    vec3 at;          /* NaN once it is known to be lost */
    float confidence; /* NaN if it is not given */
} figure_point;

typedef struct seen_figure {
    size_t frame, first_point, point_count;
    int32_t id; /* a place in `ids`, or NO_ID */
} seen_figure;

/* Starts zeroed. */
typedef struct crowd {
    double *stamps;
    seen_figure *figures;
    figure_point *points;
    size_t frame_count, figure_count, point_count, in_frame;
    size_t frame_capacity, figure_capacity, point_capacity;
    roster ids, point_names;
    bool has_hand[PART_COUNT];
    vec3 last_hand[PART_COUNT];
} crowd;

/* `stamp` is a time or a frame number; NaN stands for the frame's index. */
airbend_status crowd_start_frame(crowd *self, double stamp, airbend_error *error);
/* `id` is the tracker's own for the person, or NULL. */
airbend_status crowd_start_figure(crowd *self, const char *id, airbend_error *error);
/* To the latest figure, with each part's points together. `number` counts if `name` is NULL. */
airbend_status crowd_add_point(crowd *self, figure_part part, const char *name, size_t number,
                               vec3 at, float confidence, airbend_error *error);
void crowd_free(crowd *self);

typedef struct hand_claim {
    figure_part part; /* as the tracker says; on return, PART_MAIN for one that is left over */
    vec3 at;
} hand_claim;

/* Leaves at most one hand on each side. Trackers often give both hands one label for a moment, and
 * then the hands keep the sides that they are nearest to. */
void crowd_sort_hands(crowd *self, hand_claim *hands, size_t count);

static inline size_t slot_of(const figure_point *point) {
    return (size_t)point->part * KEY_COUNT + point->key;
}

#endif
