/* A plot of a match web: each take against the others. */
#include "common/draw/draw.h"
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/os/path.h"

#include <gesture/report.h>

#include <math.h>
#include <stdio.h>

enum { PAPER = 0xFFFFFF, INK = 0x202428, RULE = 0xD8DCE0, CHAIN = 0x1458B0, BRIDGE = 0xF08A24 };
enum { NAME_MARGIN = 130, EDGE = 30, LEAST_SIDE = 720, MOST_SIDE = 2400, CELLS_PER_SECOND = 30 };

typedef struct web_plot {
    picture canvas;
    double *origins; /* per take, the pixel at which its clock would read 0 */
    double pixels_per_second;
    int dot;
    bool draws_bridges;
} web_plot;

static void plot_cell(void *user, const gesture_web_cell *cell) {
    web_plot *plot = user;
    if ((cell->is_bridge != 0) != plot->draws_bridges)
        return;
    int at[2];
    for (int side = 0; side < 2; side++)
        at[side] = (int)fmin(MOST_SIDE, plot->origins[cell->takes[side]] +
                                            cell->times[side] * plot->pixels_per_second);
    for (int side = 0; side < 2; side++)
        draw_box(&plot->canvas, NAME_MARGIN + at[side], EDGE + at[1 - side], plot->dot, plot->dot,
                 cell->is_bridge ? BRIDGE : CHAIN);
}

/* Rules off the takes, and names those that are tall enough. */
static void lay_out_takes(web_plot *plot, const gesture_web *web, int side) {
    double pixel = 0;
    for (size_t i = 0;; i++) {
        draw_box(&plot->canvas, NAME_MARGIN + (int)pixel, EDGE, 1, side, RULE);
        draw_box(&plot->canvas, NAME_MARGIN, EDGE + (int)pixel, side, 1, RULE);
        if (i == gesture_web_take_count(web))
            return;
        gesture_web_take take;
        gesture_web_get_take(web, i, &take, sizeof take);
        double length = (take.end - take.start) * plot->pixels_per_second;
        char label[NAME_MARGIN / DRAW_GLYPH_WIDTH];
        snprintf(label, sizeof label, "%s", path_last_part(take.name));
        if (length >= DRAW_GLYPH_HEIGHT)
            draw_text(&plot->canvas, NAME_MARGIN - 4 - draw_text_width(label, 1),
                      EDGE + (int)(pixel + (length - DRAW_GLYPH_HEIGHT) / 2), 1, INK, label);
        plot->origins[i] = pixel - take.start * plot->pixels_per_second;
        pixel += length;
    }
}

airbend_status gesture_web_draw(const gesture_web *web, airbend_picture *out,
                                airbend_error *error) {
    USE_DEFAULT_FLOATS;
    double seconds = 1.0 / CELLS_PER_SECOND;
    for (size_t i = 0; i < gesture_web_take_count(web); i++) {
        gesture_web_take take;
        gesture_web_get_take(web, i, &take, sizeof take);
        seconds += take.end - take.start;
    }
    int side = (int)fmin(MOST_SIDE, fmax(LEAST_SIDE, seconds * CELLS_PER_SECOND));
    web_plot plot = {.origins = alloc_array(gesture_web_take_count(web), sizeof *plot.origins),
                     .pixels_per_second = side / seconds,
                     .dot = (int)ceil(side / seconds / CELLS_PER_SECOND)};
    airbend_status status = plot.origins ? draw_background(&plot.canvas, NAME_MARGIN + side + EDGE,
                                                           side + 2 * EDGE, PAPER, error)
                                         : fail_memory(error);
    if (status == AIRBEND_OK) {
        draw_text(&plot.canvas, NAME_MARGIN, 6, 2, CHAIN, "chains");
        draw_text(&plot.canvas, NAME_MARGIN + draw_text_width("chains  ", 2), 6, 2, BRIDGE,
                  "bridges");
        lay_out_takes(&plot, web, side);
        for (int pass = 0; pass < 2; pass++) {
            plot.draws_bridges = pass == 0;
            gesture_web_visit(web, plot_cell, &plot);
        }
    }
    free(plot.origins);
    *out = plot.canvas;
    return status;
}
