#include "cli/modal/commands.h"
#include "cli/support/numbers.h"
#include "common/os/path.h"
#include "common/strings.h"

#include <math.h>
#include <string.h>

#define QUIETEST_HEARD 20e-6 /* pascals, at 0 dB */

static void report_level(const float *samples, size_t count, double rate, double full_scale) {
    double peak = 0;
    for (size_t i = 0; i < count; i++)
        peak = fmax(peak, fabsf(samples[i]));
    cli_note("%.3g s, peaking at %.3g Pa (%.0f dB SPL)", (double)count / rate, peak,
             20 * log10(peak / QUIETEST_HEARD));
    if (full_scale > 0 && peak > full_scale)
        cli_note("that is over --full-scale, so it was turned down instead of clipping");
    else if (peak < full_scale / 1000)
        cli_note("that is very quiet beside --full-scale; leave it out to fill the range");
}

static bool work(cli_call *call) {
    static const double contact_times[] = {0, 5e-5, 3e-4, 1e-3, 3e-3};
    modal_strike_options strike;
    modal_strike_options_init(&strike, sizeof strike);
    const char *at_text = NULL, *listener_text = NULL, *path = NULL;
    int hardness = 0;
    int64_t rate = (int64_t)strike.sample_rate;
    double full_scale = 0;
    const cli_option options[] = {
        {"--at", CLI_TEXT, &at_text, "X,Y,Z", "Strike the surface nearest to this, in metres"},
        {"-o,--output", CLI_OUTPUT, &path, "OUT.wav", "The sound, as mono 16-bit PCM",
         .mark = "WAVEfmt"},
        {"--listener", CLI_TEXT, &listener_text, "X,Y,Z",
         "Where it is heard (1 m or more away, on that side)"},
        {"--impulse", CLI_NUMBER, &strike.impulse, "NS", "How strong, in newton seconds (0.01)",
         1e-9, 1e9},
        {"--hardness", CLI_CHOICE, &hardness, "auto|metal|wood|rubber|felt",
         "What strikes: softer is duller (what suits its pitch)"},
        {"--contact-time", CLI_NUMBER, &strike.contact_time, "SECONDS",
         "In place of --hardness, how long the contact lasts", 1e-7, 1},
        {"--seconds", CLI_NUMBER, &strike.seconds, "S",
         "The length (until it fades, or 10 at most)", 0.01, 600},
        {"--rate", CLI_INTEGER, &rate, "HZ", "Samples a second (48000)", 8000, 384000},
        {"--full-scale", CLI_NUMBER, &full_scale, "PASCALS",
         "A fixed level, to compare strikes (the peak is at -1 dB)", 1e-12, 1e12},
        {0}};
    cli_parse(call, options, 1, 1);
    if (!at_text)
        cli_usage_error(call, "say where to strike, with --at X,Y,Z");
    if (!path)
        cli_usage_error(call, "there is nothing to write; give -o OUT.wav");
    if (strchr(path_last_part(path), '.') && !text_ends_with(path, ".wav"))
        cli_usage_error(call, "-o needs a name that ends in .wav");
    if (hardness && strike.contact_time > 0)
        cli_usage_error(call, "give --hardness or --contact-time, not both");
    airbend_vec3 at = cli_parse_vector(call, "--at", at_text, "metres"), listener;
    if (listener_text) {
        listener = cli_parse_vector(call, "--listener", listener_text, "metres");
        strike.listener = &listener;
    }
    strike.contact_time += contact_times[hardness];
    strike.sample_rate = (double)rate;
    strike.warn = cli_warning;

    airbend_error error;
    modal_model *model;
    if (!cli_ok(modal_model_load(call->arguments.items[0], &model, &error), &error))
        return false;
    float *samples;
    size_t count;
    bool done =
        cli_ok(modal_model_strike(model, at, &strike, &samples, &count, &error), &error) &&
        cli_ok(modal_wav_write(samples, count, strike.sample_rate, full_scale, path, &error),
               &error);
    if (done)
        report_level(samples, count, strike.sample_rate, full_scale);
    free(samples);
    modal_model_free(model);
    return done;
}

const cli_command strike_command = {
    .name = "strike",
    .arguments = "FILE.modal --at X,Y,Z -o OUT.wav [options]",
    .summary = "Strike a model, and write what a listener hears.",
    .details =
        "Places are in metres, along the mesh's own axes. Each file fills its range, so give\n"
        "--full-scale to hear the difference that --impulse or the listener's distance makes.\n",
    .examples =
        "modal strike bowl.modal --at 0.07,0,0.06 -o bowl.wav\n"
        "modal strike bowl.modal --at 0.07,0,0.06 --hardness felt --listener 0,0,1 -o soft.wav\n",
    .run = work,
};
