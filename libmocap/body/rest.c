#include "common/memory.h"
#include "common/os/floats.h"
#include "libmocap/body/stance.h"

#include <mocap/body.h>

static const float LEAST_COSINE = 0.966f; /* of 15 degrees */

bool mocap_clip_rests_like(const mocap_clip *clip, const mocap_clip *other) {
    USE_DEFAULT_FLOATS;
    static const role bones[] = {ROLE_LEFT_SHOULDER, ROLE_LEFT_ELBOW,     ROLE_LEFT_HIP,
                                 ROLE_LEFT_KNEE,     ROLE_RIGHT_SHOULDER, ROLE_RIGHT_ELBOW,
                                 ROLE_RIGHT_HIP,     ROLE_RIGHT_KNEE};
    stance first = stance_at_rest(clip), second = stance_at_rest(other);
    for (size_t i = 0; i < COUNT_OF(bones); i++) {
        vec3 ours = vec3_sub(first.at[bones[i] + 1], first.at[bones[i]]);
        vec3 theirs = vec3_sub(second.at[bones[i] + 1], second.at[bones[i]]);
        if (vec3_dot(ours, theirs) < LEAST_COSINE * vec3_length(ours) * vec3_length(theirs))
            return false;
    }
    return true;
}
