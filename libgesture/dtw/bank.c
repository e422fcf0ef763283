#include "libgesture/dtw/bank.h"

#include "common/error.h"
#include "common/memory.h"
#include "libgesture/dtw/order.h"

static size_t block_size(const dtw_bank *self, const dtw_block *block) {
    size_t lanes = self->kernels->lanes;
    size_t frames = round_up((size_t)block->lengths[lanes - 1], self->kernels->strip_frames);
    return frames * (self->metric.width + 1) * lanes;
}

static void pack_lane(const dtw_bank *self, dtw_sequence sequence, float *lane) {
    size_t lanes = self->kernels->lanes, strip = self->kernels->strip_frames;
    for (size_t frame = 0; frame < sequence.frame_count; frame++) {
        size_t place = frame / strip * strip * (self->metric.width + 1) + frame % strip;
        dtw_dot_frame(&self->metric, sequence.frames + frame * self->metric.dimension, DOT_BANK,
                      lane + place * lanes, strip * lanes);
    }
}

static airbend_status pack(dtw_bank *self, const dtw_settings *settings,
                           const dtw_sequence *sequences, airbend_error *error) {
    TRY(dtw_metric_init(&self->metric, settings, error));
    TRY(dtw_metric_centre(&self->metric, sequences, self->count, error));
    self->order = alloc_array(self->count, sizeof *self->order);
    if (!self->order)
        return fail_memory(error);
    for (size_t i = 0; i < self->count; i++) {
        self->order[i] = sequences[i].frame_count;
        self->longest = MAX(self->longest, sequences[i].frame_count);
    }
    TRY(order_by_value(self->order, self->count, error));
    size_t lanes = self->kernels->lanes, size = 0;
    self->block_count = (self->count + lanes - 1) / lanes;
    self->blocks = alloc_array(self->block_count, sizeof *self->blocks);
    if (!self->blocks)
        return fail_memory(error);
    for (size_t i = 0; i < self->block_count; i++) {
        dtw_block *block = &self->blocks[i];
        block->count = MIN(lanes, self->count - i * lanes);
        for (size_t lane = 0; lane < lanes; lane++) {
            size_t index = self->order[i * lanes + MIN(lane, block->count - 1)];
            block->lengths[lane] = (int32_t)sequences[index].frame_count;
        }
        size += block_size(self, block);
    }
    float *values = self->values = alloc_aligned(size, sizeof(float));
    if (!values)
        return fail_memory(error);
    for (size_t i = 0; i < self->block_count; i++) {
        dtw_block *block = &self->blocks[i];
        block->values = values;
        for (size_t lane = 0; lane < block->count; lane++)
            pack_lane(self, sequences[self->order[i * lanes + lane]], values + lane);
        values += block_size(self, block);
    }
    return AIRBEND_OK;
}

airbend_status dtw_bank_create(const dtw_settings *settings, const dtw_sequence *sequences,
                               size_t count, dtw_bank **out, airbend_error *error) {
    *out = NULL;
    dtw_bank *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    cpu_path path = cpu_best_path();
    self->kernels = CPU_SELECT(path, dtw_kernels);
    self->count = count;
    airbend_status status = pack(self, settings, sequences, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        dtw_bank_free(self);
    return status;
}

airbend_status dtw_bank_create_uniform(const dtw_settings *settings, const float *frames,
                                       size_t count, size_t frame_count, dtw_bank **out,
                                       airbend_error *error) {
    *out = NULL;
    dtw_sequence *sequences = alloc_array(count, sizeof *sequences);
    if (!sequences)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++)
        sequences[i] = (dtw_sequence){frames + i * frame_count * settings->dimension, frame_count};
    airbend_status status = dtw_bank_create(settings, sequences, count, out, error);
    free(sequences);
    return status;
}

void dtw_bank_free(dtw_bank *self) {
    if (!self)
        return;
    dtw_metric_release(&self->metric);
    free(self->order);
    free(self->blocks);
    free(self->values);
    free(self);
}
