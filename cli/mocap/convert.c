#include "cli/mocap/commands.h"
#include "cli/support/motion.h"
#include "cli/support/numbers.h"
#include "common/strings.h"

#include <mocap/body.h>
#include <mocap/edit.h>
#include <mocap/loop.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct edits {
    double start, end, longest_gap, smoothing, fps, unit;
    bool mirror;
    const char *target, *bone_map, *reference_pose, *scheme;
    int feet, up, format;
    const char *loop, *origin;
    double heading;
    bool in_place, makes_skeleton;
} edits;

/* A clip on its way through the edits. After a failure it is NULL. */
typedef struct pipeline {
    mocap_clip *clip, *next;
    mocap_write_options *writing;
    airbend_error error;
} pipeline;

static void advance(pipeline *work, airbend_status status) {
    mocap_clip_free(work->clip);
    work->clip = status == AIRBEND_OK ? work->next : NULL;
}

static airbend_status retarget(pipeline *work, const edits *asked, const cli_call *call) {
    /* The reading options describe IN, not the target, of which only the skeleton matters. */
    mocap_read_options reading;
    mocap_read_options_init(&reading, sizeof reading);
    reading.threads = call->threads;
    reading.opening = cli_opening;
    mocap_clip *target, *pose = NULL;
    airbend_status status = mocap_clip_read(asked->target, &reading, &target, &work->error);
    reading.warn = cli_warning;
    if (status == AIRBEND_OK && asked->reference_pose)
        status = mocap_clip_read(asked->reference_pose, &reading, &pose, &work->error);
    mocap_retarget_options options = {sizeof options, asked->bone_map, pose,
                                      asked->feet < 0 ? MOCAP_FEET_PLANT : asked->feet};
    if (status == AIRBEND_OK)
        status = mocap_clip_retarget_with(work->clip, target, &options, &work->next, &work->error);
    if (status == AIRBEND_OK)
        cli_motion_keep_character(work->writing, target, asked->target);
    if (work->writing->character && asked->scheme)
        cli_usage_error(call, "--names cannot rename a character's bones");
    mocap_clip_free(target);
    mocap_clip_free(pose);
    return status;
}

/* The least length that --loop's value asks for, or NaN if it is none. */
static double loop_seconds(const char *text) {
    double seconds = 0;
    if (strcmp(text, "all") == 0)
        return INFINITY;
    return !*text || (cli_parse_numbers(text, &seconds, 1) && seconds >= 0) ? seconds : NAN;
}

static bool is_loop_value(const char *word) {
    return !isnan(loop_seconds(word));
}

static airbend_status make_loop(pipeline *work, const char *value) {
    double span[2];
    airbend_status status =
        mocap_clip_loop(work->clip, loop_seconds(value), span, &work->next, &work->error);
    if (status == AIRBEND_OK)
        cli_note("the loop is from %.3f to %.3f s, and its last frame repeats its first", span[0],
                 span[1]);
    return status;
}

/* Two numbers of an origin are the floor's, whichever axis is up. */
static airbend_status place(pipeline *work, const edits *asked) {
    double unit, given[3] = {0};
    mocap_axis up;
    mocap_clip_guess_space(work->clip, &unit, &up);
    size_t count = asked->origin ? cli_parse_numbers(asked->origin, given, 3) : 0;
    float at[3] = {0};
    for (size_t axis = 0, next = 0; axis < 3; axis++)
        if (count == 3 || (int)axis + 1 != abs(up))
            at[axis] = (float)given[next++];
    mocap_place_options options = {sizeof options, asked->heading,
                                   count ? &(airbend_vec3){at[0], at[1], at[2]} : NULL,
                                   asked->in_place};
    return mocap_clip_place(work->clip, &options, &work->next, &work->error);
}

