#include "cli/airbend/backup.h"
#include "cli/airbend/commands.h"
#include "cli/airbend/motion_files.h"
#include "cli/support/file.h"
#include "cli/support/interrupt.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"

#include <airbend/author.h>
#include <mocap/stream.h>

typedef struct authoring {
    const char *input, *output;
    bool live;
    FILE *rows;
    size_t gesture_count;

    gesture_model *model;
    airbend_author *author;
    mocap_stream *frames;
    backup backup;
} authoring;

static mocap_author_info progress_of(const authoring *self) {
    mocap_author_info info;
    mocap_author_get_info(airbend_author_choices(self->author), &info, sizeof info);
    return info;
}

static const char *state_name(mocap_menu_state state) {
    static const char *const names[] = {"start", "order", "end", "finished"};
    return names[state];
}

/* Someone who is holding the sensor needs to know what they can do next. */
static void prompt(const authoring *self) {
    mocap_author_info now = progress_of(self);
    if (!self->live)
        return;
    fflush(self->rows);
    if (now.state != MOCAP_MENU_FINISHED)
        cli_note("%s: %s", state_name(now.state), now.choices);
}

static void print_step(void *user, double time, const gesture_event *event) {
    authoring *self = user;
    mocap_author_info now = progress_of(self);
    fprintf(self->rows, "%.3f,", time);
    if (event) {
        self->gesture_count++;
        cli_put_csv(self->rows, gesture_model_label(self->model, event->label));
        fprintf(self->rows, ",%.3f,%.2f,", event->confidence, event->strength);
    } else {
        fputs(",,,", self->rows);
    }
    cli_put_csv(self->rows, now.outcome);
    fprintf(self->rows, ",%s\n", state_name(now.state));
    prompt(self);
}

static bool open_inputs(authoring *self, const char *const *paths,
                        const mocap_read_options *sensor_reading,
                        const gesture_spot_options *spotting) {
    airbend_error error;
    if (gesture_model_load(paths[0], &self->model, &error) ||
        mocap_stream_open(self->input, sensor_reading, &self->frames, &error))
        return cli_report(&error);
    mocap_frame names;
    mocap_stream_get_frame(self->frames, &names, sizeof names);
    mocap_read_options read = plain_reading(sensor_reading->threads);
    airbend_author_options options = {sizeof options, &read, spotting, &names, print_step, self};
    return cli_ok(airbend_author_create(self->model, paths[1], &options, &self->author, &error),
                  &error);
}

/* A file is read to its end, so that every gesture is accounted for. A sensor never ends. */
static bool listen_to_sensor(authoring *self) {
    fputs("time,gesture,confidence,magnitude,outcome,state\n", self->rows);
    if (self->live)
        cli_catch_interrupts();
    prompt(self);
    airbend_error error;
    while (!cli_interrupted() && !(self->live && progress_of(self).state == MOCAP_MENU_FINISHED)) {
        bool found = false;
        if (mocap_stream_next(self->frames, &found, &error) != AIRBEND_OK && !cli_interrupted())
            return cli_report(&error);
        if (!found)
            break;
        mocap_frame frame;
        mocap_stream_get_frame(self->frames, &frame, sizeof frame);
        if (!backup_add(&self->backup, &frame))
            return false;
        if (airbend_author_push(self->author, &frame, &error) != AIRBEND_OK)
            return cli_report(&error);
    }
    return cli_ok(airbend_author_finish(self->author, &error), &error);
}

static bool compose(const authoring *self, const char *input_name) {
    mocap_author_info now = progress_of(self);
    if (now.motion_count == 0)
        return cli_fail("%s: no motion was chosen by the %zu gestures found; the menu is at %s: %s",
                        input_name, self->gesture_count, state_name(now.state), now.choices);
    if (now.state != MOCAP_MENU_FINISHED)
        cli_warning(NULL, "the gestures stopped before 'finish'; writing what was chosen so far");
    airbend_error error;
    mocap_clip *clip;
    bool written =
        cli_ok(mocap_author_compose(airbend_author_choices(self->author), &clip, &error), &error) &&
        write_motion(clip, self->output);
    mocap_clip_free(clip);
    return written;
}

/* Live work cannot be played again, so it is kept even if the sensor has failed. */
static bool perform(authoring *self, const char *input_name) {
    if (self->live && !backup_open(&self->backup, self->output))
        return false;
    bool has_listened = listen_to_sensor(self);
    bool rescues = self->live && progress_of(self).motion_count > 0;
    bool is_saved = (has_listened || rescues) && compose(self, input_name);
    backup_close(&self->backup, !is_saved);
    return is_saved && has_listened;
}

static bool work(cli_call *call) {
    authoring self = {0};
    gesture_spot_options options;
    gesture_spot_options_init(&options, sizeof options);
    cli_motion motion;
    const cli_option table[] = {
        {"-o,--output", CLI_OUTPUT, &self.output, "OUT.bvh", "The motion; also .glb or .csv"},
        {"--sensitivity", CLI_NUMBER, &options.sensitivity, "S",
         "From 0, only the clearest gestures are found, to 1 (0.5)", 0, 1},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, table, 3, 3);
    const char *const *paths = call->arguments.items;
    if (!self.output)
        cli_usage_error(call, "name the motion to write with -o");
    check_motion_output(call, self.output);
    if (is_standard(paths[0]) + is_standard(paths[1]) + is_standard(paths[2]) > 1)
        cli_usage_error(call, "only one input can be standard input");
    self.input = paths[2];
    self.live = cli_is_performance(self.input);
    cli_writes(self.output, self.live ? CLI_RECORDING : CLI_DERIVED);
    cli_writes("-", CLI_RECORDING); /* the rows */
    self.rows = is_standard(self.output) ? stderr : stdout;
    options.name = is_standard(self.input) ? "standard input" : self.input;
    options.warn = cli_warning;

    bool done = cli_can_write(self.output) &&
                open_inputs(&self, paths, cli_motion_options(&motion, call), &options) &&
                perform(&self, options.name);
    airbend_author_free(self.author);
    mocap_stream_free(self.frames);
    gesture_model_free(self.model);
    if (cli_interrupted())
        call->failure = EXIT_INTERRUPTED;
    return done && !cli_interrupted();
}

const cli_command author_command = {
    .name = "author",
    .arguments = "MODEL MENU.ini IMU.csv|- -o OUT.bvh [options]",
    .summary = "Put a motion together by gesturing with one inertial sensor.",
    .details =
        "MODEL comes from `gesture train`. The menu says what each of its gestures does:\n"
        "\n"
        "  [start]                [order legs]             [end]\n"
        "  left = group legs      up = play walk.bvh       front = more\n"
        "  right = group arms     [order arms]             ball = finish\n"
        "                         up = play boxing.bvh     back = undo\n"
        "\n"
        "Each gesture gets a CSV row that says what it did. From a pipe, rows leave at once, and\n"
        "the motion is written at 'finish', at the end of the input, or at Ctrl-C.\n",
    .examples = "airbend author imu.model menu.ini imu.csv -o walk.bvh\n"
                "airbend author imu.model menu.ini - -o live.bvh < /dev/ttyUSB0\n",
    .run = work,
};
