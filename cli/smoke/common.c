#include "cli/smoke/common.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

void *new_array(size_t count, size_t size) {
    void *items = calloc(count ? count : 1, size);
    if (!items)
        cli_note("out of memory");
    return items;
}

char *new_text(const char *format, ...) {
    va_list measuring, writing;
    va_start(measuring, format);
    va_copy(writing, measuring);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measuring) + 1;
    char *text = new_array(size, 1);
    if (text)
        vsnprintf(text, size, format, writing);
    va_end(measuring);
    va_end(writing);
    return text;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}
