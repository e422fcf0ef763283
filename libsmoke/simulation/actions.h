/* The gestures that are under way or to come, and what they do to the air.
 *
 * Each action is a function of time that is turned into sources for one step at a time, so it emits
 * the same smoke on any grid and at any frame rate. */
#ifndef LIBSMOKE_SIMULATION_ACTIONS_H
#define LIBSMOKE_SIMULATION_ACTIONS_H

#include "libsmoke/scene/cue.h"
#include "libsmoke/simulation/stage.h"

typedef struct effect {
    cue cue;      /* a ball's position drifts with the air */
    double fired; /* when it joined the queue */
    double shot;  /* when a ball was fired; INFINITY until then */
    /* The share of its ball that a shot must still gather; NaN until it has begun. */
    float to_gather;
} effect;

typedef struct effect_queue {
    effect *items; /* those from `first` on, in order of their start */
    size_t first, count, capacity;
} effect_queue;

/* Makes room for effects_add, which takes one place, and effects_fire, which takes two. */
bool effects_reserve(effect_queue *self, size_t extra);
void effects_add(effect_queue *self, const cue *added, double now);
/* Adds a cue that starts now. A tracked hand moves to it over about `frame_time`. */
void effects_fire(effect_queue *self, cue fired, double now, double frame_time);
/* Ends all that began before now. */
void effects_clear(effect_queue *self, double now);

/* Before and after the solver's step. */
airbend_status effects_apply(effect_queue *self, const stage *step, airbend_error *error);
void effects_advance(effect_queue *self, const stage *step);

void effects_put(const effect_queue *self, archive_writer *archive);
airbend_status effects_get(effect_queue *self, archive_reader *archive, airbend_error *error);

#endif
