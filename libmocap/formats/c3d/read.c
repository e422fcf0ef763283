/* A C3D file's 3-D points. Its analog channels run at another rate and are passed over. */
#include "libmocap/formats/base/format.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/base/up_axis.h"
#include "libmocap/formats/c3d/labels.h"
#include "libmocap/formats/people/subjects.h"

#include <string.h>

/* Byte offsets in the header block. */
enum {
    AT_POINTS = 2,
    AT_ANALOGS = 4,
    AT_FIRST_FRAME = 6,
    AT_LAST_FRAME = 8,
    AT_SCALE = 12,
    AT_DATA_BLOCK = 16,
    AT_RATE = 20
};
enum { VALUES_PER_POINT = 4 }; /* x, y, z and a residual, which is negative if it was not seen */

typedef struct layout {
    size_t points, start, value_size, frame_size, frames;
    float scale;
} layout;

static size_t header_word(const c3d_file *file, size_t at) {
    return c3d_word(file, file->bytes + at);
}

static double point_number(const c3d_file *file, const char *name, double otherwise) {
    return c3d_number(file, c3d_find(file, "POINT", name), 0, otherwise);
}

static double trial_frame(const c3d_file *file, const char *name) {
    c3d_parameter halves = c3d_find(file, "TRIAL", name);
    return c3d_number(file, halves, 0, NAN) + 65536 * c3d_number(file, halves, 1, 0);
}

/* The header has only 16 bits for each of these two, so long trials may say more elsewhere. */
static double first_frame(const c3d_file *file) {
    double first = (double)header_word(file, AT_FIRST_FRAME);
    double actual = trial_frame(file, "ACTUAL_START_FIELD");
    return actual > UINT16_MAX && (first == UINT16_MAX || first == fmod(actual, 65536)) ? actual
                                                                                        : first;
}

static double claimed_frames(const c3d_file *file) {
    size_t last = header_word(file, AT_LAST_FRAME);
    double count = (double)last - (double)header_word(file, AT_FIRST_FRAME) + 1;
    double trial =
        trial_frame(file, "ACTUAL_END_FIELD") - trial_frame(file, "ACTUAL_START_FIELD") + 1;
    double longest =
        fmax(trial, fmax(point_number(file, "LONG_FRAMES", 0), point_number(file, "FRAMES", 0)));
    return last == UINT16_MAX || count < 1 || longest > UINT16_MAX ? fmax(count, longest) : count;
}

/* All the frames before the zeros that fill the last block. */
static size_t frames_before_padding(const c3d_file *file, const layout *data, size_t end) {
    size_t used = end;
    while (used > data->start && end - used < C3D_BLOCK && file->bytes[used - 1] == 0)
        used--;
    return MIN(end - data->start, used - data->start + data->frame_size - 1) / data->frame_size;
}

/* Where nothing says more, a count that has stuck at its greatest or gone round is seen from the
 * data's length. */
static size_t count_frames(const c3d_file *file, const layout *data, warning_sink warnings,
                           const char *name) {
    double rotations = c3d_number(file, c3d_find(file, "ROTATION", "DATA_START"), 0, 0) - 1;
    bool rotations_follow =
        rotations * C3D_BLOCK > (double)data->start && rotations * C3D_BLOCK < (double)file->size;
    size_t end = rotations_follow ? (size_t)rotations * C3D_BLOCK : file->size;
    size_t present = (end - data->start) / data->frame_size,
           last = header_word(file, AT_LAST_FRAME);
    size_t filled = frames_before_padding(file, data, end);
    double claimed = fmax(claimed_frames(file), 0);
    if (claimed > (double)present) {
        warn_at(warnings, name, 0, "the header says %.0f frames, but there are %zu", claimed,
                present);
        return present;
    }
    bool is_stuck = (last == UINT16_MAX || last == INT16_MAX) && claimed <= UINT16_MAX;
    if (is_stuck || claimed == 0)
        return MAX((size_t)claimed, filled);
    size_t count = (size_t)claimed + (present - (size_t)claimed) / 65536 * 65536;
    if (filled > count + C3D_BLOCK / data->frame_size + 1)
        warn_at(warnings, name, 0,
                "the header says %zu frames, so the data of %zu more is not read", count,
                filled - count);
    return count;
}

static airbend_status read_layout(c3d_file *file, layout *data, airbend_error *error) {
    if (file->size < C3D_BLOCK || file->bytes[0] == 0 ||
        (size_t)file->bytes[0] * C3D_BLOCK > file->size)
        return fail(error, AIRBEND_EPARSE, "not a C3D file, or it is cut short before its data");
    file->parameters = (size_t)(file->bytes[0] - 1) * C3D_BLOCK;
    int processor = file->bytes[file->parameters + 3];
    if (processor < C3D_INTEL || processor > C3D_MIPS)
        return fail(error, AIRBEND_EPARSE, "not a C3D file: unknown processor type %d", processor);
    file->processor = (c3d_processor)processor;

    data->points = header_word(file, AT_POINTS);
    data->scale = c3d_float(file, file->bytes + AT_SCALE);
    if (data->scale == 0)
        data->scale = (float)point_number(file, "SCALE", 0);
    data->value_size = data->scale < 0 ? C3D_FLOAT : C3D_WORD;
    data->frame_size =
        (VALUES_PER_POINT * data->points + header_word(file, AT_ANALOGS)) * data->value_size;
    double block = (double)header_word(file, AT_DATA_BLOCK);
    block = block > 0 ? block : point_number(file, "DATA_START", 0);
    if (data->points == 0)
        return fail(error, AIRBEND_EPARSE, "it holds no 3-D points");
    if (data->points > MOCAP_MAX_JOINTS)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d joints", MOCAP_MAX_JOINTS);
    if (!isfinite(data->scale) || data->scale == 0 || !(block >= 2 && block <= UINT16_MAX))
        return fail(error, AIRBEND_EPARSE, "the header's scale or start of data is damaged");
    data->start = MIN(((size_t)block - 1) * C3D_BLOCK, file->size);
    return AIRBEND_OK;
}

