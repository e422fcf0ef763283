#include "libmodal/cells/piece.h"

#include "common/math/solve.h"

#include <string.h>

enum { MOST_LEVELS = 256, MOST_PANELS = 16 };

typedef struct integration {
    piece *pieces;
    const shard_list *shards;
    int u, v, w;
    double level, weight, along_v[TERMS];
    uint32_t current;           /* the piece whose spans are in `plane` */
    double plane[TERMS][TERMS]; /* by u and w */
    bool has_spans;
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

/* A stretch along axis w that is `length` long, about its middle. */
static void add_to_bin(piece *self, point3 middle, int w, double length, double weight) {
    const double *at = middle.at;
    piece_bin *bin = &self->bins[4 * (at[0] > 0) + 2 * (at[1] > 0) + (at[2] > 0)];
    weight *= length;
    bin->volume += weight;
    for (int i = 0; i < 3; i++) {
        bin->first[i] += weight * at[i];
        for (int j = 0; j <= i; j++)
            bin->second[i][j] += weight * at[i] * at[j];
    }
    bin->second[w][w] += weight * length * length / 12;
}

static void add_span(void *context, const slice_span *span) {
    integration *self = context;
    point3 at;
    at.at[self->u] = span->u;
    at.at[self->v] = self->level;
    at.at[self->w] = (span->from + span->to) / 2;
    uint32_t which = shards_piece_at(self->shards, at, span->triangle);
    if (which != self->current)
        add_plane(self);
    self->current = which;
    self->has_spans = true;

    piece *to = &self->pieces[which];
    for (int axis = 0; axis < 3; axis++)
        at.at[axis] = piece_coordinate(to, axis, at.at[axis]);
    double start = piece_coordinate(to, self->w, span->from),
           end = piece_coordinate(to, self->w, span->to);
    double weight = self->weight * span->width / piece_half_size(to).at[self->u];
    double along_u[TERMS], along_w[TERMS], first[TERMS + 1], last[TERMS + 1];
    legendre_values(at.at[self->u], TERMS, along_u);
    legendre_values(start, TERMS + 1, first);
    legendre_values(end, TERMS + 1, last);
    along_w[0] = weight * (end - start);
    for (int k = 1; k < TERMS; k++)
        along_w[k] =
            weight * (last[k + 1] - first[k + 1] - last[k - 1] + first[k - 1]) / (2 * k + 1);
    for (int i = 0; i < TERMS; i++)
        for (int k = 0; k < TERMS; k++)
            self->plane[i][k] += along_u[i] * along_w[k];

    double cuts[3] = {start, MIN(MAX(0, start), end), end};
    for (int half = 0; half < 2; half++) {
        at.at[self->w] = (cuts[half] + cuts[half + 1]) / 2;
        add_to_bin(to, at, self->w, cuts[half + 1] - cuts[half], weight);
    }
}

static void fill(piece *self) {
    self->moments[0][0][0] = 8;
    for (int i = 0; i < 64; i++) {
        static const double places[] = {-0.7886751345948129, -0.2113248654051871,
                                        0.2113248654051871, 0.7886751345948129};
        add_to_bin(self, (point3){{places[i / 16], places[i / 4 % 4], i % 2 - 0.5}}, 2, 1, 0.125);
    }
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
    box3 box = self->pieces->box, walls = box3_grown(box, -margin), spread = BOX3_EMPTY;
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

void pieces_integrate(piece *pieces, const shard_list *shards, double tolerance, slicer *tool) {
    if (shards->count == 0) {
        fill(pieces);
        return;
    }
    integration self = {.pieces = pieces, .shards = shards};
    choose_axes(&self);
    double levels[MOST_LEVELS], half_cell = piece_half_size(pieces).at[self.v];
    size_t count = find_levels(&self, SHARD_MARGIN * tolerance, levels);
    slicer_aim(tool, pieces->box, self.v, self.w);
    for (size_t panel = 0; panel + 1 < count; panel++) {
        double half = (levels[panel + 1] - levels[panel]) / 2;
        int planes = slicer_point_count(half / half_cell);
        for (int i = 0; i < planes; i++) {
            self.level = levels[panel] + half * (1 + tool->rules->points[planes][i]);
            self.weight = half / half_cell * tool->rules->weights[planes][i];
            legendre_values(piece_coordinate(pieces, self.v, self.level), TERMS, self.along_v);
            slicer_cut(tool, self.level, self.level, add_span, &self);
            add_plane(&self);
        }
    }
}

/* Each bin gives eight points with its own mean and spread, which for a box are Gauss's. */
size_t piece_samples(const piece *self, piece_sample samples[PIECE_MOST_SAMPLES]) {
    size_t count = 0;
    for (const piece_bin *bin = self->bins; bin < self->bins + PIECE_BINS; bin++) {
        if (!(bin->volume > 1e-6 * self->moments[0][0][0]))
            continue;
        double mean[3], spread[3][3];
        for (int i = 0; i < 3; i++) {
            mean[i] = bin->first[i] / bin->volume;
            for (int j = 0; j <= i; j++)
                spread[i][j] = bin->second[i][j] / bin->volume - mean[i] * mean[j];
        }
        cholesky_factor(spread[0], 3, 3, 1e-12);
        for (int corner = 0; corner < 8; corner++, count++) {
            samples[count].volume = bin->volume * piece_scale(self) / 8;
            for (int i = 0; i < 3; i++) {
                samples[count].at.at[i] = mean[i];
                for (int j = 0; j <= i; j++)
                    samples[count].at.at[i] +=
                        (corner >> j & 1 ? 1 : -1) * (i == j ? 1 / spread[i][i] : spread[i][j]);
            }
        }
    }
    return count;
}
