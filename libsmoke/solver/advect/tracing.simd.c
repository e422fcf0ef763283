/* Neighbouring samples mostly land side by side. So the lanes of a vector are grouped by how far
 * they go in whole cells, and each group is read or added to with plain loads and stores. */
#include "libsmoke/solver/advect/trace_kernels.h"

#include "libsmoke/field/lanes.h"

enum { CORNERS = 8 };

/* In cells: the strides at which a trace looks for solids. */
#define TRACE_STRIDE 0.5f
/* A trace with less than this of its weight in the air stays where it began. */
#define LEAST_OPEN_WEIGHT 1e-4f

/* The samples round the ends of a vector of traces. */
typedef struct stencil {
    vi offset; /* of the lowest corner, less the lane's number */
    vf weights[CORNERS];
} stencil;

SIMD_INLINE ptrdiff_t corner_step(const grid *cells, int corner) {
    return (corner >> 2) + (corner & 1) * cells->stride[AXIS_Y] +
           (corner >> 1 & 1) * cells->stride[AXIS_Z];
}

/* Takes the lanes of `left` that share the first one's offset. */
SIMD_INLINE vi take_group(vi offsets, vi *left, ptrdiff_t *offset) {
    int32_t first = offsets[__builtin_ctz(vi_bits(*left))];
    vi group = *left & (offsets == first);
    *left &= ~group;
    *offset = first;
    return group;
}

/* Places are in samples, and below `ends`. */
SIMD_INLINE stencil stencil_at(const grid *cells, const vf places[AXIS_COUNT],
                               const int ends[AXIS_COUNT]) {
    stencil self = {-vi_ramp()};
    vf upper[AXIS_COUNT];
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        vf below = vf_min(vf_floor(places[axis]), vf_set((float)(ends[axis] - 1)));
        upper[axis] = places[axis] - below;
        self.offset += vi_from_float(below) * (axis == AXIS_X ? 1 : (int32_t)cells->stride[axis]);
    }
    UNROLLED
    for (int corner = 0; corner < CORNERS / 2; corner++) {
        vf row = (corner & 1 ? upper[AXIS_Y] : 1 - upper[AXIS_Y]) *
                 (corner & 2 ? upper[AXIS_Z] : 1 - upper[AXIS_Z]);
        self.weights[corner + CORNERS / 2] = row * upper[AXIS_X];
        self.weights[corner] = row - self.weights[corner + CORNERS / 2];
    }
    return self;
}

SIMD_INLINE vf gather(const grid *cells, const float *field, const stencil *from, vi lanes) {
    vf found = {0};
    for (ptrdiff_t offset; vi_any(lanes);) {
        vi group = take_group(from->offset, &lanes, &offset);
        vf sums[2] = {{0}};
        UNROLLED
        for (int corner = 0; corner < CORNERS; corner++)
            sums[corner % 2] = vf_fma(vf_load(field + offset + corner_step(cells, corner)),
                                      from->weights[corner], sums[corner % 2]);
        found = vf_select(group, sums[0] + sums[1], found);
    }
    return found;
}

SIMD_INLINE void scatter(const grid *cells, float *field, const stencil *to, vi lanes, vf amounts) {
    for (ptrdiff_t offset; vi_any(lanes);) {
        vi group = take_group(to->offset, &lanes, &offset);
        UNROLLED
        for (int corner = 0; corner < CORNERS; corner++) {
            float *at = field + offset + corner_step(cells, corner);
            vf_store(at, vf_load(at) + vf_keep(group, amounts * to->weights[corner]));
        }
    }
}

SIMD_INLINE vf wrapped(vf place, int period) {
    vf rest = place - (float)period * vf_floor(place * (1 / (float)period));
    return vf_clamp(rest, vf_set(0), vf_set((float)period));
}

/* A vector of samples along X. */
typedef struct sample_run {
    ptrdiff_t at;
    vf places[AXIS_COUNT];
    vi takes_part;
} sample_run;

SIMD_INLINE sample_run samples_at(const trace_job *job, const grid *cells, int x, int y, int z) {
    const cell_box *parts = &job->parts;
    sample_run self = {grid_index(cells, x, y, z),
                       {vf_ramp(x), vf_set((float)y), vf_set((float)z)}};
    if (y >= parts->low[AXIS_Y] && y < parts->high[AXIS_Y] && z >= parts->low[AXIS_Z] &&
        z < parts->high[AXIS_Z])
        self.takes_part =
            lanes_within(x, parts->high[AXIS_X]) & ~lanes_within(x, parts->low[AXIS_X]);
    if (job->open)
        self.takes_part &= vf_load(job->open + self.at) != 0;
    return self;
}

