/* A small plain flow and a view of it, for testing pictures. */
#ifndef TESTS_SMOKE_STUDIO_H
#define TESTS_SMOKE_STUDIO_H

#include "common/math/geometry.h"
#include "common/memory.h"
#include "tests/smoke/plain_flow.h"
#include "tests/support/testing.h"

#include <smoke/render.h>

/* Odd, so that one pixel is in the middle and packets hang over the edges. */
enum { SIZE = 65, MIDDLE = SIZE / 2, CELLS = 16 };
#define EXTENT (CELLS * PLAIN_CELL_SIZE)

typedef struct studio {
    plain_flow *air;
    smoke_view view;
    smoke_subject subject;
    size_t threads;
    /* These are part of the flow once use_flame or use_color has been called. */
    float flame[CELLS * CELLS * CELLS], color[3][CELLS * CELLS * CELLS];
    smoke_field flame_field, color_fields[3];
} studio;

/* White smoke in white light, seen from the front against nothing. */
int open_studio(void **state);
int close_studio(void **state);
#define studio_test(name) cmocka_unit_test_setup_teardown(name, open_studio, close_studio)

void fill_slab(const studio *self, int first_z, int end_z, float density);
void use_flame(studio *self);
void use_color(studio *self);

typedef struct plates {
    uint8_t rgba[SIZE][SIZE][4];
    float picture[SIZE][SIZE][4], smoke[SIZE][SIZE][4], fire[SIZE][SIZE][3],
        backdrop[SIZE][SIZE][4];
    float shadow[SIZE][SIZE], depth[SIZE][SIZE], motion[SIZE][SIZE][2];
} plates;

/* Every pass, good until the next call. depth_in may be NULL. */
const plates *take_plates(const studio *self, const float *depth_in);

#endif
