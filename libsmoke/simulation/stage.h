/* One step's stretch of time, as the parts of a simulation see it. */
#ifndef LIBSMOKE_SIMULATION_STAGE_H
#define LIBSMOKE_SIMULATION_STAGE_H

#include "libsmoke/scene/domain.h"

/* Sums of frame times miss round numbers by far less than this. */
#define TIME_SLACK 1e-7

typedef struct stage {
    smoke_solver *solver;
    const domain_box *domain;
    double from, to; /* on the timeline's clock */
} stage;

/* Runs a source for the part of [start, end) that lies in this step, if any. */
airbend_status stage_emit(const stage *self, smoke_source source, double start, double end,
                          airbend_error *error);

#endif
