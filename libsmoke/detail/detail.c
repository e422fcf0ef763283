#include "libsmoke/detail/detail.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"

enum { DEFAULT_RESOLUTION = 4, SMOOTH_RESOLUTION = 2, MAX_STRENGTH = 10, MAX_SECONDS = 1000 };

static const smoke_detail_options default_options = {
    .struct_size = sizeof default_options, .upsample = 4, .strength = 1, .sharpness = 0.5f};

void smoke_detail_options_init(smoke_detail_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

static bool is_factor(int32_t value) {
    return value == 1 || value == 2 || value == 4 || value == 8;
}

static airbend_status check_options(const smoke_detail_options *options, airbend_error *error) {
    if (!is_factor(options->upsample))
        return fail(error, AIRBEND_EINVAL, "upsample must be 1, 2, 4 or 8, not %d",
                    options->upsample);
    int32_t resolution = options->resolution;
    if (resolution != 0 && (!is_factor(resolution) || resolution < 2))
        return fail(error, AIRBEND_EINVAL, "the detail's resolution must be 2, 4 or 8, not %d",
                    resolution);
    if (resolution > options->upsample)
        return fail(error, AIRBEND_EINVAL, "the detail's resolution, %d, is more than upsample, %d",
                    resolution, options->upsample);
    if (!(options->strength >= 0 && options->strength <= MAX_STRENGTH))
        return fail(error, AIRBEND_EINVAL, "the detail's strength must be from 0 to %d",
                    MAX_STRENGTH);
    if (!(options->sharpness >= 0 && options->sharpness <= 1))
        return fail(error, AIRBEND_EINVAL, "the detail's sharpness must be from 0 to 1");
    return AIRBEND_OK;
}

/* Voxels along a cell in the fine grid that is stored. Unless it was asked for, it gives way on
 * grids that are too large for it. */
static int stored_factor(const smoke_detail_options *options, const int cells[3]) {
    if (options->strength > 0 && options->resolution)
        return options->resolution;
    int factor = options->strength > 0 ? DEFAULT_RESOLUTION : SMOOTH_RESOLUTION;
    factor = MIN(factor, options->upsample);
    while (factor > 1 && !fine_grid_fits(cells, factor))
        factor /= 2;
    return factor;
}

static bool need_layer(smoke_detail *self, int layer) {
    return self->layers[layer].tier_count > 0 ||
           fine_layer_create(&self->layers[layer], self->domain.grid, self->factor, self->has_wisps,
                             self->pool);
}

static bool need_colors(smoke_detail *self) {
    return (self->colors.grid.codes || coarse_colors_create(&self->colors, self->domain.grid)) &&
           (!self->has_wisps || self->stirred_colors.codes ||
            wisps_create_colors(&self->layers[SMOKE_LAYER], &self->stirred_colors));
}

static airbend_status build(smoke_detail *self, airbend_error *error) {
    const int *cells = self->domain.grid;
    int factor = stored_factor(&self->options, cells);
    if (!fine_grid_fits(cells, factor))
        return fail(error, AIRBEND_ELIMIT,
                    "wisps at %d times %dx%dx%d need more than 2^30 voxels; lower the resolution",
                    factor, cells[0], cells[1], cells[2]);
    TRY(pool_create(&self->options.threads, &self->pool, error));
    self->has_wisps = self->options.strength > 0 && factor > 1;
    self->factor = factor;
    bool made = need_layer(self, SMOKE_LAYER) &&
                (!self->has_wisps || wisps_create(&self->wisps, &self->layers[SMOKE_LAYER],
                                                  self->options.seed, pool_workers(self->pool)));
    return made ? AIRBEND_OK : fail_memory(error);
}

airbend_status detail_expect(smoke_detail *self, bool flame, bool colors, airbend_error *error) {
    bool made = (!flame || need_layer(self, FLAME_LAYER)) && (!colors || need_colors(self));
    return made ? AIRBEND_OK : fail_memory(error);
}

airbend_status smoke_detail_create(const smoke_detail_options *options, const smoke_field *density,
                                   smoke_detail **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    smoke_detail settings = {.options = default_options,
                             .quality = 1,
                             .upsample_kernels = CPU_SELECT(cpu_best_path(), upsample_kernels)};
    TRY(sized_import(&settings.options, sizeof settings.options, options, "smoke_detail_options",
                     error));
    TRY(check_options(&settings.options, error));
    TRY(domain_of_field(density, &settings.domain, error));

    smoke_detail *self = copy_array(&settings, 1, sizeof settings);
    if (!self)
        return fail_memory(error);
    airbend_status status = build(self, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        smoke_detail_free(self);
    return status;
}

void smoke_detail_free(smoke_detail *detail) {
    if (!detail)
        return;
    wisps_release(&detail->wisps);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        fine_layer_release(&detail->layers[layer]);
    coarse_colors_release(&detail->colors);
    color_grid_release(&detail->stirred_colors);
    pool_free(detail->pool);
    free(detail);
}

void detail_set_clearing(smoke_detail *self, float clearing) {
    const float far_thinner = 8;
    self->haze = clearing / far_thinner;
}

const domain_box *detail_domain(const smoke_detail *self) {
    return &self->domain;
}

const fine_grid *detail_fine_density(const smoke_detail *self) {
    return detail_layer(self, SMOKE_LAYER);
}

const fine_grid *detail_fine_flame(const smoke_detail *self) {
    return self->has_flame ? detail_layer(self, FLAME_LAYER) : NULL;
}

const color_grid *detail_colors(const smoke_detail *self) {
    return !self->has_colors          ? NULL
           : self->are_colors_stirred ? &self->stirred_colors
                                      : &self->colors.grid;
}

void smoke_detail_set_quality(smoke_detail *detail, float quality) {
    USE_DEFAULT_FLOATS;
    detail->quality = quality;
}

static void advance_layers(smoke_detail *self, const flow_fields *flow, float dt) {
    const int count = self->has_flame ? LAYER_COUNT : 1;
    for (int layer = 0; layer < count; layer++) {
        fine_layer *each = &self->layers[layer];
        coarse_smoke_import(&each->coarse, layer == FLAME_LAYER ? &flow->flame : &flow->density);
        if (!self->has_wisps)
            coarse_smoke_upsample(&each->coarse, &each->tiers[0].fitted);
    }
    wisp_step step = {.flow = flow,
                      .layers = self->layers,
                      .layer_count = count,
                      .haze = self->has_flame ? self->haze : 0,
                      .seconds = dt,
                      .cell_size = self->domain.cell_size,
                      .strength = self->options.strength,
                      .sharpness = self->options.sharpness,
                      .tier = self->quality < HALF_RESOLUTION_BELOW
                                  ? self->layers[SMOKE_LAYER].tier_count - 1
                                  : 0};
    if (self->has_wisps)
        wisps_advance(&self->wisps, &step);
}

/* When time is short, the cells' own colours do. */
static void advance_colors(smoke_detail *self, const flow_fields *flow, float dt) {
    const fine_layer *smoke = &self->layers[SMOKE_LAYER];
    coarse_colors_import(&self->colors, &smoke->coarse, flow->color);
    self->are_colors_stirred = self->has_wisps && self->wisps.current == 0;
    if (self->are_colors_stirred)
        wisps_stir_colors(&self->wisps, smoke, dt, &self->colors.grid, &self->stirred_colors);
}

airbend_status smoke_detail_update(smoke_detail *detail, const smoke_flow *flow, double dt,
                                   airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (!(dt >= 0 && dt <= MAX_SECONDS))
        return fail(error, AIRBEND_EINVAL, "a step must last from 0 to %d seconds", MAX_SECONDS);
    flow_fields fields;
    TRY(flow_fields_read(flow, &detail->domain, &fields, error));
    if (!flow || !flow->density)
        return fail(error, AIRBEND_EINVAL, "a density field is needed");

    bool has_flame = fields.flame.values != NULL, has_colors = fields.color[0].values != NULL;
    TRY(detail_expect(detail, has_flame, has_colors, error));
    if (detail->has_flame && !has_flame)
        fine_layer_clear(&detail->layers[FLAME_LAYER]);
    detail->has_flame = has_flame;
    detail->has_colors = has_colors;
    advance_layers(detail, &fields, (float)dt);
    if (has_colors)
        advance_colors(detail, &fields, (float)dt);
    return AIRBEND_OK;
}
