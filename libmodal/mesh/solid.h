/* The space inside closed shells of outward triangles. Shells may overlap, and an inward one is a
 * cavity. Any number of threads may ask at once. */
#ifndef LIBMODAL_MESH_SOLID_H
#define LIBMODAL_MESH_SOLID_H

#include "libmodal/mesh/point.h"

typedef struct solid {
    point3 *points;
    uint32_t *corners; /* three per triangle */
    size_t triangle_count;
    box3 bounds;
    struct solid_node *nodes; /* a tree of boxes, over the triangles in `order` */
    uint32_t *order;
} solid;

/* Copies the arrays, which hold a triangle at least. Release it even if memory runs out. */
bool solid_init(solid *self, const point3 *points, size_t point_count, const uint32_t *corners,
                size_t triangle_count);
void solid_release(solid *self);

static inline point3 solid_corner(const solid *self, size_t triangle, int corner) {
    return self->points[self->corners[3 * triangle + corner]];
}

/* Visits each triangle whose bounds meet the box, in a fixed order. */
typedef void solid_visit_fn(void *context, uint32_t triangle);
void solid_visit(const solid *self, box3 box, solid_visit_fn *visit, void *context);

/* Whether more shells than cavities enclose the point. */
bool solid_contains(const solid *self, point3 point);

/* Where a triangle crosses the plane on which coordinate `v` is `level`, if it does. Seen with the
 * solid on the left, the cut runs anticlockwise about that axis. Neighbours agree to the last bit,
 * so the cuts form closed loops. */
bool solid_cut(const solid *self, uint32_t triangle, int v, double level, point3 ends[2]);

#endif