static void read_space(const c3d_file *file, mocap_clip *clip) {
    char buffer[C3D_TEXT_SIZE];
    const char *unit = c3d_text(c3d_find(file, "POINT", "UNITS"), 0, buffer);
    clip->metres_per_unit = unit ? format_metres_per_unit(unit) : 0;
    const char *up = c3d_text(c3d_find(file, "POINT", "Y_SCREEN"), 0, buffer);
    if (up && (up[0] == '+' || up[0] == '-') && to_lower(up[1]) >= 'x' && to_lower(up[1]) <= 'z')
        clip->up_axis = (to_lower(up[1]) - 'x' + 1) * (up[0] == '-' ? -1 : 1);
}

/* Many exporters mark a lost marker only by its zeros. */
static vec3 read_point(const c3d_file *file, const layout *data, size_t frame, size_t point,
                       bool is_marker) {
    const uint8_t *at = file->bytes + data->start + frame * data->frame_size +
                        point * VALUES_PER_POINT * data->value_size;
    float values[VALUES_PER_POINT];
    for (size_t i = 0; i < VALUES_PER_POINT; i++)
        values[i] = data->scale < 0 ? c3d_float(file, at + i * C3D_FLOAT)
                                    : data->scale * (int16_t)c3d_word(file, at + i * C3D_WORD);
    vec3 place = {values[0], values[1], values[2]};
    bool is_zero = is_marker && place.x == 0 && place.y == 0 && place.z == 0;
    return values[3] < 0 || is_zero || !vec3_is_finite(place) ? VEC3_NAN : place;
}

/* An output's channels are numbered, since x, y and z would make it a point again in a track. */
static airbend_status add_points(const c3d_labels *labels, mocap_clip *clip, airbend_error *error) {
    for (size_t point = 0; point < labels->count; point++) {
        if (!labels->is_output[point])
            TRY(clip_add_joint(clip, labels->names[point], NO_JOINT, error));
        for (int part = 1; labels->is_output[point] && part <= 3; part++) {
            char *channel = format_text("%s_%d", labels->names[point], part);
            airbend_status status =
                channel ? clip_add_channel(clip, channel, error) : fail_memory(error);
            free(channel);
            TRY(status);
        }
    }
    return AIRBEND_OK;
}

static void fill_frame(const c3d_file *file, const layout *data, const c3d_labels *labels,
                       mocap_clip *clip, size_t frame) {
    vec3 *position = clip_frame_positions(clip, frame);
    float *channel = clip_frame_channels(clip, frame);
    for (size_t point = 0; point < data->points; point++) {
        vec3 value = read_point(file, data, frame, point, !labels->is_output[point]);
        if (labels->is_output[point]) {
            memcpy(channel, &value, sizeof value);
            channel += 3;
        } else {
            *position++ = value;
        }
    }
}

static airbend_status read_file(c3d_file *file, c3d_labels *labels, const char *name,
                                const mocap_read_options *options, mocap_clip *clip,
                                airbend_error *error) {
    layout data;
    TRY(read_layout(file, &data, error));
    if (file->size - data.start < data.frame_size)
        return fail(error, AIRBEND_EPARSE, "it is cut short before its first frame");
    double fps = c3d_float(file, file->bytes + AT_RATE);
    fps = fps > 0 ? fps : point_number(file, "RATE", 0);
    fps = fps > 0 && isfinite(fps) ? fps : options->fps;
    if (fps == 0)
        return fail(error, AIRBEND_EPARSE, "it states no frame rate; give one with --input-fps");
    data.frames = count_frames(file, &data, warnings_of(options), name);
    TRY(c3d_labels_read(labels, file, data.points, error));
    TRY(add_points(labels, clip, error));
    read_space(file, clip);

    TRY(clip_resize(clip, data.frames, error));
    clip_set_rate(clip, fmax(first_frame(file) - 1, 0) / fps, fps);
    for (size_t frame = 0; frame < data.frames; frame++)
        fill_frame(file, &data, labels, clip, frame);
    TRY(subjects_choose_in_clip(clip, options, name, error));
    TRY(clip_finish(clip, error));
    check_up_axis(clip, options, name);
    return AIRBEND_OK;
}

static airbend_status c3d_read(input *from, const mocap_read_options *options, mocap_clip **out,
                               airbend_error *error) {
    TRY(clip_new(MOCAP_POINTS, "c3d", out, error));
    char *bytes;
    size_t size;
    TRY(input_read_all(from, &bytes, &size, error));
    c3d_file file = {(const uint8_t *)bytes, size};
    c3d_labels labels = {0};
    airbend_status status = read_file(&file, &labels, input_name(from), options, *out, error);
    c3d_labels_free(&labels);
    free(bytes);
    return status;
}

/* A file opens with the small number of its parameter block, and then a key. */
static bool has_magic(const char bytes[4]) {
    return bytes[1] == 0x50 && bytes[0] > 0 && bytes[0] < ' ' && !is_space(bytes[0]);
}

const motion_format c3d_format = {
    .name = "c3d", .has_magic = has_magic, .read = c3d_read, .has_people = true};
