#include "libsmoke/render/shade.h"

#include "common/memory.h"
#include "libsmoke/render/rays.h"

/* A packet is a small block of pixels, so that its rays meet the same things. */
enum { PACKET_WIDTH = 4, PACKET_HEIGHT = SIMD_LANES / PACKET_WIDTH, SAMPLES_PER_STRIDE = 4 };

#define OPAQUE_ENOUGH 0.004f
#define LEAST_DEPTH 0.00005f /* of a stride that is worth lighting */
/* A stride gets one sample if it is likely to add less than this weight to each pixel, plus this
 * share of the direct light that the pixel has. */
#define SLIGHT_WEIGHT 0.002f
#define SLIGHT_SHARE 0.05f
#define SCATTERED_SHARE 0.14f
#define SHADOW_SPREAD 0.09f /* the light's size, in radians */
/* Smoke scatters much of the light that it stops, so its shadow on the floor is soft. */
#define SMOKE_SHADOW_BLUR 0.06f  /* of the smoke's height */
#define DARKEST_SHADOW 0.6f      /* on what is not drawn */
#define FLOOR_SHADOW_DEPTH 0.82f /* the rest stands for light that has bounced */

/* Light gathered front to back. */
typedef struct pixel_sums {
    vf3 smoke, fire, backdrop;
    vf smoke_alpha, backdrop_alpha;
    vf clear;     /* the share of what is behind that still shows */
    vf uncovered; /* likewise, if there were no smoke */
    vf shadow;
    /* For passes: sums that are weighted by how much each thing shows. */
    vf smoke_weight, solid_weight, distance, motion[2];
} pixel_sums;

SIMD_INLINE void add_color(pixel_sums *self, vf3 color, vf coverage) {
    vf weight = self->clear * coverage;
    self->backdrop = vf3_along(self->backdrop, color, weight);
    self->backdrop_alpha += weight;
    self->clear -= weight;
}

SIMD_INLINE vf3 lit_color(const palette *colors, vf3 albedo, vf direct, vf ambient) {
    vf3 light =
        vf3_along(vf3_scale(vf3_set(colors->light), direct), vf3_set(colors->ambient), ambient);
    return vf3_mul(albedo, light);
}

/* ---- Smoke ---- */

/* Light that has scattered before reaches deeper, as if the smoke were thinner. */
SIMD_INLINE vf direct_through_smoke(const lighting *light, const lookup *found) {
    vf depth = read_level(&light->shadow, found) * (1.0f / LEVELS_PER_DEPTH);
    vf deep = vf_exp(depth * -0.25f), middle = deep * deep;
    return vf_lerp(middle * middle, deep, vf_set(SCATTERED_SHARE));
}

/* What is known about a packet before it is traced. */
typedef struct pixel_rays {
    rays rays;
    depth_range smoke;
    vf depth_per_cell; /* along a ray */
    vf host;           /* the distance to the host's own scene */
    vf jitter;         /* moves samples within a stride, which turns bands into faint grain */
} pixel_rays;

/* Takes evenly spaced samples, and returns their sum. */
SIMD_INLINE vf sample_stride(const voxel_grid *smoke, const rays *fine, vf first, vf step,
                             vf levels[SAMPLES_PER_STRIDE]) {
    lookup found[SAMPLES_PER_STRIDE];
#pragma GCC unroll 4
    for (int i = 0; i < SAMPLES_PER_STRIDE; i++)
        found[i] = locate_voxels(smoke, rays_at(fine, step * (float)i + first));
    vf sum = {0};
    for (int i = 0; i < SAMPLES_PER_STRIDE; i++) {
        levels[i] = read_level(smoke, &found[i]);
        sum += levels[i];
    }
    return sum;
}

