/* The Virtual Motion Capture protocol: Unity's humanoid bones, each relative to its parent. */
#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/live/body.h"

#include <mocap/live.h>

#include <string.h>

static const char ROOT_ADDRESS[] = "/VMC/Ext/Root/Pos", BONE_ADDRESS[] = "/VMC/Ext/Bone/Pos",
                  STATUS_ADDRESS[] = "/VMC/Ext/OK", TIME_ADDRESS[] = "/VMC/Ext/T";

/* A bone that an avatar lacks counts as having no length, which hands its children to its parent.
 * So a thumb may have Unity's three bones, or VRM 1's, which start with the metacarpal. */
enum { ROOT = 0, HIPS = 1 };
static const struct {
    const char *name;
    size_t parent; /* always an earlier row */
    role starts_at;
    vec3 offset; /* of a person 1.7 m tall in a T pose, for senders that give none */
} BONES[] = {
    {"root", 0, ROLE_NONE, {0, 0, 0}},
    {"Hips", 0, ROLE_HIPS, {0, 0.95f, 0}},
    {"Spine", 1, ROLE_SPINE, {0, 0.1f, 0}},
    {"Chest", 2, ROLE_CHEST, {0, 0.12f, 0}},
    {"UpperChest", 3, ROLE_NONE, {0, 0.12f, 0}},
    {"Neck", 4, ROLE_NECK, {0, 0.15f, 0}},
    {"Head", 5, ROLE_HEAD, {0, 0.1f, 0}},
    {"LeftEye", 6, ROLE_NONE, {0.03f, 0.06f, 0.07f}},
    {"RightEye", 6, ROLE_NONE, {-0.03f, 0.06f, 0.07f}},
    {"Jaw", 6, ROLE_NONE, {0, 0, 0.03f}},
    {"LeftShoulder", 4, ROLE_LEFT_COLLAR, {0.03f, 0.1f, 0}},
    {"LeftUpperArm", 10, ROLE_LEFT_SHOULDER, {0.14f, 0, 0}},
    {"LeftLowerArm", 11, ROLE_LEFT_ELBOW, {0.28f, 0, 0}},
    {"LeftHand", 12, ROLE_LEFT_WRIST, {0.25f, 0, 0}},
    {"LeftThumbMetacarpal", 13, ROLE_NONE, {0.01f, 0, 0.01f}},
    {"LeftThumbProximal", 14, ROLE_NONE, {0.02f, -0.01f, 0.02f}},
    {"LeftThumbIntermediate", 15, ROLE_NONE, {0.03f, 0, 0.02f}},
    {"LeftThumbDistal", 16, ROLE_NONE, {0.02f, 0, 0.02f}},
    {"LeftIndexProximal", 13, ROLE_NONE, {0.09f, 0, 0.02f}},
    {"LeftIndexIntermediate", 18, ROLE_NONE, {0.04f, 0, 0}},
    {"LeftIndexDistal", 19, ROLE_NONE, {0.025f, 0, 0}},
    {"LeftMiddleProximal", 13, ROLE_LEFT_HAND, {0.09f, 0, 0}},
    {"LeftMiddleIntermediate", 21, ROLE_NONE, {0.04f, 0, 0}},
    {"LeftMiddleDistal", 22, ROLE_NONE, {0.025f, 0, 0}},
    {"LeftRingProximal", 13, ROLE_NONE, {0.08f, 0, -0.02f}},
    {"LeftRingIntermediate", 24, ROLE_NONE, {0.04f, 0, 0}},
    {"LeftRingDistal", 25, ROLE_NONE, {0.025f, 0, 0}},
    {"LeftLittleProximal", 13, ROLE_NONE, {0.08f, 0, -0.04f}},
    {"LeftLittleIntermediate", 27, ROLE_NONE, {0.04f, 0, 0}},
    {"LeftLittleDistal", 28, ROLE_NONE, {0.025f, 0, 0}},
    {"LeftUpperLeg", 1, ROLE_LEFT_HIP, {0.09f, -0.05f, 0}},
    {"LeftLowerLeg", 30, ROLE_LEFT_KNEE, {0, -0.42f, 0}},
    {"LeftFoot", 31, ROLE_LEFT_ANKLE, {0, -0.41f, 0}},
    {"LeftToes", 32, ROLE_LEFT_FOOT, {0, -0.06f, 0.12f}},
    {"RightShoulder", 4, ROLE_RIGHT_COLLAR, {-0.03f, 0.1f, 0}},
    {"RightUpperArm", 34, ROLE_RIGHT_SHOULDER, {-0.14f, 0, 0}},
    {"RightLowerArm", 35, ROLE_RIGHT_ELBOW, {-0.28f, 0, 0}},
    {"RightHand", 36, ROLE_RIGHT_WRIST, {-0.25f, 0, 0}},
    {"RightThumbMetacarpal", 37, ROLE_NONE, {-0.01f, 0, 0.01f}},
    {"RightThumbProximal", 38, ROLE_NONE, {-0.02f, -0.01f, 0.02f}},
    {"RightThumbIntermediate", 39, ROLE_NONE, {-0.03f, 0, 0.02f}},
    {"RightThumbDistal", 40, ROLE_NONE, {-0.02f, 0, 0.02f}},
    {"RightIndexProximal", 37, ROLE_NONE, {-0.09f, 0, 0.02f}},
    {"RightIndexIntermediate", 42, ROLE_NONE, {-0.04f, 0, 0}},
    {"RightIndexDistal", 43, ROLE_NONE, {-0.025f, 0, 0}},
    {"RightMiddleProximal", 37, ROLE_RIGHT_HAND, {-0.09f, 0, 0}},
    {"RightMiddleIntermediate", 45, ROLE_NONE, {-0.04f, 0, 0}},
    {"RightMiddleDistal", 46, ROLE_NONE, {-0.025f, 0, 0}},
    {"RightRingProximal", 37, ROLE_NONE, {-0.08f, 0, -0.02f}},
    {"RightRingIntermediate", 48, ROLE_NONE, {-0.04f, 0, 0}},
    {"RightRingDistal", 49, ROLE_NONE, {-0.025f, 0, 0}},
    {"RightLittleProximal", 37, ROLE_NONE, {-0.08f, 0, -0.04f}},
    {"RightLittleIntermediate", 51, ROLE_NONE, {-0.04f, 0, 0}},
    {"RightLittleDistal", 52, ROLE_NONE, {-0.025f, 0, 0}},
    {"RightUpperLeg", 1, ROLE_RIGHT_HIP, {-0.09f, -0.05f, 0}},
    {"RightLowerLeg", 54, ROLE_RIGHT_KNEE, {0, -0.42f, 0}},
    {"RightFoot", 55, ROLE_RIGHT_ANKLE, {0, -0.41f, 0}},
    {"RightToes", 56, ROLE_RIGHT_FOOT, {0, -0.06f, 0.12f}},
};
_Static_assert(COUNT_OF(BONES) <= BODY_MAX_JOINTS, "a joint_set has a bit for each");

