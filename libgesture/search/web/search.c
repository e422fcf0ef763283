/* Tiered search: each match becomes a query in its turn. */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "common/text/number.h"
#include "libgesture/search/web/patch_builder.h"
#include "libgesture/search/web/route.h"
#include "libgesture/search/web/scan.h"
#include "libgesture/search/web/web.h"

enum {
    LEAST_QUERY_FRAMES = 4,
    MOST_STRETCH = 2,    /* times as long as the query, or as short */
    OVERLAP_DIVISOR = 4, /* a new match shares at most a quarter with another */
    OUTSIDE_MARGIN = 15  /* frames compared to each side of a query from outside */
};

/* Each tier strays further from the query. That is worth it while matches are few; after that, only
 * close variants are followed, or a walk would lead through a jog to every run. */
enum { PLENTY_OF_MATCHES = 30 };
#define THRESHOLD_WITH_PLENTY 0.75
#define NEAR_CLOSEST 1.15

/* A part's matches go this much farther than its tenth closest. Walks are many and alike, so they
 * stop short of runs, while a kick finds other kinds of kick. */
enum { PART_YARDSTICK = 10 };
#define PART_SPREAD 1.6
/* So that movement which is the same on both sides is found as it was recorded. */
#define MIRROR_HANDICAP 1.05f

#define NO_NODE SIZE_MAX

typedef struct node {
    uint32_t take;
    frame_span span;
    float distance;
    size_t tier, parent;
    bool mirrored;
    route from_parent;
    float *shares;       /* for the routes that lead from it */
    size_t order;        /* in which it was found; then its place among the nodes */
    size_t next_in_take; /* the one accepted before it, or NO_NODE */
} node;

typedef struct search {
    const gesture_web *web;
    /* The query's take and its image, and the first tier's patches or scan for each. */
    const web_take *query_takes[2];
    patch_list own_patches[2];
    part_scan *scans[2];
    web_take image;
    gesture_search_options options;
    double limit;             /* of the current tier's candidates */
    node *nodes, *candidates; /* the query, and any image of it, come first */
    size_t node_count, node_capacity, candidate_count, candidate_capacity;
    size_t *newest_in_take; /* with two more, for a take from outside and an image */
} search;

struct gesture_hits {
    node *nodes;
    size_t count, time_count;
    double *times; /* [node's order][time_count] */
};

static const gesture_search_options default_options = {sizeof default_options, 0.6, 0.8, 3};

