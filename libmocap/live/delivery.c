#include "libmocap/live/delivery.h"

#include "common/memory.h"
#include "libmocap/clip/bounds.h"

#include <string.h>

/* The least time between frames that arrive together, and before MOCAP_FRAME_GONE. */
#define LEAST_STEP 1e-3
#define INSTANT 1e-6
/* A table's time that leaps further is damaged, and would leave no precision for later ones. */
#define LONGEST_PAUSE 1e6

/* A stamp is from a new run of the sender if it is this far back, or if so many are in a row. */
#define MAX_LATENESS 1.0
enum { MAX_LATE_RUN = 8 };

#define SLACK_STEPS 4.0
#define RECENT_FRAMES 8.0
#define REAL_TIME_PACE 0.5

/* A body has jumped when most joints move further than this, in diagonals of its bounding box. */
#define JUMP_SIZE 0.2f
#define JUMP_SIZE_PER_SECOND 2.0f
enum { LEAST_JOINTS_OF_A_BODY = 8 };

void delivery_init(delivery *self, const mocap_decoder_options *options, uint32_t person,
                   unsigned *told) {
    *self = (delivery){.options = *options,
                       .person = person,
                       .info.struct_size = sizeof self->info,
                       .next_flags = MOCAP_FRAME_NEW_NAMES | MOCAP_FRAME_BREAK,
                       .time = -INFINITY,
                       .clock.stamp = NAN,
                       .rival.stamp = NAN};
    self->told = told;
}

void delivery_note(delivery *self, trouble kind, const char *detail) {
    static const char *const messages[] = {
        [TROUBLE_MALFORMED] = "malformed input is being skipped",
        [TROUBLE_OTHERS] = "there is more than one person or sender; only one is followed",
        [TROUBLE_CROWD] = "there are more people than can be followed; the latest are left out",
        [TROUBLE_FOREIGN] = "OSC messages are arriving that hold no skeleton",
        [TROUBLE_UNLOADED] = "the sender says that it has no avatar loaded, so there is no pose",
        [TROUBLE_UNWANTED] = "waiting for the person that was asked for",
        [TROUBLE_UNNUMBERED] = "this sender does not number people, so --person does nothing",
        [TROUBLE_CLOCK] = "the sender's clock has leapt; such a frame is timed as it arrives",
        [TROUBLE_ASSUMED] = "",
    };
    self->info.malformed += kind == TROUBLE_MALFORMED;
    self->info.others += kind == TROUBLE_OTHERS || kind == TROUBLE_UNWANTED;
    if (kind == TROUBLE_OTHERS && self->options.people > 1)
        kind = TROUBLE_CROWD;
    if (*self->told & 1u << kind)
        return;
    *self->told |= 1u << kind;
    warn_at((warning_sink){self->options.warn, self->options.user}, NULL, 0, "%s%s%s",
            messages[kind], *detail && *messages[kind] ? ": " : "", detail);
}

bool delivery_is_late(delivery *self, double stamp) {
    if (isnan(stamp))
        return false;
    if (!(stamp < self->clock.stamp) || stamp > self->rival.stamp) {
        self->late_run = 0;
        return false;
    }
    if (self->is_present && self->clock.stamp - stamp < MAX_LATENESS &&
        ++self->late_run < MAX_LATE_RUN) {
        self->info.stale++;
        return true;
    }
    self->next_flags |= MOCAP_FRAME_BREAK;
    return false;
}

/* A clock may run ahead of ours by a few frames, since packets are lost and bunched. */
static bool follows(const delivery *self, const sender_clock *clock, double stamp, double arrival) {
    double step = stamp - clock->stamp;
    return step > 0 && step <= fmax(self->options.timeout, SLACK_STEPS * self->usual_step) +
                                   (arrival - clock->arrival);
}

/* Where rows come as they happen, a real pause takes its time here too. */
bool delivery_may_be_pause(const delivery *self, double stamp, double arrival) {
    double step = stamp - self->clock.stamp;
    return step > 0 && step <= LONGEST_PAUSE && self->pace < REAL_TIME_PACE &&
           !follows(self, &self->clock, stamp, arrival) &&
           !follows(self, &self->rival, stamp, arrival);
}

void delivery_believe(delivery *self, double stamp, double arrival) {
    self->clock.arrival = arrival - (stamp - self->clock.stamp);
}