/* How many steps past the first sample the running sum of levels reaches a goal. */
SIMD_INLINE vf steps_to_reach(const vf levels[SAMPLES_PER_STRIDE], vf goal) {
    vf steps = vf_set(-0.5f), rest = {0}, crossing = vf_set(1);
#pragma GCC unroll 4
    for (int i = 0; i < SAMPLES_PER_STRIDE; i++) {
        vi passed = goal >= levels[i], within = ~passed & (goal >= 0);
        steps += vf_keep(passed, vf_set(1));
        rest = vf_select(within, goal, rest);
        crossing = vf_select(within, levels[i], crossing);
        goal -= levels[i];
    }
    return steps + rest / crossing;
}

/* The first stride, counting from `near`, that any ray needs. */
SIMD_INLINE int first_stride(const shading *self, const pixel_rays *packet, vf near, vf far) {
    float to_skip = packet->smoke.near - vf_largest(vf_keep(near < far, near));
    return (int)clampf(to_skip / self->stride, 0, 1e6f);
}

/* What a stride holds: its optical depth, and the distance at which that is seen. */
typedef struct stride_result {
    vf depth, distance;
} stride_result;

SIMD_INLINE stride_result sample_stride_finely(const shading *self, const voxel_grid *smoke,
                                               const rays *fine, vf start, vf length, vf jitter) {
    vf step = length * (1.0f / SAMPLES_PER_STRIDE), first = step * jitter + start;
    vf levels[SAMPLES_PER_STRIDE], sum = sample_stride(smoke, fine, first, step, levels);
    vf depth = sum * step * self->extinction;
    /* What is seen is halfway through thin smoke, and one optical depth into thick. */
    return (stride_result){depth, first + step * steps_to_reach(levels, sum / (2 + depth))};
}

SIMD_INLINE stride_result sample_stride_once(const shading *self, const voxel_grid *smoke,
                                             const rays *fine, vf start, vf length) {
    vf middle = length * 0.5f + start;
    return (stride_result){sample_level(smoke, rays_at(fine, middle)) * length * self->extinction,
                           middle};
}

static void add_to_passes(const shading *self, const pixel_rays *packet, vf3 point, vf distance,
                          vf weight, pixel_sums *out) {
    out->smoke_weight += weight;
    out->distance += vf_keep(weight > 0, weight * distance);
    if (!self->velocity)
        return;
    const camera *view = &self->camera;
    lookup found = locate_cells(self->velocity, in_samples(point, 1));
    vf3 velocity = {sample_cells(&self->velocity[0], &found),
                    sample_cells(&self->velocity[1], &found),
                    sample_cells(&self->velocity[2], &found)};
    /* Movement along the ray doesn't show. */
    vf receding = vf3_dot(velocity, vf3_set(view->forward)) / packet->depth_per_cell;
    vf3 across = vf3_along(velocity, packet->rays.direction, -receding);
    vf depth =
        view->is_parallel ? vf_set(1) : vf_max(distance * packet->depth_per_cell, vf_set(1e-3f));
    vf scale = weight / (depth * (view->pixel_size * view->pixel_size));
    out->motion[0] += vf_keep(weight > 0, vf3_dot(across, vf3_set(view->right)) * scale);
    out->motion[1] += vf_keep(weight > 0, vf3_dot(across, vf3_set(view->down)) * scale);
}

