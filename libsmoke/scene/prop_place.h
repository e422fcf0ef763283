/* Where a [prop] stands, and the room that it takes. */
#ifndef LIBSMOKE_SCENE_PROP_PLACE_H
#define LIBSMOKE_SCENE_PROP_PLACE_H

#include "common/math/vectors.h"
#include "libsmoke/scene/settings.h"

#include <smoke/props.h>

enum { PROP_CORNERS = 8 };

/* Asks the driver, which may be NULL, for the model's box. Without an answer, it is a point. */
void prop_measure(prop_settings *self, const smoke_prop_driver *driver);

/* As smoke_prop has them. */
quat prop_rotation(const prop_settings *self);
vec3 prop_pivot(const prop_settings *self);

/* A corner of the model's box at rest, in the room. It is NaN unless the position is given. */
vec3 prop_corner(const prop_settings *self, int corner);

#endif
