/* Sources and forces: what adds, removes and pushes within a shape. */
#ifndef LIBSMOKE_SOLVER_SOURCES_H
#define LIBSMOKE_SOLVER_SOURCES_H

#include "libsmoke/shapes/shape.h"
#include "libsmoke/solver/air/air.h"

typedef struct live_source {
    smoke_id id;
    smoke_source settings;
    smoke_shape last_shape; /* where it was at the end of the last step */
    smoke_shape goal;       /* scratch, for parts.h */
    /* It lasts for part of one step, and goes the whole way from last_shape in that time. */
    bool sweeps_in_life;
} live_source;

typedef struct source_list {
    live_source *items;
    size_t count, capacity;
} source_list;

/* Checks a caller's source and copies it. */
airbend_status source_import(smoke_source *out, const smoke_source *theirs, const form_list *forms,
                             airbend_error *error);

/* NULL when there is none. */
live_source *source_list_find(const source_list *self, smoke_id id);
bool source_list_remove(source_list *self, smoke_id id);

/* The window that a source acts in, in the step from `time`. It reads a cell further. */
cell_box source_cells(const live_source *source, const air *fluid, const form_list *forms,
                      double time, double dt);

typedef struct source_effects {
    double gained;          /* the smoke added less that absorbed, in cells of density 1 */
    bool has_filled_solids; /* a covered source has, so they must be emptied into the air */
} source_effects;

/* Applies every source for the part of the step from `time` that it is alive, and drops those that
 * have ended. */
source_effects source_list_apply(source_list *self, air *fluid, const form_list *forms,
                                 uint32_t seed, double time, double dt);

#endif
