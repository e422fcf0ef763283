/* Paths and folders. */
#ifndef COMMON_OS_PATH_H
#define COMMON_OS_PATH_H

#include "common/error.h"

typedef struct folder_listing {
    char **names;
    size_t count, capacity;
} folder_listing;

bool is_folder(const char *path);
/* With its parents. It may be there already. */
airbend_status folder_create(const char *path, airbend_error *error);

/* Sorted by bytes, and without hidden files or what archivers and office programs leave behind.
 * Free it after a failure too. */
airbend_status folder_list(const char *path, folder_listing *listing, airbend_error *error);
/* The same, with those too. */
airbend_status folder_list_all(const char *path, folder_listing *listing, airbend_error *error);
/* Copies a name onto the end. False when memory runs out. */
bool folder_listing_add(folder_listing *listing, const char *name);
void folder_listing_free(folder_listing *listing);

/* What follows the last slash. */
const char *path_last_part(const char *path);

/* These are in new memory, and NULL when that runs out. An empty folder gives the name alone. */
char *path_join(const char *folder, const char *name);
/* `path` as seen from the folder that holds `base_file`. */
char *path_beside(const char *base_file, const char *path);
/* The path from the root, whether or not anything is there. */
airbend_status path_from_root(const char *path, char **out, airbend_error *error);
/* The way from one file's folder to another's, such as "../vdb/". Both folders must exist. */
airbend_status path_between_folders(const char *from_file, const char *to_file, char **out,
                                    airbend_error *error);

#endif
