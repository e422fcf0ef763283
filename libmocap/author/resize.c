#include "libmocap/author/resize.h"

#include "common/error.h"
#include "common/memory.h"
#include "libmocap/body/limb.h"
#include "libmocap/body/trail.h"
#include "libmocap/clip/axes.h"

enum { EITHER_SIDE = -1 };
/* A foot bears e times less weight for being this share of the hips' height above the lowest. */
static const float SUPPORT_HEIGHT = 0.02f;
/* Seconds in which a lifted foot returns to its own path. */
static const float RELEASE_SECONDS = 0.1f;

typedef struct feet {
    size_t count;
    int32_t joints[CONTACT_COUNT];
    int sides[CONTACT_COUNT];
    float floors[CONTACT_COUNT]; /* the lowest that each comes */
    float support_height;
} feet;

/* The feet at one frame, in the recording and in the resized copy. */
typedef struct footprints {
    vec3 recorded[CONTACT_COUNT], resized[CONTACT_COUNT];
} footprints;

static bool is_hinge(role part) {
    return role_on_left(part) == ROLE_LEFT_KNEE || role_on_left(part) == ROLE_LEFT_ELBOW;
}

static void resize_joint(mocap_clip *clip, size_t joint, float size) {
    quat sum = {0, 0, 0, 0};
    for (size_t frame = 0; frame < clip->frame_count; frame++)
        sum = quat_add_scaled(sum, quat_nearest_sign(clip_frame_rotations(clip, frame)[joint], sum),
                              1);
    quat mean = quat_normalize(sum);
    /* A knee or an elbow that swung further would bend backwards. */
    float weight = is_hinge(clip->roles[joint]) ? fminf(size, 1) : size;
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        quat *rotation = &clip_frame_rotations(clip, frame)[joint];
        *rotation = quat_slerp(mean, *rotation, weight);
    }
}

static feet find_feet(const mocap_clip *clip, const root_motion *body, vec3 *positions) {
    feet self = {.floors = {INFINITY, INFINITY, INFINITY, INFINITY}};
    for (int i = 0; i < CONTACT_COUNT; i++) {
        self.joints[self.count] = clip_find_role(clip, CONTACT_ROLES[i]);
        self.sides[self.count] = i / 2;
        self.count += self.joints[self.count] != NO_JOINT;
    }
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        mocap_clip_positions(clip, frame, positions);
        for (size_t i = 0; i < self.count; i++) {
            vec3 foot = positions[self.joints[i]];
            self.floors[i] = fminf(self.floors[i], vec3_dot(foot, body->up));
            self.support_height = fmaxf(
                self.support_height, SUPPORT_HEIGHT * vec3_distance(foot, positions[body->pelvis]));
        }
    }
    return self;
}

static void place_feet(const feet *self, const mocap_clip *clip, size_t frame, vec3 *positions,
                       vec3 *places) {
    mocap_clip_positions(clip, frame, positions);
    for (size_t i = 0; i < self->count; i++)
        places[i] = positions[self->joints[i]];
}

static float clearance(const feet *self, int side, const vec3 *places, vec3 up) {
    float least = INFINITY;
    for (size_t i = 0; i < self->count; i++)
        if (side == EITHER_SIDE || side == self->sides[i])
            least = fminf(least, vec3_dot(places[i], up) - self->floors[i]);
    return least;
}

/* How far one side's foot, or the body, must move along the ground for whatever bears its weight to
 * move as it should. */
static vec3 slip(const feet *self, int side, const footprints *before, const footprints *now,
                 vec3 up, float size) {
    float lowest = clearance(self, side, now->recorded, up), total = 0;
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < self->count; i++) {
        if (side != EITHER_SIDE && side != self->sides[i])
            continue;
        float height = vec3_dot(now->recorded[i], up) - self->floors[i];
        float weight = expf((lowest - height) / self->support_height);
        vec3 wanted = vec3_scale(vec3_sub(now->recorded[i], before->recorded[i]), size);
        vec3 made = vec3_sub(now->resized[i], before->resized[i]);
        sum = vec3_add(sum, vec3_scale(vec3_sub(wanted, made), weight));
        total += weight;
    }
    return vec3_scale(vec3_sub(sum, vec3_scale(up, vec3_dot(sum, up))), 1 / total);
}

