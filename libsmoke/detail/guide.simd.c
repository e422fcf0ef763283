#include "libsmoke/detail/guide.h"

#include "libsmoke/field/sample_vectors.h"

#define MAX_MOTION 4096.0f /* cells a step; past it, squares and sums could overflow */
#define MAX_GAIN 1.7f      /* in one step */

static void centre(const cell_grid *to, const smoke_field *faces, int axis, float scale, int z) {
    int width = to->size[0];
    row_span live = span_union(field_live_rows(faces, z),
                               axis == 2 ? field_live_rows(faces, z + 1) : (row_span){0});
    if (axis == 1 && live.begin < live.end)
        live = (row_span){MAX(live.begin - 1, 0), MIN(live.end, to->size[1])};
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

/* Scaling keeps the wisps' pattern, so it makes up any moderate difference. What is still missing
 * is new smoke, and is added in the shape that the solver gave it. */
static void guide(const guide_job *job, int z) {
    const float tiny = 1e-6f; /* levels */
    int width = job->gain->size[0];
    const row_span live = job->wanted->live[z];
    cell_grid_start_slice(job->gain, z, live);
    cell_grid_start_slice(job->supply, z, live);
    for (int y = live.begin; y < live.end; y++) {
        for (int x = 0; x < width; x += SIMD_LANES) {
            vf density = vf_load(cell_grid_row(job->density, y, z) + x);
            vf wanted = vf_load(cell_grid_row(job->wanted, y, z) + x);
            vf present = vf_load(cell_grid_row(job->present, y, z) + x);
            /* Fading out towards the faintest smoke hides the edge of the spans. */
            vf visible = vf_max(wanted - job->faint, vf_set(0)) * job->levels_per_density;
            wanted *= job->levels_per_density;
            present *= job->levels_per_carried_level;

            vf gain = vf_min(visible / (present + tiny), vf_set(MAX_GAIN));
            vf missing = vf_max(visible - gain * present, vf_set(0)) / (wanted + tiny);
            if (job->solid)
                gain = vf_keep(vf_load_some(field_row(job->solid, y, z) + x, width - x) < 1, gain);
            vf_store(cell_grid_row(job->gain, y, z) + x, gain * job->levels_per_carried_level);
            vf_store(cell_grid_row(job->supply, y, z) + x,
                     missing * density * job->levels_per_density);
        }
    }
    cell_grid_extend_slice(job->gain, z);
    cell_grid_extend_slice(job->supply, z);
}

const guide_kernels SIMD_NAME(guide_kernels) = {centre, trace_back, guide};
