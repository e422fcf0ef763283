/* Builds a graph: takes on one skeleton, a node for each tick, and links where they meet. */
#include "libmocap/graph/graph.h"

#include "common/math/quantile.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmocap/blend/inputs.h"
#include "libmocap/blend/shared_skeleton.h"
#include "libmocap/body/retarget.h"
#include "libmocap/body/stance.h"

#include <mocap/edit.h>

enum {
    PARTNERS = 6,   /* kept for each node, each from another take */
    GAIT_TICKS = 12 /* to each side, over which a gait is judged */
};
static const float FARTHEST_MEETING = 0.7f;
static const float SLOWEST = 0.35f;     /* legs a second */
static const double LEAST_TRAVEL = 1.2; /* legs that a take goes, at some time, in TRAVEL_SECONDS */
static const double TRAVEL_SECONDS = 2;
/* A walk has a foot down for at least this share of the time. */
static const float LEAST_WALKING_SUPPORT = 0.8f;

static const mocap_graph_options DEFAULTS = {.struct_size = sizeof DEFAULTS, .mirror = 1};

void mocap_graph_options_init(mocap_graph_options *options, size_t size) {
    sized_export(options, size, &DEFAULTS, sizeof DEFAULTS);
}

typedef struct graph_partner {
    uint32_t node;
    float distance; /* INFINITY where there is none yet */
} graph_partner;

typedef struct graph_builder {
    mocap_graph *graph;
    mocap_graph_options options;
    blend_inputs inputs;
    mocap_clip **clips;      /* per take, until the meetings are known */
    size_t *first_nodes;     /* per take */
    graph_partner *partners; /* [node][PARTNERS] */
} graph_builder;

static bool travels(const ground *on, const mocap_clip *clip) {
    size_t span = (size_t)fmin(ceil(TRAVEL_SECONDS * clip->fps), (double)clip->frame_count - 1);
    for (size_t frame = span; frame < clip->frame_count; frame += span / 8 + 1) {
        vec3 way = quat_rotate(
            on->upright, vec3_sub(clip_locate_joint(clip, frame, on->carrier).position,
                                  clip_locate_joint(clip, frame - span, on->carrier).position));
        if (hypotf(way.x, way.z) > LEAST_TRAVEL * on->leg)
            return true;
    }
    return false;
}

/* A skeleton's sides are seldom quite alike, so an image is put back on the one that all share. */
static airbend_status make_image(const mocap_clip *clip, mocap_clip **out, airbend_error *error) {
    mocap_clip *image;
    TRY(mocap_clip_mirror(clip, &image, error));
    airbend_status status = clip_retarget_beside(image, clip, out, error);
    mocap_clip_free(image);
    return status;
}

static airbend_status add_take(graph_builder *self, const mocap_clip *clip, airbend_error *error) {
    mocap_graph *graph = self->graph;
    for (size_t image = 0; image < graph->images_per_take; image++) {
        size_t take = graph->take_count++;
        TRY(image ? make_image(self->clips[take - 1], &self->clips[take], error)
                  : mocap_clip_trim(clip, -INFINITY, INFINITY, &self->clips[take], error));
        TRY(loose_take_init(&graph->takes[take], &graph->on, self->clips[take], false, error));
        self->first_nodes[take] = graph->node_count;
        graph->node_count += (size_t)(clip_duration(clip) * TICK_RATE) + 1;
    }
    return AIRBEND_OK;
}

static airbend_status add_takes(graph_builder *self, airbend_error *error) {
    mocap_graph *graph = self->graph;
    const blend_inputs *inputs = &self->inputs;
    shared_skeleton body;
    airbend_status status = shared_skeleton_measure(&body, inputs->clips, inputs->count, error);
    graph->skeleton = body.skeleton;
    TRY(status);
    if (body.legs[0].end == NO_JOINT || body.legs[1].end == NO_JOINT)
        return fail_at(error, AIRBEND_EINVAL, inputs->names[0], 0,
                       "following a path needs a body, and these joints' names show no legs");
    TRY(ground_measure(&graph->on, inputs->clips[0], error));
    graph->on.carrier = body.root;
    mocap_clip_guess_space(inputs->clips[0], &graph->metres_per_unit, &graph->on.up_axis);
    double seconds = 0;
    for (size_t i = 0; i < inputs->count; i++)
        seconds += travels(&graph->on, inputs->clips[i]) ? clip_duration(inputs->clips[i]) : 0;
    if (seconds == 0)
        return fail(
            error, AIRBEND_EINVAL,
            "none of these takes travels, so there is no walk or run to follow a path with");
    if (seconds > MOCAP_MAX_GRAPH_SECONDS)
        return fail(error, AIRBEND_ELIMIT, "the takes last more than the limit of %d s",
                    MOCAP_MAX_GRAPH_SECONDS);
    graph->images_per_take = self->options.mirror ? 2 : 1;
    graph->takes = alloc_array(2 * inputs->count, sizeof *graph->takes);
    self->clips = alloc_array(2 * inputs->count, sizeof(mocap_clip *));
    self->first_nodes = alloc_array(2 * inputs->count, sizeof *self->first_nodes);
    if (!graph->takes || !self->clips || !self->first_nodes)
        return fail_memory(error);
    for (size_t i = 0; i < inputs->count; i++)
        if (travels(&graph->on, inputs->clips[i]))
            TRY(add_take(self, inputs->clips[i], error));
    return AIRBEND_OK;
}

