#include "libsmoke/solver/pockets.h"

#include <string.h>

int32_t pockets_find(int32_t *links, int32_t cell) {
    while (links[cell] != cell)
        cell = links[cell] = links[links[cell]];
    return cell;
}

static void join(int32_t *links, int32_t a, int32_t b) {
    a = pockets_find(links, a);
    b = pockets_find(links, b);
    links[MAX(a, b)] = MIN(a, b);
}

static bool row_is_clear(const air *fluid, int32_t row) {
    static const float clear[GRID_MAX_SIZE];
    return memcmp(fluid->solid + row, clear, (size_t)fluid->grid.size[AXIS_X] * sizeof *clear) == 0;
}

/* Links every cell to the first of its run along X. */
static void link_runs(const air *fluid, int32_t *links, int32_t row) {
    const float *solid = fluid->solid;
    int32_t last = row + fluid->grid.size[AXIS_X] - 1, first_of_run = row;
    for (int32_t cell = row; cell <= last; cell++) {
        links[cell] = first_of_run;
        first_of_run = solid[cell] != 0 ? cell + 1 : first_of_run;
    }
    if (grid_is_periodic(&fluid->grid, AXIS_X) && solid[row] == 0 && solid[last] == 0)
        join(links, row, last);
    if (grid_is_open(&fluid->grid, AXIS_X, 0) && solid[row] == 0)
        join(links, row, POCKET_OPEN);
    if (grid_is_open(&fluid->grid, AXIS_X, 1) && solid[last] == 0)
        join(links, last, POCKET_OPEN);
}

/* Joins the runs of a row to those beside them in another row, or to the open air. */
static void join_rows(const air *fluid, int32_t *links, int32_t row, int32_t other) {
    bool outside = other == POCKET_OPEN;
    int width = fluid->grid.size[AXIS_X];
    if (row_is_clear(fluid, row) && (outside || row_is_clear(fluid, other)))
        width = 1;
    bool joined = false;
    for (int x = 0; x < width; x++) {
        bool open = fluid->solid[row + x] == 0 && (outside || fluid->solid[other + x] == 0);
        if (open && !joined)
            join(links, row + x, outside ? POCKET_OPEN : other + x);
        joined = open;
    }
}

/* To the row before it along Y or Z, and across whichever sides it lies on. */
static void join_along(const air *fluid, int32_t *links, int32_t row, int axis, int place) {
    const grid *cells = &fluid->grid;
    int32_t step = (int32_t)cells->stride[axis];
    bool last = place == cells->size[axis] - 1;
    if (place > 0)
        join_rows(fluid, links, row, row - step);
    if (last && grid_is_periodic(cells, axis))
        join_rows(fluid, links, row, row - place * step);
    if ((place == 0 && grid_is_open(cells, axis, 0)) || (last && grid_is_open(cells, axis, 1)))
        join_rows(fluid, links, row, POCKET_OPEN);
}

void pockets_link(const air *fluid, int32_t *links) {
    const grid *cells = &fluid->grid;
    links[POCKET_OPEN] = POCKET_OPEN;
    for (int y = 0; y < cells->size[AXIS_Y]; y++) {
        for (int z = 0; z < cells->size[AXIS_Z]; z++) {
            int32_t row = (int32_t)grid_index(cells, 0, y, z);
            link_runs(fluid, links, row);
            join_along(fluid, links, row, AXIS_Y, y);
            join_along(fluid, links, row, AXIS_Z, z);
        }
    }
}
