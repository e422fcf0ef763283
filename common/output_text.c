/* The parts of output.h that format values. */
#include "common/output.h"

#include "common/number.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void output_text(output *self, const char *text) {
    output_bytes(self, text, strlen(text));
}

void output_integer(output *self, int64_t value) {
    char text[NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "%" PRId64, value);
    output_text(self, text);
}

void output_float(output *self, float value) {
    char text[NUMBER_TEXT_SIZE];
    output_bytes(self, text, number_format_float(text, value));
}

void output_double(output *self, double value) {
    char text[NUMBER_TEXT_SIZE];
    output_bytes(self, text, number_format_double(text, value));
}

void output_fixed(output *self, double value, int decimals) {
    char text[NUMBER_TEXT_SIZE];
    output_bytes(self, text, number_format_fixed(text, value, decimals));
}

void output_csv_text(output *self, const char *text) {
    bool quoted = text[0] == '#' || strpbrk(text, ",;\t|\"\r\n");
    if (quoted)
        output_text(self, "\"");
    if (text_is_formula(text))
        output_text(self, "'");
    for (const char *c = text; *c; c++)
        output_bytes(self, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
    if (quoted)
        output_text(self, "\"");
}
