#include "libsmoke/solver/obstacles.h"

#include "common/error.h"
#include "libsmoke/shapes/ids.h"
#include "libsmoke/solver/window.h"

#include <string.h>

/* Gives clean cells equal shares when there are no smoky ones. */
#define TRACE_OF_SMOKE 1e-20f

bool obstacle_is_moving(const obstacle *item) {
    return !shape_equals(&item->shape, &item->last_shape);
}

bool obstacle_list_is_moving(const obstacle_list *self) {
    for (size_t index = 0; index < self->count; index++)
        if (obstacle_is_moving(&self->items[index]))
            return true;
    return false;
}

/* ---- Drawing ---- */

typedef struct drawing_job {
    obstacle_list *list;
    const air *air;
    const form_list *forms;
    size_t first; /* the layer is erased when this is 0 */
    bool arrived; /* whether to draw the new places or the last ones */
} drawing_job;

static grid_shape shape_to_draw(const drawing_job *job, const obstacle *item) {
    return grid_shape_make(job->arrived ? &item->shape : &item->last_shape, job->forms,
                           job->air->domain.cell_size);
}

static void draw_layer(void *context, size_t layer, size_t worker) {
    (void)worker;
    const drawing_job *job = context;
    const obstacle_list *self = job->list;
    const grid *cells = &job->air->grid;
    if (job->first == 0)
        grid_clear_layer(cells, self->solid, (int)layer);
    for (size_t index = job->first; index < self->count; index++) {
        const obstacle *item = &self->items[index];
        int low = item->cells.low[AXIS_Y], y = low + window_place(cells, AXIS_Y, (int)layer - low);
        if (y < low || y >= item->cells.high[AXIS_Y])
            continue;
        grid_shape shape = shape_to_draw(job, item);
        FOR_EACH_IN_LAYER(item->cells, x, z) {
            ptrdiff_t at = window_index(cells, x, y, z);
            if (grid_holds(cells, x, y, z) && self->solid[at] == 0 &&
                grid_shape_fills(&shape, domain_position(&job->air->domain, CENTRED, x, y, z))) {
                self->solid[at] = 1;
                self->owner[at] = (float)index;
            }
        }
    }
}

/* Widens the bounds to hold the obstacles from `first` on. Windows wrap round periodic sides. */
static cell_box widen_bounds(cell_box bounds, const obstacle_list *self, size_t first,
                             const grid *cells) {
    for (size_t index = first; index < self->count; index++) {
        cell_box own = self->items[index].cells;
        if (cell_box_layers(own) > 0)
            bounds = cell_box_layers(bounds) > 0 ? cell_box_enclose(bounds, own) : own;
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (grid_is_periodic(cells, axis)) {
            bounds.low[axis] = 0;
            bounds.high[axis] = cells->size[axis];
        }
    }
    return bounds;
}

static void draw(obstacle_list *self, air *fluid, const form_list *forms, size_t first,
                 bool arrived) {
    drawing_job job = {self, fluid, forms, first, arrived};
    for (size_t index = first; index < self->count; index++) {
        grid_shape shape = shape_to_draw(&job, &self->items[index]);
        self->items[index].cells =
            window_of(&fluid->grid, grid_shape_cells(&shape, &fluid->domain), CENTRED);
    }
    pool_run(fluid->threads, (size_t)fluid->grid.size[AXIS_Y], draw_layer, &job);
    ghosted_field field = ghosted_by_factor(self->solid, 1);
    grid_fill_ghosts(&fluid->grid, fluid->threads, &field, 1);
    fluid->solid = self->count > 0 ? self->solid : NULL;
    cell_box earlier = first > 0 ? fluid->solid_bounds : (cell_box){{0}};
    fluid->solid_bounds = widen_bounds(earlier, self, first, &fluid->grid);
    fluid->solid_version++;
}

/* ---- The list ---- */

void obstacle_list_release(obstacle_list *self, const grid *cells) {
    free(self->items);
    grid_free_field(cells, self->solid);
    grid_free_field(cells, self->owner);
}

