/* The fine fields at their full resolution, which exists only when they are copied out. */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libsmoke/detail/balance.h"
#include "libsmoke/detail/detail.h"

enum { EDGE = SMOKE_BRICK_EDGE };

typedef struct copy_job {
    const smoke_detail *detail;
    smoke_field_id field;
    int size[3];
    upsample_job upsample;
    float *scratch; /* for each worker */
    size_t scratch_count;

    smoke_voxel_format format;
    void *voxels;
    smoke_brick *bricks;
    size_t *first_brick; /* for each row of bricks */
} copy_job;

static int fine_size(const smoke_detail *self, int axis) {
    return self->domain.grid[axis] * self->options.upsample;
}

static int bricks_along(const smoke_detail *self, int axis) {
    return (fine_size(self, axis) + EDGE - 1) / EDGE;
}

/* The cells that fine voxels first to end draw on, along one axis. */
static row_span cells_behind(const smoke_detail *self, int axis, int first, int end) {
    int upsample = self->options.upsample;
    int ratio = self->has_wisps ? upsample / detail_fine_density(self)->factor : upsample;
    int reach = ratio - 1;
    return (row_span){MAX(first - reach, 0) / upsample,
                      MIN((end - 1 + reach) / upsample + 1, self->domain.grid[axis])};
}

/* A colour has the smoke's bricks. */
static int layer_of(smoke_field_id field) {
    return field == SMOKE_FIELD_FLAME ? FLAME_LAYER : SMOKE_LAYER;
}

static bool has_field(const smoke_detail *self, smoke_field_id field) {
    return field == SMOKE_FIELD_DENSITY || (field == SMOKE_FIELD_FLAME && self->has_flame) ||
           (channel_is_color(field_channel(field)) && self->has_colors);
}

static bool brick_has_smoke(const smoke_detail *self, int layer, int x, int y, int z) {
    const cell_grid *grid =
        self->has_wisps ? &detail_layer(self, layer)->means : &self->layers[layer].coarse.density;
    row_span along_x = cells_behind(self, 0, x * EDGE, (x + 1) * EDGE);
    row_span along_y = cells_behind(self, 1, y * EDGE, (y + 1) * EDGE);
    row_span along_z = cells_behind(self, 2, z * EDGE, (z + 1) * EDGE);
    for (int k = along_z.begin; k < along_z.end; k++)
        for (int j = along_y.begin; j < along_y.end; j++)
            for (int i = along_x.begin; i < along_x.end; i++)
                if (cell_grid_row(grid, j, k)[i] > 0)
                    return true;
    return false;
}

/* Counts the bricks with smoke in a row, and finds the fine voxels that they span. */
static size_t find_row_bricks(const smoke_detail *self, int layer, int y, int z, row_span *span) {
    size_t count = 0;
    *span = (row_span){0, 0};
    for (int x = 0; x < bricks_along(self, 0); x++) {
        if (!brick_has_smoke(self, layer, x, y, z))
            continue;
        if (count++ == 0)
            span->begin = x * EDGE;
        span->end = MIN((x + 1) * EDGE, fine_size(self, 0));
    }
    return count;
}

/* first_brick may be NULL. */
static size_t count_bricks(const smoke_detail *self, int layer, size_t *first_brick) {
    size_t count = 0;
    row_span span;
    for (int z = 0; z < bricks_along(self, 2); z++) {
        for (int y = 0; y < bricks_along(self, 1); y++) {
            if (first_brick)
                *first_brick++ = count;
            count += find_row_bricks(self, layer, y, z, &span);
        }
    }
    return count;
}

void smoke_detail_get_info(const smoke_detail *detail, smoke_detail_info *info, size_t size) {
    USE_DEFAULT_FLOATS;
    float spacing = detail->domain.cell_size / (float)detail->options.upsample;
    smoke_detail_info ours = {
        .struct_size = sizeof ours,
        .brick_count = count_bricks(detail, SMOKE_LAYER, NULL),
        .size = {fine_size(detail, 0), fine_size(detail, 1), fine_size(detail, 2)},
        .origin = vec3_add(detail->domain.origin, (vec3){spacing / 2, spacing / 2, spacing / 2}),
        .spacing = spacing,
        .upsample = detail->options.upsample};
    sized_export(info, size, &ours, sizeof ours);
}

size_t smoke_detail_count_bricks(const smoke_detail *detail, smoke_field_id id) {
    USE_DEFAULT_FLOATS;
    return has_field(detail, id) ? count_bricks(detail, layer_of(id), NULL) : 0;
}

