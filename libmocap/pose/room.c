#include "libmocap/pose/room.h"

#define NEAREST 0.2f
#define FARTHEST 100.0f
#define USUAL_HIP_HEIGHT 0.9f

enum { FIRST_FOOT_JOINT = 27 };

void room_set_lens(room_camera *self, int32_t width, int32_t height, float field_of_view) {
    self->centre_x = (float)width / 2;
    self->centre_y = (float)height / 2;
    self->focal_length =
        fmaxf(self->centre_x, self->centre_y) / tanf(field_of_view * (float)(PI / 360));
}

/* Arms wave about while their owner stands still, and the face has many points in one place. */
static float weight_of(const observation *seen, size_t joint) {
    bool is_trunk = joint == POSE_LEFT_SHOULDER || joint == POSE_RIGHT_SHOULDER ||
                    joint == POSE_LEFT_HIP || joint == POSE_RIGHT_HIP;
    float part = is_trunk                     ? 1
                 : joint < POSE_LEFT_SHOULDER ? 0.15f
                 : joint < POSE_LEFT_HIP      ? 0.02f
                                              : 0.3f;
    float visibility = seen->marks[joint].visibility;
    return part * (visibility * visibility + 1e-4f);
}

/* A joint b on the ray (u, v, -1) puts the hips at distance * ray + offset, across and up. */
typedef struct sight_line {
    vec3 ray, offset;
} sight_line;

static sight_line line_of(const room_camera *self, const observation *seen, size_t joint) {
    vec3 body = seen->body[joint];
    float u = (seen->marks[joint].x - self->centre_x) / self->focal_length,
          v = (self->centre_y - seen->marks[joint].y) / self->focal_length;
    return (sight_line){{u, v, -1}, {-u * body.z - body.x, -v * body.z - body.y, 0}};
}

static sight_line mean_line(const room_camera *self, const observation *seen) {
    sight_line mean = {0};
    float total = 0;
    for (size_t joint = 0; joint < MOCAP_POSE_JOINTS; joint++) {
        sight_line line = line_of(self, seen, joint);
        float weight = weight_of(seen, joint);
        total += weight;
        mean.ray = vec3_lerp(mean.ray, line.ray, weight / total);
        mean.offset = vec3_lerp(mean.offset, line.offset, weight / total);
    }
    return mean;
}

float room_distance(const room_camera *self, const observation *seen) {
    sight_line mean = mean_line(self, seen);
    float product = 0, spread = 0;
    for (size_t joint = 0; joint < MOCAP_POSE_JOINTS; joint++) {
        sight_line line = line_of(self, seen, joint);
        vec3 ray = vec3_sub(line.ray, mean.ray);
        product -= weight_of(seen, joint) * vec3_dot(ray, vec3_sub(line.offset, mean.offset));
        spread += weight_of(seen, joint) * vec3_dot(ray, ray);
    }
    float distance = product / spread;
    return distance > 0 && isfinite(distance) ? clampf(distance, NEAREST, FARTHEST) : 0;
}

static float hip_height(const observation *seen) {
    float height = 0;
    for (size_t joint = FIRST_FOOT_JOINT; joint < MOCAP_POSE_JOINTS; joint++)
        if (seen->marks[joint].visibility >= 0.5f)
            height = fmaxf(height, -seen->body[joint].y);
    return height > 0 ? height : USUAL_HIP_HEIGHT;
}

void room_place(room_camera *self, const observation *seen, float min_visibility, vec3 *positions) {
    vec3 hips = {NAN, NAN, NAN};
    if (seen->distance > 0) {
        sight_line mean = mean_line(self, seen);
        hips = vec3_add(vec3_scale(mean.ray, seen->distance), mean.offset);
        if (!self->is_placed)
            self->eye = (vec3){0, hip_height(seen) - hips.y, seen->distance};
        self->is_placed = true;
        hips = vec3_add(hips, self->eye);
    }
    for (size_t joint = 0; joint < MOCAP_POSE_JOINTS; joint++)
        positions[joint] = seen->marks[joint].visibility >= min_visibility
                               ? vec3_add(hips, seen->body[joint])
                               : (vec3){NAN, NAN, NAN};
}
