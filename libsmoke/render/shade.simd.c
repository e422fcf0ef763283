#include "libsmoke/render/march.h"
#include "libsmoke/render/pixels.h"
#include "libsmoke/render/surfaces.h"

/* A packet is a small block of pixels, so that its rays meet the same things. */
enum { PACKET_WIDTH = 4, PACKET_HEIGHT = SIMD_LANES / PACKET_WIDTH };

#define DARKEST_SHADOW 0.6f /* on what is not drawn */
#define HIGHLIGHT_KNEE 0.6f

/* ---- What is behind and among the smoke ---- */

typedef struct backdrop {
    vf3 color;
    vf alpha;
    vf clear;     /* the share of what is behind that still shows */
    vf uncovered; /* likewise, if there were no smoke */
    vf shadow;
    vf solid_alpha, solid_distance; /* the second is weighted by the first */
} backdrop;

SIMD_INLINE void add_color(backdrop *self, vf3 color, vf coverage) {
    vf weight = self->clear * coverage;
    self->color = vf3_along(self->color, color, weight);
    self->alpha += weight;
    self->clear -= weight;
}

static void hold_out(const shading *self, const rays *packet, contact met, backdrop *out) {
    vi present = met.coverage > 0;
    if (self->passes && self->passes->shadow && vi_any(present)) {
        vf lit = past_smoke(self->light, rays_at(packet, vf_keep(present, met.distance)), present);
        out->shadow += (1 - lit) * DARKEST_SHADOW * met.coverage * out->uncovered;
    }
    out->clear *= 1 - met.coverage;
    out->uncovered *= 1 - met.coverage;
}

static void add_surface(const shading *self, const rays *packet, const surface *met,
                        backdrop *out) {
    vf drawn = vf_keep(~met->is_held_out, met->contact.coverage);
    hold_out(self, packet, (contact){met->contact.coverage - drawn, met->contact.distance}, out);
    out->solid_alpha = out->clear * drawn;
    out->solid_distance = out->solid_alpha * met->contact.distance;
    out->uncovered *= 1 - drawn;
    if (vi_any(drawn > 0))
        add_color(out, surface_color(self, packet, met), drawn);
}

SIMD_INLINE vf floor_distance(const shading *self, const rays *packet) {
    vi meets = (packet->origin.y > 0) & (packet->direction.y < -1e-20f);
    if (!self->floor || !vi_any(meets))
        return vf_set(RAY_FAR);
    return vf_select(meets, vf_min(-packet->origin.y / packet->direction.y, vf_set(RAY_FAR)),
                     vf_set(RAY_FAR));
}

SIMD_INLINE void add_floor_and_background(const shading *self, const rays *packet, vf distance,
                                          backdrop *out) {
    const float faintest = 0.002f;
    vi on_floor = distance < RAY_FAR;
    if (vi_any(on_floor)) {
        vf3 point = rays_at(packet, vf_keep(on_floor, distance));
        vf presence = vf_keep(on_floor, floor_presence(&self->camera, point));
        vf lit = direct_light(self->light, point, presence * out->uncovered > faintest, true);
        vf shadow = presence * (1 - lit) * DARKEST_SHADOW;
        out->shadow += shadow * out->uncovered;
        if (self->transparent)
            add_color(out, (vf3){0}, shadow);
        else
            add_color(out, floor_color(self, point, lit), presence);
    }
    if (!self->transparent)
        add_color(out, vf3_set(self->colors.background), vf_set(1));
}

/* ---- Smoke and fire ---- */

static void find_octaves(const shading *self, marching_rays *packet) {
    vf cosine = vf3_dot(packet->rays.direction, vf3_set(self->light->to_light));
    for (int i = 0; i < OCTAVE_COUNT; i++) {
        packet->octaves[i] = vf_set(0);
        for (int which = 0; which < LOBE_COUNT; which++) {
            const phase_lobe *lobe = &self->octaves[i].lobes[which];
            vf base = vf_fma(cosine, vf_set(lobe->slope), vf_set(lobe->offset));
            packet->octaves[i] += lobe->scale / (base * vf_sqrt(base));
        }
    }
}

/* Bends what is above the knee so that the brightest possible value comes to 1. */
SIMD_INLINE vf soften_highlight(vf value, vf bend) {
    vf above = vf_max(value - HIGHLIGHT_KNEE, vf_set(0));
    return value - above + above / vf_fma(above, bend, vf_set(1));
}

