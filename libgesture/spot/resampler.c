#include "libgesture/spot/resampler.h"

#include "common/memory.h"

#include <math.h>
#include <string.h>

/* Times rounded to milliseconds must not hold an output back for a whole frame. In intervals. */
static const double ROUNDING_SLACK = 0.05;

bool resampler_init(resampler *self, size_t width, double rate) {
    *self = (resampler){.width = width,
                        .rate = rate,
                        .previous = alloc_array(width, sizeof(float)),
                        .latest = alloc_array(width, sizeof(float)),
                        .mean = alloc_array(width, sizeof(float))};
    return self->previous && self->latest && self->mean;
}

void resampler_release(resampler *self) {
    free(self->previous);
    free(self->latest);
    free(self->mean);
}

void resampler_restart(resampler *self) {
    self->started = false;
    self->previous_at = self->latest_at = self->summed_to = 0;
    self->produced = 0;
}

void resampler_feed(resampler *self, double time, const float *frame) {
    if (!self->started)
        self->origin = time;
    self->started = true;
    float *spare = self->previous;
    self->previous = self->latest;
    self->previous_at = self->latest_at;
    self->latest = memcpy(spare, frame, self->width * sizeof *frame);
    self->latest_at = (time - self->origin) * self->rate;
}

const float *resampler_next(resampler *self) {
    double begin = (double)self->produced, end = begin + 1;
    bool complete = self->latest_at >= end - ROUNDING_SLACK;
    double from = self->summed_to, to = complete ? end : self->latest_at;
    if (to <= from)
        return NULL;

    /* A running mean, unlike a sum, is exact for an input that does not change. */
    double along = ((from + to) / 2 - self->previous_at) / (self->latest_at - self->previous_at);
    float weight = (float)fmin(along, 1), share = (float)((to - from) / (to - begin));
    for (size_t i = 0; i < self->width; i++) {
        float value = self->previous[i] + (self->latest[i] - self->previous[i]) * weight;
        self->mean[i] = from == begin ? value : self->mean[i] + (value - self->mean[i]) * share;
    }
    self->summed_to = to;
    if (!complete)
        return NULL;
    self->produced++;
    return self->mean;
}
