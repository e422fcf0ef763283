#include "libsmoke/detail/guide.h"

#include "libsmoke/field/sample_vectors.h"

#define MAX_MOTION 4096.0f /* cells a step; past it, squares and sums could overflow */
#define MAX_GAIN 1.7f      /* in one step */
/* A wisp may be this many times as dense as its cell, and that many times a neighbour's limit. */
#define MOST_GATHERING 1.8f
#define SPREAD_SHARE 0.6f
/* Advection alone can raise the blurred smoke by this much. */
#define MOST_UNSOURCED_RISE 1.05f

static void centre(const cell_grid *to, const smoke_field *faces, int axis, float scale,
                   row_span rows, int z) {
    int width = to->size[0];
    const row_span live = faces->values ? rows : (row_span){0};
    cell_grid_start_slice(to, z, live);
    for (int y = live.begin; y < live.end; y++) {
        float *row = cell_grid_row(to, y, z);
        const float *low = field_row(faces, y, z);
        const float *high = field_row(faces, y + (axis == 1), z + (axis == 2)) + (axis == 0);
        for (int x = 0; x < width; x += SIMD_LANES) {
            vf sum = vf_load_some(low + x, width - x) + vf_load_some(high + x, width - x);
            vf motion = sum * (scale / 2);
            vf_store(row + x, vf_keep(vf_abs(motion) < MAX_MOTION, motion));
        }
    }
    cell_grid_extend_slice(to, z);
}

