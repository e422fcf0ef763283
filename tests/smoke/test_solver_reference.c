/* A whole step in plain doubles, against the vector kernels on every CPU path. */
#include "tests/smoke/solver_support.h"

#include "libsmoke/solver/solver.h"

enum { WIDTH = 19, HEIGHT = 7, DEPTH = 18, LONGEST = WIDTH + 1, CENTRES = 3 };
static const int SIZE[3] = {WIDTH, HEIGHT, DEPTH};

typedef struct place {
    int at[3];
} place;

typedef struct plain_field {
    int axis; /* that its faces are normal to, or CENTRES */
    double values[WIDTH + 1][HEIGHT + 1][DEPTH + 1];
} plain_field;

/* Velocities are in cells per step. */
typedef struct plain_air {
    smoke_solver_options options;
    int span; /* of confinement's differences, in cells */
    plain_field velocity[3], density, solid;
} plain_air;

static place moved(place from, int axis, int distance) {
    for (int along = 0; along < 3; along++)
        from.at[along] += along == axis ? distance : 0;
    return from;
}

static bool is_side(const plain_air *flow, int side, smoke_boundary boundary) {
    return flow->options.boundary[side] == boundary;
}

static int extent(const plain_air *flow, const plain_field *field, int axis) {
    return SIZE[axis] + (field->axis == axis && !is_side(flow, 2 * axis, SMOKE_BOUNDARY_PERIODIC));
}

#define FOR_EACH_PLACE(flow, field, p)                                       \
    for (place(p) = {{0}}; (p).at[0] < extent(flow, field, 0); (p).at[0]++)  \
        for ((p).at[1] = 0; (p).at[1] < extent(flow, field, 1); (p).at[1]++) \
            for ((p).at[2] = 0; (p).at[2] < extent(flow, field, 2); (p).at[2]++)

static double *slot(plain_field *field, place p) {
    return &field->values[p.at[0]][p.at[1]][p.at[2]];
}

/* Past a side, a normal velocity goes on in a straight line and anything else stays level. */
static double get(const plain_air *flow, const plain_field *field, place p) {
    for (int axis = 0; axis < 3; axis++) {
        int count = extent(flow, field, axis), inward = p.at[axis] < 0 ? 1 : -1;
        if (p.at[axis] >= 0 && p.at[axis] < count)
            continue;
        if (is_side(flow, 2 * axis, SMOKE_BOUNDARY_PERIODIC))
            return get(flow, field, moved(p, axis, inward * count));
        double edge = get(flow, field, moved(p, axis, inward));
        return field->axis == axis ? 2 * edge - get(flow, field, moved(p, axis, 2 * inward)) : edge;
    }
    return field->values[p.at[0]][p.at[1]][p.at[2]];
}

static void stop_at_walls(plain_air *flow, bool and_solids) {
    for (int axis = 0; axis < 3; axis++) {
        FOR_EACH_PLACE(flow, &flow->velocity[axis], p) {
            bool wall =
                (p.at[axis] == 0 && is_side(flow, 2 * axis, SMOKE_BOUNDARY_CLOSED)) ||
                (p.at[axis] == SIZE[axis] && is_side(flow, 2 * axis + 1, SMOKE_BOUNDARY_CLOSED));
            if (wall ||
                (and_solids &&
                 get(flow, &flow->solid, p) + get(flow, &flow->solid, moved(p, axis, -1)) > 0))
                *slot(&flow->velocity[axis], p) = 0;
        }
    }
}

/* ---- Advection ---- */

typedef struct plain_line {
    const plain_air *flow;
    const plain_field *amount, *fill;
    int axis;
} plain_line;

static bool is_past_end(const plain_line *line, place p) {
    int at = p.at[line->axis];
    return (at < 0 || at >= extent(line->flow, line->amount, line->axis)) &&
           !is_side(line->flow, 2 * line->axis, SMOKE_BOUNDARY_PERIODIC);
}