#define FOR_EACH_SAMPLE_RUN(job, cells, layer, run)                                                \
    for (int z_ = 0; (int)(layer) < (job).samples.high[AXIS_Y] && z_ < (job).samples.high[AXIS_Z]; \
         z_++)                                                                                     \
        for (int x_ = 0, once_ = 1; x_ < (job).samples.high[AXIS_X]; x_ += SIMD_LANES, once_ = 1)  \
            for (const sample_run(run) = samples_at(&(job), cells, x_, (int)(layer), z_); once_;   \
                 once_ = 0)

/* ---- Tracing ---- */

/* From a field's samples to cells from the domain's lowest corner, and within the domain. */
SIMD_INLINE vf place_in_domain(const trace_job *job, const grid *cells, int axis, vf place) {
    place += axis == job->placement ? 0.0f : 0.5f;
    return grid_is_periodic(cells, axis)
               ? wrapped(place, cells->size[axis])
               : vf_clamp(place, vf_set(0), vf_set((float)cells->size[axis]));
}

SIMD_INLINE void find_travel(const trace_job *job, const grid *cells, const vf places[AXIS_COUNT],
                             vi lanes, float cells_per_speed, vf travel[AXIS_COUNT]) {
    vf inside[AXIS_COUNT];
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        inside[axis] = place_in_domain(job, cells, axis, places[axis]);
    UNROLLED
    for (int component = 0; component < AXIS_COUNT; component++) {
        vf among_faces[AXIS_COUNT];
        UNROLLED
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            among_faces[axis] = inside[axis] - (axis == component ? 0.0f : 0.5f);
        const stencil faces = stencil_at(cells, among_faces, cells->size);
        vf limit = vf_set(component == AXIS_Y ? job->farthest : AIR_MAX_CELLS_PER_STEP);
        travel[component] =
            vf_clamp(gather(cells, job->air->spare[component], &faces, lanes) * cells_per_speed,
                     -limit, limit);
    }
}

SIMD_INLINE bool may_meet_solids(const trace_job *job, const vf start[AXIS_COUNT],
                                 const vf travel[AXIS_COUNT]) {
    const cell_box *bounds = &job->air->solid_bounds;
    for (int axis = AXIS_Y; axis <= AXIS_Z; axis++) {
        vf reach = vf_abs(travel[axis]) + 1;
        if (!vi_any((start[axis] + reach >= (float)bounds->low[axis]) &
                    (start[axis] - reach <= (float)bounds->high[axis])))
            return false;
    }
    return true;
}

/* The cells that some traces are in: each axis's part of their index. */
typedef struct trace_cells {
    vi parts[AXIS_COUNT];
} trace_cells;

SIMD_INLINE trace_cells cells_on_way(const trace_job *job, const grid *cells,
                                     const vf start[AXIS_COUNT], const vf travel[AXIS_COUNT],
                                     vf share) {
    trace_cells found;
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        found.parts[axis] = vi_from_float(place_in_domain(
                                job, cells, axis, vf_fma(travel[axis], share, start[axis]))) *
                            (int32_t)cells->stride[axis];
    return found;
}

SIMD_INLINE vi is_air(const float *solid, vi index, vi lanes) {
    return vf_gather(solid, index & lanes) == 0;
}

/* Whether air joins one cell to the next through faces. The cells of a slanting wall only meet at
 * their edges, and nothing may slip between them. */
SIMD_INLINE vi can_pass(const float *solid, trace_cells from, trace_cells to, vi lanes) {
    const vi first = from.parts[0] + from.parts[1] + from.parts[2],
             last = to.parts[0] + to.parts[1] + to.parts[2];
    vi passes = {0};
    for (int out = 0; out < AXIS_COUNT && vi_any(lanes & ~passes); out++) {
        vi leaves = is_air(solid, first + to.parts[out] - from.parts[out], lanes);
        for (int in = 0; in < AXIS_COUNT && vi_any(lanes & ~passes); in++)
            if (in != out)
                passes |= leaves & is_air(solid, last - to.parts[in] + from.parts[in], lanes);
    }
    return passes & is_air(solid, last, lanes);
}

