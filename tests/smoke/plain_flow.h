/* A flow in packed arrays, for testing detail and rendering without a solver. */
#ifndef TESTS_SMOKE_PLAIN_FLOW_H
#define TESTS_SMOKE_PLAIN_FLOW_H

#include <smoke/detail.h>

#define PLAIN_CELL_SIZE 0.125f

typedef struct plain_flow {
    smoke_flow flow;
    smoke_field density_field, velocity_fields[3], solid_field;
    float *density, *velocity[3], *solid;
    size_t cell_count;
} plain_flow;

/* Still, clean air, with its lowest corner at the origin. */
plain_flow *plain_flow_create(int width, int height, int depth);
void plain_flow_free(plain_flow *self);

static inline size_t plain_index(const smoke_field *field, int x, int y, int z) {
    return (size_t)x + (size_t)y * field->row_stride + (size_t)z * field->slice_stride;
}

/* Replaces the density with a soft ball. Lengths are in cells. */
void plain_flow_set_ball(plain_flow *self, airbend_vec3 centre, float radius);
/* A drift in m/s, plus a turning about the domain's Z axis in rad/s. */
void plain_flow_set_motion(plain_flow *self, airbend_vec3 drift, float turning);

/* You free these. */
smoke_detail *plain_flow_detail(const plain_flow *self, int upsample, float strength,
                                size_t threads);
float *copy_fine_density(smoke_detail *detail, size_t *count);

#endif
