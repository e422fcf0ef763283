/* The imaginary part of a mode's state is its acceleration, which is what the air hears. Under a
 * force that changes evenly, that acceleration rings freely. So the loop over samples has no input:
 * each change in the force's slope kicks the state, exactly, and a steady force makes no sound. */
#include "libmodal/sound/synthesis.h"

#include "common/error.h"
#include "common/os/floats.h"
#include "libmodal/sampling/triangle_tree.h"
#include "libmodal/sound/transfer.h"

#define GLIDE_SECONDS 0.02
#define LARGEST_KICK 1e25
/* As shares of the sample rate: modes fade out between these. */
#define FADE_START 0.46
#define FADE_END 0.5

typedef struct mode_drive {
    double per_omega; /* 1 / the damped angular frequency, or 0 for a mode that is left out */
    double force, slope;
} mode_drive;

enum { STATES, GAINS, FACTORS, STEPS, TARGETS, ONSET_STATES, ONSET_GAINS, BANK_VECTORS };

struct modal_sound {
    const modal_model *model;
    const sound_kernels *kernels;
    double rate;
    modal_tree *surface;
    mode_drive *drives;
    double *guesses, *scratch;
    size_t count;   /* of modes, padded */
    float *vectors; /* complex */
    bool has_begun;
    size_t glide_left;
    /* A strike is in the states whole from the start. A second bank takes it out again, less and
     * less over the contact, so that it begins without a click. */
    size_t onset_left, onset_length;
};

static float *bank_vector(const modal_sound *self, int which) {
    return self->vectors + 2 * self->count * (size_t)which;
}

static size_t vector_bytes(const modal_sound *self) {
    return 2 * self->count * sizeof(float);
}

bool sound_has_mode(const modal_sound *self, size_t mode) {
    return self->drives[mode].per_omega > 0;
}

double sound_mode_amplitude(const modal_sound *self, size_t mode) {
    const float *state = bank_vector(self, STATES) + mode, *gain = bank_vector(self, GAINS) + mode;
    return (double)hypotf(state[0], state[self->count]) * hypotf(gain[0], gain[self->count]);
}

modal_surface_point sound_nearest(const modal_sound *self, vec3 point) {
    return modal_tree_nearest(self->surface, point);
}

static void tune_modes(const modal_sound *self) {
    float *factors = bank_vector(self, FACTORS);
    for (size_t mode = 0; mode < self->model->modes.count; mode++) {
        double frequency = self->model->frequencies[mode], ratio = self->model->damping[mode];
        if (ratio > 0.99 || frequency >= FADE_END * self->rate)
            continue;
        double omega = 2 * PI * frequency, damped = omega * sqrt(1 - ratio * ratio);
        /* Rounding must never make a mode grow. */
        double shrink = fmin(exp(-ratio * omega / self->rate), 1 - 2e-7);
        factors[mode] = (float)(shrink * cos(damped / self->rate));
        factors[self->count + mode] = (float)(shrink * sin(damped / self->rate));
        self->drives[mode].per_omega = 1 / damped;
    }
}

static void aim_gains(const modal_sound *self, vec3 listener) {
    const modal_model *model = self->model;
    float *targets = bank_vector(self, TARGETS);
    double distance = guessed_distance(model, listener);
    for (size_t mode = 0; mode < model->modes.count; mode++) {
        if (!sound_has_mode(self, mode))
            continue;
        double frequency = model->frequencies[mode];
        phasor transfer = self->guesses ? (phasor){-self->guesses[mode] / distance, 0}
                                        : radiation_transfer(&model->radiation, self->kernels, mode,
                                                             frequency, listener);
        if (!(hypot(transfer.real, transfer.imaginary) < 1e9))
            transfer = (phasor){0};
        float fade =
            smoothstep((float)((FADE_END - frequency / self->rate) / (FADE_END - FADE_START)));
        targets[mode] = (float)transfer.imaginary * fade;
        targets[self->count + mode] = (float)-transfer.real * fade;
    }
}

static void end_glide(const modal_sound *self) {
    memcpy(bank_vector(self, GAINS), bank_vector(self, TARGETS), vector_bytes(self));
    memset(bank_vector(self, STEPS), 0, vector_bytes(self));
}

