#include "common/memory.h"
#include "libsmoke/render/medium_rays.h"
#include "libsmoke/render/solid_rays.h"

/* Light meets no more optical depth than this in one sample. A steeper fall would show the samples
 * as terraces, and real smoke spreads light beneath its surface too. */
#define DEEPEST_SAMPLE 2.2f
#define SELF_SHADOW 0.65f
#define IN_SOLID_SHADOW 0.3f /* what is left of the deepest octave */

SIMD_INLINE vi load_bytes(const uint8_t *from) {
#if SIMD_LANES == 16
    return (vi)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)from));
#elif SIMD_LANES == 8
    return (vi)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)from));
#else
    return (vi){from[0], from[1], from[2], from[3]};
#endif
}

SIMD_INLINE void store_words(uint16_t *to, vi values) {
    vcodes narrow = __builtin_convertvector(values, vcodes);
    memcpy(to, &narrow, sizeof narrow);
}

SIMD_INLINE void store_bytes(uint8_t *to, vi values) {
#if SIMD_LANES == 8
    __m128i words = _mm_packus_epi32(_mm256_castsi256_si128((__m256i)values),
                                     _mm256_extracti128_si256((__m256i)values, 1));
    _mm_storel_epi64((__m128i *)to, _mm_packus_epi16(words, words));
#else
    vbytes narrow = __builtin_convertvector(values, vbytes);
    memcpy(to, &narrow, sizeof narrow);
#endif
}

SIMD_INLINE vf3 sample_positions(const lighting *self, int x, int y, int z) {
    vf3 at = {vf_ramp(x), vf_set((float)y), vf_set((float)z)};
    return vf3_scale(vf3_sub(at, vf3_set(self->shift)), vf_set(1 / self->per_cell));
}

/* The samples of a row that are near anything that can be seen. */
static row_span samples_in_use(const lighting *self, int y, int z) {
    const int factor = self->medium->fields.smoke->factor, shift = __builtin_ctz((unsigned)factor);
    row_span run = medium_run(self->medium, 2 * (y + self->first[1]) >> shift,
                              2 * (z + self->first[2]) >> shift);
    if (run.begin == run.end)
        return run;
    return (row_span){MAX(run.begin * factor / 2 - self->first[0], 0),
                      MIN(run.end * factor / 2 + 1 - self->first[0], self->samples.size[0])};
}

/* ---- Optical depths ---- */

/* Weights 1, 2, 1 about every other voxel, of biased levels that are held to a ceiling. */
SIMD_INLINE vf filter_row(const uint16_t *voxels, vf ceiling) {
    const uint32_t field = 0xFFFFu << VOXEL_SHIFT;
    vu before, pairs;
    memcpy(&before, voxels - 1, sizeof before);
    memcpy(&pairs, voxels, sizeof pairs);
    vf left = (vf)((before << VOXEL_SHIFT & field) | VOXEL_EXPONENT);
    vf middle = (vf)((pairs << VOXEL_SHIFT & field) | VOXEL_EXPONENT);
    vf right = (vf)((pairs >> (16 - VOXEL_SHIFT) & field) | VOXEL_EXPONENT);
    return vf_fma(vf_min(middle, ceiling), vf_set(2),
                  vf_min(left, ceiling) + vf_min(right, ceiling));
}

SIMD_INLINE vf filter_slice(const uint16_t *voxels, ptrdiff_t row, vf ceiling) {
    return vf_fma(filter_row(voxels, ceiling), vf_set(2),
                  filter_row(voxels - row, ceiling) + filter_row(voxels + row, ceiling));
}

static void find_depths(const lighting *self, int z) {
    const medium *smoke = self->medium;
    const voxel_grid fine = smoke->fields.smoke->voxels;
    const vf ceiling = vf_set(DEEPEST_SAMPLE / (self->depth_per_level + 1e-30f) + VOXEL_BIAS);
    for (int y = 0; y < self->samples.size[1]; y++) {
        uint16_t *depths = voxel_grid_row(&self->samples, y, z);
        memset(depths, 0, (size_t)self->samples.row * sizeof *depths);
        const uint16_t *voxels =
            voxel_grid_row(&fine, 2 * (y + self->first[1]), 2 * (z + self->first[2]));
        const row_span used = samples_in_use(self, y, z);
        for (int x = used.begin / SIMD_LANES * SIMD_LANES; x < used.end; x += SIMD_LANES) {
            const uint16_t *at = voxels + 2 * (ptrdiff_t)(x + self->first[0]);
            for (int slice = -1; slice <= 1; slice++)
                for (int row = 2; row <= 3; row++)
                    prefetch_above(at + 2 * SIMD_LANES - 1,
                                   slice * fine.slice + (row + 2) * fine.row);
            vf sum = vf_fma(filter_slice(at, fine.row, ceiling), vf_set(2),
                            filter_slice(at - fine.slice, fine.row, ceiling) +
                                filter_slice(at + fine.slice, fine.row, ceiling));
            vf level = vf_max(sum * (1.0f / 64) - (float)VOXEL_BIAS, vf_set(0));
            level *=
                fade_share(smoke, fade_presence(smoke, sample_positions(self, x, y, z)), level);
            vf depth = vf_min(level * self->depth_per_level, vf_set(DEEPEST_SAMPLE));
            vi is_used = lanes_within(x, used.end) & ~lanes_within(x, used.begin);
            store_words(depths + x,
                        is_used & vi_from_float(depth * (float)LIGHT_DEPTH_CODES + 0.5f));
        }
    }
}

