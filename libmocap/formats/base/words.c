#include "libmocap/formats/base/words.h"

#include "common/text/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

size_t words_space_length(const char *text, const char *end) {
    if (text >= end)
        return 0;
    /* Control characters count, since old exporters end files with Ctrl-Z or NUL. */
    if ((unsigned char)*text <= ' ')
        return 1;
    return end - text >= 2 && text[0] == '\xC2' && text[1] == '\xA0' ? 2 : 0;
}

static size_t space_at(const char *text) {
    return *text ? words_space_length(text, text + 2) : 0;
}

static char *skip_spaces(char *text) {
    while (space_at(text))
        text += space_at(text);
    return text;
}

airbend_status words_next_line(words *self) {
    do {
        TRY(input_line(self->from, &self->rest, NULL, self->error));
        if (!self->rest)
            return AIRBEND_OK;
        self->rest = skip_spaces(self->rest);
    } while (*self->rest == '\0' || *self->rest == '#' || strncmp(self->rest, "//", 2) == 0);
    return AIRBEND_OK;
}

char *words_take(words *self) {
    if (!self->rest || *self->rest == '\0')
        return NULL;
    char *word = self->rest, *end = word;
    while (*end && !space_at(end))
        end++;
    self->rest = skip_spaces(end);
    *end = '\0';
    return word;
}

airbend_status words_next(words *self, char **word) {
    *word = words_take(self);
    if (*word)
        return AIRBEND_OK;
    TRY(words_next_line(self));
    *word = words_take(self);
    return AIRBEND_OK;
}

airbend_status words_number(words *self, const char *word, const char *what, double *value) {
    if (!word)
        return fail_words(self, "a number is missing for %s", what);
    if (!number_parse(word, true, value) || fabs(*value) > FLT_MAX)
        return fail_words(self, "expected a number for %s, found '%.40s'", what, word);
    return AIRBEND_OK;
}

airbend_status words_vec3(words *self, const char *what, airbend_vec3 *value) {
    double parts[3];
    for (int axis = 0; axis < 3; axis++)
        TRY(words_number(self, words_take(self), what, &parts[axis]));
    *value = (airbend_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
    return AIRBEND_OK;
}
