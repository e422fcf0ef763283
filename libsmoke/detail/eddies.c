#include "libsmoke/detail/eddies.h"

#include "common/math/random.h"
#include "common/memory.h"

#define EDDIES_PER_CELL 0.045f
#define LEAST_RADIUS 1.7f
#define MOST_RADIUS 3.9f
#define MEAN_LIFE 0.8f /* seconds */
/* An eddy's speed follows the shear that feeds it, and a little the speed of the air. */
#define SHEAR_SHARE 2.0f
#define SPEED_SHARE 0.2f
#define MOST_TURN 2.0f /* radians a step at the very centre; more tears the smoke */

static size_t home_count(const eddy_set *self) {
    return eddy_set_tile_count(self) * (size_t)self->homes[0];
}

static size_t first_slot(const eddy_set *self, size_t home) {
    return (size_t)(((uint64_t)home * self->count + home_count(self) - 1) / home_count(self));
}

static size_t home_of(const eddy_set *self, size_t slot) {
    return (size_t)((uint64_t)slot * home_count(self) / self->count);
}

typedef struct home_box {
    vec3 low, high;
} home_box;

static home_box box_of(const eddy_set *self, size_t home) {
    float ends[2][3];
    for (int axis = 0; axis < 3; home /= (size_t)self->homes[axis++])
        for (int end = 0; end < 2; end++)
            ends[end][axis] = (float)((int)(home % (size_t)self->homes[axis]) + end) /
                              (float)self->homes[axis] * (float)(self->cells[axis] - 1);
    return (home_box){{ends[0][0], ends[0][1], ends[0][2]}, {ends[1][0], ends[1][1], ends[1][2]}};
}

static vec3 held_in(home_box box, vec3 at) {
    return vec3_highest(vec3_lowest(at, box.high), box.low);
}

/* At any age. It depends only on the seed, the step and the slot, so threads don't matter. */
static eddy spawn(const eddy_set *self, uint64_t step, size_t slot, home_box home) {
    rng random = {self->seed};
    random.state = rng_next(&random) + step;
    random.state = rng_next(&random) + slot;
    random.state = rng_next(&random);

    eddy born = {.age = rng_range(&random, 0, 1)};
    born.position.x = rng_range(&random, home.low.x, home.high.x);
    born.position.y = rng_range(&random, home.low.y, home.high.y);
    born.position.z = rng_range(&random, home.low.z, home.high.z);
    born.position = held_in(home, born.position);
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
    memset(self->eddies, 0, self->count * sizeof *self->eddies);
}

bool eddy_set_create(eddy_set *self, const int cells[3], uint64_t seed) {
    *self = (eddy_set){.cells = {cells[0], cells[1], cells[2]}, .seed = seed};
    self->count = 1 + (size_t)((double)cells[0] * cells[1] * cells[2] * EDDIES_PER_CELL);
    for (int axis = 0; axis < 3; axis++)
        self->homes[axis] = (cells[axis] + TILE_CELLS - 1) / TILE_CELLS;
    memcpy(self->tiles, self->homes + 1, sizeof self->tiles);
    self->eddies = alloc_array(self->count, sizeof *self->eddies);
    self->has_wanderer = alloc_array(home_count(self), sizeof *self->has_wanderer);
    self->swirls = alloc_array(self->count, sizeof *self->swirls);
    self->swirl_counts = alloc_array(eddy_set_tile_count(self), sizeof *self->swirl_counts);
    self->sorted = alloc_array(self->count, sizeof *self->sorted);
    self->tile_first = alloc_array(eddy_set_tile_count(self) + 1, sizeof *self->tile_first);
    if (self->eddies && self->has_wanderer && self->swirls && self->swirl_counts && self->sorted &&
        self->tile_first)
        return true;
    eddy_set_release(self);
    return false;
}

void eddy_set_release(eddy_set *self) {
    free(self->eddies);
    free(self->has_wanderer);
    free(self->swirls);
    free(self->swirl_counts);
    free(self->sorted);
    free(self->tile_first);
    *self = (eddy_set){0};
}

static vec3 keep_inside(const int cells[3], vec3 at) {
    return (vec3){clampf(at.x, 0, (float)(cells[0] - 1)), clampf(at.y, 0, (float)(cells[1] - 1)),
                  clampf(at.z, 0, (float)(cells[2] - 1))};
}