airbend_status modal_sound_create(const modal_model *model, double sample_rate,
                                  airbend_vec3 listener, modal_sound **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    TRY(cpu_check_cap(error));
    if (!(sample_rate >= 8000 && sample_rate <= 384000))
        return fail(error, AIRBEND_EINVAL, "the sample rate must be from 8000 to 384000, not %g",
                    sample_rate);
    if (!vec3_is_finite(listener))
        return fail(error, AIRBEND_EINVAL, "the listener's place is not finite");
    modal_sound *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    size_t modes = model->modes.count, count = round_up(modes, BANK_GROUP);
    bool guesses = !model_has_sound(model);
    *self = (modal_sound){.model = model,
                          .kernels = CPU_SELECT(cpu_best_path(), sound_kernels),
                          .rate = sample_rate,
                          .surface = triangle_tree_make(exposed_soup(&model->surface), NULL),
                          .drives = alloc_array(modes, sizeof *self->drives),
                          .guesses = guesses ? alloc_array(modes, sizeof(double)) : NULL,
                          .scratch = alloc_array(modes, sizeof(double)),
                          .count = count,
                          .vectors = alloc_aligned(2 * count * BANK_VECTORS, sizeof(float))};
    if (!self->surface || !self->drives || (guesses && !self->guesses) || !self->scratch ||
        !self->vectors) {
        modal_sound_free(self);
        return fail_memory(error);
    }
    if (guesses)
        guess_transfers(model, self->guesses);
    tune_modes(self);
    aim_gains(self, listener);
    end_glide(self);
    *out = self;
    return AIRBEND_OK;
}

void modal_sound_free(modal_sound *sound) {
    if (!sound)
        return;
    modal_tree_free(sound->surface);
    free(sound->drives);
    free(sound->guesses);
    free(sound->scratch);
    free(sound->vectors);
    free(sound);
}

void modal_sound_set_listener(modal_sound *sound, airbend_vec3 listener) {
    USE_DEFAULT_FLOATS;
    if (!vec3_is_finite(listener))
        return;
    aim_gains(sound, listener);
    if (!sound->has_begun) {
        end_glide(sound);
        return;
    }
    sound->glide_left = (size_t)(GLIDE_SECONDS * sound->rate);
    const float *gains = bank_vector(sound, GAINS), *targets = bank_vector(sound, TARGETS);
    for (size_t i = 0; i < 2 * sound->count; i++)
        bank_vector(sound, STEPS)[i] = (targets[i] - gains[i]) / (float)sound->glide_left;
}

/* How much of the second bank is still taken out. */
static float onset_share(const modal_sound *self, size_t left) {
    return left ? smoothstep((float)left / (float)self->onset_length) : 0;
}

void modal_sound_strike(modal_sound *sound, airbend_vec3 at, airbend_vec3 impulse,
                        double contact_time) {
    USE_DEFAULT_FLOATS;
    const modal_model *model = sound->model;
    contact_time = fmin(fmax(contact_time, 0), 1);
    modal_surface_point struck = sound_nearest(sound, at);
    memset(sound->scratch, 0, model->modes.count * sizeof *sound->scratch);
    shapes_project(&model->modes, model->surface.corners, &struck, impulse, sound->scratch);

    float *states = bank_vector(sound, STATES), *onset = bank_vector(sound, ONSET_STATES);
    float share = onset_share(sound, sound->onset_left);
    for (size_t i = 0; i < 2 * sound->count; i++)
        onset[i] *= share;
    for (size_t mode = 0; mode < model->modes.count; mode++) {
        /* The envelope of a half sine's spectrum, whose gaps would silence modes by chance. */
        double cycles = 2 * model->frequencies[mode] * contact_time;
        double omega = 2 * PI * model->frequencies[mode];
        double kick = -sound->scratch[mode] * omega * omega * sound->drives[mode].per_omega /
                      sqrt(1 + cycles * cycles * cycles * cycles);
        if (!(fabs(kick) < LARGEST_KICK))
            continue;
        double ratio = fmin(model->damping[mode], 1);
        const double turn[2] = {1 - 2 * ratio * ratio, 2 * ratio * sqrt(1 - ratio * ratio)};
        for (size_t part = 0; part < 2; part++) {
            states[part * sound->count + mode] += (float)(kick * turn[part]);
            onset[part * sound->count + mode] += (float)(kick * turn[part]);
        }
    }
    sound->onset_left = sound->onset_length = (size_t)(contact_time * sound->rate) + 1;
}

