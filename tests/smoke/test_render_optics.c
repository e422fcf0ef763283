/* Scattering, flames and colour, against known answers and plain integration. */
#include "libsmoke/field/edge_fade.h"
#include "libsmoke/render/optics.h"
#include "tests/smoke/scenes.h"
#include "tests/smoke/studio.h"

static void the_phase_function_integrates_to_one(void **state) {
    (void)state;
    enum { STEPS = 20000 };
    for (int tenths = 0; tenths < 10; tenths += 3) {
        const float forward = (float)tenths / 10;
        const phase_function phase = phase_function_of(forward);
        double mean = 0, mean_cosine = 0;
        for (int i = 0; i < STEPS; i++) {
            float cosine = ((float)i + 0.5f) * 2 / STEPS - 1;
            mean += phase_at(&phase, cosine) / STEPS;
            mean_cosine += cosine * phase_at(&phase, cosine) / STEPS;
        }
        assert_near(mean, 1, 1e-3);
        assert_near(mean_cosine, 0.7 * forward - 0.3 * 0.4 * forward, 1e-3);
    }
}

/* From Planck's law and the CIE 1931 tables. */
static void blackbodies_have_their_hues(void **state) {
    (void)state;
    static const float table[][3] = {{1000, 0.6528f, 0.3445f},
                                     {1500, 0.5857f, 0.3931f},
                                     {2000, 0.5267f, 0.4133f},
                                     {3000, 0.4369f, 0.4041f},
                                     {6500, 0.3135f, 0.3236f}};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        float x, y;
        blackbody_chromaticity(table[i][0], &x, &y);
        assert_near(x, table[i][1], 5e-4);
        assert_near(y, table[i][2], 5e-4);
    }
    vec3 ember = blackbody_hue(1500), daylight = blackbody_hue(6500);
    require(ember.x > 0.999f && ember.y > 0.1f && ember.y < 0.17f && ember.z == 0);
    require(MIN(daylight.x, MIN(daylight.y, daylight.z)) > 0.93f);
}

/* Denser smoke shortens the strides, and so does a detail's finer grid. */
static void a_burning_slab_emits_its_integral(void **state) {
    open_studio(state);
    studio *self = *state;
    const float flame = 0.6f, densities[] = {0, 0.2f, 3, 40};
    use_flame(self);
    for (size_t i = 0; i < COUNT_OF(self->flame); i++)
        self->flame[i] = flame;
    self->view.tone_map = 0;
    self->view.opacity = EXTENT;
    for (size_t i = 0; i < 2 * COUNT_OF(densities); i++) {
        airbend_error error;
        fill_slab(self, 0, CELLS, densities[i / 2]);
        smoke_detail *detail = i % 2 ? plain_flow_detail(self->air, 4, 0, 1) : NULL;
        if (detail)
            assert_ok(smoke_detail_update(detail, &self->air->flow, 0.04, &error));
        self->subject.detail = detail;
        const double extinction = densities[i / 2] + FLAME_EXTINCTION;
        const double emitted =
            FLAME_EMISSION * (1 + SOOT_GLOW * densities[i / 2] / FLAME_EXTINCTION) *
            pow(flame_kelvin(flame) / 1500, 4) * (1 - exp(-extinction * EXTENT)) / extinction;
        const float *fire = take_plates(self, NULL)->fire[MIDDLE][MIDDLE];
        assert_near(fire[0] / emitted, 1, 0.012);
        assert_near(fire[1] / fire[0], flame_hue(flame, 1).y, 0.002);
        smoke_detail_free(detail);
    }
    close_studio(state);
}

/* Smoke and flame that vary linearly, which interpolation leaves as they are. */
static float density_at(vec3 cells) {
    return 0.1f + 0.02f * cells.x + 0.03f * cells.z;
}

static float flame_at(vec3 cells) {
    return 0.035f * cells.y + 0.01f * cells.z;
}

typedef struct ray_sums {
    double alpha, fire, scattered;
} ray_sums;

