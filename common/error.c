#include "common/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { CAUSE_SIZE = 1000 };

static void copy_path_end(char *to, size_t size, const char *path) {
    size_t length = strlen(path);
    if (length < size) {
        memcpy(to, path, length + 1);
        return;
    }
    const char *end = path + length - (size - sizeof "...");
    while ((*end & 0xC0) == 0x80) /* don't start inside a UTF-8 character */
        end++;
    snprintf(to, size, "...%s", end);
}

static void compose(airbend_error *error, const char *file, uint64_t line, char *cause) {
    /* Causes quote the input, which must not be able to break the line or steer a terminal. */
    for (char *c = cause; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7F)
            *c = '?';

    char place[sizeof error->file];
    copy_path_end(place, sizeof place, file ? file : "");
    memcpy(error->file, place, strlen(place) + 1);
    error->line = line > UINT32_MAX ? UINT32_MAX : (uint32_t)line;
    if (place[0] && line)
        snprintf(error->message, sizeof error->message, "%s:%" PRIu32 ": %.*s", place, error->line,
                 CAUSE_SIZE, cause);
    else
        snprintf(error->message, sizeof error->message, "%s%s%.*s", place, place[0] ? ": " : "",
                 CAUSE_SIZE, cause);
}

void error_set(airbend_error *error, airbend_status status, const char *file, uint64_t line,
               const char *format, ...) {
    if (!error)
        return;
    char cause[CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error->status = status;
    compose(error, file, line, cause);
}

void error_set_system(airbend_error *error, const char *file, const char *action, int code) {
    char reason[128];
    if (strerror_r(code ? code : EIO, reason, sizeof reason) != 0)
        snprintf(reason, sizeof reason, "system error %d", code);
    error_set(error, AIRBEND_EIO, file, 0, "cannot %s: %s", action, reason);
}

void error_locate(airbend_error *error, const char *file, uint64_t line) {
    if (error && !error->file[0])
        error_set(error, error->status, file, line, "%s", error->message);
}

void warn_at(warning_sink sink, const char *file, uint64_t line, const char *format, ...) {
    if (!sink.warn)
        return;
    char cause[CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    airbend_error warning;
    compose(&warning, file, line, cause);
    sink.warn(sink.user, warning.message);
}

airbend_status fail_callback(airbend_error *error, airbend_status status,
                             const airbend_error *cause) {
    if (status != AIRBEND_OK && !cause->message[0])
        return fail(error, status, "a callback failed with status %d", status);
    if (status != AIRBEND_OK && error)
        *error = *cause;
    return status;
}