static double mean_in(const plain_line *line, place p) {
    if (!is_past_end(line, p))
        return get(line->flow, line->amount, p) / get(line->flow, line->fill, p);
    bool upper = p.at[line->axis] > 0;
    if (is_side(line->flow, 2 * line->axis + upper, SMOKE_BOUNDARY_OPEN))
        return 0;
    return mean_in(line, moved(p, line->axis, upper ? -1 : 1));
}

static double between_zero_and(double value, double limit) {
    return fmax(fmin(0, limit), fmin(value, fmax(0, limit)));
}

/* The mean over the share of a cell that is nearest its face in `direction`. */
static double mean_near_face(const plain_line *line, place p, int direction, double share) {
    double q[5];
    for (int offset = -2; offset <= 2; offset++)
        q[offset + 2] = mean_in(line, moved(p, line->axis, offset * direction));
    double ahead = between_zero_and((7 * (q[2] + q[3]) - q[1] - q[4]) / 12 - q[2], q[3] - q[2]);
    double behind = between_zero_and(q[2] - (7 * (q[1] + q[2]) - q[0] - q[3]) / 12, q[2] - q[1]);
    double front = q[2] + between_zero_and(ahead, 2 * behind),
           back = q[2] - between_zero_and(behind, 2 * ahead);
    double curvature = 6 * q[2] - 3 * (front + back);
    return front - share / 2 * (front - back - (1 - 2 * share / 3) * curvature);
}

static double carried_through(const plain_line *line, place face, double passing) {
    int direction = passing > 0 ? 1 : -1;
    place donor = moved(face, line->axis, passing > 0 ? -1 : 0);
    double wanted = fabs(passing), taken = 0;
    for (; wanted > 0 && !is_past_end(line, donor); donor = moved(donor, line->axis, -direction)) {
        double fill = get(line->flow, line->fill, donor), part = fmin(wanted, fill);
        taken += part * mean_near_face(line, donor, direction, part / fill);
        wanted -= part;
    }
    return direction * (taken + wanted * mean_in(line, donor));
}

static int slab_of(place p) {
    return MIN(p.at[1], HEIGHT - 1) / TILE_EDGE;
}

/* Unlike the kernels, this keeps the fill as a field. It moves one slab of layers, or with -1 all.
 */
static void sweep(const plain_air *carrier, plain_field *amount, plain_field *fill, int axis,
                  double share, int slab) {
    static plain_field old_amount, old_fill;
    old_amount = *amount;
    old_fill = *fill;
    plain_line line = {carrier, &old_amount, &old_fill, axis};
    FOR_EACH_PLACE(carrier, amount, p) {
        for (int end = 0; end < 2 && share > 0 && (slab < 0 || slab == slab_of(p)); end++) {
            place face = moved(p, axis, end);
            double passing =
                share / 2 *
                (get(carrier, &carrier->velocity[axis], face) +
                 get(carrier, &carrier->velocity[axis], moved(face, amount->axis, -1)));
            *slot(amount, p) += (end ? -1 : 1) * carried_through(&line, face, passing);
            *slot(fill, p) += (end ? -1 : 1) * passing;
        }
        require(*slot(fill, p) > 0.049);
    }
}

/* How often each way of sweeping a slab was met, and unequal substeps, and unequal plans. */
enum { ONCE_EACH, THRICE, UNEQUAL_SUBSTEPS, UNEQUAL_PLANS, CASE_COUNT };
static int cases_met[CASE_COUNT];

static bool sweeps_each_once(const plain_air *carrier, const air_stretch *stretches, int placement,
                             const substep_plan *plan, int slab) {
    bool can = true;
    for (int y = slab * TILE_EDGE - (placement == 1); y < MIN(HEIGHT, (slab + 1) * TILE_EDGE);
         y++) {
        air_stretch stretch =
            stretches[y >= 0 ? y : is_side(carrier, 2, SMOKE_BOUNDARY_PERIODIC) * (HEIGHT - 1)];
        float shared = MIN(plan->y_ahead, plan->y_behind);
        can &= shared * stretch.skew + (plan->y_ahead - shared) * stretch.y_ahead +
                   (plan->y_behind - shared) * stretch.y_behind <=
               plan->most_drain;
    }
    return can;
}

