#include "libairbend/gestures/sheet.h"

#include "common/draw/draw.h"
#include "common/error.h"
#include "common/memory.h"
#include "common/os/path.h"

#include <mocap/view.h>

#include <stdio.h>

enum { PAPER = 0xFFFFFF, INK = 0x202428 };
enum { POSES = 6, POSE_WIDTH = 110, POSE_HEIGHT = 140, CAPTION_HEIGHT = 18, STRIP_GAP = 12 };
enum { STRIP_WIDTH = POSES * POSE_WIDTH + STRIP_GAP, STRIP_HEIGHT = POSE_HEIGHT + CAPTION_HEIGHT };
enum { STRIPS_DOWN = 8, MOST_STRIPS_ACROSS = 3 };

airbend_status sheet_create(picture *sheet, size_t hit_count, airbend_error *error) {
    int count = MAX((int)hit_count, 1);
    int across = MIN((count + STRIPS_DOWN - 1) / STRIPS_DOWN, MOST_STRIPS_ACROSS);
    int down = (count + across - 1) / across;
    return draw_background(sheet, across * STRIP_WIDTH + STRIP_GAP, down * STRIP_HEIGHT + STRIP_GAP,
                           PAPER, error);
}

airbend_status sheet_draw_hit(picture *sheet, size_t rank, const gesture_hit *hit, const char *file,
                              const mocap_clip *clip, airbend_threads threads,
                              airbend_error *error) {
    int across = sheet->width / STRIP_WIDTH;
    int x = STRIP_GAP + (int)rank % across * STRIP_WIDTH, y = (int)rank / across * STRIP_HEIGHT;
    char caption[STRIP_WIDTH / DRAW_GLYPH_WIDTH];
    snprintf(caption, sizeof caption, "%zu. %.48s  %.2f-%.2f s  distance %.3f  tier %zu%s",
             rank + 1, path_last_part(file), hit->start, hit->end, hit->distance, hit->tier,
             hit->mirrored ? "  mirrored" : "");
    draw_text(sheet, x, y + CAPTION_HEIGHT - DRAW_GLYPH_HEIGHT - 2, 1, INK, caption);

    mocap_view_options options;
    mocap_view_options_init(&options, sizeof options);
    options.width = POSE_WIDTH;
    options.height = POSE_HEIGHT;
    options.yaw = 60;
    options.threads = threads;
    mocap_view *view;
    TRY(mocap_view_create(clip, &options, &view, error));
    picture cell = {0};
    airbend_status status = draw_background(&cell, POSE_WIDTH, POSE_HEIGHT, PAPER, error);
    for (int pose = 0; status == AIRBEND_OK && pose < POSES; pose++) {
        double time = hit->times[(size_t)pose * (hit->time_count - 1) / (POSES - 1)];
        mocap_view_draw(view, time - hit->start, cell.rgba);
        draw_picture(sheet, x + pose * POSE_WIDTH, y + CAPTION_HEIGHT, &cell);
    }
    free(cell.rgba);
    mocap_view_free(view);
    return status;
}