static vf3 smoke_color(const shading *self, const marching_rays *packet) {
    const palette *colors = &self->colors;
    const vf3 direct = vf3_set(vec3_times(colors->smoke, colors->light));
    const vf3 ambient = vf3_set(vec3_times(colors->smoke, colors->ambient));
    vf3 color = vf3_along(vf3_mul(direct, packet->sums.direct),
                          vf3_mul(ambient, packet->sums.ambient), vf_set(1));
    if (!self->tone_map)
        return color;
    vf3 full =
        vf3_along(ambient, direct, packet->octaves[0] + packet->octaves[1] + packet->octaves[2]);
    vf brightest = vf_max(vf_max(full.x, full.y), vf_max(full.z, vf_set(1)));
    vf bend = 1 / (1 - HIGHLIGHT_KNEE) - 1 / (brightest - HIGHLIGHT_KNEE);
    return (vf3){soften_highlight(color.x, bend), soften_highlight(color.y, bend),
                 soften_highlight(color.z, bend)};
}

/* The hue changes steadily with the flame, so that of the mean flame stands for the mean hue. */
static vf3 fire_color(const shading *self, const gathered *sums) {
    vf part, hue[3];
    vi step = split_position(sums->heat / (sums->emitted + 1e-20f) * (float)HUE_STEPS,
                             HUE_STEPS + 1, &part);
    for (int i = 0; i < 3; i++)
        hue[i] = vf_lerp(vf_gather(self->flame_hues[i], step),
                         vf_gather(self->flame_hues[i] + 1, step), part);
    vf3 glowing = vf3_mul(sums->glow, vf3_set(vec3_times(self->colors.smoke, self->glow->hue)));
    return vf3_along(glowing, (vf3){hue[0], hue[1], hue[2]}, sums->emitted);
}

/* The part of a pixel that a solid covers is toned apart from the rest, or a bright flame behind
 * would make the solid's edge jagged. */
static vf3 tone_fire_round_solid(const shading *self, vf3 whole, vf3 in_front, vf open) {
    vf3 beside = vf3_along(in_front, vf3_sub(whole, in_front), 1 / vf_max(open, vf_set(1e-3f)));
    if (!vi_any(open < 1))
        return tone_fire(self, beside);
    return vf3_along(vf3_scale(tone_fire(self, beside), open), tone_fire(self, in_front), 1 - open);
}

/* ---- Planes and bytes ---- */

SIMD_INLINE vf packet_columns(int left) {
    return vf_from_int(vi_ramp() % PACKET_WIDTH + left);
}

