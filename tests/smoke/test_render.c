#include "tests/smoke/studio.h"

typedef struct photo {
    uint8_t pixels[SIZE][SIZE][4];
} photo;

static airbend_status try_photo(const studio *self, photo *out, airbend_error *error) {
    smoke_renderer *renderer;
    airbend_status status =
        smoke_renderer_create(&(airbend_threads){self->threads}, &renderer, error);
    if (status == AIRBEND_OK)
        status = smoke_renderer_draw(renderer, &self->view, &self->subject, (uint8_t *)out, SIZE,
                                     SIZE, 0, error);
    smoke_renderer_free(renderer);
    return status;
}

static photo take_photo(const studio *self) {
    photo taken = {0};
    airbend_error error;
    assert_ok(try_photo(self, &taken, &error));
    return taken;
}

static double middle(const studio *self, int channel) {
    photo taken = take_photo(self);
    return taken.pixels[MIDDLE][MIDDLE][channel];
}

static double mean_difference(const photo *a, const photo *b) {
    double sum = 0;
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            for (int channel = 0; channel < 4; channel++)
                sum += abs(a->pixels[y][x][channel] - b->pixels[y][x][channel]);
    return sum / sizeof *a;
}

static double srgb(double linear) {
    return 255 * (linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static void a_slab_follows_beer_lambert(void **state) {
    open_studio(state);
    studio *self = *state;
    static const float depths[] = {0.05f, 0.5f, 1, 2, 4};
    self->view.opacity = 2;
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        /* The whole domain, square on and at an angle; then a slab with soft faces. */
        fill_slab(self, 0, CELLS, depths[i] / 2);
        self->view.yaw = 0;
        assert_near(middle(self, 3), 255 * (1 - expf(-depths[i])), 1);
        self->view.yaw = 30;
        assert_near(middle(self, 3), 255 * (1 - exp(-depths[i] / cos(PI / 6))), 1);
        self->view.yaw = 0;
        fill_slab(self, 4, 12, depths[i]);
        assert_near(middle(self, 3), 255 * (1 - expf(-depths[i])), 1.5);
    }
    close_studio(state);
}

static void smoke_blends_in_linear_light(void **state) {
    open_studio(state);
    studio *self = *state;
    fill_slab(self, 0, CELLS, 1);
    self->view.transparent = 0;
    self->view.shadow = self->view.forward_scattering = 0;
    self->view.background_color = (vec3){0, 0.5f, 1};
    for (int i = 0; i < 8; i++) {
        self->view.opacity = 0.03f * (float)(1 << i);
        double clear = expf(-self->view.opacity);
        photo taken = take_photo(self);
        assert_near(taken.pixels[MIDDLE][MIDDLE][0], srgb(1 - clear), 1);
        assert_near(taken.pixels[MIDDLE][MIDDLE][1], srgb(1 - clear + clear * 0.21404), 1);
        assert_int_equal(taken.pixels[MIDDLE][MIDDLE][3], 255);
    }
    close_studio(state);
}

static void a_background_keeps_its_colour(void **state) {
    studio *self = *state;
    self->view.transparent = 0;
    self->threads = 1;
    for (int value = 0; value < 256; value += 5) {
        self->view.background_color.x = (float)value / 255;
        photo taken = take_photo(self);
        for (int x = 0; x < SIZE; x++)
            assert_int_equal(taken.pixels[3][x][0], value);
    }
}

static void smoke_shades_its_far_side(void **state) {
    open_studio(state);
    studio *self = *state;
    plain_flow_set_ball(self->air, (vec3){8, 8, 8}, 7);
    static const vec3 lights[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, 0.9f, 0.3f}};
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        self->view.light_direction = lights[i];
        photo taken = take_photo(self);
        int right = (int)(10 * lights[i].x), down = (int)(-10 * lights[i].y);
        require(taken.pixels[MIDDLE + down][MIDDLE + right][0] >
                taken.pixels[MIDDLE - down][MIDDLE - right][0] + 40);
    }
    self->view.light_direction = (vec3){0, 0, 1};
    self->view.forward_scattering = 0;
    double from_the_front = middle(self, 0);
    self->view.light_direction = (vec3){0, 0, -1};
    require(from_the_front > middle(self, 0) + 60);
    close_studio(state);
}

