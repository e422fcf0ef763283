/* Timelines to and from CSV. */
#include "common/error.h"
#include "common/io/output.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/text/write.h"
#include "libsmoke/scene/columns.h"
#include "libsmoke/scene/settings.h"
#include "libsmoke/scene/timeline.h"
#include "libsmoke/scene/value.h"

enum {
    TIME,
    GESTURE,
    STRENGTH,
    POSITION,
    DIRECTION = POSITION + 3,
    RADIUS = DIRECTION + 3,
    DURATION,
    ID,
    TILT,
    PEAK = TILT + 3, /* those from here on are written only if they are used */
    JOINT,
    PERFORMER,
    WORLD_POSITION,
    WORLD_DIRECTION = WORLD_POSITION + 3,
    TAKE_START = WORLD_DIRECTION + 3,
    FUEL,
    COLOR,
    COLUMN_COUNT
};

static const column_kind kinds[COLUMN_COUNT] = {
    TIME_COLUMN,
    {"gesture", QUANTITY_TEXT, .aliases = "action label"},
    {"strength", QUANTITY_SHARE},
    COLUMNS_OF_AXES("", QUANTITY_PLACE, POSITION_ALIASES),
    COLUMNS_OF_AXES("d", QUANTITY_DIRECTION, "dir direction aim"),
    {"radius", QUANTITY_LENGTH},
    {"duration", QUANTITY_TIME, .aliases = "dur"},
    {"id", QUANTITY_TEXT},
    COLUMNS_OF_AXES("tilt_", QUANTITY_SHARE, NULL),
    {"peak", QUANTITY_TIME},
    {"joint", QUANTITY_TEXT},
    {"performer", QUANTITY_TEXT},
    COLUMNS_OF_AXES("world_", QUANTITY_LENGTH, NULL),
    COLUMNS_OF_AXES("world_d", QUANTITY_DIRECTION, NULL),
    {"take_start", QUANTITY_TIME},
    {"fuel", QUANTITY_SHARE},
    {"color", QUANTITY_TEXT, .aliases = "colour"}};

typedef struct timeline_reader {
    csv *table;
    table_column columns[COLUMN_COUNT];
} timeline_reader;

static vec3 vector_at(const double *numbers) {
    return (vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
}

static const char *text_at(const timeline_reader *self, int which) {
    return csv_cell(self->table, self->columns[which].index);
}

static const scene_key color_key = {"color", KEY_COLOR, offsetof(section_values, binding.color),
                                    .high = 1};

static airbend_status read_color(const char *text, smoke_event *event, airbend_error *error) {
    section_values values = {0};
    event->has_color = text[0] != '\0';
    if (event->has_color)
        TRY(value_parse(&color_key, WHOLE_VALUE, color_key.name, text, &values, error));
    event->color = values.binding.color;
    return AIRBEND_OK;
}

static airbend_status read_row(timeline_reader *self, smoke_timeline *timeline,
                               airbend_error *error) {
    double number[COLUMN_COUNT] = {0};
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (kinds[i].holds != QUANTITY_TEXT)
            TRY(column_read(self->table, &self->columns[i], &number[i], error));
    for (int axis = 0; axis < 3; axis++)
        if (self->columns[POSITION + axis].holds == QUANTITY_LENGTH &&
            !isnan(number[POSITION + axis])) {
            number[WORLD_POSITION + axis] = number[POSITION + axis];
            number[POSITION + axis] = NAN;
        }
    timeline->take_start = fmin(timeline->take_start, number[TAKE_START]);

    smoke_event event = {
        .struct_size = sizeof event,
        .time = number[TIME],
        .duration = number[DURATION],
        .gesture = text_at(self, GESTURE),
        .id = text_at(self, ID),
        .position = vector_at(number + POSITION),
        .direction = vector_at(number + DIRECTION),
        .tilt = vector_or(vector_at(number + TILT), (vec3){0}),
        .strength = value_or((float)number[STRENGTH], 1),
        /* Spreadsheets and scripts fill unused cells with 0. */
        .radius = number[RADIUS] == 0 ? NAN : (float)number[RADIUS],
        .peak = number[PEAK],
        .joint = text_at(self, JOINT),
        .performer = text_at(self, PERFORMER),
        .world_position = vector_at(number + WORLD_POSITION),
        .world_direction = vector_at(number + WORLD_DIRECTION),
        .fuel = (float)number[FUEL],
    };
    airbend_status status = read_color(text_at(self, COLOR), &event, error);
    if (status == AIRBEND_OK)
        status = timeline_append(timeline, &event, csv_line(self->table), error);
    if (status == AIRBEND_OK)
        return status;
    error_locate(error, csv_file(self->table), csv_line(self->table));
    if (status == AIRBEND_EINVAL)
        status = AIRBEND_EPARSE;
    if (error)
        error->status = status;
    return status;
}

static airbend_status read_rows(timeline_reader *self, warning_sink warnings,
                                smoke_timeline *timeline, airbend_error *error) {
    csv *table = self->table;
    timeline->file = copy_text(csv_file(table));
    if (!timeline->file)
        return fail_memory(error);
    timeline->is_spotted = csv_find(table, "confidence") >= 0;
    columns_warn_of_others(table, kinds, self->columns, COLUMN_COUNT,
                           timeline->is_spotted ? "start end confidence speed" : "", warnings);
    for (;;) {
        bool found;
        TRY(csv_next(table, &found, error));
        if (!found)
            break;
        TRY(read_row(self, timeline, error));
    }
    timeline_sort(timeline);
    return AIRBEND_OK;
}

static airbend_status read_timeline(input_place place, airbend_warning_fn *warn, void *user,
                                    smoke_timeline **out, airbend_error *error) {
    input *from = NULL;
    timeline_reader reader = {0};
    *out = NULL;
    airbend_status status = input_open_at(place, &from, error);
    if (status == AIRBEND_OK)
        status = columns_open(from, kinds, COLUMN_COUNT, GESTURE + 1, &reader.table, reader.columns,
                              error);
    if (status == AIRBEND_OK)
        status = smoke_timeline_create(out, error);
    if (status == AIRBEND_OK)
        status = read_rows(&reader, (warning_sink){warn, user}, *out, error);
    csv_close(reader.table);
    input_close(from);
    if (status != AIRBEND_OK) {
        smoke_timeline_free(*out);
        *out = NULL;
    }
    return status;
}

airbend_status smoke_timeline_read(const char *path, airbend_warning_fn *warn, void *user,
                                   smoke_timeline **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return read_timeline(FROM_PATH(path), warn, user, out, error);
}

airbend_status smoke_timeline_read_memory(const void *data, size_t size, airbend_warning_fn *warn,
                                          void *user, smoke_timeline **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return read_timeline(FROM_MEMORY(data, size), warn, user, out, error);
}

static void write_floats(output *file, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        output_text(file, ",");
        if (!isnan(numbers[i]))
            output_float(file, numbers[i]);
    }
}

