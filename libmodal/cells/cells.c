#include "libmodal/cells/cells.h"

#include <stdatomic.h>

typedef struct cutting {
    cell_set *set;
    const solid *of;
    gauss_rules rules;
    slicer *tools; /* one per worker */
    atomic_bool failed;
} cutting;

static int cell_order(const void *wanted, const void *item) {
    uint64_t a = *(const uint64_t *)wanted, b = ((const cut_cell *)item)->key;
    return (a > b) - (a < b);
}

static const cut_cell *find_cell(const cell_set *self, const uint32_t place[3]) {
    uint64_t key = grid_key(place);
    return bsearch(&key, self->cells, self->cell_count, sizeof *self->cells, cell_order);
}

const cut_cell *cells_next(const cell_set *self, const piece *from, int axis) {
    uint32_t place[3] = {from->place[0], from->place[1], from->place[2]};
    place[axis]++;
    return find_cell(self, place);
}

static void cut_one(void *context, size_t index, size_t worker) {
    cutting *self = context;
    const cell_grid *grid = self->set->grid;
    cut_cell *cell = &self->set->cells[index];
    uint32_t place[3] = {grid_place(cell->key, 0), grid_place(cell->key, 1),
                         grid_place(cell->key, 2)};
    box3 box = grid_box(grid, place);
    if (shards_find(self->of, box, grid->tolerance, &cell->shards))
        cell->pieces = alloc_array(cell->shards.piece_count, sizeof *cell->pieces);
    if (!cell->pieces) {
        self->failed = true;
        return;
    }
    for (piece *each = cell->pieces; each < cell->pieces + cell->shards.piece_count; each++) {
        each->box = box;
        each->number =
            grid_is_clamped(grid, point3_lerp(box.low, box.high, 0.5)) ? PIECE_CLAMPED : 0;
        for (int axis = 0; axis < 3; axis++)
            each->place[axis] = place[axis];
    }
    pieces_integrate(cell->pieces, &cell->shards, grid->tolerance, &self->tools[worker]);
    if (cell->shards.piece_count == 1) {
        free(cell->shards.at);
        cell->shards = (shard_list){.piece_count = 1};
    }
}

/* The material at one face of a cell, which links it to the next cell or is held by a clamp. */
typedef struct face_look {
    cut_cell *cell;
    const cut_cell *next;
    slicer *tool;
    int axis, side;
    double inside, outside; /* levels just either side of the face */
} face_look;

static void touch_face(void *context, const slice_span *span) {
    const face_look *self = context;
    point3 at;
    at.at[self->tool->u] = span->u;
    at.at[self->tool->v] = self->inside;
    at.at[self->tool->w] = (span->from + span->to) / 2;
    piece *touching = &self->cell->pieces[shards_piece_at(&self->cell->shards, at, span->triangle)];
    if (self->next) {
        at.at[self->axis] = self->outside;
        touching->links[self->axis] |= 1u
                                       << shards_piece_at(&self->next->shards, at, span->triangle);
        return;
    }
    touching->held |= 1u << (2 * self->axis + self->side);
    self->cell->held_area += span->width * (span->to - span->from);
    for (int end = 0; end < 2; end++) {
        at.at[self->tool->w] = end ? span->to : span->from;
        box3_include(&self->cell->held_bounds, at);
    }
}

static void join_one(void *context, size_t index, size_t worker) {
    cutting *self = context;
    const cell_grid *grid = self->set->grid;
    cut_cell *cell = &self->set->cells[index];
    box3 box = cell->pieces->box;
    cell->held_bounds = BOX3_EMPTY;
    for (int face = 0; face < 6 && cell->pieces->number != PIECE_CLAMPED; face++) {
        int axis = face / 2, side = face % 2;
        point3 middle = point3_lerp(box.low, box.high, 0.5);
        double level = middle.at[axis] = side ? box.high.at[axis] : box.low.at[axis];
        double step = (side ? 2 : -2) * grid->tolerance;
        bool is_held = grid_is_clamped(grid, middle);
        face_look look = {cell,
                          side && !is_held ? cells_next(self->set, cell->pieces, axis) : NULL,
                          &self->tools[worker],
                          axis,
                          side,
                          level - step,
                          is_held ? level - step : level + step};
        if (!is_held && !look.next)
            continue;
        box3 slab = box3_grown(box, -grid->tolerance);
        slab.low.at[axis] = level - fabs(step);
        slab.high.at[axis] = level + fabs(step);
        slicer_aim(look.tool, slab, axis, (axis + 1) % 3);
        slicer_cut(look.tool, look.inside, look.outside, touch_face, &look);
    }
}

/* A clamp that meets only an edge or a corner holds nothing. */
static bool holds_an_area(const cell_set *self) {
    double area = 0;
    box3 bounds = BOX3_EMPTY;
    for (const cut_cell *cell = self->cells; cell < self->cells + self->cell_count; cell++)
        if (cell->held_area > 0) {
            area += cell->held_area;
            box3_include(&bounds, cell->held_bounds.low);
            box3_include(&bounds, cell->held_bounds.high);
        }
    return area > 0 && area > 15 * self->grid->tolerance * box3_diagonal(bounds);
}

/* Pieces that hang together. */
typedef struct piece_body {
    double volume;
    const piece *largest;
    size_t count;
    bool is_kept;
} piece_body;

