/* Joining triangles that meet in space but not by their indices. Each call returns false if memory
 * runs out. `twins` has an entry per point, and is told which point stands in for which. */
#ifndef LIBMODAL_MESH_WELD_H
#define LIBMODAL_MESH_WELD_H

#include "libmodal/mesh/soup.h"

/* Makes one of the points that lie in the very same place. */
bool weld_equal_points(const point_list *points, triangle_list *triangles, uint32_t *twins);

/* Keeps one of the triangles that have the same corners, whichever way they face. */
bool weld_equal_triangles(triangle_list *triangles);

/* Closes cracks up to `gap` wide, and those where a corner lies on another triangle's edge. */
bool weld_cracks(const point_list *points, triangle_list *triangles, double gap, uint32_t *twins);

#endif
