/* The distance between every two sequences of a set, or from each of one set to each of another. */
#include "common/error.h"
#include "common/memory.h"
#include "libgesture/dtw/bank.h"
#include "libgesture/dtw/pair.h"

#include <math.h>

enum { QUERIES_PER_TASK = 16, ROUND_TASKS_PER_WORKER = 4 };

/* A distance below this share of the two sequences' squared norms has lost more than nine of a
 * float's 24 bits to cancellation, and is redone. */
#define TRUSTED_SHARE (1.0f / 512)

typedef struct worker_space {
    void *scratch;
    float *queries; /* dot frames */
    dtw_pair pair;
} worker_space;

/* The columns are in the bank. Without rows of their own, the queries are the columns in the order
 * in which they are packed, and each meets only those before it. */
typedef struct pairs_job {
    const dtw_bank *bank;
    const dtw_sequence *rows, *columns;
    size_t query_count, longest;
    float *limits; /* each packed column's part of the least trusted distance */
    worker_space *spaces;
    size_t first_task;
    float *distances;
} pairs_job;

static dtw_sequence query_at(const pairs_job *job, size_t query) {
    return job->rows ? job->rows[query] : job->columns[job->bank->order[query]];
}

static size_t partner_count(const pairs_job *job, size_t query) {
    return job->rows ? job->bank->count : query;
}

static float limit_of(const dtw_metric *metric, dtw_sequence sequence, float *dot_frame) {
    float limit = 0;
    for (size_t frame = 0; frame < sequence.frame_count; frame++) {
        dtw_dot_frame(metric, sequence.frames + frame * metric->dimension, DOT_BANK, dot_frame, 1);
        float least = dot_frame[metric->width] * TRUSTED_SHARE;
        limit += metric->cost == DTW_EUCLIDEAN ? sqrtf(least) : least;
    }
    return limit;
}

/* Stores a query's distances to its partners in the block that starts with `first`. */
static void store_block(const pairs_job *job, worker_space *space, size_t query, float limit,
                        size_t first, const float *lanes) {
    const dtw_bank *bank = job->bank;
    size_t row = job->rows ? query : bank->order[query];
    size_t end = MIN(partner_count(job, query), first + bank->kernels->lanes);
    for (size_t other = first; other < end; other++) {
        size_t column = bank->order[other];
        float distance = lanes[other - first];
        if (!(distance > limit + job->limits[other]))
            distance =
                (float)dtw_pair_distance(&space->pair, query_at(job, query), job->columns[column]);
        job->distances[row * bank->count + column] = distance;
        if (!job->rows)
            job->distances[column * bank->count + row] = distance;
    }
}

static size_t task_count(const pairs_job *job) {
    return (job->query_count + QUERIES_PER_TASK - 1) / QUERIES_PER_TASK;
}

/* Later queries may have more partners. Tasks take them first, so that rounds end on short ones. */
static size_t first_query(const pairs_job *job, size_t task) {
    return (task_count(job) - 1 - task) * QUERIES_PER_TASK;
}

static void pairs_task(void *context, size_t index, size_t worker) {
    const pairs_job *job = context;
    const dtw_bank *bank = job->bank;
    worker_space *space = &job->spaces[worker];
    size_t first = first_query(job, job->first_task + index);
    size_t end = MIN(job->query_count, first + QUERIES_PER_TASK);
    size_t query_size = dtw_query_size(bank, job->longest), lanes = bank->kernels->lanes;
    float limits[QUERIES_PER_TASK];
    for (size_t query = first; query < end; query++) {
        float *dot_frames = space->queries + (query - first) * query_size;
        limits[query - first] =
            job->rows ? limit_of(&bank->metric, job->rows[query], dot_frames) : job->limits[query];
        dtw_prepare_query(bank, query_at(job, query), dot_frames);
        if (!job->rows)
            job->distances[bank->order[query] * (bank->count + 1)] = 0;
    }
    for (size_t block = 0; block * lanes < partner_count(job, end - 1); block++)
        for (size_t query = first; query < end; query++) {
            if (partner_count(job, query) <= block * lanes)
                continue;
            float distances[CPU_MAX_LANES];
            bank->kernels->block_distances(
                &bank->metric, &bank->blocks[block], space->queries + (query - first) * query_size,
                query_at(job, query).frame_count, space->scratch, distances);
            store_block(job, space, query, limits[query - first], block * lanes, distances);
        }
}

