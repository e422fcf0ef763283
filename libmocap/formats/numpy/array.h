/* One array in NumPy's own format. */
#ifndef MOCAP_FORMATS_NUMPY_ARRAY_H
#define MOCAP_FORMATS_NUMPY_ARRAY_H

#include "common/error.h"
#include "common/io/binary.h"

enum { NUMPY_MOST_AXES = 8, NUMPY_MOST_HEADER = 4096 };

typedef struct numpy_array {
    number_type type;
    size_t axes, sizes[NUMPY_MOST_AXES], strides[NUMPY_MOST_AXES]; /* strides are in bytes */
    const uint8_t *values;
    char shape[96]; /* as the file gives it, for messages */
} numpy_array;

bool has_numpy_magic(const char bytes[4]);

/* `bytes` need hold only the first NUMPY_MOST_HEADER of the file's `size`, if no value is read. */
airbend_status numpy_parse(numpy_array *self, const uint8_t *bytes, uint64_t size,
                           airbend_error *error);

static inline double numpy_value(const numpy_array *self, size_t offset) {
    return bytes_number(self->values + offset, self->type);
}

#endif