static graph_move as_move(placement move, double scale) {
    return (graph_move){(float)(move.x * scale), (float)(move.z * scale), (float)move.yaw,
                        (float)(hypot(move.x, move.z) * scale)};
}

/* Gives how firmly the node has a foot down, and the height of its lower ankle. */
static void describe_node(const mocap_graph *graph, graph_node *node, float *support,
                          float *ankle) {
    const loose_take *take = &graph->takes[node->take];
    double time = (node->tick - (node->ticks_left == 0 && node->tick > 0)) / TICK_RATE;
    node->step = as_move(placement_between(loose_take_place(take, time),
                                           loose_take_place(take, time + 1 / TICK_RATE)),
                         1 / graph->on.leg);
    size_t frame = clip_moment_at(take->poses, time).before;
    stance pose;
    clip_locate_roles(take->poses, frame, pose.at, NULL);
    for (role which = 0; which < ROLE_COUNT; which++)
        pose.at[which] = quat_rotate(graph->on.upright, pose.at[which]);
    node->height = stance_pelvis(&pose).y / graph->on.leg;
    *ankle = fminf(pose.at[ROLE_LEFT_ANKLE].y, pose.at[ROLE_RIGHT_ANKLE].y) / graph->on.leg;
    const float *contacts = take->contacts + frame * CONTACT_COUNT;
    *support = fmaxf(fmaxf(contacts[0], contacts[1]), fmaxf(contacts[2], contacts[3]));
}

/* `supports` points at the node's own. Past its take's end, a node goes straight on. */
static void judge_node(graph_node *node, const float *supports) {
    int before = (int)MIN(node->tick, GAIT_TICKS), after = (int)MIN(node->ticks_left, GAIT_TICKS);
    float support = 0;
    for (int i = -before; i <= after; i++)
        support += supports[i] / (float)(before + after + 1);
    if (node->step.length * TICK_RATE > SLOWEST)
        node->gait = support > LEAST_WALKING_SUPPORT ? MOCAP_GAIT_WALK : MOCAP_GAIT_RUN;
    placement ahead = {0};
    for (uint32_t i = 0; i < LOOK_TICKS; i++) {
        placement step = move_as_placement(node[MIN(i, node->ticks_left)].step);
        step.yaw = i > node->ticks_left ? 0 : step.yaw;
        ahead = placement_then(ahead, step);
    }
    node->ahead = as_move(ahead, 1);
}

/* `supports` and `ankles` are room for a value per node. */
static void fill_take(const graph_builder *self, uint32_t take, float *supports, float *ankles) {
    const mocap_graph *graph = self->graph;
    graph_node *nodes = graph->nodes + self->first_nodes[take];
    size_t end = take + 1 < graph->take_count ? self->first_nodes[take + 1] : graph->node_count;
    uint32_t count = (uint32_t)(end - self->first_nodes[take]);
    for (uint32_t tick = 0; tick < count; tick++) {
        nodes[tick] = (graph_node){take, tick, count - 1 - tick};
        describe_node(graph, &nodes[tick], &supports[tick], &ankles[tick]);
    }
    float level = quantile(ankles, count, 0.1);
    for (uint32_t tick = 0; tick < count; tick++) {
        nodes[tick].height -= level;
        judge_node(&nodes[tick], supports + tick);
    }
}

static airbend_status add_nodes(graph_builder *self, airbend_error *error) {
    mocap_graph *graph = self->graph;
    size_t count = graph->node_count;
    graph->nodes = alloc_array(count, sizeof *graph->nodes);
    self->partners = alloc_array(count, PARTNERS * sizeof *self->partners);
    float *room = alloc_array(count, 2 * sizeof *room);
    bool has_memory = graph->nodes && self->partners && room;
    for (uint32_t take = 0; has_memory && take < graph->take_count; take++)
        fill_take(self, take, room, room + count);
    for (size_t i = 0; has_memory && i < PARTNERS * count; i++)
        self->partners[i].distance = INFINITY;
    free(room);
    return has_memory ? AIRBEND_OK : fail_memory(error);
}

/* The best of each take is enough, and leaves room for the other takes. */
static void offer_partner(graph_builder *self, uint32_t node, graph_partner offer) {
    const graph_node *nodes = self->graph->nodes;
    graph_partner *own = self->partners + (size_t)node * PARTNERS, *worst = own;
    for (size_t i = 0; i < PARTNERS; i++) {
        if (isfinite(own[i].distance) && nodes[own[i].node].take == nodes[offer.node].take) {
            worst = &own[i];
            break;
        }
        worst = own[i].distance > worst->distance ? &own[i] : worst;
    }
    if (offer.distance < worst->distance)
        *worst = offer;
}

