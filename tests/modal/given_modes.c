#include "tests/modal/given_modes.h"

/* The benchmarks use this file too, and have no cmocka. */
#define require(condition) ((condition) ? (void)0 : abort())

modal_mesh given_box(vec3 size, int cuts) {
    size_t side = (size_t)cuts + 1, vertex_count = 0, corner_count = 0;
    vec3 *vertices = alloc_array(6 * side * side, sizeof *vertices);
    uint32_t *corners = alloc_array(36 * side * side, sizeof *corners);
    require(vertices && corners);
    for (int face = 0; face < 6; face++)
        for (int v = 0; v <= cuts; v++)
            for (int u = 0; u <= cuts; u++) {
                float at[3];
                int axis = face / 2, up = face % 2;
                at[axis] = (float)up - 0.5f;
                at[(axis + 2 - up) % 3] = (float)u / (float)cuts - 0.5f;
                at[(axis + 1 + up) % 3] = (float)v / (float)cuts - 0.5f;
                uint32_t first = (uint32_t)vertex_count, row = (uint32_t)side;
                vertices[vertex_count++] = (vec3){at[0] * size.x, at[1] * size.y, at[2] * size.z};
                const uint32_t quad[] = {0, 1, row + 1, 0, row + 1, row};
                for (int i = 0; u < cuts && v < cuts && i < 6; i++)
                    corners[corner_count++] = first + quad[i];
            }
    return (modal_mesh){vertices, vertex_count, corners, corner_count / 3};
}

modal_mesh given_ball(float radius, int cuts) {
    modal_mesh mesh = given_box(vec3_all(1), cuts);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        ((vec3 *)mesh.vertices)[i] = vec3_scale(vec3_normalize(mesh.vertices[i]), radius);
    return mesh;
}

void release_given(modal_mesh mesh) {
    free((void *)mesh.vertices);
    free((void *)mesh.triangles);
}

modal_model *given_model(modal_mesh mesh, given_shape_fn *shape, size_t count, double lowest,
                         double step, double damping) {
    modal_model *model = alloc_array(1, sizeof *model);
    require(model && modal_material_find("steel", &model->material, NULL) == AIRBEND_OK);
    model->volume = 1e-4;
    model->clamped = true;
    model->surface = (model_surface){.vertex_count = mesh.vertex_count,
                                     .vertices = (vec3 *)mesh.vertices,
                                     .normals = alloc_array(mesh.vertex_count, sizeof(vec3)),
                                     .corners = (uint32_t *)mesh.triangles,
                                     .triangle_count = mesh.triangle_count,
                                     .closed_count = mesh.triangle_count};
    float *values = alloc_array(3 * mesh.vertex_count * count, sizeof *values);
    model->modes = (shape_set){count, values, alloc_array(3 * count, sizeof(double))};
    model->frequencies = alloc_array(count, sizeof(double));
    model->damping = alloc_array(count, sizeof(double));
    require(values && model->frequencies && model->damping);
    for (size_t mode = 0; mode < count; mode++) {
        model->frequencies[mode] = lowest + step * (double)mode;
        model->damping[mode] = damping;
        for (size_t i = 0; i < 3 * mesh.vertex_count; i++)
            values[i * count + mode] =
                vec3_component(shape(mesh.vertices[i / 3], mode), (int)(i % 3));
    }
    return model;
}
