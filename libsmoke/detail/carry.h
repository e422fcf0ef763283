/* Carrying fine voxels along the flow. It sets the target's spans and means, but not the means'
 * border. */
#ifndef LIBSMOKE_DETAIL_CARRY_H
#define LIBSMOKE_DETAIL_CARRY_H

#include "common/os/cpu.h"
#include "libsmoke/detail/eddies.h"
#include "libsmoke/field/colors.h"

typedef struct carried_layer {
    const fine_grid *source, *target; /* of any two factors, but the same two in every layer */
    const row_span *runs;             /* the cells to fill, for each row */
    /* Within those, cells where this is at most `faint` may be left empty. */
    const cell_grid *wanted;
    float faint;
} carried_layer;

typedef struct carry_job {
    int layer_count;
    const cell_grid *offsets; /* three: where each cell's air came from, in cells */
    const eddy_set *eddies;
    carried_layer layers[LAYER_COUNT];
} carry_job;

typedef struct stir_job {
    const fine_grid *smoke;
    const eddy_set *eddies;
    const color_grid *from, *to; /* the second has a sample at each node */
    float steps;                 /* of the eddies' swirls, by which the lookup is moved */
} stir_job;

/* Traces are known at nodes, on every second corner of the voxels. */
static inline int node_row_length(const fine_grid *target) {
    int nodes = target->voxels.row / 2 + CPU_MAX_LANES;
    return (nodes + CPU_MAX_LANES - 1) / CPU_MAX_LANES * CPU_MAX_LANES;
}

static inline int nodes_across_tile(const fine_grid *target) {
    return TILE_CELLS * target->factor / 2 + 1;
}

/* Floats of scratch that carry_tile needs. */
static inline size_t carry_scratch_count(const fine_grid *target) {
    size_t across = (size_t)nodes_across_tile(target);
    return 3 * across * across * (size_t)node_row_length(target);
}

typedef struct carry_kernels {
    void (*carry_tile)(const carry_job *job, int tile_y, int tile_z, float *scratch);
    void (*stir_tile)(const stir_job *job, int tile_y, int tile_z, float *scratch);
} carry_kernels;

CPU_DECLARE(carry_kernels, carry_kernels);

#endif
