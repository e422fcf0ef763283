/* The fields that every stage of a step works on, and the kernels that measure them. */
#ifndef LIBSMOKE_SOLVER_AIR_AIR_H
#define LIBSMOKE_SOLVER_AIR_AIR_H

#include "common/os/cpu.h"
#include "libsmoke/field/channels.h"
#include "libsmoke/field/ghosts.h"
#include "libsmoke/field/pipeline.h"

/* Speeds are held to this many cells a step. Beyond it, floats could not resolve the divergence
 * that projection promises. */
#define AIR_MAX_CELLS_PER_STEP 256.0f

enum { AIR_SPARE_FIELDS = 4, AIR_PARTIAL_VALUES = 4 };

/* What one task adds to a reduction. Combining these in task order makes the result independent
 * of the threads. */
typedef struct partial_result {
    double values[AIR_PARTIAL_VALUES];
} partial_result;

/* Extremes of the velocity, and of its differences across a cell, in m/s. */
typedef struct air_extremes {
    float speed;
    float divergence; /* outside obstacles */
} air_extremes;

/* The fastest that a layer's cells lose air, in m/s, while the sweeps of advection are out of step.
 * None is negative. */
typedef struct air_stretch {
    float y_ahead;  /* by spreading along Y, or by closing in along X, Z or both */
    float y_behind; /* the other way round */
    float skew;     /* by spreading faster along one of X and Z than along the other */
    /* Sums over the cells of a squared spread, that of a round jet along its axis, and its square.
     */
    float squares, fourths;
} air_stretch;

typedef struct air {
    grid grid;
    domain_box domain;
    pool *threads;
    cpu_path path;
    /* In seconds, or 0. The speed limit is for this, if a step is cut into parts. */
    float whole_step;

    float *velocity[AXIS_COUNT]; /* between steps, with ghosts as air_bound_velocity leaves them */
    float *channels[CHANNEL_COUNT]; /* NULL while not in use */
    float *flame;                   /* NULL without fuel */
    float *expansion;               /* likewise; the net m/s that burning sends out of each cell */
    float *pressure;                /* in m^2/s^2; NULL unless the host asked to keep it */
    float *solid;           /* with ghosts; NULL while there are no obstacles, and not owned */
    cell_box solid_bounds;  /* along Y and Z, no solid cell is outside these */
    uint64_t solid_version; /* from 1; it rises whenever they are drawn */
    float *guess;    /* the last pressure in m/s, for a coarse projection to start from, or NULL */
    struct air *far; /* the air outside the tiles in use, while the grid is sparse; not owned */
    float *spare[AIR_SPARE_FIELDS];    /* any stage may overwrite these */
    partial_result *partials;          /* one for each layer or row of faces */
    ghosted_field sliding[AXIS_COUNT]; /* the velocity, with its rules for sliding */
    air_extremes extremes;             /* as of the last air_measure */
    air_stretch *stretches;            /* likewise, for each layer */
} air;

/* It has no channel yet, and borrows the threads. */
airbend_status air_init(air *self, const domain_box *domain,
                        const smoke_boundary sides[SMOKE_SIDE_COUNT], pool *threads,
                        airbend_error *error);
void air_release(air *self);

/* Stops flow through walls and fills the velocity's ghosts so that each ghost cell stretches like
 * the cell beside it. With wall_velocity, air sticks to no-slip walls; without, it slides. */
void air_bound_velocity(air *self, const vec3 *wall_velocity);
/* The same in two parts, where air slides: a task for each layer of faces, and then the rest. */
void air_bound_layer(void *air_address, size_t layer, size_t worker);
void air_bound_ends(air *self);
/* As air_bound_layer, but it may leave out the ghosts that are not a cell's face. */
void air_close_layer(void *air_address, size_t layer, size_t worker);
void air_swap_velocity_and_spares(air *self);
/* Updates extremes and stretches. The velocity must be bounded. */
void air_measure(air *self);
/* Of all the layers. */
air_stretch air_whole_stretch(const air *self);
/* A bound on the speed along any axis. */
float air_fastest_face(const air *self);
/* As air_measure, in the last pass of `work`, which it runs. */
void air_finish_by_measuring(air *self, pipeline *work);
/* Adds to a component everywhere, in the far air too. Bound and measure it afterwards. */
void air_add_velocity(air *self, int axis, float added);
/* Adds to `work` the passes that subtract a gradient and measure the result, and runs it. */
void air_subtract_gradient(air *self, pipeline *work, const float *pressure,
                           float *const gates[AXIS_COUNT]);
