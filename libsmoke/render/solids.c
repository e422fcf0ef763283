#include "libsmoke/render/solids.h"

#include "common/error.h"
#include "common/memory.h"

#define FARTHEST 1e9f /* cells */

static void set_axes(solid *self, quat rotation) {
    self->axes[0] = quat_rotate(rotation, (vec3){1, 0, 0});
    self->axes[1] = quat_rotate(rotation, (vec3){0, 1, 0});
    self->axes[2] = quat_rotate(rotation, (vec3){0, 0, 1});
}

static void set_box(solid *self, vec3 half_size, float rounding) {
    self->half_size[0] = half_size.x;
    self->half_size[1] = half_size.y;
    self->half_size[2] = half_size.z;
    self->rounding = rounding;
    self->bounds.radius = vec3_length(half_size) + rounding;
}

static solid solid_of_shape(const smoke_shape *shape, const domain_box *domain) {
    float per_metre = 1 / domain->cell_size;
    solid self = {.bounds.centre = domain_to_cells(domain, shape->position)};
    if (shape->kind == SMOKE_SHAPE_BOX) {
        /* A slight bevel catches the light. */
        vec3 half = vec3_scale(shape->half_size, per_metre);
        float bevel = 0.06f * MIN(half.x, MIN(half.y, half.z));
        set_axes(&self, quat_normalize(shape->rotation));
        set_box(&self, vec3_sub(half, (vec3){bevel, bevel, bevel}), bevel);
        return self;
    }
    vec3 end =
        domain_to_cells(domain, shape->kind == SMOKE_SHAPE_CAPSULE ? shape->end : shape->position);
    vec3 half = vec3_scale(vec3_sub(end, self.bounds.centre), 0.5f);
    self.bounds.centre = vec3_add(self.bounds.centre, half);
    set_axes(&self, quat_between((vec3){0, 1, 0}, half));
    set_box(&self, (vec3){0, vec3_length(half), 0}, shape->radius * per_metre);
    return self;
}

static vec3 own_color_or(vec3 srgb, vec3 otherwise) {
    return vec3_is_finite(srgb)
               ? linear_color(vec3_highest(vec3_lowest(srgb, vec3_all(1)), vec3_all(0)))
               : otherwise;
}

/* This leaves out a bone whose joint is not tracked. */
static void add_if_drawable(solid_set *self, const solid *one) {
    if (one->rounding >= 0 && one->bounds.radius > 0 && vec3_is_finite(one->axes[0]) &&
        one->bounds.radius + vec3_length(one->bounds.centre) < FARTHEST)
        self->items[self->count++] = *one;
}

/* `own_colors` are sRGB, and may be NULL. */
static airbend_status add_shapes(solid_set *self, const smoke_shape *shapes, size_t count,
                                 const vec3 *own_colors, vec3 color, smoke_solid_style style,
                                 const domain_box *domain, airbend_error *error) {
    if (count > 0 && !shapes)
        return fail(error, AIRBEND_EINVAL, "a subject counts shapes that it doesn't have");
    if (!RESERVE(self->items, self->capacity, self->count + count + 1))
        return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        if (shapes[i].kind == SMOKE_SHAPE_FORM)
            continue;
        if (shapes[i].kind < SMOKE_SHAPE_SPHERE || shapes[i].kind > SMOKE_SHAPE_FORM)
            return fail(error, AIRBEND_EUNSUPPORTED, "unknown shape kind %d", shapes[i].kind);
        solid one = solid_of_shape(&shapes[i], domain);
        one.style = style;
        one.color = own_colors ? own_color_or(own_colors[i], color) : color;
        add_if_drawable(self, &one);
    }
    return AIRBEND_OK;
}

static solid solid_of_mesh(const smoke_mesh *mesh, const mesh_tree *tree,
                           const domain_box *domain) {
    const mesh_node *root = tree->nodes;
    const quat rotation = quat_normalize(mesh->rotation);
    solid self = {.mesh = tree,
                  .mesh_middle = vec3_lerp(root->low, root->high, 0.5f),
                  .cell_size = domain->cell_size};
    self.bounds.centre =
        domain_to_cells(domain, vec3_add(mesh->position, quat_rotate(rotation, self.mesh_middle)));
    set_axes(&self, rotation);
    set_box(&self, vec3_scale(vec3_sub(root->high, root->low), 0.5f / domain->cell_size), 0.01f);
    return self;
}

static airbend_status add_meshes(solid_set *self, const smoke_mesh *meshes, size_t count,
                                 vec3 color, smoke_solid_style style, const domain_box *domain,
                                 airbend_error *error) {
    if (count > 0 && !meshes)
        return fail(error, AIRBEND_EINVAL, "a subject counts meshes that it doesn't have");
    if (!RESERVE(self->items, self->capacity, self->count + count + 1) ||
        !RESERVE(self->trees, self->tree_capacity, count))
        return fail_memory(error);
    while (self->tree_count < count)
        self->trees[self->tree_count++] = (mesh_tree){0};
    for (size_t i = 0; i < count; i++) {
        if (meshes[i].triangle_count == 0)
            continue;
        TRY(mesh_tree_build(&self->trees[i], &meshes[i], error));
        if (self->trees[i].face_count == 0)
            continue;
        solid one = solid_of_mesh(&meshes[i], &self->trees[i], domain);
        one.style = style;
        one.color = own_color_or(meshes[i].color, color);
        add_if_drawable(self, &one);
    }
    return AIRBEND_OK;
}

