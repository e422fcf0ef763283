#include "libgesture/search/web/scan.h"

#include "common/error.h"
#include "common/memory.h"
#include "libgesture/dtw/kernels.h"
#include "libgesture/search/web/grid.h"

#include <string.h>

enum {
    VELOCITY_REACH = 3, /* frames to each side */
    ROWS_AT_ONCE = 48,
    STILL_POSES = 16,
    MARGIN = CPU_MAX_LANES, /* before each row, for the cells ahead of the query's first */
    KEPT_ROWS = 3
};
/* A velocity counts as the way that it covers in this many frames. */
#define VELOCITY_FRAMES 4.5f
/* The height of a knee or a foot is what tells a kick from a step. */
#define LEG_HEIGHT_GAIN 1.5f
/* In metres: the distance of holding still from a query that hardly moves. */
#define LEAST_STILLNESS 0.08f
#define RESTING_WEIGHT 0.003f

typedef struct scan_scratch {
    float *frames; /* dot frames */
    float *costs;  /* the row before, then ROWS_AT_ONCE more */
    float *sums;   /* KEPT_ROWS of totals, as many of starts, and one of steps */
} scan_scratch;

struct part_scan {
    body_part part;
    size_t point_count, length, strip_width, stride;
    dtw_metric metric;
    const dtw_kernels *kernels;
    const grid_kernels *grid_kernels;
    float *strips, *weights; /* of the query */
    pool *threads;
    scan_scratch *scratches;

    const web_take *takes; /* these are for a run */
    float limit;
    scan_matches *found;    /* per take */
    bool *is_out_of_memory; /* per take */
};

static vec3 base_offset(const part_scan *self, const web_take *take, size_t frame) {
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < self->part.base_count; i++)
        sum = vec3_add(sum, web_take_offset(take, self->point_count, frame, self->part.points[i]));
    return vec3_scale(sum, 1 / (float)MAX(self->part.base_count, 1));
}

static float put_point(vec3 at, float height_gain, dot_side side, size_t run, float *to) {
    float factor = side == DOT_QUERY ? -2 : 1;
    at.y *= height_gain;
    to[0] = at.y * factor;
    to[run] = at.x * factor;
    to[2 * run] = at.z * factor;
    to[3 * run] = (side == DOT_QUERY ? at.x - at.z : at.x + at.z) * factor;
    return vec3_dot(at, at);
}

/* A dot frame of the points, seen from their base, and of their velocities times `pace`. Returns
 * how fast they move. */
static float describe(const part_scan *self, const web_take *take, size_t frame, float pace,
                      dot_side side, float *to) {
    const body_part *part = &self->part;
    size_t before = frame - MIN(frame, VELOCITY_REACH), all = self->point_count;
    size_t after = MIN(frame + VELOCITY_REACH, take->frame_count - 1), run = 2 * part->count;
    vec3 base = base_offset(self, take, frame);
    vec3 drift = part->travels
                     ? vec3_sub(take->centres[after], take->centres[before])
                     : vec3_sub(base_offset(self, take, before), base_offset(self, take, after));
    float gain = pace * VELOCITY_FRAMES / (float)MAX(after - before, 1), norm = 0, movement = 0;
    for (size_t i = 0; i < part->count; i++) {
        size_t point = part->points[i];
        float height_gain = part->is_leg[i] ? LEG_HEIGHT_GAIN : 1;
        vec3 way = vec3_add(drift, vec3_sub(web_take_offset(take, all, after, point),
                                            web_take_offset(take, all, before, point)));
        vec3 at = vec3_sub(web_take_offset(take, all, frame, point), base);
        norm += put_point(at, height_gain, side, run, to + i);
        movement += put_point(vec3_scale(way, gain), height_gain, side, run, to + part->count + i);
    }
    to[4 * run] = norm + movement;
    return sqrtf(movement / (float)part->count);
}

static float *cost_row(const part_scan *self, const scan_scratch *scratch, size_t row) {
    return scratch->costs + row * self->stride + MARGIN;
}

/* Fills the rows of costs from the second on. */
static void compare_frames(const part_scan *self, const scan_scratch *scratch, size_t count) {
    for (size_t column = 0; column < self->length; column += self->strip_width)
        self->kernels->cost_strip(&self->metric, scratch->frames, count,
                                  self->strips + column * (self->metric.width + 1), self->stride,
                                  cost_row(self, scratch, 1) + column);
}

