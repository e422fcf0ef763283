/* A ray goes a stride at a time. Each stride takes four samples of the smoke and one of the light,
 * and is as long as what it is likely to hold allows.
 *
 * Nothing is jittered, and what a ray does never depends on its neighbours. Strides begin at whole
 * paces from a surface through the domain's middle, so they stay in place as the smoke moves. */
#include "libsmoke/render/march.h"

#include "libsmoke/field/color_vectors.h"
#include "libsmoke/render/medium_rays.h"

enum { SAMPLES = 4, LONGEST_STRIDE = 8 /* paces */, MOST_UNLIT = 8 };

#define VOXELS_PER_PACE 1.75f
#define OPAQUE_ENOUGH 0.005f
#define LEAST_DEPTH 0.00005f /* of a stride that is worth lighting */
/* A stride is four paces. It is doubled if one pace is likely to add less than this weight to the
 * pixel, plus this share of the weight that it has; and halved at each of the next two. */
#define SLIGHT_WEIGHT 0.003f
#define SLIGHT_SHARE 0.025f
#define DENSE_WEIGHT 0.25f
#define DENSEST_WEIGHT 0.8f

typedef struct stride {
    vi is_smoky, is_burning;
    vf paces;
} stride;

SIMD_INLINE stride plan_stride(const shading *job, const rays *packet, vf start, vf pace,
                               vf clear) {
    const medium *self = job->medium;
    const vi first = haze_index(self, rays_at(packet, start + 2 * pace));
    const vi second = haze_index(self, rays_at(packet, start + 6 * pace));
    const float *levels = self->smoke_haze.levels.values;
    vf here = fetch_floats(levels, first), most = vf_max(here, fetch_floats(levels, second));
    vf scale = clear * (self->extinction * pace), weight = here * scale;
    vi is_long = most * scale < vf_fma(1 - clear, vf_set(SLIGHT_SHARE), vf_set(SLIGHT_WEIGHT));
    stride plan = {0};
    if (self->fields.flame) {
        const haze *flame = &self->flame_haze;
        plan.is_burning = fetch_floats(flame->levels.values, first) > flame->least;
        is_long &= ~plan.is_burning & (fetch_floats(flame->levels.values, second) <= flame->least);
    }
    plan.is_smoky = vf_select(is_long, most, here) > self->smoke_haze.least;
    plan.paces =
        vf_select((weight > (job->sampling == SAMPLE_IN_SLICES ? DENSE_WEIGHT / 3 : DENSE_WEIGHT)) |
                      (plan.is_burning & -(job->sampling == SAMPLE_FLAMES_FINELY)),
                  vf_select(weight > DENSEST_WEIGHT, vf_set(1), vf_set(2)), vf_set(4));
    plan.paces = vf_select(is_long, vf_set(LONGEST_STRIDE), plan.paces);
    return plan;
}

/* How many steps past the first sample the running sum of levels reaches a goal. */
SIMD_INLINE vf steps_to_reach(const vf levels[SAMPLES], vf goal) {
    vf steps = vf_set(-0.5f), rest = {0}, crossing = vf_set(1);
#pragma GCC unroll 4
    for (int i = 0; i < SAMPLES; i++) {
        vi passed = goal >= levels[i], within = ~passed & (goal >= 0);
        steps += vf_keep(passed, vf_set(1));
        rest = vf_select(within, goal, rest);
        crossing = vf_select(within, levels[i], crossing);
        goal -= levels[i];
    }
    return steps + rest / crossing;
}

/* The samples of a stride. */
typedef struct stride_samples {
    lookup found[SAMPLES];
    vf levels[SAMPLES];
    vf first, step;     /* cells along the rays */
    vf depth_per_level; /* over one step */
    bool is_in_slices;
} stride_samples;

SIMD_INLINE vf read_sample(const voxel_grid *grid, const stride_samples *at, int i) {
    return at->is_in_slices ? read_level_in_slice(grid, &at->found[i])
                            : read_level(grid, &at->found[i]);
}

/* Returns the sum of their levels. `fine` are the rays, in voxels. */
SIMD_INLINE vf take_samples(const voxel_grid *grid, const rays *fine, vi wanted,
                            stride_samples *at) {
    const float rounding = 0.01f;
    vf furthest = {0}, sum = {0};
#pragma GCC unroll 4
    for (int i = 0; i < SAMPLES; i++) {
        vf3 point = rays_at(fine, vf_fma(at->step, vf_set((float)i), at->first));
        point.z += rounding;
        at->found[i] = locate_voxels(grid, point);
        vf *beyond = &at->found[i].weight.z;
        *beyond = vf_keep(*beyond > 2 * rounding, *beyond - rounding);
        furthest = vf_max(furthest, *beyond);
    }
    at->is_in_slices = !vi_any(wanted & (furthest > 0));
    for (int i = 0; i < SAMPLES; i++) {
        at->levels[i] = read_sample(grid, at, i);
        sum += at->levels[i];
    }
    return sum;
}

/* Optical depths of a stride. */
typedef struct stride_depths {
    vf whole, scattering;
} stride_depths;

