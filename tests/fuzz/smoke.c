#include "tests/fuzz/targets.h"

#include <airbend/props.h>
#include <smoke/smoke.h>

#include <stdio.h>
#include <stdlib.h>

/* Anything larger is valid, and too slow to be worth simulating. */
enum { MOST_CELLS = 1000, SIDE = 8 };

static const smoke_simulation_options ALONE = {sizeof ALONE, {.count = 1}, .pictures = 0};

static bool is_small(const smoke_scene *scene) {
    smoke_scene_info info;
    smoke_scene_get_info(scene, NULL, &info, sizeof info);
    return (int64_t)info.grid[0] * info.grid[1] * info.grid[2] <= MOST_CELLS;
}

/* Frees the simulation. */
static void play(smoke_simulation *simulation) {
    uint8_t rgba[SIDE * SIDE * 4];
    if (simulation && smoke_simulation_step(simulation, 0.05, NULL) == AIRBEND_OK)
        smoke_simulation_draw(simulation, NULL, rgba, SIDE, SIDE, 0, NULL);
    smoke_simulation_free(simulation);
}

static smoke_scene *small_scene(void) {
    smoke_scene *scene;
    if (smoke_scene_create(&scene, NULL) || smoke_scene_set(scene, "domain.grid", "4x6x4", NULL))
        abort();
    return scene;
}

static void ignore_warning(void *user, const char *message) {
    (void)user;
    (void)message;
}

/* Frees the scene. */
static void simulate(smoke_scene *scene, const smoke_timeline *timeline) {
    smoke_simulation *simulation = NULL;
    if (is_small(scene) && !smoke_scene_check(scene, NULL, ignore_warning, NULL, NULL) &&
        !smoke_simulation_create(scene, &ALONE, &simulation, NULL) && timeline)
        smoke_simulation_schedule(simulation, timeline, NULL);
    play(simulation);
    smoke_scene_free(scene);
}

static void read_scene(const fuzz_input *input) {
    smoke_scene *scene;
    if (smoke_scene_read(input->path, NULL, NULL, &scene, NULL) == AIRBEND_OK)
        simulate(scene, NULL);
}

static void read_timeline(const fuzz_input *input) {
    smoke_timeline *timeline;
    if (smoke_timeline_read(input->path, NULL, NULL, &timeline, NULL) == AIRBEND_OK)
        simulate(small_scene(), timeline);
    smoke_timeline_free(timeline);
}

static void read_prop_file(const fuzz_input *input, const char *key) {
    smoke_scene *scene = small_scene();
    if (smoke_scene_set(scene, key, input->path, NULL) == AIRBEND_OK)
        simulate(scene, NULL);
    else
        smoke_scene_free(scene);
}

static void read_mesh(const fuzz_input *input) {
    read_prop_file(input, "obstacle.rock.mesh");
}

static void read_keyframes(const fuzz_input *input) {
    read_prop_file(input, input->size % 2 ? "obstacle.rock.keyframes" : "source.torch.keyframes");
}

static void read_camera(const fuzz_input *input) {
    read_prop_file(input, "camera.keyframes");
}

static void read_take(const fuzz_input *input) {
    static const char rows[] =
        "time,gesture,peak,joint\n0,kick,0,right_ankle\n0,track,,right_ankle\n";
    smoke_scene *scene = small_scene();
    smoke_timeline *timeline;
    if (smoke_timeline_read_memory(rows, sizeof rows - 1, NULL, NULL, &timeline, NULL))
        abort();
    smoke_scene_set(scene, "performer.take", input->path, NULL);
    smoke_scene_set(scene, "performer.mode", input->size % 2 ? "solid" : "stirring", NULL);
    smoke_scene_set(scene, "source.joints", "all", NULL);
    simulate(scene, timeline);
    smoke_timeline_free(timeline);
}

/* KEY=VALUES, as --vary takes it. */
static void read_variation(const fuzz_input *input) {
    char key[256], values[256];
    size_t sign = 0;
    while (sign < input->size && input->data[sign] != '=')
        sign++;
    if (sign == input->size)
        return;
    snprintf(key, sizeof key, "%.*s", (int)sign, (const char *)input->data);
    snprintf(values, sizeof values, "%.*s", (int)(input->size - sign - 1),
             (const char *)input->data + sign + 1);
    smoke_scene *scene = small_scene();
    smoke_timeline *timeline;
    smoke_sampler *sampler;
    if (smoke_timeline_read("moves.csv", NULL, NULL, &timeline, NULL) ||
        smoke_sampler_create(1, 0, &sampler, NULL))
        abort();
    if (smoke_sampler_vary(sampler, scene, key, values, NULL) == AIRBEND_OK)
        smoke_sampler_draw(sampler, "shot", 1, scene, timeline, NULL, NULL);
    smoke_sampler_free(sampler);
    smoke_timeline_free(timeline);
    smoke_scene_free(scene);
}

static void read_npz(const fuzz_input *input) {
    smoke_volume *volume;
    smoke_simulation *simulation = NULL;
    smoke_scene *scene = small_scene();
    if (smoke_volume_create(&volume, NULL))
        abort();
    if (!smoke_volume_read_npz(volume, input->path, NULL) &&
        !smoke_simulation_create(scene, &ALONE, &simulation, NULL))
        smoke_simulation_replay(simulation, volume, 0.05, NULL);
    play(simulation);
    smoke_volume_free(volume);
    smoke_scene_free(scene);
}

static void read_depth(const fuzz_input *input) {
    float depth[SIDE * SIDE];
    smoke_depth_read_exr(input->path, SIDE, SIDE, depth, NULL);
}

static void load_solver(const fuzz_input *input) {
    smoke_solver *solver;
    if (smoke_solver_load(input->path, &ALONE.threads, &solver, NULL) == AIRBEND_OK)
        smoke_solver_step(solver, 0.05, NULL);
    smoke_solver_free(solver);
}

static void load_checkpoint(const fuzz_input *input) {
    smoke_simulation *simulation;
    smoke_simulation_options options = ALONE;
    options.prop_driver = airbend_prop_driver();
    smoke_simulation_load(input->path, &options, &simulation, NULL, NULL);
    play(simulation);
}

static void load_summary(const fuzz_input *input) {
    smoke_summary *summary;
    if (smoke_summary_load(input->path, &summary, NULL) != AIRBEND_OK)
        return;
    smoke_region region;
    smoke_region_init(&region, sizeof region);
    region.low.x = 0.2f;
    region.to = 0.17;
    double value;
    for (smoke_metric metric = SMOKE_METRIC_MASS; metric <= SMOKE_METRIC_ARRIVAL; metric++)
        smoke_summary_measure(summary, metric, &region, &value, NULL);
    smoke_summary_free(summary);
}

const fuzz_target smoke_targets[] = {
    {"scene", "input.ini", false, read_scene},
    {"timeline", "input.csv", false, read_timeline},
    {"mesh", "input.obj", false, read_mesh},
    {"keyframes", "input.csv", false, read_keyframes},
    {"camera", "input.glb", false, read_camera},
    {"take", "input.csv", false, read_take},
    {"variation", "input.txt", false, read_variation},
    {"npz", "input.npz", false, read_npz},
    {"depth", "input.exr", false, read_depth},
    {"solver", "input.solver", true, load_solver},
    {"checkpoint", "input.checkpoint", true, load_checkpoint},
    {"summary", "input.summary", true, load_summary},
    {0},
};
