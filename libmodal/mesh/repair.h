/* From any triangles to closed shells that face outwards. */
#ifndef LIBMODAL_MESH_REPAIR_H
#define LIBMODAL_MESH_REPAIR_H

#include "common/error.h"
#include "libmodal/mesh/soup.h"

#include <modal/mesh.h>

typedef struct closed_mesh {
    point_list points; /* the mesh's own come first */
    triangle_list triangles;
    size_t outer_count; /* the triangles after these line cavities */
    size_t shell_count;
    uint32_t *twins; /* per point of the mesh, the one that stands for it in the triangles */
} closed_mesh;

/* Open parts with small holes are capped, and the rest become sheets. Given a thickness, all are
 * sheets whose holes can be seen. Release the result even on failure. */
airbend_status mesh_repair(const modal_mesh *mesh, double scale, double thickness,
                           warning_sink warn, closed_mesh *out, airbend_error *error);
void closed_mesh_release(closed_mesh *self);

#endif
