/* Cutting a face into triangles, whether or not it is convex. */
#ifndef COMMON_MESH_POLYGON_H
#define COMMON_MESH_POLYGON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { POLYGON_MAX_CONCAVE_CORNERS = 4096 };

typedef struct exact_point {
    double at[3];
} exact_point;

/* Writes three of the face's indices for each of count - 2 triangles, and spoils `face`. Returns
 * false for a concave face with too many corners. */
bool polygon_cut(const exact_point *points, uint32_t *face, size_t count, uint32_t *triangles);

#endif
