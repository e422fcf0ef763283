/* One strike from start to finish, with defaults that suit the model. */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmodal/sound/synthesis.h"
#include "libmodal/sound/transfer.h"

#define LONGEST_SECONDS 600
#define FADE_OUT_SECONDS 0.02

static const modal_strike_options STRIKE_DEFAULTS = {.impulse = 0.01, .sample_rate = 48000};

void modal_strike_options_init(modal_strike_options *options, size_t size) {
    sized_export(options, size, &STRIKE_DEFAULTS, sizeof STRIKE_DEFAULTS);
}

static airbend_status check_strike(const modal_strike_options *options, vec3 at,
                                   airbend_error *error) {
    if (!(vec3_length(at) < 1e9f))
        return fail(error, AIRBEND_EINVAL, "the place to strike is too far away, or not finite");
    if (options->listener && !(vec3_length(*options->listener) < 1e7f))
        return fail(error, AIRBEND_EINVAL, "the listener is too far away, or not finite");
    if (!(options->impulse >= 1e-9 && options->impulse <= 1e9))
        return fail(error, AIRBEND_EINVAL, "the impulse must be from 1e-9 to 1e9 newton seconds");
    if (!(options->contact_time >= 0 && options->contact_time <= 1))
        return fail(error, AIRBEND_EINVAL, "the contact time must be from 0 to 1 s");
    if (!(options->seconds >= 0 && options->seconds <= LONGEST_SECONDS))
        return fail(error, AIRBEND_EINVAL, "the length must be from 0 to %d s", LONGEST_SECONDS);
    return AIRBEND_OK;
}

/* Finds the lowest audible mode, or else the nearest to it that the samples can hold. */
static airbend_status find_pitch(const modal_model *model, const modal_sound *sound,
                                 const modal_strike_options *options, double *pitch,
                                 airbend_error *error) {
    *pitch = 0;
    for (size_t mode = 0; mode < model->modes.count && *pitch < LOWEST_AUDIBLE; mode++)
        *pitch = sound_has_mode(sound, mode) ? model->frequencies[mode] : *pitch;
    if (*pitch == 0 && model->frequencies[0] >= options->sample_rate / 2)
        return fail(error, AIRBEND_EINVAL,
                    "there is nothing to hear: the lowest mode, at %.0f Hz, is above half the "
                    "sample rate of %.0f",
                    model->frequencies[0], options->sample_rate);
    if (*pitch == 0)
        return fail(error, AIRBEND_EINVAL,
                    "there is nothing to hear: the material is too damped to ring");
    if (*pitch < LOWEST_AUDIBLE || *pitch > HIGHEST_AUDIBLE)
        warn_at((warning_sink){options->warn, options->user}, NULL, 0,
                "no mode is within hearing, from 20 to 20,000 Hz; the nearest is at %.5g Hz",
                *pitch);
    return AIRBEND_OK;
}

/* Off the normal, where many a symmetrical mode is silent. */
static vec3 default_listener(const modal_model *model, vec3 normal) {
    vec3 aside = {0.23f, 0.37f, 0.29f};
    return vec3_add(model_centre(model), vec3_scale(vec3_normalize(vec3_add(normal, aside)),
                                                    fmaxf(3 * model_radius(model), 1)));
}

/* Until every mode is 60 dB below the loudest one's start. */
static double ringing_seconds(const modal_model *model, const modal_sound *sound) {
    double loudest = 0, seconds = 0.25;
    for (size_t mode = 0; mode < model->modes.count; mode++)
        loudest = fmax(loudest, sound_mode_amplitude(sound, mode));
    for (size_t mode = 0; mode < model->modes.count; mode++) {
        double decay = model->damping[mode] * 2 * PI * model->frequencies[mode];
        seconds = fmax(seconds, log(1000 * sound_mode_amplitude(sound, mode) / loudest) / decay);
    }
    return fmin(seconds, 10);
}

