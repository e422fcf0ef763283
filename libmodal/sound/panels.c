#include "libmodal/sound/panels.h"

#include "common/math/solve.h"

/* Beyond this many times its own size, a panel or facet counts as a point. */
#define NEAR_PANEL 4.0f
#define NEAR_FACET 4.0f

enum { MOST_NEIGHBOURS = 14 };

/* A panel's slope is the sum of these weights times its neighbours' values, less its own. Without
 * slopes, the steps between panels would not line up across a thin wall, and it would sound weak.
 */
typedef struct slope_stencil {
    size_t count;
    uint32_t neighbours[MOST_NEIGHBOURS];
    vec3 weights[MOST_NEIGHBOURS];
} slope_stencil;

typedef struct panel_maker {
    radiation_band *band;
    panel_equations *equations;
    const facet_set *facets;
    size_t count;
    uint32_t *starts; /* of each panel's pieces */
    float *radii, *areas;
    slope_stencil *stencils;
} panel_maker;

/* Of 1 / r, and of its slope along the normal. */
typedef struct layer_integrals {
    float single, twin;
} layer_integrals;

static vec3 panel_vector(const radiation_band *band, int first_array, size_t panel) {
    const float *x = band->panels + first_array * band->panel_count + panel;
    return (vec3){x[0], x[band->panel_count], x[2 * band->panel_count]};
}

static void describe_panel(const panel_maker *self, size_t panel) {
    const patch_piece *pieces = self->facets->pieces + self->starts[panel];
    size_t count = self->starts[panel + 1] - self->starts[panel];
    vec3 centre = patch_centre(pieces, count), area = {0};
    for (const patch_piece *piece = pieces; piece < pieces + count; piece++) {
        area = vec3_add(area, vec3_scale(piece->normal, piece->area));
        self->areas[panel] += piece->area;
        float reach = vec3_distance(piece->centre, centre) + sqrtf(piece->area);
        self->radii[panel] = MAX(self->radii[panel], reach);
    }
    const float values[PANEL_ARRAYS] = {
        centre.x, centre.y, centre.z, area.x, area.y, area.z, sqrtf(self->areas[panel])};
    for (size_t i = 0; i < PANEL_ARRAYS; i++)
        self->band->panels[i * self->band->panel_count + panel] = values[i];
}

static bool find_volumes(const panel_maker *self, const uint32_t *corners, const shape_set *modes,
                         size_t first_mode) {
    const radiation_band *band = self->band;
    double *outward = alloc_array(2 * modes->count, sizeof *outward);
    if (!outward)
        return false;
    double *sums = outward + modes->count;
    for (size_t panel = 0; panel < self->count; panel++) {
        memset(sums, 0, modes->count * sizeof *sums);
        for (size_t i = self->starts[panel]; i < self->starts[panel + 1]; i++) {
            const patch_piece *piece = self->facets->pieces + i;
            memset(outward, 0, modes->count * sizeof *outward);
            shapes_project(modes, corners, &self->facets->items[piece->index].source, piece->normal,
                           outward);
            for (size_t mode = first_mode; mode < first_mode + band->mode_count; mode++)
                sums[mode] += piece->area * outward[mode] * (band->is_estimate ? outward[mode] : 1);
        }
        for (size_t mode = 0; mode < band->mode_count; mode++) {
            double sum = sums[first_mode + mode];
            band_sources(band, mode)[panel] = (float)(band->is_estimate ? sqrt(sum) : sum);
        }
    }
    free(outward);
    return true;
}

static layer_integrals integrate_as_point(vec3 point, vec3 centre, vec3 area_vector, float area) {
    vec3 offset = vec3_sub(point, centre);
    float inverse = 1 / vec3_length(offset);
    return (layer_integrals){area * inverse,
                             vec3_dot(offset, area_vector) * inverse * inverse * inverse};
}

