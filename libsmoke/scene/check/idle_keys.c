/* Keys that are set, but that other keys leave without an effect. */
#include "common/memory.h"
#include "libsmoke/field/channels.h"
#include "libsmoke/scene/check/findings.h"
#include "libsmoke/scene/timed_action.h"
#include "libsmoke/scene/timeline.h"

#include <string.h>

/* One section under review. */
typedef struct subject {
    const scene_review *review;
    const section *section;
} subject;

/* Whether it has a value other than its default. */
static bool is_changed(const section *each, const scene_key *key) {
    section_values defaults = {0};
    section_types[each->kind].set_defaults(&defaults);
    return each->kind == SECTION_CHANGE ||
           memcmp((const char *)&each->values + key->offset, (char *)&defaults + key->offset,
                  value_size(key)) != 0;
}

/* If `holds`, warns of each of the keys, which spaces part, that has been changed. */
static void idle_if(subject of, bool holds, const char *names, const char *reason) {
    const section_type *type = &section_types[of.section->kind];
    for (const scene_key *key = type->keys; holds && key < type->keys + type->key_count; key++)
        if (section_has(of.section, key) && is_among_words(key->name, names) &&
            is_changed(of.section, key))
            warn_of_section(of.review, of.section, "%s does nothing, since %s", key->name, reason);
}

static const section_values *values_of(const scene_review *self, section_kind kind) {
    return &self->scene->sections[kind].values;
}

/* ---- The air ---- */

/* What is so at some time in the shot. */
typedef struct air_facts {
    bool has_heat, has_fuel, has_viscosity, has_wind_drag, has_obstacle;
} air_facts;

static air_facts find_facts(const scene_review *self) {
    const action_settings *actions = &values_of(self, SECTION_ACTIONS)->actions;
    air_facts facts = {.has_heat = actions->heat != 0, .has_fuel = actions->fuel > 0};
    for (size_t i = 0; self->timeline && i < self->timeline->count; i++)
        facts.has_fuel |= self->timeline->rows[i].event.fuel > 0;
    for (size_t i = 0; i < self->scene->count; i++) {
        const section *each = &self->scene->sections[i];
        const section_values *values = &each->values;
        if (each->kind == SECTION_SMOKE || each->kind == SECTION_CHANGE) {
            facts.has_viscosity |= values->physics.solver.viscosity > 0;
            facts.has_wind_drag |= values->physics.solver.wind_drag > 0;
        }
        facts.has_heat |= (each->kind == SECTION_SOURCE && values->object.source.heat != 0) ||
                          (each->kind == SECTION_GESTURE && fabsf(values->binding.heat) > 0);
        facts.has_fuel |= (each->kind == SECTION_SOURCE && values->object.source.fuel > 0) ||
                          (each->kind == SECTION_GESTURE && values->binding.fuel > 0);
        facts.has_obstacle |= each->kind == SECTION_OBSTACLE;
    }
    return facts;
}

static void review_domain(subject of, air_facts facts) {
    static const char *const velocities[SMOKE_SIDE_COUNT] = {"left_velocity",   "right_velocity",
                                                             "bottom_velocity", "top_velocity",
                                                             "front_velocity",  "back_velocity"};
    const smoke_solver_options *air = &of.review->air;
    bool has_no_slip = false, has_every_side = true;
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++) {
        bool sticks = air->boundary[side] == SMOKE_BOUNDARY_NO_SLIP;
        vec3 velocity = air->wall_velocity[side];
        idle_if(of, !sticks, velocities[side], "that side is not no-slip");
        idle_if(of, sticks && fabsf(vec3_component(velocity, side / 2)) == vec3_length(velocity),
                velocities[side], "a side can only slide along itself");
        has_no_slip |= sticks;
        has_every_side &= of.section->values.domain.side[side] >= 0;
    }
    if (has_no_slip && !facts.has_viscosity)
        warn_of_section(of.review, of.section,
                        "no-slip does nothing, since air only sticks when smoke.viscosity is set");
    idle_if(of, !of.review->scene->first_performer, "margin", "there is no [performer]");
    idle_if(of, of.review->scene->first_performer && vec3_is_finite(of.section->values.domain.size),
            "margin", "it has a size");
    idle_if(of, has_every_side, "boundary", "all six sides have their own");
    idle_if(of, air->projection == SMOKE_PROJECTION_EXACT, "block_size", "the projection is exact");
}

/* Between two walls a wind has nowhere to go, though the air that comes in elsewhere brings it. */
static bool wind_can_blow(const smoke_solver_options *air, vec3 wind, bool has_drag) {
    bool can = vec3_length(wind) == 0;
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
        can |= vec3_component(wind, side / 2) != 0 &&
               (air->boundary[side] == SMOKE_BOUNDARY_OPEN ||
                (air->boundary[side] == SMOKE_BOUNDARY_PERIODIC && has_drag));
    return can;
}

