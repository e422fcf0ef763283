/* What the checks of a scene share. They warn of settings that can do nothing. */
#ifndef LIBSMOKE_SCENE_CHECK_FINDINGS_H
#define LIBSMOKE_SCENE_CHECK_FINDINGS_H

#include "libsmoke/scene/object.h"

typedef struct scene_review {
    const smoke_scene *scene;
    const smoke_timeline *timeline; /* may be NULL */
    warning_sink warnings;
    domain_box domain;
    smoke_solver_options air;
    double start, first_step, end; /* of the shot; its end is INFINITY where that is not known */
    scene_object *objects;
    size_t object_count;
} scene_review;

/* "[source chimney] " and then the text, at the section's line. */
void warn_of_section(const scene_review *self, const section *about, const char *format, ...)
    PRINTF_LIKE(3);

void warn_of_idle_keys(const scene_review *self);
/* Sources and obstacles that are outside the domain, covered, or fill every cell. */
airbend_status warn_of_misplaced_objects(const scene_review *self, airbend_error *error);
/* Reads its keyframes too. */
airbend_status review_camera(const scene_review *self, airbend_error *error);

#endif
