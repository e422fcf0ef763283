/* The movies of picture.h: one interface over GIF, MP4, PNG and WAV. */
#include "cli/support/picture.h"

#include "cli/support/ffmpeg.h"
#include "cli/support/file.h"
#include "cli/support/gif.h"
#include "cli/support/message.h"
#include "cli/support/origin.h"
#include "cli/support/png_sequence.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/strings.h"
#include "common/text/numbered.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum movie_kind { NO_MOVIE, GIF, MP4, PNG_SEQUENCE, LAST_PNG, WAV } movie_kind;

struct movie {
    movie_kind kind;
    char *path;
    int64_t frame_count, sample_count;
    bool is_live, failed;
    cli_file file;
    char *buffer; /* the stream's, for a live GIF */
    gif_writer *gif;
    ffmpeg encoder;
    png_sequence frames;
    picture last;
    double last_published; /* on clock_now's clock; 0 before */
};

static movie_kind kind_of(const char *path) {
    if (text_ends_with(path, ".png"))
        return is_numbered(path) ? PNG_SEQUENCE : LAST_PNG;
    if (text_ends_with(path, ".wav"))
        return WAV;
    return text_ends_with(path, ".gif") ? GIF : text_ends_with(path, ".mp4") ? MP4 : NO_MOVIE;
}

bool movie_accepts(const char *path) {
    return kind_of(path) != NO_MOVIE && kind_of(path) != WAV;
}

static bool had_memory(bool had) {
    return had || cli_out_of_memory();
}

/* With room for any frame in the buffer, the file on disk ends after a whole one. */
static bool keep_gif_whole(movie *self, int width, int height) {
    size_t size = 2 * (size_t)width * (size_t)height + BUFSIZ;
    self->file.to.ending = GIF_TRAILER;
    self->buffer = malloc(size);
    return had_memory(self->buffer && setvbuf(self->file.stream, self->buffer, _IOFBF, size) == 0);
}

/* The longest sizes stand for "until the end", as in a pipe. */
static void put_wav_header(movie *self, int64_t samples) {
    uint32_t size = (uint32_t)MIN(2 * samples, (int64_t)UINT32_MAX - 37);
    const uint32_t words[] = {0x46464952 /* RIFF */,
                              size + 36,
                              0x45564157 /* WAVE */,
                              0x20746D66 /* fmt */,
                              16,
                              0x10001 /* PCM, mono */,
                              MOVIE_SOUND_RATE,
                              2 * MOVIE_SOUND_RATE,
                              0x100002 /* 16 bits, in 2 bytes */,
                              0x61746164 /* data */,
                              size};
    for (size_t i = 0; i < sizeof words; i++)
        fputc((int)(words[i / 4] >> 8 * (i % 4) & 0xFF), self->file.stream);
}

static void update_wav_header(movie *self) {
    if (self->file.to.target && fseek(self->file.stream, 0, SEEK_SET) == 0) {
        put_wav_header(self, self->sample_count);
        fseek(self->file.stream, 0, SEEK_END);
    }
}

static bool start(movie *self, int width, int height, double fps, int64_t first_number) {
    switch (self->kind) {
    case GIF:
        return cli_file_open(&self->file, self->path) &&
               (!self->is_live || keep_gif_whole(self, width, height)) &&
               had_memory((self->gif = gif_open(&self->file, width, height, fps)) != NULL);
    case MP4:
        return cli_file_open(&self->file, self->path) &&
               ffmpeg_start(&self->encoder, &self->file, width, height, fps, self->is_live);
    case WAV:
        if (!cli_file_open(&self->file, self->path))
            return false;
        put_wav_header(self, UINT32_MAX);
        return true;
    case LAST_PNG:
        return cli_can_write(self->path) && picture_create(&self->last, width, height, 0);
    case PNG_SEQUENCE:
        self->frames = png_sequence_start(self->path, first_number, self->is_live);
        return true;
    default:
        cli_note("%s: expected a name that ends in .gif, .mp4 or .png", self->path);
        return false;
    }
}

static movie *create(const char *path, int width, int height, double fps, int64_t first_number,
                     bool is_live) {
    movie *self = calloc(1, sizeof *self);
    if (!had_memory(self != NULL))
        return NULL;
    self->kind = kind_of(path);
    self->path = strdup(path);
    self->is_live = is_live;
    if (had_memory(self->path != NULL) && start(self, width, height, fps, first_number))
        return self;
    movie_discard(self);
    return NULL;
}

movie *movie_open(const char *path, int width, int height, double fps, int64_t first_number) {
    return create(path, width, height, fps, first_number, false);
}

movie *movie_open_live(const char *path, int width, int height, double fps, int64_t first_number) {
    return create(path, width, height, fps, first_number, true);
}

