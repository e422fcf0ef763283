/* What is seen: a figure and the smoke that answers it. Calls that return false have printed why.
 */
#ifndef CLI_AIRBEND_STAGE_H
#define CLI_AIRBEND_STAGE_H

#include "cli/support/picture.h"

#include <gesture/spot.h>
#include <mocap/figure.h>
#include <smoke/smoke.h>

#define STAGE_BODY_CHOICES "inside|beside|hidden"
typedef enum stage_body { BODY_INSIDE, BODY_BESIDE, BODY_HIDDEN } stage_body;

typedef struct stage {
    smoke_scene_info shot;
    airbend_vec3 size; /* of the domain */
    stage_body body;
    smoke_simulation *simulation;
    smoke_budget *budget;
    mocap_figure *figure;
    smoke_view view, first_view;
    picture canvas;
    bool has_met_unbound;
} stage;

/* Close it either way. */
bool stage_open(stage *self, const smoke_scene *scene, stage_body body, airbend_threads threads);
void stage_close(stage *self);

/* Moves a position to the figure's joint, if the figure stands in the smoke and has that joint. */
void stage_reach(const stage *self, const char *joint, airbend_vec3 *position);
/* Starts an action, or what the scene binds the name to. A name that it doesn't bind shoots. */
bool stage_act(stage *self, const char *name, const gesture_event *event);

bool stage_step(stage *self, double seconds);
bool stage_draw(stage *self);
/* Takes the seconds that a frame's work took, and sets the quality of the next. */
void stage_spend(stage *self, double seconds);
double stage_mass(stage *self);

/* In degrees, and as a factor. */
void stage_orbit(stage *self, float yaw, float pitch);
void stage_zoom(stage *self, float factor);
void stage_reset_view(stage *self);

#endif
