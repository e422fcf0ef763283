/* gait -> plan -> poses, with planted feet -> figures */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmocap/graph/planner.h"
#include "libmocap/graph/trip.h"

static const mocap_follow_options DEFAULTS = {.struct_size = sizeof DEFAULTS, .tolerance = 0.3};

void mocap_follow_options_init(mocap_follow_options *options, size_t size) {
    sized_export(options, size, &DEFAULTS, sizeof DEFAULTS);
}

typedef struct path_follower {
    const mocap_graph *graph;
    mocap_follow_options options;
    course path, rounded;
    gait_choice gait;
    travel_plan plan;
    trip result;
    mocap_clip *clip;
} path_follower;

static take_moment moment_at(const mocap_graph *graph, uint32_t node, double part) {
    const graph_node *own = &graph->nodes[node];
    return (take_moment){&graph->takes[own->take], (own->tick + part) / TICK_RATE};
}

static void put_frame(path_follower *self, splicer *made, size_t frame) {
    const mocap_graph *graph = self->graph;
    double ticks = (double)frame / made->clip->fps * TICK_RATE;
    size_t tick = MIN((size_t)ticks, self->plan.tick_count);
    const planned_tick *now = &self->plan.ticks[tick], *next = now + (tick < self->plan.tick_count);
    double part = ticks - (double)tick;
    placement at = placement_lerp(now->at, next->at, part);
    at = (placement){(at.x + self->path.origin[0]) * graph->on.leg,
                     (at.z + self->path.origin[1]) * graph->on.leg, at.yaw};
    self->result.frames[frame].is_blended = now->from != now->to;
    splicer_put(made, frame, moment_at(graph, now->from, part), moment_at(graph, now->to, part),
                now->from != now->to ? blend_weight(now->blended + part) : 0, at);
}

static airbend_status perform(path_follower *self, airbend_error *error) {
    const mocap_graph *graph = self->graph;
    double fps = graph->skeleton->fps;
    size_t count =
        (size_t)fmin((double)self->plan.tick_count / TICK_RATE * fps, MOCAP_MAX_FRAMES) + 1;
    splicer made = {0};
    airbend_status status = splicer_start(&made, &graph->on, graph->skeleton, count, error);
    self->result =
        (trip){&self->path, status == AIRBEND_OK ? alloc_array(count, sizeof(trip_frame)) : NULL,
               count, fps, graph_metres_per_leg(graph)};
    if (status == AIRBEND_OK && !self->result.frames)
        status = fail_memory(error);
    for (size_t frame = 0; status == AIRBEND_OK && frame < count; frame++)
        put_frame(self, &made, frame);
    return splicer_finish(&made, status, &self->clip, error);
}

static airbend_status measure(path_follower *self, airbend_error *error) {
    const ground *on = &self->graph->on;
    trip *result = &self->result;
    placement *places;
    TRY(ground_trace(on, self->clip, &places, error));
    for (size_t frame = 0; frame < result->count; frame++)
        result->frames[frame].root =
            (course_point){(float)(places[frame].x / on->leg - self->path.origin[0]),
                           (float)(places[frame].z / on->leg - self->path.origin[1])};
    free(places);
    trip_measure(result, (float)(self->options.tolerance / result->metres_per_leg));
    return clip_resize(self->clip, result->count, error);
}

static airbend_status explain_miss(const path_follower *self, airbend_error *error) {
    const course *path = &self->path;
    double metre = self->result.metres_per_leg;
    course_point at = path->points[self->result.first_miss];
    bool runs = self->gait.gait == MOCAP_GAIT_RUN;
    return fail(error, AIRBEND_EINVAL,
                "these takes cannot %s within %g m of the path %.1f m along it, at x %.1f, z %.1f; "
                "widen the bend there, add takes that turn more sharply%s, or raise the tolerance",
                runs ? "run" : "walk", self->options.tolerance,
                self->result.first_miss * metre * path->spacing, (at.x + path->origin[0]) * metre,
                (at.z + path->origin[1]) * metre, runs ? ", go slower" : "");
}

static airbend_status follow(path_follower *self, const vec3 *points, size_t point_count,
                             airbend_error *error) {
    const mocap_follow_options *options = &self->options;
    if (!(options->speed >= 0 && options->speed < 1e6 && options->tolerance > 0) ||
        options->gait < MOCAP_GAIT_ANY || options->gait > MOCAP_GAIT_RUN)
        return fail(
            error, AIRBEND_EINVAL,
            "following a path needs a speed of 0 or more, a tolerance above 0 and a mocap_gait");
    double metre = graph_metres_per_leg(self->graph);
    TRY(course_init(&self->path, points, point_count, metre, error));
    TRY(gait_choose(&self->gait, self->graph, options->gait, (float)(options->speed / metre),
                    error));
    TRY(course_round(&self->path, &self->rounded, error));
    TRY(plan_travel(self->graph, &self->gait, &self->rounded, &self->plan, error));
    TRY(perform(self, error));
    TRY(measure(self, error));
    if (options->plot)
        TRY(trip_plot(&self->result, options->plot, error));
    return self->result.first_miss < self->path.count ? explain_miss(self, error) : AIRBEND_OK;
}

airbend_status mocap_graph_follow(const mocap_graph *graph, const vec3 *points, size_t point_count,
                                  const mocap_follow_options *options, mocap_follow_info *info,
                                  size_t info_size, mocap_clip **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    path_follower self = {graph, DEFAULTS};
    airbend_status status =
        sized_import(&self.options, sizeof self.options, options, "mocap_follow_options", error);
    if (status == AIRBEND_OK && self.options.plot)
        *self.options.plot = (airbend_picture){0};
    if (status == AIRBEND_OK)
        status = follow(&self, points, point_count, error);
    if (status == AIRBEND_OK && info) {
        double metre = self.result.metres_per_leg;
        double length = (self.path.count - 1) * metre * self.path.spacing;
        mocap_follow_info ours = {sizeof ours,
                                  length,
                                  length / fmax(clip_duration(self.clip), 1e-9),
                                  self.result.worst * metre,
                                  self.result.mean * metre,
                                  graph->metres_per_unit,
                                  self.plan.transition_count,
                                  self.gait.gait};
        sized_export(info, info_size, &ours, sizeof ours);
    }
    free(self.path.points);
    free(self.rounded.points);
    free(self.gait.costs);
    free(self.plan.ticks);
    free(self.result.frames);
    return clip_deliver(self.clip, status, out, error);
}
