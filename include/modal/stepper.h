/* A model's deformation in time. Its coordinates weigh the model's shapes: modal_model_deform turns
 * them into vertices. Rigid motion is the host's to add, and forces are in the mesh's axes.
 *
 * A model with a basis for large deformation follows St Venant-Kirchhoff forces by implicit steps.
 * Any other is linear, and its steps are exact. Both are stable at any step length. Only creating a
 * stepper allocates. */
#ifndef MODAL_STEPPER_H
#define MODAL_STEPPER_H

#include <modal/model.h>

AIRBEND_BEGIN_DECLS

typedef struct modal_stepper modal_stepper;

/** Starts at rest, without gravity. The model must outlive it. You own *out. */
AIRBEND_API airbend_status modal_stepper_create(const modal_model *model, modal_stepper **out,
                                                airbend_error *error);
AIRBEND_API void modal_stepper_free(modal_stepper *stepper);

/** In metres a second squared, from now on. A free object falls without bending. */
AIRBEND_API void modal_stepper_set_gravity(modal_stepper *stepper, airbend_vec3 gravity);

/** Adds a force in newtons at a vertex of the surface, for the next step only. A vertex past the
 *  last is ignored. */
AIRBEND_API void modal_stepper_add_force(modal_stepper *stepper, size_t vertex, airbend_vec3 force);
/** The same for a force on each of the coordinates, as in a modal_touch. */
AIRBEND_API void modal_stepper_add_forces(modal_stepper *stepper, const double *forces);

/** Advances, and clears the added forces. A force that is not finite, or that no deformation can
 *  bear, is AIRBEND_EINVAL, and the object then stands still where it got to. */
AIRBEND_API airbend_status modal_stepper_step(modal_stepper *stepper, double seconds,
                                              airbend_error *error);
/** The same, but goes to where the object comes to rest under those forces. */
AIRBEND_API airbend_status modal_stepper_settle(modal_stepper *stepper, airbend_error *error);

/** The model's coordinate_count of each. The arrays live as long as the stepper, and follow it. */
AIRBEND_API const double *modal_stepper_coordinates(const modal_stepper *stepper);
AIRBEND_API const double *modal_stepper_velocities(const modal_stepper *stepper);
/** Copies both. Either may be NULL, for zeros. */
AIRBEND_API void modal_stepper_set_state(modal_stepper *stepper, const double *coordinates,
                                         const double *velocities);

/** Where a vertex of the surface is, and how fast it moves. Either may be NULL. */
AIRBEND_API void modal_stepper_get_vertex(const modal_stepper *stepper, size_t vertex,
                                          airbend_vec3 *position, airbend_vec3 *velocity);

AIRBEND_END_DECLS
#endif
