/* Joints are taken from nodes' world placements. That folds in scales and pivots, and gives every
 * joint the world's axes at rest, as in BVH. */
#include "libmocap/formats/nodes/tree.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/clip/key_index.h"

#include <string.h>

/* A joint that strays less than this part of the body's size from its offset does not move. */
#define STILL 1e-5f
/* A few keys far apart could otherwise ask for any amount of work. */
#define POSES_ALWAYS_ALLOWED 8e6
#define MOST_POSES_PER_KEY 1000.0

airbend_status tree_create(node_tree *self, size_t count, airbend_error *error) {
    if (count > MAX_NODES)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d nodes", MAX_NODES);
    *self = (node_tree){alloc_array(count + 1, sizeof *self->nodes), count};
    if (!self->nodes)
        return fail_memory(error);
    for (size_t node = 0; node <= count; node++)
        self->nodes[node] =
            (scene_node){.inheritance = SCALE_IN_PARENT_AXES, NO_NODE, NO_NODE, NO_NODE, NO_NODE};
    return AIRBEND_OK;
}

void tree_attach(node_tree *self, size_t child, size_t parent) {
    scene_node *above = &self->nodes[parent];
    if (self->nodes[child].parent != NO_NODE)
        return;
    self->nodes[child].parent = (int32_t)parent;
    if (above->last_child == NO_NODE)
        above->first_child = (int32_t)child;
    else
        self->nodes[above->last_child].next_sibling = (int32_t)child;
    above->last_child = (int32_t)child;
}

/* Parents come first, and the scene after the last. A ring of nodes is never reached. */
static size_t next_node(const node_tree *self, size_t node) {
    if (self->nodes[node].first_child != NO_NODE)
        return (size_t)self->nodes[node].first_child;
    while (node != self->count && self->nodes[node].next_sibling == NO_NODE)
        node = (size_t)self->nodes[node].parent;
    return node == self->count ? node : (size_t)self->nodes[node].next_sibling;
}

/* In the world, a node's matrix is `rotation` times `stretch`, whose columns hold scale and shear.
 */
typedef struct placed_node {
    vec3 position, stretch[3], own_scale;
    quat rotation;
    int32_t joint, joint_above; /* or NO_JOINT */
    bool is_needed;
} placed_node;

typedef struct tree_sampler {
    const node_tree *tree;
    const tree_motion *motion;
    mocap_clip *clip;
    placed_node *placed; /* per node, and the scene */
    size_t *needed, needed_count;
    quat *rest, *turns; /* per joint: its world rotation at rest, and now from that */
    vec3 *places;       /* per joint */
    key_index names;
    airbend_error *error;
} tree_sampler;

static vec3 stretched(const vec3 columns[3], vec3 v) {
    return vec3_add(vec3_add(vec3_scale(columns[0], v.x), vec3_scale(columns[1], v.y)),
                    vec3_scale(columns[2], v.z));
}

static void place_node(tree_sampler *self, size_t index, double seconds) {
    static const vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const scene_node *node = &self->tree->nodes[index];
    const placed_node *above = &self->placed[node->parent];
    placed_node *to = &self->placed[index];
    node_pose own = self->motion->pose(self->motion->source, index, seconds);
    to->position = vec3_add(above->position,
                            quat_rotate(above->rotation, stretched(above->stretch, own.position)));
    to->rotation = quat_normalize(quat_mul(above->rotation, own.rotation));
    to->own_scale = own.scale;
    for (int axis = 0; axis < 3; axis++) {
        vec3 column = above->stretch[axis];
        float scale = vec3_dot(own.scale, axes[axis]);
        float parents = vec3_dot(above->own_scale, axes[axis]);
        if (node->inheritance == SCALE_IN_PARENT_AXES)
            column = quat_rotate(quat_conjugate(own.rotation),
                                 stretched(above->stretch, quat_rotate(own.rotation, axes[axis])));
        else if (node->inheritance == SCALE_WITHOUT_PARENTS && parents != 0)
            scale /= parents;
        to->stretch[axis] = vec3_scale(column, scale);
    }
}

