/* Whether a scene and a timeline can run, and whether all that they say has an effect. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "libsmoke/scene/check/findings.h"
#include "libsmoke/scene/timed_action.h"
#include "libsmoke/scene/timeline.h"
#include "libsmoke/solver/control.h"

/* The ways in which a row can say something in vain. Each is told once, at its first row. */
typedef enum row_fault {
    AIMS_A_GUST,
    IS_OUTSIDE,
    HAS_NO_PERFORMER,
    JOINT_IS_LOST,
    IS_TOO_EARLY,
    ROW_FAULT_COUNT
} row_fault;

static bool is_outside(const domain_box *domain, vec3 point, float radius) {
    vec3 held = vec3_lowest(vec3_highest(point, domain->origin), domain_point(domain, vec3_all(1)));
    return vec3_distance(point, held) >= radius;
}

static void warn_of_idle_rows(const scene_review *self) {
    static const char *const causes[ROW_FAULT_COUNT] = {
        "goes its own way, so its direction does nothing; 'shoot' and 'strike' can be aimed",
        "is outside the domain, and makes no smoke",
        "names a joint or a performer, but the scene has no [performer]",
        "makes no smoke, since its joint is not tracked at that time",
        "is over before the shot starts; times are on the take's own clock"};
    const smoke_timeline *timeline = self->timeline;
    bool is_told[ROW_FAULT_COUNT] = {false};
    /* Whoever sets the start means to leave out what is before it. */
    bool starts_with_take = self->scene->first_performer &&
                            !section_gives(&self->scene->sections[SECTION_SHOT], "start_time");
    double first = INFINITY;
    for (const timeline_row *row = timeline->rows; row < timeline->rows + timeline->count; row++) {
        const smoke_event *event = &row->event;
        timed_action timed;
        action_resolve(self->scene, &self->domain, event, &timed, NULL);
        bool is_lost = timed.action == ACTION_NONE;
        if (is_lost && !timed.performer)
            continue;
        first = fmin(first, timed.start);
        bool is_typed = !timeline->is_spotted && (isnan(event->peak) || event->peak == event->time);
        vec3 asked = vec3_normalize(vector_or(event->direction, (vec3){0}));
        const bool has[ROW_FAULT_COUNT] = {
            is_typed && !is_lost && !action_is_aimed((int)timed.action) && vec3_length(asked) > 0 &&
                vec3_dot(asked, action_direction(timed.action)) < 0.99f,
            !is_lost && is_outside(&self->domain, timed.position, timed.radius),
            is_typed && (event->joint[0] || event->performer[0]) && !self->scene->first_performer,
            is_lost, starts_with_take && timed.start + timed.duration <= self->first_step};
        for (row_fault fault = 0; fault < ROW_FAULT_COUNT; fault++) {
            if (has[fault] && !is_told[fault])
                warn_at(self->warnings, timeline->file, row->line, "'%s' %s", event->gesture,
                        causes[fault]);
            is_told[fault] |= has[fault];
        }
    }
    if (isfinite(first) && first >= self->end)
        warn_at(self->warnings, timeline->file, 0,
                "the shot ends at %g s, before its first gesture at %g s", self->end, first);
}

/* One that is just outside may reach in. */
static void warn_of_far_props(const scene_review *self) {
    const smoke_scene *scene = self->scene;
    const domain_box *domain = &self->domain;
    vec3 far = domain_point(domain, vec3_all(1)), middle = domain_point(domain, vec3_all(0.5f));
    for (const section *each = scene->sections; each < scene->sections + scene->count; each++)
        if (each->kind == SECTION_PROP &&
            is_outside(domain, vector_or(each->values.prop.position, middle), 0.25f * domain->unit))
            warn_of_section(self, each,
                            "stands outside the domain, which runs from (%.3g, %.3g, %.3g) to "
                            "(%.3g, %.3g, %.3g) m",
                            domain->origin.x, domain->origin.y, domain->origin.z, far.x, far.y,
                            far.z);
}

static airbend_status review(scene_review *self, airbend_error *error) {
    const smoke_scene *scene = self->scene;
    TRY(scene_check_bindings(scene, error));
    TRY(solver_check_options(&self->air, error));
    for (size_t i = SECTION_FIRST_NAMED; i < scene->count; i++)
        if (is_object(&scene->sections[i]))
            TRY(object_load(scene, &self->domain, &scene->sections[i], self->warnings,
                            &self->objects[self->object_count++], error));
    if (self->timeline)
        TRY(scene_check_timeline(scene, self->timeline, error));
    TRY(review_camera(self, error));
    if (!self->warnings.warn)
        return AIRBEND_OK;
    domain_check(scene, self->warnings);
    scene_note_late_start(scene, self->timeline, self->warnings);
    warn_of_idle_keys(self);
    warn_of_far_props(self);
    if (self->timeline)
        warn_of_idle_rows(self);
    return warn_of_misplaced_objects(self, error);
}

airbend_status smoke_scene_check(const smoke_scene *scene, const smoke_timeline *timeline,
                                 airbend_warning_fn *warn, void *user, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_scene_info shot;
    smoke_scene_get_info(scene, timeline, &shot, sizeof shot);
    bool has_end = timeline || scene->sections[SECTION_SHOT].values.shot.frames;
    scene_review self = {.scene = scene,
                         .timeline = timeline,
                         .warnings = {warn, user},
                         .domain = domain_of(scene),
                         .air = domain_solver_options(scene),
                         .start = shot.start_time,
                         .first_step = shot.start_time - (double)shot.preroll_frames / shot.fps,
                         .end =
                             has_end ? shot.start_time + (double)shot.frames / shot.fps : INFINITY,
                         .objects = alloc_array(scene->count, sizeof *self.objects)};
    airbend_status status = self.objects ? review(&self, error) : fail_memory(error);
    for (size_t i = 0; i < self.object_count; i++)
        object_release(&self.objects[i]);
    free(self.objects);
    return status;
}