/* It follows the solver's plan, and checks that this covers the step and empties no cell. */
static void advect(const plain_air *carrier, plain_field *amount, const air_stretch *stretches,
                   const splitting *planned) {
    static plain_field fill;
    fill.axis = amount->axis;
    FOR_EACH_PLACE(carrier, amount, p)
        *slot(&fill, p) = 1;
    const substep_plan *plan = &planned->plans[amount->axis];
    const double per_cell = carrier->options.cell_size / FRAME;
    cases_met[UNEQUAL_SUBSTEPS] += plan->y_ahead != plan->y_behind;
    cases_met[UNEQUAL_PLANS] += plan->substeps != planned->plans[CENTRES].substeps;
    double ending = 0, covered = 0;
    for (int pass = 0; pass <= plan->substeps; pass++) {
        bool is_vertical = plan->starts_vertically == (pass % 2 == 0);
        double beginning = per_cell * (is_vertical ? plan->y_ahead : plan->y_behind);
        beginning *= pass < plan->substeps;
        if (is_vertical)
            sweep(carrier, amount, &fill, 1, ending + beginning, -1);
        for (int slab = 0; !is_vertical && slab * TILE_EDGE < HEIGHT; slab++) {
            double early = ending;
            if (ending > 0 && beginning > 0) {
                bool is_once = sweeps_each_once(carrier, stretches, amount->axis, plan, slab);
                cases_met[is_once ? ONCE_EACH : THRICE]++;
                if (is_once)
                    early = planned->is_odd_step == (pass / 2 % 2 == 0) ? 0 : ending + beginning;
            }
            sweep(carrier, amount, &fill, 2, early, slab);
            sweep(carrier, amount, &fill, 0, ending + beginning, slab);
            sweep(carrier, amount, &fill, 2, ending + beginning - early, slab);
        }
        covered += ending = beginning;
    }
    assert_near(covered, 1, 1e-6);
}

/* ---- Forces ---- */

static double difference(const plain_air *flow, const plain_field *field, int axis, place p) {
    return get(flow, field, moved(p, axis, flow->span)) -
           get(flow, field, moved(p, axis, -flow->span));
}

static double shear(const plain_air *flow, int component, int axis, place p) {
    const plain_field *faces = &flow->velocity[component];
    return (difference(flow, faces, axis, p) +
            difference(flow, faces, axis, moved(p, component, 1))) /
           4;
}

static double curl(const plain_air *flow, int axis, place p) {
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    return shear(flow, last, next, p) - shear(flow, next, last, p);
}

static double confinement(const plain_air *flow, const plain_field *length, int axis, place p) {
    double inward[3];
    for (int along = 0; along < 3; along++) {
        inward[along] = difference(flow, length, along, p);
        for (int offset = -flow->span; offset <= flow->span; offset++)
            if (get(flow, &flow->solid, moved(p, along, offset)) > 0)
                return 0;
    }
    double cells = flow->options.eddy_size / flow->options.cell_size;
    double phase = (7.3 * p.at[0] + 3.1 * p.at[1] + 5.9 * p.at[2]) / WIDTH;
    double strength = flow->options.vorticity * (0.85 * cells + 0.15) / flow->span *
                      (0.5 + 2 * fabs(phase - floor(phase) - 0.5));
    strength *= fmin(get(flow, length, p) / flow->span / FRAME / 8, 1);
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    return strength * (inward[next] * curl(flow, last, p) - inward[last] * curl(flow, next, p)) /
           (hypot(inward[0], hypot(inward[1], inward[2])) + 1e-30);
}

