/* Finds the lines of cells in a slab or a wall of the grid, and remaps them. */
#include "libsmoke/solver/advect/sweep.h"

#include "libsmoke/solver/advect/remap.h"

/* One group's part in one task. */
typedef struct sweep {
    const sweep_pass *pass;
    const grid *grid;
    const carried_group *group;
    bool has_moved; /* so the fields are read from where they are written */
    cell_box samples;
    vf *scratch;
    vf outflow;
} sweep;

/* One sweep, in cells for each 1 m/s: how far it goes, and how far the sweeps along its own axis
 * and the other horizontal one are behind the moment at which cells are full. */
typedef struct sweep_span {
    float length, behind, other_behind;
} sweep_span;

/* A worker's scratch space, in units of a line's capacity. */
enum { PLACES, PASSING = PLACES + 2, ROW_AMOUNTS, ROW_CARRIER, ROW_FILLS, PROFILES };

static vf *scratch_line(const sweep *self, int line) {
    return self->scratch + (size_t)line * sweep_line_capacity(self->grid);
}

/* They have no places and no field yet. */
static remap_lines lines_along(const sweep *self, int axis, sweep_span span) {
    float weight = self->group->placement == CENTRED ? 1 : 0.5f;
    return (remap_lines){
        .carrier = self->pass->carrier[axis],
        .scale = weight * span.length,
        .pending = span.behind / span.length,
        .across_scale = weight * span.other_behind,
        .periodic = grid_is_periodic(self->grid, axis),
        .passing = scratch_line(self, PASSING),
        .profiles = (cell_profile *)scratch_line(self, PROFILES) + sweep_line_capacity(self->grid),
    };
}

#define FOR_EACH_FIELD(self, field)                            \
    for (const carried_field *(field) = (self)->group->fields; \
         (field) < (self)->group->fields + (self)->group->field_count; (field)++)

static const float *source_of(const sweep *self, const carried_field *field) {
    return self->has_moved ? field->to : field->from;
}

/* The group's later fields reuse what this finds of the air. */
static void remap_field(sweep *self, remap_lines *lines, const carried_field *field) {
    lines->lowest = field->lowest;
    vf outflow = remap(lines);
    if (field->is_smoke)
        self->outflow += outflow;
    lines->has_air = true;
}

/* Lines end at the domain's sides or where tiles do. Returns whether air from beyond has the value
 * in the carrier's halo, for the caller to fill in. Tiles are chosen so that only traces of a
 * channel get that far, and those are kept in. */
static bool set_end(const sweep *self, remap_lines *lines, const carried_field *field, int axis,
                    int end, int place) {
    bool is_side = place == end * self->samples.high[axis];
    bool is_channel = self->group->placement == CENTRED;
    lines->outside[end] = vf_set(field->outside);
    if (is_side)
        lines->ends[end] = grid_is_open(self->grid, axis, end) ? END_OPEN : END_WALL;
    else
        lines->ends[end] = is_channel ? END_SEALED : END_OPEN;
    return !is_side && !is_channel;
}

/* Channels are often absent from whole lines, which then need no work. */
static bool can_skip(const sweep *self, const remap_lines *lines) {
    enum { CELLS_PER_LOOK = 8 };
    if (self->group->placement != CENTRED)
        return false;
    vi bits = {0};
    for (int cell = 0; cell < lines->length; cell++) {
        bits |= (vi)vf_load(lines->from + lines->places[cell]);
        if (cell % CELLS_PER_LOOK == 0 && vi_any((bits != 0) & lines->within))
            return false;
    }
    return !vi_any((bits != 0) & lines->within);
}

/* ---- Along Y and Z, where lines lie side by side in memory ---- */

/* The rows along X in a wall or a layer. `other` is its Z or Y. */
typedef struct row_stack {
    int axis, other;
    ptrdiff_t *places, *staggered; /* from the row before the first */
    tile_mask *tiles;              /* for each TILE_EDGE rows */
    tile_mask any_tiles;
    int first, end; /* of those that are not 0 */
} row_stack;

