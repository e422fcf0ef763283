#include "libgesture/pose/joint_groups.h"

#include "common/memory.h"
#include "libgesture/pose/pairing.h"

/* The roles of each group, from first to last. */
static const struct {
    const char *name;
    role first, last;
    bool has_both_sides;
} GROUPS[] = {
    {"upper", ROLE_HIPS, ROLE_LEFT_HAND, true},
    {"upper_body", ROLE_HIPS, ROLE_LEFT_HAND, true},
    {"arms", ROLE_LEFT_SHOULDER, ROLE_LEFT_HAND, true},
    {"left_arm", ROLE_LEFT_SHOULDER, ROLE_LEFT_HAND},
    {"right_arm", ROLE_RIGHT_SHOULDER, ROLE_RIGHT_HAND},
    {"hands", ROLE_LEFT_WRIST, ROLE_LEFT_HAND, true},
    {"legs", ROLE_LEFT_HIP, ROLE_LEFT_FOOT, true},
    {"left_leg", ROLE_LEFT_HIP, ROLE_LEFT_FOOT},
    {"right_leg", ROLE_RIGHT_HIP, ROLE_RIGHT_FOOT},
    {"feet", ROLE_LEFT_ANKLE, ROLE_LEFT_FOOT, true},
};

bool is_in_group(role which, const char *group) {
    for (size_t i = 0; which != ROLE_NONE && i < COUNT_OF(GROUPS); i++) {
        role own = GROUPS[i].has_both_sides ? role_on_left(which) : which;
        if (same_name(group, GROUPS[i].name))
            return own >= GROUPS[i].first && own <= GROUPS[i].last;
    }
    return false;
}
