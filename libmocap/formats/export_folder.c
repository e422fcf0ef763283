#include "libmocap/formats/export_folder.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/base/choice.h"
#include "libmocap/formats/table/frames.h"
#include "libmocap/formats/table/words.h"

#include <string.h>

/* Across a longer silence, a sensor's values are missing rather than interpolated. */
#define MAX_GAP_SECONDS 1.0

/* The files that are read, from the most trusted to the least. */
static const char *const SENSOR_FILES[] = {"totalacceleration",
                                           "inertial",
                                           "calinertialandmag",
                                           "sensors",
                                           "rawdata",
                                           "accelerometer",
                                           "acceleration",
                                           "accel",
                                           "acc",
                                           "gyroscope",
                                           "gyro",
                                           "magnetometer",
                                           "magneticfield",
                                           "mag",
                                           "gravity",
                                           "linearacceleration",
                                           "linearaccelerometer",
                                           "accelerometeruncalibrated",
                                           "gyroscopeuncalibrated",
                                           "magnetometeruncalibrated",
                                           "wristmotion"};
/* The last is a watch's, which is never mixed with its phone's. */
enum { SENSOR_FILE_COUNT = COUNT_OF(SENSOR_FILES), WATCH_FILE = SENSOR_FILE_COUNT - 1 };

/* The index in SENSOR_FILES of the longest name that ends this one, or -1. */
static int sensor_file_rank(const char *name, size_t *prefix_length) {
    size_t stem_length;
    if (!has_extension_among(name, "csv tsv txt", &stem_length))
        return -1;
    word_list words;
    words_split(&words, name, stem_length);
    for (size_t first = 0; first < words.count; first++) {
        char ending[WORD_SIZE];
        words_join(&words, first, words.count, ending);
        *prefix_length = words.starts[first];
        for (int rank = 0; rank < SENSOR_FILE_COUNT; rank++)
            if (strcmp(ending, SENSOR_FILES[rank]) == 0)
                return rank;
    }
    return -1;
}

bool is_export_folder(const folder_listing *listing) {
    const char *first = "";
    size_t shared_length = 0;
    bool are_of_one_take = true;
    for (size_t i = 0; i < listing->count; i++) {
        const char *name = listing->names[i];
        size_t prefix_length;
        if (text_starts_with(name, "manifest."))
            return false;
        if (sensor_file_rank(name, &prefix_length) < 0)
            continue;
        if (prefix_length == 0)
            return true;
        if (shared_length == 0) {
            first = name;
            shared_length = prefix_length;
        }
        if (strncmp(name, first, shared_length) != 0)
            are_of_one_take = false;
    }
    /* "walk_accel.csv" and "walk_gyro.csv" are one take only if no table here is about another. */
    for (size_t i = 0, stem_length; i < listing->count; i++)
        if (has_extension_among(listing->names[i], "csv", &stem_length) &&
            strncmp(listing->names[i], first, shared_length) != 0)
            return false;
    return shared_length > 0 && are_of_one_take;
}

/* One sensor's three channels in one file. */
typedef struct sensor_series {
    const mocap_clip *clip;
    size_t channel, cursor;
} sensor_series;

typedef struct export_files {
    mocap_clip *clips[SENSOR_FILE_COUNT];
    sensor_series sensors[SENSOR_COUNT];
    track_clock first_clock;
    bool has_apple_signs; /* the phone's acceleration at rest points down */
} export_files;

static void claim_sensors(export_files *self, const mocap_clip *clip, bool lacks_gravity) {
    for (size_t channel = 0; channel < clip->channel_count; channel++)
        for (int kind = 0; kind < SENSOR_COUNT; kind++) {
            sensor_series *series =
                &self->sensors[kind == SENSOR_ACCEL && lacks_gravity ? SENSOR_LINEAR : kind];
            if (!series->clip &&
                strcmp(clip->channel_names[channel], sensor_channel((sensor)kind, 0)) == 0)
                *series = (sensor_series){clip, channel};
        }
}

static airbend_status read_rows(export_files *self, table_frames *frames, int rank,
                                airbend_error *error) {
    const track_table *table = &frames->table;
    bool settled;
    if (table->plan.point_column != NO_COLUMN)
        return AIRBEND_OK;
    TRY(frames_start(frames, &settled, error));
    /* All files count from the first one's origin, in the first one's unit if they state none. */
    if (self->first_clock.per_second == 0)
        self->first_clock = frames->clock;
    frames->clock.origin =
        self->first_clock.origin * (frames->clock.per_second / self->first_clock.per_second);
    TRY(frames_read_all(frames, &self->clips[rank], error));
    /* Sensor Logger's "Accelerometer" has gravity taken out. */
    bool lacks_gravity = strcmp(SENSOR_FILES[rank], "accelerometer") == 0 &&
                         csv_find(table->rows, "seconds_elapsed") >= 0;
    claim_sensors(self, self->clips[rank], lacks_gravity);
    if (rank == WATCH_FILE) /* its table has seen to that */
        self->has_apple_signs = false;
    self->has_apple_signs |= table->plan.shape->accel_points_down;
    return AIRBEND_OK;
}

