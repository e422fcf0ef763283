#include "libmocap/body/branching.h"

#include "libmocap/body/limb.h"

static void offer_role(role_joints *joints, role which, int32_t joint) {
    if (joints->of[which] == NO_JOINT && joint != NO_JOINT &&
        role_of_joint(joints, joint) == ROLE_NONE)
        joints->of[which] = joint;
}

/* Where the chains to the two sides part. */
static int32_t fork_of(const mocap_clip *skeleton, const role_joints *joints, role left) {
    int32_t joint = joints->of[left], right = joints->of[role_mirror(left)];
    while (joint != NO_JOINT && !joint_carries(skeleton, joint, right))
        joint = skeleton->parents[joint];
    return joint;
}

static bool carries_role(const mocap_clip *skeleton, const role_joints *joints, int32_t joint) {
    for (role which = 0; which < ROLE_COUNT; which++)
        if (joint_carries(skeleton, joint, joints->of[which]))
            return true;
    return false;
}

/* The farthest of the children that lead to no role, and how many of those there are. */
static int32_t spare_child(const mocap_clip *skeleton, const role_joints *joints, int32_t parent,
                           int *count) {
    int32_t best = NO_JOINT;
    *count = 0;
    for (int32_t joint = parent + 1; parent != NO_JOINT && (size_t)joint < skeleton->joint_count;
         joint++) {
        if (skeleton->parents[joint] != parent || carries_role(skeleton, joints, joint))
            continue;
        ++*count;
        if (best == NO_JOINT ||
            vec3_length(skeleton->offsets[joint]) > vec3_length(skeleton->offsets[best]))
            best = joint;
    }
    return best;
}

/* A lone chain from the chest is the neck, and the head is where it ends or branches. */
static void find_head(const mocap_clip *skeleton, role_joints *joints) {
    enum { LONGEST_NECK = 10 };
    int count;
    int32_t neck = spare_child(skeleton, joints, joints->of[ROLE_CHEST], &count), head = neck;
    if (count != 1 || joints->of[ROLE_NECK] != NO_JOINT || joints->of[ROLE_HEAD] != NO_JOINT)
        return;
    for (int length = 0; length < LONGEST_NECK && count == 1; length++) {
        int32_t next = spare_child(skeleton, joints, head, &count);
        head = count == 1 ? next : head;
    }
    offer_role(joints, ROLE_HEAD, head);
    offer_role(joints, ROLE_NECK, neck);
}

/* Two hips in one place are only links, named like the real ones below them. */
static void part_hips(const mocap_clip *skeleton, role_joints *joints) {
    int32_t left = joints->of[ROLE_LEFT_HIP], right = joints->of[ROLE_RIGHT_HIP];
    if (left == NO_JOINT || right == NO_JOINT ||
        skeleton->parents[left] != skeleton->parents[right] ||
        vec3_distance(skeleton->offsets[left], skeleton->offsets[right]) > 0)
        return;
    for (int side = 0; side < 2; side++) {
        int32_t *leg = &joints->of[side == 0 ? ROLE_LEFT_HIP : ROLE_RIGHT_HIP];
        int32_t above = leg[1] == NO_JOINT ? NO_JOINT : skeleton->parents[leg[1]];
        if (above != NO_JOINT && skeleton->parents[above] == leg[0])
            leg[0] = above;
    }
}

void roles_from_branching(const mocap_clip *skeleton, role_joints *joints) {
    static const role ends[] = {ROLE_LEFT_WRIST, ROLE_RIGHT_WRIST, ROLE_LEFT_ANKLE,
                                ROLE_RIGHT_ANKLE};
    for (int i = 0; i < 4; i++) {
        int32_t *end = &joints->of[ends[i]];
        if (end[0] == NO_JOINT) {
            end[0] = end[1];
            end[1] = NO_JOINT;
        }
        int count;
        int32_t toes = i < 2 ? NO_JOINT : spare_child(skeleton, joints, end[0], &count);
        if (toes != NO_JOINT && vec3_length(skeleton->offsets[toes]) > 0)
            offer_role(joints, ends[i] + 1, toes);
    }
    part_hips(skeleton, joints);
    offer_role(joints, ROLE_HIPS, fork_of(skeleton, joints, ROLE_LEFT_HIP));
    offer_role(joints, ROLE_CHEST, fork_of(skeleton, joints, ROLE_LEFT_SHOULDER));
    find_head(skeleton, joints);
}
