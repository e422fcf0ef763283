/* The smoke and flames of one picture, and where they are. */
#ifndef LIBSMOKE_RENDER_MEDIUM_H
#define LIBSMOKE_RENDER_MEDIUM_H

#include "libsmoke/field/colors.h"
#include "libsmoke/render/view.h"

typedef struct medium_fields {
    const fine_grid *smoke;
    const fine_grid *flame;   /* may be NULL */
    const color_grid *colors; /* may be NULL */
} medium_fields;

/* A fine grid's means, blurred: a guess at what lies within half a stride of a point. */
typedef struct haze {
    cell_grid levels;
    float least; /* below this, nothing can be seen */
} haze;

typedef struct medium {
    medium_fields fields;             /* with no flame if none can be seen */
    float extinction;                 /* of smoke, per cell at level 1 */
    float emission, flame_extinction; /* per cell, at a brightness and a visibility of 1 */
    vec3 extent;
    float fade_width; /* cells */

    haze smoke_haze, flame_haze;
    bool is_empty;
    int first[3], end[3]; /* a box of cells that holds all that can be seen */
    vec3 low, high;       /* the same */
    row_span *runs;       /* and for each row of cells, a run that does */
    size_t run_capacity;
    cell_grid spare;
} medium;

bool medium_survey(medium *self, medium_fields fields, const smoke_view *view,
                   const domain_box *domain, filter_workers workers);
void medium_release(medium *self);

static inline row_span medium_run(const medium *self, int y, int z) {
    return self->runs[(size_t)z * (size_t)self->fields.smoke->cells[1] + (size_t)y];
}

#endif
