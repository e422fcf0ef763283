#include "common/io/zip_read.h"

#include "common/error.h"
#include "common/io/binary.h"
#include "common/memory.h"

#include <stdio.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { LOCAL_SIZE = 30, CENTRAL_SIZE = 46, END_SIZE = 22, LOCATOR64_SIZE = 20 };
enum { PIECE = 1 << 20, MOST_DEFLATE_RATIO = 1040 };

typedef struct zip_entry {
    uint64_t plain_size, packed_size, offset;
    uint32_t checksum, method;
} zip_entry;

static bool holds(const zip_archive *self, uint64_t offset, uint64_t size) {
    return offset <= self->size && size <= self->size - offset;
}

static uint64_t field_at(const zip_archive *self, uint64_t offset, size_t size) {
    return holds(self, offset, size) ? bytes_little_endian(self->data + offset, size) : 0;
}

/* Where the directory starts, or past the end. */
static uint64_t find_directory(const zip_archive *self) {
    for (size_t comment = 0; comment <= UINT16_MAX && END_SIZE + comment <= self->size; comment++) {
        uint64_t end = self->size - END_SIZE - comment, locator = end - LOCATOR64_SIZE;
        if (field_at(self, end, 4) != END_MAGIC)
            continue;
        uint64_t wide_end = field_at(self, locator + 8, 8);
        bool is_wide = field_at(self, locator, 4) == LOCATOR64_MAGIC &&
                       field_at(self, wide_end, 4) == END64_MAGIC;
        return is_wide ? field_at(self, wide_end + 48, 8) : field_at(self, end + 16, 4);
    }
    return UINT64_MAX;
}

static zip_entry read_entry(const zip_archive *self, uint64_t at) {
    zip_entry entry = {field_at(self, at + 24, 4), field_at(self, at + 20, 4),
                       field_at(self, at + 42, 4), (uint32_t)field_at(self, at + 16, 4),
                       (uint32_t)field_at(self, at + 10, 2)};
    uint64_t extra = at + CENTRAL_SIZE + field_at(self, at + 28, 2),
             extras_end = extra + field_at(self, at + 30, 2);
    while (extra < extras_end && field_at(self, extra, 2) != ZIP64_TAG)
        extra += 4 + field_at(self, extra + 2, 2);
    uint64_t wide = extra + 4;
    uint64_t *const numbers[] = {&entry.plain_size, &entry.packed_size, &entry.offset};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (*numbers[i] == OVERFLOWED) {
            *numbers[i] = field_at(self, wide, 8);
            wide += 8;
        }
    return entry;
}

static airbend_status inflate_start(const uint8_t *packed, size_t packed_size, uint8_t *plain,
                                    size_t size) {
    z_stream stream = {.next_in = packed, .avail_in = (uInt)packed_size, .next_out = plain};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return AIRBEND_ENOMEM;
    int result = Z_OK;
    while (result == Z_OK && stream.total_out < size) {
        stream.avail_out = (uInt)MIN(size - stream.total_out, PIECE);
        result = inflate(&stream, Z_NO_FLUSH);
    }
    bool is_full = stream.total_out == size;
    inflateEnd(&stream);
    return is_full ? AIRBEND_OK : result == Z_MEM_ERROR ? AIRBEND_ENOMEM : AIRBEND_EPARSE;
}

static airbend_status unpack(const zip_archive *self, zip_entry entry, size_t size,
                             uint8_t **content) {
    uint64_t start = entry.offset + LOCAL_SIZE + field_at(self, entry.offset + 26, 2) +
                     field_at(self, entry.offset + 28, 2);
    bool is_deflated = entry.method == Z_DEFLATED;
    if (field_at(self, entry.offset, 4) != LOCAL_MAGIC || !holds(self, start, entry.packed_size) ||
        (entry.method != 0 && !is_deflated) ||
        entry.plain_size > entry.packed_size * (is_deflated ? MOST_DEFLATE_RATIO : 1))
        return AIRBEND_EPARSE;
    *content = alloc_array(size + 1, 1);
    if (!*content)
        return AIRBEND_ENOMEM;
    if (is_deflated)
        TRY(inflate_start(self->data + start, entry.packed_size, *content, size));
    else
        memcpy(*content, self->data + start, size);
    bool is_intact = size < entry.plain_size || crc32_z(0, *content, size) == entry.checksum;
    return is_intact ? AIRBEND_OK : AIRBEND_EPARSE;
}

static uint64_t next_entry(const zip_archive *self, uint64_t at) {
    return at + CENTRAL_SIZE + field_at(self, at + 28, 2) + field_at(self, at + 30, 2) +
           field_at(self, at + 32, 2);
}

bool zip_next_name(const zip_archive *self, uint64_t *cursor, char *name, size_t room) {
    uint64_t at = *cursor ? *cursor : find_directory(self), length = field_at(self, at + 28, 2);
    if (field_at(self, at, 4) != CENTRAL_MAGIC || !holds(self, at + CENTRAL_SIZE, length))
        return false;
    snprintf(name, room, "%.*s", (int)length, (const char *)self->data + at + CENTRAL_SIZE);
    *cursor = next_entry(self, at);
    return true;
}

airbend_status zip_extract(const zip_archive *self, const char *name, size_t most,
                           uint8_t **content, uint64_t *size, airbend_error *error) {
    uint64_t at = find_directory(self);
    *content = NULL;
    if (field_at(self, at, 4) != CENTRAL_MAGIC)
        return fail_at(error, AIRBEND_EPARSE, self->name, 0, "not an NPZ file, or cut short");
    for (; field_at(self, at, 4) == CENTRAL_MAGIC; at = next_entry(self, at)) {
        size_t length = strlen(name);
        if (field_at(self, at + 28, 2) != length || !holds(self, at + CENTRAL_SIZE, length) ||
            memcmp(self->data + at + CENTRAL_SIZE, name, length) != 0)
            continue;
        zip_entry entry = read_entry(self, at);
        *size = entry.plain_size;
        airbend_status status = unpack(self, entry, (size_t)MIN(entry.plain_size, most), content);
        if (status == AIRBEND_OK)
            return status;
        free(*content);
        *content = NULL;
        return status == AIRBEND_ENOMEM
                   ? fail_memory(error)
                   : fail_at(error, AIRBEND_EPARSE, self->name, 0, "%s is damaged", name);
    }
    return AIRBEND_OK;
}
