/* The fields that callers name by smoke_field_id: channels, velocity, solids, pressure and flame.
 */
#ifndef LIBSMOKE_FIELD_FIELDS_H
#define LIBSMOKE_FIELD_FIELDS_H

#include "libsmoke/field/channels.h"
#include "libsmoke/field/domain.h"

/* Ids run from 0, with no gaps. */
enum { FIELD_COUNT = CHANNEL_COUNT + AXIS_COUNT + 3 };

airbend_status field_check_id(smoke_field_id id, airbend_error *error);
/* Its row in channel_table, or -1. */
int field_channel(smoke_field_id id);
/* The axis across whose faces it lies, or CENTRED. */
int field_placement(smoke_field_id id);
/* As NPZ files have it. */
const char *field_name(smoke_field_id id);
/* Whether a solver works it out for itself, so that it can't be set there. */
bool field_is_derived(smoke_field_id id);
/* Whether a solver or a volume may be without it. */
bool field_is_optional(smoke_field_id id);

/* A view of values that are packed X fastest, and then Y. */
smoke_field field_view(const domain_box *domain, smoke_field_id id, const float *values);
/* That a caller's values are as many as the field has, and in range. */
airbend_status field_check_values(const domain_box *domain, smoke_field_id id, const float *values,
                                  size_t count, airbend_error *error);

static inline const float *field_row(const smoke_field *field, int y, int z) {
    return field->values + (size_t)y * field->row_stride + (size_t)z * field->slice_stride;
}

#endif
