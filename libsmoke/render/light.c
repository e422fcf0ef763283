#include "libsmoke/render/light.h"

#include "common/memory.h"

/* The variance, in squared samples, by which light spreads sideways in each layer. */
#define SUN_SPREAD 0.2f
#define SKY_SPREAD 0.66f
#define SUN_OPACITY 0.25f /* that of the deepest octave, from which the others are found */
#define SKY_OPACITY 0.7f  /* scattered light gets much deeper than direct light */
#define SKY_LEAK 7.0f     /* in from the sides: e-foldings of shade over the domain's width */

/* The grid covers only the smoke, but its samples stay in the same places as the smoke grows, so
 * shadows don't shimmer. */
static bool place_samples(lighting *self) {
    const fine_grid *smoke = self->medium->fields.smoke;
    int size[3];
    for (int axis = 0; axis < 3; axis++) {
        int last_voxel = MIN(self->medium->end[axis] * smoke->factor, smoke->voxels.size[axis] - 1);
        self->first[axis] = self->medium->first[axis] * smoke->factor / 2;
        size[axis] = last_voxel / 2 - self->first[axis] + 1;
    }
    self->per_cell = (float)smoke->factor / 2;
    self->shift = vec3_sub(vec3_all(-0.25f), (vec3){(float)self->first[0], (float)self->first[1],
                                                    (float)self->first[2]});
    return voxel_grid_resize(&self->samples, size);
}

/* The weights have the mean of the light's slope, and at least this variance. */
static void plan_taps(light_sweep *self, int which, float slope, float spread) {
    float nearest = roundf(slope), rest = slope - nearest;
    float outer = MAX(spread + rest * rest, fabsf(rest));
    self->first_tap[which] = (int)nearest - 1;
    self->weights[which][0] = (outer - rest) / 2;
    self->weights[which][1] = 1 - outer;
    self->weights[which][2] = (outer + rest) / 2;
}

static light_sweep plan_sweep(const int size[3], vec3 to_light, float spread, float opacity) {
    /* Layers across X are slower, since their samples are not next to each other. */
    const float steepest = 1.75f;
    int through = fabsf(to_light.y) >= fabsf(to_light.z) ? AXIS_Y : AXIS_Z;
    if (fabsf(to_light.x) > steepest * fabsf(vec3_component(to_light, through)))
        through = AXIS_X;
    float rise = vec3_component(to_light, through);
    light_sweep self = {
        .axes = {through == AXIS_X ? AXIS_Y : AXIS_X, through == AXIS_Z ? AXIS_Y : AXIS_Z, through},
        .is_reversed = rise > 0,
        .depth_scale = opacity / (fabsf(rise) * LIGHT_DEPTH_CODES)};
    for (int i = 0; i < 2; i++)
        plan_taps(&self, i, vec3_component(to_light, self.axes[i]) / fabsf(rise), spread);
    self.shade_row = (ptrdiff_t)round_up((size_t)size[self.axes[0]], CPU_MAX_LANES) + CPU_MAX_LANES;
    self.shade_layer = self.shade_row * (size[self.axes[1]] + 2 * SWEEP_BORDER + 1);
    return self;
}

static bool plan_sweeps(lighting *self) {
    const int *size = self->samples.size, *cells = self->medium->fields.smoke->cells;
    self->sun = plan_sweep(size, self->to_light, SUN_SPREAD, SUN_OPACITY);
    self->sky = plan_sweep(size, (vec3){0, 1, 0}, SKY_SPREAD, SKY_OPACITY);
    float kept = expf(-SKY_LEAK / ((float)MIN(cells[0], cells[2]) * self->per_cell));
    for (int tap = 0; tap < 3; tap++)
        self->sky.weights[0][tap] *= kept;

    size_t plane = (size_t)self->samples.slice * ((size_t)size[2] + 1) + CPU_MAX_LANES;
    size_t sun_floats = 2 * (size_t)self->sun.shade_layer;
    size_t floats = sun_floats + 2 * (size_t)self->sky.shade_layer;
    size_t turned = self->sun.axes[2] == AXIS_X ? CPU_MAX_LANES * (size_t)self->sun.shade_layer : 0;
    if (2 * plane > self->byte_capacity) {
        /* Zeroed, since lookups read bytes between the rows, and with room to grow. */
        free(self->bytes);
        self->bytes = alloc_array(3, plane);
        self->byte_capacity = self->bytes ? 3 * plane : 0;
    }
    if (!self->bytes || !RESERVE(self->floats, self->float_capacity, floats + turned))
        return false;
    memset(self->floats, 0, floats * sizeof *self->floats);
    self->sun.arrived = self->bytes;
    self->sky.arrived = self->bytes + plane;
    self->sun.shade = self->floats;
    self->sun.turned = self->floats + floats;
    self->sky.shade = self->floats + sun_floats;
    return true;
}