static void smoke_and_solids_shade_the_floor(void **state) {
    studio *self = *state;
    /* The camera looks at the middle of the floor, under everything that is put above it. */
    self->view.pitch = 15;
    self->view.distance = 5;
    self->view.target.y = -EXTENT / 2;
    self->view.floor = 1;
    self->view.transparent = 0;
    self->view.light_direction = (vec3){0, 1, 0};
    require(middle(self, 0) > 250);
    plain_flow_set_ball(self->air, (vec3){8, 11, 8}, 4);
    require(middle(self, 0) < 160);
    self->view.transparent = 1;
    require(middle(self, 3) > 100);

    self->view.transparent = 0;
    fill_slab(self, 0, 0, 0);
    smoke_shape beam = {SMOKE_SHAPE_CAPSULE, {-3, 5, 1}, .end = {5, 5, 1}, .radius = 0.3f};
    self->subject.capsules = &beam;
    self->subject.capsule_count = 1;
    assert_near(middle(self, 0), srgb(0.18), 1); /* the light that has bounced */
}

static void capsules_take_their_place_in_depth(void **state) {
    open_studio(state);
    studio *self = *state;
    fill_slab(self, 0, CELLS, 1);
    self->view.opacity = 1;
    self->view.transparent = 0;
    self->view.light_direction = (vec3){0, 0, 1};
    self->view.smoke_color = (vec3){1, 0, 0};
    self->view.capsule_color = (vec3){0, 0, 0};
    self->view.light_color = (vec3){0, 0, 0};
    self->view.ambient_color = (vec3){1, 1, 1};
    self->view.ambient_intensity = 1;
    self->view.shadow = 0;
    const float radius = 0.25f;
    for (int quarter = -1; quarter <= 5; quarter++) {
        float smoke_before = (float)quarter / 4, z = EXTENT * (1 - smoke_before) - radius;
        smoke_shape bones[] = {
            {SMOKE_SHAPE_CAPSULE, {0, 1, z - 1}, .end = {2, 1, z - 1}, .radius = radius},
            {SMOKE_SHAPE_CAPSULE, {1, 0, z}, .end = {1, 2, z}, .radius = radius},
            {SMOKE_SHAPE_CAPSULE, {NAN, NAN, NAN}, .end = {1, 2, z}, .radius = radius}};
        self->subject.capsules = bones;
        self->subject.capsule_count = COUNT_OF(bones);
        assert_near(middle(self, 0), srgb(1 - expf(-clampf(smoke_before, 0, 1))), 1.5);
    }
    self->subject.capsule_count = 0;
    close_studio(state);
}

static double covered_pixels(const studio *self) {
    photo taken = take_photo(self);
    double sum = 0;
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            sum += taken.pixels[y][x][3] / 255.0;
    return sum;
}

static void obstacles_have_their_outlines(void **state) {
    studio *self = *state;
    /* From so far away there is no perspective, and the picture is 2 m across. */
    self->view.field_of_view = 1;
    self->view.distance = 1 / tanf(0.5f * PI_F / 180);
    const double pixels_per_square_metre = SIZE * SIZE / 4.0;
    smoke_shape shape = {SMOKE_SHAPE_SPHERE, {1, 1, 1}, .radius = 0.75f};
    self->subject.obstacles = &shape;
    self->subject.obstacle_count = 1;
    assert_near(covered_pixels(self) / pixels_per_square_metre, PI * 0.75 * 0.75, 0.1);
    shape = (smoke_shape){SMOKE_SHAPE_BOX, {1, 1, 1}, .half_size = {0.25f, 0.5f, 0.75f}};
    double box = covered_pixels(self);
    assert_near(box / pixels_per_square_metre, 0.5, 0.06);

    /* Its solid cells add nothing to a shape, and stand in for a form. */
    for (int z = 2; z < 14; z++)
        for (int y = 4; y < 12; y++)
            for (int x = 6; x < 10; x++)
                self->air->solid[plain_index(&self->air->solid_field, x, y, z)] = 1;
    assert_near(covered_pixels(self), box, 0);
    shape.kind = SMOKE_SHAPE_FORM;
    assert_near(covered_pixels(self) / pixels_per_square_metre, 0.6, 0.12);

    self->air->flow.solid = NULL;
    shape.kind = SMOKE_SHAPE_BOX;
    shape.rotation = quat_from_axis_angle((vec3){0, 1, 0}, PI_F / 2);
    assert_near(covered_pixels(self) / pixels_per_square_metre, 1.5, 0.1);
    self->subject.obstacle_count = 0;
}

