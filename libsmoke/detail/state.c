/* The coarse density, and with wisps: the tier in use, the eddies, and for each row of cells its
 * span, means and codes. Then the same for the flame, and the colours. */
#include "libsmoke/detail/state.h"

#include "common/error.h"
#include "common/memory.h"
#include "libsmoke/detail/detail.h"
#include "libsmoke/field/transfer.h"

static void transfer_eddy(transfer io, eddy *each) {
    TRANSFER_32(io, each->position);
    TRANSFER_32(io, each->axis);
    TRANSFER_32(io, each->radius);
    TRANSFER_32(io, each->age);
    TRANSFER_32(io, each->ageing);
}

static uint16_t *row_codes(const fine_grid *fine, int y, int z, int row) {
    int factor = fine->factor;
    return voxel_grid_row(&fine->voxels, y * factor + row % factor, z * factor + row / factor) +
           fine_grid_span(fine, y, z)->begin;
}

static void save_fine_grid(const fine_grid *fine, archive_writer *archive) {
    archive_put_float(archive, fine->voxels.unit);
    for (int z = 0; z < fine->cells[2]; z++) {
        for (int y = 0; y < fine->cells[1]; y++) {
            row_span span = *fine_grid_span(fine, y, z);
            size_t length = (size_t)(span.end - span.begin);
            archive_put_u32(archive, (uint32_t)span.begin);
            archive_put_u32(archive, (uint32_t)span.end);
            if (length == 0)
                continue;
            archive_put_array(archive, cell_grid_row(&fine->means, y, z), (size_t)fine->cells[0],
                              sizeof(float));
            for (int row = 0; row < fine->factor * fine->factor; row++)
                archive_put_array(archive, row_codes(fine, y, z, row), length, sizeof(uint16_t));
        }
    }
}

static void save_cells(const cell_grid *grid, archive_writer *archive) {
    for (int z = 0; z < grid->size[2]; z++)
        for (int y = 0; y < grid->size[1]; y++)
            archive_put_array(archive, cell_grid_row(grid, y, z), (size_t)grid->size[0],
                              sizeof(float));
}

static void transfer_colors(transfer io, const color_grid *grid) {
    for (int z = 0; z < grid->size[2]; z++)
        for (int y = 0; y < grid->size[1]; y++)
            transfer_array(io, color_grid_row(grid, y, z), (size_t)grid->size[0],
                           sizeof *grid->codes);
}

void detail_save_state(const smoke_detail *self, archive_writer *archive) {
    for (int axis = 0; axis < 3; axis++)
        archive_put_u32(archive, (uint32_t)self->domain.grid[axis]);
    archive_put_u32(archive, self->has_wisps ? (uint32_t)self->factor : 0);
    save_cells(&self->layers[SMOKE_LAYER].coarse.density, archive);
    if (self->has_wisps) {
        const eddy_set *eddies = &self->wisps.eddies;
        archive_begin(archive, "WISP");
        archive_put_u32(archive, (uint32_t)self->wisps.current);
        archive_put_u64(archive, eddies->steps);
        archive_put_u64(archive, eddies->count);
        for (size_t slot = 0; slot < eddies->count; slot++) {
            eddy each = eddy_set_get(eddies, slot);
            transfer_eddy((transfer){archive}, &each);
        }
        save_fine_grid(detail_fine_density(self), archive);
        archive_end(archive);
    }
    if (self->has_flame) {
        archive_begin(archive, "FLAM");
        save_cells(&self->layers[FLAME_LAYER].coarse.density, archive);
        if (self->has_wisps)
            save_fine_grid(detail_fine_flame(self), archive);
        archive_end(archive);
    }
    if (self->has_colors) {
        archive_begin(archive, "COLR");
        transfer_colors((transfer){archive}, &self->colors.grid);
        archive_end(archive);
    }
}