static void edit(pipeline *work, const edits *asked, const cli_call *call) {
    mocap_clip **next = &work->next;
    airbend_error *error = &work->error;
    if (asked->longest_gap > 0)
        advance(work, mocap_clip_fill_gaps(work->clip, asked->longest_gap, next, error));
    if (work->clip && asked->smoothing > 0)
        advance(work, mocap_clip_smooth(work->clip, asked->smoothing, next, error));
    if (work->clip && (isfinite(asked->start) || isfinite(asked->end)))
        advance(work, mocap_clip_trim(work->clip, asked->start, asked->end, next, error));
    if (work->clip && asked->fps > 0)
        advance(work, mocap_clip_resample(work->clip, asked->fps, next, error));
    if (work->clip && asked->mirror)
        advance(work, mocap_clip_mirror(work->clip, next, error));
    if (work->clip && asked->target)
        advance(work, retarget(work, asked, call));
    if (work->clip && (asked->unit > 0 || asked->up >= 0))
        advance(work, mocap_clip_change_space(work->clip, asked->unit, cli_motion_axis(asked->up),
                                              next, error));
    if (work->clip && asked->loop && asked->makes_skeleton && !asked->target)
        advance(work, mocap_clip_fit_skeleton(work->clip, next, error));
    if (work->clip && asked->loop)
        advance(work, make_loop(work, asked->loop));
    if (work->clip && (asked->in_place || asked->origin || !isnan(asked->heading)))
        advance(work, place(work, asked));
    if (work->clip && asked->scheme)
        advance(work, mocap_clip_rename(work->clip, asked->scheme, next, error));
}

static void check_scheme(const cli_call *call, const char *scheme) {
    char known[512] = "";
    for (size_t index = 0; mocap_scheme_name(index); index++) {
        if (strcmp(scheme, mocap_scheme_name(index)) == 0)
            return;
        strncat(known, " ", sizeof known - strlen(known) - 1);
        strncat(known, mocap_scheme_name(index), sizeof known - strlen(known) - 1);
    }
    cli_usage_error(call, "--names must be one of%s", known);
}

/* An animation is called after its file. */
static const char *name_of_take(const char *path, char *name, size_t size) {
    const char *slash = strrchr(path, '/');
    snprintf(name, size, "%s", slash ? slash + 1 : path);
    name[strcspn(name, ".")] = '\0';
    return *name && strcmp(name, "-") != 0 ? name : NULL;
}

