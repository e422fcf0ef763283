#include "common/error.h"
#include "common/memory.h"
#include "common/sized.h"

#include <airbend/motion.h>
#include <airbend/teacher.h>
#include <gesture/spot.h>
#include <mocap/synthetic.h>

#include <stdio.h>

/* Spotting goes by the geometry of strokes. The performers give the model its body, the templates
 * that show each gesture, and a classifier for cut clips. Their seeds are far from those that
 * people try with `mocap synth`. */
enum { PEOPLE = 6, FIRST_SEED = 900001 };

static airbend_status add_performer(gesture_set *set, int person, airbend_error *error) {
    mocap_performance_options options;
    mocap_performance_options_init(&options, sizeof options);
    static const char *const moves[] = {"up",   "down", "left",  "right", "front",
                                        "back", "ball", "shoot", "track"};
    options.moves = moves;
    options.move_count = COUNT_OF(moves);
    options.seed = (uint64_t)FIRST_SEED + person;
    mocap_performance *performance;
    TRY(mocap_performance_create(&options, &performance, error));
    mocap_performance_info take;
    mocap_performance_get_info(performance, &take, sizeof take);
    char subject[32];
    snprintf(subject, sizeof subject, "synthetic_%d", person);
    gesture_motion *motion;
    size_t index = 0;
    airbend_status status = airbend_motion_from_clip(take.clip, subject, &motion, error);
    if (status == AIRBEND_OK)
        status = gesture_set_add_take(set, motion, subject, &index, error);
    for (size_t i = 0; status == AIRBEND_OK && i < take.gesture_count; i++)
        status = gesture_set_mark(set, index, take.labels[i], take.starts[i], take.ends[i], error);
    airbend_motion_free(motion);
    mocap_performance_free(performance);
    return status;
}

airbend_status airbend_builtin_model_create(const gesture_train_options *options,
                                            gesture_model **out, airbend_error *error) {
    *out = NULL;
    gesture_train_options theirs = {0}, ours;
    TRY(sized_import(&theirs, sizeof theirs, options, "gesture_train_options", error));
    gesture_train_options_init(&ours, sizeof ours);
    ours.method = GESTURE_METHOD_NORM; /* the quickest, and spotting doesn't depend on it */
    ours.spotting = ours.keep_takes = false;
    /* Any joint can be followed, but only the arms are missed when they are out of view. */
    static const char *const joints[] = {"all", "arms"};
    static const float weights[] = {0, 1};
    ours.joint_count = COUNT_OF(joints);
    ours.joints = joints;
    ours.joint_weights = weights;
    ours.threads = theirs.threads;
    ours.progress = theirs.progress;
    ours.warn = theirs.warn;
    ours.user = theirs.user;
    gesture_set *set;
    airbend_status status = gesture_set_create(&set, error);
    for (int person = 0; status == AIRBEND_OK && person < PEOPLE; person++)
        status = add_performer(set, person, error);
    if (status == AIRBEND_OK)
        status = gesture_model_train(set, &ours, out, error);
    gesture_set_free(set);
    if (status == AIRBEND_OK)
        status = gesture_model_use_strokes(*out, error);
    if (status != AIRBEND_OK) {
        gesture_model_free(*out);
        *out = NULL;
    }
    return status;
}
