/* What a model keeps of the finite elements: its surface, the shapes there, and its mass. */
#ifndef LIBMODAL_BUILD_SURFACE_H
#define LIBMODAL_BUILD_SURFACE_H

#include "libmodal/build/frame.h"
#include "libmodal/model/model.h"
#include "libmodal/solve/system.h"

/* The object in the mesh's axes, and again in the grid's. */
typedef struct placed_object {
    closed_mesh mesh;
    grid_frame frame;
    solid turned;
} placed_object;

/* These return false if memory runs out. What they made is freed with the model. */

/* Refines the mesh for that many modes. */
bool surface_make(placed_object *object, size_t source_vertex_count, size_t mode_count,
                  model_surface *out);

/* From fields that are orthonormal at a density of 1. */
bool surface_take_shapes(const placed_object *object, const fe_system *system, matrix fields,
                         const modal_model *model, shape_set *out);

void surface_weigh(const placed_object *object, const cell_set *cells, modal_model *model);

#endif
