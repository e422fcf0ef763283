/* What pushing and holding share: a tick's start, and turning hits into forces on the model. */
#ifndef LIBMODAL_CONTACT_CONTACT_H
#define LIBMODAL_CONTACT_CONTACT_H

#include "libmodal/contact/search.h"
#include "libmodal/contact/shell.h"

enum { WIDE_CONTACT = 512 }; /* hits */
enum { BALANCE_ARRAYS = 8 };

/* A force that is found from one tick's coordinates acts during the next, and that delay would pump
 * energy into the model. So contact looks ahead in the slow coordinates, and sees only the mean of
 * those too fast for its ticks. */
typedef struct coordinate_watch {
    bool is_fast;
    double lightness;  /* how much it counts towards softening a spring */
    double most_lag;   /* of its mean */
    double last, mean; /* for a fast one, `last` is the mean's first stage */
    double ahead;
} coordinate_watch;

typedef struct held_tool {
    bool is_held;
    vec3 position;
    quat orientation;
    vec3 stretch, twist; /* of the spring, from the hand */
    float next_reach;    /* how far it may move in the next tick */
} held_tool;

struct modal_contact {
    const modal_model *model;
    modal_contact_options options;
    point_shell shell;
    shell_search search;
    vf *weights, *sums;
    coordinate_watch *watches;
    bool has_ticked;
    double *forces, *mode_forces;
    uint32_t *last_hits; /* of each solid, counting from 1 */
    held_tool tool;
    float *balance_arrays;
    modal_touch touch;
};

void contact_begin_tick(modal_contact *self, const double *coordinates);

/* Shares a spring's force out among a list of hits, by their strengths and along their pushes.
 * `sharers` solids are touching. Returns how much the spring was softened for a light part. */
float contact_apply(modal_contact *self, uint32_t last_hit, double stiffness, double stretch,
                    size_t sharers);

#endif
