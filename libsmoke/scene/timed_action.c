#include "libsmoke/scene/timed_action.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libsmoke/scene/hash.h"
#include "libsmoke/scene/performer.h"
#include "libsmoke/scene/timeline.h"

/* How far back from the middle a gust starts, as a fraction of the domain. */
#define RUN_UP 0.25f
/* In radii: how far beyond its joint a shot or a strike begins. */
#define LEAD 0.6f
/* In heights. A row whose place is further from its joint is not in the axes of the take. */
#define MOST_MISMATCH 0.2f

typedef struct action_defaults {
    double duration;
    float radius; /* in the domain's unit */
} action_defaults;

static action_defaults defaults_of(action which) {
    switch (which) {
    case ACTION_NONE:
        return (action_defaults){0, 0.1f};
    case ACTION_BALL:
        return (action_defaults){0.9, 0.2f};
    case ACTION_SHOOT:
        return (action_defaults){0.25, 0.17f};
    case ACTION_TRACK:
        return (action_defaults){0.25, 0.09f};
    case ACTION_STRIKE:
        return (action_defaults){0.25, 0.16f};
    default:
        return (action_defaults){0.45, 0.15f};
    }
}

vec3 action_direction(action which) {
    static const vec3 directions[ACTION_COUNT] = {
        [ACTION_UP] = {0, 1, 0},    [ACTION_DOWN] = {0, -1, 0},  [ACTION_LEFT] = {-1, 0, 0},
        [ACTION_RIGHT] = {1, 0, 0}, [ACTION_FRONT] = {0, 0, -1}, [ACTION_BACK] = {0, 0, 1}};
    return directions[which];
}

/* Labels are typed with spaces, hyphens or underscores, so an exact match is only tried first. */
static const section *find_binding(const smoke_scene *scene, const char *gesture) {
    const section *exact = scene_find(scene, SECTION_GESTURE, gesture);
    return exact ? exact : scene_find_alike(scene, SECTION_GESTURE, gesture);
}

int action_of_gesture(const smoke_scene *scene, const char *gesture) {
    const section *binding = find_binding(scene, gesture);
    if (binding && binding->values.binding.action >= 0)
        return binding->values.binding.action;
    return find_word(action_names, gesture);
}

const char *smoke_scene_find_action(const smoke_scene *scene, const char *gesture) {
    int which = action_of_gesture(scene, gesture);
    return which < 0 ? NULL : action_names[which];
}

static airbend_status unknown_gesture(const smoke_scene *scene, const char *gesture,
                                      airbend_error *error) {
    const char *meant = text_suggest(gesture, action_names, ACTION_COUNT);
    for (size_t i = SECTION_FIRST_NAMED; i < scene->count && !meant; i++)
        if (scene->sections[i].kind == SECTION_GESTURE)
            meant = text_suggest(gesture, (const char *const *)&scene->sections[i].name, 1);
    if (meant)
        return fail(error, AIRBEND_EINVAL, "unknown gesture '%s'; did you mean '%s'?", gesture,
                    meant);
    char actions[VALUE_TEXT_SIZE];
    list_words(action_names, actions);
    return fail(error, AIRBEND_EINVAL,
                "unknown gesture '%s'; use %s, or bind it to one in a scene's [gesture %s]",
                gesture, actions, gesture);
}

/* Axes that are left out count as 0, and a direction with no length is left out as a whole. */
static vec3 direction_or(vec3 direction, vec3 otherwise) {
    direction = vector_or(direction, (vec3){0});
    float largest = fmaxf(fabsf(direction.x), fmaxf(fabsf(direction.y), fabsf(direction.z)));
    return largest > 1e-30f ? vec3_normalize(vec3_scale(direction, 1 / largest)) : otherwise;
}

static bool has_length(vec3 direction) {
    return vec3_length(direction_or(direction, (vec3){0})) > 0;
}

/* Metres from shares of the domain, each axis alone. */
static vec3 point_within(const domain_box *domain, vec3 shares) {
    vec3 point = domain_point(
        domain, (vec3){clampf(shares.x, 0, 1), clampf(shares.y, 0, 1), clampf(shares.z, 0, 1)});
    return (vec3){isnan(shares.x) ? NAN : point.x, isnan(shares.y) ? NAN : point.y,
                  isnan(shares.z) ? NAN : point.z};
}

