/* The sound of a model: how its modes radiate, and their synthesis from strikes and contact.
 * Places are in the model's own frame, and sound is pressure in pascals, in open air. */
#ifndef MODAL_SOUND_H
#define MODAL_SOUND_H

#include <modal/model.h>

AIRBEND_BEGIN_DECLS

typedef struct modal_radiation_options {
    uint64_t struct_size;
    airbend_threads threads;
    airbend_progress_fn *progress; /**< Counts modes. May be NULL. */
    airbend_warning_fn *warn;      /**< Hears of modes that were only estimated. May be NULL. */
    void *user;                    /**< Passed to both. */
} modal_radiation_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void modal_radiation_options_init(modal_radiation_options *options, size_t size);

/** Works out how each mode radiates, by boundary elements, and keeps that in the model and its
 *  file. Without it, loudness is a guess that is the same in every direction. */
AIRBEND_API airbend_status modal_model_add_sound(modal_model *model,
                                                 const modal_radiation_options *options,
                                                 airbend_error *error);

/** Writes each mode's amplitude of pressure at a point, when it vibrates with the displacements of
 *  modal_model_get_mode. It does not allocate. */
AIRBEND_API void modal_model_get_pressures(const modal_model *model, airbend_vec3 listener,
                                           double *pressures);

/** Writes the amplitude of pressure at each of `count` listeners, for any mesh in metres that
 *  vibrates at `frequency` hertz with a displacement per vertex. */
AIRBEND_API airbend_status modal_mesh_radiate(const modal_mesh *mesh,
                                              const airbend_vec3 *displacements, double frequency,
                                              const airbend_vec3 *listeners, size_t count,
                                              double *pressures, airbend_error *error);

/** A synthesiser. Only modal_sound_create allocates, and no call waits or locks. */
typedef struct modal_sound modal_sound;

/** The rate is from 8,000 to 384,000 samples a second, and modes above half of it are left out. The
 *  model must outlive the synthesiser. You own *out. */
AIRBEND_API airbend_status modal_sound_create(const modal_model *model, double sample_rate,
                                              airbend_vec3 listener, modal_sound **out,
                                              airbend_error *error);
AIRBEND_API void modal_sound_free(modal_sound *sound);

/** Moves the listener, over the next 20 ms. Once a picture is often enough. */
AIRBEND_API void modal_sound_set_listener(modal_sound *sound, airbend_vec3 listener);

/** Strikes the nearest point of the surface, at the next sample. The impulse is in newton seconds.
 *  A contact_time is about 0.00005 s for steel, 0.0003 s for wood and 0.003 s for a knuckle. */
AIRBEND_API void modal_sound_strike(modal_sound *sound, airbend_vec3 at, airbend_vec3 impulse,
                                    double contact_time);

/** Writes the next `count` samples. Meanwhile, the force on each mode changes evenly from what it
 *  was to `mode_forces`, such as those of a modal_touch. NULL is no force. */
AIRBEND_API void modal_sound_render(modal_sound *sound, const double *mode_forces, float *samples,
                                    size_t count);

/** For checkpoints: returns how many numbers its state has, and writes them unless `state` is
 *  NULL. */
AIRBEND_API size_t modal_sound_get_state(const modal_sound *sound, double *state);
/** Goes on from the state of a synthesiser of the same model and rate, with the same samples. */
AIRBEND_API void modal_sound_set_state(modal_sound *sound, const double *state);

typedef struct modal_strike_options {
    uint64_t struct_size;
    double impulse;      /**< Newton seconds, along the surface's inward normal. Default 0.01. */
    double contact_time; /**< Seconds, up to 1. Default 0: what suits its pitch. */
    double seconds;      /**< Up to 600. Default 0: until it has faded by 60 dB, or for 10 s. */
    double sample_rate;  /**< Default 48,000. */
    /** Default NULL: on the side that is struck, 1 m or three of the model's radii from its centre,
     *  whichever is more. */
    const airbend_vec3 *listener;
    airbend_warning_fn *warn; /**< May be NULL. */
    void *user;
    AIRBEND_PAD_32
} modal_strike_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void modal_strike_options_init(modal_strike_options *options, size_t size);

/** The whole sound of one strike at the nearest point of the surface. It fails if there would be
 *  nothing to hear. Release the samples with free(). */
AIRBEND_API airbend_status modal_model_strike(const modal_model *model, airbend_vec3 at,
                                              const modal_strike_options *options, float **samples,
                                              size_t *count, airbend_error *error);

/** Writes a WAV file of mono 16-bit PCM, in which `full_scale` is the largest value. If that is 0,
 *  or less than the samples reach, their peak is put at -1 dB instead, so nothing clips. */
AIRBEND_API airbend_status modal_wav_write(const float *samples, size_t count, double sample_rate,
                                           double full_scale, const char *path,
                                           airbend_error *error);

AIRBEND_END_DECLS
#endif