/* Goes front to back a stride at a time, and spends samples where they show. */
static void march(const shading *self, const pixel_rays *packet, vf near, vf far, pixel_sums *out) {
    const lighting *light = self->light;
    if (packet->smoke.near >= packet->smoke.far)
        return;
    clip_to_smoke(light, 0, &packet->rays, &near, &far);
    const voxel_grid smoke = light->smoke->voxels;
    float factor = (float)light->smoke->factor;
    /* Measuring from the box keeps distances small, however far away the camera is. */
    rays inner = {rays_at(&packet->rays, vf_keep(near < far, near)), packet->rays.direction};
    rays fine = {in_samples(inner.origin, factor), vf3_scale(inner.direction, vf_set(factor))};
    vf total = vf_min(far - near, vf_set(vec3_distance(light->low, light->high)));
    vf last_start = vf_min(total, packet->smoke.far - near);
    vf clear = out->clear, direct = {0}, ambient = {0};
    for (int stride = first_stride(self, packet, near, far);; stride++) {
        vf start = vf_set((float)stride * self->stride);
        vi going = (start < last_start) & (clear > 0);
        if (!vi_any(going))
            break;
        vf length = vf_clamp(total - start, vf_set(0), vf_set(self->stride));
        vf3 middle = rays_at(&inner, length * 0.5f + start);
        vf haze = haze_at(light, middle);
        going &= haze > light->least_haze;
        if (!vi_any(going))
            continue;

        vf likely_weight = clear * haze * length * self->extinction * edge_fade(light, middle);
        stride_result met =
            vi_any(going & (likely_weight > direct * SLIGHT_SHARE + SLIGHT_WEIGHT))
                ? sample_stride_finely(self, &smoke, &fine, start, length, packet->jitter)
                : sample_stride_once(self, &smoke, &fine, start, length);
        if (!vi_any(going & (met.depth > LEAST_DEPTH)))
            continue;
        vf3 point = rays_at(&inner, met.distance);
        lookup in_shadow = locate_voxels(&light->shadow, in_shadow_grid(light, point));
        lookup in_sky = locate_voxels(&light->sky, in_samples(point, 1));
        vf left = clear * vf_exp(-met.depth * edge_fade(light, point));
        left = vf_select(going, vf_keep(left > OPAQUE_ENOUGH, left), clear);
        direct = vf_fma(clear - left, direct_through_smoke(light, &in_shadow), direct);
        ambient = vf_fma(clear - left, read_level(&light->sky, &in_sky), ambient);
        if (self->passes)
            add_to_passes(self, packet, point, near + met.distance, clear - left, out);
        clear = left;
    }
    vf3 color = lit_color(&self->colors, vf3_set(self->colors.smoke), direct,
                          ambient * (1.0f / LEVELS_PER_SKY));
    out->smoke = vf3_along(out->smoke, color, vf_set(1));
    out->smoke_alpha += out->clear - clear;
    out->clear = clear;
}

/* ---- Surfaces ---- */

/* The share of the light that the smoke lets through to some points. */
SIMD_INLINE vf past_smoke(const lighting *light, vf3 point, vi wanted) {
    rays feelers = {point, vf3_set(light->to_light)};
    vf enters = {0}, leaves = vf_keep(wanted, vf_set(RAY_FAR));
    clip_to_smoke(light, 0, &feelers, &enters, &leaves);
    vi beneath = enters < leaves;
    if (!vi_any(beneath))
        return vf_set(1);
    lookup found = locate_voxels(&light->shadow, in_shadow_grid(light, rays_at(&feelers, enters)));
    return vf_select(beneath, direct_through_smoke(light, &found), vf_set(1));
}

/* As past_smoke for points on the floor, averaged over a disc that is wider for higher smoke. */
static vf past_smoke_softly(const lighting *light, vf3 point, vi wanted) {
    static const float disc[][2] = {{0.27f, 0},     {-0.34f, 0.31f},  {0.05f, -0.6f},
                                    {0.43f, 0.56f}, {-0.79f, -0.14f}, {0.75f, -0.48f},
                                    {-0.25f, 0.93f}};
    float radius = SMOKE_SHADOW_BLUR * (light->low.y + light->high.y) / 2;
    rays feelers = {point, vf3_set(light->to_light)};
    vf enters = {0}, leaves = vf_keep(wanted, vf_set(RAY_FAR)), shade = {0};
    clip_to_smoke(light, radius, &feelers, &enters, &leaves);
    if (!vi_any(enters < leaves))
        return vf_set(1);
    for (size_t i = 0; i < COUNT_OF(disc); i++) {
        vf3 aside = {point.x + disc[i][0] * radius, point.y, point.z + disc[i][1] * radius};
        shade += 1 - past_smoke(light, aside, wanted);
    }
    const size_t feeler_count = COUNT_OF(disc);
    return 1 - shade * (1 / (float)feeler_count);
}