/* All but the face, the fingers and the toes. */
#define BONE_RANGE(first, count) ((JOINT_BIT(count) - 1) << (first))
#define SIDE_BONES(first) (BONE_RANGE(first, 4) | BONE_RANGE((first) + 20, 3))
#define MAIN_BONES (BONE_RANGE(ROOT, 7) | SIDE_BONES(10) | SIDE_BONES(34))

static const char *joint_name(size_t joint) {
    return BONES[joint].name;
}

/* Unity is left-handed. These convert either way. */
static vec3 flip_position(vec3 position) {
    return (vec3){-position.x, position.y, position.z};
}

static quat flip_rotation(quat rotation) {
    return (quat){rotation.x, -rotation.y, -rotation.z, rotation.w};
}

static body_message parse_bone(const osc_message *message, bool is_root) {
    body_message parsed = {NEWS_MALFORMED, NAN, NAN};
    float values[7];
    if (!osc_get_floats(message, 1, COUNT_OF(values), values) || !message->texts[0])
        return parsed;
    if (!is_root) {
        parsed.joint = ROOT + 1;
        while (parsed.joint < COUNT_OF(BONES) &&
               !text_equal(BONES[parsed.joint].name, message->texts[0]))
            parsed.joint++;
    }
    parsed.news = parsed.joint < COUNT_OF(BONES) ? NEWS_JOINT : NEWS_NONE;
    parsed.position = flip_position((vec3){values[0], values[1], values[2]});
    parsed.rotation =
        flip_rotation(quat_normalize((quat){values[3], values[4], values[5], values[6]}));
    return parsed;
}

