/* Where sources and obstacles lie, against the domain's cells and each other. */
#include "common/memory.h"
#include "common/text/number.h"
#include "libsmoke/scene/check/findings.h"
#include "libsmoke/shapes/mesh_form.h"
#include "libsmoke/shapes/shape.h"

#include <stdio.h>

/* Large shapes are judged by at most this many cells along each axis. */
enum { MOST_CELLS_ALONG = 48 };

/* An object that stands still. A mesh is only sampled when its bounds can't settle a question. */
typedef struct standing {
    bool is_still;
    grid_shape shape; /* a box round a mesh, until it is sampled */
    form form;
} standing;

typedef struct placement_review {
    const scene_review *review;
    standing *objects;
    size_t *near; /* scratch: the obstacles near a source */
} placement_review;

static grid_shape bounds_at(const scene_review *self, const scene_object *object, size_t part,
                            double time) {
    smoke_shape shape = object_pose(object, part, time, JUST_AFTER).shape;
    if (shape.kind == SMOKE_SHAPE_FORM)
        shape = mesh_box(&object->mesh, shape);
    return grid_shape_make(&shape, NULL, self->domain.cell_size);
}

static airbend_status sample_mesh(const placement_review *self, size_t index,
                                  airbend_error *error) {
    const scene_object *object = &self->review->objects[index];
    const triangle_mesh *mesh = &object->mesh;
    standing *still = &self->objects[index];
    float cell_size = self->review->domain.cell_size;
    if (!mesh->corner_count || still->shape.form)
        return AIRBEND_OK;
    form made;
    TRY(form_from_mesh(
        &made,
        (triangle_soup){mesh->vertices, mesh->vertex_count, mesh->corners, mesh->corner_count / 3},
        cell_size, error));
    still->form = made;
    smoke_shape shape = object_pose(object, 0, 0, JUST_AFTER).shape;
    still->shape = grid_shape_make(&shape, &(form_list){&still->form, 1}, cell_size);
    return AIRBEND_OK;
}

static bool boxes_meet(vec3 low, vec3 high, vec3 other_low, vec3 other_high, int axis) {
    return vec3_component(low, axis) < vec3_component(other_high, axis) &&
           vec3_component(high, axis) > vec3_component(other_low, axis);
}

static bool meets_domain(const scene_review *self, vec3 low, vec3 high) {
    bool meets = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        meets &= self->air.boundary[2 * axis] == SMOKE_BOUNDARY_PERIODIC ||
                 boxes_meet(low, high, self->domain.origin,
                            domain_point(&self->domain, vec3_all(1)), axis);
    return meets;
}

/* Goes by the boxes round its way from each row to the next, and round its turning. */
static bool ever_meets_domain(const scene_review *self, const scene_object *object) {
    const keyframes *rows = object_rows(object);
    bool turns = object_count_columns(object, MOTION_ANGLES, 7);
    for (size_t part = 0; part < object->part_count; part++) {
        vec3 low = vec3_all(INFINITY), high = vec3_all(-INFINITY);
        for (size_t row = 0; row < (rows ? rows->count : 1); row++) {
            double time = rows ? rows->times[row] + object->performer.offset : 0;
            grid_shape now = bounds_at(self, object, part, time);
            if (turns) {
                vec3 pivot = object_pose(object, part, time, JUST_AFTER).shape.position;
                vec3 reach = vec3_all(
                    vec3_length(vec3_highest(vec3_sub(now.high, pivot), vec3_sub(pivot, now.low))));
                now.low = vec3_sub(pivot, reach);
                now.high = vec3_add(pivot, reach);
            }
            if (meets_domain(self, vec3_lowest(low, now.low), vec3_highest(high, now.high)))
                return true;
            low = now.low;
            high = now.high;
        }
    }
    return false;
}

static const char *vector_text(vec3 vector, char text[3 * NUMBER_TEXT_SIZE]) {
    size_t length = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        length += axis ? (size_t)snprintf(text + length, 3, ", ") : 0;
        length += number_format_fixed(text + length,
                                      clampf(vec3_component(vector, axis), -1e12f, 1e12f), 2);
    }
    return text;
}

