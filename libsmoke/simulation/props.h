/* A scene's props, which their driver moves and a simulation carries along. */
#ifndef LIBSMOKE_SIMULATION_PROPS_H
#define LIBSMOKE_SIMULATION_PROPS_H

#include "libsmoke/scene/scene.h"

#include <smoke/simulation.h>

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
    float gain; /* the limiter's */
} prop_set;

/* Release them even on failure. */
airbend_status props_create(smoke_simulation *self, airbend_error *error);
void props_release(prop_set *self);

/* Takes them through the frame that is about to be solved. */
airbend_status props_advance(smoke_simulation *self, double dt, airbend_error *error);

smoke_mesh props_mesh(const prop_set *self, size_t index);

void props_put(const prop_set *self, archive_writer *archive);
void props_get(prop_set *self, archive_reader *archive);

#endif
