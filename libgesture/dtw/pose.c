/* The pose distance of Kovar, Gleicher and Pighin (2002), in closed form. */
#include "libgesture/dtw/dtw.h"
#include "libgesture/dtw/metric.h"

#include <math.h>

floor_point pose_centre(const float *points, const float *weights, size_t point_count) {
    floor_point sum = {0, 0};
    double total = 0;
    for (size_t point = 0; point < point_count; point++) {
        double weight = weights ? weights[point] : 1;
        sum.x += weight * points[3 * point];
        sum.z += weight * points[3 * point + 2];
        total += weight;
    }
    return total > 0 ? (floor_point){sum.x / total, sum.z / total} : sum;
}

static floor_point offset_from(const float *point, floor_point centre) {
    return (floor_point){point[0] - centre.x, point[2] - centre.z};
}

static floor_point turn(const floor_motion *motion, floor_point point) {
    return (floor_point){point.x * motion->cosine + point.z * motion->sine,
                         point.z * motion->cosine - point.x * motion->sine};
}

double pose_distance(const float *a, const float *b, const float *weights, size_t point_count,
                     floor_motion *motion) {
    floor_point a_centre = pose_centre(a, weights, point_count);
    floor_point b_centre = pose_centre(b, weights, point_count);
    double along = 0, across = 0;
    for (size_t point = 0; point < point_count; point++) {
        double weight = weights ? weights[point] : 1;
        floor_point p = offset_from(a + 3 * point, a_centre);
        floor_point q = offset_from(b + 3 * point, b_centre);
        along += weight * (p.x * q.x + p.z * q.z);
        across += weight * (p.x * q.z - p.z * q.x);
    }
    floor_motion best = {.cosine = 1};
    double length = hypot(along, across);
    if (length > 0)
        best = (floor_motion){.cosine = along / length, .sine = across / length};
    floor_point turned_centre = turn(&best, b_centre);
    best.shift_x = a_centre.x - turned_centre.x;
    best.shift_z = a_centre.z - turned_centre.z;
    if (motion)
        *motion = best;

    /* Summing what is left, rather than expanding the square, keeps equal poses at exactly 0. */
    double distance = 0;
    for (size_t point = 0; point < point_count; point++) {
        floor_point p = offset_from(a + 3 * point, a_centre);
        floor_point q = turn(&best, offset_from(b + 3 * point, b_centre));
        double x = p.x - q.x, y = (double)a[3 * point + 1] - b[3 * point + 1], z = p.z - q.z;
        distance += (weights ? weights[point] : 1) * (x * x + y * y + z * z);
    }
    return distance;
}

void pose_move(const floor_motion *motion, const float *points, size_t point_count, float *moved) {
    for (size_t first = 0; first < 3 * point_count; first += 3) {
        floor_point turned = turn(motion, (floor_point){points[first], points[first + 2]});
        moved[first] = (float)(turned.x + motion->shift_x);
        moved[first + 1] = points[first + 1];
        moved[first + 2] = (float)(turned.z + motion->shift_z);
    }
}
