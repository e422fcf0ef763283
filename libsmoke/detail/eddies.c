#include "libsmoke/detail/eddies.h"

#include "common/math/random.h"
#include "common/memory.h"

enum { EDDIES_PER_TASK = 512 };

#define EDDIES_PER_CELL 0.045f
#define LEAST_RADIUS 1.7f
#define MOST_RADIUS 3.9f
#define MEAN_LIFE 0.8f /* seconds */
/* An eddy's speed follows the shear that feeds it, and a little the speed of the air. */
#define SHEAR_SHARE 2.0f
#define SPEED_SHARE 0.2f
#define MOST_TURN 2.0f /* radians a step at the very centre; more tears the smoke */

static size_t tile_count(const eddy_set *self) {
    return (size_t)self->tiles[0] * (size_t)self->tiles[1];
}

/* Depends only on the seed, the step and the slot, so threads don't matter. */
static eddy spawn(const eddy_set *self, size_t slot) {
    rng random = {self->seed};
    random.state = rng_next(&random) + self->steps;
    random.state = rng_next(&random) + slot;
    random.state = rng_next(&random);

    eddy born = {0};
    born.position.x = rng_range(&random, 0, (float)(self->cells[0] - 1));
    born.position.y = rng_range(&random, 0, (float)(self->cells[1] - 1));
    born.position.z = rng_range(&random, 0, (float)(self->cells[2] - 1));
    float height = rng_range(&random, -1, 1), angle = rng_range(&random, 0, 2 * PI_F);
    float across = sqrtf(1 - height * height);
    born.axis = (vec3){across * cosf(angle), height, across * sinf(angle)};
    /* Each octave of sizes fills the same volume. */
    float many = powf(LEAST_RADIUS, -3), few = powf(MOST_RADIUS, -3);
    born.radius = 1 / cbrtf(rng_range(&random, few, many));
    born.ageing = 1 / (MEAN_LIFE * rng_range(&random, 0.6f, 1.4f));
    return born;
}

void eddy_set_reset(eddy_set *self) {
    self->steps = 0;
    for (size_t slot = 0; slot < self->count; slot++) {
        self->eddies[slot] = spawn(self, slot);
        self->eddies[slot].age = (float)slot / (float)self->count;
    }
}

bool eddy_set_create(eddy_set *self, const int cells[3], uint64_t seed) {
    *self = (eddy_set){.cells = {cells[0], cells[1], cells[2]}, .seed = seed};
    self->count = 1 + (size_t)((double)cells[0] * cells[1] * cells[2] * EDDIES_PER_CELL);
    for (int i = 0; i < 2; i++)
        self->tiles[i] = (cells[i + 1] + TILE_CELLS - 1) / TILE_CELLS;
    self->eddies = alloc_array(self->count, sizeof *self->eddies);
    self->swirls = alloc_array(self->count, sizeof *self->swirls);
    self->sorted = alloc_array(self->count, sizeof *self->sorted);
    self->tile_first = alloc_array(tile_count(self) + 1, sizeof *self->tile_first);
    if (!self->eddies || !self->swirls || !self->sorted || !self->tile_first) {
        eddy_set_release(self);
        return false;
    }
    eddy_set_reset(self);
    return true;
}

void eddy_set_release(eddy_set *self) {
    free(self->eddies);
    free(self->swirls);
    free(self->sorted);
    free(self->tile_first);
    *self = (eddy_set){0};
}

static vec3 keep_inside(const int cells[3], vec3 at) {
    return (vec3){clampf(at.x, 0, (float)(cells[0] - 1)), clampf(at.y, 0, (float)(cells[1] - 1)),
                  clampf(at.z, 0, (float)(cells[2] - 1))};
}

bool eddy_is_valid(const eddy_set *set, const eddy *self) {
    return vec3_distance(keep_inside(set->cells, self->position), self->position) == 0 &&
           vec3_length(self->axis) < 2 && self->radius >= 1 && self->radius <= TILE_CELLS &&
           self->age >= 0 && self->age <= 1 && self->ageing > 0 && isfinite(self->ageing);
}

/* A trilinear sample, and its gradient. */
static float sample_slope(const cell_grid *grid, vec3 at, vec3 *slope) {
    int x = (int)at.x, y = (int)at.y, z = (int)at.z;
    vec3 weight = {at.x - (float)x, at.y - (float)y, at.z - (float)z};
    vec3 planes[2]; /* the slopes along X and Y, and the value */
    for (int k = 0; k < 2; k++) {
        const float *low = cell_grid_row(grid, y, z + k) + x, *high = low + grid->row;
        float low_slope = low[1] - low[0], high_slope = high[1] - high[0];
        float low_value = low[0] + low_slope * weight.x;
        float rise = high[0] + high_slope * weight.x - low_value;
        planes[k] = (vec3){low_slope + (high_slope - low_slope) * weight.y, rise,
                           low_value + rise * weight.y};
    }
    vec3 between = vec3_lerp(planes[0], planes[1], weight.z);
    *slope = (vec3){between.x, between.y, planes[1].z - planes[0].z};
    return between.z;
}

