#include "libsmoke/field/fields.h"

#include "common/error.h"
#include "libsmoke/field/checks.h"

airbend_status field_check_id(smoke_field_id id, airbend_error *error) {
    if (id < 0 || id >= FIELD_COUNT)
        return fail(error, AIRBEND_EUNSUPPORTED, "this version has no field numbered %d", id);
    return AIRBEND_OK;
}

int field_channel(smoke_field_id id) {
    for (int row = 0; row < CHANNEL_COUNT; row++)
        if (channel_table[row].id == id)
            return row;
    return -1;
}

int field_placement(smoke_field_id id) {
    bool is_velocity = id >= SMOKE_FIELD_VELOCITY_X && id <= SMOKE_FIELD_VELOCITY_Z;
    return is_velocity ? id - SMOKE_FIELD_VELOCITY_X : CENTRED;
}

const char *field_name(smoke_field_id id) {
    static const char *const others[] = {
        [SMOKE_FIELD_VELOCITY_X] = "u", "v", "w", "solid", "pressure",
        [SMOKE_FIELD_FLAME] = "flame"};
    int row = field_channel(id);
    return row >= 0 ? channel_table[row].name : others[id];
}

bool field_is_derived(smoke_field_id id) {
    return id == SMOKE_FIELD_SOLID || id == SMOKE_FIELD_PRESSURE || id == SMOKE_FIELD_FLAME;
}

bool field_is_optional(smoke_field_id id) {
    return id != SMOKE_FIELD_DENSITY && field_placement(id) == CENTRED;
}

smoke_field field_view(const domain_box *domain, smoke_field_id id, const float *values) {
    int placement = field_placement(id);
    smoke_field view = {.struct_size = sizeof view,
                        .values = values,
                        .origin = domain_position(domain, placement, 0, 0, 0),
                        .spacing = domain->cell_size};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        view.size[axis] = domain->grid[axis] + (axis == placement);
    view.row_stride = (size_t)view.size[AXIS_X];
    view.slice_stride = view.row_stride * (size_t)view.size[AXIS_Y];
    return view;
}

airbend_status field_check_values(const domain_box *domain, smoke_field_id id, const float *values,
                                  size_t count, airbend_error *error) {
    smoke_field view = field_view(domain, id, values);
    size_t expected = view.slice_stride * (size_t)view.size[AXIS_Z];
    if (!values || count != expected)
        return fail(error, AIRBEND_EINVAL, "the field has %zu values, not %zu", expected,
                    values ? count : 0);
    int row = field_channel(id);
    float highest = field_placement(id) == CENTRED ? CHECK_MAX_AMOUNT : CHECK_MAX_SPEED;
    float lowest = row >= 0 ? MAX(channel_table[row].lowest, -highest) : -highest;
    for (size_t index = 0; index < count; index++)
        if (!(values[index] >= lowest && values[index] <= highest))
            return check_range(values[index], lowest, highest, "a value of the field", error);
    return AIRBEND_OK;
}