static airbend_status make_spaces(pairs_job *job, size_t count, airbend_error *error) {
    const dtw_bank *bank = job->bank;
    job->spaces = alloc_array(count, sizeof *job->spaces);
    job->limits = alloc_array(bank->count, sizeof *job->limits);
    if (!job->spaces || !job->limits)
        return fail_memory(error);
    for (worker_space *space = job->spaces; space < job->spaces + count; space++) {
        space->scratch = alloc_aligned(1, dtw_block_scratch_size(bank, job->longest));
        space->queries = alloc_array(MIN(job->query_count, QUERIES_PER_TASK),
                                     dtw_query_size(bank, job->longest) * sizeof(float));
        if (!space->scratch || !space->queries)
            return fail_memory(error);
        TRY(dtw_pair_init(&space->pair, &bank->metric, job->longest, error));
    }
    return AIRBEND_OK;
}

static airbend_status run_rounds(pairs_job *job, pool *workers, size_t round_tasks,
                                 airbend_progress_fn *progress, void *user, airbend_error *error) {
    const dtw_bank *bank = job->bank;
    size_t tasks = task_count(job);
    uint64_t total = (uint64_t)job->query_count * bank->count;
    for (size_t i = 0; i < bank->count; i++)
        job->limits[i] =
            limit_of(&bank->metric, job->columns[bank->order[i]], job->spaces->queries);
    while (job->first_task < tasks) {
        size_t round = MIN(round_tasks, tasks - job->first_task);
        pool_run(workers, round, pairs_task, job);
        job->first_task += round;
        uint64_t left = first_query(job, job->first_task - 1);
        if (progress && progress(user, total - left * partner_count(job, (size_t)left), total))
            return fail_canceled(error);
    }
    return AIRBEND_OK;
}

airbend_status dtw_cross_pairs(const dtw_settings *settings, const dtw_sequence *rows,
                               size_t row_count, const dtw_sequence *columns, size_t column_count,
                               pool *workers, airbend_progress_fn *progress, void *user,
                               float *distances, airbend_error *error) {
    dtw_bank *bank;
    TRY(dtw_bank_create(settings, columns, column_count, &bank, error));
    size_t worker_count = workers ? pool_workers(workers) : 1;
    pairs_job job = {bank, rows, columns, row_count, bank->longest, .distances = distances};
    for (size_t i = 0; rows && i < row_count; i++)
        job.longest = MAX(job.longest, rows[i].frame_count);
    airbend_status status = make_spaces(&job, worker_count, error);
    if (status == AIRBEND_OK) {
        size_t round_tasks = progress ? worker_count * ROUND_TASKS_PER_WORKER : SIZE_MAX;
        status = run_rounds(&job, workers, round_tasks, progress, user, error);
    }
    for (size_t i = 0; job.spaces && i < worker_count; i++) {
        free(job.spaces[i].scratch);
        free(job.spaces[i].queries);
        dtw_pair_release(&job.spaces[i].pair);
    }
    free(job.spaces);
    free(job.limits);
    dtw_bank_free(bank);
    return status;
}

airbend_status dtw_all_pairs(const dtw_settings *settings, const dtw_sequence *sequences,
                             size_t count, pool *workers, airbend_progress_fn *progress, void *user,
                             float *distances, airbend_error *error) {
    return dtw_cross_pairs(settings, NULL, count, sequences, count, workers, progress, user,
                           distances, error);
}