/* The share of the light that reaches points on a surface. */
static vf direct_light(const lighting *light, vf3 point, vi wanted, bool on_floor) {
    rays feelers = {point, vf3_set(light->to_light)};
    vf share = vf_set(1), far = vf_keep(wanted, vf_set(RAY_FAR));
    if (light->has_smoke)
        share =
            on_floor ? past_smoke_softly(light, point, wanted) : past_smoke(light, point, wanted);
    if (!may_meet_solids(light->solids, &feelers, SHADOW_SPREAD, far))
        return share;
    for (size_t i = 0; i < light->solids->count; i++) {
        /* What is held out has a real shadow already. */
        if (on_floor && light->solids->items[i].style == SMOKE_SOLID_HOLDOUT)
            continue;
        vf open = 1 - trace_solid(&light->solids->items[i], &feelers, SHADOW_SPREAD, far).coverage;
        share = vf_min(share, open * open * (3 - 2 * open));
    }
    return share;
}

SIMD_INLINE vf3 solid_normal(const solid *self, vf3 at) {
    float reach = self->fill ? 0.8f : 0.02f + self->rounding / 8;
    vf slopes[3];
    for (int axis = 0; axis < 3; axis++) {
        vf3 offset = vf3_set((vec3){(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)});
        slopes[axis] = solid_distance(self, vf3_along(at, offset, vf_set(reach))) -
                       solid_distance(self, vf3_along(at, offset, vf_set(-reach)));
    }
    return vf3_normalize((vf3){slopes[0], slopes[1], slopes[2]});
}

typedef struct surface {
    contact contact;
    vf3 normal, albedo;
    vi is_held_out;
} surface;

static surface find_surface(const solid_set *solids, const rays *packet, float spread, vf far) {
    surface best = {.contact = {vf_set(0), far}};
    for (size_t i = 0; i < solids->count; i++) {
        const solid *one = &solids->items[i];
        contact met = trace_solid(one, packet, spread, far);
        vi faint_so_far = best.contact.coverage <= 0.5f;
        vi better = (faint_so_far & (met.coverage > best.contact.coverage)) |
                    ((met.coverage > 0.5f) & (met.distance < best.contact.distance));
        best.contact.coverage = vf_max(best.contact.coverage, met.coverage);
        if (!vi_any(better))
            continue;
        best.contact.distance = vf_select(better, met.distance, best.contact.distance);
        vf3 normal = solid_normal(one, rays_at(packet, vf_keep(better, met.distance)));
        best.normal = vf3_select(better, normal, best.normal);
        best.is_held_out =
            vi_select(better, vi_set(-(one->style == SMOKE_SOLID_HOLDOUT)), best.is_held_out);
        best.albedo = vf3_select(better, vf3_set(one->color), best.albedo);
    }
    return best;
}

static vf3 surface_color(const shading *self, const rays *packet, const surface *met) {
    const float lift = 0.4f, gloss = 0.12f;
    vi present = met->contact.coverage > 0;
    vf3 to_light = vf3_set(self->light->to_light);
    vf3 point = rays_at(packet, vf_keep(present, met->contact.distance));
    vf facing = vf_max(vf3_dot(met->normal, to_light), vf_set(0));
    vf lit = facing * direct_light(self->light, vf3_along(point, met->normal, vf_set(lift)),
                                   present & (facing > 0), false);
    vf highlight = vf3_dot(met->normal, vf3_normalize(vf3_sub(to_light, packet->direction)));
    for (int squarings = 0; squarings < 5; squarings++)
        highlight *= highlight;
    vf3 matte = lit_color(&self->colors, met->albedo, lit, met->normal.y * 0.35f + 0.85f);
    return vf3_along(matte, vf3_set(self->colors.light), highlight * lit * gloss);
}

