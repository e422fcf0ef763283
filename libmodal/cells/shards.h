/* The surface inside one cell, and which of the cell's separate pieces of material each part of it
 * bounds. That keeps the two sides of a narrow gap apart. */
#ifndef LIBMODAL_CELLS_SHARDS_H
#define LIBMODAL_CELLS_SHARDS_H

#include "libmodal/mesh/solid.h"

enum { CELL_MOST_PIECES = 32 };

/* Part of one of the solid's triangles. */
typedef struct shard {
    point3 corners[3];
    uint32_t triangle, piece;
} shard;

typedef struct shard_list {
    shard *at; /* sorted by triangle */
    size_t count, capacity;
    uint32_t piece_count;
} shard_list;

/* Whether any of the surface is in the box. */
bool shards_exist(const solid *of, box3 box);

/* The surface is left out within this share of the tolerance from a cell's walls. */
#define SHARD_MARGIN (1.0 / 32)

/* Parts within the tolerance of one another are joined. The list starts zeroed. False if memory
 * runs out. */
bool shards_find(const solid *of, box3 box, double tolerance, shard_list *out);

/* The piece that a point of the material is in. Naming a triangle that it is next to saves time. */
uint32_t shards_piece_at(const shard_list *self, point3 point, uint32_t triangle);

#endif
