#include "libsmoke/solver/advect/tracing.h"

#include "common/error.h"
#include "libsmoke/solver/advect/trace_kernels.h"

enum { EVENING_SWEEPS = 4 };

void tracing_release(tracing *self, const grid *cells) {
    grid_free_fields(cells, self->fill, TRACING_PASSES);
    grid_free_fields(cells, self->landing, AXIS_COUNT);
    grid_free_fields(cells, self->received, CHANNEL_COUNT);
    grid_free_field(cells, self->received_fill);
    grid_free_field(cells, self->open);
    grid_free_field(cells, self->claimed);
}

airbend_status tracing_prepare(tracing *self, const air *fluid, airbend_error *error) {
    const grid *cells = &fluid->grid;
    bool complete = grid_need_fields(cells, self->fill, TRACING_PASSES) &&
                    grid_need_fields(cells, self->landing, AXIS_COUNT) &&
                    grid_need_fields(cells, &self->received_fill, 1) &&
                    grid_need_fields(cells, &self->open, 1) &&
                    grid_need_fields(cells, &self->claimed, 1);
    for (int row = 0; row < CHANNEL_COUNT; row++)
        complete =
            complete && (!fluid->channels[row] || grid_need_fields(cells, &self->received[row], 1));
    tracing_reset(self, cells);
    return complete ? AIRBEND_OK : fail_memory(error);
}

void tracing_reset(const tracing *self, const grid *cells) {
    const grid dense = grid_make(cells->size, cells->boundary);
    for (int placement = 0; self->claimed && placement < TRACING_PASSES; placement++) {
        const cell_box samples = grid_samples(cells, placement);
        FOR_EACH_IN_BOX(samples, x, y, z)
            self->fill[placement][grid_index(&dense, x, y, z)] = 1;
    }
}

/* ---- Scattering ---- */

/* Layers are grouped into slabs too thick for any but neighbours to add to the same sample. Even
 * slabs go first and then odd ones, so sums have one order whatever the threads. */
typedef struct scatter_job {
    trace_job *job;
    pool_task_fn *kernel;
    size_t layers, slabs, parity;
} scatter_job;

static void scatter_slab(void *context, size_t task, size_t worker) {
    const scatter_job *self = context;
    size_t slab = 2 * task + self->parity;
    for (size_t y = self->layers * slab / self->slabs; y < self->layers * (slab + 1) / self->slabs;
         y++)
        self->kernel(self->job, y, worker);
}

static void run_scatter(trace_job *job, pool_task_fn *kernel) {
    size_t layers = cell_box_layers(job->samples),
           slabs = layers / (2 * ((size_t)job->farthest + 3));
    /* An even count keeps the first and last apart across a periodic side. */
    scatter_job scatter = {job, kernel, layers, slabs < 4 ? 1 : slabs / 4 * 4};
    for (; scatter.parity < 2; scatter.parity++)
        pool_run(job->air->threads, (scatter.slabs + 1 - scatter.parity) / 2, scatter_slab,
                 &scatter);
}

/* A scatter adds to the ghosts past the upper periodic sides. This empties them, and with `keeps`
 * gives their contents to the samples that they stand for. */
static void empty_ghosts(const trace_job *job, float *field, bool keeps) {
    const grid *cells = &job->air->grid;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (!grid_is_periodic(cells, axis))
            continue;
        cell_box ghosts = job->samples;
        for (int other = axis; other < AXIS_COUNT; other++)
            ghosts.high[other] += grid_is_periodic(cells, other);
        ghosts.low[axis] = cells->size[axis];
        FOR_EACH_IN_BOX(ghosts, x, y, z) {
            float *ghost = field + grid_index(cells, x, y, z);
            ghost[-cells->size[axis] * cells->stride[axis]] += keeps ? *ghost : 0;
            *ghost = 0;
        }
    }
}

/* ---- A pass ---- */

static void mark_open_layer(void *context, size_t layer, size_t worker) {
    (void)worker;
    const trace_job *job = context;
    const grid *cells = &job->air->grid;
    ptrdiff_t step = job->placement == CENTRED ? 0 : cells->stride[job->placement];
    FOR_EACH_IN_LAYER(job->samples, x, z) {
        ptrdiff_t at = grid_index(cells, x, (int)layer, z);
        ((float *)job->open)[at] = 1 - MAX(job->air->solid[at], job->air->solid[at - step]);
    }
}

