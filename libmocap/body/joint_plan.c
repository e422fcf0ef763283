#include "libmocap/body/joint_plan.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/body/limb.h"
#include "libmocap/body/trail.h"

#include <string.h>

/* The dot product of two rotations that are about 50 degrees apart. */
#define SAME_AXES 0.9f

enum { THUMB, INDEX, MIDDLE, RING, LITTLE, FINGER_COUNT, KNUCKLE_COUNT = 3 };

typedef struct hand_joints {
    int32_t of[FINGER_COUNT][KNUCKLE_COUNT];
    int finger_count;
} hand_joints;

static bool has_word(const char *name, const char *word) {
    char folded[96];
    text_fold(folded, sizeof folded, name);
    return strstr(folded, word) != NULL;
}

/* A joint's finger by its name, or -1. Biped counts them from 0, and MakeHuman from 1. */
static int finger_named(const mocap_clip *clip, int32_t joint) {
    static const char *const words[] = {"thumb", "index", "mid", "ring", "little", "pink"};
    const char *name = clip->joint_names[joint], *numbered = strstr(name, "inger");
    if (numbered && is_digit(numbered[5])) {
        int number = numbered[5] - '0' - (strcmp(clip->scheme, "makehuman") == 0);
        return number < FINGER_COUNT ? number : -1;
    }
    for (int word = 0; word < (int)COUNT_OF(words); word++)
        if (has_word(name, words[word]) && (word != RING || !has_word(name, "spring")))
            return MIN(word, LITTLE);
    return numbered && numbered[5] == 's' ? MIDDLE : -1;
}

static hand_joints find_hand(const rig *body, role wrist) {
    const mocap_clip *clip = body->reference;
    hand_joints hand = {0};
    memset(hand.of, -1, sizeof hand.of);
    int32_t top = body->joints.of[wrist];
    for (int32_t joint = top + 1; top != NO_JOINT && (size_t)joint < clip->joint_count; joint++) {
        int finger = joint_carries(clip, top, joint) ? finger_named(clip, joint) : -1;
        const char *name = clip->joint_names[joint];
        if (finger < 0 || (finger != THUMB && (has_word(name, "inhand") ||
                                               has_word(name, "carpal") || has_word(name, "palm"))))
            continue;
        int32_t *knuckles = hand.of[finger], knuckle = 0;
        while (knuckle < KNUCKLE_COUNT && knuckles[knuckle] != NO_JOINT)
            knuckle++;
        hand.finger_count += knuckle == 0 && finger != THUMB;
        if (knuckle < KNUCKLE_COUNT)
            knuckles[knuckle] = joint;
    }
    return hand;
}

/* From a joint's axes to those of a part of the body, in the reference pose. */
static quat axes_on_part(const rig *body, int32_t joint, role part) {
    int32_t owner = body->joints.of[part];
    quat world = quat_mul(body->rotations[owner], body->joint_to_part[part]);
    return quat_mul(quat_conjugate(world), body->rotations[joint]);
}

/* The joint makes the turn that its twin makes from its own reference, as seen from a part. */
static joint_plan follow_twin(const rig *source, const rig *target, int32_t joint, int32_t twin,
                              role part) {
    quat across = quat_mul(quat_conjugate(axes_on_part(target, joint, part)),
                           axes_on_part(source, twin, part));
    quat before = quat_mul(quat_mul(target->reference->rotations[joint], across),
                           quat_conjugate(source->reference->rotations[twin]));
    return (joint_plan){JOINT_FOLLOWS_TWIN, .twin = twin, before, quat_conjugate(across)};
}

/* A finger that the source lacks bends with its neighbours. A lone joint at the end of the hand,
 * as a tracker has, is no finger and moves none. */
static void plan_fingers(rig_plan *self, const rig *source, const rig *target, role wrist) {
    hand_joints from = find_hand(source, wrist), to = find_hand(target, wrist);
    if (to.finger_count > 1 && target->joints.of[wrist + 1] != NO_JOINT)
        self->joints[target->joints.of[wrist + 1]].way = JOINT_RESTS;
    bool has_fingers = source->reference->kind == MOCAP_SKELETON &&
                       !(from.finger_count > 0 && clip_is_rough(source->reference));
    for (int finger = 0; has_fingers && finger < FINGER_COUNT; finger++) {
        int model = finger;
        /* Neighbours by distance, the one toward the thumb first. */
        for (int away = 1; finger != THUMB && from.of[model][0] == NO_JOINT && away < 7; away++) {
            int other = finger + (away % 2 ? -(away + 1) / 2 : away / 2);
            model = other > THUMB && other < FINGER_COUNT ? other : model;
        }
        /* A thumb of one bone has its axes wherever its markers put them. */
        if (finger == THUMB && from.of[THUMB][1] == NO_JOINT)
            continue;
        for (int knuckle = 0; knuckle < KNUCKLE_COUNT; knuckle++) {
            int32_t joint = to.of[finger][knuckle], twin = from.of[model][knuckle];
            if (joint != NO_JOINT && twin != NO_JOINT)
                self->joints[joint] = follow_twin(source, target, joint, twin, wrist);
        }
    }
}

