/* Performers and the smoke that answers their gestures. For each picture:
 *
 *     airbend_player_push, for every frame that has come;
 *     airbend_player_step and airbend_player_draw;
 *     airbend_player_report_work, if pictures must keep up with a clock.
 *
 * It reads no clock and never waits, so the same frames and steps give the same pictures. A person
 * is a number below MOCAP_MAX_PEOPLE, as in a mocap_frame. */
#ifndef AIRBEND_PLAYER_H
#define AIRBEND_PLAYER_H

#include <gesture/spot.h>
#include <mocap/figure.h>
#include <mocap/pose.h>
#include <smoke/simulation.h>

AIRBEND_BEGIN_DECLS

typedef struct airbend_player airbend_player;

/** Where the figures stand. */
typedef int32_t airbend_body;
enum {
    AIRBEND_BODY_INSIDE = 0, /**< They walk in the smoke, and gestures leave their limbs. */
    AIRBEND_BODY_BESIDE = 1, /**< They stand next to it, and gestures happen in its middle. */
    AIRBEND_BODY_HIDDEN = 2, /**< The same, but they are not drawn. */
    /** Person 0 is in a camera's picture, which is drawn behind the smoke as a mirror would show
     *  it. See airbend_player_push_sighting. The scene's shot.size gives the picture's shape, and
     *  the scene's camera is not used. */
    AIRBEND_BODY_MIRRORED = 3
};

/** Hears of a person's gesture by its label, or of a followed joint as "track". The name lives as
 *  long as the model. Return false if the smoke is not to answer. Skip kinds that you don't know.
 */
typedef bool airbend_event_fn(void *user, uint32_t person, const char *name,
                              const gesture_event *event);

typedef struct airbend_player_options {
    uint64_t struct_size;
    /** It is copied, and may be NULL. One that sets no domain gets an open stage to walk on. */
    const smoke_scene *scene;
    const gesture_spot_options *spotting; /**< NULL: the defaults, with `early`. */
    /** Each is "LABEL=JOINT": that gesture starts and ends a line of smoke from the joint. With
     *  none, a gesture called "track" does so for the right hand. They are copied. */
    const char *const *follows;
    size_t follow_count;
    airbend_body body;
    /** Nonzero: joints that the model can't read are only a warning, as another sender may come. */
    int32_t live;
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

/* ---- Performing ---- */

/** Moves the figure of the frame's person, who joins with their first frame and leaves with
 *  MOCAP_FRAME_GONE, and fires the gestures that it completes. `now` is the frame's moment on the
 *  clock that you want events on; no event's time is below 0. */
AIRBEND_API airbend_status airbend_player_push(airbend_player *player, const mocap_frame *frame,
                                               double now, airbend_error *error);
/** For AIRBEND_BODY_MIRRORED: takes the picture of the frame that was last pushed, or one with
 *  nobody in it. Its pixels are borrowed until the next call, for airbend_player_draw. */
AIRBEND_API airbend_status airbend_player_push_sighting(airbend_player *player,
                                                        const mocap_sighting *sighting,
                                                        airbend_error *error);
/** Ends everybody's performance, so that a gesture made in its last moments is fired too. */
AIRBEND_API airbend_status airbend_player_finish(airbend_player *player, airbend_error *error);
/** Ends one person's, and takes their figure away. */
AIRBEND_API airbend_status airbend_player_leave(airbend_player *player, uint32_t person,
                                                airbend_error *error);

/** Fires an event of your own, such as a key's, as that person's and without telling `on_event`. As
 *  with a gesture, a name that is no action and that the scene doesn't bind is a strike, with a
 *  warning the first time. The action's id, for smoke_simulation_move_action, is person + 1 as
 *  text: "1" for person 0. */
AIRBEND_API airbend_status airbend_player_fire(airbend_player *player, uint32_t person,
                                               const char *name, const gesture_event *event,
                                               airbend_error *error);

/** Writes the performance to a folder from now on, as it happens: scene.ini, timeline.csv, and
 *  player-1.csv and so on for the bodies. They replace any files of those names once there is
 *  something to write. smoke_shot_run renders the scene and the timeline again. What you do to the
 *  simulation yourself is not recorded. */
AIRBEND_API airbend_status airbend_player_record(airbend_player *player, const char *folder,
                                                 airbend_error *error);

/* ---- People. Their settings may be made before they join, and outlast their leaving. ---- */

/** Sets the sRGB colour, from 0 to 1, of a person and their smoke. At first each has one of their
 *  own. A gesture that the scene colours keeps that. */
AIRBEND_API airbend_status airbend_player_set_color(airbend_player *player, uint32_t person,
                                                    airbend_vec3 color, airbend_error *error);
/** Sets what a person's body does to the air. At first, one that is in the smoke stirs it. */
AIRBEND_API airbend_status airbend_player_set_mode(airbend_player *player, uint32_t person,
                                                   smoke_body_mode mode, airbend_error *error);
/** Sets the fuel in a person's gestures, up to 100: 1 is fire, and 0 smoke. NaN, as at first,
 *  leaves it to the scene. */
AIRBEND_API airbend_status airbend_player_set_fuel(airbend_player *player, uint32_t person,
                                                   float fuel, airbend_error *error);

/** A person's joints, in the scene's metres, or NULL while they are away. The player owns it. */
AIRBEND_API const mocap_figure *airbend_player_figure(const airbend_player *player,
                                                      uint32_t person);
/** As gesture_spotter_get_scores. While the person is away, it writes nothing and returns false. */
AIRBEND_API bool airbend_player_get_scores(const airbend_player *player, uint32_t person,
                                           float *scores, float *progress);

/* ---- The room ---- */

/** Fixes the room of the first person present: where they now stand becomes the middle of the
 *  floor, and the way that they face becomes -Z. Returns that room, which you may copy for next
 *  time, or NULL if nobody is there or the figures are not inside. */
AIRBEND_API const mocap_room *airbend_player_calibrate(airbend_player *player);
/** Does the same from such a room's home, turn and scale; a scale of 0 is measured. `index` counts
 *  the trackers that are there at once, from 0. */
AIRBEND_API airbend_status airbend_player_set_room(airbend_player *player, uint32_t index,
                                                   const mocap_room *room, airbend_error *error);

/* ---- The smoke ---- */

/** Advances the smoke, with the figures as the latest frames have them. */
AIRBEND_API airbend_status airbend_player_step(airbend_player *player, double seconds,
                                               airbend_error *error);

/** Fills your rgba[height][width][4], as smoke_simulation_draw does. `stride` is the bytes from one
 *  row to the next, or 0 if rows are unpadded. */
AIRBEND_API airbend_status airbend_player_draw(airbend_player *player, uint8_t *rgba, int32_t width,
                                               int32_t height, size_t stride, airbend_error *error);

/** Takes the seconds of work that a picture took, and sets the quality of the next so that it fits
 *  the scene's frame rate. */
AIRBEND_API void airbend_player_report_work(airbend_player *player, double seconds);

/** The view that is drawn, in which you may move the camera. The player owns it. */
AIRBEND_API smoke_view *airbend_player_view(airbend_player *player);
/** The simulation, to read from and to add sources to. The player owns it and steps it. */
AIRBEND_API smoke_simulation *airbend_player_simulation(airbend_player *player);

AIRBEND_END_DECLS
#endif
