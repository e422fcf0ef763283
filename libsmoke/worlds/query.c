/* Measuring summaries, and filtering and ranking by those measures. */
#include "libsmoke/worlds/query.h"

#include "common/error.h"
#include "common/math/geometry.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/os/pool.h"
#include "common/sized.h"
#include "libsmoke/worlds/series.h"

#include <string.h>

enum { WINDOW = 256, RUNS_PER_TASK = 32 };

static const smoke_region everywhere = {.struct_size = sizeof everywhere,
                                        .from = -INFINITY,
                                        .to = INFINITY,
                                        .low = {-INFINITY, -INFINITY, -INFINITY},
                                        .high = {INFINITY, INFINITY, INFINITY},
                                        .share = 0.02f};

void smoke_region_init(smoke_region *region, size_t size) {
    sized_export(region, size, &everywhere, sizeof everywhere);
}

static airbend_status import_region(const smoke_region *theirs, smoke_metric metric,
                                    smoke_region *region, airbend_error *error) {
    *region = everywhere;
    TRY(sized_import(region, sizeof *region, theirs, "smoke_region", error));
    if (metric < SMOKE_METRIC_MASS || metric > SMOKE_METRIC_ARRIVAL)
        return fail(error, AIRBEND_EUNSUPPORTED, "unknown metric %d", metric);
    if (!(region->low.x < region->high.x && region->low.y < region->high.y &&
          region->low.z < region->high.z && region->from <= region->to))
        return fail(error, AIRBEND_EINVAL, "each of a region's ranges must run from low to high");
    if (!(region->share >= 0 && region->share <= 1))
        return fail(error, AIRBEND_EINVAL, "a region's share must be from 0 to 1");
    return AIRBEND_OK;
}

/* ---- One summary ---- */

/* A box along one axis: in cells, and the blocks that it touches. */
typedef struct axis_span {
    float low, high;
    int32_t first, end;
} axis_span;

static axis_span span_of(const smoke_summary *self, int axis, float low, float high) {
    float cells = (float)self->grid[axis], edge = (float)self->block_edge;
    low = clampf((low - self->origin[axis]) / self->cell_size, 0, cells);
    high = clampf((high - self->origin[axis]) / self->cell_size, 0, cells);
    return (axis_span){low, high, (int32_t)(low / edge), (int32_t)ceilf(high / edge)};
}

static float overlap(const smoke_summary *self, int axis, axis_span span, int32_t block) {
    if (block > span.first && block < span.end - 1)
        return 1;
    float low = (float)(block * self->block_edge);
    float high = (float)MIN((block + 1) * self->block_edge, self->grid[axis]);
    return (MIN(high, span.high) - MAX(low, span.low)) / (high - low);
}

/* For each of the samples from `first` to `end`, the box's smoke over the fullest block's. */
static void sum_box(const smoke_summary *self, const series_kernels *kernels,
                    const axis_span box[3], size_t first, size_t end, float *sums) {
    for (int32_t z = box[2].first; z < box[2].end; z++)
        for (int32_t y = box[1].first; y < box[1].end; y++) {
            const block_series *row = self->series + (z * self->blocks[1] + y) * self->blocks[0];
            float row_weight = overlap(self, 2, box[2], z) * overlap(self, 1, box[1], y);
            for (int32_t x = box[0].first; x < box[0].end; x++) {
                size_t from = MAX(first, row[x].first);
                size_t to = MIN(end, (size_t)row[x].first + row[x].count);
                if (from < to)
                    kernels->add(sums + (from - first),
                                 self->codes + row[x].offset + (from - row[x].first), to - from,
                                 row_weight * overlap(self, 0, box[0], x));
            }
        }
}

static double measure_box(const smoke_summary *self, const series_kernels *kernels,
                          smoke_metric metric, const smoke_region *region, size_t first,
                          size_t end) {
    const axis_span box[3] = {span_of(self, 0, region->low.x, region->high.x),
                              span_of(self, 1, region->low.y, region->high.y),
                              span_of(self, 2, region->low.z, region->high.z)};
    float most = 0;
    for (; first < end; first += WINDOW) {
        float sums[WINDOW + CPU_MAX_LANES] = {0};
        size_t count = MIN(end - first, WINDOW);
        sum_box(self, kernels, box, first, first + count, sums);
        for (size_t i = 0; i < count; i++) {
            float mass = sums[i] * self->samples[first + i].fullest;
            if (metric == SMOKE_METRIC_ARRIVAL && mass > region->share * self->peak_mass)
                return self->samples[first + i].time;
            most = MAX(most, mass);
        }
    }
    return metric == SMOKE_METRIC_ARRIVAL ? INFINITY : most;
}

