/* Blending and joining clips, by registration curves (Kovar and Gleicher 2003). Results have the
 * first clip's skeleton, unit, axes and rate, and no channels. */
#ifndef MOCAP_BLEND_H
#define MOCAP_BLEND_H

#include <mocap/clip.h>

AIRBEND_BEGIN_DECLS

enum {
    MOCAP_MAX_BLEND_CLIPS = 1000,
    MOCAP_MAX_BLEND_SECONDS = 120 /**< Of each clip in a registration. Joins have no such limit. */
};

/** Compares every frame of a with every frame of b. A frame is `point_count` points with Y up.
 *  Fill costs[a's frame][b's frame] with the sum of their squared distances, after the best turn
 *  about Y and shift along the floor. These are the costs of libgesture's gesture_dtw_align with
 *  GESTURE_METRIC_KOVAR. It runs on the calling thread. */
typedef airbend_status mocap_compare_fn(void *user, const airbend_vec3 *a, size_t a_frame_count,
                                        const airbend_vec3 *b, size_t b_frame_count,
                                        size_t point_count, float *costs, airbend_error *error);

typedef struct mocap_blend_options {
    uint64_t struct_size;
    /** NULL: clips are stretched evenly to one length, or joined at their very ends. */
    mocap_compare_fn *compare;
    const char *const *names; /**< Per clip, for messages. May be NULL. */
    /** How far matched joints may be apart (root mean square, in leg lengths) before clips are too
     *  unlike to register. The limit on unlike footfalls grows with it. Default 0.28. */
    double tolerance;
    double transition;   /**< Seconds that a join takes. Default 0.4. */
    int32_t drop_unlike; /**< Nonzero: leave such clips out with a warning, rather than fail. */
    int32_t from_origin; /**< Nonzero: start at the origin, facing as the skeleton does at rest. */
    airbend_warning_fn *warn; /**< May be NULL. */
    void *user;               /**< For compare and warn. */
} mocap_blend_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_blend_options_init(mocap_blend_options *options, size_t size);

/** Examples of one action on a shared clock, ready to be blended. It never changes. */
typedef struct mocap_registration mocap_registration;

/** Clips with another skeleton are retargeted, and points are fitted with one. The clips are not
 *  needed afterwards. You own *out. */
AIRBEND_API airbend_status mocap_registration_create(const mocap_clip *const *clips, size_t count,
                                                     const mocap_blend_options *options,
                                                     mocap_registration **out,
                                                     airbend_error *error);

/** Its pointers belong to the registration. */
typedef struct mocap_registration_info {
    uint64_t struct_size;
    size_t example_count;       /**< The clips, in order, less any that were left out. */
    const char *const *names;   /**< Per example. */
    const mocap_clip *skeleton; /**< One frame, with the joints and the rate of every blend. */
    AIRBEND_PAD_32
} mocap_registration_info;

/** Pass sizeof *info. */
AIRBEND_API void mocap_registration_get_info(const mocap_registration *registration,
                                             mocap_registration_info *info, size_t size);

/** Makes a whole blend from weights[key][example]. One key holds throughout; more are spread evenly
 *  from start to end, and eased between. Each key is divided by its sum, which must be above 0 and
 *  at least a tenth of the sum of its sizes. Negative weights extrapolate. You own *out. */
AIRBEND_API airbend_status mocap_registration_blend(const mocap_registration *registration,
                                                    const float *weights, size_t key_count,
                                                    mocap_clip **out, airbend_error *error);

AIRBEND_API void mocap_registration_free(mocap_registration *registration);

/** The same a frame at a time, with weights that you choose as it plays. */
typedef struct mocap_mixer mocap_mixer;

/** The registration must outlive it. You own *out. */
AIRBEND_API airbend_status mocap_mixer_create(const mocap_registration *registration,
                                              mocap_mixer **out, airbend_error *error);

/** Moves on by `seconds` and fills both arrays as mocap_clip_pose does; the first call gives the
 *  first pose. There is a weight per example, and ones that break the rule above leave the previous
 *  ones in force (at first, equal ones). Returns false with the last pose. Allocates nothing. */
AIRBEND_API bool mocap_mixer_step(mocap_mixer *mixer, const float *weights, double seconds,
                                  airbend_vec3 *translations, airbend_quat *rotations);

/** Makes the next step the first again. */
AIRBEND_API void mocap_mixer_rewind(mocap_mixer *mixer);

AIRBEND_API void mocap_mixer_free(mocap_mixer *mixer);

/** Plays the clips one after another. Each goes on from where the last one is, through a transition
 *  where their last and first seconds are most alike. If they differ too much in pace
 *  there, steps are added that ease from one to the other, with a warning. You own *out. */
AIRBEND_API airbend_status mocap_clip_join(const mocap_clip *const *clips, size_t count,
                                           const mocap_blend_options *options, mocap_clip **out,
                                           airbend_error *error);

AIRBEND_END_DECLS
#endif
