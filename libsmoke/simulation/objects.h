/* A scene's sources, obstacles and performers, kept up to date in a solver. */
#ifndef LIBSMOKE_SIMULATION_OBJECTS_H
#define LIBSMOKE_SIMULATION_OBJECTS_H

#include "libsmoke/simulation/placed.h"

typedef struct object_set {
    placed_object *items;
    /* Apart from the items, so that a step passes over thousands at little cost. */
    object_life *lives;
    size_t count;
    size_t *movers; /* the obstacles that move */
    size_t mover_count, mesh_count;
    size_t drawn_parts; /* of all but the sources */
    smoke_id *leaving;  /* scratch, with room for that many */
    bool emits_evenly;  /* in a run that release 1.0 began, whose sources had no noise */
} object_set;

/* Borrows the scene. Release it even on failure. */
airbend_status objects_load(object_set *self, const smoke_scene *scene, const domain_box *domain,
                            airbend_error *error);
void objects_release(object_set *self);
/* Decides when each is there, in a shot that begins at this time. */
void objects_set_start(object_set *self, double shot_start);

/* Gives a solver the meshes and the sources' channels, and puts the obstacles at rest where they
 * are at the step's end. */
airbend_status objects_install(object_set *self, const substep *now, airbend_error *error);
airbend_status objects_apply(object_set *self, const substep *step, airbend_error *error);
/* Takes the obstacles that are not there at `time` out of the solver. */
void objects_remove_absent(object_set *self, smoke_solver *solver, double time);

/* The ids that the solver gave. */
void objects_put(const object_set *self, archive_writer *archive);
void objects_get(object_set *self, archive_reader *archive);
/* Whether the solver has each mesh's form, which a damaged file or a host may have taken away. */
bool objects_have_forms(const object_set *self, const smoke_solver *solver);

#endif
