/* What is inside a simulation. */
#ifndef LIBSMOKE_SIMULATION_SIMULATION_H
#define LIBSMOKE_SIMULATION_SIMULATION_H

#include "libsmoke/field/packed.h"
#include "libsmoke/scene/camera_path.h"
#include "libsmoke/simulation/actions.h"
#include "libsmoke/simulation/body.h"
#include "libsmoke/simulation/pace.h"
#include "libsmoke/simulation/props.h"

/* How far a frame has come, so that a cancelled one can be finished. */
typedef struct frame_progress {
    double dt; /* 0 between frames */
    int32_t substeps_done;
    /* A fast obstacle cuts a substep into parts. */
    double substep_start, substep_left; /* the second is 0 between substeps */
    paced_part part;
    bool is_prepared;                    /* the solver has the sources of that part */
    smoke_id sources_after, last_source; /* and their ids lie between these */
} frame_progress;

typedef struct drawn_shapes {
    smoke_shape *shapes;
    vec3 *colors;
    size_t count, shape_capacity, color_capacity;
    smoke_mesh *meshes;
    size_t mesh_count, mesh_capacity;
} drawn_shapes;

struct smoke_simulation {
    smoke_scene *scene;
    domain_box domain;
    smoke_solver *solver;
    smoke_detail *detail;     /* may be NULL */
    smoke_renderer *renderer; /* made for the first picture */

    const section **changes; /* in order of time */
    size_t change_count;
    action_queue actions;
    object_set objects;
    body_set bodies;
    prop_set props;
    camera_path camera;

    smoke_simulation_info info;
    double last_dt, last_pace;
    warning_sink warnings;
    bool has_warned_of_pace;
    frame_progress frame;

    drawn_shapes drawn;
    packed_field replayed_solid; /* from the latest replayed frame, if it had any */
};

airbend_status simulation_import_options(const smoke_simulation_options *theirs,
                                         smoke_simulation_options *options, airbend_error *error);

/* Takes the scene, and makes all that needs no solver. Free *out even on failure. */
airbend_status simulation_begin(smoke_scene *scene, smoke_simulation **out, airbend_error *error);
airbend_status simulation_add_detail(smoke_simulation *self, airbend_error *error);
/* Puts into use what a gesture with these would, so that no step allocates. NaN is none. */
airbend_status simulation_expect(smoke_simulation *self, float heat, float fuel, vec3 color,
                                 airbend_error *error);
/* Sets the time to the scene's start. */
void simulation_set_start(smoke_simulation *self);
/* From now, for so many seconds. */
substep simulation_substep(const smoke_simulation *self, double seconds);
/* Threads that run on the solver's, so that a simulation has one pool. */
airbend_threads simulation_threads(const smoke_simulation *self);

/* The present fields, with room for the views that the flow points to. */
typedef struct flow_view {
    smoke_flow flow;
    smoke_field density, velocity[3], solid, flame, color[3];
} flow_view;

/* Unless it `is_whole`, the velocity may be 0 far from any smoke. */
void simulation_view_flow(const smoke_simulation *self, bool is_whole, flow_view *view);
/* See solver_view_field for `is_near_only`. */
airbend_status simulation_capture(smoke_simulation *self, smoke_volume *volume, bool is_near_only,
                                  airbend_error *error);

#endif
