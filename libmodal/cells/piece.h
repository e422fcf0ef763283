/* One connected piece of material in one cell: a finite element. */
#ifndef LIBMODAL_CELLS_PIECE_H
#define LIBMODAL_CELLS_PIECE_H

#include "libmodal/cells/shards.h"
#include "libmodal/cells/slicer.h"

/* Its own coordinates run from -1 to 1 across the cell. */
typedef struct piece {
    box3 box;
    uint32_t place[3]; /* of the cell in the grid */
    uint32_t links[3]; /* bit i: joined to piece i of the next cell along that axis */
    uint32_t held;     /* bit 2 * axis + side: that face is clamped */
    uint32_t number;   /* among the pieces that move, or PIECE_CLAMPED or PIECE_LEFT_OUT */
    /* The integrals of Pi(x) Pj(y) Pk(z) over the material, in its own coordinates. */
    double moments[TERMS][TERMS][TERMS];
} piece;

#define PIECE_CLAMPED (UINT32_MAX - 1)
#define PIECE_LEFT_OUT UINT32_MAX

static inline point3 piece_half_size(const piece *self) {
    return point3_scale(point3_sub(self->box.high, self->box.low), 0.5);
}

/* Cubic metres per unit of volume in its own coordinates. */
static inline double piece_scale(const piece *self) {
    point3 half = piece_half_size(self);
    return half.at[0] * half.at[1] * half.at[2];
}

static inline double piece_volume(const piece *self) {
    return self->moments[0][0][0] * piece_scale(self);
}

static inline double piece_coordinate(const piece *self, int axis, double at) {
    double low = self->box.low.at[axis], high = self->box.high.at[axis];
    return (2 * at - low - high) / (high - low);
}

/* Fills in the moments of a cell's pieces, which are zeroed but for their boxes. */
void pieces_integrate(piece *pieces, const shard_list *shards, double tolerance, slicer *tool);

typedef struct piece_sample {
    point3 at;     /* in its own coordinates */
    double volume; /* cubic metres */
} piece_sample;

typedef struct sample_list {
    piece_sample *at;
    size_t count, capacity;
} sample_list;

/* Adds to each piece's list the points that integrate over it. False if memory runs out. */
bool pieces_list_points(const piece *pieces, const shard_list *shards, double tolerance,
                        slicer *tool, sample_list *lists);

#endif
