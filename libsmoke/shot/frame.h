/* What one frame of a shot holds, on its way from the simulation to the files. */
#ifndef LIBSMOKE_SHOT_FRAME_H
#define LIBSMOKE_SHOT_FRAME_H

#include "libsmoke/export/flipbook.h"
#include "libsmoke/shot/job.h"

typedef struct frame_stats {
    double time, mass, max_divergence, step_ms, upsample_ms, render_ms;
} frame_stats;

typedef struct frame_parts {
    bool picture, passes, cell, preview, volume, sound;
    bool all_the_air; /* of the volume, and not only that near the smoke */
} frame_parts;

typedef struct shot_frame {
    int64_t index; /* from 0 */
    frame_parts holds;
    frame_stats stats;
    airbend_picture picture, preview;
    smoke_passes passes; /* its planes are one block, which `picture` begins */
    flipbook_cell cell;
    float *depth_in; /* with shot.depth, room for a picture's */
    smoke_volume *volume;
    /* How many samples the frame has, which may differ by one from the next, and then those. */
    float *sound;
    size_t sound_room;
} shot_frame;

/* Gives a zeroed frame the memory that the job needs. Release it even on failure. */
airbend_status frame_create(shot_frame *frame, const shot_job *job, const smoke_scene_info *info,
                            const int32_t preview_size[2], airbend_error *error);
void frame_release(shot_frame *frame);

void frame_listen(shot_frame *frame, const smoke_simulation *simulation);

/* Changes when any of shot.depth's files does, and is 0 if there are none. */
uint64_t depth_files_hash(const smoke_scene *scene, const smoke_scene_info *info);
/* If the job draws anything, checks that those are there and can be read, and tells the host of
 * them. *hash gets their hash, or else 0. */
airbend_status depth_files_check(const shot_job *job, const smoke_scene_info *info, uint64_t *hash,
                                 airbend_error *error);

/* Draws those of the picture and the passes that it holds, or its preview. `number` is its files'.
 */
airbend_status frame_draw(shot_frame *frame, smoke_simulation *simulation, int64_t number,
                          airbend_error *error);
airbend_status frame_draw_preview(shot_frame *frame, smoke_simulation *simulation, int64_t number,
                                  airbend_error *error);

#endif
