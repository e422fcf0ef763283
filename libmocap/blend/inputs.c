#include "libmocap/blend/inputs.h"

#include "common/memory.h"
#include "common/sized.h"
#include "libmocap/body/contacts.h"
#include "libmocap/body/retarget.h"
#include "libmocap/cycles/ground.h"

#include <stdio.h>
#include <string.h>

enum { MOST_WARNINGS = 3 };
static const double SHORTEST_SECONDS = 0.1, LONGEST_TRANSITION = 10;
/* In leg lengths. */
static const float SAME_BONE = 1e-3f, FARTHEST = 1e6f;

static const mocap_blend_options DEFAULTS = {
    .struct_size = sizeof DEFAULTS, .tolerance = DEFAULT_TOLERANCE, .transition = 0.4};

void mocap_blend_options_init(mocap_blend_options *options, size_t size) {
    sized_export(options, size, &DEFAULTS, sizeof DEFAULTS);
}

static void replace(blend_inputs *self, size_t index, mocap_clip *clip) {
    mocap_clip_free(self->owned[index]);
    self->clips[index] = self->owned[index] = clip;
}

static mocap_axis up_axis_of(const mocap_clip *clip) {
    double unit;
    mocap_axis axis;
    mocap_clip_guess_space(clip, &unit, &axis);
    return axis;
}

static bool blends_as_it_is(const mocap_clip *clip, const mocap_clip *model) {
    if (!clip_same_joints(clip, model))
        return false;
    float tolerance = SAME_BONE * leg_length_of(model);
    for (size_t joint = 0; joint < model->joint_count; joint++)
        if (model->parents[joint] != NO_JOINT &&
            vec3_distance(clip->offsets[joint], model->offsets[joint]) > tolerance)
            return false;
    /* Without a body, the guess follows the motion and says nothing of the skeleton. */
    return clip_find_role(model, ROLE_LEFT_KNEE) == NO_JOINT ||
           up_axis_of(clip) == up_axis_of(model);
}

static airbend_status conform(blend_inputs *self, size_t index, airbend_error *error) {
    const mocap_clip *clip = self->clips[index];
    /* A blend's feet are as well planted as its examples'. */
    if (clip->kind == MOCAP_SKELETON && !clip_is_rough(clip) &&
        (index == 0 || blends_as_it_is(clip, self->clips[0])))
        return AIRBEND_OK;
    airbend_error cause;
    mocap_clip *made;
    airbend_status status = index == 0 ? clip_stand_alone(clip, &made, &cause)
                                       : clip_retarget_beside(clip, self->clips[0], &made, &cause);
    if (status != AIRBEND_OK && index == 0)
        return fail_at(error, status, self->names[0], 0, "%s", cause.message);
    if (status != AIRBEND_OK)
        return fail_at(error, status, self->names[index], 0,
                       "its skeleton is not that of %s, and it cannot be retargeted: %s",
                       self->names[0], cause.message);
    if (index > 0 && clip->kind == MOCAP_SKELETON && !blends_as_it_is(clip, self->clips[0]) &&
        self->retargeted++ < MOST_WARNINGS)
        warn_at(inputs_warnings(self), self->names[index], 0, "retargeted to the skeleton of %s%s",
                self->names[0],
                self->retargeted == MOST_WARNINGS ? ", as are any others that differ" : "");
    replace(self, index, made);
    return AIRBEND_OK;
}

static airbend_status drop_reference_pose(blend_inputs *self, size_t index, airbend_error *error) {
    const mocap_clip *clip = self->clips[index];
    if (!starts_with_reference_pose(clip))
        return AIRBEND_OK;
    mocap_clip *rest = NULL;
    airbend_status status = clip_copy_frames(clip, 1, clip->frame_count - 1, &rest, error);
    TRY(clip_deliver(rest, status, &rest, error));
    warn_at(inputs_warnings(self), self->names[index], 0,
            "left out the first frame, a pose that the motion does not start from");
    replace(self, index, rest);
    return AIRBEND_OK;
}

static airbend_status check_motion(const mocap_clip *clip, const char *name, airbend_error *error) {
    if (clip_duration(clip) < SHORTEST_SECONDS)
        return fail_at(error, AIRBEND_EINVAL, name, 0,
                       "it lasts %.3g s, and a blend needs at least %g s", clip_duration(clip),
                       SHORTEST_SECONDS);
    float limit = FARTHEST * leg_length_of(clip);
    for (size_t i = 0; i < clip->frame_count * clip->slot_count; i++)
        if (!(vec3_length(clip->positions[i]) < limit))
            return fail_at(error, AIRBEND_ELIMIT, name, 0,
                           "frame %zu is over a million leg lengths from the origin",
                           i / clip->slot_count);
    return AIRBEND_OK;
}

static airbend_status admit(blend_inputs *self, size_t index, const mocap_clip *clip,
                            airbend_error *error) {
    char number[32];
    snprintf(number, sizeof number, "clip %zu", index + 1);
    const char *const *names = self->options.names;
    const char *name = self->names[index] =
        copy_text(names && names[index] ? names[index] : number);
    if (!name)
        return fail_memory(error);
    if (!clip || clip->kind == MOCAP_CHANNELS)
        return fail_at(error, AIRBEND_EINVAL, name, 0, "it has no joints to blend");
    self->clips[index] = clip;
    TRY(drop_reference_pose(self, index, error));
    TRY(conform(self, index, error));
    return check_motion(self->clips[index], name, error);
}

airbend_status inputs_gather(blend_inputs *self, const mocap_clip *const *clips, size_t count,
                             const mocap_blend_options *options, airbend_error *error) {
    *self = (blend_inputs){.options = DEFAULTS};
    TRY(sized_import(&self->options, sizeof self->options, options, "mocap_blend_options", error));
    if (!(self->options.tolerance > 0))
        return fail(error, AIRBEND_EINVAL, "the tolerance must be above 0");
    if (!(self->options.transition > 0 && self->options.transition <= LONGEST_TRANSITION))
        return fail(error, AIRBEND_EINVAL, "a transition must last above 0 and at most %g s",
                    LONGEST_TRANSITION);
    if (count == 0)
        return fail(error, AIRBEND_EINVAL, "there are no clips");
    if (count > MOCAP_MAX_BLEND_CLIPS)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d clips",
                    MOCAP_MAX_BLEND_CLIPS);
    self->clips = alloc_array(count, sizeof *self->clips);
    self->owned = alloc_array(count, sizeof *self->owned);
    self->names = alloc_array(count, sizeof *self->names);
    if (!self->clips || !self->owned || !self->names)
        return fail_memory(error);
    self->count = count;
    for (size_t index = 0; index < count; index++)
        TRY(admit(self, index, clips[index], error));
    return AIRBEND_OK;
}

void inputs_release(blend_inputs *self) {
    for (size_t index = 0; index < self->count; index++) {
        mocap_clip_free(self->owned[index]);
        free(self->names[index]);
    }
    free(self->clips);
    free(self->owned);
    free(self->names);
}