void gesture_search_options_init(gesture_search_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

static bool is_new(const search *self, uint32_t take, frame_span span) {
    for (size_t i = self->newest_in_take[take]; i != NO_NODE; i = self->nodes[i].next_in_take) {
        frame_span other = self->nodes[i].span;
        frame_span shared = {MAX(span.first, other.first), MIN(span.last, other.last)};
        if (shared.first <= shared.last &&
            span_length(shared) * OVERLAP_DIVISOR > MIN(span_length(span), span_length(other)))
            return false;
    }
    return true;
}

static const web_take *take_of(const search *self, const node *of) {
    return of->tier == 0 ? self->query_takes[of->mirrored] : &self->web->takes[of->take];
}

/* Frames matter by how much moves in them, so that a pause is no reason to match, nor not to. */
static float *make_shares(const search *self, const node *of) {
    size_t count = span_length(of->span);
    float *shares = alloc_array(count + 1, sizeof *shares);
    if (!shares)
        return NULL;
    for (size_t i = 0; i < count; i++)
        shares[i + 1] = shares[i] + web_take_activity(take_of(self, of), self->web->points.count,
                                                      of->span.first + i);
    for (size_t i = 1; i <= count; i++)
        shares[i] /= shares[count];
    return shares;
}

static bool accept(search *self, node found) {
    if (!RESERVE(self->nodes, self->node_capacity, self->node_count + 1) ||
        !(found.shares = make_shares(self, &found)))
        return false;
    found.order = self->node_count;
    found.next_in_take = self->newest_in_take[found.take];
    self->newest_in_take[found.take] = self->node_count;
    self->nodes[self->node_count++] = found;
    return true;
}

/* What a route leaves uncovered is taken to run at the same pace, as far as the take goes. */
static frame_span whole_match(const route *way, const route_result *result, const web_take *take) {
    uint32_t before = result->covered.first - way->span.first;
    uint32_t after = way->span.last - result->covered.last;
    return (frame_span){MAX(result->match.first, before) - before,
                        MIN(result->match.last + after, (uint32_t)take->frame_count - 1)};
}

static bool add_candidates(search *self, size_t parent, const patch *in, int side) {
    const node *from = &self->nodes[parent];
    bool is_loose = from->distance - self->nodes[from->parent].distance > self->limit;
    if (is_loose && self->node_count > PLENTY_OF_MATCHES)
        return true;
    size_t query_length = span_length(self->nodes[0].span);
    uint32_t take = in->takes[1 - side];
    if (take >= self->web->take_count)
        return true;
    float handicap = from->tier == 0 && from->mirrored ? MIRROR_HANDICAP : 1;
    for (const strand *line = in->strands; line < in->strands + in->strand_count; line++) {
        if (line->first[side] > from->span.last || line->last[side] < from->span.first)
            continue;
        route way = {in, line, side, from->span, from->shares};
        route_result result;
        if (!route_follow(&way, &result, NULL) || !(result.distance <= self->limit))
            continue;
        frame_span span = whole_match(&way, &result, &self->web->takes[take]);
        if (span.first >= span.last || span_length(span) > query_length * MOST_STRETCH ||
            span_length(span) * MOST_STRETCH < query_length || !is_new(self, take, span))
            continue;
        if (!RESERVE(self->candidates, self->candidate_capacity, self->candidate_count + 1))
            return false;
        self->candidates[self->candidate_count] =
            (node){.take = take,
                   .span = span,
                   .distance = from->distance + result.distance * handicap,
                   .tier = from->tier + 1,
                   .parent = parent,
                   .mirrored = from->mirrored,
                   .from_parent = way,
                   .order = self->candidate_count};
        self->candidate_count++;
    }
    return true;
}

static int compare_nodes(const void *left, const void *right) {
    const node *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void sort_candidates(search *self) {
    if (self->candidate_count > 0)
        qsort(self->candidates, self->candidate_count, sizeof *self->candidates, compare_nodes);
}

static bool follow_patches(search *self, const patch_list *patches, size_t first_parent) {
    for (size_t i = 0; i < patches->count; i++) {
        const patch *in = &patches->items[i];
        for (int side = 0; side < 2; side++)
            for (size_t parent = self->newest_in_take[in->takes[side]];
                 parent != NO_NODE && parent >= first_parent;
                 parent = self->nodes[parent].next_in_take)
                if (!add_candidates(self, parent, in, side))
                    return false;
    }
    return true;
}

/* Accepts the new matches of the nodes from `first_parent` on, cheapest first. */
static bool add_tier(search *self, size_t first_parent) {
    bool is_first = first_parent == 0, has_plenty = self->node_count > PLENTY_OF_MATCHES;
    double threshold = self->options.threshold * (has_plenty ? THRESHOLD_WITH_PLENTY : 1);
    self->limit = is_first ? MAX(threshold, self->options.loosest_threshold) : threshold;
    self->candidate_count = 0;
    if (!follow_patches(self, &self->web->patches, first_parent))
        return false;
    for (size_t image = 0; is_first && image < 2; image++)
        if (!follow_patches(self, &self->own_patches[image], first_parent))
            return false;
    sort_candidates(self);
    for (size_t i = 0; i < self->candidate_count; i++) {
        node found = self->candidates[i];
        if (is_first &&
            found.distance > MAX(threshold, self->candidates[0].distance * NEAR_CLOSEST))
            break;
        if (is_new(self, found.take, found.span) && !accept(self, found))
            return false;
    }
    return true;
}

static bool add_tiers(search *self) {
    size_t tiers = self->options.tiers ? self->options.tiers : SIZE_MAX;
    for (size_t tier = 0, first_parent = 0; tier < tiers && first_parent < self->node_count;
         tier++) {
        size_t first_child = self->node_count;
        if (!add_tier(self, first_parent))
            return false;
        first_parent = first_child;
    }
    return true;
}

static bool scan_for_candidates(search *self, bool mirrored) {
    scan_matches found = {0};
    float handicap = mirrored ? MIRROR_HANDICAP : 1;
    bool has_memory = part_scan_run(self->scans[mirrored], self->web->takes, self->web->take_count,
                                    (float)self->limit, &found) &&
                      RESERVE(self->candidates, self->candidate_capacity,
                              self->candidate_count + found.count + 1);
    for (size_t i = 0; has_memory && i < found.count; i++, self->candidate_count++)
        self->candidates[self->candidate_count] =
            (node){found.items[i].take, found.items[i].span,  found.items[i].distance * handicap,
                   .tier = 1,           .mirrored = mirrored, .order = self->candidate_count};
    free(found.items);
    return has_memory;
}

static bool add_part_matches(search *self) {
    const gesture_search_options *asked = &self->options;
    self->limit = MAX(asked->threshold, asked->loosest_threshold);
    if (!scan_for_candidates(self, false) || (asked->mirror && !scan_for_candidates(self, true)))
        return false;
    sort_candidates(self);
    for (size_t i = 0, accepted = 0; i < self->candidate_count; i++) {
        node found = self->candidates[i];
        if (found.distance > self->limit)
            break;
        if (!is_new(self, found.take, found.span))
            continue;
        if (!accept(self, found))
            return false;
        if (++accepted == PART_YARDSTICK && asked->loosest_threshold > asked->threshold)
            self->limit = MIN(self->limit, MAX(asked->threshold * THRESHOLD_WITH_PLENTY,
                                               found.distance * PART_SPREAD));
    }
    return true;
}

/* Gives each frame of the parent's span its partner in the node's. */
static void find_partners(const node *of, uint32_t *partners) {
    route_result result = {0};
    frame_span span = of->from_parent.span;
    route_follow(&of->from_parent, &result, partners);
    for (size_t i = result.covered.first - span.first; i > 0; i--)
        partners[i - 1] = MAX(MIN(partners[i], result.match.first), of->span.first + 1) - 1;
    for (size_t i = result.covered.last + 1 - span.first; i < span_length(span); i++)
        partners[i] = MIN(partners[i - 1] + 1, of->span.last);
    partners[0] = of->span.first;
}

/* Carries the query's frames along each node's route; `times` holds frames meanwhile. */
static bool align_nodes(const search *self, uint32_t *partners, gesture_hits *hits) {
    size_t count = hits->time_count;
    for (size_t index = 0; index < self->node_count; index++) {
        const node *current = &self->nodes[index];
        const double *parent_frames = hits->times + current->parent * count;
        part_scan *scan = self->scans[current->mirrored];
        if (current->tier > 0 && !scan)
            find_partners(current, partners);
        else if (current->tier > 0 &&
                 !part_scan_align(scan, take_of(self, current), current->span, partners))
            return false;
        for (size_t i = 0; i < count; i++) {
            size_t frame =
                current->tier == 0 ? current->span.first + i
                : scan             ? partners[i]
                       : partners[(size_t)parent_frames[i] - current->from_parent.span.first];
            hits->times[index * count + i] =
                (double)MIN(MAX(frame, current->span.first), current->span.last);
        }
    }
    for (size_t i = 0; i < self->node_count * count; i++)
        hits->times[i] = web_take_time(take_of(self, &self->nodes[i / count]), hits->times[i]);
    return true;
}

static bool make_hits(const search *self, gesture_hits **out) {
    size_t count = span_length(self->nodes[0].span);
    gesture_hits *hits = alloc_array(1, sizeof *hits);
    double *times = alloc_array(self->node_count, count * sizeof *times);
    uint32_t *partners = alloc_array(count * MOST_STRETCH, sizeof *partners);
    node *nodes = copy_array(self->nodes, self->node_count, sizeof *nodes);
    if (hits)
        *hits = (gesture_hits){nodes, 0, count, times};
    if (hits && times && partners && nodes && align_nodes(self, partners, hits)) {
        for (size_t i = 0; i < self->node_count; i++)
            if (nodes[i].take < self->web->take_count)
                nodes[hits->count++] = nodes[i];
        qsort(nodes, hits->count, sizeof *nodes, compare_nodes);
        *out = hits;
    } else {
        free(hits);
        free(times);
        free(nodes);
    }
    free(partners);
    return *out != NULL;
}

/* Compares the query's part of a take with the library, without adding it. */
static airbend_status compare_outside(search *self, node query, airbend_error *error) {
    const gesture_web *web = self->web;
    take_span around = {self->query_takes[query.mirrored], query.take,
                        MAX(query.span.first, OUTSIDE_MARGIN) - OUTSIDE_MARGIN};
    around.count =
        MIN(around.take->frame_count, (size_t)query.span.last + 1 + OUTSIDE_MARGIN) - around.first;
    patch_builder *builder;
    TRY(patch_builder_create(web->takes, web->take_count, web->points.count, around.count,
                             &self->options.threads, &builder, error));
    airbend_status status =
        patch_builder_run(builder, around, &self->own_patches[query.mirrored], error);
    patch_builder_free(builder);
    return status;
}

/* `part` is NULL for the whole body. */
static airbend_status add_query(search *self, node query, const body_part *part,
                                airbend_error *error) {
    if (!accept(self, query))
        return fail_memory(error);
    if (part)
        return part_scan_create(self->query_takes[query.mirrored], query.span,
                                self->web->points.count, part, &self->options.threads,
                                &self->scans[query.mirrored], error);
    return query.take < self->web->take_count ? AIRBEND_OK : compare_outside(self, query, error);
}

static airbend_status find_hits(search *self, node query, gesture_hits **out,
                                airbend_error *error) {
    const gesture_web *web = self->web;
    body_part chosen, *part = self->options.joints ? &chosen : NULL;
    if (part && span_length(query.span) > (size_t)GESTURE_WEB_MAX_PART_SECONDS * WEB_FPS + 1)
        return fail_at(error, AIRBEND_ELIMIT, self->query_takes[0]->name, 0,
                       "a query for some of the joints may last at most %d s",
                       GESTURE_WEB_MAX_PART_SECONDS);
    if (part)
        TRY(body_part_choose(part, &web->points, self->options.joints, error));
    self->newest_in_take = alloc_array(web->take_count + 2, sizeof *self->newest_in_take);
    if (!self->newest_in_take)
        return fail_memory(error);
    for (size_t i = 0; i < web->take_count + 2; i++)
        self->newest_in_take[i] = NO_NODE;
    TRY(add_query(self, query, part, error));
    if (self->options.mirror) {
        TRY(mirror_query(self->query_takes[0], &web->points, &self->image, part, error));
        self->query_takes[1] = &self->image;
        node image = {(uint32_t)web->take_count + 1, query.span, .mirrored = true};
        TRY(add_query(self, image, part, error));
    }
    bool has_memory = (part ? add_part_matches(self) : add_tiers(self)) && make_hits(self, out);
    return has_memory ? AIRBEND_OK : fail_memory(error);
}

static airbend_status run(search *self, const web_take *query_take, node query, gesture_hits **out,
                          airbend_error *error) {
    self->query_takes[0] = query_take;
    airbend_status status = find_hits(self, query, out, error);
    for (size_t i = 0; i < self->node_count; i++)
        free(self->nodes[i].shares);
    for (size_t image = 0; image < 2; image++) {
        patch_list_release(&self->own_patches[image]);
        part_scan_free(self->scans[image]);
    }
    web_take_release(&self->image);
    free(self->nodes);
    free(self->candidates);
    free(self->newest_in_take);
    return status;
}

static airbend_status begin(search *self, const gesture_web *web,
                            const gesture_search_options *options, airbend_error *error) {
    *self = (search){.web = web, .options = default_options};
    TRY(sized_import(&self->options, sizeof self->options, options, "gesture_search_options",
                     error));
    if (!(self->options.threshold > 0 && self->options.threshold <= WEB_MOST_THRESHOLD &&
          self->options.loosest_threshold <= WEB_MOST_THRESHOLD))
        return fail(error, AIRBEND_EINVAL, "a threshold must be above 0 and at most 1");
    return web_require_built(web, error);
}

static airbend_status find_span(const web_take *take, double start, double end, frame_span *span,
                                airbend_error *error) {
    /* A length is often given as frames / fps, which is one frame past the last. */
    const double leeway = 0.05;
    start = isnan(start) ? take->start : start;
    end = isnan(end) ? take->end : end;
    char text[4][NUMBER_TEXT_SIZE];
    const double times[] = {start, end, take->start, take->end};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        number_format_fixed(text[i], times[i], 3);
    if (MIN(start, end) < take->start - leeway || MAX(start, end) > take->end + leeway)
        return fail_at(error, AIRBEND_EINVAL, take->name, 0,
                       "the query, %s to %s s, is outside the take, which runs from %s to %s s",
                       text[0], text[1], text[2], text[3]);
    long last_frame = (long)take->frame_count - 1;
    long first = MAX(0, lround((start - take->start) * WEB_FPS));
    long last = MIN(last_frame, lround((end - take->start) * WEB_FPS));
    if (last - first + 1 < LEAST_QUERY_FRAMES)
        return fail_at(error, AIRBEND_EINVAL, take->name, 0,
                       "the query, %s to %s s, must end at least 0.1 s after it starts", text[0],
                       text[1]);
    *span = (frame_span){(uint32_t)first, (uint32_t)last};
    return AIRBEND_OK;
}

airbend_status gesture_web_search(const gesture_web *web, size_t take, double start, double end,
                                  const gesture_search_options *options, gesture_hits **out,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    search self;
    TRY(begin(&self, web, options, error));
    if (take >= web->take_count)
        return fail(error, AIRBEND_EINVAL, "there is no take %zu among %zu", take, web->take_count);
    node query = {.take = (uint32_t)take};
    TRY(find_span(&web->takes[take], start, end, &query.span, error));
    return run(&self, &web->takes[take], query, out, error);
}

airbend_status gesture_web_search_motion(const gesture_web *web, const gesture_motion *recording,
                                         double start, double end,
                                         const gesture_search_options *options, gesture_hits **out,
                                         airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    search self;
    motion input;
    web_take take;
    TRY(begin(&self, web, options, error));
    TRY(motion_import(&input, recording, error));
    airbend_status status = web_take_import(&take, &web->points, &input, error);
    motion_release(&input);
    node query = {.take = (uint32_t)web->take_count};
    if (status == AIRBEND_OK)
        status = find_span(&take, start, end, &query.span, error);
    if (status == AIRBEND_OK)
        status = run(&self, &take, query, out, error);
    web_take_release(&take);
    return status;
}

size_t gesture_hits_count(const gesture_hits *hits) {
    return hits->count;
}

void gesture_hits_get_hit(const gesture_hits *hits, size_t index, gesture_hit *hit, size_t size) {
    USE_DEFAULT_FLOATS;
    if (index >= hits->count) {
        sized_export(hit, size, &(gesture_hit){0}, sizeof(gesture_hit));
        return;
    }
    const node *found = &hits->nodes[index];
    const double *times = hits->times + found->order * hits->time_count;
    gesture_hit ours = {.struct_size = sizeof ours,
                        .take = found->take,
                        .start = times[0],
                        .end = times[hits->time_count - 1],
                        .distance = found->distance,
                        .tier = found->tier,
                        .time_count = hits->time_count,
                        .query_times = hits->times,
                        .times = times,
                        .mirrored = found->mirrored};
    sized_export(hit, size, &ours, sizeof ours);
}

void gesture_hits_free(gesture_hits *hits) {
    if (!hits)
        return;
    free(hits->nodes);
    free(hits->times);
    free(hits);
}
