#define _GNU_SOURCE
#include "cli/support/overwrite.h"

#include "cli/support/message.h"
#include "cli/support/origin.h"
#include "common/memory.h"
#include "common/os/attribute.h"
#include "common/os/destination.h"
#include "common/os/lock.h"
#include "common/os/path.h"
#include "common/strings.h"

#include <search.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { MARK_REACH = 1024 };

/* A file under any of its names or, with a name, a place in a folder. */
typedef struct file_key {
    dev_t device;
    ino_t inode;
    char name[];
} file_key;

/* Trees of file_key, since a manifest may list a million files. */
static void *inputs, *outputs;
/* The outputs whose origin will be recorded. */
typedef struct claim {
    char *path;
    bool is_performance;
} claim;
static claim *claims;
static size_t claim_count, claim_capacity;
static bool forced, reads_a_pipe;

static int compare_keys(const void *first, const void *second) {
    const file_key *a = first, *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return a->inode != b->inode ? (a->inode < b->inode ? -1 : 1) : strcmp(a->name, b->name);
}

static void *or_exit(void *memory) {
    cli_exit_unless(memory || cli_out_of_memory());
    return memory;
}

static file_key *new_key(const struct stat *facts, const char *name) {
    file_key *key = or_exit(malloc(sizeof *key + strlen(name) + 1));
    *key = (file_key){facts->st_dev, facts->st_ino};
    memcpy(key->name, name, strlen(name) + 1);
    return key;
}

/* Takes the key. Returns whether it is new to the tree. */
static bool add_key(void **tree, file_key *key) {
    bool is_new = *(file_key **)or_exit(tsearch(key, tree, compare_keys)) == key;
    if (!is_new)
        free(key);
    return is_new;
}

/* Takes the key, which may be NULL. */
static bool has_key(void *const *tree, file_key *key) {
    bool found = key && tfind(key, tree, compare_keys);
    free(key);
    return found;
}

/* NULL unless the path is a plain file. "-" may be one, through the shell's < or >. */
static file_key *key_of_file(const char *path, int standard_stream) {
    struct stat facts;
    int failed = strcmp(path, "-") == 0 ? fstat(standard_stream, &facts) : stat(path, &facts);
    return !failed && S_ISREG(facts.st_mode) ? new_key(&facts, "") : NULL;
}

/* The place that writing the path would fill, whether or not a file is there yet. Outputs are kept
 * by place, since a replaced file's number is soon given to another. */
static file_key *key_of_place(const char *path) {
    char *target;
    if (destination_find_target(path, &target) != 0 || !target)
        return NULL;
    char *folder = or_exit(path_beside(target, "."));
    struct stat facts;
    file_key *key = stat(folder, &facts) == 0 ? new_key(&facts, path_last_part(target)) : NULL;
    free(folder);
    free(target);
    return key;
}

