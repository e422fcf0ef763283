#include "libsmoke/scene/value.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "common/text/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NUMBERS = 3 };

size_t value_size(const scene_key *key) {
    switch (key->type) {
    case KEY_DOUBLE:
        return sizeof(double);
    case KEY_TEXT:
        return sizeof(char *);
    case KEY_FILE:
        return sizeof(scene_file);
    default:
        return sizeof(int32_t) * (size_t)MAX(1, value_number_count(key));
    }
}

int value_number_count(const scene_key *key) {
    static const int counts[KEY_FILE + 1] = {
        [KEY_FLOAT] = 1,  [KEY_DOUBLE] = 1, [KEY_INTEGER] = 1, [KEY_FACTOR] = 1,
        [KEY_VECTOR] = 3, [KEY_COLOR] = 3,  [KEY_GRID] = 3,    [KEY_PIXELS] = 2};
    return counts[key->type];
}

bool value_is_whole_number(const scene_key *key) {
    return key->type == KEY_INTEGER || key->type == KEY_FACTOR || key->type == KEY_GRID ||
           key->type == KEY_PIXELS;
}

double value_number(const scene_key *key, int axis, const section_values *values) {
    const void *slot = (const char *)values + key->offset;
    if (key->type == KEY_DOUBLE)
        return *(const double *)slot;
    if (value_is_whole_number(key))
        return ((const int32_t *)slot)[axis];
    return ((const float *)slot)[axis];
}

void value_set_number(const scene_key *key, int axis, section_values *values, double number) {
    void *slot = (char *)values + key->offset;
    if (key->type == KEY_DOUBLE)
        *(double *)slot = number;
    else if (value_is_whole_number(key))
        ((int32_t *)slot)[axis] = (int32_t)number;
    else
        ((float *)slot)[axis] = (float)number;
}

/* ---- Words ---- */

bool same_word(const char *a, const char *b) {
    char folded_a[VALUE_TEXT_SIZE], folded_b[VALUE_TEXT_SIZE];
    text_fold(folded_a, sizeof folded_a, a);
    text_fold(folded_b, sizeof folded_b, b);
    return strcmp(folded_a, folded_b) == 0;
}

int find_word(const char *const *words, const char *word) {
    /* Folding drops signs, and "-z" is not "z". */
    for (int i = 0; words[i] && word[0] != '-'; i++)
        if (same_word(words[i], word))
            return i;
    return -1;
}

void list_words(const char *const *words, char text[VALUE_TEXT_SIZE]) {
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; words[i] && length < VALUE_TEXT_SIZE; i++) {
        const char *before = i == 0 ? "" : words[i + 1] ? ", " : " or ";
        length +=
            (size_t)snprintf(text + length, VALUE_TEXT_SIZE - length, "%s%s", before, words[i]);
    }
}

static airbend_status parse_choice(const scene_key *key, const char *label, const char *text,
                                   int32_t *value, airbend_error *error) {
    static const char *const switches[] = {"no", "yes", "false", "true", "off",
                                           "on", "0",   "1",     NULL};
    bool is_switch = key->type == KEY_SWITCH;
    int index = find_word(is_switch ? switches : key->choices, text);
    if (index < 0) {
        char choices[VALUE_TEXT_SIZE] = "yes or no";
        if (!is_switch)
            list_words(key->choices, choices);
        return fail(error, AIRBEND_EINVAL, "%s must be %s, not '%s'", label, choices, text);
    }
    *value = is_switch ? index % 2 : index;
    return AIRBEND_OK;
}

/* ---- Numbers ---- */

/* "1,000" is a thousand to some and one to others. */
static bool has_ambiguous_comma(const char *text) {
    const char *comma = strchr(text, ',');
    return comma && strspn(comma + 1, "0123456789") == 3 &&
           strcspn(text, "123456789") < (size_t)(comma - text);
}

/* A number, or a ratio such as 30000/1001. */
static bool parse_number(char *text, double *value) {
    double divisor = 1;
    char *slash = strchr(text, '/');
    if (slash) {
        *slash = '\0';
        if (!number_parse(slash + 1, true, &divisor) || divisor == 0)
            return false;
    }
    if (has_ambiguous_comma(text) || !number_parse(text, true, value))
        return false;
    *value /= divisor;
    return true;
}

/* Cuts text at runs of separators. Returns how many parts there are, even past MOST_NUMBERS. */
static int split(char *text, const char *separators, char *parts[MOST_NUMBERS]) {
    int count = 0;
    char *rest = NULL;
    for (char *part = strtok_r(text, separators, &rest); part;
         part = strtok_r(NULL, separators, &rest), count++)
        if (count < MOST_NUMBERS)
            parts[count] = part;
    return count;
}

/* Takes "1, 2, 1", "1,2,1", "(1 2 1)", "1x2x1" and, with decimal commas, "0,5; 1; 0,5". */
static bool parse_numbers(const char *text, int count, double numbers[MOST_NUMBERS]) {
    /* Commas part the numbers only if nothing else gives the right count. \xC3\x97 is the times
     * sign. */
    static const char *const separators[] = {" \t;xX\xC3\x97()[]", " \t;xX\xC3\x97()[],"};
    for (size_t attempt = 0; attempt < COUNT_OF(separators); attempt++) {
        char copy[VALUE_TEXT_SIZE];
        char *parts[MOST_NUMBERS] = {copy};
        if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
            return false;
        if (count > 1 && split(copy, separators[attempt], parts) != count)
            continue;
        bool all_read = true;
        for (int i = 0; i < count && all_read; i++) {
            size_t length = strlen(parts[i]);
            if (count > 1 && parts[i][length - 1] == ',')
                parts[i][length - 1] = '\0';
            all_read = parse_number(parts[i], &numbers[i]);
        }
        if (all_read)
            return true;
    }
    return false;
}

