/* A gesture, once the scene has said what it does and every default has been decided. */
#ifndef LIBSMOKE_SCENE_TIMED_ACTION_H
#define LIBSMOKE_SCENE_TIMED_ACTION_H

#include "libsmoke/scene/domain.h"

typedef struct timed_action {
    double start, duration;
    uint64_t id; /* a hash of the event's */
    action action;
    vec3 position;  /* metres */
    vec3 direction; /* of unit length */
    vec3 aim;       /* the direction before it was tilted; not kept in checkpoints */
    float radius;
    float strength; /* times actions.speed */
    float smoke;    /* scales the density emitted */
    float heat;     /* temperature per unit of that density */
    float fuel;     /* scales the fuel emitted, as `smoke` does the density */
    vec3 color;     /* sRGB, or NaN */
    /* The section of the performer whose joint it comes from, or 0; and that joint. */
    uint32_t performer;
    int32_t joint;
} timed_action;

/* The event must have been through event_import. An ignored gesture becomes ACTION_NONE. */
airbend_status action_resolve(const smoke_scene *scene, const domain_box *domain,
                              const smoke_event *event, timed_action *out, airbend_error *error);

/* When an event acts: perhaps at its peak, and later by its performer's offset. */
double event_start(const smoke_scene *scene, const smoke_event *event);

/* The action behind a gesture's name, or -1. */
int action_of_gesture(const smoke_scene *scene, const char *gesture);
/* The way that one of the six blowing actions goes; zero for the others. */
vec3 action_direction(action which);

#endif
