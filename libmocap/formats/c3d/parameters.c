#include "libmocap/formats/c3d/parameters.h"

#include "common/io/binary.h"
#include "common/io/utf8.h"
#include "common/strings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint16_t c3d_word(const c3d_file *self, const uint8_t *at) {
    return (uint16_t)(self->processor == C3D_MIPS ? at[0] << 8 | at[1] : at[1] << 8 | at[0]);
}

float c3d_float(const c3d_file *self, const uint8_t *at) {
    uint32_t first = c3d_word(self, at), second = c3d_word(self, at + 2);
    float value =
        float_of_bits(self->processor == C3D_INTEL ? second << 16 | first : first << 16 | second);
    /* DEC's exponent has a bias that is greater by 2. */
    return self->processor == C3D_DEC ? value / 4 : value;
}

/* A group has a negative number, and its parameters have the same one positive. */
typedef struct record {
    int group;
    char name[129];
    size_t body; /* after the link to the next */
    size_t next; /* 0 after the last */
} record;

static bool read_record(const c3d_file *self, size_t at, record *found) {
    if (at == 0 || at + 2 > self->size)
        return false;
    size_t length = (size_t)abs((int8_t)self->bytes[at]); /* negative if it is locked */
    size_t link = at + 2 + length;
    if (length == 0 || link + 2 > self->size)
        return false;
    found->group = (int)(int8_t)self->bytes[at + 1];
    memcpy(found->name, self->bytes + at + 2, length);
    found->name[length] = '\0';
    size_t distance = c3d_word(self, self->bytes + link);
    found->body = link + 2;
    found->next = distance > 0 ? link + distance : 0;
    return true;
}

/* A `group` of 0 asks for a group itself. */
static bool find_record(const c3d_file *self, int group, const char *name, record *found) {
    for (size_t at = self->parameters + 4; read_record(self, at, found); at = found->next)
        if ((group == 0 ? found->group < 0 : found->group == group) &&
            text_equal(found->name, name))
            return true;
    return false;
}

c3d_parameter c3d_find(const c3d_file *self, const char *group, const char *name) {
    const c3d_parameter absent = {0};
    record found;
    if (!find_record(self, 0, group, &found) || !find_record(self, -found.group, name, &found) ||
        found.body + 2 > self->size)
        return absent;
    const uint8_t *body = self->bytes + found.body;
    size_t dimensions = body[1], start = found.body + 2 + dimensions;
    if (start > self->size)
        return absent;
    c3d_parameter parameter = {self->bytes + start, (int)(int8_t)body[0], 1,
                               dimensions > 0 ? body[2] : 1};
    for (size_t i = 0; i < dimensions && parameter.count <= self->size; i++)
        parameter.count *= body[2 + i];
    return parameter.count * (size_t)abs(parameter.type) <= self->size - start ? parameter : absent;
}

double c3d_number(const c3d_file *self, c3d_parameter parameter, size_t index, double otherwise) {
    if (index >= parameter.count)
        return otherwise;
    switch (parameter.type) {
    case C3D_BYTE:
        return parameter.data[index];
    case C3D_WORD:
        return c3d_word(self, parameter.data + 2 * index);
    case C3D_FLOAT:
        return c3d_float(self, parameter.data + 4 * index);
    default:
        return otherwise;
    }
}

const char *c3d_text(c3d_parameter parameter, size_t index, char buffer[C3D_TEXT_SIZE]) {
    if (parameter.type != C3D_TEXT || parameter.count == 0 ||
        index >= parameter.count / parameter.row_length)
        return NULL;
    const char *text = (const char *)parameter.data + index * parameter.row_length;
    size_t length = strnlen(text, parameter.row_length);
    snprintf(buffer, C3D_TEXT_SIZE, "%.*s", (int)length, text);
    char *utf8 = utf8_from_bytes(buffer);
    if (utf8)
        snprintf(buffer, C3D_TEXT_SIZE, "%s", utf8);
    free(utf8);
    return text_trim(buffer);
}
