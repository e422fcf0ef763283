/* A virtual coupling. The tool has no mass: at each tick it moves to where the hand's spring and
 * the contacts balance. The device feels only that spring, so never more than its stiffness, and as
 * the spring's force is limited, the tool can't be pushed through. */
#include "common/math/solve.h"
#include "common/os/floats.h"
#include "libmodal/contact/contact.h"

enum { FREEDOMS = 6, MOST_BALANCE_STEPS = 8, MOST_LINE_STEPS = 8 };

/* In the points' spacings. */
#define LEAST_HALF_WIDTH 1.5f
/* As shares of the tool's half width: its longest move in a tick, and its depth at full force. */
#define LONGEST_MOVE 0.5f
#define DEEPEST_DENT 0.05

/* A move is a shift and then a turn. The hits' depths are taken to be linear in it, and are kept up
 * to date in arrays of their own, which are padded with hits that never touch. */
enum { HIT_DEPTH = FREEDOMS, HIT_RATE };
_Static_assert(HIT_RATE + 1 == (int)BALANCE_ARRAYS, "the contact makes room for them");

typedef struct tool_balance {
    float *arrays; /* first, how each freedom deepens the hits */
    size_t count;
    double springs[FREEDOMS], goal[FREEDOMS], point_stiffness;
    double move[FREEDOMS];
} tool_balance;

static float *hit_array(const tool_balance *self, size_t which) {
    return self->arrays + which * self->count;
}

static vec3 at_most(vec3 v, double length) {
    return vec3_length(v) > length ? vec3_scale(v, (float)(length / vec3_length(v))) : v;
}

/* The turn that takes one orientation to another, as its axis times its angle. */
static vec3 turn_between(quat from, quat to) {
    quat turn = quat_mul(to, quat_conjugate(from));
    vec3 axis = {turn.x, turn.y, turn.z};
    float angle = 2 * atan2f(vec3_length(axis), fabsf(turn.w));
    return vec3_scale(vec3_normalize(axis), turn.w < 0 ? -angle : angle);
}

static vec3 part_of(const double *move) {
    return (vec3){(float)move[0], (float)move[1], (float)move[2]};
}

static void set_parts(double move[FREEDOMS], vec3 shift, vec3 turn) {
    const double parts[FREEDOMS] = {shift.x, shift.y, shift.z, turn.x, turn.y, turn.z};
    memcpy(move, parts, sizeof parts);
}

static tool_balance start_balance(const modal_contact *self) {
    tool_balance balance = {self->balance_arrays, round_up(self->search.hit_count, SIMD_LANES)};
    for (size_t i = 0; i < balance.count; i++) {
        const shell_hit *hit =
            i < self->search.hit_count ? self->search.hits + i : &(const shell_hit){0};
        vec3 lever = vec3_cross(vec3_sub(hit->position, self->tool.position), hit->push);
        const float values[] = {hit->push.x, hit->push.y, hit->push.z, lever.x,
                                lever.y,     lever.z,     hit->depth};
        for (size_t which = 0; which <= HIT_DEPTH; which++)
            hit_array(&balance, which)[i] = values[which];
    }
    return balance;
}

/* Newton's step for the hits that now touch. */
static void find_step(const tool_balance *self, double step[FREEDOMS]) {
    double system[FREEDOMS][FREEDOMS] = {{0}}, row[FREEDOMS];
    for (size_t i = 0; i < FREEDOMS; i++) {
        system[i][i] = self->springs[i];
        step[i] = self->springs[i] * (self->goal[i] - self->move[i]);
    }
    const float *depths = hit_array(self, HIT_DEPTH);
    for (size_t hit = 0; hit < self->count; hit++)
        for (size_t i = 0; depths[hit] > 0 && i < FREEDOMS; i++) {
            row[i] = hit_array(self, i)[hit];
            step[i] -= self->point_stiffness * row[i] * depths[hit];
            for (size_t j = 0; j <= i; j++)
                system[i][j] += self->point_stiffness * row[i] * row[j];
        }
    cholesky_factor(system[0], FREEDOMS, FREEDOMS, 1e-12);
    cholesky_solve(system[0], FREEDOMS, FREEDOMS, step);
}