static vec3 sample_motion(const cell_grid motion[3], vec3 at, vec3 slopes[3]) {
    return (vec3){sample_slope(&motion[0], at, &slopes[0]),
                  sample_slope(&motion[1], at, &slopes[1]),
                  sample_slope(&motion[2], at, &slopes[2])};
}

static swirl ride(eddy *self, const eddy_step *step) {
    const int *cells = step->motion->size;
    vec3 slopes[3];
    vec3 moved = sample_motion(step->motion, self->position, slopes);
    vec3 middle = keep_inside(cells, vec3_add(self->position, vec3_scale(moved, 0.5f)));
    moved = sample_motion(step->motion, middle, slopes);
    self->position = keep_inside(cells, vec3_add(self->position, moved));

    vec3 tilt = {vec3_dot(slopes[0], self->axis), vec3_dot(slopes[1], self->axis),
                 vec3_dot(slopes[2], self->axis)};
    self->axis = vec3_normalize(vec3_add(self->axis, tilt));
    if (self->radius < step->least_radius)
        return (swirl){0};

    float shear = sqrtf(vec3_dot(slopes[0], slopes[0]) + vec3_dot(slopes[1], slopes[1]) +
                        vec3_dot(slopes[2], slopes[2]));
    float drive = SHEAR_SHARE * shear + SPEED_SHARE * vec3_length(moved);
    float fade = 4 * self->age * (1 - self->age);
    /* Kolmogorov has the rate of turning go as radius^(-2/3); a square root is near and cheap. */
    float turn = step->strength * drive * sqrtf(2 / self->radius);
    turn = fade * turn * MOST_TURN / (turn + MOST_TURN);
    return (swirl){self->position, vec3_scale(self->axis, turn), self->radius};
}

typedef struct advance_job {
    const eddy_set *set;
    const eddy_step *step;
} advance_job;

static void advance_task(void *context, size_t task, size_t worker) {
    (void)worker;
    const advance_job *job = context;
    const eddy_set *set = job->set;
    size_t end = MIN((task + 1) * EDDIES_PER_TASK, set->count);
    for (size_t slot = task * EDDIES_PER_TASK; slot < end; slot++) {
        eddy *self = &set->eddies[slot];
        self->age += self->ageing * job->step->seconds;
        if (self->age >= 1) {
            float overshoot = self->age - floorf(self->age);
            *self = spawn(set, slot);
            self->age = overshoot;
        }
        vec3 nearest = vec3_add(self->position, (vec3){0.5f, 0.5f, 0.5f});
        row_span run = smoky_run(job->step->smoky, (int)nearest.y, (int)nearest.z);
        bool in_smoke = (int)nearest.x >= run.begin && (int)nearest.x < run.end;
        set->swirls[slot] = in_smoke ? ride(self, job->step) : (swirl){0};
    }
}

static size_t tile_of(const eddy_set *self, const swirl *one) {
    int y = (int)(one->position.y + 0.5f) / TILE_CELLS;
    int z = (int)(one->position.z + 0.5f) / TILE_CELLS;
    return (size_t)z * (size_t)self->tiles[0] + (size_t)y;
}

/* A counting sort that fills each tile from its end. */
static void sort_swirls(const eddy_set *self) {
    uint32_t *first = self->tile_first;
    memset(first, 0, (tile_count(self) + 1) * sizeof *first);
    for (size_t slot = 0; slot < self->count; slot++)
        if (self->swirls[slot].radius > 0)
            first[tile_of(self, &self->swirls[slot])]++;
    for (size_t tile = 1; tile <= tile_count(self); tile++)
        first[tile] += first[tile - 1];
    for (size_t slot = 0; slot < self->count; slot++)
        if (self->swirls[slot].radius > 0)
            self->sorted[--first[tile_of(self, &self->swirls[slot])]] = self->swirls[slot];
}

void eddy_set_advance(eddy_set *self, const eddy_step *step, pool *workers) {
    self->steps++;
    advance_job job = {self, step};
    pool_run(workers, (self->count + EDDIES_PER_TASK - 1) / EDDIES_PER_TASK, advance_task, &job);
    sort_swirls(self);
}
