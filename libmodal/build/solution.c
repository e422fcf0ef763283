#include "libmodal/build/solution.h"

#include "common/os/resources.h"
#include "libmodal/solve/adapt.h"
#include "libmodal/solve/modes.h"

/* Refining stops before a factor has this many numbers. No factor may have ten times as many. */
#define MOST_ENTRIES 6e7
/* The error that is left, over the change from the degree below. It is this large where a sharp
 * inner corner or a clamp concentrates the stress, and smaller elsewhere. */
#define ERROR_PER_CHANGE 1.2

enum { MOST_ROUNDS = 10, EXACTING_MODES = 6 };

typedef struct refining {
    modal_solution *solution;
    const solid *of;
    const modal_build_options *options;
    double *rougher; /* the squares at the degree below */
    double *weights;
    double (*before)[2]; /* each mode's square and change in the last round, or zeros */
    double excess;       /* the worst error over what is allowed */
} refining;

static void release_degree(modal_solution *self) {
    factor_release(&self->factor);
    system_release(&self->system);
    free(self->shapes.at);
    self->shapes.at = NULL;
}

static airbend_status solve_at(modal_solution *self, int degree, size_t count, double *squares,
                               progress_span progress, airbend_error *error) {
    release_degree(self);
    if (!system_init(&self->system, degree) || !fronts_plan(&self->factor.tree, &self->system))
        return fail_memory(error);
    double entries = self->factor.tree.entries;
    if (entries > 10 * MOST_ENTRIES || entries * sizeof(double) > (double)usable_memory())
        return fail(error, AIRBEND_ELIMIT, "this needs %.1f GB; ask for fewer modes or clamps",
                    entries * sizeof(double) / 1e9);
    TRY(factor_compute(&self->factor, progress_part(progress, 0, 0.4), error));
    return modes_find(&self->factor, count, squares, degree == MOST_DEGREE ? &self->shapes : NULL,
                      progress_part(progress, 0.4, 1), error);
}

static airbend_status check_cells(const cell_set *cells, const modal_build_options *options,
                                  airbend_error *error) {
    bool is_all_clamped =
        options->clamp_count > 0 && cells->moving_count == 0 && cells->loose_count == 0;
    if (is_all_clamped)
        return fail(error, AIRBEND_EINVAL, "the clamp holds the whole object, so nothing can move");
    if (options->clamp_count > 0 && !cells->is_held)
        return fail(error, AIRBEND_EINVAL,
                    "the clamp holds nothing: its box must take in some of the object, or lie on a "
                    "face of it");
    if (cells->moving_count < 4)
        return fail(error, AIRBEND_EINVAL,
                    "the object is too thin for its size, or encloses nothing");
    if (cells->loose_share > 0.02 && !options->drop_loose)
        return fail(error, AIRBEND_EINVAL,
                    "the mesh has %zu loose piece%s, with %.0f%% of its volume, that %s; build "
                    "each on its own, or leave them out with --drop-loose",
                    cells->loose_count, cells->loose_count == 1 ? "" : "s",
                    100 * cells->loose_share,
                    cells->is_held ? "no clamp holds" : "the largest does not touch");
    return AIRBEND_OK;
}

/* The last round shows how the error falls with the change: thin walls soon lose theirs. */
static double estimate_error(double square, double rougher, double before[2]) {
    double change = fabs(sqrt(rougher / square) - 1), ratio = ERROR_PER_CHANGE;
    if (before[1] > 1.2 * change)
        ratio = fmin(fmax(1.5 * fabs(sqrt(before[0] / square) - 1) / (before[1] - change), 0.4), 3);
    before[0] = square;
    before[1] = change;
    return ratio * change;
}

static void judge(refining *self) {
    modal_solution *solution = self->solution;
    self->excess = solution->worst_error = 0;
    for (size_t i = 0; i < self->options->mode_count; i++) {
        double error = estimate_error(solution->squares[i], self->rougher[i], self->before[i]);
        double allowed = self->options->accuracy * (i < EXACTING_MODES ? 1 : 3);
        self->weights[i] = fmin(error / allowed, 2) / (allowed * solution->squares[i]);
        self->excess = fmax(self->excess, error / allowed);
        solution->worst_error = fmax(solution->worst_error, error);
    }
}

static size_t first_cell_count(size_t mode_count) {
    return 40 + 2 * mode_count;
}

static bool halve_moving_layers(modal_solution *self, int axis) {
    bool *marked = alloc_array(self->grid.counts[axis], sizeof *marked);
    for (size_t i = 0; marked && i < self->cells.moving_count; i++) {
        uint32_t layer = self->cells.moving[i]->place[axis];
        marked[layer] = grid_can_split(&self->grid, axis, layer);
    }
    bool made = marked && grid_split(&self->grid, axis, marked);
    free(marked);
    return made;
}

