#include "libsmoke/solver/advect/splitting.h"

#include "common/error.h"
#include "common/memory.h"
#include "libsmoke/solver/advect/sweep.h"

/* The most of a cell's air that one sweep may take out of it. */
#define MAX_DRAIN 0.95f
/* Enough for any flow within the speed limit, across which a cell can stretch by four times that.
 */
#define MAX_SUBSTEPS (5 * AIR_MAX_CELLS_PER_STEP)

/* Longer substeps have more splitting error. They are for flows whose worst cells are far from the
 * typical, as under a ceiling: plans allow for at least this many times the typical stretch. */
#define LEAST_PER_TYPICAL_STRETCH 2.0f
/* With fewer substeps, measuring the faces' own stretch costs more than it saves. */
enum { LEAST_SUBSTEPS_TO_MEASURE_FACES = 3 };
/* Of the most stretch. That of faces is seldom less, so calmer layers need no measuring. */
#define CALM_SHARE 0.6f

airbend_status splitting_init(splitting *self, const air *fluid, airbend_error *error) {
    size_t floats = pool_workers(fluid->threads) * sweep_scratch_floats(&fluid->grid);
    *self = (splitting){.scratch = alloc_aligned(floats, sizeof(float)),
                        .face_stretches = alloc_array((size_t)fluid->grid.size[AXIS_Y],
                                                      sizeof *self->face_stretches)};
    if (!self->scratch || !self->face_stretches)
        return fail_memory(error);
    for (size_t index = 0; index < floats; index++)
        self->scratch[index] = 1;
    return AIRBEND_OK;
}

void splitting_release(splitting *self) {
    free(self->scratch);
    free(self->face_stretches);
}

/* The substeps that a step would need if all were of one kind, for each kind. */
typedef struct substep_needs {
    float y_ahead, y_behind;
} substep_needs;

/* An even count is symmetric already; odd ones take turns. */
static bool starts_vertically(int substeps, bool is_odd_step) {
    return substeps % 2 == 0 || !is_odd_step;
}

static int count_ahead(int substeps, bool is_odd_step) {
    return (substeps + starts_vertically(substeps, is_odd_step)) / 2;
}

/* The fewest substeps that cover the step, as equal as they may be. */
static substep_plan divide_step(substep_needs needs, bool is_odd_step) {
    const float longest_ahead = 1 / fmaxf(needs.y_ahead, 1),
                longest_behind = 1 / fmaxf(needs.y_behind, 1);
    substep_plan plan = {0};
    float ahead, behind;
    do {
        ahead = (float)count_ahead(++plan.substeps, is_odd_step);
        behind = (float)plan.substeps - ahead;
        plan.is_slowed = ahead * longest_ahead + behind * longest_behind < 1;
    } while (plan.is_slowed && (float)plan.substeps < MAX_SUBSTEPS);
    plan.starts_vertically = starts_vertically(plan.substeps, is_odd_step);
    plan.y_ahead = plan.y_behind = 1 / (float)plan.substeps;
    if (plan.is_slowed) {
        plan.y_ahead = longest_ahead;
        plan.y_behind = longest_behind;
    } else if (plan.substeps > 1 && plan.y_ahead > longest_ahead) {
        plan.y_ahead = longest_ahead;
        plan.y_behind = (1 - ahead * longest_ahead) / behind;
    } else if (plan.substeps > 1 && plan.y_behind > longest_behind) {
        plan.y_behind = longest_behind;
        plan.y_ahead = (1 - behind * longest_behind) / ahead;
    }
    return plan;
}

static substep_plan plan_for(const air *fluid, air_stretch most, float least_stretch, float dt,
                             bool is_odd_step) {
    const float cells_per_speed = dt / fluid->domain.cell_size;
    substep_needs needs = {MAX(most.y_ahead, least_stretch) * cells_per_speed / MAX_DRAIN,
                           MAX(most.y_behind, least_stretch) * cells_per_speed / MAX_DRAIN};
    float reserve = 0;
    if (grid_has_periodic_axis(&fluid->grid)) {
        /* Keeps a sweep that serves two substeps within the ghosts, even through drained cells. */
        float fastest = air_fastest_face(fluid) + MAX(most.y_ahead, most.y_behind);
        reserve = 2 * fastest * cells_per_speed / (SWEEP_PERIODIC_REACH - 1);
        needs.y_ahead = needs.y_behind = MAX(needs.y_ahead, needs.y_behind) + reserve;
    }
    /* After a much shorter step the air may be too fast for floats to keep the fill positive. */
    float least = fluid->extremes.speed * cells_per_speed / AIR_MAX_CELLS_PER_STEP;
    substep_plan plan = divide_step(
        (substep_needs){fmaxf(needs.y_ahead, least), fmaxf(needs.y_behind, least)}, is_odd_step);
    plan.most_drain = MAX_DRAIN * (1 - reserve * plan.y_ahead);
    plan.y_ahead *= cells_per_speed;
    plan.y_behind *= cells_per_speed;
    return plan;
}