static void review_air(subject of, air_facts facts) {
    const physics_settings *physics = &of.section->values.physics;
    vec3 wind = vector_or(physics->solver.wind, (vec3){0});
    idle_if(of, !wind_can_blow(&of.review->air, wind, facts.has_wind_drag), "wind",
            "the sides in its way are not open; set domain.boundary = open");
    idle_if(of, !facts.has_heat && !facts.has_fuel, "heat_buoyancy cooling",
            "no source or gesture has heat");
    /* Without a timeline, gestures that are still to come may bring some. */
    idle_if(of, !facts.has_fuel && of.review->timeline,
            "burn_rate soot expansion flame_turbulence clearing", "no source or gesture has fuel");
    if (of.section->kind != SECTION_CHANGE)
        return;
    if (of.section->given <= 1)
        warn_of_section(of.review, of.section, "does nothing, since it has no key but its time");
    else if (physics->time >= of.review->end)
        warn_of_section(of.review, of.section, "does nothing, since the shot ends before its time");
}

/* ---- The look ---- */

static void review_look(const scene_review *self, air_facts facts) {
    const section *sections = self->scene->sections;
    const subject detail = {self, &sections[SECTION_DETAIL]},
                  render = {self, &sections[SECTION_RENDER]};
    const detail_settings *fine = &detail.section->values.detail;
    idle_if(detail, fine->upsample == 1, "strength sharpness seed", "upsample is 1");
    idle_if(detail, fine->upsample && fine->resolution > fine->upsample, "resolution",
            "it is above upsample");
    idle_if(detail, fine->upsample != 1 && fine->strength == 0, "seed", "strength is 0");

    const smoke_view *view = &render.section->values.view;
    bool is_lit = view->mode == SMOKE_VIEW_LIT;
    idle_if(render, is_lit, "slice_axis slice_position slice_range", "the mode is lit");
    idle_if(render, !is_lit,
            "smoke_color extinction opacity forward_scattering fire_intensity fire_light "
            "fire_temperature tone_map shadow edge_fade floor_color obstacle_color capsule_color "
            "bodies obstacles",
            "the mode is not lit");
    idle_if(render, is_lit && (!view->floor || view->transparent), "floor_color",
            "no floor is drawn");
    idle_if(render, is_lit && section_gives(render.section, "extinction"), "opacity",
            "extinction is set");
    idle_if(render, is_lit && view->transparent, "background_color", "the picture is transparent");
    idle_if(render, is_lit && !facts.has_obstacle, "obstacle_color", "there is no obstacle");
    for (section_kind kind = SECTION_CAMERA; kind <= SECTION_LIGHT; kind++)
        if (!is_lit && sections[kind].given)
            warn_of_section(self, &sections[kind], "does nothing, since render.mode is not lit");
}

/* ---- Gestures ---- */

static void review_binding(subject of) {
    const binding_settings *bound = &of.section->values.binding;
    int which = action_of_gesture(of.review->scene, of.section->name);
    if (which == ACTION_NONE) {
        idle_if(of, true,
                "strength position direction joint performer radius duration override smoke heat "
                "fuel color",
                "its action is none");
        return;
    }
    idle_if(of, !action_is_aimed(which), "direction", "that action can't be aimed");
    idle_if(of, !of.review->scene->first_performer, "joint performer", "there is no [performer]");
    bool has_own = bound->joint || bound->performer || section_gives(of.section, "position") ||
                   section_gives(of.section, "direction") || !isnan(bound->radius) ||
                   !isnan(bound->duration) || !isnan(bound->fuel) || vector_is_given(bound->color);
    idle_if(of, !has_own, "override", "there is nothing to override the timeline with");
    idle_if(of, value_or(bound->smoke, values_of(of.review, SECTION_ACTIONS)->actions.smoke) == 0,
            "heat", "heat comes with smoke, which is 0");
}

/* ---- Sources and obstacles ---- */

static void review_shape(subject of, const scene_object *object) {
    static const char *const shapes[] = {"the shape is a sphere", "the shape is a box",
                                         "the shape is a capsule", "the shape is a mesh",
                                         "the shape is a body"};
    static const char *const unused[] = {[OBJECT_SPHERE] =
                                             "size end rotation mesh scale up pivot joints",
                                         [OBJECT_BOX] = "end mesh scale up pivot joints",
                                         [OBJECT_CAPSULE] = "size mesh scale up pivot joints",
                                         [OBJECT_MESH] = "radius size end joints",
                                         [OBJECT_BODY] = "size end mesh pivot joint"};
    int shape = object->settings.shape;
    idle_if(of, true, unused[shape], shapes[shape]);
    idle_if(of, !object->performer.take || object->own_take, "performer",
            "it follows no performer's joint");
    idle_if(of, shape == OBJECT_BODY && !object->own_take, "position rotation scale up loop",
            "its performer has a place of their own");
    idle_if(of, shape == OBJECT_BOX && vec3_is_finite(of.section->values.object.size), "radius",
            "a box has its size");
}

static void idle_column_if(subject of, const scene_object *object, bool holds, motion_column first,
                           size_t count, const char *what) {
    if (holds && object_count_columns(object, first, count))
        warn_at(of.review->warnings, object->settings.keyframes.path, 0, "%s", what);
}

