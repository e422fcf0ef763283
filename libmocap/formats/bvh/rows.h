/* The careful way to read MOTION's rows. It takes what the vector scan will not, and says what is
 * wrong with the rest. */
#ifndef MOCAP_FORMATS_BVH_ROWS_H
#define MOCAP_FORMATS_BVH_ROWS_H

#include "libmocap/formats/bvh/kernels.h"

typedef enum row_fault { ROW_GOOD, ROW_WRONG_COUNT, ROW_NOT_A_NUMBER } row_fault;

typedef struct row_report {
    bvh_counts counts; /* up to the fault, if there is one */
    row_fault fault;
    size_t found;  /* ROW_WRONG_COUNT: the values in that row */
    bool at_end;   /* no line end follows the fault */
    char word[41]; /* ROW_NOT_A_NUMBER */
    bool glued;    /* a minus sign had no space before it */
} row_report;

/* Reads lines of `columns` numbers, or of any number if that is 0. `values` needs room for
 * size / 2 + 1. */
void bvh_read_rows(const char *text, size_t size, size_t columns, float *values,
                   row_report *report);

#endif
