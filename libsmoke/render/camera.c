#include "libsmoke/render/camera.h"

#include "common/math/pose.h"

#define FRAME_SLACK 1.025f

/* Where a camera is and what it takes in. */
typedef struct camera_pose {
    vec3 eye, right, up, back;
    float half_height; /* a tangent, or cells if the rays are parallel */
    vec3 middle;
    float reach;
} camera_pose;

/* How far a box about the origin reaches along a direction. */
static float reach_along(vec3 half_size, vec3 direction) {
    return vec3_dot(half_size, vec3_magnitudes(direction));
}

/* How far back a camera must be for that box to stay within one edge of its picture. */
static float distance_to_fit(vec3 half_size, vec3 outward, vec3 back, float half_angle_tangent) {
    return reach_along(half_size,
                       vec3_add(vec3_scale(outward, FRAME_SLACK / half_angle_tangent), back));
}

static void turn_camera(camera_pose *self, const smoke_view *view) {
    if (isnan(view->position.x)) {
        float yaw = view->yaw * RADIANS_PER_DEGREE, pitch = view->pitch * RADIANS_PER_DEGREE;
        self->back = (vec3){sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)};
        self->right = (vec3){cosf(yaw), 0, -sinf(yaw)};
    } else if (quat_dot(view->rotation, view->rotation) > 0) {
        quat rotation = quat_normalize(view->rotation);
        self->back = quat_rotate(rotation, (vec3){0, 0, 1});
        self->right = quat_rotate(rotation, (vec3){1, 0, 0});
    } else {
        /* Looking straight down, or at its own place, it keeps +X to its right. */
        vec3 away = vec3_sub(view->position, view->target), level = {away.z, 0, -away.x};
        self->back = vec3_length(away) > 1e-12f ? vec3_normalize(away) : (vec3){0, 0, 1};
        self->right = vec3_length(level) > 1e-6f * vec3_length(away) + 1e-12f
                          ? vec3_normalize(level)
                          : (vec3){1, 0, 0};
    }
    if (view->roll != 0)
        self->right = quat_rotate(quat_from_axis_angle(self->back, view->roll * RADIANS_PER_DEGREE),
                                  self->right);
    self->up = vec3_cross(self->back, self->right);
}

static vec3 orbiting_eye(const camera_pose *self, const smoke_view *view, vec3 half,
                         float half_width, float per_metre) {
    vec3 target = vec3_add(self->middle, vec3_scale(view->target, per_metre));
    vec3 right = self->right, up = self->up, back = self->back;
    float distance = view->distance * per_metre;
    if (view->orthographic) /* far enough for a slanted picture to start above the floor */
        return vec3_add(target, vec3_scale(back, distance > 0 ? distance : 8 * self->reach));
    if (view->distance == 0) {
        /* Perspective makes the near edges reach further, so the middle is not quite centred. */
        float above = distance_to_fit(half, up, back, self->half_height);
        float below = distance_to_fit(half, vec3_scale(up, -1), back, self->half_height);
        float beside = fmaxf(distance_to_fit(half, right, back, half_width),
                             distance_to_fit(half, vec3_scale(right, -1), back, half_width));
        distance = fmaxf((above + below) / 2, beside);
        target = vec3_add(target, vec3_scale(up, (above - below) / 2 * self->half_height));
    }
    return vec3_add(target, vec3_scale(back, distance / view->zoom));
}

static camera_pose pose_of(const smoke_view *view, const domain_box *domain, float width,
                           float height) {
    float per_metre = 1 / domain->cell_size;
    vec3 low = vec3_scale(view->margin_low, -per_metre);
    vec3 high = vec3_add(domain_extent(domain), vec3_scale(view->margin_high, per_metre));
    camera_pose self = {.half_height = tanf(view->field_of_view / 2 * RADIANS_PER_DEGREE),
                        .middle = vec3_lerp(low, high, 0.5f),
                        .reach = vec3_distance(low, high) / 2};
    vec3 half = vec3_sub(high, self.middle);
    bool orbits = isnan(view->position.x);
    turn_camera(&self, view);
    self.eye = orbits
                   ? orbiting_eye(&self, view, half, self.half_height * width / height, per_metre)
                   : domain_to_cells(domain, view->position);
    if (view->orthographic) {
        float fitted = FRAME_SLACK * fmaxf(reach_along(half, self.up),
                                           reach_along(half, self.right) * height / width);
        self.half_height = (view->ortho_height > 0 ? view->ortho_height / 2 * per_metre : fitted) /
                           (orbits ? view->zoom : 1);
    }
    return self;
}

camera view_camera(const smoke_view *view, const domain_box *domain, int width, int height,
                   float scale) {
    camera_pose pose = pose_of(view, domain, (float)width, (float)height);
    float top = pose.half_height * (1 + 2 * view->shift_y);
    float left =
        pose.half_height * (float)width / (float)height - 2 * pose.half_height * view->shift_x;
    float pixel = 2 * pose.half_height / ((float)height * scale);
    camera self = {.eye = pose.eye,
                   .forward = vec3_scale(pose.back, -1),
                   .top_left = vec3_sub(vec3_scale(pose.up, top), vec3_scale(pose.right, left)),
                   .right = vec3_scale(pose.right, pixel),
                   .down = vec3_scale(pose.up, -pixel),
                   .is_parallel = view->orthographic != 0,
                   .pixel_size = pixel,
                   .pixel_angle = pixel,
                   .middle = pose.middle,
                   .reach = pose.reach};
    if (self.is_parallel)
        self.pixel_angle /= fmaxf(vec3_distance(pose.eye, pose.middle), pose.reach);
    else
        self.top_left = vec3_sub(self.top_left, pose.back);
    return self;
}

void view_place(smoke_view *view, const domain_box *domain, float aspect) {
    camera_pose pose = pose_of(view, domain, aspect, 1);
    if (isnan(view->position.x))
        view->position = vec3_add(domain->origin, vec3_scale(pose.eye, domain->cell_size));
    view->rotation = rotation_of_columns((const vec3[]){pose.right, pose.up, pose.back});
    view->roll = 0;
    if (view->orthographic)
        view->ortho_height = 2 * pose.half_height * domain->cell_size;
}
