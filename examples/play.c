/* A tracker's gestures steer smoke, within a time budget. Pictures go to standard output:
 *     cc play.c $(pkg-config --cflags --libs airbend) -o play
 *     ./play moves.model 7110 | ffplay -f rawvideo -pixel_format rgba -video_size 512x512 - */
#include <airbend/airbend.h>

#include <stdio.h>
#include <stdlib.h>

static airbend_error error;

static void check(airbend_status status) {
    if (status != AIRBEND_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static bool print(void *stream, uint32_t person, const char *name, const gesture_event *event) {
    (void)person; /* always 0, unless the source is asked for more people */
    if (event->kind == GESTURE_EVENT_GESTURE)
        fprintf((FILE *)stream, "%s\n", name);
    return true; /* let the smoke answer */
}

static airbend_status push(void *player, const mocap_frame *frame, double now, airbend_error *why) {
    return airbend_player_push((airbend_player *)player, frame, now, why);
}

int main(int argc, char **argv) {
    if (argc != 3)
        return fputs("usage: play MODEL PORT\n", stderr), 2;
    gesture_model *model;
    check(gesture_model_load(argv[1], &model, &error));
    airbend_player_options playing;
    airbend_player_options_init(&playing, sizeof playing);
    playing.on_event = print;
    playing.user = stderr;
    airbend_player *player;
    check(airbend_player_create(model, &playing, &player, &error));
    mocap_source_options input;
    mocap_source_options_init(&input, sizeof input);
    input.address = argv[2];
    input.on_frame = push;
    input.user = player;
    mocap_source *tracker;
    check(mocap_source_open(&input, &tracker, &error));

    static uint8_t rgba[512 * 512 * 4];
    static mocap_source_info before, after;
    do {
        check(mocap_source_advance(tracker, before.now + 1.0 / 24, &error));
        mocap_source_get_info(tracker, &before, sizeof before);
        check(airbend_player_step(player, 1.0 / 24, &error));
        check(airbend_player_draw(player, rgba, 512, 512, 0, &error));
        mocap_source_get_info(tracker, &after, sizeof after);
        airbend_player_report_work(player, after.now - before.now);
    } while (fwrite(rgba, sizeof rgba, 1, stdout) == 1);
}
