#include "cli/mocap/commands.h"
#include "cli/support/file.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_INDENT = 24 };

typedef struct summary {
    mocap_clip_info clip;
    double metres_per_unit; /* stated or guessed */
    mocap_axis up_axis;
    double untracked; /* the part of all joint positions that is missing */
} summary;

static const char *kind_name(mocap_kind kind) {
    return kind == MOCAP_SKELETON ? "skeleton" : kind == MOCAP_POINTS ? "points" : "channels";
}

static const char *axis_name(mocap_axis axis) {
    static const char *const names[] = {"-z", "-y", "-x", "", "x", "y", "z"};
    return names[axis + MOCAP_AXIS_Z];
}

static double untracked_part(const mocap_clip *clip, const mocap_clip_info *info) {
    if (info->kind != MOCAP_POINTS)
        return 0;
    airbend_vec3 positions[MOCAP_MAX_JOINTS];
    size_t missing = 0;
    for (size_t frame = 0; frame < info->frame_count; frame++) {
        mocap_clip_positions(clip, frame, positions);
        for (size_t joint = 0; joint < info->joint_count; joint++)
            missing += isnan(positions[joint].x + positions[joint].y + positions[joint].z) != 0;
    }
    return (double)missing / (double)(info->frame_count * info->joint_count);
}

static void put_json_list(const char *key, const char *const *items, size_t count) {
    printf(",\n  \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? ", " : "", stdout);
        if (items[i])
            cli_put_json(stdout, items[i]);
        else
            fputs("null", stdout);
    }
    putchar(']');
}

static const char *json_bool(bool value) {
    return value ? "true" : "false";
}

static void put_json(const summary *about) {
    const mocap_clip_info *clip = &about->clip;
    printf("{\n  \"format\": \"%s\",\n  \"kind\": \"%s\",\n", clip->format, kind_name(clip->kind));
    printf("  \"frames\": %zu,\n  \"fps\": %.9g,\n", clip->frame_count, clip->fps);
    printf("  \"start\": %.15g,\n  \"duration\": %.12g,\n", clip->times[0], clip->duration);
    printf("  \"metres_per_unit\": %.9g,\n  \"unit_stated\": %s,\n", about->metres_per_unit,
           json_bool(clip->metres_per_unit > 0));
    printf("  \"up\": \"%s\",\n  \"up_stated\": %s,\n", axis_name(about->up_axis),
           json_bool(clip->up_axis != MOCAP_AXIS_UNKNOWN));
    printf("  \"untracked\": %.6g,\n  \"scheme\": \"%s\"", about->untracked, clip->scheme);
    put_json_list("joints", clip->joint_names, clip->joint_count);
    put_json_list("roles", clip->joint_roles, clip->joint_count);
    fputs(",\n  \"parents\": [", stdout);
    for (size_t joint = 0; joint < clip->joint_count; joint++)
        printf("%s%d", joint > 0 ? ", " : "", (int)clip->parents[joint]);
    putchar(']');
    put_json_list("channels", clip->channel_names, clip->channel_count);
    puts("\n}");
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
    printf("unit:      %.4g m%s\n", about->metres_per_unit,
           clip->metres_per_unit > 0 ? "" : " (guessed)");
    printf("up:        %s%s\n", axis_name(about->up_axis), clip->up_axis ? "" : " (guessed)");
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

static int run(cli_call *call) {
    bool json = false;
    cli_motion motion;
    const cli_option options[] = {
        {"--json", CLI_FLAG, &json, NULL, "Print JSON"}, cli_motion_group(&motion), {0}};
    cli_parse(call, options, 1, 1);
    mocap_clip *clip = cli_motion_read(&motion, call, call->arguments.items[0]);
    if (!clip)
        return EXIT_BAD_DATA;

    summary about;
    mocap_clip_get_info(clip, &about.clip, sizeof about.clip);
    mocap_clip_guess_space(clip, &about.metres_per_unit, &about.up_axis);
    about.untracked = untracked_part(clip, &about.clip);
    (json ? put_json : put_text)(&about);
    mocap_clip_free(clip);
    return EXIT_SUCCESS;
}

const cli_command info_command = {
    .name = "info",
    .arguments = "FILE [options]",
    .summary = "Read and check a whole motion file, and say what it holds.",
    .details = "It reads BVH, ASF/AMC, C3D, TRC, CSV tracks, trackers' own files and export\n"
               "folders, and FBX and glTF where assimp is installed. Any may be gzipped.\n",
    .examples = "mocap info walk.bvh\n"
                "mocap info take.csv --json\n",
    .run = run,
};