void delivery_forget_clock(delivery *self) {
    self->clock.stamp = self->rival.stamp = NAN;
    self->usual_step = 0;
}

static bool has_jumped(const delivery *self, const mocap_frame *frame, double step) {
    size_t count = MIN(frame->joint_count, (size_t)WATCHED_JOINTS), tracked = 0, far = 0;
    bounds box = BOUNDS_EMPTY;
    for (size_t i = 0; i < count; i++)
        bounds_include(&box, self->watched[i]);
    float limit =
        vec3_distance(box.low, box.high) * (JUMP_SIZE + JUMP_SIZE_PER_SECOND * (float)step);
    for (size_t i = 0; i < count; i++) {
        float moved = vec3_distance(frame->positions[i], self->watched[i]);
        tracked += isfinite(moved) != 0;
        far += moved > limit;
    }
    return tracked >= LEAST_JOINTS_OF_A_BODY && 2 * far > tracked;
}

bool delivery_is_elsewhere(const delivery *self, const mocap_frame *frame) {
    return self->is_present && !self->next_flags && has_jumped(self, frame, 0);
}

static double time_by_stamp(delivery *self, double stamp, double arrival) {
    double step = stamp - self->clock.stamp, waited = arrival - self->arrival;
    self->pace += (fmin(waited / step, 2) - self->pace) / RECENT_FRAMES;
    /* One pause must not make room for a wild stamp. */
    self->usual_step = self->usual_step > 0 ? fmin(step, 2 * self->usual_step) : step;
    double time = fmax(stamp + self->clock.offset, self->time + INSTANT);
    self->clock.stamp = stamp;
    self->clock.arrival = arrival;
    self->rival.stamp = NAN;
    self->arrival_offset = time - arrival;
    return time;
}

/* The sender's clock is free of the network's jitter, so it is used while it runs believably. */
static double choose_time(delivery *self, bool is_table, double stamp, double arrival) {
    if (!follows(self, &self->clock, stamp, arrival) && follows(self, &self->rival, stamp, arrival))
        self->clock = self->rival;
    if (follows(self, &self->clock, stamp, arrival))
        return time_by_stamp(self, stamp, arrival);

    /* Rows may come all at once, and then their arrival says nothing. */
    double least = is_table && !isnan(stamp) ? self->usual_step : 0;
    double time = fmax(arrival + self->arrival_offset, self->time + fmax(least, LEAST_STEP));
    if (is_table && self->info.frames == 0 && fabs(stamp) < LONGEST_PAUSE) {
        time = stamp;
        self->arrival_offset = time - arrival;
    }
    if (stamp - self->clock.stamp > MAX_LATENESS)
        delivery_note(self, TROUBLE_CLOCK, "");
    if (!isnan(stamp))
        *(isnan(self->clock.stamp) ? &self->clock : &self->rival) =
            (sender_clock){stamp, arrival, time - stamp};
    return time;
}

static void hand_over(const delivery *self, mocap_frame *frame) {
    frame->person = self->person;
    frame->tracker = self->tracker;
    self->options.on_frame(self->options.user, frame);
}

void delivery_send(delivery *self, mocap_frame *frame, mocap_protocol protocol, double stamp,
                   double arrival) {
    frame->time = choose_time(self, protocol == MOCAP_PROTOCOL_CSV, stamp, arrival);
    frame->flags = self->next_flags;
    double step = frame->time - self->time;
    if (frame->flags || step > self->options.timeout || has_jumped(self, frame, step))
        frame->flags |= MOCAP_FRAME_BREAK;

    self->info.protocol = protocol;
    self->info.breaks += self->is_present && (frame->flags & MOCAP_FRAME_BREAK);
    self->info.frames++;
    self->is_present = true;
    self->next_flags = 0;
    self->time = frame->time;
    self->arrival = arrival;
    memcpy(self->watched, frame->positions,
           MIN(frame->joint_count, (size_t)WATCHED_JOINTS) * sizeof(vec3));
    hand_over(self, frame);
}

void delivery_send_gone(delivery *self, mocap_frame *frame) {
    self->next_flags |= MOCAP_FRAME_BREAK;
    if (!self->is_present)
        return;
    self->is_present = false;
    self->info.breaks++;
    frame->time = self->time += INSTANT;
    frame->flags = MOCAP_FRAME_BREAK | MOCAP_FRAME_GONE;
    hand_over(self, frame);
}
