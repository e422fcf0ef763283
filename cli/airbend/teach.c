#include "cli/airbend/commands.h"
#include "cli/airbend/motion_files.h"
#include "cli/support/dataset.h"
#include "cli/support/file.h"
#include "cli/support/interrupt.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"
#include "cli/support/source.h"
#include "common/os/path.h"

#include <airbend/teacher.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double POLL_SECONDS = 0.1;

static airbend_teacher_info progress_of(const airbend_teacher *teacher) {
    airbend_teacher_info info;
    airbend_teacher_get_info(teacher, &info, sizeof info);
    return info;
}

static void print_prompt(void *repeats, const airbend_prompt *prompt) {
    airbend_prompt_kind kind = prompt->kind;
    if (kind == AIRBEND_PROMPT_WAIT)
        cli_note("take your place and keep still: the first gesture, %s, is in %g s",
                 prompt->gesture, prompt->seconds);
    else if (kind == AIRBEND_PROMPT_ASK)
        cli_note("now: %s (%d of %d)", prompt->gesture, prompt->repeat, *(int32_t *)repeats);
    else if (kind == AIRBEND_PROMPT_ACCEPTED)
        cli_note("  got it: %.1f s", prompt->seconds);
    else if (kind == AIRBEND_PROMPT_TOO_LONG)
        cli_note("  that lasted %.1f s, which is over --longest; keep still before and after",
                 prompt->seconds);
    else if (kind == AIRBEND_PROMPT_LOST)
        cli_note("  the tracker lost you during that one");
    /* The bell is for a performer who is too far away to read. */
    if ((kind == AIRBEND_PROMPT_ASK || kind == AIRBEND_PROMPT_DONE) && isatty(STDERR_FILENO))
        fputc('\a', stderr);
}

static bool take_frame(void *teacher, const mocap_frame *frame, double moment) {
    (void)moment;
    airbend_error error;
    return cli_ok(airbend_teacher_push(*(airbend_teacher **)teacher, frame, &error), &error);
}

/* Whatever was answered is kept, also after Ctrl-C or a fault in the input. */
static bool take_answers(airbend_teacher *teacher, cli_source *source, bool is_live) {
    cli_catch_interrupts();
    if (is_live)
        cli_source_announce(source, "Ctrl-C stops and saves");
    bool is_sound = true;
    while (is_sound && progress_of(teacher).answered < progress_of(teacher).wanted &&
           !cli_source_has_ended(source) && !cli_interrupted())
        is_sound =
            cli_source_advance(source, is_live ? cli_source_now(source) + POLL_SECONDS : INFINITY);
    if (is_sound && is_live && cli_interrupted())
        is_sound = cli_source_advance(source, 0);
    airbend_error error;
    if (!cli_ok(airbend_teacher_finish(teacher, is_sound && cli_source_has_ended(source), &error),
                &error) ||
        (is_sound && !cli_source_sum_up(source)))
        return false;
    airbend_teacher_info info = progress_of(teacher);
    if (info.answered == 0)
        return is_sound &&
               cli_fail("no gesture was found, so nothing was learnt: keep still before "
                        "and after each, or raise --sensitivity");
    cli_note("saved %zu of %zu examples in %s", info.answered, info.wanted, info.manifest_path);
    return is_sound;
}

static void print_alike(void *found, const char *first, const char *second, size_t mixed,
                        size_t tried) {
    printf("%s and %s are too alike: %zu of their %zu examples were taken for the other\n", first,
           second, mixed, tried);
    *(bool *)found = true;
}

static bool learn(const airbend_teacher *teacher, const gesture_set *examples, bool has_base,
                  airbend_threads threads) {
    gesture_train_options options;
    gesture_train_options_init(&options, sizeof options);
    options.threads = threads;
    options.progress = cli_progress_update;
    options.warn = cli_warning;
    options.user = &(cli_progress){.label = "Training"};
    gesture_model *model;
    airbend_error error;
    if (airbend_teacher_train(teacher, examples, &options, &model, &error) != AIRBEND_OK)
        return cli_report(&error);
    cli_note("learnt %zu gestures; try `airbend play %s` with --camera or --listen PORT",
             gesture_model_label_count(model), progress_of(teacher).model_path);
    gesture_model_free(model);
    bool found = false;
    if (airbend_find_alike(examples, &threads, print_alike, &found, &error) != AIRBEND_OK)
        return cli_fail("cannot tell which gestures are too alike: %s", error.message);
    if (!found && !has_base) /* whose own gestures were not tried */
        puts("no two gestures are too alike");
    return true;
}

static bool record(airbend_teacher *teacher, cli_source *source, const cli_source_options *input,
                   cli_call *call) {
    bool saved = take_answers(teacher, source, cli_source_is_live(input));
    airbend_teacher_info info = progress_of(teacher);
    /* A take with no examples is only worth keeping if it can't be had again. */
    if (info.answered == 0 && !cli_source_is_live(input) && !cli_is_performance(input->path))
        unlink(info.take_path);
    else if (info.answered == 0 && access(info.take_path, F_OK) == 0)
        cli_note("the performance is kept in %s, which --from takes", info.take_path);
    if (!saved || !cli_interrupted())
        return saved;
    call->failure = EXIT_INTERRUPTED;
    return cli_fail("teach again to add the rest, or use `gesture train` on the manifest");
}