/* Doubles an impulse until it is fine enough, and reads the weights off it. */
static void find_taps(upsample_job *job) {
    float response[3 * MAX_UPSAMPLE] = {0, 1, 0};
    for (int count = 3; count < 3 * job->ratio; count *= 2) {
        float before[3 * MAX_UPSAMPLE + 2] = {0};
        memcpy(before + 1, response, (size_t)count * sizeof(float));
        for (int i = 0; i < 2 * count; i++)
            response[i] = 0.75f * before[i / 2 + 1] + 0.25f * before[i / 2 + i % 2 * 2];
    }
    for (int tap = 0; tap < 3; tap++)
        for (int place = 0; place < (int)COUNT_OF(job->taps[tap]); place++)
            job->taps[tap][place] = response[(2 - tap) * job->ratio + place % job->ratio];
}

void detail_copy_as_drawn(smoke_detail *self) {
    self->is_copied_as_drawn = true;
}

static upsample_job plan_upsampling(const smoke_detail *self, int layer) {
    const cell_grid *coarse = &self->layers[layer].coarse.density;
    upsample_job job = {.ratio = self->options.upsample, .scale = 1};
    if (self->has_wisps) {
        const fine_grid *fine = detail_layer(self, layer);
        /* Flame is no amount, and must stay within its range. */
        balance gain = layer == FLAME_LAYER || self->is_copied_as_drawn
                           ? (balance){fine->voxels.unit}
                           : balance_find(fine, coarse, self->upsample_kernels);
        job.voxels = &fine->voxels;
        job.size = fine->voxels.size;
        job.ratio /= fine->factor;
        job.scale = gain.scale;
        job.tilt = gain.tilt;
    } else {
        job.cells = coarse;
        job.size = job.cells->size;
    }
    find_taps(&job);
    return job;
}

/* Runs a task for each row of bricks. `extra` floats follow the upsampler's in its scratch. */
static airbend_status run_copy(copy_job *job, pool_task_fn *task, size_t extra,
                               airbend_error *error) {
    const smoke_detail *self = job->detail;
    for (int axis = 0; axis < 3; axis++)
        job->size[axis] = fine_size(self, axis);
    job->upsample = plan_upsampling(self, layer_of(job->field));
    job->scratch_count = round_up(upsample_scratch_count(&job->upsample) + extra, CPU_MAX_LANES);
    job->scratch = alloc_aligned(pool_workers(self->pool) * job->scratch_count, sizeof(float));
    if (!job->scratch)
        return fail_memory(error);
    pool_run(self->pool, (size_t)bricks_along(self, 1) * (size_t)bricks_along(self, 2), task, job);
    free(job->scratch);
    return AIRBEND_OK;
}

static void dense_task(void *context, size_t index, size_t worker) {
    const copy_job *job = context;
    size_t rows = (size_t)bricks_along(job->detail, 1);
    int brick_y = (int)(index % rows), brick_z = (int)(index / rows);
    row_span span;
    find_row_bricks(job->detail, SMOKE_LAYER, brick_y, brick_z, &span);
    for (int z = brick_z * EDGE; z < MIN((brick_z + 1) * EDGE, job->size[2]); z++) {
        for (int y = brick_y * EDGE; y < MIN((brick_y + 1) * EDGE, job->size[1]); y++) {
            float *row = (float *)job->voxels + ((size_t)z * job->size[1] + y) * job->size[0];
            memset(row, 0, (size_t)span.begin * sizeof *row);
            if (span.begin < span.end)
                job->detail->upsample_kernels->row(&job->upsample, span, y, z, row,
                                                   job->scratch + worker * job->scratch_count);
            memset(row + span.end, 0, (size_t)(job->size[0] - span.end) * sizeof *row);
        }
    }
}

airbend_status smoke_detail_copy_dense(smoke_detail *detail, float *voxels, size_t count,
                                       airbend_error *error) {
    USE_DEFAULT_FLOATS;
    size_t needed = (size_t)fine_size(detail, 0) * fine_size(detail, 1) * fine_size(detail, 2);
    if (!voxels || count != needed)
        return fail(error, AIRBEND_EINVAL, "the fine density has %zu voxels, not %zu", needed,
                    voxels ? count : 0);
    copy_job job = {detail, .voxels = voxels};
    return run_copy(&job, dense_task, 0, error);
}

static size_t strip_width(const smoke_detail *self) {
    return (size_t)bricks_along(self, 0) * EDGE;
}

