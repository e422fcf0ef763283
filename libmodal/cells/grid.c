#include "libmodal/cells/grid.h"

#include "libmodal/cells/shards.h"

#include <string.h>

/* No layer of cells is thinner than this many tolerances. */
enum { THINNEST = 12, MOST_FLAT_FACES = 4 };

box3 grid_box(const cell_grid *self, const uint32_t place[3]) {
    box3 box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = self->planes[axis][place[axis]];
        box.high.at[axis] = self->planes[axis][place[axis] + 1];
    }
    return box;
}

uint32_t grid_layer(const cell_grid *self, int axis, double at) {
    uint32_t low = 0, high = self->counts[axis];
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(at < self->planes[axis][middle] ? &high : &low) = middle;
    }
    return low;
}

bool grid_is_clamped(const cell_grid *self, point3 point) {
    for (size_t i = 0; i < self->clamp_count; i++)
        if (box3_holds(&self->clamps[i], point))
            return true;
    return false;
}

typedef struct cell_search {
    const cell_grid *grid;
    const solid *of;
    keyed *found;
    size_t count, capacity;
    bool failed;
} cell_search;

typedef struct cell_range {
    uint32_t first[3], last[3];
} cell_range;

static void search_range(cell_search *self, cell_range range, bool is_full) {
    box3 box = {grid_box(self->grid, range.first).low, grid_box(self->grid, range.last).high};
    if (!is_full && !shards_exist(self->of, box3_grown(box, -self->grid->tolerance))) {
        if (!solid_contains(self->of, point3_lerp(box.low, box.high, 0.5)))
            return;
        is_full = true;
    }
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (range.last[other] - range.first[other] > range.last[axis] - range.first[axis])
            axis = other;
    if (range.last[axis] == range.first[axis]) {
        self->failed = self->failed || !RESERVE(self->found, self->capacity, self->count + 1);
        if (!self->failed)
            self->found[self->count++] = (keyed){grid_key(range.first), 0};
        return;
    }
    cell_range upper = range;
    range.last[axis] = (range.first[axis] + range.last[axis]) / 2;
    upper.first[axis] = range.last[axis] + 1;
    search_range(self, range, is_full);
    search_range(self, upper, is_full);
}

keyed *grid_find_cells(const cell_grid *self, const solid *of, size_t *count) {
    cell_search search = {.grid = self, .of = of};
    search.failed = !RESERVE(search.found, search.capacity, 1);
    search_range(
        &search,
        (cell_range){{0, 0, 0}, {self->counts[0] - 1, self->counts[1] - 1, self->counts[2] - 1}},
        false);
    if (search.failed) {
        free(search.found);
        return NULL;
    }
    keyed_sort(search.found, search.count);
    *count = search.count;
    return search.found;
}

/* Returns where the plane is, which is on an earlier one if that is within `apart`. The array has
 * room for it. */
static double add_plane(cell_grid *self, int axis, double at, double apart) {
    double *planes = self->planes[axis];
    uint32_t layer = grid_layer(self, axis, at);
    double nearest = planes[layer + (planes[layer + 1] - at < at - planes[layer])];
    if (fabs(nearest - at) <= apart)
        return nearest;
    if (at > planes[0] && at < planes[self->counts[axis]]) {
        memmove(planes + layer + 2, planes + layer + 1,
                (self->counts[axis]++ - layer) * sizeof *planes);
        planes[layer + 1] = at;
    }
    return at;
}

/* An inner corner is far better resolved between cells than inside one. */
static bool add_flat_faces(cell_grid *self, const solid *of, int axis) {
    enum { SLOTS = 1 << 14 };
    double(*faces)[2] = alloc_array(SLOTS + 1, sizeof *faces); /* area, and area times place */
    if (!faces)
        return false;
    double low = of->bounds.low.at[axis], size = of->bounds.high.at[axis] - low, total = 0;
    for (size_t i = 0; i < of->triangle_count; i++) {
        point3 a = solid_corner(of, i, 0), b = solid_corner(of, i, 1), c = solid_corner(of, i, 2);
        point3 normal = triangle_area_vector(a, b, c);
        double area = point3_length(normal), at = a.at[axis];
        total += area;
        if (fabs(b.at[axis] - at) + fabs(c.at[axis] - at) < self->tolerance &&
            fabs(normal.at[axis]) > 0.99 * area) {
            double *face = faces[(size_t)((at - low) / size * SLOTS + 0.37)];
            face[0] += area;
            face[1] += area * at;
        }
    }
    for (uint32_t most = self->counts[axis] + MOST_FLAT_FACES; self->counts[axis] < most;) {
        double *largest = faces[0];
        for (size_t i = 1; i <= SLOTS; i++)
            largest = faces[i][0] > largest[0] ? faces[i] : largest;
        if (!(largest[0] > 0.004 * total))
            break;
        add_plane(self, axis, largest[1] / largest[0], 4 * THINNEST * self->tolerance);
        largest[0] = 0;
    }
    free(faces);
    return true;
}

