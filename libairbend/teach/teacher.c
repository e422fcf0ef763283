#include "common/error.h"
#include "common/memory.h"
#include "common/os/attribute.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libairbend/teach/folder.h"

#include <airbend/motion.h>
#include <airbend/teacher.h>

#include <string.h>

/* Seconds that the take skips when the frames' clock goes back. */
static const double RESTART_GAP = 1;

struct airbend_teacher {
    airbend_teacher_options options;
    gesture_segment_options cutting;
    taught_folder folder;
    gesture_segmenter *segmenter;
    float *values;
    double now, last_time; /* on the take's clock, and on the frames' */
    bool has_begun, has_asked;
    size_t answered, wanted;
};

void airbend_teacher_options_init(airbend_teacher_options *options, size_t size) {
    static const char *const actions[] = {"up",   "down", "left",  "right", "front",
                                          "back", "ball", "shoot", "track"};
    airbend_teacher_options defaults = {.struct_size = sizeof defaults,
                                        .wait = 3,
                                        .longest = 5,
                                        .gestures = actions,
                                        .gesture_count = COUNT_OF(actions),
                                        .repeats = 4};
    sized_export(options, size, &defaults, sizeof defaults);
}

static airbend_status take_options(airbend_teacher *self, const airbend_teacher_options *theirs,
                                   airbend_error *error) {
    airbend_teacher_options *options = &self->options;
    airbend_teacher_options_init(options, sizeof *options);
    gesture_segment_options_init(&self->cutting, sizeof self->cutting);
    TRY(sized_import(options, sizeof *options, theirs, "airbend_teacher_options", error));
    TRY(sized_import(&self->cutting, sizeof self->cutting, options->cutting,
                     "gesture_segment_options", error));
    if (options->gesture_count == 0 || options->repeats < 2)
        return fail(error, AIRBEND_EINVAL, "a teacher needs a gesture, and 2 repeats or more");
    if (!(options->wait >= 0 && options->longest > 0))
        return fail(error, AIRBEND_EINVAL, "wait must be 0 seconds or more, and longest above 0");
    for (size_t i = 0; i < options->gesture_count; i++)
        if (options->gestures[i][strspn(options->gestures[i], " \t")] == '\0')
            return fail(error, AIRBEND_EINVAL, "a gesture's name is empty");
    gesture_model_info base = {.can_add = true};
    if (options->base)
        gesture_model_get_info(options->base, &base, sizeof base);
    if (!base.can_add)
        return fail(
            error, AIRBEND_EUNSUPPORTED,
            "the model to add to kept no takes, being from release 1.0 or trained without them");
    options->subject = options->subject ? options->subject : "";
    self->wanted = options->gesture_count * (size_t)options->repeats;
    return AIRBEND_OK;
}

