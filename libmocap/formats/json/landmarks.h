/* The many ways that trackers and scripts write frames of points as JSON. */
#ifndef MOCAP_FORMATS_JSON_LANDMARKS_H
#define MOCAP_FORMATS_JSON_LANDMARKS_H

#include "common/text/json_text.h"
#include "libmocap/formats/base/format.h"

/* On a format_reader's terms. */
airbend_status read_landmarks(json_t *root, const mocap_read_options *options, const char *file,
                              mocap_clip **out, airbend_error *error);

#endif