/* The share of its way that each trace goes before it would meet a solid. */
static vf share_before_solids(const trace_job *job, const grid *cells, const vf start[AXIS_COUNT],
                              const vf travel[AXIS_COUNT], vi lanes) {
    vf length = vf_sqrt(travel[0] * travel[0] + travel[1] * travel[1] + travel[2] * travel[2]);
    vf strides = -vf_floor(length * (-1 / TRACE_STRIDE)), share = vf_set(1);
    trace_cells from = cells_on_way(job, cells, start, travel, vf_set(0));
    for (int stride = 1; vi_any(lanes &= strides >= (float)stride); stride++) {
        const trace_cells to =
            cells_on_way(job, cells, start, travel, vf_min((float)stride / strides, vf_set(1)));
        vi is_stopped = lanes & ~can_pass(job->air->solid, from, to, lanes);
        share = vf_select(is_stopped, (float)(stride - 1) / strides, share);
        lanes &= ~is_stopped;
        from = to;
    }
    return share;
}

/* By the midpoint rule. */
static void trace(const trace_job *job, const grid *cells, const sample_run *run, vi lanes,
                  float cells_per_speed) {
    vf travel[AXIS_COUNT], middle[AXIS_COUNT], share = vf_set(1);
    find_travel(job, cells, run->places, lanes, cells_per_speed, travel);
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        middle[axis] = vf_fma(travel[axis], vf_set(0.5f), run->places[axis]);
    find_travel(job, cells, middle, lanes, cells_per_speed, travel);
    if (job->air->solid && may_meet_solids(job, run->places, travel))
        share = share_before_solids(job, cells, run->places, travel, lanes);
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        vf_store(job->landing[axis] + run->at, vf_fma(travel[axis], share, run->places[axis]));
}

/* ---- Sharing out ---- */

/* Closes the cells that no way through faces joins to the one that the trace ends in, which has the
 * most weight. They are behind a slanting wall. */
static void close_cut_off_cells(const vf weights[CORNERS], vf open[CORNERS]) {
    enum { LONGEST_WAY = 4 };
    vf most = weights[0];
    for (int corner = 1; corner < CORNERS; corner++)
        most = vf_max(most, weights[corner]);
    vi joined[CORNERS];
    for (int corner = 0; corner < CORNERS; corner++)
        joined[corner] = (weights[corner] == most) & (open[corner] != 0);
    for (int step = 0; step < LONGEST_WAY; step++)
        for (int corner = 0; corner < CORNERS; corner++)
            joined[corner] |= (joined[corner ^ 1] | joined[corner ^ 2] | joined[corner ^ 4]) &
                              (open[corner] != 0);
    for (int corner = 0; corner < CORNERS; corner++)
        open[corner] = vf_keep(joined[corner], open[corner]);
}

/* Gives the weight of samples in solids to the others. */
static void leave_out_solids(const trace_job *job, const grid *cells, ptrdiff_t at, vi lanes,
                             stencil *self) {
    vf open[CORNERS] = {{0}}, total = {0};
    vi left = lanes, is_by_solid = {0};
    for (ptrdiff_t offset; vi_any(left);) {
        vi group = take_group(self->offset, &left, &offset);
        UNROLLED
        for (int corner = 0; corner < CORNERS; corner++)
            open[corner] +=
                vf_keep(group, vf_load(job->open + offset + corner_step(cells, corner)));
    }
    UNROLLED
    for (int corner = 0; corner < CORNERS; corner++)
        is_by_solid |= open[corner] == 0;
    if (job->placement == CENTRED && vi_any(lanes & is_by_solid))
        close_cut_off_cells(self->weights, open);
    UNROLLED
    for (int corner = 0; corner < CORNERS; corner++)
        total += self->weights[corner] *= open[corner];
    vi lands = total > LEAST_OPEN_WEIGHT;
    vf scale = vf_keep(lands, 1 / total);
    UNROLLED
    for (int corner = 0; corner < CORNERS; corner++)
        self->weights[corner] *= scale;
    self->weights[0] = vf_select(lands, self->weights[0], vf_set(1));
    self->offset = vi_select(lands, self->offset, vi_set((int32_t)at));
}

/* Traces may end in the ghosts past an open or a periodic side. `leaves` gets those that do the
 * first. */
