/* Public structs that may grow. Each starts with `uint64_t struct_size` and has no padding. */
#ifndef COMMON_SIZED_H
#define COMMON_SIZED_H

#include <airbend/base.h>

/* Hands our struct to a caller whose version has `size` bytes: for *_init and *_get_info. */
void sized_export(void *theirs, size_t size, const void *ours, size_t our_size);

/* Lays the caller's struct, which may be NULL, over ours, which holds the defaults. Fields from a
 * newer version must be zero. `type_name` is for the message. */
airbend_status sized_import(void *ours, size_t our_size, const void *theirs, const char *type_name,
                            airbend_error *error);

#endif
