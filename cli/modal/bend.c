#include "cli/modal/commands.h"
#include "cli/support/file.h"
#include "cli/support/numbers.h"
#include "common/math/geometry.h"
#include "common/memory.h"
#include "common/strings.h"

#include <stdio.h>
#include <string.h>

typedef struct bend_request {
    vec3 at, force, gravity;
    bool has_point;
    double seconds, fps;
    const char *output;
} bend_request;

static size_t furthest_moved(const modal_model_info *info, const modal_stepper *stepper,
                             vec3 *move) {
    size_t furthest = 0;
    *move = (vec3){0};
    for (size_t i = 0; i < info->surface.vertex_count; i++) {
        vec3 now;
        modal_stepper_get_vertex(stepper, i, &now, NULL);
        now = vec3_sub(now, info->surface.vertices[i]);
        if (vec3_length(now) > vec3_length(*move)) {
            *move = now;
            furthest = i;
        }
    }
    return furthest;
}

static void report(const modal_model_info *info, const modal_stepper *stepper,
                   const bend_request *asked, size_t pushed) {
    vec3 move, now;
    size_t furthest = furthest_moved(info, stepper, &move),
           vertex = asked->has_point ? pushed : furthest;
    vec3 was = info->surface.vertices[vertex];
    modal_stepper_get_vertex(stepper, vertex, &now, NULL);
    fprintf(strcmp(asked->output ? asked->output : "", "-") == 0 ? stderr : stdout,
            "%.6g,%.6g,%.6g moves by %.6g,%.6g,%.6g m\n", was.x, was.y, was.z, now.x - was.x,
            now.y - was.y, now.z - was.z);
    double radius =
        sqrt((info->inertia[0] + info->inertia[4] + info->inertia[8]) / (2 * info->mass));
    if (asked->has_point && vec3_distance(asked->at, was) > 2 * radius)
        cli_note("warning: that point is %.3g m from the surface; --at is in metres",
                 vec3_distance(asked->at, was));
    if (!info->nonlinear && vec3_length(move) > 0.3 * radius)
        cli_note(
            "warning: this is too far for linear modes, which stretch; build it with --basis 20");
}

/* The first frame is the bent object, which is then let go. */
static bool record(const modal_model *model, size_t count, modal_stepper *stepper,
                   const bend_request *asked) {
    size_t frame_count = 1 + (size_t)(asked->seconds * asked->fps + 0.5);
    int steps = (int)ceil(2000 / asked->fps);
    double *frames = alloc_array(frame_count, count * sizeof *frames);
    if (!frames)
        return cli_out_of_memory();
    airbend_error error;
    bool done = true;
    for (size_t frame = 0; done && frame < frame_count; frame++) {
        for (int step = 0; done && frame > 0 && step < steps; step++)
            done = cli_ok(modal_stepper_step(stepper, 1 / asked->fps / steps, &error), &error);
        memcpy(frames + frame * count, modal_stepper_coordinates(stepper), count * sizeof *frames);
    }
    done = done && cli_ok(modal_model_write_glb(model, frames, frame_count, asked->fps,
                                                asked->output, &error),
                          &error);
    free(frames);
    return done;
}

static bool bend(const modal_model *model, const bend_request *asked) {
    modal_model_info info;
    modal_model_get_info(model, &info, sizeof info);
    if (!info.clamped && (asked->has_point || asked->gravity.y != 0))
        return cli_fail("a free object moves off instead of bending; build it with --fix");
    modal_stepper *stepper;
    airbend_error error;
    if (modal_stepper_create(model, &stepper, &error) != AIRBEND_OK)
        return cli_report(&error);
    size_t pushed = modal_model_nearest_vertex(model, asked->at);
    modal_stepper_set_gravity(stepper, asked->gravity);
    modal_stepper_add_force(stepper, pushed, asked->force);
    bool done = cli_ok(modal_stepper_settle(stepper, &error), &error);
    if (done && (asked->has_point || asked->gravity.y != 0))
        report(&info, stepper, asked, pushed);
    done = done && (!asked->output || record(model, info.coordinate_count, stepper, asked));
    modal_stepper_free(stepper);
    return done;
}

static bool work(cli_call *call) {
    bend_request asked = {.fps = 60};
    const char *at = NULL, *force = NULL;
    bool gravity = false;
    const cli_option options[] = {
        {"--at", CLI_TEXT, &at, "X,Y,Z", "Push the surface nearest to this, in metres"},
        {"--push", CLI_TEXT, &force, "X,Y,Z", "The force there, in newtons"},
        {"--gravity", CLI_FLAG, &gravity, NULL, "Let its own weight pull it along -Y"},
        {"-o,--output", CLI_OUTPUT, &asked.output, "FILE.glb",
         "Write it with a morph target for each shape", .mark = "Airbend modal"},
        {"--seconds", CLI_NUMBER, &asked.seconds, "S",
         "Then let go, and record its swing for this long", 0, 600},
        {"--fps", CLI_NUMBER, &asked.fps, "RATE", "Frames a second (60)", 1, 1000},
        {0},
    };
    cli_parse(call, options, 1, 1);
    if (!at != !force)
        cli_usage_error(call, "--at and --push go together");
    if (!asked.output && (asked.seconds > 0 || (!at && !gravity)))
        cli_usage_error(call, asked.seconds > 0
                                  ? "--seconds needs a file to write, with -o"
                                  : "give --at and --push, or --gravity, or a file to write");
    if (asked.output && strcmp(asked.output, "-") != 0 && !text_ends_with(asked.output, ".glb"))
        cli_usage_error(call, "-o needs a name that ends in .glb");
    if (asked.seconds > 0 && !at)
        cli_note("warning: nothing swings, since there is no --push to let go of");
    asked.has_point = at;
    if (at) {
        asked.at = cli_parse_vector(call, "--at", at, "metres");
        asked.force = cli_parse_vector(call, "--push", force, "newtons");
    }
    asked.gravity.y = gravity ? -9.81f : 0;
    modal_model *model;
    airbend_error error;
    if (modal_model_load(call->arguments.items[0], &model, &error) != AIRBEND_OK)
        return cli_report(&error);
    bool done = cli_can_write(asked.output) && bend(model, &asked);
    modal_model_free(model);
    return done;
}

const cli_command bend_command = {
    .name = "bend",
    .arguments = "FILE.modal [options]",
    .summary = "Push a model, say how far it gives, and write it as glTF.",
    .examples =
        "modal bend beam.modal --at 1,0,0 --push 0,-10,0\n"
        "modal bend stem.modal --at 0,1,0 --push 2,0,0 --gravity --seconds 3 -o swing.glb\n",
    .run = work,
};
