/* Trains on a program's own arrays, and then spots the gestures of two people whose frames arrive
 * at uneven times. The data is synthetic: a wand's two-axis tilt sensor.
 *
 *     cc spot_from_arrays.c $(pkg-config --cflags --libs gesture) */
#include <gesture/gesture.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { GESTURES = 3, CHANNELS = 2, CLIP_FRAMES = 40, PEOPLE = 2 };

static const char *const labels[GESTURES] = {"flick", "circle", "shake"};
static const char *const channel_names[CHANNELS] = {"pitch", "roll"};

static airbend_error error;

static void check(airbend_status status) {
    if (status != AIRBEND_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static double jitter(double most) {
    return most * (2.0 * rand() / RAND_MAX - 1);
}

/* Stands in for the sensor. A gesture's progress goes from 0 to 1, with rest on either side. */
static void read_wand(size_t gesture, double progress, double size, float values[CHANNELS]) {
    double angle = 6.2831853 * fmin(fmax(progress, 0), 1);
    double pitch = gesture == 2 ? 0 : 1 - cos(angle);
    double roll = gesture == 0 ? 0 : sin(gesture == 1 ? angle : 2 * angle);
    values[0] = (float)(size * pitch + jitter(0.02));
    values[1] = (float)(size * roll + jitter(0.02));
}

static gesture_model *train(const gesture_layout *layout) {
    gesture_set *set;
    check(gesture_set_create(&set, &error));
    for (size_t example = 0; example < (size_t)3 * GESTURES; example++) {
        float values[CLIP_FRAMES][CHANNELS];
        double size = 1 + jitter(0.2);
        for (int frame = 0; frame < CLIP_FRAMES; frame++)
            read_wand(example % GESTURES, (double)frame / (CLIP_FRAMES - 1), size, values[frame]);

        gesture_motion clip;
        gesture_motion_init(&clip, sizeof clip);
        clip.layout = layout;
        clip.frame_count = CLIP_FRAMES;
        clip.values = values[0];
        clip.fps = 40 + jitter(5);
        check(gesture_set_add_clip(set, &clip, labels[example % GESTURES], NULL, &error));
    }
    gesture_model *model;
    check(gesture_model_train(set, NULL, &model, &error));
    gesture_set_free(set);
    return model;
}

static void print_events(const gesture_model *model, gesture_spotter *spotter, size_t person) {
    gesture_event event;
    while (gesture_spotter_next(spotter, &event, sizeof event))
        printf("person %zu: %s from %.1f to %.1f s, strength %.1f, confidence %.2f\n", person + 1,
               gesture_model_label(model, event.label), event.start, event.end, event.strength,
               event.confidence);
}

int main(void) {
    gesture_layout layout;
    gesture_layout_init(&layout, sizeof layout);
    layout.channel_count = CHANNELS;
    layout.channel_names = channel_names;
    gesture_model *model = train(&layout);

    gesture_spotter *spotters[PEOPLE];
    for (size_t person = 0; person < PEOPLE; person++)
        check(gesture_spotter_create(model, &layout, NULL, &spotters[person], &error));

    /* Every three seconds each makes a gesture, the second person later and larger. */
    double time = 0;
    while (time < 3 * GESTURES) {
        for (size_t person = 0; person < PEOPLE; person++) {
            size_t gesture = ((size_t)(time / 3) + person) % GESTURES;
            double progress = fmod(time, 3) - (person == 0 ? 0.5 : 1.5);
            float values[CHANNELS];
            read_wand(gesture, progress, person == 0 ? 1 : 1.3, values);
            check(gesture_spotter_push(spotters[person], time, values, &error));
            print_events(model, spotters[person], person);
        }
        time += 0.03 + jitter(0.025);
    }

    for (size_t person = 0; person < PEOPLE; person++) {
        gesture_spotter_finish(spotters[person]);
        print_events(model, spotters[person], person);
        gesture_spotter_free(spotters[person]);
    }
    gesture_model_free(model);
    return 0;
}
