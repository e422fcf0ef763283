#include "cli/airbend/commands.h"
#include "cli/airbend/motion_files.h"
#include "cli/support/file.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"
#include "cli/support/numbers.h"
#include "cli/support/picture.h"
#include "common/strings.h"

#include <airbend/blend.h>
#include <mocap/blend_space.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { KINDS = MOCAP_PARAMETER_DURATION + 1 };

static bool is_reach(mocap_parameter kind) {
    return kind == MOCAP_PARAMETER_REACH || kind == MOCAP_PARAMETER_OWN_REACH;
}

typedef struct job {
    const char *output, *save, *load, *plot;
    cli_list kinds, targets, keys;
    bool joins;
    mocap_blend_options blending;
    mocap_blend_space_options sampling;
    mocap_parameter parameters[KINDS];
    float target[MOCAP_MAX_SPACE_DIMENSIONS];
    size_t target_count;
    size_t weight_count; /* in each key */

    airbend_clips *clips;
    airbend_clips_info examples;
    mocap_registration *registration;
    mocap_blend_space *space;
    mocap_clip *result;
} job;

static void add_parameter(job *self, const cli_call *call, const char *word, size_t length) {
    for (mocap_parameter kind = 0; kind < KINDS; kind++) {
        const char *name = mocap_parameter_name(kind);
        if (strlen(name) != length || strncasecmp(name, word, length) != 0)
            continue;
        for (size_t i = 0; i < self->sampling.parameter_count; i++)
            if (self->parameters[i] == kind)
                cli_usage_error(call, "--param names %s twice", name);
        self->parameters[self->sampling.parameter_count++] = kind;
        return;
    }
    cli_usage_error(call,
                    "--param takes travel, speed, duration, height, com-height, turn, reach, "
                    "room-reach, peak-height or peak-speed, not '%.*s'",
                    (int)length, word);
}

static size_t parse_floats(const cli_call *call, const char *option, const char *text,
                           float *values, size_t most) {
    static double numbers[MOCAP_MAX_BLEND_CLIPS];
    size_t count = cli_parse_numbers(text, numbers, most);
    if (count == 0)
        cli_usage_error(call, "%s takes a few numbers with commas between, not '%s'", option, text);
    for (size_t i = 0; values && i < count; i++)
        values[i] = (float)numbers[i];
    return count;
}

static void parse_request(job *self, const cli_call *call) {
    for (size_t i = 0; i < self->kinds.count; i++) {
        for (const char *word = self->kinds.items[i];; word++) {
            word += strspn(word, " ");
            add_parameter(self, call, word, strcspn(word, ","));
            word += strcspn(word, ",");
            if (!*word)
                break;
        }
    }
    for (size_t i = 0; i < self->targets.count; i++)
        self->target_count += parse_floats(call, "--target", self->targets.items[i],
                                           self->target + self->target_count,
                                           MOCAP_MAX_SPACE_DIMENSIONS - self->target_count);
    size_t dimensions = 0;
    for (size_t i = 0; i < self->sampling.parameter_count; i++)
        dimensions += is_reach(self->parameters[i]) ? 3 : 1;
    if (dimensions && self->target_count && self->target_count != dimensions)
        cli_usage_error(call, "--target needs %zu number%s for these parameters, not %zu",
                        dimensions, dimensions > 1 ? "s" : "", self->target_count);
    for (size_t i = 0; i < self->keys.count; i++) {
        size_t count =
            parse_floats(call, "--weights", self->keys.items[i], NULL, MOCAP_MAX_BLEND_CLIPS);
        if (i > 0 && count != self->weight_count)
            cli_usage_error(call, "each --weights needs the same number of weights");
        self->weight_count = count;
    }
}

static void check_needs(const cli_call *call, const char *option, bool applies, const char *what) {
    if (!applies && cli_was_given(call, option))
        cli_usage_error(call, "%s needs %s", option, what);
}