eddy eddy_set_get(const eddy_set *self, size_t slot) {
    return self->eddies[slot].radius > 0 ? self->eddies[slot]
                                         : spawn(self, 0, slot, box_of(self, home_of(self, slot)));
}

bool eddy_set_put(eddy_set *self, size_t slot, eddy item) {
    if (!(vec3_distance(keep_inside(self->cells, item.position), item.position) == 0 &&
          vec3_length(item.axis) < 2 && item.radius >= 1 && item.radius <= TILE_CELLS &&
          item.age >= 0 && item.age <= 1 && item.ageing > 0 && isfinite(item.ageing)))
        return false;
    self->eddies[slot] = item;
    self->has_wanderer[home_of(self, slot)] = true;
    return true;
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

static int nearest(float place) {
    return (int)(place + 0.5f);
}

static bool is_in_smoke(const smoky_cells *smoky, vec3 at) {
    row_span run = smoky_run(smoky, nearest(at.y), nearest(at.z));
    return nearest(at.x) >= run.begin && nearest(at.x) < run.end;
}

/* Adds the swirls that its eddies make after `next`, and returns the end of those. */
static swirl *advance_home(const advance_job *job, size_t home, home_box box, bool has_smoke,
                           swirl *next) {
    const eddy_set *set = job->set;
    set->has_wanderer[home] = false;
    for (size_t slot = first_slot(set, home), end = first_slot(set, home + 1); slot < end; slot++) {
        eddy *self = &set->eddies[slot];
        *self = eddy_set_get(set, slot);
        if (!has_smoke && vec3_equal(held_in(box, self->position), self->position))
            continue;
        self->age += self->ageing * job->step->seconds;
        if (self->age >= 1) {
            float overshoot = self->age - floorf(self->age);
            *self = spawn(set, set->steps, slot, box);
            self->age = has_smoke ? overshoot : self->age;
        }
        if (is_in_smoke(job->step->smoky, self->position)) {
            swirl made = ride(self, job->step);
            if (made.radius > 0)
                *next++ = made;
        }
        set->has_wanderer[home] = true;
    }
    return next;
}

static void advance_row_of_homes(void *context, size_t row, size_t worker) {
    (void)worker;
    const advance_job *job = context;
    const eddy_set *set = job->set;
    const size_t first = row * (size_t)set->homes[0];
    const home_box all = box_of(set, first);
    row_span smoke = {0};
    for (int z = nearest(all.low.z); z <= nearest(all.high.z); z++)
        for (int y = nearest(all.low.y); y <= nearest(all.high.y); y++)
            smoke = span_union(smoke, smoky_run(job->step->smoky, y, z));
    swirl *const swirls = set->swirls + first_slot(set, first), *next = swirls;
    for (size_t home = first; home < first + (size_t)set->homes[0]; home++) {
        if (smoke.begin == smoke.end && !set->has_wanderer[home])
            continue;
        const home_box box = box_of(set, home);
        bool has_smoke = nearest(box.high.x) >= smoke.begin && nearest(box.low.x) < smoke.end;
        if (has_smoke || set->has_wanderer[home])
            next = advance_home(job, home, box, has_smoke, next);
    }
    set->swirl_counts[row] = (uint32_t)(next - swirls);
}

static size_t tile_of(const eddy_set *self, const swirl *one) {
    return (size_t)(nearest(one->position.z) / TILE_CELLS) * (size_t)self->tiles[0] +
           (size_t)(nearest(one->position.y) / TILE_CELLS);
}

/* A counting sort that fills each tile from its end. */
static void sort_swirls(const eddy_set *self) {
    uint32_t *first = self->tile_first;
    memset(first, 0, (eddy_set_tile_count(self) + 1) * sizeof *first);
    for (int places = 0; places < 2; places++) {
        for (size_t row = 0; row < eddy_set_tile_count(self); row++) {
            const swirl *one = self->swirls + first_slot(self, row * (size_t)self->homes[0]);
            for (const swirl *end = one + self->swirl_counts[row]; one < end; one++) {
                if (places)
                    self->sorted[--first[tile_of(self, one)]] = *one;
                else
                    first[tile_of(self, one)]++;
            }
        }
        for (size_t tile = 1; !places && tile <= eddy_set_tile_count(self); tile++)
            first[tile] += first[tile - 1];
    }
}

void eddy_set_advance(eddy_set *self, const eddy_step *step, pool *workers) {
    self->steps++;
    pool_run(workers, eddy_set_tile_count(self), advance_row_of_homes, &(advance_job){self, step});
    sort_swirls(self);
}