/* Also takes the commonest names, with the values that CSS gives them. */
static bool parse_hex_color(const char *text, double numbers[MOST_NUMBERS]) {
    static const char *const named[][2] = {
        {"black", "#000000"},  {"white", "#ffffff"},  {"grey", "#808080"}, {"gray", "#808080"},
        {"red", "#ff0000"},    {"green", "#008000"},  {"blue", "#0000ff"}, {"yellow", "#ffff00"},
        {"orange", "#ffa500"}, {"purple", "#800080"}, {"pink", "#ffc0cb"}, {"brown", "#a52a2a"},
        {"cyan", "#00ffff"},   {"magenta", "#ff00ff"}};
    for (size_t i = 0; i < COUNT_OF(named) && text[0] != '#'; i++)
        text = same_word(named[i][0], text) ? named[i][1] : text;
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return false;
    unsigned long packed = strtoul(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++)
        numbers[i] = (double)(packed >> (16 - 8 * i) & 0xFF) / 255;
    return true;
}

static const char *expected_form(const scene_key *key, int count) {
    if (count == 1)
        return value_is_whole_number(key) ? "a whole number" : "a number, such as 1500 or 0.5";
    switch (key->type) {
    case KEY_COLOR:
        return "#rrggbb or three numbers from 0 to 1, or a name such as red";
    case KEY_GRID:
        return "three whole numbers, such as 40x80x40";
    case KEY_PIXELS:
        return "two whole numbers, such as 512x512";
    default:
        return "three numbers, such as 0.5, 1, 0.5";
    }
}

static airbend_status check_number(const scene_key *key, const char *label, const char *text,
                                   double number, airbend_error *error) {
    /* A float at the limit must read back, though its text may lie a hair outside. */
    bool in_range = value_is_whole_number(key)
                        ? number >= key->low && number <= key->high
                        : (float)number >= (float)key->low && (float)number <= (float)key->high;
    if (!in_range) {
        char low[NUMBER_TEXT_SIZE], high[NUMBER_TEXT_SIZE];
        number_format_fixed(low, key->low, 9);
        number_format_fixed(high, key->high, 9);
        return fail(error, AIRBEND_EINVAL, "%s must be from %s to %s, not '%s'", label, low, high,
                    text);
    }
    if (value_is_whole_number(key) && number != floor(number))
        return fail(error, AIRBEND_EINVAL, "%s takes whole numbers, not '%s'", label, text);
    if (key->type == KEY_FACTOR && ((int)number & ((int)number - 1)))
        return fail(error, AIRBEND_EINVAL, "%s must be %s2, 4 or 8, not '%s'", label,
                    key->low == 1 ? "1, " : "", text);
    return AIRBEND_OK;
}

airbend_status value_parse(const scene_key *key, int axis, const char *label, const char *text,
                           section_values *values, airbend_error *error) {
    void *slot = (char *)values + key->offset;
    if (key->type == KEY_SWITCH || key->type == KEY_CHOICE)
        return parse_choice(key, label, text, slot, error);

    int first = axis == WHOLE_VALUE ? 0 : axis;
    int count = axis == WHOLE_VALUE ? value_number_count(key) : 1;
    double numbers[MOST_NUMBERS];
    bool is_hex = key->type == KEY_COLOR && count == 3 && parse_hex_color(text, numbers);
    if (!is_hex && !parse_numbers(text, count, numbers))
        return fail(error, AIRBEND_EINVAL, "%s must be %s, not '%s'", label,
                    expected_form(key, count), text);
    for (int i = 0; i < count; i++)
        TRY(check_number(key, label, text, numbers[i], error));

    for (int i = 0; i < count; i++)
        value_set_number(key, first + i, values, numbers[i]);
    return AIRBEND_OK;
}

/* False when the number is undecided. */
static bool format_number(const scene_key *key, double number, char text[NUMBER_TEXT_SIZE]) {
    if (value_is_whole_number(key))
        return number >= key->low && number_format_fixed(text, number, 0);
    return !isnan(number) && (key->type == KEY_DOUBLE ? number_format_double(text, number)
                                                      : number_format_float(text, (float)number));
}

void value_format(const scene_key *key, int axis, const section_values *values,
                  char text[VALUE_TEXT_SIZE]) {
    const void *slot = (const char *)values + key->offset;
    text[0] = '\0';
    if (key->type == KEY_SWITCH || key->type == KEY_CHOICE) {
        int32_t index = *(const int32_t *)slot;
        if (key->type == KEY_SWITCH)
            snprintf(text, VALUE_TEXT_SIZE, "%s", index ? "yes" : "no");
        else if (index >= 0)
            snprintf(text, VALUE_TEXT_SIZE, "%s", key->choices[index]);
        return;
    }

    int first = axis == WHOLE_VALUE ? 0 : axis;
    int count = axis == WHOLE_VALUE ? value_number_count(key) : 1;
    const char *separator = value_is_whole_number(key) ? "x" : ", ";
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        char number[NUMBER_TEXT_SIZE];
        if (!format_number(key, value_number(key, first + i, values), number)) {
            text[0] = '\0';
            return;
        }
        length += (size_t)snprintf(text + length, VALUE_TEXT_SIZE - length, "%s%s",
                                   i ? separator : "", number);
    }
}
