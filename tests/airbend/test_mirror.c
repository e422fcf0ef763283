/* A made-up camera sees the head and arms of someone who faces it, near or far. */
#include "tests/airbend/performers.h"

#include "common/math/geometry.h"

#include <stdio.h>

enum { WIDTH = 80, HEIGHT = 60, JOINTS = 7, RIGHT_WRIST = 6, MOST_PIXELS = 160 * 160 };
#define FOCAL_LENGTH 70.0f

static const char *const NAMES[JOINTS] = {"head",       "left_shoulder", "right_shoulder",
                                          "left_elbow", "right_elbow",   "left_wrist",
                                          "right_wrist"};
static const vec3 BODY[JOINTS] = {{0, 0.2f, 0},         {0.18f, 0, 0},        {-0.18f, 0, 0},
                                  {0.2f, -0.27f, 0},    {-0.3f, -0.1f, 0.2f}, {0.2f, -0.2f, 0.25f},
                                  {-0.22f, 0.1f, 0.35f}};

static gesture_model *model;

typedef struct booth {
    airbend_player *player;
    int width, height;
    uint8_t camera[HEIGHT][WIDTH][3], rgba[MOST_PIXELS][4];
    mocap_landmark landmarks[MOCAP_POSE_JOINTS];
    double time;
} booth;

static booth *open_booth(int width, int height) {
    static booth self;
    self = (booth){.width = width, .height = height};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(self.camera[y][x], (uint8_t[]){(uint8_t)(3 * x), 0, (uint8_t)(4 * y)}, 3);
    char size[32];
    snprintf(size, sizeof size, "%dx%d", width, height);
    const char *const keys[][2] = {{"shot.size", size},
                                   {"domain.cell_size", "0.08"},
                                   {"render.smoke_color", "#00ff00"},
                                   {"actions.speed", "0.05"}};
    airbend_error error;
    smoke_scene *scene;
    assert_ok(smoke_scene_create(&scene, &error));
    for (size_t i = 0; i < 4; i++)
        assert_ok(smoke_scene_set(scene, keys[i][0], keys[i][1], &error));
    const airbend_player_options options = {sizeof options, scene, .body = AIRBEND_BODY_MIRRORED,
                                            .live = 1, .threads.count = 1};
    assert_ok(airbend_player_create(model, &options, &self.player, &error));
    smoke_scene_free(scene);
    return &self;
}

static void see(booth *self, vec3 place, float distance) {
    vec3 points[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        points[i] = vec3_add(BODY[i], place);
        float scale = FOCAL_LENGTH / (distance - points[i].z);
        self->landmarks[i] = (mocap_landmark){WIDTH / 2.0f + scale * points[i].x,
                                              HEIGHT / 2.0f - scale * points[i].y, 1};
    }
    const mocap_frame frame = {sizeof frame, self->time += 0.1, 0, JOINTS, NAMES, points};
    const mocap_sighting sighting = {
        sizeof sighting,  self->time,   {self->camera[0][0], 0, WIDTH, HEIGHT},
        {0, 0, distance}, FOCAL_LENGTH, self->landmarks};
    airbend_error error;
    assert_ok(airbend_player_push(self->player, &frame, self->time, &error));
    assert_ok(airbend_player_push_sighting(self->player, &sighting, &error));
}

static void step_and_draw(booth *self) {
    airbend_error error;
    assert_ok(airbend_player_step(self->player, 0.1, &error));
    assert_ok(
        airbend_player_draw(self->player, self->rgba[0], self->width, self->height, 0, &error));
}

static void the_picture_is_flipped_and_fitted_and_the_figure_is_not_drawn(void **state) {
    (void)state;
    for (int zoom = 1; zoom <= 2; zoom++) {
        booth *self = open_booth(WIDTH * zoom, WIDTH * zoom);
        see(self, (vec3){0}, 1);
        step_and_draw(self);
        for (int y = 0; y < self->height; y++)
            for (int x = 0; x < self->width; x++) {
                const uint8_t *pixel = self->rgba[y * self->width + x];
                float column = WIDTH - ((float)x + 0.5f) / (float)zoom - 0.5f;
                float row = ((float)y + 0.5f) / (float)zoom - 10.5f;
                bool is_bar = row < -0.5f || row > HEIGHT - 0.5f;
                assert_near(pixel[0], is_bar ? 0 : 3 * clampf(column, 0, WIDTH - 1), 0.6);
                assert_near(pixel[2], is_bar ? 0 : 4 * clampf(row, 0, HEIGHT - 1), 0.6);
                require(pixel[1] == 0 && pixel[3] == 255);
            }
        airbend_player_free(self->player);
    }
}

