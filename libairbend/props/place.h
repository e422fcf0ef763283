/* Where a model stands in the room. Props are simulated in their model's own frame. */
#ifndef LIBAIRBEND_PROPS_PLACE_H
#define LIBAIRBEND_PROPS_PLACE_H

#include "common/math/geometry.h"

typedef struct prop_place {
    vec3 origin;
    quat rotation;
} prop_place;

static inline vec3 place_in_room(prop_place self, vec3 point) {
    return vec3_add(self.origin, quat_rotate(self.rotation, point));
}

static inline vec3 place_in_model(prop_place self, vec3 point) {
    return quat_rotate(quat_conjugate(self.rotation), vec3_sub(point, self.origin));
}

#endif
