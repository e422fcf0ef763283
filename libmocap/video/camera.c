#include "libmocap/video/camera.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/thread.h"
#include "common/os/webcam.h"
#include "libmocap/video/pictures.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { QUEUE_SIZE = 128 }; /* a few seconds of frames, for a caller that stalls */

typedef struct tracked_picture {
    timed_picture picture;
    mocap_sighting sighting;
    mocap_landmark landmarks[MOCAP_POSE_JOINTS];
} tracked_picture;

/* A picture moves along by swaps: reading, newest, tracking, latest, shown. */
struct live_camera {
    char *name;
    picture_reader reader;
    mocap_pose_tracker *tracker;
    pthread_t threads[2];
    size_t thread_count;
    timed_picture reading;
    tracked_picture tracking, shown;
    airbend_status status; /* the tracker's */
    airbend_error failure;

    pthread_mutex_t lock; /* over all that follows */
    pthread_cond_t changed;
    double origin; /* NaN until it is started */
    timed_picture newest;
    tracked_picture latest;
    bool has_newest, has_latest, is_read, is_tracked, is_closing;
    camera_frame queue[QUEUE_SIZE];
    size_t first, count;
};

/* With the lock held. False once the moment has passed. */
static bool wait_until(live_camera *self, double moment) {
    double now = clock_now();
    if (moment <= now)
        return false;
    double end = fmin(moment, now + 1), whole = floor(end);
    pthread_cond_timedwait(&self->changed, &self->lock,
                           &(struct timespec){(time_t)whole, (long)((end - whole) * 999999999)});
    return true;
}

static void announce_and_unlock(live_camera *self) {
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

static void *read_pictures(void *camera) {
    live_camera *self = camera;
    bool goes_on;
    do {
        pthread_mutex_lock(&self->lock);
        /* A video is held to its own clock. */
        while (!self->reader.request.is_device && !self->is_closing &&
               wait_until(self, isnan(self->origin) ? INFINITY : self->origin + self->reading.time))
            continue;
        self->reading.arrival = clock_now();
        SWAP(timed_picture, self->reading, self->newest);
        self->has_newest = !isnan(self->origin);
        goes_on = !self->is_closing;
        announce_and_unlock(self);
    } while (goes_on && pictures_next(&self->reader, &self->reading));
    pthread_mutex_lock(&self->lock);
    self->is_read = true;
    announce_and_unlock(self);
    return NULL;
}

static void enqueue(live_camera *self, const mocap_frame *frame, double arrival) {
    bool overflows = self->count == QUEUE_SIZE;
    self->first = (self->first + overflows) % QUEUE_SIZE;
    self->count -= overflows;
    camera_frame *last = &self->queue[(self->first + self->count++) % QUEUE_SIZE];
    *last = (camera_frame){frame->time, arrival, frame->flags};
    memcpy(last->positions, frame->positions, sizeof last->positions);
    if (overflows)
        self->queue[self->first].flags |= MOCAP_FRAME_BREAK;
}

static void publish(live_camera *self) {
    tracked_picture *done = &self->tracking;
    mocap_frame frame;
    mocap_pose_tracker_get_frame(self->tracker, &frame, sizeof frame);
    mocap_pose_tracker_get_sighting(self->tracker, &done->sighting, sizeof done->sighting);
    if (done->sighting.landmarks)
        memcpy(done->landmarks, done->sighting.landmarks, sizeof done->landmarks);
    if (done->sighting.landmarks || (frame.flags & MOCAP_FRAME_GONE))
        enqueue(self, &frame, done->picture.arrival);
    SWAP(tracked_picture, self->tracking, self->latest);
    self->has_latest = true;
    pthread_cond_broadcast(&self->changed);
}

static void *track_pictures(void *camera) {
    live_camera *self = camera;
    timed_picture *picture = &self->tracking.picture;
    pthread_mutex_lock(&self->lock);
    while (self->status == AIRBEND_OK && !self->is_closing &&
           (self->has_newest || !self->is_read)) {
        if (!self->has_newest) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        SWAP(timed_picture, self->newest, *picture);
        self->has_newest = false;
        pthread_mutex_unlock(&self->lock);
        self->status =
            mocap_pose_tracker_push(self->tracker, &picture->rgb, picture->time, &self->failure);
        pthread_mutex_lock(&self->lock);
        if (self->status == AIRBEND_OK)
            publish(self);
    }
    self->is_tracked = true;
    announce_and_unlock(self);
    return NULL;
}

static airbend_status open_pictures(live_camera *self, const char *name, bool is_flipped,
                                    airbend_error *error) {
    char device[WEBCAM_PATH_SIZE];
    bool is_device = webcam_is_named(name);
    if (is_device)
        TRY(webcam_find(name, device, &name, error));
    else if (access(name, R_OK) != 0)
        return fail_system(error, name, "open", errno);
    if (!(self->name = copy_text(name)))
        return fail_memory(error);
    picture_request request = {self->name, self->name, .is_device = is_device, .is_live = true,
                               .is_flipped = is_flipped};
    return pictures_open(&self->reader, &request, error);
}

airbend_status camera_open(const char *name, bool is_flipped, float min_visibility,
                           live_camera **out, airbend_error *error) {
    live_camera *self = *out = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&self->changed, &steady);
    pthread_condattr_destroy(&steady);
    pthread_mutex_init(&self->lock, NULL);
    self->origin = NAN;

    mocap_pose_tracker_options options;
    mocap_pose_tracker_options_init(&options, sizeof options);
    options.min_visibility = min_visibility;
    TRY(open_pictures(self, name, is_flipped, error));
    TRY(mocap_pose_tracker_create(&options, &self->tracker, error));
    if (!pictures_next(&self->reader, &self->reading))
        return pictures_finish(&self->reader, (warning_sink){0}, error);
    self->shown.sighting.picture =
        (mocap_rgb){.width = self->reading.rgb.width, .height = self->reading.rgb.height};
    void *(*const jobs[])(void *) = {read_pictures, track_pictures};
    for (; self->thread_count < COUNT_OF(jobs); self->thread_count++)
        if (!thread_start(&self->threads[self->thread_count], THREAD_STACK_SIZE,
                          jobs[self->thread_count], self))
            return fail(error, AIRBEND_ENOMEM, "cannot start a thread");
    return AIRBEND_OK;
}

