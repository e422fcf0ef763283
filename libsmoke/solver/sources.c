#include "libsmoke/solver/sources.h"

#include "common/error.h"
#include "common/sized.h"
#include "libsmoke/field/checks.h"
#include "libsmoke/field/srgb.h"
#include "libsmoke/shapes/ids.h"
#include "libsmoke/solver/source_noise.h"

#define DEFAULT_RADIUS 0.1f
#define MAX_SECONDS 1e12
#define MOST_INHERITED 10

/* Of a source's dose. If less is in the air, the rest would make a few cells far too dense. */
#define LEAST_SHARE_IN_AIR 0.25
/* Air takes up all but exp(-this) of a source's own velocity while the source moves by its depth.
 */
#define GRIP_PER_DEPTH 2.0f
/* A lit source holds its cells at this temperature, once they have this much fuel. */
#define PILOT_TEMPERATURE 0.5f
#define PILOT_FUEL 0.02f
/* Soot takes the colour of the smoke that it forms in, so coloured fuel comes with a little. */
#define SMOKE_PER_COLORED_FUEL 0.001f

static smoke_source default_source(void) {
    return (smoke_source){.struct_size = sizeof(smoke_source),
                          .duration = INFINITY,
                          .shape = {.rotation = QUAT_IDENTITY, .radius = DEFAULT_RADIUS}};
}

void smoke_source_init(smoke_source *source, size_t size) {
    smoke_source defaults = default_source();
    sized_export(source, size, &defaults, sizeof defaults);
}

airbend_status source_import(smoke_source *out, const smoke_source *theirs, const form_list *forms,
                             airbend_error *error) {
    smoke_source source = default_source();
    TRY(sized_import(&source, sizeof source, theirs, "smoke_source", error));
    TRY(shape_import(&source.shape, &source.shape, forms, error));
    TRY(check_range(source.start, -MAX_SECONDS, MAX_SECONDS, "a source's start", error));
    TRY(check_range(source.duration, 0, INFINITY, "a source's duration", error));
    for (const channel *each = channel_table; each < channel_table + CHANNEL_COUNT; each++)
        TRY(check_range(setting_get(&source, each->rate), MAX(each->lowest, -CHECK_MAX_AMOUNT),
                        CHECK_MAX_AMOUNT, each->rate.name, error));
    TRY(check_range(source.absorption, 0, CHECK_MAX_AMOUNT, "a source's absorption", error));
    TRY(check_range(source.softness, 0, 1, "a source's softness", error));
    TRY(check_vector(source.acceleration, CHECK_MAX_AMOUNT, "a source's acceleration", error));
    TRY(check_vector(source.velocity, CHECK_MAX_SPEED, "a source's velocity", error));
    TRY(check_vector(source.spin, CHECK_MAX_SPEED, "a source's spin", error));
    TRY(check_range(source.drag, 0, CHECK_MAX_AMOUNT, "a source's drag", error));
    TRY(check_range(source.inherit, -MOST_INHERITED, MOST_INHERITED, "a source's inherit", error));
    TRY(check_range(source.noise, 0, 1, "a source's noise", error));
    TRY(check_range(source.noise_size, 0, CHECK_MAX_METRES, "a source's noise size", error));
    for (int part = 0; source.has_color && part < 3; part++)
        TRY(check_range(vec3_component(source.color, part), 0, 1, "a source's colour", error));
    *out = source;
    return AIRBEND_OK;
}

live_source *source_list_find(const source_list *self, smoke_id id) {
    return find_by_id(self->items, self->count, sizeof *self->items, id);
}

bool source_list_remove(source_list *self, smoke_id id) {
    live_source *source = source_list_find(self, id);
    if (source)
        remove_item(self->items, &self->count, sizeof *source, source);
    return source != NULL;
}

/* ---- What it does to the cells that it covers ---- */

typedef struct source_job {
    air *air;
    smoke_source source; /* with what it inherits in its velocity, spin and drag */
    float seconds;       /* of this step that it is alive */
    vec3 centre;
    cell_box cells; /* the layers are the tasks */
    float boost;    /* makes up for the dose in solids; 0 emits in them too */
    float rates[CHANNEL_COUNT];
} source_job;

/* Adds `amount` evenly over a time in which a share 1 - exp(-decay) of everything goes. */
static float feed(float value, float amount, float decay) {
    if (decay == 0)
        return value + amount;
    float lost = -expm1f(-decay);
    return value * (1 - lost) + amount * lost / decay;
}

