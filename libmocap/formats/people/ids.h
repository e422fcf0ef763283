/* Following one person through a tracker's ids, in whichever format they came. */
#ifndef MOCAP_FORMATS_PEOPLE_IDS_H
#define MOCAP_FORMATS_PEOPLE_IDS_H

#include "libmocap/formats/base/format.h"

enum {
    NO_ID = -1,
    /* For this long, somebody who is seen elsewhere is not taken for the person who is missing. */
    PATIENCE_FRAMES = 15
};

/* Past this many sizes of a body, two poses are not one body a moment later. */
#define APART 0.3f

/* One person in one frame: a table's row, or a figure. */
typedef struct appearance {
    double moment; /* the same throughout a frame, in any unit; NaN if there is no clock */
    int32_t id;    /* a place among the names, or NO_ID */
    bool is_empty; /* nothing of them is tracked */
    bool is_kept;  /* the result */
} appearance;

typedef struct cast {
    appearance *seen; /* in the file's order */
    size_t count;
    const char *const *names;
    size_t name_count;
    const double *preference; /* per name, under 1, to settle a tie; may be NULL */
    bool may_be_one;          /* ids that never share a frame may all be one person's */
    /* How far apart two appearances are, in sizes of the body; NaN if that can't be told. */
    float (*gap)(void *user, size_t known, size_t other);
    void *user;
} cast;

/* Sets is_kept for the id that options->person names. Without it, that is the id which is in the
 * most frames, with those that the tracker gave the same person before and after. Nothing is
 * kept if all are empty. */
airbend_status ids_follow(const cast *people, const mocap_read_options *options, const char *file,
                          airbend_error *error);

#endif
