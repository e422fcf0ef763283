#include "libmocap/cycles/recurrence.h"

#include "common/error.h"
#include "common/memory.h"

enum { MOST_JOINTS = 32 };
/* Seconds. */
static const double SHORTEST_CYCLE = 0.3, SPREAD = 6, COARSE_STEP = 1.0 / 30, VELOCITY_SPAN = 0.1;
/* In leg lengths: every seam counts as this much wider, so that standing still is no good cycle. */
static const float SEAM_FLOOR = 0.01f, STILL = 0.06f;
/* Of two cycles with like seams, the straighter and the shorter is better. */
static const float COST_PER_RADIAN = 0.4f, COST_PER_SECOND = 0.02f;

/* Per frame: joints as the body sees them, then their velocities. */
typedef struct pose_table {
    size_t joint_count, width;
    size_t joints[MOST_JOINTS];
    vec3 *rows;
    const placement *places;
    double fps;
} pose_table;

/* Of a body, only the joints with roles count, so that fingers do not outvote legs. */
static void choose_joints(pose_table *self, const mocap_clip *clip) {
    bool has_limbs = clip_find_role(clip, ROLE_LEFT_KNEE) != NO_JOINT;
    size_t step = has_limbs ? 1 : (clip->joint_count + MOST_JOINTS - 1) / MOST_JOINTS;
    for (size_t joint = 0; joint < clip->joint_count; joint += step)
        if (!has_limbs || clip->roles[joint] != ROLE_NONE)
            self->joints[self->joint_count++] = joint;
    self->width = 2 * self->joint_count;
}

static void fill_rows(pose_table *self, const ground *on, const mocap_clip *clip, vec3 *pose) {
    size_t count = self->joint_count, frames = clip->frame_count;
    for (size_t frame = 0; frame < frames; frame++) {
        mocap_clip_positions(clip, frame, pose);
        for (size_t i = 0; i < count; i++)
            self->rows[frame * self->width + i] = quat_rotate(on->upright, pose[self->joints[i]]);
    }
    size_t reach = (size_t)fmin(fmax(round(COARSE_STEP * clip->fps), 1), (double)frames);
    for (size_t frame = 0; frame < frames; frame++) {
        size_t before = frame - MIN(frame, reach), after = MIN(frame + reach, frames - 1);
        for (size_t i = 0; i < count; i++)
            self->rows[frame * self->width + count + i] = vec3_scale(
                vec3_sub(self->rows[after * self->width + i], self->rows[before * self->width + i]),
                (float)(VELOCITY_SPAN * clip->fps / (double)(after - before)));
    }
    for (size_t frame = 0; frame < frames; frame++) {
        placement at = self->places[frame];
        quat inward = yaw_rotation(-at.yaw);
        vec3 *row = self->rows + frame * self->width, spot = {(float)at.x, 0, (float)at.z};
        for (size_t i = 0; i < self->width; i++) {
            vec3 seen = quat_rotate(inward, i < count ? vec3_sub(row[i], spot) : row[i]);
            row[i] = vec3_is_finite(seen) ? vec3_scale(seen, 1 / on->leg) : (vec3){0, 0, 0};
        }
    }
}

static float distance_between(const pose_table *self, size_t first, size_t second) {
    const vec3 *a = self->rows + first * self->width, *b = self->rows + second * self->width;
    float sum = 0;
    for (size_t i = 0; i < self->width; i++)
        sum += vec3_dot(vec3_sub(a[i], b[i]), vec3_sub(a[i], b[i]));
    return sqrtf(sum / (float)self->joint_count);
}

static cycle_span search_coarsely(const pose_table *self, size_t frames, size_t step,
                                  size_t least) {
    size_t most = least + (size_t)fmin(SPREAD * self->fps, (double)frames);
    cycle_span best = {0, frames - 1, INFINITY};
    float lowest = INFINITY, widest = 0;
    for (size_t first = 0; first + least < frames; first += step) {
        float extent = 0;
        size_t end = MIN(first + most, frames - 1);
        /* Before the least length, a few frames are enough to show the extent. */
        for (size_t last = first; last < first + least; last += MAX(step, least / 64))
            extent = fmaxf(extent, distance_between(self, first, last));
        for (size_t next = first + least; next < end + step; next += step) {
            size_t last = MIN(next, end);
            float seam = distance_between(self, first, last);
            extent = fmaxf(extent, seam);
            float mismatch = (seam + SEAM_FLOOR) / fmaxf(extent, 1e-6f);
            double turn = fabs(self->places[last].yaw - self->places[first].yaw);
            float cost = (mismatch > WORST_MISMATCH ? 10 * mismatch : mismatch) +
                         COST_PER_RADIAN * (float)fmin(turn, 1.2) +
                         COST_PER_SECOND * (float)((double)(last - first) / self->fps);
            if (cost < lowest) {
                lowest = cost;
                best = (cycle_span){first, last, mismatch};
            }
        }
        widest = fmaxf(widest, extent);
    }
    bool is_idle = best.mismatch > WORST_MISMATCH && widest < STILL && least < frames;
    return is_idle ? (cycle_span){0, frames - 1, 0} : best;
}

static cycle_span refine(const pose_table *self, cycle_span coarse, size_t frames, size_t step,
                         size_t least) {
    cycle_span best = coarse;
    size_t end = MIN(coarse.last + step, frames);
    for (size_t last = MAX(coarse.last + 1 - step, coarse.first + least); last < end; last++)
        if (distance_between(self, best.first, last) <
            distance_between(self, best.first, best.last))
            best.last = last;
    return best;
}

airbend_status find_cycle(const ground *on, const mocap_clip *clip, const placement *places,
                          double shortest, cycle_span *out, airbend_error *error) {
    pose_table table = {.places = places, .fps = clip->fps};
    choose_joints(&table, clip);
    size_t frames = clip->frame_count;
    table.rows = alloc_array(frames, table.width * sizeof *table.rows);
    vec3 *pose = alloc_array(clip->joint_count, sizeof *pose);
    bool has_memory = table.rows && pose;
    if (has_memory) {
        size_t least =
            (size_t)fmin(fmax(ceil(fmax(shortest, SHORTEST_CYCLE) * clip->fps), 3), (double)frames);
        size_t step = (size_t)fmin(fmax(round(COARSE_STEP * clip->fps), 1), (double)least);
        fill_rows(&table, on, clip, pose);
        *out = search_coarsely(&table, frames, step, least);
        if (out->mismatch > 0 && least < frames)
            *out = refine(&table, *out, frames, step, least);
    }
    free(table.rows);
    free(pose);
    return has_memory ? AIRBEND_OK : fail_memory(error);
}
