/* Scenes to INI files that document themselves. */
#include "common/error.h"
#include "common/io/output.h"
#include "common/memory.h"
#include "common/os/destination.h"
#include "common/os/floats.h"
#include "common/text/write.h"
#include "libsmoke/scene/scene.h"
#include "libsmoke/scene/side_files.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 36 };

/* Sections that name the same content share one copy of it. */
typedef struct written_file {
    const scene_file *content;
    const char *extension;
    char name[NAME_MAX + 1];
} written_file;

typedef struct scene_writer {
    output *file;
    bool has_folder; /* false for a pipe or a device, which has nothing beside it */
    side_files beside;
    smoke_file_fn *keep; /* takes the files in place of a folder */
    void *user;
    written_file *written;
    size_t written_count, written_capacity;
} scene_writer;

static void write_line(output *file, bool is_set, const scene_key *key, int axis,
                       const char *value) {
    static const char *const axis_suffixes[] = {"", ".x", ".y", ".z"};
    const char *quote = strpbrk(value, ";#") ? "\"" : "";
    const char *const parts[] = {
        is_set ? "" : "; ", key->name, axis_suffixes[axis + 1], " = ", quote, value, quote};
    uint64_t line_start = output_position(file);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        output_text(file, parts[i]);
    do
        output_text(file, " ");
    while (output_position(file) - line_start < HELP_COLUMN);
    output_text(file, "; ");
    output_text(file, key->help);
    if (key->choices) {
        char choices[VALUE_TEXT_SIZE];
        list_words(key->choices, choices);
        output_text(file, ": ");
        output_text(file, choices);
    }
    output_text(file, "\n");
}

/* Writes a file beside the scene or hands it to the host, and names it. */
static airbend_status write_file(scene_writer *self, written_file *file, airbend_error *error) {
    const scene_file *content = file->content;
    if (!self->keep) {
        const char *name;
        TRY(side_files_add(&self->beside, content, file->extension, &name, error));
        snprintf(file->name, sizeof file->name, "%s", name);
        return AIRBEND_OK;
    }
    airbend_error cause = {0};
    snprintf(file->name, sizeof file->name, "scene-%zu.%s", self->written_count, file->extension);
    return fail_callback(
        error,
        self->keep(self->user, &(smoke_file){file->name, content->bytes, content->size}, &cause),
        &cause);
}

static airbend_status write_file_key(scene_writer *self, const scene_key *key,
                                     const scene_file *content, airbend_error *error) {
    if (!RESERVE(self->written, self->written_capacity, self->written_count + 1))
        return fail_memory(error);
    written_file *added = &self->written[self->written_count], *same = self->written;
    *added = (written_file){content, strcmp(key->name, "mesh") == 0    ? "obj"
                                     : strcmp(key->name, "model") == 0 ? "modal"
                                                                       : "csv"};
    while (same < added && (same->content->size != content->size ||
                            strcmp(same->extension, added->extension) != 0 ||
                            memcmp(same->content->bytes, content->bytes, content->size) != 0))
        same++;
    if (same == added) {
        self->written_count++;
        TRY(write_file(self, added, error));
    }
    write_line(self->file, true, key, WHOLE_VALUE, same->name);
    return AIRBEND_OK;
}

static void write_key(output *file, const section *from, const scene_key *key) {
    char buffer[VALUE_TEXT_SIZE];
    const char *value = section_text(from, key, WHOLE_VALUE, buffer);
    if (value[0] || !section_has(from, key)) {
        write_line(file, section_has(from, key), key, WHOLE_VALUE, value);
        return;
    }
    /* A vector of which only some axes are set. */
    for (int axis = 0; axis < 3; axis++)
        if (section_text(from, key, axis, buffer)[0])
            write_line(file, true, key, axis, buffer);
}

static airbend_status write_section(scene_writer *self, const section *from, airbend_error *error) {
    const section_type *type = &section_types[from->kind];
    output_text(self->file, from->kind == 0 ? "[" : "\n[");
    output_text(self->file, type->name);
    if (from->name && from->name[0]) {
        bool needs_quotes = strpbrk(from->name, ";#.:");
        output_text(self->file, needs_quotes ? " \"" : " ");
        output_text(self->file, from->name);
        output_text(self->file, needs_quotes ? "\"" : "");
    }
    output_text(self->file, "]\n");

    for (const scene_key *key = type->keys; key < type->keys + type->key_count; key++) {
        bool is_set = section_has(from, key);
        if (is_set && key->type == KEY_FILE && (self->has_folder || self->keep))
            TRY(write_file_key(self, key, section_file(from, key), error));
        else if (is_set || from->kind != SECTION_CHANGE)
            write_key(self->file, from, key);
    }
    return AIRBEND_OK;
}

/* Commits the writer's output, or discards it if `status` or any later step has failed. */
static airbend_status write_scene(scene_writer *self, const smoke_scene *scene,
                                  airbend_status status, airbend_error *error) {
    for (size_t i = 0; i < scene->count && status == AIRBEND_OK; i++)
        status = write_section(self, &scene->sections[i], error);
    if (status == AIRBEND_OK)
        status = output_commit(self->file, error);
    else
        output_discard(self->file);
    side_files_release(&self->beside, status == AIRBEND_OK);
    free(self->written);
    return status;
}

airbend_status smoke_scene_write(const smoke_scene *scene, const char *path, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    scene_writer writer = {.beside = {.scene_path = path}};
    char *target;
    TRY(output_open(path, &writer.file, error));
    int code = destination_find_target(path, &target);
    writer.has_folder = target != NULL;
    free(target);
    /* Opening has met any other fault in the path. */
    return write_scene(&writer, scene, code == 0 ? AIRBEND_OK : fail_memory(error), error);
}

airbend_status smoke_scene_write_memory(const smoke_scene *scene, smoke_file_fn *keep, void *user,
                                        void **data, size_t *size, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    scene_writer writer = {.keep = keep, .user = user};
    TRY(output_open_at(TO_MEMORY(data, size), &writer.file, error));
    return write_scene(&writer, scene, AIRBEND_OK, error);
}
