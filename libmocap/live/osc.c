#include "libmocap/live/osc.h"

#include "common/io/binary.h"
#include "common/memory.h"

#include <math.h>
#include <string.h>

static const char BUNDLE_MARK[8] = "#bundle";
enum { WORD = 4, BUNDLE_HEADER = 16, MAX_NESTING = 8, IMMEDIATELY = 1 };
#define TAG_UNITS_PER_SECOND 0x1p32
/* Far beyond any room, even in millimetres. */
#define LARGEST_VALUE 1e6

typedef struct cursor {
    const unsigned char *at;
    size_t left;
} cursor;

static uint64_t big_endian(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* The next `size` bytes, which are padded to a whole word; NULL if they aren't there. */
static const unsigned char *take(cursor *from, uint64_t size) {
    if (size > from->left || round_up((size_t)size, WORD) > from->left)
        return NULL;
    const unsigned char *bytes = from->at;
    from->at += round_up((size_t)size, WORD);
    from->left -= round_up((size_t)size, WORD);
    return bytes;
}

static const char *take_text(cursor *from) {
    const unsigned char *end = memchr(from->at, '\0', from->left);
    return end ? (const char *)take(from, (size_t)(end - from->at) + 1) : NULL;
}

static bool take_number(cursor *from, char type, double *number) {
    size_t size = type == 'i' || type == 'f' ? WORD : 2 * WORD;
    const unsigned char *bytes = take(from, size);
    if (!bytes)
        return false;
    uint64_t bits = big_endian(bytes, size);
    if (type == 'f') {
        *number = float_of_bits((uint32_t)bits);
    } else if (type == 'd') {
        memcpy(number, &bits, sizeof *number);
    } else {
        *number = type == 'i' ? (double)(int32_t)(uint32_t)bits : (double)(int64_t)bits;
    }
    return true;
}

static bool read_message(cursor from, osc_message *message) {
    message->count = 0;
    if (!(message->address = take_text(&from)) || message->address[0] != '/')
        return false;
    const char *types = from.left ? take_text(&from) : ",";
    if (!types || *types++ != ',')
        return false;
    message->types = types;
    for (; *types && strchr("sSifhdTF", *types) && message->count < OSC_MAX_ARGUMENTS; types++) {
        size_t index = message->count++;
        message->texts[index] = NULL;
        message->numbers[index] = NAN;
        if (*types == 'T' || *types == 'F')
            message->numbers[index] = *types == 'T';
        else if (*types == 's' || *types == 'S'
                     ? !(message->texts[index] = take_text(&from))
                     : !take_number(&from, *types, &message->numbers[index]))
            return false;
    }
    return true;
}

static bool is_bundle(const void *packet, size_t size) {
    return size >= BUNDLE_HEADER && memcmp(packet, BUNDLE_MARK, sizeof BUNDLE_MARK) == 0;
}

double osc_bundle_time(const void *packet, size_t size) {
    if (!is_bundle(packet, size))
        return NAN;
    uint64_t tag = big_endian((const unsigned char *)packet + sizeof BUNDLE_MARK, sizeof tag);
    return tag > IMMEDIATELY ? (double)tag / TAG_UNITS_PER_SECOND : NAN;
}

static bool visit_element(cursor from, int depth, osc_visit_fn *visit, void *user) {
    if (from.left == 0 || from.left % WORD != 0 || depth > MAX_NESTING)
        return false;
    if (!is_bundle(from.at, from.left)) {
        osc_message message;
        if (!read_message(from, &message))
            return false;
        visit(user, &message);
        return true;
    }
    take(&from, BUNDLE_HEADER);
    for (const unsigned char *prefix; (prefix = take(&from, WORD));) {
        uint64_t size = big_endian(prefix, WORD);
        const unsigned char *element = take(&from, size);
        if (!element || !visit_element((cursor){element, (size_t)size}, depth + 1, visit, user))
            return false;
    }
    return true;
}

bool osc_visit(const void *packet, size_t size, osc_visit_fn *visit, void *user) {
    return visit_element((cursor){packet, size}, 0, visit, user);
}

bool osc_get_floats(const osc_message *message, size_t first, size_t count, float *values) {
    for (size_t i = 0; i < count; i++) {
        if (first + i >= message->count || !(fabs(message->numbers[first + i]) < LARGEST_VALUE))
            return false;
        values[i] = (float)message->numbers[first + i];
    }
    return true;
}

static void put_word(osc_bundle *self, uint32_t word) {
    for (int shift = 24; shift >= 0; shift -= 8)
        self->bytes[self->size++] = (unsigned char)(word >> shift);
}

static void put_text(osc_bundle *self, const char *text) {
    while (*text)
        self->bytes[self->size++] = (unsigned char)*text++;
    do
        self->bytes[self->size++] = '\0';
    while (self->size % WORD != 0);
}

void osc_bundle_start(osc_bundle *self, double seconds) {
    bool fits = seconds > 0 && seconds < TAG_UNITS_PER_SECOND;
    uint64_t tag = fits ? (uint64_t)(seconds * TAG_UNITS_PER_SECOND) : IMMEDIATELY;
    self->size = 0;
    put_text(self, BUNDLE_MARK);
    put_word(self, (uint32_t)(tag >> 32));
    put_word(self, (uint32_t)tag);
}

void osc_bundle_add(osc_bundle *self, const char *address, const char *types, const char *text,
                    const float *numbers) {
    size_t start = self->size;
    self->size += WORD;
    put_text(self, address);
    self->bytes[self->size++] = ',';
    put_text(self, types);
    for (; *types; types++) {
        uint32_t word;
        if (*types == 's') {
            put_text(self, text);
            continue;
        }
        if (*types == 'i')
            word = (uint32_t)(int32_t)*numbers;
        else
            memcpy(&word, numbers, sizeof word);
        put_word(self, word);
        numbers++;
    }
    size_t end = self->size;
    self->size = start;
    put_word(self, (uint32_t)(end - start - WORD));
    self->size = end;
}
