/* Fitting fine voxels to the solver's smoke. It sets the target's spans and means, but not the
 * means' border. */
#ifndef LIBSMOKE_FIELD_FIT_H
#define LIBSMOKE_FIELD_FIT_H

#include "common/os/cpu.h"
#include "libsmoke/field/fine_grid.h"

/* target = sharpened source * gain + supply * supply_scale, up to the ceiling, with the grids
 * interpolated. A cell whose ceiling is 0 is left empty. */
typedef struct fit_job {
    const fine_grid *source; /* NULL for the supply alone */
    const fine_grid *target;
    const row_span *runs;
    const cell_grid *gain, *supply, *ceiling; /* without a source, only the supply */
    float supply_scale;
    const cell_grid *offsets; /* still air was not blurred, so is not sharpened */
    float sharpness;
} fit_job;

typedef struct fit_kernels {
    void (*fit_row)(const fit_job *job, int y, int z);
} fit_kernels;

CPU_DECLARE(fit_kernels, fit_kernels);

#endif
