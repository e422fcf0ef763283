#include "libmodal/sound/kernels.h"

#include "common/math/simd.h"

typedef struct complex_lanes {
    vf real, imaginary;
} complex_lanes;

/* e^(i angle), to 1e-6, by doubling half of the angle. */
SIMD_INLINE complex_lanes turn_by(vf angle) {
    vf turns = vf_clamp(angle * (0.5f / PI_F), vf_set(-1e6f), vf_set(1e6f));
    vf half = (turns - vf_floor(turns + 0.5f)) * PI_F, square = half * half;
    vf sine = vf_fma(square, vf_set(-1.0f / 39916800), vf_set(1.0f / 362880));
    sine = vf_fma(sine, square, vf_set(-1.0f / 5040));
    sine = vf_fma(sine, square, vf_set(1.0f / 120));
    sine = vf_fma(sine, square, vf_set(-1.0f / 6));
    sine = vf_fma(sine * square, half, half);
    vf cosine = vf_fma(square, vf_set(-1.0f / 3628800), vf_set(1.0f / 40320));
    cosine = vf_fma(cosine, square, vf_set(-1.0f / 720));
    cosine = vf_fma(cosine, square, vf_set(1.0f / 24));
    cosine = vf_fma(cosine, square, vf_set(-0.5f));
    cosine = vf_fma(cosine, square, vf_set(1));
    return (complex_lanes){vf_fma(sine * -2.0f, sine, vf_set(1)), 2 * sine * cosine};
}

typedef struct panel_view {
    vf distance, inverse;
    vf facing; /* the panel's area, as it is seen from the point */
} panel_view;

/* No panel is nearer than the mean distance of its own points. */
SIMD_INLINE panel_view view_panels(const radiation_band *band, size_t first, vec3 point) {
    const float *panels = band->panels + first;
    size_t count = band->panel_count;
    vf x = point.x - vf_load(panels + PANEL_X * count),
       y = point.y - vf_load(panels + PANEL_Y * count);
    vf z = point.z - vf_load(panels + PANEL_Z * count);
    vf least = vf_fma(vf_load(panels + PANEL_WIDTH * count), vf_set(0.38f), vf_set(1e-9f));
    vf distance = vf_max(vf_sqrt(vf_fma(x, x, vf_fma(y, y, z * z))), least), inverse = 1 / distance;
    vf facing = vf_fma(x, vf_load(panels + PANEL_AREA_X * count),
                       vf_fma(y, vf_load(panels + PANEL_AREA_Y * count),
                              z * vf_load(panels + PANEL_AREA_Z * count)));
    return (panel_view){distance, inverse, facing * inverse};
}

static phasor fill_row(const radiation_band *band, const float *volumes, vec3 point,
                       float wavenumber, const float *of_pressure, const float *of_volume,
                       float *row) {
    vf real = {0}, imaginary = {0};
    for (size_t i = 0; i < band->panel_count; i += SIMD_LANES) {
        panel_view view = view_panels(band, i, point);
        vf phase = view.distance * wavenumber, single = view.inverse * (-0.25f / PI_F);
        vf twin = single * view.inverse * view.facing, volume = vf_load(volumes + i);
        complex_lanes wave = turn_by(phase);
        vf_store(row + i, vf_fma(twin, vf_fma(phase, wave.imaginary, wave.real - 1),
                                 vf_load(of_pressure + i)));
        vf_store(row + band->panel_count + i, twin * vf_fma(-phase, wave.real, wave.imaginary));
        real = vf_fma(vf_fma(single, wave.real - 1, vf_load(of_volume + i)), volume, real);
        imaginary = vf_fma(single * wave.imaginary, volume, imaginary);
    }
    return (phasor){vf_sum(real), vf_sum(imaginary)};
}

/* A wall that moves faster than sound can flow along it radiates like a piston, and the powers of
 * its panels add up. */
static phasor estimate_pressure(const radiation_band *band, const float *sources, vec3 point,
                                float wavenumber) {
    vf power = {0};
    for (size_t i = 0; i < band->panel_count; i += SIMD_LANES) {
        panel_view view = view_panels(band, i, point);
        vf width = vf_load(band->panels + PANEL_WIDTH * band->panel_count + i);
        vf cosine = vf_max(view.facing / (width * width), vf_set(0));
        vf amplitude = vf_load(sources + i) * view.inverse;
        power = vf_fma(amplitude * amplitude, cosine, power);
    }
    return (phasor){sqrt(vf_sum(power) / PI) / wavenumber, 0};
}

