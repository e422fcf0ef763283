/* Summaries to and from files and memory. batch/page/summary.js reads this layout too. */
#include "common/error.h"
#include "common/io/archive.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libsmoke/worlds/summary.h"
#include "libsmoke/worlds/summary_v1.h"

#include <math.h>

static const archive_format summary_format = {"SMOKESUM", 2, "smoke summary", {summary_upgrade_v1}};

enum { SAMPLE_FLOATS = 4, MOST_CELLS_ALONG = 1 << 16 };

static void put_smoke(archive_writer *to, const smoke_summary *self) {
    archive_begin(to, "GRID");
    archive_put_array(to, self->grid, 3, sizeof *self->grid);
    archive_put_u32(to, (uint32_t)self->block_edge);
    archive_put_float(to, self->cell_size);
    archive_put_array(to, self->origin, 3, sizeof *self->origin);
    archive_end(to);

    archive_begin(to, "SAMP");
    archive_put_u64(to, self->sample_count);
    for (const summary_sample *each = self->samples; each < self->samples + self->sample_count;
         each++)
        archive_put_array(to, (float[]){each->time, each->fullest, each->height, each->swirl},
                          SAMPLE_FLOATS, sizeof(float));
    archive_put_array(to, self->masses, self->sample_count, sizeof(float));
    archive_end(to);

    archive_begin(to, "DENS");
    size_t total = 0;
    const block_series *end = self->series + summary_block_count(self);
    for (const block_series *each = self->series; each < end; each++) {
        archive_put_u32(to, (uint32_t)each->count << 16 | each->first);
        total += each->count;
    }
    archive_put_u64(to, total);
    for (const block_series *each = self->series; each < end; each++)
        archive_put_array(to, self->codes + each->offset, each->count, 1);
    archive_end(to);
}

static void put_summary(archive_writer *to, const void *object) {
    const smoke_summary *self = object;
    if (self->sample_count)
        put_smoke(to, self);
    for (size_t i = 0; i < self->note_count; i++) {
        archive_begin(to, "NOTE");
        archive_put_text(to, self->notes[i].name);
        archive_put_text(to, self->notes[i].text);
        archive_end(to);
    }
}

airbend_status smoke_summary_save(const smoke_summary *summary, const char *path,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return archive_save(TO_PATH(path), &summary_format, put_summary, summary, error);
}

airbend_status smoke_summary_save_memory(const smoke_summary *summary, void **data, size_t *size,
                                         airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return archive_save(TO_MEMORY(data, size), &summary_format, put_summary, summary, error);
}

static void get_domain(smoke_summary *self, archive_reader *archive) {
    archive_get_into(archive, self->grid, 3, sizeof *self->grid);
    archive_get_into(archive, &self->block_edge, 1, sizeof self->block_edge);
    self->cell_size = archive_get_float(archive);
    archive_get_into(archive, self->origin, 3, sizeof *self->origin);
    bool is_sound = self->cell_size > 0 && isfinite(self->cell_size) && self->block_edge >= 1 &&
                    self->block_edge <= MOST_CELLS_ALONG;
    for (int axis = 0; axis < 3; axis++)
        is_sound &= self->grid[axis] >= 1 && self->grid[axis] <= MOST_CELLS_ALONG &&
                    isfinite(self->origin[axis]);
    archive_require(archive, is_sound && summary_count_blocks(self) <= SUMMARY_MAX_BLOCKS);
}

