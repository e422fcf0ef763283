/* Little-endian bytes, built up in memory. A buffer remembers that it ran out. */
#ifndef LIBSMOKE_IO_BYTES_H
#define LIBSMOKE_IO_BYTES_H

#include "common/memory.h"

#include <string.h>

/* Arrays of floats are copied as they lie. */
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "volume files need a little-endian processor"
#endif

typedef struct byte_buffer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} byte_buffer;

/* Room for `size` more bytes, which are not yet counted; NULL when memory runs out. */
static inline uint8_t *bytes_room(byte_buffer *self, size_t size) {
    self->failed = self->failed || !RESERVE(self->data, self->capacity, self->size + size + 1);
    return self->failed ? NULL : self->data + self->size;
}

static inline void bytes_put(byte_buffer *self, const void *data, size_t size) {
    uint8_t *room = bytes_room(self, size);
    if (room && size) {
        memcpy(room, data, size);
        self->size += size;
    }
}

/* The lowest `size` bytes of the value. */
static inline void bytes_put_integer(byte_buffer *self, uint64_t value, size_t size) {
    bytes_put(self, &value, size);
}

#endif
