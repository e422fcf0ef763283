/* Props against known answers, wild limbs and checkpoints. */
#include "tests/support/testing.h"

#include "common/math/geometry.h"
#include "common/memory.h"

#include <airbend/airbend.h>
#include <modal/modal.h>

#define FRAME (1.0 / 24)
/* The blade stands up from its clamp, and faces X. */
#define LENGTH 0.6f
#define WIDTH 0.08f
#define THICKNESS 0.02f
#define YOUNG 2e7

enum { BLADE, BAR, BLOCK, MODEL_COUNT, FRAME_SAMPLES = SMOKE_SOUND_RATE / 24 };

static airbend_error error;
static smoke_file files[MODEL_COUNT];
static double lowest_hertz[MODEL_COUNT];

static void build_box(int which, vec3 size, modal_material material) {
    static const uint32_t triangles[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                         2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (vec3){i & 1 ? size.x : 0, i & 2 ? size.y : 0, i & 4 ? size.z : 0};
    modal_build_options options;
    modal_build_options_init(&options, sizeof options);
    options.material = material;
    options.accuracy = 0.05;
    options.mode_count = 4;
    options.clamps = &(modal_box){{-1, -1, -1}, {1, 0, 1}};
    options.clamp_count = which == BLADE;
    options.basis_size = which == BLADE ? 12 : 0;
    modal_model *model;
    modal_model_info info;
    void *data;
    assert_ok(
        modal_model_build(&(modal_mesh){corners, 8, triangles, 12}, &options, &model, &error));
    assert_ok(modal_model_save_memory(model, &data, &files[which].size, &error));
    files[which].name = "box.modal";
    files[which].data = data;
    modal_model_get_info(model, &info, sizeof info);
    lowest_hertz[which] = info.frequencies[0];
    modal_model_free(model);
}

static int build_models(void **state) {
    (void)state;
    const modal_material steel = {200e9, 0.3, 7850, 5, 3e-8};
    build_box(BLADE, (vec3){THICKNESS, LENGTH, WIDTH}, (modal_material){YOUNG, 0, 60, 20, 1e-3});
    build_box(BAR, (vec3){0.02f, 0.4f, 0.04f}, steel);
    build_box(BLOCK, (vec3){0.3f, 0.3f, 0.3f}, steel);
    return 0;
}

static int free_models(void **state) {
    (void)state;
    for (int i = 0; i < MODEL_COUNT; i++)
        free((void *)files[i].data);
    return 0;
}

/* The driver, but it lets us see the latest prop that it made. */
static void *latest;

static airbend_status create_watched(const smoke_prop *settings, void **out, airbend_error *cause) {
    airbend_status status = airbend_prop_driver()->create(settings, out, cause);
    latest = *out;
    return status;
}

static smoke_mesh latest_mesh(void) {
    return airbend_prop_driver()->pose(latest).mesh;
}

/* How far the top of a box has gone along X. */
static float tip_travel(void) {
    return latest_mesh().vertices[2].x;
}

/* The prop stands at 0.5, 0.1, 0.5 in a metre of open air. `keys` end in NULL. */
static smoke_scene *scene_with(int which, const char *const *keys) {
    static const char *const usual[] = {
        "domain.size",   "1 1 1",          "domain.grid", "12x12x12",        "domain.boundary",
        "open",          "smoke.buoyancy", "0",           "smoke.vorticity", "0",
        "prop.position", "0.5 0.1 0.5",    NULL};
    static smoke_prop_driver watched;
    watched = *airbend_prop_driver();
    watched.create = create_watched;
    smoke_scene *scene;
    assert_ok(smoke_scene_create(&scene, &error));
    smoke_scene_set_prop_driver(scene, &watched);
    assert_ok(smoke_scene_set_memory(scene, "prop.model", &files[which], &error));
    for (const char *const *key = usual; *key; key += 2)
        assert_ok(smoke_scene_set(scene, key[0], key[1], &error));
    for (; *keys; keys += 2)
        assert_ok(smoke_scene_set(scene, keys[0], keys[1], &error));
    return scene;
}

#define START(which, ...) start(which, (const char *const[]){__VA_ARGS__, NULL})

static smoke_simulation *start(int which, const char *const *keys) {
    const smoke_simulation_options options = {sizeof options, {1}};
    smoke_scene *scene = scene_with(which, keys);
    smoke_simulation *simulation;
    assert_ok(smoke_simulation_create(scene, &options, &simulation, &error));
    smoke_scene_free(scene);
    return simulation;
}

static void run(smoke_simulation *simulation, int frames) {
    while (frames-- > 0)
        assert_ok(smoke_simulation_step(simulation, FRAME, &error));
}

/* A frame that ends with a hand of 4 cm there. Returns its loudest sample. */
static float reach(smoke_simulation *simulation, vec3 place) {
    const smoke_shape hand = {SMOKE_SHAPE_SPHERE, place, .radius = 0.04f};
    assert_ok(smoke_simulation_set_body(simulation, &hand, 1, SMOKE_BODY_SHOWN, &error));
    run(simulation, 1);
    size_t count;
    const float *samples = smoke_simulation_get_sound(simulation, &count);
    assert_int_equal(count, FRAME_SAMPLES);
    float peak = 0;
    for (size_t i = 0; i < count; i++) {
        require(fabsf(samples[i]) <= 0.7001f);
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    return peak;
}

static void a_steady_wind_bends_it_as_beam_theory_says(void **state) {
    (void)state;
    const double load = 0.5 * 1.204 * 1.2 * 2 * 2 * WIDTH; /* on each metre, at 2 m/s */
    const double expected = load * pow(LENGTH, 4) / (8 * YOUNG * WIDTH * pow(THICKNESS, 3) / 12);
    const struct {
        const char *wind, *rotation, *solid;
        double share, tolerance;
    } cases[] = {{"2 0 0", "0 0 0", "no", 1, 0.04},
                 {"-2 0 0", "0 0 0", "no", -1, 0.04},
                 {"0 0 -2", "0 90 0", "no", 1, 0.04},
                 {"0 0 2", "0 0 0", "no", 0, 0.02},
                 /* It slows all the air in so small a room. */
                 {"2 0 0", "0 0 0", "yes", 1, 0.2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        smoke_simulation *simulation = START(
            BLADE, "smoke.wind", cases[i].wind, "prop.rotation", cases[i].rotation, "prop.solid",
            cases[i].solid, "domain.grid", cases[i].solid[0] == 'y' ? "24x24x24" : "8x8x8");
        run(simulation, 24);
        print_message("solid = %s: %.3f of the theory\n", cases[i].solid, tip_travel() / expected);
        assert_near(tip_travel() / expected, cases[i].share, cases[i].tolerance);
        smoke_simulation_free(simulation);
    }
}

static float most_smoke_in_block(const char *solid) {
    smoke_simulation *simulation =
        START(BLOCK, "domain.grid", "24x24x24", "smoke.wind", "1 0 0", "source.position",
              "0.15 0.25 0.5", "source.radius", "0.12", "source.rate", "20", "prop.solid", solid);
    run(simulation, 20);
    const smoke_solver *air = smoke_simulation_solver(simulation);
    float most = 0;
    for (int x = -2; x <= 2; x++)
        for (int y = -2; y <= 2; y++)
            for (int z = -2; z <= 2; z++) {
                vec3 at = {0.5f + 0.05f * (float)x, 0.25f + 0.05f * (float)y,
                           0.5f + 0.05f * (float)z};
                most = fmaxf(most, smoke_solver_sample(air, SMOKE_FIELD_DENSITY, at));
            }
    require(smoke_solver_sample(air, SMOKE_FIELD_DENSITY, (vec3){0.25f, 0.25f, 0.5f}) > 0.5f);
    smoke_simulation_free(simulation);
    return most;
}

static void smoke_goes_round_it(void **state) {
    (void)state;
    require(most_smoke_in_block("no") > 0.5f);
    assert_near(most_smoke_in_block("yes"), 0, 1e-6);
}

static double strength_at(const float *samples, size_t count, double hertz) {
    double real = 0, imaginary = 0;
    for (size_t i = 0; i < count; i++) {
        real += samples[i] * cos(2 * PI * hertz * (double)i / SMOKE_SOUND_RATE);
        imaginary += samples[i] * sin(2 * PI * hertz * (double)i / SMOKE_SOUND_RATE);
    }
    return hypot(real, imaginary);
}

static void a_strike_sounds_from_the_contact_at_the_bars_pitch(void **state) {
    (void)state;
    enum { FRAMES = 8 };
    static float heard[FRAMES * FRAME_SAMPLES];
    smoke_simulation *simulation = START(BAR, "prop.solid", "no");
    float peak = 0;
    /* At 2.4 m/s from 0.2, it meets the bar's side 0.25 m on, and then rests against it. */
    reach(simulation, (vec3){0.2f, 0.3f, 0.5f});
    for (size_t frame = 0, count; frame < FRAMES; frame++) {
        float x = fminf(0.3f + 0.1f * (float)frame, 0.5f);
        peak = fmaxf(peak, reach(simulation, (vec3){x, 0.3f, 0.5f}));
        memcpy(heard + frame * FRAME_SAMPLES, smoke_simulation_get_sound(simulation, &count),
               FRAME_SAMPLES * sizeof(float));
    }
    require(peak > 0.05f);
    size_t onset = 0;
    while (heard[onset] == 0)
        onset++;
    assert_near((double)onset / SMOKE_SOUND_RATE, 0.25 / 2.4, 0.0015);

    /* Euler and Bernoulli give 649 Hz, which is a little high for so thick a bar. */
    assert_near(lowest_hertz[BAR], 649, 10);
    double best = 0, most = 0;
    for (int hertz = 100; hertz < 3000; hertz += 4) {
        double strength = strength_at(heard + onset, 6000, hertz);
        best = strength > most ? hertz : best;
        most = fmax(most, strength);
    }
    assert_near(best, lowest_hertz[BAR], 4);
    /* A free model stays on its stand. */
    assert_near(tip_travel(), 0, 1e-4);
    smoke_simulation_free(simulation);
}

static void a_hand_holds_it_aside_and_lets_it_go(void **state) {
    (void)state;
    smoke_simulation *simulation = START(BLADE, "prop.solid", "no");
    for (int frame = 0; frame < 24; frame++)
        reach(simulation, (vec3){fminf(0.35f + 0.02f * (float)frame, 0.55f), 0.6f, 0.5f});
    /* It is 0.1 m aside at five sixths of its length, where a beam has 10/13 of its tip's. */
    assert_near(tip_travel(), 0.13, 0.015);
    for (int frame = 0; frame < 24; frame++)
        reach(simulation, (vec3){0.3f, 0.6f, 0.5f});
    assert_near(tip_travel(), 0, 1e-3);
    smoke_simulation_free(simulation);
}

static void a_limb_that_appears_inside_passes_through(void **state) {
    (void)state;
    const vec3 path[] = {{0.48f, 0.4f, 0.5f}, {0.5f, 0.4f, 0.5f}, {0.53f, 0.4f, 0.5f},
                         {0.7f, 0.4f, 0.5f},  {NAN, NAN, NAN},    {0.52f, 0.4f, 0.5f},
                         {0.5f, 0.4f, 0.5f},  {3, 0.4f, 0.5f},    {0.51f, 0.4f, 0.5f},
                         {0.48f, 0.4f, 0.5f}, {0.3f, 0.4f, 0.5f}};
    for (int which = BLADE; which <= BAR; which++) {
        smoke_simulation *simulation = START(which, "prop.solid", "no");
        for (size_t i = 0; i < COUNT_OF(path); i++) {
            assert_near(reach(simulation, path[i]), 0, 0);
            assert_near(tip_travel(), 0, 0);
        }
        float peak = reach(simulation, (vec3){0.49f, 0.4f, 0.5f});
        run(simulation, 6);
        require(which == BAR ? peak > 0.05f : tip_travel() > 0.02f);
        smoke_simulation_free(simulation);
    }
}

static vec3 wild_place(int frame) {
    float t = (float)frame, spread = frame % 16 < 8 ? 0.05f : 0.45f;
    return (vec3){frame % 13 == 12 ? NAN : 0.5f + spread * sinf(2.3f * t * t),
                  0.4f + 0.28f * sinf(1.7f * t), 0.5f + 0.05f * sinf(5.1f * t)};
}

static void gales_and_wild_limbs_leave_it_whole(void **state) {
    (void)state;
    for (int which = BLADE; which <= BAR; which++) {
        smoke_simulation *simulation =
            START(which, "domain.grid", "6x6x6", "smoke.wind", "150 0 40", "prop.drag", "1000",
                  "prop.volume", "1000", "change.time", "1", "change.wind", "0 0 0",
                  "change.wind_drag", "100", "prop.solid", "no");
        float peak = 0;
        for (int frame = 0; frame < 48; frame++) {
            peak = fmaxf(peak, reach(simulation, wild_place(frame)));
            smoke_mesh mesh = latest_mesh();
            for (size_t i = 0; i < mesh.vertex_count; i++)
                require(vec3_length(mesh.vertices[i]) < 3 * LENGTH);
        }
        require(which == BLADE || peak > 0.69f);
        assert_ok(smoke_simulation_set_body(simulation, NULL, 0, SMOKE_BODY_SHOWN, &error));
        assert_ok(smoke_simulation_step(simulation, 1e-6, &error));
        assert_ok(smoke_simulation_step(simulation, 4, &error));
        assert_near(tip_travel(), 0, 0.05);
        smoke_simulation_free(simulation);
    }
}

static void a_checkpoint_goes_on_with_the_same_bytes(void **state) {
    (void)state;
    for (int which = BLADE; which <= BAR; which++) {
        smoke_simulation *pair[2] = {START(which, "smoke.wind", "1 0 0", "source.rate", "4")};
        for (int frame = 0; frame < 11; frame++)
            reach(pair[0], wild_place(frame));
        void *saved[2];
        size_t sizes[2];
        assert_ok(smoke_simulation_save_memory(pair[0], 0, &saved[0], &sizes[0], &error));
        smoke_simulation_options options = {sizeof options, {3}};
        assert_fails(
            smoke_simulation_load_memory(saved[0], sizes[0], &options, &pair[1], NULL, &error),
            AIRBEND_EUNSUPPORTED, "airbend_scene_accept_props");
        options.prop_driver = airbend_prop_driver();
        assert_ok(
            smoke_simulation_load_memory(saved[0], sizes[0], &options, &pair[1], NULL, &error));
        free(saved[0]);
        for (int frame = 11; frame < 20; frame++) {
            size_t count, before = allocation_count();
            float peak = reach(pair[0], wild_place(frame));
            assert_int_equal(allocation_count(), before);
            require(which == BLADE || peak > 0);
            reach(pair[1], wild_place(frame));
            assert_memory_equal(smoke_simulation_get_sound(pair[0], &count),
                                smoke_simulation_get_sound(pair[1], &count),
                                FRAME_SAMPLES * sizeof(float));
        }
        for (int i = 0; i < 2; i++) {
            assert_ok(smoke_simulation_save_memory(pair[i], 0, &saved[i], &sizes[i], &error));
            smoke_simulation_free(pair[i]);
        }
        assert_int_equal(sizes[0], sizes[1]);
        assert_memory_equal(saved[0], saved[1], sizes[0]);
        free(saved[0]);
        free(saved[1]);
    }
}

static void a_fitted_domain_has_room_for_all_of_it(void **state) {
    (void)state;
    static const char track[] = "time,head_x,head_y,head_z,left_ankle_x,left_ankle_y,left_ankle_z\n"
                                "0,0,0.5,0,0,0,0\n1,0,0.5,0,0,0,0\n";
    for (int driver_first = 0; driver_first < 2; driver_first++) {
        smoke_scene *scene, *copy;
        assert_ok(smoke_scene_create(&scene, &error));
        if (driver_first)
            airbend_scene_accept_props(scene);
        assert_ok(smoke_scene_set_memory(
            scene, "performer.take", &(smoke_file){"take.csv", track, sizeof track - 1}, &error));
        assert_ok(smoke_scene_set_memory(scene, "prop.model", &files[BLADE], &error));
        assert_ok(smoke_scene_set(scene, "prop.position", "3 0.2 0", &error));
        if (!driver_first)
            airbend_scene_accept_props(scene);
        assert_ok(smoke_scene_copy(scene, &copy, &error));
        /* One lies towards the performer, and the other away. */
        assert_ok(smoke_scene_set(scene, "prop.rotation", "0 0 90", &error));
        assert_ok(smoke_scene_set(copy, "prop.rotation", "0 0 -90", &error));
        smoke_scene_info near, far;
        smoke_scene_get_info(scene, NULL, &near, sizeof near);
        smoke_scene_get_info(copy, NULL, &far, sizeof far);
        assert_near((float)far.grid[0] * far.cell_size - (float)near.grid[0] * near.cell_size,
                    LENGTH, 2 * far.cell_size);
        smoke_scene_free(scene);
        smoke_scene_free(copy);
    }
}

static void making_one_survives_any_lack_of_memory(void **state) {
    (void)state;
    const smoke_prop settings = {sizeof settings, &files[BAR], .rotation = {0, 0, 0, 1},
                                 .cell_size = 0.1f};
    airbend_status status = AIRBEND_ENOMEM;
    void *prop = NULL;
    for (long countdown = 0; status == AIRBEND_ENOMEM; countdown++) {
        fail_allocation(countdown);
        status = airbend_prop_driver()->create(&settings, &prop, &error);
        fail_allocation(-1);
    }
    assert_ok(status);
    airbend_prop_driver()->destroy(prop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_wind_bends_it_as_beam_theory_says),
        cmocka_unit_test(smoke_goes_round_it),
        cmocka_unit_test(a_strike_sounds_from_the_contact_at_the_bars_pitch),
        cmocka_unit_test(a_hand_holds_it_aside_and_lets_it_go),
        cmocka_unit_test(a_limb_that_appears_inside_passes_through),
        cmocka_unit_test(gales_and_wild_limbs_leave_it_whole),
        cmocka_unit_test(a_checkpoint_goes_on_with_the_same_bytes),
        cmocka_unit_test(a_fitted_domain_has_room_for_all_of_it),
        cmocka_unit_test(making_one_survives_any_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, build_models, free_models);
}
