/* Props: things in a scene that bend, are touched and make sound. libsmoke keeps their settings,
 * blocks the air with them, draws them and mixes their sound, but a driver moves them. Most
 * programs use libairbend's, through airbend_scene_accept_props. */
#ifndef SMOKE_PROPS_H
#define SMOKE_PROPS_H

#include <smoke/scene.h>

AIRBEND_BEGIN_DECLS

/** Samples a second of a simulation's sound, which is mono. */
enum { SMOKE_SOUND_RATE = 48000 };

/** A scene's [prop] section, for the driver. The model's file lasts until `create` returns. */
typedef struct smoke_prop {
    uint64_t struct_size;
    const smoke_file *model;
    AIRBEND_PAD_32
    airbend_vec3 position;
    airbend_quat rotation;
    /** In the model's own axes: the point of its bounding box that goes to the position, from 0 to
     *  1 along each. NaN is the model's origin. */
    airbend_vec3 pivot;
    float drag, volume; /**< They scale the air's force, and the sound. */
    float cell_size;    /**< The solver's. */
    int32_t solid;      /**< Nonzero if its capsules will block the air. */
} smoke_prop;

/** What a prop meets in one frame. */
typedef struct smoke_prop_frame {
    uint64_t struct_size;
    double seconds;
    const smoke_solver *air; /**< As it is at the frame's start. */
    /** [moment_count][limb_count] capsules, at even steps from the frame's start to its end: the
     *  bodies, and obstacles that are spheres or capsules. One that is not there has a NaN. */
    const smoke_shape *limbs;
    size_t moment_count, limb_count;
    float *samples; /**< The frame's sound, to add to. 1 is full scale. */
    size_t sample_count;
    airbend_vec3 listener; /**< Where the sound is heard: the camera's place, in metres. */
    int32_t reserved;
} smoke_prop_frame;

/** A prop as it is now. The arrays are the driver's, and last until its next call. */
typedef struct smoke_prop_pose {
    smoke_mesh mesh;             /**< The scene gives its colour. */
    const smoke_shape *capsules; /**< They block the air. At most 256, and always as many. */
    size_t capsule_count;
} smoke_prop_pose;

/** What moves props. `create` makes a handle for each prop of each simulation, which the other
 *  calls then get. */
typedef struct smoke_prop_driver {
    uint64_t struct_size;
    airbend_status (*create)(const smoke_prop *settings, void **prop, airbend_error *error);
    void (*destroy)(void *prop);
    /** Moves it through one frame, before the air moves. */
    void (*step)(void *prop, const smoke_prop_frame *frame);
    smoke_prop_pose (*pose)(const void *prop);
    /** Returns how many numbers its state has, and writes them unless `state` is NULL. */
    size_t (*save)(const void *prop, double *state);
    /** Takes back what `save` wrote, when a checkpoint is loaded. */
    void (*restore)(void *prop, const double *state);
    /** Gives a model's bounding box in its own axes, so that a fitted domain and camera have room
     *  for it, or returns false. May be NULL. */
    bool (*measure)(const smoke_file *model, airbend_vec3 *low, airbend_vec3 *high);
    AIRBEND_PAD_32
} smoke_prop_driver;

/** From now on, this moves the props of the scene and its copies. It is borrowed, and may be NULL.
 *  Simulating a scene that has props but no driver is AIRBEND_EUNSUPPORTED. */
AIRBEND_API void smoke_scene_set_prop_driver(smoke_scene *scene, const smoke_prop_driver *driver);

AIRBEND_END_DECLS
#endif