/* A crumb that rounding has left on the wrong side of a plane is no body of its own. */
static bool is_crumb(const piece_body *self, double tolerance) {
    point3 half = piece_half_size(self->largest);
    double thinnest = fmin(half.at[0], fmin(half.at[1], half.at[2]));
    return self->count == 1 && self->largest->moments[0][0][0] < 12 * tolerance / thinnest;
}

static void note_loose_bodies(cell_set *self, const piece_body *bodies, size_t count) {
    double total = 0, loose = 0;
    for (const piece_body *body = bodies; body < bodies + count; body++) {
        total += body->volume;
        if (body->is_kept || is_crumb(body, self->grid->tolerance))
            continue;
        self->loose_count++;
        loose += body->volume;
    }
    self->loose_share = total > 0 ? loose / total : 0;
}

static void find_bodies(cell_set *self, uint32_t *groups, piece_body *bodies) {
    for (uint32_t i = 0; i < self->moving_count; i++)
        for (int axis = 0; axis < 3; axis++) {
            const piece *from = self->moving[i];
            const cut_cell *next = from->links[axis] ? cells_next(self, from, axis) : NULL;
            for (uint32_t j = 0; next && j < next->shards.piece_count; j++)
                if (from->links[axis] >> j & 1 && next->pieces[j].number < PIECE_CLAMPED)
                    groups_join(groups, i, next->pieces[j].number);
        }
    size_t count = groups_number(groups, self->moving_count);
    piece_body *largest = bodies;
    for (size_t i = 0; i < self->moving_count; i++) {
        piece_body *body = &bodies[groups[i]];
        const piece *each = self->moving[i];
        if (body->count++ == 0 || piece_volume(each) > piece_volume(body->largest))
            body->largest = each;
        body->volume += piece_volume(each);
        body->is_kept |= each->held != 0;
        largest = body->volume > largest->volume ? body : largest;
    }
    largest->is_kept |= self->grid->clamp_count == 0;
    note_loose_bodies(self, bodies, count);
}

static bool number_pieces(cell_set *self) {
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < self->cell_count; i++)
        count += self->cells[i].shards.piece_count;
    self->moving = alloc_array(count, sizeof(piece *));
    uint32_t *groups = groups_make(count);
    piece_body *bodies = alloc_array(count + 1, sizeof *bodies);
    bool made = self->moving && groups && bodies;
    for (const cut_cell *cell = self->cells; made && cell < self->cells + self->cell_count; cell++)
        for (piece *each = cell->pieces; each < cell->pieces + cell->shards.piece_count; each++) {
            if (!(each->moments[0][0][0] > 1e-7))
                each->number = PIECE_LEFT_OUT;
            else if (each->number != PIECE_CLAMPED)
                self->moving[each->number = (uint32_t)self->moving_count++] = each;
        }
    if (made)
        find_bodies(self, groups, bodies);
    for (size_t i = 0; made && i < self->moving_count; i++) {
        piece *each = self->moving[i];
        each->number = PIECE_LEFT_OUT;
        if (bodies[groups[i]].is_kept)
            self->moving[each->number = (uint32_t)kept++] = each;
    }
    self->moving_count = kept;
    free(groups);
    free(bodies);
    return made;
}

bool cells_cut(cell_set *self, const cell_grid *grid, const solid *of, pool *threads) {
    size_t count = 0, workers = pool_workers(threads);
    keyed *keys = grid_find_cells(grid, of, &count);
    *self = (cell_set){.grid = grid, .cells = alloc_array(count, sizeof *self->cells)};
    cutting job = {.set = self, .of = of, .tools = alloc_array(workers, sizeof(slicer))};
    bool made = keys && self->cells && job.tools;
    if (made) {
        gauss_rules_init(&job.rules);
        for (size_t i = 0; i < workers; i++)
            job.tools[i] = (slicer){.of = of, .rules = &job.rules};
        for (; self->cell_count < count; self->cell_count++)
            self->cells[self->cell_count].key = keys[self->cell_count].key;
        pool_run(threads, count, cut_one, &job);
        if (!job.failed)
            pool_run(threads, count, join_one, &job);
        for (size_t i = 0; i < workers; i++) {
            made = made && !job.failed && !job.tools[i].failed;
            slicer_release(&job.tools[i]);
        }
    }
    free(keys);
    free(job.tools);
    self->is_held = made && holds_an_area(self);
    return made && number_pieces(self);
}

void cells_release(cell_set *self) {
    for (size_t i = 0; i < self->cell_count; i++) {
        free(self->cells[i].shards.at);
        free(self->cells[i].pieces);
    }
    free(self->cells);
    free(self->moving);
    *self = (cell_set){0};
}

const piece *cells_locate(const cell_set *self, point3 point) {
    /* A point on a plane, or on a sliver that was left out, has its piece in a neighbour. */
    static const double reaches[] = {0, 4, 40};
    for (size_t attempt = 0; attempt < COUNT_OF(reaches); attempt++)
        for (int corner = 0; corner < (attempt ? 8 : 1); corner++) {
            uint32_t place[3];
            double reach = reaches[attempt] * self->grid->tolerance;
            for (int axis = 0; axis < 3; axis++)
                place[axis] = grid_layer(self->grid, axis,
                                         point.at[axis] + (corner >> axis & 1 ? reach : -reach));
            const cut_cell *cell = find_cell(self, place);
            const piece *found =
                cell ? &cell->pieces[shards_piece_at(&cell->shards, point, NO_TRIANGLE)] : NULL;
            if (found && found->number != PIECE_LEFT_OUT)
                return found;
        }
    return NULL;
}
