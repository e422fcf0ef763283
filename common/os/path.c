#include "common/os/path.h"

#include "common/memory.h"
#include "common/strings.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    struct stat facts;
    return strcmp(path, "-") != 0 && stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

airbend_status folder_create(const char *path, airbend_error *error) {
    char *parent = copy_text(path);
    if (!parent)
        return fail_memory(error);
    for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, 0777);
        *slash = '/';
    }
    free(parent);
    int code = mkdir(path, 0777) == 0 ? 0 : errno;
    struct stat facts;
    return code == 0 || (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode))
               ? AIRBEND_OK
               : fail_system(error, path, "create the folder", code);
}

bool folder_listing_add(folder_listing *listing, const char *name) {
    if (!RESERVE(listing->names, listing->capacity, listing->count + 1) ||
        !(listing->names[listing->count] = copy_text(name)))
        return false;
    listing->count++;
    return true;
}

static int is_listed(const struct dirent *entry) {
    const char *name = entry->d_name;
    return name[0] != '.' && !text_starts_with(name, "~$") && !text_equal(name, "__MACOSX");
}

static int is_inside(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* alphasort would follow the locale. */
static int compare_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static airbend_status list_those(int (*is_wanted)(const struct dirent *), const char *path,
                                 folder_listing *listing, airbend_error *error) {
    *listing = (folder_listing){0};
    struct dirent **entries;
    int count = scandir(path, &entries, is_wanted, compare_bytes);
    if (count < 0)
        return errno == ENOMEM ? fail_memory(error) : fail_system(error, path, "open", errno);
    bool added = true;
    for (int i = 0; i < count; i++) {
        added = added && folder_listing_add(listing, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return added ? AIRBEND_OK : fail_memory(error);
}

airbend_status folder_list(const char *path, folder_listing *listing, airbend_error *error) {
    return list_those(is_listed, path, listing, error);
}

airbend_status folder_list_all(const char *path, folder_listing *listing, airbend_error *error) {
    return list_those(is_inside, path, listing, error);
}

void folder_listing_free(folder_listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        free(listing->names[i]);
    free(listing->names);
}

const char *path_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_join(const char *folder, const char *name) {
    return format_text("%s%s%s", folder, !*folder || text_ends_with(folder, "/") ? "" : "/", name);
}

char *path_beside(const char *base_file, const char *path) {
    int folder = path[0] == '/' ? 0 : (int)(path_last_part(base_file) - base_file);
    return format_text("%.*s%s", folder, base_file, path);
}

/* With no links in it, and a slash at its end. */
static airbend_status real_folder_of(const char *file, char **out, airbend_error *error) {
    char *folder = path_beside(file, "."), *real = folder ? realpath(folder, NULL) : NULL;
    int code = folder ? errno : ENOMEM;
    *out = real ? format_text("%s%s", real, real[1] ? "/" : "") : NULL;
    bool is_missing = !real && code != ENOMEM;
    free(folder);
    free(real);
    return *out         ? AIRBEND_OK
           : is_missing ? fail_system(error, file, "find its folder", code)
                        : fail_memory(error);
}

airbend_status path_from_root(const char *path, char **out, airbend_error *error) {
    char *here = NULL;
    if (path[0] != '/')
        TRY(real_folder_of("file", &here, error));
    *out = format_text("%s%s", here ? here : "", path);
    free(here);
    return *out ? AIRBEND_OK : fail_memory(error);
}

static char *way_between(const char *from, const char *to) {
    size_t shared = 0, climbs = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    for (const char *c = from + shared; *c; c++)
        climbs += *c == '/';
    size_t rest = strlen(to + shared) + 1;
    char *way = alloc_array(3 * climbs + rest, 1);
    for (size_t i = 0; way && i < 3 * climbs; i++)
        way[i] = "../"[i % 3];
    if (way)
        memcpy(way + 3 * climbs, to + shared, rest);
    return way;
}

airbend_status path_between_folders(const char *from_file, const char *to_file, char **out,
                                    airbend_error *error) {
    char *from, *to;
    TRY(real_folder_of(from_file, &from, error));
    airbend_status status = real_folder_of(to_file, &to, error);
    if (status == AIRBEND_OK && !(*out = way_between(from, to)))
        status = fail_memory(error);
    free(from);
    free(to);
    return status;
}
