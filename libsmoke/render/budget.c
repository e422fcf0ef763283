/* A controller on the share of the frame that the work takes. It needs no model of what costs
 * what: it steps down in proportion to how late frames are, and creeps up when there is room. */
#include <smoke/budget.h>

#include "common/error.h"
#include "common/math/geometry.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libsmoke/detail/result.h"

#define AIM 0.85f       /* of the frame; the rest absorbs jitter */
#define ROOMY 0.72f     /* quality rises only below this, so it settles between the two */
#define WORST_LOAD 2.0f /* a stall says little about the next frame */
#define SMOOTHING 0.35f /* the newest frame's weight */
#define FALL_RATE 0.3f  /* quality lost for each frame's worth of excess */
#define STEEPEST_FALL 0.12f
#define RISE_RATE 0.06f
/* Halving the wisps' resolution frees much time at once, so going back could fail at once too.
 * Each time it does, the next try waits twice as long. */
enum { FIRST_WAIT = 12, LONGEST_WAIT = 192, PROBATION = 48 }; /* frames */

struct smoke_budget {
    double frame_seconds;
    float load, quality;
    int wait, waited;
    int frames_at_full; /* since the wisps went back to full resolution, up to PROBATION */
};

airbend_status smoke_budget_create(double frame_seconds, smoke_budget **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    if (!(frame_seconds > 0 && isfinite(frame_seconds)))
        return fail(error, AIRBEND_EINVAL, "a frame must last more than 0 seconds");
    smoke_budget fresh = {frame_seconds, .load = ROOMY, .quality = 1, .frames_at_full = PROBATION};
    *out = copy_array(&fresh, 1, sizeof fresh);
    return *out ? AIRBEND_OK : fail_memory(error);
}

void smoke_budget_free(smoke_budget *budget) {
    free(budget);
}

static float change_for(float load) {
    if (load > AIM)
        return -MIN((load - AIM) * FALL_RATE, STEEPEST_FALL);
    return load < ROOMY ? (ROOMY - load) * RISE_RATE + 0.002f : 0;
}

float smoke_budget_report(smoke_budget *budget, double seconds) {
    USE_DEFAULT_FLOATS;
    if (!(seconds >= 0))
        return budget->quality;
    float load = (float)MIN(seconds / budget->frame_seconds, WORST_LOAD);
    budget->load += (load - budget->load) * SMOOTHING;
    /* The average lags, so a frame that was on time is no reason to go on falling. */
    float next = budget->quality + change_for(load > AIM ? budget->load : MIN(budget->load, AIM));
    next = clampf(next, 0, 1);

    bool was_full = budget->quality >= HALF_RESOLUTION_BELOW, full = next >= HALF_RESOLUTION_BELOW;
    if (was_full && full) {
        budget->frames_at_full = MIN(budget->frames_at_full + 1, PROBATION);
    } else if (was_full) {
        bool failed = budget->frames_at_full < PROBATION;
        budget->wait = failed ? MIN(2 * budget->wait, LONGEST_WAIT) : FIRST_WAIT;
        budget->waited = budget->frames_at_full = 0;
    } else if (full && budget->waited++ < budget->wait) {
        next = budget->quality;
    }
    budget->quality = next;
    return next;
}
