/* The container of every stored format. All of it is little-endian:
 *     8-byte magic, u32 version, payload, u32 CRC-32 of all that precedes it
 * Both sides remember their first failure, so only the last call needs checking. */
#ifndef COMMON_ARCHIVE_H
#define COMMON_ARCHIVE_H

#include <airbend/base.h>

typedef struct archive_format {
    char magic[9];    /* eight characters */
    uint32_t version; /* the one written, and the newest that can be read */
    const char *noun; /* for messages: "gesture model" */
} archive_format;

typedef struct archive_writer archive_writer;

airbend_status archive_create(const char *path, const archive_format *format, archive_writer **out,
                              airbend_error *error);
void archive_put_u32(archive_writer *self, uint32_t value);
void archive_put_u64(archive_writer *self, uint64_t value);
void archive_put_float(archive_writer *self, float value);
void archive_put_double(archive_writer *self, double value);
void archive_put_text(archive_writer *self, const char *text);
/* `count` numbers of 1, 2, 4 or 8 bytes each. The count itself is not stored. */
void archive_put_array(archive_writer *self, const void *items, size_t count, size_t size);
/* Each frees self. */
airbend_status archive_commit(archive_writer *self, airbend_error *error);
void archive_discard(archive_writer *self);

typedef struct archive_reader archive_reader;

/* Checks the magic, version and checksum. */
airbend_status archive_open(const char *path, const archive_format *format, archive_reader **out,
                            airbend_error *error);
uint32_t archive_version(const archive_reader *self);
/* After a failure these give 0 or NULL. */
uint32_t archive_get_u32(archive_reader *self);
uint64_t archive_get_u64(archive_reader *self);
float archive_get_float(archive_reader *self);
double archive_get_double(archive_reader *self);
/* A u64 that counts things of at least `least_size` bytes each, which the file must have room for.
 */
size_t archive_get_count(archive_reader *self, size_t least_size);
/* In new memory, allocated only if the file holds that much. Arrays are 64-byte aligned. */
char *archive_get_text(archive_reader *self);
void *archive_get_array(archive_reader *self, size_t count, size_t size);
/* Into the caller's memory. */
void archive_get_into(archive_reader *self, void *items, size_t count, size_t size);
/* Marks the file as damaged unless `holds`. Returns whether all is well so far. */
bool archive_require(archive_reader *self, bool holds);
/* Reports the first failure, or bytes left unread. Frees self. */
airbend_status archive_close(archive_reader *self, airbend_error *error);

#endif
