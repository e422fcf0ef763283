/* A scene's camera: its keys, and its keyframes from CSV and glTF. */
#include "common/math/geometry.h"
#include "common/memory.h"
#include "tests/smoke/scenes.h"

#include <stdio.h>

#define TINY "[domain]\ngrid = 2x4x2\n[camera]\n"

/* Where the camera is, placed, after each of some steps. */
static smoke_view view_after(smoke_simulation *simulation, double seconds) {
    airbend_error error;
    smoke_view view;
    if (seconds > 0)
        assert_ok(smoke_simulation_step(simulation, seconds, &error));
    smoke_simulation_get_view(simulation, &view, sizeof view);
    assert_ok(smoke_view_place(&view, (vec3){0, 0, 0}, (vec3){1, 2, 1}, 1, &error));
    return view;
}

static smoke_view view_at(const char *ini, double time) {
    smoke_simulation *simulation = simulation_from(ini, NULL);
    smoke_view view = view_after(simulation, time);
    smoke_simulation_free(simulation);
    return view;
}

static void assert_pose(smoke_view view, vec3 position, vec3 forward) {
    assert_near(vec3_distance(view.position, position), 0, 3e-4);
    assert_near(
        vec3_distance(quat_rotate(view.rotation, (vec3){0, 0, -1}), vec3_normalize(forward)), 0,
        3e-4);
}

static void keys_place_the_camera_and_its_lens(void **state) {
    (void)state;
    assert_pose(view_at(TINY "position = 3.5, 1, 4.5\n", 0), (vec3){3.5f, 1, 4.5f},
                (vec3){-3, 0, -4});
    assert_pose(view_at(TINY "position = 0, 0, 2\ntarget = 1, 1, 0\n", 0), (vec3){0, 0, 2},
                (vec3){1, 1, -2});
    assert_pose(view_at(TINY "position = 0, 0, 2\nrotation = 0, 90, 0\n", 0), (vec3){0, 0, 2},
                (vec3){-1, 0, 0});
    assert_pose(view_at(TINY "yaw = 90\npitch = 0\ndistance = 2\ntarget = 0, 0.5, 0\n", 0),
                (vec3){2.5f, 1.5f, 0.5f}, (vec3){-1, 0, 0});
    /* A 50 mm lens on a full frame takes in 39.6 by 27.0 degrees. */
    assert_near(view_at(TINY "focal_length = 50\n[shot]\nsize = 300x200\n", 0).field_of_view, 26.99,
                0.01);
    assert_near(view_at(TINY "focal_length = 50\n[shot]\nsize = 200x300\n", 0).field_of_view, 39.60,
                0.01);
    assert_true(view_at(TINY "ortho_height = 3\n", 0).orthographic);
    assert_non_null(
        strstr(warnings_of(TINY "position = 1, 1, 5\nyaw = 3\n", NULL), "yaw does nothing"));
}

static void typed_keyframes_move_cut_and_ease(void **state) {
    (void)state;
    char ini[512];
    const char *path = scratch_text("dolly.csv", "Time;X (cm);Y;Z;Lens (mm)\n0;50;1;3;18\n"
                                                 "1;;;5,0;36\n1;450;1;0,5;\n");
    snprintf(ini, sizeof ini, TINY "keyframes = %s\noffset = 1\n", path);
    assert_pose(view_at(ini, 0.5), (vec3){0.5f, 1, 3}, (vec3){0, 0, -1});
    assert_near(view_at(ini, 0.5).field_of_view, 90, 1e-3);
    assert_pose(view_at(ini, 2), (vec3){4.5f, 1, 0.5f}, (vec3){-1, 0, 0});

    path = scratch_text("ease.csv", "time,z\n0,2\n1,3\n2,4\n3,4\n");
    snprintf(ini, sizeof ini, TINY "keyframes = %s\nsmooth = yes\n", path);
    assert_near(view_at(ini, 0.5).position.z, 2.375, 1e-5);
    assert_near(view_at(ini, 1).position.z, 3, 1e-5);
    assert_near(view_at(ini, 2.5).position.z, 4, 1e-5);

    snprintf(ini, sizeof ini, TINY "keyframes = %s\noffset = 50\n[shot]\nframes = 9\n", path);
    assert_non_null(strstr(warnings_of(ini, NULL), "camera.offset = 0 starts"));
}

