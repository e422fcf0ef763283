#include "cli/smoke/batch/run_folder.h"

#include "cli/smoke/common.h"
#include "cli/smoke/outputs.h"
#include "cli/support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* An empty file of this name, the inputs' hash and the kinds of output says whose a partial folder
 * is. */
#define STAMP "inputs-"
#define CHECKPOINT "checkpoint"

typedef char path_text[PATH_MAX];

/* A path that is too long comes out empty, and so can't be opened. */
static const char *join(path_text path, const char *folder, const char *name, const char *suffix) {
    if (snprintf(path, PATH_MAX, "%s/%s%s", folder, name, suffix) >= PATH_MAX)
        path[0] = '\0';
    return path;
}

static bool complain(const char *path, const char *action) {
    cli_note("%s: cannot %s: %s", path, action, strerror(errno));
    return false;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The outputs that the batch asks for, by their names within a folder. */
static cli_list list_outputs(const plan *batch, const char *names[WRITE_KINDS]) {
    size_t count = 0;
    for (int kind = 0; kind < WRITE_KINDS; kind++)
        if (batch->writes[kind])
            names[count++] = written_names[kind];
    return (cli_list){names, count};
}

static bool has_file(const char *folder, const char *pattern, int64_t number) {
    path_text path;
    char *name = cli_numbered_path(pattern, number);
    struct stat facts;
    bool exists = name && stat(join(path, folder, name, ""), &facts) == 0 && facts.st_size > 0;
    free(name);
    return exists;
}

static bool has_all_files(const plan *batch, const variation *run, const char *folder) {
    const char *const always[] = {RUN_SCENE, RUN_TIMELINE, RUN_PREVIEW, batch->stats};
    bool has_all = true;
    for (size_t i = 0; i < sizeof always / sizeof *always && always[i]; i++)
        has_all = has_all && has_file(folder, always[i], 0);
    for (int kind = 0; kind < WRITE_KINDS; kind++) {
        int64_t count = cli_is_numbered(written_names[kind]) ? run->info.frames : 1;
        for (int64_t index = 0; index < count && has_all && batch->writes[kind]; index++)
            has_all = has_file(folder, written_names[kind], run->info.start_frame + index);
    }
    return has_all;
}

static bool has_same_inputs(const variation *run, const char *folder) {
    path_text path;
    smoke_summary *summary;
    if (smoke_summary_load(join(path, folder, RUN_SUMMARY, ""), &summary, NULL) != AIRBEND_OK)
        return false;
    const char *inputs = smoke_summary_note(summary, INPUTS_NOTE);
    bool is_same = inputs && strcmp(inputs, run->inputs) == 0;
    smoke_summary_free(summary);
    return is_same;
}

bool run_is_finished(const plan *batch, const variation *run) {
    path_text folder;
    join(folder, batch->folder, run->name, "");
    return has_same_inputs(run, folder) && has_all_files(batch, run, folder);
}

bool run_is_outdated(const plan *batch, const variation *run) {
    path_text folder;
    join(folder, batch->folder, run->name, "");
    return file_exists(folder) && !has_same_inputs(run, folder);
}

void run_log_outcome(const plan *batch, int64_t number, const char *failure) {
    char name[RUN_NAME_SIZE];
    path_text path;
    plan_run_name(batch, number, name);
    join(path, batch->folder, name, RUN_LOG_SUFFIX);
    FILE *log = failure ? fopen(path, "we") : NULL;
    if (log) {
        fprintf(log, "%s\n", failure);
        fclose(log);
    } else if (!failure) {
        unlink(path);
    }
}

bool run_has_failed(const plan *batch, int64_t number) {
    char name[RUN_NAME_SIZE];
    path_text path;
    plan_run_name(batch, number, name);
    return file_exists(join(path, batch->folder, name, RUN_LOG_SUFFIX));
}

/* ---- Tidying ---- */

static bool is_temporary(const char *name) {
    return starts_with(name, ".airbend-");
}

static bool is_scaffolding(const char *name) {
    return is_temporary(name) || starts_with(name, STAMP) || starts_with(name, CHECKPOINT);
}

/* "smoke_0012.vdb" or "scene-1.obj" */
static bool is_numbered_from(const char *name, const char *prefix) {
    if (!starts_with(name, prefix))
        return false;
    size_t digits = strspn(name + strlen(prefix), "-0123456789");
    return digits > 0 && name[strlen(prefix) + digits] == '.';
}

/* Whatever else is in a run's folder was put there by its user, and is never removed. */
static bool is_ours(const char *name) {
    const char *const fixed[] = {RUN_SCENE,
                                 RUN_TIMELINE,
                                 RUN_SUMMARY,
                                 RUN_PREVIEW,
                                 written_names[WRITE_GIF],
                                 written_names[WRITE_MP4]};
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++)
        if (strcmp(name, fixed[i]) == 0)
            return true;
    return is_scaffolding(name) || is_numbered_from(name, "smoke_") ||
           is_numbered_from(name, "scene-");
}

