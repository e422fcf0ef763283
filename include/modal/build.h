/* From a mesh to its modes, by finite elements. */
#ifndef MODAL_BUILD_H
#define MODAL_BUILD_H

#include <modal/model.h>

AIRBEND_BEGIN_DECLS

/** In the mesh's own units. A bound may be infinite. */
typedef struct modal_box {
    airbend_vec3 low, high;
} modal_box;

typedef struct modal_build_options {
    uint64_t struct_size;
    modal_material material; /**< Default steel. */
    /** The mesh's unit. The default, 0, is metres too, but then a mesh over 30 across is refused,
     *  as it is probably in millimetres. */
    double metres_per_unit;
    /** Of open sheets, in metres. With the default, 0, an open part with small holes is a solid,
     *  and any other gets a guessed thickness and a warning. */
    double thickness;
    /** The cells are refined until the lowest six frequencies are within about this share of the
     *  truth, and the rest within three times as much. From 0.00001 to 0.5, which is quickest.
     *  Default 0.002. */
    double accuracy;
    const modal_box *clamps; /**< What lies in or on any of them cannot move. */
    size_t clamp_count;      /**< At most 16. Default 0: the object is free. */
    size_t mode_count;       /**< At most 300. Default 30. */
    /** Shapes for large deformation, from 2 to 96: a third are the lowest modes, which are added to
     *  mode_count if need be. 20 suits one stem. With the default of 0, bending is linear. */
    size_t basis_size;
    airbend_threads threads;
    airbend_progress_fn *progress; /**< May be NULL. */
    airbend_warning_fn *warn;      /**< May be NULL. */
    void *user;                    /**< Passed to both. */
    /** Pieces that touch neither the largest nor a clamp are left out, and their vertices follow
     *  the nearest that move. Unless this is nonzero, over 2% of the volume in them is an error. */
    int32_t drop_loose;
    int32_t reserved;
} modal_build_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void modal_build_options_init(modal_build_options *options, size_t size);

/** The mesh may be open, and have parts that overlap or face the wrong way. It is not kept. The
 *  model is in metres, and has no sound yet: see modal_model_add_sound. You own *out. */
AIRBEND_API airbend_status modal_model_build(const modal_mesh *mesh,
                                             const modal_build_options *options, modal_model **out,
                                             airbend_error *error);

AIRBEND_END_DECLS
#endif
