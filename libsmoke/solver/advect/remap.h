/* The heart of advection: moving a quantity along lines of cells, one line in each lane.
 * Only sweep.simd.c includes this. */
#ifndef LIBSMOKE_SOLVER_ADVECT_REMAP_H
#define LIBSMOKE_SOLVER_ADVECT_REMAP_H

#include "libsmoke/field/lanes.h"
#include "libsmoke/solver/advect/sweep.h"

/* The ghost cell past an end holds so much air that no face can drain it. */
#define ENDLESS_INVERSE 1e-30f
/* Substeps keep cells fuller than this, but they are not planned from the halo round tiles. */
#define LEAST_FILL 0.02f

/* How a quantity is spread through a cell's air: a parabola with mean `value`, which is
 * value - fall / 2 at the lower face and value + rise / 2 at the upper. */
typedef struct cell_profile {
    vf inverse; /* 1 over the air, in cells */
    vf value, fall, rise;
} cell_profile;

typedef enum end_kind {
    END_WALL,
    END_OPEN,  /* air from outside has the end's value */
    END_SEALED /* the same, but nothing leaves with the air */
} end_kind;

typedef struct remap_lines {
    vi within; /* the lanes that hold a line */
    vf outside[2];
    int length;
    const ptrdiff_t *places; /* of each cell and the one after the last, in all the arrays */
    const float *from;       /* the amount in each cell */
    float *to;

    /* A face's control volume lies between two cells, the second at `staggered`, and is moved by
     * the mean of the carrier at both. Without that, there is one. Scales turn the sum into cells.
     */
    const float *carrier;
    const ptrdiff_t *staggered;
    float scale;
    /* A cell starts with 1 of air, plus `pending` times the net outflow that it is about to have,
     * plus, unless `across` is NULL, its net outflow by that carrier along X. */
    float pending;
    const float *across;
    float across_scale;
    const vf *fills; /* for each cell, unless NULL: what it has in place of the 1 */
    bool has_air;    /* the scratch has all of that already, from another quantity */

    bool periodic;
    end_kind ends[2];
    float lowest;             /* results are held to this, against rounding */
    const float *upcoming[2]; /* lines worth fetching meanwhile */

    vf *passing;            /* scratch: the air that crosses each face, upwards */
    cell_profile *profiles; /* scratch, with a line's room before and after */
} remap_lines;

SIMD_INLINE vf carrier_at(const remap_lines *lines, const float *carrier, int cell,
                          bool is_staggered) {
    vf own = vf_load(carrier + lines->places[cell]);
    return is_staggered ? own + vf_load(carrier + lines->staggered[cell]) : own;
}

/* Lines are strided, which defeats the processor's own prefetching. Memory answers only a few
 * requests at once, so they are spread over two passes along the line: `tick` is below twice its
 * length. */
SIMD_INLINE void fetch_upcoming(const remap_lines *lines, unsigned tick) {
    enum { FOR_READING = 0, OUTER_CACHES = 2 };
    __builtin_prefetch(lines->upcoming[tick % 2] + lines->places[tick / 2], FOR_READING,
                       OUTER_CACHES);
}

SIMD_INLINE vf flip_sign(vf value, vi sign) {
    return (vf)((vi)value ^ sign);
}

/* ---- Fitting parabolas (the piecewise parabolic method) ---- */

/* What is left of the step from one cell's mean to the next's on either side of their face,
 * doubled.
 */
typedef struct face_split {
    vf rise, fall;
} face_split;

/* For _mm512_range_ps, which keeps the sign of its first argument. */
enum { LEAST_MAGNITUDE = 2 };

/* A fourth-order value at the face, held between the two means. */
SIMD_INLINE face_split split_step(vf step_below, vf step, vf step_above) {
    vf bend = (step_below - step_above) * (1.0f / 6);
#if SIMD_LANES == 16
    bend = _mm512_range_ps(bend, step, LEAST_MAGNITUDE);
#else
    bend = vf_clamp(bend, (vf)((vi)step | INT32_MIN), vf_abs(step));
#endif
    return (face_split){step + bend, step - bend};
}

/* A parabola is monotonic if neither side is more than twice the other, and flat at an extreme. */
SIMD_INLINE void store_monotonic(cell_profile *profile, vf fall, vf rise) {
#if SIMD_LANES == 16
    lane_set slopes = lanes_above(fall * rise, 0);
    profile->fall = _mm512_maskz_range_ps(slopes, fall, rise + rise, LEAST_MAGNITUDE);
    profile->rise = _mm512_maskz_range_ps(slopes, rise, fall + fall, LEAST_MAGNITUDE);
#else
    /* Only the magnitudes need comparing, and a sign that differs makes the result 0. */
    vi sign = (vi)rise & INT32_MIN;
    vf low = vf_max(flip_sign(fall, sign), (vf){0}), high = flip_sign(rise, sign);
    profile->fall = flip_sign(vf_min(low, high + high), sign);
    profile->rise = flip_sign(vf_min(high, low + low), sign);
#endif
}

