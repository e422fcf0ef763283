#include "libmocap/cycles/splice.h"

#include "common/error.h"
#include "common/memory.h"
#include "libmocap/body/contacts.h"
#include "libmocap/body/plant.h"

/* To each side: about a step for the position, and a stride for the heading. */
static const double POSITION_SECONDS = 0.4, HEADING_SECONDS = 0.55;
static const float HELD_POSE_SHARE = 0.1f;

airbend_status loose_take_init(loose_take *self, const ground *on, const mocap_clip *skeleton,
                               bool is_loop, airbend_error *error) {
    size_t count = skeleton->frame_count;
    *self = (loose_take){.contacts = alloc_array(count, CONTACT_COUNT * sizeof *self->contacts)};
    if (!self->contacts)
        return fail_memory(error);
    TRY(contacts_detect(skeleton, on->up_axis, self->contacts, error));
    TRY(ground_trace(on, skeleton, &self->places, error));
    if (is_loop)
        places_even_out(self->places, count, true);
    else if (!places_smooth(self->places, count, POSITION_SECONDS * skeleton->fps,
                            HEADING_SECONDS * skeleton->fps))
        return fail_memory(error);
    TRY(ground_copy(on, skeleton, 0, count, &self->poses, error));
    for (size_t frame = 0; frame < count; frame++)
        ground_move(on, self->poses, frame, placement_inverse(self->places[frame]), 0);
    return clip_finish(self->poses, error);
}

void loose_take_release(loose_take *self) {
    mocap_clip_free(self->poses);
    free(self->places);
    free(self->contacts);
}

placement loose_take_place(const loose_take *self, double time) {
    clip_moment at = clip_moment_at(self->poses, time);
    return placement_lerp(self->places[at.before], self->places[at.after], at.weight);
}

airbend_status splicer_start(splicer *self, const ground *on, const mocap_clip *model,
                             size_t frame_count, airbend_error *error) {
    self->on = *on;
    TRY(ground_copy(on, model, 0, 1, &self->clip, error));
    TRY(clip_resize(self->clip, frame_count, error));
    clip_set_rate(self->clip, 0, model->fps);
    self->contacts = alloc_array(frame_count, CONTACT_COUNT * sizeof *self->contacts);
    self->translations = alloc_array(model->joint_count, 2 * sizeof *self->translations);
    self->rotations = alloc_array(model->joint_count, sizeof *self->rotations);
    return self->contacts && self->translations && self->rotations ? AIRBEND_OK
                                                                   : fail_memory(error);
}

static void add_contacts(take_moment of, float weight, float *sums) {
    clip_moment at = clip_moment_at(of.take->poses, of.time);
    for (size_t point = 0; point < CONTACT_COUNT; point++)
        sums[point] +=
            weight * (of.take->contacts[at.before * CONTACT_COUNT + point] * (1 - at.weight) +
                      of.take->contacts[at.after * CONTACT_COUNT + point] * at.weight);
}

void splicer_put(splicer *self, size_t frame, take_moment from, take_moment to, float weight,
                 placement at) {
    mocap_clip *clip = self->clip;
    quat *rotations = clip_frame_rotations(clip, frame);
    vec3 *first = self->translations, *second = first + clip->joint_count;
    mocap_clip_pose_at(from.take->poses, from.time, first, rotations);
    mocap_clip_pose_at(to.take->poses, to.time, second, self->rotations);
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        rotations[joint] = quat_slerp(rotations[joint], self->rotations[joint], weight);
        if (clip->slots[joint] != NO_SLOT)
            clip_frame_positions(clip, frame)[clip->slots[joint]] =
                vec3_lerp(first[joint], second[joint], weight);
    }
    /* A held pose has both feet down, but they must go on stepping until it has all but won. */
    if (from.take->poses->frame_count == 1)
        weight = smoothstep(weight / HELD_POSE_SHARE);
    else if (to.take->poses->frame_count == 1)
        weight = 1 - smoothstep((1 - weight) / HELD_POSE_SHARE);
    add_contacts(from, 1 - weight, self->contacts + frame * CONTACT_COUNT);
    add_contacts(to, weight, self->contacts + frame * CONTACT_COUNT);
    ground_move(&self->on, clip, frame, at, 0);
}

airbend_status splicer_finish(splicer *self, airbend_status status, mocap_clip **out,
                              airbend_error *error) {
    if (status == AIRBEND_OK)
        status = clip_finish(self->clip, error);
    if (status == AIRBEND_OK)
        status = clip_plant_feet(self->clip, self->contacts, error);
    free(self->contacts);
    free(self->translations);
    free(self->rotations);
    return clip_deliver(self->clip, status, out, error);
}
