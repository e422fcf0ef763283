/* The layers are cut into shares, and each pair of shares is worked from both ends until the two
 * fronts meet. A pass trails the one before by its reach, and keeps that much farther from the
 * cuts. The wedges that this leaves are then filled one pass at a time. */
#include "libsmoke/field/pipeline.h"

#include <stdatomic.h>

enum {
    MAX_SHARES = 64,
    /* Smaller grids stay in the caches anyway, and gain more from sharing out single layers. */
    LEAST_FUSED_CELLS = 1 << 18
};

typedef struct pipeline_job {
    const layer_pass *passes;
    int count, layers, shares;
    int cuts[MAX_SHARES + 1];
    atomic_int unclaimed[MAX_SHARES / 2]; /* layers, in each pair */
    int claimed[MAX_SHARES];
    /* For the wedges. */
    const layer_pass *pass;
    place_range gaps[MAX_SHARES + 1];
} pipeline_job;

static int pair_end(const pipeline_job *job, int share) {
    return job->cuts[MIN(share / 2 * 2 + 2, job->shares)];
}

/* The layers of a share in which a pass has run, once it has claimed so many. `lag` sums the
 * reaches. Odd shares go downwards. */
static place_range done_by(const pipeline_job *job, int share, int claimed, int lag) {
    if (share % 2 == 0) {
        int low = job->cuts[share];
        return (place_range){low > 0 ? low + lag : 0, low + claimed - lag};
    }
    int high = pair_end(job, share);
    return (place_range){high - claimed + lag, high < job->layers ? high - lag : high};
}

static void run_share(void *context, size_t index, size_t worker) {
    pipeline_job *job = context;
    const int share = (int)index;
    int claimed = 0;
    while (atomic_fetch_sub(&job->unclaimed[share / 2], 1) > 0) {
        claimed++;
        for (int number = 0, lag = 0; number < job->count; number++) {
            const layer_pass *pass = &job->passes[number];
            lag += number > 0 ? pass->reach : 0;
            place_range done = done_by(job, share, claimed, lag);
            if (done.begin < done.end)
                pass->task(pass->context, (size_t)(share % 2 ? done.begin : done.end - 1), worker);
        }
    }
    job->claimed[share] = claimed;
}

static void run_in_gap(void *context, size_t index, size_t worker) {
    const pipeline_job *job = context;
    const place_range *gap = job->gaps;
    int offset = (int)index;
    for (; offset >= gap->end - gap->begin; gap++)
        offset -= gap->end - gap->begin;
    job->pass->task(job->pass->context, (size_t)gap->begin + (size_t)offset, worker);
}

static void run_fused(pipeline_job *job, pool *threads) {
    for (int share = 0; share < job->shares; share += 2)
        atomic_init(&job->unclaimed[share / 2], pair_end(job, share) - job->cuts[share]);
    pool_run(threads, (size_t)job->shares, run_share, job);
    for (int number = 1, lag = 0; number < job->count; number++) {
        job->pass = &job->passes[number];
        lag += job->pass->reach;
        int gaps = 0, next = 0, left = job->layers;
        for (int share = 0; share < job->shares; share++) {
            place_range done = done_by(job, share, job->claimed[share], lag);
            if (done.begin >= done.end)
                continue;
            job->gaps[gaps++] = (place_range){next, done.begin};
            left -= done.end - done.begin;
            next = done.end;
        }
        job->gaps[gaps] = (place_range){next, job->layers};
        pool_run(threads, (size_t)left, run_in_gap, job);
    }
}

static int work_in_layer(const grid *cells, int y) {
    int tiles = 1;
    for (int z = 0; cells->is_sparse && z < cells->size[AXIS_Z]; z += TILE_EDGE)
        tiles += __builtin_popcountll(grid_tiles(cells, y, z));
    return tiles;
}

/* Into shares of about equal work. Returns the layers in the thinnest. */
static int place_cuts(pipeline_job *job, const grid *cells) {
    int64_t total = 0, done = 0;
    for (int y = 0; y < job->layers; y += TILE_EDGE)
        total += (int64_t)work_in_layer(cells, y) * MIN(TILE_EDGE, job->layers - y);
    int thinnest = job->layers, work = 0;
    for (int share = 1, y = 0; share <= job->shares; share++) {
        for (; y < job->layers && done * job->shares < total * share; y++) {
            work = y % TILE_EDGE == 0 ? work_in_layer(cells, y) : work;
            done += work;
        }
        job->cuts[share] = y;
        thinnest = MIN(thinnest, y - job->cuts[share - 1]);
    }
    return thinnest;
}

/* How many of the passes can go together. Wedges gain nothing from the cache, so they are kept to a
 * small part of the whole. */
static int count_fusible(const layer_pass *passes, int count, int thinnest) {
    enum { LAYERS_PER_LAG = 4 };
    int fused = 1;
    for (int lag = 0; fused < count; fused++) {
        lag += passes[fused].reach;
        if (LAYERS_PER_LAG * lag > thinnest)
            break;
    }
    return fused;
}

void pipeline_run(pipeline *self) {
    size_t workers = pool_workers(self->threads);
    pipeline_job job = {.layers = self->grid->size[AXIS_Y] + 1,
                        .shares = (int)MIN(workers, MAX_SHARES)};
    int thinnest = place_cuts(&job, self->grid);
    /* Along a periodic axis the first layer depends on the last. */
    bool is_worth_it = workers == 1 || grid_cell_count(self->grid) >= LEAST_FUSED_CELLS;
    bool can_fuse = is_worth_it && thinnest > 0 && workers <= MAX_SHARES &&
                    !grid_is_periodic(self->grid, AXIS_Y);
    for (int done = 0; done < self->count; done += job.count) {
        job.passes = self->passes + done;
        job.count = can_fuse ? count_fusible(job.passes, self->count - done, thinnest) : 1;
        if (job.count == 1)
            pool_run(self->threads, (size_t)job.layers, job.passes->task, job.passes->context);
        else
            run_fused(&job, self->threads);
    }
    self->count = self->group = 0;
}

void pipeline_add(pipeline *self, pool_task_fn *task, void *context, int reach) {
    if (self->count == PIPELINE_MAX_PASSES)
        pipeline_run(self);
    self->passes[self->count++] =
        (layer_pass){task, context, self->group ? self->group - 1 + MAX(reach, 1) : reach};
    self->group = 0;
}

void pipeline_add_by_groups(pipeline *self, pool_task_fn *task, void *context, int group) {
    bool follows_group = self->group == group;
    self->group = 0;
    pipeline_add(self, task, context, follows_group ? 0 : group);
    self->group = group;
}