SIMD_INLINE stencil landing_of(const trace_job *job, const grid *cells, ptrdiff_t at, vi lanes,
                               vi *leaves) {
    vf places[AXIS_COUNT];
    *leaves = (vi){0};
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        places[axis] = vf_load(job->landing[axis] + at);
        if (grid_is_periodic(cells, axis)) {
            places[axis] = wrapped(places[axis], cells->size[axis]);
            continue;
        }
        float first = (float)job->parts.low[axis], last = (float)(job->parts.high[axis] - 1);
        places[axis] = vf_clamp(places[axis], vf_set(first - grid_is_open(cells, axis, 0)),
                                vf_set(last + grid_is_open(cells, axis, 1)));
        *leaves |= (places[axis] < first) | (places[axis] > last);
    }
    stencil self = stencil_at(cells, places, job->samples.high);
    if (job->open)
        leave_out_solids(job, cells, at, lanes, &self);
    return self;
}

static void trace_back(void *context, size_t layer, size_t worker) {
    (void)worker;
    const trace_job job = *(const trace_job *)context;
    const grid cells = job.air->grid;
    FOR_EACH_SAMPLE_RUN(job, &cells, layer, run)
        trace(&job, &cells, &run, run.takes_part, -job.cells_per_speed);
}

static void scatter_claims(void *context, size_t layer, size_t worker) {
    (void)worker;
    const trace_job job = *(const trace_job *)context;
    const grid cells = job.air->grid;
    FOR_EACH_SAMPLE_RUN(job, &cells, layer, run) {
        vi leaves;
        const stencil donors = landing_of(&job, &cells, run.at, run.takes_part, &leaves);
        scatter(&cells, job.claimed, &donors, run.takes_part, vf_set(1));
    }
}

static void find_offers(void *context, size_t layer, size_t worker) {
    (void)worker;
    const trace_job job = *(const trace_job *)context;
    const grid cells = job.air->grid;
    FOR_EACH_VECTOR(&cells, job.samples, layer, at) {
        vf claims = vf_max(vf_load(job.claimed + at), vf_set(1));
        for (const traced_field *each = job.fields; each < job.fields + job.field_count; each++)
            vf_store(each->offers + at, vf_load(each->values + at) / claims);
    }
}

/* Only donors with something left need to be traced on. */
static void gather_and_trace_on(void *context, size_t layer, size_t worker) {
    (void)worker;
    const trace_job job = *(const trace_job *)context;
    const grid cells = job.air->grid;
    FOR_EACH_SAMPLE_RUN(job, &cells, layer, run) {
        vi leaves, has_left = run.takes_part & (vf_load(job.claimed + run.at) < 1);
        const stencil donors = landing_of(&job, &cells, run.at, run.takes_part, &leaves);
        for (const traced_field *each = job.fields; each < job.fields + job.field_count; each++)
            vf_store(each->received + run.at,
                     vf_select(run.takes_part,
                               gather(&cells, each->offers, &donors, run.takes_part),
                               vf_load(each->offers + run.at)));
        if (vi_any(has_left))
            trace(&job, &cells, &run, has_left, job.cells_per_speed);
    }
}

/* Beside an open side, what is unclaimed is what cells beyond it would have claimed. */
static void scatter_leftovers(void *context, size_t layer, size_t worker) {
    (void)worker;
    const trace_job job = *(const trace_job *)context;
    const grid cells = job.air->grid;
    vf lost = {0};
    FOR_EACH_SAMPLE_RUN(job, &cells, layer, run) {
        vf unclaimed = 1 - vf_load(job.claimed + run.at);
        vi leaves, has_left = run.takes_part & (unclaimed > 0);
        const stencil targets = landing_of(&job, &cells, run.at, has_left, &leaves);
        for (int field = 0; field < job.field_count; field++) {
            vf amounts = unclaimed * vf_load(job.fields[field].offers + run.at);
            scatter(&cells, job.fields[field].received, &targets,
                    has_left & ~leaves & (amounts != 0), amounts);
            if (field == TRACED_FIRST_CARRIED)
                lost += vf_keep(has_left & leaves, amounts);
        }
    }
    job.air->partials[layer].values[0] = vf_sum(lost);
}

/* ---- The fix for clumping ---- */

/* The share of the fuller one's contents that makes two fills equal: positive from a to b. */
SIMD_INLINE vf evening_share(vi lanes, vf a, vf b) {
    return vf_keep(lanes & (a != b), 0.5f * (a - b) / vf_max(a, b));
}

SIMD_INLINE vi open_lanes(const trace_job *job, vi lanes, ptrdiff_t at) {
    return job->open ? lanes & (vf_load(job->open + at) != 0) : lanes;
}

