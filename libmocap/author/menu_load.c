/* Reading a menu's clips, and bringing them to one skeleton. */
#include "libmocap/author/menu_stages.h"

#include "common/memory.h"
#include "common/os/path.h"
#include "common/strings.h"
#include "libmocap/author/groups.h"
#include "libmocap/body/retarget.h"
#include "libmocap/cycles/ground.h"

#include <mocap/edit.h>

#include <string.h>

/* The part of its length by which a bone may differ, as from rounding, in the same skeleton. */
static const float BONE_TOLERANCE = 1e-3f;

/* Puts the menu's line, and what it defines, before the cause of a failure. */
static airbend_status blame(const mocap_menu *self, uint64_t line, const char *kind,
                            const char *name, airbend_status status, const airbend_error *cause,
                            airbend_error *error) {
    if (status == AIRBEND_OK)
        return AIRBEND_OK;
    return fail_at(error, status == AIRBEND_EINVAL ? AIRBEND_EPARSE : status, self->file, line,
                   "%s '%.200s': %s", kind, name, cause->message);
}

static airbend_status cut_motion(menu_motion *motion, const mocap_clip *whole,
                                 airbend_error *error) {
    TRY(mocap_clip_trim(whole, motion->start, motion->end, &motion->clip, error));
    mocap_clip *span = motion->clip;
    if (!starts_with_reference_pose(span))
        return AIRBEND_OK;
    airbend_status status = mocap_clip_trim(span, span->times[1], INFINITY, &motion->clip, error);
    mocap_clip_free(span);
    return status;
}

static airbend_status read_motion(const mocap_menu *self, menu_motion *motion,
                                  const mocap_read_options *reading, airbend_error *error) {
    if (!motion->file && !strpbrk(motion->name, "./"))
        return fail(error, AIRBEND_EINVAL, "it has no clip; add 'file = CLIP' to [motion %.80s]",
                    motion->name);
    char *path = path_beside(self->file, motion->file ? motion->file : motion->name);
    if (!path)
        return fail_memory(error);
    mocap_clip *whole = NULL;
    airbend_status status = strcmp(path, "-") == 0
                                ? fail(error, AIRBEND_EINVAL, "a clip cannot be standard input")
                                : mocap_clip_read(path, reading, &whole, error);
    if (status == AIRBEND_OK && whole->kind == MOCAP_CHANNELS)
        status = fail(error, AIRBEND_EINVAL, "%s has no joints", path);
    if (status == AIRBEND_OK)
        status = cut_motion(motion, whole, error);
    mocap_clip_free(whole);
    free(path);
    return status;
}

/* The rest's, or else the legs', so that no edit to an arm's motions can change it. */
static menu_motion *skeleton_motion(mocap_menu *self) {
    if (self->rest != NO_ITEM)
        return &self->motions[self->rest];
    for (const binding *next = self->bindings; next < self->bindings + self->binding_count; next++)
        if (next->verb == VERB_PLAY && next->place.group != NO_ITEM &&
            group_is_legs_or_body(self->groups[next->place.group].name))
            return &self->motions[next->item];
    return &self->motions[0];
}

static bool same_skeleton(const mocap_clip *a, const mocap_clip *b) {
    if (!clip_same_joints(a, b))
        return false;
    for (size_t joint = 0; joint < a->joint_count; joint++) {
        bool both_move = a->slots[joint] != NO_SLOT && b->slots[joint] != NO_SLOT;
        bool placed_freely = both_move && a->parents[joint] == NO_JOINT;
        if (!placed_freely && vec3_distance(a->offsets[joint], b->offsets[joint]) >
                                  BONE_TOLERANCE * vec3_length(a->offsets[joint]))
            return false;
    }
    return true;
}

/* With no skeleton, it makes sure that the motion has one of its own. */
static airbend_status convert(menu_motion *motion, const mocap_clip *skeleton,
                              airbend_error *error) {
    mocap_clip *old = motion->clip;
    if (skeleton ? same_skeleton(old, skeleton) : old->kind == MOCAP_SKELETON)
        return AIRBEND_OK;
    airbend_status status = skeleton ? clip_retarget_beside(old, skeleton, &motion->clip, error)
                                     : clip_stand_alone(old, &motion->clip, error);
    mocap_clip_free(old);
    return status;
}

static airbend_status share_skeleton(mocap_menu *self, airbend_error *error) {
    airbend_error cause;
    menu_motion *model = skeleton_motion(self);
    TRY(blame(self, model->line, "motion", model->name, convert(model, NULL, &cause), &cause,
              error));
    self->skeleton = model->clip;
    self->root_motion = root_motion_of(model->clip);
    for (menu_motion *next = self->motions; next < self->motions + self->motion_count; next++) {
        airbend_status status = next == model ? AIRBEND_OK : convert(next, model->clip, &cause);
        if (status != AIRBEND_OK)
            return fail_at(error, status, self->file, next->line,
                           "motion '%.200s' does not fit the skeleton of '%.200s': %s", next->name,
                           model->name, cause.message);
    }
    return AIRBEND_OK;
}

airbend_status menu_load(mocap_menu *self, const mocap_read_options *reading,
                         airbend_error *error) {
    airbend_error cause;
    for (menu_motion *next = self->motions; next < self->motions + self->motion_count; next++)
        TRY(blame(self, next->line, "motion", next->name, read_motion(self, next, reading, &cause),
                  &cause, error));
    TRY(share_skeleton(self, error));
    for (menu_group *next = self->groups; next < self->groups + self->group_count; next++) {
        next->members = alloc_array(self->skeleton->joint_count, sizeof *next->members);
        if (!next->members)
            return fail_memory(error);
        airbend_status status =
            next->joints ? group_from_list(self->skeleton, next->joints, next->members, &cause)
                         : group_built_in(self->skeleton, next->name, next->members, &cause);
        TRY(blame(self, next->line, "group", next->name, status, &cause, error));
    }
    return AIRBEND_OK;
}
