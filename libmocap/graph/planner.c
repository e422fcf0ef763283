/* A beam search, a tick at a time, that keeps the cheapest walker to each node. Walkers are also
 * steered a little, by pure pursuit, to make up what their takes lack of the course's bend. */
#include "libmocap/graph/planner.h"

#include "common/error.h"
#include "common/math/quantile.h"
#include "common/memory.h"

enum { BEAM = 400, RING = BLEND_TICKS + 1 };
#define NO_STEP UINT32_MAX
#define PLAY_ON UINT32_MAX

/* Steering is at most this many radians a leg, and this many legs a second squared to the side,
 * since the body does not lean into it. */
static const float MOST_BEND = 0.55f, MOST_SIDEWAYS = 3.5f;
static const float STEERING_SHARE = 0.3f; /* of the way to what is wanted, in a tick */
static const float SHORTEST_LOOK = 0.6f;
/* In leg lengths: the distance from the course that costs 1 a tick, the one past which costs soar,
 * and the one at which a walker is given up. */
static const float OFF_COURSE = 0.1f, FAR_OFF_COURSE = 0.16f, LOST = 2.5f;
static const float OFF_COURSE_AHEAD = 0.07f;
static const float FULL_STEERING_COST = 3;
static const float TRANSITION_COST = 12, COST_PER_SQUARED_DISTANCE = 60;
/* A take and its image lean to opposite sides. */
static const float MIRRORING_COST = 2;

typedef struct walker {
    float cost; /* INFINITY for none */
    float x, z, yaw, bend;
    uint32_t node, progress;
    uint32_t last_step, link; /* how it came here */
} walker;

/* A walker that was followed up. Those with no last step are starts. */
typedef struct walker_step {
    uint32_t last_step, link_or_start;
} walker_step;

/* The walkers that arrive at one tick. */
typedef struct arrivals {
    walker *by_node;
    uint32_t *nodes;
    size_t count;
} arrivals;

typedef struct path_planner {
    const mocap_graph *graph;
    const float *costs;
    const course *path;
    arrivals ring[RING];
    float *ranks; /* room for a cost per node */
    walker_step *steps;
    size_t step_count, step_capacity;
    walker best; /* that has finished, or else that has come farthest */
} path_planner;

static bool has_finished(const path_planner *self, const walker *one) {
    return one->progress + 1 >= self->path->count;
}

static float most_bend(const graph_node *node) {
    float speed = node->step.length * (float)TICK_RATE;
    return fminf(MOST_BEND, MOST_SIDEWAYS / (speed * speed));
}

/* The angle from where the walker's take leads to where the course does, in about as far. */
static float heading_error(const path_planner *self, const walker *one, float look) {
    const graph_move *ahead = &self->graph->nodes[one->node].ahead;
    course_point aim = self->path->points[course_onward(self->path, one->progress, look)];
    return remainderf(
        atan2f(aim.x - one->x, aim.z - one->z) - one->yaw - atan2f(ahead->x, ahead->z), 2 * PI_F);
}

static walker start_at(const path_planner *self, uint32_t node) {
    walker one = {
        .cost = LOOK_TICKS * self->costs[node], .node = node, .last_step = NO_STEP, .link = node};
    one.yaw =
        heading_error(self, &one, fmaxf(self->graph->nodes[node].ahead.length, SHORTEST_LOOK));
    return one;
}

/* Returns the cost, for a tick, of what steering cannot make up. That counts against a walker who
 * heads into a corner before it has carried them off course. */
static float steer(const path_planner *self, walker *one) {
    const graph_node *node = &self->graph->nodes[one->node];
    float look = fmaxf(node->ahead.length, SHORTEST_LOOK), most = most_bend(node);
    float wanted = 2 * heading_error(self, one, look) / look;
    one->bend += STEERING_SHARE * (clampf(wanted, -most, most) - one->bend);
    float miss = fmaxf(fabsf(wanted) - most, 0) * look * look / 2 / OFF_COURSE_AHEAD;
    return miss * miss;
}

