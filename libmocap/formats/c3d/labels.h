/* What each of a C3D file's points is: a marker, or a model's output. */
#ifndef MOCAP_FORMATS_C3D_LABELS_H
#define MOCAP_FORMATS_C3D_LABELS_H

#include "libmocap/clip/key_index.h"
#include "libmocap/formats/base/format.h"
#include "libmocap/formats/c3d/parameters.h"

/* Starts zeroed. Each array is per point. */
typedef struct c3d_labels {
    size_t count;
    char **names;
    bool *is_output; /* an angle, a force or the like, which is no place */
    key_index index;
} c3d_labels;

/* Free the labels after a failure too. */
airbend_status c3d_labels_read(c3d_labels *self, const c3d_file *file, size_t count,
                               airbend_error *error);
void c3d_labels_free(c3d_labels *self);

#endif
