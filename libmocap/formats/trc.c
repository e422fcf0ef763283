/* TRC marker tracks: a few lines of header, then frame, time and x, y, z for each marker. */
#include "libmocap/formats/base/format.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/number.h"
#include "libmocap/formats/base/words.h"
#include "libmocap/formats/people/subjects.h"
#include "libmocap/formats/table/zeros.h"

#include <stdio.h>
#include <string.h>

enum { LEADING_COLUMNS = 2, MAX_HEADER_LINES = 16 };
/* Times are often printed to the millisecond. */
#define TIME_ROUNDING 0.0006
/* What empty cells leave, once a spreadsheet has saved them. */
#define PADDING ",; \t\""

typedef struct trc_reader {
    words text;
    mocap_clip *clip;
    warning_sink warnings;
    char separator; /* from the header; a line without it is split at spaces */
    bool line_has_separator, told_of_strays;
    double claimed_frames, claimed_markers;
} trc_reader;

static airbend_status next_line(trc_reader *self) {
    do
        TRY(words_next_line(&self->text));
    while (self->text.rest && self->text.rest[strspn(self->text.rest, PADDING)] == '\0');
    self->line_has_separator = self->text.rest && strchr(self->text.rest, self->separator);
    return AIRBEND_OK;
}

/* NULL after the last. */
static char *take_cell(trc_reader *self) {
    char *cell = self->text.rest;
    if (!self->line_has_separator || !cell)
        return words_take(&self->text);
    cell += strspn(cell, " ");
    char *closing = *cell == '"' ? strchr(cell + 1, '"') : NULL;
    self->text.rest = strchr(closing ? closing : cell, self->separator);
    if (self->text.rest)
        *self->text.rest++ = '\0';
    if (closing) {
        *closing = '\0';
        cell++;
    }
    return text_trim(cell);
}

static airbend_status skip_to(trc_reader *self, const char *opening) {
    for (int line = 0; line < MAX_HEADER_LINES; line++) {
        TRY(next_line(self));
        if (!self->text.rest)
            break;
        if (!text_starts_with(self->text.rest + (*self->text.rest == '"'), opening))
            continue;
        const char *separator = strpbrk(self->text.rest, "\t;,");
        self->line_has_separator = separator != NULL;
        if (separator)
            self->separator = *separator;
        return AIRBEND_OK;
    }
    return fail_words(&self->text, "expected a TRC header line that starts with %s", opening);
}

static airbend_status read_settings(trc_reader *self) {
    static const char *const keys[] = {"DataRate", "NumFrames", "NumMarkers", "Units"};
    double *const numbers[] = {&self->clip->fps, &self->claimed_frames, &self->claimed_markers};
    int columns[COUNT_OF(keys)] = {-1, -1, -1, -1};
    TRY(skip_to(self, "DataRate"));
    const char *cell;
    for (int column = 0; (cell = take_cell(self)); column++)
        for (size_t key = 0; key < COUNT_OF(keys); key++)
            if (text_equal(cell, keys[key]))
                columns[key] = column;

    TRY(next_line(self));
    for (int column = 0; (cell = take_cell(self)); column++) {
        for (size_t key = 0; key < COUNT_OF(numbers); key++)
            if (column == columns[key])
                TRY(words_number(&self->text, cell, keys[key], numbers[key]));
        if (column == columns[COUNT_OF(numbers)])
            self->clip->metres_per_unit = format_metres_per_unit(cell);
    }
    return self->clip->fps >= 0 ? AIRBEND_OK : fail_words(&self->text, "the DataRate is negative");
}

/* Scripts may head every column: "nose_x", "nose_y" and "nose_z", or "nose" three times. */
static bool names_each_axis(char *const *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *first = cells[i - i % 3];
        size_t length = strlen(cells[i]);
        if (length == 0 || length != strlen(first) || memcmp(cells[i], first, length - 1) != 0 ||
            (cells[i][length - 1] != first[length - 1] &&
             to_lower(cells[i][length - 1]) != "xyz"[i % 3]))
            return false;
    }
    return count % 3 == 0;
}

static void drop_axis(char *name) {
    size_t length = strlen(name) - 1;
    while (length > 1 && strchr("_. ", name[length - 1]))
        length--;
    name[MAX(length, 1)] = '\0';
}

/* `cells` ends with a name. */
static airbend_status add_markers(trc_reader *self, char **cells, size_t count) {
    bool heads_axes = self->claimed_markers != (double)count && names_each_axis(cells, count);
    /* Where each name stands above its x, an empty place is a marker without one. */
    bool keeps_places = self->claimed_markers * 3 == (double)(count + 2);
    for (size_t i = 0; i < count; i++)
        keeps_places &= i % 3 == 0 || !*cells[i];
    for (size_t i = 0; i < count; i += heads_axes || keeps_places ? 3 : 1) {
        if (heads_axes && strcmp(cells[i], cells[i + 1]) != 0)
            drop_axis(cells[i]);
        char number[NUMBER_TEXT_SIZE];
        snprintf(number, sizeof number, "marker_%zu", i / 3 + 1);
        if (*cells[i] || keeps_places)
            TRY(clip_add_joint(self->clip, *cells[i] ? cells[i] : number, NO_JOINT,
                               self->text.error));
    }
    return AIRBEND_OK;
}

