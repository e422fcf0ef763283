/* Each kernel works on a copy of its air, which its stores can't alias. */
#include "libsmoke/solver/air/air.h"

#include "libsmoke/solver/air/rows.h"

/* An air_stretch in the making, whose y_ahead is negated. */
typedef struct stretch_lanes {
    vf y_ahead, y_behind, skew, squares, fourths;
} stretch_lanes;

/* Takes the mean spreads of two rows of cells, or with NULL those of one. */
SIMD_INLINE void stretch_lanes_add(stretch_lanes *self, vi within, const air_row *row, int x,
                                   const air_row *other, int other_x) {
    vf spreads[AXIS_COUNT];
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        vf spread = air_spread(row, axis, x);
        spreads[axis] =
            vf_keep(within, other ? 0.5f * (spread + air_spread(other, axis, other_x)) : spread);
    }
    const vf along_x = spreads[AXIS_X], along_y = spreads[AXIS_Y], along_z = spreads[AXIS_Z];
    const vf level = along_x + along_z;
    self->y_ahead =
        vf_min(self->y_ahead, vf_min(vf_min(along_x, along_z), vf_min(level, -along_y)));
    self->y_behind =
        vf_max(self->y_behind, vf_max(vf_max(along_x, along_z), vf_max(level, -along_y)));
    self->skew = vf_max(self->skew, vf_abs(along_x - along_z));
    if (other)
        return;
    vf square = vf_fma(along_x, along_x, vf_fma(along_y, along_y, along_z * along_z));
    self->squares += square;
    self->fourths = vf_fma(square, square, self->fourths);
}

SIMD_INLINE air_stretch stretch_lanes_finish(const stretch_lanes *self) {
    const float along_axis = 2.0f / 3;
    return (air_stretch){vf_largest(-self->y_ahead), vf_largest(self->y_behind),
                         vf_largest(self->skew), along_axis * vf_sum(self->squares),
                         along_axis * along_axis * vf_sum(self->fourths)};
}

static void measure_layer(void *context, size_t layer, size_t worker) {
    (void)worker;
    const air self = *(const air *)context;
    const grid *cells = &self.grid;
    int y = (int)layer, width = cells->size[AXIS_X];
    if (y == cells->size[AXIS_Y])
        return;
    const air_layer rows = air_layer_at(&self, y);
    vf speed = {0}, divergence = {0};
    stretch_lanes stretches = {{0}};
    FOR_EACH_ROW(rows.own, cells->size[AXIS_Z], z) {
        const air_row row = air_row_at(&rows, z);
        FOR_EACH_X(cells, rows.own.tiles[z], width, x) {
            vi within = lanes_within(x, width);
            vf fastest = vf_max(vf_abs(vf_load(row.lower[AXIS_X] + x)),
                                vf_max(vf_abs(vf_load(row.lower[AXIS_Y] + x)),
                                       vf_abs(vf_load(row.lower[AXIS_Z] + x))));
            stretch_lanes_add(&stretches, within, &row, x, NULL, 0);
            speed = vf_max(speed, vf_keep(within, fastest));
            divergence = vf_max(divergence, vf_keep(within, vf_abs(air_inflow(&row, x))));
        }
    }
    double *found = self.partials[layer].values;
    found[AIR_SPEED] = vf_largest(speed);
    found[AIR_DIVERGENCE] = vf_largest(divergence);
    self.stretches[layer] = stretch_lanes_finish(&stretches);
}

/* A face on an upper side stretches like the cell beside it. */
SIMD_INLINE air_stretch measure_faces_across(const air *self, int axis, int y) {
    const grid *cells = &self->grid;
    const int width = cells->size[AXIS_X], depth = cells->size[AXIS_Z];
    const air_layer rows = air_layer_at(self, y), before = air_layer_at(self, y - (axis == AXIS_Y));
    stretch_lanes stretches = {{0}};
    FOR_EACH_ROW(rows.own, depth, z) {
        const air_row row = air_row_at(&rows, z), other = air_row_at(&before, z - (axis == AXIS_Z));
        const bool is_last = (axis == AXIS_Y ? y : z) == cells->size[axis] - 1;
        FOR_EACH_X(cells, rows.own.tiles[z], width, x) {
            const vi within = lanes_within(x, width);
            stretch_lanes_add(&stretches, within, &row, x, &other, x - (axis == AXIS_X));
            if (axis == AXIS_X ? x + SIMD_LANES >= width : is_last)
                stretch_lanes_add(&stretches, axis == AXIS_X ? vi_ramp() == width - 1 - x : within,
                                  &row, x, NULL, 0);
        }
    }
    return stretch_lanes_finish(&stretches);
}

static void measure_faces(void *context, size_t layer, size_t worker) {
    (void)worker;
    const face_stretch_job *job = context;
    const air self = *job->air;
    const int y = (int)layer;
    const air_stretch of_cells = air_stretch_of_both(
        self.stretches[y], self.stretches[grid_fold(&self.grid, CENTRED, AXIS_Y, y - 1)]);
    const bool is_calm =
        of_cells.y_ahead <= job->calm.y_ahead && of_cells.y_behind <= job->calm.y_behind;
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        job->found[y][axis] = is_calm ? of_cells : measure_faces_across(&self, axis, y);
}

static void inflow_of_layer(const air *shared, int y, float *inflow) {
    const air self = *shared;
    const grid *cells = &self.grid;
    const air_layer rows = air_layer_at(&self, y);
    int width = cells->size[AXIS_X];
    FOR_EACH_ROW(rows.own, cells->size[AXIS_Z], z) {
        const air_row row = air_row_at(&rows, z);
        FOR_EACH_X(cells, rows.own.tiles[z], width, x)
            vf_store(inflow + row.start + x, vf_keep(lanes_within(x, width), air_inflow(&row, x)));
    }
}

