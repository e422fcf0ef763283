/* FNV-1a, to tell whether inputs have changed. */
#ifndef LIBSMOKE_SCENE_HASH_H
#define LIBSMOKE_SCENE_HASH_H

#include <stdint.h>
#include <string.h>

#define HASH_START 0xCBF29CE484222325u

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001B3u;
    return hash;
}

/* The terminator counts, so neighbouring texts can't run together. */
static inline uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

#endif
