/* Smoke finer than the solver's grid: upsampling, and wisps stirred by vortex particles.
 *
 * Detail follows a flow and never affects it. It reads plain fields, so it can be redone from a
 * saved run with other settings. The fine smoke has the mass and the centre of the coarse. */
#ifndef SMOKE_DETAIL_H
#define SMOKE_DETAIL_H

#include <smoke/solver.h>

AIRBEND_BEGIN_DECLS

typedef struct smoke_detail smoke_detail;

typedef struct smoke_detail_options {
    uint64_t struct_size;
    airbend_threads threads;
    AIRBEND_GAP_32
    uint64_t seed;    /**< Chooses the eddies. */
    int32_t upsample; /**< Voxels along a cell: 1, 2, 4 or 8. Default 4. At 1 there are no wisps. */
    /** Voxels along a cell on the grid that carries the wisps: 2, 4 or 8, and at most upsample.
     *  Finer output is interpolated from it. The default, 0, is upsample but at most 4. */
    int32_t resolution;
    /** How hard the eddies stir, 0 to 10. Default 1. At 0 the smoke is only upsampled. */
    float strength;
    float sharpness; /**< 0 to 1: how well wisps keep their edges. Default 0.5. */
} smoke_detail_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void smoke_detail_options_init(smoke_detail_options *options, size_t size);

/** Makes empty detail for the grid of `density`, whose values are not read. You own *out. */
AIRBEND_API airbend_status smoke_detail_create(const smoke_detail_options *options,
                                               const smoke_field *density, smoke_detail **out,
                                               airbend_error *error);
AIRBEND_API void smoke_detail_free(smoke_detail *detail);

/** One moment of a coarse run, laid out as the solver's fields are. Zero it, set struct_size and
 *  fill in what you have. Nothing is kept. */
typedef struct smoke_flow {
    uint64_t struct_size;
    const smoke_field *density;
    const smoke_field *velocity[3]; /**< X, Y and Z at faces. NULL is still air. */
    const smoke_field *solid;       /**< May be NULL. */
    AIRBEND_PAD_32
    const smoke_field *flame;    /**< May be NULL. */
    const smoke_field *color[3]; /**< Density times red, green and blue. All or none may be NULL. */
} smoke_flow;

/** Moves the wisps on by dt seconds and fits them to the flow's smoke and flame. Call it once a
 *  frame. It allocates only for the first flame and the first colour. Negative and non-finite
 *  densities count as 0. */
AIRBEND_API airbend_status smoke_detail_update(smoke_detail *detail, const smoke_flow *flow,
                                               double dt, airbend_error *error);
/** smoke_detail_update with a solver's present fields. */
AIRBEND_API airbend_status smoke_detail_follow(smoke_detail *detail, const smoke_solver *solver,
                                               double dt, airbend_error *error);

/** Trades looks for time from the next update on: see <smoke/budget.h>. 1, the default, is the
 *  best. Below a half, wisps are carried at half the resolution, for an eighth of the work. */
AIRBEND_API void smoke_detail_set_quality(smoke_detail *detail, float quality);

/* ---- Copying the fine density ---- */

typedef struct smoke_detail_info {
    uint64_t struct_size;
    uint64_t brick_count; /**< Bricks that may hold smoke now. */
    int32_t size[3];      /**< Voxels along X, Y and Z: the grid times upsample. */
    airbend_vec3 origin;  /**< The centre of voxel (0, 0, 0), in metres. */
    float spacing;        /**< Metres between voxels. */
    int32_t upsample;
} smoke_detail_info;

/** Pass sizeof *info. */
AIRBEND_API void smoke_detail_get_info(const smoke_detail *detail, smoke_detail_info *info,
                                       size_t size);

/** Writes all `count` voxels, packed, X fastest. It uses the detail's threads, so is not const. */
AIRBEND_API airbend_status smoke_detail_copy_dense(smoke_detail *detail, float *voxels,
                                                   size_t count, airbend_error *error);

enum { SMOKE_BRICK_EDGE = 8, SMOKE_BRICK_VOXELS = 512 };

typedef int32_t smoke_voxel_format;
enum {
    SMOKE_VOXEL_FLOAT = 0, /**< float */
    SMOKE_VOXEL_HALF = 1,  /**< IEEE binary16 in a uint16_t */
    SMOKE_VOXEL_BYTE = 2   /**< uint8_t: the density is value / 255 * the brick's peak. */
};

/** A cube of 8 x 8 x 8 voxels. */
typedef struct smoke_brick {
    int32_t x, y, z; /**< Its lowest voxel: multiples of 8. */
    float peak;      /**< Its largest density. It can be 0 at the smoke's edge. */
} smoke_brick;

/** Writes the info's brick_count bricks, ordered by z, y and x, and for each 512 voxels, X fastest.
 *  All smoke is in them, and voxels beyond the grid are 0. capacity counts bricks. */
AIRBEND_API airbend_status smoke_detail_copy_bricks(smoke_detail *detail, smoke_voxel_format format,
                                                    smoke_brick *bricks, void *voxels,
                                                    size_t capacity, airbend_error *error);

/** How many bricks a field has now: SMOKE_FIELD_DENSITY, SMOKE_FIELD_FLAME, or one of the three
 *  colours, which have the density's bricks. 0 for a field that the last flow did not have. */
AIRBEND_API size_t smoke_detail_count_bricks(const smoke_detail *detail, smoke_field_id id);
/** As smoke_detail_copy_bricks, for any of those. A colour comes divided by the density. */
AIRBEND_API airbend_status smoke_detail_copy_field_bricks(smoke_detail *detail, smoke_field_id id,
                                                          smoke_voxel_format format,
                                                          smoke_brick *bricks, void *voxels,
                                                          size_t capacity, airbend_error *error);

AIRBEND_END_DECLS
#endif
