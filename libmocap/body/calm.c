#include "libmocap/body/calm.h"

#include "common/error.h"
#include "common/memory.h"
#include "libmocap/body/series.h"

#define CALM_SMOOTHING 0.07f /* seconds */
/* Leg lengths. */
#define LEAST_SPIKE 0.2f
#define MOST_SHAKE 0.04f

typedef struct calmed_point {
    vec3 smooth;
    float error, haste; /* how far smoothing moves it, here and hereabouts */
} calmed_point;

airbend_status calm_points(stance *poses, size_t count, float fps, float size,
                           airbend_error *error) {
    calmed_point *path = alloc_array(count, sizeof *path);
    if (!path)
        return fail_memory(error);
    for (role which = 0; which < ROLE_COUNT; which++) {
        for (size_t frame = 1; fps > 20 && frame + 1 < count; frame++) {
            vec3 before = poses[frame - 1].at[which], after = poses[frame + 1].at[which];
            vec3 *at = &poses[frame].at[which], middle = vec3_lerp(before, after, 0.5f);
            /* A point that is already on its way may be at the tip of a quick strike. */
            float pace = vec3_distance(poses[frame - MIN(frame, 2)].at[which], before) +
                         vec3_distance(before, after) +
                         vec3_distance(after, poses[MIN(frame + 2, count - 1)].at[which]);
            if (vec3_distance(*at, middle) > LEAST_SPIKE * size + pace)
                *at = middle;
        }
        for (size_t frame = 0; frame < count; frame++)
            path[frame].smooth = poses[frame].at[which];
        series_smooth(SERIES_OF(path, smooth.x, count, fps), 3, CALM_SMOOTHING);
        for (size_t frame = 0; frame < count; frame++)
            path[frame].error = vec3_distance(path[frame].smooth, poses[frame].at[which]) / size;
        series_least(SERIES_OF(path, error, count, fps), SERIES_OF(path, haste, count, fps),
                     CALM_SMOOTHING / 2, -1);
        for (size_t frame = 0; frame < count; frame++)
            if (vec3_is_finite(path[frame].smooth))
                poses[frame].at[which] =
                    vec3_lerp(path[frame].smooth, poses[frame].at[which],
                              smoothstep(path[frame].haste / MOST_SHAKE - 0.5f));
    }
    free(path);
    return AIRBEND_OK;
}
