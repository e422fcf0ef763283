/* Training, storing and using a model of gestures. Threads may share a const model. */
#ifndef GESTURE_MODEL_H
#define GESTURE_MODEL_H

#include <gesture/input.h>

AIRBEND_BEGIN_DECLS

typedef struct gesture_model gesture_model;

/** How cut clips are classified. The last three are Aanjaneya and Lentine's. */
typedef int32_t gesture_method;
enum {
    GESTURE_METHOD_HYBRID = 0, /**< DTW and other kernels under an SVM. Needs no tuning. */
    GESTURE_METHOD_NORM = 1,   /**< Frame-by-frame distance to templates. */
    GESTURE_METHOD_DTW = 2,    /**< Kovar-aligned DTW to templates. */
    GESTURE_METHOD_SVM = 3     /**< An RBF SVM on positions and velocities. */
};

/** "hybrid", "norm", "dtw" or "svm"; NULL for anything else. */
AIRBEND_API const char *gesture_method_name(gesture_method method);

/** How the norm and dtw methods find their templates. */
typedef int32_t gesture_templates;
enum {
    GESTURE_TEMPLATES_KMEANS = 0, /**< K-means over all examples, labelled by majority. */
    GESTURE_TEMPLATES_MEAN = 1,   /**< Frame-wise means within each gesture. */
    GESTURE_TEMPLATES_DBA = 2     /**< DTW barycentres within each gesture. */
};

/** The dtw method's recurrence. */
typedef int32_t gesture_recurrence;
enum {
    GESTURE_RECURRENCE_CLASSIC = 0, /**< Every frame is paired. */
    GESTURE_RECURRENCE_SKIP = 1     /**< A frame may be skipped at a fixed cost. */
};

typedef struct gesture_train_options {
    uint64_t struct_size;
    gesture_method method;         /**< Default hybrid. */
    gesture_templates templates;   /**< Default K-means. */
    gesture_recurrence recurrence; /**< Default classic. */
    int32_t big_set;               /**< Nonzero: svm also learns from examples joined end to end. */
    /** Nonzero: also learn each example's mirror image, with "left" and "right" swapped in its
     *  label. */
    int32_t mirror;
    int32_t spotting;             /**< Nonzero (default): the model can also spot in a stream. */
    size_t templates_per_gesture; /**< Default 1. */
    size_t clusters;  /**< Nonzero: ignore the labels, and learn this many gestures, which are
                           called cluster_1, cluster_2 and so on. */
    double skip_cost; /**< Of the skip recurrence. 0 (default): measured from the examples. */
    double smoothing; /**< Of the paper's methods: the Gaussian's sigma in seconds. Default 1/30. */
    double svm_cost;  /**< C. Default 10. */
    double svm_gamma; /**< Of the svm method. 0 (default): 1 / the number of features. */
    /** Of the svm method. From 2 to 256: channels are quantised to this many levels, as in
     *  Chintalapalli and Chai's inertial patterns. 0 (default): they are not. */
    size_t svm_levels;
    /** The joints and channels to use, by name or role, or by the groups "upper", "arms", "hands",
     *  "legs", "feet", "left_arm", "right_arm", "left_leg" and "right_leg". None (default): all but
     *  counters, clocks and visibilities. */
    size_t joint_count;
    const char *const *joints;
    const float *joint_weights; /**< One for each of joints, or NULL for 1. "all" names the rest. */
    uint64_t seed;
    airbend_threads threads;
    airbend_progress_fn *progress; /**< May be NULL. */
    airbend_warning_fn *warn;      /**< May be NULL. */
    void *user;
    /** Nonzero: an inertial sensor may be worn any way round. Gestures that differ only in their
     *  compass direction then look alike. */
    int32_t any_orientation;
    /** Nonzero (default): the model keeps its takes, which gesture_model_add needs. */
    int32_t keep_takes;
    /** Nonzero (default): a body's spotter also learns to ignore generated everyday movement, such
     *  as walking, sitting down and reaching. Add your own as takes without examples. */
    int32_t everyday;
    int32_t reserved;
} gesture_train_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void gesture_train_options_init(gesture_train_options *options, size_t size);

/** Learns from at least two gestures, or from one and examples labelled "none". You own *out, which
 *  needs nothing of the set afterwards. The same set and options give the same model on one CPU
 *  path, whatever the thread count. It warns of examples whose labels are probably wrong. */
AIRBEND_API airbend_status gesture_model_train(const gesture_set *set,
                                               const gesture_train_options *options,
                                               gesture_model **out, airbend_error *error);

typedef struct gesture_add_options {
    uint64_t struct_size;
    airbend_threads threads;
    const char *label;             /**< For examples that have none. May be NULL. */
    airbend_progress_fn *progress; /**< May be NULL. */
    airbend_warning_fn *warn;      /**< May be NULL. */
    void *user;
    AIRBEND_PAD_32
} gesture_add_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void gesture_add_options_init(gesture_add_options *options, size_t size);

