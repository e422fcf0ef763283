#include "cli/gesture/commands.h"
#include "cli/support/events.h"
#include "cli/support/file.h"
#include "cli/support/interrupt.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"

#include <airbend/watcher.h>
#include <mocap/stream.h>

#include <errno.h>
#include <string.h>

typedef struct spotting {
    const char *input;
    bool live, has_frames;
    gesture_model *model;
    mocap_stream *frames;
    airbend_watcher *watcher;
    cli_file output;
    FILE *rows; /* the output's stream, or a temporary file that stands in for it */
} spotting;

static bool prepare(spotting *self, const char *model_path, const mocap_read_options *reading,
                    const gesture_spot_options *spot_options, cli_list follows) {
    airbend_error error;
    if (gesture_model_load(model_path, &self->model, &error) != AIRBEND_OK ||
        mocap_stream_open(self->input, reading, &self->frames, &error) != AIRBEND_OK)
        return cli_report(&error);
    mocap_frame names;
    mocap_stream_get_frame(self->frames, &names, sizeof names);
    airbend_watcher_options options;
    airbend_watcher_options_init(&options, sizeof options);
    options.spotting = spot_options;
    options.expected = &names;
    options.follows = follows.items;
    options.follow_count = follows.count;
    return cli_ok(airbend_watcher_create(self->model, &options, &self->watcher, &error), &error);
}

static bool write_events(spotting *self) {
    for (gesture_event event; airbend_watcher_next(self->watcher, &event, sizeof event);)
        if (!cli_put_named_event(self->rows, gesture_event_name(self->model, &event), &event))
            return false;
    /* An earlier file stays until something has arrived. */
    bool publishes = self->live && (self->has_frames || !self->output.to.temporary);
    return !publishes || cli_file_publish(&self->output);
}

/* It stops early if the rows can't be written, which committing them then reports. */
static bool spot_frames(spotting *self) {
    airbend_error error;
    cli_put_event_header(self->rows);
    bool done = write_events(self);
    while (done && !ferror(self->rows) && !cli_interrupted()) {
        bool found = false;
        if (mocap_stream_next(self->frames, &found, &error) != AIRBEND_OK && !cli_interrupted())
            return cli_report(&error);
        if (!found)
            break;
        self->has_frames = true;
        mocap_frame frame;
        mocap_stream_get_frame(self->frames, &frame, sizeof frame);
        if (airbend_watcher_push(self->watcher, &frame, frame.time, &error) != AIRBEND_OK)
            return cli_fail("%s: %s", self->input, error.message);
        done = write_events(self);
    }
    return done && cli_ok(airbend_watcher_finish(self->watcher, &error), &error) &&
           write_events(self);
}

static bool copy_rows(FILE *from, FILE *to) {
    if (fflush(from) != 0 || ferror(from))
        return cli_fail("cannot write a temporary file: %s", strerror(errno));
    rewind(from);
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, from)) > 0;)
        fwrite(block, 1, size, to);
    return !ferror(from) || cli_fail("cannot read a temporary file: %s", strerror(errno));
}

/* A recording's rows are held back until all of it has been read, so that a fault late in the file
 * leaves no partial timeline in a pipe. */
static bool write_timeline(spotting *self, const char *path) {
    if (!cli_file_open(&self->output, path))
        return false;
    FILE *held = self->live || self->output.to.temporary ? NULL : tmpfile();
    self->rows = held ? held : self->output.stream;
    if (self->live)
        cli_catch_interrupts_as_filter(path);
    bool done = spot_frames(self) && (!held || copy_rows(held, self->output.stream));
    if (held)
        fclose(held);
    return done && (self->has_frames ? cli_file_commit : cli_file_commit_partial)(&self->output);
}

static bool work(cli_call *call) {
    gesture_spot_options options;
    gesture_spot_options_init(&options, sizeof options);
    const char *output = "-";
    cli_list follows = {0};
    bool early = false;
    cli_motion motion;
    const cli_option table[] = {
        {"-o,--output", CLI_OUTPUT, &output, "FILE.csv",
         "Where the timeline goes (standard output)"},
        {"--sensitivity", CLI_NUMBER, &options.sensitivity, "S",
         "From 0, only the clearest gestures, to 1 (0.5)", 0, 1},
        {"--early", CLI_FLAG, &early, NULL, "Report just after the peak, if it is sure by then"},
        {"--slowest", CLI_NUMBER, &options.slowest, "TEMPO",
         "The least speed, against the examples': up to 1 (1/3)", 0.33, 1},
        {"--fastest", CLI_NUMBER, &options.fastest, "TEMPO", "The greatest: from 1 to 2 (2)", 1, 2},
        {"--follow", CLI_LIST, &follows, "LABEL=JOINT",
         "That gesture switches track rows for the joint on and off"},
        {"--max-gap", CLI_NUMBER, &options.max_gap, "SECONDS",
         "Time without tracking that ends a performance (0.5)", 0.001, 3600},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, table, 2, 2);
    cli_check_follows(call, follows);
    options.early = early;

    spotting self = {.input = call->arguments.items[1],
                     .live = cli_is_performance(call->arguments.items[1])};
    cli_writes(output, self.live ? CLI_RECORDING : CLI_DERIVED);
    options.name = strcmp(self.input, "-") == 0 ? "standard input" : self.input;
    options.warn = cli_warning;
    bool done = prepare(&self, call->arguments.items[0], cli_motion_options(&motion, call),
                        &options, follows) &&
                write_timeline(&self, output);
    cli_file_discard(&self.output);
    airbend_watcher_free(self.watcher);
    mocap_stream_free(self.frames);
    gesture_model_free(self.model);
    if (done && cli_interrupted())
        call->failure = EXIT_INTERRUPTED;
    return done && !cli_interrupted();
}

const cli_command spot_command = {
    .name = "spot",
    .arguments = "MODEL FILE|- [options]",
    .summary = "Find the gestures in a take or a live stream, and write a timeline.",
    .details =
        "Each gesture gets one row: when it was decided, its strength (1 is typical), its\n"
        "direction, its start and end, and the confidence; then the peak of the strike, and\n"
        "the joint that made it. From a pipe, each row leaves at once.\n",
    .examples = "gesture spot moves.model take.csv | smoke run - -o take.gif\n"
                "gesture spot moves.model - --early --follow track=right_hand < take.csv\n",
    .run = work,
};
