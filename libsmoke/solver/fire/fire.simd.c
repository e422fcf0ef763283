/* Each kernel works on copies of its job and air, which its stores can't alias. */
#include "libsmoke/solver/fire/fire.h"

#include "libsmoke/field/flame.h"
#include "libsmoke/field/lanes.h"

/* Burning a unit of fuel closes the gap to the hottest temperature by exp(-this). */
#define HEATING 4.0f
/* In 1/s. Hot air also loses RADIATION times the fourth power of its temperature each second. */
#define COOLING 1.0f
#define RADIATION 1.0f
/* Heat glows fully where this much fuel is left, so that hot air alone is no flame. */
#define GLOWING_FUEL 0.003f
/* Less than these is dropped, so that advection can pass over the air that fire has left. */
#define LEAST_FUEL 1e-7f
#define LEAST_HEAT 1e-5f
/* Haze clears fully in air that is this warm. */
#define CLEARING_HEAT 0.001f
/* Of the thinning in one step. More only comes of a step that is much longer than the last. */
#define MOST_UNDONE 1.0f

SIMD_INLINE vf flame_of(vf fuel, vf heat) {
    return vf_saturate((heat - FAINTEST_FLAME_TEMPERATURE) *
                       (1 / (HOTTEST_FLAME_TEMPERATURE - FAINTEST_FLAME_TEMPERATURE))) *
           vf_saturate(fuel * (1 / GLOWING_FUEL));
}

/* 1 - exp(-x), which keeps its precision in the shortest steps. */
SIMD_INLINE vf share_gone(vf x) {
    return vf_select(x < 0.05f, x * (1 - x * (0.5f - x * (1.0f / 6 - x * (1.0f / 24)))),
                     1 - vf_exp(-x));
}

/* For values of at least 1: a guess from the exponent, and Newton's method. */
SIMD_INLINE vf inverse_cube_root(vf value) {
    vf root = (vf)(0x54A2FA8C - vi_from_float(vf_from_int((vi)value) * (1.0f / 3)));
    for (int round = 0; round < 3; round++)
        root = root * (4 - value * root * root * root) * (1.0f / 3);
    return root;
}

/* Both laws are integrated exactly, so no step is too long. */
SIMD_INLINE vf cool(vf heat, float dt) {
    heat -= heat * share_gone(vf_set(COOLING * dt));
    vf hot = vf_clamp(heat, vf_set(0), vf_set(1e6f));
    heat *= inverse_cube_root(1 + 3 * RADIATION * dt * hot * hot * hot);
    return vf_keep(vf_abs(heat) > LEAST_HEAT, heat);
}

/* Soot takes the colour of the smoke that it forms in, and is white in clean air. */
SIMD_INLINE void add_soot(const air *self, ptrdiff_t at, vf soot) {
    vf density = vf_load(self->channels[DENSITY_CHANNEL] + at);
    vf_store(self->channels[DENSITY_CHANNEL] + at, density + soot);
    for (int row = RED_CHANNEL; self->channels[RED_CHANNEL] && row <= BLUE_CHANNEL; row++) {
        vf amount = vf_load(self->channels[row] + at);
        vf color = vf_saturate((amount + FLT_MIN) / (density + FLT_MIN));
        vf_store(self->channels[row] + at, vf_fma(color, soot, amount));
    }
}

/* Takes up to `most` off the density, keeps its colour, and returns what it took. */
SIMD_INLINE vf clear_haze(const air *self, ptrdiff_t at, vf most) {
    const vf density = vf_load(self->channels[DENSITY_CHANNEL] + at);
    const vf gone = vf_clamp(density, vf_set(0), most);
    vf_store(self->channels[DENSITY_CHANNEL] + at, density - gone);
    for (int row = RED_CHANNEL; self->channels[RED_CHANNEL] && row <= BLUE_CHANNEL; row++) {
        const vf amount = vf_load(self->channels[row] + at);
        vf_store(self->channels[row] + at, amount * (1 - gone / vf_max(density, vf_set(FLT_MIN))));
    }
    return gone;
}

/* Returns the fuel burnt, and adds to the smoke cleared. */
SIMD_INLINE vf burn_cells(const burn_job *job, const air *self, ptrdiff_t at, vi within,
                          vf *cleared) {
    float *fuels = self->channels[FUEL_CHANNEL] + at, *heats = self->channels[HEAT_CHANNEL] + at;
    vf fuel = vf_keep(within, vf_load(fuels)), heat = vf_keep(within, vf_load(heats)), burnt = {0};
    if (vi_any(fuel != 0)) {
        vf lit = vf_saturate((heat - IGNITION_TEMPERATURE) *
                             (1 / (LIT_TEMPERATURE - IGNITION_TEMPERATURE)));
        burnt = fuel * share_gone(job->burning * lit * lit * (3 - 2 * lit));
        burnt = vf_min(burnt, vf_set(job->most_burnt));
        if (self->solid)
            burnt = vf_keep(vf_load(self->solid + at) == 0, burnt);
        fuel = vf_keep(fuel - burnt > LEAST_FUEL, fuel - burnt);
        heat += vf_max(HOTTEST_FLAME_TEMPERATURE - heat, vf_set(0)) * share_gone(HEATING * burnt);
        vf_store(fuels, fuel);
        add_soot(self, at, burnt * job->soot);
    }
    if (vi_any(heat != 0)) {
        heat = cool(heat, job->dt);
        vf_store(heats, heat);
        /* Where fuel is left, the least smoke still has to give its colour to the soot. */
        if (job->clearing > 0)
            *cleared += clear_haze(self, at,
                                   job->clearing * vf_saturate(heat * (1 / CLEARING_HEAT)) *
                                       vf_saturate(1 - fuel * (1 / GLOWING_FUEL)));
    }
    vf_store(self->flame + at, flame_of(fuel, heat));
    vf_store(self->expansion + at, burnt * job->expansion);
    return burnt;
}