static void trace_back(const cell_grid offsets[3], const cell_grid motion[3],
                       const smoky_cells *smoky, int z) {
    const float straight_enough = 0.15f; /* cells a step */
    const row_span live =
        span_union(motion[0].live[z], span_union(motion[1].live[z], motion[2].live[z]));
    for (int axis = 0; axis < 3; axis++)
        cell_grid_start_slice(&offsets[axis], z, live);
    for (int y = live.begin; y < live.end; y++) {
        const row_span run = smoky_run(smoky, y, z);
        for (int x = 0; x < motion->size[0]; x += SIMD_LANES) {
            vf step[3];
            for (int axis = 0; axis < 3; axis++)
                step[axis] = vf_load(cell_grid_row(&motion[axis], y, z) + x);
            vf longest = vf_max(vf_abs(step[0]), vf_max(vf_abs(step[1]), vf_abs(step[2])));
            vi curved = (longest > straight_enough) & (vi_ramp() >= run.begin - x) &
                        (vi_ramp() < run.end - x);
            if (vi_any(curved)) {
                vf3 middle = {vf_ramp(x) - step[0] * 0.5f, (float)y - step[1] * 0.5f,
                              (float)z - step[2] * 0.5f};
                lookup found = locate_cells(motion, middle);
                for (int axis = 0; axis < 3; axis++)
                    step[axis] = vf_select(curved, sample_cells(&motion[axis], &found), step[axis]);
            }
            for (int axis = 0; axis < 3; axis++)
                vf_store(cell_grid_row(&offsets[axis], y, z) + x, -step[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++)
        cell_grid_extend_slice(&offsets[axis], z);
}

SIMD_INLINE vi in_solid(const smoke_field *solid, int x, int y, int z) {
    return solid ? vf_load_some(field_row(solid, y, z) + x, solid->size[0] - x) >= 1 : vi_set(0);
}

static void spread(const cell_grid *to, const cell_grid *from, const smoke_field *solid, int z) {
    const row_span live = cell_grid_rows_near(from, z);
    const ptrdiff_t strides[3] = {1, from->row, from->slice};
    cell_grid_start_slice(to, z, live);
    for (int y = live.begin; y < live.end; y++) {
        for (int x = 0; x < to->size[0]; x += SIMD_LANES) {
            const float *at = cell_grid_row(from, y, z) + x;
            vf beside = {0};
            for (int axis = 0; axis < 3; axis++)
                beside = vf_max(beside,
                                vf_max(vf_load(at - strides[axis]), vf_load(at + strides[axis])));
            vf_store(
                cell_grid_row(to, y, z) + x,
                vf_keep(~in_solid(solid, x, y, z), vf_max(vf_load(at), beside * SPREAD_SHARE)));
        }
    }
    cell_grid_extend_slice(to, z);
}

/* The share of the wanted smoke that the flow has not brought, and so a source has. */
SIMD_INLINE vf fresh_share(const guide_job *job, vf wanted, int x, int y, int z) {
    vf3 from = {vf_ramp(x) + vf_load(cell_grid_row(&job->offsets[0], y, z) + x),
                (float)y + vf_load(cell_grid_row(&job->offsets[1], y, z) + x),
                (float)z + vf_load(cell_grid_row(&job->offsets[2], y, z) + x)};
    lookup found = locate_cells(job->before, from);
    vf brought = sample_cells(job->before, &found) * MOST_UNSOURCED_RISE;
    return vf_max(wanted - brought, vf_set(0)) / (wanted + FLT_MIN);
}

/* Scaling keeps the wisps' pattern, so it makes up any moderate difference. What is still missing
 * is added in the shape that the solver gave it: at once if it is new, and otherwise so slowly that
 * eddies shape it, since it would show as a blur. */
SIMD_INLINE void guide_cells(const guide_job *job, int x, int y, int z) {
    const float tiny = 1e-6f; /* levels */
    const vf blurred = vf_load(cell_grid_row(job->wanted, y, z) + x),
             wanted = blurred * job->levels_per_density;
    const vf present =
        vf_load(cell_grid_row(job->present, y, z) + x) * job->levels_per_carried_level;
    const vi is_solid = in_solid(job->solid, x, y, z);
    /* Fading out towards the faintest smoke hides the edge of the spans. */
    const vf visible = vf_max(blurred - job->faint, vf_set(0)) * job->levels_per_density;

    const vf eroded = vf_min(vf_max(present - visible, vf_set(0)), visible) * job->erosion;
    const vf gain = vf_min((visible + eroded) / (present + tiny), vf_set(MAX_GAIN));
    vf missing = vf_max(visible - MAX_GAIN * present, vf_set(0)) / (wanted + tiny);
    if (vi_any(missing > 0))
        missing = vf_min(
            missing, vf_fma(missing, vf_set(job->trickle), 2 * fresh_share(job, blurred, x, y, z)));
    vf_store(cell_grid_row(job->gain, y, z) + x,
             vf_keep(~is_solid, gain) * job->levels_per_carried_level);
    vf_store(cell_grid_row(job->supply, y, z) + x,
             missing * vf_load(cell_grid_row(job->density, y, z) + x) * job->levels_per_density -
                 eroded);
}

/* A solid cell's ceiling is next to 0, so that wisps fade into it and don't stop at its face. */
static void guide(const guide_job *job, int z) {
    const int width = job->gain->size[0];
    row_span live = job->wanted->live[z];
    cell_grid_start_slice(job->gain, z, live);
    cell_grid_start_slice(job->supply, z, live);
    for (int y = live.begin; y < live.end; y++)
        for (int x = 0; x < width; x += SIMD_LANES)
            guide_cells(job, x, y, z);
    live = job->ceiling->live[z];
    for (int y = live.begin; y < live.end; y++) {
        for (int x = 0; x < width; x += SIMD_LANES) {
            float *ceiling = cell_grid_row(job->ceiling, y, z) + x;
            vf most = vf_min(vf_load(ceiling) * MOST_GATHERING, vf_set(job->most)) *
                      job->levels_per_density;
            vf_store(ceiling, vf_select(in_solid(job->solid, x, y, z), vf_set(FLT_MIN), most));
        }
    }
    cell_grid_extend_slice(job->gain, z);
    cell_grid_extend_slice(job->supply, z);
    cell_grid_extend_slice(job->ceiling, z);
}

const guide_kernels SIMD_NAME(guide_kernels) = {centre, trace_back, spread, guide};
