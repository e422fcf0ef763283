/* Joins clips end to end. A join is a blend of two whose weights cross during the transition. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "libmocap/blend/inputs.h"
#include "libmocap/blend/mixer.h"
#include "libmocap/cycles/ramp.h"

/* A transition may start this much before the end or after the start, and at most this part. */
static const double SEARCH_SECONDS = 1.2, SEARCH_PART = 0.4;
/* The squared distance, in leg lengths, that is worth giving up a second of motion for. */
static const double COST_PER_SECOND = 0.004;
/* The end of the motion so far is studied with this much before it. */
static const double LEAD_IN_SECONDS = 0.5;
/* Clips do not meet where their velocities differ by more leg lengths a second than this, for each
 * second that the transition takes, or would by default. */
static const double MOST_ACCELERATION = 3.75, USUAL_TRANSITION = 0.4;
static const double COST_OF_NOT_MEETING = 10;

typedef struct joiner {
    blend_inputs clips;
    shared_skeleton body;
    mocap_clip *joined;
    size_t seam; /* the frame where the latest transition ended */
} joiner;

typedef struct transition {
    double leave, enter, seconds; /* when it starts in each take, and its length */
    bool is_abrupt;
} transition;

static size_t clouds_in(const blend_example *self, double seconds) {
    return MIN((size_t)(seconds / example_cloud_seconds(self)), self->cloud_count - 1);
}

/* As the body sees it, in leg lengths a second. */
static vec3 velocity_over(const blend_example *self, const shared_skeleton *body, double start,
                          double seconds) {
    placement move = placement_between(
        example_sample(self, body, start, self->translations, self->rotations).place,
        example_sample(self, body, start + seconds, self->translations, self->rotations).place);
    return vec3_scale((vec3){(float)move.x, 0, (float)move.z},
                      1 / (body->leg_length * (float)seconds));
}

/* `slack` is how much of each take may be given up. */
static airbend_status find_transition(const joiner *self, const blend_example examples[2],
                                      const double slack[2], transition *found,
                                      airbend_error *error) {
    const mocap_blend_options *options = &self->clips.options;
    found->leave = examples[0].duration - found->seconds;
    if (!options->compare)
        return AIRBEND_OK;
    blend_example head = examples[1];
    head.cloud_count = clouds_in(&head, slack[1] + found->seconds) + 1;
    size_t length = MIN(clouds_in(&examples[0], found->seconds) + 1, head.cloud_count);
    size_t latest = examples[0].cloud_count - length;
    float *costs;
    airbend_status status = examples_compare(&examples[0], &head, options, &costs, error);
    double best = INFINITY, last_leave = found->leave, seconds = found->seconds;
    double widest_gap = MOST_ACCELERATION * fmax(seconds, USUAL_TRANSITION);
    for (size_t early = 0; !status && early <= MIN(clouds_in(examples, slack[0]), latest);
         early++) {
        double before = (double)early * example_cloud_seconds(&examples[0]);
        double leave = fmax(last_leave - before, 0);
        vec3 leaving = velocity_over(&examples[0], &self->body, leave, seconds);
        for (size_t late = 0; late + length <= head.cloud_count; late++) {
            double after = (double)late * example_cloud_seconds(&examples[1]);
            bool is_abrupt = vec3_distance(leaving, velocity_over(&examples[1], &self->body, after,
                                                                  seconds)) > widest_gap;
            double cost =
                COST_PER_SECOND * (before + after) + (is_abrupt ? COST_OF_NOT_MEETING : 0);
            for (size_t i = 0; i < length; i++)
                cost += costs[(latest - early + i) * head.cloud_count + late + i] / (double)length;
            if (cost < best) {
                best = cost;
                *found = (transition){leave, after, seconds, is_abrupt};
            }
        }
    }
    free(costs);
    return status;
}

/* Plays one take, or two through a transition, into the result from `first_frame` on. */
static airbend_status play(joiner *self, const blend_example *examples, size_t count,
                           transition cross, size_t first_frame, airbend_error *error) {
    double fps = self->joined->fps, leave = floor(cross.leave * fps + 1e-3);
    const warp warps[2] = {{.slope = 1 / fps},
                           {.first = leave - round(cross.enter * fps), .slope = 1 / fps}};
    mocap_registration table = {.body = self->body, .example_count = count};
    mocap_mixer *mixer = NULL;
    airbend_status status = registration_tabulate(&table, examples, warps, error);
    if (status == AIRBEND_OK)
        status = mocap_mixer_create(&table, &mixer, error);
    if (status == AIRBEND_OK) {
        if (count == 1 && self->clips.options.from_origin)
            table.extents[0].start = (placement){0};
        double from_row = table.extents[0].begin + leave;
        weight_keys keys = {(const float[]){1, 0, 0, 1}, count, from_row,
                            from_row + cross.seconds * fps};
        status = mixer_record(mixer, &keys, self->joined, first_frame, error);
        self->seam = first_frame + (size_t)(leave + cross.seconds * fps);
    }
    mocap_mixer_free(mixer);
    free(table.extents);
    free(table.rows);
    return status;
}