static void burn(void *context, size_t layer, size_t worker) {
    (void)worker;
    const burn_job job = *(const burn_job *)context;
    const air self = *job.air;
    const grid_layer rows = grid_layer_at(&self.grid, (int)layer);
    const int width = self.grid.size[AXIS_X];
    double burnt = 0, cells = 0, cleared = 0;
    FOR_EACH_ROW(rows, self.grid.size[AXIS_Z], z) {
        FOR_EACH_RUN(&self.grid, rows.tiles[z], width, run) {
            vf sums = {0}, gone = {0};
            for (int x = run.begin; x < run.end; x += SIMD_LANES)
                sums += burn_cells(&job, &self, rows.starts[z] + x, lanes_within(x, width), &gone);
            cleared += vi_any(gone != 0) ? vf_sum(gone) : 0;
            burnt += vi_any(sums != 0) ? vf_sum(sums) : 0;
            cells += run.end - run.begin;
        }
    }
    self.partials[layer].values[FIRE_BURNT] = burnt;
    self.partials[layer].values[FIRE_CELLS] = cells;
    self.partials[layer].values[FIRE_CLEARED] = cleared;
}

static void find_flame(void *context, size_t layer, size_t worker) {
    (void)worker;
    const air self = *((const burn_job *)context)->air;
    const grid_layer rows = grid_layer_at(&self.grid, (int)layer);
    FOR_EACH_ROW(rows, self.grid.size[AXIS_Z], z) {
        FOR_EACH_X(&self.grid, rows.tiles[z], self.grid.size[AXIS_X], x) {
            ptrdiff_t at = rows.starts[z] + x;
            vf_store(self.flame + at, flame_of(vf_load(self.channels[FUEL_CHANNEL] + at),
                                               vf_load(self.channels[HEAT_CHANNEL] + at)));
        }
    }
}

static void add_expansion(void *context, size_t layer, size_t worker) {
    (void)worker;
    const burn_job job = *(const burn_job *)context;
    const air self = *job.air;
    const grid_layer rows = grid_layer_at(&self.grid, (int)layer);
    FOR_EACH_ROW(rows, self.grid.size[AXIS_Z], z) {
        float *row = self.expansion + rows.starts[z];
        FOR_EACH_X(&self.grid, rows.tiles[z], self.grid.size[AXIS_X], x)
            vf_store(row + x, vf_load(row + x) + job.expansion);
    }
}

/* As a share of a cell's air. */
SIMD_INLINE vf growth_of(vf expansion, float per_speed) {
    return vf_clamp(expansion * per_speed, vf_set(-MOST_UNDONE), vf_set(MOST_UNDONE));
}

/* New air comes with the speed that the air had before it thinned, which keeps a fireball's
 * momentum whole though some of the thinned air has left its cell. */
SIMD_INLINE vf speed_regained(vf growth) {
    return growth * vf_exp(growth);
}

/* A face takes the mean of its cells. Those on the domain's sides or the tiles' border have one. */
static void undo_thinning(void *context, size_t layer, size_t worker) {
    (void)worker;
    const burn_job job = *(const burn_job *)context;
    const air self = *job.air;
    const int y = (int)layer, width = self.grid.size[AXIS_X];
    const grid_layer rows = grid_layer_at(&self.grid, y),
                     lower = grid_layer_at(&self.grid, MAX(y - 1, 0));
    const float per_speed = job.dt / self.domain.cell_size;
    FOR_EACH_ROW(rows, self.grid.size[AXIS_Z], z) {
        const int front = MAX(z - 1, 0);
        FOR_EACH_X(&self.grid, rows.tiles[z], width, x) {
            const ptrdiff_t at = rows.starts[z] + x;
            const vi within = lanes_within(x, width);
            const vf own = vf_load(self.expansion + at);
            const vf before[AXIS_COUNT] = {
                vf_select(vi_ramp() + x > run_.begin, vf_load(self.expansion + at - 1), own),
                tiles_hold(lower.tiles[z], x) ? vf_load(self.expansion + lower.starts[z] + x) : own,
                tiles_hold(rows.tiles[front], x) ? vf_load(self.expansion + rows.starts[front] + x)
                                                 : own};
            if (!vi_any(within &
                        ((own != 0) | (before[0] != 0) | (before[1] != 0) | (before[2] != 0))))
                continue;
            UNROLLED
            for (int axis = 0; axis < AXIS_COUNT; axis++) {
                vf velocity = vf_load(self.velocity[axis] + at);
                vf gain =
                    vf_keep(within, speed_regained(growth_of(own + before[axis], per_speed / 2)));
                vf_store(self.velocity[axis] + at, vf_fma(velocity, gain, velocity));
            }
            /* Air that has only just come here was thinned less, and must not overheat. */
            vf heat = vf_keep(within, vf_load(self.channels[HEAT_CHANNEL] + at));
            vf_store(self.channels[HEAT_CHANNEL] + at,
                     vf_min(heat * vf_exp(growth_of(own, per_speed)),
                            vf_max(heat, vf_set(HOTTEST_FLAME_TEMPERATURE))));
        }
    }
}

const fire_kernels SIMD_NAME(fire_kernels) = {undo_thinning, burn, find_flame, add_expansion};
