#include "common/math/pose.h"

quat rotation_of_columns(const vec3 columns[3]) {
    float sign = vec3_dot(vec3_cross(columns[0], columns[1]), columns[2]) < 0 ? -1.0f : 1.0f;
    vec3 x = vec3_scale(vec3_normalize(columns[0]), sign),
         y = vec3_scale(vec3_normalize(columns[1]), sign),
         z = vec3_scale(vec3_normalize(columns[2]), sign);
    /* Each is the quaternion times four of one of its parts. The longest is the most exact. */
    const quat candidates[4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    quat best = candidates[0];
    for (int i = 1; i < 4; i++)
        if (quat_dot(candidates[i], candidates[i]) > quat_dot(best, best))
            best = candidates[i];
    return quat_normalize(best);
}
