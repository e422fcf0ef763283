/* Distances from queries to a bank's sequences, or between every two of the bank's own. */
#include "common/error.h"
#include "common/memory.h"
#include "libgesture/dtw/bank.h"
#include "libgesture/dtw/pair.h"

/* A task takes several queries through each block while that block is in cache. */
enum { MOST_TASK_QUERIES = 16, ROUND_TASKS_PER_WORKER = 4 };

/* A distance below this share of the two sequences' squared norms has lost more than nine of a
 * float's 24 bits to cancellation, and is redone. */
#define TRUSTED_SHARE (1.0f / 512)

typedef struct worker_space {
    void *scratch;
    float *queries; /* dot frames */
    dtw_pair pair;
} worker_space;

/* The rows are the queries, and the columns are in the bank. If they are the same sequences, the
 * queries go in the order in which they are packed, and each meets only those before it. */
typedef struct pairs_job {
    const dtw_bank *bank;
    const dtw_sequence *rows;
    const dtw_sequence *columns; /* as they were before packing; if NULL, no pair is redone */
    size_t query_count;
    airbend_progress_fn *progress;
    void *user;
    float *distances;
    bool is_symmetric;
    size_t longest, task_queries;
    float *limits; /* each packed column's part of the least trusted distance */
    worker_space *spaces;
    size_t first_task;
} pairs_job;

static size_t row_of(const pairs_job *job, size_t query) {
    return job->is_symmetric ? job->bank->order[query] : query;
}

static dtw_sequence query_at(const pairs_job *job, size_t query) {
    return job->rows[row_of(job, query)];
}

static size_t partner_count(const pairs_job *job, size_t query) {
    return job->is_symmetric ? query : job->bank->count;
}

/* Floats in a query of that many dot frames. */
static size_t query_size(const dtw_bank *bank, size_t frame_count) {
    return frame_count * (bank->metric.width + 1);
}

static void prepare_query(const dtw_bank *bank, dtw_sequence query, float *dot_frames) {
    for (size_t frame = 0; frame < query.frame_count; frame++)
        dtw_dot_frame(&bank->metric, query.frames + frame * bank->metric.dimension, DOT_QUERY,
                      dot_frames + query_size(bank, frame), 1);
}

static float limit_of(const dtw_metric *metric, dtw_sequence sequence, float *dot_frame) {
    float limit = 0;
    for (size_t frame = 0; frame < sequence.frame_count; frame++) {
        dtw_dot_frame(metric, sequence.frames + frame * metric->dimension, DOT_BANK, dot_frame, 1);
        limit += dot_frame[metric->width] * TRUSTED_SHARE;
    }
    return limit;
}

/* Stores a query's distances to its partners in the block that starts with `first`. */
static void store_block(const pairs_job *job, worker_space *space, size_t query, float limit,
                        size_t first, const float *lanes) {
    const dtw_bank *bank = job->bank;
    size_t row = row_of(job, query);
    size_t end = MIN(partner_count(job, query), first + bank->kernels->lanes);
    for (size_t other = first; other < end; other++) {
        size_t column = bank->order[other];
        float distance = lanes[other - first];
        if (job->columns && !(distance > limit + job->limits[other]))
            distance =
                (float)dtw_pair_distance(&space->pair, query_at(job, query), job->columns[column]);
        job->distances[row * bank->count + column] = distance;
        if (job->is_symmetric)
            job->distances[column * bank->count + row] = distance;
    }
}

static size_t task_count(const pairs_job *job) {
    return (job->query_count + job->task_queries - 1) / job->task_queries;
}

/* Later queries may have more partners. Tasks take them first, so that rounds end on short ones. */
static size_t first_query(const pairs_job *job, size_t task) {
    return (task_count(job) - 1 - task) * job->task_queries;
}

static void pairs_task(void *context, size_t index, size_t worker) {
    const pairs_job *job = context;
    const dtw_bank *bank = job->bank;
    worker_space *space = &job->spaces[worker];
    size_t first = first_query(job, job->first_task + index);
    size_t end = MIN(job->query_count, first + job->task_queries);
    size_t stride = query_size(bank, job->longest), lanes = bank->kernels->lanes;
    float limits[MOST_TASK_QUERIES] = {0};
    for (size_t query = first; query < end; query++) {
        float *dot_frames = space->queries + (query - first) * stride;
        if (job->columns)
            limits[query - first] = job->is_symmetric
                                        ? job->limits[query]
                                        : limit_of(&bank->metric, job->rows[query], dot_frames);
        prepare_query(bank, query_at(job, query), dot_frames);
        if (job->is_symmetric)
            job->distances[bank->order[query] * (bank->count + 1)] = 0;
    }
    for (size_t block = 0; block * lanes < partner_count(job, end - 1); block++)
        for (size_t query = first; query < end; query++) {
            if (partner_count(job, query) <= block * lanes)
                continue;
            float distances[CPU_MAX_LANES];
            bank->kernels->block_distances(
                &bank->metric, &bank->blocks[block], space->queries + (query - first) * stride,
                query_at(job, query).frame_count, space->scratch, distances);
            store_block(job, space, query, limits[query - first], block * lanes, distances);
        }
}