static void emit(void *context, size_t task, size_t worker) {
    (void)worker;
    const source_job *job = context;
    const air *fluid = job->air;
    const smoke_source *source = &job->source;
    const float *density = fluid->channels[DENSITY_CHANNEL];
    float seconds = job->seconds * MAX(job->boost, 1);
    double gained = 0;
    FOR_EACH_IN_LAYER(job->cells, x, z) {
        ptrdiff_t at = window_index(&fluid->grid, x, job->cells.low[AXIS_Y] + (int)task, z);
        if (fluid->spare[DOSE][at] == 0 || (job->boost > 0 && air_is_solid(fluid, at)))
            continue;
        float dose = fluid->spare[DOSE][at] * seconds, before = density[at];
        for (int row = 0; row < CHANNEL_COUNT; row++) {
            float *values = fluid->channels[row];
            if (values)
                values[at] = feed(values[at], job->rates[row] * dose, source->absorption * dose);
        }
        if (source->fuel > 0 && !source->unlit) {
            float *heat = fluid->channels[HEAT_CHANNEL] + at;
            float pilot =
                PILOT_TEMPERATURE * MIN(fluid->channels[FUEL_CHANNEL][at] / PILOT_FUEL, 1);
            *heat = MAX(*heat, pilot);
        }
        gained += (double)density[at] - before;
    }
    job->air->partials[task].values[0] = gained;
}

static inline void push_face(const source_job *job, int axis, int x, int y, int z) {
    const air *fluid = job->air;
    const grid *cells = &fluid->grid;
    const smoke_source *source = &job->source;
    int place = axis == AXIS_X ? x : axis == AXIS_Y ? y : z;
    ptrdiff_t at = window_index(cells, x, y, z), above = at, below = at;
    /* On a side, the cell inside stands for both. */
    if (place != 0 || grid_is_periodic(cells, axis))
        below =
            window_index(cells, x - (axis == AXIS_X), y - (axis == AXIS_Y), z - (axis == AXIS_Z));
    if (place == cells->size[axis] && !grid_is_periodic(cells, axis))
        above = below;
    float cover = (fluid->spare[COVER][above] + fluid->spare[COVER][below]) / 2;
    if (cover == 0)
        return;
    float dose = (fluid->spare[DOSE][above] + fluid->spare[DOSE][below]) / 2;
    vec3 arm = vec3_sub(domain_position(&fluid->domain, axis, x, y, z), job->centre);
    float goal = vec3_component(vec3_add(source->velocity, vec3_cross(source->spin, arm)), axis);
    float *velocity = fluid->velocity[axis] + at;
    *velocity = goal + feed(*velocity - goal,
                            vec3_component(source->acceleration, axis) * dose * job->seconds,
                            source->drag * cover * job->seconds);
}

static inline void push_faces(const source_job *job, int axis, int y) {
    cell_box faces = job->cells;
    faces.high[axis]++;
    if (grid_is_periodic(&job->air->grid, axis))
        faces.high[axis] = MIN(faces.high[axis], faces.low[axis] + job->air->grid.size[axis]);
    if (y < faces.high[AXIS_Y])
        FOR_EACH_IN_LAYER(faces, x, z)
            push_face(job, axis, x, y, z);
}

static void push(void *context, size_t task, size_t worker) {
    (void)worker;
    const source_job *job = context;
    int y = job->cells.low[AXIS_Y] + (int)task;
    push_faces(job, AXIS_X, y);
    push_faces(job, AXIS_Y, y);
    push_faces(job, AXIS_Z, y);
}

/* ---- A source's step ---- */

/* The seconds of a step in which a source is alive, from the step's start. */
typedef struct alive_time {
    double begin, end;
} alive_time;

static alive_time alive_in(const live_source *source, double time, double dt) {
    double start = source->settings.start - time;
    return (alive_time){fmax(start, 0), fmin(start + source->settings.duration, dt)};
}

static source_sweep sweep_of(const live_source *source, const air *fluid, const form_list *forms,
                             alive_time alive, double dt) {
    const smoke_shape *from = &source->last_shape, *to = &source->settings.shape;
    smoke_shape first = shape_between(from, to, (float)(alive.begin / dt));
    smoke_shape last = shape_between(from, to, (float)(alive.end / dt));
    return sweep_plan(fluid, forms, source->sweeps_in_life ? from : &first,
                      source->sweeps_in_life ? to : &last, source->settings.softness);
}