static void aim_forces(const modal_sound *self, const double *forces, double seconds) {
    float *states = bank_vector(self, STATES);
    for (size_t mode = 0; mode < self->model->modes.count; mode++) {
        mode_drive *drive = self->drives + mode;
        double force = forces ? forces[mode] : 0;
        double slope = (force - drive->force) / seconds * drive->per_omega;
        if (!(fabs(slope) < LARGEST_KICK)) {
            force = drive->force;
            slope = 0;
        }
        states[mode] += (float)(slope - drive->slope);
        drive->force = force;
        drive->slope = slope;
    }
}

/* A kick makes a state's real part jump, which the force's slope makes up for. */
static float slope_pressure(const modal_sound *self, int which) {
    const float *gains = bank_vector(self, which);
    double sum = 0;
    for (size_t mode = 0; mode < self->model->modes.count; mode++)
        sum += gains[mode] * self->drives[mode].slope;
    return (float)sum;
}

static void ring_bank(const modal_sound *self, int states, int gains, float *samples,
                      size_t count) {
    oscillator_bank bank = {self->count, bank_vector(self, states), bank_vector(self, gains),
                            bank_vector(self, FACTORS), bank_vector(self, STEPS)};
    self->kernels->ring(&bank, samples, count);
}

static void render_part(modal_sound *self, float *samples, size_t count) {
    float offset = slope_pressure(self, GAINS),
          drift = self->glide_left ? slope_pressure(self, STEPS) : 0;
    if (self->onset_left)
        memcpy(bank_vector(self, ONSET_GAINS), bank_vector(self, GAINS), vector_bytes(self));
    ring_bank(self, STATES, GAINS, samples, count);
    for (size_t i = 0; i < count; i++)
        samples[i] -= offset + drift * (float)i;
    if (self->onset_left) {
        float early[BANK_MAX_SAMPLES];
        ring_bank(self, ONSET_STATES, ONSET_GAINS, early, count);
        for (size_t i = 0; i < count && self->onset_left; i++)
            samples[i] -= early[i] * onset_share(self, self->onset_left--);
    }
    if (self->glide_left && (self->glide_left -= count) == 0)
        end_glide(self);
}

void modal_sound_render(modal_sound *sound, const double *mode_forces, float *samples,
                        size_t count) {
    USE_DEFAULT_FLOATS;
    if (count == 0)
        return;
    sound->has_begun = true;
    uint64_t float_mode = fast_floats_begin();
    aim_forces(sound, mode_forces, (double)count / sound->rate);
    for (size_t done = 0, part; done < count; done += part) {
        part = MIN(count - done, BANK_MAX_SAMPLES);
        part = sound->glide_left ? MIN(part, sound->glide_left) : part;
        render_part(sound, samples + done, part);
    }
    fast_floats_end(float_mode);
}

/* A state is these, each mode's force and slope, and then the vectors. */
enum { HAS_BEGUN, GLIDE_LEFT, ONSET_LEFT, ONSET_LENGTH, COUNTERS };

size_t modal_sound_get_state(const modal_sound *sound, double *state) {
    USE_DEFAULT_FLOATS;
    size_t modes = sound->model->modes.count, floats = 2 * sound->count * BANK_VECTORS;
    if (state) {
        state[HAS_BEGUN] = sound->has_begun;
        state[GLIDE_LEFT] = (double)sound->glide_left;
        state[ONSET_LEFT] = (double)sound->onset_left;
        state[ONSET_LENGTH] = (double)sound->onset_length;
        state += COUNTERS;
        for (size_t mode = 0; mode < modes; mode++) {
            *state++ = sound->drives[mode].force;
            *state++ = sound->drives[mode].slope;
        }
        for (size_t i = 0; i < floats; i++)
            state[i] = sound->vectors[i];
    }
    return COUNTERS + 2 * modes + floats;
}

static size_t samples_of(const modal_sound *self, double stored) {
    return (size_t)fmin(fmax(stored, 0), self->rate + 1);
}

void modal_sound_set_state(modal_sound *sound, const double *state) {
    USE_DEFAULT_FLOATS;
    sound->has_begun = state[HAS_BEGUN] != 0;
    sound->glide_left = samples_of(sound, state[GLIDE_LEFT]);
    sound->onset_left = samples_of(sound, state[ONSET_LEFT]);
    sound->onset_length = samples_of(sound, state[ONSET_LENGTH]);
    state += COUNTERS;
    for (size_t mode = 0; mode < sound->model->modes.count; mode++) {
        sound->drives[mode].force = *state++;
        sound->drives[mode].slope = *state++;
    }
    for (size_t i = 0; i < 2 * sound->count * BANK_VECTORS; i++)
        sound->vectors[i] = (float)state[i];
}