static bool convert(cli_call *call) {
    static const char *const formats[] = {"bvh", "glb", "gltf", "csv"};
    edits asked = {
        .start = -INFINITY, .end = INFINITY, .feet = -1, .up = -1, .format = -1, .heading = NAN};
    cli_motion motion;
    const cli_option options[] = {
        {"--fill-gaps", CLI_NUMBER, &asked.longest_gap, "S", "Fill gaps up to this long", 0, 1e15},
        {"--smooth", CLI_NUMBER, &asked.smoothing, "S", "Gaussian smoothing, such as 0.03", 0, 10},
        {"--start", CLI_NUMBER, &asked.start, "S", "Drop frames before this time", -1e15, 1e15},
        {"--end", CLI_NUMBER, &asked.end, "S", "Drop frames after this time", -1e15, 1e15},
        {"--resample", CLI_NUMBER, &asked.fps, "FPS", "Change the frame rate", 0.001, 1e6},
        {"--mirror", CLI_FLAG, &asked.mirror, NULL, "Exchange left and right"},
        {"--retarget", CLI_INPUT, &asked.target, "FILE", "Play it on this file's skeleton"},
        {"--bone-map", CLI_INPUT, &asked.bone_map, "CSV",
         "Which bones are which: role,source,target"},
        {"--reference-pose", CLI_INPUT, &asked.reference_pose, "FILE",
         "The target's rig, standing upright"},
        {"--feet", CLI_CHOICE, &asked.feet, "plant|lock|free",
         "How retargeted feet meet the floor (plant)"},
        {"--unit", CLI_LENGTH, &asked.unit, CLI_MOTION_UNITS, "The unit to write"},
        {"--up", CLI_CHOICE, &asked.up, CLI_MOTION_AXES, "The up axis to write"},
        {"--loop", CLI_OPTIONAL, &asked.loop, "[S|all]",
         "Loop the best cycle (of at least S), or all of it", .is_value = is_loop_value},
        {"--in-place", CLI_FLAG, &asked.in_place, NULL, "Take out the travel, and keep the sway"},
        {"--origin", CLI_TEXT, &asked.origin, "X,Z", "Where on the floor it starts"},
        {"--heading", CLI_NUMBER, &asked.heading, "DEGREES",
         "Which way it faces at first: 0 is +Z, 90 is +X", -360, 360},
        {"--names", CLI_TEXT, &asked.scheme, "SCHEME", "Rename joints: mixamo, unity, cmu-bvh..."},
        {"--format", CLI_CHOICE, &asked.format, "bvh|glb|gltf|csv",
         "What to write (by OUT's extension)"},
        {"", CLI_FORCE},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 2, 2);
    if (asked.start > asked.end)
        cli_usage_error(call, "--start is after --end");
    if (!asked.target && (asked.bone_map || asked.reference_pose || asked.feet >= 0))
        cli_usage_error(call, "--bone-map, --reference-pose and --feet go with --retarget");
    if (asked.loop && !is_loop_value(asked.loop))
        cli_usage_error(call, "--loop takes a number of seconds or 'all', not '%s'", asked.loop);
    if (asked.origin && cli_parse_numbers(asked.origin, (double[3]){0}, 3) < 2)
        cli_usage_error(call, "--origin takes X,Z or X,Y,Z, not '%s'", asked.origin);
    if (asked.scheme)
        check_scheme(call, asked.scheme);
    const char *path = call->arguments.items[1];
    mocap_write_options writing;
    mocap_write_options_init(&writing, sizeof writing);
    writing.format = asked.format >= 0 ? formats[asked.format] : mocap_format_of_output(path);
    if (!writing.format && asked.target && text_ends_with(path, ".gltf"))
        writing.format = "gltf";
    char name[256];
    const char *input = call->arguments.items[0];
    writing.take_name = name_of_take(input, name, sizeof name);
    writing.warn = cli_warning;
    if (!writing.format)
        cli_usage_error(call, "cannot write %s: OUT must end in .bvh, .glb or .csv", path);

    cli_writes(path, CLI_DERIVED);
    pipeline work = {cli_motion_read(&motion, call, input), .writing = &writing};
    if (!work.clip)
        return false;
    mocap_clip_info info;
    mocap_clip_get_info(work.clip, &info, sizeof info);
    asked.makes_skeleton = info.kind == MOCAP_POINTS && strcmp(writing.format, "csv") != 0;
    cli_motion_tell_handedness(work.clip, input, asked.target || asked.makes_skeleton);
    edit(&work, &asked, call);
    bool done = work.clip && mocap_clip_write(work.clip, path, &writing, &work.error) == AIRBEND_OK;
    mocap_clip_free(work.clip);
    return done || cli_report(&work.error);
}

const cli_command convert_command = {
    .name = "convert",
    .arguments = "IN OUT [options]",
    .summary = "Write a motion file as BVH, GLB or CSV, editing it on the way.",
    .details = "OUT.csv, and - for standard output, is a track of world positions. For BVH and\n"
               "GLB, a body's points are fitted with a skeleton. Edits apply in the order below.\n"
               "With --retarget HERO.glb, OUT.glb or OUT.gltf is that character, animated.\n",
    .examples = "mocap convert walk.bvh walk.csv --resample 30\n"
                "mocap convert run.amc run.bvh --skeleton subject.asf\n"
                "mocap convert kinect.csv punch.glb --retarget hero.glb\n"
                "mocap convert walk.bvh walk.glb --unit m --up y\n"
                "mocap convert walk.bvh cycle.glb --loop --in-place --heading 0\n",
    .run = convert,
    .input_arguments = 1,
};
