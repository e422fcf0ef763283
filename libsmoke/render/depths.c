#include "libsmoke/render/depths.h"

#include "common/memory.h"

#include <float.h>

enum { BLOCK_CELLS = 4 };

/* A box's extent along a unit direction, from the eye. */
static depth_range extent_along(vec3 centre, vec3 half, vec3 direction) {
    float middle = vec3_dot(centre, direction), reach = vec3_dot(half, vec3_magnitudes(direction));
    return (depth_range){middle - reach, middle + reach};
}

/* The tiles that a box may cover along one of the picture's axes. */
static row_span tiles_covered(const camera *view, vec3 pixel_step, vec3 centre, vec3 half,
                              depth_range ahead, int tiles) {
    if (view->is_parallel)
        ahead = (depth_range){1, 1};
    if (ahead.near < 1e-3f)
        return (row_span){0, tiles};
    vec3 direction = vec3_scale(pixel_step, 1 / view->pixel_size);
    depth_range aside = extent_along(centre, half, direction);
    float edge = vec3_dot(view->top_left, direction), tile_angle = view->pixel_size * DEPTH_TILE;
    float low = (aside.near / (aside.near < 0 ? ahead.near : ahead.far) - edge) / tile_angle;
    float high = (aside.far / (aside.far > 0 ? ahead.near : ahead.far) - edge) / tile_angle;
    return (row_span){(int)clampf(low, 0, (float)tiles), (int)clampf(high + 1, 0, (float)tiles)};
}

static void add_box(const depth_map *self, const camera *view, vec3 low, vec3 high) {
    vec3 half = vec3_scale(vec3_sub(high, low), 0.5f);
    vec3 centre = vec3_sub(vec3_add(low, half), view->eye);
    depth_range ahead = extent_along(centre, half, view->forward);
    if (ahead.far <= 0)
        return;
    row_span columns = tiles_covered(view, view->right, centre, half, ahead, self->width);
    row_span rows = tiles_covered(view, view->down, centre, half, ahead, self->height);
    float distance = view->is_parallel ? vec3_dot(centre, view->forward) : vec3_length(centre);
    float radius = vec3_length(half);
    for (int y = rows.begin; y < rows.end; y++) {
        for (int x = columns.begin; x < columns.end; x++) {
            depth_range *tile = &self->tiles[(size_t)y * (size_t)self->width + (size_t)x];
            tile->near = MIN(tile->near, distance - radius);
            tile->far = MAX(tile->far, distance + radius);
        }
    }
}

/* Covers the runs of a few rows of cells with boxes. */
static void add_rows(const depth_map *self, const medium *smoke, const camera *view, int first_y,
                     int first_z) {
    const int *cells = smoke->fields.smoke->cells;
    int end_y = MIN(first_y + BLOCK_CELLS, cells[1]), end_z = MIN(first_z + BLOCK_CELLS, cells[2]);
    row_span all = {0, 0};
    for (int z = first_z; z < end_z; z++)
        for (int y = first_y; y < end_y; y++)
            all = span_union(all, medium_run(smoke, y, z));
    for (int x = all.begin; x < all.end; x += BLOCK_CELLS)
        add_box(self, view, (vec3){(float)x, (float)first_y, (float)first_z},
                (vec3){(float)MIN(x + BLOCK_CELLS, all.end), (float)end_y, (float)end_z});
}

bool depth_map_build(depth_map *self, const medium *smoke, const camera *view, int width,
                     int height) {
    self->width = (width + DEPTH_TILE - 1) / DEPTH_TILE;
    self->height = (height + DEPTH_TILE - 1) / DEPTH_TILE;
    size_t count = (size_t)self->width * (size_t)self->height;
    if (!RESERVE(self->tiles, self->capacity, count))
        return false;
    for (size_t i = 0; i < count; i++)
        self->tiles[i] = (depth_range){FLT_MAX, 0};
    for (int z = 0; z < smoke->fields.smoke->cells[2]; z += BLOCK_CELLS)
        for (int y = 0; y < smoke->fields.smoke->cells[1]; y += BLOCK_CELLS)
            add_rows(self, smoke, view, y, z);
    return true;
}
