#include "libgesture/classify/convolutions.h"

#include "common/math/random.h"
#include "common/memory.h"
#include "libgesture/classify/filter_kernels.h"
#include "libgesture/input/stored.h"

#include <string.h>

enum { REACH = FILTER_TAPS / 2, MOST_SCALING_SERIES = 256 };

/* A flat stretch gives one output many times. A threshold lies this far above the output that it
 * is taken from, so that rounding does not decide for them all. */
#define THRESHOLD_MARGIN 1e-4f

struct convolutions {
    size_t length, channels;
    const filter_kernels *kernels;
    filter filters[FILTER_COUNT];
    float thresholds[CONVOLUTION_FEATURES], means[CONVOLUTION_FEATURES],
        scales[CONVOLUTION_FEATURES];
};

/* Whole numbers that grow by even ratios from 1 to `most`. */
static int32_t spacing_at(size_t step, size_t most) {
    return (int32_t)(pow((double)most, (double)step / (FILTER_SPACINGS - 1)) + 1e-6);
}

/* Few channels are likelier than many. */
static void choose_channels(filter *chosen, size_t channels, rng *random) {
    size_t most = (size_t)1 << rng_below(random, 4);
    _Static_assert(1 << 3 == MOST_FILTER_CHANNELS, "the largest draw fills the list");
    chosen->channel_count = (uint8_t)(1 + rng_below(random, MIN(most, channels)));
    for (size_t i = 0; i < chosen->channel_count; i++)
        chosen->channels[i] = (uint8_t)rng_below(random, channels);
}

/* Models store no filters, so they must always be drawn the same. Every other one ignores the ends,
 * where it would reach past the series. */
static convolutions *create(size_t length, size_t channels) {
    convolutions *self = alloc_array(1, sizeof *self);
    if (!self)
        return NULL;
    cpu_path path = cpu_best_path();
    self->kernels = CPU_SELECT(path, filter_kernels);
    self->length = length;
    self->channels = channels;
    rng random = {1};
    size_t count = 0;
    for (size_t step = 0; step < FILTER_SPACINGS; step++) {
        int32_t spacing = spacing_at(step, (length - 1) / (FILTER_TAPS - 1));
        for (int a = -REACH; a <= REACH; a++) {
            for (int b = a + 1; b <= REACH; b++) {
                for (int c = b + 1; c <= REACH; c++, count++) {
                    self->filters[count] = (filter){spacing,
                                                    (count + step) % 2 ? REACH * spacing : 0,
                                                    {(int8_t)a, (int8_t)b, (int8_t)c}};
                    choose_channels(&self->filters[count], channels, &random);
                }
            }
        }
    }
    return self;
}

static size_t padding(const convolutions *self) {
    return round_up(self->length / 2, CPU_MAX_LANES) + CPU_MAX_LANES;
}

static size_t row_stride(const convolutions *self) {
    return round_up(self->length, CPU_MAX_LANES) + padding(self);
}

size_t convolutions_scratch(const convolutions *self) {
    return padding(self) + (self->channels + 2) * row_stride(self);
}

static padded_series pad(const convolutions *self, const float *series, float *scratch) {
    size_t stride = row_stride(self);
    memset(scratch, 0, convolutions_scratch(self) * sizeof *scratch);
    float *rows = scratch + padding(self), *sum = rows + self->channels * stride;
    for (size_t channel = 0; channel < self->channels; channel++)
        memcpy(rows + channel * stride, series + channel * self->length,
               self->length * sizeof *rows);
    return (padded_series){rows, sum, sum + stride, self->length, stride};
}

void convolve(const convolutions *self, const float *series, float *scratch, float *features) {
    padded_series padded = pad(self, series, scratch);
    for (size_t i = 0, at = 0; i < FILTER_COUNT; i++) {
        size_t margin = (size_t)self->filters[i].margin, count = self->length - 2 * margin;
        self->kernels->apply(&self->filters[i], &padded);
        for (size_t k = 0; k < FILTER_THRESHOLDS; k++, at++) {
            size_t above =
                self->kernels->count_above(padded.outputs + margin, count, self->thresholds[at]);
            features[at] = ((float)above / (float)count - self->means[at]) * self->scales[at];
        }
    }
}

