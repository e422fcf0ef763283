#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libairbend/avatar/first_frames.h"

#include <airbend/avatar.h>
#include <gesture/match.h>

#include <string.h>

static const double LIVE_CALIBRATION = 2, RECORDED_CALIBRATION = 600;

struct airbend_avatar {
    airbend_clips_info library;
    airbend_avatar_options options;
    mocap_avatar_options motion; /* with the host's callbacks */
    mocap_read_options read;
    first_frames first;

    mocap_avatar *avatar;
    bool is_ready; /* all that follows is made */
    mocap_avatar_info info;
    mocap_clip_info skeleton;
    gesture_matcher **matchers; /* per search */
    gesture_match *matches;
    airbend_vec3 *positions; /* these two are a pose in the world */
    airbend_quat *rotations;
};

static airbend_status find_matches(void *user, size_t search, const airbend_quat *cues,
                                   mocap_avatar_match *matches, airbend_error *error) {
    airbend_avatar *self = user;
    TRY(gesture_matcher_push(self->matchers[search], cues, self->matches, self->info.match_count,
                             error));
    for (size_t i = 0; i < self->info.match_count; i++)
        matches[i] = (mocap_avatar_match){self->matches[i].index, self->matches[i].last};
    return AIRBEND_OK;
}

static airbend_status pass_pose(void *user, const mocap_avatar_pose *pose, airbend_error *error) {
    const mocap_avatar_options *host = &((airbend_avatar *)user)->motion;
    return host->on_pose(host->user, pose, error);
}

static void pass_warning(void *user, const char *message) {
    const mocap_avatar_options *host = &((airbend_avatar *)user)->motion;
    host->warn(host->user, message);
}

static airbend_status create_avatar(airbend_avatar *self, airbend_error *error) {
    mocap_avatar_options options = self->motion;
    options.take_names = options.take_names ? options.take_names : self->library.files;
    options.match = find_matches;
    options.on_pose = options.on_pose ? pass_pose : NULL;
    options.warn = options.warn ? pass_warning : NULL;
    options.user = self;
    mocap_clip *sample;
    TRY(first_frames_to_clip(&self->first, &self->read, &sample, error));
    airbend_status status = mocap_avatar_create(self->library.clips, self->library.count, sample,
                                                &options, &self->avatar, error);
    mocap_clip_free(sample);
    return status;
}

static airbend_status create_matchers(airbend_avatar *self, airbend_error *error) {
    const mocap_avatar_info *info = &self->info;
    gesture_rotations *templates = alloc_array(info->template_count, sizeof *templates);
    if (!templates)
        return fail_memory(error);
    for (size_t i = 0; i < info->template_count; i++)
        templates[i] = (gesture_rotations){info->templates[i], info->template_lengths[i]};
    gesture_matcher_options options;
    gesture_matcher_options_init(&options, sizeof options);
    options.threads = self->options.threads;
    airbend_status status = AIRBEND_OK;
    for (size_t search = 0; status == AIRBEND_OK && search < info->search_count; search++) {
        options.window = info->windows[search];
        options.weights = info->weights + search * info->cue_count;
        status = gesture_matcher_create(templates, info->template_count, info->cue_count, &options,
                                        &self->matchers[search], error);
    }
    free(templates);
    return status;
}

/* Measures the performer from the frames so far, and catches up with them. */
static airbend_status begin(airbend_avatar *self, airbend_error *error) {
    if (self->avatar)
        return fail(error, AIRBEND_EINVAL, "the avatar has already failed to start");
    TRY(create_avatar(self, error));
    mocap_avatar_get_info(self->avatar, &self->info, sizeof self->info);
    mocap_clip_get_info(self->info.skeleton, &self->skeleton, sizeof self->skeleton);
    self->matchers = alloc_array(self->info.search_count, sizeof(gesture_matcher *));
    self->matches = alloc_array(self->info.match_count, sizeof *self->matches);
    self->positions = alloc_array(self->skeleton.joint_count, sizeof *self->positions);
    self->rotations = alloc_array(self->skeleton.joint_count, sizeof *self->rotations);
    if (!self->matchers || !self->matches || !self->positions || !self->rotations)
        return fail_memory(error);
    TRY(create_matchers(self, error));
    self->is_ready = true;
    for (size_t i = 0; i < self->first.count; i++) {
        mocap_frame frame = first_frames_get(&self->first, i);
        TRY(mocap_avatar_push(self->avatar, &frame, error));
    }
    first_frames_clear(&self->first);
    return AIRBEND_OK;
}

