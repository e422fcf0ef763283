/* The host's tracked bodies: rows of capsules that are drawn, and may stir or block the air. */
#ifndef LIBSMOKE_SIMULATION_BODY_H
#define LIBSMOKE_SIMULATION_BODY_H

#include "libsmoke/simulation/substep.h"

#include <smoke/simulation.h>

enum { BODY_MAX_CAPSULES = 256, BODIES_MAX = 64 };

typedef struct capsule {
    vec3 ends[2];
    float radius; /* 0 while it is untracked */
} capsule;

typedef struct body_bone {
    capsule now, goal;
    smoke_id obstacle; /* or 0 */
} body_bone;

typedef struct tracked_body {
    body_bone bones[BODY_MAX_CAPSULES];
    size_t count;
    uint32_t id;
    smoke_body_mode mode;
    vec3 color; /* NaN for the view's */
    bool is_hidden;
} tracked_body;

typedef struct body_set {
    tracked_body *items; /* for the owner to free; in order of arrival */
    size_t count, capacity;
} body_set;

static inline smoke_shape capsule_shape(capsule of) {
    return (smoke_shape){SMOKE_SHAPE_CAPSULE, .position = of.ends[0], .end = of.ends[1],
                         .radius = of.radius};
}

/* This share of the way to its goal. */
static inline capsule bone_on_its_way(const body_bone *of, float share) {
    return (capsule){{vec3_lerp(of->now.ends[0], of->goal.ends[0], share),
                      vec3_lerp(of->now.ends[1], of->goal.ends[1], share)},
                     of->goal.radius};
}

airbend_status bodies_set(body_set *self, smoke_solver *solver, uint32_t id, const smoke_body *body,
                          airbend_error *error);
/* Moves them this share of the way to their goals. */
airbend_status bodies_apply(body_set *self, const substep *step, float share, airbend_error *error);

void bodies_put(const body_set *self, archive_writer *archive);
airbend_status bodies_get(body_set *self, archive_reader *archive, airbend_error *error);

#endif