/* Whether a point is within `margin` of a solid. */
static bool is_near(const solid *self, vec3 point, float margin) {
    vec3 offset = vec3_sub(point, self->bounds.centre);
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        float outside = fabsf(vec3_dot(offset, self->axes[axis])) - self->half_size[axis];
        squared += outside > 0 ? outside * outside : 0;
    }
    return squared <= (self->rounding + margin) * (self->rounding + margin);
}

static bool is_accounted_for(const solid_set *self, vec3 cell) {
    const float thickening = 1.5f; /* cells that the solver may add to a thin shape */
    for (size_t i = 0; i < self->count; i++)
        if (is_near(&self->items[i], cell, thickening))
            return true;
    return false;
}

/* Marks the solid cells that no shape explains. Returns whether there are any. */
static bool mark_cells(const solid_set *self, const smoke_field *cells, vec3 *low, vec3 *high) {
    const int *size = self->mask.size;
    *low = (vec3){FARTHEST, FARTHEST, FARTHEST};
    *high = (vec3){0, 0, 0};
    for (int z = 0; z < size[2]; z++) {
        const row_span live = field_live_rows(cells, z);
        cell_grid_start_slice(&self->mask, z, live);
        for (int y = live.begin; y < live.end; y++) {
            const float *from = field_row(cells, y, z);
            float *to = cell_grid_row(&self->mask, y, z);
            memset(to, 0, (size_t)size[0] * sizeof *to);
            for (int x = 0; x < size[0]; x++) {
                vec3 at = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
                if (!(from[x] > 0.5f) || is_accounted_for(self, at))
                    continue;
                to[x] = 1;
                *low = vec3_lowest(*low, at);
                *high = vec3_highest(*high, at);
            }
        }
        cell_grid_extend_slice(&self->mask, z);
    }
    return high->x > 0;
}

static airbend_status add_cells(solid_set *self, const smoke_field *cells, vec3 color,
                                smoke_solid_style style, filter_workers workers,
                                airbend_error *error) {
    if (!cell_grid_resize(&self->mask, cells->size) || !cell_grid_resize(&self->fill, cells->size))
        return fail_memory(error);
    vec3 low, high;
    if (!mark_cells(self, cells, &low, &high))
        return AIRBEND_OK;
    cells_blur(workers, &self->fill, &self->mask, NULL, 1);
    solid one = {.bounds.centre = vec3_lerp(low, high, 0.5f),
                 .color = color,
                 .style = style,
                 .fill = &self->fill};
    set_axes(&one, QUAT_IDENTITY);
    set_box(&one, vec3_sub(high, one.bounds.centre), 1);
    self->items[self->count++] = one;
    return AIRBEND_OK;
}

static bounding_ball enclose(const solid_set *self) {
    bounding_ball all = {0};
    for (size_t i = 0; i < self->count; i++)
        all.centre = vec3_lerp(all.centre, self->items[i].bounds.centre, 1 / (float)(i + 1));
    for (size_t i = 0; i < self->count; i++) {
        bounding_ball one = self->items[i].bounds;
        all.radius = fmaxf(all.radius, vec3_distance(all.centre, one.centre) + one.radius);
    }
    return all;
}

static void drop_hidden(solid_set *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++)
        if (self->items[i].style != SMOKE_SOLID_HIDDEN)
            self->items[kept++] = self->items[i];
    self->count = kept;
}

airbend_status solid_set_build(solid_set *self, const smoke_subject *subject,
                               const smoke_field *cells, const domain_box *domain,
                               const smoke_view *view, filter_workers workers,
                               airbend_error *error) {
    if (MIN(view->bodies, view->obstacles) < SMOKE_SOLID_DRAWN ||
        MAX(view->bodies, view->obstacles) > SMOKE_SOLID_HIDDEN)
        return fail(error, AIRBEND_EUNSUPPORTED, "unknown style for bodies or obstacles");
    vec3 obstacle = linear_color(view->obstacle_color), body = linear_color(view->capsule_color);
    self->count = 0;
    TRY(add_shapes(self, subject->obstacles, subject->obstacle_count, NULL, obstacle,
                   view->obstacles, domain, error));
    TRY(add_shapes(self, subject->capsules, subject->capsule_count, subject->capsule_colors, body,
                   view->bodies, domain, error));
    TRY(add_shapes(self, subject->hidden, subject->hidden_count, NULL, body, SMOKE_SOLID_HIDDEN,
                   domain, error));
    if (view->obstacles != SMOKE_SOLID_HIDDEN)
        TRY(add_meshes(self, subject->meshes, subject->mesh_count, obstacle, view->obstacles,
                       domain, error));
    if (cells->values && view->obstacles != SMOKE_SOLID_HIDDEN)
        TRY(add_cells(self, cells, obstacle, view->obstacles, workers, error));
    drop_hidden(self);
    self->bounds = enclose(self);
    return AIRBEND_OK;
}

void solid_set_release(solid_set *self) {
    free(self->items);
    for (size_t i = 0; i < self->tree_count; i++)
        mesh_tree_release(&self->trees[i]);
    free(self->trees);
    cell_grid_release(&self->mask);
    cell_grid_release(&self->fill);
}