airbend_status obstacle_list_add(obstacle_list *self, air *fluid, const form_list *forms,
                                 obstacle item, airbend_error *error) {
    if (self->count == OBSTACLES_MAX)
        return fail(error, AIRBEND_ELIMIT, "a solver holds at most %d obstacles", OBSTACLES_MAX);
    if (!grid_need_fields(&fluid->grid, &self->solid, 1) ||
        !grid_need_fields(&fluid->grid, &self->owner, 1) ||
        !RESERVE(self->items, self->capacity, self->count + 1))
        return fail_memory(error);
    self->items[self->count++] = item;
    self->disturbed = true;
    draw(self, fluid, forms, self->count - 1, false);
    return AIRBEND_OK;
}

void obstacle_list_redraw(obstacle_list *self, air *fluid, const form_list *forms) {
    self->disturbed = true;
    draw(self, fluid, forms, 0, false);
}

obstacle *obstacle_list_find(const obstacle_list *self, smoke_id id) {
    return find_by_id(self->items, self->count, sizeof *self->items, id);
}

bool obstacle_list_remove(obstacle_list *self, air *fluid, const form_list *forms,
                          const smoke_id *ids, size_t count) {
    bool found = false;
    for (size_t index = 0; index < count; index++) {
        obstacle *item = obstacle_list_find(self, ids[index]);
        if (item)
            found = item->is_leaving = true;
    }
    if (!found)
        return false;
    size_t kept = 0;
    for (size_t index = 0; index < self->count; index++)
        if (!self->items[index].is_leaving)
            self->items[kept++] = self->items[index];
    self->count = kept;
    draw(self, fluid, forms, 0, false);
    return true;
}

/* ---- Visiting solid cells ---- */

typedef struct solid_cell {
    const obstacle *owner;
    int place[AXIS_COUNT]; /* in its owner's window */
    ptrdiff_t index;
} solid_cell;

typedef void solid_cell_fn(void *context, air *fluid, const solid_cell *cell);

static inline void visit_solid_cells(const obstacle_list *self, air *fluid, bool only_moving,
                                     solid_cell_fn *visit, void *context) {
    for (size_t index = 0; index < self->count; index++) {
        const obstacle *item = &self->items[index];
        if (only_moving && !obstacle_is_moving(item))
            continue;
        FOR_EACH_IN_BOX(item->cells, x, y, z) {
            ptrdiff_t at = window_index(&fluid->grid, x, y, z);
            if (grid_holds(&fluid->grid, x, y, z) && self->solid[at] != 0 &&
                self->owner[at] == (float)index)
                visit(context, fluid, &(solid_cell){item, {x, y, z}, at});
        }
    }
}

static vec3 centre_of(const air *fluid, const solid_cell *cell) {
    const int *place = cell->place;
    return domain_position(&fluid->domain, CENTRED, place[AXIS_X], place[AXIS_Y], place[AXIS_Z]);
}

static ptrdiff_t index_along(const grid *cells, const solid_cell *from, int axis, int offset) {
    const int *place = from->place;
    return window_index(cells, place[AXIS_X] + (axis == AXIS_X ? offset : 0),
                        place[AXIS_Y] + (axis == AXIS_Y ? offset : 0),
                        place[AXIS_Z] + (axis == AXIS_Z ? offset : 0));
}

/* Finds the cell that is `distance` cells towards a side, unless that is outside the domain or its
 * tiles. */
static bool find_cell_towards(const grid *cells, const solid_cell *from, int side, int distance,
                              ptrdiff_t *found) {
    int axis = side / 2, offset = side % 2 ? distance : -distance,
        place = from->place[axis] + offset;
    if ((place < 0 || place >= cells->size[axis]) && !grid_is_periodic(cells, axis))
        return false;
    *found = index_along(cells, from, axis, offset);
    return grid_holds(cells, axis == AXIS_X ? place : from->place[AXIS_X],
                      axis == AXIS_Y ? place : from->place[AXIS_Y],
                      axis == AXIS_Z ? place : from->place[AXIS_Z]);
}

static ptrdiff_t face_towards(const grid *cells, const solid_cell *cell, int side) {
    return side % 2 ? index_along(cells, cell, side / 2, 1) : cell->index;
}

/* ---- Emptying solid cells ---- */

enum {
    EVERY_SIDE = (1 << SMOKE_SIDE_COUNT) - 1,
    /* Cells by which air on the side that smoke belongs on may be further than the nearest. */
    LONGEST_DETOUR = 8
};

