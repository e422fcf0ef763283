/* A mesh as the air meets it: one closed skin of small, even triangles, whatever the mesh's own
 * size, winding, overlaps and holes. */
#ifndef LIBMODAL_SOUND_FACETS_H
#define LIBMODAL_SOUND_FACETS_H

#include "libmodal/sampling/patches.h"
#include "libmodal/sampling/triangle_tree.h"

typedef struct facet {
    vec3 corners[3];
    modal_surface_point source; /* the point of the mesh that it moves with */
} facet;

enum { FACETS_INNER_POINTS = 512 };

typedef struct facet_set {
    vec3 origin; /* everything else is measured from here */
    facet *items;
    patch_piece *pieces; /* one for each, with its index */
    size_t count, capacity;
    double area, mesh_area;
    vec3 *inner; /* scattered through the solid */
    size_t inner_count;
    bool is_thin; /* whether most walls are thinner than a panel is wide */
} facet_set;

/* The air touches the first `exposed` triangles. The facets are fine enough for that many panels.
 * Release them even on failure. */
airbend_status facets_init(facet_set *self, triangle_soup mesh, size_t exposed, size_t panel_count,
                           airbend_error *error);
void facets_release(facet_set *self);

#endif
