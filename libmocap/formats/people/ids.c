#include "libmocap/formats/people/ids.h"

#include "common/memory.h"
#include "libmocap/formats/base/choice.h"

/* One id's appearances that show anything. */
typedef struct id_span {
    size_t frames, first, last;
    bool is_followed;
} id_span;

typedef struct id_follower {
    const cast *people;
    id_span *spans; /* per name, and then for NO_ID */
    bool is_named;  /* so no other id is theirs */
    bool is_alone;  /* nobody is ever seen with anybody else */
} id_follower;

/* A way through the appearances, forwards or backwards. */
typedef struct id_walk {
    bool is_forward;
    size_t latest; /* appearance of the person */
    size_t edge;   /* the farthest appearance of any id of theirs */
    size_t missed; /* frames since the latest that showed somebody else */
} id_walk;

static id_span *span_of(const id_follower *self, size_t index) {
    int32_t id = self->people->seen[index].id;
    return &self->spans[id == NO_ID ? self->people->name_count : (size_t)id];
}

static void tally(id_follower *self) {
    const appearance *seen = self->people->seen, *before = NULL;
    for (size_t i = 0; i < self->people->count; i++) {
        if (seen[i].is_empty)
            continue;
        id_span *span = span_of(self, i);
        span->first = span->frames ? span->first : i;
        span->frames += !span->frames || seen[span->last].moment != seen[i].moment;
        span->last = i;
        if (before && before->id != seen[i].id)
            self->is_alone &= seen[i].moment > before->moment;
        before = &seen[i];
    }
}

/* How far an appearance is from the person, if it could be theirs: below APART, it is. Trackers
 * give a new id to someone whom they lost for a moment, and may see them for a frame with none.
 * Where there is never a second person, they may also come back anywhere, unless that is only a
 * glimpse.
 */
static float gap_to(const id_follower *self, const id_walk *walk, size_t index) {
    const cast *people = self->people;
    const appearance *now = &people->seen[index];
    const id_span *span = span_of(self, index);
    double wait = now->moment - people->seen[walk->latest].moment;
    if (now->is_empty || !((walk->is_forward ? wait : -wait) > 0))
        return INFINITY;
    if (now->id != NO_ID) {
        bool is_new = walk->is_forward ? index == span->first && index > walk->edge
                                       : index == span->last && index < walk->edge;
        if (self->is_named || !(is_new || self->is_alone))
            return INFINITY;
        if (self->is_alone && walk->missed + span->frames >= PATIENCE_FRAMES)
            return 0;
    }
    return people->gap(people->user, walk->latest, index);
}

/* The appearance under an id of the person's, or else the nearest that could be theirs, or `end`.
 */
static size_t find_in_frame(const id_follower *self, const id_walk *walk, size_t first,
                            size_t end) {
    for (size_t i = first; i < end; i++)
        if (!self->people->seen[i].is_empty && span_of(self, i)->is_followed)
            return i;
    size_t nearest = end;
    float least = APART;
    for (size_t i = first; i < end; i++) {
        float gap = gap_to(self, walk, i);
        if (gap < least) {
            least = gap;
            nearest = i;
        }
    }
    return nearest;
}

static void follow_in_frame(const id_follower *self, id_walk *walk, size_t first, size_t end) {
    appearance *seen = self->people->seen;
    size_t found = find_in_frame(self, walk, first, end);
    if (found == end) {
        while (first < end && seen[first].is_empty)
            first++;
        walk->missed += first < end;
        return;
    }
    seen[found].is_kept = true;
    walk->latest = found;
    walk->missed = 0;
    if (seen[found].id == NO_ID)
        return;
    id_span *span = span_of(self, found);
    span->is_followed = true;
    walk->edge = walk->is_forward ? MAX(walk->edge, span->last) : MIN(walk->edge, span->first);
}

static size_t end_of_frame(const cast *people, size_t first) {
    size_t end = first + 1;
    while (end < people->count && people->seen[end].moment == people->seen[first].moment)
        end++;
    return end;
}

static void follow_both_ways(const id_follower *self, const id_span *chosen) {
    const appearance *seen = self->people->seen;
    id_walk walk = {true, chosen->first, chosen->last};
    for (size_t first = chosen->first, end; first < self->people->count; first = end) {
        end = end_of_frame(self->people, first);
        follow_in_frame(self, &walk, first, end);
    }
    walk = (id_walk){false, chosen->first, chosen->first};
    for (size_t end = chosen->first, first; end > 0; end = first) {
        for (first = end - 1; first > 0 && seen[first - 1].moment == seen[end - 1].moment;)
            first--;
        follow_in_frame(self, &walk, first, end);
    }
}

/* Some trackers write every id in every frame, so the person's other ids may be there, empty. */
static void keep_followed_ids(const id_follower *self) {
    appearance *seen = self->people->seen;
    for (size_t first = 0, end; first < self->people->count; first = end) {
        end = end_of_frame(self->people, first);
        const appearance *best = NULL;
        for (size_t i = first; i < end; i++) {
            seen[i].is_kept |= span_of(self, i)->is_followed;
            if (seen[i].is_kept && (!best || best->is_empty))
                best = &seen[i];
        }
        for (size_t i = first; best && i < end; i++)
            seen[i].is_kept &= !seen[i].is_empty || seen[i].id == best->id;
    }
}

/* The choices are the spans that have frames, in order. */
static id_span *span_of_choice(const id_follower *self, size_t choice) {
    id_span *span = self->spans;
    while (!span->frames || choice-- > 0)
        span++;
    return span;
}

static airbend_status follow(id_follower *self, candidate *choices,
                             const mocap_read_options *options, const char *file,
                             airbend_error *error) {
    const cast *people = self->people;
    tally(self);
    size_t count = 0, chosen;
    for (size_t id = 0; id <= people->name_count; id++) {
        bool has_name = id < people->name_count;
        double extra = has_name && people->preference ? people->preference[id] : 0;
        if (self->spans[id].frames)
            choices[count++] = (candidate){has_name ? people->names[id] : "none",
                                           (double)self->spans[id].frames + extra};
    }
    if (count == 0)
        return AIRBEND_OK;
    TRY(find_person(choices, count, options, file, &chosen, error));
    id_span *followed = span_of_choice(self, chosen);
    followed->is_followed = true;
    follow_both_ways(self, followed);
    keep_followed_ids(self);

    bool are_one = true;
    for (size_t i = 0; i < people->count; i++)
        are_one &= people->seen[i].is_kept || people->seen[i].is_empty;
    warn_of_people(choices, count, are_one ? count : chosen, options, file);
    return AIRBEND_OK;
}

airbend_status ids_follow(const cast *people, const mocap_read_options *options, const char *file,
                          airbend_error *error) {
    id_follower self = {people, alloc_array(people->name_count + 1, sizeof *self.spans),
                        options->person != NULL, people->may_be_one};
    candidate *choices = alloc_array(people->name_count + 1, sizeof *choices);
    airbend_status status =
        self.spans && choices ? follow(&self, choices, options, file, error) : fail_memory(error);
    free(self.spans);
    free(choices);
    return status;
}