airbend_status airbend_teacher_create(const char *folder, const airbend_teacher_options *options,
                                      airbend_teacher **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    airbend_teacher *self = alloc_array(1, sizeof *self);
    airbend_status status = self ? take_options(self, options, error) : fail_memory(error);
    if (status == AIRBEND_OK)
        status = taught_folder_open(&self->folder, folder, &self->options, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        airbend_teacher_free(self);
    return status;
}

void airbend_teacher_free(airbend_teacher *teacher) {
    if (!teacher)
        return;
    gesture_segmenter_free(teacher->segmenter);
    free(teacher->values);
    taught_folder_close(&teacher->folder);
    free(teacher);
}

/* NULL after the last answer. */
static const char *wanted_gesture(const airbend_teacher *self) {
    return self->answered < self->wanted
               ? self->options.gestures[self->answered / (size_t)self->options.repeats]
               : NULL;
}

static void prompt(const airbend_teacher *self, airbend_prompt_kind kind, double seconds) {
    airbend_prompt words = {.struct_size = sizeof words,
                            .seconds = seconds,
                            .kind = kind,
                            .repeat = (int32_t)(self->answered % (size_t)self->options.repeats) + 1,
                            .gesture = wanted_gesture(self)};
    if (self->options.on_prompt)
        self->options.on_prompt(self->options.user, &words);
}

static void ask(airbend_teacher *self) {
    self->has_asked = true;
    prompt(self, wanted_gesture(self) ? AIRBEND_PROMPT_ASK : AIRBEND_PROMPT_DONE, 0);
}

static airbend_status take_movement(airbend_teacher *self, gesture_span span,
                                    airbend_error *error) {
    double length = span.end - span.start;
    const char *gesture = wanted_gesture(self);
    if (span.start < self->options.wait || !gesture)
        return AIRBEND_OK;
    bool counts = length <= self->options.longest;
    if (counts)
        TRY(taught_folder_add_example(&self->folder, gesture, self->options.subject, span, error));
    prompt(self, counts ? AIRBEND_PROMPT_ACCEPTED : AIRBEND_PROMPT_TOO_LONG, length);
    self->answered += counts;
    ask(self);
    return AIRBEND_OK;
}

/* Half a gesture is no example. */
static void drop_movement(airbend_teacher *self) {
    gesture_span span;
    if (self->segmenter && gesture_segmenter_finish(self->segmenter, &span) && self->has_asked) {
        prompt(self, AIRBEND_PROMPT_LOST, 0);
        ask(self);
    }
}

static airbend_status bind_names(airbend_teacher *self, const mocap_frame *frame,
                                 airbend_error *error) {
    gesture_segmenter_free(self->segmenter);
    self->segmenter = NULL;
    free(self->values);
    self->values = alloc_array(3 * frame->joint_count + frame->channel_count, sizeof(float));
    if (!self->values)
        return fail_memory(error);
    gesture_layout layout;
    airbend_frame_get_layout(frame, &layout, sizeof layout);
    return gesture_segmenter_create(&layout, &self->cutting, &self->segmenter, error);
}

static void advance_clock(airbend_teacher *self, double time) {
    if (self->has_begun)
        self->now += time >= self->last_time ? time - self->last_time : RESTART_GAP;
    else if (self->options.wait > 0)
        prompt(self, AIRBEND_PROMPT_WAIT, self->options.wait);
    self->has_begun = true;
    self->last_time = time;
}

airbend_status airbend_teacher_push(airbend_teacher *teacher, const mocap_frame *frame,
                                    airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (!wanted_gesture(teacher))
        return AIRBEND_OK;
    if (frame->flags & (MOCAP_FRAME_BREAK | MOCAP_FRAME_NEW_NAMES))
        drop_movement(teacher);
    if ((frame->flags & MOCAP_FRAME_NEW_NAMES) || !teacher->segmenter)
        TRY(bind_names(teacher, frame, error));
    if (frame->flags & MOCAP_FRAME_GONE)
        return AIRBEND_OK;
    advance_clock(teacher, frame->time);
    if (!teacher->has_asked && teacher->now >= teacher->options.wait)
        ask(teacher);
    mocap_frame kept = {.struct_size = sizeof kept};
    TRY(sized_import(&kept, sizeof kept, frame, "mocap_frame", error));
    kept.time = teacher->now;
    TRY(taught_folder_add_frame(&teacher->folder, &kept, error));
    airbend_frame_get_values(frame, teacher->values);
    gesture_span span;
    return gesture_segmenter_push(teacher->segmenter, teacher->now, teacher->values, &span)
               ? take_movement(teacher, span, error)
               : AIRBEND_OK;
}

airbend_status airbend_teacher_finish(airbend_teacher *teacher, bool frames_ran_out,
                                      airbend_error *error) {
    USE_DEFAULT_FLOATS;
    airbend_status status = AIRBEND_OK;
    gesture_span span;
    if (frames_ran_out && teacher->folder.manifest && teacher->segmenter &&
        gesture_segmenter_finish(teacher->segmenter, &span))
        status = take_movement(teacher, span, error);
    if (teacher->answered > 0) /* or the manifest stays as it was */
        TRY(taught_folder_finish(&teacher->folder, error));
    return status;
}

void airbend_teacher_get_info(const airbend_teacher *teacher, airbend_teacher_info *info,
                              size_t size) {
    airbend_teacher_info ours = {.struct_size = sizeof ours,
                                 .answered = teacher->answered,
                                 .wanted = teacher->wanted,
                                 .take_path = teacher->folder.take_path,
                                 .manifest_path = teacher->folder.manifest_path,
                                 .model_path = teacher->folder.model_path};
    sized_export(info, size, &ours, sizeof ours);
}

static airbend_status add_to(const gesture_model *base, const gesture_set *examples,
                             const gesture_train_options *theirs, gesture_model **out,
                             airbend_error *error) {
    *out = NULL;
    gesture_train_options given = {0};
    TRY(sized_import(&given, sizeof given, theirs, "gesture_train_options", error));
    gesture_add_options adding = {sizeof adding,  given.threads, NULL,
                                  given.progress, given.warn,    given.user};
    return gesture_model_add(base, examples, &adding, out, error);
}

airbend_status airbend_teacher_train(const airbend_teacher *teacher, const gesture_set *examples,
                                     const gesture_train_options *options, gesture_model **out,
                                     airbend_error *error) {
    const gesture_model *base = teacher->options.base;
    TRY(base ? add_to(base, examples, options, out, error)
             : gesture_model_train(examples, options, out, error));
    airbend_status status = gesture_model_save(*out, teacher->folder.model_path, error);
    if (status == AIRBEND_OK) {
        mark_as_performance(teacher->folder.model_path);
    } else {
        gesture_model_free(*out);
        *out = NULL;
    }
    return status;
}