/* What the fit of one cell hands to the next. */
typedef struct fitting {
    vf value_above, step_below, step, fall;
} fitting;

SIMD_INLINE fitting start_fitting(const cell_profile *first) {
    vf step_below = first[0].value - first[-1].value, step = first[1].value - first[0].value;
    return (fitting){first[1].value, step_below, step,
                     split_step(first[-1].value - first[-2].value, step_below, step).fall};
}

SIMD_INLINE void fit_parabola(fitting *fit, cell_profile *profile) {
    vf value_beyond = profile[2].value, step_above = value_beyond - fit->value_above;
    face_split upper = split_step(fit->step_below, fit->step, step_above);
    store_monotonic(profile, fit->fall, upper.rise);
    *fit = (fitting){value_beyond, fit->step, step_above, upper.fall};
}

/* ---- Reading cells ---- */

typedef enum fill_kind { FILL_KNOWN, FILL_WHOLE, FILL_PENDING, FILL_ACROSS, FILL_GIVEN } fill_kind;

/* Takes the air that crosses the cell's lower face, and returns that for the upper. */
SIMD_INLINE vf read_cell(const remap_lines *lines, int cell, vf scale, vf passing,
                         bool is_staggered, fill_kind kind) {
    cell_profile *profile = lines->profiles + cell;
    fetch_upcoming(lines, (unsigned)cell);
    vf amount = vf_load(lines->from + lines->places[cell]);
    if (kind == FILL_KNOWN) {
        profile->value = amount * profile->inverse;
        return passing;
    }
    vf upper = scale * carrier_at(lines, lines->carrier, cell + 1, is_staggered);
    vf fill = kind == FILL_GIVEN ? lines->fills[cell] : vf_set(1);
    if (kind == FILL_ACROSS) {
        vf spread = carrier_at(lines, lines->across + 1, cell, is_staggered) -
                    carrier_at(lines, lines->across, cell, is_staggered);
        fill = vf_fma(spread, vf_set(lines->across_scale), fill);
    }
    fill = vf_fma(upper - passing, vf_set(lines->pending), fill);
    vf inverse = kind == FILL_WHOLE ? vf_set(1) : 1 / vf_max(fill, vf_set(LEAST_FILL));
    lines->passing[cell + 1] = upper;
    profile->inverse = inverse;
    profile->value = kind == FILL_WHOLE ? amount : amount * inverse;
    return upper;
}

/* The values in the two ghosts past an end. */
SIMD_INLINE void extend_values(const remap_lines *lines, int end) {
    cell_profile *edge = lines->profiles + end * (lines->length - 1);
    for (int ghost = 1; ghost <= 2; ghost++) {
        cell_profile *past = end ? edge + ghost : edge - ghost;
        if (lines->periodic)
            past->value = past[end ? -lines->length : lines->length].value;
        else
            past->value = lines->ends[end] == END_WALL ? edge->value : lines->outside[end];
    }
}

/* Fitting trails reading in one loop, so that it fills the waits for memory and division. Right
 * behind, it would lengthen the chain of latencies instead. */
SIMD_INLINE void find_profiles(const remap_lines *lines, bool is_staggered, fill_kind kind) {
    enum { LAG = 6 };
    const int length = lines->length, lag = lines->periodic ? length : MIN(LAG, length);
    const vf scale = vf_keep(lines->within, vf_set(lines->scale));
    vf passing = {0};
    if (kind != FILL_KNOWN)
        lines->passing[0] = passing = scale * carrier_at(lines, lines->carrier, 0, is_staggered);
    for (int cell = 0; cell < lag; cell++)
        passing = read_cell(lines, cell, scale, passing, is_staggered, kind);
    extend_values(lines, 0);
    if (lag == length)
        extend_values(lines, 1);
    fitting fit = start_fitting(lines->profiles);
#pragma GCC unroll 2
    for (int cell = lag; cell < length; cell++) {
        passing = read_cell(lines, cell, scale, passing, is_staggered, kind);
        fit_parabola(&fit, lines->profiles + cell - LAG);
    }
    extend_values(lines, 1);
    for (int cell = length - lag; cell < length; cell++)
        fit_parabola(&fit, lines->profiles + cell);
}

SIMD_INLINE void fill_ghost_profiles(cell_profile *profiles, int length, bool periodic) {
    profiles[-1] = (cell_profile){vf_set(ENDLESS_INVERSE), profiles[-1].value};
    profiles[length] = (cell_profile){vf_set(ENDLESS_INVERSE), profiles[length].value};
    for (int ghost = 0; periodic && ghost < SWEEP_PERIODIC_REACH; ghost++) {
        profiles[-1 - ghost] = profiles[length - 1 - ghost];
        profiles[length + ghost] = profiles[ghost];
    }
}

