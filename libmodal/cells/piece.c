#include "libmodal/cells/piece.h"

#include <string.h>

enum { MOST_LEVELS = 256, MOST_PANELS = 16 };

typedef struct integration {
    const piece *cell; /* any of its pieces */
    const shard_list *shards;
    const gauss_rules *rules;
    piece *pieces; /* that get moments, or else */
    sample_list *lists;
    int u, v, w;
    double level, weight, along_v[TERMS];
    uint32_t current;           /* the piece whose spans are in `plane` */
    double plane[TERMS][TERMS]; /* by u and w */
    bool has_spans, failed;
} integration;

static void add_plane(integration *self) {
    if (!self->has_spans)
        return;
    int at[3];
    for (at[self->v] = 0; at[self->v] < TERMS; at[self->v]++)
        for (int i = 0; i < TERMS; i++)
            for (int k = 0; k < TERMS; k++) {
                at[self->u] = i;
                at[self->w] = k;
                self->pieces[self->current].moments[at[0]][at[1]][at[2]] +=
                    self->along_v[at[self->v]] * self->plane[i][k];
            }
    memset(self->plane, 0, sizeof self->plane);
    self->has_spans = false;
}

/* Returns the span's piece, and gives its start and end in the piece's own coordinates, and its
 * weight there. */
static uint32_t place_span(const integration *self, const slice_span *span, point3 ends[2],
                           double *weight) {
    point3 at;
    at.at[self->u] = span->u;
    at.at[self->v] = self->level;
    at.at[self->w] = (span->from + span->to) / 2;
    for (int axis = 0; axis < 3; axis++)
        ends[0].at[axis] = ends[1].at[axis] = piece_coordinate(self->cell, axis, at.at[axis]);
    ends[0].at[self->w] = piece_coordinate(self->cell, self->w, span->from);
    ends[1].at[self->w] = piece_coordinate(self->cell, self->w, span->to);
    *weight = self->weight * span->width / piece_half_size(self->cell).at[self->u];
    return shards_piece_at(self->shards, at, span->triangle);
}

static void add_moments(void *context, const slice_span *span) {
    integration *self = context;
    point3 ends[2];
    double weight, along_u[TERMS], along_w[TERMS], first[TERMS + 1], last[TERMS + 1];
    uint32_t which = place_span(self, span, ends, &weight);
    if (which != self->current)
        add_plane(self);
    self->current = which;
    self->has_spans = true;
    legendre_values(ends[0].at[self->u], TERMS, along_u);
    legendre_values(ends[0].at[self->w], TERMS + 1, first);
    legendre_values(ends[1].at[self->w], TERMS + 1, last);
    along_w[0] = weight * (last[1] - first[1]);
    for (int k = 1; k < TERMS; k++)
        along_w[k] =
            weight * (last[k + 1] - first[k + 1] - last[k - 1] + first[k - 1]) / (2 * k + 1);
    for (int i = 0; i < TERMS; i++)
        for (int k = 0; k < TERMS; k++)
            self->plane[i][k] += along_u[i] * along_w[k];
}

static void add_line(integration *self, uint32_t which, const point3 ends[2], double weight) {
    sample_list *list = &self->lists[which];
    double length = point3_distance(ends[0], ends[1]);
    int count = length > 0.5 ? 4 : 3;
    self->failed = self->failed || !RESERVE(list->at, list->capacity, list->count + 4);
    for (int i = 0; !self->failed && i < count && length > 0; i++)
        list->at[list->count++] = (piece_sample){
            point3_lerp(ends[0], ends[1], (1 + self->rules->points[count][i]) / 2),
            weight * length / 2 * self->rules->weights[count][i] * piece_scale(self->cell)};
}

static void add_points(void *context, const slice_span *span) {
    point3 ends[2];
    double weight;
    uint32_t which = place_span(context, span, ends, &weight);
    add_line(context, which, ends, weight);
}

/* Rays cross the surface as squarely as they can, and planes follow one another along the axis in
 * which it changes least. */