/* "Swing" hangs 2 m out on an arm that is scaled by 2 and turns 90 degrees in 2 s, as it zooms.
 * "Hop" has a step at frame 10 of 24 a second, and "Glide" a cubic curve. */
static const char GLTF[] =
    "{'asset':{'version':'2.0'},'nodes':["
    "{'name':'Arm','children':[1],'translation':[0,1,0],'scale':[2,2,2]},"
    "{'name':'Swing','camera':0,'translation':[0,0,2]},"
    "{'name':'Hop, \\u00e9','camera':1},{'name':'Glide','camera':1}],"
    "'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'aspectRatio':2,'znear':0.1}},"
    "{'type':'orthographic','orthographic':{'xmag':1.5,'ymag':1.5,'znear':0,'zfar':9}}],"
    "'buffers':[{'uri':'two%20keys.bin','byteLength':152}],"
    "'bufferViews':[{'buffer':0,'byteLength':152}],'accessors':["
    "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"
    "{'bufferView':0,'componentType':5126,'count':2,'type':'VEC4','byteOffset':8},"
    "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR','byteOffset':40},"
    "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR','byteOffset':48},"
    "{'bufferView':0,'componentType':5126,'count':2,'type':'VEC3','byteOffset':56},"
    "{'bufferView':0,'componentType':5126,'count':6,'type':'VEC3','byteOffset':80}],"
    "'animations':[{'samplers':[{'input':0,'output':1},{'input':0,'output':2}],'channels':["
    "{'sampler':0,'target':{'node':0,'path':'rotation'}},{'sampler':1,'target':{'path':'pointer',"
    "'extensions':{'KHR_animation_pointer':{'pointer':'/cameras/0/perspective/yfov'}}}}]},"
    "{'samplers':[{'input':3,'output':4,'interpolation':'STEP'},"
    "{'input':0,'output':5,'interpolation':'CUBICSPLINE'}],'channels':["
    "{'sampler':0,'target':{'node':2,'path':'translation'}},"
    "{'sampler':1,'target':{'node':3,'path':'translation'}}]}]}";
// clang-format off
static const float KEYS[] = {
    0, 2,   0, 0, 0, 1,  0, 0.70710678f, 0, 0.70710678f,   0.5f, 0.7f,
    0, 10 / 24.0f,   0, 0, 1,  0, 0, 7,
    0, 0, 0,  0, 0, 0,  3, 0, 0,   0, 0, 0,  0, 4, 0,  0, 0, 0};
// clang-format on

static const char *gltf_scene(const char *more) {
    static char ini[512], text[sizeof GLTF];
    for (size_t i = 0; i < sizeof GLTF; i++)
        text[i] = (char)(GLTF[i] == '\'' ? '"' : GLTF[i]);
    scratch_bytes("two keys.bin", KEYS, sizeof KEYS);
    snprintf(ini, sizeof ini, TINY "keyframes = %s\n%s", scratch_text("rig.gltf", text), more);
    return ini;
}

