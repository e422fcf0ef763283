#include "libairbend/play/mirror.h"

#include "common/memory.h"

static const float DISTANCE_MEMORY = 0.5f; /* seconds */
static const float USABLE_DEPTH = 0.4f;    /* of the domain, to either side of its middle */

void mirror_init(mirror *self, const stage *room, const smoke_view *view, float aspect) {
    self->distance = view->distance;
    self->eye = vec3_add(vec3_add(room->origin, vec3_scale(room->size, 0.5f)),
                         (vec3){0, 0, view->distance});
    self->depth = USABLE_DEPTH * room->size.z;
    self->half_height = tanf(view->field_of_view * (PI_F / 360));
    self->aspect = aspect;
    self->room.fit = MOCAP_ROOM_EXACT;
    for (role which = 0; which < ROLE_COUNT; which++) {
        self->role_names[which] = role_name(which);
        self->camera_z[which] = NAN;
    }
}

void mirror_take_frame(mirror *self, const mocap_frame *frame) {
    size_t count = MIN(frame->joint_count, COUNT_OF(self->roles));
    if (frame->flags & MOCAP_FRAME_NEW_NAMES) {
        for (size_t joint = 0; joint < COUNT_OF(self->roles); joint++)
            self->roles[joint] = ROLE_NONE;
        roles_detect(frame->joint_names, count, self->roles);
    }
    for (role which = 0; which < ROLE_COUNT; which++)
        self->camera_z[which] = NAN;
    for (size_t joint = 0; joint < count; joint++)
        if (self->roles[joint] != ROLE_NONE)
            self->camera_z[self->roles[joint]] = frame->positions[joint].z;
    self->frame_time = frame->time;
    self->flags |= frame->flags & (MOCAP_FRAME_BREAK | MOCAP_FRAME_NEW_NAMES);
}

/* Depths are magnified as much as the picture magnifies the body, which thus keeps its shape. */
static void place_joints(const mirror *self, mirrored_pose *pose) {
    const mocap_sighting *seen = &self->sighting;
    float width = (float)seen->picture.width, height = (float)seen->picture.height;
    float per_pixel = 2 * self->half_height * fminf(1 / height, self->aspect / width);
    float magnified = self->distance * per_pixel * seen->focal_length / self->body_distance;
    for (role which = 0; which < ROLE_COUNT; which++)
        pose->at[which] = NOWHERE;
    for (size_t joint = 0; joint < COUNT_OF(self->roles); joint++) {
        role which = self->roles[joint];
        if (which == ROLE_NONE || !isfinite(self->camera_z[which]))
            continue;
        float behind = magnified * (seen->eye.z - self->camera_z[which] - self->body_distance);
        vec3 ray = {(width / 2 - seen->landmarks[joint].x) * per_pixel,
                    (height / 2 - seen->landmarks[joint].y) * per_pixel, -1};
        pose->at[which] = vec3_add(
            self->eye, vec3_scale(ray, self->distance + clampf(behind, -self->depth, self->depth)));
    }
}

bool mirror_take_sighting(mirror *self, const mocap_sighting *sighting, mocap_frame *pose) {
    self->sighting = *sighting;
    double before = self->poses[(self->pose_count + MIRROR_MEMORY - 1) % MIRROR_MEMORY].time;
    float distance = sighting->eye.z -
                     (self->camera_z[ROLE_LEFT_SHOULDER] + self->camera_z[ROLE_RIGHT_SHOULDER]) / 2;
    if (self->flags)
        self->body_distance = 0;
    if (!sighting->landmarks || (self->pose_count > 0 && sighting->time == before))
        return false;
    float weight = 1 - expf(-(float)fabs(sighting->time - before) / DISTANCE_MEMORY);
    if (distance > 0)
        self->body_distance +=
            (distance - self->body_distance) * (self->body_distance > 0 ? weight : 1);
    if (!(self->body_distance > 0))
        return false;
    mirrored_pose *newest = &self->poses[self->pose_count++ % MIRROR_MEMORY];
    newest->time = sighting->time;
    place_joints(self, newest);
    *pose = (mocap_frame){sizeof *pose, sighting->time,   self->flags | MOCAP_FRAME_RIGHT_HANDED,
                          ROLE_COUNT,   self->role_names, newest->at};
    self->flags = 0;
    return true;
}

