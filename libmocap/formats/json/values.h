/* Members and numbers, however a script has spelt them. */
#ifndef MOCAP_FORMATS_JSON_VALUES_H
#define MOCAP_FORMATS_JSON_VALUES_H

#include "common/math/geometry.h"
#include "common/text/json_text.h"
#include "common/text/number.h"

/* The first member whose key, in lower case and without punctuation, is among these. */
json_t *member(json_t *object, const char *folded_keys);

/* Some writers quote their numbers. */
double number_or_nan(const json_t *value);
/* NaN for one too large to compute with. */
float coordinate_of(const json_t *value);

/* A string, a whole number that is not negative, or a list that starts with either. Else NULL. */
const char *text_of_id(const json_t *value, char buffer[NUMBER_TEXT_SIZE]);

#endif