static body_message parse(const osc_message *message) {
    const char *address = message->address;
    if (strcmp(address, BONE_ADDRESS) == 0 || strcmp(address, ROOT_ADDRESS) == 0)
        return parse_bone(message, strcmp(address, ROOT_ADDRESS) == 0);
    body_message parsed = NO_NEWS;
    if (message->count == 0)
        return parsed;
    if (strcmp(address, TIME_ADDRESS) == 0 && isfinite(message->numbers[0])) {
        parsed.news = NEWS_TIME;
        parsed.time = message->numbers[0];
    } else if (strcmp(address, STATUS_ADDRESS) == 0 && message->numbers[0] == 0) {
        /* No avatar is loaded. The tracking status after this falls when any one device is lost,
         * while the bones still move. */
        parsed.news = NEWS_UNAVAILABLE;
    }
    return parsed;
}

static joint_pose bone_in_world(const body_state *state, size_t bone, const joint_pose *world) {
    joint_pose parent =
        bone == ROOT ? (joint_pose){.rotation = QUAT_IDENTITY} : world[BONES[bone].parent];
    if (!(state->heard & JOINT_BIT(bone)))
        return parent;
    return (joint_pose){
        vec3_add(parent.position, quat_rotate(parent.rotation, state->positions[bone])),
        quat_mul(parent.rotation, state->rotations[bone])};
}

/* As from SlimeVR with no avatar's file. */
static bool has_only_rotations(const body_state *state) {
    const float no_length = 1e-5f;
    for (size_t bone = HIPS + 1; bone < COUNT_OF(BONES); bone++)
        if ((state->heard & JOINT_BIT(bone)) && vec3_length(state->positions[bone]) > no_length)
            return false;
    return state->heard >> (HIPS + 1) != 0;
}

/* Bones of the trunk and limbs that are not sent keep their length too. */
static void lend_offsets(body_state *state) {
    for (size_t bone = HIPS; bone < COUNT_OF(BONES); bone++) {
        bool is_heard = state->heard & JOINT_BIT(bone);
        if (bone != HIPS || !is_heard || state->positions[bone].y == 0)
            state->positions[bone] =
                vec3_add(BONES[bone].offset, is_heard ? state->positions[bone] : (vec3){0, 0, 0});
        if (!is_heard)
            state->rotations[bone] = QUAT_IDENTITY;
    }
    state->heard |= MAIN_BONES & ~JOINT_BIT(ROOT);
}

static void place(const body_state *state, vec3 *positions) {
    body_state whole = *state;
    if (has_only_rotations(state))
        lend_offsets(&whole);
    joint_pose world[COUNT_OF(BONES)];
    for (size_t bone = 0; bone < COUNT_OF(BONES); bone++) {
        world[bone] = bone_in_world(&whole, bone, world);
        positions[bone] = state->heard & JOINT_BIT(bone) ? world[bone].position : VEC3_NAN;
    }
}

static const char *assumption(const body_state *state, bool is_stamped) {
    (void)is_stamped;
    return has_only_rotations(state)
               ? "the sender's bones have no length, so their rotations pose a built-in body"
               : NULL;
}

/* Upright along `up`, with the body's left toward `left`. An avatar at rest faces +Z. */
static quat trunk_rotation(vec3 up, vec3 left, quat otherwise) {
    if (!vec3_is_finite(up) || !vec3_is_finite(left) || vec3_length(up) == 0)
        return otherwise;
    quat tilt = quat_between((vec3){0, 1, 0}, up);
    vec3 level = quat_rotate(quat_conjugate(tilt), left);
    return quat_mul(tilt, turn_about_y(atan2f(-level.z, level.x)));
}

