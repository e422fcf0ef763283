/* A track's header and rows as text. */
#ifndef MOCAP_TRACKS_ROW_TEXT_H
#define MOCAP_TRACKS_ROW_TEXT_H

#include "common/error.h"

#include <mocap/frame.h>

typedef struct row_text {
    char *bytes;
    size_t size, capacity;
} row_text;

/* Both append a line. Joints that share a name are told apart as NAME_2, NAME_3... */
airbend_status row_text_add_header(row_text *self, const mocap_frame *frame, airbend_error *error);
airbend_status row_text_add_row(row_text *self, const mocap_frame *frame, airbend_error *error);

#endif