/* With both feet down, the body cannot suit the two, so each leg makes up the rest. */
static void pin_foot(const feet *soles, int side, const mocap_clip *from, mocap_clip *to, vec3 up,
                     float size, local_pose scratch) {
    limb leg;
    if (!limb_find(to, side ? ROLE_RIGHT_HIP : ROLE_LEFT_HIP, &leg))
        return;
    limb_learn_hinge(&leg, to);
    footprints before, now;
    vec3 offset = {0, 0, 0};
    for (size_t frame = 0; frame < from->frame_count; frame++, before = now) {
        place_feet(soles, from, frame, scratch.translations, now.recorded);
        place_feet(soles, to, frame, scratch.translations, now.resized);
        if (frame == 0)
            continue;
        float planted = expf(-clearance(soles, side, now.recorded, up) / soles->support_height);
        float seconds = (float)(from->times[frame] - from->times[frame - 1]);
        offset = vec3_add(offset, vec3_scale(slip(soles, side, &before, &now, up, size), planted));
        offset = vec3_scale(offset, expf((planted - 1) * seconds / RELEASE_SECONDS));
        vec3 target = vec3_add(scratch.translations[leg.end], offset);
        mocap_clip_pose(to, frame, scratch.translations, NULL);
        limb_reach(&leg, to, target, scratch.translations, clip_frame_rotations(to, frame));
    }
}

static void replant(const mocap_clip *from, mocap_clip *to, const root_motion *body, float size,
                    local_pose scratch) {
    feet soles = find_feet(from, body, scratch.translations);
    if (!(soles.support_height > 0))
        return;
    footprints before, now;
    vec3 shift = {0, 0, 0};
    for (size_t frame = 0; frame < from->frame_count; frame++, before = now) {
        place_feet(&soles, from, frame, scratch.translations, now.recorded);
        place_feet(&soles, to, frame, scratch.translations, now.resized);
        if (frame > 0)
            shift = vec3_add(shift, slip(&soles, EITHER_SIDE, &before, &now, body->up, size));
        float rise = size * clearance(&soles, EITHER_SIDE, now.recorded, body->up) -
                     clearance(&soles, EITHER_SIDE, now.resized, body->up);
        mocap_clip_pose(to, frame, scratch.translations, scratch.rotations);
        ground_pose at = root_motion_extract(body, to, scratch);
        at.place = vec3_add(vec3_add(at.place, shift), vec3_scale(body->up, rise));
        root_motion_apply(body, to, at, scratch);
        clip_frame_positions(to, frame)[to->slots[body->carrier]] =
            scratch.translations[body->carrier];
    }
    for (int side = 0; side < 2; side++)
        pin_foot(&soles, side, from, to, body->up, size, scratch);
}

airbend_status motion_resize(const mocap_clip *from, const root_motion *body, float size,
                             mocap_clip **out, airbend_error *error) {
    TRY(clip_copy_frames(from, 0, from->frame_count, out, error));
    if (size == 1)
        return AIRBEND_OK;
    for (size_t joint = 0; joint < from->joint_count; joint++)
        if (!joint_carries(from, (int32_t)joint, body->pelvis))
            resize_joint(*out, joint, size);
    local_pose scratch;
    bool allocated = local_pose_init(&scratch, from->joint_count);
    if (allocated && from->slots[body->carrier] != NO_SLOT)
        replant(from, *out, body, size, scratch);
    local_pose_release(&scratch);
    return allocated ? AIRBEND_OK : fail_memory(error);
}