static void gltf_cameras_follow_parents_and_every_kind_of_key(void **state) {
    (void)state;
    smoke_simulation *swing = simulation_from(gltf_scene("name = swing\n"), NULL);
    smoke_simulation *hop = simulation_from(gltf_scene("name = Hop, \u00e9\n"), NULL);
    smoke_simulation *glide = simulation_from(gltf_scene("name = Glide\n"), NULL);
    for (int frame = 1; frame <= 50; frame++) {
        float t = fminf((float)frame / 48, 1), angle = t * PI_F / 2;
        vec3 out = {4 * sinf(angle), 0, 4 * cosf(angle)}, ahead = {0, 0, -1};
        smoke_view view = view_after(swing, 1 / 24.0);
        assert_pose(view, vec3_add(out, (vec3){0, 1, 0}), vec3_scale(out, -1));
        assert_near(view.field_of_view, (0.5 + 0.2 * t) * 180 / PI, 1e-3);
        view = view_after(hop, 1 / 24.0);
        assert_pose(view, (vec3){0, 0, frame < 10 ? 1.0f : 7.0f}, ahead);
        assert_true(view.orthographic && view.ortho_height == 3);
        assert_pose(view_after(glide, 1 / 24.0),
                    (vec3){6 * t * (1 - t) * (1 - t), 4 * t * t * (3 - 2 * t), 0}, ahead);
    }
    smoke_simulation_free(swing);
    smoke_simulation_free(hop);
    smoke_simulation_free(glide);
    assert_non_null(
        strstr(warnings_of(gltf_scene("name = Swing\n"), NULL), "shot.size = 1024x512"));
}

static void a_scene_keeps_its_camera_without_the_files(void **state) {
    (void)state;
    airbend_error error;
    smoke_scene *scene = scene_from(gltf_scene(""));
    assert_fails(smoke_scene_check(scene, NULL, NULL, NULL, &error), AIRBEND_EINVAL,
                 "'Swing', 'Hop, \u00e9', 'Glide'; choose one with camera.name");
    assert_ok(smoke_scene_set(scene, "camera.name", "Crane", &error));
    assert_fails(smoke_scene_check(scene, NULL, NULL, NULL, &error), AIRBEND_EINVAL,
                 "no camera 'Crane'");
    assert_ok(smoke_scene_set(scene, "camera.name", "Swing", &error));

    size_t size;
    char *text = read_file(scratch_path("rig.gltf"), &size);
    assert_fails(smoke_scene_set_memory(scene, "camera.keyframes",
                                        &(smoke_file){scratch_path("rig.gltf"), text, size},
                                        &error),
                 AIRBEND_EPARSE, "in another file");
    free(text);
    remove(scratch_path("two keys.bin"));

    smoke_scene *again;
    smoke_simulation *first, *loaded;
    void *saved;
    assert_ok(smoke_scene_write(scene, scratch_path("kept.ini"), &error));
    assert_ok(smoke_scene_read(scratch_path("kept.ini"), NULL, NULL, &again, &error));
    assert_ok(smoke_simulation_create(again, NULL, &first, &error));
    assert_ok(smoke_simulation_save_memory(first, 0, &saved, &size, &error));
    assert_ok(smoke_simulation_load_memory(saved, size, NULL, &loaded, NULL, &error));
    assert_pose(view_after(loaded, 2), (vec3){4, 1, 0}, (vec3){-1, 0, 0});
    free(saved);
    smoke_simulation_free(first);
    smoke_simulation_free(loaded);
    smoke_scene_free(again);
    smoke_scene_free(scene);
}

static void a_written_camera_reads_back(void **state) {
    (void)state;
    static const char *const names[] = {"out.glb", "out.gltf"};
    char ini[512];
    airbend_error error;
    snprintf(ini, sizeof ini, TINY "keyframes = %s\n",
             scratch_text("orbit.csv", "time,yaw,pitch,distance\n0,0,0,2\n1,90,0,2\n"));
    smoke_scene *scene = scene_from(ini);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_ok(smoke_scene_write_camera(scene, NULL, scratch_path(names[i]), &error));
        snprintf(ini, sizeof ini, TINY "keyframes = %s\n", scratch_path(names[i]));
        assert_pose(view_at(ini, 1), (vec3){2.5f, 1, 0.5f}, (vec3){-1, 0, 0});
    }
    smoke_scene_free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_place_the_camera_and_its_lens),
        cmocka_unit_test(typed_keyframes_move_cut_and_ease),
        cmocka_unit_test(gltf_cameras_follow_parents_and_every_kind_of_key),
        cmocka_unit_test(a_scene_keeps_its_camera_without_the_files),
        cmocka_unit_test(a_written_camera_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
