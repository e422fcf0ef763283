/* frames -> history -> selector -> blend tree -> goals -> bending -> planter -> poses */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmocap/avatar/bending.h"
#include "libmocap/avatar/history.h"
#include "libmocap/avatar/selector.h"

#include <string.h>

#define RAISED_LEG 0.25f /* metres */
#define LONGEST_PAUSE 10.0
/* Matching runs this far ahead of the poses, at most; the rest of the delay goes to smoothing. */
#define LONGEST_LEAD 0.25
#define LEAD_SHARE 0.625

struct mocap_avatar {
    mocap_avatar_options options;
    calibration performer;
    avatar_body body;
    motion_library library;
    history input;
    selector chooser;
    heading_filter heading;
    goal_state goals;
    bending bender;
    planter feet;

    double start;          /* the time of the first frame */
    double origin, newest; /* the input's clock at our time 0, and our time of its last frame */
    uint64_t pose_count;
    bool is_finished;
    stance shown;
    quat *played, *rotations;
    vec3 *translations;
    mocap_clip *skeleton, *kept;
};

static const mocap_avatar_options default_options = {.struct_size = sizeof default_options,
                                                     .delay = 0.4,
                                                     .fade = 0.25,
                                                     .follow = 1,
                                                     .mirror_library = 1,
                                                     .keep_poses = 1};