vec3 mirror_find_joint(const mirror *self, const char *joint, double seconds_ago) {
    role which = role_from_name(joint);
    vec3 found = NOWHERE;
    double least = INFINITY;
    for (size_t i = 0; which != ROLE_NONE && i < MIN(self->pose_count, (size_t)MIRROR_MEMORY);
         i++) {
        double apart = fabs(self->frame_time - seconds_ago - self->poses[i].time);
        if (apart < least && vec3_is_finite(self->poses[i].at[which])) {
            least = apart;
            found = self->poses[i].at[which];
        }
    }
    return found;
}

/* ---- Drawing ---- */

enum { ONE = 1 << 16 };

/* Between two rows or columns of the camera's picture. */
typedef struct pixel_pair {
    size_t first, second;
    uint32_t weight; /* of the second, in 256ths */
    bool is_inside;
} pixel_pair;

/* `place` is in ONEs of a pixel, from the middle of the first. */
static inline pixel_pair pair_at(int64_t place, int32_t count) {
    int64_t last = (int64_t)(count - 1) * ONE, held = MAX(MIN(place, last), 0);
    return (pixel_pair){(size_t)(held / ONE), (size_t)(held / ONE) + (held < last),
                        (uint32_t)(held % ONE) / 256, place >= -ONE / 2 && place <= last + ONE / 2};
}

/* Red, green and blue are 20 bits apart, so that one multiplication weighs all three. */
static inline uint64_t spread(const uint8_t *rgb) {
    return rgb[0] | (uint64_t)rgb[1] << 20 | (uint64_t)rgb[2] << 40;
}

static inline uint64_t mix(uint64_t from, uint64_t to, uint32_t weight) {
    const uint64_t each = 1 | (uint64_t)1 << 20 | (uint64_t)1 << 40;
    return (from * (256 - weight) + to * weight + 128 * each) >> 8 & 255 * each;
}

static inline uint64_t sample_row(const uint8_t *row, pixel_pair across) {
    uint64_t first = spread(row + 3 * across.first);
    return across.weight ? mix(first, spread(row + 3 * across.second), across.weight) : first;
}

void mirror_draw_behind(const mirror *self, uint8_t *pixels, int32_t width, int32_t height,
                        size_t row_size) {
    const mocap_rgb *from = &self->sighting.picture;
    if (!from->pixels)
        return;
    size_t stride = from->stride ? from->stride : 3 * (size_t)from->width;
    /* The view's angle is vertical, so its height sets the scale. */
    int64_t step = llround(ONE * fmax(from->height, from->width / (double)self->aspect) / height);
    int64_t left = ((int64_t)(from->width - 1) * ONE + step * (width - 1)) / 2;
    int64_t top = ((int64_t)(from->height - 1) * ONE - step * (height - 1)) / 2;
    for (int32_t y = 0; y < height; y++) {
        pixel_pair down = pair_at(top + step * y, from->height);
        uint8_t *rgba = pixels + (size_t)y * row_size;
        for (int32_t x = 0; x < width; x++, rgba += 4) {
            pixel_pair across = pair_at(left - step * x, from->width);
            uint64_t color = 0;
            if (down.is_inside && across.is_inside) {
                color = sample_row(from->pixels + down.first * stride, across);
                if (down.weight)
                    color = mix(color, sample_row(from->pixels + down.second * stride, across),
                                down.weight);
            }
            if (rgba[3])
                color = mix(color, spread(rgba), rgba[3] + (uint32_t)(rgba[3] >> 7));
            rgba[0] = (uint8_t)color;
            rgba[1] = (uint8_t)(color >> 20);
            rgba[2] = (uint8_t)(color >> 40);
            rgba[3] = 255;
        }
    }
}
