#include "libsmoke/scene/columns.h"

#include "common/math/geometry.h"
#include "common/memory.h"
#include "common/strings.h"
#include "common/text/number.h"

#include <stdio.h>
#include <string.h>

enum { WORD_SIZE = 96, MOST_KINDS = 32 };

/* Dividing by 1000 gives the very number that was meant; multiplying by 0.001 may not. */
static const struct {
    quantity measures;
    double multiplier, divisor;
    const char *spellings; /* folded, so m/s is "ms" */
} units[] = {
    {QUANTITY_TIME, 1, 1, "s sec secs second seconds mmss hhmmss hmmss mss"},
    {QUANTITY_TIME, 1, 1e3, "ms msec millis millisecond milliseconds"},
    {QUANTITY_TIME, 1, 1e6, "us \u00B5s \u03BCs usec micros microsecond microseconds"},
    {QUANTITY_TIME, 1, 1e9, "ns nsec nanos nanosecond nanoseconds"},
    {QUANTITY_TIME, 60, 1, "min minute minutes"},
    {QUANTITY_LENGTH, 1, 1, "m metre metres meter meters"},
    {QUANTITY_LENGTH, 1, 10, "dm"},
    {QUANTITY_LENGTH, 1, 100, "cm centimetre centimetres centimeter centimeters"},
    {QUANTITY_LENGTH, 1, 1000, "mm millimetre millimetres millimeter millimeters"},
    {QUANTITY_LENGTH, 1000, 1, "km"},
    {QUANTITY_LENGTH, 254, 1e4, "in inch inches"},
    {QUANTITY_LENGTH, 3048, 1e4, "ft foot feet"},
    {QUANTITY_ANGLE, 1, 1, "deg degs degree degrees \u00B0 \u00BA"},
    {QUANTITY_ANGLE, 180, PI, "rad rads radian radians"},
    {QUANTITY_ANGLE, 360, 1, "turn turns rev revs revolutions"},
    {QUANTITY_SPEED, 1, 1, "ms ms1 mps msec"},
    {QUANTITY_SPEED, 1, 100, "cms cms1 cmsec"},
    {QUANTITY_SPEED, 1, 1000, "mms mms1 mmsec"},
    {QUANTITY_SPEED, 1000, 3600, "kmh kph"},
    {QUANTITY_SPEED, 3048, 1e4, "fts ftsec"},
    {QUANTITY_SPEED, 44704, 1e5, "mph"},
    {QUANTITY_SHARE, 1, 100, "percent pct"},
};

static const char remarks[] = "optional required default";
static const char bare_numbers[] = "fraction share ratio factor multiplier x au norm unit unitless "
                                   "normalized normalised relative";
static const char for_notes[] = "note notes comment comments remark remarks description frame "
                                "index row no nr unnamed0";

/* Moves to the next of some words that spaces part, and returns its length. */
static size_t next_word(const char **words, size_t last_length) {
    *words += last_length;
    *words += strspn(*words, " ");
    return strcspn(*words, " ");
}

bool is_among_words(const char *word, const char *words) {
    for (size_t length = 0; (length = next_word(&words, length)) > 0;)
        if (strlen(word) == length && strncmp(word, words, length) == 0)
            return true;
    return false;
}

/* Folds the first `length` bytes. */
static void fold(char folded[WORD_SIZE], const char *text, size_t length) {
    char cut[WORD_SIZE];
    snprintf(cut, sizeof cut, "%.*s%s", (int)MIN(length, sizeof cut - 4), text,
             memchr(text, '%', length) ? "pct" : "");
    /* The wide brackets of East Asian keyboards. */
    for (char *wide; (wide = strstr(cut, "\uFF08")) || (wide = strstr(cut, "\uFF09"));)
        memset(wide, ' ', strlen("\uFF08"));
    text_fold(folded, WORD_SIZE, cut);
}

static size_t name_length(const char *heading) {
    size_t length = strcspn(heading, "([");
    return length ? length : strlen(heading);
}

static bool find_unit(const char *word, quantity holds, table_column *column) {
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if ((units[i].measures & holds) &&
            (is_among_words(word, units[i].spellings) ||
             (strncmp(word, "in", 2) == 0 && is_among_words(word + 2, units[i].spellings)))) {
            *column = (table_column){column->index, units[i].measures, units[i].multiplier,
                                     units[i].divisor};
            return true;
        }
    return false;
}

