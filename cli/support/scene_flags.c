#include "cli/support/scene_flags.h"

#include "cli/support/message.h"
#include "common/error.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *option, *key, *placeholder, *help;
} shortcuts[SCENE_SHORTCUT_COUNT] = {
    {"--grid", "domain.grid", "XxYxZ", "The solver's cells (40x80x40)"},
    {"--upsample", "detail.upsample", "1|2|4|8",
     "Voxels of detail along a cell (1 in volumes, 4 in pictures)"},
    {"--projection", "domain.projection", "auto|exact|coarse", "How the pressure is solved"},
    {"--fps", "shot.fps", "RATE", "Frames per second, such as 23.976 or 30000/1001 (24)"},
    {"--frames", "shot.frames", "N", "How many frames (until 3 s after the last gesture)"},
    {"--start-frame", "shot.start_frame", "N", "The number of the first frame (1)"},
    {"--preroll", "shot.preroll", "SECONDS", "Simulate this long before time 0, unseen (0)"},
    {"--substeps", "shot.substeps", "N", "Solver steps per frame (1)"},
    {"--size", "shot.size", "WxH", "The size of pictures (512x512)"},
    {"--up", "vdb.up", "y|z", "The up axis of VDB files: y for Houdini, z for Blender (y)"},
};

cli_option scene_flags_group(scene_flags *flags, const char *only) {
    *flags = (scene_flags){.table = {{"--scene", CLI_INPUT, &flags->path, "FILE",
                                      "The scene, as an INI file: see `smoke scene`"},
                                     {"--set", CLI_LIST, &flags->assignments, "SECTION.KEY=VALUE",
                                      "Change one of its keys; may be repeated"},
                                     {"--fire", CLI_FLAG, &flags->fire, NULL,
                                      "Gestures throw fire: actions.fuel=1, unless that is set"}}};
    for (size_t i = 0, row = 3; i < SCENE_SHORTCUT_COUNT; i++)
        if (!only || strstr(only, shortcuts[i].option))
            flags->table[row++] = (cli_option){shortcuts[i].option, CLI_TEXT, &flags->shortcuts[i],
                                               shortcuts[i].placeholder, shortcuts[i].help};
    return (cli_option){.kind = CLI_GROUP, .value = flags->table};
}

void scene_flags_describe(scene_flags *flags, const char *name, const char *help) {
    for (cli_option *option = flags->table; option->kind != CLI_END; option++)
        if (strcmp(option->name, name) == 0)
            option->help = help;
}

const char *scene_flags_split(const char *assignment, char key[SCENE_KEY_SIZE]) {
    size_t length = strcspn(assignment, "=");
    if (!assignment[length] || length == 0 || length >= SCENE_KEY_SIZE)
        return NULL;
    snprintf(key, SCENE_KEY_SIZE, "%.*s", (int)length, assignment);
    return assignment + length + 1 + strspn(assignment + length + 1, " ");
}

/* On failure, *option is the one at fault. */
static airbend_status apply(const scene_flags *flags, smoke_scene *scene, const char **option,
                            airbend_error *error) {
    *option = "--set";
    for (size_t i = 0; i < flags->assignments.count; i++) {
        char key[SCENE_KEY_SIZE];
        const char *value = scene_flags_split(flags->assignments.items[i], key);
        if (!value)
            return fail(error, AIRBEND_EINVAL,
                        "expected SECTION.KEY=VALUE, such as smoke.buoyancy=2");
        TRY(smoke_scene_set(scene, key, value, error));
    }
    for (size_t i = 0; i < SCENE_SHORTCUT_COUNT; i++) {
        *option = shortcuts[i].option;
        if (flags->shortcuts[i])
            TRY(smoke_scene_set(scene, shortcuts[i].key, flags->shortcuts[i], error));
    }
    if (flags->fire && !smoke_scene_is_set(scene, "actions.fuel"))
        TRY(smoke_scene_set(scene, "actions.fuel", "1", error));
    return AIRBEND_OK;
}

smoke_scene *scene_flags_read(const scene_flags *flags, const cli_call *call) {
    smoke_scene *scene;
    airbend_error error;
    const char *option;
    if (!cli_ok(flags->path   ? smoke_scene_read_over(flags->base, flags->path, cli_warning, NULL,
                                                      &scene, &error)
                : flags->base ? smoke_scene_copy(flags->base, &scene, &error)
                              : smoke_scene_create(&scene, &error),
                &error))
        return NULL;
    smoke_scene_list_files(scene, cli_opening, NULL); /* before --set replaces any */
    if (apply(flags, scene, &option, &error) == AIRBEND_OK) {
        smoke_scene_list_files(scene, cli_opening, NULL);
        return scene;
    }
    smoke_scene_free(scene);
    if (error.status == AIRBEND_EINVAL)
        cli_usage_error(call, "%s: %s", option, error.message);
    cli_note("%s", error.message);
    return NULL;
}
