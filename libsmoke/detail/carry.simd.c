#include "libsmoke/detail/carry.h"

#include "common/memory.h"
#include "libsmoke/field/color_vectors.h"
#include "libsmoke/field/grid.h"

/* Cells by which a colour's lookup may move. Colours go on further than this beyond the smoke. */
#define MOST_COLOR_SHIFT 1.5f

/* For the nodes of one tile, how far back the air came from, in cells. */
typedef struct node_tile {
    float *offsets;
    int first[3], last[3];        /* inclusive, counted across the whole domain */
    ptrdiff_t length, row, slice; /* X, Y and Z follow one another within a row */
    float per_cell;
} node_tile;

SIMD_INLINE float *node_row(const node_tile *tile, int y, int z) {
    return tile->offsets + (y - tile->first[1]) * tile->row + (z - tile->first[2]) * tile->slice;
}

SIMD_INLINE int floor_to_int(float value) {
    int truncated = (int)value;
    return truncated - ((float)truncated > value);
}

/* Interpolates the coarse offsets to the nodes, an axis at a time. */
static void fill_nodes(const node_tile *tile, const cell_grid offsets[3]) {
    enum { ROWS = TILE_CELLS + 2 };
    float spacing = 1 / tile->per_cell;
    int low_y = floor_to_int((float)tile->first[1] * spacing - 0.5f);
    int low_z = floor_to_int((float)tile->first[2] * spacing - 0.5f);
    for (int x = tile->first[0]; x <= tile->last[0]; x += SIMD_LANES) {
        vf limit = vf_set((float)offsets->size[0] - 0.5f);
        stretch along = stretch_at(vf_min(vf_ramp(x) * spacing - 0.5f, limit));
        for (int axis = 0; axis < 3; axis++) {
            vf rows[ROWS][ROWS];
            for (int k = 0; k < ROWS; k++)
                for (int j = 0; j < ROWS; j++)
                    rows[k][j] = stretch_row(
                        &along, cell_grid_row(&offsets[axis], MIN(low_y + j, offsets->size[1]),
                                              MIN(low_z + k, offsets->size[2])));
            for (int z = tile->first[2]; z <= tile->last[2]; z++) {
                float at_z = (float)(z - tile->first[2]) * spacing + 0.5f;
                int k = (int)at_z;
                vf column[ROWS];
                for (int j = 0; j < ROWS; j++)
                    column[j] = vf_lerp(rows[k][j], rows[k + 1][j], vf_set(at_z - (float)k));
                for (int y = tile->first[1]; y <= tile->last[1]; y++) {
                    float at_y = (float)(y - tile->first[1]) * spacing + 0.5f;
                    int j = (int)at_y;
                    vf_store(node_row(tile, y, z) + axis * tile->length + x,
                             vf_lerp(column[j], column[j + 1], vf_set(at_y - (float)j)));
                }
            }
        }
    }
}

static void add_swirl(const node_tile *tile, const swirl *one) {
    float centre[3] = {one->position.x, one->position.y, one->position.z};
    float radius = one->radius * tile->per_cell;
    int first[3], last[3];
    for (int axis = 2; axis >= 0; axis--) {
        centre[axis] = (centre[axis] + 0.5f) * tile->per_cell;
        first[axis] = MAX(floor_to_int(centre[axis] - radius) + 1, tile->first[axis]);
        last[axis] = MIN((int)(centre[axis] + radius), tile->last[axis]);
        if (first[axis] > last[axis])
            return;
    }
    vec3 turn = vec3_scale(one->turn, -1 / tile->per_cell);
    float falloff = 1 / (radius * radius);
    ptrdiff_t length = tile->length;
    for (int x = first[0]; x <= last[0]; x += SIMD_LANES) {
        vf dx = vf_ramp(x) - centre[0];
        vf inside_x = 1 - dx * dx * falloff;
        for (int z = first[2]; z <= last[2]; z++) {
            float dz = (float)z - centre[2];
            vf inside_xz = inside_x - dz * dz * falloff;
            vf along_y = turn.z * dx - turn.x * dz;
            for (int y = first[1]; y <= last[1]; y++) {
                float dy = (float)y - centre[1];
                vf weight = vf_max(inside_xz - dy * dy * falloff, vf_set(0));
                weight *= weight;
                float *at = node_row(tile, y, z) + x;
                vf along_x = vf_set(turn.y * dz - turn.z * dy), along_z = turn.x * dy - turn.y * dx;
                vf_store(at, vf_fma(weight, along_x, vf_load(at)));
                vf_store(at + length, vf_fma(weight, along_y, vf_load(at + length)));
                vf_store(at + 2 * length, vf_fma(weight, along_z, vf_load(at + 2 * length)));
            }
        }
    }
}

