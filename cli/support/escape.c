/* The parts of file.h that keep users' text as text. */
#include "cli/support/file.h"

#include <string.h>

/* A sign alone or before digits is harmless. */
static bool spreadsheet_would_run(const char *text) {
    const char *start = text + strspn(text, "'");
    switch (*start) {
    case '=':
    case '@':
        return start[1] != '\0';
    case '+':
    case '-':
        return start[1 + strspn(start + 1, "0123456789.")] != '\0';
    default:
        return false;
    }
}

void cli_put_csv(FILE *stream, const char *text) {
    const char *quote = text[0] == '#' || strpbrk(text, ",;\t|\"\r\n") ? "\"" : "";
    fprintf(stream, "%s%s", quote, spreadsheet_would_run(text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputs(quote, stream);
}

/* The bytes of the UTF-8 character at `text`, or 0 for a stray byte, as file names may hold. */
static size_t character_size(const unsigned char *text) {
    size_t size = *text < 0x80 ? 1 : *text < 0xC2 ? 0 : *text < 0xE0 ? 2 : *text < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < size; i++)
        if ((text[i] & 0xC0) != 0x80)
            return 0;
    return *text > 0xF4 ? 0 : size;
}

static void put_escaped(FILE *stream, const char *text, bool as_json) {
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        size_t size = character_size(c);
        if (size > 1 || (size == 1 && *c >= ' ' && !strchr("\"\\<>&'", *c)))
            fwrite(c, 1, size, stream);
        else if (as_json && (*c == '"' || *c == '\\'))
            fprintf(stream, "\\%c", *c);
        else
            fprintf(stream, as_json ? "\\u%04x" : "&#%u;", *c);
        c += size ? size : 1;
    }
}

void cli_put_json(FILE *stream, const char *text) {
    fputc('"', stream);
    put_escaped(stream, text, true);
    fputc('"', stream);
}

void cli_put_html(FILE *stream, const char *text) {
    put_escaped(stream, text, false);
}
