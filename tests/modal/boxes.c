#include "tests/modal/boxes.h"

void boxes_add(box_mesh *self, vec3 low, vec3 high, quat turn) {
    static const uint32_t faces[][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    static const int halves[] = {0, 1, 2, 0, 2, 3};
    size_t first = 8 * self->count;
    for (size_t i = 0; i < 8; i++)
        self->vertices[first + i] = quat_rotate(
            turn, (vec3){(i & 1 ? high : low).x, (i & 2 ? high : low).y, (i & 4 ? high : low).z});
    for (size_t i = 0; i < 36; i++)
        self->triangles[36 * self->count + i] = (uint32_t)first + faces[i / 6][halves[i % 6]];
    self->count++;
}

modal_mesh boxes_mesh(const box_mesh *self) {
    return (modal_mesh){self->vertices, 8 * self->count, self->triangles, 12 * self->count};
}

modal_build_options cantilever_options(size_t mode_count, size_t basis_size) {
    static const modal_box wall = {{-INFINITY, -INFINITY, -INFINITY}, {0, INFINITY, INFINITY}};
    modal_build_options options;
    modal_build_options_init(&options, sizeof options);
    options.material.poisson = 0.3;
    options.clamps = &wall;
    options.clamp_count = 1;
    options.mode_count = mode_count;
    options.basis_size = basis_size;
    return options;
}