/* How much of the step leaves the least energy, as other hits may come to touch on the way. */
static double find_share(const tool_balance *self, const double step[FREEDOMS]) {
    double share = 1;
    for (int attempt = 0; attempt < MOST_LINE_STEPS; attempt++) {
        vf slopes = {0}, curves = {0};
        for (size_t hit = 0; hit < self->count; hit += SIMD_LANES) {
            vf rate = vf_load(hit_array(self, HIT_RATE) + hit);
            vf depth = vf_load(hit_array(self, HIT_DEPTH) + hit) + rate * (float)share;
            rate = vf_select(depth > 0, rate, vf_set(0));
            slopes += rate * depth;
            curves += rate * rate;
        }
        double slope = self->point_stiffness * vf_sum(slopes),
               curve = self->point_stiffness * vf_sum(curves);
        for (size_t i = 0; i < FREEDOMS; i++) {
            slope += self->springs[i] * step[i] * (self->move[i] + share * step[i] - self->goal[i]);
            curve += self->springs[i] * step[i] * step[i];
        }
        if (!(slope > 1e-3 * share * curve))
            break;
        share = fmax(share - slope / curve, 0);
    }
    return share;
}

static void take_step(tool_balance *self, const double step[FREEDOMS]) {
    float *rates = hit_array(self, HIT_RATE), *depths = hit_array(self, HIT_DEPTH);
    for (size_t hit = 0; hit < self->count; hit += SIMD_LANES) {
        vf rate = {0};
        for (size_t i = 0; i < FREEDOMS; i++)
            rate += vf_load(hit_array(self, i) + hit) * (float)step[i];
        vf_store(rates + hit, rate);
    }
    double share = find_share(self, step);
    for (size_t hit = 0; hit < self->count; hit += SIMD_LANES)
        vf_store(depths + hit, vf_load(depths + hit) + vf_load(rates + hit) * (float)share);
    for (size_t i = 0; i < FREEDOMS; i++)
        self->move[i] += share * step[i];
}

static void find_balance(tool_balance *self, double tolerance, float reach) {
    double size = INFINITY, step[FREEDOMS];
    for (int turn = 0; turn < MOST_BALANCE_STEPS && size > tolerance; turn++) {
        find_step(self, step);
        size = vec3_length(part_of(step)) + reach * vec3_length(part_of(step + 3));
        if (isfinite(size))
            take_step(self, step);
    }
}

/* The way out of the tool would feel bumpy from point to point. Where the surface's own normal
 * nearly agrees, it is used instead. A mesh that touches widely is flat enough as it is. */
static void aim_hits(const modal_contact *self) {
    const shell_search *search = &self->search;
    if (search->solids->field && search->hit_count > WIDE_CONTACT)
        return;
    for (shell_hit *hit = search->hits; hit < search->hits + search->hit_count; hit++) {
        vec3 inward =
            vec3_scale(point_shell_normal(&self->shell, self->shell.tree.nodes[hit->node].point,
                                          self->weights),
                       -1);
        float agreement = smoothstep((vec3_dot(inward, hit->push) - 0.7f) / 0.15f);
        hit->push = vec3_normalize(vec3_lerp(hit->push, inward, agreement));
    }
}

/* Returns how much the model's lightness softened the spring. */
static float push_model(modal_contact *self, const tool_balance *balance) {
    uint32_t last = 0;
    double total = 0;
    for (size_t i = 0; i < self->search.hit_count; i++) {
        shell_hit *hit = self->search.hits + i;
        hit->strength = hit->depth = hit_array(balance, HIT_DEPTH)[i];
        if (!(hit->depth > 0))
            continue;
        total += balance->point_stiffness * hit->depth;
        hit->next = last;
        last = (uint32_t)i + 1;
    }
    /* Only a tool that is wedged, or that starts inside, meets more than this. */
    total = fmin(total, 4 * self->options.max_force);
    return contact_apply(self, last, self->options.hold_stiffness,
                         total / self->options.hold_stiffness, 1);
}