SIMD_INLINE void even_out_vectors(const trace_job *job, vi lanes, ptrdiff_t a, ptrdiff_t b) {
    const float *fill = job->fields[TRACED_FILL].received;
    lanes = open_lanes(job, open_lanes(job, lanes, a), b);
    vf share = evening_share(lanes, vf_load(fill + a), vf_load(fill + b));
    for (const traced_field *each = job->fields; each < job->fields + job->field_count; each++) {
        vf moved = vf_keep(lanes, share * lanes_by_sign(share, vf_load(each->received + a),
                                                        vf_load(each->received + b)));
        vf_store(each->received + a, vf_load(each->received + a) - moved);
        vf_store(each->received + b, vf_load(each->received + b) + moved);
    }
}

SIMD_INLINE void even_out_rows(const trace_job *job, ptrdiff_t a, ptrdiff_t b) {
    for (int x = 0; x < job->parts.high[AXIS_X]; x += SIMD_LANES)
        even_out_vectors(job,
                         lanes_within(x, job->parts.high[AXIS_X]) &
                             ~lanes_within(x, job->parts.low[AXIS_X]),
                         a + x, b + x);
}

/* Pairs are neighbouring lanes. */
SIMD_INLINE void even_out_in_row(const trace_job *job, ptrdiff_t row, int first) {
    const vi partner = vi_ramp() ^ 1;
    for (int x = first; x + 1 < job->parts.high[AXIS_X]; x += SIMD_LANES) {
        vi lanes = open_lanes(job, lanes_within(x, job->parts.high[AXIS_X]), row + x);
        lanes &= (vi)lanes_permute((vf)lanes, partner);
        vf fill = vf_load(job->fields[TRACED_FILL].received + row + x);
        vf share = vf_max(evening_share(lanes, fill, lanes_permute(fill, partner)), vf_set(0));
        for (const traced_field *each = job->fields; each < job->fields + job->field_count;
             each++) {
            vf own = vf_load(each->received + row + x), given = vf_keep(lanes, share * own);
            vf_store(each->received + row + x, own + (lanes_permute(given, partner) - given));
        }
    }
}

/* The first sample along an axis that takes part and has this parity. */
SIMD_INLINE int first_with_parity(const trace_job *job, int axis, int parity) {
    return parity < job->parts.low[axis] ? parity + 2 : parity;
}

/* Even pairs, then odd pairs, then the pair across a periodic side. */
static void even_out(void *context, size_t layer, size_t worker) {
    (void)worker;
    const evening_job *how = context;
    const trace_job job = *how->job;
    const grid cells = job.air->grid;
    const int y = (int)layer, axis = how->axis, last = job.parts.high[axis] - 1;
    const int near = job.parts.low[AXIS_Z], far = job.parts.high[AXIS_Z];
    const bool has_seam = grid_is_periodic(&cells, axis) && last > 0;
    if (y < job.parts.low[AXIS_Y] || y >= job.parts.high[AXIS_Y])
        return;
    if (axis == AXIS_Y) {
        bool is_paired = y < last ? y % 2 == how->parity : has_seam && how->parity == 2;
        for (int z = near; is_paired && z < far; z++)
            even_out_rows(&job, grid_index(&cells, 0, y, z),
                          grid_index(&cells, 0, y < last ? y + 1 : 0, z));
        return;
    }
    for (int parity = 0; parity < 2; parity++) {
        int first = first_with_parity(&job, axis, parity);
        for (int z = near; axis == AXIS_X && z < far; z++)
            even_out_in_row(&job, grid_index(&cells, 0, y, z), first);
        for (int z = first; axis == AXIS_Z && z < last; z += 2)
            even_out_rows(&job, grid_index(&cells, 0, y, z), grid_index(&cells, 0, y, z + 1));
    }
    for (int z = near; has_seam && axis == AXIS_X && z < far; z++)
        even_out_vectors(&job, lanes_within(0, 1), grid_index(&cells, last, y, z),
                         grid_index(&cells, 0, y, z));
    if (has_seam && axis == AXIS_Z)
        even_out_rows(&job, grid_index(&cells, 0, y, last), grid_index(&cells, 0, y, 0));
}

const trace_kernels SIMD_NAME(trace_kernels) = {trace_back,          scatter_claims,    find_offers,
                                                gather_and_trace_on, scatter_leftovers, even_out};
