#include "cli/airbend/commands.h"
#include "cli/airbend/motion_files.h"
#include "cli/support/file.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"
#include "cli/support/picture.h"
#include "common/strings.h"

#include <airbend/graph.h>
#include <mocap/blend.h>

#include <math.h>
#include <stdlib.h>

typedef struct following {
    const char *path_file, *output, *plot;
    bool one_sided;
    mocap_follow_options options;
    airbend_vec3 *points;
    size_t point_count;
    mocap_graph *graph;
} following;

static bool make_graph(following *self, const cli_call *call, const mocap_read_options *read) {
    airbend_clips_options reading = {.struct_size = sizeof reading,
                                     .read = read,
                                     .max_count = MOCAP_MAX_BLEND_CLIPS,
                                     .piped_list = !read->format};
    airbend_error error;
    airbend_clips *clips;
    if (airbend_clips_read(call->arguments.items, call->arguments.count, &reading, &clips, &error))
        return cli_report(&error);
    mocap_graph_options options;
    mocap_graph_options_init(&options, sizeof options);
    options.warn = cli_warning;
    options.mirror = !self->one_sided;
    bool done =
        cli_ok(airbend_graph_create(clips, &options, &call->threads, &self->graph, &error), &error);
    airbend_clips_free(clips);
    return done;
}

static void describe(const following *self, const mocap_clip *clip, const mocap_follow_info *info) {
    mocap_clip_info made;
    mocap_clip_get_info(clip, &made, sizeof made);
    if (made.metres_per_unit == 0)
        cli_note("the takes state no unit, so theirs is taken to be %.4g m; --input-unit sets it",
                 info->metres_per_unit);
    if (self->options.speed > 0 && fabs(info->speed / self->options.speed - 1) > 0.15)
        cli_note("warning: on this path, the takes come no nearer to %g m/s than %.2g",
                 self->options.speed, info->speed);
    if (!is_standard(self->output))
        printf(
            "gait,length,seconds,speed,worst,mean,transitions\n%s,%.2f,%.2f,%.2f,%.3f,%.3f,%llu\n",
            info->gait == MOCAP_GAIT_RUN ? "run" : "walk", info->length, made.duration, info->speed,
            info->worst, info->mean, (unsigned long long)info->transition_count);
}

static bool follow_path(following *self) {
    picture plot = {0};
    self->options.plot = self->plot ? &plot : NULL;
    mocap_follow_info info;
    mocap_clip *clip;
    airbend_error error;
    airbend_status status = mocap_graph_follow(self->graph, self->points, self->point_count,
                                               &self->options, &info, sizeof info, &clip, &error);
    bool done = (!plot.rgba || picture_write_png(&plot, self->plot)) && cli_ok(status, &error) &&
                write_motion(clip, self->output);
    if (done)
        describe(self, clip, &info);
    self->options.plot = NULL;
    picture_free(&plot);
    mocap_clip_free(clip);
    return done;
}

static bool work(cli_call *call) {
    following self = {0};
    mocap_follow_options_init(&self.options, sizeof self.options);
    double path_unit = 0;
    int gait = -1;
    cli_motion motion;
    const cli_option options[] = {
        {"--path", CLI_INPUT, &self.path_file, "PATH.csv", "The points to go through, in order"},
        {"-o,--output", CLI_OUTPUT, &self.output, "OUT", "The new motion: .bvh, .glb or .csv",
         .mark = CLI_DERIVED},
        {"--plot", CLI_OUTPUT, &self.plot, "PLAN.png", "Draw the path and the result from above",
         .mark = CLI_PICTURE},
        {"--gait", CLI_CHOICE, &gait, "walk|run", "Which to use (what the takes have most of)"},
        {"--speed", CLI_NUMBER, &self.options.speed, "M/S", "Prefer steps of this speed", 0.01,
         100},
        {"--tolerance", CLI_NUMBER, &self.options.tolerance, "METRES",
         "Fail if it strays farther (0.3)", 0.001, 1e6},
        {"--path-unit", CLI_LENGTH, &path_unit, CLI_MOTION_UNITS,
         "The path's unit (its header's, or m)"},
        {"--as-recorded", CLI_FLAG, &self.one_sided, NULL, "Do not also play the takes mirrored"},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 1, SIZE_MAX);
    if (!self.path_file || !self.output)
        cli_usage_error(call, "it needs --path PATH.csv and -o OUT.bvh");
    check_motion_output(call, self.output);
    if (self.plot && !text_ends_with(self.plot, ".png"))
        cli_usage_error(call, "--plot needs a name that ends in .png");
    self.options.gait = MOCAP_GAIT_WALK + gait;
    mocap_read_options plain = plain_reading(call->threads);
    plain.metres_per_unit = path_unit;
    airbend_error error;
    bool done =
        cli_can_write(self.output) && cli_can_write(self.plot) &&
        cli_ok(mocap_path_read(self.path_file, &plain, &self.points, &self.point_count, &error),
               &error) &&
        make_graph(&self, call, cli_motion_options(&motion, call)) && follow_path(&self);
    mocap_graph_free(self.graph);
    free(self.points);
    return done;
}

const cli_command follow_command = {
    .name = "follow",
    .arguments = "TAKE... --path PATH.csv -o OUT",
    .summary = "Walk or run along a drawn path, by cutting takes together where they meet.",
    .details =
        "A TAKE is a motion file, a folder of them or a list. Give a few straight walks or runs\n"
        "and a few that turn. PATH.csv has the columns x,z on a floor with Y up, or x,y on a plan\n"
        "seen from above. It prints how closely the path was followed, in metres.\n",
    .examples = "airbend follow walks --path eight.csv -o eight.bvh --plot eight.png\n"
                "airbend follow takes --path lap.csv --gait run --speed 3 -o lap.glb\n",
    .run = work,
};
