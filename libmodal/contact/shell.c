#include "libmodal/contact/shell.h"

#include "common/error.h"
#include "libmodal/sampling/patches.h"
#include "libmodal/sampling/signed_lattice.h"
#include "libmodal/sampling/triangle_tree.h"

enum { SITES_PER_POINT = 12 };

/* A place that may become a point. */
typedef struct shell_site {
    uint32_t triangle;
    float weights[3];
} shell_site;

typedef struct shell_maker {
    const modal_model *model;
    shell_site *sites;
    patch_piece *pieces;
    uint32_t *starts;
    row_set points;
} shell_maker;

/* Each triangle gets its share, by the evenest sequence in two dimensions, folded to fit. */
static size_t scatter_sites(const shell_maker *self, size_t wanted, double area) {
    triangle_soup mesh = exposed_soup(&self->model->surface);
    size_t count = 0;
    double due = 0;
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++) {
        vec3 a = soup_corner(mesh, triangle, 0), b = soup_corner(mesh, triangle, 1);
        vec3 c = soup_corner(mesh, triangle, 2), outward = area_vector(a, b, c);
        due += (double)wanted * vec3_length(outward) / area;
        for (; (double)count + 0.5 < due && count < wanted; count++) {
            float u = (float)fmod(0.5 + 0.7548776662466927 * (double)count, 1);
            float v = (float)fmod(0.5 + 0.5698402909980532 * (double)count, 1);
            if (u + v > 1) {
                u = 1 - u;
                v = 1 - v;
            }
            self->sites[count] = (shell_site){(uint32_t)triangle, {1 - u - v, u, v}};
            vec3 at =
                vec3_add(a, vec3_add(vec3_scale(vec3_sub(b, a), u), vec3_scale(vec3_sub(c, a), v)));
            self->pieces[count] = (patch_piece){at, vec3_normalize(outward),
                                                (float)(area / (double)wanted), (uint32_t)count};
        }
    }
    return count;
}

static void add_point(const shell_maker *self, const point_shell *shell, size_t point,
                      shell_site site) {
    const model_surface *surface = &self->model->surface;
    const shape_set *shapes = model_deformation(self->model);
    const uint32_t *corners = surface->corners + 3 * (size_t)site.triangle;
    for (size_t i = 0; i < 3; i++) {
        row_add_vertex(row_at(&self->points, point), surface->vertices, shapes, corners[i],
                       site.weights[i]);
        if (shell->modes.values)
            row_add_vertex(row_at(&shell->modes, point), surface->vertices, &self->model->modes,
                           corners[i], site.weights[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        vf *edge = row_at(&shell->edges, 2 * point + i);
        row_add_vertex(edge, surface->vertices, shapes, corners[i + 1], 1);
        row_add_vertex(edge, surface->vertices, shapes, corners[0], -1);
    }
}

static bool make_shell(shell_maker *self, point_shell *shell, size_t wanted, double area) {
    const modal_model *model = self->model;
    size_t site_count = scatter_sites(self, SITES_PER_POINT * wanted, area);
    shell->count = patches_group(self->pieces, site_count, wanted, self->starts);
    shell->spacing = (float)sqrt(area / (double)shell->count);
    size_t length = model_deformation(model)->count + 1;
    if (!rows_init(&self->points, shell->count, length) ||
        !rows_init(&shell->edges, 2 * shell->count, length) ||
        (model->basis.count && !rows_init(&shell->modes, shell->count, model->modes.count + 1)))
        return false;
    for (size_t point = 0; point < shell->count; point++) {
        const uint32_t *start = self->starts + point;
        add_point(self, shell, point,
                  self->sites[patch_middle(self->pieces + start[0], start[1] - start[0])->index]);
    }
    return sphere_tree_init(&shell->tree, &self->points, NULL, shell->count);
}

airbend_status point_shell_init(point_shell *self, const modal_model *model, size_t wanted,
                                airbend_error *error) {
    *self = (point_shell){0};
    soup_extent extent;
    TRY(soup_measure(exposed_soup(&model->surface), &extent, error));
    shell_maker maker = {model, alloc_array(SITES_PER_POINT * wanted, sizeof *maker.sites),
                         alloc_array(SITES_PER_POINT * wanted, sizeof *maker.pieces),
                         alloc_array(wanted + 1, sizeof *maker.starts)};
    bool made = maker.sites && maker.pieces && maker.starts &&
                make_shell(&maker, self, wanted, extent.area);
    free(maker.sites);
    free(maker.pieces);
    free(maker.starts);
    free(maker.points.values);
    return made ? AIRBEND_OK : fail_memory(error);
}

void point_shell_release(point_shell *self) {
    sphere_tree_release(&self->tree);
    free(self->edges.values);
    free(self->modes.values);
}

vec3 point_shell_normal(const point_shell *self, size_t point, const vf *weights) {
    return vec3_normalize(vec3_cross(lanes_point(row_weigh(&self->edges, 2 * point, weights)),
                                     lanes_point(row_weigh(&self->edges, 2 * point + 1, weights))));
}
