#include "libmocap/formats/table/zeros.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/table/words.h"

#include <string.h>

enum { LEAST_LIMB_JOINTS = 6, LEAST_LOST_TOGETHER = 4, LEAST_OTHERS = 3 };
enum { IS_NAMED = 1, MAY_BE_ROOT = 2, WAS_LOST = 4, IS_AWAITED = 8, IS_LOST = 16 };

/* From one frame to the next, nothing moves by this much of its body's size, or by this many of its
 * last step. */
#define LEAP_IN_SIZES 0.2f
#define LEAP_IN_STEPS 10.0f

airbend_status zero_filter_start(zero_filter *self, const mocap_clip *shape, bool all_are_lost,
                                 airbend_error *error) {
    size_t count = shape->joint_count;
    *self = (zero_filter){count,
                          alloc_array(count, sizeof *self->marks),
                          alloc_array(count, sizeof *self->latest),
                          alloc_array(count, sizeof *self->earlier),
                          (const char *const *)shape->joint_names,
                          alloc_array(count, sizeof *self->roles),
                          .all_are_lost = all_are_lost};
    if (!self->marks || !self->latest || !self->earlier || !self->roles)
        return fail_memory(error);
    for (size_t joint = 0; joint < count; joint++) {
        self->marks[joint] = IS_AWAITED;
        self->latest[joint] = self->earlier[joint] = VEC3_NAN;
    }
    return AIRBEND_OK;
}

static bool is_on_limb(role which) {
    role left = role_on_left(which);
    return left >= ROLE_LEFT_SHOULDER && left <= ROLE_LEFT_FOOT && left != ROLE_LEFT_HIP;
}

bool zero_filter_sees_body(zero_filter *self) {
    if (!self->has_roles) {
        roles_detect(self->names, self->joint_count, self->roles);
        size_t limb_joints = 0;
        for (size_t joint = 0; joint < self->joint_count; joint++)
            limb_joints += is_on_limb(self->roles[joint]);
        self->is_body = limb_joints >= LEAST_LIMB_JOINTS;
        self->has_roles = true;
    }
    return self->is_body;
}

void zero_filter_free(zero_filter *self) {
    free(self->marks);
    free(self->roles);
    free(self->latest);
    free(self->earlier);
}

bool zero_filter_preview(zero_filter *self, const vec3 *positions) {
    bool waits = false;
    for (size_t joint = 0; joint < self->joint_count; joint++) {
        if (!(self->marks[joint] & IS_AWAITED))
            continue;
        if (is_zero(positions[joint])) {
            waits = true;
            continue;
        }
        self->latest[joint] = positions[joint];
        self->marks[joint] &= (uint8_t)~IS_AWAITED;
    }
    return waits;
}

/* What others may be measured from: a rig's root or helper, or the first point of a hand. */
static bool may_be_root(zero_filter *self, size_t joint) {
    if (!(self->marks[joint] & IS_NAMED)) {
        word_list words;
        words_split(&words, self->names[joint], strlen(self->names[joint]));
        bool is_root = any_word_among(&words, "root origin reference armature ik") ||
                       (words.count && word_at_among(&words, words.count - 1, "wrist 0"));
        self->marks[joint] |= IS_NAMED | (is_root ? MAY_BE_ROOT : 0);
    }
    return self->marks[joint] & MAY_BE_ROOT;
}

/* The points of a frame that are away from the origin. */
typedef struct others {
    size_t count;
    float size, distance; /* of the box round them, and from it to the origin */
    bool is_picture;      /* they have no depth, and the origin is a corner */
    bool is_positive;     /* in x and y, as in any picture */
} others;

static others survey_others(const vec3 *positions, size_t count) {
    others found = {0};
    vec3 low = {INFINITY, INFINITY, INFINITY}, high = vec3_scale(low, -1);
    for (size_t joint = 0; joint < count; joint++) {
        vec3 at = positions[joint];
        if (may_be_lost(at) || isnan(at.x))
            continue;
        low = (vec3){MIN(low.x, at.x), MIN(low.y, at.y), MIN(low.z, at.z)};
        high = (vec3){MAX(high.x, at.x), MAX(high.y, at.y), MAX(high.z, at.z)};
        found.count++;
    }
    if (found.count < LEAST_OTHERS)
        return found;
    found.size = bounds_longest_side(&(bounds){low, high});
    found.distance = vec3_length((vec3){MAX(MAX(low.x, -high.x), 0), MAX(MAX(low.y, -high.y), 0),
                                        MAX(MAX(low.z, -high.z), 0)});
    found.is_picture = low.z == 0 && high.z == 0 && low.x > 0 && low.y > 0;
    found.is_positive = low.x > -0.25f && low.y > -0.25f;
    return found;
}

