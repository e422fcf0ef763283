#include "libmocap/formats/table/names.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/csv_row.h"
#include "common/text/number.h"
#include "libmocap/formats/table/clock.h"
#include "libmocap/formats/table/words.h"

#include <string.h>

airbend_status name_row_create(name_row *self, size_t count, airbend_error *error) {
    self->names = alloc_array(count, sizeof *self->names);
    self->count = self->names ? count : 0;
    return self->names ? AIRBEND_OK : fail_memory(error);
}

airbend_status name_row_set(name_row *self, size_t index, const char *first, const char *between,
                            const char *second, airbend_error *error) {
    char *name = malloc(strlen(first) + strlen(between) + strlen(second) + 1);
    if (!name)
        return fail_memory(error);
    stpcpy(stpcpy(stpcpy(name, first), *first && *second ? between : ""), second);
    if (strstr(name, "\uFF08"))
        csv_narrow_brackets(name);
    free(self->names[index]);
    self->names[index] = name;
    return AIRBEND_OK;
}

void name_row_free(name_row *self) {
    for (size_t i = 0; i < self->count; i++)
        free(self->names[i]);
    free(self->names);
    *self = (name_row){0};
}

bool name_among(const char *text, const char *list) {
    char folded[WORD_SIZE];
    text_fold(folded, sizeof folded, text);
    return word_among(folded, list);
}

bool cell_is_number(const char *cell) {
    double value;
    return number_parse(cell, true, &value) || clock_parse(cell, &value);
}

bool cell_is_missing(const char *cell) {
    char folded[WORD_SIZE];
    text_fold(folded, sizeof folded, cell);
    return !folded[0] || word_among(folded, "nan nanind na null none nil");
}