/* Fills the ghosts along X, which are all that a pressure needs. */
void air_bound_pressure(const grid *cells, float *pressure, int y);
/* Fills all of them, on any grid. */
void air_fill_pressure_ghosts(const grid *cells, float *pressure);
/* Writes the net flow into each cell that is not solid, in m/s. Its layers must be closed. */
void air_find_inflow(const air *self, float *inflow);

typedef struct field_job {
    const air *air;
    float *field;
} field_job;

/* air_find_inflow and air_bound_pressure as tasks of a field_job, for a pipeline. */
void air_find_layer_inflow(void *job, size_t layer, size_t worker);
void air_bound_pressure_layer(void *job, size_t layer, size_t worker);

/* Combine one of the values of the first `count` partial results. */
double air_sum_partials(const air *self, size_t count, int value);
double air_largest_partial(const air *self, size_t count, int value);

static inline air_stretch air_stretch_of_both(air_stretch a, air_stretch b) {
    return (air_stretch){MAX(a.y_ahead, b.y_ahead), MAX(a.y_behind, b.y_behind),
                         MAX(a.skew, b.skew), a.squares + b.squares, a.fourths + b.fourths};
}

static inline float air_speed_limit(const air *self, float dt) {
    return AIR_MAX_CELLS_PER_STEP * self->domain.cell_size / MAX(dt, self->whole_step);
}

static inline double air_cell_volume(const air *self) {
    return (double)self->domain.cell_size * self->domain.cell_size * self->domain.cell_size;
}

static inline bool air_is_solid(const air *self, ptrdiff_t index) {
    return self->solid && self->solid[index] != 0;
}

/* NULL unless a row of cells, or of the faces below and before them, may touch a solid. */
static inline const float *air_solid_near(const air *self, int y, int z) {
    const cell_box *box = &self->solid_bounds;
    return y >= box->low[AXIS_Y] && y <= box->high[AXIS_Y] && z >= box->low[AXIS_Z] &&
                   z <= box->high[AXIS_Z]
               ? self->solid
               : NULL;
}

static inline pipeline air_pipeline(const air *self) {
    return (pipeline){&self->grid, self->threads};
}

/* The pressure at a place along an axis is this times that at its grid_fold. */
static inline float air_pressure_factor(const grid *cells, int axis, int place) {
    bool is_past = place < 0 || place >= cells->size[axis];
    return is_past && grid_is_open(cells, axis, place > 0) ? 1 - GRID_OPEN_SIDE_WEIGHT : 1;
}

/* Where measure_layer leaves its results in the layer's partial_result. */
enum { AIR_SPEED, AIR_DIVERGENCE };

/* Over the independent samples of a field. */
typedef struct field_totals {
    double sum, sum_of_squares;
    double moment[AXIS_COUNT]; /* each value times its index along the axis */
    float largest;             /* magnitude */
} field_totals;

typedef struct gradient_job {
    air *air;
    const float *pressure; /* in m/s, bounded by air_bound_pressure */
    /* For each face along an axis, its share of the gradient. NULL gives 1. */
    const float *gates[AXIS_COUNT];
    bool is_last; /* the layer is then bounded too */
} gradient_job;

/* Finds how the control volumes of each component's faces stretch. The air must be measured. */
typedef struct face_stretch_job {
    const air *air;
    air_stretch calm; /* where cells are within this, theirs stands for the faces' */
    air_stretch (*found)[AXIS_COUNT]; /* for each layer of cells */
} face_stretch_job;

typedef struct air_kernels {
    pool_task_fn *measure_layer; /* of an air */
    pool_task_fn *measure_faces; /* of a face_stretch_job */
    /* Writes the net flow into each cell of layer y to a field, and 0 for solids and padding. */
    void (*inflow_of_layer)(const air *self, int y, float *inflow);
    pool_task_fn *subtract_gradient; /* of a gradient_job; it then closes the layer */
    pool_task_fn *stop_at_solids;    /* of an air: zeroes the faces that touch a solid */
    field_totals (*total)(const grid *cells, const float *values, int placement);
} air_kernels;

CPU_DECLARE(air_kernels, air_kernels);

static inline const air_kernels *air_kernels_for(const air *self) {
    return CPU_SELECT(self->path, air_kernels);
}

#endif
