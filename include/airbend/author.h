/* libmocap's author, steered by the gestures in a sensor's frames. */
#ifndef AIRBEND_AUTHOR_H
#define AIRBEND_AUTHOR_H

#include <gesture/spot.h>
#include <mocap/author.h>
#include <mocap/frame.h>

AIRBEND_BEGIN_DECLS

typedef struct airbend_author airbend_author;

/** Hears of each gesture once the menu has taken it or, with a NULL event, of a group that waited
 *  too long for a motion. mocap_author_get_info says what happened. */
typedef void airbend_menu_step_fn(void *user, double time, const gesture_event *event);

typedef struct airbend_author_options {
    uint64_t struct_size;
    /** For the menu and its clips, whose warnings go to its callback. May be NULL. */
    const mocap_read_options *read;
    const gesture_spot_options *spotting; /**< May be NULL. */
    const mocap_frame *expected;          /**< As in airbend_watcher_options. May be NULL. */
    airbend_menu_step_fn *on_step;        /**< May be NULL. */
    void *user;
    AIRBEND_PAD_32
} airbend_author_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void airbend_author_options_init(airbend_author_options *options, size_t size);

/** Reads a menu, which may name only the model's gestures. It borrows the model, which must outlive
 *  it. You own *out. */
AIRBEND_API airbend_status airbend_author_create(const gesture_model *model, const char *menu_path,
                                                 const airbend_author_options *options,
                                                 airbend_author **out, airbend_error *error);
AIRBEND_API void airbend_author_free(airbend_author *author);

/** Takes a frame, and obeys the gestures that it completes. */
AIRBEND_API airbend_status airbend_author_push(airbend_author *author, const mocap_frame *frame,
                                               airbend_error *error);
/** Ends the frames, so that a gesture made in their last moments is obeyed too. */
AIRBEND_API airbend_status airbend_author_finish(airbend_author *author, airbend_error *error);

/** The choices so far, for mocap_author_get_info and mocap_author_compose. The author owns them. */
AIRBEND_API const mocap_author *airbend_author_choices(const airbend_author *author);

AIRBEND_END_DECLS
#endif
