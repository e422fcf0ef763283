#include "libmodal/build/surface.h"

#include "libmodal/mesh/refine.h"

#include <string.h>

enum { MOST_ADDED_VERTICES = 20000, BATCH = 256, MOST_LEADERS = 2000 };

/* About ten edges to the shortest wave, whether the modes spread over a plate or along a rod. */
static double longest_edge(const placed_object *object, size_t mode_count) {
    double area = 0, modes = (double)MAX(mode_count, 12);
    for (size_t i = 0; i < object->mesh.triangles.count; i++)
        area += point3_length(soup_area_vector(&object->mesh.points, object->mesh.triangles.at[i]));
    return fmin(sqrt(area / (30 * modes)),
                box3_diagonal(object->turned.bounds) / (6 * sqrt(modes)));
}

/* A triangle that is only partly buried counts, so that the surface has no holes. */
static bool touches_air(const placed_object *object, size_t triangle) {
    const closed_mesh *mesh = &object->mesh;
    const uint32_t *corners = mesh->triangles.at[triangle];
    if (triangle >= mesh->outer_count || mesh->shell_count == 1)
        return triangle < mesh->outer_count;
    point3 middle = triangle_middle(mesh->points.at[corners[0]], mesh->points.at[corners[1]],
                                    mesh->points.at[corners[2]]);
    point3 normal = point3_unit(soup_area_vector(&mesh->points, corners));
    double step = 3 * GRID_TOLERANCE * box3_diagonal(object->turned.bounds);
    for (int i = 0; i < 4; i++) {
        point3 on = i < 3 ? point3_lerp(middle, mesh->points.at[corners[i]], 0.95) : middle;
        if (!solid_contains(&object->turned,
                            frame_enter(&object->frame, point3_step(on, normal, step))))
            return true;
    }
    return false;
}

bool surface_make(placed_object *object, size_t source_vertex_count, size_t mode_count,
                  model_surface *out) {
    closed_mesh *mesh = &object->mesh;
    if (!mesh_refine(mesh, longest_edge(object, mode_count), MOST_ADDED_VERTICES))
        return false;
    size_t count = mesh->points.count, buried = mesh->triangles.count;
    *out = (model_surface){count,
                           source_vertex_count,
                           alloc_array(count, sizeof(vec3)),
                           alloc_array(count, sizeof(vec3)),
                           alloc_array(buried, 3 * sizeof(uint32_t)),
                           0,
                           buried};
    point3 *normals = alloc_array(count, sizeof *normals);
    bool made = out->vertices && out->normals && out->corners && normals;
    for (size_t i = 0; made && i < mesh->triangles.count; i++) {
        const uint32_t *corners = mesh->triangles.at[i];
        memcpy(out->corners + 3 * (touches_air(object, i) ? out->triangle_count++ : --buried),
               corners, 3 * sizeof *corners);
        for (int corner = 0; corner < 3; corner++)
            normals[corners[corner]] =
                point3_step(normals[corners[corner]], soup_area_vector(&mesh->points, corners), 1);
    }
    for (size_t i = 0; made && i < count; i++) {
        out->vertices[i] = point3_rounded(mesh->points.at[i]);
        out->normals[i] =
            point3_rounded(point3_unit(normals[i < source_vertex_count ? mesh->twins[i] : i]));
    }
    free(normals);
    return made;
}

typedef struct sampling {
    const placed_object *object;
    const fe_system *system;
    const model_surface *surface;
    matrix fields, scratch; /* three rows per worker */
    double scale;
    shape_set *out;
    bool *is_placed;
} sampling;

/* Writes X, Y and Z in the mesh's axes, from rows in the grid's. */
static point3 column_of(const sampling *job, matrix rows, size_t column) {
    point3 value = {
        {matrix_row(rows, 0)[column], matrix_row(rows, 1)[column], matrix_row(rows, 2)[column]}};
    return frame_leave(&job->object->frame, value);
}

static void sum_functions(const sampling *job, size_t number, const double *weights, matrix sums) {
    const uint32_t *nodes = system_nodes(job->system, number);
    for (size_t i = 0; i < job->system->function_count; i++)
        if (nodes[i] != NODE_HELD)
            matrix_add_product(job->system->kernels, matrix_in_threes(sums), 1,
                               (dense_view){weights + i, 1, 1},
                               matrix_rows(matrix_in_threes(job->fields), nodes[i], 1));
}

static void sample_vertex(const sampling *job, size_t vertex, matrix sums) {
    const placed_object *object = job->object;
    const cell_set *cells = job->system->cells;
    point3 inside =
        point3_step(object->mesh.points.at[vertex], point3_of(job->surface->normals[vertex]),
                    -2 * cells->grid->tolerance);
    point3 at = frame_enter(&object->frame, object->mesh.points.at[vertex]);
    box3 near = box3_grown(object->turned.bounds, 4 * cells->grid->tolerance);
    const piece *in =
        box3_holds(&near, at) ? cells_locate(cells, frame_enter(&object->frame, inside)) : NULL;
    job->is_placed[vertex] = in;
    if (!in || in->number == PIECE_CLAMPED)
        return;
    double values[4][MOST_FUNCTIONS];
    for (int axis = 0; axis < 3; axis++)
        at.at[axis] = fmin(fmax(piece_coordinate(in, axis, at.at[axis]), -1), 1);
    element_evaluate(job->system->family, in, at, job->system->function_count, values);
    matrix_clear(sums);
    sum_functions(job, in->number, values[0], sums);
    size_t count = job->out->count;
    for (size_t shape = 0; shape < count; shape++) {
        point3 value = column_of(job, sums, shape);
        for (size_t axis = 0; axis < 3; axis++)
            job->out->values[(3 * vertex + axis) * count + shape] =
                (float)(job->scale * value.at[axis]);
    }
}

