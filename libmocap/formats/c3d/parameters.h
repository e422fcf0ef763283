/* A C3D file's numbers, in any of its three processors' forms, and its parameter section. */
#ifndef MOCAP_FORMATS_C3D_PARAMETERS_H
#define MOCAP_FORMATS_C3D_PARAMETERS_H

#include <airbend/base.h>

enum { C3D_BLOCK = 512 };
typedef enum c3d_processor { C3D_INTEL = 84, C3D_DEC = 85, C3D_MIPS = 86 } c3d_processor;
enum { C3D_TEXT = -1, C3D_BYTE = 1, C3D_WORD = 2, C3D_FLOAT = 4 };

typedef struct c3d_file {
    const uint8_t *bytes;
    size_t size;
    size_t parameters; /* where the section starts; its 4-byte header is within the file */
    c3d_processor processor;
} c3d_file;

uint16_t c3d_word(const c3d_file *self, const uint8_t *at);
float c3d_float(const c3d_file *self, const uint8_t *at);

/* All of it lies within the file. One that is absent or damaged has a count of 0. */
typedef struct c3d_parameter {
    const uint8_t *data;
    int type;
    size_t count;
    size_t row_length; /* the first dimension, which for text is each string's length */
} c3d_parameter;

c3d_parameter c3d_find(const c3d_file *self, const char *group, const char *name);

/* One of its numbers, with words unsigned, or `otherwise`. */
double c3d_number(const c3d_file *self, c3d_parameter parameter, size_t index, double otherwise);

enum { C3D_TEXT_SIZE = 3 * 255 + 1 };
/* One of its strings as trimmed UTF-8, or NULL. */
const char *c3d_text(c3d_parameter parameter, size_t index, char buffer[C3D_TEXT_SIZE]);

#endif
