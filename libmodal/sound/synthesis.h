/* What a whole strike needs to know of the synthesiser. */
#ifndef LIBMODAL_SOUND_SYNTHESIS_H
#define LIBMODAL_SOUND_SYNTHESIS_H

#include <modal/sound.h>
#include <modal/tree.h>

modal_surface_point sound_nearest(const modal_sound *self, airbend_vec3 point);

/* Whether a mode oscillates, and below half the sample rate. */
bool sound_has_mode(const modal_sound *self, size_t mode);

/* The pressure of a mode's ringing now. */
double sound_mode_amplitude(const modal_sound *self, size_t mode);

#endif
