/* The moments of a take that make smoke, before they become a timeline. */
#ifndef LIBAIRBEND_SHOT_CUES_H
#define LIBAIRBEND_SHOT_CUES_H

#include "libairbend/shot/take.h"

#include <airbend/shot.h>

typedef struct shot_cue {
    smoke_event event; /* its text is static, or the model's or the options' */
    double start, end; /* of the movement */
    bool is_kick, is_dropped;
} shot_cue;

typedef struct cue_list {
    shot_cue *items;
    size_t count, capacity;
} cue_list;

/* Adds the kicks and punches that the limbs' own motion shows. */
airbend_status find_strikes(const shot_take *take, cue_list *cues, airbend_error *error);

/* Adds what the model spots. A followed joint gets one cue for each stretch that it is followed. */
airbend_status find_gestures(const shot_take *take, const gesture_model *model,
                             const airbend_shot_options *options, warning_sink warnings,
                             cue_list *cues, airbend_error *error);

/* Adds all that options->find asks for, and marks as dropped what should make no smoke. *builtin is
 * made when it is first needed, and the caller frees it. */
airbend_status choose_cues(const shot_take *take, const airbend_shot_options *options,
                           const mocap_read_options *read, gesture_model **builtin, cue_list *cues,
                           airbend_error *error);

#endif
