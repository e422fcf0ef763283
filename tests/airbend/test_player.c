#include "tests/airbend/performers.h"

#include "common/math/geometry.h"

static gesture_model *model;

typedef struct host {
    airbend_player *player;
    char gestures[LOG_SIZE];
    int tracked, warnings;
    uint32_t last_person;
    bool refuses;
} host;

static bool hear_event(void *user, uint32_t person, const char *name, const gesture_event *event) {
    host *self = user;
    if (event->kind == GESTURE_EVENT_GESTURE)
        log_word(self->gestures, name);
    self->last_person = person;
    self->tracked += event->kind == GESTURE_EVENT_TRACK;
    return !self->refuses;
}

static void count_warning(void *user, const char *message) {
    (void)message;
    ((host *)user)->warnings++;
}

static airbend_status push(void *user, const mocap_frame *frame, double now, airbend_error *error) {
    return airbend_player_push(((host *)user)->player, frame, now, error);
}

static airbend_player_options defaults(void) {
    airbend_player_options options;
    airbend_player_options_init(&options, sizeof options);
    return options;
}

static airbend_status start(host *self, airbend_player_options options, airbend_error *error) {
    smoke_scene *scene;
    require(smoke_scene_create(&scene, error) == AIRBEND_OK &&
            smoke_scene_set(scene, "domain.grid", "8x16x8", error) == AIRBEND_OK);
    options.scene = scene;
    options.threads.count = 1;
    options.on_event = hear_event;
    options.warn = count_warning;
    options.user = self;
    airbend_status status = airbend_player_create(model, &options, &self->player, error);
    smoke_scene_free(scene);
    return status;
}

static double mass_soon_after(airbend_player *player) {
    airbend_error error;
    for (int frame = 0; frame < 6; frame++)
        assert_ok(airbend_player_step(player, 1.0 / 24, &error));
    smoke_solver_stats stats;
    smoke_solver_get_stats(smoke_simulation_solver(airbend_player_simulation(player)), &stats,
                           sizeof stats);
    return stats.mass;
}

static void smoke_answers_gestures_unless_the_host_refuses(void **state) {
    (void)state;
    const char *take = write_moves("take.csv", 7, false, MOVES("up", "ball"));
    for (int refuses = 0; refuses < 2; refuses++) {
        airbend_error error;
        host self = {.refuses = refuses};
        assert_ok(start(&self, defaults(), &error));
        assert_ok(replay_frames(take, push, &self, &error));
        assert_ok(airbend_player_finish(self.player, &error));
        assert_string_equal(self.gestures, "up ball ");
        assert_int_equal(mass_soon_after(self.player) > 0, !refuses);
        airbend_player_free(self.player);
    }
}

static void the_hand_is_followed_by_default_or_any_joint_on_request(void **state) {
    (void)state;
    const char *take = write_moves("track.csv", 7, false, MOVES("track", "wander"));
    const char *requests[] = {"track=left_wrist", "up=head"};
    for (int request = -1; request < 2; request++) {
        airbend_error error;
        host self = {0};
        airbend_player_options options = defaults();
        options.follows = request < 0 ? NULL : &requests[request];
        options.follow_count = request >= 0;
        assert_ok(start(&self, options, &error));
        assert_ok(replay_frames(take, push, &self, &error));
        require(request == 1 ? self.tracked == 0 : self.tracked > 30);
        airbend_player_free(self.player);
    }
}

static void an_unbound_name_strikes_with_one_warning(void **state) {
    (void)state;
    airbend_error error;
    host self = {0};
    assert_ok(start(&self, defaults(), &error));
    gesture_event event = {.struct_size = sizeof event, .strength = 1};
    assert_ok(airbend_player_fire(self.player, 0, "wave", &event, &error));
    assert_ok(airbend_player_fire(self.player, 0, "clap", &event, &error));
    require(self.warnings == 1 && !self.gestures[0] && mass_soon_after(self.player) > 0);
    airbend_player_free(self.player);
}

static void another_kind_of_sensor_is_only_a_warning_when_live(void **state) {
    (void)state;
    const char *take = write_moves("imu.csv", 7, true, MOVES("up"));
    for (int live = 0; live < 2; live++) {
        airbend_error error;
        host self = {0};
        airbend_player_options options = defaults();
        options.live = live;
        assert_ok(start(&self, options, &error));
        assert_int_equal(replay_frames(take, push, &self, &error),
                         live ? AIRBEND_OK : AIRBEND_EINVAL);
        assert_int_equal(self.warnings, live);
        airbend_player_free(self.player);
    }
}

