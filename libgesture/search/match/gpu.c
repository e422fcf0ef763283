#include "libgesture/search/match/gpu.h"

#include "common/error.h"
#include "optional/vulkan.h"
#if AIRBEND_WITH_VULKAN

#include "common/memory.h"
#include "libgesture/search/match/kernels.h"
#include "libgesture/search/match/vulkan.h"

#include <string.h>

#include "screen_shader.h"

/* These three mirror screen.comp. */
enum { TEMPLATES, TABLES, WORK, EXCHANGE, BINDING_COUNT };
enum { STAGE_COSTS, STAGE_WARP, GROUP = 4 };
typedef struct shader_step {
    uint32_t stage, first_row, row_count;
    uint32_t lanes, joint_count, item_count;
    uint32_t totals_start, query_start;
    float one, intercept, slope, slack;
} shader_step;

_Static_assert((int)BINDING_COUNT <= (int)COMPUTE_MAX_BUFFERS, "more than Vulkan promises");

struct gpu_screen {
    const template_library *library;
    compute *device;
};

static size_t tables_size(const template_library *library) {
    return (library->joint_count + 2 * library->block_count) * sizeof(uint32_t);
}

static airbend_status open_device(gpu_screen *self, uint32_t *tables, airbend_error *error) {
    const template_library *library = self->library;
    memcpy(tables, library->weights, library->joint_count * sizeof *tables);
    uint32_t *blocks = tables + library->joint_count;
    for (size_t i = 0; i < library->block_count; i++) {
        blocks[2 * i] = (uint32_t)library->blocks[i].first_frame;
        blocks[2 * i + 1] = (uint32_t)library->blocks[i].frame_count;
    }
    size_t cells = library->frame_count * library->lanes;
    size_t frame_bytes = library_frame_size(library) * sizeof(float);
    compute_buffer buffers[BINDING_COUNT] = {
        [TEMPLATES] = {cells * frame_bytes, library->values},
        [TABLES] = {tables_size(library), tables},
        [WORK] = {cells * (GROUP + 1) * sizeof(float)},
        [EXCHANGE] = {library->count * sizeof(float) + GESTURE_MATCH_MAX_QUERY * frame_bytes}};
    compute_program program = {screen_shader, sizeof screen_shader, sizeof(shader_step), buffers,
                               BINDING_COUNT};
    return compute_create(&program, &self->device, error);
}

airbend_status gpu_screen_create(const template_library *library, gpu_screen **out,
                                 airbend_error *error) {
    *out = NULL;
    gpu_screen *self = copy_array(&(gpu_screen){library}, 1, sizeof *self);
    uint32_t *tables = alloc_array(1, tables_size(library));
    airbend_status status = self && tables ? open_device(self, tables, error) : fail_memory(error);
    free(tables);
    if (status == AIRBEND_OK)
        *out = self;
    else
        free(self);
    return status;
}

void gpu_screen_free(gpu_screen *self) {
    if (self)
        compute_free(self->device);
    free(self);
}

const char *gpu_screen_device_name(const gpu_screen *self) {
    return compute_device_name(self->device);
}

static void dispatch(gpu_screen *self, shader_step step, uint32_t stage, size_t item_count) {
    step.stage = stage;
    step.item_count = (uint32_t)item_count;
    compute_dispatch(self->device, &step, item_count);
}

airbend_status gpu_screen_run(gpu_screen *self, const float *query, size_t query_length,
                              float *bounds, airbend_error *error) {
    const template_library *library = self->library;
    float *exchange = compute_exchange(self->device);
    size_t bounds_size = library->count * sizeof *bounds;
    size_t query_size = query_length * library_frame_size(library) * sizeof *query;
    memcpy(exchange + library->count, query, query_size);
    TRY(compute_begin(self->device, error));
    compute_send(self->device, bounds_size, query_size);
    shader_step step = {.lanes = (uint32_t)library->lanes,
                        .joint_count = (uint32_t)library->joint_count,
                        .totals_start = (uint32_t)(library->frame_count * library->lanes * GROUP),
                        .query_start = (uint32_t)library->count,
                        .one = SCREEN_ONE,
                        .intercept = SCREEN_INTERCEPT,
                        .slope = SCREEN_SLOPE,
                        .slack = SCREEN_SLACK};
    for (; step.first_row < query_length; step.first_row += GROUP) {
        step.row_count = MIN(GROUP, (uint32_t)query_length - step.first_row);
        dispatch(self, step, STAGE_COSTS, library->frame_count * library->lanes);
        dispatch(self, step, STAGE_WARP, library->count);
    }
    compute_fetch(self->device, 0, bounds_size);
    TRY(compute_finish(self->device, error));
    memcpy(bounds, exchange, bounds_size);
    return AIRBEND_OK;
}

#else

static airbend_status fail_not_built(airbend_error *error) {
    return fail(error, AIRBEND_EUNSUPPORTED,
                "this build has no Vulkan; install libvulkan-dev and glslang-tools, and rebuild");
}

airbend_status gpu_screen_create(const template_library *library, gpu_screen **out,
                                 airbend_error *error) {
    (void)library;
    *out = NULL;
    return fail_not_built(error);
}

void gpu_screen_free(gpu_screen *self) {
    (void)self;
}

const char *gpu_screen_device_name(const gpu_screen *self) {
    (void)self;
    return "";
}

airbend_status gpu_screen_run(gpu_screen *self, const float *query, size_t query_length,
                              float *bounds, airbend_error *error) {
    (void)self, (void)query, (void)query_length, (void)bounds;
    return fail_not_built(error);
}

#endif
