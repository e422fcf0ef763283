/* A prop's sound: what a limb's strike does, and how loud that is. */
#ifndef LIBAIRBEND_PROPS_VOICE_H
#define LIBAIRBEND_PROPS_VOICE_H

#include "libairbend/props/limbs.h"

#include <modal/sound.h>

/* The most samples that one tick adds. */
enum { TICK_SAMPLES = 64 };

typedef struct prop_voice {
    modal_sound *sound;
    vec3 centre;
    float distance; /* of the listener, who keeps only the camera's direction */
    float mass;     /* that a limb meets */
    float gain;     /* from pascals to full scale */
} prop_voice;

/* `scratch` has room for the surface's vertices. Release it even on failure. */
airbend_status voice_init(prop_voice *self, const modal_model *model, float size, float volume,
                          vec3 *scratch, airbend_error *error);
void voice_release(prop_voice *self);

void voice_listen(const prop_voice *self, vec3 camera);
/* Adds a tick to the samples. */
void voice_play(const prop_voice *self, limb_touch touch, float *samples, size_t count);

#endif
