#include "cli/support/message.h"

#include "cli/support/interrupt.h"
#include "common/os/clock.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 28, LONGEST_NOTE = 6000 };
static const double REDRAW_SECONDS = 0.1;

static const char *program_name = "airbend";
static atomic_bool bar_is_showing;
static _Thread_local airbend_error *diverted;

void cli_set_program_name(const char *name) {
    program_name = name;
}

const char *cli_program_name(void) {
    return program_name;
}

void cli_divert_notes(airbend_error *into) {
    diverted = into;
}

void cli_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (diverted) {
        *diverted = (airbend_error){.status = AIRBEND_EIO};
        vsnprintf(diverted->message, sizeof diverted->message, format, arguments);
    } else {
        cli_progress_end();
        /* In one write, so that the lines of a batch's processes don't mingle. */
        char text[LONGEST_NOTE];
        vsnprintf(text, sizeof text, format, arguments);
        fprintf(stderr, "%s: %s\n", program_name, text);
    }
    va_end(arguments);
}

void cli_warning(void *unused, const char *message) {
    (void)unused;
    cli_note("warning: %s", message);
}

static void draw_bar(const cli_progress *bar, uint64_t done, uint64_t total, double now) {
    char cells[BAR_WIDTH + 1] = "", time_left[40] = "";
    double fraction = done < total ? (double)done / (double)total : 1;
    for (int cell = 0; cell < BAR_WIDTH; cell++)
        cells[cell] = cell < fraction * BAR_WIDTH ? '#' : '.';
    if (done > bar->first_done && done < total) {
        double each = (now - bar->started) / (double)(done - bar->first_done);
        long seconds = (long)(each * (double)(total - done)) + 1;
        snprintf(time_left, sizeof time_left, "  %ld:%02ld left", seconds / 60, seconds % 60);
    }
    if (total)
        fprintf(stderr, "\r%s [%s] %3d%%%s\033[K", bar->label, cells, (int)(fraction * 100),
                time_left);
    else
        fprintf(stderr, "\r%s %" PRIu64 "\033[K", bar->label, done);
    bar_is_showing = true;
}

int cli_progress_update(void *bar, uint64_t done, uint64_t total) {
    cli_progress *self = bar;
    double now = clock_now();
    if (self->started == 0 || done < self->first_done) {
        self->started = now;
        self->first_done = done;
    }
    if (now - self->drawn >= REDRAW_SECONDS) {
        self->drawn = now;
        if (isatty(STDERR_FILENO))
            draw_bar(self, done, total, now);
    }
    return cli_interrupted();
}

void cli_progress_end(void) {
    if (atomic_exchange(&bar_is_showing, false))
        fputs("\r\033[K", stderr);
}
