/* Filling in the caller's airbend_error, and passing on warnings. */
#ifndef COMMON_ERROR_H
#define COMMON_ERROR_H

#include <airbend/base.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Returns from the calling function unless the call succeeds. */
#define TRY(call)                            \
    do {                                     \
        airbend_status try_status_ = (call); \
        if (try_status_ != AIRBEND_OK)       \
            return try_status_;              \
    } while (0)

/* These evaluate to the status: `return fail_at(error, AIRBEND_EPARSE, path, line, "...")`. They
 * are macros so that static analysis sees the value. error and file may be NULL, line 0. */
#define fail_at(error, status, file, line, ...) \
    (error_set(error, status, file, line, __VA_ARGS__), (airbend_status)(status))
#define fail(error, status, ...) fail_at(error, status, NULL, 0, __VA_ARGS__)
#define fail_memory(error) fail(error, AIRBEND_ENOMEM, "out of memory")
#define fail_canceled(error) fail(error, AIRBEND_ECANCELED, "canceled")
/* "file: cannot ACTION: " and the system's words for the errno value `code`. */
#define fail_system(error, file, action, code) \
    (error_set_system(error, file, action, code), (airbend_status)AIRBEND_EIO)

void error_set(airbend_error *error, airbend_status status, const char *file, uint64_t line,
               const char *format, ...) PRINTF_LIKE(5);
void error_set_system(airbend_error *error, const char *file, const char *action, int code);

/* Adds a place to an error that has none yet. */
void error_locate(airbend_error *error, const char *file, uint64_t line);

typedef struct warning_sink {
    airbend_warning_fn *warn; /* may be NULL */
    void *user;
} warning_sink;

void warn_at(warning_sink sink, const char *file, uint64_t line, const char *format, ...)
    PRINTF_LIKE(4);

/* Passes on a host callback's failure. `cause` was zeroed before the call, and may still be. */
airbend_status fail_callback(airbend_error *error, airbend_status status,
                             const airbend_error *cause);

#endif