/* ---- Sweeps ---- */

SIMD_INLINE vf filter_shade(const float *from, const float weights[3]) {
    return vf_fma(vf_load(from), vf_set(weights[0]),
                  vf_fma(vf_load(from + 1), vf_set(weights[1]), vf_load(from + 2) * weights[2]));
}

/* A row of the layer that is being lit, after `done` others. */
typedef struct sweep_row {
    const float *before;
    float *shade;
} sweep_row;

SIMD_INLINE sweep_row row_of_sweep(const light_sweep *plan, int done, int row) {
    float *first = plan->shade + (SWEEP_BORDER + row) * plan->shade_row + CPU_MAX_LANES;
    const ptrdiff_t to_taps = plan->first_tap[0] + plan->first_tap[1] * plan->shade_row;
    return (sweep_row){first + (done + 1) % 2 * plan->shade_layer + to_taps,
                       first + done % 2 * plan->shade_layer};
}

/* Takes the depths' codes from `at` on, and returns their bytes of light. */
SIMD_INLINE vi carry_light(const light_sweep *plan, sweep_row row, int at, int width, vi codes) {
    vf arriving = vf_set(1);
#pragma GCC unroll 3
    for (int tap = 0; tap < 3; tap++)
        arriving = vf_fma(filter_shade(row.before + tap * plan->shade_row + at, plan->weights[0]),
                          vf_set(-plan->weights[1][tap]), arriving);
    vf depth = vf_from_int(codes) * plan->depth_scale;
    /* A series for exp(-depth / 4), squared twice. */
    vf through = vf_fma(vf_fma(depth, vf_set(1.0f / 32), vf_set(-0.25f)), depth, vf_set(1));
    through *= through;
    vf leaving = arriving * through * through;
    vf_store(row.shade + at, vf_keep(lanes_within(at, width), 1 - leaving));
    return vi_from_float(vf_lerp(arriving, leaving, vf_set(SELF_SHADOW)) * 255 + 0.5f);
}

/* Through layers whose rows lie along X. */
static void sweep_along_rows(const voxel_grid grid, const light_sweep plan) {
    const ptrdiff_t steps[3] = {1, grid.row, grid.slice}, through = steps[plan.axes[2]];
    const ptrdiff_t ahead = plan.is_reversed ? -through : through;
    const int layers = grid.size[plan.axes[2]];
    for (int done = 0; done < layers; done++) {
        for (int row = 0; row < grid.size[plan.axes[1]]; row++) {
            const sweep_row at = row_of_sweep(&plan, done, row);
            const ptrdiff_t start =
                (plan.is_reversed ? layers - 1 - done : done) * through + row * steps[plan.axes[1]];
            for (int x = 0; x < grid.size[0]; x += SIMD_LANES) {
                const uint16_t *depths = grid.codes + start + x;
                uint8_t *arrived = plan.arrived + start + x;
                prefetch_above(depths, ahead);
                prefetch_above((const uint16_t *)(const void *)arrived, ahead / 2);
                store_bytes(arrived, carry_light(&plan, at, x, grid.size[0], codes_load(depths)));
            }
        }
    }
}

/* Copies the depths of a vector's worth of layers across X into the plan's turned layers, or their
 * light back. */
static void turn_layers(const voxel_grid *grid, const light_sweep *plan, int x, bool is_back) {
    for (int z = 0; z < grid->size[2]; z++) {
        for (int y = 0; y < grid->size[1]; y += SIMD_LANES) {
            float *turned = plan->turned + z * plan->shade_row + y;
            const ptrdiff_t start = voxel_grid_row(grid, y, z) - grid->codes + x;
            const int rows = MIN(SIMD_LANES, grid->size[1] - y);
            vf square[SIMD_LANES];
            for (ptrdiff_t i = 0; i < SIMD_LANES; i++)
                square[i] =
                    is_back ? vf_load(turned + i * plan->shade_layer)
                            : (vf)codes_load(grid->codes + start + MIN(i, rows - 1) * grid->row);
            lanes_transpose(square);
            for (ptrdiff_t i = 0; i < (is_back ? rows : SIMD_LANES); i++) {
                if (is_back)
                    store_bytes(plan->arrived + start + i * grid->row, (vi)square[i]);
                else
                    vf_store(turned + i * plan->shade_layer, square[i]);
            }
        }
    }
}

