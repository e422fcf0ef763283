/* A host that loads the libraries as plug-ins, under its user's locale, and forks while their
 * threads run. It writes each text format, reads it back and writes it again. */
#include <gesture/gesture.h>
#include <mocap/mocap.h>
#include <smoke/smoke.h>

#include <dirent.h>
#include <dlfcn.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *library;
static airbend_error error;

#define CALL(function, ...) ((__typeof__(&(function)))dlsym(library, #function))(__VA_ARGS__)
#define CHECK(function, ...) expect(CALL(function, __VA_ARGS__, &error) == AIRBEND_OK, #function)

static void expect(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", what, error.message);
        _exit(1);
    }
}

static void in_child_and_parent(void (*work)(void *, const char *), void *handle) {
    pid_t child = fork();
    expect(child >= 0, "fork");
    alarm(120);
    work(handle, child == 0 ? "child" : "parent");
    if (child == 0)
        _exit(0);
    int status;
    expect(waitpid(child, &status, 0) == child && status == 0, "the forked child");
}

static const char *file_of(const char *process, const char *extension) {
    static char name[64];
    snprintf(name, sizeof name, "%s.%s", process, extension);
    return name;
}

static void draw(void *view, const char *process) {
    static uint8_t rgba[512 * 512 * 4];
    CALL(mocap_view_draw, view, 1.0, rgba);
    CALL(mocap_view_free, view);
    FILE *file = fopen(file_of(process, "rgba"), "wb");
    expect(file && fwrite(rgba, sizeof rgba, 1, file) == 1 && fclose(file) == 0, "the picture");
}

static void use_mocap(void) {
    mocap_clip *clip;
    CHECK(mocap_clip_read, "../take.csv", NULL, &clip);
    static const char *const files[] = {"a.glb", "b.bvh", "c.csv", "d.bvh"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        CHECK(mocap_clip_write, clip, files[i], NULL);
        if (i > 0) {
            CALL(mocap_clip_free, clip);
            CHECK(mocap_clip_read, files[i], NULL, &clip);
        }
    }
    mocap_view *view;
    CHECK(mocap_view_create, clip, NULL, &view);
    static uint8_t rgba[512 * 512 * 4];
    CALL(mocap_view_draw, view, 0.5, rgba);
    in_child_and_parent(draw, view);
    CALL(mocap_clip_free, clip);
}

static void train(void *set, const char *process) {
    gesture_model *model;
    CHECK(gesture_model_train, set, NULL, &model);
    CHECK(gesture_model_save, model, file_of(process, "model"));
    CALL(gesture_model_free, model);
    CHECK(gesture_model_load, file_of(process, "model"), &model);
    CALL(gesture_model_free, model);
}

static void use_gesture(void) {
    enum { FRAMES = 30 };
    gesture_layout layout;
    CALL(gesture_layout_init, &layout, sizeof layout);
    layout.channel_count = 1;
    gesture_set *set;
    CHECK(gesture_set_create, &set);
    for (int example = 0; example < 6; example++) {
        float values[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++)
            values[frame] = (float)(frame * (FRAMES - frame) * (example % 2 ? 10 + example : -10));
        gesture_motion clip = {sizeof clip, &layout, FRAMES, values, .fps = 30};
        CHECK(gesture_set_add_clip, set, &clip, example % 2 ? "rise" : "dip", NULL);
    }
    train(set, "first");
    in_child_and_parent(train, set);
    CALL(gesture_set_free, set);
}

static void step(void *simulation, const char *process) {
    CHECK(smoke_simulation_step, simulation, 0.04);
    CHECK(smoke_simulation_save, simulation, file_of(process, "checkpoint"), 0);
    smoke_volume *volume;
    CHECK(smoke_volume_create, &volume);
    CHECK(smoke_simulation_capture, simulation, volume);
    CHECK(smoke_volume_write_npz, volume, file_of(process, "npz"));
    CHECK(smoke_volume_read_npz, volume, file_of(process, "npz"));
    CALL(smoke_volume_free, volume);
    CALL(smoke_simulation_free, simulation);
}

static void use_smoke(void) {
    smoke_scene *scene;
    CHECK(smoke_scene_read, "../examples/gallery/ring.ini", NULL, NULL, &scene);
    CHECK(smoke_scene_set, scene, "domain.grid", "12x24x12");
    CHECK(smoke_scene_set, scene, "smoke.buoyancy", "1.25");
    CHECK(smoke_scene_write, scene, "scene.ini");
    smoke_timeline *timeline;
    CHECK(smoke_timeline_read, "../examples/gallery/hand.csv", NULL, NULL, &timeline);
    CHECK(smoke_timeline_write, timeline, "timeline.csv");
    smoke_simulation *simulation;
    CHECK(smoke_simulation_create, scene, NULL, &simulation);
    CHECK(smoke_simulation_schedule, simulation, timeline);
    CHECK(smoke_simulation_step, simulation, 0.04);
    in_child_and_parent(step, simulation);
    CALL(smoke_timeline_free, timeline);
    CALL(smoke_scene_free, scene);
}

static int thread_count(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (const struct dirent *task; tasks && (task = readdir(tasks));)
        count += task->d_name[0] != '.';
    expect(tasks && closedir(tasks) == 0, "/proc");
    return count;
}

static void load_and_use(const char *name, void (*use)(void)) {
    library = dlopen(name, RTLD_NOW);
    expect(library, name);
    use();
    expect(dlclose(library) == 0, "dlclose");
    /* A thread that has been joined can stay listed for a moment. */
    for (int wait = 0; wait < 100 && thread_count() > 1; wait++)
        usleep(20000);
    expect(thread_count() == 1, "a thread outlived its library");
}

int main(void) {
    expect(setlocale(LC_ALL, ""), "the locale");
    for (int round = 0; round < 2; round++) {
        load_and_use("libmocap.so.1", use_mocap);
        load_and_use("libgesture.so.1", use_gesture);
        load_and_use("libsmoke.so.1", use_smoke);
    }
    printf("%.1f\n", 0.5);
    return 0;
}