static airbend_status read_names(trc_reader *self) {
    TRY(skip_to(self, "Frame"));
    char **cells = alloc_array(strlen(self->text.rest) + 2, sizeof *cells);
    if (!cells)
        return fail_memory(self->text.error);
    size_t count = 0;
    while ((cells[count] = take_cell(self)))
        count++;
    while (count > LEADING_COLUMNS && !*cells[count - 1])
        count--;
    airbend_status status =
        count > LEADING_COLUMNS
            ? add_markers(self, cells + LEADING_COLUMNS, count - LEADING_COLUMNS)
            : fail_words(&self->text, "no markers are named");
    free(cells);
    return status;
}

static airbend_status read_row(trc_reader *self) {
    mocap_clip *clip = self->clip;
    size_t frame = clip->frame_count, wanted = 3 * clip->joint_count, found = 0, strays = 0;
    double value;
    TRY(words_number(&self->text, take_cell(self), "the frame", &value));
    TRY(clip_resize(clip, frame + 1, self->text.error));
    TRY(words_number(&self->text, take_cell(self), "the time", &clip->times[frame]));
    float *values = (float *)clip_frame_positions(clip, frame);
    for (const char *cell; (cell = take_cell(self));) {
        value = NAN;
        if (*cell && !text_ends_with(cell, "nan") && !text_equal(cell, "NA"))
            TRY(words_number(&self->text, cell, "a coordinate", &value));
        if (found < wanted)
            values[found++] = (float)value;
        else
            strays += !isnan(value);
    }
    /* Cortex writes the markers that it could not name after the others. */
    if (strays % 3)
        return fail_words(&self->text, "more values than the %zu named markers have",
                          clip->joint_count);
    if (strays && !self->told_of_strays)
        warn_at(self->warnings, input_name(self->text.from), input_line_number(self->text.from),
                "unnamed markers follow the %zu named ones, and are left out", clip->joint_count);
    self->told_of_strays |= strays > 0;
    /* Editors drop the tabs after the last marker that was seen. Spaces cannot mark a gap. */
    if (found < wanted && (!self->line_has_separator || (found % 3 && !isnan(values[found - 1]))))
        return fail_words(&self->text, "expected %zu coordinates, found %zu", wanted, found);
    while (found < wanted)
        values[found++] = NAN;
    for (size_t marker = 0; marker < clip->joint_count; marker++)
        if (!vec3_is_finite(clip_frame_positions(clip, frame)[marker]))
            clip_frame_positions(clip, frame)[marker] = VEC3_NAN;
    return AIRBEND_OK;
}

/* Beside the stated rate, the first step shows times that are in frames or milliseconds. */
static void put_times_in_seconds(mocap_clip *clip) {
    double step = clip->frame_count > 1 ? clip->times[1] - clip->times[0] : 0;
    double per_second = fabs(step * clip->fps - 1000) < 150 ? 1000
                        : step == 1 && clip->fps > 2        ? clip->fps
                                                            : 1;
    for (size_t frame = 0; frame < clip->frame_count; frame++)
        clip->times[frame] /= per_second;
}

/* The stated rate is more exact than the printed times, unless they show that frames are missing.
 */
static void settle_times(const trc_reader *self) {
    mocap_clip *clip = self->clip;
    if (clip->fps == 0 || clip->frame_count == 0)
        return;
    put_times_in_seconds(clip);
    bool steady = true, rising = true;
    for (size_t frame = 1; frame < clip->frame_count; frame++) {
        double error = clip->times[frame] - clip->times[0] - (double)frame / clip->fps;
        steady &= fabs(error) < 2 * TIME_ROUNDING + 0.25 / clip->fps;
        rising &= clip->times[frame] > clip->times[frame - 1];
    }
    if (!steady && !rising)
        warn_at(self->warnings, input_name(self->text.from), 0,
                "the times are out of order; using the DataRate");
    if (steady || !rising)
        clip_set_rate(clip, clip->times[0], clip->fps);
}

static airbend_status trc_read(input *from, const mocap_read_options *options, mocap_clip **out,
                               airbend_error *error) {
    TRY(clip_new(MOCAP_POINTS, "trc", out, error));
    mocap_clip *clip = *out;
    trc_reader self = {{from, error}, clip, warnings_of(options), '\t', false, false, -1, -1};
    TRY(read_settings(&self));
    TRY(read_names(&self));
    for (;;) {
        TRY(next_line(&self));
        if (!self.text.rest)
            break;
        bool names_axes = to_lower(self.text.rest[strspn(self.text.rest, PADDING)]) == 'x';
        if (clip->frame_count > 0 || !names_axes)
            TRY(read_row(&self));
    }
    settle_times(&self);
    if (clip->frame_count > 0 && self.claimed_frames >= 0 &&
        (self.claimed_frames != (double)clip->frame_count ||
         self.claimed_markers != (double)clip->joint_count))
        warn_at(self.warnings, input_name(from), 0,
                "the header says %.0f frames of %.0f markers, but there are %zu of %zu",
                self.claimed_frames, self.claimed_markers, clip->frame_count, clip->joint_count);
    TRY(zeros_mend_clip(clip, self.warnings, input_name(from), error));
    return subjects_choose_in_clip(clip, options, input_name(from), error);
}

const motion_format trc_format = {.name = "trc",
                                  .keywords = {"PathFileType", "\"PathFileType"},
                                  .has_people = true,
                                  .read = trc_read};
