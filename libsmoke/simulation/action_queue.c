#include "libsmoke/simulation/action_queue.h"

#include "common/memory.h"
#include "libsmoke/field/transfer.h"

#include <string.h>

#define TRACK_LONGEST_CATCH_UP 0.1 /* seconds */

/* ---- The queue ---- */

void actions_release(action_queue *self) {
    free(self->items);
    free(self->by_id.slots);
}

bool actions_reserve(action_queue *self, size_t extra) {
    if (self->first > self->count / 2) {
        self->count -= self->first;
        memmove(self->items, self->items + self->first, self->count * sizeof *self->items);
        self->first = 0;
    }
    return RESERVE(self->items, self->capacity, self->count + extra) &&
           action_table_reserve(&self->by_id, self->capacity);
}

/* Merges from the back, so that nothing moves twice. */
void actions_add(action_queue *self, const timed_action *added, size_t count, double now) {
    size_t unmoved = self->count;
    for (size_t i = 0; i < count; i++)
        self->count += added[i].action != ACTION_NONE;
    for (size_t place = self->count, i = count; i-- > 0;) {
        if (added[i].action == ACTION_NONE)
            continue;
        while (unmoved > self->first && self->items[unmoved - 1].timed.start > added[i].start)
            self->items[--place] = self->items[--unmoved];
        self->items[--place] = (queued_action){added[i], .fired = now, .shot = INFINITY,
                                               .to_gather = NAN, .moved_until = -INFINITY};
        self->is_linked &= added[i].action != ACTION_TRACK;
    }
}

size_t actions_end_before(const action_queue *self, double time) {
    size_t end = self->first;
    while (end < self->count && self->items[end].timed.start < time)
        end++;
    return end;
}

static void remove_at(action_queue *self, size_t index) {
    memmove(self->items + self->first + 1, self->items + self->first,
            (index - self->first) * sizeof *self->items);
    self->first++;
}

static bool is_same_hand(const timed_action *a, const timed_action *b) {
    return a->action == ACTION_TRACK && b->action == ACTION_TRACK && a->id == b->id;
}

/* Takes a live hand's rows out of the queue: the one that it has passed and any that it is heading
 * for. Returns how many there were. */
static size_t take_hand(action_queue *self, const timed_action *hand, double now,
                        queued_action rows[2]) {
    size_t count = 0, end = actions_end_before(self, now + 2 * TRACK_LONGEST_CATCH_UP);
    for (size_t i = self->first; i < end && count < 2; i++)
        if (is_same_hand(&self->items[i].timed, hand)) {
            rows[count++] = self->items[i];
            remove_at(self, i);
        }
    return count;
}

/* A live hand's next place is not known ahead. It sets out when that place arrives, from wherever
 * it has got to, and takes as long as the wait was. */
void actions_fire(action_queue *self, timed_action fired, double now, double frame_time) {
    queued_action rows[2];
    size_t count = take_hand(self, &fired, now, rows);
    fired.start = now;
    if (count > 0) {
        timed_action here = rows[0].timed;
        const queued_action *goal = &rows[count - 1];
        double way = goal->timed.start - here.start, waited = now - goal->fired;
        if (way > 0)
            here.position = vec3_lerp(here.position, goal->timed.position,
                                      clampf((float)((now - here.start) / way), 0, 1));
        here.start = now;
        actions_add(self, &here, 1, now);
        fired.start += fmin(fmax(waited > 0 ? waited : way, frame_time), TRACK_LONGEST_CATCH_UP);
    }
    actions_add(self, &fired, 1, now);
}

queued_action *actions_find(const action_queue *self, uint64_t id, double now) {
    for (size_t i = actions_end_before(self, now + TIME_SLACK); i-- > self->first;)
        if (self->items[i].timed.id == id)
            return &self->items[i];
    return NULL;
}

void action_move(queued_action *self, vec3 position, double now, double frame_time) {
    timed_action *timed = &self->timed;
    self->velocity = vec3_scale(vec3_sub(position, timed->position), (float)(1 / frame_time));
    self->moved_until = now + frame_time;
    if (timed->action == ACTION_BALL)
        timed->duration = fmax(timed->duration, self->moved_until - timed->start);
}

bool actions_cancel(action_queue *self, uint64_t id, double now) {
    size_t end = actions_end_before(self, now + TIME_SLACK), kept = end;
    for (size_t i = end; i-- > self->first;)
        if (self->items[i].timed.id != id)
            self->items[--kept] = self->items[i];
    bool found = kept > self->first;
    self->first = kept;
    /* A live hand has a row to head for. */
    queued_action rows[2];
    if (found)
        take_hand(self, &(timed_action){.action = ACTION_TRACK, .id = id}, now, rows);
    self->is_linked &= !found;
    return found;
}

