#include "cli/airbend/play/loop.h"

#include "cli/airbend/play/controls.h"
#include "cli/support/events.h"
#include "cli/support/interrupt.h"
#include "cli/support/message.h"
#include "common/os/clock.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

/* A late frame stands for those that were missed, up to this many. */
enum { LONGEST_STRIDE = 6 };
/* In seconds. */
static const double TRACKING_LINGERS = 0.25, RATE_MEMORY = 1;

/* Ticks are 1 / fps apart. Without a window or a tracker, nothing waits and none is missed. */
typedef struct pace {
    bool is_timed;
    double period, origin;
    int64_t tick;
    int stride;      /* ticks that this frame stands for */
    double interval; /* between frames, smoothed */
    double finished; /* when the last one was done */
} pace;

static void next_tick(pace *self) {
    int64_t reached = self->is_timed ? (int64_t)((clock_now() - self->origin) / self->period) : 0;
    int64_t stride = reached > self->tick ? reached - self->tick : 1;
    self->tick += stride;
    self->stride = stride < LONGEST_STRIDE ? (int)stride : LONGEST_STRIDE;
}

static void wait_for_tick(const pace *self) {
    double left = self->origin + (double)self->tick * self->period - clock_now();
    if (self->is_timed && left > 0)
        nanosleep(&(struct timespec){(time_t)left, (long)(fmod(left, 1) * 1e9)}, NULL);
}

static bool finish_gestures(playback *self) {
    airbend_error error;
    return cli_ok(airbend_player_finish(self->player, &error), &error);
}

/* Someone whose recording has ended leaves, unless nobody else is playing on. */
static bool advance_inputs(playback *self) {
    if (playback_has_ended(self))
        return true;
    const play_input *end = self->inputs + self->input_count;
    for (const play_input *each = self->inputs; each < end; each++)
        if (!cli_source_has_ended(each->source) && !cli_source_advance(each->source, self->now))
            return false;
    if (playback_has_ended(self))
        return finish_gestures(self);
    airbend_error error;
    for (const play_input *each = self->inputs; each < end; each++)
        if (cli_source_has_ended(each->source) &&
            airbend_player_leave(self->player, each->index, &error) != AIRBEND_OK)
            return cli_report(&error);
    return true;
}

static bool show_camera(playback *self) {
    mocap_sighting sighting = cli_source_sighting(playback_source(self));
    airbend_error error;
    return cli_ok(airbend_player_push_sighting(self->player, &sighting, &error), &error);
}

/* A tracker is read while waiting, so its frames never queue. */
static bool take_input(playback *self, const pace *clock) {
    if (self->is_live)
        self->now = (double)clock->tick * clock->period;
    else if (!self->is_paused)
        self->now += clock->stride * clock->period;
    self->newest_arrival = NAN;
    if (!advance_inputs(self))
        return false;
    wait_for_tick(clock);
    return (!self->is_mirror || show_camera(self)) && (!self->window || controls_apply(self));
}

static void write_words(playback *self, const pace *clock) {
    char waiting[128];
    snprintf(waiting, sizeof waiting, "waiting for a performer on %s",
             cli_source_name(playback_source(self)));
    overlay words = self->words;
    words.gesture_age = self->now - self->last_action;
    words.now = clock_now();
    words.fps = 1 / clock->interval;
    words.quality = airbend_player_view(self->player)->quality;
    if (self->is_paused)
        words.state = "paused";
    else if (self->now < self->calibrates_at)
        words.state = "stand in the middle, and face the screen";
    else if (self->now - self->last_followed < TRACKING_LINGERS)
        words.state = "tracking";
    else if (!playback_has_performer(self))
        words.state = waiting;
    overlay_draw(&words, &self->canvas);
}

static bool is_at_limit(const playback *self) {
    return self->frame_limit > 0 && self->frames >= self->frame_limit;
}

static bool draw_canvas(playback *self) {
    airbend_error error;
    return (!self->window && !self->movie) || self->is_only_heard ||
           cli_ok(airbend_player_draw(self->player, self->canvas.rgba, self->canvas.width,
                                      self->canvas.height, 0, &error),
                  &error);
}

