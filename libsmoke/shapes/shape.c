#include "libsmoke/shapes/shape.h"

#include "common/error.h"
#include "libsmoke/field/checks.h"

/* In cells: a slab or a ball this thick always covers a cell's centre. */
#define LEAST_HALF_THICKNESS 0.501f
#define LEAST_RADIUS 0.87f
/* In cells: interpolation makes a thin form seem up to this far from the centre nearest to it. */
#define THIN_FORM_REACH 0.75f
/* In cells: a form is thin where a point this far towards it comes out on the other side. */
#define THIN_FORM_PROBE 1.5f
/* Keeps the indices of far-away cells, and their differences, within an int. */
#define FARTHEST_CELL 5e8f

static airbend_status import_rotation(quat *out, quat theirs, airbend_error *error) {
    float squared_length = quat_dot(theirs, theirs);
    TRY(check_range(sqrtf(squared_length), 0, CHECK_MAX_AMOUNT, "the length of a shape's rotation",
                    error));
    /* Normalising again would change a stored shape's last bits. */
    *out = fabsf(squared_length - 1) < 1e-5f ? theirs : quat_normalize(theirs);
    return AIRBEND_OK;
}

airbend_status shape_import(smoke_shape *out, const smoke_shape *theirs, const form_list *forms,
                            airbend_error *error) {
    if (!theirs)
        return fail(error, AIRBEND_EINVAL, "the shape is NULL");
    smoke_shape shape = {theirs->kind, theirs->position, QUAT_IDENTITY};
    if (shape.kind < SMOKE_SHAPE_SPHERE || shape.kind > SMOKE_SHAPE_FORM)
        return fail(error, AIRBEND_EINVAL, "there is no kind of shape numbered %d", shape.kind);
    TRY(check_vector(shape.position, CHECK_MAX_METRES, "a shape's position", error));
    if (shape_is_round(&shape)) {
        shape.radius = theirs->radius;
        shape.end = shape.kind == SMOKE_SHAPE_CAPSULE ? theirs->end : shape.position;
        TRY(check_range(shape.radius, 0, CHECK_MAX_METRES, "a shape's radius", error));
        TRY(check_vector(shape.end, CHECK_MAX_METRES, "a capsule's end", error));
    } else {
        TRY(import_rotation(&shape.rotation, theirs->rotation, error));
    }
    if (shape.kind == SMOKE_SHAPE_BOX) {
        shape.half_size = theirs->half_size;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            TRY(check_range(vec3_component(shape.half_size, axis), 0, CHECK_MAX_METRES,
                            "a box's half size", error));
    } else if (shape.kind == SMOKE_SHAPE_FORM) {
        shape.form = theirs->form;
        if (!form_list_find(forms, shape.form))
            return fail(error, AIRBEND_EINVAL, "this solver has no form %u", shape.form);
    }
    *out = shape;
    return AIRBEND_OK;
}

bool shape_equals(const smoke_shape *a, const smoke_shape *b) {
    quat p = a->rotation, q = b->rotation;
    return a->kind == b->kind && a->form == b->form && a->radius == b->radius &&
           vec3_equal(a->position, b->position) && vec3_equal(a->end, b->end) &&
           vec3_equal(a->half_size, b->half_size) && p.w == q.w &&
           vec3_equal((vec3){p.x, p.y, p.z}, (vec3){q.x, q.y, q.z});
}

static float side_of(float half_size) {
    return half_size > 0 ? 2 * half_size : FLAT_THICKNESS;
}

float shape_volume(const smoke_shape *shape, const form *lattice) {
    if (shape->kind == SMOKE_SHAPE_FORM)
        return lattice->volume;
    if (shape->kind == SMOKE_SHAPE_BOX)
        return side_of(shape->half_size.x) * side_of(shape->half_size.y) *
               side_of(shape->half_size.z);
    float length =
        shape->kind == SMOKE_SHAPE_CAPSULE ? vec3_distance(shape->position, shape->end) : 0;
    return PI_F * shape->radius * shape->radius * (length + shape->radius * 4 / 3);
}

/* Simpson's rule, which is exact for a cubic. */
float shape_mean_volume(const smoke_shape *from, const smoke_shape *to, const form *lattice) {
    smoke_shape middle = shape_between(from, to, 0.5f);
    float volume = shape_volume(&middle, lattice);
    if (from->kind != to->kind)
        return volume;
    return volume + (shape_volume(from, lattice) + shape_volume(to, lattice) - 2 * volume) / 6;
}

