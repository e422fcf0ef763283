#include "libmodal/sampling/triangle_tree.h"

#include "common/error.h"
#include "common/os/floats.h"

modal_tree *triangle_tree_make(triangle_soup mesh, const shape_set *shapes) {
    const shape_set none = {0};
    shapes = shapes ? shapes : &none;
    modal_tree *self = alloc_array(1, sizeof *self);
    if (!self)
        return NULL;
    self->corners = mesh.corners;
    self->weights = alloc_aligned(shapes->count + 1, sizeof *self->weights);
    if (self->weights && rows_init(&self->vertices, mesh.vertex_count, shapes->count + 1)) {
        row_set_weights(self->weights, self->vertices.length, NULL);
        for (size_t i = 0; i < mesh.vertex_count; i++)
            row_add_vertex(row_at(&self->vertices, i), mesh.vertices, shapes, i, 1);
        if (sphere_tree_init(&self->bounds, &self->vertices, mesh.corners, mesh.triangle_count))
            return self;
    }
    modal_tree_free(self);
    return NULL;
}

airbend_status modal_tree_create(const modal_model *model, modal_tree **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = triangle_tree_make(exposed_soup(&model->surface), model_deformation(model));
    return *out ? AIRBEND_OK : fail_memory(error);
}

void modal_tree_free(modal_tree *tree) {
    if (!tree)
        return;
    sphere_tree_release(&tree->bounds);
    free(tree->vertices.values);
    free(tree->weights);
    free(tree);
}

void modal_tree_deform(modal_tree *tree, const double *coordinates) {
    USE_DEFAULT_FLOATS;
    row_set_weights(tree->weights, tree->vertices.length, coordinates);
}

void shapes_project(const shape_set *shapes, const uint32_t *corners, const modal_surface_point *at,
                    vec3 vector, double *sums) {
    for (size_t corner = 0; corner < 3; corner++) {
        const float *x = shapes_at(shapes, corners[3 * (size_t)at->triangle + corner]);
        const float *y = x + shapes->count, *z = y + shapes->count;
        vec3 part = vec3_scale(vector, at->weights[corner]);
        for (size_t i = 0; i < shapes->count; i++)
            sums[i] += x[i] * part.x + y[i] * part.y + z[i] * part.z;
    }
}

static vf node_sphere(const modal_tree *self, size_t node) {
    return row_weigh(&self->bounds.spheres, node, self->weights);
}

/* Returns which triangle has this place in the tree's order. */
static uint32_t get_triangle(const modal_tree *self, size_t place, vec3 corners[3]) {
    uint32_t triangle = self->bounds.order[place];
    for (size_t i = 0; i < 3; i++)
        corners[i] = lanes_point(
            row_weigh(&self->vertices, self->corners[3 * (size_t)triangle + i], self->weights));
    return triangle;
}

static void offer_point(modal_surface_point *best, vec3 target, const vec3 corners[3],
                        uint32_t triangle, const float weights[3]) {
    vec3 at = vec3_add(vec3_scale(vec3_sub(corners[1], corners[0]), weights[1]),
                       vec3_scale(vec3_sub(corners[2], corners[0]), weights[2]));
    at = vec3_add(corners[0], at);
    float distance = vec3_distance(at, target);
    if (!(distance < best->distance))
        return;
    vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    *best = (modal_surface_point){
        at, vec3_normalize(normal), distance, triangle, {weights[0], weights[1], weights[2]}};
}

