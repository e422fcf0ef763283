#include "libgesture/spot/anchors.h"

#include "common/memory.h"

#include <string.h>

static void put_in_lane(anchor_block *block, size_t lane, const window *anchor) {
    for (int view = 0; view < WINDOW_VIEWS; view++)
        for (int bin = 0; bin < WINDOW_BINS; bin++) {
            const window_view *from = &anchor->views[view];
            anchor_bin *to = &block->views[view][bin];
            for (int i = 0; i < POINT_SIZE; i++)
                to->values[i][lane] = -2 * from->bins[WINDOW_BAND + bin].values[i];
            to->norms[lane] = from->norms[WINDOW_BAND + bin];
        }
    block->log_lengths[lane] = anchor->log_length;
}

bool anchors_prepare(anchors *self) {
    self->kernels = CPU_SELECT(cpu_best_path(), anchor_kernels);
    self->blocks = alloc_aligned(self->count / BLOCK_ANCHORS, sizeof *self->blocks);
    if (!self->blocks)
        return false;
    for (size_t i = 0; i < self->count; i++) {
        window anchor;
        window_describe(&self->outlines[i], &anchor);
        put_in_lane(&self->blocks[i / BLOCK_ANCHORS], i % BLOCK_ANCHORS, &anchor);
    }
    return true;
}

void anchors_release(anchors *self) {
    free(self->outlines);
    free(self->blocks);
}

static bool within_reach(const anchor_block *block, const window *query) {
    return query->log_length > block->log_lengths[0] - ANCHOR_LENGTH_REACH &&
           query->log_length < block->log_lengths[BLOCK_ANCHORS - 1] + ANCHOR_LENGTH_REACH;
}

/* A block about fills the first-level cache, so it meets every window before the next is read. */
void anchors_compare(const anchors *self, const window *windows, size_t count, float *rows) {
    for (size_t first = 0; first < self->count; first += BLOCK_ANCHORS) {
        const anchor_block *block = &self->blocks[first / BLOCK_ANCHORS];
        for (size_t i = 0; i < count; i++) {
            float *out = rows + i * self->count + first;
            if (within_reach(block, &windows[i]))
                self->kernels->similarities(block, &windows[i], self->sharpness, out);
            else
                memset(out, 0, BLOCK_ANCHORS * sizeof *out);
        }
    }
}
