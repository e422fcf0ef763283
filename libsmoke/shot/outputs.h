/* The files that a shot's frames go to. Some hold one frame each. The others are streams, which
 * grow with every frame: movies, statistics and flipbooks; or they describe the whole shot. */
#ifndef LIBSMOKE_SHOT_OUTPUTS_H
#define LIBSMOKE_SHOT_OUTPUTS_H

#include "libsmoke/shot/frame.h"
#include "libsmoke/shot/output_names.h"

typedef struct shot_outputs shot_outputs;

/* `identity` is a hash of all that decides the frames' bytes. A shot that resumes leaves alone the
 * numbered files that were written with the same. Free *out even on failure. */
airbend_status outputs_open(const shot_job *job, const smoke_scene_info *info, uint64_t identity,
                            shot_outputs **out, airbend_error *error);
/* Whether there is a preview with several pixels to a cell. */
bool outputs_preview_shows_wisps(const shot_outputs *self);
/* Drops the streams that are not finished. */
void outputs_free(shot_outputs *self);

/* As frame_create, for these outputs. */
airbend_status outputs_create_frame(const shot_outputs *self, shot_frame *frame,
                                    airbend_error *error);
airbend_status outputs_draw_cell(shot_outputs *self, smoke_simulation *simulation,
                                 shot_frame *frame, airbend_error *error);

/* What that frame must hold for the streams, and for all the outputs. */
frame_parts outputs_stream_parts(const shot_outputs *self, int64_t index);
frame_parts outputs_parts(const shot_outputs *self, int64_t index);

/* Flipbooks count as movies. The first two may run on another thread than the third. */
airbend_status outputs_write_files(shot_outputs *self, const shot_frame *frame,
                                   airbend_error *error);
airbend_status outputs_write_movies(shot_outputs *self, const shot_frame *frame,
                                    airbend_error *error);
airbend_status outputs_write_stats(shot_outputs *self, const shot_frame *frame,
                                   airbend_error *error);

/* Whether every numbered file of the first `count` frames is this shot's, or with `or_unrecorded`
 * may be. */
bool outputs_exist(const shot_outputs *self, int64_t count, bool or_unrecorded);
/* Records those files as this shot's. */
airbend_status outputs_adopt(shot_outputs *self, int64_t count, airbend_error *error);

/* Ends the streams. Unless the shot `is_whole`, they don't replace earlier files. */
airbend_status outputs_finish(shot_outputs *self, bool is_whole, airbend_error *error);
airbend_status outputs_warn_of_other_shots(const shot_outputs *self, airbend_error *error);

#endif
