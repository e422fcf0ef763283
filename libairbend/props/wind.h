/* The air's force on a prop: a pressure on whatever faces the wind, as it is felt while moving. */
#ifndef LIBAIRBEND_PROPS_WIND_H
#define LIBAIRBEND_PROPS_WIND_H

#include "libairbend/props/place.h"
#include "libairbend/props/skin.h"

#include <modal/model.h>
#include <smoke/props.h>

enum { WIND_POINTS = 512 };

typedef struct prop_wind {
    skin_point points[WIND_POINTS];
    float clearances[WIND_POINTS]; /* from each to air that the prop doesn't hold back */
    bool is_solid;
    size_t coordinate_count;
    vec3 *shapes; /* [coordinate][point] */
    float factor; /* a point's newtons at 1 m/s */

    /* For this frame, along each point's normal. */
    float *along;           /* the shapes */
    float air[WIND_POINTS]; /* its speed */
    float mobility; /* the most that the points, all together, can speed up under a newton each */
    double *forces;
} prop_wind;

/* False without memory. Release it either way. */
bool wind_init(prop_wind *self, const prop_skin *skin, size_t coordinate_count,
               const smoke_prop *settings);
void wind_release(prop_wind *self);
/* Then once for each coordinate, with how far a unit of it moves each vertex. */
void wind_set_shape(prop_wind *self, size_t coordinate, const modal_mesh *surface,
                    const vec3 *displacements);

void wind_begin_frame(prop_wind *self, const smoke_solver *air, prop_place place,
                      const modal_mesh *surface, const vec3 *vertices);
/* The force on each coordinate for one tick. */
const double *wind_push(prop_wind *self, const double *velocities, double tick);

#endif