static void check_options_apply(const job *self, const cli_call *call) {
    bool has_joint = false;
    for (size_t i = 0; i < self->sampling.parameter_count; i++)
        has_joint |= self->parameters[i] >= MOCAP_PARAMETER_REACH &&
                     self->parameters[i] <= MOCAP_PARAMETER_PEAK_SPEED;
    check_needs(call, "--joint", has_joint, "--param reach, peak-height or peak-speed");
    check_needs(call, "--transition", self->joins, "--join");
    check_needs(call, "--corrections", self->kinds.count || self->load, "--param or --load");
    check_needs(call, "--samples", self->kinds.count, "--param");
    check_needs(call, "--seed", self->kinds.count, "--param");
    check_needs(call, "--tolerance", !self->load, "clips, not --load");
    check_needs(call, "--from-origin", !self->load, "clips, not --load");
    check_needs(call, "--top", !self->load, "clips, not --load");
}

static void check_usage(const job *self, const cli_call *call) {
    bool has_space = self->kinds.count || self->load;
    if (!self->load == !call->arguments.count)
        cli_usage_error(call, self->load ? "--load takes the place of clips"
                                         : "name some clips, or --load a space");
    if (!!self->kinds.count + !!self->load + !!self->keys.count + self->joins > 1)
        cli_usage_error(call, "choose one of --param, --load, --weights and --join");
    if (!has_space && (self->targets.count || self->save || self->plot))
        cli_usage_error(call, "--target, --save and --plot need --param");
    if (has_space && self->output && !self->targets.count)
        cli_usage_error(call, "-o needs a --target");
    if (!self->output && (!has_space || self->targets.count))
        cli_usage_error(call, "it needs -o OUT.bvh");
    check_motion_output(call, self->output);
    if (self->plot && !text_ends_with(self->plot, ".png"))
        cli_usage_error(call, "--plot needs a name that ends in .png");
    if (is_standard(self->save))
        cli_usage_error(call, "--save needs a file's name");
}

static bool read_examples(job *self, cli_list paths, size_t top, const mocap_read_options *read) {
    airbend_clips_options options = {.struct_size = sizeof options,
                                     .read = read,
                                     .max_per_path = top,
                                     .max_count = MOCAP_MAX_BLEND_CLIPS,
                                     .piped_list = !read->format};
    airbend_error error;
    if (airbend_clips_read(paths.items, paths.count, &options, &self->clips, &error))
        return options.piped_list && strcmp(error.file, "stdin") == 0
                   ? cli_fail("%s; - takes the output of 'gesture search'", error.message)
                   : cli_report(&error);
    airbend_clips_get_info(self->clips, &self->examples, sizeof self->examples);
    return true;
}

static bool join(job *self) {
    airbend_error error;
    return cli_ok(airbend_clips_join(self->clips, &self->blending, &self->result, &error), &error);
}

static bool blend(job *self, const cli_call *call) {
    size_t count = self->examples.count, keys = self->keys.count ? self->keys.count : 1;
    if (self->keys.count && self->weight_count != count)
        return cli_fail("--weights has %zu weights for %zu clips", self->weight_count, count);
    float *weights = calloc(keys * count, sizeof *weights);
    if (!weights)
        return cli_out_of_memory();
    for (size_t i = 0; i < count; i++)
        weights[i] = 1;
    for (size_t key = 0; key < self->keys.count; key++)
        parse_floats(call, "--weights", self->keys.items[key], weights + key * count, count);
    airbend_error error;
    bool failed =
        airbend_clips_register(self->clips, &self->blending, &self->registration, &error) ||
        mocap_registration_blend(self->registration, weights, keys, &self->result, &error);
    free(weights);
    return !failed || cli_report(&error);
}

