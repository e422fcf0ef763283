/* Shares the modes out among coarse panels, fine panels and the estimate, and solves them. */
#include "common/error.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmodal/sampling/signed_lattice.h"
#include "libmodal/sound/helmholtz.h"
#include "libmodal/sound/transfer.h"

typedef struct band_plan {
    size_t panel_count;
    double least_panels_per_wave; /* 0 for the estimate */
    bool suits_thin_walls;
} band_plan;

static const band_plan BAND_PLANS[RADIATION_MAX_BANDS] = {
    {1024, 8, false}, {2304, 3.5, true}, {1024, 0, true}};

/* Each has a matrix of up to 50 MB. */
enum { MOST_SOLVERS = 8 };

typedef struct radiation_job {
    triangle_soup mesh;
    size_t exposed;
    const shape_set *modes;
    const double *frequencies;
    bool is_closed;
    modal_radiation_options options;
    pool *threads;
    facet_set facets;
    radiation_band *band;
    size_t band_start, done; /* among all the modes */
    helmholtz_solver *solvers[MOST_SOLVERS];
    bool converged[MOST_SOLVERS];
} radiation_job;

static void solve_mode(void *context, size_t index, size_t worker) {
    (void)worker;
    radiation_job *job = context;
    size_t mode = job->done + index;
    job->converged[index] =
        helmholtz_solve(job->solvers[index], wavenumber_of(job->frequencies[mode]),
                        band_sources(job->band, mode - job->band_start));
}

static warning_sink job_warnings(const radiation_job *job) {
    return (warning_sink){job->options.warn, job->options.user};
}

static airbend_status report_modes(const radiation_job *job, airbend_error *error) {
    airbend_progress_fn *progress = job->options.progress;
    return progress && progress(job->options.user, job->done, job->modes->count)
               ? fail_canceled(error)
               : AIRBEND_OK;
}

static airbend_status solve_band(radiation_job *job, const panel_equations *equations,
                                 airbend_error *error) {
    size_t end = job->band_start + job->band->mode_count;
    size_t at_once = MIN(MIN(pool_workers(job->threads), MOST_SOLVERS), job->band->mode_count);
    for (size_t i = 0; i < at_once; i++)
        if (!(job->solvers[i] = helmholtz_make(equations)))
            return fail_memory(error);
    while (job->done < end) {
        size_t count = MIN(at_once, end - job->done);
        pool_run(job->threads, count, solve_mode, job);
        for (size_t i = 0; i < count; i++)
            if (!job->converged[i])
                warn_at(
                    job_warnings(job), NULL, 0,
                    "the loudness of the mode at %.0f Hz is uncertain: its solve did not settle",
                    job->frequencies[job->done + i]);
        job->done += count;
        TRY(report_modes(job, error));
    }
    return AIRBEND_OK;
}

static airbend_status make_band(radiation_job *job, band_plan plan, airbend_error *error) {
    panel_equations equations;
    airbend_status status = AIRBEND_OK;
    if (!panels_make(job->band, &equations, &job->facets, plan.panel_count, job->mesh.corners,
                     job->modes, job->band_start, job->threads))
        status = fail_memory(error);
    else if (!job->band->is_estimate)
        status = solve_band(job, &equations, error);
    for (size_t i = 0; i < MOST_SOLVERS; i++) {
        helmholtz_free(job->solvers[i]);
        job->solvers[i] = NULL;
    }
    panel_equations_release(&equations);
    return status;
}

static size_t count_band(const radiation_job *job, band_plan plan) {
    if (job->facets.is_thin && !plan.suits_thin_walls)
        return 0;
    double width = sqrt(job->facets.area / (double)MIN(plan.panel_count, job->facets.count));
    size_t end = job->done;
    while (end < job->modes->count &&
           job->frequencies[end] * width * plan.least_panels_per_wave <= SOUND_SPEED)
        end++;
    return end - job->done;
}

