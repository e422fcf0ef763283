#include "libsmoke/io/vdb_grid.h"

#include <math.h>
#include <stdio.h>
#include <zlib.h>

enum { EDGE = SMOKE_BRICK_EDGE, ZIPPED = 1, ACTIVE_ONLY = 2 };

/* A leaf's order is its upper node's place, then its slot in that, then its slot in a lower node.
 */
enum { LOWER_SLOT_BITS = 12, UPPER_SLOT_BITS = 15, UPPER_SHIFT = 12, ROOT_BIAS = 128 };

static void put_string(byte_buffer *to, const char *text) {
    bytes_put_integer(to, strlen(text), 4);
    bytes_put(to, text, strlen(text));
}

void vdb_put_metadata(byte_buffer *to, const char *name, const char *type, const void *value,
                      size_t size) {
    put_string(to, name);
    put_string(to, type);
    bytes_put_integer(to, size, 4);
    bytes_put(to, value, size);
}

/* ---- Leaves ---- */

/* Rounds to the nearest IEEE binary16, stopping at the largest finite one. */
static uint16_t to_half(float value) {
    float magnitude = fminf(fabsf(value), 65504.0f);
    uint32_t bits, sign = signbit(value) ? 0x8000 : 0;
    if (magnitude < 0x1p-14f) {
        /* Adding a half leaves the subnormal's digits, rounded, at the low end. */
        magnitude += 0.5f;
        memcpy(&bits, &magnitude, sizeof bits);
        return (uint16_t)(sign | (bits & 0x7FF));
    }
    memcpy(&bits, &magnitude, sizeof bits);
    bits += 0xFFF + (bits >> 13 & 1) - (112u << 23);
    return (uint16_t)(sign | bits >> 13);
}

/* In place, to spare the stack. Returns the bytes that they take. */
static size_t pack_halves(float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint16_t half = to_half(values[i]);
        memcpy((char *)values + i * sizeof half, &half, sizeof half);
    }
    return count * sizeof(uint16_t);
}

static uint64_t tree_order(const int32_t origin[3]) {
    uint64_t upper = 0, upper_slot = 0, lower_slot = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t biased = (uint32_t)(origin[axis] + (ROOT_BIAS << UPPER_SHIFT));
        upper = upper << 8 | biased >> UPPER_SHIFT;
        upper_slot = upper_slot << 5 | (biased >> 7 & 31);
        lower_slot = lower_slot << 4 | (biased >> 3 & 15);
    }
    return (upper << UPPER_SLOT_BITS | upper_slot) << LOWER_SLOT_BITS | lower_slot;
}

/* A block of values: a mode byte that says the inactive ones are 0, and the active ones. */
static void put_block(byte_buffer *to, const smoke_vdb_options *options, const void *data,
                      size_t size) {
    bytes_put_integer(to, 0, 1);
    if (!options->compress || (size == 0 && options->half)) {
        bytes_put(to, data, size);
        return;
    }
    uint8_t packed[3 * SMOKE_BRICK_VOXELS * sizeof(float)];
    uLongf packed_size = size;
    int result = size ? compress2(packed, &packed_size, data, size, 1) : Z_BUF_ERROR;
    to->failed |= result == Z_MEM_ERROR;
    bytes_put_integer(to, result == Z_OK ? packed_size : (uint64_t)0 - size, 8);
    bytes_put(to, result == Z_OK ? packed : data, result == Z_OK ? packed_size : size);
}

static void widen_bounds(vdb_grid *self, const vdb_leaf *leaf) {
    /* A mask byte is a row along Z, and there are eight rows along Y for each X. */
    unsigned used[3] = {0};
    for (unsigned row = 0; row < VDB_MASK_BYTES; row++) {
        used[0] |= leaf->mask[row] ? 1u << row / EDGE : 0;
        used[1] |= leaf->mask[row] ? 1u << row % EDGE : 0;
        used[2] |= leaf->mask[row];
    }
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = leaf->origin[axis] + __builtin_ctz(used[axis]);
        int32_t high = leaf->origin[axis] + 31 - __builtin_clz(used[axis]);
        self->low[axis] = self->leaf_count ? MIN(self->low[axis], low) : low;
        self->high[axis] = self->leaf_count ? MAX(self->high[axis], high) : high;
    }
}