static void add_swirls(const node_tile *tile, const eddy_set *eddies, int tile_y, int tile_z) {
    int first_y = MAX(tile_y - 1, 0), end_y = MIN(tile_y + 2, eddies->tiles[0]);
    for (int z = MAX(tile_z - 1, 0); z < MIN(tile_z + 2, eddies->tiles[1]); z++) {
        const uint32_t *first = eddies->tile_first + (ptrdiff_t)z * eddies->tiles[0];
        for (uint32_t i = first[first_y]; i < first[end_y]; i++)
            add_swirl(tile, &eddies->sorted[i]);
    }
}

/* The offsets along one axis for the 2 x 2 rows of voxels between four rows of nodes. */
SIMD_INLINE void spread_nodes(const node_tile *tile, const stretch *along, const float *nodes,
                              vf rows[4]) {
    vf low_near = stretch_row(along, nodes), high_near = stretch_row(along, nodes + tile->row);
    vf low_far = stretch_row(along, nodes + tile->slice);
    vf high_far = stretch_row(along, nodes + tile->slice + tile->row);
#pragma GCC unroll 2
    for (int k = 0; k < 2; k++) {
        vf weight = vf_set(k ? 0.75f : 0.25f);
        vf low = vf_lerp(low_near, low_far, weight), high = vf_lerp(high_near, high_far, weight);
        rows[2 * k] = vf_lerp(low, high, vf_set(0.25f));
        rows[2 * k + 1] = vf_lerp(low, high, vf_set(0.75f));
    }
}

/* Where the air in the 2 x 2 rows of voxels from (x, y, z) came from. */
SIMD_INLINE void trace_rows(const carry_job *job, const node_tile *tile, const stretch *along,
                            int x, int y, int z, lookup found[4]) {
    const fine_grid *source = job->layers->source;
    float ratio = (float)source->factor / (float)job->layers->target->factor,
          shift = ratio / 2 - 0.5f;
    vf reach = vf_set((float)source->factor), offsets[3][4];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        spread_nodes(tile, along, node_row(tile, y / 2, z / 2) + axis * tile->length,
                     offsets[axis]);
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
        vf3 from = {
            vf_fma(offsets[0][row], reach, vf_ramp(x) * ratio + shift),
            vf_fma(offsets[1][row], reach, vf_set((float)(y + (row & 1)) * ratio + shift)),
            vf_fma(offsets[2][row], reach, vf_set((float)(z + (row >> 1)) * ratio + shift))};
        found[row] = locate_voxels(&source->voxels, from);
    }
}

/* Fills the 2 x 2 rows of voxels from (x, y, z), and returns their sum. */
SIMD_INLINE vf fill_rows(const carried_layer *layer, const lookup found[4], int x, int y, int z) {
    const voxel_grid source = layer->source->voxels, voxels = layer->target->voxels;
    const int factor = layer->target->factor;
    const vi inside = vi_ramp() < voxels.size[0] - x;
    vf sums = {0};
    for (int row = 0; row < 4; row++) {
        vf level = vf_keep(inside, read_level(&source, &found[row]));
        uint16_t *to = voxel_grid_row(&voxels, y + (row & 1), z + (row >> 1)) + x;
        codes_store(to, level);
        prefetch_above(to, factor * voxels.row);
        prefetch_above(source.codes + found[row].index[SIMD_LANES / 2],
                       source.slice + (factor + 1) * source.row);
        sums += level;
    }
    return sums;
}

/* Whether the vectors of voxels from x, in a row of cells, are worth carrying. Clears any that are
 * within the span and not. */
SIMD_INLINE bool open_vectors(const carried_layer *layer, int x, int y, int z) {
    const fine_grid *target = layer->target;
    const row_span span = *fine_grid_span(target, y, z);
    const int shift = __builtin_ctz((unsigned)target->factor);
    if (x < span.begin || x >= span.end)
        return false;
    if (x < target->voxels.size[0] &&
        vi_any(vf_pick(cell_grid_row(layer->wanted, y, z) + (x >> shift), vi_ramp() >> shift) >
               layer->faint))
        return true;
    clear_vectors(target, x, y, z);
    return false;
}

/* The layers share their traces. */
static void carry_row(const carry_job *job, const node_tile *tile, int y, int z) {
    const int factor = job->layers->target->factor;
    row_span all = {0};
    for (int layer = 0; layer < job->layer_count; layer++)
        all = span_union(all, *fine_grid_span(job->layers[layer].target, y, z));
    for (int x = all.begin; x < all.end; x += SIMD_LANES) {
        const carried_layer *open[LAYER_COUNT];
        int count = 0;
        for (int layer = 0; layer < job->layer_count; layer++)
            if (open_vectors(&job->layers[layer], x, y, z))
                open[count++] = &job->layers[layer];
        stretch along = stretch_at(vf_ramp(x) * 0.5f + 0.25f);
        vf sums[LAYER_COUNT] = {{0}};
        for (int k = z * factor; count > 0 && k < (z + 1) * factor; k += 2) {
            for (int j = y * factor; j < (y + 1) * factor; j += 2) {
                lookup found[4];
                trace_rows(job, tile, &along, x, j, k, found);
                for (int layer = 0; layer < count; layer++)
                    sums[layer] += fill_rows(open[layer], found, x, j, k);
            }
        }
        for (int layer = 0; layer < count; layer++)
            add_to_means(open[layer]->target, cell_grid_row(&open[layer]->target->means, y, z), x,
                         sums[layer]);
    }
}