/** Makes a new model that also knows the set: a person's own takes, or new gestures, which are
 *  numbered after the others. It trains again on the takes that `model` kept and on the set, with
 *  the same settings, so it is AIRBEND_EINVAL unless the model's info has can_add. An example that
 *  the model has already is replaced; if that relabels a gesture's last example, the gesture is
 *  dropped. You own *out, and `model` is untouched. */
AIRBEND_API airbend_status gesture_model_add(const gesture_model *model, const gesture_set *set,
                                             const gesture_add_options *options,
                                             gesture_model **out, airbend_error *error);

AIRBEND_API airbend_status gesture_model_save(const gesture_model *model, const char *path,
                                              airbend_error *error);
/** You own *out. */
AIRBEND_API airbend_status gesture_model_load(const char *path, gesture_model **out,
                                              airbend_error *error);
/** The same bytes, in new memory that you free with free(). */
AIRBEND_API airbend_status gesture_model_save_memory(const gesture_model *model, void **data,
                                                     size_t *size, airbend_error *error);
/** You own *out, which needs nothing of the bytes afterwards. */
AIRBEND_API airbend_status gesture_model_load_memory(const void *data, size_t size,
                                                     gesture_model **out, airbend_error *error);
AIRBEND_API void gesture_model_free(gesture_model *model);

/** Gestures are numbered from 0, in the order of their labels at training. */
AIRBEND_API size_t gesture_model_label_count(const gesture_model *model);
/** The string is the model's. An index past the last, such as GESTURE_NONE, gives "none". */
AIRBEND_API const char *gesture_model_label(const gesture_model *model, size_t index);

/** Gives a gesture another name, such as one for cluster_1. */
AIRBEND_API airbend_status gesture_model_rename(gesture_model *model, size_t index,
                                                const char *label, airbend_error *error);

/** Its pointers belong to the model. */
typedef struct gesture_model_info {
    uint64_t struct_size;
    gesture_method method;
    int32_t can_spot;   /**< Nonzero if it was trained for spotting. */
    int32_t mirrored;   /**< Nonzero if it also learnt mirror images. */
    int32_t knows_none; /**< Nonzero if it had examples labelled "none". */
    size_t label_count;
    size_t subject_count; /**< People that it learnt from, or 0 if not all were named. */
    size_t kept_count;    /**< The templates, support vectors or examples that it compares with. */
    const uint32_t *example_counts; /**< Per label, mirror images included. */
    const gesture_layout *layout;   /**< The joints and channels that it reads. */
    AIRBEND_PAD_32
    int32_t can_add;         /**< Nonzero if it kept its takes, as no model from release 1.0 did. */
    int32_t any_orientation; /**< Nonzero if its sensors may be worn any way round. */
} gesture_model_info;

/** Pass sizeof *info. */
AIRBEND_API void gesture_model_get_info(const gesture_model *model, gesture_model_info *info,
                                        size_t size);

/** A gesture's average performance, to look at. Joints are in arm lengths about the hips, with Y up
 *  and the performer facing -Z; channels keep their units. The frames stay the model's. Pass
 *  sizeof *motion. */
AIRBEND_API void gesture_model_get_template(const gesture_model *model, size_t index,
                                            gesture_motion *motion, size_t size);

/** The answer for movement that is no known gesture. */
#define GESTURE_NONE SIZE_MAX

typedef struct gesture_classify_options {
    uint64_t struct_size;
    int32_t reject; /**< Nonzero: answer GESTURE_NONE for unknown movement. */
    int32_t reserved;
    airbend_threads threads;  /**< For gesture_model_classify_set. */
    airbend_warning_fn *warn; /**< Hears of joints that had to be predicted. May be NULL. */
    void *user;
    AIRBEND_PAD_32
} gesture_classify_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void gesture_classify_options_init(gesture_classify_options *options, size_t size);

/** Names the gesture in a cut clip, on the calling thread. *label is an index for
 *  gesture_model_label, and *confidence the chance, from 0 to 1, that it is right. probabilities
 *  receives one value per label. confidence and probabilities may be NULL. */
AIRBEND_API airbend_status gesture_model_classify(const gesture_model *model,
                                                  const gesture_motion *motion,
                                                  const gesture_classify_options *options,
                                                  size_t *label, float *confidence,
                                                  float *probabilities, airbend_error *error);

/** The same for every example of a set, whose labels are not used, and several times faster than
 *  one by one. Each array has a place per example, and probabilities a row. */
AIRBEND_API airbend_status gesture_model_classify_set(const gesture_model *model,
                                                      const gesture_set *set,
                                                      const gesture_classify_options *options,
                                                      size_t *labels, float *confidences,
                                                      float *probabilities, airbend_error *error);

/** Groups a set's examples by their movement alone, as training does with options->clusters. Each
 *  example gets a cluster from 0, numbered in the order in which they first appear. */
AIRBEND_API airbend_status gesture_set_cluster(const gesture_set *set,
                                               const gesture_train_options *options,
                                               size_t *clusters, airbend_error *error);

AIRBEND_END_DECLS
#endif
