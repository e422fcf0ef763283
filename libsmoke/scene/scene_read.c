/* Scenes from INI files. */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/text/ini_file.h"
#include "libsmoke/scene/scene.h"

#include <stdio.h>
#include <string.h>

typedef struct scene_reader {
    input *from;
    smoke_scene *scene;
    warning_sink warnings;
    bool is_memory; /* so the files that it names are among these, and not on the disk */
    const smoke_file *files;
    size_t file_count;
    uint64_t *set_here; /* for each section, a bit for each key that this file has set */
    section *current;   /* NULL before the first heading */
    int numbers_taken[SECTION_KIND_COUNT]; /* how many from 2 on are known to be names */
} scene_reader;

/* One that the scene had before this file is added to. */
static bool is_taken(const scene_reader *self, const key_path *path) {
    const section *found = scene_find(self->scene, path->kind, path->name);
    return found && (found->line || self->set_here[found - self->scene->sections]);
}

static airbend_status read_heading(void *user, char *text, airbend_error *error) {
    scene_reader *self = user;
    key_path path;
    TRY(heading_parse(text, &path, error));

    /* A second [source] is another source, and is known as [source 2]. */
    if (path.kind >= SECTION_FIRST_NAMED && !path.name[0])
        while (is_taken(self, &path))
            snprintf(path.name, sizeof path.name, "%d", 2 + self->numbers_taken[path.kind]++);
    TRY(scene_open_section(self->scene, path.kind, path.name, &self->current, error));
    self->current->line = input_line_number(self->from);
    return AIRBEND_OK;
}

static airbend_status read_key(void *user, const char *name, const char *value,
                               airbend_error *error) {
    scene_reader *self = user;
    key_path path;
    section *target = self->current;
    if (target) {
        path.kind = target->kind;
        TRY(key_name_parse(name, &path, error));
    } else if (strchr(name, '.')) {
        TRY(key_path_parse(name, &path, error));
        TRY(scene_open_section(self->scene, path.kind, path.name, &target, error));
    } else {
        return fail(error, AIRBEND_EINVAL, "'%s' comes before any [section]", name);
    }
    uint64_t *set_here = &self->set_here[target - self->scene->sections];
    uint64_t bit = (uint64_t)1 << (path.key - section_types[target->kind].keys);
    bool is_repeated = *set_here & bit;
    *set_here |= bit;
    if (is_repeated && path.axis == WHOLE_VALUE)
        warn_at(self->warnings, input_name(self->from), input_line_number(self->from),
                "%s is set again; this later value is used", path.key->name);
    if (!self->is_memory || path.key->type != KEY_FILE)
        return scene_set_key(self->scene, target, path.key, path.axis, value,
                             input_name(self->from), error);
    for (size_t i = 0; i < self->file_count; i++)
        if (self->files[i].name && strcmp(self->files[i].name, value) == 0)
            return section_set_memory(target, path.key, &self->files[i], error);
    return fail(error, AIRBEND_EINVAL, "'%s' is not among the files that came with the scene",
                value);
}

static airbend_status read_lines(scene_reader *self, airbend_error *error) {
    smoke_scene *scene = self->scene;
    free(scene->file);
    scene->file = copy_text(input_name(self->from));
    self->set_here = alloc_array(SCENE_MAX_SECTIONS, sizeof *self->set_here);
    if (!scene->file || !self->set_here)
        return fail_memory(error);
    for (size_t i = 0; i < scene->count; i++)
        scene->sections[i].line = 0;
    TRY(ini_file_read(self->from, (ini_handlers){read_heading, read_key, self}, error));
    smoke_scene_set_prop_driver(scene, scene->prop_driver); /* which measures the new models */
    return AIRBEND_OK;
}

/* `base` may be NULL. */
static airbend_status read_scene(input_place place, const smoke_scene *base, scene_reader reader,
                                 smoke_scene **out, airbend_error *error) {
    *out = NULL;
    TRY(input_open_at(place, &reader.from, error));
    airbend_status status = base ? smoke_scene_copy(base, &reader.scene, error)
                                 : smoke_scene_create(&reader.scene, error);
    if (status == AIRBEND_OK)
        status = read_lines(&reader, error);
    input_close(reader.from);
    free(reader.set_here);
    if (status == AIRBEND_OK)
        *out = reader.scene;
    else
        smoke_scene_free(reader.scene);
    return status;
}

airbend_status smoke_scene_read_over(const smoke_scene *base, const char *path,
                                     airbend_warning_fn *warn, void *user, smoke_scene **out,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return read_scene(FROM_PATH(path), base, (scene_reader){.warnings = {warn, user}}, out, error);
}

airbend_status smoke_scene_read(const char *path, airbend_warning_fn *warn, void *user,
                                smoke_scene **out, airbend_error *error) {
    return smoke_scene_read_over(NULL, path, warn, user, out, error);
}

airbend_status smoke_scene_read_memory(const void *data, size_t size, const smoke_file *files,
                                       size_t file_count, airbend_warning_fn *warn, void *user,
                                       smoke_scene **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    scene_reader reader = {.warnings = {warn, user},
                           .is_memory = true,
                           .files = files,
                           .file_count = files ? file_count : 0};
    return read_scene(FROM_MEMORY(data, size), NULL, reader, out, error);
}