static phasor pressure(const radiation_band *band, const float *sources, vec3 point,
                       float wavenumber) {
    if (band->is_estimate)
        return estimate_pressure(band, sources, point, wavenumber);
    size_t count = band->panel_count;
    float delay = vec3_length(point);
    vf real = {0}, imaginary = {0};
    for (size_t i = 0; i < count; i += SIMD_LANES) {
        panel_view view = view_panels(band, i, point);
        complex_lanes wave = turn_by((view.distance - delay) * wavenumber);
        vf a = vf_load(sources + SOURCE_REAL * count + i) * view.facing;
        vf b = vf_load(sources + SOURCE_IMAGINARY * count + i) * view.facing;
        vf even = (vf_fma(a, view.inverse, b * wavenumber) - vf_load(sources + i)) * view.inverse;
        vf odd = vf_fma(b, view.inverse, a * -wavenumber) * view.inverse;
        real += vf_fma(even, wave.real, -odd * wave.imaginary);
        imaginary += vf_fma(even, wave.imaginary, odd * wave.real);
    }
    return (phasor){vf_sum(real) / (4 * PI), vf_sum(imaginary) / (4 * PI)};
}

static phasor dot(const float *a, float sign, const float *b, size_t count) {
    vf reals = {0}, imaginaries = {0}, real_by_imaginary = {0}, imaginary_by_real = {0};
    for (size_t i = 0; i < count; i += SIMD_LANES) {
        vf a_real = vf_load(a + i), a_imaginary = vf_load(a + count + i);
        vf b_real = vf_load(b + i), b_imaginary = vf_load(b + count + i);
        reals = vf_fma(a_real, b_real, reals);
        imaginaries = vf_fma(a_imaginary, b_imaginary, imaginaries);
        real_by_imaginary = vf_fma(a_real, b_imaginary, real_by_imaginary);
        imaginary_by_real = vf_fma(a_imaginary, b_real, imaginary_by_real);
    }
    return (phasor){vf_sum(reals - imaginaries * sign),
                    vf_sum(real_by_imaginary + imaginary_by_real * sign)};
}

static void add_scaled(float *sum, const float *a, float sign, phasor factor, size_t count) {
    vf real = vf_set((float)factor.real), imaginary = vf_set((float)factor.imaginary);
    for (size_t i = 0; i < count; i += SIMD_LANES) {
        vf x = vf_load(a + i), y = vf_load(a + count + i) * sign;
        vf_store(sum + i, vf_fma(x, real, vf_fma(-y, imaginary, vf_load(sum + i))));
        vf_store(sum + count + i, vf_fma(x, imaginary, vf_fma(y, real, vf_load(sum + count + i))));
    }
}

typedef struct oscillator_lanes {
    complex_lanes state, factor, gain, step;
} oscillator_lanes;

SIMD_INLINE complex_lanes load_complex(const float *vector, size_t first, size_t count) {
    return (complex_lanes){vf_load(vector + first), vf_load(vector + count + first)};
}

SIMD_INLINE oscillator_lanes load_oscillators(const oscillator_bank *bank, size_t first) {
    return (oscillator_lanes){load_complex(bank->states, first, bank->count),
                              load_complex(bank->factors, first, bank->count),
                              load_complex(bank->gains, first, bank->count),
                              load_complex(bank->steps, first, bank->count)};
}

SIMD_INLINE void store_oscillators(const oscillator_bank *bank, size_t first,
                                   oscillator_lanes from) {
    /* Far below hearing, and above the denormals that some processors can't flush. */
    vi alive = vf_abs(from.state.real) + vf_abs(from.state.imaginary) > 1e-20f;
    vf_store(bank->states + first, (vf)((vi)from.state.real & alive));
    vf_store(bank->states + bank->count + first, (vf)((vi)from.state.imaginary & alive));
    vf_store(bank->gains + first, from.gain.real);
    vf_store(bank->gains + bank->count + first, from.gain.imaginary);
}

SIMD_INLINE vf add_sample(oscillator_lanes *self, vf sum) {
    complex_lanes state = self->state, factor = self->factor;
    sum = vf_fma(state.real, self->gain.real, vf_fma(state.imaginary, self->gain.imaginary, sum));
    self->state.real = vf_fma(state.real, factor.real, state.imaginary * -factor.imaginary);
    self->state.imaginary = vf_fma(state.real, factor.imaginary, state.imaginary * factor.real);
    self->gain.real += self->step.real;
    self->gain.imaginary += self->step.imaginary;
    return sum;
}

/* Two vectors at a time, since each sample waits for the one before. */
static void ring(const oscillator_bank *bank, float *samples, size_t count) {
    vf sums[BANK_MAX_SAMPLES];
    memset(sums, 0, count * sizeof *sums);
    for (size_t first = 0; first < bank->count; first += 2 * SIMD_LANES) {
        oscillator_lanes a = load_oscillators(bank, first);
        oscillator_lanes b = load_oscillators(bank, first + SIMD_LANES);
        for (size_t i = 0; i < count; i++)
            sums[i] = add_sample(&b, add_sample(&a, sums[i]));
        store_oscillators(bank, first, a);
        store_oscillators(bank, first + SIMD_LANES, b);
    }
    for (size_t i = 0; i < count; i++)
        samples[i] = vf_sum(sums[i]);
}

const sound_kernels SIMD_NAME(sound_kernels) = {fill_row, pressure, dot, add_scaled, ring};
