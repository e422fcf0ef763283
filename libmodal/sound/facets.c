/* Surface nets: a vertex in each cell that the surface crosses, and a quad across each link. */
#include "libmodal/sound/facets.h"

#include "common/error.h"
#include "common/math/random.h"
#include "libmodal/sampling/signed_lattice.h"

enum { SAMPLES_PER_PANEL_WIDTH = 5, MOST_SAMPLES = 1 << 23 };

typedef struct facet_maker {
    facet_set *set;
    mesh_lattice lattice;
    modal_tree *tree;
} facet_maker;

static float near_distance(const mesh_lattice *lattice, ptrdiff_t at) {
    return clampf(lattice->distances[at], -LATTICE_EXACT_BAND, LATTICE_EXACT_BAND);
}

static vec3 place_sample(const facet_maker *self, vec3 sample) {
    return vec3_add(vec3_sub(self->lattice.low, self->set->origin),
                    vec3_scale(sample, self->lattice.spacing));
}

static vec3 cell_corner(int corner) {
    return (vec3){(float)(corner & 1), (float)(corner >> 1 & 1), (float)(corner >> 2)};
}

/* The mean of where the surface crosses the cell's edges. */
static vec3 cell_vertex(const facet_maker *self, const int cell[3]) {
    float values[8], crossings = 0;
    for (int i = 0; i < 8; i++)
        values[i] = near_distance(&self->lattice,
                                  lattice_index(&self->lattice, cell[0] + (i & 1),
                                                cell[1] + (i >> 1 & 1), cell[2] + (i >> 2)));
    vec3 sum = {0};
    for (int from = 0; from < 8; from++)
        for (int bit = 1; bit < 8; bit *= 2) {
            int to = from | bit;
            if ((values[from] > 0) == (values[to] > 0))
                continue;
            float along = values[from] / (values[from] - values[to]);
            sum = vec3_add(sum, vec3_lerp(cell_corner(from), cell_corner(to), along));
            crossings++;
        }
    vec3 low = {(float)cell[0], (float)cell[1], (float)cell[2]};
    return place_sample(self, vec3_add(low, vec3_scale(sum, 1 / crossings)));
}

static bool add_quad(const facet_maker *self, const int sample[3], int axis, bool faces_up) {
    facet_set *set = self->set;
    if (!RESERVE(set->items, set->capacity, set->count + 2))
        return false;
    vec3 corners[4], middle = set->origin;
    for (int i = 0; i < 4; i++) {
        int cell[3] = {sample[0], sample[1], sample[2]};
        cell[(axis + 1) % 3] -= i == 0 || i == 3;
        cell[(axis + 2) % 3] -= i < 2;
        vec3 corner = corners[faces_up ? i : 3 - i] = cell_vertex(self, cell);
        middle = vec3_add(middle, vec3_scale(corner, 0.25f));
    }
    modal_surface_point source = modal_tree_nearest(self->tree, middle);
    float least_area = 1e-6f * self->lattice.spacing * self->lattice.spacing;
    for (int i = 1; i < 3; i++)
        if (vec3_length(area_vector(corners[0], corners[i], corners[i + 1])) > least_area)
            set->items[set->count++] = (facet){{corners[0], corners[i], corners[i + 1]}, source};
    return true;
}

/* Reservoir sampling. */
static void offer_inner(const facet_maker *self, const int sample[3], size_t seen, rng *random) {
    size_t place =
        seen < FACETS_INNER_POINTS ? self->set->inner_count++ : rng_below(random, seen + 1);
    if (place < FACETS_INNER_POINTS)
        self->set->inner[place] =
            place_sample(self, (vec3){(float)sample[0], (float)sample[1], (float)sample[2]});
}

static bool add_facets(const facet_maker *self) {
    const mesh_lattice *lattice = &self->lattice;
    rng random = {1};
    size_t seen = 0;
    for (int z = 1; z + 1 < lattice->size[2]; z++)
        for (int y = 1; y + 1 < lattice->size[1]; y++)
            for (int x = 1; x + 1 < lattice->size[0]; x++) {
                const float *at = lattice->distances + lattice_index(lattice, x, y, z);
                const int sample[3] = {x, y, z};
                if (*at < -LATTICE_EXACT_BAND)
                    offer_inner(self, sample, seen++, &random);
                for (int axis = 0; axis < 3; axis++) {
                    bool next_is_air = at[lattice_stride(lattice, axis)] > 0;
                    if ((*at > 0) != next_is_air && !add_quad(self, sample, axis, next_is_air))
                        return false;
                }
            }
    self->set->is_thin = seen < self->set->count / 16;
    return true;
}

static bool describe_facets(facet_set *self) {
    self->pieces = alloc_array(self->count, sizeof *self->pieces);
    for (size_t i = 0; self->pieces && i < self->count; i++) {
        const vec3 *at = self->items[i].corners;
        vec3 area = area_vector(at[0], at[1], at[2]);
        self->pieces[i] =
            (patch_piece){vec3_scale(vec3_add(at[0], vec3_add(at[1], at[2])), 1.0f / 3),
                          vec3_normalize(area), vec3_length(area), (uint32_t)i};
        self->area += self->pieces[i].area;
    }
    return self->pieces;
}

airbend_status facets_init(facet_set *self, triangle_soup mesh, size_t exposed, size_t panel_count,
                           airbend_error *error) {
    *self = (facet_set){0};
    triangle_soup outer = {mesh.vertices, mesh.vertex_count, mesh.corners, exposed};
    soup_extent extent, outer_extent;
    TRY(soup_measure(mesh, &extent, error));
    TRY(soup_measure(outer, &outer_extent, error));
    self->mesh_area = outer_extent.area;
    self->origin = vec3_lerp(extent.low, extent.high, 0.5f);
    self->inner = alloc_array(FACETS_INNER_POINTS, sizeof *self->inner);
    float spacing = (float)sqrt(outer_extent.area / (double)panel_count) / SAMPLES_PER_PANEL_WIDTH;
    facet_maker maker = {.set = self, .tree = triangle_tree_make(outer, NULL)};
    bool made = self->inner && maker.tree &&
                signed_lattice_init(&maker.lattice, mesh, extent, spacing, MOST_SAMPLES) &&
                add_facets(&maker) && describe_facets(self);
    free(maker.lattice.distances);
    modal_tree_free(maker.tree);
    if (!made)
        return fail_memory(error);
    return self->count ? AIRBEND_OK : fail(error, AIRBEND_EINVAL, "the mesh is too small to sound");
}

void facets_release(facet_set *self) {
    free(self->items);
    free(self->pieces);
    free(self->inner);
}