/* What a row or a binding says of a gesture. NaN and "" are left to the other. */
typedef struct gesture_form {
    vec3 position, direction;
    const char *joint;
    double duration;
    float radius;
} gesture_form;

static gesture_form form_of_binding(const domain_box *domain, const binding_settings *bound) {
    return (gesture_form){point_within(domain, bound->position), bound->direction,
                          bound->joint ? bound->joint : "", bound->duration, bound->radius};
}

/* In a row that names a joint, the world is its take's. */
static gesture_form form_of_row(const domain_box *domain, const smoke_event *event) {
    gesture_form self = {point_within(domain, event->position), event->direction, event->joint,
                         event->duration, event->radius};
    if (!event->joint[0]) {
        self.position = vector_or(self.position, event->world_position);
        self.direction = has_length(self.direction) ? self.direction : event->world_direction;
    }
    return self;
}

static gesture_form merge(gesture_form first, gesture_form second) {
    /* A joint is a whole place, so it sets aside the other's position. */
    return (gesture_form){first.joint[0] ? first.position
                                         : vector_or(first.position, second.position),
                          has_length(first.direction) ? first.direction : second.direction,
                          first.joint[0] ? first.joint : second.joint,
                          isnan(first.duration) ? second.duration : first.duration,
                          value_or(first.radius, second.radius)};
}

/* ---- Performers ---- */

static airbend_status find_performer(const smoke_scene *scene, const smoke_event *event,
                                     const section **out, airbend_error *error) {
    const section *binding = scene->first_performer ? find_binding(scene, event->gesture) : NULL;
    const char *bound = binding ? binding->values.binding.performer : NULL;
    bool is_bound = bound && (!event->performer[0] || binding->values.binding.override);
    return performer_find(scene, is_bound ? bound : event->performer, out, error);
}

double event_start(const smoke_scene *scene, const smoke_event *event) {
    const section *who = NULL;
    if (isnan(event->peak) || find_performer(scene, event, &who, NULL) != AIRBEND_OK)
        return event->time;
    int timing = scene->sections[SECTION_ACTIONS].values.actions.timing;
    bool is_at_peak = timing < 0 ? who != NULL : timing == FIRE_AT_PEAK;
    return (is_at_peak ? event->peak : event->time) + (who ? who->values.object.offset : 0);
}

/* A spotter's direction in the take's world is the best. The limb gives the same where the take was
 * converted to other axes since. Any other direction is in the performer's own axes. */
static vec3 aim_from_joint(const performer *who, keyframe_span span, int joint,
                           const smoke_event *event, vec3 own_direction) {
    quat heading = performer_heading(who, span);
    vec3 limb =
        direction_or(performer_limb(who, span, joint), quat_rotate(heading, (vec3){0, 0, -1}));
    if (!event || !has_length(event->world_direction))
        return has_length(own_direction) ? quat_rotate(heading, direction_or(own_direction, limb))
                                         : limb;
    vec3 said = vec3_scale(event->world_position, value_or(who->take->unit, 1));
    float mismatch = vec3_distance(said, span_vector(span, 3 * (size_t)joint, said)) * who->scale;
    return mismatch > MOST_MISMATCH * who->height
               ? limb
               : quat_rotate(who->rotation, direction_or(event->world_direction, limb));
}

/* Sets what a form leaves out. `event` is NULL where a binding has overridden its aim. */
static airbend_status start_from_joint(const section *from, const smoke_event *event,
                                       gesture_form *form, timed_action *self,
                                       airbend_error *error) {
    performer who = performer_of(from);
    int joint;
    TRY(performer_find_joint(&who, form->joint, &joint, error));
    self->joint = joint;
    keyframe_span span = performer_at(&who, self->start, JUST_AFTER);
    vec3 at = performer_joint(&who, span, joint);
    if (!vec3_is_finite(at)) {
        self->action = ACTION_NONE;
        return AIRBEND_OK;
    }
    if (action_is_aimed((int)self->action)) {
        self->direction = aim_from_joint(&who, span, joint, event, form->direction);
        at = vec3_add(at, vec3_scale(self->direction, LEAD * self->radius));
    } else {
        self->direction = quat_rotate(performer_heading(&who, span), self->direction);
    }
    form->position = self->action == ACTION_TRACK ? at : vector_or(form->position, at);
    return AIRBEND_OK;
}

