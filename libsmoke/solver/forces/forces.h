/* What acts on all the air: buoyancy, vorticity confinement, noise, wind and the like. */
#ifndef LIBSMOKE_SOLVER_FORCES_FORCES_H
#define LIBSMOKE_SOLVER_FORCES_FORCES_H

#include "libsmoke/solver/forces/noise.h"

/* Buoyancy, confinement, turbulence and wind. Leaves each layer as air_close_layer does. Returns
 * whether the speed limit held any air back. */
bool forces_accelerate(air *fluid, const smoke_solver_options *options, double time, float dt);

/* How many calls of forces_diffuse a step needs, each with the `share` that this gives. */
int forces_plan_diffusion(const air *fluid, float viscosity, float dt, float *share);
/* Moves each velocity by `share` of its difference from each of its six neighbours. */
void forces_diffuse(air *fluid, const vec3 *wall_velocity, float share, float dt);

/* Decays a centred field, and returns the amount that went, in cells. */
double forces_fade(air *fluid, float *field, float rate, float dt);

/* ---- The kernels, each run once per layer ---- */

#define GRAVITY 9.81f

/* Spare fields 0 to 2 hold the curl at cell centres and then the change in velocity there. */
enum { SPARE_CURL_LENGTH = 3 };

/* In the partial results, after the sums of confinement along each axis. */
enum { FASTEST_BEFORE_LIMIT = AXIS_COUNT };

typedef struct force_job {
    air *air;
    int span;                         /* the cells across which confinement takes differences */
    int span_along_x, period_along_x; /* the period is 0 unless that axis is periodic */
    bool keeps_momentum;              /* some axis is */
    float confinement;                /* per unit of curl, which is four times such a difference */
    float pattern_per_cell;           /* the scale of its unevenness */
    float vigour_per_curl;            /* scales confinement, up to 1 */
    float lifts[CHANNEL_COUNT];       /* m/s per unit */
    float kept;                       /* the share of the velocity that the wind leaves */
    float added[AXIS_COUNT];          /* m/s, everywhere */
    float speed_limit;
    /* m/s in smoke and in hot air. A noise is NULL when its stirring is 0. */
    float stirring, flame_stirring;
    const noise *noise, *flame_noise;
} force_job;

typedef struct scaling_job {
    air *air;
    float *field; /* for fading */
    float factor;
} scaling_job;

typedef struct force_kernels {
    pool_task_fn *find_curl;     /* of a force_job */
    pool_task_fn *find_changes;  /* leaves the sum of the confinement in the partial results */
    pool_task_fn *apply_changes; /* and closes the layer */
    pool_task_fn *diffuse;       /* of a scaling_job, from the velocity into the spare fields */
    pool_task_fn *fade;          /* leaves the sum of what went in the partial results */
    /* At the cells from (x, y, z) on along X. */
    void (*sample_noise)(const noise *of, int x, int y, int z, float values[CPU_MAX_LANES]);
} force_kernels;

CPU_DECLARE(force_kernels, force_kernels);

#endif
