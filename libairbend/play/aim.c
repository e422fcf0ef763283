#include "libairbend/play/aim.h"

#include "common/memory.h"
#include "libairbend/play/scene_keys.h"

#include <string.h>

/* In figure heights: how far beyond its joint a strike or a ball begins, and how far upwind a gust
 * does. */
static const float LEAD = 0.06f, BALL_LEAD = 0.14f, RUN_UP = 0.12f;
/* Of the domain. Smoke that began at its side would not show. */
static const float INSET = 0.06f;

/* In the performer's axes. */
static const struct {
    const char *action;
    vec3 way;
} GUSTS[] = {{"up", {0, 1, 0}},    {"down", {0, -1, 0}},  {"left", {-1, 0, 0}},
             {"right", {1, 0, 0}}, {"front", {0, 0, -1}}, {"back", {0, 0, 1}}};

static vec3 across(const mocap_figure *figure, const char *left, const char *right) {
    vec3 way = vec3_sub(mocap_figure_joint(figure, right), mocap_figure_joint(figure, left));
    return vec3_is_finite(way) ? (vec3){way.x, 0, way.z} : (vec3){0};
}

static vec3 turn_with_body(const stage *room, const mocap_figure *figure, vec3 way) {
    way.z = room->body == AIRBEND_BODY_MIRRORED ? -way.z : way.z;
    vec3 right = vec3_normalize(vec3_add(across(figure, "left_shoulder", "right_shoulder"),
                                         across(figure, "left_hip", "right_hip")));
    if (!(vec3_length(right) > 0))
        return way;
    vec3 back = vec3_cross(right, (vec3){0, 1, 0});
    return vec3_add((vec3){0, way.y, 0},
                    vec3_add(vec3_scale(right, way.x), vec3_scale(back, way.z)));
}

static vec3 within(const stage *room, vec3 point) {
    vec3 shares = stage_shares(room, point);
    return vec3_add(room->origin, (vec3){clampf(shares.x, INSET, 1 - INSET) * room->size.x,
                                         clampf(shares.y, INSET, 1 - INSET) * room->size.y,
                                         clampf(shares.z, INSET, 1 - INSET) * room->size.z});
}

limb_aim aim_of_figure(const mocap_figure *figure, const gesture_event *seen) {
    /* Long enough to survive rounding, in any unit. */
    float step = 0.01f * (1 + vec3_length(seen->world_position));
    vec3 at = mocap_figure_locate(figure, seen->world_position);
    vec3 ahead = vec3_add(seen->world_position, vec3_scale(seen->world_direction, step));
    return (limb_aim){figure, at, vec3_normalize(vec3_sub(mocap_figure_locate(figure, ahead), at))};
}

smoke_event aim_event(const smoke_scene *scene, const stage *room, limb_aim limb, const char *name,
                      const gesture_event *seen) {
    smoke_event self;
    smoke_event_init(&self, sizeof self);
    self.gesture = name;
    self.strength = seen->strength;
    self.direction = seen->direction;
    if (strcmp(name, "track") == 0) {
        self.position = seen->position;
        return self;
    }
    if (!vec3_is_finite(limb.at))
        return self;
    self.direction = limb.direction;
    if (gesture_key_is_set(scene, name, "position"))
        return self;

    const char *action = smoke_scene_find_action(scene, name);
    vec3 lead = vec3_scale(self.direction, LEAD);
    if (action && strcmp(action, "ball") == 0)
        lead = turn_with_body(room, limb.figure, (vec3){0, 0, -BALL_LEAD});
    for (size_t i = 0; action && i < COUNT_OF(GUSTS); i++)
        if (strcmp(action, GUSTS[i].action) == 0) {
            vec3 way = turn_with_body(room, limb.figure, GUSTS[i].way);
            self.tilt = vec3_sub(way, GUSTS[i].way);
            lead = vec3_scale(way, -RUN_UP);
        }
    self.world_position = within(room, vec3_add(limb.at, vec3_scale(lead, room->figure_height)));
    return self;
}