/* The lattice covers the smoke as the light sees it, and like the samples it stays in place. */
static bool plan_solid_shadows(lighting *self) {
    solid_shadows *map = &self->blocked;
    map->width = map->height = 0;
    if (self->solids->count == 0)
        return true;
    vec3 other = fabsf(self->to_light.z) < 0.9f ? (vec3){0, 0, 1} : (vec3){1, 0, 0};
    vec3 directions[2] = {vec3_normalize(vec3_cross(self->to_light, other))};
    directions[1] = vec3_cross(directions[0], self->to_light);
    int size[2];
    map->origin = (vec3){0, 0, 0};
    for (int i = 0; i < 2; i++) {
        float least = INFINITY, most = -INFINITY;
        for (int corner = 0; corner < 8; corner++) {
            vec3 point = box_corner(self->medium->low, self->medium->high, corner);
            float at = vec3_dot(point, directions[i]) * self->per_cell;
            least = fminf(least, floorf(at) - 1);
            most = fmaxf(most, ceilf(at) + 1);
        }
        size[i] = (int)(most - least) + 1;
        map->across[i] = vec3_scale(directions[i], 1 / self->per_cell);
        map->origin = vec3_add(map->origin, vec3_scale(map->across[i], least));
    }
    map->width = (int)round_up((size_t)size[0], CPU_MAX_LANES);
    map->height = size[1];
    return RESERVE(map->distances, map->capacity, (size_t)map->width * (size_t)map->height);
}

typedef struct light_job {
    const lighting *self;
    const light_kernels *kernels;
} light_job;

static void depth_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const light_job *job = context;
    job->kernels->find_depths(job->self, (int)z);
}

static void sweep_task(void *context, size_t index, size_t worker) {
    (void)worker;
    const light_job *job = context;
    job->kernels->sweep(job->self, index ? &job->self->sky : &job->self->sun);
}

static void solids_task(void *context, size_t row, size_t worker) {
    (void)worker;
    const light_job *job = context;
    job->kernels->trace_solids(job->self, (int)row);
}

static void combine_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const light_job *job = context;
    job->kernels->combine(job->self, (int)z);
}

static float inverse_of_slope(float slope) {
    return 1 / (fabsf(slope) < 1e-12f ? 1e-12f : slope);
}

bool lighting_compute(lighting *self, const medium *smoke, const solid_set *solids,
                      const smoke_view *view, pool *workers, const light_kernels *kernels) {
    self->medium = smoke;
    self->solids = solids;
    self->to_light = vec3_normalize(view->light_direction);
    self->inverse = (vec3){inverse_of_slope(self->to_light.x), inverse_of_slope(self->to_light.y),
                           inverse_of_slope(self->to_light.z)};
    if (smoke->is_empty)
        return true;
    if (!place_samples(self) || !plan_sweeps(self) || !plan_solid_shadows(self))
        return false;
    self->depth_per_level = smoke->extinction * view->shadow / self->per_cell;
    light_job job = {self, kernels};
    pool_run(workers, (size_t)self->samples.size[2], depth_task, &job);
    pool_run(workers, 2, sweep_task, &job);
    pool_run(workers, (size_t)self->blocked.height, solids_task, &job);
    pool_run(workers, (size_t)self->samples.size[2], combine_task, &job);
    return true;
}

void lighting_release(lighting *self) {
    voxel_grid_release(&self->samples);
    free(self->blocked.distances);
    free(self->bytes);
    free(self->floats);
}
