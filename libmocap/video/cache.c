#include "libmocap/video/cache.h"

#include "common/io/archive.h"
#include "common/memory.h"
#include "common/os/path.h"
#include "common/os/places.h"
#include "common/strings.h"
#include "libmocap/clip/key_index.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

/* Raise it with any change to what video_track_make finds, such as another model. */
#define TRACKING_VERSION "3"
#define EXTENSION ".track"

enum { KEY_DIGITS = 40, FRAME_BYTES = sizeof(double) + sizeof(observation) };

static const archive_format FORMAT = {"AIRTRACK", 1, "video track"};

void fingerprint_add(fingerprint *self, const void *bytes, size_t size) {
    uint64_t hash = self->hash;
    for (size_t i = 0; i < size; i++)
        hash = key_append(hash, ((const char *)bytes)[i]);
    *self = (fingerprint){self->size + size, hash, (uint32_t)crc32_z(self->crc, bytes, size)};
}

typedef struct cache_place {
    char *folder, *path; /* NULL if there is no cache */
} cache_place;

static airbend_status find_place(fingerprint key, cache_place *place) {
    if (!place_of_cache("videos", &place->folder))
        return AIRBEND_ENOMEM;
    if (place->folder)
        place->path =
            format_text("%s/%016" PRIx64 "%016" PRIx64 "%08" PRIx32 "-" TRACKING_VERSION EXTENSION,
                        place->folder, key.hash, key.size, key.crc);
    return place->path || !place->folder ? AIRBEND_OK : AIRBEND_ENOMEM;
}

static airbend_status leave_place(cache_place *place, airbend_status status, airbend_error *error) {
    free(place->folder);
    free(place->path);
    return status == AIRBEND_ENOMEM ? fail_memory(error) : AIRBEND_OK;
}

/* Nobody else may have put it there. */
static bool is_own_file(const char *path, struct stat *facts) {
    return lstat(path, facts) == 0 && S_ISREG(facts->st_mode) && facts->st_uid == geteuid();
}

static airbend_status read_track(const char *path, video_track *track) {
    archive_reader *from;
    TRY(archive_load(FROM_PATH(path), &FORMAT, &from, NULL));
    archive_expect(from, "SEEN");
    track->width = (int32_t)archive_get_u32(from);
    track->height = (int32_t)archive_get_u32(from);
    track->count = archive_get_count(from, FRAME_BYTES);
    track->times = archive_get_array(from, track->count, sizeof(double));
    track->seen = archive_get_array(from, track->count * OBSERVATION_FLOATS, sizeof(float));
    archive_require(from, track->count > 0);
    archive_leave(from);
    return archive_close(from, NULL);
}

static void put_track(archive_writer *to, const void *object) {
    const video_track *track = object;
    archive_begin(to, "SEEN");
    archive_put_u32(to, (uint32_t)track->width);
    archive_put_u32(to, (uint32_t)track->height);
    archive_put_u64(to, track->count);
    archive_put_array(to, track->times, track->count, sizeof(double));
    archive_put_array(to, track->seen, track->count * OBSERVATION_FLOATS, sizeof(float));
    archive_end(to);
}

airbend_status cache_load(fingerprint key, video_track *track, airbend_error *error) {
    cache_place place = {0};
    struct stat facts;
    airbend_status status = find_place(key, &place);
    if (place.path && is_own_file(place.path, &facts)) {
        if ((status = read_track(place.path, track)) == AIRBEND_OK)
            utimensat(AT_FDCWD, place.path, NULL, 0);
        else
            video_track_free(track);
    }
    return leave_place(&place, status, error);
}

typedef struct cache_entry {
    char *path;
    time_t used;
    uint64_t size;
} cache_entry;

static int newest_first(const void *first, const void *second) {
    const cache_entry *a = first, *b = second;
    return (a->used < b->used) - (a->used > b->used);
}

static bool is_entry_name(const char *name) {
    return strspn(name, "0123456789abcdef") == KEY_DIGITS && text_ends_with(name, EXTENSION);
}

/* Only ever removes files with names like its own. */
static airbend_status make_room(const char *folder, uint64_t room) {
    folder_listing listing;
    airbend_status status = folder_list(folder, &listing, NULL);
    cache_entry *entries = alloc_array(listing.count, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; entries && i < listing.count; i++) {
        char *path = path_join(folder, listing.names[i]);
        struct stat facts;
        status = path ? status : AIRBEND_ENOMEM;
        if (path && is_entry_name(listing.names[i]) && is_own_file(path, &facts))
            entries[count++] = (cache_entry){path, facts.st_mtime, (uint64_t)facts.st_size};
        else
            free(path);
    }
    if (entries)
        qsort(entries, count, sizeof *entries, newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if ((total += entries[i].size) > room)
            unlink(entries[i].path);
        free(entries[i].path);
    }
    status = entries ? status : AIRBEND_ENOMEM;
    free(entries);
    folder_listing_free(&listing);
    return status;
}

static airbend_status store_at(const cache_place *place, const video_track *track, uint64_t room) {
    if (!is_folder(place->folder)) {
        TRY(folder_create(place->folder, NULL));
        chmod(place->folder, S_IRWXU);
    }
    unlink(place->path); /* so that a link there is not followed */
    TRY(make_room(place->folder, room));
    return archive_save(TO_PATH(place->path), &FORMAT, put_track, track, NULL);
}

airbend_status cache_store(fingerprint key, const video_track *track, uint64_t most_bytes,
                           airbend_error *error) {
    cache_place place = {0};
    uint64_t size = (uint64_t)track->count * FRAME_BYTES + 64;
    airbend_status status = find_place(key, &place);
    if (place.path && size <= most_bytes)
        status = store_at(&place, track, most_bytes - size);
    return leave_place(&place, status, error);
}
