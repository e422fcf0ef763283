/* Passes, holdouts and the host's depth. */
#include "tests/smoke/studio.h"

#define FRONT 4.0f /* metres from the camera to the domain */

static studio *look_at_slab(void **state) {
    studio *self = *state;
    self->view.distance = FRONT + EXTENT / 2;
    self->view.opacity = 1;
    fill_slab(self, 0, CELLS, 1);
    return self;
}

static void the_passes_add_up_to_the_picture(void **state) {
    open_studio(state);
    studio *self = *state;
    smoke_view_init(&self->view, sizeof self->view);
    plain_flow_set_ball(self->air, (vec3){8, 9, 8}, 6);
    use_flame(self);
    for (size_t i = 0; i < self->air->cell_count; i++)
        self->flame[i] = i / CELLS % CELLS < 8 ? self->air->density[i] : 0;
    const smoke_shape ball = {SMOKE_SHAPE_SPHERE, {1.5f, 0.8f, 1.5f}, .radius = 0.3f};
    self->subject.obstacles = &ball;
    self->subject.obstacle_count = 1;
    for (self->view.transparent = 0; self->view.transparent < 2; self->view.transparent++) {
        const plates *got = take_plates(self, NULL);
        float most[4] = {0};
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                const float *smoke = got->smoke[y][x], *back = got->backdrop[y][x];
                for (int i = 0; i < 4; i++)
                    assert_near(got->picture[y][x][i],
                                smoke[i] + back[i] + (i < 3 ? got->fire[y][x][i] : 0), 1e-6);
                const float parts[4] = {smoke[0], got->fire[y][x][0], back[0], got->shadow[y][x]};
                for (int i = 0; i < 4; i++)
                    most[i] = fmaxf(most[i], parts[i]);
                /* The bytes, laid over black, are the same picture. */
                const uint8_t *bytes = got->rgba[y][x];
                double green = bytes[1] / 255.0;
                green = green < 0.04045 ? green / 12.92 : pow((green + 0.055) / 1.055, 2.4);
                assert_near(green * bytes[3] / 255, fminf(got->picture[y][x][1], 1), 0.012);
            }
        }
        require(most[0] > 0.1f && most[1] > 0.1f && most[2] > 0.1f && most[3] > 0.1f);
    }
    close_studio(state);
}

static void the_hosts_depth_hides_what_is_behind_it(void **state) {
    studio *self = look_at_slab(state);
    static float host[SIZE][SIZE];
    static const float nothing[] = {0, -1, NAN, INFINITY};
    for (int quarter = -1; quarter < 9; quarter++) {
        float depth = quarter < 5 ? FRONT + EXTENT * (float)quarter / 4 : nothing[quarter - 5];
        host[MIDDLE][MIDDLE] = host[MIDDLE][MIDDLE + 15] = depth;
        const plates *got = take_plates(self, host[0]);
        float before = clampf((float)quarter / 4, 0, 1);
        assert_near(got->picture[MIDDLE][MIDDLE][3], 1 - expf(-before), 0.002);
        /* Depth is along the camera's axis, not the ray. */
        float aside = 15 * 2 * tanf(15 * PI_F / 180) / SIZE;
        assert_near(got->picture[MIDDLE][MIDDLE + 15][3], 1 - expf(-before * hypotf(1, aside)),
                    0.002);
        assert_near(got->picture[MIDDLE][MIDDLE + 1][3], 1 - expf(-1), 0.002);
    }
}

static void bodies_are_drawn_held_out_or_hidden(void **state) {
    studio *self = look_at_slab(state);
    const smoke_shape ball = {SMOKE_SHAPE_SPHERE, {1, 1, 0.5f}, .radius = 0.5f};
    const float alphas[] = {1, 1 - expf(-0.5f), 1 - expf(-1)};
    self->view.light_direction = (vec3){0, 0, 1};
    for (int is_body = 0; is_body < 2; is_body++) {
        self->subject.capsules = self->subject.obstacles = &ball;
        self->subject.capsule_count = (size_t)is_body;
        self->subject.obstacle_count = (size_t)!is_body;
        for (smoke_solid_style style = 0; style < 3; style++) {
            self->view.bodies = is_body ? style : SMOKE_SOLID_HIDDEN;
            self->view.obstacles = is_body ? SMOKE_SOLID_HIDDEN : style;
            const plates *got = take_plates(self, NULL);
            assert_near(got->picture[MIDDLE][MIDDLE][3], alphas[style], 0.01);
            require((got->backdrop[MIDDLE][MIDDLE][0] > 0) == (style == SMOKE_SOLID_DRAWN));
            require((got->shadow[MIDDLE][MIDDLE] > 0.1f) == (style == SMOKE_SOLID_HOLDOUT));
        }
    }
}

static void depth_is_where_the_smoke_shows(void **state) {
    studio *self = look_at_slab(state);
    self->view.opacity = 0.04f;
    const plates *got = take_plates(self, NULL);
    assert_near(got->depth[MIDDLE][MIDDLE], FRONT + EXTENT / 2, 0.02);
    require(isinf(got->depth[0][0]));
    self->view.opacity = 20; /* so one optical depth is 0.1 m */
    got = take_plates(self, NULL);
    assert_near(got->depth[MIDDLE][MIDDLE], FRONT + 0.1, 0.02);
    assert_near(got->depth[MIDDLE + 20][MIDDLE - 20], FRONT + 0.1, 0.02);
}

static void motion_is_in_pixels_a_second(void **state) {
    studio *self = look_at_slab(state);
    self->view.opacity = 200;
    plain_flow_set_motion(self->air, (vec3){2, 1, 0}, 0);
    const double per_metre = SIZE / (2 * tan(15 * PI / 180) * FRONT);
    const plates *got = take_plates(self, NULL);
    assert_near(got->motion[MIDDLE][MIDDLE][0], 2 * per_metre, 0.5);
    assert_near(got->motion[MIDDLE][MIDDLE][1], -per_metre, 0.5);
    assert_near(got->motion[0][0][0], 0, 0);

    /* What comes nearer spreads, unless the rays are parallel. */
    plain_flow_set_motion(self->air, (vec3){0, 0, 1}, 0);
    assert_near(take_plates(self, NULL)->motion[MIDDLE][MIDDLE + 20][0], 20 / FRONT, 0.1);
    self->view.orthographic = 1;
    self->view.ortho_height = 2;
    plain_flow_set_motion(self->air, (vec3){0, -1, 1}, 0);
    got = take_plates(self, NULL);
    assert_near(got->motion[MIDDLE][MIDDLE + 20][0], 0, 0.01);
    assert_near(got->motion[MIDDLE][MIDDLE + 20][1], SIZE / 2.0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_each_cpu_path(the_passes_add_up_to_the_picture),
        studio_test(the_hosts_depth_hides_what_is_behind_it),
        studio_test(bodies_are_drawn_held_out_or_hidden),
        studio_test(depth_is_where_the_smoke_shows),
        studio_test(motion_is_in_pixels_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
