#include "libsmoke/shot/finished_run.h"

#include "common/os/destination.h"
#include "libsmoke/shot/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool is_finished_run(const char *folder) {
    return has_content_in(folder, RUN_SUMMARY) && has_content_in(folder, RUN_SCENE);
}

/* Its summary's version says so, unless it was resumed since. Its scene then still has this
 * comment, which later releases word otherwise. */
bool is_v1_run(const char *folder) {
    path_text path;
    return file_has_mark(path_in(path, folder, RUN_SUMMARY, ""), "SMOKESUM\1") ||
           file_has_mark(path_in(path, folder, RUN_SCENE, ""), "; the lowest corner, in metres\n");
}

bool is_scene_of_v1_run(const char *path) {
    path_text folder;
    return strcmp(path_last_part(path), RUN_SCENE) == 0 &&
           is_finished_run(folder_of(folder, path)) && is_v1_run(folder);
}

bool is_marked_as_other(const char *folder, const char *name) {
    return exists_in(folder, RUN_OTHERS "/", name);
}

/* It writes over `folder`. */
static airbend_status mark(path_text folder, const char *name, airbend_error *error) {
    char *marks = path_join(folder, RUN_OTHERS);
    airbend_status status = marks ? folder_create(marks, error) : fail_memory(error);
    int code = status == AIRBEND_OK ? file_append(path_in(folder, marks, name, ""), "", 0) : 0;
    if (code != 0)
        status = fail_system(error, marks, "write", code);
    free(marks);
    return status;
}

/* A link leads into the run's folder as well as a name does. */
static airbend_status spare_or_mark(const char *path, bool marks, airbend_error *error) {
    path_text folder;
    char *target;
    if (destination_find_target(path, &target) == ENOMEM)
        return fail_memory(error);
    airbend_status status = AIRBEND_OK;
    if (target && is_finished_run(folder_of(folder, target)) &&
        !is_marked_as_other(folder, path_last_part(target))) {
        if (marks)
            status = mark(folder, path_last_part(target), error);
        else if (file_has_content(target))
            status = fail(error, AIRBEND_EIO,
                          "%s is part of a batch's finished run; choose another name, or replace "
                          "it with --force",
                          path);
    }
    free(target);
    return status;
}

airbend_status finished_run_spare(const char *path, airbend_error *error) {
    return spare_or_mark(path, false, error);
}

airbend_status finished_run_mark(const char *path, airbend_error *error) {
    return spare_or_mark(path, true, error);
}