/* Joints between two roles of the trunk share the bend between them evenly. */
static void plan_chain(rig_plan *self, const rig *target, role to) {
    const mocap_clip *clip = target->reference;
    int32_t last = target->joints.of[to], top = last;
    float count = 0;
    do {
        top = top == NO_JOINT ? top : clip->parents[top];
        count++;
    } while (top != NO_JOINT && role_of_joint(&target->joints, top) == ROLE_NONE);
    role from = role_of_joint(&target->joints, top);
    if (from == ROLE_NONE || from > ROLE_HEAD)
        return;
    float place = count;
    for (int32_t joint = clip->parents[last]; joint != top; joint = clip->parents[joint]) {
        joint_plan plan = {JOINT_FOLLOWS_PARTS, from, to, --place / count};
        /* Where arms hang from the neck, as in a skeleton fitted to a Kinect's points. */
        if (to > ROLE_HEAD)
            plan = (joint_plan){from == ROLE_NECK ? JOINT_FOLLOWS_PARTS : JOINT_RESTS, ROLE_CHEST,
                                ROLE_CHEST};
        bool bears_legs = joint_carries(clip, joint, target->joints.of[ROLE_LEFT_HIP]);
        if (self->joints[joint].way == JOINT_RESTS && !bears_legs)
            self->joints[joint] = plan;
    }
}

static void plan_roles(rig_plan *self, const rig *source, const rig *target) {
    const role_joints *joints = &target->joints;
    for (role which = 0; which < ROLE_COUNT; which++) {
        int32_t joint = joints->of[which];
        self->from_parts[which] =
            joint == NO_JOINT
                ? self->from_parts[MAX(role_parent(which), 0)]
                : quat_conjugate(quat_mul(target->rotations[joint], target->joint_to_part[which]));
        if (joint != NO_JOINT)
            self->joints[joint] = (joint_plan){JOINT_FOLLOWS_PARTS, which, which};
    }
    if (joints->of[ROLE_CHEST] == NO_JOINT && joints->of[ROLE_SPINE] != NO_JOINT &&
        (source->reference->kind == MOCAP_POINTS || source->joints.of[ROLE_CHEST] != NO_JOINT))
        self->joints[joints->of[ROLE_SPINE]] =
            (joint_plan){JOINT_FOLLOWS_PARTS, ROLE_CHEST, ROLE_CHEST};
}

/* Between rigs of one family, any other joint follows its namesake. */
static void plan_namesakes(rig_plan *self, const rig *source, const rig *target) {
    const mocap_clip *from = source->reference, *to = target->reference;
    if (from->kind != MOCAP_SKELETON || strcmp(from->scheme, to->scheme) != 0 ||
        source->stands_at_rest != target->stands_at_rest ||
        fabsf(quat_dot(source->joint_to_part[ROLE_HIPS], target->joint_to_part[ROLE_HIPS])) <
            SAME_AXES)
        return;
    for (size_t joint = 0; joint < to->joint_count; joint++) {
        int32_t twin = mocap_clip_find_joint(from, to->joint_names[joint]);
        if (twin != NO_JOINT && self->joints[joint].way == JOINT_RESTS)
            self->joints[joint] =
                (joint_plan){JOINT_FOLLOWS_TWIN, .twin = twin, QUAT_IDENTITY, QUAT_IDENTITY};
    }
}

/* CMU's rigs twist the wrist at one joint and bend it at a second in the same place. Unless the
 * target has that one too, the hand goes as the second does. */
static void find_palm(rig_plan *self, const rig *source, size_t target_count, role wrist) {
    const mocap_clip *clip = source->reference;
    int32_t top = source->joints.of[wrist], hand = source->joints.of[wrist + 1];
    int32_t palm = hand == NO_JOINT ? NO_JOINT : clip->parents[hand];
    if (palm == NO_JOINT || palm == top || clip->parents[palm] != top ||
        vec3_length(clip->offsets[palm]) > 0)
        return;
    for (size_t joint = 0; joint < target_count; joint++)
        if (self->joints[joint].way == JOINT_FOLLOWS_TWIN && self->joints[joint].twin == palm)
            return;
    int side = wrist == ROLE_RIGHT_WRIST;
    self->palms[side] = palm;
    self->palm_to_part[side] = quat_conjugate(axes_on_part(source, palm, wrist));
}

/* The nearest part above a joint that both rigs have. */
static role part_above(const rig *source, const rig *target, int32_t joint) {
    for (; joint != NO_JOINT; joint = target->reference->parents[joint]) {
        role which = role_of_joint(&target->joints, joint);
        if (which != ROLE_NONE && source->joints.of[which] != NO_JOINT)
            return which;
    }
    return ROLE_LEFT_SHOULDER;
}

airbend_status rig_plan_make(rig_plan *self, const rig *source, const rig *target,
                             const int32_t *twins, airbend_error *error) {
    static const role chains[] = {ROLE_SPINE, ROLE_CHEST,         ROLE_NECK,
                                  ROLE_HEAD,  ROLE_LEFT_SHOULDER, ROLE_RIGHT_SHOULDER};
    size_t count = target->reference->joint_count;
    *self =
        (rig_plan){alloc_array(count, sizeof *self->joints), {QUAT_IDENTITY}, {NO_JOINT, NO_JOINT}};
    if (!self->joints)
        return fail_memory(error);
    plan_roles(self, source, target);
    plan_fingers(self, source, target, ROLE_LEFT_WRIST);
    plan_fingers(self, source, target, ROLE_RIGHT_WRIST);
    plan_namesakes(self, source, target);
    for (size_t i = 0; i < COUNT_OF(chains); i++)
        plan_chain(self, target, chains[i]);
    if (source->reference->kind != MOCAP_SKELETON)
        return AIRBEND_OK;
    for (int32_t joint = 0; twins && (size_t)joint < count; joint++)
        if (twins[joint] != NO_JOINT)
            self->joints[joint] =
                follow_twin(source, target, joint, twins[joint], part_above(source, target, joint));
    find_palm(self, source, count, ROLE_LEFT_WRIST);
    find_palm(self, source, count, ROLE_RIGHT_WRIST);
    return AIRBEND_OK;
}