void airbend_avatar_options_init(airbend_avatar_options *options, size_t size) {
    airbend_avatar_options defaults = {.struct_size = sizeof defaults};
    sized_export(options, size, &defaults, sizeof defaults);
}

airbend_status airbend_avatar_create(const airbend_clips *library,
                                     const airbend_avatar_options *options, airbend_avatar **out,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    airbend_avatar self = {0};
    airbend_avatar_options *chosen = &self.options;
    airbend_clips_get_info(library, &self.library, sizeof self.library);
    mocap_avatar_options_init(&self.motion, sizeof self.motion);
    TRY(sized_import(chosen, sizeof *chosen, options, "airbend_avatar_options", error));
    TRY(sized_import(&self.motion, sizeof self.motion, chosen->motion, "mocap_avatar_options",
                     error));
    TRY(sized_import(&self.read, sizeof self.read, chosen->read, "mocap_read_options", error));
    if (!(chosen->calibration >= 0))
        return fail(error, AIRBEND_EINVAL, "calibration must be 0 seconds or more");
    if (chosen->calibration == 0)
        chosen->calibration = self.motion.on_pose ? LIVE_CALIBRATION : RECORDED_CALIBRATION;
    *out = copy_array(&self, 1, sizeof self);
    return *out ? AIRBEND_OK : fail_memory(error);
}

airbend_status airbend_avatar_push(airbend_avatar *avatar, const mocap_frame *frame,
                                   airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (frame->flags & MOCAP_FRAME_GONE)
        return AIRBEND_OK;
    if (avatar->is_ready)
        return mocap_avatar_push(avatar->avatar, frame, error);
    TRY(first_frames_add(&avatar->first, frame, error));
    return first_frames_are_enough(&avatar->first, avatar->options.calibration)
               ? begin(avatar, error)
               : AIRBEND_OK;
}

airbend_status airbend_avatar_finish(airbend_avatar *avatar, mocap_clip **out,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (out)
        *out = NULL;
    if (!avatar->is_ready)
        TRY(begin(avatar, error));
    return mocap_avatar_finish(avatar->avatar, out, error);
}

const mocap_clip *airbend_avatar_skeleton(const airbend_avatar *avatar) {
    return avatar->is_ready ? avatar->info.skeleton : NULL;
}

void airbend_avatar_get_frame(airbend_avatar *avatar, const mocap_avatar_pose *pose,
                              mocap_frame *frame, size_t size) {
    USE_DEFAULT_FLOATS;
    size_t joints = avatar->skeleton.joint_count;
    memcpy(avatar->positions, pose->translations, joints * sizeof *avatar->positions);
    memcpy(avatar->rotations, pose->rotations, joints * sizeof *avatar->rotations);
    mocap_clip_pose_to_world(avatar->info.skeleton, avatar->positions, avatar->rotations);
    mocap_frame ours = {.struct_size = sizeof ours,
                        .time = pose->time,
                        .joint_count = joints,
                        .joint_names = avatar->skeleton.joint_names,
                        .positions = avatar->positions};
    sized_export(frame, size, &ours, sizeof ours);
}

void airbend_avatar_free(airbend_avatar *avatar) {
    if (!avatar)
        return;
    for (size_t i = 0; avatar->matchers && i < avatar->info.search_count; i++)
        gesture_matcher_free(avatar->matchers[i]);
    free(avatar->matchers);
    free(avatar->matches);
    free(avatar->positions);
    free(avatar->rotations);
    mocap_avatar_free(avatar->avatar);
    first_frames_clear(&avatar->first);
    free(avatar);
}
