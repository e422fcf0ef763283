/* A fuzz target reads one file and then uses what it got, since what loads must be safe to use. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct fuzz_input {
    const char *path; /* holds the data */
    const uint8_t *data;
    size_t size;
} fuzz_input;

typedef struct fuzz_target {
    const char *name;  /* a table ends in {0} */
    const char *file;  /* what the input is called, beside the seeds that it may name */
    bool has_checksum; /* it is made right, or nothing would get past it */
    void (*run)(const fuzz_input *input);
} fuzz_target;

extern const fuzz_target mocap_targets[], gesture_targets[], smoke_targets[];
extern const fuzz_target modal_targets[], modal_sound_targets[];

#endif