static bool is_lost_alone(zero_filter *self, size_t joint, const others *rest) {
    if (self->all_are_lost || (zero_filter_sees_body(self) && is_on_limb(self->roles[joint])) ||
        (rest->is_picture && !may_be_root(self, joint)))
        return true;
    if (self->roles[joint] == ROLE_HIPS) /* a tracker that loses them loses all */
        return false;
    vec3 before = self->latest[joint];
    if (is_zero(before))
        return self->marks[joint] & WAS_LOST;
    if (isnan(before.x))
        return rest->size > 0 && rest->distance > rest->size && !may_be_root(self, joint);
    if (before.x == 0 || before.y == 0) /* typed, and not measured */
        return false;
    float step = vec3_distance(before, self->earlier[joint]);
    if (rest->size > 0 && !(vec3_length(before) <= 2 * step))
        return vec3_length(before) > LEAP_IN_SIZES * rest->size;
    return step > 0 && vec3_length(before) > LEAP_IN_STEPS * step;
}

/* A whole hand or body that is lost is a run of zeros, which its root may lead. */
static void mark_runs(zero_filter *self, const vec3 *positions) {
    for (size_t first = 0, end; first < self->joint_count; first = end) {
        end = first + 1;
        if (!is_zero(positions[first]))
            continue;
        while (end < self->joint_count && is_zero(positions[end]) && !may_be_root(self, end))
            end++;
        for (size_t joint = first; end - first > LEAST_LOST_TOGETHER && joint < end; joint++)
            self->marks[joint] |= IS_LOST;
    }
}

static void mark_lost(zero_filter *self, const vec3 *positions) {
    others rest = survey_others(positions, self->joint_count);
    mark_runs(self, positions);
    bool is_empty = rest.count == 0 && self->joint_count > LEAST_LOST_TOGETHER;
    for (size_t joint = 0; joint < self->joint_count; joint++)
        if (is_marked(positions[joint])
                ? is_empty || positions[joint].x != -1 || rest.is_positive
                : is_zero(positions[joint]) && (is_empty || is_lost_alone(self, joint, &rest)))
            self->marks[joint] |= IS_LOST;
}

bool zero_filter_apply(zero_filter *self, vec3 *positions) {
    size_t count = self->joint_count, first = 0;
    while (first < count && !may_be_lost(positions[first]))
        first++;
    if (first < count)
        mark_lost(self, positions);
    vec3 *oldest = self->earlier;
    self->earlier = self->latest;
    self->latest = oldest;
    if (count > 0)
        memcpy(self->latest, positions, count * sizeof *positions);
    bool any = false;
    for (size_t joint = first; joint < count; joint++) {
        bool is_lost = self->marks[joint] & IS_LOST;
        self->marks[joint] =
            (self->marks[joint] & ~(IS_LOST | WAS_LOST)) | (is_lost ? WAS_LOST : 0);
        positions[joint] = is_lost ? VEC3_NAN : positions[joint];
        any |= is_lost;
    }
    return any;
}

airbend_status zeros_mend_clip(mocap_clip *clip, warning_sink warnings, const char *file,
                               airbend_error *error) {
    size_t all = clip->frame_count * clip->joint_count, first = 0;
    while (first < all && !may_be_lost(clip->positions[first]))
        first++;
    if (first == all)
        return AIRBEND_OK;
    zero_filter filter;
    airbend_status status = zero_filter_start(&filter, clip, false, error);
    bool waits = status == AIRBEND_OK, any = false;
    for (size_t frame = 0; waits && frame < clip->frame_count; frame++)
        waits = zero_filter_preview(&filter, clip_frame_positions(clip, frame));
    for (size_t frame = 0; status == AIRBEND_OK && frame < clip->frame_count; frame++)
        any |= zero_filter_apply(&filter, clip_frame_positions(clip, frame));
    zero_filter_free(&filter);
    if (any)
        warn_at(warnings, file, 0, ZEROS_WARNING);
    return status;
}
