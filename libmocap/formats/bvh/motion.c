/* MOTION's rows, a window of the file at a time. The window is cut into chunks at line ends.
 * Threads scan the chunks, and then, once each knows its first frame, turn their numbers into
 * poses. */
#include "libmocap/formats/bvh/bvh.h"

#include "common/memory.h"
#include "common/os/pool.h"
#include "libmocap/clip/axes.h"
#include "libmocap/formats/bvh/rows.h"

#include <string.h>

enum { CHUNK_BYTES = 32 << 10, WINDOW_CHUNKS = 32, WINDOW_BYTES = CHUNK_BYTES * WINDOW_CHUNKS };

typedef struct chunk {
    const char *text;
    size_t size;
    char *padded;
    uint32_t *marks;
    float *values;
    size_t padded_capacity, mark_capacity, value_capacity;
    row_report report;
    size_t first_frame;
} chunk;

typedef struct bvh_reader {
    input *from;
    const bvh_header *header;
    mocap_clip *clip;
    const bvh_kernels *kernels;
    pool *workers;
    bvh_turns *turns;
    chunk chunks[WINDOW_CHUNKS];
    size_t chunk_count;
    uint64_t line; /* the first that is not counted yet */
    bool glued, ends_mid_line;
} bvh_reader;

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bvh_turns *make_turns(const bvh_header *header, size_t joint_count) {
    bvh_turns *turns = alloc_array(joint_count / CPU_MAX_LANES + 1, sizeof *turns);
    for (size_t joint = 0; turns && joint < joint_count; joint++) {
        const bvh_joint *layout = &header->joints[joint];
        bvh_turns *group = &turns[joint / CPU_MAX_LANES];
        for (int turn = 0; turn < 3 && layout->rotation_columns[turn] != NO_COLUMN; turn++) {
            group->columns[turn][joint % CPU_MAX_LANES] = layout->rotation_columns[turn];
            group->axes[turn][layout->rotation_axes[turn]][joint % CPU_MAX_LANES] = 1;
        }
    }
    return turns;
}

static void store_row(const bvh_reader *self, const float *row, size_t frame) {
    const mocap_clip *clip = self->clip;
    self->kernels->rotate(row, self->turns, clip->joint_count, clip_frame_rotations(clip, frame));
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        if (clip->slots[joint] == NO_SLOT)
            continue;
        vec3 position = clip->offsets[joint];
        const int32_t *columns = self->header->joints[joint].position_columns;
        for (int axis = 0; axis < 3; axis++)
            if (columns[axis] != NO_COLUMN)
                *vec3_part(&position, axis) = row[columns[axis]];
        clip_frame_positions(clip, frame)[clip->slots[joint]] = position;
    }
}

static void scan_chunk(void *context, size_t index, size_t worker) {
    (void)worker;
    bvh_reader *self = context;
    chunk *part = &self->chunks[index];
    size_t columns = self->header->column_count;
    char *copy = part->padded + BVH_TEXT_PADDING;
    memset(part->padded, '\n', BVH_TEXT_PADDING);
    memcpy(copy, part->text, part->size);
    memset(copy + part->size, '\n', BVH_TEXT_PADDING);
    part->report = (row_report){0};
    if (!self->kernels->scan(copy, part->size, columns, part->marks, part->values,
                             &part->report.counts))
        bvh_read_rows(part->text, part->size, columns, part->values, &part->report);
}

static void store_chunk(void *context, size_t index, size_t worker) {
    (void)worker;
    const bvh_reader *self = context;
    const chunk *part = &self->chunks[index];
    size_t columns = self->header->column_count;
    for (size_t row = 0; row < part->report.counts.values / columns; row++)
        store_row(self, part->values + row * columns, part->first_frame + row);
}

/* Just past the first line end at or after `at`, or 0 if that is not in view. A CR that comes last
 * may be half of a CRLF. */
static size_t next_line_start(const char *text, size_t size, size_t at) {
    while (at < size && !is_line_end(text[at]))
        at++;
    if (at >= size || (text[at] == '\r' && at + 1 == size))
        return 0;
    return at + (text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1);
}

/* Cuts whole lines into chunks. *used is 0 when not even one chunk is in view. */
static airbend_status cut_chunks(bvh_reader *self, const char *text, size_t size, bool is_last,
                                 size_t *used, airbend_error *error) {
    *used = 0;
    for (self->chunk_count = 0; self->chunk_count < WINDOW_CHUNKS && *used < size;) {
        size_t end = next_line_start(text, size, *used + CHUNK_BYTES);
        if (end == 0 && !is_last)
            break;
        chunk *part = &self->chunks[self->chunk_count++];
        part->text = text + *used;
        part->size = (end ? end : size) - *used;
        size_t most_values = part->size / 2 + BVH_TEXT_PADDING;
        if (!RESERVE(part->padded, part->padded_capacity, part->size + 2 * BVH_TEXT_PADDING) ||
            !RESERVE(part->marks, part->mark_capacity, most_values) ||
            !RESERVE(part->values, part->value_capacity, most_values))
            return fail_memory(error);
        *used += part->size;
    }
    return AIRBEND_OK;
}

static airbend_status fail_row(const bvh_reader *self, const row_report *report, uint64_t line,
                               airbend_error *error) {
    const char *file = input_name(self->from);
    const char *hint = report->at_end ? "; is the file cut short?" : "";
    if (report->fault == ROW_NOT_A_NUMBER)
        return fail_at(error, AIRBEND_EPARSE, file, line, "value %zu, '%s', is not a number%s",
                       report->found, report->word, hint);
    return fail_at(error, AIRBEND_EPARSE, file, line, "expected %zu values, found %zu%s",
                   self->header->column_count, report->found, hint);
}

