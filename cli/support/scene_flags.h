/* The options that say what to simulate. Each is a short way to set one of the scene's keys. */
#ifndef CLI_SCENE_FLAGS_H
#define CLI_SCENE_FLAGS_H

#include "cli/support/command.h"

#include <smoke/scene.h>

enum { SCENE_SHORTCUT_COUNT = 10, SCENE_KEY_SIZE = 256 };

typedef struct scene_flags {
    const smoke_scene *base; /* what the file is read over, or NULL */
    const char *path;
    cli_list assignments;
    bool fire;
    const char *shortcuts[SCENE_SHORTCUT_COUNT];
    cli_option table[SCENE_SHORTCUT_COUNT + 4];
} scene_flags;

/* A row for the command's option table: --scene, --set, --fire, and the shortcuts in `only`, such
 * as "--grid --size", or all of them for NULL. `flags` must not move afterwards. */
cli_option scene_flags_group(scene_flags *flags, const char *only);

/* Rewords an option's help, for a command that has other defaults. */
void scene_flags_describe(scene_flags *flags, const char *name, const char *help);

/* After cli_parse: the scene, then --set, then the shortcuts. Prints why not and returns NULL, or
 * exits on bad usage. */
smoke_scene *scene_flags_read(const scene_flags *flags, const cli_call *call);

/* Splits an option's "KEY=VALUE". Returns the value, or NULL if it is not of that form. */
const char *scene_flags_split(const char *assignment, char key[SCENE_KEY_SIZE]);

#endif
