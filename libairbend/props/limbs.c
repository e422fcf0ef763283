#include "libairbend/props/limbs.h"

#include "common/math/vectors.h"
#include "common/memory.h"

#define PASSING (-1.0)
/* m/s. A faster move is a tracker's glitch. */
#define TOP_SPEED 25.0f
/* Seconds that a limb must stay away for its next touch to be a new strike. */
#define LEAST_APART 0.08

airbend_status limbs_init(prop_limbs *self, const modal_model *model, airbend_error *error) {
    modal_contact_options options;
    modal_contact_options_init(&options, sizeof options);
    /* Limbs are thick, and several props must fit in a frame. */
    options.point_count = 4096;
    options.budget = 1024;
    return modal_contact_create(model, &options, &self->contact, error);
}

void limbs_release(prop_limbs *self) {
    modal_contact_free(self->contact);
}

static modal_solid solid_between(prop_place place, const smoke_shape *from, const smoke_shape *to,
                                 float share) {
    vec3 start = place_in_model(place, vec3_lerp(from->position, to->position, share));
    vec3 end = place_in_model(place, vec3_lerp(from->end, to->end, share));
    return (modal_solid){.position = start, .span = vec3_sub(end, start), .radius = to->radius};
}

void limbs_begin_frame(prop_limbs *self, const smoke_prop_frame *frame, prop_place place,
                       const double *coordinates) {
    size_t count = MIN(frame->limb_count, MOST_LIMBS);
    /* When somebody comes or goes, the others' limbs have new numbers. */
    bool is_new = self->memory.count != (double)count;
    self->memory.count = (double)count;
    /* No frame depends on the contact's memory of the one before, so checkpoints need none. */
    modal_contact_reset(self->contact);
    for (size_t i = 0; i < count; i++) {
        if (self->memory.apart[i] >= 0 && !is_new)
            continue;
        modal_solid solid = solid_between(place, &frame->limbs[i], &frame->limbs[i], 0);
        bool is_clear = vec3_is_finite(solid.span) &&
                        !modal_contact_push(self->contact, coordinates, &solid, 1)->contact_count;
        self->memory.apart[i] = is_clear ? LEAST_APART : PASSING;
    }
}

/* How far the part of a limb that is nearest to a point goes. */
static vec3 travel_near(modal_solid now, modal_solid from, modal_solid to, vec3 point) {
    float along = nearest_along_segment(vec3_sub(point, now.position), (vec3){0}, now.span);
    return vec3_add(vec3_sub(to.position, from.position),
                    vec3_scale(vec3_sub(to.span, from.span), along));
}

limb_touch limbs_push(prop_limbs *self, const smoke_prop_frame *frame, prop_place place,
                      const double *coordinates, double share, double tick) {
    size_t count = (size_t)self->memory.count, steps = frame->moment_count - 1;
    size_t step = MIN((size_t)(share * (double)steps), steps - 1);
    const smoke_shape *from = frame->limbs + step * frame->limb_count,
                      *to = from + frame->limb_count;
    float seconds = (float)(frame->seconds / (double)steps);
    double *apart = self->memory.apart;
    for (size_t i = 0; i < count; i++) {
        bool is_followed = vec3_distance(from[i].position, to[i].position) < TOP_SPEED * seconds &&
                           vec3_distance(from[i].end, to[i].end) < TOP_SPEED * seconds;
        apart[i] = is_followed && apart[i] >= 0 ? apart[i] + tick : PASSING;
        self->solids[i] = apart[i] < 0
                              ? (modal_solid){.radius = NAN}
                              : solid_between(place, &from[i], &to[i],
                                              (float)(share * (double)steps - (double)step));
    }
    const modal_touch *found = modal_contact_push(self->contact, coordinates, self->solids, count);
    limb_touch touch = {found->forces, 0, found->point, found->normal};
    if (!found->contact_count)
        return touch;
    size_t i = found->solid;
    if (apart[i] >= LEAST_APART) {
        vec3 travel = travel_near(self->solids[i], solid_between(place, &from[i], &to[i], 0),
                                  solid_between(place, &from[i], &to[i], 1), found->point);
        touch.strike_speed = fmaxf(vec3_dot(travel, found->normal) / seconds, 0);
    }
    apart[i] = 0;
    return touch;
}