static bool spares_inputs(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    bool spares = path ? cli_spares_inputs(path) : cli_out_of_memory();
    free(path);
    return spares;
}

static bool open_folder(const char *folder, const airbend_teacher_options *asking,
                        airbend_teacher **teacher) {
    if (!spares_inputs(folder, AIRBEND_TAUGHT_MANIFEST) ||
        !spares_inputs(folder, AIRBEND_TAUGHT_MODEL))
        return false;
    airbend_error error;
    return airbend_teacher_create(folder, asking, teacher, &error) == AIRBEND_OK ||
           cli_fail("%s%s", error.message,
                    error.status == AIRBEND_EINVAL ? ", or replace the model with --force" : "");
}

static void check_request(const cli_call *call, const cli_source_options *input,
                          const char *folder) {
    if (cli_source_is_live(input) == (input->path != NULL))
        cli_usage_error(call, "give one of --camera, --listen PORT and --from RECORDING");
    cli_check_source(call, input);
    if (!folder || strcmp(folder, "-") == 0)
        cli_usage_error(call, "name a folder for the takes and the model with -o");
    for (size_t i = 0; i < call->arguments.count; i++)
        if (call->arguments.items[i][strspn(call->arguments.items[i], " \t")] == '\0')
            cli_usage_error(call, "a gesture's name is empty");
}

static bool work(cli_call *call) {
    airbend_teacher *teacher = NULL;
    airbend_teacher_options asking;
    airbend_teacher_options_init(&asking, sizeof asking);
    gesture_segment_options cutting;
    gesture_segment_options_init(&cutting, sizeof cutting);
    cli_source_options input = {.on_frame = take_frame, .user = &teacher};
    const char *folder = NULL, *base_path = NULL;
    int64_t repeats = asking.repeats;
    cli_motion motion;
    const cli_option options[] = {
        cli_camera_option(&input.camera),
        cli_listen_option(&input.address),
        {"--from", CLI_INPUT, &input.path, "RECORDING",
         "Take the answers from a recording instead"},
        {"-o,--output", CLI_TEXT, &folder, "FOLDER",
         "For the takes, manifest.csv and gestures.model"},
        {"--add-to", CLI_INPUT, &base_path, "MODEL",
         "Start from this model, which is left as it is"},
        {"--repeats", CLI_INTEGER, &repeats, "N", "Examples of each gesture (4)", 2, 1000},
        {"--subject", CLI_TEXT, &asking.subject, "NAME", "Who performs"},
        {"--wait", CLI_NUMBER, &asking.wait, "SECONDS",
         "The time to take your place (3 if live, else 0)", 0, 3600},
        {"--longest", CLI_NUMBER, &asking.longest, "SECONDS", "A longer movement is no gesture (5)",
         0.1, 3600},
        {"--min-pause", CLI_NUMBER, &cutting.min_pause, "SECONDS",
         "The rest that ends a gesture (0.4)", 0, 3600},
        {"--sensitivity", CLI_NUMBER, &cutting.sensitivity, "S",
         "From 0, only brisk movement, to 1, the slightest (0.5)", 0, 1},
        {"--mirror", CLI_FLAG, &input.mirror, NULL, "Exchange the performer's left and right"},
        {"--force", CLI_FORCE, .help = "Replace a model whose recordings are not in the folder"},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 0, SIZE_MAX);
    check_request(call, &input, folder);
    input.read = cli_motion_options(&motion, call);
    if (call->arguments.count > 0) {
        asking.gestures = call->arguments.items;
        asking.gesture_count = call->arguments.count;
    }
    if (!cli_source_is_live(&input) && !cli_was_given(call, "--wait"))
        asking.wait = 0;
    asking.repeats = (int32_t)repeats;
    asking.replace_model = cli_is_forced();
    asking.cutting = &cutting;
    asking.on_prompt = print_prompt;
    asking.user = &asking.repeats;
    gesture_model *base = NULL;
    airbend_error error;
    if (base_path && gesture_model_load(base_path, &base, &error) != AIRBEND_OK)
        return cli_report(&error);
    asking.base = base;
    cli_source *source = cli_source_open(&input);
    bool done =
        source && open_folder(folder, &asking, &teacher) && record(teacher, source, &input, call);
    cli_source_close(source); /* so that the port is free while it trains */
    if (done) {
        const char *manifest = progress_of(teacher).manifest_path;
        mocap_read_options read = plain_reading(call->threads);
        airbend_dataset *data = cli_read_dataset((cli_list){&manifest, 1}, NULL, false, &read);
        done = data && learn(teacher, airbend_dataset_examples(data), base != NULL, call->threads);
        airbend_dataset_free(data);
    }
    airbend_teacher_free(teacher);
    gesture_model_free(base);
    return done;
}

const cli_command teach_command = {
    .name = "teach",
    .arguments = "[GESTURE...] --camera|--listen PORT -o FOLDER [options]",
    .summary = "Ask for each gesture a few times, learn them, and say which are too alike.",
    .details =
        "Make each gesture when it is asked for, and keep still in between. With none named,\n"
        "it asks for the nine actions. Teaching into the same folder again adds to it.\n",
    .examples = "airbend teach --camera -o mine\n"
                "airbend teach wave clap --listen 39539 --repeats 6 -o mine\n"
                "airbend teach up down --from take.csv --repeats 3 -o mine\n",
    .run = work,
};