static bool obtain_space(job *self) {
    airbend_error error;
    self->blending.drop_unlike = self->examples.listed;
    bool failed =
        self->load
            ? mocap_blend_space_load(self->load, &self->sampling, &self->space, &error)
            : airbend_clips_register(self->clips, &self->blending, &self->registration, &error) ||
                  mocap_blend_space_create(self->registration, &self->sampling, &self->space,
                                           &error);
    cli_progress_end();
    return !failed || cli_report(&error);
}

static bool write_plot(const job *self, const float *reached) {
    picture plot;
    airbend_error error;
    if (mocap_blend_space_plot(self->space, reached ? self->target : NULL, reached, &plot, &error))
        return cli_report(&error);
    bool written = picture_write_png(&plot, self->plot);
    picture_free(&plot);
    return written;
}

static void print_ranges(const job *self, const mocap_blend_space_info *info,
                         const float *reached) {
    puts(self->result ? "parameter,low,high,target,reached" : "parameter,low,high");
    for (size_t d = 0; d < info->dimensions; d++) {
        printf("%s,%.6g,%.6g", info->labels[d], info->low[d], info->high[d]);
        if (self->result)
            printf(",%.6g,%.6g", self->target[d], reached[d]);
        putchar('\n');
    }
}

static bool answer(job *self) {
    mocap_blend_space_info info;
    mocap_blend_space_get_info(self->space, &info, sizeof info);
    if (self->target_count && self->target_count != info.dimensions)
        return cli_fail("%s: it has %zu dimensions, from %s on, and --target has %zu", self->load,
                        info.dimensions, info.labels[0], self->target_count);
    if (info.reach_joint && !self->sampling.reach_joint && !self->load)
        cli_note("measuring %s; --joint chooses another", info.reach_joint);
    for (size_t i = 0; self->load && i < info.parameter_count; i++)
        if (info.parameters[i] == MOCAP_PARAMETER_REACH)
            cli_note("this space's reach is in the room, not from the performer");
    airbend_error error;
    float reached[MOCAP_MAX_SPACE_DIMENSIONS] = {0};
    if (self->target_count &&
        mocap_blend_space_request(self->space, self->target, reached, NULL, &self->result, &error))
        return cli_report(&error);
    if (self->result && !write_motion(self->result, self->output))
        return false;
    if (self->save && mocap_blend_space_save(self->space, self->save, &error))
        return cli_report(&error);
    if (self->plot && !write_plot(self, self->result ? reached : NULL))
        return false;
    if (!is_standard(self->output))
        print_ranges(self, &info, reached);
    return true;
}