static double measure(const smoke_summary *self, const series_kernels *kernels, smoke_metric metric,
                      const smoke_region *region) {
    size_t first = 0, end = self->sample_count;
    while (first < end && self->samples[first].time < (float)region->from)
        first++;
    while (end > first && self->samples[end - 1].time > (float)region->to)
        end--;
    if (first == end && metric != SMOKE_METRIC_HEIGHT)
        return metric == SMOKE_METRIC_ARRIVAL ? INFINITY : 0;
    if (metric == SMOKE_METRIC_MASS || metric == SMOKE_METRIC_ARRIVAL)
        return measure_box(self, kernels, metric, region, first, end);

    double height = self->origin[1], swirl = 0, mass = 0;
    for (size_t i = first; i < end; i++) {
        height = MAX(height, self->samples[i].height);
        swirl += self->samples[i].swirl * self->masses[i];
        mass += self->masses[i];
    }
    return metric == SMOKE_METRIC_HEIGHT ? height : mass > 0 ? swirl / mass : 0;
}

airbend_status smoke_summary_measure(const smoke_summary *summary, smoke_metric metric,
                                     const smoke_region *region, double *value,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_region ours;
    TRY(import_region(region, metric, &ours, error));
    *value = measure(summary, CPU_SELECT(cpu_best_path(), series_kernels), metric, &ours);
    return AIRBEND_OK;
}

/* ---- Many ---- */

struct smoke_query {
    pool *threads;
    const series_kernels *kernels;
    query_terms terms;
    size_t capacity;
};

const query_terms *query_get_terms(const smoke_query *query) {
    return &query->terms;
}

/* Makes the best value the least. */
static double sign_of(const query_terms *terms) {
    return !terms->is_ranked || (terms->metric == SMOKE_METRIC_ARRIVAL) != terms->is_reversed ? 1
                                                                                              : -1;
}

airbend_status smoke_query_create(const airbend_threads *threads, smoke_query **out,
                                  airbend_error *error) {
    pool *own;
    *out = NULL;
    TRY(pool_create(threads, &own, error));
    *out = alloc_array(1, sizeof **out);
    if (!*out) {
        pool_free(own);
        return fail_memory(error);
    }
    **out = (smoke_query){own, CPU_SELECT(cpu_best_path(), series_kernels)};
    return AIRBEND_OK;
}

void smoke_query_free(smoke_query *query) {
    if (!query)
        return;
    pool_free(query->threads);
    free(query->terms.conditions);
    free(query);
}

static airbend_status add_condition(smoke_query *self, const smoke_region *region, bool must_reach,
                                    airbend_error *error) {
    query_condition added = {.must_reach = must_reach};
    TRY(import_region(region, SMOKE_METRIC_ARRIVAL, &added.region, error));
    if (!RESERVE(self->terms.conditions, self->capacity, self->terms.count + 1))
        return fail_memory(error);
    self->terms.conditions[self->terms.count++] = added;
    return AIRBEND_OK;
}

airbend_status smoke_query_reach(smoke_query *query, const smoke_region *region,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return add_condition(query, region, true, error);
}

airbend_status smoke_query_avoid(smoke_query *query, const smoke_region *region,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return add_condition(query, region, false, error);
}

airbend_status smoke_query_rank(smoke_query *query, smoke_metric metric, const smoke_region *region,
                                bool reverse, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_region ours;
    TRY(import_region(region, metric, &ours, error));
    query->terms.is_ranked = true;
    query->terms.metric = metric;
    query->terms.ranked_region = ours;
    query->terms.is_reversed = reverse;
    return AIRBEND_OK;
}

typedef struct query_job {
    const smoke_query *query;
    const smoke_summary *const *summaries;
    size_t count;
    smoke_match *matches;
} query_job;

/* The run's signed value, or NaN if it fails a condition. */
static double judge(const smoke_query *self, const smoke_summary *run) {
    const query_terms *terms = &self->terms;
    for (size_t i = 0; i < terms->count; i++) {
        const query_condition *each = &terms->conditions[i];
        bool reaches = measure(run, self->kernels, SMOKE_METRIC_ARRIVAL, &each->region) < INFINITY;
        if (reaches != each->must_reach)
            return NAN;
    }
    return terms->is_ranked
               ? sign_of(terms) * measure(run, self->kernels, terms->metric, &terms->ranked_region)
               : 0;
}

static void judge_some(void *context, size_t task, size_t worker) {
    const query_job *job = context;
    (void)worker;
    for (size_t i = task * RUNS_PER_TASK; i < MIN((task + 1) * RUNS_PER_TASK, job->count); i++)
        job->matches[i] = (smoke_match){i, judge(job->query, job->summaries[i])};
}

static int compare_matches(const void *left, const void *right) {
    const smoke_match *a = left, *b = right;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

size_t smoke_query_run(smoke_query *query, const smoke_summary *const *summaries, size_t count,
                       smoke_match *matches) {
    USE_DEFAULT_FLOATS;
    pool_run(query->threads, (count + RUNS_PER_TASK - 1) / RUNS_PER_TASK, judge_some,
             &(query_job){query, summaries, count, matches});
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(matches[i].value))
            matches[found++] = matches[i];
    if (found > 1)
        qsort(matches, found, sizeof *matches, compare_matches);
    for (size_t i = 0; i < found; i++)
        matches[i].value *= sign_of(&query->terms);
    return found;
}