static bool add_fixed_planes(cell_grid *self, const solid *of) {
    for (int axis = 0; axis < 3; axis++) {
        double *planes = self->planes[axis] =
            alloc_array(2 + 2 * self->clamp_count + MOST_FLAT_FACES, sizeof *planes);
        if (!planes)
            return false;
        planes[0] = of->bounds.low.at[axis];
        planes[1] = of->bounds.high.at[axis];
        self->counts[axis] = 1;
        for (box3 *clamp = self->clamps; clamp < self->clamps + self->clamp_count; clamp++) {
            clamp->low.at[axis] =
                add_plane(self, axis, clamp->low.at[axis], THINNEST * self->tolerance);
            clamp->high.at[axis] =
                add_plane(self, axis, clamp->high.at[axis], THINNEST * self->tolerance);
        }
        if (!add_flat_faces(self, of, axis))
            return false;
    }
    return true;
}

/* Replaces the planes along an axis with those of `from`, its layers cut into parts: to about a
 * size or, without one, in two where they are marked. */
static bool divide(cell_grid *self, const cell_grid *from, int axis, double size,
                   const bool *marked) {
    const double *old = from->planes[axis];
    double *planes = NULL;
    size_t count = 0, capacity = 0;
    for (uint32_t layer = 0; layer < from->counts[axis]; layer++) {
        double width = old[layer + 1] - old[layer];
        /* Across one cell, degrees 3 and 4 twist a flat bar alike, and so hide their error. */
        double fewest = width > 2.2 * self->thickness && width > 0.2 * size ? 2 : 1;
        size_t parts = marked ? 1u + marked[layer] : (size_t)fmax(fewest, ceil(width / size - 0.3));
        if (!RESERVE(planes, capacity, count + parts + 1)) {
            free(planes);
            return false;
        }
        for (size_t i = 0; i < parts; i++)
            planes[count++] = old[layer] + width * (double)i / (double)parts;
        planes[count] = old[layer + 1];
    }
    free(self->planes[axis]);
    self->planes[axis] = planes;
    self->counts[axis] = (uint32_t)count;
    return true;
}

bool grid_can_split(const cell_grid *self, int axis, uint32_t layer) {
    return self->planes[axis][layer + 1] - self->planes[axis][layer] >
           2 * THINNEST * self->tolerance;
}

bool grid_split(cell_grid *self, int axis, const bool *marked) {
    return divide(self, self, axis, 0, marked);
}

/* The stress changes fastest beside a clamp. */
static bool narrow_at_clamps(cell_grid *self, int axis) {
    double *planes = realloc(self->planes[axis],
                             (self->counts[axis] + 1 + 2 * self->clamp_count) * sizeof *planes);
    if (!planes)
        return false;
    self->planes[axis] = planes;
    for (size_t i = 0; i < 2 * self->clamp_count; i++) {
        double at = (i % 2 ? self->clamps[i / 2].high : self->clamps[i / 2].low).at[axis];
        double beside = at + (i % 2 ? 1 : -1) * self->tolerance;
        uint32_t layer = grid_layer(self, axis, beside);
        if (beside > planes[0] && beside < planes[self->counts[axis]] && self->clamp_count <= 4)
            add_plane(self, axis, at + (i % 2 ? 0.2 : -0.2) * (planes[layer + 1] - planes[layer]),
                      THINNEST * self->tolerance);
    }
    return true;
}

/* How many cells hold material that is free to move, or SIZE_MAX if memory runs out. */
static size_t count_moving(const cell_grid *self, const solid *of) {
    size_t count, moving = 0;
    keyed *cells = grid_find_cells(self, of, &count);
    if (!cells)
        return SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = cells[i].key;
        box3 box = grid_box(
            self, (uint32_t[]){grid_place(key, 0), grid_place(key, 1), grid_place(key, 2)});
        moving += !grid_is_clamped(self, point3_lerp(box.low, box.high, 0.5));
    }
    free(cells);
    return moving;
}

static double mean_thickness(const solid *of) {
    double area = 0, volume = 0;
    for (size_t i = 0; i < of->triangle_count; i++) {
        point3 corner = solid_corner(of, i, 0),
               normal =
                   triangle_area_vector(corner, solid_corner(of, i, 1), solid_corner(of, i, 2));
        area += point3_length(normal);
        volume += point3_dot(point3_sub(corner, of->bounds.low), normal) / 3;
    }
    return 2 * volume / area;
}

bool grid_init(cell_grid *self, const solid *of, const box3 *clamps, size_t clamp_count,
               size_t cells) {
    double diagonal = box3_diagonal(of->bounds);
    *self = (cell_grid){.tolerance = GRID_TOLERANCE * diagonal,
                        .clamps = copy_array(clamps, clamp_count, sizeof *clamps),
                        .clamp_count = clamp_count,
                        .thickness = mean_thickness(of)};
    cell_grid fixed = *self;
    bool made = self->clamps && add_fixed_planes(&fixed, of);
    for (double size = diagonal / 2; made && size > 4 * THINNEST * self->tolerance;) {
        for (int axis = 0; axis < 3; axis++)
            made = made && divide(self, &fixed, axis, size, NULL);
        size_t count = made ? count_moving(self, of) : SIZE_MAX;
        made = count != SIZE_MAX;
        if (count == 0 || count >= cells)
            break;
        size *= fmin(0.93, cbrt((double)count / (double)cells));
    }
    for (int axis = 0; axis < 3; axis++)
        made = made && narrow_at_clamps(self, axis);
    fixed.clamps = NULL;
    grid_release(&fixed);
    return made;
}

void grid_release(cell_grid *self) {
    for (int axis = 0; axis < 3; axis++)
        free(self->planes[axis]);
    free(self->clamps);
    *self = (cell_grid){0};
}