static float move_tool(modal_contact *self, const modal_solid *hand) {
    const modal_contact_options *options = &self->options;
    held_tool *tool = &self->tool;
    modal_solid shape = *hand;
    shape.position = tool->position;
    shape.orientation = tool->orientation;
    float core = hand->field ? hand->field->depth : 0;
    shape.radius = MAX(hand->radius, LEAST_HALF_WIDTH * self->shell.spacing - core);
    float half_width = core + shape.radius, longest = LONGEST_MOVE * half_width;
    float reach = hand->field ? hand->field->reach : vec3_length(hand->span);
    float margin = MIN(tool->next_reach, longest);
    self->search.solids[0] = solid_place(&shape);
    shell_search_run(&self->search, &self->shell.tree, self->weights, 1, margin);
    aim_hits(self);

    tool_balance balance = start_balance(self);
    balance.point_stiffness =
        fmax(options->max_force / (DEEPEST_DENT * half_width), 20 * options->hold_stiffness);
    for (size_t i = 0; i < FREEDOMS; i++)
        balance.springs[i] = i < 3 ? options->hold_stiffness : options->hold_turn_stiffness;
    set_parts(balance.goal,
              at_most(vec3_sub(hand->position, tool->position),
                      options->max_force / options->hold_stiffness),
              at_most(turn_between(tool->orientation, quat_normalize(hand->orientation)),
                      options->max_torque / options->hold_turn_stiffness));
    find_balance(&balance, 1e-4 * half_width, reach);
    float softening = push_model(self, &balance);

    /* Points beyond the margin were not looked at. */
    vec3 shift = part_of(balance.move), turn = part_of(balance.move + 3);
    float moved = vec3_length(shift) + reach * vec3_length(turn),
          share = moved > margin ? margin / moved : 1;
    tool->position = vec3_add(tool->position, vec3_scale(shift, share));
    tool->orientation = quat_normalize(quat_mul(
        quat_from_axis_angle(vec3_normalize(turn), share * vec3_length(turn)), tool->orientation));
    tool->next_reach = self->touch.contact_count ? 2 * share * moved + longest / 10 : INFINITY;
    self->touch.node_count = (uint32_t)self->search.visited;
    self->touch.degraded = self->search.degraded;
    return softening;
}

/* Of a spring and its damper. */
static vec3 spring_force(const modal_contact_options *options, vec3 *last, vec3 stretch,
                         double stiffness, double most) {
    vec3 change =
        vec3_scale(vec3_sub(stretch, *last), (float)(options->hold_damping / options->tick));
    *last = stretch;
    return at_most(vec3_scale(vec3_add(stretch, change), (float)stiffness), most);
}

const modal_touch *modal_contact_hold(modal_contact *contact, const double *coordinates,
                                      const modal_solid *hand) {
    USE_DEFAULT_FLOATS;
    const modal_contact_options *options = &contact->options;
    held_tool *tool = &contact->tool;
    modal_touch *touch = &contact->touch;
    quat orientation = quat_normalize(hand->orientation);
    contact_begin_tick(contact, coordinates);
    if (solid_place(hand).is_lost) {
        tool->is_held = false;
        return touch;
    }
    if (!tool->is_held)
        *tool = (held_tool){true, hand->position, orientation, .next_reach = INFINITY};
    uint64_t float_mode = fast_floats_begin();
    double softening = move_tool(contact, hand);
    touch->hand_force =
        spring_force(options, &tool->stretch, vec3_sub(tool->position, hand->position),
                     softening * options->hold_stiffness, softening * options->max_force);
    touch->hand_torque =
        spring_force(options, &tool->twist, turn_between(orientation, tool->orientation),
                     softening * options->hold_turn_stiffness, softening * options->max_torque);
    touch->tool_position = tool->position;
    touch->tool_orientation = tool->orientation;
    fast_floats_end(float_mode);
    return touch;
}