/* Straight back through the domain, in small steps and without shadows. */
static ray_sums integrate_plainly(const smoke_view *view, float x, float y) {
    const float step = 1.0f / 32, fade = view->edge_fade * CELLS;
    ray_sums sums = {0};
    for (int i = 0; i < CELLS * 32; i++) {
        const vec3 at = {x, y, CELLS - step * ((float)i + 0.5f)};
        const float presence = edge_presence(vec3_all(CELLS), fade, at);
        const float flame = flame_at(at) * edge_flame_share(presence);
        const float per_cell = density_at(at) * view->opacity / CELLS;
        const float smoke = per_cell * edge_share(presence, per_cell * fade) * step;
        const float burning = step * PLAIN_CELL_SIZE;
        const float depth = smoke + flame_visibility(flame) * FLAME_EXTINCTION * burning;
        const double clear = (1 - sums.alpha) * expf(-depth / 2);
        sums.fire += clear * flame_brightness(flame) * FLAME_EMISSION *
                     (burning + SOOT_GLOW * smoke / FLAME_EXTINCTION);
        sums.scattered += clear * smoke * (1 - MIN(flame / SOOTY_FLAME, 1));
        sums.alpha += (1 - sums.alpha) * (1 - expf(-depth));
    }
    return sums;
}

static void rays_agree_with_plain_integration(void **state) {
    open_studio(state);
    studio *self = *state;
    use_flame(self);
    for (int i = 0; i < CELLS * CELLS * CELLS; i++) {
        const int x = i % CELLS, y = i / CELLS % CELLS, z = i / (CELLS * CELLS);
        const vec3 at = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
        self->air->density[i] = density_at(at);
        self->flame[i] = flame_at(at);
    }
    smoke_view *view = &self->view;
    view->orthographic = 1;
    view->ortho_height = EXTENT;
    view->opacity = 4;
    view->edge_fade = 0.25f;
    view->shadow = view->fire_light = 0;
    view->tone_map = 0;
    view->light_direction = (vec3){1, 0, 0};
    const plates *got = take_plates(self, NULL);
    for (int y = 6; y < SIZE - 6; y += 3) {
        for (int x = 6; x < SIZE - 6; x += 5) {
            ray_sums plain = integrate_plainly(view, ((float)x + 0.5f) * CELLS / SIZE,
                                               CELLS - ((float)y + 0.5f) * CELLS / SIZE);
            assert_near(got->smoke[y][x][3], plain.alpha, 0.03);
            assert_near(got->smoke[y][x][0], plain.scattered, 0.03);
            assert_near(got->fire[y][x][0], plain.fire, 0.01 + 0.08 * plain.fire);
        }
    }
    close_studio(state);
}

/* Small pictures of fire sample it in slices, and large ones finely. */
static void fire_looks_the_same_from_near_and_far(void **state) {
    open_studio(state);
    studio *self = *state;
    use_flame(self);
    plain_flow_set_ball(self->air, (vec3){7, 8, 9}, 7);
    for (size_t i = 0; i < COUNT_OF(self->flame); i++)
        self->flame[i] = self->air->density[i] * 0.7f;
    smoke_view *view = &self->view;
    view->orthographic = 1;
    view->opacity = 1;
    view->tone_map = 0;
    for (int yaw = -20; yaw < 200; yaw += 90) {
        view->yaw = (float)yaw;
        view->ortho_height = EXTENT;
        const float near = take_plates(self, NULL)->fire[MIDDLE + 6][MIDDLE - 9][0];
        view->ortho_height = 3 * EXTENT;
        assert_near(take_plates(self, NULL)->fire[MIDDLE + 2][MIDDLE - 3][0] / near, 1, 0.04);
    }
    close_studio(state);
}

