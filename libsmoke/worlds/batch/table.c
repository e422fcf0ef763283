#include "libsmoke/worlds/batch/table.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/number.h"
#include "common/text/write.h"
#include "libsmoke/scene/scene.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 2 * SCENE_MAX_NAME + 8 };

typedef struct note_column {
    const char *note;
    const scene_key *vector; /* NULL unless the column is one axis of the note */
    int axis;
} note_column;

static const char *name_axis(const char *note, int axis, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, "%s.%c", note, "xyz"[axis]);
    return name;
}

/* Where one axis also varied by itself, the two would want the same column. */
static const scene_key *find_vector(const smoke_catalog *catalog, const char *note) {
    key_path path;
    if (key_path_parse(note, &path, NULL) != AIRBEND_OK || path.key->type != KEY_VECTOR ||
        path.axis != WHOLE_VALUE)
        return NULL;
    char name[NAME_SIZE];
    for (size_t i = 0; i < 3 * catalog->note_count; i++)
        if (strcmp(catalog->notes[i / 3], name_axis(note, (int)(i % 3), name)) == 0)
            return NULL;
    return path.key;
}

/* Unlike text, a negative number needs no guard against spreadsheets. */
static void put_note(output *to, note_column column, const char *text) {
    section_values values;
    double number;
    const char *end = text + strlen(text);
    if (!column.vector)
        (number_scan(text, end, &number) == end ? output_text : output_csv_text)(to, text);
    else if (value_parse(column.vector, WHOLE_VALUE, "", text, &values, NULL) == AIRBEND_OK)
        output_float(to, (float)value_number(column.vector, column.axis, &values));
}

static void put_metrics(output *to, const smoke_summary *summary) {
    smoke_summary_info info;
    smoke_summary_get_info(summary, &info, sizeof info);
    double height = NAN, swirl = NAN;
    smoke_summary_measure(summary, SMOKE_METRIC_HEIGHT, NULL, &height, NULL);
    smoke_summary_measure(summary, SMOKE_METRIC_SWIRL, NULL, &swirl, NULL);
    output_format(to, ",%.6g,%.6g,%.6g,%.6g", info.end_time, info.peak_mass, height, swirl);
}

static void put_row(output *to, const smoke_catalog *catalog, const note_column *columns,
                    smoke_match run) {
    const smoke_summary *summary = catalog->summaries[run.index];
    output_csv_text(to, catalog->runs.names[run.index]);
    for (const note_column *column = columns; column->note; column++) {
        const char *text = smoke_summary_note(summary, column->note);
        output_text(to, ",");
        if (text)
            put_note(to, *column, text);
    }
    put_metrics(to, summary);
    if (catalog->search.is_ranked)
        output_text(to, ",");
    if (catalog->search.is_ranked && isfinite(run.value))
        output_format(to, "%.6g", run.value);
    output_text(to, "\n");
}

airbend_status table_put(output *to, const smoke_catalog *catalog, size_t count,
                         airbend_error *error) {
    note_column *columns = alloc_array(3 * catalog->note_count + 1, sizeof *columns),
                *next = columns;
    if (!columns)
        return fail_memory(error);
    output_text(to, "run");
    for (size_t i = 0; i < catalog->note_count; i++) {
        const char *note = catalog->notes[i];
        const scene_key *vector = find_vector(catalog, note);
        for (int axis = 0; axis < (vector ? 3 : 1); axis++) {
            char name[NAME_SIZE];
            *next++ = (note_column){note, vector, axis};
            output_text(to, ",");
            output_csv_text(to, vector ? name_axis(note, axis, name) : note);
        }
    }
    output_text(to, catalog->search.is_ranked ? METRIC_COLUMNS ",score\n" : METRIC_COLUMNS "\n");
    for (size_t i = 0; i < count; i++)
        put_row(to, catalog, columns, catalog->selected[i]);
    free(columns);
    return AIRBEND_OK;
}