static row_stack find_rows(const sweep *self, int axis, int other) {
    const grid *cells = self->grid;
    size_t capacity = sweep_line_capacity(cells);
    ptrdiff_t *places = (ptrdiff_t *)scratch_line(self, PLACES) + 1;
    row_stack rows = {axis, other, places, places + capacity,
                      (tile_mask *)(places - 1 + 2 * capacity)};
    int placement = self->group->placement;
    const ptrdiff_t pitch = cells->size[AXIS_Z] + GRID_EXTRA_SAMPLES,
                    step = axis == AXIS_Y ? pitch : 1;
    const tile_mask *tiles =
        axis == AXIS_Y ? grid_layer_at(cells, 0).tiles + other : grid_layer_at(cells, other).tiles;
    for (int tile = 0, count = grid_tile_count(cells, axis); tile < count; tile++) {
        rows.any_tiles |= rows.tiles[tile] = tiles[tile * (axis == AXIS_Y ? pitch : TILE_EDGE)];
        rows.first += rows.any_tiles == 0;
        rows.end = rows.tiles[tile] ? tile + 1 : rows.end;
    }
    if (!rows.any_tiles)
        return rows;
    const ptrdiff_t back = placement == AXIS_Y ? pitch : placement == AXIS_Z;
    const int32_t *start = cells->starts + (axis == AXIS_Y ? grid_row_number(cells, 0, other)
                                                           : grid_row_number(cells, other, 0));
    const int first = rows.first * TILE_EDGE, aside = placement == AXIS_X;
    const int last = MIN(rows.end * TILE_EDGE + 1, self->samples.high[axis]);
    rows.places[first - 1] = start[(first - 1) * step];
    for (int place = first; place <= last; place++) {
        rows.places[place] = start[place * step];
        rows.staggered[place] = start[place * step - back] - aside;
    }
    return rows;
}

/* Fetches each field and the carrier `ahead` of the lines. */
static void sweep_strip(sweep *self, remap_lines *lines, const row_stack *rows, int x,
                        place_range along, ptrdiff_t ahead) {
    const int placement = self->group->placement;
    lines->length = along.end - along.begin;
    lines->places = rows->places + along.begin;
    lines->staggered = placement == CENTRED ? NULL : rows->staggered + along.begin;
    lines->has_air = false;
    FOR_EACH_FIELD(self, field) {
        lines->from = source_of(self, field) + x;
        lines->to = field->to + x;
        if (can_skip(self, lines))
            continue;
        lines->upcoming[0] = lines->from + ahead;
        lines->upcoming[1] = (lines->from == lines->to ? lines->carrier : lines->to) + ahead;
        for (int side = 0; side < 2; side++)
            if (set_end(self, lines, field, rows->axis, side, side ? along.end : along.begin))
                lines->outside[side] = vf_keep(
                    lines->within, vf_load(self->pass->carrier[placement] + x +
                                           rows->places[side ? along.end : along.begin - 1]));
        remap_field(self, lines, field);
    }
}

static void sweep_strips(sweep *self, remap_lines lines, const row_stack *rows, ptrdiff_t ahead) {
    const float *carrier = lines.carrier, *across = lines.across;
    int width = self->samples.high[AXIS_X], count = grid_tile_count(self->grid, rows->axis);
    FOR_EACH_X(self->grid, rows->any_tiles, width, x) {
        int cell_x = MIN(x, self->grid->size[AXIS_X] - 1);
        lines.within = lanes_within(x, width);
        /* A vector of padding may lie between a row and the next. */
        bool skips =
            rows->axis == AXIS_Y && x + CPU_MAX_LANES >= run_.end && run_.end % CPU_MAX_LANES == 0;
        lines.carrier = carrier + x;
        lines.across = across ? across + x : NULL;
        for (int first = rows->first, end = self->grid->is_sparse ? first : count;
             first < rows->end; first = ++end) {
            while (end < rows->end && tiles_hold(rows->tiles[end], cell_x))
                end++;
            if (end > first)
                sweep_strip(self, &lines, rows, x,
                            (place_range){first * TILE_EDGE, end < count
                                                                 ? end * TILE_EDGE
                                                                 : self->samples.high[rows->axis]},
                            ahead + (skips ? CPU_MAX_LANES : 0));
        }
    }
}

static void sweep_along_y(sweep *self, int z, sweep_span span) {
    row_stack rows = find_rows(self, AXIS_Y, z);
    sweep_strips(self, lines_along(self, AXIS_Y, span), &rows, CPU_MAX_LANES);
}

static void sweep_along_z(sweep *self, place_range layers, sweep_span span, bool is_last) {
    remap_lines lines = lines_along(self, AXIS_Z, span);
    lines.across = self->pass->carrier[AXIS_X];
    /* The first sweep fetches the next layer, and the last the next slab. */
    ptrdiff_t ahead = self->grid->stride[AXIS_Y] * (is_last ? TILE_EDGE : 1);
    for (int y = layers.begin; y < layers.end; y++) {
        row_stack rows = find_rows(self, AXIS_Z, y);
        sweep_strips(self, lines, &rows, ahead);
    }
    self->has_moved = true;
}

/* ---- Along X, where rows are turned into lanes ---- */

/* Up to a vector's worth of rows that have the same tiles. */
typedef struct row_group {
    ptrdiff_t starts[SIMD_LANES], staggered[SIMD_LANES];
    ptrdiff_t next[SIMD_LANES], next_staggered[SIMD_LANES]; /* the same, one on along Z */
    int count;
    tile_mask tiles;
} row_group;

