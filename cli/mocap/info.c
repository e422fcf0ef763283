#include "cli/mocap/commands.h"
#include "cli/support/json.h"
#include "cli/support/motion.h"

#include <math.h>
#include <stdio.h>

enum { MAX_INDENT = 24 };

typedef struct summary {
    mocap_clip_info clip;
    double metres_per_unit; /* stated or guessed */
    mocap_axis up_axis;
    bool is_left_handed;
    double untracked; /* the part of all joint positions that is missing */
} summary;

static const char *kind_name(mocap_kind kind) {
    return kind == MOCAP_SKELETON ? "skeleton" : kind == MOCAP_POINTS ? "points" : "channels";
}

static const char *axis_name(mocap_axis axis) {
    static const char *const names[] = {"-z", "-y", "-x", "", "x", "y", "z"};
    return names[axis + MOCAP_AXIS_Z];
}

/* Whole numbers have no point. Null if it is not finite. */
static json_t *number(double value, int digits) {
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return isfinite(value) ? json_loads(text, JSON_DECODE_ANY, NULL) : json_null();
}

/* Frees the list and gives NULL when memory runs out. */
static json_t *append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *texts(const char *const *items, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = append(list, items[i] ? cli_json_text(items[i]) : json_null());
    return list;
}

static bool put_json(const summary *about) {
    const mocap_clip_info *clip = &about->clip;
    json_t *parents = json_array();
    for (size_t joint = 0; joint < clip->joint_count; joint++)
        parents = append(parents, json_integer(clip->parents[joint]));
    // clang-format off
    json_t *all = json_pack("{ss ss sI so so so so sb ss sb ss so ss so so so so}",
        "format", clip->format, "kind", kind_name(clip->kind),
        "frames", (json_int_t)clip->frame_count, "fps", number(clip->fps, 9),
        "start", number(clip->times[0], 15), "duration", number(clip->duration, 12),
        "metres_per_unit", number(about->metres_per_unit, 9),
        "unit_stated", clip->metres_per_unit > 0,
        "up", axis_name(about->up_axis), "up_stated", clip->up_axis != MOCAP_AXIS_UNKNOWN,
        "handed", about->is_left_handed ? "left" : "right",
        "untracked", number(about->untracked, 6), "scheme", clip->scheme,
        "joints", texts(clip->joint_names, clip->joint_count),
        "roles", texts(clip->joint_roles, clip->joint_count), "parents", parents,
        "channels", texts(clip->channel_names, clip->channel_count));
    // clang-format on
    bool is_written = all && json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0;
    json_decref(all);
    /* A failure of standard output is reported when the command ends. */
    if (!is_written && !ferror(stdout))
        return cli_out_of_memory();
    putchar('\n');
    return true;
}

/* A file's control characters must not reach the terminal. */
static void put_name(int indent, const char *name, const char *role) {
    printf("%*s", indent, "");
    for (; *name; name++)
        putchar((unsigned char)*name < ' ' ? '?' : *name);
    if (role)
        printf("  (%s)", role);
    putchar('\n');
}

static void put_joints(const summary *about) {
    const mocap_clip_info *clip = &about->clip;
    printf("unit:      %.6g m%s\n", about->metres_per_unit,
           clip->metres_per_unit > 0 ? "" : " (guessed)");
    printf("up:        %s%s\n", axis_name(about->up_axis), clip->up_axis ? "" : " (guessed)");
    if (about->is_left_handed)
        printf("handed:    left (guessed)\n");
    if (about->untracked > 0)
        printf("untracked: %.3g%% of positions\n", 100 * about->untracked);
    if (*clip->scheme)
        printf("scheme:    %s\n", clip->scheme);
    printf("joints:    %zu\n", clip->joint_count);
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        int depth = 0;
        for (int32_t up = clip->parents[joint]; up >= 0 && depth < MAX_INDENT; depth++)
            up = clip->parents[up];
        put_name(2 + 2 * depth, clip->joint_names[joint], clip->joint_roles[joint]);
    }
}

static void put_text(const summary *about) {
    const mocap_clip_info *clip = &about->clip;
    printf("format:    %s (%s)\n", clip->format, kind_name(clip->kind));
    printf("frames:    %zu at %.6g fps, %.6g s\n", clip->frame_count, clip->fps, clip->duration);
    if (clip->joint_count > 0)
        put_joints(about);
    if (clip->channel_count > 0)
        printf("channels:  %zu\n", clip->channel_count);
    for (size_t channel = 0; channel < clip->channel_count; channel++)
        put_name(2, clip->channel_names[channel], NULL);
}

static bool describe(cli_call *call) {
    bool json = false;
    cli_motion motion;
    const cli_option options[] = {
        {"--json", CLI_FLAG, &json, NULL, "Print JSON"}, cli_motion_group(&motion), {0}};
    cli_parse(call, options, 1, 1);
    mocap_clip *clip = cli_motion_read(&motion, call, call->arguments.items[0]);
    if (!clip)
        return false;

    summary about;
    mocap_clip_get_info(clip, &about.clip, sizeof about.clip);
    mocap_clip_guess_space(clip, &about.metres_per_unit, &about.up_axis);
    about.is_left_handed = mocap_clip_guess_handedness(clip) == MOCAP_HANDED_LEFT;
    about.untracked = mocap_clip_untracked_part(clip);
    bool is_done = !json || put_json(&about);
    if (!json)
        put_text(&about);
    mocap_clip_free(clip);
    return is_done;
}

const cli_command info_command = {
    .name = "info",
    .arguments = "FILE [options]",
    .summary = "Read and check a whole motion file, and say what it holds.",
    .details = "It reads BVH, ASF/AMC, C3D, TRC, FBX, glTF, MVNX, NumPy arrays, CSV tracks,\n"
               "trackers' own CSV, JSON and folders, and videos. Files may be gzipped.\n",
    .examples = "mocap info walk.bvh\n"
                "mocap info take.csv --json\n",
    .run = describe,
};
