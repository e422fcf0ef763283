/* Limbs against a prop. A limb that appears inside it, or jumps there, passes through until it has
 * been clear of it: only what comes from outside may push or strike. */
#ifndef LIBAIRBEND_PROPS_LIMBS_H
#define LIBAIRBEND_PROPS_LIMBS_H

#include "libairbend/props/place.h"

#include <modal/contact.h>
#include <smoke/props.h>

enum { MOST_LIMBS = 512 };

/* All that lasts from frame to frame, as a checkpoint keeps it. */
typedef struct limb_memory {
    double count;
    double apart[MOST_LIMBS]; /* seconds since each touched; negative while it passes through */
} limb_memory;

typedef struct prop_limbs {
    modal_contact *contact;
    limb_memory memory;
    modal_solid solids[MOST_LIMBS];
} prop_limbs;

typedef struct limb_touch {
    const double *forces; /* on each coordinate */
    float strike_speed;   /* 0 unless a limb has just arrived */
    vec3 point, normal;
} limb_touch;

airbend_status limbs_init(prop_limbs *self, const modal_model *model, airbend_error *error);
void limbs_release(prop_limbs *self);

void limbs_begin_frame(prop_limbs *self, const smoke_prop_frame *frame, prop_place place,
                       const double *coordinates);
/* For the tick that ends at this share of the frame. */
limb_touch limbs_push(prop_limbs *self, const smoke_prop_frame *frame, prop_place place,
                      const double *coordinates, double share, double tick);

#endif