static void accelerate(plain_air *flow) {
    static plain_field length = {CENTRES}, change[3] = {{CENTRES}, {CENTRES}, {CENTRES}};
    double lift = flow->options.buoyancy * FRAME * FRAME / flow->options.cell_size, net[3] = {0};
    FOR_EACH_PLACE(flow, &length, p)
        *slot(&length, p) = hypot(curl(flow, 0, p), hypot(curl(flow, 1, p), curl(flow, 2, p)));
    for (int axis = 0; axis < 3; axis++) {
        FOR_EACH_PLACE(flow, &length, p) {
            double push = confinement(flow, &length, axis, p);
            net[axis] += is_side(flow, 2 * axis, SMOKE_BOUNDARY_PERIODIC)
                             ? push / (WIDTH * HEIGHT * DEPTH)
                             : 0;
            *slot(&change[axis], p) = push + (axis == 1 ? lift * get(flow, &flow->density, p) : 0);
        }
    }
    for (int axis = 0; axis < 3; axis++)
        FOR_EACH_PLACE(flow, &flow->velocity[axis], p)
            *slot(&flow->velocity[axis], p) +=
                (get(flow, &change[axis], p) + get(flow, &change[axis], moved(p, axis, -1))) / 2 -
                net[axis];
}

static void diffuse(plain_air *flow) {
    static plain_field old;
    double share = flow->options.viscosity * FRAME / pow(flow->options.cell_size, 2);
    for (int component = 0; component < 3; component++) {
        old = flow->velocity[component];
        FOR_EACH_PLACE(flow, &old, p)
            for (int side = 0; side < 6; side++)
                *slot(&flow->velocity[component], p) +=
                    share *
                    (get(flow, &old, moved(p, side / 2, side % 2 ? 1 : -1)) - get(flow, &old, p));
    }
}

/* ---- Projection ---- */

/* Over-relaxes one cell: its open faces share out its divergence. Returns what that was. */
static double relax(plain_air *flow, place p) {
    double *faces[6], weights[6], total = 0, outflow = 0;
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, end = side % 2;
        bool on_side = p.at[axis] == end * (SIZE[axis] - 1);
        bool wraps = on_side && is_side(flow, side, SMOKE_BOUNDARY_PERIODIC);
        faces[side] =
            slot(&flow->velocity[axis], moved(p, axis, end && wraps ? 1 - SIZE[axis] : end));
        weights[side] = on_side && !wraps
                            ? 2 * is_side(flow, side, SMOKE_BOUNDARY_OPEN)
                            : 1 - get(flow, &flow->solid, moved(p, axis, end ? 1 : -1));
        total += weights[side];
        outflow += end ? *faces[side] : -*faces[side];
    }
    for (int side = 0; side < 6; side++)
        *faces[side] += (side % 2 ? -1.7 : 1.7) * outflow * weights[side] / total;
    return fabs(outflow);
}

static void project(plain_air *flow) {
    double worst = 1;
    while (worst > 1e-6) {
        worst = 0;
        FOR_EACH_PLACE(flow, &flow->solid, p)
            if (*slot(&flow->solid, p) == 0)
                worst = fmax(worst, relax(flow, p));
    }
}

/* ---- The comparison ---- */

static void plain_step(plain_air *flow, const air_stretch *stretches, const splitting *planned) {
    static plain_air carrier;
    carrier = *flow;
    for (int axis = 0; axis < 3; axis++)
        advect(&carrier, &flow->velocity[axis], stretches, planned);
    advect(&carrier, &flow->density, stretches, planned);
    FOR_EACH_PLACE(flow, &flow->density, p)
        *slot(&flow->density, p) *= exp(-flow->options.dissipation * FRAME);
    stop_at_walls(flow, false);
    accelerate(flow);
    stop_at_walls(flow, true);
    diffuse(flow);
    stop_at_walls(flow, true);
    project(flow);
}

static void copy_field(plain_field *to, const smoke_solver *solver, smoke_field_id id, int axis) {
    smoke_field from = field_of(solver, id);
    double scale = axis == CENTRES ? 1 : FRAME / from.spacing;
    to->axis = axis;
    FOR_EACH_SAMPLE(from, x, y, z)
        to->values[x][y][z] = from.values ? scale * sample_at(&from, x, y, z) : 0;
}

