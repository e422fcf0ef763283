#include "libmodal/cells/slicer.h"

typedef struct slice_crossing {
    double w;
    uint32_t triangle;
    int8_t layer, enters; /* 1 or -1 */
} slice_crossing;

typedef struct slice_segment {
    double low, high, slope; /* it crosses rays from low, and up to high */
    slice_crossing at_low;
} slice_segment;

int slicer_point_count(double share) {
    return share < 0.03 ? 2 : (int)MIN(3.5 + 4 * share, TERMS);
}

static int rising(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

size_t slicer_thin_out(double *values, size_t count, double apart) {
    qsort(values, count, sizeof *values, rising);
    size_t kept = 1;
    for (size_t i = 1; i + 1 < count; i++)
        if (values[i] - values[kept - 1] > apart && values[count - 1] - values[i] > apart)
            values[kept++] = values[i];
    values[kept] = values[count - 1];
    return kept + 1;
}

static void add_to_column(void *context, uint32_t triangle) {
    slicer *self = context;
    self->failed =
        self->failed || !RESERVE(self->column, self->column_capacity, self->column_count + 1);
    if (!self->failed)
        self->column[self->column_count++] = triangle;
}

void slicer_aim(slicer *self, box3 box, int v, int w) {
    self->box = box;
    self->u = 3 - v - w;
    self->v = v;
    self->w = w;
    self->column_count = 0;
    box.low.at[w] = -INFINITY;
    solid_visit(self->of, box, add_to_column, self);
    size_t most = 2 * self->column_count + 1;
    self->failed = self->failed || !RESERVE(self->segments, self->segment_capacity, most) ||
                   !RESERVE(self->crossings, self->crossing_capacity, most) ||
                   !RESERVE(self->corners, self->corner_capacity, 2 * most);
}

/* Adds where the part of a segment that is in the box starts and ends. */
static size_t add_corners(slicer *self, size_t count, const double *from, const double *to) {
    int u = self->u, w = self->w;
    double low = self->box.low.at[w], high = self->box.high.at[w];
    if (MAX(from[w], to[w]) < low || MIN(from[w], to[w]) > high)
        return count;
    for (int end = 0; end < 2; end++) {
        const double *at = end ? to : from;
        double held = MIN(MAX(at[w], low), high);
        double place = held == at[w]
                           ? at[u]
                           : from[u] + (to[u] - from[u]) * (held - from[w]) / (to[w] - from[w]);
        if (place > self->box.low.at[u] && place < self->box.high.at[u])
            self->corners[count++] = place;
    }
    return count;
}

typedef struct slice_outline {
    size_t segment_count, corner_count;
    int layers;
} slice_outline;

static void add_layer(slicer *self, double level, slice_outline *outline) {
    int u = self->u, w = self->w;
    for (size_t i = 0; i < self->column_count; i++) {
        point3 ends[2] = {{{0}}};
        if (!solid_cut(self->of, self->column[i], self->v, level, ends))
            continue;
        bool rises = ends[1].at[u] > ends[0].at[u];
        const double *low = ends[!rises].at, *high = ends[rises].at;
        outline->corner_count = add_corners(self, outline->corner_count, low, high);
        slice_crossing at_low = {low[w], self->column[i], (int8_t)outline->layers,
                                 rises == (u == (self->v + 1) % 3) ? 1 : -1};
        if (high[u] > low[u])
            self->segments[outline->segment_count++] =
                (slice_segment){low[u], high[u], (high[w] - low[w]) / (high[u] - low[u]), at_low};
    }
    outline->layers++;
}

static void cast_ray(slicer *self, const slice_outline *outline, slice_span span,
                     slice_span_fn *visit, void *context) {
    double low = self->box.low.at[self->w], high = self->box.high.at[self->w];
    int winding[2] = {0, outline->layers == 1};
    size_t count = 0;
    for (const slice_segment *each = self->segments; each < self->segments + outline->segment_count;
         each++) {
        if (span.u < each->low || span.u >= each->high)
            continue;
        slice_crossing found = each->at_low;
        found.w += each->slope * (span.u - each->low);
        if (found.w <= low)
            winding[found.layer] += found.enters;
        if (found.w <= low || found.w >= high)
            continue;
        size_t place = count++;
        for (; place > 0 && self->crossings[place - 1].w > found.w; place--)
            self->crossings[place] = self->crossings[place - 1];
        self->crossings[place] = found;
    }
    self->crossings[count] = (slice_crossing){high, NO_TRIANGLE, 0, 0};
    span.to = low;
    for (size_t i = 0; i <= count; i++) {
        const slice_crossing *next = &self->crossings[i];
        span.from = span.to;
        span.to = next->w;
        span.triangle = self->crossings[i == count && i > 0 ? i - 1 : i].triangle;
        if (winding[0] > 0 && winding[1] > 0 && span.to > span.from)
            visit(context, &span);
        winding[next->layer] += next->enters;
    }
}

void slicer_cut(slicer *self, double level, double other_level, slice_span_fn *visit,
                void *context) {
    if (self->failed)
        return;
    double low = self->corners[0] = self->box.low.at[self->u],
           high = self->corners[1] = self->box.high.at[self->u];
    slice_outline outline = {0, 2, 0};
    add_layer(self, level, &outline);
    if (other_level != level)
        add_layer(self, other_level, &outline);
    /* A finely divided surface is smooth, and needs no ray between every two corners. */
    size_t count = slicer_thin_out(self->corners, outline.corner_count, 1e-7 * (high - low));
    if (count > 64)
        count = slicer_thin_out(self->corners, count, (high - low) / 256);
    for (size_t i = 0; i + 1 < count; i++) {
        double half = (self->corners[i + 1] - self->corners[i]) / 2;
        int rays = slicer_point_count(2 * half / (high - low));
        for (int ray = 0; ray < rays; ray++) {
            slice_span span = {.u = self->corners[i] + half * (1 + self->rules->points[rays][ray]),
                               .width = half * self->rules->weights[rays][ray]};
            cast_ray(self, &outline, span, visit, context);
        }
    }
}

void slicer_release(slicer *self) {
    free(self->column);
    free(self->segments);
    free(self->crossings);
    free(self->corners);
}
