#include "libmocap/graph/gait.h"

#include "common/error.h"
#include "common/math/quantile.h"
#include "common/memory.h"

/* Each of these costs 1 a tick: a part of the speed; and, beyond what any gait has, radians between
 * facing and going, and leg lengths of crouch or leap. */
static const float SPEED_SCALE = 0.3f, ASKED_SPEED_SCALE = 0.15f;
static const float USUAL_SIDLING = 0.5f, SIDLING_SCALE = 0.25f;
static const float USUAL_CROUCH = 0.08f, CROUCH_SCALE = 0.03f;
static const float FASTEST_WALK = 2.4f; /* legs a second */

static bool leads_on(const mocap_graph *graph, const float *costs, size_t index) {
    const graph_node *node = &graph->nodes[index];
    if (node->ticks_left > 0 && isfinite(costs[index + 1]))
        return true;
    for (uint32_t link = node->first_link; link < node->first_link + node->link_count; link++)
        if (isfinite(costs[graph->links[link].to + BLEND_TICKS]))
            return true;
    return false;
}

/* Gives 0 to the gait's nodes from which it can go on for ever, and returns how many there are. */
static size_t mark_endless(const mocap_graph *graph, mocap_gait gait, float *costs) {
    size_t count = 0, before;
    for (size_t i = 0; i < graph->node_count; i++) {
        costs[i] = graph->nodes[i].gait == gait ? 0 : INFINITY;
        count += graph->nodes[i].gait == gait;
    }
    do {
        before = count;
        for (size_t i = graph->node_count; i-- > 0;)
            if (isfinite(costs[i]) && !leads_on(graph, costs, i)) {
                costs[i] = INFINITY;
                count--;
            }
    } while (count < before);
    return count;
}

static float speed_of(const graph_node *node) {
    return node->step.length * (float)TICK_RATE;
}

static float height_of(const graph_node *node) {
    return node->height;
}

static float course_of(const graph_node *node) {
    return fabsf(atan2f(node->step.x, node->step.z));
}

/* Nodes count by their links, since plain steps meet many others and odd ones few. */
static float usual(const mocap_graph *graph, const float *costs,
                   float (*measure)(const graph_node *), float *values) {
    size_t count = 0;
    for (size_t i = 0; i < graph->node_count; i++)
        for (uint32_t link = 0; isfinite(costs[i]) && link < graph->nodes[i].link_count; link++)
            values[count++] = measure(&graph->nodes[i]);
    return quantile(values, count, 0.5);
}

static float excess(float value, float allowed, float scale) {
    float over = fmaxf(fabsf(value) - allowed, 0) / scale;
    return over * over;
}

airbend_status gait_choose(gait_choice *self, const mocap_graph *graph, mocap_gait gait,
                           float speed, airbend_error *error) {
    *self = (gait_choice){gait, speed, alloc_array(graph->node_count, sizeof *self->costs)};
    if (!self->costs)
        return fail_memory(error);
    size_t walks = mark_endless(graph, MOCAP_GAIT_WALK, self->costs);
    size_t runs = mark_endless(graph, MOCAP_GAIT_RUN, self->costs);
    if (walks + runs == 0)
        return fail(error, AIRBEND_EINVAL,
                    "these takes never meet, so no walk or run can go on for longer than they do; "
                    "one of them must hold more than a whole stride");
    if (gait == MOCAP_GAIT_ANY)
        self->gait = (speed > 0 && walks && runs ? speed > FASTEST_WALK : runs > walks)
                         ? MOCAP_GAIT_RUN
                         : MOCAP_GAIT_WALK;
    if (mark_endless(graph, self->gait, self->costs) == 0)
        return fail(error, AIRBEND_EINVAL, "these takes hold no %s that can go on, only a %s",
                    walks ? "run" : "walk", walks ? "walk" : "run");
    const graph_node *last = &graph->nodes[graph->node_count - 1];
    float *values = alloc_array(last->first_link + last->link_count, sizeof *values);
    if (!values)
        return fail_memory(error);
    float height = usual(graph, self->costs, height_of, values);
    float sidling = usual(graph, self->costs, course_of, values);
    self->speed = speed > 0 ? speed : usual(graph, self->costs, speed_of, values);
    free(values);
    for (size_t i = 0; i < graph->node_count; i++) {
        const graph_node *node = &graph->nodes[i];
        self->costs[i] += excess(logf(fmaxf(speed_of(node), 1e-3f) / self->speed), 0,
                                 speed > 0 ? ASKED_SPEED_SCALE : SPEED_SCALE) +
                          excess(course_of(node) - sidling, USUAL_SIDLING, SIDLING_SCALE) +
                          excess(node->height - height, USUAL_CROUCH, CROUCH_SCALE);
    }
    return AIRBEND_OK;
}
