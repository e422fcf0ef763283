/* A scene in motion: the solver, its detail and a renderer, answering gestures. Most programs need
 * nothing else:
 *
 *     smoke_simulation_create(NULL, NULL, &simulation, &error);
 *     smoke_simulation_fire(simulation, &event, &error);
 *     smoke_simulation_step(simulation, 1.0 / 24, &error);
 *     smoke_simulation_draw(simulation, NULL, rgba, 512, 512, 0, &error);
 *
 * Use a simulation from one thread at a time. Simulations share nothing with each other. */
#ifndef SMOKE_SIMULATION_H
#define SMOKE_SIMULATION_H

#include <smoke/props.h>

AIRBEND_BEGIN_DECLS

typedef struct smoke_simulation smoke_simulation;

typedef struct smoke_simulation_options {
    uint64_t struct_size;
    airbend_threads threads;
    airbend_progress_fn *progress; /**< Called between the stages of a step. May be NULL. */
    airbend_warning_fn *warn;      /**< Hears from steps too. May be NULL. */
    void *user;
    /** Whether to keep up the detail that pictures are drawn from. Default 1. At 0 there is detail
     *  only if the scene sets detail.upsample, and otherwise pictures show the solver's cells. */
    int32_t pictures;
    int32_t reserved;
    /** For loading a simulation whose scene has props: the driver that it had. */
    const smoke_prop_driver *prop_driver;
    AIRBEND_PAD_32
} smoke_simulation_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void smoke_simulation_options_init(smoke_simulation_options *options, size_t size);

/** Copies the scene, which may be NULL for the default one. Time starts at the scene's
 *  start_time, less its preroll. You own *out. */
AIRBEND_API airbend_status smoke_simulation_create(const smoke_scene *scene,
                                                   const smoke_simulation_options *options,
                                                   smoke_simulation **out, airbend_error *error);
AIRBEND_API void smoke_simulation_free(smoke_simulation *simulation);

/* ---- Steering ---- */

/** Adds all of a timeline's events or, if one names an unknown gesture, none. Any whose time has
 *  passed start now. Before the first step or gesture, a timeline whose clock starts late moves
 *  the time on to the start_time that smoke_scene_get_info gives for it. It is not kept. */
AIRBEND_API airbend_status smoke_simulation_schedule(smoke_simulation *simulation,
                                                     const smoke_timeline *timeline,
                                                     airbend_error *error);

/** Starts a gesture now, whatever its time says. For a tracked hand, fire "track" with each new
 *  position. A name that is neither an action nor bound by the scene is AIRBEND_EINVAL. */
AIRBEND_API airbend_status smoke_simulation_fire(smoke_simulation *simulation,
                                                 const smoke_event *event, airbend_error *error);

/** Finds the latest action under way that was fired with this id, and where it is in metres: a
 *  ball drifts. position may be NULL. */
AIRBEND_API bool smoke_simulation_find_action(const smoke_simulation *simulation, const char *id,
                                              airbend_vec3 *position);
/** Moves that action to a place in metres, over as long as the last frame took, and turns it. NaN
 *  leaves either as it is. A ball is held again, and takes its smoke along. Returns false if there
 *  is none, or it is a tracked hand, which is moved by firing. */
AIRBEND_API bool smoke_simulation_move_action(smoke_simulation *simulation, const char *id,
                                              airbend_vec3 position, airbend_vec3 direction);
/** Ends every action under way with this id, and returns whether there was one. Its smoke stays. */
AIRBEND_API bool smoke_simulation_cancel_action(smoke_simulation *simulation, const char *id);

/** Hands the scene's [source NAME] to you as a source of the solver, which stays as it is now until
 *  you call smoke_solver_set_source with *id. Taking it again gives the same id. `source` gets what
 *  the scene has for now, and may be NULL. Pass sizeof *source. */
AIRBEND_API airbend_status smoke_simulation_take_source(smoke_simulation *simulation,
                                                        const char *name, smoke_id *id,
                                                        smoke_source *source, size_t size,
                                                        airbend_error *error);
/** Gives that source back to the scene, whose times and keyframes then run it again. */
AIRBEND_API airbend_status smoke_simulation_return_source(smoke_simulation *simulation,
                                                          const char *name, airbend_error *error);

typedef int32_t smoke_body_mode;
enum {
    SMOKE_BODY_SHOWN = 0,    /**< It is only drawn. */
    SMOKE_BODY_STIRRING = 1, /**< It drags the air along, at almost no cost. */
    SMOKE_BODY_SOLID = 2     /**< It is an obstacle, which makes the projection slower. */
};

/** Says where a body's capsules, at most 256, will be at the end of the next step. Keep them in
 *  the same order from call to call; when count or mode changes, the body starts at rest. A capsule
 *  with a NaN in it is untracked, and left out. A count of 0 removes the body. */
AIRBEND_API airbend_status smoke_simulation_set_body(smoke_simulation *simulation,
                                                     const smoke_shape *capsules, size_t count,
                                                     smoke_body_mode mode, airbend_error *error);

/** A body for smoke_simulation_place_body, which copies it. */
typedef struct smoke_body {
    uint64_t struct_size;
    const smoke_shape *capsules; /**< At most 256. */
    size_t count;
    smoke_body_mode mode; /**< Default stirring. */
    airbend_vec3 color;   /**< sRGB from 0 to 1. Default NaN, the view's capsule_color. */
    int32_t hidden;       /**< Nonzero: it moves the air, but is not drawn. */
    int32_t reserved;
} smoke_body;