/* Past a wall nothing has any weight, so the same value will do as past an open side. */
static void fill_ghosts(const trace_job *job, float *values, float outside) {
    ghosted_field field = {values, job->placement};
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
        field.rules[side].constant = outside;
    grid_fill_ghosts(&job->air->grid, job->air->threads, &field, 1);
}

static trace_job plan_pass(const tracing *self, const air *fluid, int placement, float dt,
                           vec3 wind) {
    const grid *cells = &fluid->grid;
    trace_job job = {
        fluid,
        placement,
        grid_samples(cells, placement),
        grid_samples(cells, placement),
        fluid->solid ? self->open : NULL,
        dt / fluid->domain.cell_size,
        .landing = {self->landing[AXIS_X], self->landing[AXIS_Y], self->landing[AXIS_Z]},
        .claimed = self->claimed};
    float fastest = air_fastest_face(fluid);
    job.farthest = ceilf(fminf(fastest * job.cells_per_speed, AIR_MAX_CELLS_PER_STEP));
    job.fields[job.field_count++] =
        (traced_field){self->fill[placement], self->fill[placement], self->received_fill, 1};
    if (placement != CENTRED) {
        job.parts.low[placement] += grid_is_wall(cells, placement, 0);
        job.parts.high[placement] -= grid_is_wall(cells, placement, 1);
        /* The old velocity must stay as it is, to be the carrier. */
        job.fields[job.field_count++] =
            (traced_field){fluid->spare[placement], fluid->spare[AXIS_COUNT],
                           fluid->velocity[placement], vec3_component(wind, placement)};
    }
    for (int row = 0; placement == CENTRED && row < CHANNEL_COUNT; row++)
        if (fluid->channels[row])
            job.fields[job.field_count++] =
                (traced_field){fluid->channels[row], fluid->channels[row], self->received[row], 0};
    return job;
}

static void even_out(const trace_job *job, const trace_kernels *kernels) {
    evening_job passes[] = {
        {job, AXIS_X}, {job, AXIS_Y, 0}, {job, AXIS_Y, 1}, {job, AXIS_Y, 2}, {job, AXIS_Z}};
    pipeline work = air_pipeline(job->air);
    for (int sweep = 0; sweep < EVENING_SWEEPS; sweep++)
        for (evening_job *pass = passes; pass < passes + COUNT_OF(passes); pass++)
            if (pass->parity < 2 || grid_is_periodic(&job->air->grid, AXIS_Y))
                pipeline_add(&work, kernels->even_out, pass, pass->axis != AXIS_X);
    pipeline_run(&work);
}

static void swap_fields(float **a, float **b) {
    float *first = *a;
    *a = *b;
    *b = first;
}

double tracing_run_pass(tracing *self, air *fluid, int pass_number, float dt, vec3 wind) {
    const trace_kernels *kernels = CPU_SELECT(fluid->path, trace_kernels);
    if (pass_number == 0)
        air_swap_velocity_and_spares(fluid);
    trace_job job = plan_pass(self, fluid, pass_number, dt, wind);
    size_t layers = cell_box_layers(job.samples);
    if (job.open) {
        pool_run(fluid->threads, layers, mark_open_layer, &job);
        ghosted_field open = ghosted_by_factor(self->open, 1);
        open.placement = job.placement;
        grid_fill_ghosts(&fluid->grid, fluid->threads, &open, 1);
    }
    grid_clear_field(&fluid->grid, self->claimed);
    pool_run(fluid->threads, layers, kernels->trace_back, &job);
    run_scatter(&job, kernels->scatter_claims);
    empty_ghosts(&job, self->claimed, true);
    pool_run(fluid->threads, layers, kernels->find_offers, &job);
    for (int field = 0; field < job.field_count; field++)
        fill_ghosts(&job, job.fields[field].offers, job.fields[field].outside);
    pool_run(fluid->threads, layers, kernels->gather_and_trace_on, &job);
    for (int field = 0; field < job.field_count; field++)
        empty_ghosts(&job, job.fields[field].received, false);
    run_scatter(&job, kernels->scatter_leftovers);
    for (int field = 0; field < job.field_count; field++)
        empty_ghosts(&job, job.fields[field].received, true);
    even_out(&job, kernels);

    swap_fields(&self->fill[pass_number], &self->received_fill);
    if (pass_number != CENTRED)
        return 0;
    for (int row = 0; row < CHANNEL_COUNT; row++)
        if (fluid->channels[row])
            swap_fields(&fluid->channels[row], &self->received[row]);
    return air_sum_partials(fluid, layers, 0);
}
