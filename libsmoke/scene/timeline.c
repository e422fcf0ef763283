#include "libsmoke/scene/timeline.h"

#include "common/error.h"
#include "common/math/vectors.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libsmoke/scene/hash.h"
#include "libsmoke/scene/settings.h"

#include <math.h>

/* A hand may reach outside the domain, but further than this is a mistake of units. */
#define MOST_OVERREACH 2.0f
#define MOST_FUEL 100.0f
#define MOST_TILT 100.0f
#define MOST_RADIUS 1e4f
#define MOST_METRES 1e6f

static const smoke_event default_event = {.struct_size = sizeof default_event,
                                          .duration = NAN,
                                          .id = "",
                                          .position = {NAN, NAN, NAN},
                                          .direction = {NAN, NAN, NAN},
                                          .strength = 1,
                                          .radius = NAN,
                                          .peak = NAN,
                                          .joint = "",
                                          .performer = "",
                                          .world_position = {NAN, NAN, NAN},
                                          .world_direction = {NAN, NAN, NAN},
                                          .fuel = NAN};

void smoke_event_init(smoke_event *event, size_t size) {
    sized_export(event, size, &default_event, sizeof default_event);
}

static airbend_status check_vectors(const smoke_event *event, airbend_error *error) {
    const float position[] = {event->position.x, event->position.y, event->position.z};
    const float direction[] = {event->direction.x, event->direction.y, event->direction.z};
    const float tilt[] = {event->tilt.x, event->tilt.y, event->tilt.z};
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabsf(tilt[axis]) <= MOST_TILT))
            return fail(error, AIRBEND_EINVAL, "tilt_%c must be from -%g to %g", "xyz"[axis],
                        MOST_TILT, MOST_TILT);
        if (position[axis] < -MOST_OVERREACH || position[axis] > 1 + MOST_OVERREACH)
            return fail(error, AIRBEND_EINVAL,
                        "%c is %g, but positions run from 0 to 1 across the domain; for metres, "
                        "name the column '%c (m)'",
                        "xyz"[axis], position[axis], "xyz"[axis]);
        if (isinf(direction[axis]) || isinf(vec3_component(event->world_direction, axis)))
            return fail(error, AIRBEND_EINVAL, "d%c is too large", "xyz"[axis]);
        float color = vec3_component(event->color, axis);
        if (event->has_color && !(color >= 0 && color <= 1))
            return fail(error, AIRBEND_EINVAL, "each part of a colour must be from 0 to 1");
        if (fabsf(vec3_component(event->world_position, axis)) > MOST_METRES)
            return fail(error, AIRBEND_EINVAL, "%c is too far away", "xyz"[axis]);
    }
    return AIRBEND_OK;
}

airbend_status event_import(const smoke_event *theirs, smoke_event *event, airbend_error *error) {
    *event = default_event;
    TRY(sized_import(event, sizeof *event, theirs, "smoke_event", error));
    event->id = event->id ? event->id : "";
    event->joint = event->joint ? event->joint : "";
    event->performer = event->performer ? event->performer : "";
    if (!event->gesture || !event->gesture[0])
        return fail(error, AIRBEND_EINVAL, "the gesture has no name");
    if (isnan(event->time))
        return fail(error, AIRBEND_EINVAL, "'%s' has no time", event->gesture);
    if (event->time < 0 || event->time > TIMELINE_MAX_SECONDS)
        return fail(error, AIRBEND_EINVAL,
                    "time is %g, but must be from 0 to %.0f seconds after the start", event->time,
                    TIMELINE_MAX_SECONDS);
    if (fabs(event->peak) > TIMELINE_MAX_SECONDS)
        return fail(error, AIRBEND_EINVAL, "peak is %g, but must be within %.0f seconds of 0",
                    event->peak, TIMELINE_MAX_SECONDS);
    if (!(event->strength >= 0 && event->strength <= TIMELINE_MAX_STRENGTH))
        return fail(error, AIRBEND_EINVAL, "strength is %g, but must be from 0 to %g",
                    event->strength, TIMELINE_MAX_STRENGTH);
    if (event->duration < 0 || event->duration > TIMELINE_MAX_SECONDS)
        return fail(error, AIRBEND_EINVAL, "duration is %g, but must be from 0 to %.0f seconds",
                    event->duration, TIMELINE_MAX_SECONDS);
    if (event->radius <= 0 || event->radius > MOST_RADIUS)
        return fail(error, AIRBEND_EINVAL,
                    "radius is %g, but must be above 0 and at most %g metres", event->radius,
                    MOST_RADIUS);
    if (event->fuel < 0 || event->fuel > MOST_FUEL)
        return fail(error, AIRBEND_EINVAL, "fuel is %g, but must be from 0 to %g", event->fuel,
                    MOST_FUEL);
    return check_vectors(event, error);
}

airbend_status smoke_timeline_create(smoke_timeline **out, airbend_error *error) {
    *out = alloc_array(1, sizeof **out);
    if (!*out)
        return fail_memory(error);
    (*out)->take_start = NAN;
    return AIRBEND_OK;
}

