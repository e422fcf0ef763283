#include "libsmoke/simulation/actions.h"

#include "libsmoke/scene/performer.h"

/* Speeds are in the domain's unit per second at strength 1, times in seconds, drags in 1/s. */
#define GUST_SPEED 2.4f
#define GUST_DRAG 15.0f
#define GUST_DENSITY 0.7f

#define STRIKE_SPEED 4.0f
#define STRIKE_DRAG 22.0f
#define STRIKE_DENSITY 1.2f

#define BALL_DENSITY 1.3f
#define BALL_GATHER_TIME 0.4
#define BALL_SPIN ((vec3){0.4f, 1.5f, 0.3f})
#define BALL_DRAG 17.0f
#define BALL_LIFE 8.0    /* after it is let go */
#define BALL_FADED 0.05f /* of its first density */
#define GRIP 1.5f        /* how much wider than a ball the air is moved */

#define SHOT_SPEED 1.9f
#define SHOT_DRAG 14.0f
#define SHOT_GATHER_TIME 0.2

#define TRACK_DENSITY 1.2f
#define TRACK_RESTING_SPEED 0.25f /* a hand at rest emits as if it moved this fast */
#define TRACK_TOP_SPEED 6.0f
#define TRACK_DRAG 13.0f

/* Fuel a second that keeps a ball alight while it is held or thrown, and how unevenly fire comes.
 */
#define BALL_FEEDING 5.0f
#define SHOT_FEEDING 9.0f
#define FIRE_NOISE 0.9f

#define LEAST_SLIP 0.01 /* of the difference in speed, that a step leaves */
#define SOFT_EDGE 0.6f
#define MOST_SPEED 500.0f /* m/s; keeps huge domains within what the solver takes */

/* ---- Sources ---- */

static vec3 velocity_of(const timed_action *of, const substep *step, float speed) {
    return vec3_scale(of->direction, fminf(speed * of->strength * step->domain->unit, MOST_SPEED));
}

/* Within a step the solver's drag levels off, while the air that it has caught up with is really
 * flowing out and being replaced. This drag gives the same push per second at any frame rate. */
static float drag_of(const timed_action *of, const substep *step, float pull) {
    double dt = step->to - step->from;
    return of->strength > 0 ? (float)(-log(fmax(1 - pull * dt, LEAST_SLIP)) / dt) : 0;
}

static smoke_source sphere_at(vec3 centre, float radius) {
    return (smoke_source){.shape = {SMOKE_SHAPE_SPHERE, .position = centre, .radius = radius},
                          .softness = SOFT_EDGE};
}

static smoke_source emitting(smoke_source source, const timed_action *of, float rate) {
    source.rate = fminf(rate * of->smoke, 1e6f);
    source.heat = clampf(source.rate * of->heat, -1e6f, 1e6f);
    source.fuel = fminf(rate * of->fuel, 1e6f);
    source.noise = of->fuel > 0 ? FIRE_NOISE : 0;
    source.has_color = vector_is_given(of->color);
    source.color = color_or(of->color, (vec3){0});
    return source;
}

/* How far the host has moved an action, from the start of the step until `time`. */
static vec3 moved_by(const queued_action *each, const substep *step, double time) {
    return vec3_scale(each->velocity, (float)fmax(fmin(time, each->moved_until) - step->from, 0));
}

/* As substep_emit, but the source goes where the host is moving its action. */
static airbend_status emit_along(const queued_action *each, const substep *step,
                                 smoke_source source, double start, double end,
                                 airbend_error *error) {
    smoke_shape from = source.shape;
    from.position = vec3_add(from.position, moved_by(each, step, start));
    source.shape.position =
        vec3_add(source.shape.position, moved_by(each, step, fmin(end, step->to)));
    return substep_sweep(step, &from, source, start, end, error);
}

/* Emits in step with the air that passes through, so a gust is as thick at any strength. A strike
 * is a short, hard one that keeps up with its smoke. */
static airbend_status apply_gust(const queued_action *each, const substep *step,
                                 airbend_error *error) {
    const timed_action *gust = &each->timed;
    bool is_strike = gust->action == ACTION_STRIKE;
    smoke_source source = sphere_at(gust->position, gust->radius);
    source.velocity = velocity_of(gust, step, is_strike ? STRIKE_SPEED : GUST_SPEED);
    source.drag = drag_of(gust, step, is_strike ? STRIKE_DRAG : GUST_DRAG);
    float rate = (is_strike ? STRIKE_DENSITY : GUST_DENSITY) * vec3_length(source.velocity) /
                 (2 * gust->radius);
    return emit_along(each, step, emitting(source, gust, rate), gust->start,
                      gust->start + gust->duration, error);
}

/* Gives an action that is fire more fuel, and no more smoke. */
static airbend_status feed(const queued_action *each, const substep *step, float rate, double start,
                           double end, airbend_error *error) {
    timed_action fire = each->timed;
    fire.smoke = 0;
    if (fire.fuel == 0 || fire.strength == 0)
        return AIRBEND_OK;
    return emit_along(each, step, emitting(sphere_at(fire.position, fire.radius), &fire, rate),
                      start, end, error);
}

