#include "libsmoke/shot/stream_cache.h"

#include "common/strings.h"
#include "libsmoke/shot/files.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIECE_COUNT = 6 };

/* A frame is kept as its statistics and then its pictures and sound, as they lie in memory. */
typedef struct cached_frame {
    void *data[PIECE_COUNT];
    size_t sizes[PIECE_COUNT];
} cached_frame;

static size_t size_if(bool is_needed, const airbend_picture *of) {
    return is_needed ? (size_t)of->width * (size_t)of->height * 4 : 0;
}

static cached_frame pieces_of(const stream_cache *self, const shot_frame *frame) {
    frame_parts parts = outputs_stream_parts(self->outputs, frame->index);
    size_t cell = parts.cell ? frame->cell.pixels : 0;
    return (cached_frame){{(void *)&frame->stats, frame->picture.rgba, frame->preview.rgba,
                           frame->cell.rgba, frame->cell.motion, frame->sound},
                          {sizeof frame->stats, size_if(parts.picture, &frame->picture),
                           size_if(parts.preview, &frame->preview), 4 * cell,
                           2 * sizeof(float) * cell,
                           parts.sound ? sizeof(float) * frame->sound_room : 0}};
}

airbend_status stream_cache_open(stream_cache *self, const char *checkpoint, shot_outputs *outputs,
                                 const smoke_callbacks *host, airbend_error *error) {
    *self = (stream_cache){format_text("%s" STREAM_CACHE_SUFFIX, checkpoint), NULL, outputs};
    if (!self->path)
        return fail_memory(error);
    TRY(host_replacing(host, self->path, error));
    self->file = fopen(self->path, file_exists(self->path) ? "r+e" : "w+e");
    return self->file ? AIRBEND_OK : fail_system(error, self->path, "write", errno);
}

void stream_cache_close(stream_cache *self, bool keep) {
    if (self->file)
        fclose(self->file);
    if (self->file && !keep)
        unlink(self->path);
    free(self->path);
}

bool stream_cache_holds(const stream_cache *self, shot_frame *scratch, int64_t count) {
    uint64_t size = 0;
    for (scratch->index = 0; scratch->index < count; scratch->index++) {
        cached_frame pieces = pieces_of(self, scratch);
        for (int i = 0; i < PIECE_COUNT; i++)
            size += pieces.sizes[i];
    }
    struct stat facts;
    return fstat(fileno(self->file), &facts) == 0 && (uint64_t)facts.st_size >= size;
}

airbend_status stream_cache_restore(stream_cache *self, shot_frame *scratch, int64_t count,
                                    airbend_error *error) {
    for (scratch->index = 0; scratch->index < count; scratch->index++) {
        cached_frame pieces = pieces_of(self, scratch);
        for (int i = 0; i < PIECE_COUNT; i++)
            if (pieces.sizes[i] && fread(pieces.data[i], pieces.sizes[i], 1, self->file) != 1)
                return fail_system(error, self->path, "read", errno);
        TRY(outputs_write_movies(self->outputs, scratch, error));
        TRY(outputs_write_stats(self->outputs, scratch, error));
    }
    off_t end = ftello(self->file);
    if (fseeko(self->file, end, SEEK_SET) != 0 || ftruncate(fileno(self->file), end) != 0)
        return fail_system(error, self->path, "write", errno);
    return AIRBEND_OK;
}

airbend_status stream_cache_add(stream_cache *self, const shot_frame *frame, airbend_error *error) {
    if (!self->file)
        return AIRBEND_OK;
    cached_frame pieces = pieces_of(self, frame);
    for (int i = 0; i < PIECE_COUNT; i++)
        if (pieces.sizes[i] && fwrite(pieces.data[i], pieces.sizes[i], 1, self->file) != 1)
            return fail_system(error, self->path, "write", errno);
    return fflush(self->file) == 0 ? AIRBEND_OK : fail_system(error, self->path, "write", errno);
}
