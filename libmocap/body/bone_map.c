#include "libmocap/body/bone_map.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "common/text/csv.h"

#include <string.h>

enum { ROLE_COLUMN, SOURCE_COLUMN, TARGET_COLUMN, COLUMN_COUNT };
static const char *const COLUMNS[COLUMN_COUNT] = {"role", "source", "target"};

airbend_status bone_map_init(bone_map *self, const mocap_clip *source, const mocap_clip *target,
                             airbend_error *error) {
    *self = (bone_map){*source, *target, alloc_array(target->joint_count, sizeof *self->twins)};
    self->source.roles = alloc_array(source->joint_count, sizeof(role));
    self->target.roles = alloc_array(target->joint_count, sizeof(role));
    if (!self->twins || !self->source.roles || !self->target.roles)
        return fail_memory(error);
    for (size_t joint = 0; joint < source->joint_count; joint++)
        self->source.roles[joint] = source->roles[joint];
    for (size_t joint = 0; joint < target->joint_count; joint++) {
        self->target.roles[joint] = target->roles[joint];
        self->twins[joint] = NO_JOINT;
    }
    return AIRBEND_OK;
}

void bone_map_release(bone_map *self) {
    free(self->source.roles);
    free(self->target.roles);
    free(self->twins);
}

static csv_row_kind judge_header(void *unused, const char *const *cells, size_t count) {
    (void)unused;
    int found = 0;
    for (size_t i = 0; i < count * COLUMN_COUNT; i++) {
        char folded[16];
        text_fold(folded, sizeof folded, cells[i / COLUMN_COUNT]);
        found += strcmp(folded, COLUMNS[i % COLUMN_COUNT]) == 0;
    }
    return found >= 2 ? CSV_HEADER : CSV_TITLE;
}

static airbend_status fail_unknown(const csv *table, const char *what, const char *name,
                                   const char *const *known, size_t count, airbend_error *error) {
    const char *near = text_suggest(name, known, count);
    return fail_at(error, AIRBEND_EPARSE, csv_file(table), csv_line(table), "%s '%s'%s%s%s", what,
                   name, near ? "; did you mean '" : "", near ? near : "", near ? "'?" : "");
}

static airbend_status read_bone(const csv *table, int column, const mocap_clip *clip,
                                int32_t *joint, airbend_error *error) {
    const char *name = csv_cell(table, csv_find(table, COLUMNS[column]));
    *joint = *name ? mocap_clip_find_joint(clip, name) : NO_JOINT;
    if (!*name || *joint != NO_JOINT)
        return AIRBEND_OK;
    return fail_unknown(
        table, column == SOURCE_COLUMN ? "the source has no bone" : "the target has no bone", name,
        (const char *const *)clip->joint_names, clip->joint_count, error);
}

/* "none" is ROLE_NONE, and an empty cell ROLE_COUNT. */
static airbend_status read_role(const csv *table, role *which, airbend_error *error) {
    const char *name = csv_cell(table, csv_find(table, COLUMNS[ROLE_COLUMN])), *known[ROLE_COUNT];
    *which = *name ? role_from_name(name) : ROLE_COUNT;
    if (*which != ROLE_NONE || text_equal(name, "none"))
        return AIRBEND_OK;
    for (role one = 0; one < ROLE_COUNT; one++)
        known[one] = role_name(one);
    return fail_unknown(table, "there is no role", name, known, ROLE_COUNT, error);
}

/* `given` has the joint that the table has given each role so far. */
static airbend_status give_role(const csv *table, mocap_clip *clip, int32_t joint, role which,
                                int32_t given[ROLE_COUNT], airbend_error *error) {
    if (joint == NO_JOINT)
        return AIRBEND_OK;
    for (role other = 0; other < ROLE_COUNT; other++)
        if (given[other] != NO_JOINT && (given[other] == joint) != (other == which))
            return fail_at(error, AIRBEND_EPARSE, csv_file(table), csv_line(table),
                           "an earlier row makes '%s' the %s", clip->joint_names[given[other]],
                           role_name(other));
    if (clip_find_role(clip, which) != NO_JOINT)
        clip->roles[clip_find_role(clip, which)] = ROLE_NONE;
    clip->roles[joint] = which;
    if (which != ROLE_NONE)
        given[which] = joint;
    return AIRBEND_OK;
}

static airbend_status read_row(bone_map *self, const csv *table, int32_t given[2][ROLE_COUNT],
                               airbend_error *error) {
    role which;
    int32_t from, to;
    TRY(read_role(table, &which, error));
    TRY(read_bone(table, SOURCE_COLUMN, &self->source, &from, error));
    TRY(read_bone(table, TARGET_COLUMN, &self->target, &to, error));
    if (which == ROLE_COUNT && (from == NO_JOINT || to == NO_JOINT))
        return AIRBEND_OK;
    if (which == ROLE_COUNT)
        which = self->source.roles[from] != ROLE_NONE ? self->source.roles[from]
                                                      : self->target.roles[to];
    if (which == ROLE_NONE && from != NO_JOINT && to != NO_JOINT) {
        if (self->source.kind != MOCAP_SKELETON)
            return fail_at(error, AIRBEND_EPARSE, csv_file(table), csv_line(table),
                           "the point '%s' has no rotation to copy; give it a role",
                           self->source.joint_names[from]);
        self->twins[to] = from;
    }
    TRY(give_role(table, &self->source, from, which, given[0], error));
    return give_role(table, &self->target, to, which, given[1], error);
}

airbend_status bone_map_read(bone_map *self, input *from, airbend_error *error) {
    csv *table;
    TRY(csv_open(from, judge_header, NULL, "two of the columns role, source and target", &table,
                 error));
    csv_allow_short_rows(table);
    int32_t given[2][ROLE_COUNT];
    memset(given, -1, sizeof given);
    bool found = true;
    airbend_status status = AIRBEND_OK;
    while (status == AIRBEND_OK && (status = csv_next(table, &found, error)) == AIRBEND_OK && found)
        status = read_row(self, table, given, error);
    csv_close(table);
    return status;
}