static double gather_time(const timed_action *ball) {
    return fmin(ball->duration, BALL_GATHER_TIME);
}

static float ball_density(const timed_action *ball) {
    return BALL_DENSITY * sqrtf(ball->strength);
}

/* Fills a sphere and holds it in a slow whirl. */
static airbend_status apply_ball(const queued_action *ball, const substep *step,
                                 airbend_error *error) {
    const timed_action *of = &ball->timed;
    smoke_source fill = emitting(sphere_at(of->position, of->radius), of,
                                 ball_density(of) / (float)gather_time(of));
    TRY(emit_along(ball, step, fill, of->start, fmin(of->start + gather_time(of), ball->shot),
                   error));
    TRY(feed(ball, step, BALL_FEEDING, of->start + gather_time(of),
             fmin(of->start + of->duration, ball->shot), error));

    smoke_source hold = sphere_at(of->position, GRIP * of->radius);
    hold.spin = BALL_SPIN;
    hold.drag = drag_of(of, step, BALL_DRAG);
    hold.inherit = 1;
    return emit_along(ball, step, hold, of->start, fmin(of->start + of->duration, ball->shot),
                      error);
}

static double launch_time(const queued_action *shot) {
    return shot->timed.start + SHOT_GATHER_TIME * shot->to_gather;
}

/* Gathers whatever the ball lacks, and then pushes it, keeping up with it as it flies. */
static airbend_status apply_shot(const queued_action *shot, const substep *step,
                                 airbend_error *error) {
    const timed_action *of = &shot->timed;
    smoke_source fill = emitting(sphere_at(of->position, of->radius), of,
                                 of->strength > 0 ? BALL_DENSITY / (float)SHOT_GATHER_TIME : 0);
    TRY(emit_along(shot, step, fill, of->start, launch_time(shot), error));
    TRY(feed(shot, step, SHOT_FEEDING, launch_time(shot), launch_time(shot) + of->duration, error));

    smoke_source push = sphere_at(of->position, GRIP * of->radius);
    push.velocity = velocity_of(of, step, SHOT_SPEED);
    push.drag = drag_of(of, step, SHOT_DRAG);
    return emit_along(shot, step, push, launch_time(shot), launch_time(shot) + of->duration, error);
}

static double row_end(const queued_action *row) {
    return isnan(row->next.start) ? row->timed.start + row->timed.duration : row->next.start;
}

/* Where the joint that a row follows is, or NaN. */
static vec3 joint_at(const timed_action *row, const smoke_scene *scene, double time,
                     moment_side side) {
    const section *from = row->performer < scene->count ? &scene->sections[row->performer] : NULL;
    performer who = from && from->kind == SECTION_PERFORMER ? performer_of(from) : (performer){0};
    if (!who.take || (size_t)row->joint >= who.take->rows.column_count / 3)
        return vec3_all(NAN);
    return performer_joint(&who, performer_at(&who, time, side), row->joint);
}

/* Lays smoke along the hand's way to the next row, or its joint's way, as thickly at any speed, and
 * drags the air. */
static airbend_status apply_track(const queued_action *hand, const substep *step,
                                  airbend_error *error) {
    const timed_action *row = &hand->timed;
    double end = row_end(hand), from = fmax(step->from, row->start), to = fmin(step->to, end);
    if (to - from < TIME_SLACK)
        return AIRBEND_OK;
    vec3 way = vec3_sub(hand->next.position, row->position);
    vec3 velocity = vec3_scale(way, (float)(1 / (end - row->start)));
    smoke_source source = sphere_at(
        vec3_add(row->position, vec3_scale(velocity, (float)(from - row->start))), row->radius);
    source.shape.kind = SMOKE_SHAPE_CAPSULE;
    source.shape.end = vec3_add(row->position, vec3_scale(velocity, (float)(to - row->start)));
    if (row->performer) {
        source.shape.position = joint_at(row, step->scene, from, JUST_AFTER);
        source.shape.end = joint_at(row, step->scene, to, JUST_BEFORE);
        way = vec3_sub(source.shape.end, source.shape.position);
        velocity = vec3_scale(way, (float)(1 / (to - from)));
        if (!vec3_is_finite(way))
            return AIRBEND_OK;
    }
    float unit = step->domain->unit;
    float speed = fminf(vec3_length(velocity), TRACK_TOP_SPEED * unit);
    source.velocity = vec3_scale(vec3_normalize(way), fminf(speed * row->strength, MOST_SPEED));
    source.drag = drag_of(row, step, TRACK_DRAG);

    /* The capsule's volume over its cross-section. */
    float length = vec3_distance(source.shape.position, source.shape.end) + 4 * row->radius / 3;
    float rate =
        row->strength > 0 ? TRACK_DENSITY * (speed + TRACK_RESTING_SPEED * unit) / length : 0;
    return substep_emit(step, emitting(source, row, rate), row->start, end, error);
}

