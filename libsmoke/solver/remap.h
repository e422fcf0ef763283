/* The heart of advection: moving a quantity along lines of cells, one line in each lane.
 * Only sweep.simd.c includes this. */
#ifndef LIBSMOKE_SOLVER_REMAP_H
#define LIBSMOKE_SOLVER_REMAP_H

#include "libsmoke/solver/lanes.h"
#include "libsmoke/solver/sweep.h"

/* The fill of the ghost cell past a side, which no face can drain. */
#define ENDLESS_FILL 1e30f

/* How a quantity is spread through the air of one cell: a parabola with mean `value`, which is
 * value - fall at the lower face and value + rise at the upper. */
typedef struct cell_profile {
    vf fill, value, fall, rise;
} cell_profile;

typedef struct remap_lines {
    int length;
    vf *amount;  /* in each cell; the input and the result */
    vf *passing; /* cells' worth of air that crosses each face, upwards */
    vf *fill;    /* cells' worth of air in each cell, less `pending` times its net outflow */
    float pending;
    cell_profile *profiles; /* scratch, with room before and after */
    bool periodic, open[2];
    float outside;
    float lowest; /* results are held to this, against rounding */
} remap_lines;

SIMD_INLINE void wrap_profiles(const remap_lines *lines, int ghosts) {
    cell_profile *profiles = lines->profiles;
    for (int ghost = 0; ghost < ghosts; ghost++) {
        profiles[-1 - ghost] = profiles[lines->length - 1 - ghost];
        profiles[lines->length + ghost] = profiles[ghost];
    }
}

SIMD_INLINE void find_values(const remap_lines *lines) {
    cell_profile *profiles = lines->profiles;
    int length = lines->length;
    for (int cell = 0; cell < length; cell++) {
        vf outflow = lines->passing[cell + 1] - lines->passing[cell];
        vf fill = vf_fma(outflow, vf_set(lines->pending), lines->fill[cell]);
        profiles[cell].fill = fill;
        profiles[cell].value = lines->amount[cell] / fill;
    }
    if (lines->periodic) {
        wrap_profiles(lines, 2);
        return;
    }
    vf below = lines->open[0] ? vf_set(lines->outside) : profiles[0].value;
    vf above = lines->open[1] ? vf_set(lines->outside) : profiles[length - 1].value;
    profiles[-2] = profiles[-1] = (cell_profile){vf_set(ENDLESS_FILL), below};
    profiles[length + 1] = profiles[length] = (cell_profile){vf_set(ENDLESS_FILL), above};
}

SIMD_INLINE vf flip_sign(vf value, vi sign) {
    return (vf)((vi)value ^ sign);
}

/* The piecewise parabolic method: fourth-order values at the faces, limited so that each parabola
 * is monotonic and stays between its neighbours' means. */
SIMD_INLINE void fit_parabolas(const remap_lines *lines) {
    cell_profile *profiles = lines->profiles;
    const vf zero = {0}, half = vf_set(0.5f), twelfth = vf_set(1.0f / 12);
    vf step_below = profiles[0].value - profiles[-1].value;
    vf step_above = profiles[1].value - profiles[0].value;
    vf bend = step_above - (profiles[-1].value - profiles[-2].value);
    vf free_fall = vf_fma(bend, twelfth, half * step_below);
    for (int cell = 0; cell < lines->length; cell++) {
        vf step_beyond = profiles[cell + 2].value - profiles[cell + 1].value;
        vf free_rise = vf_fma(step_below - step_beyond, twelfth, half * step_above);
        /* Mirrored so that the values go up, the limits are minima and maxima. */
        vi sign = (vi)step_above & INT32_MIN;
        vf fall = vf_min(flip_sign(free_fall, sign), flip_sign(step_below, sign));
        vf rise = vf_min(flip_sign(free_rise, sign), flip_sign(step_above, sign));
        profiles[cell].fall = flip_sign(vf_max(vf_min(fall, rise + rise), zero), sign);
        profiles[cell].rise = flip_sign(vf_max(vf_min(rise, fall + fall), zero), sign);
        free_fall = step_above - free_rise;
        step_below = step_above;
        step_above = step_beyond;
    }
    if (lines->periodic)
        wrap_profiles(lines, SWEEP_PERIODIC_REACH);
}

/* What the air that crosses a face takes with it: whole cells upwind, then part of one. Lanes that
 * finish early go on reading profiles, perhaps stale ones past the line, and take none of them. */
SIMD_INLINE vf amount_crossing(const cell_profile *above, vf passing) {
    const cell_profile *below = above - 1;
    vi upwards = passing > 0;
    vi sign = (vi)passing & INT32_MIN;
    vf wanted = vf_abs(passing), taken = {0};
    do {
        vf fill = vf_select(upwards, below->fill, above->fill);
        vf value = vf_select(upwards, below->value, above->value);
        vf near = vf_select(upwards, below->rise, above->fall);
        vf far = vf_select(upwards, below->fall, above->rise);
        vf air_taken = vf_min(wanted, fill);
        vf share = air_taken / fill;
        vf offset = vf_fma(share, far - near, near);
        taken = vf_fma(air_taken, vf_fma(flip_sign(offset, sign), 1 - share, value), taken);
        wanted -= air_taken;
        below--;
        above++;
    } while (vi_any(wanted > 0));
    return flip_sign(taken, sign);
}

/* Returns the amount that left through the ends of the lines. */
SIMD_INLINE vf remap(const remap_lines *shared) {
    const remap_lines lines = *shared; /* a copy, which the stores below can't alias */
    find_values(&lines);
    fit_parabolas(&lines);
    vf first = amount_crossing(lines.profiles, lines.passing[0]), entering = first;
    for (int cell = 0; cell < lines.length; cell++) {
        vf leaving = amount_crossing(lines.profiles + cell + 1, lines.passing[cell + 1]);
        lines.amount[cell] =
            vf_max(lines.amount[cell] + (entering - leaving), vf_set(lines.lowest));
        entering = leaving;
    }
    return entering - first;
}

#endif
