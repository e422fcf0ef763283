#include "common/io/input.h"

#include "common/error.h"
#include "common/io/source.h"
#include "common/io/utf8.h"
#include "common/memory.h"

#include <errno.h>
#include <string.h>

enum { CHUNK = 65536 };

typedef struct byte_queue {
    char *bytes;
    size_t start, end, capacity;
} byte_queue;

struct input {
    source *from;
    byte_queue ready;
    bool is_text, ended, after_carriage_return;
    uint64_t line_number;
    char *decoded; /* the last line that was not ASCII */
};

static size_t queued(const byte_queue *queue) {
    return queue->end - queue->start;
}

static bool make_room(byte_queue *queue, size_t room) {
    if (queue->start > 0) {
        memmove(queue->bytes, queue->bytes + queue->start, queued(queue));
        queue->end -= queue->start;
        queue->start = 0;
    }
    return RESERVE(queue->bytes, queue->capacity, queue->end + room + INPUT_PADDING);
}

static airbend_status wrap(source *from, input **out, airbend_error *error) {
    input *self = alloc_array(1, sizeof *self);
    if (!self || !make_room(&self->ready, CHUNK)) {
        free(self);
        source_close(from);
        return fail_memory(error);
    }
    self->from = from;
    *out = self;
    return AIRBEND_OK;
}

airbend_status input_open(const char *path, input **out, airbend_error *error) {
    *out = NULL;
    source *from;
    TRY(source_open(path, &from, error));
    return wrap(from, out, error);
}

airbend_status input_open_memory(const void *data, size_t size, const char *name, input **out,
                                 airbend_error *error) {
    *out = NULL;
    source *from;
    TRY(source_open_memory(data, size, name, &from, error));
    return wrap(from, out, error);
}

airbend_status input_open_at(input_place place, input **out, airbend_error *error) {
    *out = NULL;
    if (place.is_memory && !place.data && place.size > 0)
        return fail(error, AIRBEND_EINVAL, "the data is NULL");
    return place.is_memory ? input_open_memory(place.data, place.size, "memory", out, error)
                           : input_open(place.path, out, error);
}

airbend_status input_feed(input *self, const char *text, size_t size, airbend_error *error) {
    if (!make_room(&self->ready, size))
        return fail_memory(error);
    memcpy(self->ready.bytes + self->ready.end, text, size);
    self->ready.end += size;
    return AIRBEND_OK;
}

void input_close(input *self) {
    if (!self)
        return;
    source_close(self->from);
    free(self->ready.bytes);
    free(self->decoded);
    free(self);
}

const char *input_name(const input *self) {
    return source_name(self->from);
}

bool input_is_pipe(const input *self) {
    return source_is_pipe(self->from);
}

bool input_is_plain_file(const input *self) {
    return source_is_plain_file(self->from);
}

uint64_t input_line_number(const input *self) {
    return self->line_number;
}

static airbend_status fill(input *self, size_t room, airbend_error *error) {
    byte_queue *queue = &self->ready;
    if (!make_room(queue, room))
        return fail_memory(error);
    size_t got;
    TRY(source_read(self->from, queue->bytes + queue->end, room, &got, error));
    queue->end += got;
    self->ended = got == 0;
    return AIRBEND_OK;
}

/* The LF of a CRLF is dropped late, so that a line which ends in CR is never waited on. */
static void finish_line_end(input *self) {
    if (self->after_carriage_return && queued(&self->ready) > 0) {
        self->ready.start += self->ready.bytes[self->ready.start] == '\n';
        self->after_carriage_return = false;
    }
}

airbend_status input_peek(input *self, size_t wanted, const char **data, size_t *size,
                          airbend_error *error) {
    for (finish_line_end(self); queued(&self->ready) < wanted && !self->ended;
         finish_line_end(self))
        TRY(fill(self, CHUNK, error));
    *data = self->ready.bytes + self->ready.start;
    *size = queued(&self->ready);
    return AIRBEND_OK;
}

void input_skip(input *self, size_t size) {
    self->ready.start += MIN(size, queued(&self->ready));
}

/* Our own files are easily given in the wrong place on a command line. */
static airbend_status refuse_stored_file(input *self, airbend_error *error) {
    enum { MAGIC_SIZE = 8 };
    static const char *const KINDS[][2] = {
        {"AIRBGEST", "gesture model"},    {"AIRBWEB\n", "gesture index"},
        {"ABBLENDS", "blend space"},      {"SMOKESUM", "smoke summary"},
        {"SMOKESIM", "smoke checkpoint"}, {"SMKSOLVE", "smoke solver state"},
        {"AIRBMODL", "modal model"}};
    const char *data;
    size_t size;
    TRY(input_peek(self, 3, &data, &size, error)); /* a file shows more, and a pipe need not wait */
    for (size_t i = 0; size >= MAGIC_SIZE && i < COUNT_OF(KINDS); i++)
        if (memcmp(data, KINDS[i][0], MAGIC_SIZE) == 0)
            return fail_at(error, AIRBEND_EPARSE, input_name(self), 0,
                           "this is a %s; expected a recording, a table or other text here",
                           KINDS[i][1]);
    return AIRBEND_OK;
}

