#include "libgesture/dtw/metric.h"

#include "common/error.h"
#include "common/memory.h"

#include <math.h>

airbend_status dtw_metric_init(dtw_metric *self, const dtw_settings *settings,
                               airbend_error *error) {
    bool kovar = settings->cost == DTW_KOVAR;
    size_t weight_count = kovar ? settings->dimension / 3 : settings->dimension;
    *self = (dtw_metric){.cost = settings->cost,
                         .dimension = settings->dimension,
                         .weight_count = weight_count,
                         .width = kovar ? 4 * weight_count : weight_count,
                         .band = settings->band > 0 || settings->has_band ? settings->band
                                                                          : DTW_NO_BAND,
                         .skip_cost = settings->skip_cost,
                         .weights = alloc_array(weight_count, sizeof(float)),
                         .roots = alloc_array(weight_count, sizeof(float)),
                         .origin = alloc_array(settings->dimension, sizeof(float))};
    if (!self->weights || !self->roots || !self->origin)
        return fail_memory(error);
    for (size_t i = 0; i < weight_count; i++) {
        self->weights[i] = settings->weights ? settings->weights[i] : 1;
        self->roots[i] = sqrtf(self->weights[i]);
    }
    return AIRBEND_OK;
}

void dtw_metric_release(dtw_metric *self) {
    free(self->weights);
    free(self->roots);
    free(self->origin);
}

airbend_status dtw_metric_centre(dtw_metric *self, const dtw_sequence *sequences, size_t count,
                                 airbend_error *error) {
    double *sums = alloc_array(self->dimension, sizeof *sums);
    if (!sums)
        return fail_memory(error);
    size_t total = 0;
    for (const dtw_sequence *sequence = sequences; sequence < sequences + count; sequence++) {
        for (size_t frame = 0; frame < sequence->frame_count; frame++)
            for (size_t value = 0; value < self->dimension; value++)
                sums[value] += sequence->frames[frame * self->dimension + value];
        total += sequence->frame_count;
    }
    for (size_t value = 0; total > 0 && value < self->dimension; value++)
        self->origin[value] = (float)(sums[value] / (double)total);
    free(sums);
    return AIRBEND_OK;
}

static float dot_values(const dtw_metric *self, const float *frame, float factor, float *to,
                        size_t stride) {
    float norm = 0;
    for (size_t i = 0; i < self->dimension; i++) {
        float value = (frame[i] - self->origin[i]) * self->roots[i];
        to[i * stride] = value * factor;
        norm += value * value;
    }
    return norm;
}

static float dot_points(const dtw_metric *self, const float *frame, float factor, float *to,
                        size_t stride) {
    size_t count = self->weight_count, run = count * stride;
    floor_point centre = pose_centre(frame, self->weights, count);
    float norm = 0;
    for (size_t i = 0; i < count; i++, to += stride) {
        float x = (float)(frame[3 * i] - centre.x) * self->roots[i];
        float y = (frame[3 * i + 1] - self->origin[3 * i + 1]) * self->roots[i];
        float z = (float)(frame[3 * i + 2] - centre.z) * self->roots[i];
        to[0] = y * factor;
        to[run] = x * factor;
        to[2 * run] = z * factor;
        to[3 * run] = (factor < 0 ? x - z : x + z) * factor;
        norm += x * x + y * y + z * z;
    }
    return norm;
}

void dtw_dot_frame(const dtw_metric *self, const float *frame, dot_side side, float *to,
                   size_t stride) {
    float factor = side == DOT_QUERY ? -2 : 1;
    to[self->width * stride] = self->cost == DTW_KOVAR
                                   ? dot_points(self, frame, factor, to, stride)
                                   : dot_values(self, frame, factor, to, stride);
}

void dtw_plain_frame(const dtw_metric *self, const float *frame, float *to, size_t stride) {
    if (self->cost != DTW_KOVAR) {
        for (size_t i = 0; i < self->dimension; i++)
            to[i * stride] = frame[i];
        return;
    }
    floor_point centre = pose_centre(frame, self->weights, self->weight_count);
    for (size_t i = 0; i < self->dimension; i += 3) {
        to[i * stride] = (float)(frame[i] - centre.x);
        to[(i + 1) * stride] = frame[i + 1];
        to[(i + 2) * stride] = (float)(frame[i + 2] - centre.z);
    }
}
