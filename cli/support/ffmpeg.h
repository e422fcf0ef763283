/* MP4 through the ffmpeg program, for movie.c. No shell is involved. Calls that return false have
 * printed their own message. */
#ifndef CLI_FFMPEG_H
#define CLI_FFMPEG_H

#include "cli/support/picture.h"

#include <sys/types.h>

typedef struct ffmpeg {
    const char *name; /* the output, as messages call it */
    pid_t process;    /* 0 when none is running */
    int frames, complaints;
} ffmpeg;

bool ffmpeg_start(ffmpeg *self, const char *name, const char *path, int width, int height,
                  double fps);
bool ffmpeg_add(ffmpeg *self, const picture *frame);
bool ffmpeg_finish(ffmpeg *self);
/* Harmless when none is running. */
void ffmpeg_abandon(ffmpeg *self);

#endif
