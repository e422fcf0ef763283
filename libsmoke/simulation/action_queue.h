/* The gestures that are under way or to come. */
#ifndef LIBSMOKE_SIMULATION_ACTION_QUEUE_H
#define LIBSMOKE_SIMULATION_ACTION_QUEUE_H

#include "libsmoke/scene/action_table.h"
#include "libsmoke/simulation/substep.h"

/* The ways in which a waiting ball leads to an earlier one. */
typedef enum ball_chain { ANY_BALL, BALL_WITH_ITS_ID, BALL_CHAIN_COUNT } ball_chain;

typedef struct queued_action {
    timed_action timed; /* first, so that an action_table leads here. A ball's position drifts with
                           the air. */
    double fired;       /* when it joined the queue */
    double shot;        /* when a ball was fired; INFINITY until then */
    /* The share of its ball that a shot must still gather; NaN until it has begun. */
    float to_gather;
    /* The host is moving it at this velocity, until then. */
    vec3 velocity;
    double moved_until;
    /* By action. None of this is kept in checkpoints. */
    union {
        struct {
            double start;
            vec3 position;
        } next; /* a hand's next row; NaN at a pause */
        struct {
            vec3 position;
            float radius;
        } own;                                   /* a shot's, before it took a ball's */
        timed_action *earlier[BALL_CHAIN_COUNT]; /* a ball's, while shots look for theirs */
    };
} queued_action;

typedef struct action_queue {
    queued_action *items; /* those from `first` on, in order of their start */
    size_t first, count, capacity;
    action_table by_id; /* scratch */
    bool is_linked;     /* every hand's row knows its next */
} action_queue;

void actions_release(action_queue *self);
/* Makes room: actions_add takes a place for each action, and actions_fire takes two. */
bool actions_reserve(action_queue *self, size_t extra);
/* The actions are in order of their start. */
void actions_add(action_queue *self, const timed_action *added, size_t count, double now);
/* Adds an action that starts now. A tracked hand moves to it over about `frame_time`. */
void actions_fire(action_queue *self, timed_action fired, double now, double frame_time);
/* The latest with this id that has begun, or NULL. */
queued_action *actions_find(const action_queue *self, uint64_t id, double now);
/* Sends it to a place over `frame_time`. A ball that had been let go is held again. */
void action_move(queued_action *self, vec3 position, double now, double frame_time);
/* Ends all with this id that have begun, and returns whether there were any. */
bool actions_cancel(action_queue *self, uint64_t id, double now);
/* Ends all that began before now, and undoes what a cancelled step began of the rest. */
void actions_clear(action_queue *self, double now);

/* The index after the last that starts before `time`. */
size_t actions_end_before(const action_queue *self, double time);
/* Tells each hand's row of the next one, unless there is a pause before that. */
void actions_link_hands(action_queue *self);

void actions_put(const action_queue *self, archive_writer *archive);
airbend_status actions_get(action_queue *self, archive_reader *archive, airbend_error *error);

#endif