static void offer_triangle(modal_surface_point *best, vec3 target, const vec3 corners[3],
                           uint32_t triangle) {
    vec3 normal = vec3_normalize(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    float areas[3], sum = 0;
    bool above = true;
    for (int i = 0; i < 3; i++) {
        vec3 from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
        areas[i] = vec3_dot(normal, vec3_cross(vec3_sub(to, from), vec3_sub(target, from)));
        sum += areas[i];
        if (areas[i] > 0)
            continue;
        above = false;
        float weights[3] = {0}, along = nearest_along_segment(target, from, to);
        weights[(i + 1) % 3] = 1 - along;
        weights[(i + 2) % 3] = along;
        offer_point(best, target, corners, triangle, weights);
    }
    if (above)
        offer_point(best, target, corners, triangle,
                    (float[]){areas[0] / sum, areas[1] / sum, areas[2] / sum});
}

static void find_nearest(const modal_tree *self, const sphere_node *node, vec3 target,
                         modal_surface_point *best) {
    for (size_t i = 0; !node->child_count && i < node->count; i++) {
        vec3 corners[3];
        uint32_t triangle = get_triangle(self, node->first + i, corners);
        offer_triangle(best, target, corners, triangle);
    }
    float gaps[SPHERE_TREE_BRANCHES];
    for (size_t i = 0; i < node->child_count; i++) {
        vf sphere = node_sphere(self, node->first_child + i);
        gaps[i] = vec3_distance(lanes_point(sphere), target) - sphere[3];
    }
    for (size_t turn = 0; turn < node->child_count; turn++) {
        size_t next = 0;
        for (size_t i = 1; i < node->child_count; i++)
            next = gaps[i] < gaps[next] ? i : next;
        if (!(gaps[next] < best->distance))
            return;
        gaps[next] = INFINITY;
        find_nearest(self, self->bounds.nodes + node->first_child + next, target, best);
    }
}

modal_surface_point modal_tree_nearest(const modal_tree *tree, airbend_vec3 point) {
    USE_DEFAULT_FLOATS;
    modal_surface_point best = {.distance = INFINITY};
    find_nearest(tree, tree->bounds.nodes, point, &best);
    return best;
}

typedef struct tree_collision {
    const modal_tree *first, *second;
    vec3 position;
    quat orientation;
    modal_crossing *crossings;
    size_t count, capacity;
} tree_collision;

static vec3 place_second(const tree_collision *self, vec3 point) {
    return vec3_add(self->position, quat_rotate(self->orientation, point));
}

/* Whether an edge of one triangle passes through the other, and where. */
static bool edge_pierces(const vec3 edges[3], const vec3 face[3], vec3 *at) {
    vec3 normal = vec3_cross(vec3_sub(face[1], face[0]), vec3_sub(face[2], face[0]));
    for (int i = 0; i < 3; i++) {
        float from = vec3_dot(normal, vec3_sub(edges[i], face[0]));
        float to = vec3_dot(normal, vec3_sub(edges[(i + 1) % 3], face[0]));
        if ((from > 0) == (to > 0))
            continue;
        *at = vec3_lerp(edges[i], edges[(i + 1) % 3], from / (from - to));
        bool within = true;
        for (int j = 0; j < 3; j++)
            within &= vec3_dot(normal, vec3_cross(vec3_sub(face[(j + 1) % 3], face[j]),
                                                  vec3_sub(*at, face[j]))) >= 0;
        if (within)
            return true;
    }
    return false;
}

static void cross_leaves(tree_collision *self, const sphere_node *first,
                         const sphere_node *second) {
    for (size_t j = 0; j < second->count; j++) {
        vec3 a[3], b[3];
        modal_crossing found = {.second = get_triangle(self->second, second->first + j, b)};
        for (int corner = 0; corner < 3; corner++)
            b[corner] = place_second(self, b[corner]);
        for (size_t i = 0; i < first->count && self->count < self->capacity; i++) {
            found.first = get_triangle(self->first, first->first + i, a);
            if (edge_pierces(a, b, &found.position) || edge_pierces(b, a, &found.position))
                self->crossings[self->count++] = found;
        }
    }
}

static void cross_nodes(tree_collision *self, size_t first, vf first_sphere, size_t second,
                        vf second_sphere) {
    float apart =
        vec3_distance(lanes_point(first_sphere), place_second(self, lanes_point(second_sphere)));
    if (self->count == self->capacity || !(apart <= first_sphere[3] + second_sphere[3]))
        return;
    const sphere_node *a = self->first->bounds.nodes + first;
    const sphere_node *b = self->second->bounds.nodes + second;
    if (a->child_count && (!b->child_count || first_sphere[3] > second_sphere[3]))
        for (size_t i = a->first_child; i < a->first_child + a->child_count; i++)
            cross_nodes(self, i, node_sphere(self->first, i), second, second_sphere);
    else if (b->child_count)
        for (size_t i = b->first_child; i < b->first_child + b->child_count; i++)
            cross_nodes(self, first, first_sphere, i, node_sphere(self->second, i));
    else
        cross_leaves(self, a, b);
}

size_t modal_tree_collide(const modal_tree *first, const modal_tree *second, airbend_vec3 position,
                          airbend_quat orientation, modal_crossing *crossings, size_t capacity) {
    USE_DEFAULT_FLOATS;
    tree_collision self = {first,     second, position, quat_normalize(orientation),
                           crossings, 0,      capacity};
    cross_nodes(&self, 0, node_sphere(first, 0), 0, node_sphere(second, 0));
    return self.count;
}