/* Loose pieces may have taken most of the first grid's cells. */
static bool cut_cells(const refining *self) {
    modal_solution *solution = self->solution;
    for (int attempt = 0;; attempt++) {
        cells_release(&solution->cells);
        if (!cells_cut(&solution->cells, &solution->grid, self->of, solution->system.threads))
            return false;
        size_t count = solution->cells.moving_count;
        if (count == 0 || 3 * count >= first_cell_count(self->options->mode_count) || attempt == 5)
            return true;
        for (int axis = 0; axis < 3; axis++)
            if (!halve_moving_layers(solution, axis))
                return false;
    }
}

static airbend_status solve_round(refining *self, progress_span progress, airbend_error *error) {
    modal_solution *solution = self->solution;
    size_t count = self->options->mode_count;
    TRY(progress_at(progress, 0, error));
    release_degree(solution);
    if (!cut_cells(self))
        return fail_memory(error);
    TRY(check_cells(&solution->cells, self->options, error));
    TRY(solve_at(solution, MOST_DEGREE - 1, count, self->rougher,
                 progress_part(progress, 0.1, 0.35), error));
    TRY(solve_at(solution, MOST_DEGREE, count, solution->squares, progress_part(progress, 0.35, 1),
                 error));
    if (!(solution->squares[0] > 0))
        return fail(error, AIRBEND_ELIMIT, "the object is too slender for its modes to be found");
    judge(self);
    return AIRBEND_OK;
}

static airbend_status refine(refining *self, progress_span progress, airbend_error *error) {
    modal_solution *solution = self->solution;
    /* Nobody knows how many rounds there will be, so each takes a part of the bar that is left. */
    for (int round = 1;; round++, progress = progress_part(progress, 0.3, 1)) {
        TRY(solve_round(self, progress_part(progress, 0, 0.3), error));
        double room = pow(MOST_ENTRIES / solution->factor.tree.entries, 0.7) - 1;
        if (self->excess <= 1 || room < 0.5 || round == MOST_ROUNDS)
            return AIRBEND_OK;
        size_t added;
        double growth = fmin(room, fmin(fmax(self->excess / 3, 0.8), 2));
        if (!adapt_grid(&solution->grid, &solution->system, solution->shapes, self->weights, growth,
                        &added))
            return fail_memory(error);
        if (added == 0)
            return AIRBEND_OK;
        solution->system.shift = solution->cells.is_held ? 0 : solution->squares[0] / 16;
    }
}

airbend_status solution_find(modal_solution *self, const solid *of, const box3 *clamps,
                             const modal_build_options *options, pool *threads,
                             progress_span progress, airbend_error *error) {
    size_t count = options->mode_count;
    double poisson = options->material.poisson;
    element_family_init(&self->family);
    self->system =
        (fe_system){&self->cells,
                    &self->family,
                    self->family.kernels,
                    threads,
                    {poisson / ((1 + poisson) * (1 - 2 * poisson)), 0.5 / (1 + poisson)}};
    self->factor.system = &self->system;
    self->squares = alloc_array(count, sizeof(double));
    refining work = {self,
                     of,
                     options,
                     alloc_array(count, sizeof(double)),
                     alloc_array(count, sizeof(double)),
                     alloc_array(count, sizeof *work.before)};
    bool made = self->squares && work.rougher && work.weights && work.before &&
                grid_init(&self->grid, of, clamps, options->clamp_count, first_cell_count(count));
    /* A free body's stiffness has no inverse until some mass is added. This much is below the first
     * mode of any rod or plate that is as thick and as long. */
    if (options->clamp_count == 0)
        self->system.shift = pow(self->grid.thickness / pow(box3_diagonal(of->bounds), 2), 2);
    airbend_status status = made ? refine(&work, progress, error) : fail_memory(error);
    warning_sink warn = {options->warn, options->user};
    if (status == AIRBEND_OK && self->cells.loose_count > 0)
        warn_at(warn, NULL, 0, "left out %zu loose piece%s, with %.2g%% of the volume",
                self->cells.loose_count, self->cells.loose_count == 1 ? "" : "s",
                100 * self->cells.loose_share);
    if (status == AIRBEND_OK && work.excess > 2)
        warn_at(warn, NULL, 0,
                "the cells cannot be made finer, and frequencies may be up to %.2g%% too high",
                100 * self->worst_error);
    free(work.rougher);
    free(work.weights);
    free(work.before);
    return status;
}

void solution_release(modal_solution *self) {
    release_degree(self);
    cells_release(&self->cells);
    grid_release(&self->grid);
    free(self->squares);
}
