/* Growing lists of points and triangles, and how the triangles join up. */
#ifndef LIBMODAL_MESH_SOUP_H
#define LIBMODAL_MESH_SOUP_H

#include "libmodal/mesh/point.h"

/* A list remembers that memory ran out, and then stops growing. */
typedef struct point_list {
    point3 *at;
    size_t count, capacity;
    bool failed;
} point_list;

typedef struct triangle_list {
    uint32_t (*at)[3];
    size_t count, capacity;
    bool failed;
} triangle_list;

/* Returns its index, or 0 after a failure. */
uint32_t points_add(point_list *self, point3 point);
void triangles_add(triangle_list *self, uint32_t a, uint32_t b, uint32_t c);

static inline point3 soup_area_vector(const point_list *points, const uint32_t corners[3]) {
    return triangle_area_vector(points->at[corners[0]], points->at[corners[1]],
                                points->at[corners[2]]);
}

static inline void triangle_flip(uint32_t corners[3]) {
    uint32_t held = corners[1];
    corners[1] = corners[2];
    corners[2] = held;
}

/* Triangles that hang together by their edges, and all face the same way. */
typedef struct soup_part {
    size_t first, count; /* in the list */
    size_t open_edges;
    double area;
    double turned_area; /* of those that faced the other way, which are the fewer */
} soup_part;

typedef struct soup_parts {
    soup_part *at;
    size_t count;
    uint8_t *open; /* per triangle, bit i for the edge from corner i: no neighbour closes it */
} soup_parts;

/* Sorts the triangles by part, and turns over those that disagree with their neighbours. Release
 * the result even if memory runs out. */
bool soup_find_parts(const point_list *points, triangle_list *triangles, soup_parts *out);
void soup_parts_release(soup_parts *self);

/* What closed triangles enclose: negative if they face inwards. */
double soup_volume(const point_list *points, const triangle_list *triangles, size_t first,
                   size_t count);

#endif
