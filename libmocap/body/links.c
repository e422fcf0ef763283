#include "libmocap/body/links.h"

#include "common/text.h"

#include <mocap/body.h>

enum { FRAMES_SAMPLED = 16 };

role_joints link_roles(const mocap_clip *points) {
    role_joints joints = role_joints_of(points);
    for (size_t joint = 0; joints.of[ROLE_CHEST] == NO_JOINT && joint < points->joint_count;
         joint++) {
        char folded[64];
        text_fold(folded, sizeof folded, points->joint_names[joint]);
        if (points->roles[joint] == ROLE_NONE && text_ends_with(folded, "spineshoulder"))
            joints.of[ROLE_CHEST] = (int32_t)joint;
    }
    return joints;
}

static int32_t parent_by_role(const role_joints *joints, role which) {
    bool is_arm = which >= ROLE_LEFT_COLLAR;
    for (role above = role_parent(which); above != ROLE_NONE; above = role_parent(above)) {
        if (joints->of[above] != NO_JOINT)
            return joints->of[above];
        if (above == ROLE_CHEST && is_arm && joints->of[ROLE_NECK] != NO_JOINT)
            return joints->of[ROLE_NECK];
    }
    return NO_JOINT;
}

static bool is_extremity(role which) {
    role left = role_on_left(which);
    return left == ROLE_HEAD || left == ROLE_LEFT_WRIST || left == ROLE_LEFT_HAND ||
           left == ROLE_LEFT_ANKLE || left == ROLE_LEFT_FOOT;
}

/* Infinite if they are never seen together. */
static float mean_distance(const mocap_clip *points, size_t first, size_t second) {
    float sum = 0, count = 0;
    size_t step = points->frame_count / FRAMES_SAMPLED + 1;
    for (size_t frame = 0; frame < points->frame_count; frame += step) {
        const vec3 *at = clip_frame_positions(points, frame);
        float distance = vec3_distance(at[first], at[second]);
        if (isfinite(distance)) {
            sum += distance;
            count++;
        }
    }
    return count > 0 ? sum / count : INFINITY;
}

/* Prim's algorithm. A distance below 0 marks a point that has its place. */
typedef struct growing_tree {
    const mocap_clip *points;
    int32_t *parents;
    float distances[MOCAP_MAX_JOINTS];
} growing_tree;

static void offer_parent(growing_tree *tree, size_t parent) {
    for (size_t joint = 0; joint < tree->points->joint_count; joint++) {
        if (tree->distances[joint] < 0)
            continue;
        float distance = mean_distance(tree->points, parent, joint);
        if (distance < tree->distances[joint]) {
            tree->distances[joint] = distance;
            tree->parents[joint] = (int32_t)parent;
        }
    }
}

static int32_t nearest_waiting(const growing_tree *tree) {
    int32_t nearest = NO_JOINT;
    float least = INFINITY;
    for (size_t joint = 0; joint < tree->points->joint_count; joint++)
        if (tree->distances[joint] >= 0 && tree->distances[joint] < least) {
            least = tree->distances[joint];
            nearest = (int32_t)joint;
        }
    return nearest;
}

void link_points(const mocap_clip *points, const role_joints *joints, int32_t *parents) {
    growing_tree tree = {points, parents};
    for (size_t joint = 0; joint < points->joint_count; joint++) {
        parents[joint] = NO_JOINT;
        tree.distances[joint] = INFINITY;
    }
    for (role which = 0; which < ROLE_COUNT; which++)
        if (joints->of[which] != NO_JOINT) {
            parents[joints->of[which]] = parent_by_role(joints, which);
            tree.distances[joints->of[which]] = -1;
        }
    if (!is_body(joints))
        return;
    for (role which = 0; which < ROLE_COUNT; which++)
        if (joints->of[which] != NO_JOINT && is_extremity(which))
            offer_parent(&tree, (size_t)joints->of[which]);
    for (int32_t next = nearest_waiting(&tree); next != NO_JOINT; next = nearest_waiting(&tree)) {
        tree.distances[next] = -1;
        offer_parent(&tree, (size_t)next);
    }
}

/* Where there is no spine to hang from, the limbs are joined to one another. Each such bone belongs
 * to a different point, so there is still at most one per point. */
static void join_limbs(const role_joints *joints, int32_t *parents) {
    static const role ring[] = {ROLE_LEFT_SHOULDER, ROLE_RIGHT_SHOULDER, ROLE_RIGHT_HIP,
                                ROLE_LEFT_HIP, ROLE_LEFT_SHOULDER};
    for (size_t corner = 0; corner < 4; corner++) {
        int32_t joint = joints->of[ring[corner]];
        if (joint != NO_JOINT && parents[joint] == NO_JOINT)
            parents[joint] = joints->of[ring[corner + 1]];
    }
}

size_t mocap_clip_bones(const mocap_clip *clip, mocap_bone *bones) {
    int32_t linked[MOCAP_MAX_JOINTS];
    const int32_t *parents = clip->parents;
    size_t joint_count = clip->joint_count, count = 0;
    if (clip->kind == MOCAP_POINTS) {
        role_joints joints = link_roles(clip);
        link_points(clip, &joints, linked);
        join_limbs(&joints, linked);
        parents = linked;
    }
    for (size_t joint = 0; joint < joint_count; joint++)
        if (parents[joint] != NO_JOINT)
            bones[count++] = (mocap_bone){parents[joint], (int32_t)joint};
    return count;
}
