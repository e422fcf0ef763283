/* One sparse grid in OpenVDB's file format: a root over 32^3 upper nodes, 16^3 lower nodes and
 * leaves of 8^3 voxels, in all of which Z varies fastest. */
#ifndef LIBSMOKE_IO_VDB_GRID_H
#define LIBSMOKE_IO_VDB_GRID_H

#include "common/io/output.h"
#include "libsmoke/io/bytes.h"

#include <smoke/volume.h>

enum { VDB_MASK_BYTES = SMOKE_BRICK_VOXELS / 8 };

typedef struct vdb_leaf {
    uint64_t order;    /* its place in the tree */
    int32_t origin[3]; /* in the file's axes */
    uint8_t mask[VDB_MASK_BYTES];
    size_t values_start, values_size; /* its block, within the grid's `values` */
} vdb_leaf;

/* Set the members down to `is_color`, and zero the rest. */
typedef struct vdb_grid {
    const char *name;
    int components; /* 1 or 3 */
    const smoke_vdb_options *options;
    double corner[3]; /* the domain's lowest, in our axes */
    double spacing;
    bool is_color; /* whose three parts don't turn with the axes */

    vdb_leaf *leaves;
    size_t leaf_count, leaf_capacity;
    byte_buffer values;
    int32_t low[3], high[3]; /* bounds of the active voxels */
    uint64_t voxel_count;
} vdb_grid;

/* Adds a brick in our axes, X fastest, with a vector's components side by side. Scalars are active
 * above the threshold, and vectors wherever they lie within `extent`. */
void vdb_grid_add(vdb_grid *self, const int32_t origin[3], const int32_t extent[3],
                  const float *voxels);
/* Writes the grid and releases it. False when memory ran out at any point. */
bool vdb_grid_write(vdb_grid *self, output *file);

void vdb_put_metadata(byte_buffer *to, const char *name, const char *type, const void *value,
                      size_t size);

#endif