/* Under a mirroring scale, this is not the product of the nodes' rotations. */
static quat world_rotation(const placed_node *node) {
    return quat_mul(node->rotation, rotation_of_columns(node->stretch));
}

static airbend_status add_named_joint(tree_sampler *self, size_t index, int32_t parent) {
    const char *name = self->tree->nodes[index].name;
    const char *const *taken = (const char *const *)self->clip->joint_names;
    char *numbered = NULL;
    if (!name || !*name || key_index_find_name(&self->names, taken, name) != NO_MATCH)
        if (!(name = numbered = format_text("%s_%zu", name && *name ? name : "node", index)))
            return fail_memory(self->error);
    airbend_status status = clip_add_joint(self->clip, name, parent, self->error);
    if (status == AIRBEND_OK && !key_index_add(&self->names, key_of_name(name)))
        status = fail_memory(self->error);
    free(numbered);
    return status;
}

static airbend_status consider_node(tree_sampler *self, size_t index) {
    const scene_node *node = &self->tree->nodes[index];
    placed_node *at = &self->placed[index];
    const placed_node *parent = &self->placed[node->parent];
    mocap_clip *clip = self->clip;
    int32_t above = at->joint_above =
        parent->joint != NO_JOINT ? parent->joint : parent->joint_above;
    bool is_driven = node->is_skinned || node->is_keyed;
    at->joint = NO_JOINT;
    if (!is_driven && !node->is_limb && (above == NO_JOINT || node->has_mesh))
        return AIRBEND_OK;
    vec3 offset = above == NO_JOINT ? at->position : vec3_sub(at->position, self->places[above]);
    if (!vec3_is_finite(offset))
        return fail(self->error, AIRBEND_EPARSE, "a node's position is not finite");
    if (above != NO_JOINT && node->first_child == NO_NODE && !is_driven && node->name &&
        text_ends_with(node->name, "_end")) {
        clip->end_sites[above] = offset;
        return AIRBEND_OK;
    }
    TRY(add_named_joint(self, index, above));
    at->joint = (int32_t)clip->joint_count - 1;
    clip->offsets[at->joint] = offset;
    if (self->motion->origins)
        self->motion->origins[at->joint] =
            (joint_origin){index,
                           offset,
                           {quat_rotate(parent->rotation, parent->stretch[0]),
                            quat_rotate(parent->rotation, parent->stretch[1]),
                            quat_rotate(parent->rotation, parent->stretch[2])}};
    clip_let_move(clip, (size_t)at->joint);
    self->places[at->joint] = at->position;
    self->rest[at->joint] = world_rotation(at);
    for (size_t up = index; !self->placed[up].is_needed; up = (size_t)self->tree->nodes[up].parent)
        self->placed[up].is_needed = true;
    return AIRBEND_OK;
}

static airbend_status sample_frame(tree_sampler *self, size_t frame) {
    mocap_clip *clip = self->clip;
    for (size_t i = 0; i < self->needed_count; i++) {
        place_node(self, self->needed[i], self->motion->start + (double)frame / self->motion->fps);
        const placed_node *node = &self->placed[self->needed[i]];
        int32_t joint = node->joint, above = node->joint_above;
        if (joint == NO_JOINT)
            continue;
        vec3 position = self->places[joint] = node->position;
        quat turn = self->turns[joint] =
            quat_mul(world_rotation(node), quat_conjugate(self->rest[joint]));
        if (above != NO_JOINT) {
            quat undo = quat_conjugate(self->turns[above]);
            position = quat_rotate(undo, vec3_sub(position, self->places[above]));
            turn = quat_mul(undo, turn);
        }
        if (!vec3_is_finite(position) || !isfinite(quat_dot(turn, turn)))
            return fail(self->error, AIRBEND_EPARSE, "the keys of '%s' are not finite",
                        clip->joint_names[joint]);
        clip_frame_positions(clip, frame)[joint] = position;
        clip_frame_rotations(clip, frame)[joint] = quat_normalize(turn);
    }
    return AIRBEND_OK;
}