/* Moves a steered walker by a tick or a link, and adds what its way there costs. */
static walker go(const path_planner *self, walker one, uint32_t link) {
    const graph_node *node = &self->graph->nodes[one.node];
    graph_move move = link == PLAY_ON ? node->step : self->graph->links[link].move;
    float turn = one.bend * move.length, cosine = cosf(one.yaw + turn / 2),
          sine = sinf(one.yaw + turn / 2);
    one.x += cosine * move.x + sine * move.z;
    one.z += cosine * move.z - sine * move.x;
    one.yaw += move.yaw + turn;
    one.node = link == PLAY_ON ? one.node + 1 : self->graph->links[link].to + BLEND_TICKS;
    one.link = link;
    float off;
    uint32_t before = one.progress;
    one.progress =
        course_locate(self->path, before, move.length, (course_point){one.x, one.z}, &off);
    /* A corner that is cut counts as being off course. */
    float skipped = (float)(one.progress - before) * self->path->spacing - 1.5f * move.length;
    float near = off / OFF_COURSE, far = off * off / (FAR_OFF_COURSE * FAR_OFF_COURSE);
    float cut = fmaxf(skipped - self->path->spacing, 0) / OFF_COURSE,
          steering = one.bend / most_bend(node);
    one.cost +=
        cut * cut + (link == PLAY_ON ? 1 : BLEND_TICKS) *
                        (near * near + far * far + FULL_STEERING_COST * steering * steering);
    one.cost = off < LOST ? one.cost : INFINITY;
    return one;
}

static void arrive(path_planner *self, size_t tick, walker one) {
    arrivals *at = &self->ring[tick % RING];
    if (!(one.cost < at->by_node[one.node].cost))
        return;
    bool is_done = has_finished(self, &one), was_done = has_finished(self, &self->best);
    if (is_done ? !was_done || one.cost < self->best.cost
                : !was_done && one.progress >= self->best.progress &&
                      (one.progress > self->best.progress || one.cost < self->best.cost))
        self->best = one;
    if (is_done)
        return;
    if (isinf(at->by_node[one.node].cost))
        at->nodes[at->count++] = one.node;
    at->by_node[one.node] = one;
}

static float link_cost(const path_planner *self, uint32_t from, const graph_link *link) {
    const mocap_graph *graph = self->graph;
    size_t images = graph->images_per_take;
    bool mirrors = graph->nodes[from].take % images != graph->nodes[link->to].take % images;
    return TRANSITION_COST + COST_PER_SQUARED_DISTANCE * link->distance * link->distance +
           (mirrors ? MIRRORING_COST : 0) +
           BLEND_TICKS * (self->costs[from] + self->costs[link->to + BLEND_TICKS]) / 2;
}

static bool follow_up(path_planner *self, size_t tick, walker one) {
    if (!RESERVE(self->steps, self->step_capacity, self->step_count + 1))
        return false;
    self->steps[self->step_count] = (walker_step){one.last_step, one.link};
    one.last_step = (uint32_t)self->step_count++;
    const graph_node *node = &self->graph->nodes[one.node];
    float cost = one.cost, risk = steer(self, &one);
    if (node->ticks_left > 0 && isfinite(one.cost = cost + risk + self->costs[one.node + 1]))
        arrive(self, tick + 1, go(self, one, PLAY_ON));
    const walker *rivals = self->ring[(tick + BLEND_TICKS) % RING].by_node;
    for (uint32_t i = node->first_link; i < node->first_link + node->link_count; i++) {
        const graph_link *link = &self->graph->links[i];
        one.cost = cost + BLEND_TICKS * risk + link_cost(self, one.node, link);
        if (one.cost < rivals[link->to + BLEND_TICKS].cost)
            arrive(self, tick + BLEND_TICKS, go(self, one, i));
    }
    return true;
}

static bool advance(path_planner *self, size_t tick) {
    arrivals *now = &self->ring[tick % RING];
    for (size_t i = 0; i < now->count; i++)
        self->ranks[i] = now->by_node[now->nodes[i]].cost;
    float limit = now->count > BEAM
                      ? quantile(self->ranks, now->count, (double)BEAM / (double)now->count)
                      : INFINITY;
    if (has_finished(self, &self->best))
        limit = fminf(limit, self->best.cost);
    for (size_t i = 0, kept = 0; i < now->count; i++) {
        walker one = now->by_node[now->nodes[i]];
        now->by_node[now->nodes[i]].cost = INFINITY;
        if (one.cost <= limit && kept++ < 2 * (size_t)BEAM && !follow_up(self, tick, one))
            return false;
    }
    now->count = 0;
    return true;
}