static airbend_status make_spaces(pairs_job *job, size_t count, airbend_error *error) {
    const dtw_bank *bank = job->bank;
    job->spaces = alloc_array(count, sizeof *job->spaces);
    if (!job->spaces)
        return fail_memory(error);
    for (worker_space *space = job->spaces; space < job->spaces + count; space++) {
        space->scratch = alloc_aligned(dtw_block_scratch(job->longest, bank->longest),
                                       CPU_MAX_LANES * sizeof(float));
        space->queries =
            alloc_array(job->task_queries, query_size(bank, job->longest) * sizeof(float));
        if (!space->scratch || !space->queries)
            return fail_memory(error);
        if (job->columns)
            TRY(dtw_pair_init(&space->pair, &bank->metric, bank->longest, error));
    }
    return AIRBEND_OK;
}

static airbend_status find_limits(pairs_job *job, airbend_error *error) {
    const dtw_bank *bank = job->bank;
    job->limits = alloc_array(bank->count, sizeof *job->limits);
    if (!job->limits)
        return fail_memory(error);
    for (size_t i = 0; i < bank->count; i++)
        job->limits[i] =
            limit_of(&bank->metric, job->columns[bank->order[i]], job->spaces->queries);
    return AIRBEND_OK;
}

static airbend_status run_rounds(pairs_job *job, pool *workers, size_t round_tasks,
                                 airbend_error *error) {
    size_t tasks = task_count(job);
    uint64_t total = (uint64_t)job->query_count * job->bank->count;
    while (job->first_task < tasks) {
        size_t round = MIN(round_tasks, tasks - job->first_task);
        pool_run(workers, round, pairs_task, job);
        job->first_task += round;
        uint64_t left = first_query(job, job->first_task - 1);
        if (job->progress &&
            job->progress(job->user, total - left * partner_count(job, (size_t)left), total))
            return fail_canceled(error);
    }
    return AIRBEND_OK;
}

/* The job's fields up to `is_symmetric` are set. */
static airbend_status fill_matrix(pairs_job *job, pool *workers, airbend_error *error) {
    size_t worker_count = pool_workers(workers);
    job->task_queries = MIN(MOST_TASK_QUERIES, job->query_count / (2 * worker_count) + 1);
    job->longest = job->bank->longest;
    for (size_t i = 0; i < job->query_count; i++)
        job->longest = MAX(job->longest, job->rows[i].frame_count);
    airbend_status status = make_spaces(job, worker_count, error);
    if (status == AIRBEND_OK && job->columns)
        status = find_limits(job, error);
    if (status == AIRBEND_OK)
        status = run_rounds(
            job, workers, job->progress ? worker_count * ROUND_TASKS_PER_WORKER : SIZE_MAX, error);
    for (size_t i = 0; job->spaces && i < worker_count; i++) {
        free(job->spaces[i].scratch);
        free(job->spaces[i].queries);
        dtw_pair_release(&job->spaces[i].pair);
    }
    free(job->spaces);
    free(job->limits);
    return status;
}

airbend_status dtw_bank_matrix(const dtw_bank *self, const dtw_sequence *queries,
                               size_t query_count, pool *workers, float *distances,
                               airbend_error *error) {
    pairs_job job = {self, queries, .query_count = query_count, .distances = distances};
    return fill_matrix(&job, workers, error);
}

airbend_status dtw_cross_pairs(const dtw_settings *settings, const dtw_sequence *rows,
                               size_t row_count, const dtw_sequence *columns, size_t column_count,
                               pool *workers, airbend_progress_fn *progress, void *user,
                               float *distances, airbend_error *error) {
    dtw_bank *bank;
    TRY(dtw_bank_create(settings, columns, column_count, &bank, error));
    pairs_job job = {bank, rows ? rows : columns, columns, row_count, progress, user, distances,
                     !rows};
    airbend_status status = fill_matrix(&job, workers, error);
    dtw_bank_free(bank);
    return status;
}

airbend_status dtw_all_pairs(const dtw_settings *settings, const dtw_sequence *sequences,
                             size_t count, pool *workers, airbend_progress_fn *progress, void *user,
                             float *distances, airbend_error *error) {
    return dtw_cross_pairs(settings, NULL, count, sequences, count, workers, progress, user,
                           distances, error);
}
