/* The public API inside a demanding host: floating-point traps on, rounding upward, and a small
 * stack. It must give the bytes of an ordinary run. This file computes nothing with floats there.
 */
#define _GNU_SOURCE
#include "tests/support/testing.h"

#include "common/math/random.h"
#include "common/memory.h"
#include "tests/gesture/examples.h"
#include "tests/gesture/performer.h"

#include <fenv.h>
#include <pthread.h>
#include <unistd.h>
#include <zlib.h>

/* Sanitizers widen every frame. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { STACK_BYTES = 1 << 20 };
#else
enum { STACK_BYTES = 64 << 10 };
#endif

enum { HOSTS_STACK_BYTES = 24 << 10, PEOPLE = 3, LABELS = 3, EXAMPLES = PEOPLE * LABELS };
enum { JOINTS = 2, TEMPLATE_FRAMES = 20 };

typedef struct visit {
    staged_take takes[PEOPLE];
    airbend_quat rotations[2 * TEMPLATE_FRAMES * JOINTS];
    const char *path;
    unsigned long checksum;
    size_t findings; /* events, segments and hits */
    bool kept_settings;
    airbend_error error;
} visit;

/* cmocka's own checks may only run on its thread. */
#define CALL(function, ...)                                    \
    do {                                                       \
        if (function(__VA_ARGS__, &self->error) != AIRBEND_OK) \
            pthread_exit(NULL);                                \
    } while (0)
#define NOTE(value) note(self, &(value), sizeof(value))

static void note(visit *self, const void *bytes, size_t size) {
    self->checksum = crc32(self->checksum, bytes, (unsigned)size);
}

static void note_file(visit *self) {
    size_t size;
    char *bytes = read_file(self->path, &size);
    note(self, bytes, size);
    free(bytes);
}

static gesture_model *train(visit *self, const gesture_set *set, gesture_train_options options) {
    gesture_model *model;
    CALL(gesture_model_train, set, &options, &model);
    CALL(gesture_model_save, model, self->path);
    note_file(self);
    gesture_model_free(model);
    CALL(gesture_model_load, self->path, &model);
    size_t labels[EXAMPLES];
    float confidences[EXAMPLES];
    gesture_motion motion;
    CALL(gesture_model_classify_set, model, set, NULL, labels, confidences, NULL);
    NOTE(confidences);
    gesture_set_get_motion(set, 0, &motion, sizeof motion);
    CALL(gesture_model_classify, model, &motion, NULL, labels, confidences, NULL);
    NOTE(labels);
    NOTE(confidences);
    gesture_model_get_template(model, 0, &motion, sizeof motion);
    NOTE(motion.fps);
    return model;
}

static void evaluate(visit *self, const gesture_set *set, gesture_train_options options) {
    gesture_evaluation *evaluation;
    gesture_score score;
    gesture_verdict verdict;
    CALL(gesture_evaluate, set, &options, NULL, &evaluation);
    gesture_evaluation_get_score(evaluation, GESTURE_TRIAL_HELD_OUT, GESTURE_ALL, GESTURE_ALL,
                                 &score, sizeof score);
    gesture_evaluation_get_verdict(evaluation, GESTURE_TRIAL_HELD_OUT, 0, &verdict, sizeof verdict);
    NOTE(score);
    NOTE(verdict);
    gesture_evaluation_free(evaluation);
}

