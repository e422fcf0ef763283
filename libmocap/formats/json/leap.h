/* The frames that Leap Motion's service sends over its WebSocket. */
#ifndef MOCAP_FORMATS_JSON_LEAP_H
#define MOCAP_FORMATS_JSON_LEAP_H

#include "common/text/json_text.h"
#include "libmocap/formats/base/format.h"

bool is_leap(json_t *root);

/* On a format_reader's terms. */
airbend_status read_leap(json_t *root, const mocap_read_options *options, const char *file,
                         mocap_clip **out, airbend_error *error);

#endif