/* In closed form: the solid angle, and a logarithm for each edge. */
static layer_integrals integrate_exactly(vec3 point, const vec3 corners[3], vec3 normal) {
    vec3 to[3];
    float lengths[3];
    for (int i = 0; i < 3; i++) {
        to[i] = vec3_sub(corners[i], point);
        lengths[i] = vec3_length(to[i]);
    }
    float below = lengths[0] * lengths[1] * lengths[2], edges = 0;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        below += vec3_dot(to[i], to[next]) * lengths[(i + 2) % 3];
        vec3 edge = vec3_sub(to[next], to[i]);
        float length = vec3_length(edge), both = lengths[i] + lengths[next];
        if (length > 0 && both > length)
            edges += vec3_dot(vec3_cross(edge, normal), to[i]) / length *
                     logf((both + length) / (both - length));
    }
    float angle = -2 * atan2f(vec3_dot(to[0], vec3_cross(to[1], to[2])), below);
    return (layer_integrals){edges - fabsf(vec3_dot(normal, to[0]) * angle), angle};
}

/* A least-squares fit to the near panels that face the same way. */
static void fit_stencil(void *context, size_t panel, size_t worker) {
    (void)worker;
    const panel_maker *self = context;
    slope_stencil *stencil = self->stencils + panel;
    vec3 centre = panel_vector(self->band, PANEL_X, panel);
    vec3 normal = vec3_scale(panel_vector(self->band, PANEL_AREA_X, panel), 1 / self->areas[panel]);
    double spread[3][3] = {{0}};
    for (size_t other = 0; other < self->count && stencil->count < MOST_NEIGHBOURS; other++) {
        vec3 offset = vec3_sub(panel_vector(self->band, PANEL_X, other), centre);
        float square = vec3_dot(offset, offset);
        if (!(square > 0) || square > 1.4f * (self->areas[panel] + self->areas[other]) ||
            vec3_dot(normal, panel_vector(self->band, PANEL_AREA_X, other)) <
                0.6f * self->areas[other])
            continue;
        offset = vec3_sub(offset, vec3_scale(normal, vec3_dot(offset, normal)));
        for (int i = 0; i < 9; i++)
            spread[i / 3][i % 3] +=
                vec3_component(offset, i / 3) * vec3_component(offset, i % 3) / square;
        stencil->neighbours[stencil->count] = (uint32_t)other;
        stencil->weights[stencil->count++] = vec3_scale(offset, 1 / square);
    }
    for (int i = 0; i < 3; i++)
        spread[i][i] += 0.05; /* no slope where the neighbours can't tell */
    cholesky_factor(spread[0], 3, 3, 0.05);
    for (vec3 *weight = stencil->weights; weight < stencil->weights + stencil->count; weight++) {
        double solved[3] = {weight->x, weight->y, weight->z};
        cholesky_solve(spread[0], 3, 3, solved);
        *weight = (vec3){(float)solved[0], (float)solved[1], (float)solved[2]};
    }
}

/* Adds the dot product of a moment and a panel's slope to a row. */
static void add_slope(const panel_maker *self, size_t panel, vec3 moment, float *row) {
    const slope_stencil *stencil = self->stencils + panel;
    for (size_t i = 0; i < stencil->count; i++) {
        row[stencil->neighbours[i]] += vec3_dot(stencil->weights[i], moment);
        row[panel] -= vec3_dot(stencil->weights[i], moment);
    }
}

static void add_near_panel(const panel_maker *self, vec3 point, size_t panel, float *twins,
                           float *singles) {
    vec3 centre = panel_vector(self->band, PANEL_X, panel), twin_moment = {0}, single_moment = {0};
    float near =
        NEAR_FACET * NEAR_FACET * (float)(self->facets->area / (double)self->facets->count);
    for (size_t i = self->starts[panel]; i < self->starts[panel + 1]; i++) {
        const patch_piece *piece = self->facets->pieces + i;
        vec3 offset = vec3_sub(point, piece->centre), arm = vec3_sub(piece->centre, centre);
        layer_integrals part =
            vec3_dot(offset, offset) > near
                ? integrate_as_point(point, piece->centre, vec3_scale(piece->normal, piece->area),
                                     piece->area)
                : integrate_exactly(point, self->facets->items[piece->index].corners,
                                    piece->normal);
        /* The point's own facet stands for the half of the pressure that is not an integral. */
        part.twin = vec3_equal(point, piece->centre) ? -2 * PI_F : part.twin;
        twins[panel] += part.twin;
        singles[panel] += part.single;
        twin_moment = vec3_add(twin_moment, vec3_scale(arm, part.twin));
        single_moment = vec3_add(single_moment, vec3_scale(arm, part.single));
    }
    add_slope(self, panel, twin_moment, twins);
    add_slope(self, panel, single_moment, singles);
}

