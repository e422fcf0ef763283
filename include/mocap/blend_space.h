/* Parameterised motions (Kovar and Gleicher 2004): blends that are asked for by what they do.
 * Lengths are in the clips' unit, and positions in their axes. */
#ifndef MOCAP_BLEND_SPACE_H
#define MOCAP_BLEND_SPACE_H

#include <mocap/blend.h>

AIRBEND_BEGIN_DECLS

enum { MOCAP_MAX_SPACE_DIMENSIONS = 16, MOCAP_MAX_SPACE_SAMPLES = 100000 };

typedef int32_t mocap_parameter;
enum {
    MOCAP_PARAMETER_TRAVEL = 0,     /**< The root's ground distance from first frame to last. */
    MOCAP_PARAMETER_HEIGHT = 1,     /**< The root's peak. */
    MOCAP_PARAMETER_COM_HEIGHT = 2, /**< The centre of mass's peak. */
    MOCAP_PARAMETER_TURN = 3,       /**< Degrees that the hips turn in all, left positive. */
    /** Three values, in the room: where a joint is when it is farthest from the root, if that kept
     *  its first height. Examples that stand in different places need MOCAP_PARAMETER_OWN_REACH. */
    MOCAP_PARAMETER_REACH = 4,
    /** The same point from where the performer first stands: to their left, up, and ahead. */
    MOCAP_PARAMETER_OWN_REACH = 5,
    MOCAP_PARAMETER_PEAK_HEIGHT = 6, /**< The joint's. */
    MOCAP_PARAMETER_PEAK_SPEED = 7,  /**< The joint's, in units a second. */
    MOCAP_PARAMETER_SPEED = 8,       /**< The root's mean, along the ground. */
    MOCAP_PARAMETER_DURATION = 9     /**< Seconds. */
};

/** As static text, in the order above: "travel", "height", "com-height", "turn", "room-reach",
 *  "reach", "peak-height", "peak-speed", "speed" and "duration". NULL for any other. */
AIRBEND_API const char *mocap_parameter_name(mocap_parameter parameter);

/** Writes your own parameters of a blend, which must be finite. Several threads may call it at
 *  once. The clip lasts only for the call. */
typedef void mocap_measure_fn(void *user, const mocap_clip *blend, float *values);

typedef struct mocap_blend_space_options {
    uint64_t struct_size;
    const mocap_parameter *parameters; /**< Their values come first, in this order. */
    size_t parameter_count;
    mocap_measure_fn *measure; /**< Gives `measure_count` more values. May be NULL. */
    size_t measure_count;
    /** The name or role of the joint that is measured. NULL: with a reach, the wrist that goes
     *  farther, and otherwise the wrist or ankle that rises most or moves fastest. */
    const char *reach_joint;
    size_t samples; /**< Blends to measure besides the examples. Default 1000. */
    /** The most times that a request's blend is measured and corrected. Default 8. */
    size_t corrections;
    AIRBEND_GAP_32
    uint64_t seed;
    airbend_threads threads;
    airbend_progress_fn *progress; /**< May be NULL. */
    airbend_warning_fn *warn;      /**< Hears of requests that are out of range. May be NULL. */
    void *user;                    /**< For measure, progress and warn. It is kept. */
} mocap_blend_space_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_blend_space_options_init(mocap_blend_space_options *options, size_t size);

/** A registration, and what its blends were measured to do. It never changes. */
typedef struct mocap_blend_space mocap_blend_space;

/** The registration must outlive it. You own *out. */
AIRBEND_API airbend_status mocap_blend_space_create(const mocap_registration *registration,
                                                    const mocap_blend_space_options *options,
                                                    mocap_blend_space **out, airbend_error *error);

/** Its pointers last as long as the space. */
typedef struct mocap_blend_space_info {
    uint64_t struct_size;
    const mocap_registration *registration;
    const mocap_parameter *parameters;
    size_t parameter_count;
    size_t dimensions;
    const char *const *labels; /**< Per dimension: "travel", "reach_x", "custom"... */
    const char *reach_joint;   /**< NULL if no parameter has a joint. */
    size_t sample_count;       /**< The examples come first. */
    const float *samples;      /**< [sample][dimension]. */
    const float *low, *high;   /**< Per dimension, the examples' range. */
} mocap_blend_space_info;

/** Pass sizeof *info. */
AIRBEND_API void mocap_blend_space_get_info(const mocap_blend_space *space,
                                            mocap_blend_space_info *info, size_t size);

/** Fills in a weight per example, from the samples nearest to a finite target[dimension]. It makes
 *  no blend and allocates nothing. Near targets can give unlike weights, so to steer a mocap_mixer,
 *  ease towards them. */
AIRBEND_API void mocap_blend_space_weights(const mocap_blend_space *space, const float *target,
                                           float *weights);

/** Makes the blend that comes nearest to the target, and warns if that is out of range. What it
 *  does goes to reached[dimension] and its weights to weights[example]; either may be NULL. You own
 *  *out. */
AIRBEND_API airbend_status mocap_blend_space_request(const mocap_blend_space *space,
                                                     const float *target, float *reached,
                                                     float *weights, mocap_clip **out,
                                                     airbend_error *error);

/** Draws what the space can reach: a histogram for one dimension, or a scatter plot for each pair.
 *  A request's target and what it reached are marked, unless both are NULL. Release out->rgba
 *  with free(). */
AIRBEND_API airbend_status mocap_blend_space_plot(const mocap_blend_space *space,
                                                  const float *target, const float *reached,
                                                  airbend_picture *out, airbend_error *error);

/** The file holds the registration too. */
AIRBEND_API airbend_status mocap_blend_space_save(const mocap_blend_space *space, const char *path,
                                                  airbend_error *error);

/** Of the options it uses measure and measure_count, which must be those that the space was made
 *  with, and corrections, warn and user. You own *out. */
AIRBEND_API airbend_status mocap_blend_space_load(const char *path,
                                                  const mocap_blend_space_options *options,
                                                  mocap_blend_space **out, airbend_error *error);

/** The same two for memory. Release *data with free(); loading does not keep it. */
AIRBEND_API airbend_status mocap_blend_space_save_memory(const mocap_blend_space *space,
                                                         void **data, size_t *size,
                                                         airbend_error *error);
AIRBEND_API airbend_status mocap_blend_space_load_memory(const void *data, size_t size,
                                                         const mocap_blend_space_options *options,
                                                         mocap_blend_space **out,
                                                         airbend_error *error);

AIRBEND_API void mocap_blend_space_free(mocap_blend_space *space);

AIRBEND_END_DECLS
#endif
