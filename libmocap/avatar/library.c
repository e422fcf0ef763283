#include "libmocap/avatar/library.h"

#include "common/error.h"
#include "common/math/quantile.h"
#include "common/memory.h"
#include "libmocap/body/contacts.h"
#include "libmocap/edit/time.h"

#include <mocap/body.h>
#include <mocap/edit.h>

#include <string.h>

#define SHORTEST_TAKE 0.25   /* seconds */
#define MOST_FRAMES 2000000. /* with mirror images: 11 hours of takes */

void library_release(motion_library *self) {
    free(self->rotations);
    free(self->contacts);
    free(self->cues);
    free(self->takes);
    free(self->templates);
    free(self->template_lengths);
    free(self->template_takes);
}

bool library_accepts(const mocap_clip *take) {
    role_joints joints = anatomy_joints(take);
    return anatomy_is_whole(&joints) && clip_duration(take) >= SHORTEST_TAKE;
}

/* `levels` is room for a value per frame. */
static float floor_of(const mocap_clip *clip, avatar_body *body, float *levels) {
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        stance pose = avatar_body_place(body, clip_frame_rotations(clip, frame),
                                        clip_translation(clip, frame, (size_t)body->top));
        levels[frame] = stance_ankle_level(&pose);
    }
    return quantile_of_finite(levels, clip->frame_count, 0.2f) - STANDARD_ANKLE_HEIGHT;
}

static void read_frames(motion_library *self, const mocap_clip *clip, size_t count,
                        avatar_body *body, const role_set *tracked, const float *contacts,
                        float ground) {
    cue_reader reader = {0};
    quat *cues = self->cues + self->frame_count * CUE_COUNT;
    for (size_t frame = 0; frame < count; frame++, self->frame_count++) {
        quat *rotations = self->rotations + self->frame_count * self->joint_count;
        memcpy(rotations, clip_frame_rotations(clip, frame), self->joint_count * sizeof(quat));
        vec3 top = clip_translation(clip, frame, (size_t)body->top);
        top.y -= ground;
        stance pose = avatar_body_place(body, rotations, top), seen = stance_masked(&pose, tracked);
        cue_reader_next(&reader, &seen, cues + frame * CUE_COUNT);
        rotations[body->top] = quat_mul(turn_about_y(-reader.heading.angle), rotations[body->top]);
        const float *down = contacts + frame * CONTACT_COUNT;
        foot_contact *feet = &self->contacts[self->frame_count];
        *feet = (foot_contact){top.y, {fmaxf(down[0], down[1]), fmaxf(down[2], down[3])}};
        float apart = pose.at[ROLE_LEFT_ANKLE].y - pose.at[ROLE_RIGHT_ANKLE].y;
        feet->lift = fabsf(apart) * feet->planted[apart > 0];
    }
    /* The first frame has no velocities of its own. */
    for (size_t cue = 0; cue < CUE_COUNT; cue++)
        if (isnan(cues[cue].w))
            cues[cue] = cues[CUE_COUNT + cue];
}

static airbend_status append_take(motion_library *self, const mocap_clip *source,
                                  library_take about, avatar_body *body, const role_set *tracked,
                                  airbend_error *error) {
    mocap_clip *clip;
    mocap_retarget_options options = {
        sizeof options, .feet = clip_is_rough(source) ? MOCAP_FEET_PLANT : MOCAP_FEET_FREE};
    TRY(mocap_clip_retarget_with(source, body->skeleton, &options, &clip, error));
    float *contacts = alloc_array(clip->frame_count, CONTACT_COUNT * sizeof *contacts);
    float ground = contacts ? floor_of(clip, body, contacts) : 0;
    airbend_status status =
        contacts ? contacts_detect(clip, MOCAP_AXIS_Y, contacts, error) : fail_memory(error);
    if (status == AIRBEND_OK) {
        about.first = self->frame_count;
        about.count = MIN(clip->frame_count, self->frame_capacity - self->frame_count);
        self->takes[self->take_count++] = about;
        read_frames(self, clip, about.count, body, tracked, contacts, ground);
    }
    free(contacts);
    mocap_clip_free(clip);
    return status;
}

static airbend_status add_take(motion_library *self, const mocap_clip *take, size_t index,
                               bool with_mirror, avatar_body *body, const role_set *tracked,
                               airbend_error *error) {
    mocap_clip *even, *image = NULL;
    TRY(clip_sample_evenly(take, CUE_RATE, &even, error));
    library_take about = {.take = index, .start = take->times[0]};
    airbend_status status = append_take(self, even, about, body, tracked, error);
    about.mirrored = true;
    if (status == AIRBEND_OK && with_mirror)
        status = mocap_clip_mirror(even, &image, error);
    if (image)
        status = append_take(self, image, about, body, tracked, error);
    mocap_clip_free(image);
    mocap_clip_free(even);
    return status;
}

static airbend_status cut_templates(motion_library *self, airbend_error *error) {
    size_t most = self->frame_count / TEMPLATE_STEP + self->take_count;
    self->templates = alloc_array(most, sizeof(const quat *));
    self->template_lengths = alloc_array(most, sizeof *self->template_lengths);
    self->template_takes = alloc_array(most, sizeof(const library_take *));
    if (!self->templates || !self->template_lengths || !self->template_takes)
        return fail_memory(error);
    for (const library_take *from = self->takes; from < self->takes + self->take_count; from++)
        for (size_t first = 0, end = 0; end < from->count; first += TEMPLATE_STEP) {
            end = MIN(first + TEMPLATE_LENGTH, from->count);
            self->templates[self->template_count] = self->cues + (from->first + first) * CUE_COUNT;
            self->template_lengths[self->template_count] = end - first;
            self->template_takes[self->template_count++] = from;
        }
    return AIRBEND_OK;
}

airbend_status library_init(motion_library *self, const mocap_clip *const *takes, size_t take_count,
                            bool with_mirrors, avatar_body *body, const role_set *tracked,
                            airbend_error *error) {
    double frames = 0;
    for (size_t i = 0; i < take_count; i++)
        if (library_accepts(takes[i]))
            frames += (ceil(clip_duration(takes[i]) * CUE_RATE) + 2) * (with_mirrors ? 2 : 1);
    *self = (motion_library){.joint_count = body->joint_count};
    if (frames > MOST_FRAMES)
        return fail(error, AIRBEND_ELIMIT,
                    "the library lasts %.0f hours, mirror images included; the most is %.0f",
                    ceil(frames / CUE_RATE / 3600), floor(MOST_FRAMES / CUE_RATE / 3600));
    self->frame_capacity = (size_t)frames;
    self->rotations = alloc_array(self->frame_capacity, self->joint_count * sizeof(quat));
    self->contacts = alloc_array(self->frame_capacity, sizeof *self->contacts);
    self->cues = alloc_array(self->frame_capacity, CUE_COUNT * sizeof(quat));
    self->takes = alloc_array(take_count, 2 * sizeof *self->takes);
    if (!self->rotations || !self->contacts || !self->cues || !self->takes)
        return fail_memory(error);
    for (size_t i = 0; i < take_count; i++)
        if (library_accepts(takes[i]))
            TRY(add_take(self, takes[i], i, with_mirrors, body, tracked, error));
    return cut_templates(self, error);
}
