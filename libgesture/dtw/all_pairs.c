/* The distance between every two sequences of a set. */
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

typedef struct pairs_job {
    const dtw_bank *bank;
    const dtw_sequence *sequences;
    float *limits; /* each packed sequence's part of the least trusted distance */
    worker_space *spaces;
    size_t first_task;
    float *distances;
} pairs_job;

static void fill_limits(const pairs_job *job) {
    const dtw_metric *metric = &job->bank->metric;
    float *dot_frame = job->spaces[0].queries;
    for (size_t i = 0; i < job->bank->count; i++) {
        dtw_sequence sequence = job->sequences[job->bank->order[i]];
        for (size_t frame = 0; frame < sequence.frame_count; frame++) {
            dtw_dot_frame(metric, sequence.frames + frame * metric->dimension, DOT_BANK, dot_frame,
                          1);
            float least = dot_frame[metric->width] * TRUSTED_SHARE;
            job->limits[i] += metric->cost == DTW_EUCLIDEAN ? sqrtf(least) : least;
        }
    }
}

/* Stores a query's distances to those of a block's sequences that are packed before it. */
static void store_block(const pairs_job *job, worker_space *space, size_t query, size_t first,
                        const float *lanes) {
    const dtw_bank *bank = job->bank;
    size_t row = bank->order[query];
    for (size_t other = first; other < MIN(query, first + bank->kernels->lanes); other++) {
        size_t column = bank->order[other];
        float distance = lanes[other - first];
        if (!(distance > job->limits[query] + job->limits[other]))
            distance =
                (float)dtw_pair_distance(&space->pair, job->sequences[row], job->sequences[column]);
        job->distances[row * bank->count + column] = distance;
        job->distances[column * bank->count + row] = distance;
    }
}

static size_t task_count(const dtw_bank *bank) {
    return (bank->count + QUERIES_PER_TASK - 1) / QUERIES_PER_TASK;
}

/* Later queries have more partners. Tasks take them first, so that rounds end on short ones. */
static size_t first_query(const dtw_bank *bank, size_t task) {
    return (task_count(bank) - 1 - task) * QUERIES_PER_TASK;
}

static void pairs_task(void *context, size_t index, size_t worker) {
    const pairs_job *job = context;
    const dtw_bank *bank = job->bank;
    worker_space *space = &job->spaces[worker];
    size_t first = first_query(bank, job->first_task + index);
    size_t end = MIN(bank->count, first + QUERIES_PER_TASK);
    size_t query_size = dtw_query_size(bank, bank->longest), lanes = bank->kernels->lanes;
    for (size_t query = first; query < end; query++) {
        size_t row = bank->order[query];
        dtw_prepare_query(bank, job->sequences[row], space->queries + (query - first) * query_size);
        job->distances[row * bank->count + row] = 0;
    }
    for (size_t block = 0; block * lanes < end; block++) {
        for (size_t query = MAX(first, block * lanes + 1); query < end; query++) {
            float distances[CPU_MAX_LANES];
            bank->kernels->block_distances(
                &bank->metric, &bank->blocks[block], space->queries + (query - first) * query_size,
                job->sequences[bank->order[query]].frame_count, space->scratch, distances);
            store_block(job, space, query, block * lanes, distances);
        }
    }
}

static airbend_status make_spaces(pairs_job *job, size_t count, airbend_error *error) {
    const dtw_bank *bank = job->bank;
    job->spaces = alloc_array(count, sizeof *job->spaces);
    job->limits = alloc_array(bank->count, sizeof *job->limits);
    if (!job->spaces || !job->limits)
        return fail_memory(error);
    for (worker_space *space = job->spaces; space < job->spaces + count; space++) {
        space->scratch = alloc_aligned(1, dtw_block_scratch_size(bank, bank->longest));
        space->queries = alloc_array(MIN(bank->count, QUERIES_PER_TASK),
                                     dtw_query_size(bank, bank->longest) * sizeof(float));
        if (!space->scratch || !space->queries)
            return fail_memory(error);
        TRY(dtw_pair_init(&space->pair, &bank->metric, bank->longest, error));
    }
    return AIRBEND_OK;
}

static airbend_status run_rounds(pairs_job *job, pool *workers, size_t round_tasks,
                                 airbend_progress_fn *progress, void *user, airbend_error *error) {
    size_t tasks = task_count(job->bank);
    uint64_t count = job->bank->count;
    fill_limits(job);
    while (job->first_task < tasks) {
        size_t round = MIN(round_tasks, tasks - job->first_task);
        pool_run(workers, round, pairs_task, job);
        job->first_task += round;
        uint64_t left = first_query(job->bank, job->first_task - 1);
        if (progress && progress(user, count * count - left * left, count * count))
            return fail_canceled(error);
    }
    return AIRBEND_OK;
}

airbend_status dtw_all_pairs(const dtw_settings *settings, const dtw_sequence *sequences,
                             size_t count, pool *workers, airbend_progress_fn *progress, void *user,
                             float *distances, airbend_error *error) {
    dtw_bank *bank;
    TRY(dtw_bank_create(settings, sequences, count, &bank, error));
    size_t worker_count = workers ? pool_workers(workers) : 1;
    pairs_job job = {bank, sequences, .distances = distances};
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
