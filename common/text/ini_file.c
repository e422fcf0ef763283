#include "common/text/ini_file.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"

#include <string.h>

/* Word processors and web pages put these in place of what was typed. */
static char *with_plain_signs(char *line) {
    static const struct {
        const char *typeset, *plain;
    } SIGNS[] = {{"\u00A0", " "}, {"\u2009", " "}, {"\u202F", " "},  {"\u3000", " "},
                 {"\u200B", ""},  {"\uFEFF", ""},  {"\u201C", "\""}, {"\u201D", "\""}};
    char *to = line;
    for (const char *from = line; *from;) {
        size_t i = (unsigned char)*from < 0x80 ? COUNT_OF(SIGNS) : 0;
        while (i < COUNT_OF(SIGNS) && !text_starts_with(from, SIGNS[i].typeset))
            i++;
        if (i == COUNT_OF(SIGNS)) {
            *to++ = *from++;
            continue;
        }
        from += strlen(SIGNS[i].typeset);
        if (*SIGNS[i].plain)
            *to++ = *SIGNS[i].plain;
    }
    *to = '\0';
    return line;
}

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

static airbend_status read_heading(char *line, ini_handlers handlers, airbend_error *error) {
    size_t length = strlen(line);
    if (line[length - 1] != ']')
        return fail(error, AIRBEND_EINVAL, "expected ']' at the end of '%s'", line);
    line[length - 1] = '\0';
    return handlers.heading(handlers.user, text_trim(line + 1), error);
}

static char *without_quotes(char *text) {
    size_t length = strlen(text);
    if (length < 2 || (text[0] != '"' && text[0] != '\'') || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static airbend_status read_key(char *line, ini_handlers handlers, airbend_error *error) {
    char *sign = strpbrk(line, "=:");
    if (!sign)
        return fail(error, AIRBEND_EINVAL, "expected 'key = value' or '[section]', not '%.80s'",
                    line);
    *sign = '\0';
    return handlers.key(handlers.user, text_trim(line), without_quotes(text_trim(sign + 1)), error);
}

static airbend_status read_lines(input *from, ini_handlers handlers, airbend_error *error) {
    for (;;) {
        char *line;
        TRY(input_line(from, &line, NULL, error));
        if (!line)
            return AIRBEND_OK;
        line = without_comment(text_trim(with_plain_signs(line)));
        if (line[0] == '[')
            TRY(read_heading(line, handlers, error));
        else if (line[0])
            TRY(read_key(line, handlers, error));
    }
}

airbend_status ini_file_read(input *from, ini_handlers handlers, airbend_error *error) {
    airbend_status status = read_lines(from, handlers, error);
    if (status != AIRBEND_EINVAL)
        return status;
    error_locate(error, input_name(from), input_line_number(from));
    if (error)
        error->status = AIRBEND_EPARSE;
    return AIRBEND_EPARSE;
}