/* False when memory runs out. */
static bool get_samples(smoke_summary *self, archive_reader *archive) {
    size_t count = archive_get_count(archive, SAMPLE_FLOATS * sizeof(float));
    if (!archive_require(archive, count >= 1 && count <= SUMMARY_MAX_SAMPLES))
        return true;
    self->samples = alloc_array(count, sizeof *self->samples);
    self->masses = alloc_array(count, sizeof *self->masses);
    if (!self->samples || !self->masses)
        return false;
    self->sample_count = self->sample_capacity = self->mass_capacity = count;
    for (size_t i = 0; i < count; i++) {
        float values[SAMPLE_FLOATS];
        archive_get_into(archive, values, SAMPLE_FLOATS, sizeof *values);
        self->samples[i] = (summary_sample){values[0], values[1], values[2], values[3]};
    }
    archive_get_into(archive, self->masses, count, sizeof *self->masses);
    bool is_sound = true;
    for (size_t i = 0; i < count; i++) {
        const summary_sample *each = &self->samples[i];
        is_sound &= isfinite(each->time) && isfinite(each->fullest) && isfinite(each->height) &&
                    isfinite(each->swirl) && isfinite(self->masses[i]) &&
                    (i == 0 || each->time > each[-1].time);
        self->peak_mass = MAX(self->peak_mass, self->masses[i]);
    }
    archive_require(archive, is_sound);
    return true;
}

/* Likewise. */
static bool get_series(smoke_summary *self, archive_reader *archive) {
    size_t block_count = summary_block_count(self), total = 0;
    uint32_t *spans = archive_get_array(archive, block_count, sizeof *spans);
    if (!spans)
        return true;
    self->series = alloc_array(block_count, sizeof *self->series);
    bool is_sound = true;
    for (size_t block = 0; block < block_count && self->series; block++) {
        block_series each = {(uint32_t)total, (uint16_t)spans[block],
                             (uint16_t)(spans[block] >> 16)};
        is_sound &= (size_t)each.first + each.count <= self->sample_count;
        self->series[block] = each;
        total += each.count;
    }
    free(spans);
    if (!self->series)
        return false;
    if (!archive_require(archive, is_sound) ||
        !archive_require(archive, archive_get_count(archive, 1) == total))
        return true;
    self->codes = alloc_array(total + SUMMARY_PADDING, 1);
    if (self->codes)
        archive_get_into(archive, self->codes, total, 1);
    return self->codes;
}

static airbend_status get_summary(smoke_summary *self, archive_reader *archive,
                                  airbend_error *error) {
    bool has_memory = true;
    if (archive_enter(archive, "GRID")) {
        get_domain(self, archive);
        archive_leave(archive);
        archive_expect(archive, "SAMP");
        has_memory = get_samples(self, archive);
        archive_leave(archive);
        archive_expect(archive, "DENS");
        has_memory = has_memory && get_series(self, archive);
        archive_leave(archive);
    }
    airbend_status status = has_memory ? AIRBEND_OK : fail_memory(error);
    for (size_t notes = 1; status == AIRBEND_OK && archive_enter(archive, "NOTE"); notes++) {
        char *name = archive_get_text(archive), *text = archive_get_text(archive);
        if (archive_require(archive, notes <= SUMMARY_MAX_NOTES))
            status = smoke_summary_set_note(self, name, text, error);
        free(name);
        free(text);
        archive_leave(archive);
    }
    return status;
}

static airbend_status load(input_place place, smoke_summary **out, airbend_error *error) {
    archive_reader *archive;
    *out = NULL;
    TRY(archive_load(place, &summary_format, &archive, error));
    airbend_status status = smoke_summary_create(out, error);
    if (status == AIRBEND_OK)
        status = get_summary(*out, archive, error);
    airbend_status closed = archive_close(archive, status == AIRBEND_OK ? error : NULL);
    if (status == AIRBEND_OK && closed == AIRBEND_OK)
        return AIRBEND_OK;
    smoke_summary_free(*out);
    *out = NULL;
    return status != AIRBEND_OK ? status : closed;
}

airbend_status smoke_summary_load(const char *path, smoke_summary **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return load(FROM_PATH(path), out, error);
}

airbend_status smoke_summary_load_memory(const void *data, size_t size, smoke_summary **out,
                                         airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return load(FROM_MEMORY(data, size), out, error);
}