void mocap_avatar_options_init(mocap_avatar_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

void mocap_avatar_free(mocap_avatar *avatar) {
    if (!avatar)
        return;
    calibration_release(&avatar->performer);
    avatar_body_release(&avatar->body);
    library_release(&avatar->library);
    free(avatar->played);
    free(avatar->rotations);
    free(avatar->translations);
    mocap_clip_free(avatar->skeleton);
    mocap_clip_free(avatar->kept);
    free(avatar);
}

static const char *find_fault(const mocap_avatar_options *options) {
    if (!options->match)
        return "a match callback";
    if (options->fps != 0 && !(options->fps >= 1 && options->fps <= 1000))
        return "an fps of 0, or from 1 to 1000";
    if (!(options->delay >= 0 && options->delay <= 1))
        return "a delay from 0 to 1";
    if (!(options->fade >= 0.05 && options->fade <= 1))
        return "a fade from 0.05 to 1";
    return options->follow >= 0 && options->follow <= 1 ? NULL : "follow from 0 to 1";
}

/* The first usable take, though a skeleton is better than points. Warns of the unusable. */
static const mocap_clip *choose_model(const mocap_clip *const *takes, size_t count,
                                      const mocap_avatar_options *options) {
    const mocap_clip *model = NULL;
    for (size_t i = 0; i < count; i++)
        if (library_accepts(takes[i]) &&
            (!model || (model->kind != MOCAP_SKELETON && takes[i]->kind == MOCAP_SKELETON)))
            model = takes[i];
    for (size_t i = 0; model && i < count; i++)
        if (!library_accepts(takes[i]))
            warn_at((warning_sink){options->warn, options->user},
                    options->take_names ? options->take_names[i] : NULL, 0,
                    "skipped a take that is not a whole body, or lasts under a quarter second");
    return model;
}

static airbend_status prepare_output(mocap_avatar *self, const mocap_clip *sample,
                                     airbend_error *error) {
    size_t count = self->body.joint_count;
    self->played = alloc_array(count, sizeof *self->played);
    self->rotations = alloc_array(count, sizeof *self->rotations);
    if (!self->played || !self->rotations)
        return fail_memory(error);
    TRY(avatar_body_export(&self->body, self->performer.metre, &self->skeleton, error));
    self->skeleton->metres_per_unit = sample->metres_per_unit;
    self->translations = copy_array(self->skeleton->offsets, count, sizeof *self->translations);
    if (!self->translations)
        return fail_memory(error);
    if (self->options.fps == 0)
        self->options.fps = fmin(fmax(clip_tidy_rate(1 / self->performer.interval), 1), 1000);
    return self->options.keep_poses ? clip_new_like(self->skeleton, &self->kept, error)
                                    : AIRBEND_OK;
}

static airbend_status set_up(mocap_avatar *self, const mocap_clip *const *takes, size_t take_count,
                             const mocap_clip *sample, airbend_error *error) {
    const mocap_avatar_options *options = &self->options;
    if (find_fault(options))
        return fail(error, AIRBEND_EINVAL, "an avatar needs %s", find_fault(options));
    if (!sample)
        return fail(error, AIRBEND_EINVAL, "the sample is NULL");
    for (size_t i = 0; i < take_count; i++)
        if (!takes[i])
            return fail(error, AIRBEND_EINVAL, "take %zu is NULL", i);
    const mocap_clip *model = choose_model(takes, take_count, options);
    if (!model)
        return fail(error, AIRBEND_EINVAL,
                    "no take in the library is a whole body, with a head, arms and legs, that "
                    "lasts a quarter second");
    TRY(avatar_body_init(&self->body, model, error));
    stance standard = avatar_body_standing(&self->body);
    bool is_alike = strcmp(sample->scheme, model->scheme) == 0;
    TRY(calibration_measure(&self->performer, sample, &standard, is_alike && !clip_is_rough(model),
                            error));
    TRY(avatar_body_fit(&self->body, &self->performer, error));
    TRY(library_init(&self->library, takes, take_count, options->mirror_library, &self->body,
                     &self->performer.tracked, error));
    history_init(&self->input, self->performer.interval, self->performer.noise);
    selector_init(&self->chooser, &self->library, &self->body, self->performer.noise, options);
    goal_state_init(&self->goals, &self->performer, &self->body, is_alike, (float)options->follow);
    bending_init(&self->bender, &self->body);
    bool is_rough = self->performer.has_rough_feet;
    self->feet = (planter){&self->body.feet, is_rough, is_rough};
    return prepare_output(self, sample, error);
}

airbend_status mocap_avatar_create(const mocap_clip *const *takes, size_t take_count,
                                   const mocap_clip *sample, const mocap_avatar_options *options,
                                   mocap_avatar **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    mocap_avatar *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->options = default_options;
    airbend_status status =
        sized_import(&self->options, sizeof self->options, options, "mocap_avatar_options", error);
    if (status == AIRBEND_OK)
        status = set_up(self, takes, take_count, sample, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        mocap_avatar_free(self);
    return status;
}

void mocap_avatar_get_info(const mocap_avatar *avatar, mocap_avatar_info *info, size_t size) {
    mocap_avatar_info ours = {.struct_size = sizeof ours,
                              .skeleton = avatar->skeleton,
                              .fps = avatar->options.fps,
                              .cue_count = CUE_COUNT,
                              .template_count = avatar->library.template_count,
                              .templates = avatar->library.templates,
                              .template_lengths = avatar->library.template_lengths,
                              .search_count = avatar->chooser.search_count,
                              .weights = (const float *)avatar->chooser.weights,
                              .window = MATCH_WINDOW,
                              .match_count = avatar->chooser.match_count,
                              .windows = avatar->chooser.windows};
    sized_export(info, size, &ours, sizeof ours);
}

static airbend_status hand_over(mocap_avatar *self, const mocap_avatar_pose *pose,
                                airbend_error *error) {
    if (self->kept) {
        size_t frame = self->kept->frame_count;
        TRY(clip_resize(self->kept, frame + 1, error));
        *clip_frame_positions(self->kept, frame) = pose->translations[self->body.top];
        memcpy(clip_frame_rotations(self->kept, frame), pose->rotations,
               self->body.joint_count * sizeof(quat));
    }
    if (!self->options.on_pose)
        return AIRBEND_OK;
    airbend_error cause = {0};
    return fail_callback(error, self->options.on_pose(self->options.user, pose, &cause), &cause);
}

static airbend_status match_ahead(mocap_avatar *self, double time, airbend_error *error) {
    double lead = fmin(LONGEST_LEAD, LEAD_SHARE * self->options.delay);
    for (;;) {
        double moment = (double)self->chooser.step_count / CUE_RATE;
        if (moment > fmin(time + lead, self->newest))
            return AIRBEND_OK;
        stance ahead = history_at(&self->input, moment);
        TRY(selector_step(&self->chooser, &ahead, (float)(moment - time), self->pose_count > 0,
                          error));
    }
}

static airbend_status make_pose(mocap_avatar *self, double time, airbend_error *error) {
    avatar_body *body = &self->body;
    float seconds = (float)(1 / self->options.fps);
    blend_tree_advance(&self->chooser.tree, seconds, (float)self->options.fade);
    TRY(match_ahead(self, time, error));
    mocap_avatar_source sources[MOCAP_SECTION_COUNT] = {0};
    foot_contact feet =
        blend_tree_mix(&self->chooser.tree, &self->library, body->sections, self->played, sources);

    stance input = history_at(&self->input, fmin(time, self->newest));
    heading_filter_advance(&self->heading, &input, seconds);
    self->played[body->top] = quat_mul(turn_about_y(self->heading.angle), self->played[body->top]);
    vec3 top = {0, feet.height, 0};
    stance played = avatar_body_place(body, self->played, top);
    goal_set goals = goal_state_next(&self->goals, &input, &played, &feet,
                                     self->pose_count > 0 ? &self->shown : NULL, seconds);
    top = vec3_add(top, goals.shift);
    self->shown =
        bending_apply(&self->bender, body, self->played, &goals, seconds, self->rotations, &top);
    self->pose_count++;

    /* A guessed kick may fade into one by the other leg, which would leave both in the air. */
    self->feet.support =
        sources[MOCAP_SECTION_LEGS].tracked ? 0 : smoothstep(feet.lift / RAISED_LEG);
    if (!self->performer.has_true_feet)
        top = avatar_body_plant(body, &self->feet, seconds, self->rotations, top);
    /* A studio's floor is kept, so that the avatar is where its performer is. */
    top.y +=
        self->performer.has_floor && !self->feet.is_rough ? self->performer.floor : -body->insole;
    self->translations[body->top] = vec3_scale(top, self->performer.metre);
    mocap_avatar_pose pose = {sizeof pose, self->start + time, self->translations, self->rotations,
                              sources};
    return hand_over(self, &pose, error);
}

static airbend_status make_poses(mocap_avatar *self, double until, airbend_error *error) {
    while ((double)self->pose_count / self->options.fps <= until)
        TRY(make_pose(self, (double)self->pose_count / self->options.fps, error));
    return AIRBEND_OK;
}

airbend_status mocap_avatar_push(mocap_avatar *avatar, const mocap_frame *frame,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (avatar->is_finished)
        return fail(error, AIRBEND_EINVAL, "the avatar is finished");
    if (!isfinite(frame->time))
        return fail(error, AIRBEND_EINVAL, "a frame's time is not finite");
    if (frame->joint_count > 0 && !(frame->joint_names && frame->positions))
        return fail(error, AIRBEND_EINVAL, "a frame needs its joints' names and positions");
    bool is_first = avatar->input.count == 0;
    if (is_first || (frame->flags & MOCAP_FRAME_NEW_NAMES))
        calibration_bind(&avatar->performer, frame);
    double time = is_first ? 0 : fmin(frame->time - avatar->origin, avatar->newest + LONGEST_PAUSE);
    if (!is_first && time <= avatar->newest)
        return AIRBEND_OK;
    if (is_first) {
        avatar->start = avatar->origin = frame->time;
    } else if (time < frame->time - avatar->origin) {
        warn_at((warning_sink){avatar->options.warn, avatar->options.user}, NULL, 0,
                "a pause before %.3f s was cut to %g s, so later poses are early", frame->time,
                LONGEST_PAUSE);
        avatar->origin = frame->time - time;
    }
    avatar->newest = time;
    stance pose = calibration_read(&avatar->performer, frame);
    history_add(&avatar->input, time, &pose);
    return make_poses(avatar, time - avatar->options.delay, error);
}

airbend_status mocap_avatar_finish(mocap_avatar *avatar, mocap_clip **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (out)
        *out = NULL;
    if (avatar->is_finished || avatar->input.count == 0)
        return fail(error, AIRBEND_EINVAL, "the avatar %s",
                    avatar->is_finished ? "is finished" : "was given no frames");
    avatar->is_finished = true;
    /* Times in files are rounded, which must not cost the last frame. */
    TRY(make_poses(avatar, avatar->newest + 0.25 / avatar->options.fps, error));
    if (!avatar->kept || !out)
        return AIRBEND_OK;
    mocap_clip *kept = avatar->kept;
    avatar->kept = NULL;
    clip_set_rate(kept, avatar->start, avatar->options.fps);
    return clip_deliver(kept, AIRBEND_OK, out, error);
}
