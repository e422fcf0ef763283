#include "libmocap/formats/formats.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/base/choice.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// clang-format off
#define EACH_FORMAT(ROW) \
    ROW(bvh_format)      \
    ROW(csv_format)      \
    ROW(json_format)     \
    ROW(amc_format)      \
    ROW(asf_format)      \
    ROW(c3d_format)      \
    ROW(trc_format)      \
    ROW(mvnx_format)     \
    ROW(ntu_format)      \
    ROW(npy_format)      \
    ROW(npz_format)      \
    ROW(optitrack_format) \
    ROW(video_format)    \
    ROW(fbx_format)      \
    ROW(glb_format)      \
    ROW(gltf_format)
// clang-format on

#define DECLARE(format) extern const motion_format format;
#define LIST(format) &(format),
EACH_FORMAT(DECLARE)
static const motion_format *const FORMATS[] = {EACH_FORMAT(LIST)};

enum { MAX_PREAMBLE = 64 << 10, KEYWORD_SIZE = 32, MAGIC_SIZE = 4 };

const motion_format *format_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (text_equal(name, FORMATS[i]->name))
            return FORMATS[i];
    return NULL;
}

const char *format_extension_of(const motion_format *format, const char *path) {
    const char *const own[] = {format->name, NULL};
    const char *const *extension = format->extensions ? format->extensions : own;
    while (*extension && !format_is_extension(path, *extension))
        extension++;
    return *extension;
}

const motion_format *format_of_path(const char *path) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (format_extension_of(FORMATS[i], path))
            return FORMATS[i];
    return NULL;
}

bool is_named_as_video(const char *path) {
    return format_of_path(path) == &video_format;
}

bool may_be_table_file(const char *path) {
    const motion_format *format = format_of_path(path);
    struct stat facts;
    return (!format || format == &csv_format) && !format_is_extension(path, "jsonl") &&
           !format_is_extension(path, "ldj") && strcmp(path, "-") != 0 && stat(path, &facts) == 0 &&
           S_ISREG(facts.st_mode);
}

/* The start of the first line that is neither blank nor a # comment. */
static airbend_status peek_keyword(input *from, char keyword[KEYWORD_SIZE], airbend_error *error) {
    size_t length = 0, size = 0;
    bool in_comment = false;
    const char *text = NULL;
    for (size_t at = 0; at < MAX_PREAMBLE && length < KEYWORD_SIZE - 1; at++) {
        if (at == size)
            TRY(input_peek(from, at + 1, &text, &size, error));
        if (at >= size)
            break;
        bool ends_line = text[at] == '\n' || text[at] == '\r';
        if (ends_line && length > 0)
            break;
        in_comment = !ends_line && (in_comment || (length == 0 && text[at] == '#'));
        if (!in_comment && (length > 0 || !is_space(text[at])))
            keyword[length++] = text[at];
    }
    keyword[length] = '\0';
    return AIRBEND_OK;
}

static const motion_format *text_format(const char *keyword, const char *path) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        for (const char *const *own = FORMATS[i]->keywords; *own; own++)
            if (text_starts_with(keyword, *own))
                return FORMATS[i];
    if (format_of_path(path))
        return format_of_path(path);
    return keyword[0] == '{' || keyword[0] == '[' ? &json_format : &csv_format;
}

/* Content comes before the extension, so that pipes and misnamed files work. */
static airbend_status detect(input *from, const motion_format **out, airbend_error *error) {
    const char *data;
    size_t size;
    TRY(input_peek(from, MAGIC_SIZE, &data, &size, error));
    if (size == 0)
        return fail_at(error, AIRBEND_EPARSE, input_name(from), 0, "the file is empty");
    for (size_t i = 0; size >= MAGIC_SIZE && i < COUNT_OF(FORMATS); i++) {
        *out = FORMATS[i];
        if (FORMATS[i]->has_magic && FORMATS[i]->has_magic(data))
            return AIRBEND_OK;
    }
    *out = &video_format; /* some of whose containers have no magic */
    if (is_named_as_video(input_name(from)))
        return AIRBEND_OK;
    char keyword[KEYWORD_SIZE];
    TRY(input_as_text(from, error));
    TRY(peek_keyword(from, keyword, error));
    *out = text_format(keyword, input_name(from));
    return AIRBEND_OK;
}

static airbend_status find_stated(const char *name, const motion_format **out,
                                  airbend_error *error) {
    char known[16 * COUNT_OF(FORMATS)] = "";
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        *out = FORMATS[i];
        if (text_equal(name, FORMATS[i]->name))
            return AIRBEND_OK;
        const char *before = i == 0 ? "" : i + 1 < COUNT_OF(FORMATS) ? ", " : " or ";
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", before, FORMATS[i]->name);
    }
    return fail(error, AIRBEND_EINVAL, "cannot read the format '%s'; use %s", name, known);
}

airbend_status format_choose(input *from, const mocap_read_options *options,
                             const motion_format **out, airbend_error *error) {
    TRY(options->format ? find_stated(options->format, out, error) : detect(from, out, error));
    if (!(*out)->has_people)
        warn_of_no_people(options, input_name(from));
    if (!(*out)->has_takes)
        warn_of_no_takes(options, input_name(from));
    return AIRBEND_OK;
}