/* Adds the light of a stride's flames. The smoke in them is soot, which scatters nothing. */
static stride_depths add_flames(const medium *self, const rays *packet, const stride_samples *at,
                                vi is_burning, vf clear, gathered *sums) {
    const voxel_grid flames = self->fields.flame->voxels;
    const vf length = vf_keep(is_burning, at->step);

    const vf soot_length = vf_keep(is_burning, vf_set(SOOT_GLOW / self->flame_extinction));
    stride_depths depths = {0};
    for (int i = 0; i < SAMPLES; i++) {
        vf presence =
            fade_presence(self, rays_at(packet, vf_fma(at->step, vf_set((float)i), at->first)));
        vf flame = read_sample(&flames, at, i) * flames.unit;
        flame *= presence * (2 - presence); /* as edge_flame_share */
        flame_light light = light_of_flame(flame);
        vf own_depth = light.visibility * length * self->flame_extinction;
        vf smoke_depth = at->levels[i] * at->depth_per_level, depth = smoke_depth + own_depth;
        vf through = vf_exp(-depth);
        vf escaping =
            vf_select(depth > 0.02f, (1 - through) / vf_max(depth, vf_set(0.02f)), 1 - depth / 2);
        vf emitted = clear * escaping * light.brightness * self->emission *
                     vf_fma(smoke_depth, soot_length, length);
        sums->emitted += emitted;
        sums->heat = vf_fma(emitted, flame, sums->heat);
        depths.whole += depth;
        vf sooty = vf_keep(is_burning, vf_saturate(flame * (1 / SOOTY_FLAME)));
        depths.scattering = vf_fma(smoke_depth, 1 - sooty, depths.scattering);
        clear *= through;
    }
    return depths;
}

SIMD_INLINE void add_smoke(const shading *self, marching_rays *packet, vf3 point, vf weight) {
    const voxel_grid *grid = &self->light->samples;
    const lookup found = locate_light(self->light, point);
    vu words[4];
    fetch_corners(grid->codes, sizeof *grid->codes, found.index, grid->row, grid->slice, words);
    const vf *octaves = packet->octaves;
    vf direct =
        sum_octaves(between_bytes(words, 0, 16, found.weight), octaves[0], octaves[1], octaves[2]);
    const color_grid *colors = self->medium->fields.colors;
    vf3 tint =
        colors ? vf3_scale(sample_colors(colors, point), weight) : (vf3){weight, weight, weight};
    gathered *sums = &packet->sums;
    sums->direct = vf3_along(sums->direct, tint, direct);
    sums->ambient = vf3_along(sums->ambient, tint, between_bytes(words, 8, 24, found.weight));
    if (self->glow->lamp_count) {
        vf3 at = in_samples(vf3_sub(point, vf3_set(self->medium->low)), 1);
        sums->glow = vf3_along(sums->glow, tint,
                               sample_level(&self->glow->in_smoke, at) * (1.0f / GLOW_LEVELS));
    }
}

static void add_to_passes(const shading *self, marching_rays *packet, vf3 point, vf distance,
                          vf weight) {
    gathered *sums = &packet->sums;
    sums->distance += vf_keep(weight > 0, weight * distance);
    if (!self->velocity)
        return;
    const camera *view = &self->camera;
    lookup found = locate_cells(self->velocity, in_samples(point, 1));
    vf3 velocity = {sample_cells(&self->velocity[0], &found),
                    sample_cells(&self->velocity[1], &found),
                    sample_cells(&self->velocity[2], &found)};
    /* Movement along the ray doesn't show. */
    vf depth_per_cell = vf3_dot(packet->rays.direction, vf3_set(view->forward));
    vf receding = vf3_dot(velocity, vf3_set(view->forward)) / depth_per_cell;
    vf3 across = vf3_along(velocity, packet->rays.direction, -receding);
    vf depth = view->is_parallel ? vf_set(1) : vf_max(distance * depth_per_cell, vf_set(1e-3f));
    vf scale = weight / (depth * (view->pixel_size * view->pixel_size));
    sums->motion[0] += vf_keep(weight > 0, vf3_dot(across, vf3_set(view->right)) * scale);
    sums->motion[1] += vf_keep(weight > 0, vf3_dot(across, vf3_set(view->down)) * scale);
}

typedef struct seen_stride {
    vf distance, weight;
    vf scattering; /* the share of the weight that gives light back */
} seen_stride;

/* Strides are lit several at a time, so that their lookups overlap. */
typedef struct seen_strides {
    seen_stride items[MOST_UNLIT];
    int count;
} seen_strides;

/* Their distances are along `inner`, which starts at `base` along the packet's rays. */
static void light_strides(const shading *self, marching_rays *packet, const rays *inner, vf base,
                          seen_strides *seen) {
    for (const seen_stride *each = seen->items; each < seen->items + seen->count; each++) {
        const vf3 point = rays_at(inner, each->distance);
        packet->sums.alpha += each->weight;
        add_smoke(self, packet, point, each->weight * each->scattering);
        if (self->passes)
            add_to_passes(self, packet, point, base + each->distance, each->weight);
    }
    seen->count = 0;
}

