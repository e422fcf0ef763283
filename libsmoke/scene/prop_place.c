#include "libsmoke/scene/prop_place.h"

#include "common/sized.h"
#include "libsmoke/scene/rotation.h"

void prop_measure(prop_settings *self, const smoke_prop_driver *driver) {
    const smoke_file file = {self->model.path, self->model.bytes, self->model.size};
    smoke_prop_driver ours = {0};
    if (sized_import(&ours, sizeof ours, driver, "smoke_prop_driver", NULL) != AIRBEND_OK ||
        !ours.measure || !file.data || !ours.measure(&file, &self->low, &self->high))
        self->low = self->high = (vec3){0, 0, 0};
}

quat prop_rotation(const prop_settings *self) {
    quat upright = quat_from_degrees((vec3){self->up == UP_Z ? -90 : 0, 0, 0});
    return quat_mul(quat_from_degrees(self->rotation), upright);
}

vec3 prop_pivot(const prop_settings *self) {
    if (self->pivot == PIVOT_BASE)
        return self->up == UP_Z ? (vec3){0.5f, 0.5f, 0} : (vec3){0.5f, 0, 0.5f};
    return vec3_all(self->pivot == PIVOT_MIDDLE ? 0.5f : NAN);
}

static vec3 point_of_box(const prop_settings *self, vec3 share) {
    return vec3_add(self->low, vec3_times(share, vec3_sub(self->high, self->low)));
}

vec3 prop_corner(const prop_settings *self, int corner) {
    vec3 pivot = prop_pivot(self),
         at = point_of_box(
             self, (vec3){(float)(corner & 1), (float)(corner >> 1 & 1), (float)(corner >> 2)});
    if (vec3_is_finite(pivot))
        at = vec3_sub(at, point_of_box(self, pivot));
    return vec3_add(self->position, quat_rotate(prop_rotation(self), at));
}
