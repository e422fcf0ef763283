/* libmodal inside a demanding host: a 64 KB stack, every floating-point trap on, and rounding
 * upwards. It must give the bytes of an ordinary run, and leave half of that stack to the host. The
 * jobs do no arithmetic of their own, since even an inexact result traps. */
#define _GNU_SOURCE
#include "tests/support/testing.h"

#include "common/memory.h"
#include "tests/modal/boxes.h"

#include <fenv.h>
#include <pthread.h>
#include <zlib.h>

/* Sanitizers make frames many times larger. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { STACK_BYTES = 2 << 20, HOSTS_BYTES = 1 };
#else
enum { STACK_BYTES = 64 << 10, HOSTS_BYTES = 32 << 10 };
#endif

enum { MODES = 2, CUBATURE_SHAPES = 33, MOST_POINTS = 20000, SAMPLES = 48 };

static airbend_error error;
static uLong digest;
static const char *path, *open_mesh_path;
static box_mesh bar;
static vec3 points[MOST_POINTS];

/* cmocka's own checks may only run on its thread. */
#define CALL(function, ...) (function(__VA_ARGS__, &error) ? pthread_exit(NULL) : (void)0)
#define NOTE(value) note(&(value), sizeof(value))

static void note(const void *bytes, size_t size) {
    digest = crc32_z(digest, bytes, size);
}

static void note_file(void) {
    size_t size;
    char *bytes = read_file(path, &size);
    note(bytes, size);
    free(bytes);
}

static modal_model *build(const modal_mesh *mesh, modal_build_options options) {
    modal_model *model;
    options.accuracy = 0.5;
    options.threads.count = 1; /* so that all of the work is on this stack */
    CALL(modal_model_build, mesh, &options, &model);
    CALL(modal_model_save, model, path);
    note_file();
    modal_model_free(model);
    CALL(modal_model_load, path, &model);
    return model;
}

static void look(const modal_model *model, const double *coordinates) {
    modal_model_info info;
    modal_model_get_info(model, &info, sizeof info);
    NOTE(info.mass);
    if (info.surface.vertex_count > MOST_POINTS)
        pthread_exit(NULL);
    modal_model_get_mode(model, 0, points);
    note(points, info.surface.vertex_count * sizeof *points);
    modal_model_deform(model, coordinates, points);
    note(points, info.surface.vertex_count * sizeof *points);
    airbend_picture shapes;
    CALL(modal_model_draw, model, 1, &shapes);
    note(shapes.rgba, 4 * (size_t)shapes.width * (size_t)shapes.height);
    free(shapes.rgba);
    CALL(modal_model_write_glb, model, coordinates, 1, 60, path);
    note_file();
}

static void collide(const modal_model *model, const double *coordinates) {
    modal_tree *tree;
    modal_crossing crossings[4];
    CALL(modal_tree_create, model, &tree);
    modal_tree_deform(tree, coordinates);
    modal_surface_point nearest = modal_tree_nearest(tree, (vec3){0.1f, 0.2f, 0.3f});
    NOTE(nearest);
    size_t count = modal_tree_collide(tree, tree, (vec3){0.01f, 0.002f, 0.003f},
                                      (quat){0, 0.6f, 0, 0.8f}, crossings, COUNT_OF(crossings));
    note(crossings, count * sizeof *crossings);
    modal_tree_free(tree);
}

static void touch(const modal_model *model, modal_stepper *stepper) {
    modal_contact_options options;
    modal_contact_options_init(&options, sizeof options);
    options.point_count = 512;
    const modal_mesh mesh = boxes_mesh(&bar);
    const double *coordinates = modal_stepper_coordinates(stepper);
    modal_field *field;
    modal_contact *contact;
    modal_sound *sound;
    CALL(modal_field_create, &mesh, 16, &field);
    CALL(modal_contact_create, model, &options, &contact);
    CALL(modal_sound_create, model, 48000, (vec3){0, 1, 0}, &sound);
    const modal_solid solids[] = {{NULL, {0.09f, 0.027f, 0.01f}, .radius = 0.01f},
                                  {field, {0.05f, 0.019f, 0}, {0, 0.6f, 0, 0.8f}},
                                  {.radius = NAN}};
    modal_sound_strike(sound, solids[0].position, (vec3){0, -0.01f, 0}, 3e-4);
    for (size_t tick = 0; tick < 6; tick++) {
        const modal_touch *found =
            tick < 2 ? modal_contact_push(contact, coordinates, solids, COUNT_OF(solids))
                     : modal_contact_hold(contact, coordinates, &solids[tick / 4]);
        if (tick == 0 && found->contact_count == 0)
            pthread_exit(NULL);
        NOTE(found->force);
        NOTE(found->hand_force);
        float samples[SAMPLES], distance = modal_solid_distance(&solids[tick % 2], found->point);
        modal_sound_render(sound, found->mode_forces, samples, SAMPLES);
        modal_sound_set_listener(sound, (vec3){0.3f, 1, 0});
        NOTE(samples);
        NOTE(distance);
        modal_stepper_add_forces(stepper, found->forces);
        CALL(modal_stepper_step, stepper, 0.001);
    }
    note(points, modal_contact_get_points(contact, coordinates, points) * sizeof *points);
    modal_sound_free(sound);
    modal_contact_free(contact);
    modal_field_free(field);
}

