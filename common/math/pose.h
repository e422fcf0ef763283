/* Where a node of a scene is, and rotations from matrices. */
#ifndef COMMON_MATH_POSE_H
#define COMMON_MATH_POSE_H

#include "common/math/geometry.h"

/* Scales, then rotates, then moves. */
typedef struct node_pose {
    vec3 position;
    quat rotation;
    vec3 scale;
} node_pose;

/* The rotation nearest to a matrix's columns, or to their opposites if they are mirrored. */
quat rotation_of_columns(const vec3 columns[3]);

#endif
