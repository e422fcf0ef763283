/* Obstacles: which cells they fill, how they push the air, and where the smoke in their way goes.
 */
#ifndef LIBSMOKE_SOLVER_OBSTACLES_H
#define LIBSMOKE_SOLVER_OBSTACLES_H

#include "libsmoke/shapes/shape.h"
#include "libsmoke/solver/blocks/pockets.h"

enum { OBSTACLES_MAX = 4096 };

typedef struct obstacle {
    smoke_id id;
    smoke_shape shape;      /* where it will be at the end of the next step */
    smoke_shape last_shape; /* where it was at the end of the last */
    cell_box cells;         /* the window that it was drawn in */
    bool is_leaving;        /* only within obstacle_list_remove */
    smoke_shape goal;       /* scratch, for parts.h */
} obstacle;

typedef struct obstacle_list {
    obstacle *items;
    size_t count, capacity;
    /* Whether smoke may have got into a solid since the last step: one was added or was moving. */
    bool disturbed;
    /* Allocated with the first obstacle, and indexed like any field. */
    float *solid;
    float *owner; /* in solid cells, which item fills them */
} obstacle_list;

void obstacle_list_release(obstacle_list *self, const grid *cells);

airbend_status obstacle_list_add(obstacle_list *self, air *fluid, const form_list *forms,
                                 obstacle item, airbend_error *error);
/* For when a form has changed. There must be an obstacle. */
void obstacle_list_redraw(obstacle_list *self, air *fluid, const form_list *forms);
/* NULL when there is none. */
obstacle *obstacle_list_find(const obstacle_list *self, smoke_id id);
/* Returns whether any of them was there. */
bool obstacle_list_remove(obstacle_list *self, air *fluid, const form_list *forms,
                          const smoke_id *ids, size_t count);

bool obstacle_is_moving(const obstacle *item);
bool obstacle_list_is_moving(const obstacle_list *self);

/* A step calls these in order. The first puts obstacles in their new places, and moves the channels
 * out of them. */
void obstacle_list_arrive(obstacle_list *self, air *fluid, const form_list *forms);
/* Moves the channels out of them again, after a covered source. */
void obstacle_list_empty_solids(const obstacle_list *self, air *fluid);
/* Gives each face that touches a solid that solid's velocity. It may be repeated. */
void obstacle_list_push(const obstacle_list *self, air *fluid, float dt);
/* Slows the moving faces of each sealed pocket until they leave its volume unchanged. */
void obstacle_list_balance(const obstacle_list *self, air *fluid, const pockets *sealed);
void obstacle_list_rest(obstacle_list *self);

#endif