/* Light from each side and at a slant, through even smoke to its middle. */
static void light_fades_in_three_octaves(void **state) {
    open_studio(state);
    studio *self = *state;
    static const vec3 lights[] = {{1, 0, 0},  {-1, 0, 0},   {0, 1, 0},    {0, -1, 0},
                                  {0, 0, -1}, {0.5f, 1, 0}, {-1, 0.4f, 0}};
    static float host[SIZE][SIZE];
    fill_slab(self, 0, CELLS, 1);
    smoke_view *view = &self->view;
    view->distance = 5;
    view->opacity = 2;
    view->tone_map = 0;
    host[MIDDLE][MIDDLE] = 5; /* the middle of the domain */
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        view->light_direction = lights[i];
        double depth = vec3_length(lights[i]), share = 0;
        for (int octave = 0; octave < OCTAVE_COUNT; octave++)
            share += OCTAVE_SHARES[octave] * exp(-depth / (1 << octave));
        assert_near(take_plates(self, host[0])->shadow[MIDDLE][MIDDLE], 0.6 * (1 - share), 0.015);
    }
    close_studio(state);
}

static void a_back_light_gives_a_rim(void **state) {
    open_studio(state);
    studio *self = *state;
    phase_function octaves[OCTAVE_COUNT];
    phase_octaves(self->view.forward_scattering, octaves);
    fill_slab(self, 0, CELLS, 1);
    self->view.tone_map = 0;
    self->view.shadow = 0;
    for (int degrees = 0; degrees <= 180; degrees += 45) {
        float turn = (float)degrees * PI_F / 180, expected = 0;
        self->view.light_direction = (vec3){sinf(turn), 0, -cosf(turn)};
        for (int i = 0; i < OCTAVE_COUNT; i++)
            expected += phase_at(&octaves[i], cosf(turn));
        assert_near(take_plates(self, NULL)->smoke[MIDDLE][MIDDLE][0], expected, 1e-3);
        require(degrees != 90 || fabsf(expected - 1) < 1e-5f);
    }
    self->view.shadow = 3;
    self->view.light_direction = (vec3){0, 0, -1};
    plain_flow_set_ball(self->air, (vec3){8, 8, 8}, 7);
    const plates *got = take_plates(self, NULL);
    float rim = 0;
    for (int x = 0; x < MIDDLE; x++)
        rim = fmaxf(rim, got->smoke[MIDDLE][x][0]);
    require(rim > 0.2f);
    assert_near(got->smoke[MIDDLE][MIDDLE][0] / rim, 0, 0.2);
    close_studio(state);
}

static void smoke_has_its_own_colours(void **state) {
    studio *self = *state;
    fill_slab(self, 0, CELLS, 2);
    use_color(self);
    for (size_t i = 0; i < self->air->cell_count; i++) {
        self->color[0][i] = i % CELLS < 8 ? 2 : 1;
        self->color[2][i] = 2 - self->color[0][i];
    }
    self->view.shadow = self->view.forward_scattering = 0;
    const plates *got = take_plates(self, NULL);
    static const float expected[2][3] = {{1, 0, 0}, {0.5f, 0, 0.5f}};
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < 3; i++)
            assert_near(got->smoke[MIDDLE][side ? MIDDLE + 18 : MIDDLE - 18][i], expected[side][i],
                        0.005);
}

static void fire_lights_the_floor_and_the_smoke(void **state) {
    studio *self = *state;
    smoke_view *view = &self->view;
    view->light_intensity = 0;
    view->tone_map = view->transparent = 0;
    view->floor = 1;
    view->background_color = (vec3){0};
    view->pitch = 5;
    view->distance = 5;
    view->target.y = -EXTENT / 2;
    use_flame(self);
    float on_floor[2];
    for (int i = 0; i < 2; i++) {
        memset(self->flame, 0, sizeof self->flame);
        self->flame[plain_index(&self->flame_field, 8, 7 + 7 * i, 8)] = 1;
        const float *lit = take_plates(self, NULL)->backdrop[MIDDLE][MIDDLE];
        require(lit[0] > 2 * lit[1] && lit[1] > lit[2]);
        on_floor[i] = lit[0];
    }
    assert_near(on_floor[0] / on_floor[1], (14.5 * 14.5) / (7.5 * 7.5), 0.2);

    view->pitch = view->target.y = 0;
    view->floor = 0;
    plain_flow_set_ball(self->air, (vec3){8, 8, 8}, 4);
    const plates *got = take_plates(self, NULL);
    require(got->fire[MIDDLE - 6][MIDDLE][0] > 3 * got->fire[MIDDLE + 6][MIDDLE][0]);
    require(got->fire[MIDDLE + 6][MIDDLE][0] > 0);
    view->fire_light = 0;
    assert_near(take_plates(self, NULL)->fire[MIDDLE - 6][MIDDLE][0], 0, 0);
}