/* ---- Stepping ---- */

static void push_ball(timed_action **latest, ball_chain chain, queued_action *ball) {
    ball->earlier[chain] = *latest;
    *latest = &ball->timed;
}

/* The latest ball of a chain that is still waiting, or NULL. Those passed over leave the chain. */
static queued_action *find_ball(timed_action **latest, ball_chain chain) {
    for (queued_action *ball = (queued_action *)*latest; ball;
         ball = (queued_action *)ball->earlier[chain]) {
        *latest = &ball->timed;
        if (!isfinite(ball->shot))
            return ball;
    }
    return NULL;
}

static void begin_shot(queued_action *shot, queued_action *ball) {
    shot->to_gather = 1;
    shot->own.position = shot->timed.position;
    shot->own.radius = shot->timed.radius;
    if (!ball)
        return;
    double gathered = (shot->timed.start - ball->timed.start) / gather_time(&ball->timed);
    shot->to_gather = (float)fmax(1 - gathered, 0);
    shot->timed.position = ball->timed.position;
    shot->timed.radius = ball->timed.radius;
    ball->shot = shot->timed.start;
}

/* Each new shot takes the latest ball that is waiting: one with its own id if possible. */
static void begin_shots(action_queue *self, size_t end) {
    timed_action *latest = NULL;
    action_table_reset(&self->by_id, end - self->first);
    for (queued_action *each = self->items + self->first; each < self->items + end; each++) {
        if (each->timed.action == ACTION_BALL) {
            push_ball(&latest, ANY_BALL, each);
            push_ball(action_table_slot(&self->by_id, each->timed.id), BALL_WITH_ITS_ID, each);
        } else if (each->timed.action == ACTION_SHOOT && isnan(each->to_gather)) {
            queued_action *ball =
                find_ball(action_table_slot(&self->by_id, each->timed.id), BALL_WITH_ITS_ID);
            begin_shot(each, ball ? ball : find_ball(&latest, ANY_BALL));
        }
    }
}

airbend_status actions_apply(action_queue *self, const substep *step, airbend_error *error) {
    size_t end = actions_end_before(self, step->to - TIME_SLACK);
    actions_link_hands(self);
    begin_shots(self, end);
    for (size_t i = self->first; i < end; i++) {
        const queued_action *each = &self->items[i];
        if (each->timed.action == ACTION_BALL)
            TRY(apply_ball(each, step, error));
        else if (each->timed.action == ACTION_SHOOT)
            TRY(apply_shot(each, step, error));
        else if (each->timed.action == ACTION_TRACK)
            TRY(apply_track(each, step, error));
        else
            TRY(apply_gust(each, step, error));
    }
    return AIRBEND_OK;
}

/* Carries a ball's centre with the air, from the moment that it is let go. */
static void drift(queued_action *each, double let_go, const substep *step) {
    timed_action *ball = &each->timed;
    float dt = (float)(step->to - fmax(step->from, fmax(let_go, each->moved_until)));
    if (dt <= 0)
        return;
    vec3 velocity = smoke_solver_sample_velocity(step->solver, ball->position);
    vec3 moved = vec3_add(ball->position, vec3_scale(velocity, dt));
    vec3 low = step->domain->origin, high = vec3_add(low, step->domain->size);
    ball->position = (vec3){clampf(moved.x, low.x, high.x), clampf(moved.y, low.y, high.y),
                            clampf(moved.z, low.z, high.z)};
}

/* Moves an action to the end of the step, and says whether it goes on. */
static bool advance(queued_action *each, const substep *step) {
    double end = each->timed.start + each->timed.duration;
    each->timed.position = vec3_add(each->timed.position, moved_by(each, step, step->to));
    if (each->timed.action == ACTION_SHOOT) {
        drift(each, launch_time(each), step);
        end = launch_time(each) + each->timed.duration;
    } else if (each->timed.action == ACTION_TRACK) {
        end = row_end(each);
    } else if (each->timed.action == ACTION_STRIKE) {
        drift(each, each->timed.start, step);
    } else if (each->timed.action == ACTION_BALL) {
        drift(each, end, step);
        bool is_fire = each->timed.fuel > 0;
        float left = smoke_solver_sample(
            step->solver, is_fire ? SMOKE_FIELD_FUEL : SMOKE_FIELD_DENSITY, each->timed.position);
        bool is_there = left > BALL_FADED * ball_density(&each->timed) *
                                   (is_fire ? each->timed.fuel : each->timed.smoke);
        end = fmin(end + (is_there ? BALL_LIFE : 0), each->shot);
    }
    return end > step->to + TIME_SLACK;
}

void actions_advance(action_queue *self, const substep *step) {
    size_t kept = actions_end_before(self, step->to - TIME_SLACK);
    actions_link_hands(self); /* a host may have fired while the step was cancelled */
    for (size_t i = kept; i-- > self->first;)
        if (advance(&self->items[i], step))
            self->items[--kept] = self->items[i];
    self->first = kept;
}