static void warn_of_no_cell(const scene_review *self, const scene_object *object) {
    char at[3 * NUMBER_TEXT_SIZE], low[3 * NUMBER_TEXT_SIZE], high[3 * NUMBER_TEXT_SIZE];
    grid_shape first = bounds_at(self, object, 0, self->start);
    warn_of_section(self, object->from,
                    "fills no cell, since it is outside the domain: it lies round (%s), and the "
                    "domain runs from (%s) to (%s) m%s",
                    vector_text(vec3_lerp(first.low, first.high, 0.5f), at),
                    vector_text(self->domain.origin, low),
                    vector_text(domain_point(&self->domain, vec3_all(1)), high),
                    object->mesh.corner_count && object->settings.pivot == PIVOT_ORIGIN
                        ? "; check its scale, or set pivot = middle to bring it to its position"
                        : "");
}

/* Some of the domain's cells that a shape may fill, evenly spread. */
typedef struct cell_sample {
    cell_box box;
    int step[AXIS_COUNT];
} cell_sample;

static cell_sample sample_cells(const domain_box *domain, const grid_shape *shape) {
    cell_box all = {.high = {domain->grid[0], domain->grid[1], domain->grid[2]}};
    cell_sample self = {cell_box_intersect(grid_shape_cells(shape, domain), all)};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int span = MAX(self.box.high[axis] - self.box.low[axis], 0);
        self.step[axis] = 1 + span / MOST_CELLS_ALONG;
        self.box.high[axis] = self.box.low[axis] + (span + self.step[axis] - 1) / self.step[axis];
    }
    return self;
}

static vec3 sampled_centre(const domain_box *domain, const cell_sample *of, int x, int y, int z) {
    const int *low = of->box.low;
    return domain_position(domain, CENTRED, low[0] + (x - low[0]) * of->step[0],
                           low[1] + (y - low[1]) * of->step[1],
                           low[2] + (z - low[2]) * of->step[2]);
}

/* Where cells are passed over, one that is near counts too. */
static bool reaches_a_cell(const domain_box *domain, const grid_shape *shape) {
    cell_sample cells = sample_cells(domain, shape);
    float reach =
        domain->cell_size * (float)(MAX(cells.step[0], MAX(cells.step[1], cells.step[2])) - 1);
    FOR_EACH_IN_BOX(cells.box, x, y, z) {
        vec3 centre = sampled_centre(domain, &cells, x, y, z);
        if (grid_shape_fills(shape, centre) || grid_shape_distance(shape, centre) < reach)
            return true;
    }
    return false;
}

/* The corners come first, since they settle it for all but hollow shapes. */
static bool fills_domain(const domain_box *domain, const grid_shape *shape) {
    const int32_t *size = domain->grid;
    for (int corner = 0; corner < 8; corner++)
        if (!grid_shape_fills(shape, domain_position(domain, CENTRED, corner & 1 ? size[0] - 1 : 0,
                                                     corner & 2 ? size[1] - 1 : 0,
                                                     corner & 4 ? size[2] - 1 : 0)))
            return false;
    cell_sample cells = sample_cells(domain, shape);
    FOR_EACH_IN_BOX(cells.box, x, y, z)
        if (!grid_shape_fills(shape, sampled_centre(domain, &cells, x, y, z)))
            return false;
    return true;
}

static bool is_within_domain(const scene_review *self, const grid_shape *shape) {
    return meets_domain(self, shape->low, shape->low) &&
           meets_domain(self, shape->high, shape->high);
}

static bool has_vertex_within(const scene_review *self, const scene_object *object) {
    smoke_shape pose = object_pose(object, 0, 0, JUST_AFTER).shape;
    for (size_t i = 0; i < object->mesh.corner_count; i++) {
        vec3 at =
            vec3_add(pose.position,
                     quat_rotate(pose.rotation, object->mesh.vertices[object->mesh.corners[i]]));
        if (meets_domain(self, at, at))
            return true;
    }
    return false;
}