typedef struct nearest_air {
    ptrdiff_t cells[SMOKE_SIDE_COUNT]; /* all equally near */
    int count, distance;
} nearest_air;

/* In line with a solid cell, towards the sides whose bits are set. */
static nearest_air find_air(const air *fluid, const solid_cell *cell, int sides, int furthest) {
    nearest_air found = {.count = 0};
    while (found.count == 0 && found.distance++ < furthest)
        for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
            found.count += (sides >> side & 1) &&
                           find_cell_towards(&fluid->grid, cell, side, found.distance,
                                             &found.cells[found.count]) &&
                           !air_is_solid(fluid, found.cells[found.count]);
    return found;
}

static int sides_towards(vec3 way) {
    const float least = 0.2f * vec3_length(way);
    int sides = 0;
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
        sides |= (vec3_component(way, side / 2) * (side % 2 ? 1.0f : -1.0f) > least) << side;
    return sides;
}

static void share_out(float *field, ptrdiff_t from, const ptrdiff_t *targets, const float *shares,
                      int count) {
    for (int target = 0; target < count; target++)
        field[targets[target]] += shares[target] * field[from];
    field[from] = 0;
}

static bool is_clean(const air *fluid, ptrdiff_t at) {
    for (int row = 0; row < CHANNEL_COUNT; row++)
        if (fluid->channels[row] && fluid->channels[row][at] != 0)
            return false;
    return true;
}

/* Moves the cell's channels to the nearest air, if possible on the side that `way` points to. Smoky
 * cells get more, since they are likelier to be where it came from. */
static void empty_cell(air *fluid, const solid_cell *cell, vec3 way) {
    const float *density = fluid->channels[DENSITY_CHANNEL];
    nearest_air to = find_air(fluid, cell, EVERY_SIDE, grid_longest_side(&fluid->grid) - 1);
    if (to.count == 0)
        return;
    if (sides_towards(way)) {
        nearest_air that_way =
            find_air(fluid, cell, sides_towards(way), to.distance + LONGEST_DETOUR);
        to = that_way.count ? that_way : to;
    }
    float shares[SMOKE_SIDE_COUNT], total = 0;
    for (int i = 0; i < to.count; i++)
        total += shares[i] = MIN(density[to.cells[i]], density[cell->index]) + TRACE_OF_SMOKE;
    for (int i = 0; i < to.count; i++)
        shares[i] /= total;
    for (int row = 0; row < CHANNEL_COUNT; row++)
        if (fluid->channels[row])
            share_out(fluid->channels[row], cell->index, to.cells, shares, to.count);
}

static void empty_nearest(void *context, air *fluid, const solid_cell *cell) {
    (void)context;
    if (!is_clean(fluid, cell->index))
        empty_cell(fluid, cell, (vec3){0});
}

void obstacle_list_empty_solids(const obstacle_list *self, air *fluid) {
    visit_solid_cells(self, fluid, false, empty_nearest, NULL);
}

/* A wall must keep smoke on its own side. Smoke goes round a sphere or a capsule anyway. */
static bool may_be_a_wall(const obstacle *item) {
    return !shape_is_round(&item->shape);
}

static float flow_along(const air *fluid, const solid_cell *cell, int axis) {
    const float *velocity = fluid->velocity[axis];
    return velocity[cell->index] + velocity[index_along(&fluid->grid, cell, axis, 1)];
}

/* Smoke that has followed a wall into its cells goes back, unless the wall is about to leave it on
 * the side that it came from. */
static void send_back(void *forms, air *fluid, const solid_cell *cell) {
    if (!may_be_a_wall(cell->owner) || is_clean(fluid, cell->index))
        return;
    vec3 back = {-flow_along(fluid, cell, AXIS_X), -flow_along(fluid, cell, AXIS_Y),
                 -flow_along(fluid, cell, AXIS_Z)};
    vec3 centre = centre_of(fluid, cell);
    grid_shape next = grid_shape_make(&cell->owner->shape, forms, fluid->domain.cell_size);
    if (grid_shape_fills(&next, centre) || vec3_dot(grid_shape_normal(&next, centre), back) <= 0)
        empty_cell(fluid, cell, back);
}