/* Collects the active values in the file's order and axes, and returns how many floats that is. */
static size_t gather(const vdb_grid *self, const int32_t extent[3], const float *voxels,
                     uint8_t mask[VDB_MASK_BYTES], float *active) {
    bool z_up = self->options->z_up, turns = z_up && !self->is_color;
    size_t count = 0;
    for (int slot = 0; slot < SMOKE_BRICK_VOXELS; slot++) {
        int x = slot / (EDGE * EDGE), second = slot / EDGE % EDGE, third = slot % EDGE;
        int y = z_up ? third : second, z = z_up ? EDGE - 1 - second : third;
        const float *value = voxels + ((z * EDGE + y) * EDGE + x) * self->components;
        bool is_active;
        if (self->components == 1) {
            is_active = fabsf(value[0]) > self->options->threshold;
        } else {
            is_active = x < extent[0] && y < extent[1] && z < extent[2];
            active[count + 1] = turns ? -value[2] : value[1];
            active[count + 2] = turns ? value[1] : value[2];
        }
        active[count] = value[0];
        count += is_active ? (size_t)self->components : 0;
        mask[slot / 8] |= (uint8_t)(is_active << slot % 8);
    }
    return count;
}

void vdb_grid_add(vdb_grid *self, const int32_t origin[3], const int32_t extent[3],
                  const float *voxels) {
    bool z_up = self->options->z_up;
    vdb_leaf leaf = {
        .origin = {origin[0], z_up ? -EDGE - origin[2] : origin[1], z_up ? origin[1] : origin[2]},
        .values_start = self->values.size};
    float active[3 * SMOKE_BRICK_VOXELS];
    size_t count = gather(self, extent, voxels, leaf.mask, active);
    if (count == 0)
        return;
    size_t size = self->options->half ? pack_halves(active, count) : count * sizeof *active;
    put_block(&self->values, self->options, active, size);
    leaf.values_size = self->values.size - leaf.values_start;
    leaf.order = tree_order(leaf.origin);
    widen_bounds(self, &leaf);
    self->voxel_count += count / (size_t)self->components;
    if (RESERVE(self->leaves, self->leaf_capacity, self->leaf_count + 1))
        self->leaves[self->leaf_count++] = leaf;
    else
        self->values.failed = true;
}

/* ---- The tree ---- */

static int compare_leaves(const void *left, const void *right) {
    uint64_t a = ((const vdb_leaf *)left)->order, b = ((const vdb_leaf *)right)->order;
    return (a > b) - (a < b);
}

/* The end of the run of leaves whose orders agree above their lowest `bits`. */
static size_t node_end(const vdb_grid *self, size_t first, int bits) {
    size_t end = first;
    while (end < self->leaf_count &&
           self->leaves[end].order >> bits == self->leaves[first].order >> bits)
        end++;
    return end;
}

/* An internal node's masks of children and of tiles, of which there are none. */
static void put_node(const vdb_grid *self, byte_buffer *to, size_t first, int slot_bits,
                     int bits_below) {
    size_t mask_size = (size_t)1 << (slot_bits - 3);
    uint8_t *masks = bytes_room(to, 2 * mask_size);
    if (!masks)
        return;
    memset(masks, 0, 2 * mask_size);
    size_t end = node_end(self, first, slot_bits + bits_below);
    for (size_t i = first; i < end; i++) {
        size_t slot = self->leaves[i].order >> bits_below & (((size_t)1 << slot_bits) - 1);
        masks[slot / 8] |= (uint8_t)(1 << slot % 8);
    }
    to->size += 2 * mask_size;
    put_block(to, self->options, NULL, 0);
}

static void put_topology(const vdb_grid *self, byte_buffer *to) {
    enum { UPPER_BITS = UPPER_SLOT_BITS + LOWER_SLOT_BITS };
    size_t upper_count = 0;
    for (size_t i = 0; i < self->leaf_count; i = node_end(self, i, UPPER_BITS))
        upper_count++;
    bytes_put_integer(to, 1, 4); /* buffers */
    bytes_put(to, (const float[3]){0}, (size_t)self->components * sizeof(float));
    bytes_put_integer(to, 0, 4); /* root tiles */
    bytes_put_integer(to, upper_count, 4);

    for (size_t i = 0; i < self->leaf_count; i++) {
        const vdb_leaf *leaf = &self->leaves[i];
        uint64_t changed = i ? leaf->order ^ leaf[-1].order : UINT64_MAX;
        if (changed >> UPPER_BITS) {
            for (int axis = 0; axis < 3; axis++)
                bytes_put_integer(to, (uint32_t)leaf->origin[axis] >> UPPER_SHIFT << UPPER_SHIFT,
                                  4);
            put_node(self, to, i, UPPER_SLOT_BITS, LOWER_SLOT_BITS);
        }
        if (changed >> LOWER_SLOT_BITS)
            put_node(self, to, i, LOWER_SLOT_BITS, 0);
        bytes_put(to, leaf->mask, sizeof leaf->mask);
    }
}

