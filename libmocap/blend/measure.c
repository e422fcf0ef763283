#include "libmocap/blend/measure.h"

#include "common/memory.h"
#include "libmocap/body/stance.h"
#include "libmocap/clip/axes.h"

const char *mocap_parameter_name(mocap_parameter parameter) {
    if (parameter < 0 || parameter >= PARAMETER_COUNT)
        return NULL;
    if (is_reach(parameter))
        return parameter == MOCAP_PARAMETER_REACH ? "room-reach" : "reach";
    return parameter_labels(parameter)[0];
}

const char *const *parameter_labels(mocap_parameter parameter) {
    static const char *const labels[PARAMETER_COUNT][4] = {{"travel"},
                                                           {"height"},
                                                           {"com-height"},
                                                           {"turn"},
                                                           {"reach_x", "reach_y", "reach_z"},
                                                           {"reach_x", "reach_y", "reach_z"},
                                                           {"peak-height"},
                                                           {"peak-speed"},
                                                           {"speed"},
                                                           {"duration"}};
    return labels[parameter];
}

/* Dempster's shares of the body's mass, for one side, and where along each part they are centred.
 */
static const struct {
    role from, to;
    float mass, centre;
} PARTS[] = {
    {ROLE_LEFT_HIP, ROLE_LEFT_SHOULDER, 0.2485f, 0.5f},
    {ROLE_HEAD, ROLE_HEAD, 0.0405f, 0},
    {ROLE_LEFT_SHOULDER, ROLE_LEFT_ELBOW, 0.028f, 0.436f},
    {ROLE_LEFT_ELBOW, ROLE_LEFT_WRIST, 0.022f, 0.682f},
    {ROLE_LEFT_HIP, ROLE_LEFT_KNEE, 0.1f, 0.433f},
    {ROLE_LEFT_KNEE, ROLE_LEFT_ANKLE, 0.061f, 0.606f},
};

bool has_mass(const shared_skeleton *body) {
    return body->legs[0].end != NO_JOINT &&
           clip_find_role(body->skeleton, ROLE_LEFT_SHOULDER) != NO_JOINT;
}

static float mass_peak(const shared_skeleton *body, const mocap_clip *clip) {
    vec3 up = axis_direction(body->up_axis);
    float peak = -INFINITY;
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        stance pose;
        clip_locate_roles(clip, frame, pose.at, NULL);
        float moment = 0, mass = 0;
        for (size_t i = 0; i < 2 * COUNT_OF(PARTS); i++) {
            role from = PARTS[i / 2].from, to = PARTS[i / 2].to;
            vec3 centre = vec3_lerp(pose.at[i % 2 ? role_mirror(from) : from],
                                    pose.at[i % 2 ? role_mirror(to) : to], PARTS[i / 2].centre);
            if (vec3_is_finite(centre)) {
                moment += PARTS[i / 2].mass * vec3_dot(centre, up);
                mass += PARTS[i / 2].mass;
            }
        }
        peak = fmaxf(peak, moment / mass);
    }
    return peak;
}

/* Cheaper than clip_locate_joint, and NO_JOINT is at the origin. */
static vec3 position_of(const mocap_clip *clip, size_t frame, int32_t joint) {
    const quat *rotations = clip_frame_rotations(clip, frame);
    vec3 at = {0, 0, 0};
    for (; joint != NO_JOINT; joint = clip->parents[joint])
        at = vec3_add(clip_translation(clip, frame, (size_t)joint),
                      quat_rotate(rotations[joint], at));
    return at;
}

static float travel(const shared_skeleton *body, const mocap_clip *clip, size_t first,
                    size_t last) {
    vec3 moved =
        vec3_sub(position_of(clip, last, body->root), position_of(clip, first, body->root));
    moved = quat_rotate(body->upright, moved);
    return hypotf(moved.x, moved.z);
}

/* In straight pieces of up to a second, which follow a bend but not the sway of each step. */
static float mean_speed(const shared_skeleton *body, const mocap_clip *clip) {
    size_t last = clip->frame_count - 1,
           pieces = (size_t)fmin(ceil(clip_duration(clip)), (double)last);
    float sum = 0;
    for (size_t piece = 0; piece < pieces; piece++)
        sum += travel(body, clip, piece * last / pieces, (piece + 1) * last / pieces);
    return sum / (float)clip_duration(clip);
}

static float height_of(const shared_skeleton *body, const mocap_clip *clip, size_t frame,
                       int32_t joint) {
    return vec3_dot(position_of(clip, frame, joint), axis_direction(body->up_axis));
}

static float peak_height(const shared_skeleton *body, const mocap_clip *clip, int32_t joint) {
    float peak = -INFINITY;
    for (size_t frame = 0; frame < clip->frame_count; frame++)
        peak = fmaxf(peak, height_of(body, clip, frame, joint));
    return peak;
}

