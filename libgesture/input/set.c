#include "libgesture/input/set.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"

#include <math.h>

/* Manifests round their times, so a frame this near to a mark is inside it. */
#define MARK_TOLERANCE 1e-3

airbend_status gesture_set_create(gesture_set **out, airbend_error *error) {
    *out = alloc_array(1, sizeof **out);
    if (!*out)
        return fail_memory(error);
    (*out)->labels.kind = SPELLING_OF_LABEL;
    (*out)->subjects.kind = SPELLING_OF_PERSON;
    return AIRBEND_OK;
}

static void free_take(set_take *take) {
    motion_release(&take->motion);
    free(take);
}

void gesture_set_free(gesture_set *set) {
    if (!set)
        return;
    for (size_t i = 0; i < set->take_count; i++)
        free_take(set->takes[i]);
    spellings_release(&set->labels);
    spellings_release(&set->subjects);
    names_release(&set->listings);
    free(set->takes);
    free(set->examples);
    free(set);
}

static const char *first_spelling(spellings *known, const char *name) {
    const spelling *found = spellings_add(known, name ? name : "");
    return found ? found->first : NULL;
}

airbend_status gesture_set_add_take(gesture_set *set, const gesture_motion *theirs,
                                    const char *subject, size_t *index, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (!reserve_items(&set->takes, &set->take_capacity, set->take_count + 1, sizeof(set_take *)))
        return fail_memory(error);
    set_take *take = alloc_array(1, sizeof *take);
    if (!take)
        return fail_memory(error);
    take->subject = first_spelling(&set->subjects, subject);
    airbend_status status =
        take->subject ? motion_import(&take->motion, theirs, error) : fail_memory(error);
    if (status != AIRBEND_OK) {
        free_take(take);
        return status;
    }
    if (index)
        *index = set->take_count;
    set->takes[set->take_count++] = take;
    return AIRBEND_OK;
}

static airbend_status find_span(const motion *take, double start, double end, set_example *example,
                                airbend_error *error) {
    const char *file = motion_file(take);
    double first_time = take->times[0], last_time = take->times[take->frame_count - 1];
    if (start >= end)
        return fail_at(error, AIRBEND_EINVAL, file, 0,
                       "the start, %g s, is not before the end, %g s", start, end);
    if (start > last_time || end < first_time)
        return fail_at(error, AIRBEND_EINVAL, file, 0,
                       "the example at %g s is outside the recording, which runs from %g to %g s",
                       start > last_time ? start : end, first_time, last_time);
    example->start = fmax(start, first_time);
    example->end = fmin(end, last_time);
    example->first = times_before(take->times, take->frame_count, example->start - MARK_TOLERANCE);
    example->count = times_before(take->times, take->frame_count, example->end + MARK_TOLERANCE) -
                     example->first;
    if (example->count < 2)
        return fail_at(error, AIRBEND_EINVAL, file, 0,
                       "the example from %g to %g s has %s, and a movement needs at least two",
                       example->start, example->end,
                       example->count ? "only one frame" : "no frames");
    for (size_t item = 0; item < take->layout.joint_count + take->layout.channel_count; item++)
        if (motion_tracks(take, item, example->first, example->count))
            return AIRBEND_OK;
    return fail_at(error, AIRBEND_EINVAL, file, 0, "nothing is tracked from %g to %g s",
                   example->start, example->end);
}

airbend_status gesture_set_mark(gesture_set *set, size_t take, const char *label, double start,
                                double end, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (take >= set->take_count)
        return fail(error, AIRBEND_EINVAL, "there is no take %zu: the set has %zu", take,
                    set->take_count);
    set_example example = {.take = take};
    TRY(find_span(&set->takes[take]->motion, start, end, &example, error));
    if (!RESERVE(set->examples, set->example_capacity, set->example_count + 1))
        return fail_memory(error);
    example.label = first_spelling(&set->labels, label);
    if (!example.label)
        return fail_memory(error);
    set->examples[set->example_count++] = example;
    return AIRBEND_OK;
}

airbend_status gesture_set_add_clip(gesture_set *set, const gesture_motion *theirs,
                                    const char *label, const char *subject, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    size_t take = 0;
    TRY(gesture_set_add_take(set, theirs, subject, &take, error));
    airbend_status status = gesture_set_mark(set, take, label, NAN, NAN, error);
    if (status != AIRBEND_OK)
        free_take(set->takes[--set->take_count]);
    return status;
}

airbend_status gesture_set_cite(gesture_set *set, size_t index, const char *listing, uint64_t line,
                                airbend_error *error) {
    if (index >= set->example_count || !listing)
        return fail(error, AIRBEND_EINVAL, "expected a listing, and one of the set's %zu examples",
                    set->example_count);
    size_t number;
    if (!names_add_exactly(&set->listings, listing, &number))
        return fail_memory(error);
    set->examples[index].listing = set->listings.items[number];
    set->examples[index].line = line;
    return AIRBEND_OK;
}

size_t gesture_set_example_count(const gesture_set *set) {
    return set->example_count;
}

void gesture_set_get_example(const gesture_set *set, size_t index, gesture_example *theirs,
                             size_t size) {
    USE_DEFAULT_FLOATS;
    gesture_example ours = {
        .struct_size = sizeof ours, .name = "", .label = "", .subject = "", .listing = ""};
    if (index < set->example_count) {
        const set_example *example = &set->examples[index];
        ours.name = set->takes[example->take]->motion.name;
        ours.label = example->label;
        ours.subject = set->takes[example->take]->subject;
        ours.take = example->take;
        ours.start = example->start;
        ours.end = example->end;
        ours.line = example->line;
        ours.listing = example->listing ? example->listing : "";
    }
    sized_export(theirs, size, &ours, sizeof ours);
}

void gesture_set_get_motion(const gesture_set *set, size_t index, gesture_motion *theirs,
                            size_t size) {
    USE_DEFAULT_FLOATS;
    gesture_motion ours;
    gesture_motion_init(&ours, sizeof ours);
    if (index < set->example_count) {
        const set_example *example = &set->examples[index];
        ours = motion_export(example_motion(set, example), example->first, example->count);
        ours.fps = (double)(example->count - 1) /
                   fmax(ours.times[example->count - 1] - ours.times[0], MARK_TOLERANCE);
    }
    sized_export(theirs, size, &ours, sizeof ours);
}
