/* From the names that people type to sections and keys. */
#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "libsmoke/scene/scene.h"

#include <stdio.h>
#include <string.h>

enum { MOST_DOTTED_LENGTH = 2 * SCENE_MAX_NAME };

/* Copies at most `length` bytes, and trims them. False when they don't fit. */
static bool copy_trimmed(char *to, size_t size, const char *from, size_t length) {
    if (length >= size)
        return false;
    memcpy(to, from, length);
    to[length] = '\0';
    const char *trimmed = text_trim(to);
    memmove(to, trimmed, strlen(trimmed) + 1);
    return true;
}

static airbend_status find_kind(const char *word, section_kind *kind, airbend_error *error) {
    const char *names[SECTION_KIND_COUNT + 1] = {NULL};
    for (int i = 0; i < SECTION_KIND_COUNT; i++)
        names[i] = section_types[i].name;
    int found = find_word(names, word);
    if (found >= 0) {
        *kind = (section_kind)found;
        return AIRBEND_OK;
    }
    const char *meant = text_suggest(word, names, SECTION_KIND_COUNT);
    if (meant)
        return fail(error, AIRBEND_EINVAL, "unknown section '%s'; did you mean '%s'?", word, meant);
    char all[VALUE_TEXT_SIZE];
    list_words(names, all);
    return fail(error, AIRBEND_EINVAL, "unknown section '%s'; expected %s", word, all);
}

airbend_status heading_parse(const char *heading, key_path *path, airbend_error *error) {
    char word[SCENE_MAX_NAME + 1];
    heading += strspn(heading, " \t");
    size_t word_length = strcspn(heading, " \t.:0123456789");
    const char *name = heading + word_length;
    name += strspn(name, " \t");
    name += *name == '.' || *name == ':';
    if (!copy_trimmed(word, sizeof word, heading, word_length) ||
        !copy_trimmed(path->name, sizeof path->name, name, strlen(name)))
        return fail(error, AIRBEND_EINVAL, "a section's name can be at most %d bytes long",
                    SCENE_MAX_NAME);
    size_t length = strlen(path->name);
    if (length >= 2 && path->name[0] == '"' && path->name[length - 1] == '"') {
        memmove(path->name, path->name + 1, length - 2);
        path->name[length - 2] = '\0';
    }

    TRY(find_kind(word, &path->kind, error));
    if (strpbrk(path->name, "\r\n"))
        return fail(error, AIRBEND_EINVAL, "a section's name must fit on one line");
    if (path->kind < SECTION_FIRST_NAMED && path->name[0])
        return fail(error, AIRBEND_EINVAL, "[%s] takes no name, but has '%s'", word, path->name);
    if (path->kind == SECTION_GESTURE && !path->name[0])
        return fail(error, AIRBEND_EINVAL, "a gesture needs its name, as in [gesture wave]");
    return AIRBEND_OK;
}

const scene_key *find_key(section_kind kind, const char *name) {
    const section_type *type = &section_types[kind];
    for (size_t i = 0; i < type->key_count; i++)
        if (same_word(type->keys[i].name, name))
            return &type->keys[i];
    return NULL;
}

/* What people type who know other programs' names. */
static const char *find_advice(section_kind kind, const char *name) {
    static const struct {
        section_kind kind;
        const char *names[5], *advice;
    } table[] = {
        {SECTION_CAMERA, {"location", "eye"}, "use position"},
        {SECTION_CAMERA, {"direction", "look_at"}, "use target or rotation"},
        {SECTION_CAMERA, {"file", "gltf", "path"}, "use keyframes"},
        {SECTION_CAMERA, {"lens"}, "use focal_length"},
        {SECTION_CAMERA, {"fov"}, "use field_of_view"},
        {SECTION_CAMERA, {"size", "resolution"}, "use shot.size"},
        {SECTION_RENDER, {"size", "resolution"}, "use shot.size"},
        {SECTION_LIGHT, {"position", "rotation", "target"}, "the light is far away: use direction"},
        {SECTION_LIGHT, {"strength"}, "use intensity"},
        {SECTION_DOMAIN, {"resolution"}, "use grid"},
        {SECTION_DOMAIN, {"position"}, "use origin"},
        {SECTION_SHOT, {"resolution"}, "use size"},
        {SECTION_SHOT, {"duration", "end"}, "use frames or tail"},
        {SECTION_SHOT, {"start", "time"}, "use start_time or start_frame"},
        {SECTION_SMOKE, {"color"}, "use render.smoke_color"},
        {SECTION_OBSTACLE, {"color"}, "use render.obstacle_color"},
        {SECTION_OBSTACLE, {"velocity", "spin"}, "keyframes move an obstacle"},
        {SECTION_SOURCE, {"density", "smoke", "strength", "intensity"}, "use rate"},
        {SECTION_SOURCE, {"temperature"}, "use heat"},
        {SECTION_SOURCE, {"speed", "direction"}, "use velocity"},
        {SECTION_SOURCE, {"time"}, "use start"},
        {SECTION_PROP, {"mesh", "file"}, "use model, with a file that `modal build` makes"},
        {SECTION_PROP, {"scale", "size", "material", "clamp"}, "`modal build` decides that"},
        {SECTION_PERFORMER, {"keyframes", "track", "file"}, "use take"},
        {SECTION_PERFORMER, {"start", "delay", "time"}, "use offset"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].kind == kind && find_word(table[i].names, name) >= 0)
            return table[i].advice;
    return NULL;
}