static void the_figure_is_drawn_unless_hidden(void **state) {
    (void)state;
    enum { SIDE = 64 };
    static uint8_t rgba[SIDE * SIDE][4];
    const char *take = write_moves("rest.csv", 7, false, MOVES("rest"));
    airbend_error error;
    host self = {0};
    airbend_player_options options = defaults();
    for (; options.body <= AIRBEND_BODY_HIDDEN; options.body++) {
        assert_ok(start(&self, options, &error));
        assert_ok(replay_frames(take, push, &self, &error));
        assert_near(mass_soon_after(self.player), 0, 0);
        assert_ok(airbend_player_draw(self.player, rgba[0], SIDE, SIDE, 0, &error));
        int blue = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            blue += rgba[i][2] > rgba[i][0] + 50;
        require(options.body == AIRBEND_BODY_HIDDEN ? blue == 0 : blue > 20);
        airbend_player_free(self.player);
    }
    options.body = 4;
    assert_fails(start(&self, options, &error), AIRBEND_EINVAL, "body 4");
}

static void late_pictures_lower_the_quality(void **state) {
    (void)state;
    airbend_error error;
    host self = {0};
    assert_ok(start(&self, defaults(), &error));
    for (int frame = 0; frame < 20; frame++)
        airbend_player_report_work(self.player, 0.01);
    assert_near(airbend_player_view(self.player)->quality, 1, 0);
    for (int frame = 0; frame < 20; frame++)
        airbend_player_report_work(self.player, 0.2);
    require(airbend_player_view(self.player)->quality < 0.5);
    airbend_player_free(self.player);
}

/* Plays a take as one person, who may turn round after its first frame. */
typedef struct actor {
    host *on;
    uint32_t person;
    float turn;
    vec3 pivot;
} actor;

static airbend_status push_as(void *user, const mocap_frame *given, double now,
                              airbend_error *error) {
    actor *self = user;
    vec3 points[64];
    require(given->joint_count <= 64);
    self->pivot = now == 0 ? given->positions[0] : self->pivot;
    for (size_t i = 0; i < given->joint_count; i++)
        points[i] =
            vec3_add(self->pivot, quat_rotate(turn_about_y(self->turn * smoothstep((float)now * 2)),
                                              vec3_sub(given->positions[i], self->pivot)));
    mocap_frame frame = *given;
    frame.positions = points;
    frame.person = frame.tracker = self->person;
    return airbend_player_push(self->on->player, &frame, now, error);
}

static void start_on_stage(host *self) {
    airbend_error error;
    smoke_scene *scene;
    assert_ok(smoke_scene_create(&scene, &error));
    assert_ok(smoke_scene_set(scene, "domain.cell_size", "0.12", &error));
    assert_ok(smoke_scene_set(scene, "smoke.buoyancy", "0", &error));
    assert_ok(smoke_scene_set(scene, "gesture.shoot.action", "strike", &error));
    airbend_player_options options = defaults();
    options.scene = scene;
    options.threads.count = 1;
    options.on_event = hear_event;
    options.user = self;
    assert_ok(airbend_player_create(model, &options, &self->player, &error));
    smoke_scene_free(scene);
}

static void smoke_leaves_the_limb_whichever_way_the_person_faces(void **state) {
    (void)state;
    const struct {
        const char *take;
        vec3 way;
    } moves[] = {{write_moves("shoot.csv", 7, false, MOVES("rest", "shoot")), {0, 0, -1}},
                 {write_moves("left.csv", 7, false, MOVES("rest", "left")), {-1, 0, 0}}};
    for (int i = 0; i < 6; i++) {
        airbend_error error;
        host self = {0};
        start_on_stage(&self);
        actor who = {&self, 1, (float)(i % 3) * PI_F / 2};
        assert_ok(replay_frames(moves[i / 3].take, push_as, &who, &error));
        assert_ok(airbend_player_finish(self.player, &error));
        smoke_simulation *smoke = airbend_player_simulation(self.player);
        vec3 at, way = quat_rotate(turn_about_y(who.turn), moves[i / 3].way);
        require(smoke_simulation_find_action(smoke, "2", &at));
        vec3 reach =
            vec3_sub(at, mocap_figure_joint(airbend_player_figure(self.player, 1), "neck"));
        require(vec3_length(reach) < 1 && (i >= 3 || vec3_dot(reach, way) > 0.3f));
        for (int frame = 0; frame < 3; frame++)
            assert_ok(airbend_player_step(self.player, 1.0 / 24, &error));
        vec3 wind = smoke_solver_sample_velocity(smoke_simulation_solver(smoke), at);
        require(vec3_dot(vec3_normalize(wind), way) > 0.7f);
        airbend_player_free(self.player);
    }
}

static void a_player_has_their_own_colour_and_fire(void **state) {
    (void)state;
    airbend_error error;
    host self = {0};
    start_on_stage(&self);
    actor who = {&self, 1};
    assert_ok(airbend_player_set_color(self.player, 1, (vec3){0, 1, 0}, &error));
    assert_ok(airbend_player_set_mode(self.player, 1, SMOKE_BODY_SHOWN, &error));
    assert_ok(airbend_player_set_fuel(self.player, 1, 1, &error));
    assert_fails(airbend_player_set_fuel(self.player, 1, -1, &error), AIRBEND_EINVAL, "fuel");
    assert_ok(replay_frames(write_moves("shoot.csv", 7, false, MOVES("rest", "shoot")), push_as,
                            &who, &error));
    assert_ok(airbend_player_finish(self.player, &error));
    smoke_simulation *smoke = airbend_player_simulation(self.player);
    assert_int_equal(self.last_person, 1);
    const smoke_solver *air = smoke_simulation_solver(smoke);
    vec3 at;
    require(smoke_simulation_find_action(smoke, "2", &at));
    assert_ok(airbend_player_step(self.player, 1.0 / 24, &error));
    require(smoke_solver_sample(air, SMOKE_FIELD_FLAME, at) > 0.05f);
    require(smoke_solver_sample(air, SMOKE_FIELD_GREEN, at) >
            100 * smoke_solver_sample(air, SMOKE_FIELD_RED, at));
    airbend_player_free(self.player);
}