static void choose_axes(integration *self) {
    double facing[3] = {0};
    for (const shard *each = self->shards->at; each < self->shards->at + self->shards->count;
         each++) {
        point3 normal = triangle_area_vector(each->corners[0], each->corners[1], each->corners[2]);
        for (int axis = 0; axis < 3; axis++)
            facing[axis] += fabs(normal.at[axis]);
    }
    self->w = facing[1] > facing[0];
    self->w = facing[2] > facing[self->w] ? 2 : self->w;
    int next = (self->w + 1) % 3, other = (self->w + 2) % 3;
    self->v = facing[next] < facing[other] ? next : other;
    self->u = 3 - self->v - self->w;
}

/* The levels at which the cut changes abruptly: where the surface starts and ends, where it crosses
 * the cell's edges, and at the corners of its large or level faces. */
static size_t find_levels(const integration *self, double margin, double levels[MOST_LEVELS]) {
    box3 box = self->cell->box, walls = box3_grown(box, -margin), spread = BOX3_EMPTY;
    int u = self->u, v = self->v, w = self->w;
    point3 size = point3_sub(box.high, box.low);
    size_t count = 0;
    levels[count++] = box.low.at[v];
    levels[count++] = box.high.at[v];
    for (const shard *each = self->shards->at; each < self->shards->at + self->shards->count;
         each++) {
        point3 normal = triangle_area_vector(each->corners[0], each->corners[1], each->corners[2]);
        double area = point3_length(normal);
        bool is_plain = fabs(normal.at[v]) > 0.9 * area || area > 0.02 * size.at[u] * size.at[v];
        for (int corner = 0; corner < 3; corner++) {
            const double *at = each->corners[corner].at;
            box3_include(&spread, each->corners[corner]);
            if (count + 3 > MOST_LEVELS)
                count = slicer_thin_out(levels, count, size.at[v] / 128);
            if (is_plain || ((at[u] == walls.low.at[u] || at[u] == walls.high.at[u]) &&
                             (at[w] == walls.low.at[w] || at[w] == walls.high.at[w])))
                levels[count++] = at[v];
        }
    }
    levels[count++] = spread.low.at[v];
    levels[count++] = spread.high.at[v];
    count = slicer_thin_out(levels, count, 1.01 * margin);
    for (int parts = 16 * MOST_PANELS; count > MOST_PANELS + 1; parts /= 2)
        count = slicer_thin_out(levels, count, size.at[v] / parts);
    return count;
}

static void sweep(integration *self, double tolerance, slicer *tool, slice_span_fn *add) {
    choose_axes(self);
    double levels[MOST_LEVELS], half_cell = piece_half_size(self->cell).at[self->v];
    size_t count = find_levels(self, SHARD_MARGIN * tolerance, levels);
    slicer_aim(tool, self->cell->box, self->v, self->w);
    for (size_t panel = 0; panel + 1 < count; panel++) {
        double half = (levels[panel + 1] - levels[panel]) / 2;
        int planes = slicer_point_count(half / half_cell);
        for (int i = 0; i < planes; i++) {
            self->level = levels[panel] + half * (1 + tool->rules->points[planes][i]);
            self->weight = half / half_cell * tool->rules->weights[planes][i];
            legendre_values(piece_coordinate(self->cell, self->v, self->level), TERMS,
                            self->along_v);
            slicer_cut(tool, self->level, self->level, add, self);
            add_plane(self);
        }
    }
}

void pieces_integrate(piece *pieces, const shard_list *shards, double tolerance, slicer *tool) {
    if (shards->count == 0)
        pieces->moments[0][0][0] = 8;
    else
        sweep(&(integration){pieces, shards, .pieces = pieces}, tolerance, tool, add_moments);
}

bool pieces_list_points(const piece *pieces, const shard_list *shards, double tolerance,
                        slicer *tool, sample_list *lists) {
    integration self = {pieces, shards, tool->rules, .lists = lists};
    const double *places = tool->rules->points[4], *weights = tool->rules->weights[4];
    if (shards->count > 0)
        sweep(&self, tolerance, tool, add_points);
    for (int i = 0; shards->count == 0 && i < 16; i++) {
        point3 ends[2] = {{{places[i / 4], places[i % 4], -1}},
                          {{places[i / 4], places[i % 4], 1}}};
        add_line(&self, 0, ends, weights[i / 4] * weights[i % 4]);
    }
    return !self.failed && !tool->failed;
}
