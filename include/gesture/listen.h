/* Gestures as commands. A spotter finds each one in the stream, and then the model's classifier,
 * such as its SVM, checks its name. */
#ifndef GESTURE_LISTEN_H
#define GESTURE_LISTEN_H

#include <gesture/spot.h>

AIRBEND_BEGIN_DECLS

/** Works on the calling thread. Unlike a spotter, it allocates as it goes: it keeps the latest
 *  frames, up to a minute of them. */
typedef struct gesture_listener gesture_listener;

/** As gesture_spotter_create: it borrows the model, and you own *out. */
AIRBEND_API airbend_status gesture_listener_create(const gesture_model *model,
                                                   const gesture_layout *input,
                                                   const gesture_spot_options *options,
                                                   gesture_listener **out, airbend_error *error);
AIRBEND_API void gesture_listener_free(gesture_listener *listener);

/** As gesture_spotter_follow. A gesture switches by the label that the listener gives it. */
AIRBEND_API airbend_status gesture_listener_follow(gesture_listener *listener, const char *label,
                                                   const char *joint, airbend_error *error);

/** As gesture_spotter_push and gesture_spotter_finish. Collect the events after each call. */
AIRBEND_API airbend_status gesture_listener_push(gesture_listener *listener, double time,
                                                 const float *values, airbend_error *error);
AIRBEND_API void gesture_listener_finish(gesture_listener *listener);
/** As gesture_spotter_reset. */
AIRBEND_API void gesture_listener_reset(gesture_listener *listener);

/** As gesture_spotter_get_scores. */
AIRBEND_API void gesture_listener_get_scores(const gesture_listener *listener, float *scores,
                                             float *progress);

/** Takes the oldest waiting event, unless *found is false. A gesture's label and confidence are the
 *  spotter's, unless the classifier is far surer of another label: then it gets that one, and the
 *  product of the two confidences. The classifier knows only whole gestures, so it leaves early
 *  reports alone. Pass sizeof *event. */
AIRBEND_API airbend_status gesture_listener_next(gesture_listener *listener, gesture_event *event,
                                                 size_t size, bool *found, airbend_error *error);

AIRBEND_END_DECLS
#endif