static void padded_rows_hold_the_same_picture(void **state) {
    (void)state;
    static uint8_t padded[HEIGHT][WIDTH + 3][4];
    airbend_error error;
    booth *self = open_booth(WIDTH, HEIGHT);
    see(self, (vec3){0}, 1);
    step_and_draw(self);
    assert_ok(
        airbend_player_draw(self->player, padded[0][0], WIDTH, HEIGHT, sizeof padded[0], &error));
    for (size_t y = 0; y < HEIGHT; y++) {
        assert_memory_equal(padded[y], self->rgba[y * WIDTH], sizeof(uint8_t[WIDTH][4]));
        assert_int_equal(padded[y][WIDTH][3], 0);
    }
    airbend_player_free(self->player);
}

static void smoke_covers_the_hand_where_it_was_at_the_peak(void **state) {
    (void)state;
    static const float distances[] = {0.9f, 1.5f, 4};
    for (int i = 0; i < 3; i++) {
        booth *self = open_booth(160, i == 1 ? 160 : 120);
        see(self, (vec3){0, -0.05f, 0}, distances[i]);
        mocap_landmark hand = self->landmarks[RIGHT_WRIST];
        see(self, (vec3){0.2f * distances[i], -0.2f, 0}, distances[i]);
        const gesture_event event = {
            sizeof event,  .time = self->time,     .peak = self->time - 0.1,
            .strength = 1, .joint = "right_wrist", .world_direction = {0, 0, 1}};
        airbend_error error;
        assert_ok(airbend_player_fire(self->player, 0, "strike", &event, &error));
        step_and_draw(self);
        double sum = 0, x = 0, y = 0;
        for (int row = 0; row < self->height; row++)
            for (int column = 0; column < self->width; column++) {
                int green = self->rgba[row * self->width + column][1];
                sum += green;
                x += green * (column + 0.5);
                y += green * (row + 0.5);
            }
        require(sum > 0 && x / sum > 80);
        assert_near(x / sum, 160 - 2 * hand.x, 3);
        assert_near(y / sum, 2 * hand.y + (float)(self->height - 120) / 2, 3);
        airbend_player_free(self->player);
    }
}

static void gusts_go_as_they_would_in_a_mirror(void **state) {
    (void)state;
    static const char *const names[] = {"left", "front"};
    static const vec3 ways[] = {{-1, 0, 0}, {0, 0, 1}};
    for (int i = 0; i < 2; i++) {
        booth *self = open_booth(WIDTH, HEIGHT);
        see(self, (vec3){0}, 2);
        const gesture_event event = {sizeof event, .strength = 10, .joint = "right_wrist"};
        airbend_error error;
        assert_ok(airbend_player_fire(self->player, 0, names[i], &event, &error));
        step_and_draw(self);
        smoke_simulation *smoke = airbend_player_simulation(self->player);
        vec3 at;
        require(smoke_simulation_find_action(smoke, "1", &at));
        vec3 wind = smoke_solver_sample_velocity(smoke_simulation_solver(smoke), at);
        require(vec3_dot(vec3_normalize(wind), ways[i]) > 0.9f);
        airbend_player_free(self->player);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_flipped_and_fitted_and_the_figure_is_not_drawn),
        cmocka_unit_test(padded_rows_hold_the_same_picture),
        cmocka_unit_test(smoke_covers_the_hand_where_it_was_at_the_peak),
        cmocka_unit_test(gusts_go_as_they_would_in_a_mirror),
    };
    if (airbend_builtin_model_create(NULL, &model, NULL) != AIRBEND_OK)
        return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    gesture_model_free(model);
    return failed;
}
