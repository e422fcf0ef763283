#include "libsmoke/render/medium.h"

#include "common/memory.h"
#include "libsmoke/render/optics.h"

/* Smoke is skipped where a whole domain of it would have less than this optical depth. */
#define INVISIBLE_DEPTH 0.02f
/* A few voxels of visible flame give a haze of this. */
#define INVISIBLE_FLAME 0.002f

static void find_bounds(medium *self) {
    const int *cells = self->fields.smoke->cells;
    int *low = self->first, *high = self->end;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cells[axis];
        high[axis] = 0;
    }
    const row_span *run = self->runs;
    for (int z = 0; z < cells[2]; z++) {
        for (int y = 0; y < cells[1]; y++, run++) {
            if (run->begin == run->end)
                continue;
            int first[3] = {run->begin, y, z}, end[3] = {run->end, y + 1, z + 1};
            for (int axis = 0; axis < 3; axis++) {
                low[axis] = MIN(low[axis], first[axis]);
                high[axis] = MAX(high[axis], end[axis]);
            }
        }
    }
    self->is_empty = high[0] == 0;
    self->low = (vec3){(float)low[0], (float)low[1], (float)low[2]};
    self->high = (vec3){(float)high[0], (float)high[1], (float)high[2]};
}

static bool find_haze(medium *self, haze *to, const fine_grid *of, row_span *runs,
                      filter_workers workers) {
    /* A stride is more cells where there are fewer voxels. */
    int passes = MAX(4 / of->factor, 1);
    if (!cell_grid_resize(&to->levels, of->cells) ||
        (passes > 1 && !cell_grid_resize(&self->spare, of->cells)))
        return false;
    cells_blur(workers, &to->levels, &of->means, &self->spare, passes);
    cells_find_runs(workers, runs, &to->levels, to->least);
    return true;
}

static bool add_flame(medium *self, size_t rows, filter_workers workers) {
    row_span *runs = self->runs + rows;
    self->flame_haze.least = INVISIBLE_FLAME / (self->fields.flame->voxels.unit + 1e-30f);
    if (!find_haze(self, &self->flame_haze, self->fields.flame, runs, workers))
        return false;
    bool is_seen = false;
    for (size_t i = 0; i < rows; i++) {
        is_seen |= runs[i].begin < runs[i].end;
        self->runs[i] = span_union(self->runs[i], runs[i]);
    }
    if (!is_seen)
        self->fields.flame = NULL;
    return true;
}

bool medium_survey(medium *self, medium_fields fields, const smoke_view *view,
                   const domain_box *domain, filter_workers workers) {
    const int *cells = domain->grid;
    const float shortest = (float)MIN(cells[0], MIN(cells[1], cells[2]));
    const float longest = (float)MAX(cells[0], MAX(cells[1], cells[2]));
    const float per_cell = domain->cell_size / domain_optical_unit(domain);
    self->fields = fields;
    if (view->fire_intensity == 0)
        self->fields.flame = NULL;
    self->extinction = view->opacity / shortest * fields.smoke->voxels.unit;
    self->emission = FLAME_EMISSION * view->fire_intensity * per_cell;
    self->flame_extinction = FLAME_EXTINCTION * per_cell;
    self->extent = domain_extent(domain);
    self->fade_width = view->edge_fade > 1e-6f ? view->edge_fade * shortest : 0;
    self->smoke_haze.least = INVISIBLE_DEPTH / (self->extinction * longest + 1e-30f);

    size_t rows = fine_grid_span_count(fields.smoke);
    if (!RESERVE(self->runs, self->run_capacity, self->fields.flame ? 2 * rows : rows) ||
        !find_haze(self, &self->smoke_haze, fields.smoke, self->runs, workers) ||
        (self->fields.flame && !add_flame(self, rows, workers)))
        return false;
    find_bounds(self);
    return true;
}

void medium_release(medium *self) {
    cell_grid_release(&self->smoke_haze.levels);
    cell_grid_release(&self->flame_haze.levels);
    cell_grid_release(&self->spare);
    free(self->runs);
}