/* Frames count by how much moves in them, and all are divided by the cost of holding still. */
static void take_query(part_scan *self, const web_take *query, size_t first) {
    const scan_scratch *scratch = self->scratches;
    size_t width = self->metric.width + 1;
    float total = 0, least = INFINITY;
    for (size_t i = 0; i < self->length; i++) {
        size_t lane = i % self->strip_width;
        total += self->weights[i] =
            RESTING_WEIGHT + describe(self, query, first + i, 1, DOT_BANK, scratch->frames);
        for (size_t value = 0; value < width; value++)
            self->strips[(i - lane) * width + value * self->strip_width + lane] =
                scratch->frames[value];
    }
    for (size_t pose = 0; pose < STILL_POSES; pose++)
        describe(self, query, first + pose * (self->length - 1) / (STILL_POSES - 1), 0, DOT_QUERY,
                 scratch->frames + pose * width);
    compare_frames(self, scratch, STILL_POSES);
    for (size_t pose = 0; pose < STILL_POSES; pose++) {
        float sum = 0;
        for (size_t i = 0; i < self->length; i++)
            sum += self->weights[i] * sqrtf(fmaxf(cost_row(self, scratch, 1 + pose)[i], 0));
        least = fminf(least, sum);
    }
    least = fmaxf(least, LEAST_STILLNESS * sqrtf((float)self->part.count) * total);
    for (size_t i = 0; i < self->length; i++)
        self->weights[i] /= least;
}

airbend_status part_scan_create(const web_take *query, frame_span span, size_t point_count,
                                const body_part *part, const airbend_threads *threads,
                                part_scan **out, airbend_error *error) {
    part_scan *self = *out = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    cpu_path path = cpu_best_path();
    *self =
        (part_scan){*part, point_count, span_length(span), .kernels = CPU_SELECT(path, dtw_kernels),
                    .grid_kernels = CPU_SELECT(path, grid_kernels)};
    self->strip_width = self->kernels->lanes * self->kernels->strip_frames;
    self->stride = round_up(round_up(self->length, self->strip_width), MARGIN) + MARGIN;
    TRY(pool_create(threads, &self->threads, error));
    TRY(dtw_metric_init(&self->metric, &(dtw_settings){6 * part->count, DTW_KOVAR}, error));
    size_t frame_bytes = (self->metric.width + 1) * sizeof(float);
    self->strips = alloc_aligned(self->stride, frame_bytes);
    self->weights = alloc_aligned(self->stride, sizeof(float));
    self->scratches = alloc_array(pool_workers(self->threads), sizeof *self->scratches);
    if (!self->strips || !self->weights || !self->scratches)
        return fail_memory(error);
    for (size_t i = 0; i < pool_workers(self->threads); i++) {
        scan_scratch *scratch = &self->scratches[i];
        scratch->frames = alloc_array(ROWS_AT_ONCE, frame_bytes);
        scratch->costs = alloc_aligned((ROWS_AT_ONCE + 1) * self->stride, sizeof(float));
        scratch->sums = alloc_aligned((2 * KEPT_ROWS + 1) * self->stride, sizeof(float));
        if (!scratch->frames || !scratch->costs || !scratch->sums)
            return fail_memory(error);
    }
    take_query(self, query, span.first);
    return AIRBEND_OK;
}

void part_scan_free(part_scan *self) {
    if (!self)
        return;
    for (size_t i = 0; self->scratches && i < pool_workers(self->threads); i++) {
        free(self->scratches[i].frames);
        free(self->scratches[i].costs);
        free(self->scratches[i].sums);
    }
    free(self->scratches);
    free(self->strips);
    free(self->weights);
    dtw_metric_release(&self->metric);
    pool_free(self->threads);
    free(self);
}

/* Hears of each frame of a take, once its row is worked out. */
typedef void row_fn(void *context, size_t frame, const warp_row *row, size_t length);

