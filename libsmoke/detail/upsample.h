/* Separable upsampling. It equals repeated doubling with weights 1/4 and 3/4, which keeps mass and
 * shifts nothing, but goes straight to the final resolution with three taps an axis. */
#ifndef LIBSMOKE_DETAIL_UPSAMPLE_H
#define LIBSMOKE_DETAIL_UPSAMPLE_H

#include "common/math/geometry.h"
#include "common/os/cpu.h"
#include "libsmoke/field/colors.h"

enum { MAX_UPSAMPLE = 8 };

typedef struct upsample_job {
    /* The source is one of these. */
    const cell_grid *cells;
    const voxel_grid *voxels;
    const int *size;
    int ratio;
    /* For each place within a source sample, the weights of the sample before, it and the next.
     * The pattern repeats to the end, so that a vector can be loaded at any place. */
    float taps[3][MAX_UPSAMPLE + CPU_MAX_LANES];
    /* Source sample p is multiplied by scale + tilt . p */
    float scale;
    vec3 tilt;
} upsample_job;

/* Floats of scratch that upsample_row needs. */
static inline size_t upsample_scratch_count(const upsample_job *job) {
    return (size_t)job->size[0] + 4 * CPU_MAX_LANES;
}

/* Along a row, the sums of level, level * x and level * x * x. */
typedef struct row_moments {
    double mass, first, second;
} row_moments;

typedef struct upsample_kernels {
    row_moments (*moments)(const uint16_t *row, row_span span);
    /* Writes fine voxels span.begin to span.end of row (y, z) to row[span.begin] onwards. */
    void (*row)(const upsample_job *job, row_span span, int y, int z, float *row, float *scratch);
    /* The same for one channel of a colour, with `upsample` voxels along a cell. */
    void (*color_row)(const color_grid *colors, int part, int upsample, row_span span, int y, int z,
                      float *row);
    /* These take a brick's voxels. */
    float (*peak)(const float *voxels);
    void (*to_halves)(uint16_t *to, const float *voxels);
    void (*to_bytes)(uint8_t *to, const float *voxels, float peak);
} upsample_kernels;

CPU_DECLARE(upsample_kernels, upsample_kernels);

#endif
