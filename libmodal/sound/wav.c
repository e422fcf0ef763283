#include "common/error.h"
#include "common/io/output.h"
#include "common/os/floats.h"

#include <modal/sound.h>

#include <math.h>

#define MINUS_ONE_DECIBEL 0.891

static void put_little(output *to, uint32_t value, size_t size) {
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)};
    output_bytes(to, bytes, size);
}

airbend_status modal_wav_write(const float *samples, size_t count, double sample_rate,
                               double full_scale, const char *path, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (!(sample_rate >= 1 && sample_rate <= 1e9))
        return fail(error, AIRBEND_EINVAL, "%g is not a sample rate", sample_rate);
    if (count > (UINT32_MAX - 36) / 2)
        return fail(error, AIRBEND_ELIMIT, "%zu samples are too many for a WAV file", count);
    double peak = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(samples[i]))
            return fail(error, AIRBEND_EINVAL, "sample %zu is not finite", i);
        peak = fmax(peak, fabsf(samples[i]));
    }
    full_scale = full_scale >= peak ? full_scale : peak / MINUS_ONE_DECIBEL;
    uint32_t rate = (uint32_t)lround(sample_rate), bytes = (uint32_t)(2 * count);
    output *to;
    TRY(output_open(path, &to, error));
    output_bytes(to, "RIFF", 4);
    put_little(to, 36 + bytes, 4);
    output_bytes(to, "WAVEfmt ", 8);
    put_little(to, 16, 4);
    put_little(to, 1, 2); /* PCM */
    put_little(to, 1, 2); /* channels */
    put_little(to, rate, 4);
    put_little(to, 2 * rate, 4);
    put_little(to, 2, 2);
    put_little(to, 16, 2);
    output_bytes(to, "data", 4);
    put_little(to, bytes, 4);
    for (size_t i = 0; i < count; i++)
        put_little(to, peak > 0 ? (uint32_t)lround(samples[i] / full_scale * INT16_MAX) : 0, 2);
    return output_commit(to, error);
}
