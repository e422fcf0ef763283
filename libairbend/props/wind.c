#include "libairbend/props/wind.h"

#include "common/math/simd.h"
#include "common/memory.h"

/* Half the air's density, times a flat plate's drag coefficient. */
#define PRESSURE (0.5f * 1.204f * 1.2f)
/* A solid prop slows the air in front of it. So many cells upwind of a part that the solver has
 * thickened, this share of the speed is left, as it is two radii from a sphere's centre. */
#define CLEAR_CELLS 3.5f
#define SPEED_LEFT 0.875f
#define FASTEST_WIND 100.0f

bool wind_init(prop_wind *self, const prop_skin *skin, size_t coordinate_count,
               const smoke_prop *settings) {
    enum { STRIDE = SKIN_POINTS / WIND_POINTS };
    for (const skin_capsule *each = skin->capsules; each < skin->capsules + skin->capsule_count;
         each++)
        for (size_t i = each->first; i < each->first + each->count; i++)
            if (i % STRIDE == STRIDE / 2) {
                self->points[i / STRIDE] = skin->points[i];
                self->clearances[i / STRIDE] = each->bulge + CLEAR_CELLS * settings->cell_size;
            }
    self->is_solid = settings->solid;
    self->coordinate_count = coordinate_count;
    self->factor = PRESSURE * settings->drag * skin->area / WIND_POINTS;
    self->shapes = alloc_array(coordinate_count * WIND_POINTS, sizeof *self->shapes);
    self->along = alloc_array(coordinate_count * WIND_POINTS, sizeof *self->along);
    self->forces = alloc_array(coordinate_count, sizeof *self->forces);
    return self->shapes && self->along && self->forces;
}

void wind_release(prop_wind *self) {
    free(self->shapes);
    free(self->along);
    free(self->forces);
}

void wind_set_shape(prop_wind *self, size_t coordinate, const modal_mesh *surface,
                    const vec3 *displacements) {
    for (size_t i = 0; i < WIND_POINTS; i++)
        self->shapes[coordinate * WIND_POINTS + i] =
            skin_blend(&self->points[i], surface, displacements);
}

/* The air that is coming at a point. A narrow gust would be missed along a slanting leaf's normal,
 * so this looks all round for the way that it blows, and then upwind. */
static vec3 coming_wind(const smoke_solver *air, vec3 at, float distance) {
    static const vec3 ways[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    vec3 heading = {0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        vec3 there = smoke_solver_sample_velocity(air, vec3_sub(at, vec3_scale(ways[i], distance)));
        heading = vec3_add(heading, vec3_scale(there, MAX(vec3_dot(there, ways[i]), 0)));
    }
    if (!vec3_is_finite(heading))
        return (vec3){0, 0, 0};
    vec3 upwind = vec3_sub(at, vec3_scale(vec3_normalize(heading), distance));
    return vec3_scale(smoke_solver_sample_velocity(air, upwind), 1 / SPEED_LEFT);
}

void wind_begin_frame(prop_wind *self, const smoke_solver *air, prop_place place,
                      const modal_mesh *surface, const vec3 *vertices) {
    self->mobility = 0;
    for (size_t i = 0; i < WIND_POINTS; i++) {
        const skin_point *point = &self->points[i];
        vec3 normal = vec3_normalize(skin_facing(surface, vertices, point->triangle));
        vec3 at = place_in_room(place, skin_blend(point, surface, vertices));
        vec3 wind = self->is_solid ? coming_wind(air, at, self->clearances[i])
                                   : smoke_solver_sample_velocity(air, at);
        float speed = vec3_dot(wind, quat_rotate(place.rotation, normal));
        self->air[i] = isfinite(speed) ? clampf(speed, -FASTEST_WIND, FASTEST_WIND) : 0;
        for (size_t k = i; k < self->coordinate_count * WIND_POINTS; k += WIND_POINTS) {
            self->along[k] = vec3_dot(self->shapes[k], normal);
            self->mobility += self->along[k] * self->along[k];
        }
    }
}

const double *wind_push(prop_wind *self, const double *velocities, double tick) {
    float speeds[WIND_POINTS] = {0}, pushes[WIND_POINTS];
    for (size_t k = 0; k < self->coordinate_count; k++)
        for (size_t i = 0; i < WIND_POINTS; i += SIMD_LANES)
            vf_store(speeds + i, vf_load(speeds + i) + vf_load(self->along + k * WIND_POINTS + i) *
                                                           (float)velocities[k]);
    /* Drag that could more than stop a light part within a tick would make it shake. */
    float firmest = 0.5f / ((float)tick * self->mobility + 1e-30f);
    for (size_t i = 0; i < WIND_POINTS; i++) {
        float felt = self->air[i] - speeds[i];
        bool is_windward = felt < 0 || self->points[i].is_sheet;
        pushes[i] = is_windward ? MIN(self->factor * fabsf(felt), firmest) * felt : 0;
    }
    for (size_t k = 0; k < self->coordinate_count; k++) {
        vf sum = {0};
        for (size_t i = 0; i < WIND_POINTS; i += SIMD_LANES)
            sum += vf_load(self->along + k * WIND_POINTS + i) * vf_load(pushes + i);
        self->forces[k] = vf_sum(sum);
    }
    return self->forces;
}