static void sample_batch(void *context, size_t batch, size_t worker) {
    const sampling *job = context;
    for (size_t i = batch * BATCH; i < MIN((batch + 1) * BATCH, job->surface->vertex_count); i++)
        sample_vertex(job, i, matrix_rows(job->scratch, 3 * worker, 3));
}

/* A vertex of a loose piece, or of no face, moves with the nearest that is on the object. */
static void follow_batch(void *context, size_t batch, size_t worker) {
    (void)worker;
    const sampling *job = context;
    const model_surface *surface = job->surface;
    size_t width = 3 * job->out->count, step = surface->vertex_count / MOST_LEADERS + 1;
    for (size_t i = batch * BATCH; i < MIN((batch + 1) * BATCH, surface->vertex_count); i++) {
        size_t leader = i;
        float least = INFINITY;
        for (size_t j = 0; !job->is_placed[i] && j < surface->vertex_count; j += step) {
            float distance = job->is_placed[j]
                                 ? vec3_distance(surface->vertices[i], surface->vertices[j])
                                 : INFINITY;
            leader = distance < least ? j : leader;
            least = MIN(least, distance);
        }
        if (leader != i)
            memcpy(job->out->values + i * width, job->out->values + leader * width,
                   width * sizeof(float));
    }
}

static void find_momentum(const sampling *job) {
    matrix sums = matrix_rows(job->scratch, 0, 3);
    matrix_clear(sums);
    for (size_t number = 0; number < job->system->cells->moving_count; number++) {
        double weights[MOST_FUNCTIONS] = {0};
        /* The corners' functions add up to 1. */
        for (size_t i = 0; i < 8 * job->system->function_count; i++)
            weights[i / 8] += matrix_row(system_mass(job->system, number), i / 8)[i % 8];
        sum_functions(job, number, weights, sums);
    }
    for (size_t shape = 0; shape < job->out->count; shape++)
        for (size_t axis = 0; axis < 3; axis++)
            job->out->momentum[axis * job->out->count + shape] =
                column_of(job, sums, shape).at[axis] / job->scale;
}

bool surface_take_shapes(const placed_object *object, const fe_system *system, matrix fields,
                         const modal_model *model, shape_set *out) {
    size_t count = fields.columns, vertices = model->surface.vertex_count,
           batches = (vertices + BATCH - 1) / BATCH;
    *out = (shape_set){count, alloc_aligned(vertices, 3 * count * sizeof(float)),
                       alloc_array(3 * count, sizeof(double))};
    sampling job = {object,
                    system,
                    &model->surface,
                    fields,
                    matrix_make(3 * pool_workers(system->threads), count),
                    1 / sqrt(model->material.density),
                    out,
                    alloc_array(vertices, sizeof(bool))};
    bool made = out->values && out->momentum && job.scratch.at && job.is_placed;
    if (made) {
        pool_run(system->threads, batches, sample_batch, &job);
        pool_run(system->threads, batches, follow_batch, &job);
        find_momentum(&job);
    }
    free(job.scratch.at);
    free(job.is_placed);
    return made;
}

/* The integrals of 1, x and x x' over a piece, with x measured from the origin given. */
typedef struct mass_sums {
    double volume, first[3], second[3][3];
} mass_sums;

static void add_piece_mass(mass_sums *sums, const piece *each, point3 origin) {
    point3 half = piece_half_size(each),
           middle = point3_sub(point3_step(each->box.low, half, 1), origin);
    double scale = piece_scale(each), volume = piece_volume(each), first[3];
    sums->volume += volume;
    for (int a = 0; a < 3; a++) {
        first[a] = scale * half.at[a] * each->moments[a == 0][a == 1][a == 2];
        sums->first[a] += first[a] + middle.at[a] * volume;
    }
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++) {
            double own =
                scale *
                each->moments[(a == 0) + (b == 0)][(a == 1) + (b == 1)][(a == 2) + (b == 2)];
            own = half.at[a] * half.at[b] * (a == b ? (2 * own + volume) / 3 : own);
            sums->second[a][b] += own + middle.at[a] * first[b] + middle.at[b] * first[a] +
                                  middle.at[a] * middle.at[b] * volume;
        }
}

void surface_weigh(const placed_object *object, const cell_set *cells, modal_model *model) {
    mass_sums sums = {0};
    point3 origin = object->turned.bounds.low, mean;
    for (const cut_cell *cell = cells->cells; cell < cells->cells + cells->cell_count; cell++)
        for (uint32_t i = 0; i < cell->shards.piece_count; i++)
            if (cell->pieces[i].number != PIECE_LEFT_OUT)
                add_piece_mass(&sums, &cell->pieces[i], origin);
    for (int a = 0; a < 3; a++)
        mean.at[a] = sums.first[a] / sums.volume;
    model->volume = sums.volume;
    memcpy(model->centre, frame_leave(&object->frame, point3_step(origin, mean, 1)).at,
           sizeof model->centre);
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++) {
            double spread = model->material.density *
                            (sums.second[a][b] - sums.volume * mean.at[a] * mean.at[b]);
            for (int i = 0; i < 9; i++)
                model->inertia[i] +=
                    spread * ((a == b && i % 4 == 0) -
                              object->frame.axes[a].at[i / 3] * object->frame.axes[b].at[i % 3]);
        }
}