/* Removes the chosen files. With `heir`, moves there any others that it lacks, and removes the
 * rest. */
static void sweep(const char *folder, bool (*is_chosen)(const char *name), const char *heir) {
    name_list list;
    list_folder(folder, &list);
    for (size_t i = 0; i < list.count; i++) {
        path_text path, new_path;
        join(path, folder, list.names[i], "");
        if (is_chosen(list.names[i]) ||
            (heir && file_exists(join(new_path, heir, list.names[i], ""))))
            unlink(path);
        else if (heir)
            rename(path, new_path);
    }
    name_list_free(&list);
}

/* ---- Making ---- */

/* Waits for any other process that is making this run. Returns the locked folder, or -1. */
static int claim(const char *partial) {
    for (;;) {
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            return -1;
        struct stat held, named;
        int descriptor = open(partial, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (descriptor < 0 && lstat(partial, &named) != 0)
            continue;
        if (descriptor < 0)
            return -1;
        /* Some network file systems have no locks. Shards never overlap, so they need none. */
        if (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
            close(descriptor);
            return -1;
        }
        if (fstat(descriptor, &held) != 0 ||
            (stat(partial, &named) == 0 && held.st_ino == named.st_ino))
            return descriptor;
        close(descriptor); /* it was finished and renamed meanwhile */
    }
}

static bool prepare(const plan *batch, const variation *run, const char *partial) {
    path_text path, stamp;
    airbend_error error;
    unsigned kinds = 0;
    for (int kind = 0; kind < WRITE_KINDS; kind++)
        kinds |= (unsigned)batch->writes[kind] << kind;
    char owner[sizeof run->inputs + 16];
    snprintf(owner, sizeof owner, "%s-%u", run->inputs, kinds);
    if (file_exists(join(stamp, partial, STAMP, owner))) {
        sweep(partial, is_temporary, NULL);
        return true;
    }
    sweep(partial, is_scaffolding, NULL);
    sweep(partial, is_ours, NULL);
    cli_file file;
    return succeeded(smoke_scene_write(run->scene, join(path, partial, RUN_SCENE, ""), &error),
                     &error) &&
           succeeded(
               smoke_timeline_write(run->timeline, join(path, partial, RUN_TIMELINE, ""), &error),
               &error) &&
           succeeded(smoke_summary_save(run->notes, join(path, partial, RUN_SUMMARY, ""), &error),
                     &error) &&
           cli_file_open(&file, stamp) && cli_file_commit(&file);
}

/* It works from within the folder, so that a % in the batch's path is not taken for a number. */
static int simulate(const plan *batch, int folder, shot of) {
    const char *names[WRITE_KINDS];
    of.outputs = list_outputs(batch, names);
    of.stats = batch->stats;
    of.preview = RUN_PREVIEW;
    of.summary = RUN_SUMMARY;
    of.checkpoint = CHECKPOINT;
    of.checkpoint_seconds = batch->checkpoint_seconds;
    of.resumes = true;

    int home = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int status = home >= 0 && fchdir(folder) == 0 ? shot_run(&of) : -1;
    if (status < 0 || fchdir(home) != 0)
        status = cli_fail("cannot change folder: %s", strerror(errno));
    if (home >= 0)
        close(home);
    return status;
}

/* Outputs of other kinds stay if they show the same smoke. */
static bool publish(const variation *run, const char *partial, const char *folder) {
    path_text path;
    bool is_same = has_same_inputs(run, folder);
    unlink(join(path, folder, RUN_SUMMARY, ""));
    sweep(folder, is_same ? is_scaffolding : is_ours, partial);
    sweep(partial, is_scaffolding, NULL);
    return rename(partial, folder) == 0 || complain(folder, "write");
}

static int make_folder(const plan *batch, const variation *run, shot of) {
    path_text folder, partial;
    join(folder, batch->folder, run->name, "");
    int lock = claim(join(partial, batch->folder, run->name, RUN_PARTIAL_SUFFIX));
    if (lock < 0)
        return complain(partial, "write") ? 0 : EXIT_BAD_DATA;
    int status = 0;
    if (run_is_finished(batch, run)) {
        sweep(partial, is_ours, NULL);
        rmdir(partial);
    } else {
        status = prepare(batch, run, partial) ? simulate(batch, lock, of) : EXIT_BAD_DATA;
        if (status == 0 && !publish(run, partial, folder))
            status = EXIT_BAD_DATA;
    }
    close(lock);
    return status;
}

int run_make(const plan *batch, int64_t number, size_t threads, airbend_progress_fn *progress,
             void *user) {
    variation run;
    airbend_error error;
    int status = EXIT_BAD_DATA;
    if (succeeded(plan_draw(batch, number, &run, &error), &error) &&
        succeeded(smoke_scene_check(run.scene, run.timeline, NULL, NULL, &error), &error))
        status = make_folder(batch, &run,
                             (shot){run.scene, run.timeline, .threads = {threads},
                                    .progress = progress, .user = user});
    variation_release(&run);
    return status;
}
