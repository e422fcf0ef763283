#include "cli/support/batch_flags.h"

#include "cli/support/message.h"
#include "cli/support/shot.h"
#include "cli/support/workers.h"
#include "common/memory.h"

#include <string.h>
#include <strings.h>

cli_option batch_flags_group(batch_flags *self) {
    smoke_batch_options *options = &self->options;
    *self = (batch_flags){
        .seed = 1,
        .table = {
            {"-o,--output", CLI_TEXT, &self->folder, "DIR",
             "The folder that gets a folder per run"},
            {"--write", CLI_LIST, &self->writes, "KIND,...",
             "Any of vdb, npz, png, exr, gif, mp4, flipbook, camera\nand blender, or none"},
            {"--vary", CLI_LIST, &self->varied, "SECTION.KEY=LOW:HIGH|A,B,C",
             "Draw a key from a range, or take a list's values in turn"},
            {"--samples", CLI_INTEGER, &options->samples, "N", "Variations of each shot", 1,
             SMOKE_BATCH_MAX_SAMPLES},
            {"--seed", CLI_INTEGER, &self->seed, "N", "Chooses the variations (1)", 0, 0x1p53},
            {"--shard", CLI_TEXT, &self->shard_text, "K/N",
             "Run only the Kth share of N (from Slurm or MPI)"},
            {"--jobs", CLI_INTEGER, &self->jobs, "N", "Runs at once (one per thread)", 1,
             MOST_WORKERS},
            {"--dry-run", CLI_FLAG, &self->is_dry_run, NULL,
             "Only count the runs and their disk use"},
            {"--stats", CLI_TEXT, &options->stats, "NAME.csv",
             "Write each run's statistics in its folder"},
            {"--checkpoint-every", CLI_NUMBER, &options->checkpoint_seconds, "SECONDS",
             "The real time between checkpoints (2)", 0, 1e6},
            {"--resume", CLI_FLAG, &self->always_resumes, NULL,
             "Does nothing, since a batch always resumes"},
            {"--force", CLI_FORCE, NULL, NULL, "Replace finished runs that had other inputs"}}};
    smoke_batch_options_init(options, sizeof *options);
    return (cli_option){.kind = CLI_GROUP, .value = self->table};
}

static uint32_t flag_of(const cli_call *call, const char *word, size_t length) {
    static const struct {
        const char *name;
        uint32_t flag;
    } kinds[] = {{"vdb", SMOKE_WRITE_VDB},           {"npz", SMOKE_WRITE_NPZ},
                 {"png", SMOKE_WRITE_PNG},           {"gif", SMOKE_WRITE_GIF},
                 {"mp4", SMOKE_WRITE_MP4},           {"exr", SMOKE_WRITE_EXR},
                 {"camera", SMOKE_WRITE_CAMERA},     {"blender", SMOKE_WRITE_BLENDER},
                 {"flipbook", SMOKE_WRITE_FLIPBOOK}, {"none", 0}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (length == strlen(kinds[i].name) && strncasecmp(word, kinds[i].name, length) == 0)
            return kinds[i].flag;
    cli_usage_error(
        call,
        "--write takes vdb, npz, png, exr, gif, mp4, flipbook, camera, blender or none, not '%.*s'",
        (int)length, word);
}

static uint32_t parse_writes(const cli_call *call, cli_list lists) {
    uint32_t flags = 0;
    for (size_t i = 0; i < lists.count; i++)
        for (const char *word = lists.items[i];;) {
            word += strspn(word, " ");
            size_t length = strcspn(word, ", ");
            flags |= flag_of(call, word, length);
            word += length + strspn(word + length, " ");
            if (!*word)
                break;
            word += *word == ',';
        }
    return flags;
}

smoke_batch *batch_flags_create(batch_flags *self, cli_call *call, const smoke_scene *scene) {
    smoke_callbacks callbacks = cli_smoke_callbacks(call);
    callbacks.progress = worker_progress;
    self->share = shard_choose(call, self->shard_text);
    smoke_batch_options options = self->options;
    options.callbacks = &callbacks;
    options.seed = (uint64_t)self->seed;
    options.shard_index = self->share.index;
    options.shard_count = self->share.count;
    options.threads = call->threads;
    options.force = cli_is_forced();
    if (self->writes.count)
        options.writes = parse_writes(call, self->writes);

    smoke_batch *batch;
    airbend_error error;
    airbend_status status = smoke_batch_create(self->folder, scene, &options, &batch, &error);
    if (status == AIRBEND_EINVAL)
        cli_usage_error(call, "%s", error.message);
    return cli_ok(status, &error) ? batch : NULL;
}

bool batch_flags_vary(const batch_flags *self, const cli_call *call, smoke_batch *batch) {
    for (size_t i = 0; i < self->varied.count; i++) {
        char key[SCENE_KEY_SIZE];
        airbend_error error;
        const char *values = scene_flags_split(self->varied.items[i], key);
        if (!values)
            cli_usage_error(call, "--vary takes SECTION.KEY=LOW:HIGH or SECTION.KEY=A,B,C");
        airbend_status status = smoke_batch_vary(batch, key, values, &error);
        if (status == AIRBEND_EINVAL)
            cli_usage_error(call, "--vary: %s", error.message);
        if (!cli_ok(status, &error))
            return false;
    }
    return true;
}
