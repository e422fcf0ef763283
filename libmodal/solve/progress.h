/* One bar for a whole build, of which each stage fills a stretch. */
#ifndef LIBMODAL_SOLVE_PROGRESS_H
#define LIBMODAL_SOLVE_PROGRESS_H

#include "common/error.h"

typedef struct progress_span {
    airbend_progress_fn *report; /* may be NULL */
    void *user;
    double from, to; /* shares of the whole bar */
} progress_span;

static inline progress_span progress_part(progress_span self, double from, double to) {
    double length = self.to - self.from;
    return (progress_span){self.report, self.user, self.from + from * length,
                           self.from + to * length};
}

static inline airbend_status progress_at(progress_span self, double share, airbend_error *error) {
    enum { STEPS = 1000 };
    uint64_t done = (uint64_t)(STEPS * progress_part(self, share < 1 ? share : 1, 1).from + 0.5);
    return self.report && self.report(self.user, done, STEPS) ? fail_canceled(error) : AIRBEND_OK;
}

#endif
