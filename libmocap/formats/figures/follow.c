#include "libmocap/formats/figures/follow.h"

#include "common/memory.h"
#include "libmocap/formats/base/choice.h"

#include <stdio.h>

/* How far someone may be from where they are expected, in sizes of their figure: in the next frame,
 * for each further frame that they have been missing, and at most. */
#define REACH 0.5f
#define REACH_PER_FRAME 0.1f
#define MOST_REACH 1.5f
/* Someone who looks this many times larger or smaller is someone else, further off. */
#define MOST_GROWTH 1.8f

enum {
    LEAST_POINTS_TO_SIZE = 5,
    MOST_FRAMES_COASTED = 5,
    MOST_REMEMBERED = 2 * MAX_FIGURES_IN_FRAME
};

typedef struct known_person {
    size_t latest; /* figure */
    size_t frames;
    vec3 velocity; /* per frame */
    double sizes;  /* summed over the frames */
    float first_x;
    size_t first_frame;
    size_t place; /* among the choices */
    char name[24];
} known_person;

typedef struct pairing {
    float cost;
    size_t figure, person;
    vec3 shift;
} pairing;

typedef struct people_finder {
    crowd *seen;
    known_person *people;
    size_t count, capacity;
    size_t *person_of; /* per figure */
    vec3 *by_slot;     /* one figure's points, and NaN elsewhere */
    size_t *recent, recent_count;
    pairing *pairs;
    size_t pair_capacity;
    airbend_error *error;
} people_finder;

static const figure_point *points_of(const crowd *seen, size_t figure) {
    return seen->points + seen->figures[figure].first_point;
}

static bounds box_of(const crowd *seen, size_t figure) {
    bounds box = BOUNDS_EMPTY;
    for (size_t i = 0; i < seen->figures[figure].point_count; i++)
        bounds_include(&box, points_of(seen, figure)[i].at);
    return box;
}

static vec3 middle_of(bounds box) {
    return vec3_lerp(box.low, box.high, 0.5f);
}

static void spread_out(people_finder *self, size_t figure, bool is_shown) {
    const figure_point *points = points_of(self->seen, figure);
    for (size_t i = 0; i < self->seen->figures[figure].point_count; i++)
        self->by_slot[slot_of(&points[i])] = is_shown ? points[i].at : VEC3_NAN;
}

/* How far the figure that is spread out, whose box is `now`, lies from an earlier one moved on by
 * `drift`, in sizes. *shift is the whole way from the earlier one. */
static float mismatch(const people_finder *self, bounds now, size_t earlier, vec3 drift,
                      vec3 *shift) {
    const figure_point *points = points_of(self->seen, earlier);
    bounds before = BOUNDS_EMPTY, shared_before = BOUNDS_EMPTY, shared_now = BOUNDS_EMPTY;
    vec3 sum = {0, 0, 0};
    float distance = 0, shared = 0;
    for (size_t i = 0; i < self->seen->figures[earlier].point_count; i++) {
        vec3 at = self->by_slot[slot_of(&points[i])], step = vec3_sub(at, points[i].at);
        bounds_include(&before, points[i].at);
        if (!vec3_is_finite(step))
            continue;
        bounds_include(&shared_before, points[i].at);
        bounds_include(&shared_now, at);
        sum = vec3_add(sum, step);
        distance += vec3_distance(step, drift);
        shared++;
    }
    float growth = bounds_longest_side(&shared_now) / bounds_longest_side(&shared_before);
    *shift = shared > 0 ? vec3_scale(sum, 1 / shared) : drift;
    if (shared >= LEAST_POINTS_TO_SIZE && (growth > MOST_GROWTH || growth < 1 / MOST_GROWTH))
        return INFINITY;
    distance = shared > 0 ? distance / shared : vec3_distance(middle_of(now), middle_of(before));
    return distance > 0 ? distance / fmaxf(bounds_longest_side(&now), bounds_longest_side(&before))
                        : 0;
}

static float gap_between_figures(void *finder, size_t known, size_t other) {
    people_finder *self = finder;
    vec3 shift;
    spread_out(self, other, true);
    float gap = mismatch(self, box_of(self->seen, other), known, (vec3){0, 0, 0}, &shift);
    spread_out(self, other, false);
    return gap;
}

static airbend_status add_person(people_finder *self, size_t figure) {
    if (!RESERVE(self->people, self->capacity, self->count + 1))
        return fail_memory(self->error);
    self->people[self->count] = (known_person){.place = self->count,
                                               .first_x = middle_of(box_of(self->seen, figure)).x,
                                               .first_frame = self->seen->figures[figure].frame};
    self->count++;
    return AIRBEND_OK;
}

