/* From a mode's motion to the pressure at a listener. A transfer is that pressure for each unit of
 * the mode's acceleration, without the delay of the journey. */
#ifndef LIBMODAL_SOUND_TRANSFER_H
#define LIBMODAL_SOUND_TRANSFER_H

#include "libmodal/model/model.h"
#include "libmodal/sound/kernels.h"

#include <modal/sound.h>

#define AIR_DENSITY 1.204
#define SOUND_SPEED 343.0
#define LOWEST_AUDIBLE 20.0
#define HIGHEST_AUDIBLE 20000.0

static inline float wavenumber_of(double frequency) {
    return (float)(2 * PI * frequency / SOUND_SPEED);
}

/* The pressure for a unit of displacement. */
static inline double transfer_amplitude(phasor transfer, double frequency) {
    return hypot(transfer.real, transfer.imaginary) * (2 * PI * frequency) * (2 * PI * frequency);
}

phasor radiation_transfer(const radiation *self, const sound_kernels *kernels, size_t mode,
                          double frequency, vec3 listener);

/* For a model without radiation: the size of each mode's transfer, times the distance that
 * guessed_distance gives. */
void guess_transfers(const modal_model *model, double *transfers);
double guessed_distance(const modal_model *model, vec3 listener);

/* Of the surface, from the centre of mass. */
float model_radius(const modal_model *model);

static inline vec3 model_centre(const modal_model *model) {
    return (vec3){(float)model->centre[0], (float)model->centre[1], (float)model->centre[2]};
}

#endif