/* Every joint has had a slot. Only those that leave their offset keep one. */
static void drop_still_slots(mocap_clip *clip, float tolerance) {
    size_t joints = clip->joint_count, kept = 0;
    clip->slot_count = 0;
    for (size_t joint = 0; joint < joints; joint++) {
        clip->slots[joint] = NO_SLOT;
        for (size_t frame = 0; frame < clip->frame_count && clip->slots[joint] == NO_SLOT; frame++)
            if (vec3_distance(clip->positions[frame * joints + joint], clip->offsets[joint]) >
                tolerance)
                clip_let_move(clip, joint);
    }
    for (size_t i = 0; i < clip->frame_count * joints; i++)
        if (clip->slots[i % joints] != NO_SLOT)
            clip->positions[kept++] = clip->positions[i];
    vec3 *smaller = realloc(clip->positions, (kept + 1) * sizeof *smaller);
    clip->positions = smaller ? smaller : clip->positions;
}

static airbend_status sample(tree_sampler *self) {
    const node_tree *tree = self->tree;
    const tree_motion *motion = self->motion;
    size_t scene = tree->count;
    self->placed[scene] = (placed_node){
        {0, 0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {1, 1, 1}, QUAT_IDENTITY, NO_JOINT, NO_JOINT,
        true};
    for (size_t node = next_node(tree, scene); node != scene; node = next_node(tree, node)) {
        place_node(self, node, NAN);
        TRY(consider_node(self, node));
    }
    if (self->clip->joint_count == 0)
        return fail(self->error, AIRBEND_EPARSE, "it holds no skeleton and no animation");
    for (size_t node = next_node(tree, scene); node != scene; node = next_node(tree, node))
        if (self->placed[node].is_needed)
            self->needed[self->needed_count++] = node;
    bounds body = BOUNDS_EMPTY;
    for (size_t joint = 0; joint < self->clip->joint_count; joint++)
        bounds_include(&body, self->places[joint]);

    double frames = 1 + round((motion->end - motion->start) * motion->fps);
    double most = POSES_ALWAYS_ALLOWED + MOST_POSES_PER_KEY * (double)motion->key_count;
    if (!(frames * (double)self->needed_count <= most && frames <= MOCAP_MAX_FRAMES))
        return fail(self->error, AIRBEND_ELIMIT,
                    "%.0f frames of %zu nodes are past the limit for a take with %zu keys", frames,
                    self->needed_count, motion->key_count);
    TRY(clip_resize(self->clip, (size_t)frames, self->error));
    for (size_t frame = 0; frame < self->clip->frame_count; frame++)
        TRY(sample_frame(self, frame));
    drop_still_slots(self->clip, STILL * bounds_longest_side(&body));
    clip_set_rate(self->clip, 0, motion->fps);
    return AIRBEND_OK;
}

airbend_status tree_sample(const node_tree *self, const tree_motion *motion, mocap_clip *clip,
                           airbend_error *error) {
    size_t count = self->count;
    tree_sampler job = {self,
                        motion,
                        clip,
                        .placed = alloc_array(count + 1, sizeof *job.placed),
                        .needed = alloc_array(count, sizeof *job.needed),
                        .rest = alloc_array(count, sizeof *job.rest),
                        .turns = alloc_array(count, sizeof *job.turns),
                        .places = alloc_array(count, sizeof *job.places),
                        .error = error};
    airbend_status status = job.placed && job.needed && job.rest && job.turns && job.places
                                ? sample(&job)
                                : fail_memory(error);
    free(job.placed);
    free(job.needed);
    free(job.rest);
    free(job.turns);
    free(job.places);
    key_index_free(&job.names);
    return status;
}