static bool restore_row(const fine_grid *fine, int y, int z, archive_reader *archive) {
    uint32_t begin = archive_get_u32(archive), end = archive_get_u32(archive);
    size_t limit = round_up((size_t)fine->voxels.size[0], VOXEL_RUN);
    if (!archive_require(archive, begin <= end && end <= limit && (begin | end) % VOXEL_RUN == 0))
        return false;
    fine_grid_set_span(fine, y, z, (row_span){(int)begin, (int)end});
    if (begin == end)
        return true;
    float *means = cell_grid_row(&fine->means, y, z);
    archive_get_into(archive, means, (size_t)fine->cells[0], sizeof *means);
    for (int x = 0; x < fine->cells[0]; x++)
        archive_require(archive, means[x] >= 0 && means[x] <= 2 * VOXEL_MAX_LEVEL);
    for (int row = 0; row < fine->factor * fine->factor; row++)
        archive_get_into(archive, row_codes(fine, y, z, row), end - begin, sizeof(uint16_t));
    return archive_require(archive, true);
}

static void restore_voxels(smoke_detail *self, int layer, archive_reader *archive) {
    fine_grid *fine = &self->layers[layer].tiers[self->wisps.current].fitted;
    fine->voxels.unit = archive_get_float(archive);
    bool sound = archive_require(archive, fine->voxels.unit >= 0 && isfinite(fine->voxels.unit));
    for (int z = 0; sound && z < fine->cells[2]; z++)
        for (int y = 0; sound && y < fine->cells[1]; y++)
            sound = restore_row(fine, y, z, archive);
    fine_grid_finish(fine);
    if (!sound)
        fine_layer_clear(&self->layers[layer]);
}

static void restore_eddies(smoke_detail *self, archive_reader *archive) {
    eddy_set *eddies = &self->wisps.eddies;
    uint32_t tier = archive_get_u32(archive);
    eddies->steps = archive_get_u64(archive);
    uint64_t count = archive_get_u64(archive);
    if (archive_require(archive, tier < (uint32_t)self->layers[SMOKE_LAYER].tier_count &&
                                     count == eddies->count))
        self->wisps.current = (int)tier;
    for (size_t slot = 0; slot < eddies->count; slot++) {
        eddy each = {0};
        transfer_eddy((transfer){.reader = archive}, &each);
        archive_require(archive, eddy_set_put(eddies, slot, each));
    }
}

/* Leaves the layer empty if the archive has nothing for it. */
static void restore_cells(smoke_detail *self, int layer, archive_reader *archive) {
    const int *cells = self->domain.grid;
    fine_layer *restored = &self->layers[layer];
    float *values =
        archive_get_array(archive, (size_t)cells[0] * cells[1] * cells[2], sizeof *values);
    smoke_field field = field_view(&self->domain, SMOKE_FIELD_DENSITY, values);
    coarse_smoke_import(&restored->coarse, &field);
    free(values);
    if (self->has_wisps)
        wisps_blur(&self->wisps, restored, 0);
    else
        coarse_smoke_upsample(&restored->coarse, &restored->tiers[0].fitted);
}

airbend_status detail_restore_state(smoke_detail *self, archive_reader *archive,
                                    airbend_error *error) {
    for (int axis = 0; axis < 3; axis++)
        archive_require(archive, archive_get_u32(archive) == (uint32_t)self->domain.grid[axis]);
    archive_require(archive,
                    archive_get_u32(archive) == (self->has_wisps ? (uint32_t)self->factor : 0));
    restore_cells(self, SMOKE_LAYER, archive);
    if (self->has_wisps) {
        archive_expect(archive, "WISP");
        restore_eddies(self, archive);
        restore_voxels(self, SMOKE_LAYER, archive);
        archive_leave(archive);
        if (!archive_require(archive, true))
            eddy_set_reset(&self->wisps.eddies);
    }
    if (archive_enter(archive, "FLAM")) {
        TRY(detail_expect(self, true, false, error));
        self->has_flame = true;
        restore_cells(self, FLAME_LAYER, archive);
        if (self->has_wisps)
            restore_voxels(self, FLAME_LAYER, archive);
        archive_leave(archive);
    }
    if (archive_enter(archive, "COLR")) {
        TRY(detail_expect(self, false, true, error));
        self->has_colors = true;
        self->are_colors_stirred = false;
        transfer_colors((transfer){.reader = archive}, &self->colors.grid);
        archive_leave(archive);
    }
    return AIRBEND_OK;
}
