/* An object with its modes of vibration, and the file that stores it. */
#ifndef MODAL_MODEL_H
#define MODAL_MODEL_H

#include <modal/material.h>
#include <modal/mesh.h>

AIRBEND_BEGIN_DECLS

/** It is in metres, along the axes of the mesh that it was built from. */
typedef struct modal_model modal_model;

/** Its pointers live as long as the model. */
typedef struct modal_model_info {
    uint64_t struct_size;
    modal_material material;
    double volume, mass; /**< Cubic metres, and kilograms. */
    double centre[3];    /**< Of mass. */
    double inertia[9];   /**< About that centre, in the mesh's axes. */
    /** The estimated error of the worst frequency, as a share of it. */
    double frequency_error;
    /** The surface at rest, in metres, facing outwards. It starts with the vertices of the mesh
     *  that it was built from, in their order, and has more where the modes need them. */
    modal_mesh surface;
    size_t source_vertex_count;  /**< How many of those vertices are the mesh's own. */
    const airbend_vec3 *normals; /**< One per vertex. */
    size_t mode_count;
    const double *frequencies; /**< Hertz, undamped and rising, without rigid motions. */
    const double *damping;     /**< Each mode's damping ratio. */
    /** How many numbers describe a deformation: the size of the basis for large deformation, or
     * else mode_count. */
    size_t coordinate_count;
    int32_t clamped;   /**< Nonzero if a clamp holds it, and 0 if it is free. */
    int32_t nonlinear; /**< Nonzero if it has a basis for large deformation. */
    int32_t has_sound; /**< Nonzero after modal_model_add_sound. */
    int32_t reserved;
} modal_model_info;

/** Pass sizeof *info. */
AIRBEND_API void modal_model_get_info(const modal_model *model, modal_model_info *info,
                                      size_t size);

/** Writes a mode's displacement for each vertex of the surface. It is scaled so that the integral
 *  of density times its square is 1. Modes count from 0, and one past the last gives zeros. */
AIRBEND_API void modal_model_get_mode(const modal_model *model, size_t mode,
                                      airbend_vec3 *displacements);

/** Writes where each vertex of the surface is, given coordinate_count coordinates. It does not
 *  allocate. */
AIRBEND_API void modal_model_deform(const modal_model *model, const double *coordinates,
                                    airbend_vec3 *positions);

/** The vertex of the surface's triangles that is nearest to a point, at rest. */
AIRBEND_API size_t modal_model_nearest_vertex(const modal_model *model, airbend_vec3 point);

/** Stores all of it, with any sound, in a file or in memory. */
AIRBEND_API airbend_status modal_model_save(const modal_model *model, const char *path,
                                            airbend_error *error);
AIRBEND_API airbend_status modal_model_save_memory(const modal_model *model, void **data,
                                                   size_t *size, airbend_error *error);
/** You own *out. The data is not kept. */
AIRBEND_API airbend_status modal_model_load(const char *path, modal_model **out,
                                            airbend_error *error);
AIRBEND_API airbend_status modal_model_load_memory(const void *data, size_t size, modal_model **out,
                                                   airbend_error *error);
AIRBEND_API void modal_model_free(modal_model *model);

AIRBEND_END_DECLS
#endif
