#include "libairbend/props/wind.h"

#include "common/math/simd.h"
#include "common/memory.h"

/* Half the air's density, times a flat plate's drag coefficient. */
#define PRESSURE (0.5f * 1.204f * 1.2f)
#define CLEAR_CELLS 2.0f
#define FASTEST_WIND 100.0f

bool wind_init(prop_wind *self, const prop_skin *skin, size_t coordinate_count, float cell_size,
               float drag) {
    enum { STRIDE = SKIN_POINTS / WIND_POINTS };
    for (const skin_capsule *each = skin->capsules; each < skin->capsules + skin->capsule_count;
         each++)
        for (size_t i = each->first; i < each->first + each->count; i++)
            if (i % STRIDE == STRIDE / 2) {
                self->points[i / STRIDE] = skin->points[i];
                self->clearances[i / STRIDE] = each->bulge + CLEAR_CELLS * cell_size;
            }
    self->coordinate_count = coordinate_count;
    self->factor = PRESSURE * drag * skin->area / WIND_POINTS;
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

static float speed_along(const smoke_solver *air, vec3 at, vec3 way, float distance) {
    vec3 velocity = smoke_solver_sample_velocity(air, vec3_add(at, vec3_scale(way, distance)));
    float speed = vec3_dot(velocity, way);
    return isfinite(speed) ? clampf(speed, -FASTEST_WIND, FASTEST_WIND) : 0;
}

void wind_begin_frame(prop_wind *self, const smoke_solver *air, prop_place place,
                      const modal_mesh *surface, const vec3 *vertices) {
    self->mobility = 0;
    for (size_t i = 0; i < WIND_POINTS; i++) {
        const skin_point *point = &self->points[i];
        vec3 normal = vec3_normalize(skin_facing(surface, vertices, point->triangle));
        vec3 at = place_in_room(place, skin_blend(point, surface, vertices));
        vec3 way = quat_rotate(place.rotation, normal);
        self->front[i] = speed_along(air, at, way, self->clearances[i]);
        self->back[i] =
            point->is_sheet ? speed_along(air, at, way, -self->clearances[i]) : -INFINITY;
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
        float inward = MAX(speeds[i] - self->front[i], 0),
              outward = MAX(self->back[i] - speeds[i], 0);
        pushes[i] = MIN(self->factor * outward, firmest) * outward -
                    MIN(self->factor * inward, firmest) * inward;
    }
    for (size_t k = 0; k < self->coordinate_count; k++) {
        vf sum = {0};
        for (size_t i = 0; i < WIND_POINTS; i += SIMD_LANES)
            sum += vf_load(self->along + k * WIND_POINTS + i) * vf_load(pushes + i);
        self->forces[k] = vf_sum(sum);
    }
    return self->forces;
}
