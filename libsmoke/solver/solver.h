/* The solver's handle, for the files that implement <smoke/solver.h>. */
#ifndef LIBSMOKE_SOLVER_SOLVER_H
#define LIBSMOKE_SOLVER_SOLVER_H

#include "libsmoke/solver/advect/splitting.h"
#include "libsmoke/solver/advect/tracing.h"
#include "libsmoke/solver/control.h"
#include "libsmoke/solver/obstacles.h"
#include "libsmoke/solver/project/projection.h"
#include "libsmoke/solver/sources.h"
#include "libsmoke/solver/tiles/views.h"

/* How far the step in progress has got. All zero between steps. */
typedef struct step_progress {
    double whole_dt, left; /* the second counts the part in progress */
    int parts_done, substeps, iterations;
    bool is_slowed;
    /* Of the part in progress; see parts.h. */
    double dt, pace;
    smoke_advection advection;
    int advection_passes;
    int stages_done;
    bool was_interrupted;      /* the host has had a chance to change sources and obstacles */
    bool has_undrawn_obstacle; /* and added one where there may be no tiles */
} step_progress;

/* What the steps so far add up to. Amounts of smoke are in cells of density 1. */
typedef struct solver_history {
    uint64_t steps;
    double time, last_dt;
    double last_part, last_pace; /* in seconds, and in strides a second */
    double emitted, outflow, dissipated;
    int32_t iterations, substeps;
    uint64_t slowed_steps;
} solver_history;

struct smoke_solver {
    smoke_solver_options options;
    air air;
    splitting splitting;
    tracing tracing;
    projection projection;
    tiling tiling;
    dense_views *views; /* NULL without tiles */
    form_list forms;
    source_list sources;
    obstacle_list obstacles;
    smoke_id last_id;
    solver_history history;
    step_progress step;
    enclosing_step enclosing;
};

smoke_solver_options solver_default_options(void);
airbend_status solver_check_memory(const smoke_solver_options *options, bool with_obstacles,
                                   airbend_error *error);

/* Puts a row of channel_table into use. */
airbend_status solver_need_channel(smoke_solver *self, int row, airbend_error *error);

/* Take items that have been checked and have their ids. */
airbend_status solver_keep_source(smoke_solver *self, live_source source, airbend_error *error);
airbend_status solver_keep_obstacle(smoke_solver *self, obstacle item, airbend_error *error);

#endif