static void follow_stream(visit *self, const gesture_model *model, const staged_take *take) {
    gesture_spotter *spotter;
    gesture_listener *listener;
    gesture_segmenter *segmenter;
    gesture_event event;
    gesture_span span;
    CALL(gesture_spotter_create, model, &take->layout, NULL, &spotter);
    CALL(gesture_spotter_follow, spotter, "up", "right_wrist");
    CALL(gesture_listener_create, model, &take->layout, NULL, &listener);
    CALL(gesture_segmenter_create, &take->layout, NULL, &segmenter);
    for (size_t frame = 0; frame < take->motion.frame_count; frame++) {
        const float *values = take->values + frame * take->width;
        double time = take->motion.times[frame];
        float progress[LABELS];
        gesture_spotter_get_scores(spotter, NULL, progress);
        NOTE(progress);
        bool heard;
        CALL(gesture_spotter_push, spotter, time, values);
        for (; gesture_spotter_next(spotter, &event, sizeof event); self->findings++)
            NOTE(event);
        CALL(gesture_listener_push, listener, time, values);
        CALL(gesture_listener_next, listener, &event, sizeof event, &heard);
        if (heard)
            NOTE(event);
        if (gesture_segmenter_push(segmenter, time, values, &span))
            NOTE(span);
    }
    gesture_spotter_finish(spotter);
    gesture_spotter_reset(spotter);
    gesture_listener_finish(listener);
    if (gesture_segmenter_finish(segmenter, &span))
        NOTE(span);
    size_t count;
    CALL(gesture_segment, &take->motion, NULL, &span, 1, &count);
    if (count > 0)
        NOTE(span);
    gesture_spotter_free(spotter);
    gesture_listener_free(listener);
    gesture_segmenter_free(segmenter);
}

static void learn(visit *self, const gesture_set *set) {
    for (int32_t method = GESTURE_METHOD_HYBRID; method <= GESTURE_METHOD_SVM; method++) {
        gesture_train_options options = classifier_options(method);
        options.templates = method == GESTURE_METHOD_DTW ? GESTURE_TEMPLATES_DBA : 0;
        evaluate(self, set, options);
        options.threads.count = 2;
        gesture_model_free(train(self, set, options));
    }
    gesture_train_options options = classifier_options(GESTURE_METHOD_HYBRID);
    options.spotting = 1;
    gesture_model *model = train(self, set, options);
    follow_stream(self, model, &self->takes[0]);
    gesture_spot_score score;
    CALL(gesture_spot_test, model, set, NULL, &score, sizeof score);
    NOTE(score);
    CALL(gesture_spot_evaluate, set, &options, NULL, true, &score, sizeof score);
    NOTE(score);
    gesture_model_free(model);
    size_t clusters[EXAMPLES];
    options.clusters = LABELS;
    CALL(gesture_set_cluster, set, &options, clusters);
    NOTE(clusters);
}

static void compare(visit *self, const gesture_set *set, gesture_metric metric) {
    const gesture_motion *a = &self->takes[0].motion, *b = &self->takes[1].motion;
    gesture_dtw_options options = {sizeof options, metric, .band = 30};
    float distances[EXAMPLES * EXAMPLES];
    double distance;
    gesture_alignment *alignment;
    gesture_alignment_info info;
    CALL(gesture_set_distances, set, &options, distances);
    NOTE(distances);
    CALL(gesture_motion_distance, a, b, &options, &distance);
    NOTE(distance);
    options.max_slope = 3;
    CALL(gesture_motion_align, a, b, &options, &alignment);
    gesture_alignment_get_info(alignment, &info, sizeof info);
    NOTE(info.distance);
    note(self, info.step_costs, info.step_count * sizeof *info.step_costs);
    gesture_alignment_free(alignment);
    distance = gesture_pose_distance((const airbend_vec3 *)a->values,
                                     (const airbend_vec3 *)b->values, NULL, 5, NULL);
    NOTE(distance);
}

static void match(visit *self) {
    gesture_rotations templates[] = {
        {self->rotations, TEMPLATE_FRAMES},
        {self->rotations + (size_t)TEMPLATE_FRAMES * JOINTS, TEMPLATE_FRAMES}};
    gesture_matcher *matcher;
    gesture_match matches[2];
    CALL(gesture_matcher_create, templates, 2, JOINTS, NULL, &matcher);
    CALL(gesture_matcher_find, matcher, (gesture_rotations){self->rotations + 1, 5}, matches, 2);
    NOTE(matches);
    CALL(gesture_matcher_push, matcher, self->rotations + 1, matches, 2);
    NOTE(matches);
    gesture_matcher_free(matcher);
}

static void note_cell(void *user, const gesture_web_cell *cell) {
    note(user, cell, sizeof *cell);
}

static void note_hits(visit *self, gesture_hits *hits) {
    for (size_t i = 0; i < gesture_hits_count(hits); i++, self->findings++) {
        gesture_hit hit;
        gesture_hits_get_hit(hits, i, &hit, sizeof hit);
        NOTE(hit.distance);
        note(self, hit.times, hit.time_count * sizeof *hit.times);
    }
    gesture_hits_free(hits);
}