/* Which way the bone that starts at a role points in the T pose; zero if it has no tip. */
static vec3 rest_direction(role which) {
    bool is_right = which >= ROLE_RIGHT_COLLAR;
    switch (role_on_left(which)) {
    case ROLE_NECK:
        return (vec3){0, 1, 0};
    case ROLE_LEFT_COLLAR:
    case ROLE_LEFT_SHOULDER:
    case ROLE_LEFT_ELBOW:
    case ROLE_LEFT_WRIST:
        return (vec3){is_right ? -1.0f : 1.0f, 0, 0};
    case ROLE_LEFT_HIP:
    case ROLE_LEFT_KNEE:
        return (vec3){0, -1, 0};
    case ROLE_LEFT_ANKLE:
        return (vec3){0, -0.5f, 1};
    default:
        return (vec3){0, 0, 0};
    }
}

/* Renderers pose their avatar by rotations alone, so each bone is aimed at the next joint. */
static quat aim_bone(const vec3 at[ROLE_COUNT], role which, quat parent) {
    if (which <= ROLE_CHEST) {
        role left = which == ROLE_HIPS ? ROLE_LEFT_HIP : ROLE_LEFT_SHOULDER;
        vec3 top = vec3_lerp(at[ROLE_LEFT_SHOULDER], at[ROLE_RIGHT_SHOULDER], 0.5f);
        return trunk_rotation(vec3_sub(top, at[ROLE_HIPS]),
                              vec3_sub(at[left], at[role_mirror(left)]), parent);
    }
    vec3 rest = rest_direction(which);
    if (vec3_length(rest) == 0)
        return parent;
    vec3 along = vec3_sub(at[which + 1], at[which]);
    if (!vec3_is_finite(along) || vec3_length(along) == 0)
        return parent;
    return quat_normalize(quat_mul(quat_between(quat_rotate(parent, rest), along), parent));
}

static void add_bone(osc_bundle *bundle, size_t bone, vec3 position, quat rotation) {
    position = flip_position(position);
    rotation = flip_rotation(rotation);
    const float values[] = {position.x, position.y, position.z, rotation.x,
                            rotation.y, rotation.z, rotation.w};
    osc_bundle_add(bundle, bone == ROOT ? ROOT_ADDRESS : BONE_ADDRESS, "sfffffff", BONES[bone].name,
                   values);
}

/* Bones also take the exact offsets of the frame, so a receiver that uses them loses nothing. */
static void encode(const vec3 by_role[ROLE_COUNT], double time, body_state *sent,
                   osc_bundle *bundle) {
    vec3 at[ROLE_COUNT];
    memcpy(at, by_role, sizeof at);
    if (!vec3_is_finite(at[ROLE_HIPS]))
        at[ROLE_HIPS] = vec3_lerp(at[ROLE_LEFT_HIP], at[ROLE_RIGHT_HIP], 0.5f);

    const float loaded = 1, seconds = (float)time;
    osc_bundle_start(bundle, NAN);
    osc_bundle_add(bundle, STATUS_ADDRESS, "i", NULL, &loaded);
    osc_bundle_add(bundle, TIME_ADDRESS, "f", NULL, &seconds);
    add_bone(bundle, ROOT, (vec3){0, 0, 0}, QUAT_IDENTITY);

    joint_pose world[COUNT_OF(BONES)] = {{.rotation = QUAT_IDENTITY}};
    for (size_t bone = ROOT + 1; bone < COUNT_OF(BONES); bone++) {
        role which = BONES[bone].starts_at;
        if (which != ROLE_NONE && vec3_is_finite(at[which])) {
            joint_pose parent = world[BONES[bone].parent];
            quat undo = quat_conjugate(parent.rotation);
            sent->positions[bone] = quat_rotate(undo, vec3_sub(at[which], parent.position));
            sent->rotations[bone] =
                quat_normalize(quat_mul(undo, aim_bone(at, which, parent.rotation)));
            sent->heard |= JOINT_BIT(bone);
            add_bone(bundle, bone, sent->positions[bone], sent->rotations[bone]);
        }
        world[bone] = bone_in_world(sent, bone, world);
    }
}

const body_protocol VMC_PROTOCOL = {
    .id = MOCAP_PROTOCOL_VMC,
    .joint_count = COUNT_OF(BONES),
    .joint_name = joint_name,
    .never_listed = JOINT_BIT(ROOT),
    .main_joints = MAIN_BONES,
    .parse = parse,
    .place = place,
    .assumption = assumption,
    .encode = encode,
};