/* ---- Moving amounts ---- */

/* The air that a face still wants, and the cell upwind that it has come to. */
typedef struct drawing {
    vf wanted, taken;
    vf inverse, value, near, far; /* the cell's fall and rise, as seen from the face */
} drawing;

/* Takes whole cells in some lanes, going one way, until each wants only part of a cell. */
SIMD_INLINE void take_whole_cells(drawing *draw, const cell_profile *cell, int way,
                                  lane_set lanes) {
    while (lanes_any(lanes)) {
        vf air_taken = 1 / cell->inverse;
        draw->taken = lanes_choose(lanes, vf_fma(air_taken, cell->value, draw->taken), draw->taken);
        draw->wanted = lanes_choose(lanes, draw->wanted - air_taken, draw->wanted);
        cell += way;
        draw->inverse = lanes_choose(lanes, cell->inverse, draw->inverse);
        draw->value = lanes_choose(lanes, cell->value, draw->value);
        draw->near = lanes_choose(lanes, way < 0 ? cell->rise : cell->fall, draw->near);
        draw->far = lanes_choose(lanes, way < 0 ? cell->fall : cell->rise, draw->far);
        lanes &= lanes_above(draw->wanted * cell->inverse, 1);
    }
}

/* The mean of the share of the cell that is nearest to the face. */
SIMD_INLINE vf upwind_mean(const drawing *draw, vf share, vi sign) {
    vf offset = flip_sign(vf_fma(share, draw->far - draw->near, draw->near), sign);
    return vf_fma(offset, vf_fma(share, vf_set(-0.5f), vf_set(0.5f)), draw->value);
}

/* What the air that crosses a face takes with it: whole cells upwind, then part of one. */
SIMD_INLINE vf amount_crossing(const cell_profile *above, vf passing) {
    const cell_profile *below = above - 1;
    const lane_set down = lanes_negative(passing);
    const vi sign = (vi)passing & INT32_MIN;
    drawing draw = {vf_abs(passing),
                    {0},
                    lanes_choose(down, above->inverse, below->inverse),
                    lanes_choose(down, above->value, below->value),
                    lanes_choose(down, above->fall, below->rise),
                    lanes_choose(down, above->rise, below->fall)};
    const vf share = draw.wanted * draw.inverse;
    const lane_set farther = lanes_above(share, 1);
    if (__builtin_expect(!lanes_any(farther), true))
        return passing * upwind_mean(&draw, share, sign);
    take_whole_cells(&draw, below, -1, farther & ~down);
    take_whole_cells(&draw, above, 1, farther & down);
    vf mean = upwind_mean(&draw, draw.wanted * draw.inverse, sign);
    return flip_sign(vf_fma(draw.wanted, mean, draw.taken), sign);
}

/* Returns the amount that left through the ends of the lines. */
SIMD_INLINE vf move_amounts(const remap_lines *lines, bool has_lowest) {
    vf first = amount_crossing(lines->profiles, lines->passing[0]), entering = first;
#pragma GCC unroll 2
    for (int cell = 0; cell < lines->length; cell++) {
        ptrdiff_t at = lines->places[cell];
        fetch_upcoming(lines, (unsigned)(lines->length + cell));
        vf leaving = amount_crossing(lines->profiles + cell + 1, lines->passing[cell + 1]);
        vf amount = vf_load(lines->from + at) + (entering - leaving);
        vf_store(lines->to + at, has_lowest ? vf_max(amount, vf_set(lines->lowest)) : amount);
        entering = leaving;
    }
    return vf_keep(lines->within, entering - first);
}

/* Lanes that hold no line are left with anything. */
static vf remap(const remap_lines *shared) {
    const remap_lines lines = *shared; /* a copy, which the stores below can't alias */
    if (lines.has_air)
        find_profiles(&lines, false, FILL_KNOWN);
    else if (lines.fills)
        find_profiles(&lines, false, FILL_GIVEN);
    else if (lines.staggered && lines.across)
        find_profiles(&lines, true, FILL_ACROSS);
    else if (lines.across)
        find_profiles(&lines, false, FILL_ACROSS);
    else if (lines.staggered && lines.pending == 0)
        find_profiles(&lines, true, FILL_WHOLE);
    else if (lines.staggered)
        find_profiles(&lines, true, FILL_PENDING);
    else
        find_profiles(&lines, false, FILL_PENDING);
    fill_ghost_profiles(lines.profiles, lines.length, lines.periodic);
    for (int end = 0; end < 2; end++)
        if (lines.ends[end] == END_SEALED)
            lines.passing[end * lines.length] = (vf){0};
    return lines.lowest > -FLT_MAX ? move_amounts(&lines, true) : move_amounts(&lines, false);
}

#endif
