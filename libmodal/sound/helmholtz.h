/* Finds the pressure on every panel for one mode. */
#ifndef LIBMODAL_SOUND_HELMHOLTZ_H
#define LIBMODAL_SOUND_HELMHOLTZ_H

#include "libmodal/sound/kernels.h"
#include "libmodal/sound/panels.h"

/* One thread's room to work. */
typedef struct helmholtz_solver helmholtz_solver;

/* NULL if memory runs out. */
helmholtz_solver *helmholtz_make(const panel_equations *equations);
void helmholtz_free(helmholtz_solver *self);

/* Reads the sources' volumes and writes their pressures. Returns whether it converged. */
bool helmholtz_solve(helmholtz_solver *self, float wavenumber, float *sources);

#endif
