/* The files that a shot's frames go to. Calls that return false or NULL have printed why. */
#ifndef CLI_SMOKE_OUTPUTS_H
#define CLI_SMOKE_OUTPUTS_H

#include "cli/smoke/shot.h"
#include "cli/support/picture.h"

typedef struct frame_stats {
    double time, mass, max_divergence, step_ms, upsample_ms, render_ms;
} frame_stats;

/* What a frame needs to hold. */
typedef struct frame_needs {
    bool picture, preview, volume;
} frame_needs;

typedef struct frame {
    int64_t index; /* from 0 */
    frame_needs holds;
    frame_stats stats;
    picture picture, preview;
    smoke_volume *volume;
} frame;

typedef struct outputs outputs;

/* Exits on bad usage unless each is a name that can be written. */
void outputs_check_names(const cli_call *call, cli_list names);
bool outputs_have_pictures(cli_list names);
/* The size of a shot's preview, and how many frames pass for each of its own. */
void preview_shape(const smoke_scene_info *info, int *width, int *height, int *stride);

/* With `skips_existing`, numbered files that are there already are left alone. */
outputs *outputs_open(const shot *of, const smoke_scene_info *info, bool skips_existing);
frame_needs outputs_needs(const outputs *self, int64_t index);

/* Files of one frame each, and then those that grow with every frame: movies and statistics. */
bool outputs_write_files(outputs *self, const frame *each);
bool outputs_write_streams(outputs *self, const frame *each);
/* What outputs_write_streams uses of that frame. */
frame_needs outputs_stream_needs(const outputs *self, int64_t index);
/* Whether every numbered file of the first `count` frames exists. */
bool outputs_exist(const shot *of, const smoke_scene_info *info, int64_t count);

/* Each frees self. Finished numbered files stay either way. */
bool outputs_finish(outputs *self);
void outputs_discard(outputs *self);

#endif