static airbend_status push_among_visitors(void *user, const mocap_frame *given, double now,
                                          airbend_error *error) {
    host *self = user;
    mocap_frame visitor = *given;
    long count = lround(now * 30);
    visitor.person = visitor.tracker = 1 + (uint32_t)(count / 4 % 7);
    assert_int_equal(airbend_player_push(self->player, &visitor, now, error), AIRBEND_OK);
    require(airbend_player_figure(self->player, visitor.person));
    if (count % 4 == 3) {
        assert_int_equal(airbend_player_leave(self->player, visitor.person, error), AIRBEND_OK);
        require(!airbend_player_get_scores(self->player, visitor.person, NULL, NULL));
    }
    return airbend_player_push(self->player, given, now, error);
}

static void people_who_come_and_go_restart_nobody(void **state) {
    (void)state;
    airbend_error error;
    host self = {0};
    start_on_stage(&self);
    assert_ok(replay_frames(write_moves("take.csv", 7, false, MOVES("up", "ball")),
                            push_among_visitors, &self, &error));
    assert_ok(airbend_player_finish(self.player, &error));
    assert_string_equal(self.gestures, "up ball ");
    assert_fails(airbend_player_leave(self.player, 8, &error), AIRBEND_ELIMIT, "at most 8");
    airbend_player_free(self.player);
}

static bool shows_figure(smoke_simulation *smoke) {
    enum { SIDE = 48 };
    static uint8_t rgba[SIDE * SIDE][4];
    airbend_error error;
    assert_ok(smoke_simulation_draw(smoke, NULL, rgba[0], SIDE, SIDE, 0, &error));
    int blue = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        blue += rgba[i][2] > rgba[i][0] + 50;
    return blue > 5;
}

/* They come at 0.25 s, fall silent, are given up at 1.05 s, and come back at 1.85 s. */
static airbend_status push_now_and_then(void *user, const mocap_frame *frame, double now,
                                        airbend_error *error) {
    host *self = user;
    long tick = lround(now * 30);
    if (tick >= 63)
        return AIRBEND_OK;
    if ((tick >= 8 && tick < 17) || tick >= 56)
        assert_int_equal(airbend_player_push(self->player, frame, now, error), AIRBEND_OK);
    if (tick == 32)
        assert_int_equal(airbend_player_leave(self->player, 0, error), AIRBEND_OK);
    return airbend_player_step(self->player, 1.0 / 30, error);
}

static void a_saved_person_comes_and_goes_when_they_did(void **state) {
    (void)state;
    airbend_error error;
    host self = {0};
    assert_ok(start(&self, defaults(), &error));
    assert_ok(airbend_player_record(self.player, scratch_path("show"), &error));
    assert_ok(replay_frames(write_moves("up.csv", 7, false, MOVES("rest", "up")), push_now_and_then,
                            &self, &error));
    airbend_player_free(self.player);
    smoke_scene *scene;
    smoke_simulation *again;
    assert_ok(smoke_scene_read(scratch_path("show/scene.ini"), NULL, NULL, &scene, &error));
    assert_ok(smoke_simulation_create(scene, NULL, &again, &error));
    for (int tenths = 1; tenths <= 21; tenths++) {
        assert_ok(smoke_simulation_step(again, 0.1, &error));
        assert_int_equal(shows_figure(again), (tenths >= 3 && tenths <= 10) || tenths >= 19);
    }
    smoke_simulation_free(again);
    smoke_scene_free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smoke_answers_gestures_unless_the_host_refuses),
        cmocka_unit_test(the_hand_is_followed_by_default_or_any_joint_on_request),
        cmocka_unit_test(an_unbound_name_strikes_with_one_warning),
        cmocka_unit_test(another_kind_of_sensor_is_only_a_warning_when_live),
        cmocka_unit_test(the_figure_is_drawn_unless_hidden),
        cmocka_unit_test(smoke_leaves_the_limb_whichever_way_the_person_faces),
        cmocka_unit_test(people_who_come_and_go_restart_nobody),
        cmocka_unit_test(a_player_has_their_own_colour_and_fire),
        cmocka_unit_test(a_saved_person_comes_and_goes_when_they_did),
        cmocka_unit_test(late_pictures_lower_the_quality),
    };
    if (airbend_builtin_model_create(NULL, &model, NULL) != AIRBEND_OK)
        return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    gesture_model_free(model);
    return failed;
}
