/* The solids and the floor as packets of rays see them, for *.simd.c files. */
#ifndef LIBSMOKE_RENDER_SURFACES_H
#define LIBSMOKE_RENDER_SURFACES_H

#include "libsmoke/render/medium_rays.h"
#include "libsmoke/render/shade.h"
#include "libsmoke/render/solid_rays.h"

#define SHADOW_SPREAD 0.09f      /* the light's size, in radians */
#define FLOOR_SHADOW_DEPTH 0.82f /* the rest stands for light that has bounced */

SIMD_INLINE vf3 lit_color(const palette *colors, vf3 albedo, vf direct, vf ambient) {
    vf3 light =
        vf3_along(vf3_scale(vf3_set(colors->light), direct), vf3_set(colors->ambient), ambient);
    return vf3_mul(albedo, light);
}

/* Each channel of firelight levels off by itself, and spills a little into the next, as in a
 * camera. So the brightest flames turn yellow, and then white. */
SIMD_INLINE vf3 tone_fire(const shading *self, vf3 light) {
    if (!self->tone_map)
        return light;
    const float spill = 0.08f;
    return (vf3){1 - vf_exp(-light.x), 1 - vf_exp(-light.y),
                 1 - vf_exp(-light.z - light.y * spill)};
}

/* The share of the light that the smoke lets through to some points. */
SIMD_INLINE vf past_smoke(const lighting *light, vf3 point, vi wanted) {
    if (light->medium->is_empty)
        return vf_set(1);
    vf enters = {0}, leaves = vf_keep(wanted, vf_set(RAY_FAR));
    clip_to_box(light->medium->low, light->medium->high, point, vf3_set(light->inverse), &enters,
                &leaves);
    vi beneath = enters < leaves;
    if (!vi_any(beneath))
        return vf_set(1);
    lookup found = locate_light(light, vf3_along(point, vf3_set(light->to_light), enters));
    vu words[4];
    fetch_corners(light->sun.arrived, 1, found.index, light->samples.row, light->samples.slice,
                  words);
    vf share = sum_octaves(between_bytes(words, 0, 8, found.weight), vf_set(OCTAVE_SHARES[0]),
                           vf_set(OCTAVE_SHARES[1]), vf_set(OCTAVE_SHARES[2]));
    return vf_select(beneath, vf_min(share, vf_set(1)), vf_set(1));
}

/* The share of the light that the solids let through. What is held out has a real shadow on the
 * floor already. */
static __attribute__((noinline)) vf past_solids(const lighting *light, vf3 point, vi wanted,
                                                bool on_floor) {
    const rays feelers = {point, vf3_set(light->to_light)};
    vf share = vf_set(1), far = vf_keep(wanted, vf_set(RAY_FAR));
    if (!may_meet_solids(light->solids, &feelers, SHADOW_SPREAD, far))
        return share;
    for (size_t i = 0; i < light->solids->count; i++) {
        const solid *one = &light->solids->items[i];
        if (on_floor && one->style == SMOKE_SOLID_HOLDOUT)
            continue;
        vf open = 1 - trace_solid(one, &feelers, SHADOW_SPREAD, far, NULL).coverage;
        share = vf_min(share, one->mesh ? open : open * open * (3 - 2 * open));
    }
    return share;
}

SIMD_INLINE vf direct_light(const lighting *light, vf3 point, vi wanted, bool on_floor) {
    vf share = past_smoke(light, point, wanted);
    return light->solids->count ? share * past_solids(light, point, wanted, on_floor) : share;
}

/* Adds the fire's light to a surface's colour. */
SIMD_INLINE vf3 add_firelight(const shading *self, vf3 color, vf3 albedo, vf3 point, vf3 normal) {
    const glow *fire = self->glow;
    if (fire->lamp_count == 0)
        return color;
    vf sum = {0};
    for (const lamp *each = fire->lamps; each < fire->lamps + fire->lamp_count; each++) {
        vf3 way = vf3_sub(vf3_set(each->position), point);
        vf nearness = rough_inverse_root(vf3_dot(way, way) + each->spread);
        /* Some of a wide lamp shows even where its middle has set. */
        vf facing = vf_max(vf3_dot(way, normal) + 0.3f * each->radius, vf_set(0));
        sum = vf_fma(facing * each->power * nearness, nearness * nearness, sum);
    }
    return vf3_along(color, tone_fire(self, vf3_scale(vf3_mul(albedo, vf3_set(fire->hue)), sum)),
                     vf_set(1));
}

typedef struct surface {
    contact contact;
    vf3 normal, albedo;
    vi is_held_out;
} surface;

static surface find_surface(const solid_set *solids, const rays *packet, float spread, vf far) {
    surface best = {.contact = {vf_set(0), far}};
    for (const solid *one = solids->items; one < solids->items + solids->count; one++) {
        vf3 normal = {0};
        contact met = trace_solid(one, packet, spread, far, &normal);
        vi faint_so_far = best.contact.coverage <= 0.5f;
        vi better = (faint_so_far & (met.coverage > best.contact.coverage)) |
                    ((met.coverage > 0.5f) & (met.distance < best.contact.distance));
        best.contact.coverage = vf_max(best.contact.coverage, met.coverage);
        if (!vi_any(better))
            continue;
        best.contact.distance = vf_select(better, met.distance, best.contact.distance);
        best.normal = vf3_select(better, normal, best.normal);
        best.albedo = vf3_select(better, vf3_set(one->color), best.albedo);
        best.is_held_out =
            vi_select(better, vi_set(-(one->style == SMOKE_SOLID_HOLDOUT)), best.is_held_out);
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
    /* Ambient light comes more from above and from the camera, so that shaded faces differ. */
    vf ambient = met->normal.y * 0.35f - vf3_dot(met->normal, packet->direction) * 0.4f + 0.6f;
    vf3 matte = lit_color(&self->colors, met->albedo, lit, ambient);
    matte = add_firelight(self, matte, met->albedo, point, met->normal);
    return vf3_along(matte, vf3_set(self->colors.light), highlight * lit * gloss);
}

/* The floor is a pool of light that fades into the background. */
SIMD_INLINE vf floor_presence(const camera *view, vf3 point) {
    vf dx = point.x - view->middle.x, dz = point.z - view->middle.z;
    return vf_exp((dx * dx + dz * dz) * (-0.8f / (view->reach * view->reach)));
}

SIMD_INLINE vf3 floor_color(const shading *self, vf3 point, vf lit) {
    vf direct = (1 - (1 - lit) * FLOOR_SHADOW_DEPTH) * MAX(self->light->to_light.y, 0);
    vf3 albedo = vf3_set(self->colors.floor);
    return add_firelight(self, lit_color(&self->colors, albedo, direct, vf_set(1)), albedo, point,
                         vf3_set((vec3){0, 1, 0}));
}

#endif