static void assign(people_finder *self, size_t figure, size_t person) {
    bounds box = box_of(self->seen, figure);
    self->person_of[figure] = person;
    self->people[person].latest = figure;
    self->people[person].frames++;
    self->people[person].sizes += bounds_longest_side(&box);
}

/* Ids are no use if one is missing or comes twice in a frame, or if none ever comes again. Nor are
 * they where they only number each frame's list, and the people change places in it. */
static airbend_status follow_by_id(people_finder *self, bool *holds) {
    const crowd *seen = self->seen;
    bool jumps = false, numbers_lists = true, repeats = seen->frame_count == 1;
    *holds = false;
    for (size_t id = 0; id < seen->ids.count; id++)
        TRY(add_person(self, 0));
    for (size_t figure = 0, place = 0; figure < seen->figure_count; figure++) {
        const seen_figure *now = &seen->figures[figure];
        if (now->id == NO_ID)
            return AIRBEND_OK;
        const known_person *person = &self->people[now->id];
        size_t gap = now->frame - seen->figures[person->latest].frame;
        if (person->frames > 0 && gap == 0)
            return AIRBEND_OK;
        place = figure > 0 && now[-1].frame == now->frame ? place + 1 : 0;
        numbers_lists &= (size_t)now->id == place;
        repeats |= person->frames > 0;
        if (numbers_lists && person->frames > 0 && gap == 1)
            jumps |= gap_between_figures(self, person->latest, figure) > REACH;
        assign(self, figure, (size_t)now->id);
    }
    *holds = repeats && !(numbers_lists && jumps);
    return AIRBEND_OK;
}

static int compare_pairings(const void *first, const void *second) {
    const pairing *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->figure != b->figure  ? (a->figure < b->figure ? -1 : 1)
           : a->person < b->person ? -1
                                   : 1;
}

static size_t frames_since(const people_finder *self, size_t person, size_t figure) {
    return self->seen->figures[figure].frame -
           self->seen->figures[self->people[person].latest].frame;
}

/* Adds the people whom a figure could be. Those who were seen last come a little cheaper. */
static airbend_status list_pairings(people_finder *self, size_t figure, size_t *count) {
    if (!RESERVE(self->pairs, self->pair_capacity, *count + self->recent_count + 1))
        return fail_memory(self->error);
    bounds box = box_of(self->seen, figure);
    spread_out(self, figure, true);
    for (size_t i = 0; i < self->recent_count; i++) {
        const known_person *person = &self->people[self->recent[i]];
        size_t gap = frames_since(self, self->recent[i], figure);
        float reach = fminf(REACH + REACH_PER_FRAME * (float)(gap - 1), MOST_REACH);
        pairing pair = {.figure = figure, .person = self->recent[i]};
        vec3 drift = vec3_scale(person->velocity, (float)MIN(gap, MOST_FRAMES_COASTED));
        float distance = mismatch(self, box, person->latest, drift, &pair.shift);
        pair.cost = distance + (reach - REACH) / 2;
        if (distance < reach)
            self->pairs[(*count)++] = pair;
    }
    spread_out(self, figure, false);
    return AIRBEND_OK;
}

static void remember_newcomer(people_finder *self) {
    size_t place = self->recent_count;
    if (place < MOST_REMEMBERED)
        self->recent_count++;
    else
        for (size_t i = place = 0; i < MOST_REMEMBERED; i++)
            if (self->people[self->recent[i]].latest < self->people[self->recent[place]].latest)
                place = i;
    self->recent[place] = self->count - 1;
}

/* For one frame's figures. The closest pairs are made first. */
static airbend_status follow_by_place(people_finder *self, size_t first, size_t end) {
    size_t count = 0;
    for (size_t figure = first; figure < end; figure++) {
        self->person_of[figure] = SIZE_MAX;
        TRY(list_pairings(self, figure, &count));
    }
    qsort(self->pairs, count, sizeof *self->pairs, compare_pairings);
    for (const pairing *pair = self->pairs; pair < self->pairs + count; pair++) {
        known_person *person = &self->people[pair->person];
        size_t gap = frames_since(self, pair->person, pair->figure);
        if (gap == 0 || self->person_of[pair->figure] != SIZE_MAX)
            continue;
        person->velocity =
            vec3_lerp(person->velocity, vec3_scale(pair->shift, 1 / (float)gap), 0.3f);
        assign(self, pair->figure, pair->person);
    }
    for (size_t figure = first; figure < end; figure++) {
        if (self->person_of[figure] != SIZE_MAX)
            continue;
        TRY(add_person(self, figure));
        assign(self, figure, self->count - 1);
        remember_newcomer(self);
    }
    return AIRBEND_OK;
}

