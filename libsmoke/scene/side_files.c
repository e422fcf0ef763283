#include "libsmoke/scene/side_files.h"

#include "common/error.h"
#include "common/io/input.h"
#include "common/memory.h"
#include "common/os/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { SUFFIX_SIZE = 64 };

/* A file that can't be read counts as different. */
static airbend_status compare_file(const char *path, const scene_file *content, bool *is_same,
                                   airbend_error *error) {
    struct stat facts;
    *is_same = false;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        (uint64_t)facts.st_size != content->size)
        return AIRBEND_OK;
    input *from = NULL;
    char *bytes = NULL;
    size_t size = 0;
    airbend_status status = input_open(path, &from, NULL);
    if (status == AIRBEND_OK)
        status = input_read_all(from, &bytes, &size, NULL);
    *is_same =
        status == AIRBEND_OK && size == content->size && memcmp(bytes, content->bytes, size) == 0;
    free(bytes);
    input_close(from);
    return status == AIRBEND_ENOMEM ? fail_memory(error) : AIRBEND_OK;
}

/* Creating exclusively leaves no moment at which another writer's file could be replaced. */
static airbend_status try_name(side_file *self, const scene_file *content, bool *is_placed,
                               airbend_error *error) {
    FILE *file = fopen(self->path, "wbxe");
    if (!file && errno == EEXIST)
        return compare_file(self->path, content, is_placed, error);
    if (!file)
        return fail_system(error, self->path, "write", errno);
    *is_placed = self->is_new = true;
    int code = fwrite(content->bytes, 1, content->size, file) == content->size ? 0 : errno;
    if (fclose(file) != 0 && code == 0)
        code = errno;
    return code ? fail_system(error, self->path, "write", code) : AIRBEND_OK;
}

airbend_status side_files_add(side_files *self, const scene_file *content, const char *extension,
                              const char **name, airbend_error *error) {
    size_t folder_length = (size_t)(path_last_part(self->scene_path) - self->scene_path);
    size_t stem_end = folder_length + strcspn(self->scene_path + folder_length, ".");
    if (!RESERVE(self->items, self->capacity, self->count + 1))
        return fail_memory(error);
    char *path = alloc_array(stem_end + SUFFIX_SIZE, 1);
    if (!path)
        return fail_memory(error);
    side_file *added = &self->items[self->count++];
    *added = (side_file){.path = memcpy(path, self->scene_path, stem_end)};
    *name = path + folder_length;

    snprintf(path + stem_end, SUFFIX_SIZE, "-%zu.%s", self->count, extension);
    for (size_t attempt = 2;; attempt++) {
        bool is_placed;
        TRY(try_name(added, content, &is_placed, error));
        if (is_placed)
            return AIRBEND_OK;
        snprintf(path + stem_end, SUFFIX_SIZE, "-%zu-%zu.%s", self->count, attempt, extension);
    }
}

void side_files_release(side_files *self, bool keep) {
    for (size_t i = 0; i < self->count; i++) {
        if (!keep && self->items[i].is_new)
            remove(self->items[i].path);
        free(self->items[i].path);
    }
    free(self->items);
}
