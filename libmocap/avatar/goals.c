#include "libmocap/avatar/goals.h"

#include "common/memory.h"

#define REGAIN_SECONDS 0.3f
/* Metres that a joint may be off. */
#define CLEAN_SLACK 0.008f
#define PLANTED_SLACK 0.025f
#define SWINGING_SLACK 0.15f
#define USUAL_SLIP 0.25f /* past this, a planted foot gives way */

/* Trackers and rigs agree on where limbs bend, and hardly on anything else. */
static float disagreement(role which, const bool *tracked) {
    bool has_shoulders = tracked[ROLE_LEFT_SHOULDER] && tracked[ROLE_RIGHT_SHOULDER];
    switch (role_on_left(which)) {
    case ROLE_HIPS:
        return tracked[ROLE_LEFT_HIP] && tracked[ROLE_RIGHT_HIP] ? INFINITY : 0.02f;
    case ROLE_SPINE:
    case ROLE_CHEST:
    case ROLE_NECK:
    case ROLE_LEFT_COLLAR:
        return INFINITY;
    case ROLE_HEAD:
        return has_shoulders ? 0.04f : 0.01f;
    case ROLE_LEFT_HAND:
    case ROLE_LEFT_FOOT:
        return 0.08f;
    case ROLE_LEFT_WRIST:
    case ROLE_LEFT_ANKLE:
        return 0.01f;
    default:
        return 0.02f;
    }
}

void goal_state_init(goal_state *self, const calibration *performer, const avatar_body *body,
                     bool is_alike, float follow) {
    *self = (goal_state){0};
    /* Smoothing leaves about half of the noise. */
    float slack = hypotf(CLEAN_SLACK, performer->noise / 2);
    for (role which = 0; which < ROLE_COUNT; which++) {
        float off = is_alike ? slack : hypotf(slack, disagreement(which, performer->tracked.has));
        if (performer->tracked.has[which] && body->joints.of[which] != NO_JOINT)
            self->weights[which] = powf(follow, 4) / (off * off);
    }
}

static void follow_input(goal_state *self, const stance *input, const stance *shown, float seconds,
                         goal_set *goals) {
    for (role which = 0; which < ROLE_COUNT; which++) {
        float *trust = &self->trust[which];
        vec3 at = input->at[which], *gap = &self->gaps.at[which];
        if (*trust == 0)
            *gap = shown ? vec3_sub(shown->at[which], at) : (vec3){0};
        bool is_found = vec3_is_finite(at) && vec3_is_finite(*gap);
        float regain = REGAIN_SECONDS * (1 + sqrtf(vec3_length(*gap)));
        *trust = is_found ? fminf(1, *trust + seconds / regain) : 0;
        goals->pose.at[which] = vec3_add(at, vec3_scale(*gap, 1 - smoothstep(*trust)));
        goals->weights[which] = vec3_scale((vec3){1, 1, 1}, is_found ? self->weights[which] : 0);
    }
}

/* By the trunk, if any of it is tracked. */
static void find_shift(goal_state *self, const stance *played, goal_set *goals) {
    static const role trunk[] = {ROLE_HIPS,     ROLE_HEAD,           ROLE_LEFT_SHOULDER,
                                 ROLE_LEFT_HIP, ROLE_RIGHT_SHOULDER, ROLE_RIGHT_HIP};
    vec3 sum = {0};
    float count = 0;
    for (size_t i = 0; i < COUNT_OF(trunk); i++) {
        vec3 apart = vec3_sub(goals->pose.at[trunk[i]], played->at[trunk[i]]);
        if (vec3_is_finite(apart)) {
            sum = vec3_add(sum, apart);
            count++;
        }
    }
    if (count > 0)
        self->shift = (vec3){sum.x / count, 0, sum.z / count};
    goals->shift = self->shift;
}

/* The performer's pace is never quite the library's, which would make a planted foot slide. */
static void hold_foot(goal_state *self, int side, const stance *played, float planted,
                      bool is_first, float seconds, goal_set *goals) {
    role ankle = on_side(ROLE_LEFT_ANKLE, side);
    vec3 loose = vec3_add(played->at[ankle], goals->shift), *slip = &self->slips[side];
    vec3 slide = is_first ? (vec3){0} : vec3_sub(loose, self->free_feet[side]);
    self->free_feet[side] = loose;
    *slip = vec3_sub(*slip, (vec3){planted * slide.x, 0, planted * slide.z});
    float strain = vec3_dot(*slip, *slip) / (USUAL_SLIP * USUAL_SLIP);
    *slip = vec3_scale(*slip, expf(-seconds * (8 * (1 - planted) + 2 * strain * strain)));
    if (self->trust[ankle] > 0)
        return;
    float slack = SWINGING_SLACK + planted * (PLANTED_SLACK - SWINGING_SLACK);
    for (role which = ankle; which <= ankle + 1; which++) {
        goals->pose.at[which] = vec3_add(played->at[which], vec3_add(goals->shift, *slip));
        /* A foot that cannot reach its place had better slide than hover. */
        goals->weights[which] = vec3_scale(
            (vec3){1, 6, 1}, vec3_is_finite(played->at[which]) ? 1 / (slack * slack) : 0);
    }
}

goal_set goal_state_next(goal_state *self, const stance *input, const stance *played,
                         const foot_contact *feet, const stance *shown, float seconds) {
    goal_set goals;
    follow_input(self, input, shown, seconds, &goals);
    find_shift(self, played, &goals);
    for (int side = 0; side < 2; side++)
        hold_foot(self, side, played, feet->planted[side], !shown, seconds, &goals);
    return goals;
}