void actions_clear(action_queue *self, double now) {
    self->first = actions_end_before(self, now + TIME_SLACK);
    for (queued_action *each = self->items + self->first; each < self->items + self->count;
         each++) {
        if (each->timed.action == ACTION_SHOOT && !isnan(each->to_gather)) {
            each->timed.position = each->own.position;
            each->timed.radius = each->own.radius;
        }
        each->shot = INFINITY;
        each->to_gather = NAN;
    }
}

void actions_link_hands(action_queue *self) {
    if (self->is_linked)
        return;
    action_table_reset(&self->by_id, self->count - self->first);
    for (size_t i = self->count; i-- > self->first;) {
        queued_action *row = &self->items[i];
        if (row->timed.action != ACTION_TRACK)
            continue;
        timed_action **next = action_table_slot(&self->by_id, row->timed.id);
        bool follows =
            *next && (*next)->start <= row->timed.start + row->timed.duration + TIME_SLACK;
        row->next.start = follows ? (*next)->start : NAN;
        row->next.position = follows ? (*next)->position : row->timed.position;
        *next = &row->timed;
    }
    self->is_linked = true;
}

/* ---- Checkpoints ---- */

static void transfer_action(transfer io, queued_action *each, uint32_t *which) {
    TRANSFER_32(io, *which);
    TRANSFER_64(io, each->timed.id);
    TRANSFER_64(io, each->timed.start);
    TRANSFER_64(io, each->timed.duration);
    TRANSFER_64(io, each->fired);
    TRANSFER_64(io, each->shot);
    TRANSFER_32(io, each->timed.position);
    TRANSFER_32(io, each->timed.direction);
    TRANSFER_32(io, each->timed.radius);
    TRANSFER_32(io, each->timed.strength);
    TRANSFER_32(io, each->timed.smoke);
    TRANSFER_32(io, each->timed.heat);
    TRANSFER_32(io, each->to_gather);
}

static void transfer_following(transfer io, queued_action *each) {
    TRANSFER_32(io, each->timed.performer);
    TRANSFER_32(io, each->timed.joint);
    TRANSFER_32(io, each->velocity);
    TRANSFER_64(io, each->moved_until);
}

static void transfer_fire_and_color(transfer io, timed_action *timed) {
    TRANSFER_32(io, timed->fuel);
    TRANSFER_32(io, timed->color);
}

void actions_put(const action_queue *self, archive_writer *archive) {
    for (queued_action *each = self->items + self->first; each < self->items + self->count;
         each++) {
        archive_begin(archive, "ACTN");
        transfer_action((transfer){archive}, each, &(uint32_t){each->timed.action});
        if (each->timed.performer || isfinite(each->moved_until)) {
            archive_begin(archive, "FOLW");
            transfer_following((transfer){archive}, each);
            archive_end(archive);
        }
        if (each->timed.fuel > 0 || vector_is_given(each->timed.color)) {
            archive_begin(archive, "FIRE");
            transfer_fire_and_color((transfer){archive}, &each->timed);
            archive_end(archive);
        }
        archive_end(archive);
    }
}

airbend_status actions_get(action_queue *self, archive_reader *archive, airbend_error *error) {
    for (; archive_enter(archive, "ACTN"); archive_leave(archive)) {
        if (!actions_reserve(self, 2))
            return fail_memory(error);
        queued_action *each = memset(&self->items[self->count++], 0, sizeof *each);
        uint32_t which;
        transfer_action((transfer){.reader = archive}, each, &which);
        each->moved_until = -INFINITY;
        if (archive_enter(archive, "FOLW")) {
            transfer_following((transfer){.reader = archive}, each);
            archive_leave(archive);
        }
        each->timed.color = vec3_all(NAN);
        if (archive_enter(archive, "FIRE")) {
            transfer_fire_and_color((transfer){.reader = archive}, &each->timed);
            archive_leave(archive);
        }
        each->timed.action = archive_require(archive, which < ACTION_COUNT) ? which : ACTION_NONE;
        archive_require(archive, isfinite(each->timed.start) && each->timed.duration > 0 &&
                                     each->timed.radius > 0 &&
                                     vec3_is_finite(each->timed.position) &&
                                     vec3_is_finite(each->velocity));
    }
    return AIRBEND_OK;
}
