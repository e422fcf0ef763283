/* For each tile of the picture, the distances between which its rays can meet smoke. */
#ifndef LIBSMOKE_RENDER_DEPTHS_H
#define LIBSMOKE_RENDER_DEPTHS_H

#include "libsmoke/render/medium.h"

enum { DEPTH_TILE = 8 }; /* pixels */

typedef struct depth_range {
    float near, far; /* near is beyond far where there is no smoke */
} depth_range;

typedef struct depth_map {
    depth_range *tiles;
    size_t capacity;
    int width, height; /* in tiles */
} depth_map;

bool depth_map_build(depth_map *self, const medium *smoke, const camera *view, int width,
                     int height);

static inline depth_range depth_map_at(const depth_map *self, int x, int y) {
    return self->tiles[(size_t)(y / DEPTH_TILE) * (size_t)self->width + (size_t)(x / DEPTH_TILE)];
}

#endif
