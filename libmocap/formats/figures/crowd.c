#include "libmocap/formats/figures/crowd.h"

#include "common/memory.h"

#include <string.h>

airbend_status crowd_start_frame(crowd *self, double stamp, airbend_error *error) {
    if (self->frame_count == MOCAP_MAX_FRAMES)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d frames", MOCAP_MAX_FRAMES);
    if (!RESERVE(self->stamps, self->frame_capacity, self->frame_count + 1))
        return fail_memory(error);
    self->stamps[self->frame_count++] = stamp;
    self->in_frame = 0;
    return AIRBEND_OK;
}

airbend_status crowd_start_figure(crowd *self, const char *id, airbend_error *error) {
    if (++self->in_frame > MAX_FIGURES_IN_FRAME)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d people in one frame",
                    MAX_FIGURES_IN_FRAME);
    size_t place = 0;
    if (id)
        TRY(roster_add(&self->ids, id, strlen(id), &place, error));
    seen_figure figure = {self->frame_count - 1, self->point_count, 0, id ? (int32_t)place : NO_ID};
    if (!RESERVE(self->figures, self->figure_capacity, self->figure_count + 1))
        return fail_memory(error);
    self->figures[self->figure_count++] = figure;
    return AIRBEND_OK;
}

airbend_status crowd_add_point(crowd *self, figure_part part, const char *name, size_t number,
                               vec3 at, float confidence, airbend_error *error) {
    if (name)
        TRY(roster_add(&self->point_names, name, strlen(name), &number, error));
    if (number >= MOCAP_MAX_JOINTS)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d joints", MOCAP_MAX_JOINTS);
    if (!RESERVE(self->points, self->point_capacity, self->point_count + 1))
        return fail_memory(error);
    size_t key = name ? FIRST_NAMED_KEY + number : number;
    self->points[self->point_count++] = (figure_point){
        (uint16_t)part, (uint16_t)key, vec3_is_finite(at) ? at : VEC3_NAN, confidence};
    self->figures[self->figure_count - 1].point_count++;
    return AIRBEND_OK;
}

void crowd_free(crowd *self) {
    free(self->stamps);
    free(self->figures);
    free(self->points);
    roster_free(&self->ids);
    roster_free(&self->point_names);
}

static float distance_from_last(const crowd *self, figure_part side, vec3 at) {
    return self->has_hand[side] ? vec3_distance(self->last_hand[side], at) : 0;
}

void crowd_sort_hands(crowd *self, hand_claim *hands, size_t count) {
    if (count == 2 && hands[0].part == hands[1].part) {
        figure_part own = hands[0].part, other = PART_LEFT_HAND + PART_RIGHT_HAND - own;
        float in_order = distance_from_last(self, own, hands[0].at) +
                         distance_from_last(self, other, hands[1].at);
        float crossed = distance_from_last(self, other, hands[0].at) +
                        distance_from_last(self, own, hands[1].at);
        hands[crossed < in_order ? 0 : 1].part = other;
    }
    for (figure_part side = PART_LEFT_HAND; side <= PART_RIGHT_HAND; side++) {
        hand_claim *best = NULL;
        for (hand_claim *hand = hands; hand < hands + count; hand++) {
            if (hand->part != side)
                continue;
            if (!best ||
                distance_from_last(self, side, hand->at) < distance_from_last(self, side, best->at))
                best = hand;
            hand->part = PART_MAIN;
        }
        if (best)
            best->part = side;
        if (best && vec3_is_finite(best->at)) {
            self->has_hand[side] = true;
            self->last_hand[side] = best->at;
        }
    }
}
