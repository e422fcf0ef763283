/* The public tracker: a finder, a smoother and a room, a picture at a time. */
#include <mocap/pose.h>

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmocap/pose/finder.h"
#include "libmocap/pose/smoother.h"

struct mocap_pose_tracker {
    mocap_pose_tracker_options options;
    pose_finder finder;
    pose_smoother smoother;
    room_camera camera;
    mocap_rgb picture; /* no pixels before the first */
    double time;
    uint64_t flags;
    bool is_present; /* seen, and not gone since */
    observation seen;
    vec3 positions[MOCAP_POSE_JOINTS];
};

static const mocap_pose_tracker_options DEFAULTS = {
    .struct_size = sizeof DEFAULTS, .field_of_view = DEFAULT_FIELD_OF_VIEW, .min_visibility = 0.5f};

void mocap_pose_tracker_options_init(mocap_pose_tracker_options *options, size_t size) {
    sized_export(options, size, &DEFAULTS, sizeof DEFAULTS);
}

static airbend_status open_tracker(mocap_pose_tracker *self,
                                   const mocap_pose_tracker_options *options,
                                   airbend_error *error) {
    self->options = DEFAULTS;
    TRY(sized_import(&self->options, sizeof DEFAULTS, options, "mocap_pose_tracker_options",
                     error));
    if (!(self->options.field_of_view >= 1 && self->options.field_of_view <= 170))
        return fail(error, AIRBEND_EINVAL, "field_of_view must be from 1 to 170 degrees");
    if (!(self->options.min_visibility >= 0 && self->options.min_visibility <= 1))
        return fail(error, AIRBEND_EINVAL, "min_visibility must be from 0 to 1");
    room_place(&self->camera, &self->seen, 1, self->positions);
    return finder_open(&self->finder, self->options.models, error);
}

airbend_status mocap_pose_tracker_create(const mocap_pose_tracker_options *options,
                                         mocap_pose_tracker **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    mocap_pose_tracker *self = alloc_array(1, sizeof *self);
    airbend_status status = self ? open_tracker(self, options, error) : fail_memory(error);
    *out = status == AIRBEND_OK ? self : NULL;
    if (status != AIRBEND_OK)
        mocap_pose_tracker_free(self);
    return status;
}

static airbend_status check_picture(const mocap_rgb *picture, airbend_error *error) {
    if (!picture || !picture->pixels || picture->width < 1 || picture->height < 1 ||
        (picture->stride && picture->stride / 3 < (size_t)picture->width))
        return fail(error, AIRBEND_EINVAL,
                    "a picture needs pixels, a size, and a stride of 0 or at least a row");
    if (MAX(picture->width, picture->height) > MOCAP_MAX_POSE_SIDE)
        return fail(error, AIRBEND_ELIMIT, "a picture's sides may be at most %d pixels",
                    MOCAP_MAX_POSE_SIDE);
    return AIRBEND_OK;
}

static void update_presence(mocap_pose_tracker *self, bool is_first) {
    self->flags = MOCAP_FRAME_RIGHT_HANDED | (is_first ? MOCAP_FRAME_NEW_NAMES : 0);
    bool is_present = self->time - self->finder.last_seen <= POSE_ABSENCE;
    if ((is_present != self->is_present || self->finder.has_jumped) && !is_first)
        self->flags |= MOCAP_FRAME_BREAK | (is_present ? 0 : MOCAP_FRAME_GONE);
    self->is_present = is_present;
}

airbend_status mocap_pose_tracker_push(mocap_pose_tracker *tracker, const mocap_rgb *picture,
                                       double time, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(check_picture(picture, error));
    bool is_first = !tracker->picture.pixels;
    if (!isfinite(time) || (!is_first && time <= tracker->time))
        return fail(error, AIRBEND_EINVAL, "the times of pictures must rise");
    tracker->picture = *picture;
    tracker->picture.stride = picture->stride ? picture->stride : 3 * (size_t)picture->width;
    tracker->time = time;
    room_camera *camera = &tracker->camera;
    room_set_lens(camera, picture->width, picture->height, tracker->options.field_of_view);
    TRY(finder_look(&tracker->finder, &tracker->picture, time, camera, &tracker->seen, error));
    smoother_apply(&tracker->smoother, &tracker->seen, time, camera->focal_length);
    room_place(camera, &tracker->seen, tracker->options.min_visibility, tracker->positions);
    update_presence(tracker, is_first);
    return AIRBEND_OK;
}

void mocap_pose_tracker_get_frame(const mocap_pose_tracker *tracker, mocap_frame *frame,
                                  size_t size) {
    mocap_frame ours = {.struct_size = sizeof ours,
                        .time = tracker->time,
                        .flags = tracker->flags,
                        .joint_count = MOCAP_POSE_JOINTS,
                        .joint_names = POSE_JOINT_NAMES,
                        .positions = tracker->positions};
    sized_export(frame, size, &ours, sizeof ours);
}

void mocap_pose_tracker_get_sighting(const mocap_pose_tracker *tracker, mocap_sighting *sighting,
                                     size_t size) {
    USE_DEFAULT_FLOATS;
    mocap_sighting ours = {.struct_size = sizeof ours,
                           .time = tracker->time,
                           .picture = tracker->picture,
                           .eye = tracker->camera.eye,
                           .focal_length = tracker->camera.focal_length,
                           .landmarks = tracker->seen.distance > 0 ? tracker->seen.marks : NULL};
    sized_export(sighting, size, &ours, sizeof ours);
}

void mocap_pose_tracker_free(mocap_pose_tracker *tracker) {
    if (tracker)
        finder_free(&tracker->finder);
    free(tracker);
}
