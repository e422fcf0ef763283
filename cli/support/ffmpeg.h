/* MP4 through the ffmpeg program, for movie.c. No shell is involved. Calls that return false have
 * printed their own message. */
#ifndef CLI_FFMPEG_H
#define CLI_FFMPEG_H

#include "cli/support/file.h"
#include "cli/support/picture.h"

#include <sys/types.h>

typedef struct ffmpeg {
    const char *name; /* the output, as messages call it */
    pid_t process;    /* 0 when none is running */
    int frames, complaints;
    int width, height;
    double fps;
    bool is_live, has_sound;
    int64_t frame_count, sample_count;
} ffmpeg;

/* A live movie is written in fragments, so that it plays however it is cut off, and the file may be
 * committed while ffmpeg goes on writing. */
bool ffmpeg_start(ffmpeg *self, const cli_file *file, int width, int height, double fps,
                  bool is_live);
/* Before the first picture: starts it again, for a movie that also takes sound. */
bool ffmpeg_expect_sound(ffmpeg *self, const cli_file *file);
bool ffmpeg_add(ffmpeg *self, const picture *frame);
/* Samples of two bytes each, the low one first. */
bool ffmpeg_add_sound(ffmpeg *self, const uint8_t *samples, size_t count);
bool ffmpeg_finish(ffmpeg *self);
/* Harmless when none is running. */
void ffmpeg_abandon(ffmpeg *self);

#endif