static const vec3 cube_corners[] = {{-1, -1, -1}, {-1, -1, 1}, {-1, 1, -1}, {-1, 1, 1},
                                    {1, -1, -1},  {1, -1, 1},  {1, 1, -1},  {1, 1, 1}};
/* Wound both ways, and with one triangle that has no area. */
static const uint32_t cube_triangles[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 6, 7, 0,
                                          1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2,
                                          6, 0, 6, 4, 1, 3, 7, 1, 5, 7, 2, 2, 5};

static void meshes_have_flat_faces_and_sharp_edges(void **state) {
    open_studio(state);
    studio *self = *state;
    vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = vec3_scale(cube_corners[i], 0.5f);
    smoke_mesh cube = {corners,   cube_triangles,
                       8,         COUNT_OF(cube_triangles) / 3,
                       {1, 1, 1}, quat_from_axis_angle((vec3){0, 1, 0}, PI_F / 4),
                       {1, 1, 1}};
    self->subject.meshes = &cube;
    self->subject.mesh_count = 1;
    self->view.orthographic = 1;
    self->view.ortho_height = 2;
    self->view.light_direction = (vec3){-1, 0, 1};
    self->air->solid[plain_index(&self->air->solid_field, 8, 12, 8)] = 1; /* accounted for */
    assert_near(covered_pixels(self) / (SIZE * SIZE / 4.0), sqrt(2), 0.02);
    const plates *taken = take_plates(self, NULL);
    for (int x = 1; x < 20; x++) {
        assert_near(taken->picture[MIDDLE - 14][MIDDLE - x][0], 1, 0.02);
        assert_near(taken->picture[MIDDLE + 14][MIDDLE + x][0], 0, 0.001);
    }

    /* One renderer follows a mesh that changes shape, and refuses one that is broken. */
    smoke_renderer *renderer;
    airbend_error error;
    photo drawn;
    assert_ok(smoke_renderer_create(NULL, &renderer, &error));
    for (int round = 0; round < 2; round++) {
        corners[7].y += 0.2f;
        assert_ok(smoke_renderer_draw(renderer, &self->view, &self->subject, (uint8_t *)&drawn,
                                      SIZE, SIZE, 0, &error));
    }
    assert_memory_equal(&drawn, take_plates(self, NULL)->rgba, sizeof drawn);
    smoke_renderer_free(renderer);
    cube.vertex_count = 7;
    assert_fails(try_photo(self, &drawn, &error), AIRBEND_EINVAL, "triangle 2");
    close_studio(state);
}

/* Enough triangles for a deep tree, against the ball that they stand for. */
static void a_fine_mesh_looks_like_its_shape(void **state) {
    studio *self = *state;
    enum { RINGS = 24, AROUND = 48 };
    static vec3 points[(RINGS + 1) * AROUND];
    static uint32_t triangles[RINGS * AROUND * 6];
    for (uint32_t i = 0, *next = triangles; i < COUNT_OF(points); i++) {
        uint32_t ring = i / AROUND, beside = ring * AROUND + (i + 1) % AROUND;
        float down = PI_F * (float)ring / RINGS, round = 2 * PI_F * (float)i / AROUND;
        points[i] = vec3_scale(
            (vec3){sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round)}, 0.6f);
        const uint32_t two[] = {i, beside, i + AROUND, beside, beside + AROUND, i + AROUND};
        for (int corner = 0; ring < RINGS && corner < 6; corner++)
            *next++ = two[corner];
    }
    smoke_view_init(&self->view, sizeof self->view);
    fill_slab(self, 0, 8, 0.1f);
    const smoke_shape ball = {SMOKE_SHAPE_SPHERE, {1, 1, 1}, .radius = 0.6f};
    const smoke_mesh mesh = {points,    triangles,     COUNT_OF(points), COUNT_OF(triangles) / 3,
                             {1, 1, 1}, .color = {NAN}};
    photo neither = take_photo(self);
    self->subject.meshes = &mesh;
    self->subject.mesh_count = 1;
    photo of_mesh = take_photo(self);
    self->subject = (smoke_subject){sizeof self->subject, .flow = &self->air->flow,
                                    .obstacles = &ball, .obstacle_count = 1};
    photo of_ball = take_photo(self);
    require(mean_difference(&of_mesh, &of_ball) < 0.2 * mean_difference(&neither, &of_ball));
}