static void note_estimates(const radiation_job *job) {
    size_t audible = 0;
    for (size_t mode = job->done; mode < job->modes->count; mode++)
        audible += job->frequencies[mode] < HIGHEST_AUDIBLE;
    if (audible)
        warn_at(
            job_warnings(job), NULL, 0,
            "the loudness of %zu audible mode%s, from %.0f Hz up, is only estimated: sound that "
            "high has waves too short for the panels of so large a surface (%.3g m2)",
            audible, audible == 1 ? "" : "s", job->frequencies[job->done], job->facets.area);
}

/* The skin of a wire is far thicker than the wire, and the sound of either goes with the square of
 * its girth. Only a closed surface tells its true area. */
static void correct_for_wires(const radiation_job *job, const radiation *result) {
    double girth = job->facets.mesh_area / job->facets.area;
    if (!job->is_closed || girth > 0.8)
        return;
    warn_at(job_warnings(job), NULL, 0,
            "its parts are thinner than the panels can follow, so its loudness is only estimated");
    for (const radiation_band *band = result->bands; band < result->bands + result->band_count;
         band++)
        for (size_t i = 0; i < band->mode_count * SOURCE_ARRAYS * band->panel_count; i++)
            band->sources[i] *= (float)(girth * girth);
}

static airbend_status make_bands(radiation_job *job, radiation *result, airbend_error *error) {
    TRY(pool_create(&job->options.threads, &job->threads, error));
    TRY(report_modes(job, error));
    TRY(facets_init(&job->facets, job->mesh, job->exposed, BAND_PLANS[0].panel_count, error));
    result->origin = job->facets.origin;
    for (const band_plan *plan = BAND_PLANS; plan < BAND_PLANS + RADIATION_MAX_BANDS; plan++) {
        size_t count = count_band(job, *plan);
        if (!count)
            continue;
        job->band = result->bands + result->band_count++;
        *job->band = (radiation_band){count, .is_estimate = plan->least_panels_per_wave == 0};
        job->band_start = job->done;
        if (job->band->is_estimate)
            note_estimates(job);
        TRY(make_band(job, *plan, error));
        job->done = job->band_start + count;
    }
    correct_for_wires(job, result);
    return report_modes(job, error);
}

static airbend_status run_job(radiation_job *job, radiation *result, airbend_error *error) {
    *result = (radiation){0};
    airbend_status status = make_bands(job, result, error);
    facets_release(&job->facets);
    pool_free(job->threads);
    if (status != AIRBEND_OK)
        radiation_release(result);
    return status;
}

void modal_radiation_options_init(modal_radiation_options *options, size_t size) {
    const modal_radiation_options defaults = {.struct_size = sizeof defaults};
    sized_export(options, size, &defaults, sizeof defaults);
}

airbend_status modal_model_add_sound(modal_model *model, const modal_radiation_options *options,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    const model_surface *surface = &model->surface;
    radiation_job job = {
        {surface->vertices, surface->vertex_count, surface->corners, surface->closed_count},
        surface->triangle_count,
        &model->modes,
        model->frequencies,
        true};
    TRY(sized_import(&job.options, sizeof job.options, options, "modal_radiation_options", error));
    radiation result;
    TRY(run_job(&job, &result, error));
    radiation_release(&model->radiation);
    model->radiation = result;
    return AIRBEND_OK;
}

airbend_status modal_mesh_radiate(const modal_mesh *mesh, const airbend_vec3 *displacements,
                                  double frequency, const airbend_vec3 *listeners, size_t count,
                                  double *pressures, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (!(frequency > 0 && frequency <= 1e9))
        return fail(error, AIRBEND_EINVAL, "the frequency must be above 0 Hz and up to 1 GHz");
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (!vec3_is_finite(displacements[i]))
            return fail(error, AIRBEND_EINVAL, "the displacement of vertex %zu is not finite", i);
    const shape_set mode = {1, (float *)displacements};
    radiation_job job = {soup_of_mesh(mesh), mesh->triangle_count, &mode, &frequency};
    radiation result;
    TRY(run_job(&job, &result, error));
    const sound_kernels *kernels = CPU_SELECT(cpu_best_path(), sound_kernels);
    for (size_t i = 0; i < count; i++)
        pressures[i] = transfer_amplitude(
            radiation_transfer(&result, kernels, 0, frequency, listeners[i]), frequency);
    radiation_release(&result);
    return AIRBEND_OK;
}