static bool work(cli_call *call) {
    job self = {0};
    mocap_blend_options_init(&self.blending, sizeof self.blending);
    mocap_blend_space_options_init(&self.sampling, sizeof self.sampling);
    int64_t samples = (int64_t)self.sampling.samples, top = INT32_MAX, seed = 0;
    int64_t corrections = (int64_t)self.sampling.corrections;
    bool from_origin = false;
    cli_motion motion;
    const cli_option options[] = {
        {"-o,--output", CLI_OUTPUT, &self.output, "OUT", "The new motion: .bvh, .glb or .csv",
         .mark = CLI_DERIVED},
        {"--param", CLI_LIST, &self.kinds, "KIND,...", "What to measure in the examples, as above"},
        {"--target", CLI_LIST, &self.targets, "VALUE,...",
         "What they should be; reach takes x,y,z"},
        {"--joint", CLI_TEXT, &self.sampling.reach_joint, "NAME",
         "For reach and peaks (the limb that does most)"},
        {"--plot", CLI_OUTPUT, &self.plot, "RANGE.png", "Draw the reachable range",
         .mark = CLI_PICTURE},
        {"--save", CLI_OUTPUT, &self.save, "SPACE", "Keep the space for later requests",
         .mark = "ABBLENDS"},
        {"--load", CLI_INPUT, &self.load, "SPACE", "Use a saved space in place of clips"},
        {"--samples", CLI_INTEGER, &samples, "N", "Blends to measure (1000)", 0,
         MOCAP_MAX_SPACE_SAMPLES},
        {"--corrections", CLI_INTEGER, &corrections, "N", "Most retries for a request (8)", 0,
         1000},
        {"--seed", CLI_INTEGER, &seed, "N", "Chooses the samples (0)", 0, INT32_MAX},
        {"--weights", CLI_LIST, &self.keys, "W,...", "One per clip; repeat it to change over time"},
        {"--join", CLI_FLAG, &self.joins, NULL, "Play the clips one after another"},
        {"--transition", CLI_NUMBER, &self.blending.transition, "S", "How long a join takes (0.4)",
         0.01, 10},
        {"--tolerance", CLI_NUMBER, &self.blending.tolerance, "LEGS",
         "How unlike the clips may be, in lengths of a leg (0.28)", 0.001, 1000},
        {"--top", CLI_INTEGER, &top, "N", "Use only a list's first rows", 1, INT32_MAX},
        {"--from-origin", CLI_FLAG, &from_origin, NULL, "Start at the origin, not as the clips do"},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 0, SIZE_MAX);
    check_usage(&self, call);
    parse_request(&self, call);
    check_options_apply(&self, call);
    self.blending.from_origin = from_origin;
    self.blending.warn = self.sampling.warn = cli_warning;
    self.sampling.parameters = self.parameters;
    self.sampling.samples = (size_t)samples;
    self.sampling.corrections = (size_t)corrections;
    self.sampling.seed = (uint64_t)seed;
    self.sampling.threads = call->threads;
    self.sampling.progress = cli_progress_update;
    self.sampling.user = &(cli_progress){.label = "Sampling"};

    bool done =
        cli_can_write(self.output) && cli_can_write(self.plot) && cli_can_write(self.save) &&
        read_examples(&self, call->arguments, (size_t)top, cli_motion_options(&motion, call));
    if (done && (self.kinds.count || self.load))
        done = obtain_space(&self) && answer(&self);
    else if (done)
        done = (self.joins ? join(&self) : blend(&self, call)) &&
               write_motion(self.result, self.output);
    mocap_clip_free(self.result);
    mocap_blend_space_free(self.space);
    mocap_registration_free(self.registration);
    airbend_clips_free(self.clips);
    return done;
}

const cli_command blend_command = {
    .name = "blend",
    .arguments = "CLIP... [--param KIND --target VALUE | --weights W,... | --join] -o OUT",
    .summary = "Make new motion from examples: by what it should do, by weights, or end to end.",
    .details =
        "A CLIP is a motion file, a folder of them, or the output of `gesture search`, which\n"
        "- reads from a pipe. With --param it prints the examples' range, and what the result\n"
        "does. Values are in the clips' units. A KIND is one of:\n"
        "\n"
        "  travel, speed, height    of the root: from first frame to last, and its peak\n"
        "  com-height               the peak of the centre of mass\n"
        "  turn                     the degrees that the hips turn to the left\n"
        "  duration                 in seconds\n"
        "  peak-height, peak-speed  of one joint\n"
        "  reach                    how far left, up and ahead of the performer that joint is\n"
        "                           at full stretch\n"
        "  room-reach               the same as x,y,z in the clips' own axes\n",
    .examples = "airbend blend jumps/*.bvh --param travel --target 0.8 -o jump.bvh\n"
                "airbend blend jumps --param travel,height --plot range.png --save jumps.space\n"
                "airbend blend --load jumps.space --target 0.8,1.1 -o jump.bvh\n"
                "gesture search takes.index turn.bvh | airbend blend - --param turn --target 30 -o "
                "new.bvh\n"
                "airbend blend walk.bvh run.bvh --weights 1,0 --weights 0,1 -o faster.bvh\n"
                "airbend blend walk.bvh jump.bvh walk.bvh --join -o course.bvh\n",
    .run = work,
};
