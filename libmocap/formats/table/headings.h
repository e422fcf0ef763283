/* A header that spans rows, as one name for each column: "Wand" above "Position" above "X". */
#ifndef MOCAP_FORMATS_TABLE_HEADINGS_H
#define MOCAP_FORMATS_TABLE_HEADINGS_H

#include "libmocap/formats/base/roster.h"
#include "libmocap/formats/table/producer.h"

/* Whether it starts with an empty cell, or with a label such as "Name" or "bodyparts". */
bool is_row_of_headings(const char *const *cells, size_t count);

/* Puts before each name of the header what the rows above say of its column. Where one of them says
 * whose each column is, the names start "m1_", and `individuals` gets "m1". */
airbend_status headings_join(name_row *names, const title_rows *titles, const producer *made_by,
                             roster *individuals, bool *spans_rows, airbend_error *error);

#endif
