#include "libmocap/formats/table/row_text.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/escape.h"
#include "common/text/number.h"
#include "libmocap/clip/key_index.h"

#include <math.h>
#include <string.h>

/* Nanoseconds, which hides the noise in a computed time. */
enum { TIME_DECIMALS = 9 };

static bool add_text(row_text *self, const char *text) {
    if (!RESERVE(self->bytes, self->capacity, self->size + strlen(text)))
        return false;
    while (*text)
        self->bytes[self->size++] = *text++;
    return true;
}

static void put_reserved(void *text, const char *bytes, size_t size) {
    row_text *self = text;
    memcpy(self->bytes + self->size, bytes, size);
    self->size += size;
}

static bool add_name(row_text *self, const char *name) {
    enum { QUOTES_AND_APOSTROPHE = 3 };
    if (!add_text(self, ",") || !RESERVE(self->bytes, self->capacity,
                                         self->size + 2 * strlen(name) + QUOTES_AND_APOSTROPHE))
        return false;
    escape_csv(name, put_reserved, self);
    return true;
}

/* `earlier` indexes the joints before this one, and then this one too. */
static bool add_joint_names(row_text *self, const char *const *names, size_t joint,
                            key_index *earlier) {
    if (!key_index_add(earlier, key_of_name(names[joint])))
        return false;
    size_t occurrence = 0;
    for (int32_t i = (int32_t)joint; i != NO_MATCH; i = key_index_next(earlier, i))
        occurrence += strcmp(names[i], names[joint]) == 0;
    char *name = occurrence > 1 ? format_text("%s_%zu_x", names[joint], occurrence)
                                : format_text("%s_x", names[joint]);
    bool added = name != NULL;
    for (const char *axis = "xyz"; added && *axis; axis++) {
        name[strlen(name) - 1] = *axis;
        added = add_name(self, name);
    }
    free(name);
    return added;
}

airbend_status row_text_add_header(row_text *self, const mocap_frame *frame, airbend_error *error) {
    bool added = add_text(self, self->states_unit ? "time (s)" : "time");
    key_index joints = {0};
    for (size_t i = 0; added && i < frame->joint_count; i++)
        added = add_joint_names(self, frame->joint_names, i, &joints);
    key_index_free(&joints);
    for (size_t i = 0; added && i < frame->channel_count; i++)
        added = add_name(self, frame->channel_names[i]);
    return added && add_text(self, self->accel_points_down ? ",accel_sign\n" : "\n")
               ? AIRBEND_OK
               : fail_memory(error);
}

static char *put_value(char *at, float value) {
    *at++ = ',';
    return isfinite(value) ? at + number_format_float(at, value) : at;
}

airbend_status row_text_add_row(row_text *self, const mocap_frame *frame, airbend_error *error) {
    size_t cells = 2 + 3 * frame->joint_count + frame->channel_count;
    if (!RESERVE(self->bytes, self->capacity, self->size + cells * (NUMBER_TEXT_SIZE + 1)))
        return fail_memory(error);
    char *at = self->bytes + self->size;
    at += number_format_fixed(at, frame->time, TIME_DECIMALS);
    for (size_t i = 0; i < frame->joint_count; i++) {
        at = put_value(at, frame->positions[i].x);
        at = put_value(at, frame->positions[i].y);
        at = put_value(at, frame->positions[i].z);
    }
    for (size_t i = 0; i < frame->channel_count; i++)
        at = put_value(at, frame->channels[i]);
    if (self->accel_points_down)
        at = put_value(at, -1);
    *at++ = '\n';
    self->size = (size_t)(at - self->bytes);
    return AIRBEND_OK;
}

airbend_status row_text_write(row_text *self, output *to, const mocap_frame *frame, bool is_first,
                              airbend_error *error) {
    self->size = 0;
    if (is_first)
        TRY(row_text_add_header(self, frame, error));
    TRY(row_text_add_row(self, frame, error));
    output_bytes(to, self->bytes, self->size);
    return AIRBEND_OK;
}