/* `strip` holds the 8 x 8 rows of voxels that run through the brick. */
static void write_brick(const copy_job *job, size_t number, smoke_brick brick, const float *strip) {
    const upsample_kernels *kernels = job->detail->upsample_kernels;
    float voxels[SMOKE_BRICK_VOXELS];
    for (size_t row = 0; row < EDGE * EDGE; row++)
        memcpy(voxels + row * EDGE, strip + row * strip_width(job->detail) + brick.x,
               EDGE * sizeof(float));
    brick.peak = kernels->peak(voxels);
    job->bricks[number] = brick;
    size_t first = number * SMOKE_BRICK_VOXELS;
    if (job->format == SMOKE_VOXEL_FLOAT)
        memcpy((float *)job->voxels + first, voxels, sizeof voxels);
    else if (job->format == SMOKE_VOXEL_HALF)
        kernels->to_halves((uint16_t *)job->voxels + first, voxels);
    else
        kernels->to_bytes((uint8_t *)job->voxels + first, voxels, brick.peak);
}

static void fill_row(const copy_job *job, row_span span, int y, int z, float *row, float *scratch) {
    const smoke_detail *self = job->detail;
    if (channel_is_color(field_channel(job->field)))
        self->upsample_kernels->color_row(detail_colors(self), job->field - SMOKE_FIELD_RED,
                                          self->options.upsample, span, y, z, row);
    else
        self->upsample_kernels->row(&job->upsample, span, y, z, row, scratch);
}

static void bricks_task(void *context, size_t index, size_t worker) {
    const copy_job *job = context;
    size_t rows = (size_t)bricks_along(job->detail, 1), width = strip_width(job->detail);
    int brick_y = (int)(index % rows), brick_z = (int)(index / rows);
    row_span span;
    if (find_row_bricks(job->detail, layer_of(job->field), brick_y, brick_z, &span) == 0)
        return;
    float *scratch = job->scratch + worker * job->scratch_count;
    float *strip = scratch + upsample_scratch_count(&job->upsample);
    for (int row = 0; row < EDGE * EDGE; row++) {
        int y = brick_y * EDGE + row % EDGE, z = brick_z * EDGE + row / EDGE;
        if (y < job->size[1] && z < job->size[2])
            fill_row(job, span, y, z, strip + row * width, scratch);
        else
            memset(strip + row * width, 0, width * sizeof *strip);
    }
    size_t number = job->first_brick[index];
    for (int x = span.begin; x < span.end; x += EDGE)
        if (brick_has_smoke(job->detail, layer_of(job->field), x / EDGE, brick_y, brick_z))
            write_brick(job, number++, (smoke_brick){x, brick_y * EDGE, brick_z * EDGE}, strip);
}

airbend_status smoke_detail_copy_bricks(smoke_detail *detail, smoke_voxel_format format,
                                        smoke_brick *bricks, void *voxels, size_t capacity,
                                        airbend_error *error) {
    return smoke_detail_copy_field_bricks(detail, SMOKE_FIELD_DENSITY, format, bricks, voxels,
                                          capacity, error);
}

airbend_status smoke_detail_copy_field_bricks(smoke_detail *detail, smoke_field_id id,
                                              smoke_voxel_format format, smoke_brick *bricks,
                                              void *voxels, size_t capacity, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (id != SMOKE_FIELD_DENSITY && id != SMOKE_FIELD_FLAME &&
        !channel_is_color(field_channel(id)))
        return fail(error, AIRBEND_EINVAL,
                    "only the density, the flame and the colours have detail");
    if (format < SMOKE_VOXEL_FLOAT || format > SMOKE_VOXEL_BYTE)
        return fail(error, AIRBEND_EUNSUPPORTED, "unknown voxel format %d", format);
    if (!has_field(detail, id))
        return AIRBEND_OK;
    copy_job job = {detail, id, .format = format, .voxels = voxels, .bricks = bricks};
    size_t rows = (size_t)bricks_along(detail, 1) * (size_t)bricks_along(detail, 2);
    job.first_brick = alloc_array(rows, sizeof *job.first_brick);
    if (!job.first_brick)
        return fail_memory(error);
    size_t count = count_bricks(detail, layer_of(id), job.first_brick),
           room = bricks && voxels ? capacity : 0;
    airbend_status status =
        count > room
            ? fail(error, AIRBEND_EINVAL, "there are %zu bricks, but room for %zu", count, room)
            : run_copy(&job, bricks_task, EDGE * EDGE * strip_width(detail), error);
    free(job.first_brick);
    return status;
}
