/* A piece is a point in six dimensions: its centre, in patch widths, and its normal. Sets are
 * halved along their principal axis, and each half gets its share of the patches. */
#include "libmodal/sampling/patches.h"

#include "common/memory.h"

#include <string.h>

enum { FEATURES = 6 };

typedef struct patch_grouping {
    patch_piece *pieces;
    float per_width;
    uint32_t *starts;
    size_t patch_count;
} patch_grouping;

vec3 patch_centre(const patch_piece *pieces, size_t count) {
    double sum[3] = {0}, area = 0;
    for (const patch_piece *piece = pieces; piece < pieces + count; piece++) {
        sum[0] += (double)piece->centre.x * piece->area;
        sum[1] += (double)piece->centre.y * piece->area;
        sum[2] += (double)piece->centre.z * piece->area;
        area += piece->area;
    }
    return (vec3){(float)(sum[0] / area), (float)(sum[1] / area), (float)(sum[2] / area)};
}

const patch_piece *patch_middle(const patch_piece *pieces, size_t count) {
    vec3 centre = patch_centre(pieces, count);
    const patch_piece *nearest = pieces;
    for (const patch_piece *piece = pieces; piece < pieces + count; piece++)
        if (vec3_distance(piece->centre, centre) < vec3_distance(nearest->centre, centre))
            nearest = piece;
    return nearest;
}

static double area_of_pieces(const patch_piece *pieces, size_t count) {
    double area = 0;
    for (size_t i = 0; i < count; i++)
        area += pieces[i].area;
    return area;
}

static void get_features(const patch_grouping *self, const patch_piece *piece, vec3 origin,
                         double features[FEATURES]) {
    vec3 at = vec3_scale(vec3_sub(piece->centre, origin), self->per_width), normal = piece->normal;
    const double values[FEATURES] = {at.x, at.y, at.z, normal.x, normal.y, normal.z};
    memcpy(features, values, sizeof values);
}

/* A few steps of power iteration, from the widest feature. */
static void find_widest(double spread[FEATURES][FEATURES], double axis[FEATURES]) {
    int widest = 0;
    for (int i = 0; i < FEATURES; i++)
        widest = spread[i][i] > spread[widest][widest] ? i : widest;
    for (int i = 0; i < FEATURES; i++)
        axis[i] = i == widest;
    for (int step = 0; step < 6 && spread[widest][widest] > 0; step++) {
        double next[FEATURES] = {0};
        for (int i = 0; i < FEATURES; i++)
            for (int j = 0; j < FEATURES; j++)
                next[i] += spread[i][j] * axis[j] / spread[widest][widest];
        memcpy(axis, next, sizeof next);
    }
}

/* Returns how many pieces lie in the first half. */
static size_t halve_pieces(const patch_grouping *self, patch_piece *pieces, size_t count,
                           double area) {
    vec3 origin = pieces[0].centre;
    double mean[FEATURES] = {0}, spread[FEATURES][FEATURES] = {{0}}, at[FEATURES], axis[FEATURES];
    for (size_t piece = 0; piece < count; piece++) {
        get_features(self, pieces + piece, origin, at);
        double share = pieces[piece].area / area;
        for (int i = 0; i < FEATURES; i++) {
            mean[i] += share * at[i];
            for (int j = 0; j < FEATURES; j++)
                spread[i][j] += share * at[i] * at[j];
        }
    }
    for (int i = 0; i < FEATURES; i++)
        for (int j = 0; j < FEATURES; j++)
            spread[i][j] -= mean[i] * mean[j];
    find_widest(spread, axis);
    size_t below = 0;
    for (size_t piece = 0; piece < count; piece++) {
        get_features(self, pieces + piece, origin, at);
        double along = 0;
        for (int i = 0; i < FEATURES; i++)
            along += axis[i] * (at[i] - mean[i]);
        if (along < 0) {
            patch_piece moved = pieces[piece];
            pieces[piece] = pieces[below];
            pieces[below++] = moved;
        }
    }
    return below == 0 || below == count ? count / 2 : below;
}

static void group_pieces(patch_grouping *self, size_t first, size_t count, size_t wanted) {
    if (wanted < 2 || count < 2) {
        self->starts[self->patch_count++] = (uint32_t)first;
        return;
    }
    patch_piece *pieces = self->pieces + first;
    double area = area_of_pieces(pieces, count);
    size_t below = halve_pieces(self, pieces, count, area);
    double fair = (double)wanted * area_of_pieces(pieces, below) / area;
    size_t share = (size_t)fmin(fmax(fair + 0.5, 1), (double)wanted - 1);
    group_pieces(self, first, below, share);
    group_pieces(self, first + below, count - below, wanted - share);
}

size_t patches_group(patch_piece *pieces, size_t count, size_t wanted, uint32_t *starts) {
    float per_width = (float)sqrt((double)wanted / area_of_pieces(pieces, count));
    patch_grouping self = {pieces, per_width, starts, 0};
    group_pieces(&self, 0, count, wanted);
    starts[self.patch_count] = (uint32_t)count;
    return self.patch_count;
}