static void sweep(const part_scan *self, const scan_scratch *scratch, const web_take *take,
                  frame_span span, row_fn *visit, void *context) {
    size_t stride = self->stride, width = self->metric.width + 1;
    float *totals = scratch->sums + MARGIN, *starts = totals + KEPT_ROWS * stride;
    for (size_t i = 0; i < KEPT_ROWS * stride; i++)
        scratch->sums[i] = INFINITY;
    memset(scratch->costs, 0, stride * sizeof(float));
    for (size_t first = span.first; first <= span.last; first += ROWS_AT_ONCE) {
        size_t count = MIN(ROWS_AT_ONCE, span.last + 1 - first);
        for (size_t i = 0; i < count; i++)
            describe(self, take, first + i, 1, DOT_QUERY, scratch->frames + i * width);
        compare_frames(self, scratch, count);
        for (size_t i = 0; i < count; i++) {
            warp_row row = {cost_row(self, scratch, i + 1), cost_row(self, scratch, i),
                            .steps = starts + KEPT_ROWS * stride};
            for (size_t age = 0; age < KEPT_ROWS; age++) {
                size_t slot = (first + i + KEPT_ROWS - age) % KEPT_ROWS * stride;
                row.totals[age] = totals + slot;
                row.starts[age] = starts + slot;
            }
            /* A path may begin at this frame. */
            row.totals[1][-1] = 0;
            row.starts[1][-1] = (float)(first + i);
            self->grid_kernels->advance_row(&row, self->weights, self->length);
            visit(context, first + i, &row, self->length);
        }
        memcpy(cost_row(self, scratch, 0), cost_row(self, scratch, count),
               self->length * sizeof(float));
    }
}

typedef struct valley_finder {
    scan_match latest;
    bool is_falling, is_out_of_memory;
    float limit;
    scan_matches *found;
} valley_finder;

static void pass_match(valley_finder *self, frame_span span, float distance) {
    bool is_falling = distance <= self->latest.distance;
    if (self->is_falling && !is_falling && self->latest.distance <= self->limit) {
        if (RESERVE(self->found->items, self->found->capacity, self->found->count + 1))
            self->found->items[self->found->count++] = self->latest;
        else
            self->is_out_of_memory = true;
    }
    self->is_falling = is_falling;
    self->latest = (scan_match){self->latest.take, span, distance};
}

static void watch_row(void *finder, size_t frame, const warp_row *row, size_t length) {
    float distance = row->totals[0][length - 1];
    uint32_t first = isfinite(distance) ? (uint32_t)row->starts[0][length - 1] : 0;
    pass_match(finder, (frame_span){first, (uint32_t)frame}, distance);
}

static void scan_take(void *context, size_t index, size_t worker) {
    part_scan *self = context;
    const web_take *take = &self->takes[index];
    valley_finder finder = {{.take = (uint32_t)index, .distance = INFINITY},
                            .limit = self->limit,
                            .found = &self->found[index]};
    sweep(self, &self->scratches[worker], take, (frame_span){0, (uint32_t)take->frame_count - 1},
          watch_row, &finder);
    pass_match(&finder, (frame_span){0}, INFINITY);
    self->is_out_of_memory[index] = finder.is_out_of_memory;
}

bool part_scan_run(part_scan *self, const web_take *takes, size_t take_count, float limit,
                   scan_matches *found) {
    self->takes = takes;
    self->limit = limit;
    self->found = alloc_array(take_count, sizeof *self->found);
    self->is_out_of_memory = alloc_array(take_count, sizeof *self->is_out_of_memory);
    bool has_memory = self->found && self->is_out_of_memory;
    if (has_memory)
        pool_run(self->threads, take_count, scan_take, self);
    for (size_t take = 0; self->found && take < take_count; take++) {
        const scan_matches *own = &self->found[take];
        has_memory = has_memory && !self->is_out_of_memory[take] &&
                     RESERVE(found->items, found->capacity, found->count + own->count + 1);
        for (size_t i = 0; has_memory && i < own->count; i++)
            found->items[found->count++] = own->items[i];
        free(own->items);
    }
    free(self->found);
    free(self->is_out_of_memory);
    return has_memory;
}

typedef struct step_table {
    size_t first;
    uint8_t *steps; /* [frame of the span][frame of the query] */
} step_table;

static void keep_steps(void *context, size_t frame, const warp_row *row, size_t length) {
    const step_table *table = context;
    for (size_t i = 0; i < length; i++)
        table->steps[(frame - table->first) * length + i] = (uint8_t)row->steps[i];
}

bool part_scan_align(part_scan *self, const web_take *take, frame_span span, uint32_t *partners) {
    step_table table = {span.first, alloc_array(span_length(span), self->length)};
    if (!table.steps)
        return false;
    sweep(self, self->scratches, take, span, keep_steps, &table);
    size_t row = span_length(span) - 1;
    for (size_t left = self->length; left > 0;) {
        uint8_t step = table.steps[row * self->length + left - 1];
        partners[--left] = span.first + (uint32_t)row;
        if (step == STEP_FASTER && left > 0)
            partners[--left] = span.first + (uint32_t)row;
        row -= MIN(row, step == STEP_SLOWER ? 2U : 1U);
    }
    partners[0] = span.first;
    free(table.steps);
    return true;
}
