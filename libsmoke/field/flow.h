/* A caller's fields, checked. */
#ifndef LIBSMOKE_FIELD_FLOW_H
#define LIBSMOKE_FIELD_FLOW_H

#include "libsmoke/field/domain.h"

#include <smoke/detail.h>

/* A field that was not given has NULL values. */
typedef struct flow_fields {
    smoke_field density, velocity[3], solid, flame, color[3];
} flow_fields;

airbend_status domain_of_field(const smoke_field *density, domain_box *out, airbend_error *error);
/* Checks that the flow's fields lie on the domain's grid. */
airbend_status flow_fields_read(const smoke_flow *flow, const domain_box *domain, flow_fields *out,
                                airbend_error *error);

#endif