/** Fills in the defaults. Pass sizeof *body. */
AIRBEND_API void smoke_body_init(smoke_body *body, size_t size);

/** As smoke_simulation_set_body, for one of up to 64 bodies, which come and go without disturbing
 *  each other. The id is yours to choose, and that call's is 0. A NULL body removes it. Each solid
 *  prop counts as a body, with one of the 17 highest ids. */
AIRBEND_API airbend_status smoke_simulation_place_body(smoke_simulation *simulation, uint32_t id,
                                                       const smoke_body *body,
                                                       airbend_error *error);

/** Advances by one frame of dt seconds, in the scene's number of substeps, or more while one of its
 *  obstacles is fast. It allocates nothing while at most 64 sources and actions are at work. Props
 *  allocate only for a longer frame or more limbs than before. After AIRBEND_ECANCELED, the next
 *  call finishes that frame and does no more. */
AIRBEND_API airbend_status smoke_simulation_step(smoke_simulation *simulation, double dt,
                                                 airbend_error *error);

/** Advances by dt seconds to a saved frame on the same grid, without solving. Detail follows it as
 *  it would a step, so a coarse run can be detailed and drawn again. A frame with no
 *  temperature has no heat. */
AIRBEND_API airbend_status smoke_simulation_replay(smoke_simulation *simulation,
                                                   const smoke_volume *frame, double dt,
                                                   airbend_error *error);

/** Removes all smoke and motion, and ends the actions under way. Scheduled ones stay. */
AIRBEND_API void smoke_simulation_clear(smoke_simulation *simulation);

/* ---- Looking ---- */

/** The scene's view, with the camera where its keyframes have it now. Pass sizeof *view. */
AIRBEND_API void smoke_simulation_get_view(const smoke_simulation *simulation, smoke_view *view,
                                           size_t size);

/** Draws the smoke, obstacles and body as smoke_renderer_draw does. A NULL view is the scene's. */
AIRBEND_API airbend_status smoke_simulation_draw(smoke_simulation *simulation,
                                                 const smoke_view *view, uint8_t *rgba,
                                                 int32_t width, int32_t height, size_t stride,
                                                 airbend_error *error);
/** The same, as smoke_renderer_draw_passes does. */
AIRBEND_API airbend_status smoke_simulation_draw_passes(smoke_simulation *simulation,
                                                        const smoke_view *view,
                                                        const smoke_passes *passes,
                                                        airbend_error *error);

/** Returns the props' sound during the latest frame: *count samples at SMOKE_SOUND_RATE, from -0.7
 *  to 0.7, which last until the next frame. NULL if the scene has no props. */
AIRBEND_API const float *smoke_simulation_get_sound(const smoke_simulation *simulation,
                                                    size_t *count);

/** Copies the present frame into a volume, upsampled if the scene sets detail.upsample. */
AIRBEND_API airbend_status smoke_simulation_capture(smoke_simulation *simulation,
                                                    smoke_volume *volume, airbend_error *error);

/** The solver, to read fields and statistics from, and to add sources, forces and obstacles to.
 *  The simulation owns it and steps it. Its clock includes the preroll. */
AIRBEND_API smoke_solver *smoke_simulation_solver(smoke_simulation *simulation);
/** The detail, likewise owned, or NULL when there is none. */
AIRBEND_API smoke_detail *smoke_simulation_detail(smoke_simulation *simulation);
/** The simulation's own copy of its scene. */
AIRBEND_API const smoke_scene *smoke_simulation_scene(const smoke_simulation *simulation);

typedef struct smoke_simulation_info {
    uint64_t struct_size;
    uint64_t frames;       /**< Steps and replays so far. */
    double time;           /**< Seconds, as timelines count them. */
    double solver_seconds; /**< How long the solver's share of the last frame took. */
    double detail_seconds; /**< And the detail's. */
} smoke_simulation_info;

/** Pass sizeof *info. */
AIRBEND_API void smoke_simulation_get_info(const smoke_simulation *simulation,
                                           smoke_simulation_info *info, size_t size);

/* ---- Checkpoints ---- */

/** Writes everything to one file: the scene and its files, gestures under way and to come, the
 *  body, the solver and the detail. tag is yours to choose, and comes back from loading. */
AIRBEND_API airbend_status smoke_simulation_save(const smoke_simulation *simulation,
                                                 const char *path, uint64_t tag,
                                                 airbend_error *error);
/** The same into new memory, which you free(). */
AIRBEND_API airbend_status smoke_simulation_save_memory(const smoke_simulation *simulation,
                                                        uint64_t tag, void **data, size_t *size,
                                                        airbend_error *error);

/** The simulation continues with the same bytes on the same CPU path. It has detail if the saved
 *  one had. options and tag may be NULL. You own *out. */
AIRBEND_API airbend_status smoke_simulation_load(const char *path,
                                                 const smoke_simulation_options *options,
                                                 smoke_simulation **out, uint64_t *tag,
                                                 airbend_error *error);
/** The same from memory, which is not kept. */
AIRBEND_API airbend_status smoke_simulation_load_memory(const void *data, size_t size,
                                                        const smoke_simulation_options *options,
                                                        smoke_simulation **out, uint64_t *tag,
                                                        airbend_error *error);

AIRBEND_END_DECLS
#endif
