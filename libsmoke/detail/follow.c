#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"

#include <smoke/detail.h>

airbend_status smoke_detail_follow(smoke_detail *detail, const smoke_solver *solver, double dt,
                                   airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_field fields[SMOKE_FIELD_BLUE + 1];
    for (smoke_field_id id = 0; id < (smoke_field_id)COUNT_OF(fields); id++)
        if (id != SMOKE_FIELD_TEMPERATURE && id != SMOKE_FIELD_PRESSURE && id != SMOKE_FIELD_FUEL)
            TRY(smoke_solver_get_field(solver, id, &fields[id], sizeof fields[id], error));
    const smoke_field *velocity = &fields[SMOKE_FIELD_VELOCITY_X],
                      *color = &fields[SMOKE_FIELD_RED];
    smoke_flow flow = {sizeof flow,
                       &fields[SMOKE_FIELD_DENSITY],
                       {velocity, velocity + 1, velocity + 2},
                       &fields[SMOKE_FIELD_SOLID],
                       .flame = &fields[SMOKE_FIELD_FLAME],
                       .color = {color, color + 1, color + 2}};
    return smoke_detail_update(detail, &flow, dt, error);
}
