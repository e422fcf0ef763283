/* Several people side by side, told apart by how their joints' names start: "Anna:LASI". */
#ifndef MOCAP_FORMATS_PEOPLE_SUBJECTS_H
#define MOCAP_FORMATS_PEOPLE_SUBJECTS_H

#include "libmocap/formats/base/format.h"
#include "libmocap/formats/base/roster.h"

/* A subject ends at the last colon, or is like "person2_", or is one of these, before an
 * underscore. */
typedef struct subject_names {
    const roster *individuals; /* may be NULL */
    bool any_first_word;
} subject_names;

/* Whether subjects_choose has anything to do. */
bool subjects_may_differ(const mocap_clip *clip, subject_names naming,
                         const mocap_read_options *options);

/* Keeps the subject that options->person names; or else, where several are whole bodies, drops all
 * of those but the one that is in the most frames. `seen` has each joint's count of frames. `kept`
 * gets a flag for each joint and then each channel that the clip had. */
airbend_status subjects_choose(mocap_clip *clip, subject_names naming, const size_t *seen,
                               const mocap_read_options *options, const char *file, bool *kept,
                               airbend_error *error);

/* Both of those, for a clip of points that has its frames. */
airbend_status subjects_choose_in_clip(mocap_clip *clip, const mocap_read_options *options,
                                       const char *file, airbend_error *error);

#endif