/* Over a thirtieth of a second, so that a high rate's jitter is not taken for speed. */
static float peak_speed(const mocap_clip *clip, int32_t joint) {
    size_t span = (size_t)fmin(fmax(round(clip->fps / 30), 1), (double)clip->frame_count - 1);
    float farthest = 0;
    for (size_t frame = span; frame < clip->frame_count; frame++)
        farthest = fmaxf(farthest, vec3_distance(position_of(clip, frame, joint),
                                                 position_of(clip, frame - span, joint)));
    return farthest * (float)clip->fps / (float)span;
}

static float turn(const shared_skeleton *body, const mocap_clip *clip) {
    double first = yaw_near(shared_skeleton_facing(body, clip->rotations), 0), yaw = first;
    for (size_t frame = 1; frame < clip->frame_count; frame++)
        yaw = yaw_near(shared_skeleton_facing(body, clip_frame_rotations(clip, frame)), yaw);
    return (float)((yaw - first) / RADIANS_PER_DEGREE);
}

/* The root is held at its first height, so that jumping and stooping count as reaching. */
static float distance_from_root(const shared_skeleton *body, const mocap_clip *clip, size_t frame,
                                int32_t joint) {
    vec3 root = position_of(clip, frame, body->root), start = position_of(clip, 0, body->root);
    int up = abs(body->up_axis) - 1;
    *vec3_part(&root, up) = *vec3_part(&start, up);
    return vec3_distance(position_of(clip, frame, joint), root);
}

static size_t farthest_frame(const shared_skeleton *body, const mocap_clip *clip, int32_t joint) {
    size_t best = 0;
    float farthest = 0;
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        float distance = distance_from_root(body, clip, frame, joint);
        if (distance > farthest) {
            farthest = distance;
            best = frame;
        }
    }
    return best;
}

float measure_effort(const shared_skeleton *body, const mocap_clip *clip, mocap_parameter parameter,
                     int32_t joint) {
    if (parameter == MOCAP_PARAMETER_PEAK_HEIGHT)
        return peak_height(body, clip, joint) - height_of(body, clip, 0, joint);
    if (parameter == MOCAP_PARAMETER_PEAK_SPEED)
        return peak_speed(clip, joint);
    return distance_from_root(body, clip, farthest_frame(body, clip, joint), joint) -
           distance_from_root(body, clip, 0, joint);
}

/* By the line of the hips, since a rig may face any way at rest. */
static vec3 seen_by_performer(const shared_skeleton *body, const mocap_clip *clip, vec3 at) {
    vec3 ahead = shared_skeleton_facing(body, clip->rotations);
    if (body->legs[0].end != NO_JOINT && body->legs[1].end != NO_JOINT) {
        vec3 across =
            quat_rotate(body->upright, vec3_sub(position_of(clip, 0, body->legs[0].upper),
                                                position_of(clip, 0, body->legs[1].upper)));
        ahead = (vec3){-across.z, 0, across.x};
    }
    vec3 start = quat_rotate(body->upright, position_of(clip, 0, body->root));
    at = vec3_sub(quat_rotate(body->upright, at), (vec3){start.x, 0, start.z});
    return quat_rotate(yaw_rotation(-yaw_near(ahead, 0)), at);
}

static float measure_scalar(const shared_skeleton *body, const mocap_clip *clip,
                            mocap_parameter parameter, int32_t joint) {
    switch (parameter) {
    case MOCAP_PARAMETER_TRAVEL:
        return travel(body, clip, 0, clip->frame_count - 1);
    case MOCAP_PARAMETER_HEIGHT:
        return peak_height(body, clip, body->root);
    case MOCAP_PARAMETER_COM_HEIGHT:
        return mass_peak(body, clip);
    case MOCAP_PARAMETER_TURN:
        return turn(body, clip);
    case MOCAP_PARAMETER_PEAK_HEIGHT:
        return peak_height(body, clip, joint);
    case MOCAP_PARAMETER_PEAK_SPEED:
        return peak_speed(clip, joint);
    case MOCAP_PARAMETER_SPEED:
        return mean_speed(body, clip);
    default:
        return (float)clip_duration(clip);
    }
}

size_t measure_parameter(const shared_skeleton *body, const mocap_clip *clip,
                         mocap_parameter parameter, int32_t reach_joint, float *values) {
    if (!is_reach(parameter)) {
        values[0] = measure_scalar(body, clip, parameter, reach_joint);
        return 1;
    }
    vec3 at = position_of(clip, farthest_frame(body, clip, reach_joint), reach_joint);
    if (parameter == MOCAP_PARAMETER_OWN_REACH)
        at = seen_by_performer(body, clip, at);
    for (int axis = 0; axis < 3; axis++)
        values[axis] = *vec3_part(&at, axis);
    return 3;
}
