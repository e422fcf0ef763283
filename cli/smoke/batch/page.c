#include "cli/smoke/batch/page.h"

#include "cli/smoke/batch/plan.h"
#include "cli/support/file.h"

#include <errno.h>

static const unsigned char frame_html[] = {
#include "cli/smoke/batch/page.html.inc"
    0};
static const char data_mark[] = "@RUNS@";

static void put_base64(FILE *to, FILE *from) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { GROUPS = 1024 };
    unsigned char bytes[3 * GROUPS + 2];
    char text[4 * GROUPS];
    for (size_t size; (size = fread(bytes, 1, 3 * GROUPS, from)) > 0;) {
        size_t length = 0;
        bytes[size] = bytes[size + 1] = 0;
        for (size_t at = 0; at < size; at += 3) {
            uint32_t group = (uint32_t)(bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2]);
            for (size_t digit = 0; digit < 4; digit++)
                text[length++] =
                    (char)(at + digit <= size ? digits[group >> (18 - 6 * digit) & 63] : '=');
        }
        fwrite(text, 1, length, to);
    }
}

/* A file that is missing is an empty string, as the page can do without it. */
static bool put_file(FILE *stream, const catalog *runs, size_t index, const char *member,
                     const char *name) {
    char *path = new_text("%s/%s/%s", runs->folder, runs->runs.names[index], name);
    FILE *file = path ? fopen(path, "rbe") : NULL;
    bool is_read = file || (path && errno == ENOENT);
    fprintf(stream, ",\"%s\":\"", member);
    if (file) {
        put_base64(stream, file);
        is_read = !ferror(file);
        fclose(file);
    }
    fputc('"', stream);
    if (path && !is_read)
        cli_note("%s: cannot read: %s", path, strerror(errno));
    free(path);
    return is_read;
}

static bool put_run(FILE *stream, const catalog *runs, size_t index) {
    fputs("{\"name\":", stream);
    cli_put_json(stream, runs->runs.names[index]);
    fputs(",\"notes\":[", stream);
    for (size_t i = 0; i < runs->note_count; i++) {
        const char *text = smoke_summary_note(runs->summaries[index], runs->notes[i]);
        fputs(i ? "," : "", stream);
        cli_put_json(stream, text ? text : "");
    }
    fputc(']', stream);
    return put_file(stream, runs, index, "summary", RUN_SUMMARY) &&
           put_file(stream, runs, index, "preview", RUN_PREVIEW) && fputc('}', stream) != 0;
}

bool page_put(const catalog *runs, FILE *stream, const smoke_match *matches, size_t count,
              size_t most, const char *folder) {
    const char *html = (const char *)frame_html, *mark = strstr(html, data_mark);
    fwrite(html, 1, (size_t)(mark - html), stream);
    fprintf(stream, "{\"total\":%zu,\"folder\":", count);
    cli_put_json(stream, folder ? folder : "");
    fputs(",\"noteNames\":[", stream);
    for (size_t i = 0; i < runs->note_count; i++) {
        fputs(i ? "," : "", stream);
        cli_put_json(stream, runs->notes[i]);
    }
    fputs("],\"runs\":[", stream);
    for (size_t i = 0; i < count && i < most; i++) {
        fputs(i ? ",\n" : "\n", stream);
        if (!put_run(stream, runs, matches[i].index))
            return false;
    }
    fprintf(stream, "]}%s", mark + strlen(data_mark));
    return true;
}