static airbend_status append_to(joiner *self, const mocap_clip *next, bool *is_abrupt,
                                blend_example examples[2], mocap_clip **tail,
                                airbend_error *error) {
    const mocap_clip *joined = self->joined;
    double latest =
        (double)(joined->frame_count - 1 - MIN(self->seam, joined->frame_count - 2)) / joined->fps;
    double length = clip_duration(next);
    transition cross = {.seconds = fmin(self->clips.options.transition, fmin(latest, length) / 2)};
    const double slack[2] = {fmin(SEARCH_SECONDS, SEARCH_PART * latest),
                             fmin(SEARCH_SECONDS, SEARCH_PART * length)};
    size_t count = (size_t)((cross.seconds + slack[0] + LEAD_IN_SECONDS) * joined->fps) + 2;
    size_t first = joined->frame_count - MIN(count, joined->frame_count);
    TRY(clip_copy_frames(joined, first, joined->frame_count - first, tail, error));
    TRY(example_prepare(&examples[0], &self->body, *tail, error));
    TRY(example_prepare(&examples[1], &self->body, next, error));
    TRY(find_transition(self, examples, slack, &cross, error));
    if (is_abrupt)
        *is_abrupt = cross.is_abrupt;
    return is_abrupt && *is_abrupt ? AIRBEND_OK : play(self, examples, 2, cross, first, error);
}

/* Given `is_abrupt`, a clip that does not meet the motion so far is only reported. */
static airbend_status append(joiner *self, const mocap_clip *next, bool *is_abrupt,
                             airbend_error *error) {
    bool is_first = self->joined->frame_count == 0;
    blend_example examples[2] = {0};
    mocap_clip *tail = NULL;
    airbend_status status = is_first ? example_prepare(examples, &self->body, next, error)
                                     : append_to(self, next, is_abrupt, examples, &tail, error);
    if (is_first && status == AIRBEND_OK)
        status = play(self, examples, 1, (transition){0}, 0, error);
    example_release(&examples[0]);
    example_release(&examples[1]);
    mocap_clip_free(tail);
    return status;
}

static airbend_status add_clip(joiner *self, size_t index, airbend_error *error) {
    const blend_inputs *clips = &self->clips;
    bool is_abrupt = false;
    TRY(append(self, clips->clips[index], &is_abrupt, error));
    if (!is_abrupt)
        return AIRBEND_OK;
    mocap_clip *ramp;
    TRY(ramp_between(clips->clips[index - 1], clips->clips[index], self->body.skeleton, &ramp,
                     error));
    warn_at(inputs_warnings(clips), clips->names[index], 0,
            "it does not start at the pace that %s ends at, so %s; a take between them that "
            "changes pace would look better",
            clips->names[index - 1],
            ramp ? "steps are added that ease from one to the other" : "the join is abrupt");
    airbend_status status = ramp ? append(self, ramp, NULL, error) : AIRBEND_OK;
    mocap_clip_free(ramp);
    TRY(status);
    return append(self, clips->clips[index], NULL, error);
}

airbend_status mocap_clip_join(const mocap_clip *const *clips, size_t count,
                               const mocap_blend_options *options, mocap_clip **out,
                               airbend_error *error) {
    USE_DEFAULT_FLOATS;
    joiner self = {0};
    airbend_status status = inputs_gather(&self.clips, clips, count, options, error);
    if (status == AIRBEND_OK)
        status = shared_skeleton_measure(&self.body, self.clips.clips, count, error);
    if (status == AIRBEND_OK)
        status = clip_new_like(self.body.skeleton, &self.joined, error);
    for (size_t index = 0; status == AIRBEND_OK && index < count; index++)
        status = add_clip(&self, index, error);
    mocap_clip_free(self.body.skeleton);
    inputs_release(&self.clips);
    return clip_deliver(self.joined, status, out, error);
}