static void sweep_across_x(const voxel_grid grid, const light_sweep plan) {
    const int layers = grid.size[0];
    for (int done = 0; done < layers; done++) {
        const int x = plan.is_reversed ? layers - 1 - done : done, lane = x % SIMD_LANES;
        const int first_lane = plan.is_reversed ? SIMD_LANES - 1 : 0;
        if (done == 0 || lane == first_lane)
            turn_layers(&grid, &plan, x - lane, false);
        for (int z = 0; z < grid.size[2]; z++) {
            const sweep_row at = row_of_sweep(&plan, done, z);
            float *turned = plan.turned + lane * plan.shade_layer + z * plan.shade_row;
            for (int y = 0; y < grid.size[1]; y += SIMD_LANES)
                vf_store(turned + y,
                         (vf)carry_light(&plan, at, y, grid.size[1], (vi)vf_load(turned + y)));
        }
        if (done == layers - 1 || lane == SIMD_LANES - 1 - first_lane)
            turn_layers(&grid, &plan, x - lane, true);
    }
}

static void sweep(const lighting *self, const light_sweep *plan) {
    if (plan->axes[2] == AXIS_X)
        sweep_across_x(self->samples, *plan);
    else
        sweep_along_rows(self->samples, *plan);
}

/* ---- Solids ---- */

static void trace_solids(const lighting *self, int row) {
    const solid_shadows *map = &self->blocked;
    const solid_set *solids = self->solids;
    const float lead = vec3_dot(solids->bounds.centre, self->to_light) + solids->bounds.radius + 1;
    vec3 start = vec3_add(vec3_add(map->origin, vec3_scale(map->across[1], (float)row)),
                          vec3_scale(self->to_light, lead));
    for (int x = 0; x < map->width; x += SIMD_LANES) {
        rays packet = {vf3_along(vf3_set(start), vf3_set(map->across[0]), vf_ramp(x)),
                       vf3_set(vec3_scale(self->to_light, -1))};
        vf far = vf_set(RAY_FAR);
        bool may_meet = may_meet_solids(solids, &packet, 0, far);
        for (size_t i = 0; may_meet && i < solids->count; i++) {
            contact met = trace_solid(&solids->items[i], &packet, 0, far, NULL);
            far = vf_select(met.coverage > 0.5f, met.distance, far);
        }
        vf_store(map->distances + (ptrdiff_t)row * map->width + x, far - lead);
    }
}

/* The share of the four nearest rays that have met a solid by these points. */
SIMD_INLINE vf share_blocked(const lighting *self, vf3 points) {
    const solid_shadows *map = &self->blocked;
    const float squared = self->per_cell * self->per_cell;
    vf3 offset = vf3_sub(points, vf3_set(map->origin));
    vf right, down, blocked[4];
    vi index =
        split_position(vf3_dot(offset, vf3_set(map->across[0])) * squared, map->width - 1, &right) +
        split_position(vf3_dot(offset, vf3_set(map->across[1])) * squared, map->height - 1, &down) *
            map->width;
    /* The bias keeps the smoke on a solid's lit side lit. */
    vf distance = -vf3_dot(offset, vf3_set(self->to_light)) - 1.5f / self->per_cell;
    for (int corner = 0; corner < 4; corner++) {
        vf reached =
            fetch_floats(map->distances + corner % 2 + (ptrdiff_t)(corner / 2) * map->width, index);
        blocked[corner] = vf_saturate((distance - reached) * self->per_cell);
    }
    return vf_lerp(vf_lerp(blocked[0], blocked[1], right), vf_lerp(blocked[2], blocked[3], right),
                   down);
}

static void combine(const lighting *self, int z) {
    const voxel_grid grid = self->samples;
    for (int y = 0; y < grid.size[1]; y++) {
        const ptrdiff_t row = voxel_grid_row(&grid, y, z) - grid.codes;
        const row_span used = self->blocked.height ? samples_in_use(self, y, z) : (row_span){0, 0};
        for (int x = 0; x < grid.size[0]; x += SIMD_LANES) {
            vi sun = load_bytes(self->sun.arrived + row + x);
            if (x + SIMD_LANES > used.begin && x < used.end) {
                vf blocked = share_blocked(self, sample_positions(self, x, y, z));
                sun =
                    vi_from_float(vf_from_int(sun) * (1 - blocked * (1 - IN_SOLID_SHADOW)) + 0.5f);
            }
            store_words(grid.codes + row + x, sun | load_bytes(self->sky.arrived + row + x) << 8);
        }
    }
}

const light_kernels SIMD_NAME(light_kernels) = {find_depths, sweep, trace_solids, combine};