SIMD_INLINE vf packet_rows(int top) {
    return vf_from_int(vi_ramp() / PACKET_WIDTH + top);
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

/* Everything that a packet's pixels show. */
typedef struct packet_layers {
    marching_rays front;
    vf3 smoke, fire;
    backdrop back;
} packet_layers;

SIMD_INLINE vf3 whole_color(const packet_layers *seen) {
    return vf3_along(vf3_along(seen->smoke, seen->fire, vf_set(1)), seen->back.color, vf_set(1));
}

static void write_passes(const shading *self, int left, int top, const packet_layers *seen,
                         vf depth_per_cell) {
    const canvas *size = &self->picture;
    const smoke_passes *to = self->passes;
    const gathered *sums = &seen->front.sums;
    write_colors(size, left, top, to->picture, 4, whole_color(seen),
                 sums->alpha + seen->back.alpha);
    write_colors(size, left, top, to->smoke, 4, seen->smoke, sums->alpha);
    write_colors(size, left, top, to->fire, 3, seen->fire, vf_set(0));
    write_colors(size, left, top, to->backdrop, 4, seen->back.color, seen->back.alpha);
    write_plane(size, left, top, to->shadow, 1, &seen->back.shadow);
    const vf least = vf_set(1e-20f), weight = sums->alpha + seen->back.solid_alpha;
    vf distance = (sums->distance + seen->back.solid_distance) / vf_max(weight, least);
    vf depth = vf_select(weight > 0, distance * depth_per_cell * self->cell_size, vf_set(INFINITY));
    write_plane(size, left, top, to->depth, 1, &depth);
    vf share = 1 / vf_max(sums->alpha, least);
    write_plane(size, left, top, to->motion, 2,
                (vf[]){sums->motion[0] * share, sums->motion[1] * share});
}

/* Takes premultiplied colours. */
SIMD_INLINE pixel_levels develop(const shading *self, vf3 color, vf alpha) {
    if (vi_any(alpha < 0.9999f)) {
        /* With straight alpha, light shows only as far as it covers. */
        if (self->medium->fields.flame)
            alpha = vf_saturate(vf_max(vf_max(alpha, color.x), vf_max(color.y, color.z)));
        color = vf3_scale(color,
                          vf_select(alpha < 0.9999f, 1 / vf_max(alpha, vf_set(1e-6f)), vf_set(1)));
    }
    return to_levels(color, alpha);
}

SIMD_INLINE void write_pixels(const shading *self, int left, int top, pixel_levels levels) {
    uint32_t pixels[SIMD_LANES];
    vu developed = dither(&levels, packet_columns(left), packet_rows(top));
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

/* ---- Packets ---- */

static void trace(const shading *self, vf host, packet_layers *seen) {
    const rays *packet = &seen->front.rays;
    const bool has_smoke = seen->front.range.near < seen->front.range.far;
    const vf floor = floor_distance(self, packet), far = vf_min(floor, host);
    backdrop *back = &seen->back;
    vf near = {0};
    if (has_smoke)
        find_octaves(self, &seen->front);
    const solid_set *solids = self->light->solids;
    if (may_meet_solids(solids, packet, self->camera.pixel_angle, far)) {
        surface met = find_surface(solids, packet, self->camera.pixel_angle, far);
        if (vi_any(met.contact.coverage > 0)) {
            if (has_smoke)
                back->clear =
                    SIMD_NAME(march)(self, &seen->front, near, met.contact.distance, back->clear);
            if (has_smoke && self->medium->fields.flame)
                seen->fire = fire_color(self, &seen->front.sums);
            add_surface(self, packet, &met, back);
            near = met.contact.distance;
        }
    }
    if (has_smoke) {
        back->clear = SIMD_NAME(march)(self, &seen->front, near, far, back->clear);
        seen->smoke = smoke_color(self, &seen->front);
        if (self->medium->fields.flame)
            seen->fire = tone_fire_round_solid(self, fire_color(self, &seen->front.sums),
                                               seen->fire, back->uncovered);
    }
    /* Where the host has the same floor, ours takes the shadows. */
    vi is_hosts = host < floor * 0.995f;
    if (vi_any(is_hosts))
        hold_out(self, packet, (contact){vf_keep(is_hosts, vf_set(1)), host}, back);
    add_floor_and_background(self, packet, floor, back);
}

static __attribute__((noinline)) void shade_packet(const shading *self, int left, int top,
                                                   const rays *packet) {
    packet_layers seen = {.front = {*packet, depth_map_at(self->depths, left, top)},
                          .back = {.clear = vf_set(1), .uncovered = vf_set(1)}};
    const vf depth_per_cell = vf3_dot(packet->direction, vf3_set(self->camera.forward));
    const bool has_host = self->passes && self->passes->depth_in;
    trace(self, has_host ? read_host_distance(self, left, top, depth_per_cell) : vf_set(RAY_FAR),
          &seen);
    if (self->passes)
        write_passes(self, left, top, &seen, depth_per_cell);
    if (self->picture.rgba)
        write_pixels(self, left, top,
                     develop(self, whole_color(&seen), seen.front.sums.alpha + seen.back.alpha));
}

/* Most packets see only the floor and the background. */
SIMD_INLINE pixel_levels shade_bare_packet(const shading *self, const rays *packet, vf floor) {
    backdrop back = {.clear = vf_set(1), .uncovered = vf_set(1)};
    add_floor_and_background(self, packet, floor, &back);
    return develop(self, back.color, back.alpha);
}

static void shade_band(const shading *self, int band) {
    const int end = MIN((band + 1) * BAND_ROWS, self->picture.height);
    const pixel_levels background = shade_bare_packet(self, &(rays){0}, vf_set(RAY_FAR));
    for (int left = 0; left < self->picture.width; left += PACKET_WIDTH) {
        for (int top = band * BAND_ROWS; top < end; top += PACKET_HEIGHT) {
            const rays packet =
                camera_rays(&self->camera, packet_columns(left) + 0.5f, packet_rows(top) + 0.5f);
            const depth_range range = depth_map_at(self->depths, left, top);
            if (self->passes || range.near < range.far ||
                may_meet_solids(self->light->solids, &packet, self->camera.pixel_angle,
                                vf_set(RAY_FAR))) {
                shade_packet(self, left, top, &packet);
                continue;
            }
            const vf floor = floor_distance(self, &packet);
            write_pixels(self, left, top,
                         vi_any(floor < RAY_FAR) ? shade_bare_packet(self, &packet, floor)
                                                 : background);
        }
    }
}

const shade_kernels SIMD_NAME(shade_kernels) = {shade_band};