static airbend_status render_strike(const modal_model *model, modal_sound *sound,
                                    const modal_strike_options *options, float **out, size_t *count,
                                    airbend_error *error) {
    double seconds = options->seconds > 0 ? options->seconds : ringing_seconds(model, sound);
    size_t length = (size_t)fmax(round(seconds * options->sample_rate), 2);
    float *samples = alloc_array(length, sizeof *samples), peak = 0;
    if (!samples)
        return fail_memory(error);
    modal_sound_render(sound, NULL, samples, length);
    size_t fade = MIN((size_t)(FADE_OUT_SECONDS * options->sample_rate), length / 4);
    for (size_t i = 0; i < fade; i++)
        samples[length - 1 - i] *= smoothstep((float)i / (float)fade);
    for (size_t i = 0; i < length; i++)
        peak = fmaxf(peak, fabsf(samples[i]));
    if (!(peak > 0 && isfinite(peak))) {
        free(samples);
        return fail(error, AIRBEND_EINVAL,
                    "there is nothing to hear: no mode moves where it is struck, as in a clamp");
    }
    *out = samples;
    *count = length;
    return AIRBEND_OK;
}

/* A clamp holds some of the surface still, and a user who strikes it there wants a sound. */
static vec3 nearest_moving(const modal_model *model, const modal_sound *sound, vec3 at,
                           warning_sink warnings) {
    modal_surface_point struck = sound_nearest(sound, at);
    const model_surface *surface = &model->surface;
    vec3 best = struck.position;
    float least = INFINITY;
    for (size_t i = 0; i < 3 * surface->triangle_count; i++) {
        const float *shapes = shapes_at(&model->modes, surface->corners[i]);
        bool moves = false;
        for (size_t j = 0; j < 3 * model->modes.count && !moves; j++)
            moves = shapes[j] != 0;
        if (moves && i / 3 == struck.triangle && struck.weights[i % 3] > 1e-3f)
            return at;
        vec3 vertex = surface->vertices[surface->corners[i]];
        if (moves && vec3_distance(vertex, struck.position) < least) {
            least = vec3_distance(vertex, struck.position);
            best = vertex;
        }
    }
    warn_at(warnings, NULL, 0,
            "a clamp holds that point still, so %.4g,%.4g,%.4g is struck instead", best.x, best.y,
            best.z);
    return best;
}

static airbend_status strike_with(const modal_model *model, modal_sound *sound, vec3 at,
                                  const modal_strike_options *options, float **samples,
                                  size_t *count, airbend_error *error) {
    warning_sink warnings = {options->warn, options->user};
    double pitch;
    TRY(find_pitch(model, sound, options, &pitch, error));
    modal_surface_point struck = sound_nearest(sound, at);
    if (struck.distance > model_radius(model))
        warn_at(warnings, NULL, 0,
                "that point is %.3g m from the surface; striking %.4g,%.4g,%.4g, in metres",
                struck.distance, struck.position.x, struck.position.y, struck.position.z);
    struck = sound_nearest(sound, nearest_moving(model, sound, at, warnings));
    if (!model_has_sound(model))
        warn_at(warnings, NULL, 0,
                "the model was built without sound: its pitches and decays are right, but each "
                "mode's loudness is a guess, and the same in every direction");

    modal_sound_set_listener(sound, options->listener ? *options->listener
                                                      : default_listener(model, struck.normal));
    double contact_time =
        options->contact_time > 0 ? options->contact_time : fmin(1 / (3 * pitch), 5e-4);
    modal_sound_strike(sound, struck.position, vec3_scale(struck.normal, (float)-options->impulse),
                       contact_time);
    return render_strike(model, sound, options, samples, count, error);
}

airbend_status modal_model_strike(const modal_model *model, airbend_vec3 at,
                                  const modal_strike_options *options, float **samples,
                                  size_t *count, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *samples = NULL;
    *count = 0;
    modal_strike_options chosen = STRIKE_DEFAULTS;
    TRY(sized_import(&chosen, sizeof chosen, options, "modal_strike_options", error));
    TRY(check_strike(&chosen, at, error));
    modal_sound *sound;
    TRY(modal_sound_create(model, chosen.sample_rate, at, &sound, error));
    airbend_status status = strike_with(model, sound, at, &chosen, samples, count, error);
    modal_sound_free(sound);
    return status;
}