/* Smoke that a wall has moved onto stays on the side that it was on. */
static void send_ahead(void *forms, air *fluid, const solid_cell *cell) {
    if (is_clean(fluid, cell->index))
        return;
    vec3 ahead = {0};
    if (may_be_a_wall(cell->owner)) {
        grid_shape last = grid_shape_make(&cell->owner->last_shape, forms, fluid->domain.cell_size);
        ahead = grid_shape_normal(&last, centre_of(fluid, cell));
    }
    empty_cell(fluid, cell, ahead);
}

/* ---- A step ---- */

void obstacle_list_arrive(obstacle_list *self, air *fluid, const form_list *forms) {
    bool moved = obstacle_list_is_moving(self), has_wall = false;
    for (size_t index = 0; index < self->count; index++)
        has_wall |= may_be_a_wall(&self->items[index]);
    if (has_wall && self->disturbed)
        visit_solid_cells(self, fluid, false, send_back, (void *)forms);
    if (moved)
        draw(self, fluid, forms, 0, true);
    if (moved || self->disturbed)
        visit_solid_cells(self, fluid, false, send_ahead, (void *)forms);
    self->disturbed = moved;
}

static void push_faces(void *context, air *fluid, const solid_cell *cell) {
    float dt = *(const float *)context, limit = air_speed_limit(fluid, dt);
    vec3 shift =
        shape_displacement(&cell->owner->last_shape, &cell->owner->shape, centre_of(fluid, cell));
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
        fluid->velocity[side / 2][face_towards(&fluid->grid, cell, side)] =
            clampf(vec3_component(shift, side / 2) / dt, -limit, limit);
}

void obstacle_list_push(const obstacle_list *self, air *fluid, float dt) {
    if (self->count == 0)
        return;
    pool_run(fluid->threads, (size_t)fluid->grid.size[AXIS_Y] + 1,
             air_kernels_for(fluid)->stop_at_solids, fluid);
    visit_solid_cells(self, fluid, true, push_faces, &dt);
}

/* Sums over a pocket's moving faces. */
enum { NET_INFLOW, GROSS_FLOW };

typedef enum balance_pass { CLEAR_SUMS, ADD_TO_SUMS, CORRECT_FACES } balance_pass;

typedef struct balance_job {
    const pockets *pockets;
    balance_pass pass;
} balance_job;

static void balance_faces(void *context, air *fluid, const solid_cell *cell) {
    const balance_job *job = context;
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++) {
        ptrdiff_t neighbour;
        if (!find_cell_towards(&fluid->grid, cell, side, 1, &neighbour) ||
            air_is_solid(fluid, neighbour))
            continue;
        int place[AXIS_COUNT];
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            place[axis] = window_place(
                &fluid->grid, axis, cell->place[axis] + (axis == side / 2 ? side % 2 * 2 - 1 : 0));
        int32_t pocket = pockets_find(job->pockets, place[AXIS_X], place[AXIS_Y], place[AXIS_Z]);
        if (pocket == POCKET_OPEN)
            continue;
        float *net = job->pockets->sums[NET_INFLOW] + pocket,
              *gross = job->pockets->sums[GROSS_FLOW] + pocket;
        float *velocity = fluid->velocity[side / 2] + face_towards(&fluid->grid, cell, side);
        float into_air = side % 2 ? 1 : -1;
        if (job->pass == CLEAR_SUMS) {
            *net = *gross = 0;
        } else if (job->pass == ADD_TO_SUMS) {
            *net += into_air * *velocity;
            *gross += fabsf(*velocity);
        } else if (*gross > 0) {
            *velocity -= into_air * fabsf(*velocity) * (*net / *gross);
        }
    }
}

void obstacle_list_balance(const obstacle_list *self, air *fluid, const pockets *sealed) {
    balance_job job = {sealed, CLEAR_SUMS};
    for (; job.pass <= CORRECT_FACES; job.pass++)
        visit_solid_cells(self, fluid, true, balance_faces, &job);
}

void obstacle_list_rest(obstacle_list *self) {
    for (size_t index = 0; index < self->count; index++)
        self->items[index].last_shape = self->items[index].shape;
}