/* With `staggered`, each sample is the sum of two. */
SIMD_INLINE void load_rows(vf *out, int length, const float *field, const ptrdiff_t *starts,
                           const ptrdiff_t *staggered) {
    for (int x = 0; x < length; x += SIMD_LANES) {
        vf block[SIMD_LANES];
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++) {
            block[lane] = vf_load(field + x + starts[lane]);
            if (staggered)
                block[lane] += vf_load(field + x + staggered[lane]);
        }
        lanes_transpose(block);
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++)
            out[x + lane] = block[lane];
    }
}

static void store_rows(float *field, const row_group *rows, const vf *in, int length) {
    for (int x = 0; x < length; x += SIMD_LANES) {
        vf block[SIMD_LANES];
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++)
            block[lane] = x + lane < length ? in[x + lane] : (vf){0};
        lanes_transpose(block);
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++)
            if (lane < rows->count)
                vf_store(field + x + rows->starts[lane], block[lane]);
    }
}

static vf load_column(const float *field, const ptrdiff_t *starts) {
    vf column;
    for (int lane = 0; lane < SIMD_LANES; lane++)
        column[lane] = field[starts[lane]];
    return column;
}

/* A last face that would need a block of its own is fetched alone. */
static void load_carrier(const sweep *self, const row_group *rows, tile_run run, vf *out) {
    const float *carrier = self->pass->carrier[AXIS_X] + run.begin;
    bool is_staggered = self->group->placement != CENTRED;
    int length = run.end - run.begin;
    if (is_staggered)
        load_rows(out, length, carrier, rows->starts, rows->staggered);
    else
        load_rows(out, length, carrier, rows->starts, NULL);
    if (length % SIMD_LANES != 0)
        return;
    out[length] = load_column(carrier + length, rows->starts);
    if (is_staggered)
        out[length] += load_column(carrier + length, rows->staggered);
}

/* What each cell holds once the sweeps along Z are counted. */
static void load_fills(const sweep *self, const row_group *rows, tile_run run, float scale,
                       vf *out) {
    const bool is_staggered = self->group->placement != CENTRED;
    for (int x = run.begin; x < run.end; x += SIMD_LANES) {
        const float *carrier = self->pass->carrier[AXIS_Z] + x;
        vf block[SIMD_LANES];
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++) {
            vf spread = vf_load(carrier + rows->next[lane]) - vf_load(carrier + rows->starts[lane]);
            if (is_staggered)
                spread += vf_load(carrier + rows->next_staggered[lane]) -
                          vf_load(carrier + rows->staggered[lane]);
            block[lane] = vf_fma(spread, vf_set(scale), vf_set(1));
        }
        lanes_transpose(block);
        UNROLLED
        for (int lane = 0; lane < SIMD_LANES; lane++)
            out[x - run.begin + lane] = block[lane];
    }
}

static void sweep_run(sweep *self, remap_lines *lines, const row_group *rows, tile_run run) {
    vf *amounts = scratch_line(self, ROW_AMOUNTS);
    lines->length = run.end - run.begin;
    lines->has_air = false;
    FOR_EACH_FIELD(self, field) {
        load_rows(amounts, lines->length, source_of(self, field) + run.begin, rows->starts, NULL);
        if (can_skip(self, lines))
            continue;
        if (!lines->has_air)
            load_carrier(self, rows, run, scratch_line(self, ROW_CARRIER));
        if (!lines->has_air && lines->fills)
            load_fills(self, rows, run, lines->across_scale, scratch_line(self, ROW_FILLS));
        for (int side = 0; side < 2; side++)
            if (set_end(self, lines, field, AXIS_X, side, side ? run.end : run.begin))
                lines->outside[side] = load_column(self->pass->carrier[self->group->placement] +
                                                       (side ? run.end : run.begin - 1),
                                                   rows->starts);
        remap_field(self, lines, field);
        store_rows(field->to + run.begin, rows, amounts, lines->length);
    }
}

static void sweep_rows(sweep *self, remap_lines *lines, row_group *rows) {
    for (int lane = rows->count; lane < SIMD_LANES; lane++) {
        rows->starts[lane] = rows->starts[0];
        rows->staggered[lane] = rows->staggered[0];
        rows->next[lane] = rows->next[0];
        rows->next_staggered[lane] = rows->next_staggered[0];
    }
    lines->within = lanes_within(0, rows->count);
    FOR_EACH_RUN(self->grid, rows->tiles, self->samples.high[AXIS_X], run)
        sweep_run(self, lines, rows, run);
    rows->count = 0;
}