/* As "0-1" or "0 to 100" is. */
static bool is_range(const char *word) {
    return is_digit(word[0]) && !word[strspn(word, "0123456789to")];
}

static const char *units_for(quantity holds) {
    switch (holds) {
    case QUANTITY_TIME:
        return "time; use s or ms";
    case QUANTITY_ANGLE:
        return "angle; use deg or rad";
    case QUANTITY_SPEED:
        return "speed; use m/s, cm/s or km/h";
    case QUANTITY_SHARE:
        return "proportion; use % or none";
    case QUANTITY_LENGTH:
        return "length; use m, cm, mm, in or ft";
    default:
        return "length; use m, cm, mm, in, ft, % or none";
    }
}

static airbend_status read_bracket(const csv *table, quantity holds, table_column *column,
                                   airbend_error *error) {
    const char *heading = csv_column_name(table, (size_t)column->index);
    const char *bracket = heading + name_length(heading);
    char word[WORD_SIZE];
    fold(word, bracket, strlen(bracket));
    if (!word[0] || holds == QUANTITY_TEXT || find_unit(word, holds, column) ||
        is_among_words(word, remarks) ||
        ((holds & QUANTITY_SHARE) && (is_among_words(word, bare_numbers) || is_range(word))))
        return AIRBEND_OK;
    return fail_at(error, AIRBEND_EPARSE, csv_file(table), csv_line(table),
                   "'%.80s' is not in a unit of %s", heading, units_for(holds));
}

airbend_status column_at(const csv *table, size_t index, quantity holds, table_column *column,
                         airbend_error *error) {
    *column = (table_column){(int)index, holds, 1, 1};
    return read_bracket(table, holds, column, error);
}

/* ---- Finding ---- */

/* In rising order of certainty. */
typedef enum likeness { UNLIKE, AN_ALIAS, ITS_NAME } likeness;

/* Whether a folded heading is this name and then perhaps a unit, as "x_cm" is. */
static bool starts_with_name(const char *heading, const char *name, quantity holds,
                             table_column *column) {
    size_t length = strlen(name);
    return strncmp(heading, name, length) == 0 &&
           (!heading[length] || find_unit(heading + length, holds, column));
}

static likeness compare(const char *heading, const column_kind *kind, table_column *column) {
    char folded[WORD_SIZE], name[WORD_SIZE];
    fold(folded, heading, name_length(heading));
    text_fold(name, sizeof name, kind->name);
    if (starts_with_name(folded, name, kind->holds, column))
        return ITS_NAME;
    const char *axis = kind->has_axis ? kind->name + strlen(kind->name) - 1 : "";
    const char *alias = kind->aliases ? kind->aliases : "";
    for (size_t length = 0; (length = next_word(&alias, length)) > 0;) {
        snprintf(name, sizeof name, "%.*s%s", (int)length, alias, axis);
        if (starts_with_name(folded, name, kind->holds, column))
            return AN_ALIAS;
        snprintf(name, sizeof name, "%s%.*s", axis, (int)length, alias);
        if (length > 2 && starts_with_name(folded, name, kind->holds, column))
            return AN_ALIAS;
    }
    return UNLIKE;
}

static airbend_status find_column(const csv *table, const column_kind *kind, table_column *found,
                                  airbend_error *error) {
    likeness best = UNLIKE;
    int rival = -1;
    *found = (table_column){.index = -1};
    for (size_t index = 0; index < csv_column_count(table); index++) {
        table_column column = {(int)index, kind->holds, 1, 1};
        likeness how = compare(csv_column_name(table, index), kind, &column);
        if (how > best) {
            best = how;
            *found = column;
            rival = -1;
        } else if (how == best) {
            rival = (int)index;
        }
    }
    if (best == UNLIKE)
        return AIRBEND_OK;
    if (rival >= 0)
        return fail_at(error, AIRBEND_EPARSE, csv_file(table), csv_line(table),
                       "two columns are named '%s': '%.80s' and '%.80s'", kind->name,
                       csv_column_name(table, (size_t)found->index),
                       csv_column_name(table, (size_t)rival));
    return read_bracket(table, kind->holds, found, error);
}

typedef struct required_kinds {
    const column_kind *kinds;
    size_t count;
} required_kinds;

static csv_row_kind has_required(void *user, const char *const *cells, size_t count) {
    const required_kinds *required = user;
    for (size_t kind = 0; kind < required->count; kind++) {
        size_t cell = 0;
        while (cell < count && !compare(cells[cell], &required->kinds[kind], &(table_column){0}))
            cell++;
        if (cell == count)
            return CSV_TITLE;
    }
    return CSV_HEADER;
}