/* ---- Resolving ---- */

/* With a performer, what a spotter has found is a strike unless the scene says otherwise. */
static airbend_status choose_action(const smoke_scene *scene, const smoke_event *event, action *out,
                                    airbend_error *error) {
    int which = action_of_gesture(scene, event->gesture);
    int policy = scene->sections[SECTION_ACTIONS].values.actions.unknown;
    if (policy < 0)
        policy =
            scene->first_performer && !isnan(event->peak) ? UNKNOWN_STRIKES : UNKNOWN_IS_AN_ERROR;
    if (which < 0 && policy == UNKNOWN_IS_AN_ERROR)
        return unknown_gesture(scene, event->gesture, error);
    *out = which >= 0 ? (action)which : policy == UNKNOWN_STRIKES ? ACTION_STRIKE : ACTION_NONE;
    return AIRBEND_OK;
}

static vec3 choose_color(const smoke_event *event, const binding_settings *bound,
                         const section *who, const action_settings *common) {
    vec3 own = event->has_color ? event->color : vec3_all(NAN);
    vec3 color = bound->override ? color_or(bound->color, own) : color_or(own, bound->color);
    color = color_or(color, who ? who->values.object.smoke_color : vec3_all(NAN));
    return color_or(color, color_or(common->color, vec3_all(NAN)));
}

airbend_status action_resolve(const smoke_scene *scene, const domain_box *domain,
                              const smoke_event *event, timed_action *out, airbend_error *error) {
    const action_settings *common = &scene->sections[SECTION_ACTIONS].values.actions;
    const section *found = find_binding(scene, event->gesture), *who;
    action which = ACTION_NONE;
    TRY(choose_action(scene, event, &which, error));
    TRY(find_performer(scene, event, &who, error));

    section_values unbound;
    section_types[SECTION_GESTURE].set_defaults(&unbound);
    const binding_settings *bound = found ? &found->values.binding : &unbound.binding;
    gesture_form of_row = form_of_row(domain, event), of_binding = form_of_binding(domain, bound);
    if (!who)
        of_row.joint = of_binding.joint = "";
    gesture_form form = bound->override ? merge(of_binding, of_row) : merge(of_row, of_binding);
    /* A binding that says where is not a performer's, so neither are its axes. */
    if (bound->override && vec3_is_finite(of_binding.position))
        form.joint = of_binding.joint;

    action_defaults defaults = defaults_of(which);
    float fuel =
        bound->override ? value_or(bound->fuel, event->fuel) : value_or(event->fuel, bound->fuel);
    fuel = value_or(fuel, common->fuel);
    bool is_only_fire = fuel > 0 && !section_gives(&scene->sections[SECTION_ACTIONS], "smoke");
    *out = (timed_action){
        .start = event_start(scene, event),
        .duration = form.duration > 0 ? form.duration : defaults.duration,
        .id = hash_text(HASH_START, event->id),
        .action = which,
        .direction = action_is_aimed((int)which) ? direction_or(form.direction, (vec3){0, 0, -1})
                                                 : action_direction(which),
        .radius = value_or(form.radius, defaults.radius * common->size * domain->unit),
        .strength = fminf(event->strength * bound->strength * common->speed, TIMELINE_MAX_STRENGTH),
        .smoke = value_or(bound->smoke, is_only_fire ? 0 : common->smoke),
        .heat = value_or(bound->heat, common->heat),
        .fuel = fuel,
        .color = choose_color(event, bound, who, common),
    };
    if (who && who->values.object.keyframes.take && form.joint[0] && which != ACTION_NONE) {
        bool is_rows =
            form.joint == event->joint && !(bound->override && has_length(bound->direction));
        out->performer = (uint32_t)(who - scene->sections);
        TRY(start_from_joint(who, is_rows ? event : NULL, &form, out, error));
        /* Each performer has balls of their own, and each joint a line. */
        if (!event->id[0])
            out->id += out->performer + (which == ACTION_TRACK ? (uint64_t)out->joint << 32 : 0);
    }
    vec3 home = vec3_sub(vec3_all(0.5f), vec3_scale(out->direction, RUN_UP));
    out->position = vector_or(form.position, point_within(domain, home));
    out->aim = out->direction;
    out->direction = direction_or(vec3_add(out->aim, event->tilt), out->aim);
    return AIRBEND_OK;
}
