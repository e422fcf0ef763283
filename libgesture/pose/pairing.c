#include "libgesture/pose/pairing.h"

#include "common/strings.h"

#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 128, LIST_SIZE = 256, MOST_LISTED = 4 };

bool same_name(const char *a, const char *b) {
    char folded_a[NAME_SIZE], folded_b[NAME_SIZE];
    text_fold(folded_a, sizeof folded_a, a);
    text_fold(folded_b, sizeof folded_b, b);
    return folded_a[0] ? strcmp(folded_a, folded_b) == 0 : strcmp(a, b) == 0;
}

/* Tries the same place first, which is nearly always right and keeps repeated names apart. */
static int find_name(const char *name, size_t place, char *const *names, size_t count) {
    if (place < count && strcmp(name, names[place]) == 0)
        return (int)place;
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return (int)i;
    for (size_t i = 0; i < count; i++)
        if (same_name(name, names[i]))
            return (int)i;
    return -1;
}

static int find_joint(const body *target, size_t joint, const layout *input) {
    role wanted = target->roles[joint];
    for (size_t i = 0; wanted != ROLE_NONE && i < input->joint_count; i++)
        if (input->roles[i] == wanted)
            return (int)i;
    int named = find_name(target->names[joint], joint, input->names, input->joint_count);
    bool roles_differ = named >= 0 && wanted != ROLE_NONE && input->roles[named] != ROLE_NONE;
    return roles_differ ? -1 : named;
}

void pair_items(const body *target, const layout *input, int *sources) {
    size_t joints = target->joint_count;
    for (size_t joint = 0; joint < joints; joint++)
        sources[joint] = find_joint(target, joint, input);
    for (size_t i = 0; i < target->channel_count; i++) {
        int found = find_name(target->names[joints + i], i, input->names + input->joint_count,
                              input->channel_count);
        sources[joints + i] = found < 0 ? -1 : found + (int)input->joint_count;
    }
}

typedef struct message_names {
    char text[LIST_SIZE];
    size_t count;
} message_names;

static void list_name(message_names *list, const char *name) {
    size_t used = strlen(list->text);
    if (list->count <= MOST_LISTED)
        snprintf(list->text + used, sizeof list->text - used, "%s%.40s", list->count ? ", " : "",
                 list->count < MOST_LISTED ? name : "...");
    list->count++;
}

/* Whether the loss of an item could change an answer. The trunk, and a joint beside one that is
 * present at a limb's end, are predicted almost exactly. */
static bool matters(const body *target, const int *sources, size_t item) {
    static const role neighbours[][2] = {{ROLE_LEFT_WRIST, ROLE_LEFT_HAND},
                                         {ROLE_RIGHT_WRIST, ROLE_RIGHT_HAND},
                                         {ROLE_LEFT_ANKLE, ROLE_LEFT_FOOT},
                                         {ROLE_RIGHT_ANKLE, ROLE_RIGHT_FOOT}};
    role which = item < target->joint_count ? target->roles[item] : ROLE_NONE;
    if (which == ROLE_HIPS || which == ROLE_SPINE || which == ROLE_CHEST || which == ROLE_NECK ||
        which == ROLE_LEFT_COLLAR || which == ROLE_RIGHT_COLLAR)
        return false;
    for (size_t i = 0; i < sizeof neighbours / sizeof *neighbours; i++) {
        for (size_t side = 0; side < 2; side++) {
            int other = target->joint_of_role[neighbours[i][1 - side]];
            if (which == neighbours[i][side] && other >= 0 && sources[other] >= 0)
                return false;
        }
    }
    return true;
}

static airbend_status fail_pairing(const body *target, const layout *input, size_t paired,
                                   const char *file, airbend_error *error) {
    message_names wanted = {0}, offered = {0};
    for (size_t i = 0; i < target->joint_count + target->channel_count; i++)
        if (target->weights[i] > 0)
            list_name(&wanted, target->names[i]);
    for (size_t i = 0; i < input->joint_count + input->channel_count; i++)
        list_name(&offered, input->names[i]);
    return fail_at(error, AIRBEND_EINVAL, file, 0,
                   "it tracks %zu of the model's %zu %s (%s), and holds %s; it may be from another "
                   "kind of sensor",
                   paired, wanted.count, target->joint_count ? "joints" : "channels", wanted.text,
                   offered.text);
}

airbend_status check_pairing(const body *target, const layout *input, const int *sources,
                             const char *file, warning_sink warnings, airbend_error *error) {
    /* Rigs differ in their fingers and faces, so a body is judged by its joints with roles. */
    size_t counts[2] = {0}, paired[2] = {0}, paired_joints = 0;
    message_names lacking = {0};
    for (size_t i = 0; i < target->joint_count + target->channel_count; i++) {
        paired_joints += i < target->joint_count && sources[i] >= 0;
        if (target->weights[i] == 0)
            continue;
        bool has_role = i < target->joint_count && target->roles[i] != ROLE_NONE;
        counts[has_role]++;
        paired[has_role] += sources[i] >= 0;
        if (sources[i] < 0 && matters(target, sources, i))
            list_name(&lacking, target->names[i]);
    }
    bool by_role = counts[true] > 0;
    size_t least_joints = target->joint_count < 3 ? target->joint_count : 3;
    if (3 * paired[by_role] < counts[by_role] || paired_joints < least_joints)
        return fail_pairing(target, input, paired[false] + paired[true], file, error);
    if (lacking.count > 0)
        warn_at(warnings, file, 0, "%zu of the model's %s missing, and guessed from the rest: %s",
                lacking.count, lacking.count == 1 ? "inputs is" : "inputs are", lacking.text);
    if (target->joint_count > 0 && input->dimensions < target->dimensions)
        warn_at(warnings, file, 0, "its joints are 2-D but the model's are 3-D");
    return AIRBEND_OK;
}