static void fill_static_row(void *context, size_t row, size_t worker) {
    (void)worker;
    const panel_maker *self = context;
    vec3 point = self->equations->points[row];
    float *of_pressure = self->equations->of_pressure + row * self->band->panel_count;
    float *of_volume = self->equations->of_volume + row * self->band->panel_count;
    for (size_t panel = 0; panel < self->count; panel++) {
        vec3 centre = panel_vector(self->band, PANEL_X, panel);
        if (vec3_distance(point, centre) < NEAR_PANEL * self->radii[panel]) {
            add_near_panel(self, point, panel, of_pressure, of_volume);
            continue;
        }
        layer_integrals far = integrate_as_point(
            point, centre, panel_vector(self->band, PANEL_AREA_X, panel), self->areas[panel]);
        of_pressure[panel] += far.twin;
        of_volume[panel] += far.single;
    }
    double sum = 0;
    for (size_t panel = 0; panel < self->count; panel++) {
        sum += of_pressure[panel] /= -4 * PI_F;
        of_volume[panel] /= -4 * PI_F * self->areas[panel];
    }
    /* On a closed surface, a row adds up to 1. */
    if (row < self->count)
        of_pressure[row] += (float)(1 - sum);
}

static bool is_clear_of_panels(const panel_maker *self, vec3 point) {
    for (size_t panel = 0; panel < self->count; panel++)
        if (vec3_distance(point, panel_vector(self->band, PANEL_X, panel)) < self->radii[panel])
            return false;
    return true;
}

static bool set_up_equations(panel_maker *self, pool *threads) {
    panel_equations *equations = self->equations;
    const facet_set *facets = self->facets;
    size_t most_rows = self->count + PANELS_MAX_INNER;
    equations->points = alloc_array(most_rows, sizeof *equations->points);
    equations->of_pressure = alloc_aligned(most_rows * self->band->panel_count, sizeof(float));
    equations->of_volume = alloc_aligned(most_rows * self->band->panel_count, sizeof(float));
    self->stencils = alloc_array(self->count, sizeof *self->stencils);
    if (!self->stencils || !equations->points || !equations->of_pressure || !equations->of_volume)
        return false;
    for (size_t panel = 0; panel < self->count; panel++)
        equations->points[panel] = patch_middle(facets->pieces + self->starts[panel],
                                                self->starts[panel + 1] - self->starts[panel])
                                       ->centre;
    for (size_t i = 0; i < facets->inner_count && equations->inner_count < PANELS_MAX_INNER; i++)
        if (is_clear_of_panels(self, facets->inner[i]))
            equations->points[self->count + equations->inner_count++] = facets->inner[i];
    pool_run(threads, self->count, fit_stencil, self);
    pool_run(threads, self->count + equations->inner_count, fill_static_row, self);
    return true;
}

bool panels_make(radiation_band *band, panel_equations *equations, facet_set *facets, size_t wanted,
                 const uint32_t *corners, const shape_set *modes, size_t first_mode,
                 pool *threads) {
    panel_maker self = {band,
                        equations,
                        facets,
                        .starts = alloc_array(wanted + 1, sizeof(uint32_t)),
                        .radii = alloc_array(wanted, sizeof(float)),
                        .areas = alloc_array(wanted, sizeof(float))};
    bool made = self.starts && self.radii && self.areas;
    if (made) {
        self.count = patches_group(facets->pieces, facets->count, wanted, self.starts);
        band->panel_count = round_up(self.count, CPU_MAX_LANES);
        band->panels = alloc_aligned(PANEL_ARRAYS * band->panel_count, sizeof(float));
        band->sources =
            alloc_aligned(band->mode_count * SOURCE_ARRAYS * band->panel_count, sizeof(float));
        made = band->panels && band->sources;
    }
    *equations = (panel_equations){band, self.count};
    for (size_t panel = 0; made && panel < self.count; panel++)
        describe_panel(&self, panel);
    made = made && find_volumes(&self, corners, modes, first_mode) &&
           (band->is_estimate || set_up_equations(&self, threads));
    free(self.starts);
    free(self.radii);
    free(self.areas);
    free(self.stencils);
    return made;
}

void panel_equations_release(panel_equations *self) {
    free(self->points);
    free(self->of_pressure);
    free(self->of_volume);
}
