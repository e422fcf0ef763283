/* Pictures, and the files that hold one or many. Calls that return false or NULL have printed
 * their own message. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "common/draw/draw.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Fills it with an opaque 0xRRGGBB colour. */
bool picture_create(picture *self, int width, int height, uint32_t color);
void picture_free(picture *self);

/* Alpha is stored only if some pixel is not opaque. */
bool picture_write_png(const picture *self, const char *path);

/* Frames written as they come, in constant memory. */
typedef struct movie movie;

enum { MOVIE_SOUND_RATE = 48000 };

/* Whether the path is NAME.gif, NAME.mp4, NAME%04d.png, or NAME.png, which keeps the last frame. */
bool movie_accepts(const char *path);
/* A PNG sequence is numbered from `first_number`. MP4 needs the ffmpeg program. NAME.wav is a movie
 * that keeps only its sound. */
movie *movie_open(const char *path, int width, int height, double fps, int64_t first_number);
/* The same, for a performance. Only such a movie can be published. */
movie *movie_open_live(const char *path, int width, int height, double fps, int64_t first_number);
bool movie_add(movie *self, const picture *frame);
/* Mono, from -1 to 1, for MP4 and WAV. The first must come before any picture. */
bool movie_add_sound(movie *self, const float *samples, size_t count);
/* After each frame: puts the movie in place as it is so far, where no later mishap removes it. */
bool movie_publish(movie *self);
/* Each frees self. A partial movie, of a run that was cut short, replaces no earlier one.
 * Discarding keeps the files of a sequence that are in place, and accepts NULL. */
bool movie_finish(movie *self);
bool movie_finish_partial(movie *self);
void movie_discard(movie *self);

#endif