/* A meeting is the middle of a transition, which must lie within both takes. */
static void note_meeting(void *builder, const mocap_meeting *meeting) {
    USE_DEFAULT_FLOATS;
    graph_builder *self = builder;
    const mocap_graph *graph = self->graph;
    uint32_t starts[2];
    for (int side = 0; side < 2; side++) {
        if (meeting->takes[side] >= graph->take_count)
            return;
        size_t first = self->first_nodes[meeting->takes[side]];
        double tick = round(meeting->times[side] * TICK_RATE) - BLEND_TICKS / 2.0;
        if (!(tick >= 0 && tick + BLEND_TICKS <= graph->nodes[first].ticks_left))
            return;
        starts[side] = (uint32_t)(first + (size_t)tick);
    }
    bool is_apart = MAX(starts[0], starts[1]) - MIN(starts[0], starts[1]) > BLEND_TICKS;
    if (is_apart && meeting->distance >= 0 && meeting->distance <= FARTHEST_MEETING &&
        graph->nodes[starts[0]].gait && graph->nodes[starts[1]].gait)
        for (int side = 0; side < 2; side++)
            offer_partner(self, starts[side],
                          (graph_partner){starts[1 - side], (float)meeting->distance});
}

static bool lists(const graph_builder *self, uint32_t node, uint32_t partner) {
    for (size_t i = (size_t)node * PARTNERS; i < ((size_t)node + 1) * PARTNERS; i++)
        if (isfinite(self->partners[i].distance) && self->partners[i].node == partner)
            return true;
    return false;
}

/* Until there is room for links, it only counts them. */
static void add_link(mocap_graph *graph, uint32_t from, uint32_t to, float distance) {
    graph_node *node = &graph->nodes[from];
    placement move = {0};
    for (size_t tick = 0; graph->links && tick < BLEND_TICKS; tick++)
        move = placement_then(move, blended_step(node, &graph->nodes[to], tick));
    if (graph->links)
        graph->links[node->first_link + node->link_count] =
            (graph_link){to, distance, as_move(move, 1)};
    node->link_count++;
}

/* Links go both ways, so that a rare turn can be entered from walks that have closer partners. */
static void link_partners(graph_builder *self) {
    for (size_t i = 0; i < PARTNERS * self->graph->node_count; i++) {
        graph_partner other = self->partners[i];
        uint32_t node = (uint32_t)(i / PARTNERS);
        if (!isfinite(other.distance))
            continue;
        add_link(self->graph, node, other.node, other.distance);
        if (!lists(self, other.node, node))
            add_link(self->graph, other.node, node, other.distance);
    }
}

static airbend_status add_links(graph_builder *self, airbend_error *error) {
    mocap_graph *graph = self->graph;
    airbend_error cause = {0};
    airbend_status status =
        self->options.meet(self->options.user, (const mocap_clip *const *)self->clips,
                           graph->take_count, note_meeting, self, &cause);
    TRY(fail_callback(error, status, &cause));
    link_partners(self);
    uint32_t count = 0;
    for (graph_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        node->first_link = count;
        count += node->link_count;
        node->link_count = 0;
    }
    graph->links = alloc_array(count, sizeof *graph->links);
    if (!graph->links)
        return fail_memory(error);
    link_partners(self);
    return AIRBEND_OK;
}

static airbend_status build(graph_builder *self, const mocap_clip *const *clips, size_t count,
                            const mocap_graph_options *options, airbend_error *error) {
    TRY(sized_import(&self->options, sizeof self->options, options, "mocap_graph_options", error));
    if (!self->options.meet)
        return fail(error, AIRBEND_EINVAL, "a graph needs a meet callback");
    mocap_blend_options gathering;
    mocap_blend_options_init(&gathering, sizeof gathering);
    gathering.names = self->options.names;
    gathering.warn = self->options.warn;
    gathering.user = self->options.user;
    TRY(inputs_gather(&self->inputs, clips, count, &gathering, error));
    TRY(add_takes(self, error));
    TRY(add_nodes(self, error));
    return add_links(self, error);
}

airbend_status mocap_graph_create(const mocap_clip *const *clips, size_t count,
                                  const mocap_graph_options *options, mocap_graph **out,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = alloc_array(1, sizeof **out);
    graph_builder self = {.graph = *out, .options = DEFAULTS};
    if (!self.graph)
        return fail_memory(error);
    airbend_status status = build(&self, clips, count, options, error);
    for (size_t take = 0; self.clips && take < self.graph->take_count; take++)
        mocap_clip_free(self.clips[take]);
    free(self.clips);
    free(self.first_nodes);
    free(self.partners);
    inputs_release(&self.inputs);
    if (status != AIRBEND_OK) {
        mocap_graph_free(self.graph);
        *out = NULL;
    }
    return status;
}

void mocap_graph_free(mocap_graph *graph) {
    if (!graph)
        return;
    for (size_t take = 0; take < graph->take_count; take++)
        loose_take_release(&graph->takes[take]);
    mocap_clip_free(graph->skeleton);
    free(graph->takes);
    free(graph->nodes);
    free(graph->links);
    free(graph);
}