static void write_vector(output *file, vec3 vector) {
    write_floats(file, (const float[]){vector.x, vector.y, vector.z}, 3);
}

static void write_seconds(output *file, double seconds) {
    output_text(file, ",");
    if (!isnan(seconds))
        output_double(file, seconds);
}

static void write_text(output *file, const char *text) {
    output_text(file, ",");
    output_csv_text(file, text);
}

static void write_color(output *file, const smoke_event *event) {
    char text[VALUE_TEXT_SIZE] = "";
    if (event->has_color)
        value_format(&color_key, WHOLE_VALUE, &(section_values){.binding.color = event->color},
                     text);
    write_text(file, text);
}

static void write_row(output *file, const smoke_event *event, int columns, double take_start) {
    output_double(file, event->time);
    write_text(file, event->gesture);
    write_floats(file, &event->strength, 1);
    write_vector(file, event->position);
    write_vector(file, event->direction);
    write_floats(file, &event->radius, 1);
    write_seconds(file, event->duration);
    write_text(file, event->id);
    write_vector(file, event->tilt);
    if (columns > PEAK) {
        /* A copy of the time would silently outrank it once that is edited. */
        write_seconds(file, event->joint[0] && event->peak == event->time ? NAN : event->peak);
        write_text(file, event->joint);
        write_text(file, event->performer);
        write_vector(file, event->world_position);
        write_vector(file, event->world_direction);
        write_seconds(file, take_start);
    }
    if (columns > FUEL) {
        write_floats(file, &event->fuel, 1);
        write_color(file, event);
    }
    output_text(file, "\n");
}

static airbend_status write_timeline(const smoke_timeline *timeline, output_place place,
                                     airbend_error *error) {
    int columns = isnan(timeline->take_start) ? PEAK : FUEL;
    for (size_t i = 0; i < timeline->count; i++) {
        const smoke_event *event = &timeline->rows[i].event;
        if (event->has_color || !isnan(event->fuel))
            columns = COLUMN_COUNT;
        else if (event_knows_world(event))
            columns = MAX(columns, FUEL);
    }
    output *file;
    TRY(output_open_at(place, &file, error));
    for (int i = 0; i < columns; i++) {
        output_text(file, kinds[i].name);
        output_text(file, i + 1 < columns ? "," : "\n");
    }
    for (size_t i = 0; i < timeline->count; i++)
        write_row(file, &timeline->rows[i].event, columns, timeline->take_start);
    return output_commit(file, error);
}

airbend_status smoke_timeline_write(const smoke_timeline *timeline, const char *path,
                                    airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return write_timeline(timeline, TO_PATH(path), error);
}

airbend_status smoke_timeline_write_memory(const smoke_timeline *timeline, void **data,
                                           size_t *size, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return write_timeline(timeline, TO_MEMORY(data, size), error);
}