/* From 1, as they appear, and those of one frame from left to right. */
static void number_people(people_finder *self) {
    for (size_t first = 0, end = 0; first < self->count; first = end) {
        while (end < self->count &&
               self->people[end].first_frame == self->people[first].first_frame)
            end++;
        for (size_t person = first; person < end; person++) {
            size_t place = first;
            for (size_t other = first; other < end; other++)
                place +=
                    self->people[other].first_x < self->people[person].first_x ||
                    (self->people[other].first_x == self->people[person].first_x && other < person);
            self->people[person].place = place;
            snprintf(self->people[person].name, sizeof self->people->name, "%zu", place + 1);
        }
    }
}

/* Of people with no ids who are seen equally often, the largest is the nearest to the camera. */
static void list_people(const people_finder *self, bool has_ids, const char **names,
                        double *preference) {
    double total = 1e-30;
    for (size_t i = 0; i < self->count; i++)
        total += self->people[i].sizes;
    for (size_t i = 0; i < self->count; i++) {
        const known_person *person = &self->people[i];
        names[person->place] = has_ids ? self->seen->ids.names[i] : person->name;
        preference[person->place] = has_ids ? 0 : round(20 * person->sizes / total) / 21;
    }
}

static airbend_status keep_followed(people_finder *self, const cast *people,
                                    const mocap_read_options *options, const char *file) {
    crowd *seen = self->seen;
    for (size_t figure = 0; figure < seen->figure_count; figure++)
        people->seen[figure] = (appearance){(double)seen->figures[figure].frame,
                                            (int32_t)self->people[self->person_of[figure]].place};
    TRY(ids_follow(people, options, file, self->error));
    size_t kept = 0;
    for (size_t figure = 0; figure < seen->figure_count; figure++)
        if (people->seen[figure].is_kept)
            seen->figures[kept++] = seen->figures[figure];
    seen->figure_count = kept;
    return AIRBEND_OK;
}

static airbend_status choose(people_finder *self, bool has_ids, const mocap_read_options *options,
                             const char *file) {
    size_t count = self->seen->figure_count;
    const char **names = alloc_array(self->count, sizeof *names);
    double *preference = alloc_array(self->count, sizeof *preference);
    const cast people = {alloc_array(count, sizeof(appearance)),
                         count,
                         names,
                         self->count,
                         preference,
                         .may_be_one = true,
                         .gap = gap_between_figures,
                         .user = self};
    airbend_status status =
        names && preference && people.seen ? AIRBEND_OK : fail_memory(self->error);
    if (status == AIRBEND_OK) {
        list_people(self, has_ids, names, preference);
        status = keep_followed(self, &people, options, file);
    }
    free(people.seen);
    free(names);
    free(preference);
    return status;
}

static airbend_status find_people(people_finder *self, bool is_alone,
                                  const mocap_read_options *options, const char *file) {
    const crowd *seen = self->seen;
    for (size_t slot = 0; slot < (size_t)PART_COUNT * KEY_COUNT; slot++)
        self->by_slot[slot] = VEC3_NAN;
    bool has_ids;
    TRY(follow_by_id(self, &has_ids));
    if (is_alone && !has_ids) {
        warn_of_no_people(options, file);
        return AIRBEND_OK;
    }
    if (!has_ids) {
        self->count = 0;
        for (size_t first = 0, end = 0; first < seen->figure_count; first = end) {
            while (end < seen->figure_count &&
                   seen->figures[end].frame == seen->figures[first].frame)
                end++;
            TRY(follow_by_place(self, first, end));
        }
        number_people(self);
    }
    return choose(self, has_ids, options, file);
}

airbend_status keep_one_person(crowd *self, const mocap_read_options *options, const char *file,
                               airbend_error *error) {
    bool is_alone = true;
    for (size_t figure = 1; figure < self->figure_count; figure++)
        is_alone &= self->figures[figure].frame != self->figures[figure - 1].frame;
    people_finder finder = {
        self, .person_of = alloc_array(self->figure_count, sizeof *finder.person_of),
        .by_slot = alloc_array((size_t)PART_COUNT * KEY_COUNT, sizeof *finder.by_slot),
        .recent = alloc_array(MOST_REMEMBERED, sizeof *finder.recent), .error = error};
    airbend_status status = finder.person_of && finder.by_slot && finder.recent
                                ? find_people(&finder, is_alone, options, file)
                                : fail_memory(error);
    free(finder.people);
    free(finder.person_of);
    free(finder.by_slot);
    free(finder.recent);
    free(finder.pairs);
    return status;
}
