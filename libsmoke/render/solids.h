/* The opaque things in a picture. */
#ifndef LIBSMOKE_RENDER_SOLIDS_H
#define LIBSMOKE_RENDER_SOLIDS_H

#include "libsmoke/field/filters.h"
#include "libsmoke/render/mesh_tree.h"
#include "libsmoke/render/view.h"

typedef struct bounding_ball {
    vec3 centre;
    float radius;
} bounding_ball;

/* Spheres, capsules and boxes are all boxes with rounded edges. */
typedef struct solid {
    bounding_ball bounds; /* about the box's centre */
    vec3 axes[3];
    float half_size[3], rounding;
    vec3 color;
    smoke_solid_style style;
    const cell_grid *fill; /* if not NULL, the box is solid only where this is well filled */
    /* If not NULL, this is what is in the box. It is in metres, and has the box's axes. */
    const mesh_tree *mesh;
    vec3 mesh_middle;
    float cell_size;
} solid;

typedef struct solid_set {
    solid *items;
    size_t count, capacity;
    bounding_ball bounds;
    cell_grid mask, fill;
    mesh_tree *trees;
    size_t tree_count, tree_capacity;
} solid_set;

/* `cells` holds the flow's solid cells, if it has values. */
airbend_status solid_set_build(solid_set *self, const smoke_subject *subject,
                               const smoke_field *cells, const domain_box *domain,
                               const smoke_view *view, filter_workers workers,
                               airbend_error *error);
void solid_set_release(solid_set *self);

#endif