void smoke_timeline_free(smoke_timeline *timeline) {
    if (!timeline)
        return;
    for (size_t i = 0; i < timeline->count; i++)
        free((char *)timeline->rows[i].event.gesture);
    free(timeline->rows);
    free(timeline->file);
    free(timeline);
}

airbend_status timeline_append(smoke_timeline *self, const smoke_event *event, uint64_t line,
                               airbend_error *error) {
    timeline_row row = {.line = line};
    TRY(event_import(event, &row.event, error));
    /* A row that names a joint is a moment of its take, whether it was spotted or typed. */
    if (row.event.joint[0] && isnan(row.event.peak))
        row.event.peak = row.event.time;
    if (self->count == TIMELINE_MAX_EVENTS)
        return fail(error, AIRBEND_ELIMIT, "a timeline holds at most %d events",
                    TIMELINE_MAX_EVENTS);
    if (!RESERVE(self->rows, self->capacity, self->count + 1))
        return fail_memory(error);

    const char **texts[] = {&row.event.gesture, &row.event.id, &row.event.joint,
                            &row.event.performer};
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        total += strlen(*texts[i]) + 1;
    char *copies = alloc_array(total, 1);
    if (!copies)
        return fail_memory(error);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        size_t size = strlen(*texts[i]) + 1;
        *texts[i] = memcpy(copies, *texts[i], size);
        copies += size;
    }
    self->rows[self->count++] = row;
    return AIRBEND_OK;
}

airbend_status smoke_timeline_copy(const smoke_timeline *timeline, smoke_timeline **out,
                                   airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(smoke_timeline_create(out, error));
    (*out)->take_start = timeline->take_start;
    (*out)->is_spotted = timeline->is_spotted;
    (*out)->file = timeline->file ? copy_text(timeline->file) : NULL;
    airbend_status status = timeline->file && !(*out)->file ? fail_memory(error) : AIRBEND_OK;
    for (size_t i = 0; i < timeline->count && status == AIRBEND_OK; i++)
        status = timeline_append(*out, &timeline->rows[i].event, timeline->rows[i].line, error);
    if (status != AIRBEND_OK) {
        smoke_timeline_free(*out);
        *out = NULL;
    }
    return status;
}

static int compare_rows(const void *left, const void *right) {
    const timeline_row *a = left, *b = right;
    if (a->event.time != b->event.time)
        return a->event.time < b->event.time ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

void timeline_sort(smoke_timeline *self) {
    for (size_t i = 0; i < self->count; i++)
        self->rows[i].order = i;
    if (self->count > 1)
        qsort(self->rows, self->count, sizeof *self->rows, compare_rows);
}

airbend_status smoke_timeline_add(smoke_timeline *timeline, const smoke_event *event,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(timeline_append(timeline, event, 0, error));
    size_t place = timeline->count - 1;
    timeline_row row = timeline->rows[place];
    for (; place > 0 && timeline->rows[place - 1].event.time > row.event.time; place--)
        timeline->rows[place] = timeline->rows[place - 1];
    timeline->rows[place] = row;
    return AIRBEND_OK;
}

size_t smoke_timeline_count(const smoke_timeline *timeline) {
    return timeline->count;
}

bool smoke_timeline_get_event(const smoke_timeline *timeline, size_t index, smoke_event *event,
                              size_t size) {
    if (index >= timeline->count)
        return false;
    sized_export(event, size, &timeline->rows[index].event, sizeof(smoke_event));
    return true;
}

bool event_knows_world(const smoke_event *event) {
    return event->joint[0] || event->performer[0] || !isnan(event->peak) ||
           vector_is_given(event->world_position) || vector_is_given(event->world_direction);
}

static uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double canonical = isnan(numbers[i]) ? INFINITY : numbers[i];
        hash = hash_bytes(hash, &canonical, sizeof canonical);
    }
    return hash;
}

/* What release 1.0 lacked counts only where it is used, so that its runs keep their hashes. */
uint64_t smoke_timeline_hash(const smoke_timeline *timeline) {
    USE_DEFAULT_FLOATS;
    uint64_t hash = hash_numbers(HASH_START, &timeline->take_start, !isnan(timeline->take_start));
    for (size_t i = 0; i < timeline->count; i++) {
        const smoke_event *event = &timeline->rows[i].event;
        const double numbers[] = {event->time,        event->duration,    event->strength,
                                  event->radius,      event->position.x,  event->position.y,
                                  event->position.z,  event->direction.x, event->direction.y,
                                  event->direction.z, event->tilt.x,      event->tilt.y,
                                  event->tilt.z};
        hash = hash_numbers(hash, numbers, COUNT_OF(numbers));
        hash = hash_text(hash_text(hash, event->gesture), event->id);
        const double color[] = {event->color.x, event->color.y, event->color.z};
        hash = hash_numbers(hash, (const double[]){event->fuel}, !isnan(event->fuel));
        hash = hash_numbers(hash, color, event->has_color ? COUNT_OF(color) : 0);
        if (!event_knows_world(event))
            continue;
        vec3 place = event->world_position, way = event->world_direction;
        const double world[] = {event->peak, place.x, place.y, place.z, way.x, way.y, way.z};
        hash = hash_numbers(hash, world, COUNT_OF(world));
        hash = hash_text(hash_text(hash, event->joint), event->performer);
    }
    return hash;
}