bool cli_is_live(const char *path) {
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static void complain_of_input(const char *path) {
    cli_note("'%s' is an input, and would be overwritten", path);
}

void cli_reads(const char *path) {
    if (!path)
        return;
    reads_a_pipe |= cli_is_live(path) && !is_folder(path);
    file_key *file = key_of_file(path, STDIN_FILENO);
    if (!file || !add_key(&inputs, file))
        return;
    origin_add_input(path);
    if (!outputs)
        return;
    char *redirected = strcmp(path, "-") == 0 ? realpath("/dev/stdin", NULL) : NULL;
    bool is_output = has_key(&outputs, key_of_place(redirected ? redirected : path));
    if (is_output)
        complain_of_input(redirected ? redirected : path);
    free(redirected);
    if (is_output)
        exit(EXIT_BAD_USAGE);
}

void cli_opening(void *unused, const char *path) {
    (void)unused;
    cli_reads(path);
}

bool cli_spares_inputs(const char *path) {
    bool is_input = has_key(&inputs, key_of_file(path, STDOUT_FILENO));
    if (is_input)
        complain_of_input(path);
    return !is_input;
}

static bool is_named_as_picture(const char *path) {
    static const char *const extensions[] = {".png", ".gif", ".vdb", ".npz", ".npz.gz"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_ends_with(path, extensions[i]))
            return true;
    return false;
}

/* Past any gzip, and with a zero byte after it. */
static size_t read_start(const char *path, char start[MARK_REACH + 1]) {
    gzFile file = gzopen(path, "rbe");
    int got = file ? gzread(file, start, MARK_REACH) : 0;
    gzclose(file);
    start[MAX(got, 0)] = '\0';
    return (size_t)MAX(got, 0);
}

static bool has_mark(const char *start, size_t size, const char *mark) {
    for (size_t length; size > 0; mark += length + 1) {
        length = strcspn(mark, "|");
        if (memmem(start, size, mark, length))
            return true;
        if (!mark[length])
            break;
    }
    return false;
}

/* Of the files that we write. Timelines and an avatar's matches begin with the time too. */
static bool is_motion(const char *start) {
    return text_starts_with(start, "HIERARCHY") || text_starts_with(start, "glTF") ||
           (text_starts_with(start, "time,") && !text_starts_with(start, "time,gesture,") &&
            !text_starts_with(start, "time,section,"));
}

static bool is_earlier_result(const char *path, const char *mark) {
    if (strcmp(mark, CLI_RECORDING) == 0 || is_marked_as_performance(path))
        return false;
    char start[MARK_REACH + 1];
    size_t size = read_start(path, start);
    /* Motion whose source has been recorded over is the only copy of that take. */
    if (strcmp(mark, CLI_DERIVED) == 0)
        return size > 0 && origin_is_this_command(path) &&
               (!is_motion(start) || origin_has_its_inputs(path));
    if (strcmp(mark, CLI_PICTURE) != 0)
        return has_mark(start, size, mark);
    /* Cameras and microphones write these too. */
    if (text_ends_with(path, ".mp4") || text_ends_with(path, ".wav"))
        return origin_is_ours(path);
    return is_named_as_picture(path) || has_mark(start, size, "\x89PNG");
}

static bool needs_force(const char *path, const char *mark) {
    char *target = NULL;
    struct stat facts;
    bool would_replace = !forced && stat(path, &facts) == 0 && facts.st_size > 0 &&
                         (destination_find_target(path, &target) != 0 || target);
    free(target);
    return would_replace && !is_earlier_result(path, mark);
}

void cli_writes(const char *path, const char *mark) {
    if (!path)
        return;
    if (!cli_spares_inputs(path))
        exit(EXIT_BAD_USAGE);
    file_key *place = key_of_place(path);
    if (place && !add_key(&outputs, place)) {
        cli_note("'%s' is named twice", path);
        exit(EXIT_BAD_USAGE);
    }
    if (needs_force(path, mark)) {
        /* A folder or manifest that is yet to be read may list it. */
        cli_note(
            "%s is already there, and may be the only copy of a recording or of other work; "
            "choose another name or, if this command does not read it, replace it with --force",
            path);
        exit(EXIT_BAD_DATA);
    }
    bool is_performance = place && strcmp(mark, CLI_RECORDING) == 0;
    if (!is_performance && (strcmp(mark, CLI_DERIVED) != 0 || cli_is_live(path)))
        return;
    or_exit(RESERVE(claims, claim_capacity, claim_count + 1) ? claims : NULL);
    claims[claim_count++] = (claim){or_exit(copy_text(path)), is_performance};
    cli_exit_unless(!is_performance || file_reserve_name(path) ||
                    cli_fail("another program is recording to %s", path));
}

bool cli_is_recording(const char *path) {
    for (size_t i = 0; i < claim_count; i++)
        if (claims[i].is_performance && strcmp(claims[i].path, path) == 0)
            return true;
    return false;
}

void cli_outputs_are_done(void) {
    for (size_t i = 0; i < claim_count; i++) {
        if (claims[i].is_performance)
            mark_as_performance(claims[i].path);
        else if (!reads_a_pipe)
            origin_record(claims[i].path);
    }
}

void cli_set_force(bool force) {
    forced = force;
}

bool cli_is_forced(void) {
    return forced;
}