/* Apps write an empty file, or a header alone, for a sensor that gave nothing. */
static airbend_status has_rows(input *from, bool *found, airbend_error *error) {
    enum { ENOUGH_FOR_A_HEADER = 1024 };
    const char *text;
    size_t size, lines = 0;
    TRY(input_as_text(from, error));
    TRY(input_peek(from, ENOUGH_FOR_A_HEADER, &text, &size, error));
    for (size_t i = 0; i < size && lines < 2; i++)
        lines += !is_space(text[i]) && (i == 0 || text[i - 1] == '\n' || text[i - 1] == '\r');
    *found = lines > 1 || size >= ENOUGH_FOR_A_HEADER;
    return AIRBEND_OK;
}

static airbend_status read_file(export_files *self, const char *path, int rank,
                                const mocap_read_options *options, airbend_error *error) {
    input *from;
    TRY(format_open(path, options, &from, error));
    table_frames frames = {.may_look_ahead = true};
    mocap_read_options own = *options;
    own.person = own.take = NULL;
    if (self->has_apple_signs && !own.sensor_units &&
        strcmp(SENSOR_FILES[rank], "accelerometeruncalibrated") == 0)
        own.sensor_units = "g";
    bool found = false;
    airbend_status status = has_rows(from, &found, error);
    if (status == AIRBEND_OK && found)
        status = table_open(&frames.table, from, &own, error);
    if (status == AIRBEND_OK && found)
        status = read_rows(self, &frames, rank, error);
    frames_close(&frames);
    input_close(from);
    return status;
}

static airbend_status read_platform(export_files *self, input *from, airbend_error *error) {
    static const char *const REQUIRED[] = {"platform"};
    csv *rows;
    bool found = false;
    airbend_status status = csv_open_named(from, REQUIRED, COUNT_OF(REQUIRED), &rows, NULL);
    if (status == AIRBEND_OK) {
        csv_allow_short_rows(rows);
        status = csv_next(rows, &found, NULL);
    }
    if (status == AIRBEND_OK && found)
        self->has_apple_signs =
            name_among(csv_cell(rows, csv_find(rows, "platform")), "ios ipados") &&
            !name_among(csv_cell(rows, csv_find(rows, "standardisation")), "true 1");
    csv_close(rows);
    /* Other apps have a file of this name too. */
    return status == AIRBEND_ENOMEM ? fail_memory(error) : AIRBEND_OK;
}

/* Sensor Logger says in Metadata.csv whether it left Apple's signs as they are. */
static airbend_status read_metadata(export_files *self, const char *folder,
                                    const folder_listing *listing,
                                    const mocap_read_options *options, airbend_error *error) {
    for (size_t i = 0; i < listing->count; i++) {
        if (!text_ends_with(listing->names[i], "metadata.csv") &&
            !text_ends_with(listing->names[i], "metadata.csv.gz"))
            continue;
        char *path = path_join(folder, listing->names[i]);
        input *from = NULL;
        airbend_status status =
            path ? format_open(path, options, &from, error) : fail_memory(error);
        if (status == AIRBEND_OK)
            status = read_platform(self, from, error);
        input_close(from);
        free(path);
        return status;
    }
    return AIRBEND_OK;
}

static bool has_sensors(const export_files *self) {
    for (int kind = 0; kind < SENSOR_COUNT; kind++)
        if (self->sensors[kind].clip)
            return true;
    return false;
}

static airbend_status read_files(export_files *self, const char *folder,
                                 const folder_listing *listing, const mocap_read_options *options,
                                 airbend_error *error) {
    for (int rank = 0; rank < SENSOR_FILE_COUNT; rank++)
        for (size_t i = 0, prefix_length; i < listing->count && !self->clips[rank]; i++) {
            if (sensor_file_rank(listing->names[i], &prefix_length) != rank)
                continue;
            if (rank == WATCH_FILE && has_sensors(self)) {
                warn_at(warnings_of(options), folder, 0,
                        "%s is another device's, and is left out; give that file to read it",
                        listing->names[i]);
                break;
            }
            char *path = path_join(folder, listing->names[i]);
            airbend_status status =
                path ? read_file(self, path, rank, options, error) : fail_memory(error);
            free(path);
            TRY(status);
        }
    return AIRBEND_OK;
}