airbend_status columns_open(input *from, const column_kind *kinds, size_t count, size_t required,
                            csv **table, table_column *columns, airbend_error *error) {
    char expected[WORD_SIZE];
    if (required == 1)
        snprintf(expected, sizeof expected, "the column '%s'", kinds[0].name);
    else
        snprintf(expected, sizeof expected, "the columns '%s' and '%s'", kinds[0].name,
                 kinds[1].name);
    TRY(csv_open(from, has_required, &(required_kinds){kinds, required}, expected, table, error));
    TRY(csv_read_units(*table, error));
    csv_allow_short_rows(*table);
    for (size_t kind = 0; kind < count; kind++)
        TRY(find_column(*table, &kinds[kind], &columns[kind], error));
    return AIRBEND_OK;
}

void columns_warn_of_others(const csv *table, const column_kind *kinds, const table_column *columns,
                            size_t count, const char *passed_over, warning_sink warnings) {
    enum { MOST_WARNINGS = 8 };
    const char *offered[MOST_KINDS];
    size_t offered_count = 0, warned = 0;
    /* Any short word is near "x" or "id", so only the long names are offered. */
    for (size_t kind = 0; kind < MIN(count, MOST_KINDS); kind++)
        if (columns[kind].index < 0 && strlen(kinds[kind].name) > 3)
            offered[offered_count++] = kinds[kind].name;

    for (size_t index = 0; index < csv_column_count(table) && warned < MOST_WARNINGS; index++) {
        const char *heading = csv_column_name(table, index);
        char folded[WORD_SIZE];
        fold(folded, heading, name_length(heading));
        bool is_known =
            !folded[0] || is_among_words(folded, for_notes) || is_among_words(folded, passed_over);
        for (size_t kind = 0; kind < count; kind++)
            is_known |= columns[kind].index == (int)index;
        if (is_known)
            continue;
        const char *meant = text_suggest(folded, offered, offered_count);
        warn_at(warnings, csv_file(table), csv_line(table), "the column '%.80s' is not used%s%s%s",
                heading, meant ? "; did you mean '" : "", meant ? meant : "", meant ? "'?" : "");
        warned++;
    }
}

void columns_take_as_quaternion(table_column angles[3], table_column fourth,
                                table_column quaternion[4]) {
    if (fourth.index < 0 || quaternion[0].index >= 0)
        return;
    for (int axis = 0; axis < 3; axis++) {
        quaternion[axis] = angles[axis];
        angles[axis].index = -1;
    }
    quaternion[3] = fourth;
}

/* ---- Reading ---- */

/* Reads a video player's "1:02.5" or "0:01:02.5". */
static bool parse_clock(const char *text, double *seconds) {
    char part[NUMBER_TEXT_SIZE];
    *seconds = 0;
    for (int parts = 1; parts <= 3; parts++) {
        size_t length = strcspn(text, ":");
        double value;
        if (length >= sizeof part || !is_digit(text[0]))
            return false;
        memcpy(part, text, length);
        part[length] = '\0';
        if (!number_parse(part, true, &value) || (parts > 1 && value >= 60))
            return false;
        *seconds = *seconds * 60 + value;
        if (!text[length])
            return parts > 1;
        text += length + 1;
    }
    return false;
}

/* A spreadsheet saves a cell that is formatted as a percentage with its sign. */
static bool parse_percentage(const char *text, double *share) {
    char number[NUMBER_TEXT_SIZE];
    size_t length = strlen(text);
    if (length == 0 || length > sizeof number || text[length - 1] != '%')
        return false;
    snprintf(number, sizeof number, "%.*s", (int)length - 1, text);
    if (!number_parse(text_trim(number), true, share))
        return false;
    *share /= 100;
    return true;
}

airbend_status column_read(csv *table, const table_column *column, double *value,
                           airbend_error *error) {
    *value = NAN;
    if (column->index < 0)
        return AIRBEND_OK;
    const char *cell = csv_cell(table, column->index);
    if (((column->holds & QUANTITY_TIME) && strchr(cell, ':') && parse_clock(cell, value)) ||
        ((column->holds & QUANTITY_SHARE) && parse_percentage(cell, value)))
        return AIRBEND_OK;
    TRY(csv_number(table, column->index, value, error));
    *value = *value * column->multiplier / column->divisor;
    return AIRBEND_OK;
}
