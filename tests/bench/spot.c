/* Spotting synthetic performers: 23 joints at 30 frames a second, and nine gestures. */
#include "tests/bench/bench.h"

#include <gesture/gesture.h>
#include <mocap/synthetic.h>

#include <stdio.h>
#include <stdlib.h>

enum { REPEATS = 4, HOUR = 3600 };

static airbend_error error;

typedef struct show {
    mocap_performance *performance;
    mocap_performance_info marks;
    mocap_clip_info clip;
    gesture_layout layout;
    airbend_vec3 *positions;
} show;

static void stage(show *self, uint64_t seed) {
    mocap_performance_options options;
    mocap_performance_options_init(&options, sizeof options);
    options.seed = seed;
    options.repeats = REPEATS;
    bench_check(mocap_performance_create(&options, &self->performance, &error), &error);
    mocap_performance_get_info(self->performance, &self->marks, sizeof self->marks);
    mocap_clip_get_info(self->marks.clip, &self->clip, sizeof self->clip);
    size_t joints = self->clip.joint_count;
    self->positions = calloc(self->clip.frame_count * joints, sizeof *self->positions);
    bench_check(self->positions ? AIRBEND_OK : AIRBEND_ENOMEM, NULL);
    for (size_t i = 0; i < self->clip.frame_count; i++)
        mocap_clip_positions(self->marks.clip, i, self->positions + i * joints);
    gesture_layout_init(&self->layout, sizeof self->layout);
    self->layout.joint_count = joints;
    self->layout.joint_names = self->clip.joint_names;
}

static void strike(show *self) {
    mocap_performance_free(self->performance);
    free(self->positions);
}

static gesture_set *record_people(size_t people) {
    gesture_set *set;
    bench_check(gesture_set_create(&set, &error), &error);
    for (size_t person = 0; person < people; person++) {
        show next;
        stage(&next, person + 1);
        gesture_motion take = {sizeof take,        &next.layout,    next.clip.frame_count,
                               &next.positions->x, next.clip.times, .fps = 30};
        bench_check(gesture_set_add_take(set, &take, NULL, NULL, &error), &error);
        for (size_t i = 0; i < next.marks.gesture_count; i++)
            bench_check(gesture_set_mark(set, person, next.marks.labels[i], next.marks.starts[i],
                                         next.marks.ends[i], &error),
                        &error);
        strike(&next);
    }
    return set;
}

/* With the cheapest classifier, so that the time is the spotter's. */
static gesture_model *train(const bench_run *run, size_t people) {
    gesture_set *set = record_people(people);
    gesture_train_options options;
    gesture_train_options_init(&options, sizeof options);
    options.method = GESTURE_METHOD_NORM;
    options.templates = GESTURE_TEMPLATES_MEAN;
    options.threads = run->threads;
    gesture_model *model;
    double start = bench_now();
    bench_check(gesture_model_train(set, &options, &model, &error), &error);
    char suffix[64];
    snprintf(suffix, sizeof suffix, "train_%zu_examples", gesture_set_example_count(set));
    bench_report(run, suffix, bench_now() - start, "s");
    gesture_set_free(set);
    return model;
}

typedef struct watch {
    gesture_spotter *spotter;
    show take;
    size_t frames, gestures;
} watch;

/* Loops the take, or holds its first frame. Returns how many times faster than real time it ran. */
static double watch_for(watch *self, double seconds, bool moving) {
    const mocap_clip_info *clip = &self->take.clip;
    double start = bench_now();
    for (size_t end = self->frames + (size_t)(seconds * clip->fps); self->frames < end;
         self->frames++) {
        size_t frame = moving ? self->frames % clip->frame_count : 0;
        bench_check(gesture_spotter_push(self->spotter, (double)self->frames / clip->fps,
                                         &self->take.positions[frame * clip->joint_count].x,
                                         &error),
                    &error);
        for (gesture_event event; gesture_spotter_next(self->spotter, &event, sizeof event);)
            self->gestures++;
    }
    return seconds / (bench_now() - start);
}

/* The model has as many anchors as any can. The hours between the two measures are spent at rest,
 * which is cheap. */
static void spot(const bench_run *run) {
    gesture_model *model = train(run, 14);
    watch self = {0};
    stage(&self.take, 1000);
    bench_check(gesture_spotter_create(model, &self.take.layout, NULL, &self.spotter, &error),
                &error);
    double seconds = (double)self.take.clip.frame_count / self.take.clip.fps;
    bench_report(run, "first_hour", watch_for(&self, seconds, true), "x real time");
    bench_report(run, "first_hour_gestures", (double)self.gestures, "of 36");
    bench_report(run, "at_rest", watch_for(&self, seconds * (int)(9.5 * HOUR / seconds), false),
                 "x real time");
    self.gestures = 0;
    bench_report(run, "tenth_hour", watch_for(&self, seconds, true), "x real time");
    bench_report(run, "tenth_hour_gestures", (double)self.gestures, "of 36");
    gesture_spotter_free(self.spotter);
    strike(&self.take);
    gesture_model_free(model);
}

static void spot_large(const bench_run *run) {
    gesture_model_free(train(run, 140));
}

const benchmark spot_benchmarks[] = {{"spot", spot}, {"spot_large", spot_large}, {0}};
