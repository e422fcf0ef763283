#include "libmodal/model/model.h"

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"

#include <string.h>

bool model_set_damping(modal_model *self) {
    self->damping = alloc_array(self->modes.count, sizeof *self->damping);
    for (size_t i = 0; self->damping && i < self->modes.count; i++) {
        double omega = 2 * PI * self->frequencies[i];
        self->damping[i] = (self->material.alpha / omega + self->material.beta * omega) / 2;
    }
    return self->damping;
}

vec3 shapes_displace(const shape_set *self, size_t vertex, const double *coordinates) {
    const float *x = shapes_at(self, vertex), *y = x + self->count, *z = y + self->count;
    double sum[3] = {0};
    for (size_t i = 0; i < self->count; i++) {
        sum[0] += x[i] * coordinates[i];
        sum[1] += y[i] * coordinates[i];
        sum[2] += z[i] * coordinates[i];
    }
    return (vec3){(float)sum[0], (float)sum[1], (float)sum[2]};
}

void modal_model_get_info(const modal_model *model, modal_model_info *info, size_t size) {
    USE_DEFAULT_FLOATS;
    const model_surface *surface = &model->surface;
    modal_model_info ours = {
        .material = model->material,
        .volume = model->volume,
        .mass = model_mass(model),
        .frequency_error = model->frequency_error,
        .surface = {surface->vertices, surface->vertex_count, surface->corners,
                    surface->triangle_count},
        .source_vertex_count = surface->source_vertex_count,
        .normals = surface->normals,
        .mode_count = model->modes.count,
        .frequencies = model->frequencies,
        .damping = model->damping,
        .coordinate_count = model_deformation(model)->count,
        .clamped = model->clamped,
        .nonlinear = model->basis.count > 0,
        .has_sound = model_has_sound(model),
    };
    memcpy(ours.centre, model->centre, sizeof ours.centre);
    memcpy(ours.inertia, model->inertia, sizeof ours.inertia);
    sized_export(info, size, &ours, sizeof ours);
}

void modal_model_get_mode(const modal_model *model, size_t mode, airbend_vec3 *displacements) {
    for (size_t i = 0; i < model->surface.vertex_count; i++)
        displacements[i] = mode < model->modes.count ? shape_at(&model->modes, i, mode) : (vec3){0};
}

void modal_model_deform(const modal_model *model, const double *coordinates,
                        airbend_vec3 *positions) {
    USE_DEFAULT_FLOATS;
    const shape_set *shapes = model_deformation(model);
    for (size_t i = 0; i < model->surface.vertex_count; i++)
        positions[i] =
            vec3_add(model->surface.vertices[i], shapes_displace(shapes, i, coordinates));
}

size_t modal_model_nearest_vertex(const modal_model *model, airbend_vec3 point) {
    USE_DEFAULT_FLOATS;
    const model_surface *surface = &model->surface;
    size_t nearest = surface->corners[0];
    float least = INFINITY;
    for (size_t i = 0; i < 3 * surface->triangle_count; i++) {
        vec3 offset = vec3_sub(surface->vertices[surface->corners[i]], point);
        if (vec3_dot(offset, offset) < least) {
            least = vec3_dot(offset, offset);
            nearest = surface->corners[i];
        }
    }
    return nearest;
}

static void release_shapes(shape_set *shapes) {
    free(shapes->values);
    free(shapes->momentum);
}

void modal_model_free(modal_model *model) {
    if (!model)
        return;
    free(model->surface.vertices);
    free(model->surface.normals);
    free(model->surface.corners);
    release_shapes(&model->modes);
    release_shapes(&model->basis);
    free(model->frequencies);
    free(model->damping);
    free(model->basis_frequencies);
    free(model->elastic.numbers.at);
    free(model->elastic.volumes);
    radiation_release(&model->radiation);
    free(model);
}
