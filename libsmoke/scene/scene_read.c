/* Scenes from INI files. inih is fed a line at a time, after these have been dealt with: encodings
 * and line ends, indentation (which it would take for a continued value), comments, and headings
 * (which it would cut short, and not report when they have no keys). */
#include "common/error.h"
#include "common/input.h"
#include "common/memory.h"
#include "common/text.h"
#include "libsmoke/scene/scene.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

typedef struct scene_reader {
    input *from;
    smoke_scene *scene;
    warning_sink warnings;
    airbend_status status;
    airbend_error *error;

    char *line;       /* the whole of the line that inih has the start of */
    const char *copy; /* inih's buffer */
    bool awaits_key;  /* that line has not been understood yet */
    section *current; /* NULL before the first heading */
} scene_reader;

/* A comment starts a line or follows a space. The # of a colour follows "=" or ":" instead. */
static char *without_comment(char *line) {
    char last_visible = '\0';
    bool quoted = false;
    for (char *at = line; *at; at++) {
        bool may_start = !quoted && (at == line || is_space(at[-1]));
        bool is_color = (last_visible == '=' || last_visible == ':') && !is_space(at[1]);
        if (may_start && (*at == ';' || (*at == '#' && !is_color))) {
            *at = '\0';
            break;
        }
        quoted ^= *at == '"';
        if (!is_space(*at))
            last_visible = *at;
    }
    return text_trim(line);
}

static airbend_status read_heading(scene_reader *self, char *line) {
    size_t length = strlen(line);
    if (line[length - 1] != ']')
        return fail(self->error, AIRBEND_EINVAL, "expected ']' at the end of '%s'", line);
    line[length - 1] = '\0';
    key_path path;
    TRY(heading_parse(line + 1, &path, self->error));

    /* A second [source] is another source, and is known as [source 2]. */
    if (path.kind >= SECTION_FIRST_NAMED && !path.name[0])
        for (int number = 2; scene_find(self->scene, path.kind, path.name); number++)
            snprintf(path.name, sizeof path.name, "%d", number);
    TRY(scene_open_section(self->scene, path.kind, path.name, &self->current, self->error));
    self->current->line = input_line_number(self->from);
    return AIRBEND_OK;
}

/* Moves on to the next line that should be a key and a value; NULL at the end. */
static airbend_status find_key_line(scene_reader *self) {
    if (self->awaits_key)
        return fail(self->error, AIRBEND_EINVAL,
                    "expected 'key = value' or '[section]', not '%.80s'", self->line);
    for (;;) {
        size_t length;
        TRY(input_line(self->from, &self->line, &length, self->error));
        if (!self->line)
            return AIRBEND_OK;
        if (strlen(self->line) != length)
            return fail(self->error, AIRBEND_EINVAL, "this is not a text file");
        self->line = without_comment(text_trim(self->line));
        if (self->line[0] == '[')
            TRY(read_heading(self, self->line));
        else if (self->line[0])
            return AIRBEND_OK;
    }
}

static char *feed_line(char *buffer, int size, void *user) {
    scene_reader *self = user;
    if (self->status == AIRBEND_OK)
        self->status = find_key_line(self);
    if (self->status != AIRBEND_OK || !self->line)
        return NULL;
    /* Short of filling the buffer, which inih would take for an unfinished line. */
    snprintf(buffer, (size_t)size - 2, "%s", self->line);
    self->copy = buffer;
    self->awaits_key = true;
    return buffer;
}

static char *without_quotes(char *text) {
    size_t length = strlen(text);
    if (length < 2 || (text[0] != '"' && text[0] != '\'') || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static airbend_status read_key(scene_reader *self, const char *name, const char *value) {
    key_path path;
    section *target = self->current;
    if (target) {
        path.kind = target->kind;
        TRY(key_name_parse(name, &path, self->error));
    } else if (strchr(name, '.')) {
        TRY(key_path_parse(name, &path, self->error));
        TRY(scene_open_section(self->scene, path.kind, path.name, &target, self->error));
    } else {
        return fail(self->error, AIRBEND_EINVAL, "'%s' comes before any [section]", name);
    }
    if (section_has(target, path.key) && path.axis == WHOLE_VALUE)
        warn_at(self->warnings, input_name(self->from), input_line_number(self->from),
                "%s is set again; this later value is used", path.key->name);
    return section_set(target, path.key, path.axis, value, input_name(self->from), self->error);
}

static int take_key(void *user, const char *heading, const char *name, const char *value) {
    scene_reader *self = user;
    (void)heading;
    char *whole_value = text_trim(self->line + (value - self->copy));
    self->awaits_key = false;
    self->status = read_key(self, name, without_quotes(whole_value));
    return self->status == AIRBEND_OK;
}

static airbend_status read_lines(scene_reader *self) {
    self->scene->file = copy_text(input_name(self->from));
    if (!self->scene->file || ini_parse_stream(feed_line, self, take_key, self) < 0)
        return fail_memory(self->error);
    if (self->status == AIRBEND_OK && self->awaits_key)
        self->status = find_key_line(self);
    if (self->status != AIRBEND_EINVAL)
        return self->status;
    error_locate(self->error, input_name(self->from), input_line_number(self->from));
    if (self->error)
        self->error->status = AIRBEND_EPARSE;
    return AIRBEND_EPARSE;
}

airbend_status smoke_scene_read(const char *path, airbend_warning_fn *warn, void *user,
                                smoke_scene **out, airbend_error *error) {
    scene_reader reader = {.warnings = {warn, user}, .error = error};
    *out = NULL;
    TRY(input_open(path, &reader.from, error));
    airbend_status status = smoke_scene_create(&reader.scene, error);
    if (status == AIRBEND_OK)
        status = read_lines(&reader);
    input_close(reader.from);
    if (status == AIRBEND_OK)
        *out = reader.scene;
    else
        smoke_scene_free(reader.scene);
    return status;
}