/* The floor is a pool of light that fades into the background. */
static void add_backdrop(const shading *self, const rays *packet, vf floor_distance,
                         pixel_sums *out) {
    vi on_floor = floor_distance < RAY_FAR;
    if (vi_any(on_floor)) {
        vf3 point = rays_at(packet, vf_keep(on_floor, floor_distance));
        vf dx = point.x - self->camera.middle.x, dz = point.z - self->camera.middle.z;
        float reach = self->camera.reach;
        vf presence = vf_keep(on_floor, vf_exp((dx * dx + dz * dz) * (-0.8f / (reach * reach))));
        vf lit =
            direct_light(self->light, point,
                         presence * (self->passes ? out->uncovered : out->clear) > 0.002f, true);
        out->shadow += presence * (1 - lit) * DARKEST_SHADOW * out->uncovered;
        if (self->transparent) {
            add_color(out, (vf3){0}, presence * (1 - lit) * DARKEST_SHADOW);
        } else {
            vf direct = (1 - (1 - lit) * FLOOR_SHADOW_DEPTH) * MAX(self->light->to_light.y, 0);
            add_color(out, lit_color(&self->colors, vf3_set(self->colors.floor), direct, vf_set(1)),
                      presence);
        }
    }
    if (!self->transparent)
        add_color(out, vf3_set(self->colors.background), vf_set(1));
}

static void hold_out(const shading *self, const rays *packet, contact met, pixel_sums *out) {
    vi present = met.coverage > 0;
    if (self->passes && self->passes->shadow && self->light->has_smoke && vi_any(present)) {
        vf lit = past_smoke(self->light, rays_at(packet, vf_keep(present, met.distance)), present);
        out->shadow += (1 - lit) * DARKEST_SHADOW * met.coverage * out->uncovered;
    }
    out->clear *= 1 - met.coverage;
    out->uncovered *= 1 - met.coverage;
}

static void add_surface(const shading *self, const rays *packet, const surface *met,
                        pixel_sums *out) {
    vf drawn = vf_keep(~met->is_held_out, met->contact.coverage);
    hold_out(self, packet, (contact){met->contact.coverage - drawn, met->contact.distance}, out);
    out->solid_weight += out->clear * drawn;
    out->distance += out->clear * drawn * met->contact.distance;
    out->uncovered *= 1 - drawn;
    add_color(out, surface_color(self, packet, met), drawn);
}

static pixel_sums trace(const shading *self, const pixel_rays *sent) {
    const rays *packet = &sent->rays;
    pixel_sums seen = {.clear = vf_set(1), .uncovered = vf_set(1)};
    vf near = {0}, floor = vf_set(RAY_FAR);
    if (self->floor) {
        vf descent = vf_max(-packet->direction.y, vf_set(1e-20f));
        floor = vf_select(packet->origin.y > 0, vf_min(packet->origin.y / descent, floor), floor);
    }
    vf far = vf_min(floor, sent->host);
    const solid_set *solids = self->light->solids;
    if (may_meet_solids(solids, packet, self->camera.pixel_angle, far)) {
        surface met = find_surface(solids, packet, self->camera.pixel_angle, far);
        if (vi_any(met.contact.coverage > 0)) {
            march(self, sent, near, met.contact.distance, &seen);
            add_surface(self, packet, &met, &seen);
            near = met.contact.distance;
        }
    }
    march(self, sent, near, far, &seen);
    /* Where the host has the same floor, ours takes the shadows. */
    hold_out(self, packet, (contact){vf_keep(sent->host < floor * 0.995f, vf_set(1)), sent->host},
             &seen);
    add_backdrop(self, packet, floor, &seen);
    return seen;
}

/* ---- Pixels ---- */

/* The sRGB curve, to a tenth of a step, by a polynomial in the square root. */
SIMD_INLINE vf to_srgb(vf linear) {
    static const float terms[] = {-0.58427069f, 2.24849906f, -3.55274765f, 3.03261645f,
                                  -1.64561153f, 1.54233637f, -0.04086402f};
    linear = vf_saturate(linear);
    vf root = vf_sqrt(linear), curve = vf_set(terms[0]);
#pragma GCC unroll 6
    for (size_t i = 1; i < COUNT_OF(terms); i++)
        curve = vf_fma(curve, root, vf_set(terms[i]));
    return vf_select(linear < 0.0031308f, linear * 12.92f, curve);
}

/* Takes channels from 0 to 255, and a threshold below 1 to round them by. */
SIMD_INLINE vu pack_pixels(const vf channels[4], vf rounding) {
    vu pixels = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int place = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i : 3 - i;
        pixels |= (vu)vi_from_float(vf_min(channels[i] + rounding, vf_set(255))) << (8 * place);
    }
    return pixels;
}