void camera_start(live_camera *self, double now) {
    pthread_mutex_lock(&self->lock);
    self->origin = now;
    announce_and_unlock(self);
}

bool camera_take(live_camera *self, double seconds, camera_frame *frame) {
    double end = clock_now() + seconds;
    pthread_mutex_lock(&self->lock);
    while (self->count == 0 && !self->is_tracked && wait_until(self, end))
        continue;
    bool has_frame = self->count > 0;
    if (has_frame) {
        *frame = self->queue[self->first];
        self->first = (self->first + 1) % QUEUE_SIZE;
        self->count--;
    }
    pthread_mutex_unlock(&self->lock);
    return has_frame;
}

bool camera_has_ended(live_camera *self) {
    pthread_mutex_lock(&self->lock);
    bool has_ended = self->is_tracked && self->count == 0;
    pthread_mutex_unlock(&self->lock);
    return has_ended;
}

airbend_status camera_finish(live_camera *self, warning_sink warnings, airbend_error *error) {
    return self->status != AIRBEND_OK ? fail_callback(error, self->status, &self->failure)
                                      : pictures_finish(&self->reader, warnings, error);
}

void camera_show_latest(live_camera *self) {
    pthread_mutex_lock(&self->lock);
    if (self->has_latest)
        SWAP(tracked_picture, self->latest, self->shown);
    self->has_latest = false;
    pthread_mutex_unlock(&self->lock);
}

mocap_sighting camera_shown(const live_camera *self) {
    mocap_sighting sighting = self->shown.sighting;
    sighting.landmarks = sighting.landmarks ? self->shown.landmarks : NULL;
    return sighting;
}

const char *camera_name(const live_camera *self) {
    return self->name;
}

void camera_free(live_camera *self) {
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    announce_and_unlock(self);
    process_kill(&self->reader.ffmpeg);
    for (size_t i = 0; i < self->thread_count; i++)
        pthread_join(self->threads[i], NULL);
    pictures_close(&self->reader);
    mocap_pose_tracker_free(self->tracker);
    const timed_picture *pictures[] = {&self->reading, &self->newest, &self->tracking.picture,
                                       &self->latest.picture, &self->shown.picture};
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        free(pictures[i]->buffer);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self->name);
    free(self);
}
