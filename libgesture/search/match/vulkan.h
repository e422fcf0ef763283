/* Just enough Vulkan to run one compute shader over storage buffers. The loader is opened at run
 * time, so programs start on machines without it. */
#ifndef GESTURE_SEARCH_MATCH_VULKAN_H
#define GESTURE_SEARCH_MATCH_VULKAN_H

#include <airbend/base.h>

/* Vulkan promises a shader four storage buffers (maxPerStageDescriptorStorageBuffers). */
enum { COMPUTE_MAX_BUFFERS = 4, COMPUTE_GROUP_SIZE = 64 };

typedef struct compute_buffer {
    size_t size;
    const void *content; /* copied to the device once, or NULL */
} compute_buffer;

typedef struct compute_program {
    const uint32_t *code; /* SPIR-V */
    size_t code_size;
    size_t constants_size;
    const compute_buffer *buffers; /* by binding */
    size_t buffer_count;           /* the last is the exchange, of which the host has a copy */
} compute_program;

typedef struct compute compute;

/* Prefers a discrete GPU, then an integrated one, then anything else. */
airbend_status compute_create(const compute_program *program, compute **out, airbend_error *error);
void compute_free(compute *self);
const char *compute_device_name(const compute *self);
/* The host's copy. A shader that read it in place would cross the bus for every value. */
void *compute_exchange(const compute *self);

/* A run is begun, given dispatches, each of which sees the last one's writes, and finished. The
 * shader numbers its items row by row through a 2-D grid of groups. */
airbend_status compute_begin(compute *self, airbend_error *error);
void compute_dispatch(compute *self, const void *constants, size_t item_count);
/* These copy bytes of the exchange to the device, and back. */
void compute_send(compute *self, size_t offset, size_t size);
void compute_fetch(compute *self, size_t offset, size_t size);
airbend_status compute_finish(compute *self, airbend_error *error);

#endif