static bool finish_gif(movie *self) {
    gif_close(self->gif);
    self->gif = NULL;
    return cli_file_commit(&self->file);
}

static bool add(movie *self, const picture *frame) {
    switch (self->kind) {
    case GIF: /* finishing a stream that has failed reports why */
        return had_memory(gif_add(self->gif, frame)) &&
               (!ferror(self->file.stream) || finish_gif(self));
    case MP4:
        return ffmpeg_add(&self->encoder, frame);
    case WAV:
        return true;
    case LAST_PNG:
        memcpy(self->last.rgba, frame->rgba, (size_t)frame->width * (size_t)frame->height * 4);
        return true;
    default:
        return png_sequence_add(&self->frames, frame);
    }
}

bool movie_add(movie *self, const picture *frame) {
    self->failed = self->failed || !add(self, frame);
    self->frame_count++;
    return !self->failed;
}

static bool add_sound(movie *self, const float *samples, size_t count) {
    enum { PIECE = 2048 };
    if (self->kind == MP4 && !self->encoder.has_sound &&
        !ffmpeg_expect_sound(&self->encoder, &self->file))
        return false;
    for (size_t done = 0; done < count; done += PIECE) {
        uint8_t bytes[2 * PIECE];
        size_t part = MIN(count - done, PIECE);
        for (size_t i = 0; i < part; i++) {
            uint16_t value = (uint16_t)lrintf(samples[done + i] * INT16_MAX);
            bytes[2 * i] = (uint8_t)value;
            bytes[2 * i + 1] = (uint8_t)(value >> 8);
        }
        if (self->kind == MP4 && !ffmpeg_add_sound(&self->encoder, bytes, part))
            return false;
        /* Committing a stream that has failed reports why. */
        if (self->kind == WAV && fwrite(bytes, 2, part, self->file.stream) != part) {
            cli_file_commit(&self->file);
            return false;
        }
    }
    self->sample_count += (int64_t)count;
    return true;
}

bool movie_add_sound(movie *self, const float *samples, size_t count) {
    self->failed = self->failed || !add_sound(self, samples, count);
    return !self->failed;
}

static bool publish(movie *self) {
    switch (self->kind) {
    case GIF:
        return cli_file_publish(&self->file);
    case MP4: /* once ffmpeg has shown that it works */
        return !self->file.stream || lseek(self->file.to.descriptor, 0, SEEK_CUR) <= 0 ||
               cli_file_commit(&self->file);
    case WAV:
        update_wav_header(self);
        return cli_file_publish(&self->file);
    case LAST_PNG:
        if (clock_now() - self->last_published < 1)
            return true;
        self->last_published = clock_now();
        return picture_write_png(&self->last, self->path);
    default:
        return png_sequence_publish(&self->frames);
    }
}

bool movie_publish(movie *self) {
    self->failed = self->failed || (self->frame_count > 0 && !publish(self));
    return !self->failed;
}

static bool finish_sequence(movie *self) {
    png_sequence *frames = &self->frames;
    if (png_frame_exists(self->path, frames->next))
        cli_note("warning: %s: the frames from %" PRId64 " on are of an earlier run", self->path,
                 frames->next);
    return png_sequence_publish(frames);
}

static bool commit_as_ours(movie *self) {
    if (!self->is_live && self->file.to.temporary)
        origin_record(self->file.to.temporary);
    return !self->file.stream || cli_file_commit(&self->file);
}

static bool finish(movie *self) {
    switch (self->kind) {
    case GIF:
        return finish_gif(self);
    case MP4:
        return ffmpeg_finish(&self->encoder) && commit_as_ours(self);
    case WAV:
        update_wav_header(self);
        return commit_as_ours(self);
    case LAST_PNG:
        return picture_write_png(&self->last, self->path);
    default:
        return finish_sequence(self);
    }
}

bool movie_finish(movie *self) {
    /* With no frames there is no valid file to leave. */
    bool is_empty = (self->kind == WAV ? self->sample_count : self->frame_count) == 0;
    bool finished = !self->failed && (is_empty || finish(self));
    movie_discard(self);
    return finished;
}

bool movie_finish_partial(movie *self) {
    if (self->frames.holds_back)
        cli_note("the frames of %s are left as they were", self->path);
    else if (!cli_keeps_earlier(self->path))
        return movie_finish(self);
    movie_discard(self);
    return true;
}

void movie_discard(movie *self) {
    if (!self)
        return;
    gif_close(self->gif);
    ffmpeg_abandon(&self->encoder);
    cli_file_discard(&self->file);
    free(self->buffer);
    png_sequence_discard(&self->frames);
    picture_free(&self->last);
    free(self->path);
    free(self);
}
