/* CSV tracks, live decoding and attitude, on synthetic data. */
#include "tests/bench/bench.h"

#include <mocap/mocap.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { JOINTS = 20, LONG_TAKE = 50000, SHORT_TAKE = 60, REPEATS = 7 };

static const char *const NAMES[JOINTS] = {
    "hip_center",  "spine",      "shoulder_center", "head",           "shoulder_left",
    "elbow_left",  "wrist_left", "hand_left",       "shoulder_right", "elbow_right",
    "wrist_right", "hand_right", "hip_left",        "knee_left",      "ankle_left",
    "foot_left",   "hip_right",  "knee_right",      "ankle_right",    "foot_right"};

static airbend_vec3 position(int frame, int joint) {
    float phase = (float)(frame % 1000) * 0.05f + (float)joint;
    return (airbend_vec3){0.4f * sinf(phase), cosf(0.3f * phase), 2.8f + 0.2f * sinf(0.7f * phase)};
}

typedef struct track_text {
    char *bytes;
    size_t size;
} track_text;

/* Millimetres, as Kinect data sets are usually saved. */
static track_text make_track(int frames) {
    track_text text;
    FILE *stream = open_memstream(&text.bytes, &text.size);
    if (!stream)
        exit(EXIT_FAILURE);
    fputs("time", stream);
    for (int joint = 0; joint < JOINTS; joint++)
        fprintf(stream, ",%s_x,%s_y,%s_z", NAMES[joint], NAMES[joint], NAMES[joint]);
    for (int frame = 0; frame < frames; frame++) {
        fprintf(stream, "\n%.3f", frame / 30.0);
        for (int joint = 0; joint < JOINTS; joint++) {
            airbend_vec3 at = position(frame, joint);
            fprintf(stream, ",%.3f,%.3f,%.3f", at.x, at.y, at.z);
        }
    }
    fclose(stream);
    return text;
}

static void read_track(void *context) {
    const track_text *text = context;
    mocap_clip *clip;
    airbend_error error;
    bench_check(mocap_clip_read_memory(text->bytes, text->size, NULL, NULL, &clip, &error), &error);
    mocap_clip_free(clip);
}

static void run_track_read(const bench_run *run) {
    track_text take = make_track(LONG_TAKE), gesture = make_track(SHORT_TAKE);
    bench_report(run, NULL, (double)take.size / 1e6 / bench_median(read_track, &take, REPEATS),
                 "MB/s");
    bench_report(run, "60_frames", 1e6 * bench_median(read_track, &gesture, 501), "us");
    free(take.bytes);
    free(gesture.bytes);
}

static void ignore_frame(void *user, const mocap_frame *frame) {
    (void)user;
    (void)frame;
}

typedef struct relay {
    mocap_encoder *encoder;
    mocap_decoder *decoder;
    int frame_count;
} relay;

static void relay_frame(void *context) {
    relay *self = context;
    airbend_vec3 positions[JOINTS];
    for (int joint = 0; joint < JOINTS; joint++)
        positions[joint] = position(self->frame_count, joint);
    mocap_frame frame = {sizeof frame, self->frame_count++ / 30.0, 0, JOINTS, NAMES, positions};
    const void *bytes;
    size_t size;
    airbend_error error;
    bench_check(mocap_encoder_encode(self->encoder, &frame, &bytes, &size, &error), &error);
    bench_check(mocap_decoder_push(self->decoder, bytes, size, frame.time, 0, &error), &error);
}

static void relay_frames(const bench_run *run, mocap_protocol protocol) {
    enum { FRAMES = 1000000 };
    mocap_decoder_options options;
    mocap_decoder_options_init(&options, sizeof options);
    options.on_frame = ignore_frame;
    relay self = {0};
    airbend_error error;
    bench_check(mocap_decoder_create(&options, &self.decoder, &error), &error);
    bench_check(mocap_encoder_create(protocol, &self.encoder, &error), &error);
    bench_report(run, NULL, 1e6 * bench_median(relay_frame, &self, 1001), "us/frame");
    double settled_megabytes = bench_peak_megabytes();
    while (self.frame_count < FRAMES)
        relay_frame(&self);
    bench_report(run, "growth", bench_peak_megabytes() - settled_megabytes, "MB");
    mocap_encoder_free(self.encoder);
    mocap_decoder_free(self.decoder);
}

static void run_osceleton(const bench_run *run) {
    relay_frames(run, MOCAP_PROTOCOL_OSCELETON);
}

static void run_vmc(const bench_run *run) {
    relay_frames(run, MOCAP_PROTOCOL_VMC);
}

enum { IMU_SAMPLES = 200000 };

static void filter_samples(void *context) {
    (void)context;
    mocap_attitude *filter;
    airbend_error error;
    bench_check(mocap_attitude_create(NULL, &filter, &error), &error);
    for (int i = 0; i < IMU_SAMPLES; i++) {
        float heading = (float)fmod(i / 200.0, 6.283185307179586);
        mocap_attitude_update(filter, i / 200.0, &(airbend_vec3){0, 0, 1},
                              &(airbend_vec3){0, 0, 9.81f},
                              &(airbend_vec3){20 * sinf(heading), 20 * cosf(heading), -40});
    }
    mocap_attitude_free(filter);
}

static void run_attitude(const bench_run *run) {
    bench_report(run, NULL, 1e6 * bench_median(filter_samples, NULL, REPEATS) / IMU_SAMPLES,
                 "us/sample");
}

const benchmark track_benchmarks[] = {{"track_read", run_track_read},
                                      {"relay_osceleton", run_osceleton},
                                      {"relay_vmc", run_vmc},
                                      {"attitude", run_attitude},
                                      {0}};
