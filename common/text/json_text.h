/* JSON text, as scripts write it, into Jansson's values. */
#ifndef COMMON_TEXT_JSON_TEXT_H
#define COMMON_TEXT_JSON_TEXT_H

#include "common/error.h"
#include "common/io/input.h"

#include <jansson.h>

enum { JSON_MAX_BYTES = 1 << 30 };

/* One document, or one per line, which become a list. Every number is a real, and Python's NaN and
 * Infinity become "". The text, which a zero byte follows, may be changed. You own *root. */
airbend_status json_parse_text(char *text, size_t size, const char *file, json_t **root,
                               airbend_error *error);

/* The same for all of a file, whose length is added to *total and counts towards the limit. */
airbend_status json_parse_input(input *from, size_t *total, json_t **root, airbend_error *error);

#endif
