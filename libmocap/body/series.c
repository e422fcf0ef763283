#include "libmocap/body/series.h"

#include "common/memory.h"

enum { MOST_TAPS = 16 }; /* to each side */

/* Four passes of a one-pole filter, two each way, so the cost does not grow with the deviation. */
void series_smooth(frame_series self, size_t width, float seconds) {
    float frames = seconds * self.fps, gain = 2 / (1 + sqrtf(1 + frames * frames));
    for (int pass = 0; pass < 4; pass++)
        for (size_t step = 1; step < self.count; step++) {
            size_t frame = pass % 2 ? self.count - 1 - step : step;
            float *now = series_at(self, frame);
            const float *last = series_at(self, pass % 2 ? frame + 1 : frame - 1);
            for (size_t i = 0; i < width; i++)
                now[i] = last[i] + (now[i] - last[i]) * gain;
        }
}

void series_least(frame_series from, frame_series to, float seconds, float sign) {
    size_t radius = frames_in(seconds, from.fps), step = radius / (MOST_TAPS + 1) + 1;
    for (size_t frame = 0; frame < from.count; frame++) {
        float least = sign * *series_at(from, frame);
        for (size_t away = step; away <= radius; away += step) {
            float before = sign * *series_at(from, frame - MIN(frame, away));
            float after = sign * *series_at(from, MIN(frame + away, from.count - 1));
            least = MIN(least, MIN(before, after));
        }
        *series_at(to, frame) = sign * least;
    }
}
