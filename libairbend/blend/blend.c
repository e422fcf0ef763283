#include "common/error.h"
#include "common/sized.h"

#include <airbend/blend.h>
#include <gesture/distance.h>

/* Frames to each side that are compared too, so that poses match only if they move alike. */
enum { WINDOW = 2 };

static airbend_status compare_poses(void *user, const airbend_vec3 *a, size_t a_frame_count,
                                    const airbend_vec3 *b, size_t b_frame_count, size_t point_count,
                                    float *costs, airbend_error *error) {
    (void)user;
    gesture_dtw_options options;
    gesture_dtw_options_init(&options, sizeof options);
    options.metric = GESTURE_METRIC_KOVAR;
    options.window = WINDOW;
    return gesture_dtw_costs((gesture_sequence){(const float *)a, a_frame_count},
                             (gesture_sequence){(const float *)b, b_frame_count}, 3 * point_count,
                             &options, costs, error);
}

typedef struct blend_request {
    airbend_clips_info from;
    mocap_blend_options options;
} blend_request;

static airbend_status prepare(blend_request *self, const airbend_clips *clips,
                              const mocap_blend_options *theirs, airbend_error *error) {
    mocap_blend_options *options = &self->options;
    airbend_clips_get_info(clips, &self->from, sizeof self->from);
    mocap_blend_options_init(options, sizeof *options);
    TRY(sized_import(options, sizeof *options, theirs, "mocap_blend_options", error));
    options->compare = options->compare ? options->compare : compare_poses;
    options->names = options->names ? options->names : self->from.names;
    return AIRBEND_OK;
}

airbend_status airbend_clips_register(const airbend_clips *clips,
                                      const mocap_blend_options *options, mocap_registration **out,
                                      airbend_error *error) {
    *out = NULL;
    blend_request request;
    TRY(prepare(&request, clips, options, error));
    return mocap_registration_create(request.from.clips, request.from.count, &request.options, out,
                                     error);
}

airbend_status airbend_clips_join(const airbend_clips *clips, const mocap_blend_options *options,
                                  mocap_clip **out, airbend_error *error) {
    *out = NULL;
    blend_request request;
    TRY(prepare(&request, clips, options, error));
    return mocap_clip_join(request.from.clips, request.from.count, &request.options, out, error);
}