/* A step that stood for several frames has the sound of them all. */
static bool put_sound(playback *self, int stride) {
    size_t count;
    const float *samples =
        smoke_simulation_get_sound(airbend_player_simulation(self->player), &count);
    if (!samples || self->is_paused)
        return true;
    if (self->window)
        window_play(self->window, samples, count);
    if (self->frame_limit > 0 && self->frame_limit - self->frames < stride)
        count = count * (size_t)(self->frame_limit - self->frames) / (size_t)stride;
    return !self->movie || movie_add_sound(self->movie, samples, count);
}

/* A late frame is repeated in the files, which thus keep time. */
static bool write_frame(playback *self, int copies) {
    smoke_simulation *smoke = airbend_player_simulation(self->player);
    for (; copies > 0 && !is_at_limit(self); copies--, self->frames++)
        if ((self->movie && !movie_add(self->movie, &self->canvas)) ||
            (self->volumes.pattern && (self->has_begun || !self->is_performance) &&
             !volumes_add(&self->volumes, smoke, self->shot.start_frame + self->frames)))
            return false;
    return !(self->movie && self->is_performance && self->has_begun) || movie_publish(self->movie);
}

/* The words come last, as they are only for the window. */
static bool put_frame(playback *self, const pace *clock) {
    if (!put_sound(self, clock->stride) || !draw_canvas(self) || !write_frame(self, clock->stride))
        return false;
    if (!self->window)
        return true;
    controls_take_screenshot(self);
    write_words(self, clock);
    return window_show(self->window, &self->canvas);
}

static void account(playback *self, pace *clock, double started) {
    double finished = clock_now(), interval = finished - clock->finished;
    if (self->stats.stream) {
        smoke_solver_stats stats;
        smoke_solver_get_stats(smoke_simulation_solver(airbend_player_simulation(self->player)),
                               &stats, sizeof stats);
        fprintf(self->stats.stream, "%" PRId64 ",%.4f,%.3f,%.3f,%.3f,%.6g,", self->frames,
                clock->is_timed ? finished - clock->origin : self->now, 1e3 * (finished - started),
                1e3 * interval, airbend_player_view(self->player)->quality, stats.mass);
        if (self->is_live && !isnan(self->newest_arrival))
            fprintf(self->stats.stream, "%.1f",
                    1e3 * (cli_source_now(playback_source(self)) - self->newest_arrival));
        fputc('\n', self->stats.stream);
    }
    clock->finished = finished;
    if (!clock->is_timed)
        return;
    clock->interval += (interval - clock->interval) * fmin(clock->interval / RATE_MEMORY, 1);
    airbend_player_report_work(self->player, finished - started);
}

static bool play_frame(playback *self, pace *clock) {
    next_tick(clock);
    if (!take_input(self, clock))
        return false;
    double started = clock_now();
    airbend_error error;
    if (!self->is_paused &&
        airbend_player_step(self->player, clock->stride * clock->period, &error))
        return cli_report(&error);
    if (!put_frame(self, clock))
        return false;
    account(self, clock, started);
    playback_keep_up(self, &self->events);
    playback_keep_up(self, &self->stats);
    return true;
}

static bool has_run_out(const playback *self) {
    if (self->frame_limit > 0)
        return is_at_limit(self);
    return playback_has_ended(self) && !self->is_paused &&
           self->now >= self->last_action + self->tail;
}

bool loop_run(playback *self) {
    if (self->events.stream)
        cli_put_event_header(self->events.stream);
    if (self->stats.stream)
        fputs(STATS_MARK ",delay_ms\n", self->stats.stream);
    self->last_action = self->last_followed = -INFINITY;
    self->first_view = *airbend_player_view(self->player);
    double period = 1 / self->shot.fps, origin = clock_now();
    pace clock = {self->window || self->is_live, period, origin, .interval = period,
                  .finished = origin};
    while (!self->is_over && !cli_interrupted() && !has_run_out(self))
        if (!play_frame(self, &clock))
            return false;
    /* Ctrl-C keeps a gesture whose frames had arrived but were not read yet. */
    return !self->is_live ||
           (cli_source_advance(playback_source(self), self->now) && finish_gestures(self));
}