/* Frees the model. */
static void bend(modal_model *model) {
    modal_stepper *stepper;
    vec3 tip[2];
    size_t vertex = modal_model_nearest_vertex(model, (vec3){0.1f, 0.02f, 0});
    CALL(modal_stepper_create, model, &stepper);
    modal_stepper_set_gravity(stepper, (vec3){0, -9.81f, 0});
    modal_stepper_add_force(stepper, vertex, (vec3){0, -300, 0});
    CALL(modal_stepper_settle, stepper);
    touch(model, stepper);
    modal_stepper_get_vertex(stepper, vertex, &tip[0], &tip[1]);
    NOTE(tip);
    look(model, modal_stepper_coordinates(stepper));
    collide(model, modal_stepper_coordinates(stepper));
    modal_stepper_free(stepper);
    modal_model_free(model);
}

static void bend_far(void) {
    const modal_mesh mesh = boxes_mesh(&bar);
    bend(build(&mesh, cantilever_options(MODES, 4)));
}

static void bend_by_cubature(void) {
    const modal_mesh mesh = boxes_mesh(&bar);
    bend(build(&mesh, cantilever_options(MODES, CUBATURE_SHAPES)));
}

static void mend_and_ring(void) {
    modal_mesh *mesh;
    CALL(modal_mesh_read, open_mesh_path, &mesh);
    modal_build_options options = cantilever_options(MODES, 0);
    options.clamp_count = 0;
    CALL(modal_material_find, "plastic", &options.material);
    modal_model *model = build(mesh, options);
    modal_mesh_free(mesh);
    const modal_radiation_options alone = {sizeof alone, {.count = 1}};
    CALL(modal_model_add_sound, model, &alone);
    double pressures[MODES];
    modal_model_get_pressures(model, (vec3){0.3f, 1, 0}, pressures);
    NOTE(pressures);
    float *samples;
    size_t count;
    CALL(modal_model_strike, model, (vec3){0.1f, 0.02f, 0}, NULL, &samples, &count);
    CALL(modal_wav_write, samples, count, 48000, 0, path);
    note_file();
    free(samples);
    bend(model);
}

typedef void job_fn(void);

/* Returns NULL if the job failed, or did not put the host's settings back. */
static void *be_demanding(void *job) {
    volatile char hosts_own[HOSTS_BYTES];
    hosts_own[0] = 1;
    fesetround(FE_UPWARD);
    feenableexcept(FE_ALL_EXCEPT);
    int traps = fegetexcept();
    (**(job_fn **)job)();
    return hosts_own[0] && fegetround() == FE_UPWARD && fegetexcept() == traps ? job : NULL;
}

static void *be_ordinary(void *job) {
    (**(job_fn **)job)();
    return job;
}

static uLong digest_of(job_fn *job, void *(*host)(void *), size_t stack_bytes) {
    pthread_attr_t attributes;
    pthread_t thread;
    void *finished = NULL;
    digest = 0;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, MAX(stack_bytes, (size_t)PTHREAD_STACK_MIN));
    require(pthread_create(&thread, &attributes, host, (void *)&job) == 0);
    pthread_join(thread, &finished);
    pthread_attr_destroy(&attributes);
    if (!finished)
        stop_test(__FILE__, __LINE__, "the job did not finish: %s", error.message);
    return digest;
}

static void compare_hosts(job_fn *job) {
    path = scratch_path("written");
    open_mesh_path = scratch_text("open.obj", "v 0 0 0\nv .1 0 0\nv 0 .02 0\nv .1 .02 0\n"
                                              "v 0 0 .03\nv .1 0 .03\nv 0 .02 .03\nv .1 .02 .03\n"
                                              "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 4 8 7\n"
                                              "f 2 4 8 6\n");
    uLong expected = digest_of(job, be_ordinary, 8 << 20);
    assert_int_equal(digest_of(job, be_demanding, STACK_BYTES), expected);
}

static void bending_touch_and_sound_are_the_same(void **state) {
    (void)state;
    compare_hosts(bend_far);
    compare_hosts(mend_and_ring);
}

static void cubature_is_the_same(void **state) {
    (void)state;
    compare_hosts(bend_by_cubature);
}

int main(void) {
    boxes_add(&bar, (vec3){0, 0, 0}, (vec3){0.1f, 0.02f, 0.03f}, (quat){0, 0, 0, 1});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubature_is_the_same),
#ifdef __SANITIZE_ADDRESS__ /* The other paths would be slow. */
        cmocka_unit_test(bending_touch_and_sound_are_the_same),
#else
        on_each_cpu_path(bending_touch_and_sound_are_the_same),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
