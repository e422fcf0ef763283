#include "libsmoke/solver/fine_cells.h"

#include "libsmoke/solver/parts.h"
#include "libsmoke/solver/window.h"

enum {
    /* Cells round a source or an obstacle, within which its push on the air is not smooth. */
    SHAPE_MARGIN = 2 * TILE_EDGE,
    /* While every tile is in use, looking for empty ones is worth it only this often. */
    STEPS_PER_DENSE_SURVEY = 8
};

/* Before a step, the halo's velocity is brought up to date too. */
static void adopt(smoke_solver *self, bool is_before_step) {
    obstacle_list *obstacles = &self->obstacles;
    air *fluid = &self->air;
    bool has_changed = tiling_adopt(&self->tiling, (float *[]){obstacles->solid, obstacles->owner});
    bool gives_halo = is_before_step && fluid->grid.is_sparse;
    if (gives_halo)
        far_give_velocity(fluid, self->tiling.blocks, SPREAD_BEHIND_BORDER, NULL);
    if (has_changed || gives_halo)
        air_bound_velocity(fluid, NULL);
    if (!has_changed)
        return;
    views_forget(self->views);
    if (obstacles->solid) {
        ghosted_field solid = ghosted_by_factor(obstacles->solid, 1);
        grid_fill_ghosts(&fluid->grid, fluid->threads, &solid, 1);
    }
}

static void want_round(const smoke_solver *self, cell_box box) {
    if (cell_box_layers(box) > 0)
        tile_set_add(self->tiling.wanted, &self->air.grid, cell_box_grow(box, SHAPE_MARGIN));
}

static cell_box cells_of(const smoke_solver *self, const grid_shape *shape) {
    return window_of(&self->air.grid, grid_shape_cells(shape, &self->air.domain), CENTRED);
}

/* A shape may be hollow or slanting, as the walls of a room are, so only tiles near it count. */
static void want_round_shape(const smoke_solver *self, const smoke_shape *pose) {
    const air *fluid = &self->air;
    const grid_shape shape = grid_shape_make(pose, &self->forms, fluid->domain.cell_size);
    const cell_box all = cells_of(self, &shape);
    const int edge = 2 * TILE_EDGE;
    /* From the middle of a cube to its corners, and two cells for thickening. */
    const float near = (sqrtf(3) * (float)edge / 2 + 2) * fluid->domain.cell_size;
    for (int y = all.low[AXIS_Y]; y < all.high[AXIS_Y]; y += edge) {
        for (int z = all.low[AXIS_Z]; z < all.high[AXIS_Z]; z += edge) {
            for (int x = all.low[AXIS_X]; x < all.high[AXIS_X]; x += edge) {
                vec3 middle = domain_position(&fluid->domain, CENTRED, x + edge / 2, y + edge / 2,
                                              z + edge / 2);
                if (grid_shape_distance(&shape, middle) < near)
                    want_round(self,
                               cell_box_intersect(
                                   all, (cell_box){{x, y, z}, {x + edge, y + edge, z + edge}}));
            }
        }
    }
}

static void want_contents(const smoke_solver *self, double dt) {
    for (size_t index = 0; index < self->sources.count; index++)
        want_round(self, source_cells(&self->sources.items[index], &self->air, &self->forms,
                                      parts_time(self), dt));
    for (size_t index = 0; index < self->obstacles.count; index++) {
        const obstacle *item = &self->obstacles.items[index];
        want_round_shape(self, &item->last_shape);
        if (obstacle_is_moving(item))
            want_round_shape(self, &item->shape);
    }
}

/* The smooth advection has no tiles, and a wall's boundary layer is thinner than a block. */
static bool needs_every_tile(const smoke_solver *self) {
    const smoke_solver_options *options = &self->options;
    bool needs = options->advection == SMOKE_ADVECTION_SMOOTH;
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
        needs |= options->viscosity > 0 && options->boundary[side] == SMOKE_BOUNDARY_NO_SLIP;
    return needs;
}

void fine_cells_choose(smoke_solver *self, double dt) {
    tiling *tiles = &self->tiling;
    air *fluid = &self->air;
    if (!tiles->air ||
        (!fluid->grid.is_sparse && self->history.steps % STEPS_PER_DENSE_SURVEY != 0))
        return;
    if (needs_every_tile(self)) {
        tiling_want_all(tiles);
        adopt(self, false);
        return;
    }
    tiling_want_none(tiles);
    survey_want_tiles(&tiles->survey, (float)dt, tiles->wanted);
    want_contents(self, dt);
    adopt(self, true);
    for (int row = 0; row < CHANNEL_COUNT; row++) {
        double written_off = tiling_repay(tiles, row);
        self->history.dissipated += row == DENSITY_CHANNEL ? written_off : 0;
    }
}

void fine_cells_follow_advection(smoke_solver *self) {
    tiling *tiles = &self->tiling;
    air *fluid = &self->air;
    if (!fluid->grid.is_sparse)
        return;
    tiling_move_far_air(tiles, &self->options, (float)self->step.dt, parts_turn(self));
    far_give_velocity(fluid, tiles->blocks, SPREAD_TO_BORDER, NULL);
    if (!self->step.was_interrupted)
        return;
    tiling_want_same(tiles);
    want_contents(self, self->step.dt);
    adopt(self, false);
    if (self->step.has_undrawn_obstacle && self->obstacles.count > 0)
        obstacle_list_redraw(&self->obstacles, fluid, &self->forms);
}

void fine_cells_add_obstacle(smoke_solver *self, const obstacle *item) {
    if (!self->air.grid.is_sparse)
        return;
    if (self->step.stages_done > 0) {
        self->step.has_undrawn_obstacle = true;
        return;
    }
    tiling_want_same(&self->tiling);
    want_round_shape(self, &item->last_shape);
    adopt(self, false);
}

/* A velocity may have detail anywhere. The next survey finds where it has none. */
void fine_cells_add_field(smoke_solver *self, smoke_field_id id, const float *values) {
    const grid *cells = &self->air.grid;
    if (!cells->is_sparse)
        return;
    tiling_want_same(&self->tiling);
    if (field_channel(id) < 0)
        tiling_want_all(&self->tiling);
    const smoke_field field = field_view(&self->air.domain, id, values);
    for (int z = 0; field_channel(id) >= 0 && z < cells->size[AXIS_Z]; z++)
        for (int y = 0; y < cells->size[AXIS_Y]; y++)
            for (int x = 0; x < cells->size[AXIS_X]; x++)
                if (field_row(&field, y, z)[x] != 0)
                    self->tiling.wanted[tile_set_index(cells, y / TILE_EDGE, z / TILE_EDGE)] |=
                        (tile_mask)1 << x / TILE_WIDTH;
    adopt(self, false);
}
