/* Raw pictures and sound as one Matroska stream, for ffmpeg to read from one pipe. Two pipes could
 * leave each program waiting for the other. These make the bytes that go before the data. */
#ifndef CLI_MATROSKA_H
#define CLI_MATROSKA_H

#include <stddef.h>
#include <stdint.h>

typedef struct matroska_bytes {
    uint8_t at[400];
    size_t size;
} matroska_bytes;

typedef enum matroska_track { MATROSKA_RGBA = 1, MATROSKA_MONO_16_BIT } matroska_track;

matroska_bytes matroska_start(int width, int height, double fps, int sample_rate);
/* Comes before `size` bytes of a track. */
matroska_bytes matroska_block(matroska_track track, double seconds, size_t size);

#endif