static void the_default_camera_frames_any_domain(void **state) {
    studio *self = *state;
    static const int sizes[][3] = {{8, 16, 8}, {40, 3, 5}, {2, 2, 30}, {1, 1, 1}};
    smoke_view_init(&self->view, sizeof self->view);
    self->view.floor = 0;
    self->view.edge_fade = 0;
    self->view.transparent = 1;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        plain_flow_free(self->air);
        self->air = plain_flow_create(sizes[i][0], sizes[i][1], sizes[i][2]);
        self->subject.flow = &self->air->flow;
        self->air->density_field.origin = (vec3){-700, 20, 3};
        self->air->density_field.spacing = powf(10, (float)i - 2);
        for (size_t cell = 0; cell < self->air->cell_count; cell++)
            self->air->density[cell] = 100;
        photo taken = take_photo(self);
        int on_the_edge = 0, nearest = SIZE;
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                int inset = MIN(MIN(x, y), SIZE - 1 - MAX(x, y));
                on_the_edge += taken.pixels[y][x][3] && inset == 0;
                nearest = taken.pixels[y][x][3] ? MIN(nearest, inset) : nearest;
            }
        }
        require(on_the_edge <= 6 && nearest <= 2);
    }
}

static smoke_detail *set_full_scene(studio *self) {
    static const smoke_shape ball = {SMOKE_SHAPE_SPHERE, {1.4f, 0.6f, 1.4f}, .radius = 0.3f};
    smoke_view_init(&self->view, sizeof self->view);
    plain_flow_set_ball(self->air, (vec3){8, 8, 8}, 6);
    plain_flow_set_motion(self->air, (vec3){0, 0, 0}, 4);
    use_flame(self);
    use_color(self);
    for (size_t i = 0; i < self->air->cell_count; i++) {
        self->flame[i] = i / CELLS % CELLS < 7 ? self->air->density[i] / 2 : 0;
        self->color[i % CELLS < 8][i] = self->air->density[i];
    }
    smoke_detail *detail = plain_flow_detail(self->air, 4, 1, 1);
    airbend_error error;
    for (int frame = 0; frame < 4; frame++)
        assert_ok(smoke_detail_update(detail, &self->air->flow, 0.04, &error));
    self->subject.detail = detail;
    self->subject.obstacles = &ball;
    self->subject.obstacle_count = 1;
    return detail;
}

static void threads_change_nothing_and_paths_agree(void **state) {
    studio *self = *state;
    smoke_detail *detail = set_full_scene(self);
    photo portable[2] = {0};
    for (cpu_path path = CPU_GENERIC; use_cpu_path(path); path++) {
        for (int best = 0; best < 2; best++) {
            self->view.quality = best ? 1 : 0.3f;
            self->threads = 1;
            photo one = take_photo(self);
            self->threads = 5;
            photo many = take_photo(self);
            assert_memory_equal(&one, &many, sizeof one);
            if (path == CPU_GENERIC)
                portable[best] = one;
            assert_near(mean_difference(&one, &portable[best]), 0, 0.05);
        }
    }
    double lost = mean_difference(&portable[0], &portable[1]);
    require(lost > 0 && lost < 2.5);
    smoke_detail_free(detail);
}

