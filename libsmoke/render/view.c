#include "libsmoke/render/view.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/sized.h"
#include "libsmoke/field/srgb.h"

#include <string.h>

static const smoke_view default_view = {
    .struct_size = sizeof default_view,
    .yaw = 24,
    .pitch = 11,
    .field_of_view = 30,
    .zoom = 1,
    .light_direction = {-0.62f, 0.9f, 0.02f},
    .light_color = {1, 0.94f, 0.85f},
    .light_intensity = 1.85f,
    .ambient_color = {0.58f, 0.74f, 1},
    .ambient_intensity = 0.4f,
    .smoke_color = {0.95f, 0.95f, 0.95f},
    .opacity = 18,
    .shadow = 3.2f,
    .edge_fade = 0.19f,
    .background_color = {0.075f, 0.085f, 0.11f},
    .floor_color = {0.18f, 0.2f, 0.235f},
    .obstacle_color = {0.7f, 0.37f, 0.22f},
    .capsule_color = {0.26f, 0.57f, 0.82f},
    .floor = 1,
    .slice_axis = 2,
    .slice_position = 0.5f,
    .slice_range = 1,
    .quality = 1,
    .position = {NAN, NAN, NAN},
    .forward_scattering = 0.5f,
    .fire_intensity = 1,
    .fire_light = 1,
    .fire_temperature = 1,
    .tone_map = 1,
};

void smoke_view_init(smoke_view *view, size_t size) {
    sized_export(view, size, &default_view, sizeof default_view);
}

typedef struct view_limit {
    const char *name;
    size_t offset, floats;
    float low, high;
} view_limit;

#define LIMIT(member, low, high) \
    { #member, offsetof(smoke_view, member), sizeof default_view.member / sizeof(float), low, high }

enum { LARGE = 1000000 };

static const view_limit limits[] = {
    LIMIT(yaw, -LARGE, LARGE),
    LIMIT(pitch, -89, 89),
    LIMIT(roll, -LARGE, LARGE),
    LIMIT(distance, 0, LARGE),
    LIMIT(target, -LARGE, LARGE),
    LIMIT(margin_low, 0, LARGE),
    LIMIT(margin_high, 0, LARGE),
    LIMIT(light_direction, -LARGE, LARGE),
    LIMIT(light_color, 0, 1),
    LIMIT(light_intensity, 0, 1000),
    LIMIT(ambient_color, 0, 1),
    LIMIT(ambient_intensity, 0, 1000),
    LIMIT(smoke_color, 0, 1),
    LIMIT(opacity, 0, LARGE),
    LIMIT(shadow, 0, 1000),
    LIMIT(background_color, 0, 1),
    LIMIT(floor_color, 0, 1),
    LIMIT(obstacle_color, 0, 1),
    LIMIT(capsule_color, 0, 1),
    LIMIT(slice_position, 0, 1),
    LIMIT(quality, 0, 1),
    LIMIT(ortho_height, 0, LARGE),
    LIMIT(shift_x, -100, 100),
    LIMIT(shift_y, -100, 100),
    LIMIT(fire_intensity, 0, 1000),
    LIMIT(fire_light, 0, 1000),
    LIMIT(fire_temperature, 0, 20),
    LIMIT(zoom, 0.001f, 1000),
    LIMIT(edge_fade, 0, 0.5f),
    LIMIT(forward_scattering, 0, 0.9f),
    LIMIT(field_of_view, LEAST_FIELD_OF_VIEW, MOST_FIELD_OF_VIEW),
};

static airbend_status check_limit(const smoke_view *view, const view_limit *limit,
                                  airbend_error *error) {
    float values[3];
    memcpy(values, (const char *)view + limit->offset, limit->floats * sizeof(float));
    for (size_t i = 0; i < limit->floats; i++)
        if (!(values[i] >= limit->low && values[i] <= limit->high))
            return fail(error, AIRBEND_EINVAL, "the view's %s must be from %.7g to %.7g",
                        limit->name, limit->low, limit->high);
    return AIRBEND_OK;
}

airbend_status view_read(const smoke_view *given, smoke_view *out, airbend_error *error) {
    *out = default_view;
    TRY(sized_import(out, sizeof *out, given, "smoke_view", error));
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        TRY(check_limit(out, &limits[i], error));
    vec3 at = out->position;
    if (!(isnan(at.x) && isnan(at.y) && isnan(at.z)) && !(vec3_length(at) <= LARGE))
        return fail(error, AIRBEND_EINVAL, "the view's position must be within %d m, or all NaN",
                    LARGE);
    if (!isfinite(quat_dot(out->rotation, out->rotation)))
        return fail(error, AIRBEND_EINVAL, "the view's rotation must be finite");
    if (!(out->slice_range >= 1e-20f && isfinite(out->slice_range)))
        return fail(error, AIRBEND_EINVAL, "the view's slice_range must be more than 0");
    if (vec3_length(out->light_direction) < 1e-12f)
        return fail(error, AIRBEND_EINVAL, "the view's light_direction must not be zero");
    if (out->slice_axis < 0 || out->slice_axis > 2)
        return fail(error, AIRBEND_EINVAL, "the view's slice_axis must be 0, 1 or 2");
    if (out->mode < SMOKE_VIEW_LIT || out->mode > SMOKE_VIEW_VELOCITY)
        return fail(error, AIRBEND_EUNSUPPORTED, "unknown view mode %d", out->mode);
    return AIRBEND_OK;
}

vec3 linear_color(vec3 srgb) {
    return (vec3){srgb_to_linear(srgb.x), srgb_to_linear(srgb.y), srgb_to_linear(srgb.z)};
}

palette view_palette(const smoke_view *view) {
    return (palette){.light = vec3_scale(linear_color(view->light_color), view->light_intensity),
                     .ambient =
                         vec3_scale(linear_color(view->ambient_color), view->ambient_intensity),
                     .smoke = linear_color(view->smoke_color),
                     .background = linear_color(view->background_color),
                     .floor = linear_color(view->floor_color)};
}