cell_box source_cells(const live_source *source, const air *fluid, const form_list *forms,
                      double time, double dt) {
    alive_time alive = alive_in(source, time, dt);
    return alive.end > alive.begin ? sweep_of(source, fluid, forms, alive, dt).cells
                                   : (cell_box){0};
}

static vec3 held_to(vec3 vector, float most) {
    return vec3_highest(vec3_lowest(vector, vec3_all(most)), vec3_all(-most));
}

/* The faster it goes, the less time it has for each cell, so the harder it must drag. */
static void inherit_motion(source_job *job, const source_sweep *sweep, const form_list *forms) {
    smoke_source *source = &job->source;
    float cell_size = job->air->domain.cell_size, share = source->inherit / job->seconds;
    grid_shape from = grid_shape_make(&sweep->from, forms, cell_size);
    grid_shape to = grid_shape_make(&sweep->to, forms, cell_size);
    vec3 shift = vec3_sub(sweep->to.position, sweep->from.position);
    vec3 turn = shape_turn(&sweep->from, &sweep->to);
    source->velocity =
        held_to(vec3_add(source->velocity, vec3_scale(shift, share)), CHECK_MAX_SPEED);
    source->spin = held_to(vec3_add(source->spin, vec3_scale(turn, share)), CHECK_MAX_SPEED);
    if (vec3_length(shift) + vec3_length(turn) > 0)
        source->drag += GRIP_PER_DEPTH * grid_shape_travel(&from, &to) / to.depth / job->seconds;
}

static bool changes_channels(const smoke_source *source) {
    bool changes = source->absorption > 0;
    for (const channel *each = channel_table; each < channel_table + CHANNEL_COUNT; each++)
        changes |= setting_get(source, each->rate) != 0;
    return changes;
}

static void find_rates(const smoke_source *source, float rates[CHANNEL_COUNT]) {
    for (int row = 0; row < CHANNEL_COUNT; row++)
        rates[row] = setting_get(source, channel_table[row].rate);
    if (source->has_color)
        rates[DENSITY_CHANNEL] = MAX(source->rate, SMOKE_PER_COLORED_FUEL * source->fuel);
    for (int part = 0; part < 3; part++)
        rates[RED_CHANNEL + part] =
            rates[DENSITY_CHANNEL] *
            (source->has_color ? srgb_to_linear(vec3_component(source->color, part)) : 1);
}

static void apply_source(const smoke_source *source, const source_sweep *sweep, air *fluid,
                         const form_list *forms, noise_moment moment, source_effects *effects) {
    source_job job = {fluid, *source, moment.seconds,
                      vec3_lerp(sweep->from.position, sweep->to.position, 0.5f), sweep->cells};
    size_t layers = cell_box_layers(job.cells);
    if (layers == 0 || moment.seconds < 1e-20f)
        return;
    pool *threads = threads_for(fluid, job.cells);
    dose_totals dose = sweep_draw(sweep, fluid, forms);
    if (source->inherit != 0)
        inherit_motion(&job, sweep, forms);
    if (job.source.drag > 0 || vec3_length(source->acceleration) > 0)
        pool_run(threads, layers + 1, push, &job);
    if (dose.all == 0 || !changes_channels(source))
        return;
    if (source->noise > 0)
        dose = sweep_roughen(sweep, fluid, forms, source, moment, dose);
    find_rates(source, job.rates);
    job.boost = dose.in_air > LEAST_SHARE_IN_AIR * dose.all ? (float)(dose.all / dose.in_air) : 0;
    effects->has_filled_solids |= job.boost == 0;
    pool_run(threads, layers, emit, &job);
    effects->gained += air_sum_partials(fluid, layers, 0);
}

source_effects source_list_apply(source_list *self, air *fluid, const form_list *forms,
                                 uint32_t seed, double time, double dt) {
    source_effects effects = {0};
    size_t kept = 0;
    for (live_source *source = self->items; source < self->items + self->count; source++) {
        alive_time alive = alive_in(source, time, dt);
        if (alive.end > alive.begin) {
            source_sweep sweep = sweep_of(source, fluid, forms, alive, dt);
            apply_source(&source->settings, &sweep, fluid, forms,
                         (noise_moment){seed, (float)(alive.end - alive.begin),
                                        time + (alive.begin + alive.end) / 2},
                         &effects);
        }
        source->last_shape = source->settings.shape;
        if (source->settings.start + source->settings.duration > time + dt)
            self->items[kept++] = *source;
    }
    self->count = kept;
    return effects;
}
