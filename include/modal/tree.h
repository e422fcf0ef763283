/* Exact collisions with a model's deformed triangles, by a Bounded Deformation Tree. Deforming it
 * costs nothing, and a query touches only the nodes near it. Only modal_tree_create allocates. */
#ifndef MODAL_TREE_H
#define MODAL_TREE_H

#include <modal/model.h>

AIRBEND_BEGIN_DECLS

typedef struct modal_tree modal_tree;

typedef struct modal_surface_point {
    airbend_vec3 position, normal;
    float distance;    /**< From the point that was asked about; infinite if that is not finite. */
    uint32_t triangle; /**< Of the model's surface. */
    float weights[3];  /**< Of that triangle's vertices. */
} modal_surface_point;

typedef struct modal_crossing {
    uint32_t first, second; /**< A triangle of each surface. */
    airbend_vec3 position;  /**< On both, in the first model's frame. */
} modal_crossing;

/** The tree starts at rest. The model must outlive it. You own *out. */
AIRBEND_API airbend_status modal_tree_create(const modal_model *model, modal_tree **out,
                                             airbend_error *error);
AIRBEND_API void modal_tree_free(modal_tree *tree);

/** Takes the model's coordinate_count coordinates, or NULL for its rest shape. */
AIRBEND_API void modal_tree_deform(modal_tree *tree, const double *coordinates);

/** The nearest point of the deformed surface. */
AIRBEND_API modal_surface_point modal_tree_nearest(const modal_tree *tree, airbend_vec3 point);

/** Finds triangles that cut each other, with the second model turned and then moved into the
 *  first's frame. Returns how many it wrote, and stops at `capacity`. */
AIRBEND_API size_t modal_tree_collide(const modal_tree *first, const modal_tree *second,
                                      airbend_vec3 position, airbend_quat orientation,
                                      modal_crossing *crossings, size_t capacity);

AIRBEND_END_DECLS
#endif
