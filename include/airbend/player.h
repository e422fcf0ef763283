/* Performers and the smoke that answers their gestures. For each picture:
 *
 *     airbend_player_push, for every frame that has come;
 *     airbend_player_step and airbend_player_draw;
 *     airbend_player_spend, if pictures must keep up with a clock.
 *
 * It reads no clock and never waits, so the same frames and steps give the same pictures. */
#ifndef AIRBEND_PLAYER_H
#define AIRBEND_PLAYER_H

#include <airbend/watcher.h>
#include <mocap/figure.h>
#include <mocap/pose.h>
#include <smoke/simulation.h>

AIRBEND_BEGIN_DECLS

typedef struct airbend_player airbend_player;

/** Where the figures stand. */
typedef int32_t airbend_body;
enum {
    AIRBEND_BODY_INSIDE = 0, /**< They walk in the smoke, and gestures leave their limbs. */
    AIRBEND_BODY_BESIDE = 1,
    AIRBEND_BODY_HIDDEN = 2,
    /** Person 0 is in a camera's picture, which is drawn behind the smoke as a mirror would show
     * it. See airbend_player_show. The scene's shot.size gives the shape, and its camera is not
     * used. */
    AIRBEND_BODY_MIRRORED = 3
};

/** Hears of a gesture by its label, or of a followed joint as "track". The name lives as long as
 *  the model. Return false if the smoke is not to answer. Skip kinds that you don't know. */
typedef bool airbend_event_fn(void *user, const char *name, const gesture_event *event);

typedef struct airbend_player_options {
    uint64_t struct_size;
    /** It is copied, and may be NULL. One that sets no domain gets an open stage to walk on. */
    const smoke_scene *scene;
    const gesture_spot_options *spotting; /**< NULL: the defaults, with `early`. */
    airbend_body body;
    /** Nonzero, the default: a gesture called "track" starts and ends following the right hand. */
    int32_t follows_hand;
    /** Nonzero: joints that the model can't read are only a warning, as another sender may come. */
    int32_t live;
    int32_t reserved;
    airbend_threads threads;
    airbend_event_fn *on_event; /**< May be NULL. */
    airbend_warning_fn *warn;   /**< May be NULL. */
    void *user;                 /**< Passed to both callbacks. */
} airbend_player_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void airbend_player_options_init(airbend_player_options *options, size_t size);

/** It borrows the model, which must outlive it, and simulates the scene's preroll. You own *out. */
AIRBEND_API airbend_status airbend_player_create(const gesture_model *model,
                                                 const airbend_player_options *options,
                                                 airbend_player **out, airbend_error *error);
AIRBEND_API void airbend_player_free(airbend_player *player);

/** Moves the figure of the frame's person, who joins with their first frame and leaves with
 *  MOCAP_FRAME_GONE, and fires the gestures that it completes. `now` is the frame's moment on the
 *  clock that you want events on; no event's time is below 0. */
AIRBEND_API airbend_status airbend_player_push(airbend_player *player, const mocap_frame *frame,
                                               double now, airbend_error *error);
/** For AIRBEND_BODY_MIRRORED: takes the picture of the frame that was last pushed, or one with
 *  nobody in it. Its pixels are borrowed until the next call, for airbend_player_draw. */
AIRBEND_API airbend_status airbend_player_show(airbend_player *player,
                                               const mocap_sighting *sighting,
                                               airbend_error *error);
/** Ends everybody's performance, so that a gesture made in its last moments is fired too. */
AIRBEND_API airbend_status airbend_player_finish(airbend_player *player, airbend_error *error);
/** Ends one person's, and takes their figure away. */
AIRBEND_API airbend_status airbend_player_leave(airbend_player *player, uint32_t person,
                                                airbend_error *error);

/** Whose event `on_event` is hearing of. At other times it is 0. */
AIRBEND_API uint32_t airbend_player_actor(const airbend_player *player);

/** Fires an event of your own, such as a key's, as the actor's and without telling `on_event`. As
 *  with a gesture, a name that is no action and that the scene doesn't bind is a strike, with a
 *  warning the first time. For smoke_simulation_move_action, its id is the person's number from
 *  one: "1". */
AIRBEND_API airbend_status airbend_player_fire(airbend_player *player, const char *name,
                                               const gesture_event *event, airbend_error *error);

/** Sets the sRGB colour of a person and their smoke, and what their body does to the air, now or
 *  before they join. NaN keeps the colour: at first each has one of their own, and stirs. A gesture
 *  that the scene colours keeps that. */
AIRBEND_API airbend_status airbend_player_set_look(airbend_player *player, uint32_t person,
                                                   airbend_vec3 color, smoke_body_mode mode,
                                                   airbend_error *error);

/** Sets the fuel in a person's gestures from now on: 1 is fire, and 0 smoke. NaN, as at first,
 *  leaves it to the scene. */
AIRBEND_API airbend_status airbend_player_set_fuel(airbend_player *player, uint32_t person,
                                                   float fuel, airbend_error *error);

/** Makes the middle of the floor the place where the first person present now stands, and -Z the
 *  way that they face, for their tracker. Returns its room, to keep for next time; or NULL if
 * nobody is there or the figures are not inside. */
AIRBEND_API const mocap_room *airbend_player_calibrate(airbend_player *player);
/** Does the same from such a room's home, turn and scale; a scale of 0 is measured. `index` counts
 *  the trackers that are there at once, from 0. */
AIRBEND_API airbend_status airbend_player_set_room(airbend_player *player, uint32_t index,
                                                   const mocap_room *room, airbend_error *error);

/** Saves the performance from now on, as it happens, in a folder: scene.ini, timeline.csv, and
 *  player-1.csv and so on for the bodies. Those replace any that are there, once there is something
 *  to save. smoke_shot_run renders the first two again. Sources and moves of your own are not in
 * it.
 */
AIRBEND_API airbend_status airbend_player_save(airbend_player *player, const char *folder,
                                               airbend_error *error);

/** Advances the smoke, with the figures as the latest frames have them. */
AIRBEND_API airbend_status airbend_player_step(airbend_player *player, double seconds,
                                               airbend_error *error);

/** Fills your rgba[height][width][4], as smoke_simulation_draw does. */
AIRBEND_API airbend_status airbend_player_draw(airbend_player *player, uint8_t *rgba, int32_t width,
                                               int32_t height, airbend_error *error);

/** Takes the seconds of work that a picture took, and sets the quality of the next so that it fits
 *  the scene's frame rate. */
AIRBEND_API void airbend_player_spend(airbend_player *player, double seconds);

/* The player owns these. You may move the camera, add sources and follow other joints. */
AIRBEND_API smoke_view *airbend_player_view(airbend_player *player);
AIRBEND_API smoke_simulation *airbend_player_simulation(airbend_player *player);
/** Person 0's. Those who join later follow the joints that it does. */
AIRBEND_API airbend_watcher *airbend_player_watcher(airbend_player *player);

/* For scores, and for joints in the scene's metres. Both are NULL while that person is away. */
AIRBEND_API const airbend_watcher *airbend_player_watcher_of(const airbend_player *player,
                                                             uint32_t person);
AIRBEND_API const mocap_figure *airbend_player_figure_of(const airbend_player *player,
                                                         uint32_t person);

AIRBEND_END_DECLS
#endif
