/* Getting a model: by asking a performer for gestures, or the built-in one. */
#ifndef AIRBEND_TEACHER_H
#define AIRBEND_TEACHER_H

#include <gesture/model.h>
#include <gesture/segment.h>
#include <mocap/frame.h>

AIRBEND_BEGIN_DECLS

/** A gesture for each of the smoke's nine actions, spotted as by gesture_model_use_strokes. Its
 *  templates and its classifier of cut clips come from synthetic performers. It uses only the
 *  options' threads and callbacks. You own *out. */
AIRBEND_API airbend_status airbend_builtin_model_create(const gesture_train_options *options,
                                                        gesture_model **out, airbend_error *error);

/** Asks for gestures one after another, and takes each movement between two rests as an answer. It
 *  adds one take to a folder, and its examples to the manifest.csv there. Both are on disk as it
 *  goes, so that a crash loses no answer. */
typedef struct airbend_teacher airbend_teacher;

/** The files in that folder that a teacher replaces. */
#define AIRBEND_TAUGHT_MANIFEST "manifest.csv"
#define AIRBEND_TAUGHT_MODEL "gestures.model"

typedef int32_t airbend_prompt_kind;
enum {
    AIRBEND_PROMPT_WAIT = 0, /**< The performer is seen, and has `seconds` to take their place. */
    AIRBEND_PROMPT_ASK = 1,  /**< They are to make the gesture now. */
    AIRBEND_PROMPT_ACCEPTED = 2, /**< A movement of `seconds` is now an example of it. */
    AIRBEND_PROMPT_TOO_LONG = 3, /**< A movement of `seconds` was passed over. */
    AIRBEND_PROMPT_LOST = 4,     /**< So was one during which tracking broke off. */
    AIRBEND_PROMPT_DONE = 5      /**< That was the last answer. */
};

/** What to tell the performer. */
typedef struct airbend_prompt {
    uint64_t struct_size;
    double seconds;
    airbend_prompt_kind kind; /**< Skip kinds that you don't know. */
    int32_t repeat;           /**< Of this gesture, from 1. */
    const char *gesture;      /**< NULL when done. */
    AIRBEND_PAD_32
} airbend_prompt;

typedef void airbend_prompt_fn(void *user, const airbend_prompt *prompt);

typedef struct airbend_teacher_options {
    uint64_t struct_size;
    double wait;    /**< Seconds for the performer to take their place, once seen. Default 3. */
    double longest; /**< Seconds that a gesture may last. Default 5. */
    const char *const *gestures; /**< They are borrowed. Default: the nine actions. */
    size_t gesture_count;
    int32_t repeats; /**< Examples of each, at least 2. Default 4. */
    /** Nonzero: replace the folder's model even if the manifest lacks some of its gestures. */
    int32_t replace_model;
    const char *subject;                    /**< Who performs. It is borrowed, and may be NULL. */
    const gesture_segment_options *cutting; /**< May be NULL. */
    airbend_prompt_fn *on_prompt;           /**< May be NULL. */
    void *user;
    /** A model to add the folder's examples to, in place of training on them alone. It is borrowed,
     *  and may be NULL. */
    const gesture_model *base;
    AIRBEND_PAD_32
} airbend_teacher_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void airbend_teacher_options_init(airbend_teacher_options *options, size_t size);

/** Makes the folder if need be, and keeps other teachers out of it until it is freed. Without
 *  replace_model, it is AIRBEND_EINVAL if the folder's model knows a gesture of which the folder
 *  has no examples. You own *out. */
AIRBEND_API airbend_status airbend_teacher_create(const char *folder,
                                                  const airbend_teacher_options *options,
                                                  airbend_teacher **out, airbend_error *error);
/** What was recorded stays, finished or not. */
AIRBEND_API void airbend_teacher_free(airbend_teacher *teacher);

/** Records a frame, and prompts as need be. Frames after the last answer are ignored. */
AIRBEND_API airbend_status airbend_teacher_push(airbend_teacher *teacher, const mocap_frame *frame,
                                                airbend_error *error);

/** Closes the take and the manifest, also after a failure. With frames_ran_out, as at the end of a
 *  recording, a movement that is still under way is an answer too. No frame may follow. */
AIRBEND_API airbend_status airbend_teacher_finish(airbend_teacher *teacher, bool frames_ran_out,
                                                  airbend_error *error);

/** Its paths belong to the teacher. */
typedef struct airbend_teacher_info {
    uint64_t struct_size;
    size_t answered, wanted; /**< Examples so far, and in all. */
    const char *take_path, *manifest_path, *model_path;
    AIRBEND_PAD_32
} airbend_teacher_info;

/** Pass sizeof *info. */
AIRBEND_API void airbend_teacher_get_info(const airbend_teacher *teacher,
                                          airbend_teacher_info *info, size_t size);

/** After finishing: trains on the folder's examples, which you have read from its manifest with
 *  airbend_dataset_read. It saves the model there, and marks it so that the programs replace it
 *  only with --force. With a base, only the options' threads and callbacks count. You own *out. */
AIRBEND_API airbend_status airbend_teacher_train(const airbend_teacher *teacher,
                                                 const gesture_set *examples,
                                                 const gesture_train_options *options,
                                                 gesture_model **out, airbend_error *error);

/** Of the `tried` examples of two gestures, `mixed` were taken for the other. */
typedef void airbend_alike_fn(void *user, const char *first, const char *second, size_t mixed,
                              size_t tried);

/** Classifies each example without having learnt it, and reports the pairs of gestures of which
 *  over 15% are taken for each other. threads may be NULL. */
AIRBEND_API airbend_status airbend_find_alike(const gesture_set *examples,
                                              const airbend_threads *threads,
                                              airbend_alike_fn *report, void *user,
                                              airbend_error *error);

AIRBEND_END_DECLS
#endif