typedef struct fitting_job {
    convolutions *self;
    const float *series;
    size_t stride, count;
    float *scratch, *features;
} fitting_job;

/* A threshold is the filter's output at some frame of some series, and so a random quantile. */
static void choose_thresholds(const fitting_job *job) {
    enum { FILTERS_PER_SERIES = 4 };
    convolutions *self = job->self;
    rng random = {2};
    padded_series padded = {0};
    for (size_t i = 0, at = 0; i < FILTER_COUNT; i++) {
        if (i % FILTERS_PER_SERIES == 0)
            padded =
                pad(self, job->series + rng_below(&random, job->count) * job->stride, job->scratch);
        self->kernels->apply(&self->filters[i], &padded);
        for (size_t k = 0; k < FILTER_THRESHOLDS; k++, at++) {
            self->thresholds[at] =
                padded.outputs[rng_below(&random, self->length)] + THRESHOLD_MARGIN;
            self->scales[at] = 1;
        }
    }
}

static void convolve_series(void *context, size_t index, size_t worker) {
    const fitting_job *job = context;
    convolve(job->self, job->series + index * job->stride,
             job->scratch + worker * convolutions_scratch(job->self),
             job->features + index * CONVOLUTION_FEATURES);
}

/* A feature that hardly varies among a few series may only have been lucky, so each deviation is
 * drawn towards the mean of all. */
static void choose_scales(convolutions *self, const float *features, size_t count) {
    float usual = 1e-6f;
    for (size_t at = 0; at < CONVOLUTION_FEATURES; at++) {
        float sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++)
            sum += features[i * CONVOLUTION_FEATURES + at];
        self->means[at] = sum / (float)count;
        for (size_t i = 0; i < count; i++) {
            float offset = features[i * CONVOLUTION_FEATURES + at] - self->means[at];
            squares += offset * offset;
        }
        self->scales[at] = sqrtf(squares / (float)count);
        usual += self->scales[at] / CONVOLUTION_FEATURES;
    }
    for (size_t at = 0; at < CONVOLUTION_FEATURES; at++)
        self->scales[at] = 1 / (self->scales[at] + usual * 2 / (float)count);
}

convolutions *convolutions_fit(size_t length, size_t channels, const float *series, size_t stride,
                               size_t count, pool *workers) {
    convolutions *self = create(length, channels);
    if (!self)
        return NULL;
    size_t scaling = MIN(count, MOST_SCALING_SERIES);
    fitting_job job = {
        self,
        series,
        stride,
        count,
        alloc_array(pool_workers(workers), convolutions_scratch(self) * sizeof(float)),
        alloc_array(scaling, CONVOLUTION_FEATURES * sizeof(float))};
    if (job.scratch && job.features) {
        choose_thresholds(&job);
        pool_run(workers, scaling, convolve_series, &job);
        choose_scales(self, job.features, scaling);
    } else {
        free(self);
        self = NULL;
    }
    free(job.scratch);
    free(job.features);
    return self;
}

void convolutions_save(const convolutions *self, archive_writer *writer) {
    put_floats(writer, self->thresholds, CONVOLUTION_FEATURES);
    put_floats(writer, self->means, CONVOLUTION_FEATURES);
    put_floats(writer, self->scales, CONVOLUTION_FEATURES);
}

convolutions *convolutions_load(size_t length, size_t channels, archive_reader *reader) {
    if (!archive_require(reader, length >= SHORTEST_SERIES && length <= LONGEST_SERIES &&
                                     channels > 0 && channels <= MOST_SERIES_CHANNELS))
        return NULL;
    convolutions *self = create(length, channels);
    if (!self)
        return NULL;
    get_floats_into(reader, self->thresholds, CONVOLUTION_FEATURES);
    get_floats_into(reader, self->means, CONVOLUTION_FEATURES);
    get_floats_into(reader, self->scales, CONVOLUTION_FEATURES);
    return self;
}