static bool search(path_planner *self) {
    size_t nodes = self->graph->node_count;
    for (arrivals *at = self->ring; at < self->ring + RING; at++) {
        at->by_node = alloc_array(nodes, sizeof *at->by_node);
        at->nodes = alloc_array(nodes, sizeof *at->nodes);
        if (!at->by_node || !at->nodes)
            return false;
        for (size_t node = 0; node < nodes; node++)
            at->by_node[node].cost = INFINITY;
    }
    if (!(self->ranks = alloc_array(nodes, sizeof *self->ranks)))
        return false;
    for (uint32_t node = 0; node < nodes; node++)
        if (isfinite(self->costs[node]))
            arrive(self, 0, start_at(self, node));
    /* It ends once the best has stood for a while, whether it has finished or is stuck. */
    const size_t patience = (size_t)(3 * TICK_RATE);
    uint32_t farthest = 0;
    for (size_t tick = 0, idle = 0; idle < patience; tick++, idle++) {
        if (!advance(self, tick))
            return false;
        if (self->best.progress > farthest && farthest + 1 < self->path->count)
            idle = 0;
        farthest = MAX(farthest, self->best.progress);
    }
    return true;
}

static placement place_of_walker(const walker *one) {
    return (placement){one->x, one->z, one->yaw};
}

/* Spreads over a transition's ticks what steering adds to their own movement. */
static void plan_transition(const mocap_graph *graph, const walker *from, const walker *to,
                            planned_tick *ticks) {
    uint32_t target = graph->links[to->link].to;
    placement at = place_of_walker(from);
    for (uint32_t tick = 0; tick < BLEND_TICKS; tick++) {
        ticks[tick] = (planned_tick){from->node + tick, target + tick, tick, at};
        placement step = blended_step(&graph->nodes[from->node], &graph->nodes[target], tick);
        double turn = to->bend * hypot(step.x, step.z);
        at.yaw += turn / 2;
        at = placement_then(at, step);
        at.yaw += turn / 2;
    }
    for (uint32_t tick = 0; tick < BLEND_TICKS; tick++) {
        placement gap = placement_lerp((placement){0},
                                       (placement){to->x - at.x, to->z - at.z, to->yaw - at.yaw},
                                       (double)tick / BLEND_TICKS);
        placement own = ticks[tick].at;
        ticks[tick].at = (placement){own.x + gap.x, own.z + gap.z, own.yaw + gap.yaw};
    }
}

/* Only choices were kept, so the best walker is walked again. */
static bool retrace(path_planner *self, travel_plan *out) {
    walker_step last = {self->best.last_step, self->best.link}, step = last;
    size_t count = 0;
    for (; step.last_step != NO_STEP; step = self->steps[step.last_step], count++)
        out->transition_count += step.link_or_start != PLAY_ON;
    walker one = start_at(self, step.link_or_start);
    out->tick_count = count + out->transition_count * (BLEND_TICKS - 1);
    out->ticks = alloc_array(out->tick_count + 1, sizeof *out->ticks);
    uint32_t *links = alloc_array(count, sizeof *links);
    bool has_memory = out->ticks && links;
    step = last;
    for (size_t i = count; has_memory && i-- > 0; step = self->steps[step.last_step])
        links[i] = step.link_or_start;
    for (size_t i = 0, tick = 0; has_memory; i++) {
        out->ticks[tick] = (planned_tick){one.node, one.node, 0, place_of_walker(&one)};
        if (i == count)
            break;
        steer(self, &one);
        walker next = go(self, one, links[i]);
        if (links[i] != PLAY_ON)
            plan_transition(self->graph, &one, &next, out->ticks + tick);
        tick += links[i] == PLAY_ON ? 1 : BLEND_TICKS;
        one = next;
    }
    free(links);
    return has_memory;
}

airbend_status plan_travel(const mocap_graph *graph, const gait_choice *gait, const course *path,
                           travel_plan *out, airbend_error *error) {
    path_planner self = {graph, gait->costs, path, .best = {.cost = INFINITY}};
    *out = (travel_plan){0};
    bool has_memory = search(&self) && retrace(&self, out);
    for (size_t i = 0; i < RING; i++) {
        free(self.ring[i].by_node);
        free(self.ring[i].nodes);
    }
    free(self.ranks);
    free(self.steps);
    return has_memory ? AIRBEND_OK : fail_memory(error);
}
