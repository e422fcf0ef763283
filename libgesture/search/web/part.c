#include "libgesture/search/web/part.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "libgesture/pose/pairing.h"
#include "libgesture/pose/words.h"

#include <string.h>

enum { LONGEST_WORD = 128 };

/* The roles of each group, from first to last. */
static const struct {
    const char *name;
    role first, last;
    bool has_both_sides;
} GROUPS[] = {
    {"legs", ROLE_LEFT_HIP, ROLE_LEFT_FOOT, true},
    {"lower_body", ROLE_LEFT_HIP, ROLE_LEFT_FOOT, true},
    {"left_leg", ROLE_LEFT_HIP, ROLE_LEFT_FOOT},
    {"right_leg", ROLE_RIGHT_HIP, ROLE_RIGHT_FOOT},
    {"feet", ROLE_LEFT_ANKLE, ROLE_LEFT_FOOT, true},
    {"left_foot", ROLE_LEFT_ANKLE, ROLE_LEFT_FOOT},
    {"right_foot", ROLE_RIGHT_ANKLE, ROLE_RIGHT_FOOT},
    {"arms", ROLE_LEFT_SHOULDER, ROLE_LEFT_HAND, true},
    {"upper_body", ROLE_HIPS, ROLE_LEFT_HAND, true},
    {"left_arm", ROLE_LEFT_SHOULDER, ROLE_LEFT_HAND},
    {"right_arm", ROLE_RIGHT_SHOULDER, ROLE_RIGHT_HAND},
    {"hands", ROLE_LEFT_WRIST, ROLE_LEFT_HAND, true},
    {"left_hand", ROLE_LEFT_WRIST, ROLE_LEFT_HAND},
    {"right_hand", ROLE_RIGHT_WRIST, ROLE_RIGHT_HAND},
    {"all", ROLE_NONE, ROLE_RIGHT_FOOT},
};

static bool is_called(const char *asked, const char *name, role which) {
    if (same_name(asked, name) || (which != ROLE_NONE && same_name(asked, role_name(which))))
        return true;
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        role own = GROUPS[i].has_both_sides ? role_on_left(which) : which;
        if (same_name(asked, GROUPS[i].name))
            return own >= GROUPS[i].first && own <= GROUPS[i].last;
    }
    return false;
}

static airbend_status mark_points(const point_set *points, const role *roles, const char *words,
                                  bool *is_chosen, airbend_error *error) {
    for (const char *at = words;; at++) {
        char asked[LONGEST_WORD] = "";
        size_t length = strcspn(at, ",");
        memcpy(asked, at, MIN(length, sizeof asked - 1));
        bool is_known = false;
        for (size_t point = 0; point < points->count; point++)
            if (is_called(asked, point_set_name(points, point), roles[point]))
                is_known = is_chosen[point] = true;
        if (!is_known)
            return fail(error, AIRBEND_EINVAL,
                        "the index has no joints called '%s'; name a part such as legs, arms, "
                        "left_leg, hands or all, or a joint such as %.64s",
                        text_trim(asked), point_set_name(points, points->count - 1));
        at += length;
        if (!*at)
            return AIRBEND_OK;
    }
}

static bool is_leg_role(role which) {
    return role_on_left(which) >= ROLE_LEFT_HIP;
}

airbend_status body_part_choose(body_part *self, const point_set *points, const char *words,
                                airbend_error *error) {
    role roles[MAX_POINTS];
    bool is_chosen[MAX_POINTS] = {0}, has_leg = false;
    point_set_roles(points, roles);
    TRY(mark_points(points, roles, words, is_chosen, error));
    for (size_t point = 0; point < points->count; point++)
        has_leg |= is_chosen[point] && is_leg_role(roles[point]);
    *self = (body_part){0};
    /* Both hips or both shoulders always count, since they show which way a limb points. */
    role base = has_leg ? ROLE_LEFT_HIP : ROLE_LEFT_SHOULDER;
    for (size_t point = 0; point < points->count; point++)
        if (role_on_left(roles[point]) == base)
            self->points[self->count++] = point;
    self->base_count = self->count;
    for (size_t point = 0; point < points->count; point++)
        if (is_chosen[point] && role_on_left(roles[point]) != base) {
            self->is_leg[self->count] = is_leg_role(roles[point]);
            self->points[self->count++] = point;
        }
    self->travels = has_leg || self->base_count == 0;
    return AIRBEND_OK;
}

/* For each point, the one on the other side, or else itself. False when memory runs out. */
static bool find_twins(const point_set *points, size_t *twins) {
    role roles[MAX_POINTS];
    point_set_roles(points, roles);
    for (size_t point = 0; point < points->count; point++) {
        char *name = mirror_name(point_set_name(points, point));
        if (!name)
            return false;
        twins[point] = point;
        for (size_t other = 0; other < points->count; other++)
            if (roles[point] == ROLE_NONE ? strcmp(name, point_set_name(points, other)) == 0
                                          : roles[other] == role_mirror(roles[point]))
                twins[point] = other;
        free(name);
    }
    return true;
}

airbend_status mirror_query(const web_take *take, const point_set *points, web_take *image,
                            body_part *part, airbend_error *error) {
    size_t count = points->count, twins[MAX_POINTS];
    *image = (web_take){.start = take->start, .end = take->end, .frame_count = take->frame_count};
    image->centres = copy_array(take->centres, take->frame_count, sizeof *image->centres);
    image->offsets = alloc_array(take->frame_count * count, 3 * sizeof *image->offsets);
    if (!image->centres || !image->offsets || !find_twins(points, twins))
        return fail_memory(error);
    for (size_t frame = 0; frame < take->frame_count; frame++)
        image->centres[frame].x *= -1;
    for (size_t run = 0; run < 3 * take->frame_count; run++)
        for (size_t point = 0; point < count; point++) {
            int steps = take->offsets[run * count + twins[point]];
            image->offsets[run * count + point] = (int16_t)MIN(run % 3 ? steps : -steps, INT16_MAX);
        }
    for (size_t i = 0; part && i < part->count; i++)
        part->points[i] = twins[part->points[i]];
    return AIRBEND_OK;
}
