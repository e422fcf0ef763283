#include "cli/support/matroska.h"

#include <math.h>
#include <string.h>

/* The elements' ids, from RFC 8794 and RFC 9559. */
enum {
    EBML = 0x1A45DFA3,
    DOC_TYPE = 0x4282,
    SEGMENT = 0x18538067,
    INFO = 0x1549A966,
    TIMESTAMP_SCALE = 0x2AD7B1,
    TRACKS = 0x1654AE6B,
    TRACK_ENTRY = 0xAE,
    TRACK_NUMBER = 0xD7,
    TRACK_TYPE = 0x83,
    CODEC_ID = 0x86,
    DEFAULT_DURATION = 0x23E383,
    VIDEO = 0xE0,
    PIXEL_WIDTH = 0xB0,
    PIXEL_HEIGHT = 0xBA,
    UNCOMPRESSED_FOURCC = 0x2EB524,
    AUDIO = 0xE1,
    SAMPLING_FREQUENCY = 0xB5,
    BIT_DEPTH = 0x6264,
    CLUSTER = 0x1F43B675,
    TIMESTAMP = 0xE7,
    SIMPLE_BLOCK = 0xA3
};

enum { NANOSECONDS_A_TICK = 1000, SIZE_BYTES = 5, KEY_FRAME = 0x80 };
#define UNKNOWN_SIZE 0x7FFFFFFFFull

static void put(matroska_bytes *to, uint64_t value, int size) {
    while (size-- > 0)
        to->at[to->size++] = (uint8_t)(value >> 8 * size);
}

/* Returns where its content starts. */
static size_t begin(matroska_bytes *to, uint32_t id, uint64_t size) {
    put(to, id, 1 + (id > 0xFF) + (id > 0xFFFF) + (id > 0xFFFFFF));
    put(to, (UNKNOWN_SIZE + 1) | size, SIZE_BYTES);
    return to->size;
}

/* `more` bytes of it are still to come. */
static void end(matroska_bytes *to, size_t start, uint64_t more) {
    size_t size = to->size;
    to->size = start - SIZE_BYTES;
    put(to, (UNKNOWN_SIZE + 1) | (size - start + more), SIZE_BYTES);
    to->size = size;
}

static void put_number(matroska_bytes *to, uint32_t id, uint64_t value) {
    begin(to, id, 8);
    put(to, value, 8);
}

static void put_text(matroska_bytes *to, uint32_t id, const char *text) {
    begin(to, id, strlen(text));
    while (*text)
        put(to, (uint8_t)*text++, 1);
}

/* The tracks' numbers are also their types. */
static size_t begin_track(matroska_bytes *to, matroska_track track, const char *codec) {
    size_t start = begin(to, TRACK_ENTRY, 0);
    put_number(to, TRACK_NUMBER, track);
    put_number(to, TRACK_TYPE, track);
    put_text(to, CODEC_ID, codec);
    return start;
}

matroska_bytes matroska_start(int width, int height, double fps, int sample_rate) {
    matroska_bytes bytes = {{0}, 0}, *to = &bytes;
    size_t outer = begin(to, EBML, 0);
    put_text(to, DOC_TYPE, "matroska");
    end(to, outer, 0);
    begin(to, SEGMENT, UNKNOWN_SIZE);
    outer = begin(to, INFO, 0);
    put_number(to, TIMESTAMP_SCALE, NANOSECONDS_A_TICK);
    end(to, outer, 0);

    outer = begin(to, TRACKS, 0);
    size_t track = begin_track(to, MATROSKA_RGBA, "V_UNCOMPRESSED");
    put_number(to, DEFAULT_DURATION, (uint64_t)llround(1e9 / fps));
    size_t inner = begin(to, VIDEO, 0);
    put_number(to, PIXEL_WIDTH, (uint64_t)width);
    put_number(to, PIXEL_HEIGHT, (uint64_t)height);
    put_text(to, UNCOMPRESSED_FOURCC, "RGBA");
    end(to, inner, 0);
    end(to, track, 0);

    double rate = sample_rate;
    uint64_t rate_bits;
    memcpy(&rate_bits, &rate, sizeof rate);
    track = begin_track(to, MATROSKA_MONO_16_BIT, "A_PCM/INT/LIT");
    inner = begin(to, AUDIO, 0);
    put_number(to, SAMPLING_FREQUENCY, rate_bits);
    put_number(to, BIT_DEPTH, 16);
    end(to, inner, 0);
    end(to, track, 0);
    end(to, outer, 0);
    return bytes;
}

matroska_bytes matroska_block(matroska_track track, double seconds, size_t size) {
    matroska_bytes bytes = {{0}, 0}, *to = &bytes;
    size_t cluster = begin(to, CLUSTER, 0);
    put_number(to, TIMESTAMP, (uint64_t)llround(seconds * 1e9 / NANOSECONDS_A_TICK));
    size_t block = begin(to, SIMPLE_BLOCK, 0);
    put(to, 0x80 | track, 1);
    put(to, 0, 2); /* its time within the cluster */
    put(to, KEY_FRAME, 1);
    end(to, block, size);
    end(to, cluster, size);
    return bytes;
}
