#include "cli/modal/commands.h"
#include "cli/support/picture.h"
#include "common/strings.h"

#include <jansson.h>
#include <stdio.h>

static void print_text(const modal_model_info *info) {
    const modal_material *material = &info->material;
    printf("%-10s %g GPa, Poisson's ratio %g, %g kg/m3\n", "material", material->young / 1e9,
           material->poisson, material->density);
    printf("%-10s %.4g kg in %.4g m3, %s\n", "mass", info->mass, info->volume,
           info->clamped ? "clamped" : "free");
    printf("%-10s %zu vertices, %zu triangles\n", "surface", info->surface.vertex_count,
           info->surface.triangle_count);
    printf("%-10s %s, in %zu shapes\n", "bending", info->nonlinear ? "large" : "small",
           info->coordinate_count);
    printf("%-10s %s\n", "sound", info->has_sound ? "worked out" : "only guessed");
    printf("%-10s %zu, within about %.2g%%\n\nmode       hertz  damping ratio\n", "modes",
           info->mode_count, 100 * info->frequency_error);
    for (size_t i = 0; i < info->mode_count; i++)
        printf("%4zu %11.6g  %.3g\n", i + 1, info->frequencies[i], info->damping[i]);
}

static json_t *list_of(const double *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; list && i < count; i++)
        if (json_array_append_new(list, json_real(values[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    return list;
}

static bool print_json(const modal_model_info *info) {
    const modal_material *material = &info->material;
    json_t *all = json_pack(
        "{so so sf s{sf sf sf sf sf} sf sf so so sb sb sb sI sI sI}", "frequencies",
        list_of(info->frequencies, info->mode_count), "damping",
        list_of(info->damping, info->mode_count), "frequency_error", info->frequency_error,
        "material", "young", material->young, "poisson", material->poisson, "density",
        material->density, "alpha", material->alpha, "beta", material->beta, "mass", info->mass,
        "volume", info->volume, "centre", list_of(info->centre, 3), "inertia",
        list_of(info->inertia, 9), "clamped", info->clamped, "nonlinear", info->nonlinear,
        "has_sound", info->has_sound, "coordinates", (json_int_t)info->coordinate_count, "vertices",
        (json_int_t)info->surface.vertex_count, "triangles",
        (json_int_t)info->surface.triangle_count);
    char *text = all ? json_dumps(all, JSON_INDENT(2) | JSON_REAL_PRECISION(10)) : NULL;
    json_decref(all);
    if (!text)
        return cli_out_of_memory();
    puts(text);
    free(text);
    return true;
}

static bool work(cli_call *call) {
    bool json = false;
    const char *sheet = NULL;
    int64_t drawn = 30;
    const cli_option options[] = {
        {"--json", CLI_FLAG, &json, NULL, "Print JSON"},
        {"-o,--shapes", CLI_OUTPUT, &sheet, "FILE.png", "Also draw the modes' shapes",
         .mark = CLI_PICTURE},
        {"--modes", CLI_INTEGER, &drawn, "N", "Draw at most this many (30)", 1, 1000},
        {0},
    };
    cli_parse(call, options, 1, 1);
    if (sheet && !text_ends_with(sheet, ".png"))
        cli_usage_error(call, "-o needs a name that ends in .png");
    modal_model *model;
    airbend_error error;
    if (modal_model_load(call->arguments.items[0], &model, &error) != AIRBEND_OK)
        return cli_report(&error);
    modal_model_info info;
    modal_model_get_info(model, &info, sizeof info);
    picture shapes = {0};
    bool done =
        !sheet || (cli_ok(modal_model_draw(model, (size_t)drawn, &shapes, &error), &error) &&
                   picture_write_png(&shapes, sheet));
    picture_free(&shapes);
    if (done && json)
        done = print_json(&info);
    else if (done)
        print_text(&info);
    modal_model_free(model);
    return done;
}

const cli_command info_command = {
    .name = "info",
    .arguments = "FILE.modal [options]",
    .summary = "Describe a model, list its modes and draw their shapes.",
    .examples = "modal info bowl.modal\n"
                "modal info bowl.modal --json -o shapes.png\n",
    .run = work,
};
