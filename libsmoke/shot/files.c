#define _GNU_SOURCE
#include "libsmoke/shot/files.h"

#include "common/os/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { MARK_REACH = 1024 };

const char *path_in(path_text path, const char *folder, const char *name, const char *suffix) {
    if (snprintf(path, PATH_MAX, "%s/%s%s", folder, name, suffix) >= PATH_MAX)
        path[0] = '\0';
    return path;
}

const char *folder_of(path_text folder, const char *path) {
    int length = (int)(path_last_part(path) - path);
    snprintf(folder, PATH_MAX, "%.*s", length > 1 ? length - 1 : 1, length ? path : ".");
    return folder;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_has_content(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && facts.st_size > 0;
}

bool exists_in(const char *folder, const char *prefix, const char *name) {
    path_text path;
    return file_exists(path_in(path, folder, prefix, name));
}

bool has_content_in(const char *folder, const char *name) {
    path_text path;
    return file_has_content(path_in(path, folder, name, ""));
}

void remove_in(const char *folder, const char *prefix, const char *name) {
    path_text path;
    remove(path_in(path, folder, prefix, name));
}

bool file_has_mark(const char *path, const char *mark) {
    char start[MARK_REACH];
    gzFile file = file_has_content(path) ? gzopen(path, "rbe") : NULL;
    int size = file ? gzread(file, start, sizeof start) : 0;
    gzclose(file);
    return size > 0 && memmem(start, (size_t)size, mark, strlen(mark));
}

bool is_same_file(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool would_replace(const char *path) {
    char *target = NULL;
    bool would = file_has_content(path) && (destination_find_target(path, &target) != 0 || target);
    free(target);
    return would;
}

airbend_status spare_other_kind(const char *path, const char *mark, airbend_error *error) {
    if (!would_replace(path) || file_has_mark(path, mark))
        return AIRBEND_OK;
    return fail(error, AIRBEND_EIO,
                "%s is already there, and may be the only copy of a recording or of other work; "
                "choose another name, or replace it with --force",
                path);
}

int file_append(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "ae");
    if (!file)
        return errno;
    int code = fwrite(data, 1, size, file) == size ? 0 : errno;
    return fclose(file) == 0 ? code : errno;
}

airbend_status file_read_lines(const char *path, folder_listing *lines, airbend_error *error) {
    *lines = (folder_listing){0};
    FILE *file = fopen(path, "re");
    if (!file)
        return errno == ENOENT || errno == ENOTDIR ? AIRBEND_OK
                                                   : fail_system(error, path, "read", errno);
    bool has_memory = true;
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    while (has_memory && (length = getline(&line, &capacity, file)) > 0)
        if (line[length - 1] == '\n') {
            line[length - 1] = '\0';
            has_memory = folder_listing_add(lines, line);
        }
    airbend_status status = has_memory && feof(file) ? AIRBEND_OK
                            : !has_memory || errno == ENOMEM
                                ? fail_memory(error)
                                : fail_system(error, path, "read", errno);
    free(line);
    fclose(file);
    return status;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void names_sort(folder_listing *names) {
    if (names->count)
        qsort(names->names, names->count, sizeof *names->names, compare_names);
}

bool names_have(const folder_listing *names, const char *name) {
    return names->count &&
           bsearch(&name, names->names, names->count, sizeof *names->names, compare_names);
}