SIMD_INLINE vf3 whole_color(const pixel_sums *seen) {
    return vf3_along(vf3_along(seen->smoke, seen->fire, vf_set(1)), seen->backdrop, vf_set(1));
}

SIMD_INLINE vu to_pixels(const pixel_sums *seen, vf noise) {
    vf alpha = seen->smoke_alpha + seen->backdrop_alpha;
    vf3 color = vf3_scale(whole_color(seen), 1 / vf_max(alpha, vf_set(1e-6f)));
    vf channels[4] = {to_srgb(color.x) * 255, to_srgb(color.y) * 255, to_srgb(color.z) * 255,
                      alpha * 255};
    /* Dithering stops short of a whole step, so that a flat colour stays flat. */
    return pack_pixels(channels, noise * 0.76f + 0.12f);
}

/* Interleaved gradient noise: from 0 to 1, and unlike its neighbours. */
SIMD_INLINE vf pixel_noise(vf x, vf y) {
    vf phase = x * 0.06711056f + y * 0.00583715f;
    phase = (phase - vf_floor(phase)) * 52.9829189f;
    return phase - vf_floor(phase);
}

/* Where a lane's pixel is in a plane, or -1 if it lies outside. */
static ptrdiff_t place_of_lane(const canvas *picture, int left, int top, int lane) {
    int x = left + lane % PACKET_WIDTH, y = top + lane / PACKET_WIDTH;
    return x < picture->width && y < picture->height ? (ptrdiff_t)y * picture->width + x : -1;
}

static vf read_host_distance(const shading *self, int left, int top, vf depth_per_cell) {
    vf depth = {0};
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        ptrdiff_t place = place_of_lane(&self->picture, left, top, lane);
        depth[lane] = place < 0 ? 0 : self->passes->depth_in[place];
    }
    vf distance = vf_min(depth / (depth_per_cell * self->cell_size), vf_set(RAY_FAR));
    return vf_select(depth > 0, distance, vf_set(RAY_FAR));
}

static void write_plane(const canvas *picture, int left, int top, float *plane, int count,
                        const vf *channels) {
    for (int lane = 0; plane && lane < SIMD_LANES; lane++) {
        ptrdiff_t place = place_of_lane(picture, left, top, lane);
        for (int i = 0; place >= 0 && i < count; i++)
            plane[place * count + i] = channels[i][lane];
    }
}

static void write_colors(const canvas *picture, int left, int top, float *plane, int count,
                         vf3 color, vf alpha) {
    write_plane(picture, left, top, plane, count, (vf[]){color.x, color.y, color.z, alpha});
}

static void write_passes(const shading *self, int left, int top, const pixel_sums *seen,
                         vf depth_per_cell) {
    const canvas *size = &self->picture;
    const smoke_passes *to = self->passes;
    write_colors(size, left, top, to->picture, 4, whole_color(seen),
                 seen->smoke_alpha + seen->backdrop_alpha);
    write_colors(size, left, top, to->smoke, 4, seen->smoke, seen->smoke_alpha);
    write_colors(size, left, top, to->fire, 3, seen->fire, vf_set(0));
    write_colors(size, left, top, to->backdrop, 4, seen->backdrop, seen->backdrop_alpha);
    write_plane(size, left, top, to->shadow, 1, &seen->shadow);
    const vf least = vf_set(1e-20f), weight = seen->smoke_weight + seen->solid_weight;
    vf depth = seen->distance / vf_max(weight, least) * depth_per_cell * self->cell_size;
    write_plane(size, left, top, to->depth, 1,
                (vf[]){vf_select(weight > 0, depth, vf_set(INFINITY))});
    vf share = 1 / vf_max(seen->smoke_weight, least);
    write_plane(size, left, top, to->motion, 2,
                (vf[]){seen->motion[0] * share, seen->motion[1] * share});
}