static void put_grid_metadata(const vdb_grid *self, byte_buffer *to) {
    bool is_vector = self->components == 3;
    const char *kind = is_vector ? "unknown" : "fog volume";
    const char *vector_type = self->is_color ? "invariant" : "contravariant relative";
    bytes_put_integer(to, 4u + is_vector + (self->leaf_count ? 2 : 0), 4);
    vdb_put_metadata(to, "class", "string", kind, strlen(kind));
    if (self->leaf_count) {
        vdb_put_metadata(to, "file_bbox_max", "vec3i", self->high, sizeof self->high);
        vdb_put_metadata(to, "file_bbox_min", "vec3i", self->low, sizeof self->low);
    }
    vdb_put_metadata(to, "file_voxel_count", "int64", &self->voxel_count, 8);
    vdb_put_metadata(to, "is_saved_as_half_float", "bool", &(uint8_t){self->options->half != 0}, 1);
    vdb_put_metadata(to, "name", "string", self->name, strlen(self->name));
    if (is_vector)
        vdb_put_metadata(to, "vector_type", "string", vector_type, strlen(vector_type));
}

/* Indices name voxels' centres. With Z up, our depth k is the file's -1 - k along Y. */
static void put_transform(const vdb_grid *self, byte_buffer *to) {
    double h = self->spacing;
    const double *corner = self->corner;
    bool z_up = self->options->z_up;
    const double translation[] = {corner[0] + h / 2, (z_up ? -corner[2] : corner[1]) + h / 2,
                                  (z_up ? corner[1] : corner[2]) + h / 2};
    const double scales[] = {h, h, 1 / h, 1 / (h * h), 1 / (2 * h)};
    put_string(to, "UniformScaleTranslateMap");
    bytes_put(to, translation, sizeof translation);
    for (size_t i = 0; i < 3 * COUNT_OF(scales); i++)
        bytes_put(to, &scales[i / 3], sizeof(double));
}

/* All that comes before the leaves' values, given where in the file it will start. */
static void put_head(const vdb_grid *self, byte_buffer *to, uint64_t position) {
    char type[40];
    snprintf(type, sizeof type, "Tree_%s_5_4_3%s", self->components == 3 ? "vec3s" : "float",
             self->options->half ? "_HalfFloat" : "");
    put_string(to, self->name);
    put_string(to, type);
    put_string(to, ""); /* not an instance of another grid */
    uint64_t offsets[3] = {0};
    size_t offsets_at = to->size;
    bytes_put(to, offsets, sizeof offsets);

    offsets[0] = position + to->size;
    bytes_put_integer(to, ACTIVE_ONLY | (self->options->compress ? ZIPPED : 0), 4);
    put_grid_metadata(self, to);
    put_transform(self, to);
    put_topology(self, to);
    offsets[1] = position + to->size;
    offsets[2] = offsets[1] + self->leaf_count * VDB_MASK_BYTES + self->values.size;
    if (!to->failed)
        memcpy(to->data + offsets_at, offsets, sizeof offsets);
}

bool vdb_grid_write(vdb_grid *self, output *file) {
    byte_buffer head = {.failed = self->values.failed};
    if (self->leaf_count)
        qsort(self->leaves, self->leaf_count, sizeof *self->leaves, compare_leaves);
    put_head(self, &head, output_position(file));
    if (!head.failed)
        output_bytes(file, head.data, head.size);
    for (size_t i = 0; i < self->leaf_count && !head.failed; i++) {
        const vdb_leaf *leaf = &self->leaves[i];
        output_bytes(file, leaf->mask, sizeof leaf->mask);
        output_bytes(file, self->values.data + leaf->values_start, leaf->values_size);
    }
    free(head.data);
    free(self->leaves);
    free(self->values.data);
    return !head.failed;
}