/* Passes are vertical and horizontal in turn, so a plan may have to sit out the first. */
static int first_pass_of(const splitting *self, int placement) {
    return self->plans[placement].starts_vertically != self->plans[CENTRED].starts_vertically;
}

/* A face stretches by the mean of the cells on either side, which is less where the worst cells
 * stand alone, as on the steps of an obstacle. */
static void plan_faces(splitting *self, const air *fluid, air_stretch most, float least_stretch,
                       float dt) {
    const size_t layers = (size_t)fluid->grid.size[AXIS_Y];
    face_stretch_job job = {
        fluid, {CALM_SHARE * most.y_ahead, CALM_SHARE * most.y_behind}, self->face_stretches};
    pool_run(fluid->threads, layers, air_kernels_for(fluid)->measure_faces, &job);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        air_stretch found = {0};
        for (size_t y = 0; y < layers; y++)
            found = air_stretch_of_both(found, self->face_stretches[y][axis]);
        substep_plan plan = plan_for(fluid, found, least_stretch, dt, self->is_odd_step);
        if (plan.substeps < self->plans[axis].substeps)
            self->plans[axis] = plan;
    }
}

int splitting_plan(splitting *self, const air *fluid, float dt, uint64_t step_number) {
    const air_stretch most = air_whole_stretch(fluid);
    self->is_odd_step = step_number % 2;
    const float least_stretch =
        fminf(LEAST_PER_TYPICAL_STRETCH * sqrtf(most.fourths / most.squares),
              MAX(most.y_ahead, most.y_behind));
    const substep_plan plan = plan_for(fluid, most, least_stretch, dt, self->is_odd_step);
    for (int placement = 0; placement <= CENTRED; placement++)
        self->plans[placement] = plan;
    if (plan.substeps >= LEAST_SUBSTEPS_TO_MEASURE_FACES && !plan.is_slowed)
        plan_faces(self, fluid, most, least_stretch, dt);
    return plan.substeps + 1;
}

/* Adds a group unless it has no part in this pass. */
static void add_group(const splitting *self, sweep_pass *pass, int pass_number, int placement,
                      const carried_field *fields, int count) {
    const substep_plan *plan = &self->plans[placement];
    const int number = pass_number - first_pass_of(self, placement);
    if (count == 0 || number < 0 || number > plan->substeps)
        return;
    const bool is_vertical = plan->starts_vertically == (number % 2 == 0);
    const float ending = is_vertical ? plan->y_behind : plan->y_ahead,
                beginning = is_vertical ? plan->y_ahead : plan->y_behind;
    pass->groups[pass->group_count++] =
        (carried_group){placement,
                        fields,
                        count,
                        is_vertical,
                        .ending = number > 0 ? ending : 0,
                        .beginning = number < plan->substeps ? beginning : 0,
                        .most_drain = plan->most_drain,
                        .starts_along_x = self->is_odd_step == (number / 2 % 2 == 0)};
}

double splitting_run_pass(const splitting *self, air *fluid, int pass_number, vec3 wind) {
    /* The velocity at the start of the step stays in the spare fields, to carry everything. */
    if (pass_number == 0)
        air_swap_velocity_and_spares(fluid);
    sweep_pass pass = {&fluid->grid, .stretches = fluid->stretches, .scratch = self->scratch,
                       .outflow = fluid->partials};
    carried_field velocity[AXIS_COUNT], channels[CHANNEL_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        bool is_first = pass_number == first_pass_of(self, axis);
        pass.carrier[axis] = fluid->spare[axis];
        velocity[axis] =
            (carried_field){is_first ? fluid->spare[axis] : fluid->velocity[axis],
                            fluid->velocity[axis], vec3_component(wind, axis), -FLT_MAX};
        add_group(self, &pass, pass_number, axis, &velocity[axis], 1);
    }
    int count = 0;
    for (int row = 0; row < CHANNEL_COUNT; row++)
        if (fluid->channels[row])
            channels[count++] = (carried_field){fluid->channels[row], fluid->channels[row], 0,
                                                channel_table[row].lowest, row == DENSITY_CHANNEL};
    add_group(self, &pass, pass_number, CENTRED, channels, count);

    bool is_vertical = self->plans[CENTRED].starts_vertically == (pass_number % 2 == 0);
    size_t parts = (size_t)sweep_part_count(&fluid->grid, is_vertical);
    pool_run(fluid->threads, parts * (size_t)pass.group_count,
             CPU_SELECT(fluid->path, sweep_kernels)->sweep_part, &pass);
    return count > 0 ? air_sum_partials(fluid, parts, 0) : 0;
}