static void search(visit *self) {
    const staged_take *query = &self->takes[0];
    gesture_web *web;
    gesture_hits *hits;
    CALL(gesture_web_create, &web);
    for (size_t i = 0; i < PEOPLE; i++)
        CALL(gesture_web_add, web, &self->takes[i].motion, i ? NULL : "README.md");
    CALL(gesture_web_build, web, NULL);
    CALL(gesture_web_save, web, self->path);
    note_file(self);
    gesture_web_free(web);
    CALL(gesture_web_load, self->path, &web);
    CALL(gesture_web_check_source, web, 0);
    gesture_web_visit(web, note_cell, self);
    CALL(gesture_web_search, web, 0, query->marks.starts[0], query->marks.ends[0], NULL, &hits);
    note_hits(self, hits);
    gesture_web_remove(web, 0);
    CALL(gesture_web_search_motion, web, &query->motion, NAN, NAN, NULL, &hits);
    note_hits(self, hits);
    gesture_web_free(web);
}

static void *use_everything(void *visit_address) {
    visit *self = visit_address;
    gesture_set *set;
    CALL(gesture_set_create, &set);
    for (size_t i = 0; i < PEOPLE; i++)
        add_staged_take(set, &self->takes[i], (const char *[]){"a", "b", "c"}[i]);
    learn(self, set);
    compare(self, set, GESTURE_METRIC_EUCLIDEAN);
    compare(self, set, GESTURE_METRIC_KOVAR);
    match(self);
    search(self);
    gesture_set_free(set);
    return self;
}

static void *be_demanding(void *visit_address) {
    visit *self = visit_address;
    volatile char hosts_own[HOSTS_STACK_BYTES];
    hosts_own[0] = 1;
    fesetround(FE_UPWARD);
    feenableexcept(FE_ALL_EXCEPT);
    int traps = fegetexcept();
    use_everything(self);
    self->kept_settings = hosts_own[0] && fegetround() == FE_UPWARD && fegetexcept() == traps;
    return self;
}

static void run_thread(visit *self, void *(*body)(void *), size_t stack_bytes) {
    pthread_attr_t attributes;
    pthread_t thread;
    void *finished = NULL;
    self->checksum = self->findings = 0;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, MAX(stack_bytes, (size_t)sysconf(_SC_THREAD_STACK_MIN)));
    require(pthread_create(&thread, &attributes, body, self) == 0);
    pthread_join(thread, &finished);
    pthread_attr_destroy(&attributes);
    if (!finished)
        stop_test(__FILE__, __LINE__, "%s", self->error.message);
}

static void a_demanding_host_gets_the_same_results(void **state) {
    (void)state;
    static visit self;
    self.path = scratch_path("stored");
    rng random = {1};
    for (size_t i = 0; i < COUNT_OF(self.rotations); i++)
        self.rotations[i] = (airbend_quat){rng_normal(&random), rng_normal(&random), 1, 1};
    for (size_t i = 0; i < PEOPLE; i++) {
        staged_take *take = &self.takes[i];
        stage_take(take, i + 1, (const char *[]){"up", "left", "shoot", NULL}, 30);
        for (size_t frame = 10; frame < take->motion.frame_count; frame += 17)
            for (size_t value = frame % 3 ? take->width - 9 : 0; value < take->width; value++)
                take->values[frame * take->width + value] = NAN;
    }
    run_thread(&self, use_everything, 8 << 20);
    unsigned long expected = self.checksum;
    run_thread(&self, be_demanding, STACK_BYTES);
    assert_int_equal(self.checksum, expected);
    require(self.kept_settings && self.findings > LABELS);
    for (size_t i = 0; i < PEOPLE; i++)
        staged_take_free(&self.takes[i]);
}

int main(void) {
#ifdef __SANITIZE_ADDRESS__ /* The other paths would take minutes. */
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_demanding_host_gets_the_same_results)};
#else
    const struct CMUnitTest tests[] = {on_each_cpu_path(a_demanding_host_gets_the_same_results)};
#endif
    return cmocka_run_group_tests(tests, NULL, NULL);
}
