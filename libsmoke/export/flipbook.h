/* Flipbooks for game engines: an atlas of frames, one of their motion, and their description. */
#ifndef LIBSMOKE_EXPORT_FLIPBOOK_H
#define LIBSMOKE_EXPORT_FLIPBOOK_H

#include "common/error.h"

#include <smoke/shot.h>
#include <smoke/simulation.h>

#define FLIPBOOK_SUFFIX ".flipbook.png"

/* The files that NAME.flipbook.png stands for. */
enum { FLIPBOOK_COLOR, FLIPBOOK_MOTION, FLIPBOOK_FACTS, FLIPBOOK_FILES };

/* One frame, with the way to the next in cells' widths and heights, to the right and down. */
typedef struct flipbook_cell {
    uint8_t *rgba;
    float *motion;
    size_t pixels;
} flipbook_cell;

typedef struct flipbook {
    char *paths[FLIPBOOK_FILES];
    int32_t columns, rows, width, height; /* the last two of a cell */
    int64_t stride;                       /* frames of the shot for each cell */
    int32_t filled;
    double fps;
    bool is_green_down;
    flipbook_cell atlas;
    float *colors, *sums[2]; /* scratch for drawing */
} flipbook;

/* Frames of the shot for each cell, so that the whole shot fits. */
int64_t flipbook_stride(const smoke_scene *scene, const smoke_scene_info *info);

/* Release it even on failure. */
airbend_status flipbook_create(flipbook *self, const char *name, const smoke_scene *scene,
                               const smoke_scene_info *info, warning_sink notes,
                               airbend_error *error);
void flipbook_release(flipbook *self);

bool flipbook_cell_create(flipbook_cell *cell, size_t pixels);
void flipbook_cell_release(flipbook_cell *cell);

/* These two may run at once, on different cells. */
airbend_status flipbook_draw(flipbook *self, smoke_simulation *simulation, flipbook_cell *cell,
                             airbend_error *error);
void flipbook_add(flipbook *self, const flipbook_cell *cell);

/* It uses up the atlas. */
airbend_status flipbook_write(flipbook *self, const smoke_callbacks *host, airbend_error *error);

#endif