static void shade_packet(const shading *self, int left, int top) {
    vf x = vf_from_int(vi_ramp() % PACKET_WIDTH + left),
       y = vf_from_int(vi_ramp() / PACKET_WIDTH + top);
    vf noise = pixel_noise(x, y);
    pixel_rays packet = {camera_rays(&self->camera, x + 0.5f, y + 0.5f),
                         depth_map_at(self->depths, left, top), .host = vf_set(RAY_FAR),
                         .jitter = noise};
    packet.depth_per_cell = vf3_dot(packet.rays.direction, vf3_set(self->camera.forward));
    if (self->passes && self->passes->depth_in)
        packet.host = read_host_distance(self, left, top, packet.depth_per_cell);
    pixel_sums seen = trace(self, &packet);
    if (self->passes)
        write_passes(self, left, top, &seen, packet.depth_per_cell);
    if (!self->picture.rgba)
        return;

    uint32_t pixels[SIMD_LANES];
    vu developed = to_pixels(&seen, noise);
    memcpy(pixels, &developed, sizeof pixels);
    const canvas *picture = &self->picture;
    int columns = MIN(PACKET_WIDTH, picture->width - left);
    for (int row = 0; row < PACKET_HEIGHT && top + row < picture->height; row++) {
        uint8_t *to = picture->rgba + (size_t)(top + row) * picture->stride + (size_t)left * 4;
        if (columns == PACKET_WIDTH)
            memcpy(to, pixels + row * PACKET_WIDTH, PACKET_WIDTH * sizeof *pixels);
        else
            memcpy(to, pixels + row * PACKET_WIDTH, (size_t)columns * sizeof *pixels);
    }
}

static void shade_band(const shading *self, int band) {
    int end = MIN((band + 1) * BAND_ROWS, self->picture.height);
    for (int left = 0; left < self->picture.width; left += PACKET_WIDTH)
        for (int top = band * BAND_ROWS; top < end; top += PACKET_HEIGHT)
            shade_packet(self, left, top);
}

/* Adds pixels to sums of premultiplied channels, and of alpha. */
SIMD_INLINE void add_pixels(vf sums[4], vu pixels, vf weight) {
    vf channels[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int place = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i : 3 - i;
        channels[i] = vf_from_int((vi)(pixels >> (8 * place) & 255));
    }
    weight *= channels[3];
    for (int i = 0; i < 3; i++)
        sums[i] = vf_fma(channels[i], weight, sums[i]);
    sums[3] += weight;
}

static void enlarge_band(const canvas *to, const canvas *from, float scale, int band) {
    for (int y = band * BAND_ROWS; y < MIN((band + 1) * BAND_ROWS, to->height); y++) {
        float at_y = clampf(((float)y + 0.5f) * scale - 0.5f, 0, (float)(from->height - 1));
        for (int x = 0; x < to->width; x += SIMD_LANES) {
            vf at_x = (vf_ramp(x) + 0.5f) * scale - 0.5f, sums[4] = {0};
            stretch along = stretch_at(vf_clamp(at_x, vf_set(0), vf_set((float)(from->width - 1))));
            for (int corner = 0; corner < 4; corner++) {
                size_t row = (size_t)at_y + (size_t)(corner / 2);
                const float *pixels = (const void *)(from->rgba + row * from->stride);
                float down = at_y - (float)(int)at_y;
                add_pixels(sums, (vu)vf_pick(pixels + along.first + corner % 2, along.index),
                           (corner % 2 ? along.weight : 1 - along.weight) *
                               (corner / 2 ? down : 1 - down));
            }
            vf share = 1 / vf_max(sums[3], vf_set(1e-6f));
            vf channels[4] = {sums[0] * share, sums[1] * share, sums[2] * share, sums[3]};
            vu enlarged = pack_pixels(channels, vf_set(0.5f));
            memcpy(to->rgba + (size_t)y * to->stride + (size_t)x * 4, &enlarged,
                   (size_t)MIN(SIMD_LANES, to->width - x) * 4);
        }
    }
}

const shade_kernels SIMD_NAME(shade_kernels) = {shade_band, enlarge_band};