static void add_row(row_group *rows, const grid_layer *layer, int z, int placement) {
    const int32_t *staggered = layer[-(placement == AXIS_Y)].starts + z - (placement == AXIS_Z);
    const int lane = rows->count++;
    rows->starts[lane] = layer->starts[z];
    rows->next[lane] = layer->starts[z + 1];
    rows->staggered[lane] = staggered[0] - (placement == AXIS_X);
    rows->next_staggered[lane] = staggered[1] - (placement == AXIS_X);
}

static void sweep_along_x(sweep *self, place_range ys, sweep_span span) {
    ptrdiff_t *places = (ptrdiff_t *)scratch_line(self, PLACES);
    for (int x = 0; x <= self->samples.high[AXIS_X]; x++)
        places[x] = x * SIMD_LANES;
    remap_lines lines = lines_along(self, AXIS_X, span);
    lines.places = places;
    lines.from = lines.to = (float *)scratch_line(self, ROW_AMOUNTS);
    lines.carrier = (const float *)scratch_line(self, ROW_CARRIER);
    lines.upcoming[0] = lines.upcoming[1] = lines.from;
    lines.fills = span.other_behind != 0 ? scratch_line(self, ROW_FILLS) : NULL;
    grid_layer layers[TILE_EDGE + 2];
    for (int layer = 0; layer < TILE_EDGE + 2; layer++)
        layers[layer] = grid_layer_at(self->grid, MIN(ys.begin + layer, ys.end) - 1);
    row_group rows = {.count = 0};
    FOR_EACH_ROW(layers[1], self->samples.high[AXIS_Z], z) {
        tile_mask tiles = layers[1].tiles[z];
        for (int layer = 1; tiles && layer <= ys.end - ys.begin; layer++) {
            if (rows.count == SIMD_LANES || (rows.count > 0 && tiles != rows.tiles))
                sweep_rows(self, &lines, &rows);
            rows.tiles = tiles;
            add_row(&rows, layers + layer, z, self->group->placement);
        }
    }
    if (rows.count > 0)
        sweep_rows(self, &lines, &rows);
    self->has_moved = true;
}

/* ---- Tasks ---- */

/* Whether no cell runs dry if one horizontal sweep does all its work before the other. */
static bool can_sweep_each_once(const sweep *self, place_range layers) {
    const carried_group *group = self->group;
    const float shared = MIN(group->ending, group->beginning);
    for (int y = layers.begin - (group->placement == AXIS_Y); y < layers.end; y++) {
        const air_stretch *stretch =
            &self->pass->stretches[grid_fold(self->grid, CENTRED, AXIS_Y, y)];
        if (shared * stretch->skew + (group->ending - shared) * stretch->y_ahead +
                (group->beginning - shared) * stretch->y_behind >
            group->most_drain)
            return false;
    }
    return true;
}

/* Where a substep ends, cells are full. So the sweep along X needs no count of that along Z if it
 * comes just there. */
static void sweep_slab(sweep *self, int slab) {
    const bool is_last = slab == grid_tile_count(self->grid, AXIS_Y) - 1;
    const place_range layers = {slab * TILE_EDGE,
                                is_last ? self->samples.high[AXIS_Y] : (slab + 1) * TILE_EDGE};
    const float ending = self->group->ending, beginning = self->group->beginning,
                both = ending + beginning;
    const sweep_span first = {both, ending, ending}, second = {both, ending, -beginning};
    if (ending == 0 || beginning == 0 || !can_sweep_each_once(self, layers)) {
        if (ending > 0)
            sweep_along_z(self, layers, (sweep_span){ending, ending, ending}, false);
        sweep_along_x(self, layers, (sweep_span){both, ending, 0});
        if (beginning > 0)
            sweep_along_z(self, layers, (sweep_span){beginning, 0, -beginning}, true);
    } else if (self->group->starts_along_x) {
        sweep_along_x(self, layers, first);
        sweep_along_z(self, layers, second, true);
    } else {
        sweep_along_z(self, layers, first, false);
        sweep_along_x(self, layers, second);
    }
}

static void sweep_part(void *context, size_t task, size_t worker) {
    const sweep_pass *pass = context;
    const carried_group *group = &pass->groups[task % (size_t)pass->group_count];
    const int part = (int)(task / (size_t)pass->group_count);
    sweep self = {pass, pass->grid, group, .samples = grid_samples(pass->grid, group->placement),
                  .scratch = (vf *)(pass->scratch + worker * sweep_scratch_floats(pass->grid))};
    if (!group->is_vertical)
        sweep_slab(&self, part);
    else if (part < self.samples.high[AXIS_Z])
        sweep_along_y(&self, part, (sweep_span){group->ending + group->beginning, group->ending});
    if (group->placement == CENTRED)
        pass->outflow[part].values[0] = vf_sum(self.outflow);
}

const sweep_kernels SIMD_NAME(sweep_kernels) = {sweep_part};