/* The obstacles that are always there and whose bounds meet the source's. */
static size_t list_near(const placement_review *self, const grid_shape *source) {
    size_t count = 0;
    for (size_t i = 0; i < self->review->object_count; i++) {
        const standing *other = &self->objects[i];
        bool is_near = other->is_still && self->review->objects[i].job == OBJECT_BLOCKS;
        for (int axis = 0; axis < AXIS_COUNT && is_near; axis++)
            is_near =
                boxes_meet(source->low, source->high, other->shape.low, other->shape.high, axis);
        if (is_near && isnan(self->review->objects[i].settings.start) &&
            isnan(self->review->objects[i].settings.duration))
            self->near[count++] = i;
    }
    return count;
}

static bool is_covered(const placement_review *self, const grid_shape *source, size_t near_count) {
    const domain_box *domain = &self->review->domain;
    cell_sample cells = sample_cells(domain, source);
    bool has_cell = false;
    FOR_EACH_IN_BOX(cells.box, x, y, z) {
        vec3 centre = sampled_centre(domain, &cells, x, y, z);
        if (!grid_shape_fills(source, centre))
            continue;
        size_t i = 0;
        while (i < near_count && !grid_shape_fills(&self->objects[self->near[i]].shape, centre))
            i++;
        if (i == near_count)
            return false;
        has_cell = true;
    }
    return has_cell;
}

static airbend_status review_cover(const placement_review *self, size_t index,
                                   airbend_error *error) {
    const grid_shape *source = &self->objects[index].shape;
    size_t count = list_near(self, source);
    if (count == 0)
        return AIRBEND_OK;
    TRY(sample_mesh(self, index, error));
    if (!is_covered(self, source, count))
        return AIRBEND_OK;
    for (size_t i = 0; i < count; i++)
        TRY(sample_mesh(self, self->near[i], error));
    if (is_covered(self, source, count))
        warn_of_section(self->review, self->review->objects[index].from,
                        "is covered by an obstacle, so it moves no air, and its smoke comes out at "
                        "the nearest surface");
    return AIRBEND_OK;
}

static airbend_status review_object(const placement_review *self, size_t index,
                                    airbend_error *error) {
    const scene_review *review = self->review;
    const scene_object *object = &review->objects[index];
    const standing *still = &self->objects[index];
    bool is_in = ever_meets_domain(review, object);
    if (is_in && still->is_still && !is_within_domain(review, &still->shape) &&
        !has_vertex_within(review, object)) {
        TRY(sample_mesh(self, index, error));
        bool wraps = false;
        for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
            wraps |= review->air.boundary[side] == SMOKE_BOUNDARY_PERIODIC;
        is_in = wraps || reaches_a_cell(&review->domain, &still->shape) ||
                (object->job == OBJECT_EMITS && still->shape.depth < review->domain.cell_size);
        if (object->job == OBJECT_BLOCKS && fills_domain(&review->domain, &still->shape))
            warn_of_section(review, object->from, "fills every cell, so no air is left%s",
                            object->mesh.corner_count
                                ? "; check its scale, and note that a closed mesh is solid"
                                : "");
    }
    if (!is_in && object->job != OBJECT_IS_SHOWN)
        warn_of_no_cell(review, object);
    return is_in && still->is_still && object->job == OBJECT_EMITS
               ? review_cover(self, index, error)
               : AIRBEND_OK;
}

airbend_status warn_of_misplaced_objects(const scene_review *self, airbend_error *error) {
    size_t count = self->object_count;
    placement_review all = {self, alloc_array(count, sizeof *all.objects),
                            alloc_array(count, sizeof *all.near)};
    airbend_status status = all.objects && all.near ? AIRBEND_OK : fail_memory(error);
    for (size_t i = 0; i < count && status == AIRBEND_OK; i++) {
        const scene_object *each = &self->objects[i];
        all.objects[i].is_still = !each->performer.take &&
                                  !object_count_columns(each, MOTION_POSITION, MOTION_VELOCITY) &&
                                  !object_count_columns(each, MOTION_RADIUS, 1);
        all.objects[i].shape = bounds_at(self, each, 0, 0);
    }
    for (size_t i = 0; i < count && status == AIRBEND_OK; i++)
        status = review_object(&all, i, error);
    for (size_t i = 0; all.objects && i < count; i++)
        free(all.objects[i].form.distances.values);
    free(all.objects);
    free(all.near);
    return status;
}