airbend_status input_as_text(input *self, airbend_error *error) {
    if (self->is_text)
        return AIRBEND_OK;
    TRY(refuse_stored_file(self, error));
    const char *data;
    size_t size;
    TRY(input_peek(self, 3, &data, &size, error));
    if (size >= 2 && (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0))
        return fail_at(error, AIRBEND_EPARSE, input_name(self), 0,
                       "it is UTF-16; save it as UTF-8, or convert it with "
                       "'iconv -f UTF-16 -t UTF-8'");
    if (size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0)
        input_skip(self, 3);
    self->is_text = true;
    return AIRBEND_OK;
}

airbend_status input_read_all(input *self, char **data, size_t *size, airbend_error *error) {
    *data = NULL;
    *size = 0;
    while (!self->ended) {
        uint64_t known = source_known_size(self->from);
        if (queued(&self->ready) + known > MIN(INPUT_MAX_BYTES, SIZE_MAX / 2))
            return fail_at(error, AIRBEND_ELIMIT, input_name(self), 0,
                           "it is larger than the limit of %d GiB", (int)(INPUT_MAX_BYTES >> 30));
        /* Leaving a chunk spare lets the read that finds the end do without growing. */
        if (!make_room(&self->ready, (size_t)known + CHUNK))
            return fail_memory(error);
        TRY(fill(self, (size_t)MAX(known, CHUNK), error));
    }
    finish_line_end(self);
    if (!make_room(&self->ready, 0))
        return fail_memory(error);
    byte_queue all = self->ready, empty = {0};
    if (!make_room(&empty, 0))
        return fail_memory(error);
    self->ready = empty;
    memset(all.bytes + all.end, 0, INPUT_PADDING);
    *data = all.bytes;
    *size = all.end;
    return AIRBEND_OK;
}

/* Sets *length to that of the next line, reading until it is all there. */
static airbend_status find_line_end(input *self, size_t *length, airbend_error *error) {
    byte_queue *queue = &self->ready;
    for (*length = 0;;) {
        finish_line_end(self);
        queue->bytes[queue->end] = '\0';
        const char *line = queue->bytes + queue->start;
        *length += strcspn(line + *length, "\r\n");
        if (*length > INPUT_MAX_LINE)
            return fail_at(error, AIRBEND_ELIMIT, input_name(self), self->line_number + 1,
                           "the line is longer than the limit of %zu MiB", INPUT_MAX_LINE >> 20);
        if (*length < queued(queue) && line[*length] == '\0')
            return fail_at(error, AIRBEND_EPARSE, input_name(self), self->line_number + 1,
                           "found a zero byte, so this is not a text file, or it is damaged, or it "
                           "is UTF-16 and must be saved as UTF-8");
        if (*length < queued(queue) || self->ended)
            return AIRBEND_OK;
        TRY(fill(self, CHUNK, error));
    }
}

static bool is_ascii(const char *text, size_t size) {
    uint64_t bits = 0, eight;
    for (size_t at = 0; size >= sizeof eight && at < size; at += sizeof eight) {
        memcpy(&eight, text + MIN(at, size - sizeof eight), sizeof eight);
        bits |= eight;
    }
    while (size > 0 && size < sizeof eight)
        bits |= (uint8_t)text[--size];
    return !(bits & 0x8080808080808080u);
}

airbend_status input_line(input *self, char **line, size_t *length, airbend_error *error) {
    *line = NULL;
    TRY(input_as_text(self, error));
    size_t size;
    TRY(find_line_end(self, &size, error));
    if (length)
        *length = 0;
    if (queued(&self->ready) == 0)
        return AIRBEND_OK;
    char *text = self->ready.bytes + self->ready.start;
    self->after_carriage_return = text[size] == '\r';
    input_skip(self, size + 1);
    self->line_number++;
    if (size > 0 && text[size - 1] == '\x1A') /* DOS's end-of-file mark */
        size--;
    text[size] = '\0';
    if (!is_ascii(text, size)) { /* only for speed: decoding leaves ASCII as it is */
        free(self->decoded);
        if (!(text = self->decoded = utf8_from_bytes(text)))
            return errno == ENOMEM ? fail_memory(error)
                                   : fail_system(error, input_name(self), "decode the text", errno);
        size = strlen(text);
    }
    *line = text;
    if (length)
        *length = size;
    return AIRBEND_OK;
}
