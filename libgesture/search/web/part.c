#include "libgesture/search/web/part.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "libgesture/pose/joint_groups.h"
#include "libgesture/pose/pairing.h"
#include "libgesture/pose/words.h"

#include <string.h>

enum { LONGEST_WORD = 128 };

static bool is_called(const char *asked, const char *name, role which) {
    if (same_name(asked, name) || same_name(asked, "all") || is_in_group(which, asked))
        return true;
    if (which == ROLE_NONE)
        return false;
    /* A web's body ends at the wrists and ankles, which stand for the hand or foot after them. */
    role left = role_on_left(which), wanted = role_from_name(asked);
    return wanted == which ||
           ((left == ROLE_LEFT_WRIST || left == ROLE_LEFT_ANKLE) && wanted == which + 1);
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
