#include "cli/modal/commands.h"
#include "cli/support/file.h"
#include "cli/support/numbers.h"
#include "common/memory.h"
#include "common/text/number.h"

#include <math.h>
#include <string.h>

/* "LOW:HIGH", either of which may be left out, up to the next comma. Returns what follows. */
static const char *scan_range(const char *text, float *low, float *high) {
    double bounds[2] = {-INFINITY, INFINITY};
    for (int side = 0; side < 2; side++) {
        text += strspn(text, " ");
        const char *end = number_scan(text, text + strlen(text), &bounds[side]);
        text = end ? end + strspn(end, " ") : text;
        if (side == 0 && *text == ':')
            text++;
        else if (side == 0 && end)
            return NULL;
    }
    *low = (float)bounds[0];
    *high = (float)bounds[1];
    return text;
}

static bool parse_box(const char *text, modal_box *box) {
    float *lows[] = {&box->low.x, &box->low.y, &box->low.z},
          *highs[] = {&box->high.x, &box->high.y, &box->high.z};
    for (int axis = 0; axis < 3; axis++) {
        text = scan_range(text, lows[axis], highs[axis]);
        if (!text || *text++ != (axis < 2 ? ',' : '\0'))
            return false;
    }
    return true;
}

/* A name, or "E,POISSON,DENSITY" with or without ",ALPHA,BETA". */
static void parse_material(const cli_call *call, const char *text, modal_material *material) {
    double numbers[5] = {0, 0, 0, material->alpha, material->beta};
    size_t count = cli_parse_numbers(text, numbers, COUNT_OF(numbers));
    airbend_error error;
    if (count == 3 || count == 5)
        *material = (modal_material){numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]};
    else if (modal_material_find(text, material, &error) != AIRBEND_OK)
        cli_usage_error(call, "%s; or give YOUNG,POISSON,DENSITY, as in 200e9,0.3,7850",
                        error.message);
}

static bool build(const char *path, const modal_build_options *options, modal_model **model) {
    modal_mesh *mesh;
    airbend_error error;
    if (modal_mesh_read(path, &mesh, &error) != AIRBEND_OK)
        return cli_report(&error);
    airbend_status status = modal_model_build(mesh, options, model, &error);
    cli_progress_end();
    modal_mesh_free(mesh);
    return status == AIRBEND_OK || cli_fail("%s: %s", path, error.message);
}

static bool add_sound(const char *path, modal_model *model, airbend_threads threads) {
    cli_progress bar = {.label = "Finding their sound"};
    modal_radiation_options options = {sizeof options, threads, cli_progress_update, cli_warning,
                                       &bar};
    airbend_error error;
    airbend_status status = modal_model_add_sound(model, &options, &error);
    cli_progress_end();
    return status == AIRBEND_OK ||
           cli_fail("%s: %s%s", path, error.message,
                    status == AIRBEND_ECANCELED ? "" : "; --no-sound builds it without sound");
}

static bool work(cli_call *call) {
    modal_build_options options;
    modal_build_options_init(&options, sizeof options);
    const char *output = NULL, *material = NULL;
    cli_list fixed = {0};
    bool drop_loose = false, no_sound = false;
    int64_t modes = (int64_t)options.mode_count, basis = 0;
    const cli_option table[] = {
        {"-o,--output", CLI_OUTPUT, &output, "FILE.modal", "The model to write",
         .mark = MODEL_MARK},
        {"--material", CLI_TEXT, &material, "NAME|E,NU,RHO",
         "A material listed above, or its numbers"},
        {"--fix", CLI_LIST, &fixed, "X0:X1,Y0:Y1,Z0:Z1",
         "Clamp what lies in or on this box; may be repeated"},
        {"--modes", CLI_INTEGER, &modes, "N", "How many modes to find (30)", 1, 300},
        {"--basis", CLI_INTEGER, &basis, "N",
         "Allow large deformation, in this many shapes; try 20", 2, 96},
        {"--input-unit", CLI_LENGTH, &options.metres_per_unit, "m|dm|cm|mm|in|ft|METRES",
         "The unit of the mesh and of --fix (m)"},
        {"--thickness", CLI_NUMBER, &options.thickness, "METRES",
         "Open parts are sheets this thick", 1e-9, 1e4},
        {"--accuracy", CLI_NUMBER, &options.accuracy, "SHARE",
         "The error allowed in the lowest frequencies (0.002)", 1e-5, 0.5},
        {"--drop-loose", CLI_FLAG, &drop_loose, NULL,
         "Leave out pieces that touch neither the largest nor a clamp"},
        {"--no-sound", CLI_FLAG, &no_sound, NULL,
         "Do not work out how the modes radiate, which is quicker"},
        {0},
    };
    cli_parse(call, table, 1, 1);
    if (!output)
        cli_usage_error(call, "name the model to write, with -o");
    if (!material)
        cli_usage_error(call, "say what it is made of, as in --material steel");
    parse_material(call, material, &options.material);
    modal_box clamps[16];
    if (fixed.count > COUNT_OF(clamps))
        cli_usage_error(call, "there may be at most %zu clamps", COUNT_OF(clamps));
    for (size_t i = 0; i < fixed.count; i++)
        if (!parse_box(fixed.items[i], &clamps[i]))
            cli_usage_error(
                call,
                "--fix takes three ranges, such as :0,:,: for all that has X up to 0, not '%s'",
                fixed.items[i]);
    cli_progress bar = {.label = "Finding modes"};
    options.clamps = clamps;
    options.clamp_count = fixed.count;
    options.mode_count = (size_t)modes;
    options.basis_size = (size_t)basis;
    options.drop_loose = drop_loose;
    options.threads = call->threads;
    options.progress = cli_progress_update;
    options.warn = cli_warning;
    options.user = &bar;
    modal_model *model = NULL;
    airbend_error error;
    bool done = cli_can_write(output) && build(call->arguments.items[0], &options, &model) &&
                (no_sound || add_sound(call->arguments.items[0], model, call->threads)) &&
                cli_ok(modal_model_save(model, output, &error), &error);
    modal_model_free(model);
    return done;
}

const cli_command build_command = {
    .name = "build",
    .arguments = "MESH.obj --material NAME -o FILE.modal [options]",
    .summary = "Find how a mesh vibrates and bends, and store it as a model.",
    .details = "The materials are steel, aluminium, bronze, glass, ceramic, wood, plastic and\n"
               "rubber. For any other, give Young's modulus in pascals, Poisson's ratio and the\n"
               "density in kg/m3, and perhaps the damping's alpha and beta. Any bound of --fix\n"
               "may be left out. The model is in metres, whatever the mesh is in.\n",
    .examples = "modal build bowl.obj --material ceramic -o bowl.modal\n"
                "modal build beam.obj --material 200e9,0.3,7850 --fix :0,:,: -o beam.modal\n",
    .run = work,
};
