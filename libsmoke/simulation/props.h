/* A scene's props, which their driver moves and a simulation carries along. */
#ifndef LIBSMOKE_SIMULATION_PROPS_H
#define LIBSMOKE_SIMULATION_PROPS_H

#include "libsmoke/simulation/body.h"
#include "libsmoke/simulation/objects.h"

/* The bodies that block the air for props have the ids from here on. */
#define FIRST_PROP_BODY (UINT32_MAX - SCENE_MAX_PROPS)

typedef struct placed_prop {
    const prop_settings *settings;
    void *handle;
    double *state; /* scratch, for checkpoints */
} placed_prop;

typedef struct prop_set {
    smoke_prop_driver driver;
    placed_prop items[SCENE_MAX_PROPS];
    size_t count;
    smoke_shape *limbs;
    float *samples; /* of the latest frame */
    size_t sample_count, sample_capacity, limb_capacity;
    double seconds_heard;
    float lows[3]; /* what each stage of the filter takes out */
    float gain;    /* the limiter's */
} prop_set;

/* The rest of the simulation, at the start of a frame. */
typedef struct prop_world {
    smoke_solver *solver;
    const object_set *objects;
    body_set *bodies;
    double time, dt;
    vec3 listener;
} prop_world;

/* Release them even on failure. */
airbend_status props_create(prop_set *self, const smoke_scene *scene, const domain_box *domain,
                            airbend_error *error);
void props_release(prop_set *self);

/* Takes them through the frame that is about to be solved. */
airbend_status props_advance(prop_set *self, const prop_world *world, airbend_error *error);

smoke_mesh props_mesh(const prop_set *self, size_t index);

void props_put(const prop_set *self, archive_writer *archive);
void props_get(prop_set *self, archive_reader *archive);

#endif