static void copy_air(plain_air *flow, const smoke_solver *solver) {
    smoke_solver_get_options(solver, &flow->options, sizeof flow->options);
    flow->span = (int)fmaxf(roundf(flow->options.eddy_size / flow->options.cell_size), 1);
    for (int axis = 0; axis < 3; axis++)
        copy_field(&flow->velocity[axis], solver, SMOKE_FIELD_VELOCITY_X + axis, axis);
    copy_field(&flow->density, solver, SMOKE_FIELD_DENSITY, CENTRES);
    copy_field(&flow->solid, solver, SMOKE_FIELD_SOLID, CENTRES);
}

/* Among mild eddies, a thread of air gathers speed slowly and stops short under the ceiling. */
static vec3 updraught(vec3 at) {
    float height = fminf(at.y / 0.3f, ((float)HEIGHT / WIDTH - at.y) * WIDTH);
    float thread = ((at.x > 0.5f) - at.x) * (fabsf(at.z - 0.5f) < 0.02f);
    return (vec3){0, 0.06f * sinf(18.85f * at.x) * sinf(19.9f * at.z), -0.3f * thread * height};
}

/* With a speed of 0 the air is the updraught, and otherwise noise. */
static void compare_step(const smoke_boundary boundary[6], float speed, bool with_obstacle) {
    static plain_air expected, found;
    smoke_solver_options options = inert_box(WIDTH, HEIGHT, DEPTH);
    memcpy(options.boundary, boundary, sizeof options.boundary);
    options.buoyancy = 3;
    options.vorticity = 0.2f;
    options.eddy_size = (speed > 0.5f ? 1.8f : 0.7f) * options.cell_size;
    options.viscosity = 5e-3f;
    options.dissipation = 1;
    smoke_solver *solver = make_solver(&options);
    if (with_obstacle)
        add_obstacle(solver, ball_at((vec3){0.8f, 0.1f, 0.1f}, 0.17f));
    paint_noise(solver, SMOKE_FIELD_DENSITY, 1, 0, 1);
    if (speed > 0)
        paint_velocity_noise(solver, 1, speed);
    else
        paint_curl(solver, updraught);
    take_steps(solver, 1, FRAME / 20); /* to start without divergence */
    copy_air(&expected, solver);
    air_stretch stretches[HEIGHT];
    memcpy(stretches, solver->air.stretches, sizeof stretches);
    take_steps(solver, 1, FRAME);
    copy_air(&found, solver);
    plain_step(&expected, stretches, &solver->splitting);

    for (int axis = 0; axis <= CENTRES; axis++) {
        plain_field *ours = axis == CENTRES ? &expected.density : &expected.velocity[axis];
        plain_field *theirs = axis == CENTRES ? &found.density : &found.velocity[axis];
        FOR_EACH_PLACE(&expected, ours, p)
            assert_near(*slot(theirs, p), *slot(ours, p), with_obstacle ? 1e-3 : 1e-5);
    }

    smoke_solver_free(solver);
}

static void every_path_matches_the_reference(void **state) {
    (void)state;
    enum {
        WALL = SMOKE_BOUNDARY_CLOSED,
        OPEN = SMOKE_BOUNDARY_OPEN,
        WRAP = SMOKE_BOUNDARY_PERIODIC
    };
    compare_step((smoke_boundary[]){WALL, WALL, WALL, WALL, WALL, WALL}, 0.4f, false);
    compare_step((smoke_boundary[]){OPEN, WALL, WALL, OPEN, WRAP, WRAP}, 2, false);
    compare_step((smoke_boundary[]){WRAP, WRAP, WRAP, WRAP, WALL, OPEN}, 1, true);
    compare_step((smoke_boundary[]){WALL, WALL, WALL, WALL, WALL, WALL}, 0, false);
    for (int index = 0; index < CASE_COUNT; index++)
        assert_int_not_equal(cases_met[index], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {on_each_cpu_path(every_path_matches_the_reference)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
