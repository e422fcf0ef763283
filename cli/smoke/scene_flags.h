/* The options that say what to simulate. Each is a short way to set one of the scene's keys. */
#ifndef CLI_SMOKE_SCENE_FLAGS_H
#define CLI_SMOKE_SCENE_FLAGS_H

#include "cli/support/command.h"

#include <smoke/smoke.h>

enum { SHORTCUT_COUNT = 10 };

typedef struct scene_flags {
    const char *path;
    cli_list assignments;
    const char *shortcuts[SHORTCUT_COUNT];
    cli_option table[SHORTCUT_COUNT + 3];
} scene_flags;

/* A row for the command's option table. `flags` must not move afterwards. */
cli_option scene_flags_group(scene_flags *flags);

/* After cli_parse: the scene, then --set, then the other options. Prints why not and returns NULL,
 * or exits on bad usage. */
smoke_scene *scene_flags_read(const scene_flags *flags, const cli_call *call);

/* Whether the option, such as "--fps", was given. */
bool scene_flags_has(const scene_flags *flags, const char *option);

#endif
