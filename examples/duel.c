/* Two people duel, through one tracker or two. Smoke gathers at a fist while a gesture builds up,
 * and a hand that meets the other's strike stops it. Pictures go to standard output:
 *
 *     cc duel.c $(pkg-config --cflags --libs airbend) -lm -o duel
 *     ./duel fights.model 7110 | ffplay -f rawvideo -pixel_format rgba -video_size 512x512 - */
#include <airbend/airbend.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 2, SIDE = 512, FPS = 24 };
static const char *const STRIKE_IDS[PLAYERS] = {"1", "2"}; /* as the player gives them */
static const char *const CHARGE_IDS[PLAYERS] = {"charge 1", "charge 2"};
static const float CHARGING_SCORE = 0.4f, BLOCKING_METRES = 0.25f;

static airbend_error error;
static airbend_player *player;
static gesture_model_info known;
static float *scores;

static void check(airbend_status status) {
    if (status != AIRBEND_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static float distance(airbend_vec3 a, airbend_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

static bool announce(void *unused, uint32_t person, const char *name, const gesture_event *event) {
    (void)unused;
    if (event->kind == GESTURE_EVENT_GESTURE)
        fprintf(stderr, "player %u: %s\n", person + 1, name);
    return true;
}

static airbend_status push(void *unused, const mocap_frame *frame, double now, airbend_error *why) {
    (void)unused;
    return airbend_player_push(player, frame, now, why);
}

/* How much the person's movement looks like any gesture under way. */
static float best_score(uint32_t person) {
    if (!airbend_player_get_scores(player, person, scores, NULL))
        return 0;
    float best = 0;
    for (size_t label = 0; label < known.label_count; label++)
        best = fmaxf(best, scores[label]);
    return best;
}

/* A ball is fired once, then moved with the fist, and cancelled when the score falls. */
static void charge(smoke_simulation *smoke, uint32_t person) {
    float score = best_score(person);
    if (score < CHARGING_SCORE) {
        smoke_simulation_cancel_action(smoke, CHARGE_IDS[person]);
        return;
    }
    smoke_event ball;
    smoke_event_init(&ball, sizeof ball);
    ball.gesture = "ball";
    ball.id = CHARGE_IDS[person];
    ball.radius = 0.12f;
    ball.strength = score;
    ball.world_position = mocap_figure_joint(airbend_player_figure(player, person), "right_hand");
    if (isnan(ball.world_position.x) ||
        smoke_simulation_move_action(smoke, ball.id, ball.world_position, ball.direction))
        return;
    check(smoke_simulation_fire(smoke, &ball, &error));
    fprintf(stderr, "player %u charges\n", person + 1);
}

static void block(smoke_simulation *smoke, uint32_t person) {
    const mocap_figure *body = airbend_player_figure(player, person);
    const char *attack = STRIKE_IDS[PLAYERS - 1 - person];
    airbend_vec3 at;
    if (body && smoke_simulation_find_action(smoke, attack, &at) &&
        fminf(distance(at, mocap_figure_joint(body, "left_hand")),
              distance(at, mocap_figure_joint(body, "right_hand"))) < BLOCKING_METRES) {
        smoke_simulation_cancel_action(smoke, attack);
        fprintf(stderr, "player %u blocks\n", person + 1);
    }
}

int main(int argc, char **argv) {
    if (argc != 3)
        return fputs("usage: duel MODEL PORT\n", stderr), 2;
    gesture_model *model;
    check(gesture_model_load(argv[1], &model, &error));
    gesture_model_get_info(model, &known, sizeof known);
    scores = (float *)calloc(known.label_count, sizeof *scores);
    if (!scores)
        return fputs("out of memory\n", stderr), 1;

    airbend_player_options playing;
    airbend_player_options_init(&playing, sizeof playing);
    playing.on_event = announce;
    playing.live = 1;
    check(airbend_player_create(model, &playing, &player, &error));
    const airbend_vec3 red = {0.85f, 0.25f, 0.2f};
    check(airbend_player_set_color(player, 1, red, &error));
    smoke_simulation *smoke = airbend_player_simulation(player);

    mocap_source_options input;
    mocap_source_options_init(&input, sizeof input);
    input.address = argv[2];
    input.people = PLAYERS;
    input.on_frame = push;
    mocap_source *tracker;
    check(mocap_source_open(&input, &tracker, &error));

    static uint8_t rgba[SIDE * SIDE * 4];
    static mocap_source_info before, after;
    do {
        check(mocap_source_advance(tracker, before.now + 1.0 / (int)FPS, &error));
        mocap_source_get_info(tracker, &before, sizeof before);
        for (uint32_t person = 0; person < PLAYERS; person++) {
            charge(smoke, person);
            block(smoke, person);
        }
        check(airbend_player_step(player, 1.0 / (int)FPS, &error));
        check(airbend_player_draw(player, rgba, SIDE, SIDE, 0, &error));
        mocap_source_get_info(tracker, &after, sizeof after);
        airbend_player_report_work(player, after.now - before.now);
    } while (fwrite(rgba, sizeof rgba, 1, stdout) == 1);
}