/* The section that a key was surely meant for, or NULL. An everyday word means something else in
 * each, and so does one that several have. */
static const char *find_home(section_kind kind, const char *name) {
    static const char *const everyday[] = {
        "color",  "direction", "distance",    "target",    "intensity",  "strength", "mode",
        "seed",   "velocity",  "temperature", "threshold", "resolution", "speed",    "smoke",
        "origin", "left",      "right",       "top",       "bottom",     "front",    "back",
        "pitch",  "yaw",       "half",        "shadow",    NULL};
    if (kind == SECTION_OBSTACLE && find_key(SECTION_SOURCE, name))
        return section_types[SECTION_SOURCE].name;
    const char *home = NULL;
    for (section_kind other = 0; other < SECTION_KIND_COUNT; other++) {
        if (other == SECTION_CHANGE || !find_key(other, name))
            continue;
        if (home || (other >= SECTION_FIRST_NAMED && find_key(SECTION_OBSTACLE, name)))
            return NULL;
        home = section_types[other].name;
    }
    return find_word(everyday, name) < 0 ? home : NULL;
}

static airbend_status unknown_key(section_kind kind, const char *name, airbend_error *error) {
    const section_type *type = &section_types[kind];
    const char *names[SECTION_MAX_KEYS];
    for (size_t i = 0; type->keys && i < type->key_count; i++)
        names[i] = type->keys[i].name;
    const char *advice = find_advice(kind, name), *home = find_home(kind, name);
    if (advice)
        return fail(error, AIRBEND_EINVAL, "unknown key '%s' in [%s]; %s", name, type->name,
                    advice);
    if (home)
        return fail(error, AIRBEND_EINVAL, "unknown key '%s' in [%s]; it belongs in [%s]", name,
                    type->name, home);
    const char *meant = text_suggest(name, names, type->key_count);
    if (meant)
        return fail(error, AIRBEND_EINVAL, "unknown key '%s' in [%s]; did you mean '%s'?", name,
                    type->name, meant);

    char all[SECTION_MAX_KEYS * 8];
    size_t length = 0;
    for (size_t i = 0; i < type->key_count && length < sizeof all; i++)
        length += (size_t)snprintf(all + length, sizeof all - length, i ? ", %s" : "%s", names[i]);
    return fail(error, AIRBEND_EINVAL, "unknown key '%s' in [%s], which has %s", name, type->name,
                all);
}

/* The axis that a name ends in, as "wind.x" does, or WHOLE_VALUE. */
static int axis_suffix(const char *name) {
    size_t length = strlen(name);
    if (length < 3 || name[length - 2] != '.')
        return WHOLE_VALUE;
    char letter = to_lower(name[length - 1]);
    return letter >= 'x' && letter <= 'z' ? letter - 'x' : WHOLE_VALUE;
}

airbend_status key_name_parse(const char *name, key_path *path, airbend_error *error) {
    char bare[SCENE_MAX_NAME + 1];
    path->axis = axis_suffix(name);
    if (!copy_trimmed(bare, sizeof bare, name, strlen(name) - (path->axis == WHOLE_VALUE ? 0 : 2)))
        return unknown_key(path->kind, name, error);
    path->key = find_key(path->kind, bare);
    if (!path->key)
        return unknown_key(path->kind, bare, error);
    if (path->axis != WHOLE_VALUE && path->key->type != KEY_VECTOR)
        return fail(error, AIRBEND_EINVAL, "%s has no x, y and z of its own", path->key->name);
    return AIRBEND_OK;
}

airbend_status key_path_parse(const char *dotted, key_path *path, airbend_error *error) {
    char heading[MOST_DOTTED_LENGTH];
    size_t end = strlen(dotted) - (axis_suffix(dotted) == WHOLE_VALUE ? 0 : 2);
    while (end > 0 && dotted[end - 1] != '.')
        end--;
    if (end == 0 || !copy_trimmed(heading, sizeof heading, dotted, end - 1))
        return fail(error, AIRBEND_EINVAL, "'%s' is not SECTION.KEY, such as smoke.buoyancy",
                    dotted);
    TRY(heading_parse(heading, path, error));
    return key_name_parse(dotted + end, path, error);
}
