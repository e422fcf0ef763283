/* The wisps' work at the solver's resolution. Each kernel does one Z slice, border included. */
#ifndef LIBSMOKE_DETAIL_GUIDE_H
#define LIBSMOKE_DETAIL_GUIDE_H

#include "common/os/cpu.h"
#include "libsmoke/detail/layer.h"

/* The terms that turn carried levels into fitted ones: fitted = gain * carried + supply, up to a
 * ceiling. */
typedef struct guide_job {
    const cell_grid *density; /* the smoke to match */
    const cell_grid *wanted;  /* that, blurred */
    const cell_grid *present; /* the carried levels, blurred alike */
    const cell_grid *before;  /* `wanted` as it was a step ago */
    const cell_grid *offsets; /* three */
    const smoke_field *solid; /* may be NULL */
    float levels_per_density; /* in the fitted fine grid */
    float levels_per_carried_level;
    float faint;
    float trickle; /* the share of missing smoke that is made up where none is new */
    float erosion; /* the share of a surplus that is taken off evenly, and not in proportion */
    float most;    /* of the ceiling, as a density */
    const cell_grid *gain, *supply;
    const cell_grid *ceiling; /* which comes as the density, spread */
} guide_job;

typedef struct guide_kernels {
    /* Averages a velocity from the faces across `axis` to the centres, and scales it. */
    void (*centre)(const cell_grid *to, const smoke_field *faces, int axis, float scale,
                   row_span rows, int z);
    /* Where each cell's air came from, relative to the cell, by the midpoint rule. Cells that
     * are not smoky get a cheaper, straight trace. */
    void (*trace_back)(const cell_grid offsets[3], const cell_grid motion[3],
                       const smoky_cells *smoky, int z);
    /* Raises each cell of air to a share of its largest neighbour, so nothing passes a solid. */
    void (*spread)(const cell_grid *to, const cell_grid *from, const smoke_field *solid, int z);
    void (*guide)(const guide_job *job, int z);
} guide_kernels;

CPU_DECLARE(guide_kernels, guide_kernels);

#endif
