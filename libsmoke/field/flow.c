#include "libsmoke/field/flow.h"

#include "common/error.h"
#include "common/sized.h"
#include "libsmoke/field/fine_grid.h"

enum { MAX_CELLS = 4096 };

airbend_status domain_of_field(const smoke_field *density, domain_box *out, airbend_error *error) {
    if (!density)
        return fail(error, AIRBEND_EINVAL, "a density field is needed");
    smoke_field field = {0};
    TRY(sized_import(&field, sizeof field, density, "smoke_field", error));
    for (int axis = 0; axis < 3; axis++) {
        if (field.size[axis] < 1 || field.size[axis] > MAX_CELLS)
            return fail(error, AIRBEND_EINVAL,
                        "a density field needs 1 to %d cells each way, not %d", MAX_CELLS,
                        field.size[axis]);
    }
    if (!(field.spacing >= 1e-9f && field.spacing <= 1e9f) || !vec3_is_finite(field.origin))
        return fail(error, AIRBEND_EINVAL,
                    "a density field needs a positive spacing and a finite origin");
    if (!fine_grid_fits(field.size, 1))
        return fail(error, AIRBEND_ELIMIT, "a density field can have at most 2^30 cells");
    *out =
        domain_make(field.size, field.spacing, vec3_sub(field.origin, vec3_all(field.spacing / 2)));
    return AIRBEND_OK;
}

static airbend_status read_field(const smoke_field *given, const domain_box *domain, int placement,
                                 const char *name, smoke_field *out, airbend_error *error) {
    *out = (smoke_field){0};
    TRY(sized_import(out, sizeof *out, given, "smoke_field", error));
    if (!out->values)
        return AIRBEND_OK;
    int size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = domain->grid[axis] + (axis == placement);
    if (memcmp(size, out->size, sizeof size) != 0)
        return fail(error, AIRBEND_EINVAL, "the %s field is %dx%dx%d, but should be %dx%dx%d", name,
                    out->size[0], out->size[1], out->size[2], size[0], size[1], size[2]);
    if (out->row_stride < (size_t)size[0] || out->slice_stride < (size_t)size[0])
        return fail(error, AIRBEND_EINVAL, "the %s field's strides are shorter than a row", name);
    return AIRBEND_OK;
}

airbend_status flow_fields_read(const smoke_flow *flow, const domain_box *domain, flow_fields *out,
                                airbend_error *error) {
    static const char *const names[3] = {"X velocity", "Y velocity", "Z velocity"};
    smoke_flow given = {0};
    TRY(sized_import(&given, sizeof given, flow, "smoke_flow", error));
    TRY(read_field(given.density, domain, CENTRED, "density", &out->density, error));
    for (int axis = 0; axis < 3; axis++)
        TRY(read_field(given.velocity[axis], domain, axis, names[axis], &out->velocity[axis],
                       error));
    TRY(read_field(given.flame, domain, CENTRED, "flame", &out->flame, error));
    for (int part = 0; part < 3; part++) {
        TRY(read_field(given.color[part], domain, CENTRED, field_name(SMOKE_FIELD_RED + part),
                       &out->color[part], error));
        if (!out->color[part].values != !out->color[0].values)
            return fail(error, AIRBEND_EINVAL, "a flow needs all three colours, or none");
    }
    return read_field(given.solid, domain, CENTRED, "solid", &out->solid, error);
}