/* A ray's strides begin at whole paces from a distance. */
typedef struct pacing {
    vf from, pace;
} pacing;

SIMD_INLINE pacing choose_pacing(const shading *self, const rays *packet) {
    const fine_grid *smoke = self->medium->fields.smoke;
    const float voxel = 1 / (float)smoke->factor, least_slope = 0.65f;
    if (self->sampling != SAMPLE_IN_SLICES) {
        vf3 to_middle = vf3_sub(vf3_set(vec3_scale(self->medium->extent, 0.5f)), packet->origin);
        return (pacing){vf3_dot(to_middle, packet->direction), vf_set(VOXELS_PER_PACE * voxel)};
    }
    const float sign = copysignf(1, self->camera.forward.z);
    const float slice = floorf((float)smoke->voxels.size[2] / 2) + 0.5f;
    const vf per_cell = 1 / vf_max(packet->direction.z * sign, vf_set(least_slope));
    return (pacing){(slice * voxel - packet->origin.z) * sign * per_cell, 2 * voxel * per_cell};
}

vf SIMD_NAME(march)(const shading *self, marching_rays *packet, vf near, vf far, vf clear) {
    const medium *smoke = self->medium;
    const voxel_grid voxels = smoke->fields.smoke->voxels;
    const float factor = (float)smoke->fields.smoke->factor;
    const vf3 inverse = inverse_of(packet->rays.direction);
    clip_to_box((vec3){0}, smoke->extent, packet->rays.origin, inverse, &near, &far);
    vf enters = vf_max(near, vf_set(packet->range.near)),
       leaves = vf_min(far, vf_set(packet->range.far));
    clip_to_box(smoke->low, smoke->high, packet->rays.origin, inverse, &enters, &leaves);
    const vi meets = (enters < leaves) & (clear > 0);
    if (!vi_any(meets))
        return clear;

    /* Measuring from the first stride keeps distances small, however far away the camera is. */
    const pacing paced = choose_pacing(self, &packet->rays);
    const vf pace = paced.pace, longest = pace * (float)LONGEST_STRIDE;
    const vf base =
        vf_fma(vf_floor(vf_keep(meets, enters - paced.from) / longest), longest, paced.from);
    const rays inner = {rays_at(&packet->rays, base), packet->rays.direction};
    const rays fine = {in_samples(inner.origin, factor),
                       vf3_scale(inner.direction, vf_set(factor))};
    const vf begin = near - base, end = far - base;
    const vf last =
        vf_keep(meets, vf_min(leaves - base, longest + vec3_distance(smoke->low, smoke->high)));

    seen_strides seen;
    seen.count = 0;
    stride next = plan_stride(self, &inner, vf_set(0), pace, clear);
    for (vf paces = {0};;) {
        vf start = paces * pace;
        vi going = (start < last) & (clear > 0);
        if (!vi_any(going))
            break;
        /* Planning a stride ahead keeps the processor from waiting for this one's result. */
        const stride plan = next;
        paces += plan.paces;
        next = plan_stride(self, &inner, paces * pace, pace, clear);
        const vi is_burning = going & plan.is_burning;
        going &= plan.is_smoky | plan.is_burning;
        if (!vi_any(going))
            continue;

        stride_samples at;
        start = vf_max(start, begin);
        at.step =
            vf_keep(going, vf_max(vf_min(paces * pace, end) - start, vf_set(0))) * (1.0f / SAMPLES);
        start = vf_keep(going, vf_fma(at.step, vf_set(0.5f), start));
        at.first = start;
        const vf presence = fade_presence(
            smoke, rays_at(&inner, vf_fma(at.step, vf_set((SAMPLES - 1) / 2.0f), start)));
        const vf sum = take_samples(&voxels, &fine, going, &at);
        at.depth_per_level = at.step * smoke->extinction;
        going = (sum * at.depth_per_level > LEAST_DEPTH) | is_burning;
        at.depth_per_level *= vf_keep(going, fade_share(smoke, presence, sum * (1.0f / SAMPLES)));
        const vf smoke_depth = sum * at.depth_per_level;
        vf depth = smoke_depth, scattering = vf_set(1);
        if (vi_any(is_burning)) {
            const stride_depths depths =
                add_flames(smoke, &inner, &at, is_burning, clear, &packet->sums);
            depth = vf_select(is_burning, depths.whole, depth);
            scattering = vf_select(is_burning, depths.scattering / (depth + 1e-20f), scattering);
        }
        vf left = clear * vf_exp(-depth);
        left = vf_select(going, vf_keep(left > OPAQUE_ENOUGH, left), clear);
        /* What is seen is halfway through thin smoke, and one optical depth into thick. */
        const vf steps = steps_to_reach(at.levels, sum / (2 + smoke_depth));
        seen.items[seen.count] =
            (seen_stride){vf_fma(at.step, steps, start), clear - left, scattering};
        seen.count += vi_any(going);
        clear = left;
        if (seen.count == MOST_UNLIT)
            light_strides(self, packet, &inner, base, &seen);
    }
    light_strides(self, packet, &inner, base, &seen);
    return clear;
}
