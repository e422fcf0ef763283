/* inih is fed a line at a time, after these have been dealt with: encodings and line ends,
 * indentation (which it would take for a continued value), comments, and headings (which it would
 * cut short, and not report when they have no keys). */
#include "common/ini_file.h"

#include "common/error.h"
#include "common/text.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

typedef struct line_feeder {
    input *from;
    ini_handlers handlers;
    airbend_status status;
    airbend_error *error;

    char *line;       /* the whole of the line that inih has the start of */
    const char *copy; /* inih's buffer */
    bool awaits_key;  /* that line has not been understood yet */
} line_feeder;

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

static airbend_status read_heading(line_feeder *self, char *line) {
    size_t length = strlen(line);
    if (line[length - 1] != ']')
        return fail(self->error, AIRBEND_EINVAL, "expected ']' at the end of '%s'", line);
    line[length - 1] = '\0';
    return self->handlers.heading(self->handlers.user, text_trim(line + 1), self->error);
}

/* Moves on to the next line that should be a key and a value; NULL at the end. */
static airbend_status find_key_line(line_feeder *self) {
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
    line_feeder *self = user;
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

static int take_key(void *user, const char *heading, const char *name, const char *value) {
    line_feeder *self = user;
    (void)heading;
    char *whole_value = text_trim(self->line + (value - self->copy));
    self->awaits_key = false;
    self->status =
        self->handlers.key(self->handlers.user, name, without_quotes(whole_value), self->error);
    return self->status == AIRBEND_OK;
}

airbend_status ini_file_read(input *from, ini_handlers handlers, airbend_error *error) {
    line_feeder self = {.from = from, .handlers = handlers, .error = error};
    if (ini_parse_stream(feed_line, &self, take_key, &self) < 0)
        return fail_memory(error);
    if (self.status == AIRBEND_OK && self.awaits_key)
        self.status = find_key_line(&self);
    if (self.status != AIRBEND_EINVAL)
        return self.status;
    error_locate(error, input_name(from), input_line_number(from));
    if (error)
        error->status = AIRBEND_EPARSE;
    return AIRBEND_EPARSE;
}
