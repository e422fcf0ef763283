#include "cli/smoke/common.h"

#include <dirent.h>
#include <errno.h>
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

const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    return (hash ^ hash >> 29) + 1;
}

uint64_t mix_text(uint64_t hash, const char *text) {
    do
        hash = mix(hash, (unsigned char)*text);
    while (*text++);
    return hash;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_name(name_list *list, size_t *capacity, const char *name) {
    if (list->count == *capacity) {
        *capacity = 2 * *capacity + 64;
        char **grown = realloc(list->names, *capacity * sizeof *grown);
        if (!grown)
            return false;
        list->names = grown;
    }
    list->names[list->count] = strdup(name);
    return list->names[list->count++] != NULL;
}

bool list_folder(const char *path, name_list *list) {
    *list = (name_list){0};
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    size_t capacity = 0;
    bool has_memory = true;
    for (const struct dirent *entry; has_memory && (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            has_memory = add_name(list, &capacity, entry->d_name);
    closedir(folder);
    if (!has_memory) {
        name_list_free(list);
        errno = ENOMEM;
    } else if (list->count > 1) {
        qsort(list->names, list->count, sizeof *list->names, compare_names);
    }
    return has_memory;
}

void name_list_free(name_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (name_list){0};
}

const char *split_assignment(const char *assignment, char key[KEY_SIZE]) {
    const char *sign = strchr(assignment, '=');
    size_t length = sign ? (size_t)(sign - assignment) : 0;
    if (length == 0 || length >= KEY_SIZE)
        return NULL;
    memcpy(key, assignment, length);
    key[length] = '\0';
    return sign + 1 + strspn(sign + 1, " ");
}
