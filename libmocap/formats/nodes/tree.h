/* A scene's nodes, as FBX and glTF have them, and the skeleton that they amount to. */
#ifndef MOCAP_FORMATS_NODES_TREE_H
#define MOCAP_FORMATS_NODES_TREE_H

#include "common/math/pose.h"
#include "libmocap/clip/clip.h"

enum { MAX_NODES = 1000000, NO_NODE = -1 };

/* How a parent's scale shapes its child. The numbers are FBX's. */
typedef enum scale_inheritance {
    SCALE_IN_OWN_AXES,
    SCALE_IN_PARENT_AXES, /* a plain product of matrices */
    SCALE_WITHOUT_PARENTS /* only that of the nodes further up */
} scale_inheritance;

typedef struct scene_node {
    const char *name; /* borrowed UTF-8; may be NULL */
    bool is_limb, is_skinned, is_keyed, has_mesh;
    scale_inheritance inheritance;
    int32_t parent, first_child, last_child, next_sibling;
} scene_node;

/* The scene itself is nodes[count]. Free `nodes`. */
typedef struct node_tree {
    scene_node *nodes;
    size_t count;
} node_tree;

/* Makes nodes that are not yet attached to anything. */
airbend_status tree_create(node_tree *self, size_t count, airbend_error *error);
/* Does nothing to a child that has a parent already. */
void tree_attach(node_tree *self, size_t child, size_t parent);

/* A node's pose from its parent: first at rest, for NaN, and then at times that never go back. */
typedef node_pose node_poser(void *source, size_t node, double seconds);

/* Where a joint came from, at rest. */
typedef struct joint_origin {
    size_t node;
    vec3 offset;         /* the joint's own */
    vec3 parent_axes[3]; /* of the node's parent, in the world and with its scale */
} joint_origin;

typedef struct tree_motion {
    node_poser *pose;
    void *source;
    double start, end, fps;
    size_t key_count;
    joint_origin *origins; /* NULL, or room for one per node: it gets one per joint */
} tree_motion;

/* Fills an empty skeleton with the bones and keyed nodes that are attached to the scene, and what
 * hangs from them. Its times start at 0. */
airbend_status tree_sample(const node_tree *self, const tree_motion *motion, mocap_clip *clip,
                           airbend_error *error);

/* What a take is worth as the default, given a node that it moves. A rest pose is worth 0. */
static inline double merit_of_moving(const scene_node *node) {
    return node->is_limb || node->is_skinned ? 2 : 1;
}

/* Whether two values of a curve differ by more than an exporter's rounding. */
static inline bool values_differ(double a, double b) {
    return fabs(a - b) > 1e-4 * fmax(1, fabs(a));
}

#endif