/* Times must not fall from call to call. The ends are held. */
static float sample(sensor_series *series, double time, int axis) {
    const mocap_clip *clip = series->clip;
    while (series->cursor + 1 < clip->frame_count && clip->times[series->cursor + 1] <= time)
        series->cursor++;
    size_t before = series->cursor;
    float value = clip_frame_channels(clip, before)[series->channel + axis];
    double since = time - clip->times[before];
    if (since <= 0 || before + 1 == clip->frame_count)
        return fabs(since) > MAX_GAP_SECONDS ? NAN : value;
    double step = clip->times[before + 1] - clip->times[before];
    float next = clip_frame_channels(clip, before + 1)[series->channel + axis];
    return step > MAX_GAP_SECONDS ? NAN : (float)(value + (next - value) * (since / step));
}

/* The gyroscope sets the pace, as its samples are integrated, unless another is much faster. */
static const mocap_clip *pick_pace(sensor_series *const series[3]) {
    const mocap_clip *pace = series[SENSOR_GYRO] ? series[SENSOR_GYRO]->clip : NULL;
    for (int kind = 0; kind < 3; kind++)
        if (series[kind] && (!pace || series[kind]->clip->frame_count > pace->frame_count * 3 / 2))
            pace = series[kind]->clip;
    return pace;
}

static airbend_status join_sensors(export_files *self, mocap_clip *clip, warning_sink warnings,
                                   const char *folder, airbend_error *error) {
    sensor_series *series[3] = {0}, *gravity = NULL;
    sensor named[3] = {SENSOR_ACCEL, SENSOR_GYRO, SENSOR_MAG};
    const float signs[3] = {self->has_apple_signs ? -1 : 1, 1, 1};
    for (int kind = 0; kind < 3; kind++)
        series[kind] = self->sensors[kind].clip ? &self->sensors[kind] : NULL;
    if (!series[SENSOR_ACCEL] && self->sensors[SENSOR_LINEAR].clip) {
        series[SENSOR_ACCEL] = &self->sensors[SENSOR_LINEAR];
        gravity = self->sensors[SENSOR_GRAVITY].clip ? &self->sensors[SENSOR_GRAVITY] : NULL;
        named[SENSOR_ACCEL] = gravity ? SENSOR_ACCEL : SENSOR_LINEAR;
    }
    if (named[SENSOR_ACCEL] == SENSOR_LINEAR)
        warn_at(warnings, folder, 0,
                "its acceleration lacks gravity, so it is read as linear_accel; export Gravity too "
                "for the whole of it");
    const mocap_clip *pace = pick_pace(series);
    if (!pace)
        return fail(error, AIRBEND_EPARSE,
                    "no file here has accelerometer, gyroscope or magnetometer rows");

    double start = -INFINITY, end = INFINITY;
    for (int kind = 0; kind < 3; kind++) {
        if (!series[kind])
            continue;
        start = fmax(start, series[kind]->clip->times[0]);
        end = fmin(end, series[kind]->clip->times[series[kind]->clip->frame_count - 1]);
        for (int axis = 0; axis < 3; axis++)
            TRY(clip_add_channel(clip, sensor_channel(named[kind], axis), error));
    }
    for (size_t i = 0; i < pace->frame_count && pace->times[i] <= end; i++) {
        double time = pace->times[i];
        size_t frame = clip->frame_count;
        if (time < start)
            continue;
        TRY(clip_resize(clip, frame + 1, error));
        clip->times[frame] = time;
        float *values = clip_frame_channels(clip, frame);
        for (int kind = 0; kind < 3; kind++)
            for (int axis = 0; series[kind] && axis < 3; axis++)
                *values++ = signs[kind] *
                            (sample(series[kind], time, axis) +
                             (kind == SENSOR_ACCEL && gravity ? sample(gravity, time, axis) : 0));
    }
    return clip->frame_count ? AIRBEND_OK
                             : fail(error, AIRBEND_EPARSE,
                                    "the sensors' files have no stretch of time in common");
}

airbend_status export_folder_read(const char *path, const folder_listing *listing,
                                  const mocap_read_options *options, mocap_clip **out,
                                  airbend_error *error) {
    export_files files = {0};
    airbend_status status = read_metadata(&files, path, listing, options, error);
    if (status == AIRBEND_OK)
        status = read_files(&files, path, listing, options, error);
    if (status == AIRBEND_OK)
        status = clip_new(MOCAP_CHANNELS, "folder", out, error);
    if (status == AIRBEND_OK)
        status = join_sensors(&files, *out, warnings_of(options), path, error);
    if (status == AIRBEND_OK) {
        warn_of_no_people(options, path);
        warn_of_no_takes(options, path);
    }
    for (int rank = 0; rank < SENSOR_FILE_COUNT; rank++)
        mocap_clip_free(files.clips[rank]);
    return status;
}