static cell_box cells_of_tile(const fine_grid *of, int tile_y, int tile_z) {
    return (cell_box){{0, tile_y * TILE_CELLS, tile_z * TILE_CELLS},
                      {of->cells[0], MIN((tile_y + 1) * TILE_CELLS, of->cells[1]),
                       MIN((tile_z + 1) * TILE_CELLS, of->cells[2])}};
}

static node_tile nodes_of_tile(const fine_grid *of, cell_box cells, row_span voxels,
                               float *scratch) {
    int per_cell = of->factor / 2;
    node_tile tile = {.offsets = scratch,
                      .first = {voxels.begin / 2, cells.low[1] * per_cell, cells.low[2] * per_cell},
                      .last = {voxels.end / 2, cells.high[1] * per_cell, cells.high[2] * per_cell},
                      .length = node_row_length(of),
                      .per_cell = (float)per_cell};
    tile.row = 3 * tile.length;
    tile.slice = tile.row * nodes_across_tile(of);
    return tile;
}

static void carry_tile(const carry_job *job, int tile_y, int tile_z, float *scratch) {
    const cell_box cells = cells_of_tile(job->layers->target, tile_y, tile_z);
    row_span all = {0, 0};
    for (const carried_layer *layer = job->layers; layer < job->layers + job->layer_count; layer++)
        for (int z = cells.low[2]; z < cells.high[2]; z++)
            for (int y = cells.low[1]; y < cells.high[1]; y++)
                all = span_union(all, open_row(layer->target, layer->runs, y, z));
    if (all.end == 0)
        return;
    const node_tile tile = nodes_of_tile(job->layers->target, cells, all, scratch);
    fill_nodes(&tile, job->offsets);
    add_swirls(&tile, job->eddies, tile_y, tile_z);
    for (int z = cells.low[2]; z < cells.high[2]; z++)
        for (int y = cells.low[1]; y < cells.high[1]; y++)
            carry_row(job, &tile, y, z);
}

/* ---- Colour ---- */

static void stir_row(const stir_job *job, const node_tile *tile, int y, int z) {
    const float spacing = 1 / tile->per_cell;
    for (int x = tile->first[0]; x <= tile->last[0]; x += SIMD_LANES) {
        vf shift[3];
        for (int axis = 0; axis < 3; axis++)
            shift[axis] =
                vf_clamp(vf_load(node_row(tile, y, z) + axis * tile->length + x) * job->steps,
                         vf_set(-MOST_COLOR_SHIFT), vf_set(MOST_COLOR_SHIFT));
        vf3 color = sample_colors(job->from, (vf3){vf_ramp(x) * spacing + shift[0],
                                                   (float)y * spacing + shift[1],
                                                   (float)z * spacing + shift[2]});
        vi_store((int32_t *)color_grid_row(job->to, y, z) + x,
                 color_code(color.x, 0) | color_code(color.y, 1) | color_code(color.z, 2));
    }
}

/* It does every node that a sample of the smoke can read. Those on a border are the next tile's. */
static void stir_tile(const stir_job *job, int tile_y, int tile_z, float *scratch) {
    const fine_grid *smoke = job->smoke;
    const cell_box cells = cells_of_tile(smoke, tile_y, tile_z);
    row_span all = {0, 0};
    for (int z = MAX(cells.low[2] - 2, 0); z < MIN(cells.high[2] + 1, smoke->cells[2]); z++)
        for (int y = MAX(cells.low[1] - 2, 0); y < MIN(cells.high[1] + 1, smoke->cells[1]); y++)
            all = span_union(all, *fine_grid_span(smoke, y, z));
    if (all.end == 0)
        return;
    all = (row_span){MAX(all.begin - 2, 0), MIN(all.end + 2, smoke->voxels.size[0])};
    const node_tile tile = nodes_of_tile(smoke, cells, all, scratch);
    memset(scratch, 0, carry_scratch_count(smoke) * sizeof *scratch);
    add_swirls(&tile, job->eddies, tile_y, tile_z);
    for (int z = tile.first[2]; z < tile.last[2] + (cells.high[2] == smoke->cells[2]); z++)
        for (int y = tile.first[1]; y < tile.last[1] + (cells.high[1] == smoke->cells[1]); y++)
            stir_row(job, &tile, y, z);
}

const carry_kernels SIMD_NAME(carry_kernels) = {carry_tile, stir_tile};
