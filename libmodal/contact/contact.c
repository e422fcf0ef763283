#include "libmodal/contact/contact.h"

#include "common/error.h"
#include "common/os/floats.h"
#include "common/sized.h"

/* In radians a tick, ticks, and shares of the way a tick. */
#define FASTEST_FOLLOWED 0.8
#define LOOK_AHEAD 2.0
#define MEAN_RATE 0.02
/* A spring of k on a mass of m stays under k * tick^2 / m = 1 / this. */
#define STABLE_MARGIN 8.0

static const modal_contact_options CONTACT_DEFAULTS = {.tick = 0.001,
                                                       .point_count = 8192,
                                                       .budget = 5000,
                                                       .stiffness = 5000,
                                                       .hold_stiffness = 500,
                                                       .hold_turn_stiffness = 2,
                                                       .hold_damping = 0.002,
                                                       .max_force = 8,
                                                       .max_torque = 0.4};

void modal_contact_options_init(modal_contact_options *options, size_t size) {
    sized_export(options, size, &CONTACT_DEFAULTS, sizeof CONTACT_DEFAULTS);
}

static airbend_status check_contact(const modal_contact_options *options, airbend_error *error) {
    const struct {
        const char *name;
        double value, low, high;
    } ranges[] = {
        {"tick", options->tick, 1e-6, 1},
        {"point_count", (double)options->point_count, 16, 1 << 18},
        {"budget", (double)options->budget, 256, 4e6},
        {"stiffness", options->stiffness, 1e-6, 1e12},
        {"hold_stiffness", options->hold_stiffness, 1e-3, 1e9},
        {"hold_turn_stiffness", options->hold_turn_stiffness, 1e-6, 1e9},
        {"hold_damping", options->hold_damping, 0, 1},
        {"max_force", options->max_force, 1e-6, 1e9},
        {"max_torque", options->max_torque, 1e-6, 1e9},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (!(ranges[i].value >= ranges[i].low && ranges[i].value <= ranges[i].high))
            return fail(error, AIRBEND_EINVAL, "the contact's %s must be from %g to %g, not %g",
                        ranges[i].name, ranges[i].low, ranges[i].high, ranges[i].value);
    return AIRBEND_OK;
}

static void start_watch(const modal_contact *self, size_t coordinate) {
    const modal_model *model = self->model;
    double turn = 2 * PI * model_coordinate_frequencies(model)[coordinate] * self->options.tick;
    coordinate_watch *watch = self->watches + coordinate;
    *watch = (coordinate_watch){turn > FASTEST_FOLLOWED, 1, INFINITY};
    /* The spring stays softer than the mode itself. */
    if (watch->is_fast)
        watch->lightness = 1 / (STABLE_MARGIN * turn * turn);
    /* In large deformation, stiff coordinates also move far, to keep a bending part's length. */
    if (model->basis.count) {
        vf root = row_at(&self->shell.tree.spheres, 0)[coordinate + 1];
        watch->most_lag = self->shell.spacing / (vec3_length(lanes_point(root)) + root[3] + 1e-30);
    }
}

static airbend_status fill_contact(modal_contact *self, airbend_error *error) {
    const modal_model *model = self->model;
    size_t count = model_deformation(model)->count, budget = self->options.budget;
    TRY(point_shell_init(&self->shell, model, self->options.point_count, error));
    self->weights = alloc_aligned(count + 1, sizeof *self->weights);
    self->sums = alloc_aligned(count + model->modes.count + 2, sizeof *self->sums);
    self->watches = alloc_array(count, sizeof *self->watches);
    self->forces = alloc_array(count + model->modes.count, sizeof *self->forces);
    self->last_hits = alloc_array(budget, sizeof *self->last_hits);
    self->balance_arrays =
        alloc_aligned(BALANCE_ARRAYS * round_up(budget, SIMD_LANES), sizeof(float));
    if (!shell_search_init(&self->search, budget) || !self->balance_arrays || !self->weights ||
        !self->sums || !self->watches || !self->forces || !self->last_hits)
        return fail_memory(error);
    self->mode_forces = self->forces + (model->basis.count ? count : 0);
    for (size_t i = 0; i < count; i++)
        start_watch(self, i);
    return AIRBEND_OK;
}

airbend_status modal_contact_create(const modal_model *model, const modal_contact_options *options,
                                    modal_contact **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    modal_contact_options chosen = CONTACT_DEFAULTS;
    TRY(sized_import(&chosen, sizeof chosen, options, "modal_contact_options", error));
    TRY(check_contact(&chosen, error));
    modal_contact *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->model = model;
    self->options = chosen;
    airbend_status status = fill_contact(self, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        modal_contact_free(self);
    return status;
}

void modal_contact_free(modal_contact *contact) {
    if (!contact)
        return;
    point_shell_release(&contact->shell);
    shell_search_release(&contact->search);
    free(contact->weights);
    free(contact->sums);
    free(contact->watches);
    free(contact->forces);
    free(contact->last_hits);
    free(contact->balance_arrays);
    free(contact);
}

size_t modal_contact_get_points(modal_contact *contact, const double *coordinates,
                                airbend_vec3 *points) {
    USE_DEFAULT_FLOATS;
    const sphere_tree *tree = &contact->shell.tree;
    row_set_weights(contact->weights, tree->spheres.length, coordinates);
    for (size_t i = 0; points && i < tree->node_count; i++)
        if (!tree->nodes[i].child_count)
            points[tree->nodes[i].point] =
                lanes_point(row_weigh(&tree->spheres, i, contact->weights));
    return contact->shell.count;
}

void modal_contact_reset(modal_contact *contact) {
    contact->has_ticked = contact->tool.is_held = false;
}

/* Returns the value that contact sees. */
static float follow_coordinate(coordinate_watch *watch, double value) {
    if (!watch->is_fast) {
        watch->ahead = LOOK_AHEAD * (value - watch->last);
        return (float)(watch->last = value);
    }
    double low = value - watch->most_lag, high = value + watch->most_lag;
    watch->last = fmin(fmax(watch->last + MEAN_RATE * (value - watch->last), low), high);
    watch->mean = fmin(fmax(watch->mean + MEAN_RATE * (watch->last - watch->mean), low), high);
    return (float)watch->mean;
}

void contact_begin_tick(modal_contact *self, const double *coordinates) {
    size_t count = model_deformation(self->model)->count;
    row_set_weights(self->weights, count + 1, coordinates);
    for (size_t i = 0; i < count; i++) {
        coordinate_watch *watch = self->watches + i;
        if (!self->has_ticked)
            watch->last = watch->mean = self->weights[i + 1][0];
        float seen = follow_coordinate(watch, self->weights[i + 1][0]);
        self->weights[i + 1] = (vf){seen, seen, seen, fabsf(seen)};
    }
    self->has_ticked = true;
    memset(self->forces, 0, (count + self->model->modes.count) * sizeof *self->forces);
    self->touch = (modal_touch){sizeof self->touch, self->forces, self->mode_forces,
                                .tool_orientation = QUAT_IDENTITY};
}

static void add_pushed_row(vf *sums, const row_set *rows, size_t index, vec3 push) {
    const vf *row = row_at(rows, index);
    vf lanes = lanes_of(push);
    for (size_t i = 1; i < rows->length; i++)
        sums[i] += row[i] * lanes;
}

static void note_deepest(modal_touch *touch, const shell_hit *hit) {
    if (touch->contact_count++ && hit->depth <= touch->depth)
        return;
    touch->point = hit->position;
    touch->normal = hit->push;
    touch->depth = hit->depth;
    touch->solid = hit->solid;
}

float contact_apply(modal_contact *self, uint32_t last_hit, double stiffness, double stretch,
                    size_t sharers) {
    const point_shell *shell = &self->shell;
    size_t count = shell->tree.spheres.length - 1;
    vf *sums = self->sums, *mode_sums = sums + count + 1;
    memset(sums, 0, (count + 1 + shell->modes.length) * sizeof *sums);
    const shell_hit *hits = self->search.hits;
    bool is_wide = self->search.hit_count > WIDE_CONTACT;
    vec3 force = {0}, torque = {0}, gathered = {0};
    double total = 0;
    for (uint32_t next = last_hit; next;) {
        const shell_hit *hit = hits + next - 1;
        vec3 push = vec3_scale(hit->push, hit->strength);
        gathered = vec3_add(gathered, push);
        force = vec3_add(force, push);
        torque = vec3_add(torque, vec3_cross(hit->position, push));
        total += hit->strength;
        note_deepest(&self->touch, hit);
        next = hit->next;
        /* In a wide contact, neighbours push at one point, which spares reading most rows again. */
        if (is_wide && next && hits[next - 1].anchor == hit->anchor)
            continue;
        uint32_t node = is_wide ? hit->anchor : hit->node;
        add_pushed_row(sums, &shell->tree.spheres, node, gathered);
        if (shell->modes.values)
            add_pushed_row(mode_sums, &shell->modes, shell->tree.nodes[node].point, gathered);
        gathered = (vec3){0};
    }
    if (!(total > 0))
        return 1;

    double inverse_mass = 0, retreat = 0, tick = self->options.tick;
    for (size_t i = 0; i < count; i++) {
        double share = vf_sum(sums[i + 1]) / total;
        inverse_mass += share * share * self->watches[i].lightness;
        retreat += share * self->watches[i].ahead;
    }
    double softening =
        1 / (1 + STABLE_MARGIN * tick * tick * stiffness * inverse_mass * (double)sharers);
    double scale = softening * stiffness * fmin(fmax(stretch - retreat, 0), 2 * stretch) / total;
    for (size_t i = 0; i < count; i++)
        self->forces[i] += vf_sum(sums[i + 1]) * scale;
    for (size_t i = 1; i < shell->modes.length; i++)
        self->mode_forces[i - 1] += vf_sum(mode_sums[i]) * scale;
    self->touch.force = vec3_add(self->touch.force, vec3_scale(force, (float)scale));
    self->touch.torque = vec3_add(self->touch.torque, vec3_scale(torque, (float)scale));
    return (float)softening;
}

/* A solid's whole force follows its deepest point. So it depends on neither the number of points
 * nor the level that the budget reached. */
const modal_touch *modal_contact_push(modal_contact *contact, const double *coordinates,
                                      const modal_solid *solids, size_t count) {
    USE_DEFAULT_FLOATS;
    uint64_t float_mode = fast_floats_begin();
    shell_search *search = &contact->search;
    size_t taken = MIN(count, search->budget), touching = 0;
    contact_begin_tick(contact, coordinates);
    for (size_t i = 0; i < taken; i++) {
        search->solids[i] = solid_place(solids + i);
        contact->last_hits[i] = 0;
    }
    shell_search_run(search, &contact->shell.tree, contact->weights, taken, 0);
    for (size_t i = 0; i < search->hit_count; i++) {
        shell_hit *hit = search->hits + i;
        hit->strength = hit->depth * (float)contact->shell.tree.nodes[hit->node].count;
        hit->next = contact->last_hits[hit->solid];
        touching += !hit->next;
        contact->last_hits[hit->solid] = (uint32_t)i + 1;
    }
    for (size_t i = 0; i < taken; i++) {
        float deepest = 0;
        for (uint32_t next = contact->last_hits[i]; next; next = search->hits[next - 1].next)
            deepest = MAX(deepest, search->hits[next - 1].depth);
        if (deepest > 0)
            contact_apply(contact, contact->last_hits[i], contact->options.stiffness, deepest,
                          touching);
    }
    contact->touch.node_count = (uint32_t)search->visited;
    contact->touch.degraded = search->degraded || taken < count;
    fast_floats_end(float_mode);
    return &contact->touch;
}