static void review_keyframes(subject of, const scene_object *object) {
    int shape = object->settings.shape;
    bool has_quaternion = object_count_columns(object, MOTION_QUATERNION, 4);
    const char *replaced = "its keyframes replace it";
    idle_if(of, !object_rows(object), "inherit", "it never moves");
    idle_if(of, shape != OBJECT_BODY && !object->motion.count, "loop", "there are no keyframes");
    idle_if(of, shape != OBJECT_CAPSULE && object_count_columns(object, MOTION_POSITION, 3) == 3,
            "position", replaced);
    idle_if(of, has_quaternion || object_count_columns(object, MOTION_ANGLES, 3) == 3, "rotation",
            replaced);
    idle_if(of, object_count_columns(object, MOTION_RADIUS, 1), "radius", replaced);
    idle_if(of, object_count_columns(object, MOTION_VELOCITY, 3) == 3, "velocity", replaced);

    idle_column_if(of, object, shape == OBJECT_SPHERE, MOTION_ANGLES, 7,
                   "its rotation does nothing to a sphere");
    idle_column_if(of, object, has_quaternion, MOTION_ANGLES, 3,
                   "rx, ry and rz do nothing beside a quaternion");
    idle_column_if(of, object, shape == OBJECT_BOX || shape == OBJECT_MESH, MOTION_RADIUS, 1,
                   "radius does nothing to a box or a mesh");
    idle_column_if(of, object, object->job != OBJECT_EMITS, MOTION_VELOCITY, 3,
                   "vx, vy and vz do nothing to an obstacle, which x, y and z move");
    idle_column_if(of, object, object->job != OBJECT_EMITS, MOTION_STRENGTH, 1,
                   "strength does nothing to an obstacle");
}

static void review_times(subject of, const scene_object *object) {
    const scene_review *shot = of.review;
    const keyframes *rows = object->own_take ? &object->own_take->rows : &object->motion;
    object_life life = object_life_from(object, shot->start);
    bool repeats = !isnan(object->settings.period);
    idle_if(of, object->settings.period <= object->settings.duration, "duration",
            "its period is no longer, so it never stops");
    const char *reason = life.end == life.start    ? "its duration is 0"
                         : life.start >= shot->end ? "the shot ends before it starts"
                         : life.end <= shot->first_step && !repeats
                             ? "it ends before the shot starts"
                             : NULL;
    if (reason)
        warn_of_section(shot, of.section, "does nothing, since %s", reason);
    else if (rows->count > 1 && !object->settings.place.loop &&
             (rows->times[0] >= shot->end || rows->times[rows->count - 1] <= shot->first_step))
        warn_at(shot->warnings, object->settings.keyframes.path, 0,
                "its times, from %g to %g s, are all outside the shot, which starts at %g s",
                rows->times[0], rows->times[rows->count - 1], shot->start);
}

static void review_source(subject of, const smoke_source *source) {
    bool acts = source->drag > 0 || source->inherit != 0 || source->absorption > 0 ||
                vec3_length(source->acceleration) > 0;
    for (const channel *each = channel_table; each < channel_table + CHANNEL_COUNT; each++)
        acts |= setting_get(source, each->rate) != 0;
    idle_if(of, source->drag == 0 && source->inherit == 0, "velocity spin", "drag is 0");
    idle_if(of, source->fuel == 0, "unlit", "it has no fuel");
    idle_if(of, source->fuel == 0 && source->rate == 0, "color", "it makes no smoke");
    idle_if(of, source->noise == 0, "noise_size", "noise is 0");
    if (!acts)
        warn_of_section(of.review, of.section, "does nothing, since it neither emits nor pushes");
}

static void review_performer(subject of, const scene_object *body) {
    const scene_review *shot = of.review;
    double start = performer_start(&body->performer), end = performer_end(&body->performer);
    idle_if(of, !body->settings.visible, "color", "the body is not visible");
    if (end > start && !body->performer.loops && (start >= shot->end || end <= shot->first_step))
        warn_of_section(shot, of.section,
                        "stands still, since its take runs from %g to %g s, outside the shot",
                        start, end);
}

void warn_of_idle_keys(const scene_review *self) {
    air_facts facts = find_facts(self);
    for (size_t i = 0; i < self->scene->count; i++) {
        subject of = {self, &self->scene->sections[i]};
        if (of.section->kind == SECTION_DOMAIN)
            review_domain(of, facts);
        else if (of.section->kind == SECTION_SMOKE || of.section->kind == SECTION_CHANGE)
            review_air(of, facts);
        else if (of.section->kind == SECTION_GESTURE)
            review_binding(of);
    }
    review_look(self, facts);
    for (const scene_object *each = self->objects; each < self->objects + self->object_count;
         each++) {
        subject of = {self, each->from};
        if (of.section->kind == SECTION_PERFORMER) {
            review_performer(of, each);
            continue;
        }
        review_shape(of, each);
        review_keyframes(of, each);
        review_times(of, each);
        if (each->job == OBJECT_EMITS)
            review_source(of, &each->settings.source);
    }
}