static airbend_status read_chunks(bvh_reader *self, airbend_error *error) {
    pool_run(self->workers, self->chunk_count, scan_chunk, self);
    size_t frame_count = self->clip->frame_count;
    for (size_t index = 0; index < self->chunk_count; index++) {
        chunk *part = &self->chunks[index];
        self->line += part->report.counts.line_ends;
        if (part->report.fault != ROW_GOOD)
            return fail_row(self, &part->report, self->line, error);
        self->glued |= part->report.glued;
        self->ends_mid_line = (unsigned char)part->text[part->size - 1] > ' ';
        part->first_frame = frame_count;
        frame_count += part->report.counts.values / self->header->column_count;
    }
    TRY(clip_resize(self->clip, frame_count, error));
    pool_run(self->workers, self->chunk_count, store_chunk, self);
    return AIRBEND_OK;
}

static airbend_status read_windows(bvh_reader *self, airbend_error *error) {
    for (size_t wanted = WINDOW_BYTES;;) {
        const char *text;
        size_t size, used;
        TRY(input_peek(self->from, wanted, &text, &size, error));
        if (size == 0)
            return AIRBEND_OK;
        TRY(cut_chunks(self, text, MIN(size, wanted), size < wanted, &used, error));
        if (used == 0 && wanted >= INPUT_MAX_LINE)
            return fail_at(error, AIRBEND_ELIMIT, input_name(self->from), self->line,
                           "a line is longer than the limit of %zu MiB", INPUT_MAX_LINE >> 20);
        if (used == 0)
            wanted *= 2;
        TRY(read_chunks(self, error));
        input_skip(self->from, used);
    }
}

/* Some exporters break each frame over several lines. A frame must still end where a line does. */
static airbend_status read_wrapped_rows(bvh_reader *self, airbend_error *error) {
    chunk *row = &self->chunks[0];
    size_t columns = self->header->column_count, filled = 0;
    for (;;) {
        char *line;
        size_t length;
        TRY(input_line(self->from, &line, &length, error));
        if (!line)
            return filled == 0 ? AIRBEND_OK : AIRBEND_EPARSE;
        if (!RESERVE(row->values, row->value_capacity, filled + length / 2 + 1))
            return fail_memory(error);
        bvh_read_rows(line, length, 0, row->values + filled, &row->report);
        filled += row->report.counts.values;
        if (row->report.fault != ROW_GOOD || filled > columns)
            return AIRBEND_EPARSE;
        if (filled == columns) {
            TRY(clip_resize(self->clip, self->clip->frame_count + 1, error));
            store_row(self, row->values, self->clip->frame_count - 1);
            filled = 0;
        }
    }
}

static airbend_status read_rows(bvh_reader *self, airbend_error *error) {
    airbend_status status = read_windows(self, error);
    const row_report *first = &self->chunks[0].report;
    if (status != AIRBEND_EPARSE || self->clip->frame_count > 0 || first->counts.values > 0 ||
        first->fault != ROW_WRONG_COUNT)
        return status;
    /* The very first row is odd. Unless wrapping explains every frame, that error stands. */
    status = read_wrapped_rows(self, error);
    if (status == AIRBEND_OK && (double)self->clip->frame_count != self->header->claimed_frames)
        return AIRBEND_EPARSE;
    return status;
}

static airbend_status check_frame_count(const bvh_reader *self, warning_sink warnings,
                                        airbend_error *error) {
    const char *file = input_name(self->from);
    size_t found = self->clip->frame_count;
    double claimed = self->header->claimed_frames;
    if (found == 0 && claimed != 0)
        return fail(error, AIRBEND_EPARSE, "MOTION has no rows; is the file cut short?");
    if (claimed > (double)found && self->ends_mid_line)
        return fail_at(error, AIRBEND_EPARSE, file, self->line,
                       "the file stops within frame %zu of %.0f; is it cut short?", found, claimed);
    if (claimed >= 0 && claimed != (double)found)
        warn_at(warnings, file, 0, "the header says %.0f frames, but there are %zu", claimed,
                found);
    if (self->glued)
        warn_at(warnings, file, 0, "numbers are run together, as in 3-270; split at minus signs");
    return AIRBEND_OK;
}

airbend_status bvh_read_motion(input *from, const mocap_read_options *options,
                               const bvh_header *header, mocap_clip *clip, airbend_error *error) {
    bvh_reader self = {.from = from,
                       .header = header,
                       .clip = clip,
                       .kernels = CPU_SELECT(cpu_best_path(), bvh_kernels),
                       .turns = make_turns(header, clip->joint_count),
                       .line = input_line_number(from) + 1};
    airbend_status status =
        self.turns ? pool_create(&options->threads, &self.workers, error) : fail_memory(error);
    if (status == AIRBEND_OK)
        status = read_rows(&self, error);
    if (status == AIRBEND_OK)
        status = check_frame_count(&self, warnings_of(options), error);
    for (size_t index = 0; index < WINDOW_CHUNKS; index++) {
        free(self.chunks[index].padded);
        free(self.chunks[index].marks);
        free(self.chunks[index].values);
    }
    pool_free(self.workers);
    free(self.turns);
    return status;
}
