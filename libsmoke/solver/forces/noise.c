#include "libsmoke/solver/forces/noise.h"

#include "common/math/random.h"

/* Noise has this size, in metres, in domains whose unit is from one to four metres. */
#define USUAL_SIZE 0.25f
#define LEAST_ACROSS 4.0f
#define MOST_ACROSS 16.0f
#define GOLDEN_ANGLE 2.39996323f

float noise_usual_size(const domain_box *domain) {
    return clampf(USUAL_SIZE, domain->unit / MOST_ACROSS, domain->unit / LEAST_ACROSS);
}

/* Directions spiral over a sphere and lengths are dealt out of step with them, so that no seed
 * favours a way or a size. Returns cycles per cell, which are whole round a periodic axis. */
static vec3 cycles_of(const air *fluid, int number, float turn, float length) {
    float up = 1 - (2 * (float)number + 1) / NOISE_WAVES, across = sqrtf(1 - up * up);
    float angle = turn + GOLDEN_ANGLE * (float)number;
    float cycles[AXIS_COUNT] = {across * cosf(angle), up, across * sinf(angle)};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        float period = (float)fluid->grid.size[axis];
        cycles[axis] *= fluid->domain.cell_size / length;
        if (grid_is_periodic(&fluid->grid, axis))
            cycles[axis] = roundf(cycles[axis] * period) / period;
    }
    return (vec3){cycles[AXIS_X], cycles[AXIS_Y], cycles[AXIS_Z]};
}

void noise_plan(noise *self, const air *fluid, noise_style style, double time) {
    rng random = {style.seed};
    const float turn = rng_range(&random, 0, 2 * PI_F);
    for (int number = 0; number < NOISE_WAVES; number++) {
        float rank = (float)(number * 5 % NOISE_WAVES) / (NOISE_WAVES - 1);
        float length = style.size * powf(style.spread, 2 * rank - 1);
        vec3 cycles = cycles_of(fluid, number, turn, length);
        double hertz = style.hertz * sqrtf(USUAL_SIZE / length) * rng_range(&random, 0.6f, 1.4f);
        double phase = rng_range(&random, 0, 1) + (cycles.x + cycles.y + cycles.z) / 2 -
                       (number % 2 ? hertz : -hertz) * time;
        float lean = rng_range(&random, 0, 2 * PI_F);
        vec3 way = vec3_normalize(cycles),
             level = vec3_normalize(vec3_cross(way, (vec3){0.01f, 1}));
        vec3 push =
            vec3_add(vec3_scale(level, cosf(lean)), vec3_scale(vec3_cross(way, level), sinf(lean)));
        float height = clampf(length / fluid->domain.cell_size - style.least_cells + 1, 0, 1) *
                       (vec3_length(cycles) > 0 ? sqrtf(2.0f / NOISE_WAVES) : 0);
        cycles = height > 0 ? cycles : (vec3){0};
        self->waves[number] = (noise_wave){{cycles.x, cycles.y, cycles.z},
                                           (float)(phase - floor(phase)),
                                           height,
                                           {push.x * height, push.y * height, push.z * height}};
    }
}