smoke_shape shape_between(const smoke_shape *from, const smoke_shape *to, float weight) {
    smoke_shape shape = *to;
    shape.position = vec3_lerp(from->position, to->position, weight);
    shape.end = vec3_add(to->end, vec3_sub(shape.position, to->position));
    if (from->kind == to->kind) {
        shape.rotation = quat_slerp(from->rotation, to->rotation, weight);
        shape.half_size = vec3_lerp(from->half_size, to->half_size, weight);
        shape.end = vec3_lerp(from->end, to->end, weight);
        shape.radius = from->radius + (to->radius - from->radius) * weight;
    }
    return shape;
}

vec3 shape_turn(const smoke_shape *from, const smoke_shape *to) {
    if (from->kind != to->kind)
        return (vec3){0};
    if (shape_is_round(to)) {
        vec3 before = vec3_sub(from->end, from->position), after = vec3_sub(to->end, to->position);
        vec3 middle = vec3_lerp(before, after, 0.5f);
        float squared_length = fmaxf(vec3_dot(middle, middle), to->radius * to->radius + 1e-12f);
        return vec3_scale(vec3_cross(middle, vec3_sub(after, before)), 1 / squared_length);
    }
    quat turn = quat_mul(to->rotation, quat_conjugate(from->rotation));
    vec3 axis = vec3_scale((vec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    return vec3_scale(vec3_normalize(axis), 2 * atan2f(vec3_length(axis), fabsf(turn.w)));
}

vec3 shape_displacement(const smoke_shape *from, const smoke_shape *to, vec3 point) {
    vec3 shift = vec3_sub(to->position, from->position);
    if (from->kind == to->kind && shape_is_round(to))
        return vec3_lerp(shift, vec3_sub(to->end, from->end),
                         nearest_along_segment(point, to->position, to->end));
    /* The arm crossed with the turn, rather than the chord, has no divergence. */
    return vec3_add(shift, vec3_cross(shape_turn(from, to), vec3_sub(point, to->position)));
}

/* Of a box with this centre and half size in the shape's own frame. */
static void bound_rotated_box(grid_shape *self, vec3 centre, vec3 half) {
    quat rotation = self->shape.rotation;
    vec3 reach = vec3_magnitudes(quat_rotate(rotation, (vec3){half.x, 0, 0}));
    reach = vec3_add(reach, vec3_magnitudes(quat_rotate(rotation, (vec3){0, half.y, 0})));
    reach = vec3_add(reach, vec3_magnitudes(quat_rotate(rotation, (vec3){0, 0, half.z})));
    centre = vec3_add(self->shape.position, quat_rotate(rotation, centre));
    self->low = vec3_sub(centre, reach);
    self->high = vec3_add(centre, reach);
}

grid_shape grid_shape_make(const smoke_shape *shape, const form_list *forms, float cell_size) {
    grid_shape self = {.shape = *shape, .cell_size = cell_size};
    if (shape_is_round(shape)) {
        self.depth = self.shape.radius = MAX(shape->radius, LEAST_RADIUS * cell_size);
        self.is_thickened = self.depth > shape->radius;
        self.low = vec3_sub(vec3_lowest(shape->position, shape->end), vec3_all(self.depth));
        self.high = vec3_add(vec3_highest(shape->position, shape->end), vec3_all(self.depth));
    } else if (shape->kind == SMOKE_SHAPE_BOX) {
        vec3 half = self.own_half_size = shape->half_size;
        self.shape.half_size = half =
            vec3_highest(half, vec3_all(LEAST_HALF_THICKNESS * cell_size));
        self.depth = fminf(half.x, fminf(half.y, half.z));
        self.is_thickened = !vec3_equal(half, shape->half_size);
        bound_rotated_box(&self, vec3_all(0), half);
    } else {
        const form *lattice = self.form = form_list_find(forms, shape->form);
        const int *size = lattice->distances.size;
        vec3 high = form_position(lattice, size[AXIS_X] - 1, size[AXIS_Y] - 1, size[AXIS_Z] - 1);
        self.depth = MAX(lattice->depth, THIN_FORM_REACH * cell_size);
        self.halo = self.depth - lattice->depth;
        self.is_thickened = self.halo > 0;
        bound_rotated_box(&self, vec3_lerp(lattice->low, high, 0.5f),
                          vec3_scale(vec3_sub(high, lattice->low), 0.5f));
    }
    return self;
}

float grid_shape_distance(const grid_shape *self, vec3 point) {
    const smoke_shape *shape = &self->shape;
    if (shape_is_round(shape))
        return distance_to_segment(point, shape->position, shape->end) - shape->radius;
    vec3 local = quat_rotate(quat_conjugate(shape->rotation), vec3_sub(point, shape->position));
    if (self->form)
        return form_distance(self->form, local);
    vec3 beyond = vec3_sub(vec3_magnitudes(local), shape->half_size);
    float nearest_face = MAX(beyond.x, MAX(beyond.y, beyond.z));
    return nearest_face < 0 ? nearest_face : vec3_length(vec3_highest(beyond, vec3_all(0)));
}

static float slope_along(const grid_shape *self, vec3 point, vec3 offset) {
    return grid_shape_distance(self, vec3_add(point, offset)) -
           grid_shape_distance(self, vec3_sub(point, offset));
}

vec3 grid_shape_normal(const grid_shape *self, vec3 point) {
    float half = self->cell_size / 2;
    return vec3_normalize((vec3){slope_along(self, point, (vec3){half, 0, 0}),
                                 slope_along(self, point, (vec3){0, half, 0}),
                                 slope_along(self, point, (vec3){0, 0, half})});
}

vec3 grid_shape_core(const grid_shape *self, vec3 point) {
    const smoke_shape *shape = &self->shape;
    if (shape_is_round(shape))
        return vec3_lerp(shape->position, shape->end,
                         nearest_along_segment(point, shape->position, shape->end));
    vec3 high = self->own_half_size, low = vec3_scale(high, -1);
    if (self->form) {
        const int32_t *size = self->form->distances.size;
        const int last = FORM_MARGIN + 1;
        low = form_position(self->form, FORM_MARGIN, FORM_MARGIN, FORM_MARGIN);
        high = form_position(self->form, size[AXIS_X] - last, size[AXIS_Y] - last,
                             size[AXIS_Z] - last);
        point = vec3_sub(point, vec3_scale(grid_shape_normal(self, point),
                                           fmaxf(grid_shape_distance(self, point), 0)));
    }
    vec3 local = quat_rotate(quat_conjugate(shape->rotation), vec3_sub(point, shape->position));
    local = vec3_highest(vec3_lowest(local, high), low);
    return vec3_add(shape->position, quat_rotate(shape->rotation, local));
}

float grid_shape_travel(const grid_shape *from, const grid_shape *to) {
    const smoke_shape *a = &from->shape, *b = &to->shape;
    float shift = vec3_distance(a->position, b->position);
    if (a->kind != b->kind)
        return shift;
    if (shape_is_round(b))
        return fmaxf(shift, vec3_distance(a->end, b->end)) + fabsf(b->radius - a->radius);
    /* A corner of its bounds is as far from the axis as any part of it. */
    vec3 turn = shape_turn(a, b);
    float swing = 0;
    for (int corner = 0; corner < 8; corner++) {
        vec3 at = box_corner(to->low, to->high, corner);
        swing = fmaxf(swing, vec3_length(vec3_cross(turn, vec3_sub(at, b->position))));
    }
    return shift + swing + vec3_distance(a->half_size, b->half_size);
}

bool grid_shape_fills(const grid_shape *self, vec3 centre) {
    float distance = grid_shape_distance(self, centre), cell = self->cell_size;
    if (distance <= 0 || !self->form || distance > THIN_FORM_REACH * cell)
        return distance <= 0;
    vec3 probe = vec3_scale(grid_shape_normal(self, centre), THIN_FORM_PROBE * cell);
    return grid_shape_distance(self, vec3_sub(centre, probe)) >= 0;
}

cell_box grid_shape_cells(const grid_shape *self, const domain_box *domain) {
    vec3 low = domain_to_cells(domain, self->low), high = domain_to_cells(domain, self->high);
    cell_box box;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        box.low[axis] =
            (int)clampf(floorf(vec3_component(low, axis)), -FARTHEST_CELL, FARTHEST_CELL);
        box.high[axis] =
            (int)clampf(ceilf(vec3_component(high, axis)), -FARTHEST_CELL, FARTHEST_CELL);
    }
    return box;
}
