/* A growing set of displacement fields that are orthonormal under the mass, in blocks. */
#ifndef LIBMODAL_SOLVE_SPAN_H
#define LIBMODAL_SOLVE_SPAN_H

#include "libmodal/solve/system.h"

typedef struct field_span {
    const fe_system *system;
    matrix *blocks; /* their columns are padded with zeros to a multiple of DENSE_PAD */
    size_t block_count, capacity;
    size_t width; /* of all the blocks, with that padding */
} field_span;

/* These return false if memory runs out. Release the span even so. */

/* Starts with the rigid motions of a free body, or with nothing. */
bool span_init(field_span *self, const fe_system *system);
void span_release(field_span *self);

/* Takes the block, makes it orthonormal and square to the span, and adds it. `weighed` becomes the
 * mass times the result. The block as it was is the new span times `shares`, which has a row per
 * column of the span, starts zeroed, and may be left out by a NULL `at`. */
bool span_add(field_span *self, matrix block, matrix weighed, matrix shares);

/* shares += span' * fields, with a row per column of the span. */
void span_measure(const field_span *self, matrix fields, matrix shares);
/* fields += factor * span * shares */
void span_combine(const field_span *self, double factor, matrix shares, matrix fields);

#endif
