/* A plane's cut through the material in a box, as spans along parallel rays. The rays are placed
 * between the cut's corners, so that summing over them integrates a polynomial almost exactly. */
#ifndef LIBMODAL_CELLS_SLICER_H
#define LIBMODAL_CELLS_SLICER_H

#include "libmodal/cells/legendre.h"
#include "libmodal/mesh/solid.h"

#define NO_TRIANGLE UINT32_MAX

/* Planes lie across axis v, and rays run along axis w. Zero it, and set the first two members. */
typedef struct slicer {
    const solid *of;
    const gauss_rules *rules;
    box3 box;
    int u, v, w;
    uint32_t *column; /* the triangles that a ray may pass before it leaves the box */
    struct slice_segment *segments;
    struct slice_crossing *crossings;
    double *corners;
    size_t column_count, column_capacity, segment_capacity, crossing_capacity, corner_capacity;
    bool failed; /* memory ran out */
} slicer;

typedef struct slice_span {
    double u, width;   /* the ray's place, and its weight */
    double from, to;   /* along w */
    uint32_t triangle; /* one that it ends on, if any */
} slice_span;

typedef void slice_span_fn(void *context, const slice_span *span);

void slicer_aim(slicer *self, box3 box, int v, int w);

/* Visits what is material on both of two planes, which may be the same. */
void slicer_cut(slicer *self, double level, double other_level, slice_span_fn *visit,
                void *context);

void slicer_release(slicer *self);

/* How many points integrate over a stretch that is this share of a cell. */
int slicer_point_count(double share);

/* Sorts the values, drops those within `apart` of the one before, and returns how many are left.
 * The least and the greatest stay. */
size_t slicer_thin_out(double *values, size_t count, double apart);

#endif