/* ---- Scenes ---- */

static float extinction_of(const char *ini, float shortest_side) {
    smoke_scene *scene = scene_from(ini);
    smoke_view view;
    smoke_scene_get_view(scene, &view, sizeof view);
    smoke_scene_free(scene);
    return view.opacity / shortest_side;
}

static void opacity_is_per_metre_unless_a_scene_says_otherwise(void **state) {
    (void)state;
    assert_near(extinction_of("", 1), 18, 1e-4);
    assert_near(extinction_of("[domain]\nsize = 3, 3, 3", 3), 18, 1e-4);
    assert_near(extinction_of("[domain]\nsize = 40, 40, 40", 40), 1.8, 1e-4);
    assert_near(extinction_of("[domain]\nsize = 40, 40, 40\n[render]\nextinction = 7", 40), 7,
                1e-4);
    assert_near(extinction_of("[domain]\nsize = 3, 3, 3\n[render]\nopacity = 18", 3), 6, 1e-4);
}

static void dense_smoke_is_not_hatched(void **state) {
    (void)state;
    enum { SMALL = 400, TIMES = 4, LARGE = SMALL * TIMES, BRIGHT = 100 };
    smoke_simulation *simulation =
        simulation_from("[domain]\ngrid = 20x40x20\n[detail]\nupsample = 4\n"
                        "[source]\nradius = 0.2\nrate = 40\n[render]\nfloor = no\n",
                        NULL);
    run_until(simulation, 18.0 / 24, 24);
    uint8_t(*small)[SMALL][4] = malloc(SMALL * sizeof *small),
    (*large)[LARGE][4] = malloc(LARGE * sizeof *large);
    require(small && large);
    airbend_error error;
    assert_ok(smoke_simulation_draw(simulation, NULL, small[0][0], SMALL, SMALL, 0, &error));
    assert_ok(smoke_simulation_draw(simulation, NULL, large[0][0], LARGE, LARGE, 0, &error));
    double squares = 0, count = 0;
    for (int y = 0; y < SMALL; y++) {
        for (int x = 0; x < SMALL; x++) {
            double reduced = 0;
            for (int down = 0; down < TIMES; down++)
                for (int right = 0; right < TIMES; right++)
                    reduced += large[y * TIMES + down][x * TIMES + right][1];
            reduced /= TIMES * TIMES;
            squares += reduced > BRIGHT ? pow(small[y][x][1] - reduced, 2) : 0;
            count += reduced > BRIGHT;
        }
    }
    require(count > 1000);
    print_message("off by %.2f levels RMS\n", sqrt(squares / count));
    assert_near(sqrt(squares / count), 0, 3);
    free(small);
    free(large);
    smoke_simulation_free(simulation);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_phase_function_integrates_to_one),
        cmocka_unit_test(blackbodies_have_their_hues),
        on_each_cpu_path(a_burning_slab_emits_its_integral),
        on_each_cpu_path(rays_agree_with_plain_integration),
        on_each_cpu_path(fire_looks_the_same_from_near_and_far),
        on_each_cpu_path(light_fades_in_three_octaves),
        on_each_cpu_path(a_back_light_gives_a_rim),
        studio_test(smoke_has_its_own_colours),
        studio_test(fire_lights_the_floor_and_the_smoke),
        cmocka_unit_test(opacity_is_per_metre_unless_a_scene_says_otherwise),
        cmocka_unit_test(dense_smoke_is_not_hatched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
