/* Contact between a deforming model and rigid solids, at about 1,000 ticks a second: a performer's
 * limbs, or a tool that a haptic device holds. Everything is in the model's own frame, and there is
 * no friction. Only the calls that create a handle allocate. */
#ifndef MODAL_CONTACT_H
#define MODAL_CONTACT_H

#include <modal/model.h>

AIRBEND_BEGIN_DECLS

/** The signed distance to a rigid mesh. */
typedef struct modal_field modal_field;

/** Takes any triangles. What they don't enclose becomes a wall 1.5 samples thick. The resolution is
 *  the samples along the longest side, from 8 to 256, or 0 for 96. You own *out. */
AIRBEND_API airbend_status modal_field_create(const modal_mesh *mesh, size_t resolution,
                                              modal_field **out, airbend_error *error);
AIRBEND_API void modal_field_free(modal_field *field);

/** A sphere, a capsule or a mesh. One with a number that is not finite touches nothing, so a limb
 *  that a tracker has lost can stay in its list. */
typedef struct modal_solid {
    const modal_field *field; /**< NULL for a sphere or a capsule. */
    airbend_vec3 position;
    airbend_quat orientation; /**< All zero is no turn. */
    airbend_vec3 span;        /**< From a capsule's position to its other end, before turning. */
    float radius;             /**< It also thickens a mesh. */
    int32_t reserved;
} modal_solid;

/** The distance from a point to the solid's surface, which is negative inside. */
AIRBEND_API float modal_solid_distance(const modal_solid *solid, airbend_vec3 point);

typedef struct modal_contact_options {
    uint64_t struct_size;
    double tick;        /**< Seconds between calls, and the stepper's step. Default 0.001. */
    size_t point_count; /**< On the surface, from 16 to 262,144. Default 8,192. */
    /** The most nodes of the points' tree that a tick visits, from 256 to 4 million. Past it, the
     *  deepest contacts are refined first, and coarser points stand for the rest. Default 5,000. */
    size_t budget;
    double stiffness; /**< Newtons per metre of a solid's depth. Default 5,000. */
    /* For modal_contact_hold: the spring between the hand and the tool, and the most that it may
     * pull. Keep these within what the device can render. */
    double hold_stiffness;      /**< Newtons per metre. Default 500. */
    double hold_turn_stiffness; /**< Newton metres per radian. Default 2. */
    double hold_damping;        /**< Seconds: each damper over its stiffness. Default 0.002. */
    double max_force;           /**< Newtons. Default 8. */
    double max_torque;          /**< Newton metres. Default 0.4. */
} modal_contact_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void modal_contact_options_init(modal_contact_options *options, size_t size);

/** What a tick found. It belongs to the contact, and lasts until the next tick. */
typedef struct modal_touch {
    uint64_t struct_size;
    const double *forces;       /**< One per coordinate, for modal_stepper_add_forces. */
    const double *mode_forces;  /**< One per mode, for modal_sound_render. */
    airbend_vec3 force, torque; /**< On the whole model, about its origin. */
    airbend_vec3 point, normal; /**< The deepest contact, and the way that it is pushed. */
    float depth;                /**< Of that contact, in metres. */
    uint32_t solid;             /**< The index of the solid that makes it. */
    uint32_t contact_count;     /**< Points that are pushed. */
    uint32_t node_count;        /**< Nodes that were visited. */
    int32_t degraded;           /**< Nonzero if the budget ran out. */
    /* Only from modal_contact_hold. */
    airbend_vec3 hand_force, hand_torque; /**< For the device, about the hand's position. */
    airbend_vec3 tool_position;           /**< Where to draw the tool: it stays on the surface. */
    airbend_quat tool_orientation;
} modal_touch;

typedef struct modal_contact modal_contact;

/** Spreads points evenly over the model's surface. The model must outlive the contact. You own
 *  *out. */
AIRBEND_API airbend_status modal_contact_create(const modal_model *model,
                                                const modal_contact_options *options,
                                                modal_contact **out, airbend_error *error);
AIRBEND_API void modal_contact_free(modal_contact *contact);

/** One tick against solids that go where they are told, of which there are at most `budget`. The
 *  coordinates are the stepper's, or NULL for the rest shape. Each solid pushes with the stiffness
 *  times its depth, but more softly on parts too light to take that at this tick. */
AIRBEND_API const modal_touch *modal_contact_push(modal_contact *contact, const double *coordinates,
                                                  const modal_solid *solids, size_t count);

/** One tick of a tool that a spring ties to the hand. `hand` is the tool's shape, placed where the
 *  device is. The tool starts there, and is thickened if it could slip between the points. */
AIRBEND_API const modal_touch *modal_contact_hold(modal_contact *contact, const double *coordinates,
                                                  const modal_solid *hand);

/** Forgets the earlier ticks, which a contact uses to stay stable. Call it after the model or the
 *  hand has jumped. */
AIRBEND_API void modal_contact_reset(modal_contact *contact);

/** Returns how many points there are, and writes where they are unless `points` is NULL. The
 *  coordinates may be NULL for the rest shape. */
AIRBEND_API size_t modal_contact_get_points(modal_contact *contact, const double *coordinates,
                                            airbend_vec3 *points);

AIRBEND_END_DECLS
#endif