SIMD_INLINE vi is_open(const float *solid, const face_row *row, int x) {
    return vf_load(solid + row->above + x) + vf_load(solid + row->below + x) == 0;
}

SIMD_INLINE void subtract_gradient_along(const gradient_job *job, int axis, int y) {
    const grid cells = job->air->grid;
    const cell_box faces = grid_samples(&cells, axis);
    const float *pressure = job->pressure, *gates = job->gates[axis];
    const face_layer layer = face_layer_at(&cells, axis, y);
    float *component = job->air->velocity[axis];
    FOR_EACH_ROW(layer.faces, y < faces.high[AXIS_Y] ? faces.high[AXIS_Z] : 0, z) {
        vf gate = vf_set(gates && axis != AXIS_X ? gates[axis == AXIS_Y ? y : z] : 1);
        if (gate[0] == 0)
            continue;
        const face_row row = face_row_at(&cells, &layer, axis, z);
        float *velocity = component + row.faces;
        const float *solid = air_solid_near(job->air, y, z);
        bool is_plain =
            !solid && !(gates && axis == AXIS_X) && row.above_factor == row.below_factor;
        FOR_EACH_RUN(&cells, row.tiles, cells.size[AXIS_X], run) {
            bool has_last = run.end < cells.size[AXIS_X] || grid_is_open(&cells, AXIS_X, 1);
            int end = run.end + (axis == AXIS_X && has_last);
            int x = run.begin;
            for (; is_plain && x + SIMD_LANES <= end; x += SIMD_LANES)
                vf_store(velocity + x, vf_fma(vf_load(pressure + row.below + x) -
                                                  vf_load(pressure + row.above + x),
                                              gate, vf_load(velocity + x)));
            for (; x < end; x += SIMD_LANES) {
                vi changes = lanes_within(x, end);
                if (solid)
                    changes &= is_open(solid, &row, x);
                if (gates && axis == AXIS_X) {
                    gate = vf_load(gates + x);
                    changes &= gate != 0;
                }
                vf rise = vf_load(pressure + row.above + x) * row.above_factor -
                          vf_load(pressure + row.below + x) * row.below_factor;
                vf_store(velocity + x, vf_load(velocity + x) - vf_keep(changes, gate * rise));
            }
        }
    }
}

static void subtract_gradient(void *context, size_t layer, size_t worker) {
    (void)worker;
    const gradient_job *job = context;
    subtract_gradient_along(job, AXIS_X, (int)layer);
    subtract_gradient_along(job, AXIS_Y, (int)layer);
    subtract_gradient_along(job, AXIS_Z, (int)layer);
    (job->is_last ? air_bound_layer : air_close_layer)(job->air, layer, worker);
}

static void stop_at_solids(void *context, size_t layer, size_t worker) {
    (void)worker;
    const air self = *(const air *)context;
    const grid *cells = &self.grid;
    int y = (int)layer;
    UNROLLED
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const cell_box faces = grid_samples(cells, axis);
        const face_layer rows = face_layer_at(cells, axis, y);
        FOR_EACH_ROW(rows.faces, y < faces.high[AXIS_Y] ? faces.high[AXIS_Z] : 0, z) {
            if (!air_solid_near(&self, y, z))
                continue;
            const face_row row = face_row_at(cells, &rows, axis, z);
            float *velocity = self.velocity[axis] + row.faces;
            FOR_EACH_X(cells, rows.faces.tiles[z], faces.high[AXIS_X], x) {
                vi open = is_open(self.solid, &row, x);
                if (vi_any(~open))
                    vf_store(velocity + x, vf_keep(open, vf_load(velocity + x)));
            }
        }
    }
}

/* Floats sum one strip of a layer, and doubles sum the strips. */
static void total_layer(const grid *cells, const float *values, int placement, int y,
                        field_totals *totals) {
    const cell_box samples = grid_samples(cells, placement);
    const grid_layer layer = grid_layer_at(cells, y);
    tile_mask any_tiles = 0;
    for (int z = 0; z < cells->size[AXIS_Z]; z += TILE_EDGE)
        any_tiles |= layer.tiles[z];
    vf largest = vf_set(totals->largest);
    FOR_EACH_X(cells, any_tiles, samples.high[AXIS_X], x) {
        vi within = lanes_within(x, samples.high[AXIS_X]);
        vf sum = {0}, squares = {0}, moment_z = {0};
        FOR_EACH_ROW(layer, samples.high[AXIS_Z], z) {
            if (!tiles_hold(layer.tiles[z], MIN(x, cells->size[AXIS_X] - 1)))
                continue;
            vf value = vf_keep(within, vf_load(values + layer.starts[z] + x));
            sum += value;
            squares = vf_fma(value, value, squares);
            moment_z = vf_fma(value, vf_set((float)z), moment_z);
            largest = vf_max(largest, vf_abs(value));
        }
        double strip = vf_sum(sum);
        totals->sum += strip;
        totals->sum_of_squares += vf_sum(squares);
        totals->moment[AXIS_X] += vf_sum(sum * vf_ramp(x));
        totals->moment[AXIS_Y] += strip * y;
        totals->moment[AXIS_Z] += vf_sum(moment_z);
    }
    totals->largest = vf_largest(largest);
}

static field_totals total(const grid *cells, const float *values, int placement) {
    field_totals totals = {0};
    for (int y = 0; y < grid_extent(cells, placement, AXIS_Y); y++)
        total_layer(cells, values, placement, y, &totals);
    return totals;
}

const air_kernels SIMD_NAME(air_kernels) = {measure_layer,     measure_faces,  inflow_of_layer,
                                            subtract_gradient, stop_at_solids, total};