static void a_renderer_remembers_nothing(void **state) {
    studio *self = *state;
    smoke_detail *detail = set_full_scene(self);
    photo fresh = take_photo(self);
    smoke_renderer *renderer;
    airbend_error error;
    assert_ok(smoke_renderer_create(NULL, &renderer, &error));

    enum { STRIDE = SIZE * 4 + 3 };
    uint8_t padded[SIZE][STRIDE];
    memset(padded, 7, sizeof padded);
    smoke_view other = self->view;
    other.light_direction = (vec3){1, 0.2f, -0.9f};
    other.distance = 0.1f; /* inside the smoke */
    size_t allocations = 0;
    for (int round = 0; round < 4; round++) {
        allocations = allocation_count();
        assert_ok(smoke_renderer_draw(renderer, round % 2 ? &self->view : &other, &self->subject,
                                      padded[0], SIZE, SIZE, STRIDE, &error));
    }
    assert_int_equal(allocation_count(), allocations);
    for (int y = 0; y < SIZE; y++) {
        assert_memory_equal(padded[y], fresh.pixels[y], sizeof fresh.pixels[y]);
        assert_int_equal(padded[y][SIZE * 4], 7);
    }
    smoke_renderer_free(renderer);
    smoke_detail_free(detail);
}

static void debug_views_show_values(void **state) {
    studio *self = *state;
    self->air->density[plain_index(&self->air->density_field, 15, 15, 4)] = 1;
    self->view.mode = SMOKE_VIEW_SLICE;
    self->view.slice_position = 4.5f / CELLS;
    self->view.slice_range = 2;
    photo taken = take_photo(self);
    assert_memory_equal(taken.pixels[0][SIZE - 1], ((uint8_t[]){255, 128, 0, 255}), 4);
    assert_memory_equal(taken.pixels[SIZE - 1][0], ((uint8_t[]){0, 0, 0, 255}), 4);

    plain_flow_set_motion(self->air, (vec3){2, 0, -1}, 0);
    self->view.mode = SMOKE_VIEW_VELOCITY;
    taken = take_photo(self);
    assert_memory_equal(taken.pixels[MIDDLE][MIDDLE], ((uint8_t[]){255, 128, 64, 255}), 4);
}

static void bad_requests_are_refused(void **state) {
    studio *self = *state;
    photo taken;
    airbend_error error;
    self->view.pitch = 90;
    assert_fails(try_photo(self, &taken, &error), AIRBEND_EINVAL, "pitch must be from -89 to 89");
    self->view.pitch = 0;
    self->view.target.z = NAN;
    assert_fails(try_photo(self, &taken, &error), AIRBEND_EINVAL, "target");
    self->view.target.z = 0;
    self->view.light_direction = (vec3){0, 0, 0};
    assert_fails(try_photo(self, &taken, &error), AIRBEND_EINVAL, "light_direction");
    self->view.light_direction.y = 1;
    self->subject.flow = NULL;
    assert_fails(try_photo(self, &taken, &error), AIRBEND_EINVAL, "a detail or a flow");
    self->subject.flow = &self->air->flow;

    fill_slab(self, 2, 5, 1);
    use_flame(self);
    use_color(self);
    memcpy(self->flame, self->air->density, sizeof self->flame);
    const smoke_mesh cube = {cube_corners, cube_triangles, 8, COUNT_OF(cube_triangles) / 3};
    self->subject.meshes = &cube;
    self->subject.mesh_count = 1;
    self->view.quality = 0.5f;
    airbend_status status = AIRBEND_ENOMEM;
    for (long countdown = 0; status == AIRBEND_ENOMEM; countdown++) {
        fail_allocation(countdown);
        status = try_photo(self, &taken, NULL);
        fail_allocation(-1);
    }
    assert_int_equal(status, AIRBEND_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_each_cpu_path(a_slab_follows_beer_lambert),
        on_each_cpu_path(smoke_blends_in_linear_light),
        studio_test(a_background_keeps_its_colour),
        on_each_cpu_path(smoke_shades_its_far_side),
        studio_test(smoke_and_solids_shade_the_floor),
        on_each_cpu_path(capsules_take_their_place_in_depth),
        studio_test(obstacles_have_their_outlines),
        on_each_cpu_path(meshes_have_flat_faces_and_sharp_edges),
        studio_test(a_fine_mesh_looks_like_its_shape),
        studio_test(the_default_camera_frames_any_domain),
        studio_test(threads_change_nothing_and_paths_agree),
        studio_test(a_renderer_remembers_nothing),
        studio_test(debug_views_show_values),
        studio_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
